"""The logarithm of a kernel estimate: ln(the mean of K(u)/K(0) over the sample's points) − Σ ln h."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain, repeat, starmap
from operator import add
from typing import Any

from refimpl.bayes.kernel import KernelDensity
from refimpl.data import Numeric, Query, RoundedQuery, Table
from refimpl.exact import Real, Value, nearest_double
from refimpl.exact.intervals import arithmetic
from refimpl.formulas.kernels import KERNELS
from refimpl.screening import fixed_point
from refimpl.screening.fixed_point import BITS, UNIT, Fixed
from refimpl.screening.log_scores import (
    Part,
    Row,
    distance_error,
    logarithm_error,
    numbers_of,
    require_in_range,
    require_moderate,
)

REACHES = (60, 240, 1200, 3600)
"""In bits. The first serves all but queries such as 1e300, a common stand-in for a missing value."""

POWERS = {"triangular": 1, "epanechnikov": 2}
"""Within its edges, each of these kernels is K(0)·(1 − |u|ᵖ). The uniform kernel is just K(0)."""


class Kernels(Part):
    """A product kernel over some attributes, or over just one."""

    def __init__(self, attributes: Mapping[int, KernelDensity], classes: Sequence[int]) -> None:
        self.columns, own = list(attributes), list(attributes.values())
        self.kernel = own[0].estimate.kernel
        self.classes = [
            ([a.samples[c] for a in own], [a.estimate.bandwidths[c] for a in own]) for c in classes
        ]
        self._fixed: dict[int, list[_FixedSample]] = {}

    @cached_property
    def _samples(self) -> list["_FloatSample"]:
        if self.kernel != "normal":  # at the edge of the others, a rounding may turn 0 into not 0
            raise FloatingPointError
        return list(starmap(_FloatSample, self.classes))

    @property
    def error(self) -> float:
        return max(sample.error for sample in self._samples)

    def floats(self, row: Row) -> list[float]:
        return self._in_floats(tuple([row.rounded[j] for j in self.columns]))

    def fixed(self, row: Row) -> list[Fixed]:
        return self._logarithms(tuple([row.exact[j] for j in self.columns]))

    def all_floats(self, table: Table) -> Iterable[Iterable[float]]:
        return _by_class(self._in_floats, [column.floats for column in numbers_of(table, self.columns)])

    def all_fixed(self, table: Table) -> Iterable[Iterable[Fixed]]:
        return _by_class(self._logarithms, [column.cells() for column in numbers_of(table, self.columns)])

    def _in_floats(self, cells: RoundedQuery) -> list[float]:
        require_in_range(filter(None, cells))
        return [sample.logarithm(cells) for sample in self._samples]

    def _logarithms(self, cells: Query, reaches: Sequence[int] = REACHES) -> list[Fixed]:
        try:
            if reaches[0] not in self._fixed:
                self._fixed[reaches[0]] = [
                    _FixedSample(*own, self.kernel, reaches[0]) for own in self.classes
                ]
            return [sample.logarithm(cells) for sample in self._fixed[reaches[0]]]
        except OverflowError:
            if len(reaches) == 1:
                raise
            return self._logarithms(cells, reaches[1:])

    def densities(self, x: Fraction) -> list[float | None]:
        """The density of one attribute in each class, as the nearest double, or None in doubt."""
        height = fixed_point.ln_of(_near(KERNELS[self.kernel](0), BITS))
        try:
            return [fixed_point.nearest_exp(own + height) for own in self._logarithms((x,))]
        except ArithmeticError:
            return [None] * len(self.classes)


def _by_class(
    at: Callable[[Query], list[float]], columns: Sequence[Sequence[Any]]
) -> Iterable[Iterable[float]]:
    """Each distinct row is worked out once."""
    return zip(*map(cache(at), zip(*columns, strict=True)), strict=True)


def _near(value: Value, bits: int) -> Fraction:
    """A rational within 2^−bits of a positive value, in proportion."""
    if not isinstance(value, Real):
        return value
    low, high = map(Fraction, value.enclose(arithmetic(bits // 3 + 10)))
    if (high - low) * 2**bits > low:
        raise FloatingPointError
    return low


Points = Mapping[int, Sequence[tuple[float, ...]]]
"""The distinct points x/(h√2), by their number of copies."""


class _FloatSample:
    """One class's sample under the normal kernel."""

    def __init__(self, columns: Sequence[Numeric], bandwidths: Sequence[Value]) -> None:
        require_moderate(h := list(map(nearest_double, bandwidths)))
        self.size, self.copies = (
            len(columns[0]),
            Counter(zip(*(column.floats for column in columns), strict=True)),
        )
        self.weights, self.logarithms = [math.sqrt(0.5) / own for own in h], list(map(math.log, h))
        self.points = self._points(range(len(columns)))

    @property
    def error(self) -> float:
        """Each term is e⁻ᴰ, with D as in a normal density. −ln(the mean of e⁻ᵗᴰ) is concave in t and 0 at
        t = 0, so an error in proportion to each D moves it by no greater a proportion.
        """
        reach = max(starmap(math.hypot, chain.from_iterable(self.points.values())))
        require_in_range([reach])
        return distance_error(reach) + logarithm_error([0, *self.logarithms]) + self.size * 2.0**-50

    def logarithm(self, cells: RoundedQuery) -> float:
        known = [i for i, x in enumerate(cells) if x is not None]
        points = self.points if len(known) == len(cells) else self._points(known)
        z = tuple([cells[i] * self.weights[i] for i in known])
        shift, height = 0.0, _height(points, z, 0.0)
        if height < 1e-200:  # it may have lost digits, so it is taken again relative to its greatest term
            gap = min(map(math.dist, chain.from_iterable(points.values()), repeat(z)))
            shift, height = gap * gap, _height(points, z, gap * gap)
        return math.log(height / self.size) - shift - sum([self.logarithms[i] for i in known])

    def _points(self, known: Sequence[int]) -> Points:
        points = defaultdict(list)
        for point, copies in self.copies.items():
            points[copies].append(tuple([point[i] * self.weights[i] for i in known]))
        return points


