"""D(n): the training rows at a node, what they add up to, and how a split partitions them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from operator import sub
from typing import Any, Self

from refimpl import formulas
from refimpl.data import Nominal, Numeric, Table
from refimpl.data.columns import pick
from refimpl.exact import Rational
from refimpl.trees.tree import Node, NominalSplit, Split, Stop, Sums, Tree, Weight

Totals = tuple[int, ...]
"""What some rows add up to: their class counts, or for a numeric target (n, Σy, Σy²)."""

Contingency = tuple[Totals, ...]
"""The totals of each branch of a split."""


class Rows:
    """Some rows of a table whose target is a class.

    Row i counts as `weights[i] / scale` rows, and totals are whole numbers of that unit, 1 / scale.
    Unless the table has weights or C4.5 has divided a row, the weights and the scale are all 1.
    """

    def __init__(
        self,
        table: Table,
        indices: list[int],
        weights: Sequence[int] | Mapping[int, int],
        scale: int,
        depth: int,
    ) -> None:
        self.table, self.indices, self.weights, self.scale, self.depth = table, indices, weights, scale, depth
        self.totals = self.count(indices)

    @classmethod
    def of(cls, table: Table) -> Rows:
        """D(root): every row of a table in which no target is missing and no weight is 0."""
        kind = RegressionRows if isinstance(table.target, Numeric) else cls
        weights = table.row_weights
        return kind(table, list(range(len(table))), weights.units, weights.scale, depth=0)

    def count(self, indices: Iterable[int]) -> Totals:
        """The totals of some of these rows."""
        target: Any = self.table.target
        counts, labels, weights = [0] * len(target.values), target.codes, self.weights
        for i in indices:
            counts[labels[i]] += weights[i]
        return tuple(counts)

    @staticmethod
    def weight(totals: Totals) -> int:
        """The weight of the rows that have these totals."""
        return sum(totals)

    def in_rows(self, units: int) -> Weight:
        """A weight as a number of rows."""
        return Rational(units, self.scale) if units % self.scale else units // self.scale

    @property
    def size(self) -> Weight:
        """|D(n)|."""
        return self.in_rows(self.weight(self.totals))

    @property
    def is_pure(self) -> bool:
        return formulas.is_pure(self.totals)

    @property
    def are_identical(self) -> bool:
        """Whether the rows differ only in their targets."""
        columns = [pick(cells_of(column), self.indices) for column in self.table.attributes]
        return formulas.has_identical_attributes(list(set(zip(*columns, strict=True))))

    def node(
        self,
        totals: Totals,
        split: Split | None = None,
        ties: tuple[Split, ...] = (),
        stop: Stop | None = None,
    ) -> Node:
        """The record of a node that has these totals."""
        return Node(totals if self.scale == 1 else tuple(map(self.in_rows, totals)), split, ties, stop)

    def nominal(self, attribute: int) -> Nominal:
        column = self.table.attributes[attribute]
        assert isinstance(column, Nominal)
        return column

    def numeric(self, attribute: int) -> Numeric:
        column = self.table.attributes[attribute]
        assert isinstance(column, Numeric)
        return column

    def missing(self, attribute: int) -> list[int]:
        """The rows in which an attribute is missing."""
        column = self.table.attributes[attribute]
        if not column.has_missing:
            return []
        cells, absent = cells_of(column), len(column.values) if isinstance(column, Nominal) else None
        return [i for i in self.indices if cells[i] == absent]

    def by_value(self, attribute: int) -> dict[int, list[int]]:
        """The rows that have each code of a nominal attribute. The code of a missing value is the last."""
        codes, groups = self.nominal(attribute).codes, defaultdict(list)
        for i in self.indices:
            groups[codes[i]].append(i)
        return groups

    def value_totals(self, attribute: int) -> dict[int, Totals]:
        """The totals of each code that occurs, in ascending order."""
        return {code: self.count(group) for code, group in sorted(self.by_value(attribute).items())}

    def sorted_by(self, attribute: int) -> list[int]:
        """The rows in which a numeric attribute is known, by ascending value."""
        column = self.numeric(attribute)
        keys = column.keys
        known = [i for i in self.indices if keys[i] is not None] if column.has_missing else self.indices
        return sorted(known, key=keys.__getitem__)

    def tables_at(self, order: Sequence[int], cuts: Iterable[int], whole: Totals) -> Iterator[Contingency]:
        """For each ascending cut, the totals of order[:cut] and order[cut:], which add up to `whole`."""
        right, start = whole, 0
        for cut in cuts:
            right, start = tuple(map(sub, right, self.count(order[start:cut]))), cut
            yield tuple(map(sub, whole, right)), right

    def known_parts(self, split: Split) -> list[list[int]]:
        """The rows of each branch, without those in which the attribute is missing."""
        parts: list[list[int]] = [[] for _ in range(split.n_branches)]
        if isinstance(split, NominalSplit):
            codes, nowhere = self.nominal(split.attribute).codes, list[int]()
            part_of = {code: part for group, part in zip(split.groups, parts, strict=False) for code in group}
            for i in self.indices:
                part_of.get(codes[i], nowhere).append(i)
        else:
            order, column = self.sorted_by(split.attribute), self.numeric(split.attribute)
            ends = [column.count_up_to(order, threshold, not split.strict) for threshold in split.thresholds]
            for part, (start, end) in zip(parts, pairwise([0, *ends, len(order)]), strict=False):
                part += order[start:end]
        return parts

    def partition(self, split: Split) -> list[Self]:
        """D(nⱼ) for each branch j. Missing values take the split's branch for them, or else the largest."""
        parts = self.known_parts(split)
        if missing := self.missing(split.attribute):
            if split.missing is None:
                max(parts, key=lambda part: self.weight(self.count(part))).extend(missing)
            else:
                parts[split.missing].extend(missing)
        return [type(self)(self.table, part, self.weights, self.scale, self.depth + 1) for part in parts]

    def branch_nodes(self, split: Split, table: Contingency) -> tuple[Node, ...]:
        """The node of each branch, from a candidate's table, which leaves out the empty ones."""
        filled = iter(table)
        if len(table) == split.n_branches:
            return tuple(map(self.node, filled))
        present = [bool(part) or j == split.missing for j, part in enumerate(self.known_parts(split))]
        return tuple(self.node(next(filled) if has_rows else self.count([])) for has_rows in present)

    def at(self, tree: Tree, index: int) -> Self:
        """Those of these rows that a tree sends to one of its nodes."""
        rows = self
        for ancestor, branch in tree.path(index):
            split = tree.nodes[ancestor].split
            assert split is not None
            rows = rows.partition(split)[branch]
        return rows

    def down(self, tree: Tree, max_depth: int | None = None) -> Iterator[tuple[int, Self]]:
        """Each node of a tree down to a depth, in the order of printing, with the rows that reach it."""
        waiting = [(0, self)]
        while waiting:
            index, rows = waiting.pop()
            yield index, rows
            if (split := tree.nodes[index].split) and rows.depth != max_depth:
                waiting.extend(reversed(list(zip(tree.children[index], rows.partition(split), strict=True))))


