"""Sends many rows down a tree by their rounded values. `Tree.follow` settles what those cannot."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from refimpl.data import RoundedQuery, Table
from refimpl.exact import nearest_double, rational
from refimpl.screening.queries import Queries
from refimpl.trees.errors import Ends
from refimpl.trees.tree import Node, NominalSplit, Tree

UNIT = 1 << 128
"""A whole row, in the fixed-point shares of a row that goes down several branches."""

Step = tuple[int, Any, Any, Any]
"""An inner node's attribute, and then its rounded threshold and two children; or None, its children by
code and None; or None, its children by interval and its rounded thresholds."""


class _Answers(dict[int | None, Any]):
    def __init__(self, tree: Tree, answer: Callable[[Node], Any]) -> None:
        self.tree, self.answer = tree, answer

    def __missing__(self, end: int | None) -> Any:
        return self.setdefault(end, None if end is None else self.answer(self.tree.decider(end)))


class Router:
    """Rounding keeps order, so a branch is certain unless a value rounds just as a threshold does."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        # A leaf has no step, and an inner node's is empty until a row first comes there.
        self._steps: list[Step | tuple[()] | None] = [() if node.split else None for node in tree.nodes]
        self._shares: dict[int, list[int]] = {}
        self._children: dict[tuple[int, type, Any], int] = {}
        self._answers: dict[Any, _Answers] = {}

    def _first_visit(self, index: int) -> Step:
        step = self._steps[index] = self._step(index)
        return step

    def _step(self, index: int) -> Step:
        split: Any = self.tree.nodes[index].split
        children = self.tree.children[index]
        if isinstance(split, NominalSplit):
            by_code = {
                code: child for child, group in zip(children, split.groups, strict=False) for code in group
            }
            return split.attribute, None, by_code, None
        if len(split.thresholds) == 1:
            return split.attribute, nearest_double(split.thresholds[0]), children[0], children[1]
        return split.attribute, None, children, list(map(nearest_double, split.thresholds))

    def ends(self, queries: Queries) -> list[int | None]:
        """For each row, the one node at which it ends; or None, if it goes down several branches."""
        return self._walk(0, queries, enumerate(queries.rounded_queries()), to_fork=False)

    def _walk(
        self, start: int, queries: Queries, rows: Iterable[tuple[int, RoundedQuery]], to_fork: bool
    ) -> list[Any]:
        """Where each row ends from this node on. If it forks first, that node if `to_fork`, and else None."""
        steps, ends = self._steps, []
        for row, rounded in rows:
            index: Any = start
            while (step := steps[index]) is not None:
                attribute, threshold, left, right = step or self._first_visit(index)
                cell = rounded[attribute]
                if cell is None:
                    if self.tree.fractional:
                        index = index if to_fork else None
                        break
                    index = self._child(index, None)
                elif threshold is not None:
                    index = (
                        left
                        if cell < threshold
                        else right
                        if cell > threshold
                        else self._exactly(index, queries, row)
                    )
                elif right is not None:
                    index = (
                        self._exactly(index, queries, row)
                        if cell in right
                        else left[bisect_left(right, cell)]
                    )
                elif cell in left:
                    index = left[cell]
                else:
                    break
            ends.append(index)
        return ends

    def _exactly(self, index: int, queries: Any, row: int) -> int:
        split: Any = self.tree.nodes[index].split
        if isinstance(queries, Table):
            column: Any = queries.attributes[split.attribute]
            return self._child(index, column.keys[row])
        return self._child(index, queries.query(row)[split.attribute])

    def _child(self, index: int, key: Any) -> int:
        """Asks the tree for a branch, once for each node and value. The float 0.1 means 1/10, not itself."""
        if (known := (index, type(key), key)) not in self._children:
            self._children[known] = self.tree.follow(index, None if key is None else rational(key))[0][0]
        return self._children[known]

    def answers(self, ends: list[int | None], answer: Callable[[Node], Any]) -> list[Any]:
        """For each end, the answer of the node that decides there, which is asked once. None stays None."""
        if answer not in self._answers:
            self._answers[answer] = _Answers(self.tree, answer)
        return list(map(self._answers[answer].__getitem__, ends))

    def likeliest_classes(
        self, queries: Queries, ends: list[int | None]
    ) -> Iterator[tuple[int, tuple[int, ...]]]:
        """For each row that forks, the classes that may have the highest posterior."""
        for row, posterior, error in self._posteriors(queries, ends):
            cutoff = max(posterior) - error
            yield row, tuple([label for label, share in enumerate(posterior) if share >= cutoff])

    def probabilities(
        self, queries: Queries, ends: list[int | None]
    ) -> Iterator[tuple[int, list[float] | None]]:
        """For each row that forks, its posterior as nearest doubles, or None if the rounding is in doubt."""
        for row, posterior, error in self._posteriors(queries, ends):
            doubles = [share / UNIT for share in posterior]
            yield (
                row,
                doubles if doubles == [share and (share - error) / UNIT for share in posterior] else None,
            )

    def _posteriors(self, queries: Queries, ends: list[int | None]) -> Iterator[tuple[int, list[int], int]]:
        """For each row that forks: the row, its posterior rounded up to 1/UNIT, and a bound on the excess.

        Each share of a row is rounded up twice, and each product of one with a class's proportion twice more.
        """
        tree = self.tree
        for row, rounded in enumerate(queries.rounded_queries() if None in ends else ()):
            if ends[row] is not None:
                continue
            posterior, waiting = [0] * len(tree.classes or ()), [(0, UNIT)]
            for start, share in waiting:
                (index,) = self._walk(start, queries, [(row, rounded)], to_fork=True)
                split = tree.nodes[index].split
                if split and rounded[split.attribute] is None:
                    branches = zip(tree.children[index], self._branch_shares(index), strict=True)
                    waiting += [(child, -(-share * own // UNIT)) for child, own in branches if own]
                else:
                    classes = zip(posterior, self._class_shares(index), strict=True)
                    posterior = [before - (-share * own // UNIT) for before, own in classes]
            yield row, posterior, 8 * len(waiting)

    def _branch_shares(self, index: int) -> list[int]:
        if ~index not in self._shares:
            shares = dict(self.tree.follow(index, None))
            self._shares[~index] = [_rounded_up(shares.get(child, 0)) for child in self.tree.children[index]]
        return self._shares[~index]

    def _class_shares(self, index: int) -> list[int]:
        if index not in self._shares:
            self._shares[index] = list(map(_rounded_up, self.tree.decider(index).proportions))
        return self._shares[index]


def _rounded_up(share: Any) -> int:
    return int(-(-share.numerator * UNIT // share.denominator))


def route(tree: Tree, table: Table) -> Iterable[Ends]:
    """Where each row of a table in the tree's codes ends."""
    ends = enumerate(Router(tree).ends(table))
    return (tree.reach(table.query(row)) if end is None else [(end, 1)] for row, end in ends)
