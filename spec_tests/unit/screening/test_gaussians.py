"""The logarithms of normal densities, and their error bounds, against mpmath."""

import math
from fractions import Fraction as F
from random import Random

import pytest

from refimpl.bayes.records import Normal
from refimpl.screening import gaussians, multivariate
from refimpl.screening.gaussians import DiagonalGaussians
from refimpl.screening.log_scores import RankOneUpdate
from refimpl.screening.multivariate import FullGaussians
from refimpl.screening.quadratics import Quadratic, Quadratics, _in_units
from spec_tests.independent.numbers import real
from spec_tests.unit.bayes.samples import PLAIN
from spec_tests.unit.screening.measures import (
    about,
    check_fixed,
    check_floats,
    distance_bound,
    ln,
    logarithm_bound,
    row_of,
    table_of,
    transposed,
    update_bound,
)

SHAPES = [(2, 3, 2), (14, 2, 1), (2, 14, 1), (2, 2, 14)]  # classes, attributes and rows
FAR = 10**9  # so far from 0 that the rounding of a mean outweighs every other error


def numbers(seed, n_rows, n, unit=1, offset=0):
    random = Random(seed)
    return [
        [offset + unit * F(random.randint(-99, 99), random.choice([3, 10, 70])) for _ in range(n)]
        for _ in range(n_rows)
    ]


def with_gaps(rows):
    """The last row lacks its first value."""
    return [*rows[:-1], [None, *rows[-1][1:]]]


# Independent attributes.


def diagonal(means, variances, first=0):
    columns = zip(transposed(means), transposed(variances), strict=True)
    normals = {j: Normal("", None, *own) for j, own in enumerate(columns, first)}
    return DiagonalGaussians(normals, range(len(means)))


def spreads(n_classes, n, unit=1):
    return [[unit * unit * F(2 + 3 * c + j, 7) for j in range(n)] for c in range(n_classes)]


def log_normal(x, means, variances):
    cells = [(real(x - m), v) for x, m, v in zip(x, means, variances, strict=True) if x is not None]
    return -sum(gap**2 / real(v) + ln(v) for gap, v in cells) / 2


@pytest.mark.parametrize("gaps", [list, with_gaps])
@pytest.mark.parametrize(("n_classes", "n", "n_rows"), SHAPES)
def test_independent_normals(n_classes, n, n_rows, gaps):
    means, variances, rows = numbers(0, n_classes, n), spreads(n_classes, n), gaps(numbers(1, n_rows, n))
    truth = [[log_normal(x, *own) for own in zip(means, variances, strict=True)] for x in rows]
    for first in 0, 2:
        part, table = diagonal(means, variances, first), table_of([[5] * first + x for x in rows])
        check_floats(part, table, truth)
        check_fixed(part, table, truth, units=2 + 2 * n)


@pytest.mark.parametrize(("n_classes", "n"), [(14, 1), (2, 14)])
@pytest.mark.parametrize("offset", [0, FAR])
def test_the_error_of_independent_normals_is_that_of_the_worst_class(n_classes, n, offset):
    means, variances = [[F(offset * (c + 1))] * n for c in range(n_classes)], spreads(n_classes, n)
    reach = math.sqrt(sum(m * m / (2 * v) for m, v in zip(means[-1], variances[-1], strict=True)))
    bounds = [logarithm_bound([math.log(v) / 2 for v in own]) for own in variances]
    assert diagonal(means, variances).error == about(
        distance_bound(reach) + bounds[-1] if offset else max(bounds)
    )


@pytest.mark.parametrize("row", [[1e60, 0.0], [1e60, None], [*[1.0] * 12, None, 1e60], [*[0.0] * 13, 1e60]])
def test_independent_normals_give_up_on_floats_that_are_too_large(row):
    part = diagonal([[F(0)] * len(row)], spreads(1, len(row)))
    with pytest.raises(OverflowError):
        part.floats(row_of(*row))
    with pytest.raises(OverflowError):
        part.all_floats(table_of([[0.0] * len(row)] * 13 + [row]))


