"""The checker of every tree that takes the best score: ID3, CART, regression trees and their kin."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from sys import float_info
from typing import Any

from refimpl import formulas
from refimpl.data import Numeric, Table
from refimpl.exact import ZERO, Rational, Value, total
from refimpl.oracle.judging.findings import (
    Check,
    Verdict,
    best_split,
    figure,
    missed,
    outscored,
    should_be_leaf,
    stopped,
    wrong,
)
from refimpl.oracle.judging.rules import LimitedSearch, Rules
from refimpl.oracle.judging.submission import to_single
from refimpl.trees.candidates import Candidate, Search
from refimpl.trees.rows import Contingency, Rows
from refimpl.trees.tree import NominalSplit, NumericSplit, Split, Stop, Tree

MOST_NODES_A_ROW = 20
"""Without ties, under 2 nodes a row grow at a leaf. If ties lead to more than this, it is taken on trust."""

_IMPURITIES = {"gini": formulas.gini, "entropy": formulas.entropy, "gain_ratio": formulas.entropy}


class GreedyChecker:
    """Checks one node at a time, given the rows that the tree's own tests send there."""

    def __init__(self, tree: Tree, table: Table, rules: Rules) -> None:
        self.tree, self.rules, self.root, self.on_trust = tree, rules, Rows.of(table), 0
        self.search = LimitedSearch(table, rules)
        self._pruning = CostPruning(self) if rules.prunes_by_cost else None

    def on_leaf(self, index: int, rows: Rows) -> Check:
        return self._with_cause(self._leaf(rows), rows, None)

    def on_split(self, index: int, rows: Rows, branches: list[Rows]) -> Check:
        check = self._with_cause(self._split(index, rows, branches), rows, self.tree.nodes[index].split)
        if self._pruning and check.verdict is not Verdict.WRONG:
            return self._pruning.on_split(index) or check
        return check

    def _with_cause(self, check: Check, rows: Rows, split: Split | None) -> Check:
        if check.verdict is not Verdict.WRONG or check.stop is Stop.PRUNED:
            return check
        return replace(check, cause=_likely_cause(check, rows, split, self.search))

    def _leaf(self, rows: Rows) -> Check:
        """A leaf needs a stop rule that holds, or pruning that removes what would grow there."""
        winners = self.growth(rows)
        if isinstance(winners, Stop):
            return stopped(winners)
        if self._pruning and (check := self._pruning.on_leaf(rows, winners[0].split)):
            return check
        if self.rules.pruned:
            self.on_trust += 1
            return stopped(Stop.PRUNED)
        best, least = self.search.score(winners[0].table), self._least_score(rows)
        fault = f"it is a leaf, but no stop rule holds, and the best split scores {figure(best)}"
        is_nearly_pure = 0 < rows.node(rows.totals).errors < self.rules.tolerance * rows.size
        if least or self.rules.stop_at_zero_gain or (is_nearly_pure and rows.table.weights):
            return missed(fault, best - least, self._allowed_gap(rows), winners[0].split)
        return wrong(fault, winners[0].split, best)

    def growth(self, rows: Rows) -> Stop | list[Candidate]:
        """The best splits, or a reason why there need be none."""
        winners = self.search.winners(rows)
        if isinstance(winners, Stop):
            return winners
        if self.rules.stop_at_same_error and any(formulas.error_does_not_fall(w.table) for w in winners):
            return Stop.ERROR_DOES_NOT_FALL
        least = self._least_score(rows)
        return Stop.NOT_WORTH_A_SPLIT if least and self.search.score(winners[0].table) < least else winners

    def _split(self, index: int, rows: Rows, branches: list[Rows]) -> Check:
        """A split must be allowed, and score as well as any. Only the way it parts the rows matters."""
        split, winners = self.tree.nodes[index].split, self.search.winners(rows)
        assert split is not None
        if ties := self._ties_of_an_idle_test(index, rows, winners):
            return best_split(ties)
        if winners is Stop.PURE and rows.scale > 1 and self.rules.counts_rows and self.rules.tolerance:
            cause = "rounding in sums of weights gives them an impurity above 0"
            return replace(should_be_leaf(winners), verdict=Verdict.NEAR, cause=cause)
        if isinstance(winners, Stop):
            return should_be_leaf(winners)
        filled = [branch for branch in branches if branch.indices]
        if fault := self._not_allowed(split, filled):
            return wrong(fault, winners[0].split)
        table = tuple(branch.totals for branch in filled)
        if self.rules.stop_at_same_error and formulas.error_does_not_fall(table):
            return should_be_leaf(Stop.ERROR_DOES_NOT_FALL)
        check = self._against(winners, rows, split.attribute, table)
        least = self._least_score(rows)
        if least and check.verdict is not Verdict.WRONG and (score := self.search.score(table)) < least:
            fault = f"it scores {figure(score)}, and min_impurity_decrease asks for {figure(least)}"
            return missed(fault, least - score, self._allowed_gap(rows))
        return check

    def _ties_of_an_idle_test(self, index: int, rows: Rows, winners: Stop | list[Candidate]) -> int:
        """The textbook's ID3 may test any attribute not yet tested, even one that has a single value here.

        That gains nothing, so it ties with stopping at identical rows, or with best splits that gain nothing.
        """
        rules, split = self.rules, self.tree.nodes[index].split
        wants_a_gain = rules.stop_at_zero_gain or rules.stop_at_same_error or rules.min_impurity_decrease
        if wants_a_gain or rules.binary or not isinstance(split, NominalSplit):
            return 0
        above = (self.tree.nodes[node].split for node, _ in self.tree.path(index))
        is_new = (test is None or test.attribute != split.attribute for test in above)
        if len(rows.by_value(split.attribute)) > 1 or not all(is_new):
            return 0
        if isinstance(winners, Stop):
            return int(winners is Stop.IDENTICAL_ATTRIBUTES)
        return len(winners) if self.search.gains_nothing(rows, winners[0]) else 0

    def _not_allowed(self, split: Split, filled: list[Rows]) -> str | None:
        """Why a split is none of those that the algorithm chooses among."""
        if len(filled) < 2:
            return "its test sends every row the same way"
        for branch in sorted(filled, key=lambda branch: branch.size):
            if fault := self.search.why_too_small(branch):
                return fault
        if self.rules.binary or isinstance(split, NumericSplit):
            return f"its test has {len(filled)} branches with rows, not 2" if len(filled) > 2 else None
        if any(len(branch.by_value(split.attribute)) > 1 for branch in filled):
            return "a branch holds several values, but each value, missing too, should have its own"
        return None

    def _against(self, winners: list[Candidate], rows: Rows, attribute: int, table: Contingency) -> Check:
        theirs = sorted(table)
        is_listed = any(w.split.attribute == attribute and sorted(w.table) == theirs for w in winners)
        if is_listed or (score := self.search.score(table)) == (best := self.search.score(winners[0].table)):
            return best_split(ties=len(winners) - is_listed)
        return outscored(score, best, self._allowed_gap(rows), winners[0].split)

    def _least_score(self, rows: Rows) -> Fraction:
        """What a split must score here for its gain, weighted by the node's share of the rows, to suffice."""
        decrease = self.rules.min_impurity_decrease
        return decrease and decrease * Rational(self.root.size, rows.size)

    def _allowed_gap(self, rows: Rows) -> Fraction:
        """The widest gap that is near. A regression's scores have units, so it is a share of the variance."""
        node = rows.node(rows.totals)
        return self.rules.tolerance * (node.errors / Rational(node.size) if node.sums else 1)


