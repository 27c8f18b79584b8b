"""The working that a fitted tree shows, against the slides' figures and sums done by hand."""

from fractions import Fraction as F

import pytest

import refimpl as ri
from spec_tests.independent.trees import splits_of
from spec_tests.unit.trees.made_up import plain_split, random_data


def shown(values, places=4):
    return [f"{value:.{places}f}" for value in values]


def test_the_root_of_play_tennis():
    """Vinan, "Example calculation ID3 (Root)", with its two errata corrected."""
    model = ri.ID3().fit(ri.datasets.play_tennis())
    working = model.working()
    outlook = working.attributes[0].best
    assert (working.index, working.node, working.criterion) == (0, model.tree_.nodes[0], "entropy")
    assert outlook.table == ((0, 4), (2, 3), (3, 2))
    assert outlook.shares == (F(4, 14), F(5, 14), F(5, 14))
    assert outlook.proportions[1] == (F(2, 5), F(3, 5))
    assert shown(outlook.impurities) == ["0.0000", "0.9710", "0.9710"]
    assert shown([*outlook.terms[1:], outlook.remainder, working.impurity], 6) == [
        "0.346768",
        "0.346768",
        "0.693536",
        "0.940286",
    ]
    assert shown(a.best.score for a in working.attributes) == ["0.2467", "0.0292", "0.1518", "0.0481"]
    assert (working.winners, [a.attribute for a in working.attributes]) == ((outlook.split,), [0, 1, 2, 3])
    assert list(working.attributes[0].candidates) == [outlook]


def test_gain_ratio_shows_the_gain_and_its_divisor():
    outlook = ri.ID3("gain_ratio").fit(ri.datasets.play_tennis()).working().attributes[0].best
    assert shown([outlook.remainder, outlook.gain, outlook.split_information, outlook.score]) == [
        "0.6935",
        "0.2467",
        "1.5774",
        "0.1564",
    ]


def test_the_table_of_midpoints():
    """Szwed, "Atrybuty numeryczne", with its Gini column corrected."""
    [x] = ri.CART().fit([[x] for x in range(10)], list("BRBBBRBRRR")).working().attributes
    assert [c.split.thresholds for c in x.candidates] == [(i + F(1, 2),) for i in range(9)]
    assert (
        " ".join(shown((c.scores["entropy"] for c in x.candidates), 2))
        == "0.11 0.00 0.03 0.12 0.28 0.12 0.40 0.24 0.11"
    )
    assert [c.gain for c in x.candidates[2:8]] == [F(1, 42), F(1, 12), F(9, 50), F(1, 12), F(3, 14), F(1, 8)]
    assert (len(x.candidates), x.best_position, x.candidates[6]) == (9, 6, x.best)
    assert (x.best.impurities, x.best.scores["error"]) == ((F(20, 49), 0), F(3, 10))


def test_working_by_error():
    working = ri.DecisionTree("error").fit([[0], [0], [0], [1]], list("aabb")).working()
    assert (working.impurity, working.attributes[0].best.remainder) == (F(1, 2), F(1, 4))


def test_regression_working():
    working = ri.RegressionTree().fit([[0], [1], [2]], [0.5, 1.5, 4]).working()
    best = working.attributes[0].best
    assert (working.impurity, best.impurities, best.remainder) == (F(13, 6), (F(1, 4), 0), F(1, 6))
    assert (best.score, best.gain, [branch.mean for branch in best.branches]) == (2, 2, [1, 4])


def test_empty_branches_constant_attributes_and_leaves():
    table = ri.make_table([["u", 1], ["v", 1]], ["a", "b"], values={"x0": ["u", "v", "w"]})
    model = ri.ID3().fit(table)
    varied, constant = model.working().attributes
    assert (varied.best.proportions[2], varied.best.impurities[2], varied.best.terms[2]) == (None, None, 0)
    assert (constant.best, constant.best_position, list(constant.candidates)) == (None, None, [])
    assert (model.working(1).winners, model.working(1).attributes[0].best) == ((), None)
    assert (model.working(3).attributes, model.working(3).winners, model.working(3).impurity) == (
        (),
        (),
        None,
    )
    with pytest.raises(ri.InvalidInput, match=r"^node must be at most 3, not 4$"):
        model.working(4)


def test_the_candidates_are_every_split():
    data = random_data(0, 30, [None, 4], missing=0.2)
    for working in ri.CART().fit(data.table).working().attributes:
        j = working.attribute
        expected = splits_of(j, [x[j] for x in data.X], data.n_values[j], binary=True)
        assert [plain_split(candidate.split) for candidate in working.candidates] == expected
        assert working.best == max(working.candidates, key=lambda candidate: candidate.score)


@pytest.mark.parametrize("learner", [ri.ID3, ri.CART, ri.C45])
def test_each_working_agrees_with_its_node(learner):
    model = learner().fit(random_data(0, 40, [None, 3, None], missing=0.1, noise=0.2).table)
    tree = model.grown_
    inner = [index for index in tree.walk() if tree.children[index]]
    assert [(w.index, w.winners) for w in model.workings()] == [
        (i, (tree.nodes[i].split, *tree.nodes[i].ties)) for i in inner
    ]
    assert (
        [w.index for w in model.workings(max_depth=1)] == [i for i in inner if tree.depths[i] <= 1] != inner
    )
    assert model.working(inner[-1]).winners[0] == tree.nodes[inner[-1]].split


def test_a_split_knows_the_impurity_before_it():
    best = ri.CART().fit([[0], [1], [2], [3]], list("abbb")).working().attributes[0].best
    assert (best.together.counts, best.impurity, best.remainder) == ((1, 3), F(3, 8), 0)


def test_missing_values_keep_their_branch_beside_an_empty_one():
    table = ri.make_table([["u"], ["w"], [None]], list("abb"), values={0: ["u", "v", "w"]})
    assert ri.ID3().fit(table).working().attributes[0].best.table == ((1, 0), (0, 0), (0, 1), (0, 1))
