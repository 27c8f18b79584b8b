"""C4.5 against its brute force, and each of its rules on data made for it."""

import json
import pickle
import random
import re
from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl.data import Attribute
from refimpl.trees import c45
from refimpl.trees.c45 import FractionalRows
from refimpl.trees.c45_pruning import ErrorPruner, useless_nodes
from refimpl.trees.greedy import StopRules, by_level, grow
from refimpl.trees.tree import Node, NominalSplit, NumericSplit, Stop, Tree
from spec_tests.independent.c45 import c45_tree
from spec_tests.unit.trees.made_up import Data, from_tables, plain_c45_tree, random_data

pytestmark = pytest.mark.usefixtures("screens_on_any_table")

QUARTER = F(1, 4)
FORMULAS = pytest.mark.evidence("property", "known_gain", "mdl_correction", "pessimistic_errors")


def root(data, **parameters):
    return ri.C45(**parameters).fit(data.table).grown_.nodes[0]


def along_a_line(labels, n_classes=2):
    return Data([[x] for x in range(len(labels))], labels, [None], n_classes)


@FORMULAS
@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(s, marks=pytest.mark.deep) for s in range(12, 300))]
)
def test_the_tree_is_the_brute_forces(seed):
    pick = random.Random(seed).choice
    data = random_data(seed, 40, None, pick([2, 3]), pick([0, 0.2]), pick([4, 12]), noise=0.4)
    growth = {
        "min_samples_leaf": pick([1, 2]),
        "confidence": pick([QUARTER, F(1, 2)]),
        "min_gap": pick([0, 0, 1]),
    }
    pruning = {"unpruned": seed % 6 == 1, "subtree_raising": seed % 6 != 2, "collapse": seed % 6 != 3}
    model = ri.C45(screening=seed % 4 > 1, **growth, **pruning).fit(data.table)
    assert plain_c45_tree(model.tree_) == c45_tree(*data, **growth, **pruning)


def test_raising_refreshes_the_subtree_and_records_its_steps():
    data = random_data(9, 40, [2, 2, 2], missing=0.1)
    model = ri.C45().fit(data.table)
    assert plain_c45_tree(model.tree_) == c45_tree(*data) != c45_tree(*data, subtree_raising=False)
    assert plain_c45_tree(ri.C45(subtree_raising=False).fit(data.table).tree_) == c45_tree(
        *data, subtree_raising=False
    )
    position, step = next(pair for pair in enumerate(model.error_pruning_) if pair[1].action == "raised")
    assert step.as_leaf.leaves[0].counts == model.grown_.nodes[step.node].counts
    assert step.raised.value <= step.as_it_is.value + F(1, 10)
    assert sum(leaf.size for leaf in step.raised.leaves) == step.as_leaf.leaves[0].size
    assert model.grown_.children[step.node][step.largest] in [
        s.node for s in model.error_pruning_[position + 1 :]
    ]
    assert Stop.PRUNED in {node.stop for node in model.tree_.nodes}
    assert all((node.stop is None) != node.is_leaf for node in model.tree_.nodes)


def test_the_weather_tree_and_its_working():
    """The gains are those of Vinan, "Example calculation ID3 (Root)"."""
    model = pickle.loads(pickle.dumps(ri.C45().fit(ri.datasets.play_tennis())))
    working = model.working()
    assert (working.valid, working.averaged, working.eligible) == ((0, 1, 2, 3), (0, 1, 2, 3), (0, 2))
    assert [f"{a.best.score:.3f}" for a in working.attributes] == ["0.156", "0.019", "0.152", "0.049"]
    assert f"{working.average_gain:.3f}" == "0.119"
    assert (working.criterion, working.node, model.collapsed_) == ("gain_ratio", model.tree_.nodes[0], ())
    assert list(working.attributes[1].candidates) == [working.attributes[1].best]
    assert [(step.node, step.action) for step in model.error_pruning_] == [
        (2, "kept"),
        (3, "kept"),
        (0, "kept"),
    ]
    assert (model.tree_, model.working(1).average_gain) == (model.grown_, 0)


