"""The Bayes screens' arithmetic keeps the error bounds that it states, measured against mpmath."""

import math
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest

import refimpl as ri
from refimpl.bayes.by_class import Counts
from refimpl.bayes.likelihoods import Categorical
from refimpl.screening import fixed_point, log_scores, whitening
from refimpl.screening.classes import Screen
from refimpl.screening.fixed_point import ERROR, UNIT
from refimpl.screening.log_scores import RELATIVE, Line, rows_of
from refimpl.screening.whitening import Whitening, scaled_floor, suspects, whitening_of
from spec_tests.independent.numbers import mp, real
from spec_tests.unit.bayes.samples import data, independent_scores, seeds
from spec_tests.unit.screening.measures import about, row_of


def test_exp_and_ln_are_within_their_bounds():
    random = Random(0)
    edges = [0, 1, fixed_point.LN_2 - 1, fixed_point.LN_2, (UNIT >> 30) - 1, (UNIT >> 10) - 1, -1, -5 * UNIT]
    xs = [*edges, *(random.randrange(750 * UNIT) for _ in range(100))]
    for x, (m, k) in zip(xs, fixed_point.exp_below(7, [7 - x for x in xs]), strict=True):
        assert abs(mp.ldexp(m, -k) / mp.exp(mp.mpf(-x) / UNIT) - UNIT) < ERROR / 2
    for n in [1, 2, 3, 2**64 - 1, 2**64, 10**400, *(random.randrange(1, 10**9) for _ in range(20))]:
        assert abs(fixed_point.ln(n, 7) - mp.log(mp.mpf(n) / 7) * UNIT) < 3


def test_doubles_are_given_only_where_the_bound_proves_them():
    assert fixed_point.nearest_shares([-math.inf, 5, 5]) == [0, 0.5, 0.5]
    assert fixed_point.nearest_shares([0, -745 * UNIT, -746 * UNIT, -(10**400)]) == [1, 5e-324, 0, 0]
    half_way = mp.mpf(1) / 2 + mp.mpf(2) ** -54
    odds, logarithm = int(mp.log(half_way / (1 - half_way)) * UNIT), int(mp.log(half_way) * UNIT)
    for errors, expected in (-16.3, 0.5), (-15.7, None), (15.7, None), (16.3, 0.5 + 2**-53):
        # 8·ERROR of a whole is 16·ERROR of a half. Such a share moves by half as much as its odds.
        assert (fixed_point.nearest_shares([odds + int(2 * errors * ERROR), 0]) or [None])[0] == expected
        assert fixed_point.nearest_exp(logarithm + int(errors * ERROR)) == expected
    assert [fixed_point.nearest_exp(int(mp.log(x) * UNIT)) for x in (1000, mp.mpf(10) ** 400)] == [1000, None]


@pytest.mark.parametrize("steps", [1, 2, 2**30 + 1, 2**51 + 1])
def test_a_subnormal_is_rounded_only_once(steps):
    """Just off half way between two subnormals, a value's nearest 53 bits are exactly half way."""
    for off, nearest in (-1, steps), (0, None), (1, steps + 1):
        x = int(mp.log(mp.ldexp(steps + mp.mpf(1) / 2, -1074) * (1 + mp.ldexp(off, -70))) * UNIT)
        expected = nearest and math.ldexp(nearest, -1074)
        assert fixed_point.nearest_exp(x) == expected
        assert fixed_point.nearest_shares([0, x]) == (expected and [1, expected])


