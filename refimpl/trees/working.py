"""The working at a node: every candidate split with its exact scores. Each figure is computed on demand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

from refimpl import formulas
from refimpl.exact import Rational, Value, total
from refimpl.trees.c45 import C45Search, Test, average_gain
from refimpl.trees.candidates import REGRESSION, SCORES, Candidate, Search
from refimpl.trees.rows import Rows, added
from refimpl.trees.tree import Counts, Node, Split, Weight

IMPURITIES: dict[str, Callable[[Counts], Value]] = {
    "entropy": formulas.entropy,
    "gain_ratio": formulas.entropy,
    "gini": formulas.gini,
    "error": formulas.node_error,
}


def impurity(node: Node, criterion: str) -> Value | None:
    """The node's entropy, Gini index, error or variance, as the criterion has it. An empty node has none."""
    if not node.size:
        return None
    return Rational(node.errors, node.size) if node.sums else IMPURITIES[criterion](node.counts)


@dataclass(frozen=True)
class SplitWorking:
    """A candidate split, with the node that each branch would be."""

    split: Split
    branches: tuple[Node, ...]
    criterion: str

    @property
    def table(self) -> tuple[Counts, ...]:
        """A row per branch and a column per class."""
        return tuple(branch.counts for branch in self.branches)

    @cached_property
    def shares(self) -> tuple[Fraction, ...]:
        """|Dⱼ|/|D| for each branch."""
        size = sum(branch.size for branch in self.branches)
        return tuple(Rational(branch.size, size) for branch in self.branches)

    @cached_property
    def proportions(self) -> tuple[tuple[Fraction, ...] | None, ...]:
        """P(class | branch); None for an empty branch."""
        return tuple(tuple(Rational(c, sum(row)) for c in row) if any(row) else None for row in self.table)

    @cached_property
    def impurities(self) -> tuple[Value | None, ...]:
        return tuple(impurity(branch, self.criterion) for branch in self.branches)

    @cached_property
    def terms(self) -> tuple[Value, ...]:
        """Each branch's share times its impurity."""
        pairs = zip(self.shares, self.impurities, strict=True)
        return tuple(share if value is None else share * value for share, value in pairs)

    @cached_property
    def remainder(self) -> Value:
        """The impurity that is left after the split: the sum of the terms."""
        return total(self.terms)

    @cached_property
    def together(self) -> Node:
        """The rows of all the branches as one node, by their class counts."""
        return Node(added(self.table))

    @cached_property
    def impurity(self) -> Value:
        """The impurity of the classes before the split."""
        return IMPURITIES[self.criterion](self.together.counts)

    @cached_property
    def impurity_decrease(self) -> Value:
        """The impurity before the split, less the remainder."""
        criterion = "entropy" if self.criterion == "gain_ratio" else self.criterion
        return SCORES[criterion](self.table) if criterion in SCORES else self.scores[criterion]

    @property
    def gain(self) -> Value:
        """The same, except in C4.5."""
        return self.impurity_decrease

    @property
    def split_information(self) -> Value:
        return formulas.split_information(self.table)

    @property
    def score(self) -> Value:
        """What the learner maximises."""
        return formulas.gain_ratio(self.table) if self.criterion == "gain_ratio" else self.impurity_decrease

    @cached_property
    def scores(self) -> dict[str, Value]:
        """The split's score by every criterion that applies, under the criterion's name."""
        if sums := [branch.sums.total for branch in self.branches if branch.sums]:
            return {REGRESSION: formulas.variance_reduction_from_sums([b.size for b in self.branches], sums)}
        return {criterion: score(self.table) for criterion, score in SCORES.items()}


@dataclass(frozen=True)
class C45SplitWorking(SplitWorking):
    """Its branches count only the rows whose value is known; `unknown` is the weight of the others."""

    test: Test = field(compare=False, repr=False)

    @property
    def unknown(self) -> Weight:
        return self.test.rows.in_rows(self.test.unknown)

    @property
    def n_cuts(self) -> int:
        return self.test.n_cuts

    @property
    def known_gain(self) -> Value:
        return self.test.known_gain

    @property
    def correction(self) -> Value:
        return self.test.correction

    @property
    def gain(self) -> Value:
        return self.test.gain

    @property
    def split_information(self) -> Value:
        return self.test.split_information

    @property
    def score(self) -> Value:
        return self.test.ratio


@dataclass(frozen=True)
class AttributeWorking:
    """One attribute at a node. `best` is its best allowed split, the first if several tie, or None."""

    attribute: int
    best: SplitWorking | None
    list_candidates: Callable[[], list[SplitWorking]] = field(compare=False, repr=False)

    @cached_property
    def candidates(self) -> Sequence[SplitWorking]:
        """Every allowed split: the table of midpoints, the subsets, or the one with a branch per value."""
        return self.list_candidates()

    @cached_property
    def best_position(self) -> int | None:
        """Where `best` stands among the candidates."""
        return None if self.best is None else self.candidates.index(self.best)


@dataclass(frozen=True)
class Working:
    """Why node `index` of the grown tree is as it is. `winners` are all the splits with the best score.

    A leaf has its working too: the splits that its stop rule passed over.
    """

    index: int
    node: Node
    criterion: str
    attributes: tuple[AttributeWorking, ...]
    winners: tuple[Split, ...]

    @cached_property
    def impurity(self) -> Value | None:
        return impurity(self.node, self.criterion)


@dataclass(frozen=True)
class C45Working(Working):
    """The attributes that passed each stage of C4.5's choice.

    Of those that are `valid`, some enter the `average_gain`, and some gain enough to be `eligible`.
    """

    valid: tuple[int, ...]
    averaged: tuple[int, ...]
    average_gain: Value | None
    eligible: tuple[int, ...]


def greedy_working(search: Search, rows: Rows, index: int, node: Node) -> Working:
    def worked(candidate: Candidate) -> SplitWorking:
        return SplitWorking(candidate.split, rows.branch_nodes(*candidate), search.criterion)

    def every(attribute: int) -> list[SplitWorking]:
        return list(map(worked, search.splits(rows, attribute)))

    attributes = range(len(rows.table.attributes) if rows.indices else 0)
    found = [search.candidates(rows, attribute) for attribute in attributes]
    bests = [candidates and search.best(candidates) for candidates in found]
    workings = [
        AttributeWorking(attribute, worked(best[0]) if best else None, partial(every, attribute))
        for attribute, best in enumerate(bests)
    ]
    finalists = [candidate for best in bests for candidate in best]
    winners = tuple(winner.split for winner in finalists and search.best(finalists))
    return Working(index, node, search.criterion, tuple(workings), winners)


def c45_working(search: C45Search, rows: Rows, index: int, node: Node) -> C45Working:
    def worked(test: Test) -> SplitWorking:
        split = search.split(test)
        return C45SplitWorking(split, rows.branch_nodes(split, test.table), "gain_ratio", test)

    def every(attribute: int) -> list[SplitWorking]:
        return list(map(worked, search.tests(rows, attribute)))

    choice = search.choose(rows)
    best = {test.attribute: worked(test) for test in choice.tests}
    attributes = [
        AttributeWorking(j, best.get(j), partial(every, j)) for j in range(len(rows.table.attributes))
    ]
    return C45Working(
        index,
        node,
        "gain_ratio",
        tuple(attributes),
        winners=tuple(map(search.split, choice.winners)),
        valid=tuple(test.attribute for test in choice.valid),
        averaged=tuple(test.attribute for test in choice.averaged),
        average_gain=average_gain(choice.averaged) if choice.averaged else None,
        eligible=tuple(test.attribute for test in choice.eligible),
    )
