"""The logarithms of kernel estimates, and their error bounds, against mpmath."""

import math
from fractions import Fraction as F
from random import Random

import pytest

import refimpl as ri
from refimpl.bayes.kernel import KernelDensity
from refimpl.bayes.records import KernelEstimate
from refimpl.data import Numeric
from refimpl.screening import kernels as screen
from refimpl.screening.kernels import Kernels, _near
from spec_tests.independent.formulas import kernel_density
from spec_tests.independent.numbers import double, mp, real
from spec_tests.unit.screening.measures import (
    UNIT,
    about,
    check_fixed,
    check_floats,
    distance_bound,
    ln,
    logarithm_bound,
    row_of,
    table_of,
)

SHAPES = {  # K(u)/K(0)
    "uniform": lambda u: abs(u) <= 1,
    "triangular": lambda u: max(1 - abs(u), 0),
    "epanechnikov": lambda u: max(1 - u * u, 0),
}


def kernels(samples, bandwidths, kernel="normal"):
    """`samples` has each class's points, and `bandwidths` its h for each attribute."""

    def density(j):
        estimate = KernelEstimate("x", kernel, tuple(map(len, samples)), tuple(h[j] for h in bandwidths))
        return KernelDensity(estimate, [Numeric("x", [point[j] for point in own]) for own in samples])

    return Kernels({j: density(j) for j in range(len(bandwidths[0]))}, range(len(samples)))


def logarithm(x, sample, h, kernel="normal"):
    known = [j for j, cell in enumerate(x) if cell is not None]

    def term(point):
        us = [(x[j] - point[j]) / h[j] for j in known]
        if kernel == "normal":
            return mp.exp(-real(sum((u * u for u in us), F(0))) / 2)
        return math.prod(map(SHAPES[kernel], us), start=F(1))

    return ln(sum(map(term, sample)) / len(sample) / real(math.prod(h[j] for j in known)))


def points(seed, n_points, n):
    random = Random(seed)
    return [[F(random.randint(-20, 20), 21) for _ in range(n)] for _ in range(n_points)]


@pytest.mark.parametrize("kernel", ["normal", *SHAPES])
@pytest.mark.parametrize(
    ("n_classes", "n", "n_points", "n_rows"), [(14, 1, 1, 1), (1, 14, 2, 2), (1, 2, 14, 2), (1, 1, 1, 14)]
)
def test_logarithms_with_and_without_gaps(kernel, n_classes, n, n_points, n_rows):
    samples = [[*own, own[0], own[0]] for own in (points(c, n_points, n) for c in range(n_classes))]
    bandwidths = [[F(14 + c + j, 7) for j in range(n)] for c in range(n_classes)]
    rows = points(99, n_rows, n)
    if n > 1:
        rows[0][0] = None
    part, table = kernels(samples, bandwidths, kernel), table_of(rows)
    truth = [[logarithm(x, *own, kernel) for own in zip(samples, bandwidths, strict=True)] for x in rows]
    check_fixed(part, table, truth, units=2**28 if kernel == "normal" else 4 * n + 4)
    if kernel == "normal":
        check_floats(part, table, truth)
    else:
        with pytest.raises(FloatingPointError):
            part.floats(row_of(*rows[-1]))


def test_points_that_have_many_numbers_of_copies():
    sample = [[F(k)] for k in range(1, 15) for _ in range(k)]
    part, rows = kernels([sample], [[F(3)]]), [[F(14)], [F(200)]]
    check_floats(part, table_of(rows), [[logarithm(x, sample, [F(3)])] for x in rows])


@pytest.mark.parametrize("x", [30, 38, 39, 10**5, -(10**12)])
def test_far_from_every_point_the_terms_do_not_underflow(x):
    sample = [[F(-50 * k * x, abs(x))] for k in range(1, 14)] + [[F(0)], [F(1, 10)]]
    part, truth = kernels([sample], [[F(1)]]), [[logarithm([F(x)], sample, [F(1)])]]
    check_floats(part, table_of([[x]]), truth)
    check_fixed(part, table_of([[x]]), truth, units=2**28)


def test_a_term_is_left_out_only_if_it_is_under_one_unit():
    """The second point's term is e⁻⁸⁰ of the first's, which is some 24 units."""
    with_it, without = (kernels([[[F(0)], [F(x)]]], [[F(1)]]).fixed(row_of(0)) for x in ("12.65", 99))
    assert abs(with_it[0] - without[0] - mp.exp(-(real("12.65") ** 2) / 2) * UNIT) < 4


@pytest.mark.parametrize(("n_classes", "n", "n_points"), [(14, 1, 1), (1, 14, 1), (1, 1, 14)])
@pytest.mark.parametrize("unit", [1, 10**9])
def test_the_error_is_that_of_the_worst_class(n_classes, n, n_points, unit):
    samples = [[[F(unit * (c + 1) ** 2 * (k + 1))] * n for k in range(n_points)] for c in range(n_classes)]
    bandwidths = [[F(c + 2)] * n for c in range(n_classes)]
    reach = math.sqrt(n / 2) * samples[-1][-1][0] / bandwidths[-1][0]
    logarithms = logarithm_bound([0, *map(math.log, bandwidths[-1])])
    assert kernels(samples, bandwidths).error == about(distance_bound(reach) + logarithms + n_points / 2**50)