@pytest.mark.parametrize("seed", seeds(1, 30))
@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (10**9, 1), (10**5, Fraction(1, 10**6)), (0, 10**20)])
@pytest.mark.parametrize("learner", [ri.NaiveBayes(), ri.QDA(), ri.LDA(), ri.KernelBayes()], ids=repr)
def test_differences_of_log_scores_are_within_their_bounds(learner, offset, unit, seed):
    """Large offsets make the doubles of the cells themselves inexact."""
    X, y, _ = data(seed, "rr", n_rows=13)
    *X, query = [[offset + unit * Fraction(str(x)) for x in row] for row in X]
    model, true = learner.fit(X, y[:-1]), independent_scores(learner, X, y[:-1], query)
    screen = Screen(model._fitted.model)
    (row,) = rows_of(model._queries([query]))
    floats, fixed = screen._floats(row), screen._fixed(row)
    assert screen._error < (1e-6 if not offset else math.inf)
    for c in 1, 2:
        assert abs(fixed[c] - fixed[0] - (true[c] - true[0]) * UNIT) < ERROR
        bound = RELATIVE * (abs(floats[c]) + abs(floats[0])) + 2 * screen._error
        assert abs(floats[c] - floats[0] - (true[c] - true[0])) <= bound


def hilbert(n, scale=1):
    return tuple(tuple(Fraction(scale) ** (i + j) / (i + j + 1) for j in range(n)) for i in range(n))


@pytest.mark.parametrize("matrix", [hilbert(1), hilbert(3, 10**9), hilbert(14, Fraction(1, 7)), hilbert(30)])
@pytest.mark.parametrize("accuracy", [40, 200])
def test_a_whitening_is_as_near_as_it_says(matrix, accuracy):
    found, n = whitening_of(matrix, accuracy), len(matrix)
    w = mp.matrix(n)
    for i, row in enumerate(found.rows):
        for j, entry in enumerate(row):
            w[i, j] = mp.ldexp(entry, -found.bits - found.exponents[j])
    residue = w * mp.matrix([list(map(real, row)) for row in matrix]) * w.T - mp.eye(n)
    assert sum(map(abs, residue)) <= mp.ldexp(1, -found.accuracy) <= mp.ldexp(1, -accuracy)
    assert mp.mnorm(w, "F") ** 2 < mp.ldexp(1, found.gain)


def covariance(n, change):
    random = Random(n)
    return ri.covariance([change([Fraction(random.randrange(99)) for _ in range(n)]) for _ in range(n + 20)])


@pytest.mark.parametrize("n", [6, 20])
def test_the_suspects_are_the_first_dependency(n):
    assert suspects(covariance(n, lambda x: x)) == []
    assert suspects(covariance(n, lambda x: [*x, x[1] - 1000 * x[n - 2], x[0]])) == [1, n - 2, n]
    assert suspects(covariance(n, lambda x: [*x[1:], x[1] + x[0] / 10**9])) == []


def test_a_dependency_that_is_only_nearly_one_is_settled_exactly():
    thin = 1 - Fraction(1, 10**60)
    covariance = [[1 if i == j else thin * ({i, j} == {0, 5}) for j in range(11)] for i in range(11)]
    assert Whitening(
        ri.LDA.from_parameters([[0] * 11], covariance).estimates_[0].covariances[0], 264
    ).suspects
    covariance[10][10] = -1
    with pytest.raises(ri.Undefined, match="not positive definite"):
        ri.LDA.from_parameters([[0] * 11], covariance)


def test_a_line_gives_the_smoothed_probability_of_any_count():
    size, alpha = Fraction(15, 2), Fraction(1, 3)
    attribute = Categorical("x", ("a", "b", "c", "d"), Counts((), (size,)), alpha)
    line = Line.of(lambda count: attribute.term(count, 0), size)
    for count in 0, 1, Fraction(5, 7), size:
        assert Fraction(*line.at(count)) == (count + alpha) / (size + 4 * alpha)
    assert Line.of(lambda count: attribute.term(count, 0), 0).slope == 0


def test_the_tables_of_exp_are_within_two_units():
    for level, table in enumerate(fixed_point._tables(), 1):
        assert len(table) == 2**10
        for i in 0, 1, 500, 1023:
            assert abs(table[i] - mp.exp(-mp.ldexp(i, -10 * level)) * UNIT) < 2