class RegressionRows(Rows):
    """Some rows of a table whose target is a number. Totals have y in the target column's units."""

    def count(self, indices: Iterable[int]) -> Totals:
        target: Any = self.table.target
        ys, weights, n, total, squares = target.units, self.weights, 0, 0, 0
        for i in indices:
            w, y = weights[i], ys[i]
            n, total, squares = n + w, total + w * y, squares + w * y * y
        return n, total, squares

    @staticmethod
    def weight(totals: Totals) -> int:
        return totals[0]

    @property
    def is_pure(self) -> bool:
        n, total, squares = self.totals
        return n * squares == total * total  # the variance is 0

    def node(
        self,
        totals: Totals,
        split: Split | None = None,
        ties: tuple[Split, ...] = (),
        stop: Stop | None = None,
    ) -> Node:
        assert isinstance(self.table.target, Numeric)
        (n, total, squares), y_scale = totals, self.table.target.scale
        sums = Sums(Rational(total, self.scale * y_scale), Rational(squares, self.scale * y_scale**2))
        return Node((self.in_rows(n),), split, ties, stop, sums)


def size_limit(n_rows: int, table: Table) -> Weight:
    """A limit of so many rows, as a weight. If the lightest row weighs under 1, it is taken as one row."""
    return Rational(n_rows * table.weights.one_row, table.weights.scale) if table.weights else n_rows


def cells_of(column: Nominal | Numeric) -> Sequence[Any]:
    """A column's codes or keys, which are equal just where its values are."""
    return column.codes if isinstance(column, Nominal) else column.keys


def added(table: Iterable[Sequence[Any]]) -> tuple[Any, ...]:
    """The totals of several sets of rows together."""
    return tuple(map(sum, zip(*table, strict=True)))