@pytest.mark.parametrize(("n", "offset"), [(1, 0), (14, 0), (3, 10**6)])
def test_independent_normals_less_a_row(n, offset):
    means, variances, weight, stretch = numbers(0, 3, n, offset=offset), spreads(3, n), F(1, 3), F(5, 4)
    gaps = [F(j + 1, 9) for j in range(n)]
    x = [m + r for m, r in zip(means[1], gaps, strict=True)]
    truth = [log_normal(x, *own) for own in zip(means, variances, strict=True)]
    less = [v - weight * r * r for v, r in zip(variances[1], gaps, strict=True)]
    truth[1] = log_normal([stretch * r for r in gaps], [0] * n, less)
    floats, error = diagonal(means, variances).after(RankOneUpdate(7, False, weight, stretch), 1, row_of(*x))
    assert floats == about(list(map(float, truth)), digits=8)
    form = max(r * r / v for r, v in zip(gaps, variances[1], strict=True))
    reach = math.sqrt(sum(m * m / (2 * v) for m, v in zip(means[1], variances[1], strict=True)))
    assert error == about(n * update_bound(distance_bound(reach), 1 - weight * form, form), digits=8)


def test_rows_without_gaps_are_not_taken_cell_by_cell(spy):
    part, table = diagonal(numbers(0, 2, 3), spreads(2, 3)), table_of(numbers(1, 2, 3))
    calls = spy(gaussians, "_terms")
    assert list(map(len, part.all_floats(table))) == [2, 2] and not calls


# Covariances.


def root(seed, n, unit=1):
    """A lower triangular L, for Σ = LLᵀ. Its attributes differ in scale."""
    random = Random(seed)
    return [
        [unit * (1 + 4 * (i % 3)) * F(random.randint(-3, 3) if j < i else 5 * (i == j), 3) for j in range(n)]
        for i in range(n)
    ]


def squared(lower):
    floats = [[int(3 * x / lower[0][0] * 5) for x in row] for row in lower]
    unit = (lower[0][0] / 15) ** 2
    return tuple(tuple(unit * sum(map(int.__mul__, a, b)) for b in floats) for a in floats)


def inverse(lower):
    """W = L⁻¹, in floats, by forward substitution."""
    rows = []
    for i, own in enumerate([list(map(float, row)) for row in lower]):
        rest = [(i == j) - sum(own[k] * rows[k][j] for k in range(i)) for j in range(len(own))]
        rows.append([entry / own[i] for entry in rest])
    return rows


def log_density(x, mean, covariance):
    known = [i for i, cell in enumerate(x) if cell is not None]
    block = [[covariance[i][j] for j in known] for i in known]
    return PLAIN.log_gaussian([[mean[i] for i in known]], [x[i] for i in known], block)


def full(means, covariances):
    return FullGaussians(range(len(means[0])), means, covariances)


def covariances_of(n_classes, n, pooled, unit=1):
    return [squared(root(0 if pooled else c, n, unit)) for c in range(n_classes)]


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(("n_classes", "n", "n_rows"), SHAPES)
def test_multivariate_normals(n_classes, n, n_rows, pooled):
    means, covariances = numbers(0, n_classes, n), covariances_of(n_classes, n, pooled)
    part, rows = full(means, covariances), numbers(1, n_rows, n)
    truth = [[log_density(x, *own) for own in zip(means, covariances, strict=True)] for x in rows]
    check_floats(part, table_of(rows), truth)
    check_fixed(part, table_of(rows), truth, units=8, but_for_a_term=pooled)


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(("n_classes", "n", "gap"), [(2, 3, 1), (14, 2, 0), (2, 14, 13)])
def test_a_row_with_a_gap_has_the_marginal_density_in_fixed_point_only(n_classes, n, gap, pooled):
    means, covariances = numbers(0, n_classes, n), covariances_of(n_classes, n, pooled)
    part, (x,) = full(means, covariances), numbers(1, 1, n)
    x[gap] = None
    truth = [[log_density(x, *own) for own in zip(means, covariances, strict=True)]]
    check_fixed(part, table_of([x]), truth, units=8, but_for_a_term=pooled)
    assert part.fixed(row_of(*[None] * n)) == [0] * n_classes
    for floats, query in (part.floats, row_of(*x)), (part.all_floats, table_of([x])):
        with pytest.raises(FloatingPointError):
            floats(query)