def _height(points: Points, z: tuple[float, ...], shift: float) -> float:
    """The sum of the terms, times e^shift. This is where kernel methods spend their time."""
    exp = math.exp
    return sum(
        copies * sum([exp(shift - gap * gap) for gap in map(math.dist, own, repeat(z))])
        for copies, own in points.items()
    )


class _FixedSample:
    """One class's sample, for |x/h| up to 2^reach, counted in steps of 2^−(reach + BITS + 4).

    u = (x − xₖ)/h is then off by at most 4 steps. So u²/2 is off by under one unit, and so in proportion is
    1 − |u|, as long as that is over 2^−reach.
    """

    def __init__(
        self, columns: Sequence[Numeric], bandwidths: Sequence[Value], kernel: str, reach: int
    ) -> None:
        self.kernel, self.size, self.bandwidths = kernel, len(columns[0]), bandwidths
        self.reach, self.places, self.scales = reach, reach + BITS + 4, [column.scale for column in columns]
        copies = Counter(zip(*(column.units for column in columns), strict=True))
        self.points, self.copies = list(copies), list(copies.values())
        self.near = [_near(h, reach + self.places) for h in bandwidths]
        self.logarithms = list(map(fixed_point.ln_of, self.near))
        self.steps = [
            [self._steps(i, point[i], s) for point in self.points] for i, s in enumerate(self.scales)
        ]

    def logarithm(self, cells: Query) -> Fixed:
        known = [i for i, x in enumerate(cells) if x is not None]
        mean = self._normal if self.kernel == "normal" else self._bounded
        return mean(cells, known) - sum([self.logarithms[i] for i in known])

    def _normal(self, cells: Query, known: Sequence[int]) -> Fixed:
        squares = [0] * len(self.points)
        for i in known:
            z = self._steps(i, *cells[i].as_integer_ratio())
            squares = list(map(add, squares, [(z - point) ** 2 for point in self.steps[i]]))
        shift = 2 * self.places + 1 - BITS
        least = min(squares) >> shift
        faint = (least + 100 * UNIT) << shift  # e⁻¹⁰⁰ times the greatest term is under one unit
        counted = [k for k, square in enumerate(squares) if square < faint]
        terms = fixed_point.exp_below(-least, [-(squares[k] >> shift) for k in counted])
        height = sum(
            [self.copies[k] * m >> halvings for k, (m, halvings) in zip(counted, terms, strict=True)]
        )
        return fixed_point.ln(height, self.size * UNIT) - least

    def _bounded(self, cells: Query, known: Sequence[int]) -> Fixed:
        heights, full = dict(enumerate(self.copies)), self.size
        for i in known:
            gaps = self._gaps_within_edges(i, cells[i], heights)
            if p := POWERS.get(self.kernel):
                top = 1 << self.places * p
                heights, full = {k: heights[k] * (top - gap**p) for k, gap in gaps.items()}, full * top
            else:
                heights = {k: heights[k] for k in gaps}
        return fixed_point.ln(sum(heights.values()), full)

    def _gaps_within_edges(self, i: int, x: Fraction, points: Iterable[int]) -> dict[int, int]:
        """|u| for those points where it is at most 1. A point that is near the edge must be exactly on it."""
        z, column = self._steps(i, *x.as_integer_ratio()), self.steps[i]
        edge, margin = 1 << self.places, 1 << self.places - self.reach
        inner, outer = edge - margin, edge + margin
        gaps = {k: gap for k in points if (gap := abs(z - column[k])) < outer}
        for k in [k for k, gap in gaps.items() if gap > inner]:
            if abs(x - Fraction(self.points[k][i], self.scales[i])) != self.bandwidths[i]:
                raise OverflowError  # a longer reach has a narrower margin
            gaps[k] = edge
        return gaps

    def _steps(self, i: int, numerator: int, denominator: int) -> int:
        h = self.near[i]
        z = (numerator * h.denominator << self.places) // (denominator * h.numerator)
        if z.bit_length() > self.places + self.reach:
            raise OverflowError
        return z
