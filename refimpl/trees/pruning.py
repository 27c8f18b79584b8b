"""The lecture's two ways to prune a tree: by the χ² test, and by the cost J = error + λ · leaves.

A step's `node` is an index into the tree as it was before pruning.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from refimpl import formulas
from refimpl.errors import InvalidInput
from refimpl.exact import Value, rational
from refimpl.trees.errors import Errors
from refimpl.trees.pruning_path import CrossValidation
from refimpl.trees.tree import Counts, Tree, Weight


class ChiSquareStep(NamedTuple):
    """The χ² test of a node whose children are all leaves. `table` has a row for each child."""

    node: int
    table: tuple[Counts, ...]
    p_max: Fraction
    pruned: bool

    @property
    def statistic(self) -> Fraction:
        return formulas.chi_square(self.table)

    @property
    def degrees_of_freedom(self) -> int:
        return formulas.degrees_of_freedom(self.table)

    @property
    def p(self) -> Value:
        return formulas.chi_square_p(self.table)


def chi_square_steps(tree: Tree, p_max: Fraction, p: Callable[[Any], Value]) -> tuple[ChiSquareStep, ...]:
    """From the bottom up, make a leaf of each node whose children are all leaves and whose p is over p_max.

    Source: Szwed, "Przycinanie: test chi kwadrat".
    """
    if tree.classes is None:
        raise InvalidInput("p_max needs classes to test; prune a regression tree with leaf_cost")
    leaves, steps = set(tree.leaves), []
    for node in tree.bottom_up():
        if leaves.issuperset(tree.children[node]):
            table = tuple(tree.nodes[child].counts for child in tree.children[node])
            steps.append(ChiSquareStep(node, table, p_max, pruned=p(table) > p_max))
            if steps[-1].pruned:
                leaves.add(node)
    return tuple(steps)


class Cost(NamedTuple):
    """The terms of J(T, D) = errors / n_rows + leaf_cost · leaves. A regression's errors are squared."""

    errors: Weight
    n_rows: Weight
    leaves: int
    leaf_cost: Fraction

    @classmethod
    def of(cls, tree: Tree, errors: Errors, leaf_cost: Fraction) -> "Cost":
        return cls(errors.of_tree(tree), errors.n_rows, len(tree.leaves), leaf_cost)

    @property
    def value(self) -> Fraction:
        return formulas.tree_cost(rational(self.errors) / self.n_rows, self.leaves, self.leaf_cost)

    def of_part(self, errors: Weight, leaves: int) -> "Cost":
        """The share of J of a part of the tree. J is the sum of its parts' shares."""
        return Cost(errors, self.n_rows, leaves, self.leaf_cost)

    def replaced(self, old: "Cost", new: "Cost") -> "Cost":
        """J once one part of the tree gives way to another."""
        return self.of_part(self.errors - old.errors + new.errors, self.leaves - old.leaves + new.leaves)


CostFunction = Callable[[Cost], Fraction]


def j_of(cost: Cost) -> Fraction:
    """J. A screen may stand in for this, if it gives the same values."""
    return cost.value


class CostStep(NamedTuple):
    """J of the whole tree as it stood, and as it would be with this node made a leaf."""

    node: int
    before: Cost
    after: Cost
    pruned: bool


def lecture_steps(
    tree: Tree, errors: Errors, leaf_cost: Fraction, j: CostFunction = j_of
) -> tuple[CostStep, ...]:
    """Visit each node at the bottom of the tree once, and make it a leaf if J then falls.

    This can stop short of the least J, where only the removal of a whole subtree would pay.

    Source: Szwed, "Ograniczenie liczby węzłów w drzewie".
    """
    cost, leaves, steps = Cost.of(tree, errors, leaf_cost), set(tree.leaves), []
    for node in tree.bottom_up():
        children = tree.children[node]
        if leaves.issuperset(children):
            branches = [cost.of_part(errors.as_leaf[child], leaves=1) for child in children]
            leaf = cost.of_part(errors.as_leaf[node], leaves=1)
            after = cost.replaced(joined(cost, errors.stranded[node], branches), leaf)
            steps.append(CostStep(node, cost, after, pruned=j(after) < j(cost)))
            if steps[-1].pruned:
                cost = after
                leaves.add(node)
    return tuple(steps)


def optimal_steps(
    tree: Tree, errors: Errors, leaf_cost: Fraction, j: CostFunction = j_of
) -> tuple[CostStep, ...]:
    """Visit every inner node from the bottom up, and make it a leaf unless J then rises.

    Its branches are by then pruned at their best. So the result has the least J of all the ways to prune
    the tree, and of several it is the smallest (Breiman, Friedman, Olshen and Stone, 1984).
    """
    cost, steps = Cost.of(tree, errors, leaf_cost), []
    best = [cost.of_part(wrong, leaves=1) for wrong in errors.as_leaf]  # each subtree, as pruned so far
    for node in tree.bottom_up():
        leaf = best[node]
        subtree = joined(cost, errors.stranded[node], [best[c] for c in tree.children[node]])
        steps.append(CostStep(node, cost, cost.replaced(subtree, leaf), pruned=j(leaf) <= j(subtree)))
        if steps[-1].pruned:
            cost = steps[-1].after
        else:
            best[node] = subtree
    return tuple(steps)


def joined(whole: Cost, stranded: Weight, branches: Sequence[Cost]) -> Cost:
    """The share of J of an inner node that has these branches, and itself gets `stranded` rows wrong."""
    return whole.of_part(stranded + sum(b.errors for b in branches), sum(b.leaves for b in branches))


COST_RULES = {"optimal": optimal_steps, "lecture": lecture_steps}


class Pruned(NamedTuple):
    """A tree `before` pruning and after it, and the nodes that were considered, in that order.

    Pruning by cost also keeps its `rule`, a key of COST_RULES, and the `errors` that J was made of.
    """

    before: Tree
    tree: Tree
    steps: tuple[ChiSquareStep, ...] | tuple[CostStep, ...]
    rule: str = "chi-square"
    errors: Errors | None = None
    on_validation_set: bool = False
    cross_validation: CrossValidation | None = None

    @property
    def by_other_rule(self) -> Cost | None:
        """The cost of the tree that the other rule of pruning by cost would give, if that tree differs."""
        if self.errors is None or not self.steps or not isinstance(first := self.steps[0], CostStep):
            return None
        rule = "optimal" if self.rule == "lecture" else "lecture"
        pruned = [
            step for step in COST_RULES[rule](self.before, self.errors, first.before.leaf_cost) if step.pruned
        ]
        if self.before.cut([step.node for step in pruned]) == self.tree:
            return None
        return pruned[-1].after if pruned else first.before


def prune_by_chi_square(
    tree: Tree, p_max: Fraction, p: Callable[[Any], Value] = formulas.chi_square_p
) -> Pruned:
    steps = chi_square_steps(tree, p_max, p)
    return Pruned(tree, tree.cut([step.node for step in steps if step.pruned]), steps)


def prune_by_cost(
    tree: Tree, errors: Errors, leaf_cost: Fraction, rule: str = "optimal", j: CostFunction = j_of
) -> Pruned:
    steps = COST_RULES[rule](tree, errors, leaf_cost, j)
    return Pruned(tree, tree.cut([step.node for step in steps if step.pruned]), steps, rule, errors)
