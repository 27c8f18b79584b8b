"""Log-likelihoods that are looked up: of nominal values and of bins."""

import math
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import repeat
from operator import getitem
from sys import byteorder as ORDER
from typing import Any, NamedTuple

from refimpl.bayes.by_class import Counts
from refimpl.bayes.likelihoods import Categorical, Histogram
from refimpl.bayes.records import Count
from refimpl.data import Nominal, Table
from refimpl.data.columns import pick
from refimpl.screening import fixed_point
from refimpl.screening.fixed_point import Fixed
from refimpl.screening.lanes import in_lanes
from refimpl.screening.log_scores import Line, Part, Row
from refimpl.screening.sums import bin_code, bin_codes, rounded_edges

Counted = Categorical | Histogram
Ratio = tuple[int, int]


class Lanes(NamedTuple):
    """Probabilities of several classes in one integer, so that one addition multiplies them all.

    Each class has a lane of `width` bits that holds −ln p, in units of 2^−places. For p = 0 it holds `zero`,
    which is more than any sum of the others.
    """

    width: int
    places: int
    zero: int

    def packed(self, probabilities: Iterable[Ratio]) -> int:
        """Each is off by under 4 units."""
        drop = fixed_point.BITS - self.places
        lanes = [max(-int(fixed_point.ln(*p)) >> drop, 0) if p[0] else self.zero for p in probabilities]
        return in_lanes(lanes, self.width)


SHORT, LONG = (Lanes(places + 40, places, 1 << places + 20) for places in (24, fixed_point.BITS))

MOST_BITS = 1 << 18
"""If the probabilities have at most so many bits in all, their sums stay under `zero`, and a sum of zeros
leaves its lane's top bit clear."""


def _probabilities(attribute: Counted, c: int) -> list[Ratio]:
    """The probability of each value or bin in one class."""
    if isinstance(attribute, Categorical):
        line = _line(len(attribute.values), attribute.counts.sizes[c], attribute.alpha)
        return list(map(line.at, attribute.counts.by_value[c]))
    edges, _, densities = attribute.estimate[1:]
    return [(density * (edges[1] - edges[0])).as_integer_ratio() for density in densities[c]]


@lru_cache(maxsize=1 << 10)
def _line(n_values: int, size: Count, alpha: Fraction) -> Line:
    any_such = Categorical("", tuple(range(n_values)), Counts((), (size,)), alpha)
    return Line.of(lambda count: any_such.term(count, 0), size)


@lru_cache(maxsize=1 << 10)  # leave-one-out meets the same few attributes in every row's model
def _table(attribute: Counted, classes: tuple[int, ...], lanes: Lanes) -> tuple[list[int], int]:
    """The packed probabilities by code, and the bits of the longest. The last entry is for no value."""
    by_code = list(zip(*(_probabilities(attribute, c) for c in classes), strict=True))
    return [*map(lanes.packed, by_code), 0], max(below for own in by_code for _, below in own).bit_length()