class CostPruning:
    """The check of cost-complexity pruning: the tree must have the least J = risk + λ · leaves.

    That holds if no test of the tree is worth less than its leaves cost, and no leaf would gain by growing.
    If λ is not stated, it is the highest that keeps all the tree's tests, which is the kindest to its leaves.
    A lone root has no test to show that λ is above 0.

    Source: Breiman, Friedman, Olshen and Stone (1984).
    """

    def __init__(self, checker: GreedyChecker) -> None:
        self.root, self.search, self.growth = checker.root, checker.search, checker.growth
        self.rules = rules = checker.rules
        self.links = self._links(checker.tree)
        weakest = min(self.links.values(), default=ZERO)
        self.leaf_cost: Any = weakest if rules.leaf_cost is None else rules.leaf_cost
        self.allowed_gap = rules.tolerance * (self._risk(self.root) if checker.tree.classes is None else 1)

    def on_split(self, index: int) -> Check | None:
        """The fault of an inner node that pruning would make a leaf."""
        if index not in self.links or (link := self.links[index]) >= self.leaf_cost:
            return None
        cost = figure(self.leaf_cost)
        fault = f"pruning removes it: its subtree saves {figure(link)} a leaf, and a leaf costs {cost}"
        return missed(fault, self.leaf_cost - link, self.allowed_gap)

    def on_leaf(self, rows: Rows, better: Split) -> Check | None:
        """A leaf at which growth would go on. None if there are too many ties to tell."""
        if (least := self._least_cost(rows)) is None:
            return None
        saving = self._risk(rows) + self.leaf_cost - least
        if saving == 0:
            return stopped(Stop.PRUNED)
        cost = figure(self.leaf_cost)
        fault = f"it is a leaf, but at a leaf cost of {cost} a subtree lowers J by {figure(saving)}"
        if not self.links and self.rules.leaf_cost is None:
            fault += "; a lone root needs its leaf_cost stated"
        return replace(missed(fault, saving, self.allowed_gap, better), stop=Stop.PRUNED)

    def _risk(self, rows: Rows) -> Any:
        """What the rows add to J as a leaf, less its cost. A regression's errors are its impurity."""
        node, impurity = rows.node(rows.totals), _IMPURITIES.get(self.rules.criterion)
        if impurity and self.rules.risk == "impurity" and rows.indices:
            return impurity(node.counts) * Rational(node.size, self.root.size)
        return Rational(node.errors, self.root.size)

    def _links(self, tree: Tree) -> dict[int, Value]:
        """For each inner node, the risk that its subtree saves for each leaf that it adds."""
        as_leaf = {index: self._risk(rows) for index, rows in self.root.down(tree)}
        as_subtree, leaves, links = dict(as_leaf), dict.fromkeys(as_leaf, 1), {}
        for index in tree.bottom_up():
            as_subtree[index] = total(as_subtree[child] for child in tree.children[index])
            leaves[index] = sum(leaves[child] for child in tree.children[index])
            if leaves[index] > 1:
                links[index] = (as_leaf[index] - as_subtree[index]) / (leaves[index] - 1)
        return links

    def _least_cost(self, top: Rows) -> Value | None:
        """The least J of a subtree on these rows, if every tie in growing it falls the worst way."""
        costs: dict[Hashable, Value] = {}
        partitions: dict[Hashable, list[list[Rows]]] = {}
        waiting = [top]
        while waiting:
            rows = waiting.pop()
            key, risk = self.search.key(rows), self._risk(rows)
            if key not in partitions:
                best = self.growth(rows) if risk > self.leaf_cost else Stop.PRUNED  # else no leaf can pay
                partitions[key] = [] if isinstance(best, Stop) else [rows.partition(c.split) for c in best]
                waiting += [rows, *(part for parts in partitions[key] for part in parts)]
                if len(partitions) > MOST_NODES_A_ROW * len(top.indices):
                    return None
            elif key not in costs:
                as_leaf = risk + self.leaf_cost
                grown = (total(costs[self.search.key(part)] for part in parts) for parts in partitions[key])
                costs[key] = min(as_leaf, max(grown, default=as_leaf))
        return costs[self.search.key(top)]


