"""Pruning by J = err + λ·leaves."""

import random
from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.estimators.tree_pruning import prune
from refimpl.trees.errors import training_errors
from refimpl.trees.pruning import Cost, prune_by_cost
from refimpl.trees.tree import Stop
from spec_tests.independent import pruning as brute_force
from spec_tests.unit.trees.made_up import random_data

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "yes", "no"]
LEARNERS = [(ri.DecisionTree, 2), (ri.CART, 3), (ri.RegressionTree, None)]


@pytest.mark.evidence("property", "tree_cost")
@pytest.mark.parametrize(("learner", "n_classes"), LEARNERS)
@pytest.mark.parametrize("held_out", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_it_equals_brute_force_and_never_raises_j(learner, n_classes, held_out, seed):
    data = random_data(seed, 14, [None, 4, 3], n_classes, missing=0.1)
    other = random_data(seed + 50, 20, [None, 4, 3], n_classes, missing=0.1) if held_out else None
    model = learner(max_depth=3, validation=other and other.table)
    errors = brute_force.scores(model.fit(data.table).grown_, data, other)
    n_rows = len((other or data).y)
    for leaf_cost in 0, Fraction(1, 2 * n_rows), Fraction(1, n_rows), Fraction(1, 7):
        pruning = model.set_params(leaf_cost=leaf_cost).fit(data.table).pruning_
        best = brute_force.best_pruning(errors, n_rows, leaf_cost)
        assert brute_force.leaves_in(pruning.before, model.tree_) == best
        assert pruning.on_validation_set is held_out
        whole = frozenset(model.grown_.leaves)
        cost = Cost(errors[whole], n_rows, len(whole), leaf_cost)
        for step in pruning.steps:
            assert step.before == cost
            assert step.pruned is (step.after.value <= step.before.value)
            cost = step.after if step.pruned else cost
        assert cost == (errors[best], n_rows, len(best), leaf_cost)


def test_xor_is_pruned_where_the_slides_loop_would_stop():
    # Either bottom node alone trades 1/4 of error for one leaf. All three trade 1/2 for three leaves.
    model = ri.DecisionTree(leaf_cost=0.2).fit(*XOR)
    steps = [(step.node, step.before.value, step.after.value, step.pruned) for step in model.pruning_.steps]
    whole, one_cut, root = Fraction(4, 5), Fraction(17, 20), Fraction(7, 10)
    assert steps == [(2, whole, one_cut, False), (1, whole, one_cut, False), (0, whole, root, True)]
    assert [node.stop for node in model.tree_.nodes] == [Stop.PRUNED]


@pytest.mark.parametrize(("leaf_cost", "leaves"), [("1/6", 1), (Fraction(1, 6) - Fraction(1, 10**30), 4)])
def test_a_tie_goes_to_the_smaller_tree(leaf_cost, leaves):
    assert ri.DecisionTree(leaf_cost=leaf_cost).fit(*XOR).get_n_leaves() == leaves


def test_a_validation_set_alone_prunes_what_does_not_help_on_it():
    model = ri.CART(validation=([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "yes", "no"])).fit(*XOR)
    assert [step.pruned for step in model.pruning_.steps] == [False, True, False]
    assert model.pruning_.steps[-1].before == (0, 4, 3, 0)


def test_unseen_values_stay_at_their_node_and_unseen_classes_are_always_wrong():
    validation = [["a"], ["z"], ["z"], ["z"], ["b"]], ["no", "yes", "no", "no", "maybe"]
    model = ri.ID3(validation=validation).fit([["a"], ["b"], ["b"]], ["no", "yes", "yes"])
    assert model.pruning_.steps == ((0, (3, 5, 2, 0), (4, 5, 1, 0), False),)


def test_c45_counts_a_row_with_a_missing_value_in_fractions():
    X, y = [["a"]] * 3 + [["b"]] * 5, ["no"] * 3 + ["yes"] * 5
    (step,) = ri.C45(validation=([[None], ["a"]], ["yes", "no"])).fit(X, y).pruning_.steps
    assert (step.before.errors, step.after.errors) == (Fraction(3, 8), 1)


def test_validation_targets_keep_their_own_decimals():
    model = ri.RegressionTree(validation=([[0], [1]], [0.25, 1.5])).fit([[0], [1], [1]], [0.1, 1, 2])
    (step,) = model.pruning_.steps
    mean = Fraction(31, 30)
    assert step.before.errors == Fraction("0.15") ** 2
    assert step.after.errors == (Fraction(1, 4) - mean) ** 2 + (Fraction(3, 2) - mean) ** 2


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"leaf_cost": -1}, "leaf_cost must be 0 or more, not -1"),
        ({"leaf_cost": "auto"}, "leaf_cost must be a finite number, not 'auto'"),
        ({"leaf_cost": "cv"}, "cv must be at most 4, not 10"),
        ({"leaf_cost": "cv", "cv": 1}, "cv must be a whole number, 2 or more, not 1"),
        (
            {"leaf_cost": "cv", "cv": 2, "random_state": None},
            "random_state must be a finite number, not None",
        ),
        ({"p_max": 5}, "p_max must be a probability, from 0 to 1, not 5"),
        (
            {"p_max": 0, "leaf_cost": 0},
            "prune either by p_max, or by leaf_cost and validation, but not by both",
        ),
        (
            {"p_max": 0, "validation": XOR},
            "prune either by p_max, or by leaf_cost and validation, but not by both",
        ),
        (
            {"leaf_cost": "cv", "validation": XOR},
            "leaf_cost='cv' holds out rows of its own, so it takes no validation set",
        ),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ri.InvalidInput) as error:
        ri.DecisionTree(**parameters).fit(*XOR)
    assert str(error.value) == message


