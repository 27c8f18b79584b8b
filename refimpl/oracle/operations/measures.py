"""Facts about trees that are the same whichever way ties are broken, as operations.

A tree to prune is given as lists: a leaf is its class counts, and an inner node lists its subtrees.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import chain

from refimpl import formulas
from refimpl.estimators.baselines import OneR, ZeroR
from refimpl.estimators.boosted_c45 import BoostedC45
from refimpl.estimators.c45_rules import C45Rules
from refimpl.estimators.chaid import CHAID
from refimpl.estimators.greedy_trees import CART, RegressionTree
from refimpl.estimators.optimal_tree import OptimalTree
from refimpl.estimators.tree_pruning import pruning_path
from refimpl.exact import ZERO, Rational
from refimpl.formulas import arguments as check
from refimpl.oracle.cases import Json
from refimpl.oracle.operations.operation import OneOf, Operation, classified, measured
from refimpl.trees.errors import training_errors
from refimpl.trees.nested import nested_tree
from refimpl.trees.pruning import prune_by_chi_square, prune_by_cost
from refimpl.trees.tree import NominalSplit, Sums, Tree, Weight

MOST_IN_A_CELL = 100_000
MOST_TRIALS = 10
DEEPEST = 10


def majority(y: Json) -> OneOf:
    """A most frequent class."""
    return OneOf(ZeroR("classification").fit(classified([[0]] * len(check.items(y, "y")), y)).decide([0]))


def one_r_errors(X: Json, y: Json, n_values: Json) -> int:
    """The training rows that the best rule on one attribute gets wrong."""
    return _errors(OneR().fit(classified(X, y, n_values)).tree_)


def bucketed_errors(X: Json, y: Json, min_bucket_size: Json = 6) -> int:
    """The training rows that the best rule on one numeric attribute, cut into buckets, gets wrong."""
    return _errors(OneR(min_bucket_size).fit(classified(X, y)).tree_)


def least_cost(X: Json, y: Json, n_values: Json, max_depth: Json, leaf_cost: Json) -> Fraction:
    """The least J = error + leaf_cost · leaves of any tree within the depth."""
    tree = OptimalTree(max_depth=max_depth, leaf_cost=leaf_cost).fit(classified(X, y, n_values)).tree_
    return formulas.tree_cost(formulas.tree_error(_errors(tree), len(y)), len(tree.leaves), leaf_cost)


def chaid_root(tables: Json) -> Json:
    """CHAID's first split at the level 0.05, as [attribute, groups of values]; or null."""
    columns = check.each(_cells_by_class, tables, "tables")
    sizes = [list(map(len, column)) for column in columns]
    check.require(sizes == sizes[:1] * len(sizes), "tables", "count the same rows of each class", sizes)
    X = [list(row) for row in zip(*(chain(*column) for column in columns), strict=True)]
    y = [label for label, size in enumerate(sizes[0]) for _ in range(size)]
    split = CHAID(max_depth=1).fit(classified(X, y, list(map(len, tables)))).tree_.nodes[0].split
    return [split.attribute, split.groups] if isinstance(split, NominalSplit) else None


def printed_leaves(X: Json, y: Json) -> int:
    """The leaves of the fully grown tree, counted in its printed form."""
    from refimpl.explanation.tree_printing import tree_rules  # only this operation prints

    return len(tree_rules(CART().fit(classified(X, y))).splitlines())


def weakest_links(X: Json, y: Json, *, risk: Json = "error") -> list[Fraction]:
    """The rising values of λ at which splits are cut from the fully grown tree."""
    tree = CART().fit(classified(X, y)).tree_
    if risk == "gini":  # with these sums, a node's squared error is its size times its impurity
        sums = (Sums(ZERO, node.size * formulas.gini(node.counts)) for node in tree.nodes)
        tree = replace(tree, nodes=tuple(n._replace(sums=s) for n, s in zip(tree.nodes, sums, strict=True)))
    return [Rational(step.leaf_cost) for step in pruning_path(tree) if step.nodes]


def root_impurity(y: Json) -> Fraction:
    """The variance of the targets, as a regression tree has it at its root."""
    rows = measured([[0]] * len(check.items(y, "y")), y)
    return Rational(RegressionTree().fit(rows).tree_.nodes[0].errors, len(rows))


def _errors(tree: Tree) -> int:
    return int(sum(tree.nodes[leaf].errors for leaf in tree.leaves))


def _cells_by_class(table: Json, name: str) -> list[list[int]]:
    """For each class, the attribute's value in each of the rows that its table counts."""
    return [
        [value for value, n in enumerate(counts) for _ in range(check.integer(n, name, most=MOST_IN_A_CELL))]
        for counts in check.columns(check.matrix(table, name))
    ]


def by_chi_square(tree: Json, p_max: Json) -> Json:
    """The tree pruned bottom-up: a node whose children are leaves becomes one if Pearson's p > p_max."""
    return _as_lists(prune_by_chi_square(nested_tree(tree, DEEPEST), check.probability(p_max, "p_max")).tree)


def by_cost(tree: Json, leaf_cost: Json) -> Json:
    """The pruning with the least J = error + leaf_cost · leaves; of several, the smallest."""
    given, cost = nested_tree(tree, DEEPEST), check.non_negative(leaf_cost, "leaf_cost")
    return _as_lists(prune_by_cost(given, training_errors(given), cost).tree)


def _as_lists(tree: Tree, node: int = 0) -> Json:
    return [_as_lists(tree, child) for child in tree.children[node]] or list(tree.nodes[node].counts)


def boosting_errors(X: Json, y: Json, n_values: Json, trials: Json) -> list[Fraction]:
    """The error of each trial of AdaBoost.M1 over C4.5, up to the first that is 0 or at least 1/2."""
    model = BoostedC45(check.integer(trials, "trials", least=1, most=MOST_TRIALS))
    return [trial.error for trial in model.fit(classified(X, y, n_values)).trials_]


def rules(X: Json, y: Json, n_values: Json) -> list[list[Weight]]:
    """[number of conditions, class, rows covered, errors] for each rule from C4.5, and for the default."""
    found = C45Rules().fit(classified(X, y, n_values)).rules_
    return [[len(rule.conditions), rule.label, rule.covered.size, rule.errors] for rule in found]


OPERATIONS = {
    "zero_r.predict": Operation.of(majority),
    "one_r.errors": Operation.of(one_r_errors),
    "one_r.numeric_errors": Operation.of(bucketed_errors),
    "optimal_tree.cost": Operation.of(least_cost),
    "chaid.root": Operation.of(chaid_root),
    "cart.printed_leaves": Operation.of(printed_leaves),
    "cart.pruning_path": Operation.of(weakest_links),
    "regression_tree.impurity": Operation.of(root_impurity),
    "pruning.chi_square": Operation.of(by_chi_square),
    "pruning.cost": Operation.of(by_cost),
    "c45.boosting_errors": Operation.of(boosting_errors),
    "c45.rules": Operation.of(rules),
}