@pytest.mark.parametrize(("point", "h", "x"), [(10**60, 1, 0), (0, 10**60, 0), (0, 1, 10**60)])
def test_floats_that_are_too_large_are_refused(point, h, x):
    part = kernels([[[F(1)] * 13 + [F(point)]]], [[F(1)] * 13 + [F(h)]])
    with pytest.raises(OverflowError):
        part.floats(row_of(*[1] * 13, x)) if x else part.error


@pytest.mark.parametrize(
    ("x", "reaches"),
    [(2**60 - 1, [60]), (2**60, [60, 240]), (2**240, [60, 240, 1200])],
    ids=["60", "240", "1200"],
)
def test_a_longer_reach_is_taken_only_when_needed(x, reaches):
    part = kernels([[[F(0)]]], [[F(1)]])
    assert part.fixed(row_of(x)) == [-x * x * UNIT // 2]
    assert list(part._fixed) == reaches


def test_past_the_longest_reach_there_is_no_answer():
    part = kernels([[[F(0)]]] * 2, [[F(1)]] * 2, "uniform")
    assert part.densities(F(2**3599)) == [0, 0]
    assert part.densities(F(2**3600)) == [None, None]
    with pytest.raises(OverflowError):
        part.fixed(row_of(2**3600))


@pytest.mark.parametrize("kernel", SHAPES)
@pytest.mark.parametrize(
    "step", [0, 1, -1, F(1, 2**60), F(-1, 2**60), F(1, 2**61), F(-1, 2**200), F(1, 2**200)]
)
def test_at_the_edge_of_a_bounded_kernel(kernel, step):
    """The sample's other points are well within reach, or well out of it."""
    h, edge = F(3, 7), F(1, 3)
    x = edge + h * (1 + F(step))
    for others in [[F(50 + k)] for k in range(13)], [[x + F(k, 99)] for k in range(13)]:
        part = kernels([[*others, [edge]]], [[h]], kernel)
        check_fixed(part, table_of([[x]]), [[logarithm([x], [*others, [edge]], [h], kernel)]], units=8)
        assert list(part._fixed) == ([60, 240] if 0 < abs(step) < F(1, 2**60) else [60])


def test_many_points_may_be_near_an_edge_that_only_some_are_on():
    """Thirteen points differ in the second attribute alone, and the last is a hair further in the first."""
    sample = [[F(0), F(k, 99)] for k in range(13)] + [[F(-1, 2**99), F(0)]]
    check_fixed(kernels([sample], [[F(1)] * 2], "uniform"), table_of([[1, 0]]), [[ln(F(13, 14))]], units=8)


@pytest.mark.parametrize("kernel", ["normal", *SHAPES])
def test_densities_are_the_nearest_doubles(kernel):
    samples, x = [points(c, 2, 1) for c in range(14)], F(1, 7)
    expected = [double(kernel_density(x, [p for (p,) in own], F(6, 7), kernel)) for own in samples]
    assert kernels(samples, [[F(6, 7)]] * 14, kernel).densities(x) == expected


@pytest.mark.parametrize("x", range(2**60, 2**60 + 4))
def test_an_irrational_bandwidth_is_near_enough_at_the_end_of_the_reach(x):
    part = kernels([[[F(0)]]], [[ri.sqrt(2)]])
    check_fixed(part, table_of([[x]]), [[-(mp.mpf(x) ** 2) / 4 - mp.log(2) / 2]], units=4)


@pytest.mark.parametrize("bits", [10, 120, 400])
def test_a_rational_is_near_in_proportion(bits):
    assert abs(real(_near(ri.sqrt(2 * 10**61), bits)) / mp.sqrt(2 * 10**61) - 1) <= mp.ldexp(1, -bits)
    assert _near(F(1, 3), bits) == F(1, 3)


def test_a_value_that_cancels_has_no_near_rational():
    with pytest.raises(FloatingPointError):
        _near(ri.sqrt(10**14 + 1) - 10**7, 60)


def test_each_distinct_row_is_worked_out_once(spy):
    part = kernels([[[F(0)]]], [[F(1)]])
    calls = spy(part, "_in_floats")
    assert list(part.all_floats(table_of([[0], [2], [0]]))) == [about((0, -2, 0))]
    assert calls == [((0,),), ((2,),)]


@pytest.mark.parametrize(("x", "n_sums"), [(30, 1), (31, 2)])
def test_the_points_are_scaled_once_and_summed_again_only_under_1e_minus_200(spy, x, n_sums):
    part = kernels([[[F(0)]]], [[F(1)]])
    scaled, sums = spy(screen._FloatSample, "_points"), spy(screen, "_height")
    assert part.floats(row_of(x)) == about([-x * x / 2])
    assert (len(scaled), len(sums)) == (1, n_sums)
