"""The training rows, class by class: all that a Bayes model learns from them is counted or summed here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from refimpl.bayes.records import Count, Matrix
from refimpl.data import Nominal, Numeric, Table
from refimpl.exact import ONE, ZERO, Rational, total
from refimpl.formulas import covariance_from_sums, histogram_bin, mean, pooled_covariance, variance


class Counts(NamedTuple):
    """For each class, its rows with each value of an attribute, and its rows with any."""

    by_value: tuple[tuple[Count, ...], ...]
    sizes: tuple[Count, ...]

    @classmethod
    def of(cls, by_value: Iterable[Iterable[Count]]) -> "Counts":
        table = tuple(map(tuple, by_value))
        return cls(table, tuple(map(sum, table)))


class Bins(NamedTuple):
    """Bins of equal width, closed on the left, from `low` to `high`."""

    low: Fraction
    high: Fraction
    size: int

    def code(self, x: Fraction) -> int | None:
        """The bin of x, if it has one."""
        return histogram_bin(x, *self)


ZERO_AND_ONE = Bins(ZERO, ONE, 2)


class Moments(NamedTuple):
    """How many numbers there are, with their mean and their variance of divisor n."""

    size: Count = 0
    mean: Fraction = ZERO
    variance: Fraction = ZERO

    @classmethod
    def of(cls, xs: Sequence[Fraction]) -> "Moments":
        return cls(len(xs), mean(xs), variance(xs)) if xs else cls()

    @classmethod
    def from_sums(cls, n: Count, sum_u: Count, sum_uu: Count, scale: int = 1) -> "Moments":
        """The moments of the numbers u / scale."""
        if not n:
            return cls()
        sum_x, sum_xx = Rational(sum_u, scale), Rational(sum_uu, scale**2)
        return cls(n, sum_x / n, covariance_from_sums(n, sum_x, sum_x, sum_xx))

    @classmethod
    def together(cls, groups: Sequence["Moments"]) -> "Moments":
        """The moments of several groups taken as one."""
        sum_x = total(group.size * group.mean for group in groups)
        sum_xx = total(group.size * (group.variance + group.mean * group.mean) for group in groups)
        return cls.from_sums(sum(group.size for group in groups), sum_x, sum_xx)

    def without(self, x: Fraction) -> "Moments":
        """The moments less one of the numbers."""
        n, deviation = self.size - 1, x - self.mean
        if not n:
            return Moments()
        step = deviation / n
        return Moments(n, self.mean - step, (self.variance - deviation * step) * Rational(n + 1, n))

    @property
    def scatter(self) -> Fraction:
        """Σ (x − μ)²."""
        return self.size * self.variance


class ByClass:
    """A training table. Each method takes attributes by position, and leaves out their missing values."""

    def __init__(self, table: Table) -> None:
        assert isinstance(table.target, Nominal)
        self.table, self.classes, self.labels = table, table.target.values, table.target.codes

    @property
    def rows(self) -> Iterable[int]:
        return range(len(self.labels))

    @cached_property
    def members(self) -> list[list[int]]:
        """The rows of each class."""
        members: list[list[int]] = [[] for _ in self.classes]
        for row in self.rows:
            members[self.labels[row]].append(row)
        return members

    @cached_property
    def sizes(self) -> tuple[Count, ...]:
        """The number of rows of each class."""
        counts = Counter(self.labels)
        return tuple(counts[c] for c in range(len(self.classes)))

    def n_rows(self, classes: Iterable[int]) -> int:
        """The number of rows of some classes, whatever they weigh."""
        return int(sum(self.sizes[c] for c in classes))

    def counts(self, j: int) -> Counts:
        """How often each class has each value of a nominal attribute."""
        column = self.table.attributes[j]
        assert isinstance(column, Nominal)
        return self.count_codes(column.codes, len(column.values))

    def bin_counts(self, j: int, bins: Bins) -> Counts:
        """How often each class has a numeric attribute in each bin."""
        codes = [None if x is None else bins.code(x) for x in self.numbers(j).cells()]
        return self.count_codes([bins.size if code is None else code for code in codes], bins.size)

    def count_codes(self, codes: Sequence[int], n_codes: int) -> Counts:
        """How often each class has each code. The code `n_codes` stands for none."""
        found = Counter(zip(self.labels, codes, strict=True))
        return Counts.of([found[c, code] for code in range(n_codes)] for c in range(len(self.classes)))

    def numbers(self, j: int) -> Numeric:
        """A numeric attribute, in all the table's rows."""
        column = self.table.attributes[j]
        assert isinstance(column, Numeric)
        return column

    def samples(self, j: int) -> list[Numeric]:
        """Each class's values of a numeric attribute."""
        column = self.numbers(j)
        return [column.take([row for row in own if column.keys[row] is not None]) for own in self.members]

    def moments(self, j: int) -> list[Moments]:
        """Each class's moments of a numeric attribute."""
        return [Moments.of(sample.cells()) for sample in self.samples(j)]

    def extremes(self, j: int) -> tuple[Fraction, Fraction] | None:
        """The least and the greatest value of a numeric attribute, if it has any."""
        column = self.numbers(j)
        known = [key for row in self.rows if (key := column.keys[row]) is not None]
        return (column.exact(min(known)), column.exact(max(known))) if known else None

    def is_binary(self, j: int) -> bool:
        """Whether a numeric attribute has no value but 0 and 1."""
        keys = self.numbers(j).keys
        return all(keys[row] in (0, 1, None) for row in self.rows)

    def covariance(self, columns: Sequence[int], groups: Sequence[Sequence[int]]) -> Matrix:
        """The covariance, of divisor N, of some attributes that have no missing value.

        Each group is some classes, and its rows deviate from the group's own mean.
        """
        numbers = list(map(self.numbers, columns))
        rows = [[row for c in group for row in self.members[c]] for group in groups]
        points = [[[column.cell(row) or ZERO for column in numbers] for row in own] for own in rows]
        return tuple(map(tuple, pooled_covariance(list(points))))
