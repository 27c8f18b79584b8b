"""Pruning as a learner's options ask for it, and a fitted tree's pruning path."""

from collections.abc import Iterable
from typing import Any

from refimpl.data import Table
from refimpl.errors import InvalidInput
from refimpl.estimators.tree_model import tree_of
from refimpl.exact import ZERO, Number
from refimpl.formulas import arguments as check
from refimpl.screening.trees import chi_square, costs, routing
from refimpl.trees import errors
from refimpl.trees.pruning import COST_RULES, Pruned, j_of, prune_by_chi_square, prune_by_cost
from refimpl.trees.pruning_path import PathStep, choose_leaf_cost, weakest_link_path
from refimpl.trees.tree import Tree


def prune(
    tree: Tree,
    p_max: Number | None = None,
    leaf_cost: Number | None = None,
    rule: str = "optimal",
    validation: Table | None = None,
    folds: Iterable[tuple[Tree, Table]] = (),
    screened: bool = False,
) -> Pruned:
    """Prune by χ² or by cost. For leaf_cost="cv", each fold is a tree and its held-out rows."""
    check.one_of(rule, "pruning", COST_RULES)
    by_cost = leaf_cost is not None or validation is not None
    if rule != "optimal" and not by_cost:
        raise InvalidInput(f"pruning={rule!r} is a way to lower J, so it needs leaf_cost or validation")
    if p_max is not None:
        if by_cost:
            raise InvalidInput("prune either by p_max, or by leaf_cost and validation, but not by both")
        level = check.probability(p_max, "p_max")
        return (
            prune_by_chi_square(tree, level, chi_square.p_value)
            if screened
            else prune_by_chi_square(tree, level)
        )
    route, j = (routing.route, costs.remembered_j()) if screened else (errors.route, j_of)
    if leaf_cost == "cv":
        if validation is not None:
            raise InvalidInput("leaf_cost='cv' holds out rows of its own, so it takes no validation set")
        choice = choose_leaf_cost(tree, ((t, errors.held_out_errors(t, rows, route)) for t, rows in folds))
        pruned = prune_by_cost(tree, errors.training_errors(tree), choice.leaf_cost, rule, j)
        return pruned._replace(cross_validation=choice)
    cost = ZERO if leaf_cost is None else check.non_negative(leaf_cost, "leaf_cost")
    if validation is None:
        return prune_by_cost(tree, errors.training_errors(tree), cost, rule, j)
    pruned = prune_by_cost(tree, errors.held_out_errors(tree, validation, route), cost, rule, j)
    return pruned._replace(on_validation_set=True)


def pruning_path(model: Any) -> tuple[PathStep, ...]:
    """Each λ at which the best subtree of a fitted tree changes, from 0 up to where only the root is left."""
    return weakest_link_path(tree_of(model))
