"""Screens the splits of the optimal tree, by branch and bound over sets of rows held as bits."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, groupby
from operator import or_
from typing import NamedTuple

from refimpl.data import Nominal
from refimpl.progress import with_progress
from refimpl.screening.trees.growth import remembered
from refimpl.trees.candidates import grouped_split, keeps_empty_branches, midpoint_split, multiway_split, rank
from refimpl.trees.greedy import StopRules
from refimpl.trees.optimal import OptimalSearch
from refimpl.trees.row_sets import RowSets
from refimpl.trees.rows import Rows
from refimpl.trees.subsets import every_subset
from refimpl.trees.tree import Split

Bits = int
"""A set of rows: bit i is set if row i is in it."""

Chain = list[Bits]
"""Binary splits as their left sides, each of which holds the one before it."""

Found = Iterator[tuple[int, Bits | None]]
"""Splits that stay within a limit: the price of the best tree under each, and its left side if binary."""


class Multiway(NamedTuple):
    """The rows of each value, and those that lack one."""

    values: list[Bits]
    missing: Bits


class ScreenedOptimalSearch(OptimalSearch):
    """Leaves only the best splits. Its prices are whole numbers that order trees by J, and then by leaves."""

    def __init__(self, root: Rows, max_depth: int, leaf_cost: Fraction, binary: bool) -> None:
        super().__init__(root, max_depth, leaf_cost, binary)
        self.stop = remembered(StopRules(max_depth))
        self._bits = (sets := RowSets(root.table)).of
        columns = enumerate(root.table.attributes)
        self._by_code = {j: self._codes_of(j) for j, own in columns if isinstance(own, Nominal)}
        self._choices = [list(self._choices_of(attribute)) for attribute in self.attributes]
        # A class is a set of rows for each binary digit of their weights.
        lowest, *higher = sets.by_digit
        self._classes = [(own & lowest, [own & digit for digit in higher]) for own in sets.classes if own]
        # A tree has under n splits, so it cannot have as many leaves as this.
        unit = 2 * len(root.indices) * max(len(column.values or ()) + 2 for column in root.table.schema)
        self._error_price = unit * leaf_cost.denominator
        self._leaf_price = unit * leaf_cost.numerator * sum(root.totals) + 1
        self._no_limit = sum(root.totals) * self._error_price + unit * self._leaf_price
        self._known: dict[tuple[Bits, int], int] = {}

    def best_splits(self, rows: Rows, attributes: Iterable[int]) -> list[Split]:
        bits, depth, least = self._bits(rows.indices), self.max_depth - rows.depth, self._no_limit
        attributes, first = list(attributes), 0
        for i, attribute in enumerate(with_progress(attributes, len(attributes), "attributes", "searching")):
            for price, _ in self._splits(bits, depth, attribute, least - 1):
                least, first = price, i
        rivals = attributes[first:]
        winners = {(j, left) for j in rivals for _, left in self._splits(bits, depth, j, least, step=0)}
        return sorted({self._split(rows, bits, j, left) for j, left in winners}, key=rank)

    def _least_price(self, rows: Bits, depth: int) -> int:
        """The price of the best tree for these rows: a leaf, or a split with the best tree on each branch."""
        weight = most = 0
        for lowest, higher in self._classes:
            count = (rows & lowest).bit_count()
            if higher:
                count += sum([(rows & own).bit_count() << digit for digit, own in enumerate(higher, 1)])
            weight += count
            if count > most:
                most = count
        price = (weight - most) * self._error_price + self._leaf_price
        if not depth or price <= 2 * self._leaf_price:
            return price
        if (rows, depth) not in self._known:
            for attribute in self.attributes:
                for found, _ in self._splits(rows, depth, attribute, price - 1):
                    price = found
            self._known[rows, depth] = price
        return self._known[rows, depth]

    def _splits(self, rows: Bits, depth: int, attribute: int, limit: int, step: int = 1) -> Found:
        """An attribute's splits that cost at most `limit`. Each sets the limit `step` under its price."""
        for choice in self._choices[attribute]:
            if isinstance(choice, Multiway):
                found = self._across(choice, rows, depth - 1, limit)
            else:
                found = self._along(choice, rows, depth - 1, limit, step)
            for price, left in found:
                yield price, left
                limit = price - step

    def _across(self, choice: Multiway, rows: Bits, depth: int, limit: int) -> Found:
        parts = [part for value in choice.values if (part := rows & value)]
        n_empty = len(choice.values) - len(parts)
        if rows & choice.missing:
            parts.append(rows & choice.missing)
        if len(parts) < 2:
            return
        price = (len(parts) + n_empty * keeps_empty_branches(n_empty)) * self._leaf_price
        for part in parts:
            if price > limit:
                return
            price += self._least_price(part, depth) - self._leaf_price
        if price <= limit:
            yield price, None

    def _along(self, chain: Chain, rows: Bits, depth: int, limit: int, step: int) -> Found:
        """More rows never make the best tree cheaper. So between two cuts, none costs less than the left
        side of the earlier plus the right side of the later, and bisection rules out whole stretches.
        """
        stretches = [(0, len(chain), self._leaf_price, self._leaf_price)]
        while stretches:
            start, end, left_bound, right_bound = stretches.pop()
            if start == end or left_bound + right_bound > limit:
                continue
            middle = (start + end) // 2
            left = rows & chain[middle]
            if not left:
                stretches.append((middle + 1, end, left_bound, right_bound))
            elif left == rows:
                stretches.append((start, middle, left_bound, right_bound))
            else:
                left_price, right_price = (
                    self._least_price(left, depth),
                    self._least_price(rows ^ left, depth),
                )
                stretches.append((middle + 1, end, left_price, right_bound))
                stretches.append((start, middle, left_bound, right_price))
                if left_price + right_price <= limit:
                    yield left_price + right_price, left
                    limit = left_price + right_price - step

    def _codes_of(self, attribute: int) -> dict[int, Bits]:
        """The rows of each code that occurs, in order."""
        column = self.root.nominal(attribute)
        if isinstance(codes := column.codes[::-1], bytes):
            present = filter(codes.__contains__, range(len(column.values) + 1))
            return {c: int(codes.translate((b"0" * c + b"1").ljust(256, b"0")), 2) for c in present}
        return {code: self._bits(own) for code, own in sorted(self.root.by_value(attribute).items())}

    def _choices_of(self, attribute: int) -> Iterator[Multiway | Chain]:
        root, missing = self.root, self._bits(self.root.missing(attribute))
        if not isinstance(column := root.table.attributes[attribute], Nominal):
            values = groupby(root.sorted_by(attribute), key=column.keys.__getitem__)
            lefts = list(accumulate((sum(1 << i for i in equal) for _, equal in values), or_))
            if missing:
                yield [left | missing for left in lefts]
            yield lefts
            return
        bits = self._by_code[attribute]
        if self.binary:
            yield from ([sum(map(bits.__getitem__, subset))] for subset in every_subset(list(bits)))
        else:
            yield Multiway([bits.get(code, 0) for code in range(len(column.values))], missing)

    def _split(self, rows: Rows, bits: Bits, attribute: int, left: Bits | None) -> Split:
        """The split that parts the rows in `left` from the rest; None stands for a branch per value."""
        if isinstance(column := rows.table.attributes[attribute], Nominal):
            sides = [bits] if left is None else [left, bits ^ left]
            codes = [[code for code, own in self._by_code[attribute].items() if own & side] for side in sides]
            if left is None:
                return multiway_split(attribute, column, codes[0])
            return grouped_split(attribute, column, sorted(codes))
        assert left is not None
        order, missing = rows.sorted_by(attribute), rows.missing(attribute)
        cut = (left & ~self._bits(missing)).bit_count()
        if cut in (0, len(order)):
            return midpoint_split(attribute, None, None, missing=1)
        side = 1 - (left >> missing[0] & 1) if missing else None
        return midpoint_split(attribute, column.keys[order[cut - 1]], column.keys[order[cut]], side)