def test_the_ends_of_exp_and_ln():
    assert fixed_point.exp_below(5, [5, 5 - 750 * UNIT, -math.inf]) == [(UNIT, 0), (0, 0), (0, 0)]
    assert fixed_point.exp_below(0, [-1])[0] == (UNIT - 1, 0)
    assert (fixed_point.ln(1), fixed_point.ln(0, 3)) == (0, -math.inf)
    xs = [-math.inf, -745 * UNIT, -5 * UNIT, 0, 700 * UNIT, 700 * UNIT + 1]
    assert list(map(fixed_point.nearest_exp, xs)) == [
        0,
        5e-324,
        float(mp.exp(-5)),
        1,
        float(mp.exp(700)),
        None,
    ]


def test_the_shares_of_many_classes():
    assert fixed_point.nearest_shares([-math.inf] * 13 + [-(10**400)]) == [0] * 13 + [1]
    assert fixed_point.nearest_shares([7] * 14) == [1 / 14] * 14
    assert fixed_point.nearest_shares([-math.inf] * 14) == [0] * 14


@pytest.mark.parametrize(
    ("require", "within", "outside"),
    [
        (log_scores.require_in_range, [0, -9e49], [1e50, -1e50, math.nan]),
        (log_scores.require_moderate, [1.1e-50, 9e49], [0, 1 / 1e50, 1e50]),
    ],
)
def test_the_magnitudes_for_which_the_bounds_hold(require, within, outside):
    require([1] * 12 + within)
    for x in outside:
        with pytest.raises(OverflowError):
            require([1] * 12 + [x])


def test_the_bounds_at_round_numbers():
    assert log_scores.distance_error(3 * 2**34) == 45
    assert log_scores.logarithm_error([-3, 2] * 7) == 49 / 2**29
    assert log_scores.update_error(2**-30, s=0.25, form=4) == about(32 * 3 / 2**30 * 27 * 16)


def test_an_update_is_refused_unless_s_is_well_over_eta():
    least = 2**-10 + 32 * 3 * 2**-30
    assert log_scores.update_error(2**-30, math.nextafter(least, 1), 0) < 1
    with pytest.raises(FloatingPointError):
        log_scores.update_error(2**-30, least, 0)


def test_a_row_is_read_exactly_once(spy):
    row = row_of(0.1)
    calls = spy(type(row._queries), "query")
    assert (row.rounded, row.exact, row.exact, len(calls)) == ((0.1,), *[(Fraction(1, 10),)] * 2, 1)


@pytest.mark.parametrize(("n", "seed"), [(1, 0), *((3, seed) for seed in range(6)), (14, 0)])
def test_a_whitenings_accuracy_and_gain_are_the_best_that_its_proof_gives(n, seed):
    random, bits = Random(seed), 20 + seed
    root = [[random.randint(-9, 9) * (j < i) + 20 * (i == j) for j in range(n)] for i in range(n)]
    scales = [Fraction(1, 3) ** (i + 1) for i in range(n)]
    matrix = [
        [sum(map(int.__mul__, a, b)) * s * t for b, t in zip(root, scales, strict=True)]
        for a, s in zip(root, scales, strict=True)
    ]
    found, indices = Whitening(matrix, bits), range(n)
    units = [Fraction(2) ** -e for e in found.exponents]
    assert all(1 / 2 < matrix[i][i] * units[i] ** 2 < 4 for i in indices)

    sigma = [[math.floor(matrix[i][j] * units[i] * units[j] * 2**bits) for j in indices] for i in indices]
    w = [row + [0] * (n - len(row)) for row in found.rows]
    image = [[sum(map(int.__mul__, row, column)) for column in sigma] for row in w]
    residue = sum(
        abs(sum(map(int.__mul__, image[i], w[j])) - (i == j) * 8**bits) for i in indices for j in indices
    )
    bound = Fraction(residue + sum(sum(map(abs, row)) for row in w) ** 2, 8**bits)
    assert bound < Fraction(1, 2**found.accuracy) <= 2 * bound and found.accuracy > bits - 12

    longest = max(sum((row[j] * units[j] / 2**bits) ** 2 for row in w) for j in indices)
    assert longest < Fraction(2) ** (found.gain - n.bit_length()) <= 2 * longest