# The likely cause of a wrong node: a common mistake or a convention that gives that very choice.

CLOSE = Rational(1, 10**7)
"""scikit-learn does not cut between values that are this close, as a sum in float32 has it."""

_TAKEN_FOR_EQUAL: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "are equal in float32": lambda below, above: to_single(below) == to_single(above),
    "are within about 1e-7, which scikit-learn takes for equal": lambda below, above: (
        to_single(below + CLOSE) >= to_single(above)
    ),
}


def _likely_cause(check: Check, rows: Rows, split: Split | None, search: Search) -> str | None:
    """A hint for the report on a node with that split, or a leaf. It has no bearing on the verdict."""
    is_regression, better = isinstance(rows.table.target, Numeric), check.better_split
    if is_regression and rows.is_pure and _variance_in_doubles(rows) > 0:
        return "rounding gives a constant target a variance above 0"
    if better is None:
        return None
    if check.gap == 0 and split is None:
        return "it stops at zero gain; if that is meant, say so with stop_at_zero_gain"
    if values := beside(better, rows):
        if split == NumericSplit(better.attribute, values[1:]):
            return 'it tests x < t where x <= t is read; in tree JSON, "strict": true says so'
        for words, are_equal in _TAKEN_FOR_EQUAL.items():
            if are_equal(*values) and _is_best_of_the_rest(split, rows, search, are_equal):
                return f"the values beside the better cut {words}"
    return _rounding_of_targets(rows, split, better) if is_regression and check.gap else None