def test_the_working_of_a_numeric_attribute_with_missing_values():
    model = ri.C45().fit([[1], [2], [3], [5], [6], [7], [None], [None]], list("aaabbbab"))
    [x] = model.working().attributes
    assert [(c.split.thresholds, c.n_cuts) for c in x.candidates] == [((2,), 3), ((3,), 3), ((5,), 3)]
    assert (x.best_position, x.best.table, x.best.unknown, x.best.known_gain) == (
        1,
        ((3, 0), (0, 3)),
        2,
        F(3, 4),
    )
    assert x.best.gain == F(3, 4) - ri.log2(3) / 8
    assert x.best.split_information == F(11, 4) - F(3, 4) * ri.log2(3)
    assert [node.counts for node in model.tree_.nodes] == [(4, 4), (F(7, 2), F(1, 2)), (F(1, 2), F(7, 2))]
    assert model.posterior([None]) == {"a": F(1, 2), "b": F(1, 2)}
    assert (model.decision_path([None]), model.predict([[3], [3.5], [None]])) == ((0, 1, 2), ["a", "b", "a"])


@pytest.mark.parametrize(
    ("data", "parameters", "stop"),
    [
        (along_a_line([0, 0, 1]), {}, Stop.TOO_FEW_ROWS),
        (along_a_line([0, 0, 1, 1]), {}, None),
        (along_a_line([0, 0, 1, 1]), {"max_depth": 0}, Stop.MAX_DEPTH),
        (along_a_line([0, 0, 1, 1]), {"max_depth": 1, "min_gap": 0.99}, None),
        (along_a_line([0, 0, 1, 1]), {"min_gap": 1}, Stop.NO_ALLOWED_SPLIT),
        (along_a_line([0, 1, 0, 1]), {}, Stop.NO_GAIN),
        (from_tables([[3, 0], [0, 1]]), {}, Stop.NO_ALLOWED_SPLIT),
        (from_tables([[1, 1], [1, 1]], [[1, 1], [1, 1]]), {}, Stop.NO_GAIN),
    ],
)
def test_stops(data, parameters, stop):
    assert root(data, **parameters).stop == stop


@pytest.mark.parametrize(("n_rows", "least"), [(100, 5), (101, 6), (480, 24), (600, 25)])
def test_each_side_of_a_cut_needs_a_tenth_of_an_average_class_up_to_25(n_rows, least):
    split = root(along_a_line([1] * 4 + [0] * (n_rows - 4)), max_depth=1).split
    assert split.thresholds == (least - 1,)


def test_a_threshold_is_a_value_from_the_whole_training_set():
    X = [["u", x] for x in (0, 0, 10, 10)] + [["v", x] for x in (3, 5, 6, 6, 6, 6)]
    nodes = ri.C45(unpruned=True).fit(X, list("aabbcccccc")).tree_.nodes
    assert nodes[1].split == NumericSplit(1, (5,))


@pytest.mark.parametrize(("n_values", "averaged"), [(5, (0, 1)), (6, (1,))])
def test_an_attribute_with_many_values_is_left_out_of_the_average(n_values, averaged):
    many = [[10, 0], [0, 10]] + [[0, 0]] * (n_values - 2)
    working = ri.C45().fit(from_tables(many, [[6, 4], [4, 6]]).table).working()
    assert (working.averaged, working.winners[0].attribute) == (averaged, 0)
    assert ri.C45().fit(from_tables(many).table).working().averaged == (0,)
    assert root(from_tables(many, [[10, 10]])).stop == (None if 0 in averaged else Stop.NO_ALLOWED_SPLIT)


@pytest.mark.parametrize("screening", [True, False])
@pytest.mark.parametrize(("lacking", "eligible"), [(2, (0, 1)), (4, (0,))])
def test_a_gain_may_be_exactly_a_thousandth_below_average(lacking, eligible, screening):
    y = [0, 1] * 500
    X = [[label, None if row < lacking else label] for row, label in enumerate(y)]
    assert ri.C45(screening=screening).fit(Data(X, y, [2, 2], 2).table).working().eligible == eligible


def stump(saved):
    """A tree whose one split saves this many training errors."""
    nodes = Node((5, 1 + saved), NumericSplit(0, (0,))), Node((5, 1)), Node((0, saved))
    return Tree(nodes, (), ("a", "b"), "class")


def test_collapsing():
    assert (useless_nodes(stump(F(1, 1000))), useless_nodes(stump(F(1, 999)))) == ((0,), ())
    table = from_tables([[5, 0], [3, 2]]).table
    for unpruned in True, False:
        model = ri.C45(unpruned=unpruned).fit(table)
        assert (model.collapsed_, model.tree_.nodes) == ((0,), (Node((8, 2), stop=Stop.COLLAPSED),))
    assert ri.C45(unpruned=True, collapse=False).fit(table).get_n_leaves() == 2
    assert ri.C45(collapse=False).fit(table).tree_.nodes[0].stop == Stop.PRUNED