class Frequencies(Part):
    """Nominal, 0/1 and binned attributes."""

    def __init__(self, attributes: Mapping[int, Counted], classes: Sequence[int]) -> None:
        self.attributes, self.classes = attributes, tuple(classes)
        self._is_nominal = all(type(attribute) is Categorical for attribute in attributes.values())

    def _tables(self, lanes: Lanes) -> list[list[int]]:
        tables = [_table(attribute, self.classes, lanes) for attribute in self.attributes.values()]
        if sum(bits for _, bits in tables) > MOST_BITS:
            raise OverflowError
        return [table for table, _ in tables]

    @cached_property
    def _short(self) -> list[list[int]]:
        return self._tables(SHORT)

    @cached_property
    def _long(self) -> list[list[int]]:
        return self._tables(LONG)

    @property
    def error(self) -> float:
        return 4 * len(self._short) * 2.0**-SHORT.places

    # By row.

    def floats(self, row: Row) -> list[float]:
        return self._unpacked(self._sum(self._short, row), SHORT, -(2.0**-SHORT.places))

    def fixed(self, row: Row) -> list[Fixed]:
        return self._unpacked(self._sum(self._long, row), LONG, -1)

    def _sum(self, tables: list[list[int]], row: Row) -> int:
        """The code UNSEEN is −1, so it finds a table's last entry."""
        codes: Sequence[Any] = row.rounded
        if not self._is_nominal:
            codes = [_code(attribute, j, row) for j, attribute in self.attributes.items()]
        elif len(codes) > len(tables):
            codes = pick(codes, self.attributes)
        try:
            return sum(map(getitem, tables, codes))
        except TypeError:  # a code is None
            return sum([table[code] for table, code in zip(tables, codes, strict=True) if code is not None])

    def _unpacked(self, total: int, lanes: Lanes, unit: float) -> list[Any]:
        width, _, zero = lanes
        mask, shifts = (1 << width) - 1, range(0, width * len(self.classes), width)
        return [lane * unit if (lane := total >> shift & mask) < zero else -math.inf for shift in shifts]

    # By column.

    def all_floats(self, table: Table) -> list[list[float]]:
        zero, unit = SHORT.zero, -(2.0**-SHORT.places)
        return [
            [lane * unit if lane < zero else -math.inf for lane in own] for own in self._by_class(table, 0)
        ]

    def all_fixed(self, table: Table) -> list[list[Fixed]]:
        looked_up = map(map, [own.__getitem__ for own in self._long], self._columns(table))
        totals, mask, zero = list(map(sum, zip(*looked_up, strict=True))), (1 << LONG.width) - 1, LONG.zero
        return [
            [-lane if (lane := total >> shift & mask) < zero else -math.inf for total in totals]
            for shift in range(0, LONG.width * len(self.classes), LONG.width)
        ]

    def leaders(self, table: Table, priors: Sequence[Fraction]) -> Sequence[int]:
        """For each row, 1 + the position of the class that is surely best, or 0 in doubt.

        Each class's sums are laid side by side in one integer, with a lane for each row. A lane's top bit is
        clear, so setting it and subtracting compares all the rows at once.
        """
        if max(prior.denominator for prior in priors).bit_length() > MOST_BITS:
            raise OverflowError
        ones, top = int.from_bytes(array("Q", [1]) * len(table), ORDER), SHORT.width - 1
        tops, margin = ones << top, ones * 8 * (len(self.attributes) + 1)
        least = ones * (SHORT.zero // 2)  # at position 0, a rival that beats any class of score 0
        start = SHORT.packed(map(Fraction.as_integer_ratio, priors))
        sums = [least, *(int.from_bytes(own, ORDER) for own in self._by_class(table, start))]
        for own in sums[1:]:
            lower = ((least | tops) - own) & tops
            least ^= (least ^ own) & (lower - (lower >> top))
        limit, n_near, positions = (least + margin) | tops, 0, 0
        for position, own in enumerate(sums):
            near = ((limit - own) & tops) >> top
            n_near, positions = n_near + near, positions + near * position
        several = ((n_near | tops) - 2 * ones) & tops
        positions &= ~(several - (several >> top))
        return array("Q", positions.to_bytes(8 * len(table), ORDER))

    def _by_class(self, table: Table, start: int) -> list["array[int]"]:
        """For each class, each row's sum. The rows are laid end to end, so a column takes one addition."""
        n = len(self.classes)
        total = int.from_bytes(start.to_bytes(8 * n, ORDER) * len(table), ORDER)
        for codes, entries in _merged(self._columns(table), self._short):
            spelt = [entry.to_bytes(8 * n, ORDER) for entry in entries]
            total += int.from_bytes(b"".join([spelt[code] for code in codes]), ORDER)
        lanes = array("Q", total.to_bytes(8 * n * len(table), ORDER))
        return [lanes[c::n] for c in range(n)][:: 1 if ORDER == "little" else -1]

    def _columns(self, table: Table) -> Iterator[Sequence[int]]:
        for j, attribute in self.attributes.items():
            column = table.attributes[j]
            if isinstance(column, Nominal):
                yield column.codes
            elif isinstance(attribute, Histogram):
                yield bin_codes(column, attribute.bins)
            else:
                yield bytes(map({0: 0, 1: 1}.get, column.keys, repeat(2)))


def _code(attribute: Counted, j: int, row: Row) -> int | None:
    x: Any = row.rounded[j]
    if x is None or type(attribute) is Categorical:
        return x  # type: ignore[no-any-return]
    if isinstance(attribute, Histogram):
        return bin_code(attribute.bins, rounded_edges(attribute.bins), x, lambda: row.exact[j])
    return attribute.code(row.exact[j])


def _merged(
    columns: Iterable[Sequence[int]], tables: Iterable[list[int]]
) -> Iterator[tuple[Sequence[int], list[int]]]:
    """Columns with their tables, several in one wherever their codes fit in a byte and the rows repay it."""
    codes: Sequence[int] = ()
    entries: list[int] = []
    for column, table in zip(columns, tables, strict=True):
        if entries and len(entries) * len(table) <= min(256, len(column) // 4):
            codes = (int.from_bytes(bytes(codes)) * len(table) + int.from_bytes(bytes(column))).to_bytes(
                len(column)
            )
            entries = [first + second for first in entries for second in table]
        else:
            if entries:
                yield codes, entries
            codes, entries = column, table
    yield codes, entries
