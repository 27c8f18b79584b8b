"""Pruning by the χ² test."""

from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.trees.nested import nested_tree
from refimpl.trees.pruning import prune_by_chi_square
from spec_tests.independent import pruning as brute_force
from spec_tests.unit.trees.made_up import from_tables, random_data


@pytest.mark.evidence("property", "chi_square_p")
@pytest.mark.parametrize("learner", [ri.DecisionTree, ri.CART])
@pytest.mark.parametrize(("seed", "p_max"), [(0, "0.05"), (1, "0.2"), (2, "0.01"), (3, "0.4")])
def test_it_equals_the_slides_loop_and_leaves_no_bottom_node_over_p_max(learner, seed, p_max):
    data = random_data(seed, 50, n_classes=3, missing=0.1)
    model = learner(p_max=p_max).fit(data.table)
    tree = model.tree_
    expected = brute_force.chi_square_pruning(model.grown_, data, Fraction(p_max))
    assert brute_force.leaves_in(model.pruning_.before, tree) == expected
    for children in tree.children:
        if children and all(tree.nodes[child].is_leaf for child in children):
            assert brute_force.p_value([tree.nodes[child].counts for child in children]) <= Fraction(p_max)


@pytest.mark.parametrize(
    ("p_max", "pruned"), [("0.01430587843542963952", True), ("0.01430587843542963953", False)]
)
def test_there_is_no_yates_correction_and_no_rounding(p_max, pruned):
    model = ri.ID3(p_max=p_max).fit(from_tables([[3, 0], [0, 3]]).table)
    (step,) = model.pruning_.steps
    assert step == (0, ((3, 0), (0, 3)), Fraction(p_max), pruned)
    assert (step.statistic, step.degrees_of_freedom, float(step.p)) == (6, 1, 0.014305878435429639526)
    assert model.get_n_leaves() == (1 if pruned else 2)
    assert not model.pruning_.on_validation_set


@pytest.mark.parametrize(("p_max", "leaves"), [("3.8e-706", 1), ("3.9e-706", 2), (0, 1)])
def test_a_tiny_p_is_not_zero(p_max, leaves):
    assert ri.ID3(p_max=p_max).fit(from_tables([[1900, 100], [100, 1900]]).table).get_n_leaves() == leaves


def test_p_equal_to_p_max_is_kept():
    assert ri.ID3(p_max=1).fit(from_tables([[1, 1], [1, 1]]).table).get_n_leaves() == 2


def test_a_significant_child_shields_its_parent():
    model = ri.ID3(p_max=0.05).fit([[0, 0], [0, 1], [1, 0], [1, 1]] * 3, [0, 1, 1, 0] * 3)
    assert [(step.node, step.pruned) for step in model.pruning_.steps] == [(2, False), (1, False)]


def test_regression_is_refused():
    with pytest.raises(ri.InvalidInput) as error:
        prune_by_chi_square(ri.RegressionTree().fit([[0], [1]], [0.5, 1]).tree_, Fraction(1, 2))
    assert str(error.value) == "p_max needs classes to test; prune a regression tree with leaf_cost"


def test_a_tree_in_short_form_gets_names_for_its_attributes_values_and_classes():
    tree = ri.prune_tree([[7, 0], [[0, 5], [4, 0]]], p_max=1).tree_
    assert [(a.name, a.values) for a in tree.attributes] == [("x1", (1, 2)), ("x2", (1, 2))]
    assert (tree.target, tree.classes) == ("class", ("c1", "c2"))


def chain(depth):
    return [[1, 0], chain(depth - 1)] if depth else [0, 1]


def test_the_short_form_may_be_100_tests_deep():
    assert nested_tree(chain(100)).depth == 100


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (chain(101), "tree must be at most 100 tests deep, not more"),
        ({"x": [1, 2]}, "tree must have the form {attribute: {value: subtree, ...}}, not {'x': [1, 2]}"),
        ([[1, 0], [[1, 2], [3]]], "tree[1]"),
    ],
    ids=["deep", "no values", "ragged"],
)
def test_a_bad_short_form_is_refused_with_the_place(tree, message):
    with pytest.raises(ri.InvalidInput) as refusal:
        ri.prune_tree(tree, p_max=0.05)
    assert message in str(refusal.value)