def test_the_last_of_equally_large_branches_is_the_one_to_raise():
    assert ri.C45().fit(from_tables([[3, 0], [0, 3], [0, 2]]).table).error_pruning_[0].largest == 1


def test_a_folds_pruning_is_not_recorded():
    table = ri.datasets.play_tennis()
    assert ri.C45(leaf_cost="cv", cv=2).fit(table).error_pruning_ == ri.C45().fit(table).error_pruning_


def test_the_working_shows_an_attribute_that_is_not_worth_its_price_too():
    working = ri.C45().fit([[i, i % 2 * 20 + i] for i in range(12)], [i % 2 for i in range(12)]).working(0)
    assert [(entry.attribute, entry.best.gain > 0) for entry in working.attributes] == [(0, False), (1, True)]
    assert working.attributes[0].best.criterion == "gain_ratio"


def test_a_choice_of_two_cuts_costs_one_bit():
    working = ri.C45().fit([[0], [0], [1], [2], [2]], list("aaabb")).working(0)
    assert working.attributes[0].best.correction == F(1, 5)


def test_a_candidate_shows_its_empty_branches_and_classes():
    data = Data([[0], [0], [2], [2]], [0, 0, 2, 2], [3], 3)
    table = ri.C45().fit(data.table).working(0).attributes[0].best.table
    assert table == ((2, 0, 0), (0, 0, 0), (0, 0, 2))


@pytest.mark.parametrize(("gap", "leaves"), [("0.24", 2), ("0.25", 1)])
def test_the_least_gap_is_in_the_attribute_s_own_units(gap, leaves):
    assert ri.C45(min_gap=gap).fit([[0], [0], [0.25], [0.25]], list("aabb")).get_n_leaves() == leaves


def test_a_node_has_too_few_rows_by_its_weight():
    X = [[0], [0], [0], [1], [1], [1], [1], [1], [None]]
    tree = ri.C45(unpruned=True).fit(Data(X, [0, 0, 0, 1, 1, 1, 1, 1, 1], [2], 2).table).tree_
    assert (tree.nodes[1].counts, tree.nodes[1].stop) == ((3, F(3, 8)), Stop.TOO_FEW_ROWS)
    assert type(tree.nodes[1].counts[0]) is int


def test_a_branch_is_large_enough_by_its_weight():
    X = [[0, 0], [0, 0], [0, 0], [0, 1], [1, 0], [1, 1], [None, 1]]
    root = FractionalRows.of(Data(X, [0, 0, 0, 1, 1, 1, 1], [2, 2], 2).table)
    branch = root.partition(NominalSplit(0, ((0,), (1,))))[0]
    # The second attribute's values weigh 3 and 1 + 2/3 here.
    assert [len(c45.C45Search(root, least, F(0)).tests(branch, 1)) for least in (1, 2)] == [1, 0]


@pytest.mark.parametrize(("excess", "action"), [(0, "cut"), (F(1, 10**30), "kept"), (F(-1, 10**30), "cut")])
def test_the_simpler_tree_may_be_exactly_a_tenth_worse(excess, action):
    table = from_tables([[3, 0], [0, 3]]).table
    pruner = ErrorPruner(QUARTER, False, lambda e: F(2) if len(e.leaves) > 1 else F(21, 10) + excess)
    pruner.prune(ri.C45().fit(table).grown_, (), FractionalRows.of(table))
    assert [step.action for step in pruner.steps] == [action]


@pytest.mark.parametrize(
    ("as_leaf", "raised", "action"),
    [("2.1", "2", "cut"), ("2.1", "1.99", "raised"), ("3", "2.1", "raised"), ("3", "2.11", "kept")],
)
def test_the_raised_branch_has_the_same_slack(as_leaf, raised, action):
    assert ErrorPruner._action(F(as_leaf), F(2), F(raised)) == action


def deeply_divided():
    return random_data(0, 300, [2] * 9, missing=0.3, noise=1)