def pair(left, weight=1):
    """The covariance of x and of weight·x plus noise of the variance `left`."""
    return [[Fraction(1), Fraction(weight)], [Fraction(weight), weight**2 + Fraction(left)]]


def test_an_attribute_is_suspect_if_two_thirds_of_the_bits_cancel():
    assert Whitening(pair(2**-20), 30).suspects == []
    found = Whitening([[*row, Fraction(0)] for row in pair(2**-20 - 2**-30)] + [[0, 0, Fraction(1)]], 30)
    assert (found.suspects, len(found.rows)) == ([0, 1], 1)


@pytest.mark.parametrize(("share", "expected"), [(2**-10, [0, 1, 2]), (2**-11, [1, 2])])
def test_an_earlier_attribute_is_suspect_if_its_weight_shows_in_a_third_of_the_bits(share, expected):
    matrix = [[1, 0, share], [0, 1, 1], [share, 1, 1 + share**2]]
    assert Whitening([list(map(Fraction, row)) for row in matrix], 30).suspects == expected


@pytest.mark.parametrize(
    ("left", "accuracy", "bits"),
    [(1, 40, [88]), (1, 100, [128]), (2**-60, 40, [88, 176]), (2**-150, 9, [88, 176, 352])],
)
def test_a_whitening_starts_with_28_bits_to_spare_and_doubles_them_at_a_suspect(spy, left, accuracy, bits):
    calls = spy(whitening, "Whitening")
    assert whitening_of(pair(left), accuracy).accuracy >= accuracy
    assert [own for _, own in calls] == bits


def test_a_whitening_that_falls_short_gets_the_bits_that_it_lacks_and_a_byte_more():
    short = Whitening(pair(2**-50), 88).accuracy
    assert whitening_of(pair(2**-50), short).bits == 88
    assert whitening_of(pair(2**-50), short + 5).bits == 88 + 5 + 8


@pytest.mark.parametrize(
    ("left", "bits", "expected"), [(1, [88], []), (2**-170, [88, 264], []), (2**-180, [88, 264], [0, 1])]
)
def test_suspects_are_tried_again_with_three_times_the_bits(spy, left, bits, expected):
    calls = spy(whitening, "Whitening")
    assert (suspects(pair(left)), [own for _, own in calls]) == (expected, bits)


@pytest.mark.parametrize(("accuracy", "n_calls", "expected"), [(1, 1, []), (0, 2, [0, 1])])
def test_without_a_proof_every_column_is_suspect(monkeypatch, spy, accuracy, n_calls, expected):
    monkeypatch.setattr(Whitening, "accuracy", accuracy)
    calls = spy(whitening, "Whitening")
    assert (list(suspects(pair(1))), len(calls)) == (expected, n_calls)


@pytest.mark.parametrize("places", [-3, -1, 0, 1, 70])
def test_a_scaled_floor(places):
    assert scaled_floor(-1000, 7, places) == math.floor(Fraction(-1000, 7) * Fraction(2) ** places)


def chained(first, weight):
    """Fourteen attributes of which the last is a multiple of an earlier one, plus noise."""
    matrix = [[Fraction(i == j) for j in range(14)] for i in range(14)]
    matrix[13][first] = matrix[first][13] = Fraction(weight)
    matrix[13][13] += weight**2
    return matrix


def test_late_entries_of_a_whitening_count_in_its_gain_and_its_accuracy():
    assert Whitening(chained(0, 1000), 88).gain == (1 + 1000**2).bit_length() + (14).bit_length()
    assert Whitening(chained(12, 1000), 88).accuracy <= 88 - math.log2(1500**2)
    wrong = Whitening(chained(0, 0), 88)
    wrong.rows[13][12] += 2**68
    assert wrong.accuracy == 18  # two entries of E are 2⁻²⁰


def test_the_bits_are_doubled_for_as_long_as_there_are_suspects(monkeypatch):
    def whitened(covariance, bits):
        return SimpleNamespace(suspects=[0] * (bits < 10**6), accuracy=bits)

    monkeypatch.setattr(whitening, "Whitening", whitened)
    assert whitening_of(None, 40).accuracy == 88 * 2**14