@pytest.mark.parametrize(
    ("unit", "mean_offset", "row_offset"),
    [(F(1, 10**15), 0, 0), (10**30, 0, 0), (1, 10**25, 0), (1, 0, 10**25), (F(1, 10**9), 10**20, 10**20)],
)
def test_fixed_point_is_as_near_at_any_magnitude(unit, mean_offset, row_offset):
    means, rows = numbers(0, 2, 2, unit, mean_offset), [*numbers(1, 1, 2, unit, row_offset), [F(250), F(-1)]]
    covariances, variances = covariances_of(2, 2, False, unit), spreads(2, 2, unit)
    for part, true, spread in (full, log_density, covariances), (diagonal, log_normal, variances):
        truth = [[true(x, *own) for own in zip(means, spread, strict=True)] for x in rows]
        check_fixed(part(means, spread), table_of(rows), truth, units=8)


def test_one_covariance_that_differs_is_enough_not_to_pool():
    same, other = covariances_of(2, 1, False)[0], ((F(9),),)
    assert [full([[F(0)]] * 14, [same] * 13 + [last]).pooled for last in (same, other)] == [True, False]


def test_a_pooled_covariance_is_whitened_once_and_its_square_is_left_out(spy):
    calls, part = spy(multivariate, "whitening_of"), full([[F(0)], [F(3)], [F(4)]], [((F(1),),)] * 3)
    assert [round(x / 2**120, 9) for x in part.fixed(row_of(F(2)))] == [0, 1.5, 0]  # xm − m²/2
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("mean", "variance", "accuracies"),
    [
        (254, 1, [120 + 18 + 16]),
        (-255, 1, [120 + 20 + 16]),
        (0, F(1, 4**50), [120 + 18 + 16, 120 + 18 + 102 + 2]),
    ],
)
def test_a_whitening_is_accurate_to_a_quarter_unit_of_the_greatest_square(spy, mean, variance, accuracies):
    """‖x − m‖² is under 2¹⁸ or 2²⁰. The first try allows ‖W‖² up to 2¹⁴, and the last case needs 2¹⁰²."""
    calls = spy(multivariate, "whitening_of")
    full([[F(mean)]], [((F(variance),),)]).fixed(row_of(0))
    assert [accuracy for _, accuracy in calls] == accuracies


@pytest.mark.parametrize(("n_classes", "n"), [(14, 1), (1, 14)])
def test_the_farthest_mean_and_the_widest_attribute_may_be_the_last(spy, n_classes, n):
    means = [[F(0)] * n] * (n_classes - 1) + [[F(0)] * (n - 1) + [F(1000)]]
    covariance = tuple(tuple(F(4**i * (i == j)) for j in range(n)) for i in range(n))
    calls, part = spy(multivariate, "whitening_of"), full(means, [covariance] * n_classes)
    truth = [[log_density([F(1)] * n, mean, covariance) for mean in means]]
    check_fixed(part, table_of([[1] * n]), truth, units=8, but_for_a_term=True)
    assert [accuracy for _, accuracy in calls] == [120 + 22 + 16]