def beside(split: Split, rows: Rows) -> tuple[Fraction, ...]:
    """The values just below and just above a cut, if the split is one."""
    if not isinstance(split, NumericSplit) or not split.thresholds:
        return ()
    below, above, *_ = rows.known_parts(split)
    column = rows.numeric(split.attribute)
    return tuple(column.exact(column.keys[i]) for i in (below[-1], above[0]))


def _is_best_of_the_rest(
    split: Split | None, rows: Rows, search: Search, are_equal: Callable[[Fraction, Fraction], bool]
) -> bool:
    """Whether this is the choice of a program that cannot cut between values that it takes for equal."""
    every = Search.candidates(search, rows)  # unscreened, since the best may be among those left out
    rest = (c for c in every if not (pair := beside(c.split, rows)) or not are_equal(*pair))
    scores = [search.score(candidate.table) for candidate in rest]
    if split is None or not scores:
        return split is None and not scores
    table = tuple(part.totals for part in rows.partition(split) if part.indices)
    return bool(search.score(table) == max(scores))


def _rounding_of_targets(rows: Rows, split: Split | None, better: Split) -> str | None:
    """Work the choice out again in doubles, from Σy and Σy²."""

    def remainder(parts: Sequence[Rows]) -> float:
        return sum(len(part.indices) * _variance_in_doubles(part) for part in parts if part.indices)

    if split is None and 0 < _variance_in_doubles(rows) <= float_info.epsilon:
        return "the variance is below 2.2e-16, which scikit-learn takes for 0"
    if split is None:
        cancels = _variance_in_doubles(rows) <= 0
    else:
        cancels = remainder(rows.partition(split)) <= remainder(rows.partition(better))
    return "the targets are large beside their spread, so sums of their squares cancel" if cancels else None


def _variance_in_doubles(rows: Rows) -> float:
    """Σy²/n − (Σy/n)², summed one row at a time."""
    assert isinstance(rows.table.target, Numeric)
    targets, n, total, squares = rows.table.target.floats, len(rows.indices), 0.0, 0.0
    for y in (targets[i] or 0.0 for i in rows.indices):
        total, squares = total + y, squares + y * y
    return squares / n - (total / n) * (total / n)