@pytest.mark.parametrize("screening", [True, False])
def test_fractions_of_rows_stay_exact_however_long_they_grow(screening):
    """A row that lacks every value gets the class proportions of the training set, and here they tie."""
    data = deeply_divided()
    data = data._replace(y=[row % 2 for row in range(300)])
    model = ri.C45(unpruned=True, collapse=False, screening=screening).fit(data.table)
    assert max(F(node.size).denominator for node in model.tree_.nodes) > 2**256
    assert model.posterior([None] * 9) == {0: F(1, 2), 1: F(1, 2)}
    assert (model.decide([None] * 9), model.predict([[None] * 9])) == ((0, 1), [0])
    assert model.predict_proba([[None] * 9]) == [[0.5, 0.5]]


def test_fractions_of_thousands_of_digits_are_saved_and_loaded():
    long = F(1, 7**6000)
    nodes = Node((1, 1), NumericSplit(0, (0,))), Node((1 - long, long)), Node((long, 1 - long))
    tree = Tree(nodes, (Attribute("x"),), ("a", "b"), "class", fractional=True)
    assert ri.load_tree(json.loads(json.dumps(ri.tree_json(tree)))).tree_ == tree


def test_fractions_past_the_limit_are_refused_with_a_depth_that_works(monkeypatch):
    monkeypatch.setattr(c45, "MOST_BITS", 100)
    with pytest.raises(ri.InvalidInput, match="limit of 100 bits") as refusal:
        ri.C45().fit(deeply_divided().table)
    depth = int(re.search(r"max_depth=(\d+)", str(refusal.value))[1])
    assert ri.C45(max_depth=depth).fit(deeply_divided().table).grown_.depth == depth > 1


def test_rows_are_shared_equally_where_no_value_is_known():
    rows = FractionalRows.of(Data([[None], [None]], [0, 1], [3], 2).table)
    parts = rows.partition(NominalSplit(0, ((0,), (1,), (2,))))
    assert [part.node(part.totals).counts for part in parts] == [(F(1, 3), F(1, 3))] * 3


def test_pruning_a_deep_tree_needs_no_recursion():
    rows = FractionalRows.of(along_a_line([x % 2 for x in range(1100)]).table)
    nodes = grow(rows, StopRules().stop, lambda rows: [NumericSplit(0, (rows.depth,))])
    chain = Tree(by_level(nodes), (), (0, 1), "y")
    pruner = ErrorPruner(QUARTER, raising=False, value=lambda estimate: F(len(estimate.leaves)))
    assert (chain.depth, pruner.prune(chain, (), rows).nodes[0].counts) == (1099, (550, 550))
    assert len(pruner.steps) == 1099


def test_the_least_confidence_is_a_billionth():
    assert ri.C45(confidence="1e-9").fit([[0], [1]], ["a", "a"]).get_n_leaves() == 1
    with pytest.raises(ri.InvalidInput, match="confidence must be from 1e-9"):
        ri.C45(confidence="0.9e-9").fit([[0], [1]], ["a", "a"])


def test_where_no_test_is_valid_the_working_has_no_average_and_no_eligible_test():
    working = ri.C45().fit([[0], [1], [2]], ["a", "b", "a"]).working()
    assert (working.valid, working.averaged, working.eligible, working.average_gain) == ((), (), (), None)


def test_the_greatest_confidence_is_a_half():
    assert ri.C45(confidence=0.5).fit([[0], [1]], ["a", "a"]).get_n_leaves() == 1


def test_a_cut_that_gains_exactly_nothing_is_not_valid():
    """There is one cut, so it costs log₂ 1 = 0."""
    assert ri.C45().fit([[0], [0], [1], [1]], list("abab")).working().valid == ()


@pytest.mark.parametrize(("depth", "advice"), [(0, 0), (3, 2)])
def test_fractions_past_the_limit_are_refused_with_a_depth_that_spares_them(monkeypatch, depth, advice):
    """The row without a value is divided into thirds, and 3 has two bits."""
    table = Data([[0], [0], [1], [None]], [0, 0, 1, 1], [2], 2).table
    rows, split = FractionalRows.of(table), NominalSplit(0, ((0,), (1,)))
    rows.depth = depth
    monkeypatch.setattr(c45, "MOST_BITS", 2)
    assert [branch.size for branch in rows.partition(split)] == [F(8, 3), F(4, 3)]
    monkeypatch.setattr(c45, "MOST_BITS", 1)
    with pytest.raises(ri.InvalidInput, match=f"use max_depth={advice},"):
        rows.partition(split)
