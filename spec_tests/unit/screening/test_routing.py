"""Rows that are routed by their rounded values end where the exact walk sends them."""

from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl.screening.queries import ExactRows
from refimpl.screening.trees.routing import UNIT, Router, route
from refimpl.trees.tree import Node, NominalSplit, NumericSplit, Tree
from spec_tests.unit.screening.measures import table_of
from spec_tests.unit.trees.made_up import random_data

MODELS = [ri.ID3(max_depth=3), ri.CART(), ri.C45(unpruned=True), ri.OneR(1), ri.RegressionTree()]


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize(
    ("n_values", "n_classes"), [([None, 5, None], 3), ([None, 14] * 7, 2), ([None] * 3, 20)]
)
def test_routing_agrees_with_the_exact_walk(model, n_values, n_classes):
    n_classes = None if isinstance(model, ri.RegressionTree) else n_classes
    train, test = (random_data(seed, 70, n_values, n_classes, 0.15, 20 + seed).table for seed in (0, 5))
    tree = model.set_params(screening=True).fit(train).tree_
    answers = [model.predict, *([model.predict_proba] if n_classes else [])]
    few = [list(row) for row in test.rows()[:9]]
    screened = [answer(rows) for answer in answers for rows in (test, few)]
    model.set_params(screening=False)
    assert screened == [answer(rows) for answer in answers for rows in (test, few)]
    assert list(route(tree, test)) == [tree.reach(test.query(row)) for row in range(70)]


@pytest.mark.parametrize("copies", [1, 60])
def test_values_that_round_as_a_threshold_does(copies):
    model = ri.C45().fit([[F(1, 3)], [1]] * 60, ["a", "b"] * 60)
    rows = [[F(1, 3) + step * F(1, 10**30)] for step in (-1, 0, 1)] * copies
    assert model.predict(rows) == ["a", "a", "b"] * copies
    assert model.predict([[1 / 3], [0.33333333333333337]] * copies) == ["a", "b"] * copies


def stump(split, leaves=None, fractional=False):
    leaves = leaves or [(1 + branch, 1) for branch in range(split.n_branches)]
    root = Node(tuple(map(sum, zip(*leaves, strict=True))), split)
    return Tree((root, *map(Node, leaves)), (), tuple(range(len(leaves[0]))), "y", fractional)


HAIR = F(1, 10**30)
NUMBERS = [None, *(F(k, 3) + step for k in (1, 14) for step in (-HAIR, 0, HAIR)), F(-1), F(9, 2), F(99)]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("n_thresholds", [0, 1, 2, 14])
def test_the_tree_is_asked_once_for_each_value_that_is_missing_or_rounds_to_a_threshold(
    spy, n_thresholds, strict
):
    tree = stump(NumericSplit(1, tuple(F(k + 1, 3) for k in range(n_thresholds)), 0, strict))
    rows = [(F(5), x) for x in NUMBERS] * 2
    expected, calls = [tree.reach(row)[0][0] for row in rows], spy(Tree, "follow")
    for queries in table_of(rows), ExactRows(rows):
        calls.clear()
        assert Router(tree).ends(queries) == expected
        assert len(calls) == 1 + 3 * (n_thresholds > 0) + 3 * (n_thresholds == 14)


def test_a_float_stands_for_its_decimal_and_the_equal_fraction_for_itself():
    router = Router(stump(NumericSplit(0, (F(1, 10),))))
    assert [router.ends(table_of([[x]])) for x in (0.1, F(0.1))] == [[1], [2]]


def test_a_code_that_has_no_branch_stays_at_the_node(spy):
    tree = stump(NominalSplit(0, (*zip(range(13)), tuple(range(13, 27))), missing=14))
    router, rows = Router(tree), ExactRows([(27,), (0,), (12,), (26,), (-1,), (None,)])
    steps = spy(router, "_step")
    assert (router.ends(rows), steps) == ([0, 1, 13, 14, 0, 15], [(0,)])


def test_a_row_goes_down_a_long_path():
    nodes = [Node((1, 1), NumericSplit(0, (F(0),)))]
    for k in range(1, 15):
        nodes += [Node((1, 0)), Node((1, 1), NumericSplit(0, (F(k),)) if k < 14 else None)]
    assert Router(Tree(tuple(nodes), (), (0, 1), "y")).ends(table_of([[99], [12.5]])) == [28, 27]