def test_only_so_many_marginals_are_kept(monkeypatch, spy):
    monkeypatch.setattr(multivariate, "MOST_MARGINALS", 2)
    part = full(numbers(0, 1, 3), covariances_of(1, 3, True))
    made = spy(part, "_marginal")
    for gap in 0, 1, 2, 0, 1, 2:
        part.fixed(row_of(*(None if j == gap else 1 for j in range(3))))
    assert made == [((1, 2),), ((0, 2),), ((0, 1),), ((0, 1),)]


def test_whole_columns_are_not_read_row_by_row(spy):
    part = full(numbers(0, 2, 2), covariances_of(2, 2, False))
    by_row = spy(part, "fixed")
    assert len(list(part.all_fixed(table_of(numbers(1, 3, 2))))) == 2 and not by_row


def distance_bound_of(means, roots):
    def reach(mean, lower):
        return sum(math.hypot(*w) * abs(m) for w, m in zip(transposed(inverse(lower)), mean, strict=True))

    return distance_bound((len(means[0]) + 8) / 8 * max(map(reach, means, roots)))


@pytest.mark.parametrize(("n_classes", "n"), [(14, 2), (2, 14)])
@pytest.mark.parametrize("offset", [0, FAR])
def test_the_error_of_multivariate_normals_is_that_of_the_worst_class(n_classes, n, offset):
    means = [[F(-offset * 3**c)] * n for c in range(n_classes)]
    roots = [root(c, n, unit=c + 1) for c in range(n_classes)]
    logarithms = logarithm_bound([math.log(row[i]) for i, row in enumerate(roots[-1])])
    assert full(means, list(map(squared, roots))).error == about(distance_bound_of(means, roots) + logarithms)


@pytest.mark.parametrize(("n", "most"), [(2, 26214), (14, 11909)])
def test_floats_are_refused_if_n_plus_8_roundings_of_the_condition_reach_a_sixteenth_of_relative(n, most):
    """With xₙ = t·xₙ₋₁ + noise, the condition is n − 2 + 2·√(1 + t²), and it must be under 2¹⁹/(n + 8)."""

    def error(t):
        lower = [[F(9 * (i == j)) for j in range(n)] for i in range(n)]
        lower[-1][-2] = F(9 * t)
        return full([[F(0)] * n], [squared(lower)]).error

    assert error(most) < 1e-6
    with pytest.raises(FloatingPointError):
        error(most + 1)


@pytest.mark.parametrize(("n_classes", "n"), [(14, 1), (1, 14)])
def test_multivariate_normals_give_up_on_floats_that_are_too_large(n_classes, n):
    def identity(last):
        return tuple(tuple(F(last if i == j == n - 1 else i == j) for j in range(n)) for i in range(n))

    means, row = [[F(0)] * n] * n_classes, [0.0] * (n - 1) + [1e60]
    part, wide = (full(means, [identity(1)] * (n_classes - 1) + [identity(v)]) for v in (1, 10**60))
    for floats in (
        lambda: part.floats(row_of(*row)),
        lambda: part.all_floats(table_of([row])),
        lambda: wide.error,
    ):
        with pytest.raises(OverflowError):
            floats()


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(("n_classes", "n", "offset"), [(3, 2, 10**6), (14, 2, 0), (2, 14, 0)])
def test_multivariate_normals_less_a_row(n_classes, n, offset, pooled):
    roots = [root(0 if pooled else c, n) for c in range(n_classes)]
    means = [[offset + F(c * c + j, 5) for j in range(n)] for c in range(n_classes)]
    covariances, weight, stretch, r = (
        list(map(squared, roots)),
        F(1, 3),
        F(5, 4),
        numbers(1, 1, n, F(1, 50))[0],
    )
    x = [m + gap for m, gap in zip(means[1], r, strict=True)]
    floats, error = full(means, covariances).after(RankOneUpdate(7, pooled, weight, stretch), 1, row_of(*x))

    less = [[covariances[1][i][j] - weight * r[i] * r[j] for j in range(n)] for i in range(n)]
    truth = [log_density(x, m, less if pooled else own) for m, own in zip(means, covariances, strict=True)]
    truth[1] = log_density([stretch * gap for gap in r], [0] * n, less)
    assert floats == about(list(map(float, truth)), digits=8)
    w = inverse(roots[1])
    gaps = [[float(cell - m) for cell, m in zip(x, mean, strict=True)] for mean in means]
    forms = [sum(sum(map(float.__mul__, row, gap)) ** 2 for row in w) for gap in gaps]
    form = max(forms) if pooled else forms[1]
    assert error == about(
        update_bound(distance_bound_of(means, roots), 1 - weight * forms[1], form), digits=8
    )


