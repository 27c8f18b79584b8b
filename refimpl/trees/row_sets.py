"""Sets of a table's rows, each held as one integer: bit i is set if row i is in the set."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from refimpl.data import Table
from refimpl.trees.tree import Counts, NominalSplit, Split, Weight

RowSet = int


class Branch(NamedTuple):
    """The condition that a row takes one branch of a test of C4.5. A row that lacks the value takes none."""

    split: Split
    branch: int

    def holds(self, query: Any) -> bool:
        cell = query[self.split.attribute]
        return cell is not None and self.split.branch(cell) == self.branch


class RowSets:
    """Which of a table's rows meet a condition, and what a set of them weighs."""

    def __init__(self, table: Table) -> None:
        self.table, self.all = table, (1 << len(table)) - 1
        self.meeting, self._sorted_by = cache(self._meeting), cache(self._sorted)

    def covered_by(self, conditions: Iterable[Branch]) -> RowSet:
        """The rows that meet all the conditions."""
        rows = self.all
        for condition in conditions:
            rows &= self.meeting(condition)
        return rows

    @cached_property
    def classes(self) -> list[RowSet]:
        """The rows of each class."""
        target: Any = self.table.target
        return [self._having(target.codes, code) for code in range(len(target.values))]

    def weight(self, rows: RowSet) -> Weight:
        if self.table.weights is None:
            return rows.bit_count()
        units = sum((rows & having).bit_count() << digit for digit, having in enumerate(self.by_digit))
        return self.table.weights.in_rows(units)

    def counts(self, rows: RowSet) -> Counts:
        return tuple(self.weight(rows & members) for members in self.classes)

    def _meeting(self, condition: Branch) -> RowSet:
        split, branch = condition
        column: Any = self.table.attributes[split.attribute]
        if isinstance(split, NominalSplit):
            return sum(self._having(column.codes, code) for code in split.groups[branch])
        order = self._sorted_by(split.attribute)
        cut = column.count_up_to(order, split.thresholds[0])
        return self.of(order[cut:] if branch else order[:cut])

    def _sorted(self, attribute: int) -> list[int]:
        column: Any = self.table.attributes[attribute]
        return sorted(
            (i for i, key in enumerate(column.keys) if key is not None), key=column.keys.__getitem__
        )

    @cached_property
    def by_digit(self) -> list[RowSet]:
        """For each binary digit, the rows whose weights have it."""
        units = self.table.row_weights.units
        return [self._having((u >> digit & 1 for u in units), 1) for digit in range(max(units).bit_length())]

    def _having(self, cells: Iterable[int], wanted: int) -> RowSet:
        return self.of(i for i, cell in enumerate(cells) if cell == wanted)

    def of(self, indices: Iterable[int]) -> RowSet:
        digits, one = bytearray(b"0" * (len(self.table) + 1)), ord("1")
        for i in indices:
            digits[~i] = one
        return int(digits, 2)
