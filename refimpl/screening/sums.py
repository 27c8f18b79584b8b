"""The counts and sums of `ByClass`, taken in bulk and in integers. They are exactly the plain ones."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, pairwise, repeat
from math import lcm
from operator import add, itemgetter, lshift, mul
from typing import Any

from refimpl.bayes.by_class import Bins, ByClass, Counts, Moments
from refimpl.bayes.records import Matrix
from refimpl.data import Numeric, Table
from refimpl.data.columns import pack
from refimpl.exact import Rational, nearest_double
from refimpl.formulas import equal_width_edges
from refimpl.screening.lanes import pair_counts


class BulkByClass(ByClass):
    """A column's whole units outweigh it, so they are kept only if a covariance will need them again."""

    def __init__(self, table: Table, keep_units: bool = False) -> None:
        super().__init__(table)
        self.keep_units = keep_units
        self._kept: dict[int, tuple[list[Sequence[int]], int]] = {}

    def bin_counts(self, j: int, bins: Bins) -> Counts:
        return self.count_codes(bin_codes(self.numbers(j), bins), bins.size)

    def count_codes(self, codes: Sequence[int], n_codes: int) -> Counts:
        counts = pair_counts(self.labels, len(self.classes), codes, n_codes + 1)
        return Counts.of(own[:n_codes] for own in counts) if counts else super().count_codes(codes, n_codes)

    def _grouped(self, cells: Sequence[Any]) -> list[Sequence[Any]]:
        """A column's cells, class by class."""
        ordered = self._in_class_order(cells)
        return [ordered[start:end] for start, end in pairwise(accumulate(map(len, self.members), initial=0))]

    @cached_property
    def _in_class_order(self) -> Callable[[Sequence[Any]], Sequence[Any]]:
        return itemgetter(*chain.from_iterable(self.members), 0)  # with one more, it always gives a tuple

    def _units(self, j: int) -> tuple[list[Sequence[int]], int]:
        """Each class's known values in whole units, and the scale."""
        if j in self._kept:
            return self._kept[j]
        column = copy(self.numbers(j))
        found = _known(self._grouped(column.units), column), column.scale
        if self.keep_units:
            self._kept[j] = found
        return found

    def samples(self, j: int) -> list[Numeric]:
        column = self.numbers(j)
        return [Numeric(column.name, keys) for keys in _known(self._grouped(column.keys), column)]

    def moments(self, j: int) -> list[Moments]:
        groups, scale = self._units(j)
        return [Moments.from_sums(len(u), sum(u), sum(map(mul, u, u)), scale) for u in groups]

    def covariance(self, columns: Sequence[int], groups: Sequence[Sequence[int]]) -> Matrix:
        """N times it is Σuuᵀ − Σ ttᵀ/n, where t is the sum of a group's n rows u."""
        units, scales = zip(*map(self._units, columns), strict=True)
        sizes = list(map(self.n_rows, groups))
        products = cross_products(
            [list(chain(*(own[c] for group in groups for c in group))) for own in units]
        )
        totals = [[sum(sum(own[c]) for c in group) for group in groups] for own in units]
        common = lcm(*sizes)
        shares = [[t * (common // n) for t, n in zip(own, sizes, strict=True)] for own in totals]
        below = common * sum(sizes)
        lower = [
            [
                Rational(
                    common * product - sum(map(mul, totals[i], shares[j])), below * scales[i] * scales[j]
                )
                for j, product in enumerate(row)
            ]
            for i, row in enumerate(products)
        ]
        return tuple((*row, *(later[i] for later in lower[i + 1 :])) for i, row in enumerate(lower))


def _known(groups: list[Sequence[Any]], column: Numeric) -> list[Sequence[Any]]:
    return [[x for x in own if x is not None] for own in groups] if column.has_missing else groups


def cross_products(columns: Sequence[Sequence[int]]) -> list[list[int]]:
    """Σ uᵢ·uⱼ for each j ≤ i. A row's cells up to i ride in the lanes of one integer, the last one lowest."""
    greatest = max(max(max(column), -min(column)) for column in columns)
    width = 2 * greatest.bit_length() + len(columns[0]).bit_length() + 1
    half, packed, halves, lower = 1 << width - 1, [0] * len(columns[0]), 0, []
    for i, column in enumerate(columns):
        packed, halves = list(map(add, map(lshift, packed, repeat(width)), column)), halves << width | half
        lanes = sum(map(mul, column, packed), halves)  # with a half added, no lane is negative
        lower.append([(lanes >> width * (i - j) & 2 * half - 1) - half for j in range(i + 1)])
    return lower


@lru_cache(maxsize=1 << 10)
def rounded_edges(bins: Bins) -> list[float]:
    """The nearest doubles of all the edges."""
    return list(map(nearest_double, [bins.low, *equal_width_edges(*bins), bins.high]))


_exact_code = lru_cache(maxsize=1 << 10)(Bins.code)  # many rows lie on the same few edges


def bin_code(bins: Bins, edges: Sequence[float], rounded: float, exact: Callable[[], Fraction]) -> int | None:
    """The bin of a number. Rounding keeps order, so only one that rounds to an edge needs the formula."""
    if not edges[0] <= rounded <= edges[-1]:
        return None
    above = bisect_left(edges, rounded)
    return _exact_code(bins, exact()) if edges[above] == rounded else above - 1


def bin_codes(column: Numeric, bins: Bins) -> Sequence[int]:
    """Each row's bin, or `bins.size` if it has none."""
    edges, code_of = rounded_edges(bins), {}
    for key, x in dict(zip(column.keys, column.floats, strict=True)).items():
        if x is not None and (code := bin_code(bins, edges, x, partial(column.exact, key))) is not None:
            code_of[key] = code
    return pack(map(code_of.get, column.keys, repeat(bins.size)), bins.size)