def test_each_deciding_node_is_asked_once():
    tree, asked = stump(NominalSplit(0, tuple(zip(range(15)))), [(k, 0) for k in range(15)]), []
    router, ends = Router(tree), [None, *range(1, 16), 2]

    def size(node):
        return asked.append(node) or node.size

    assert router.answers(ends, size) == router.answers(ends, size) == [None, 105, *range(1, 15), 1]
    assert len(asked) == 15
    assert router.answers([3], lambda node: node.counts) == [(2, 0)]


def forking():
    """The first attribute has 15 branches, of which one is empty and one tests the second."""
    leaves = [tuple(int(c in (k, 13)) * (k + c) for c in range(15)) for k in range(13)]
    below = [(*[0] * 13, 2, 1), (*[1] * 13, 0, 0)]
    inner = stump(NumericSplit(1, (F(1, 3),)), below).nodes
    top = stump(
        NominalSplit(0, tuple(zip(range(15)))), [*leaves, (0,) * 15, inner[0].counts], fractional=True
    )
    return Tree((*top.nodes[:-1], *inner), (), top.classes, "y", fractional=True)


def test_a_row_that_forks_has_its_posterior_rounded_up_by_under_eight_units_a_node(spy):
    tree, rows = forking(), [*[(0, F(0))] * 12, (None, F(1, 3)), (14, None), (None, None)]
    router, queries = Router(tree), ExactRows(rows)
    ends, truth = router.ends(queries), {row: tree.posterior(rows[row]) for row in (12, 13, 14)}
    assert ends == [1] * 12 + [None] * 3
    found = list(router._posteriors(queries, ends))
    assert [(row, error) for row, _, error in found] == [(12, 8 * 15), (13, 8 * 3), (14, 8 * 17)]
    for row, posterior, error in found:
        assert all(0 <= own - p * UNIT < error / 2 for own, p in zip(posterior, truth[row], strict=True))
    asked = spy(Tree, "follow"), spy(Tree, "decider")
    assert dict(router.probabilities(queries, ends)) == {row: list(map(float, p)) for row, p in truth.items()}
    assert dict(router.likeliest_classes(queries, ends)) == dict.fromkeys(truth, (13,))
    assert asked == ([], [])


def test_many_rows_fork_or_none_is_read_again(spy):
    tree = stump(NumericSplit(0, (F(0),)), [(1, 0, 0), (0, 3, 0)], fractional=True)
    router, queries = Router(tree), table_of([[None]] * 14)
    assert list(router.probabilities(queries, [None] * 14)) == [(row, [0.25, 0.75, 0]) for row in range(14)]
    assert list(router.likeliest_classes(queries, [None] * 14)) == [(row, (1,)) for row in range(14)]
    assert list(router.probabilities(None, [1, 2])) == []
    exact = spy(Tree, "reach")
    assert list(route(tree, table_of([[0], [None]]))) == [[(1, 1)], [(1, F(1, 4)), (2, F(3, 4))]]
    assert exact == [(tree, (None,))]


@pytest.mark.parametrize(("lead", "kept"), [(12, (0, 1)), (13, (0,))])
def test_a_class_is_kept_within_the_error_of_the_highest(lead, kept):
    """Shares of 2¹²⁸ rows are exact. The two classes are twice the lead apart, and the error is 8·3."""
    half = UNIT // 2
    tree = stump(NumericSplit(0, (F(0),)), [(half + lead, 0), (0, half - lead)], fractional=True)
    assert list(Router(tree).likeliest_classes(table_of([[None]]), [None])) == [(0, kept)]


@pytest.mark.parametrize(("past", "is_known"), [(0, True), (1, False), (24, False), (25, True)])
def test_a_share_just_past_half_way_between_two_doubles_is_in_doubt(past, is_known):
    share = UNIT // 2 + 2**74 + past
    tree = stump(
        NumericSplit(0, (F(0),)), [(share, 0, 0), (0, UNIT // 4 + 99, UNIT - share - UNIT // 4 - 99)], True
    )
    ((_, found),) = Router(tree).probabilities(table_of([[None]]), [None])
    assert found == (list(map(float, tree.posterior([None]))) if is_known else None)