def test_the_lectures_loop_stops_where_no_bottom_node_pays():
    """J is 1/2 for the whole weather tree, 19/35 without a bottom node, and 16/35 for the root."""
    lecture, optimal = (
        ri.ID3(leaf_cost=0.1, pruning=rule).fit(ri.datasets.weather()) for rule in ("lecture", "optimal")
    )
    assert (lecture.get_n_leaves(), optimal.get_n_leaves()) == (5, 1)
    assert [(step.before.value, step.after.value, step.pruned) for step in lecture.pruning_.steps] == [
        (Fraction(1, 2), Fraction(2, 14) + Fraction(4, 10), False)
    ] * 2
    assert lecture.pruning_.by_other_rule.value == Fraction(5, 14) + Fraction(1, 10)
    assert optimal.pruning_.by_other_rule.leaves == 5


@pytest.mark.parametrize(("leaf_cost", "leaves"), [("1/7", 5), ("0.15", 1)])
def test_the_lectures_loop_keeps_a_node_at_equal_cost_and_goes_up_as_nodes_fall(leaf_cost, leaves):
    pruned = ri.ID3(leaf_cost=leaf_cost, pruning="lecture").fit(ri.datasets.weather()).pruning_
    assert (len(pruned.tree.leaves), pruned.by_other_rule is None) == (leaves, leaves == 1)


@pytest.mark.parametrize("seed", range(8))
def test_the_lectures_loop_ends_the_same_in_any_order(seed):
    data, test = (random_data(s, 40, [3, None, 2], 3) for s in (seed, seed + 100))
    leaf_cost = Fraction(seed, 200)
    model = ri.DecisionTree(leaf_cost=leaf_cost, validation=test.table, pruning="lecture").fit(data.table)
    grown, cut, visited = model.grown_, set(model.grown_.leaves), set()

    def cost(leaves):
        tree = ri.load_tree(ri.tree_json(grown.cut(leaves)))
        wrong = sum(guess != y for guess, y in zip(tree.predict(test.table), test.y, strict=True))
        return Fraction(wrong, 40) + leaf_cost * tree.get_n_leaves()

    while bottom := [
        n for n, below in enumerate(grown.children) if n not in cut | visited and cut >= set(below)
    ]:
        node = random.Random(len(visited)).choice(bottom)
        (cut if cost(cut | {node}) < cost(cut) else visited).add(node)
    assert model.tree_ == grown.cut(cut)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pruning": "slide", "leaf_cost": 0}, "pruning must be one of optimal, lecture, not 'slide'"),
        ({"pruning": "lecture"}, "needs leaf_cost or validation"),
    ],
)
def test_a_rule_of_pruning_must_be_known_and_have_a_use(options, message):
    with pytest.raises(ri.InvalidInput, match=message):
        ri.ID3(**options).fit(ri.datasets.weather())


def test_a_row_of_the_validation_set_counts_by_its_weight():
    """The split gets the row of weight 3 wrong, and the root alone the two rows of weight 1."""
    validation = ri.make_table([[1], [1], [1]], ["a", "b", "b"], weight=[3, 1, 1])
    model = ri.CART(validation=validation).fit([[0], [0], [1]], ["a", "a", "b"])
    (step,) = model.pruning_.steps
    assert (step.before, step.after) == (Cost(3, 5, 2, 0), Cost(2, 5, 1, 0))


def test_the_rule_is_the_optimal_one_unless_another_is_named():
    """Each half of XOR is worth its leaf, so nothing is cut."""
    tree, leaf_cost = ri.CART().fit(*XOR).tree_, Fraction(1, 10)
    for pruned in prune(tree, leaf_cost=leaf_cost), prune_by_cost(tree, training_errors(tree), leaf_cost):
        assert (pruned.rule, pruned.tree) == ("optimal", tree)


def test_where_there_is_nothing_to_prune_the_rules_agree():
    assert ri.CART(leaf_cost=0.1).fit([[0], [1]], ["a", "a"]).pruning_.by_other_rule is None