# The quadratics beneath both.


def given(*classes):
    """Quadratics with whole coefficients, and the reaches for which those were asked."""
    reaches = []

    def coefficients(reach):
        reaches.append(reach)
        one = 4**reach
        return [
            Quadratic([[a * one for a in row] for row in squares], *([x * one for x in own] for own in rest))
            for squares, *rest in classes
        ]

    return Quadratics(coefficients), reaches


def value(x, squares, linear, constants):
    def term(i):
        return x[i] * (sum(a * (x[i + k] or 0) for k, a in enumerate(squares[i])) + linear[i]) + constants[i]

    return math.floor(sum(term(i) for i, cell in enumerate(x) if cell is not None))


def check_quadratics(classes, rows):
    quadratics, _ = given(*classes)
    expected = [[value(x, *own) for own in classes] for x in rows]
    assert list(map(quadratics.at_row, rows)) == expected
    assert quadratics.at_columns(table_of(rows).attributes) == transposed(expected)


@pytest.mark.parametrize("gaps", [list, with_gaps])
@pytest.mark.parametrize(("n_classes", "n", "n_rows"), SHAPES)
def test_quadratics_are_rounded_down_once(n_classes, n, n_rows, gaps):
    random = Random(0)

    def some(size):
        return [random.randint(-999, 999) for _ in range(size)]

    classes = [([some(n - i) for i in range(n)], some(n), some(n)) for _ in range(n_classes)]
    check_quadratics(classes, gaps(numbers(1, n_rows, n)))


@pytest.mark.parametrize("x", [F(253), F(-253 * 255 - 1, 255), F(253 * 2**40 - 1, 2**40 - 1)])
def test_the_greatest_values_stay_within_their_lanes(x):
    for bits in range(30):
        most = 2**bits - 1
        check_quadratics([([[sign * most]], [most], [0]) for sign in (1, -1, 1)], [[x]])


@pytest.mark.parametrize("place", range(4))
def test_one_long_coefficient_anywhere_widens_the_lanes(place):
    def late(where):
        return [0] * 13 + [10**60 * (place == where)]

    long = [late(0), *([0] * (13 - i) for i in range(12)), late(1)[-1:]], late(2), late(3)
    none = [[0] * (14 - i) for i in range(14)], [0] * 14, [0] * 14
    check_quadratics([*[none] * 12, long, none], [[F(1)] * 14])


@pytest.mark.parametrize(("total", "reach"), [(0, 8), (253, 8), (254, 16), (65533, 16), (65534, 24)])
def test_the_reach_covers_one_more_than_the_sum_of_the_sizes_and_is_asked_for_once(total, reach):
    quadratics, reaches = given(([[0]] * 14, [0] * 14, [0] * 14))
    row = [F(0)] * 12 + [F(1, 2), F(-total)]
    quadratics.at_row(row)
    quadratics.at_columns(table_of([[F(0)] * 14] * 13 + [row]).attributes)
    quadratics.at_columns(table_of([[F(0)] * 14] * 13 + [list(map(abs, row))]).attributes)
    assert reaches == [reach]


def test_a_column_that_is_in_whole_units_already_is_not_copied():
    (column,) = table_of([[0.5], [2.0]]).attributes
    assert (_in_units(column, 2) is column.units, _in_units(column, 6)) == (True, [3, 12])
