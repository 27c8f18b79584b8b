"""Cost-complexity pruning."""

from fractions import Fraction
from itertools import chain, combinations

import pytest

import refimpl as ri
from refimpl.estimators.stored_trees import tree_json
from refimpl.oracle.judging import greedy
from spec_tests.unit.oracle.judging.making import column, cut, document, faults, leaf

# The root saves 4 errors of 11, the cut at 9.5 saves 2, and nothing ties.
X, Y = column(*range(1, 12)), list("aaaaabbbbcc")
ROOT = document(leaf())
STUMP = document(cut("x0", 5.5, leaf(), leaf()))
WHOLE = document(cut("x0", 5.5, leaf(), cut("x0", 9.5, leaf(), leaf())))


@pytest.mark.parametrize(
    ("errors", "right"),
    [(0, [WHOLE]), (1, [WHOLE]), (2, [WHOLE, STUMP]), (3, [STUMP]), (4, [STUMP, ROOT]), (5, [ROOT])],
)
def test_only_the_trees_of_least_cost_conform(errors, right):
    trees = [WHOLE, STUMP, ROOT]
    assert [
        tree for tree in trees if ri.judge(tree, X, Y, criterion="gini", leaf_cost=Fraction(errors, 11))
    ] == right


def test_the_faults_say_what_pruning_would_do():
    assert faults(ri.judge(WHOLE, X, Y, leaf_cost=0.25)) == {
        "node 2": "pruning removes it: its subtree saves 0.181818 a leaf, and a leaf costs 0.25"
    }
    assert faults(ri.judge(STUMP, X, Y, leaf_cost=0.1)) == {
        "node 2": "it is a leaf, but at a leaf cost of 0.1 a subtree lowers J by 0.0818182"
    }
    assert ri.judge(STUMP, X, Y, leaf_cost=2 / 11 - 1e-12).counts["near"] == 1


def test_without_a_cost_one_must_fit_the_whole_tree_and_a_lone_root_fails():
    assert ri.judge(STUMP, X, Y, pruned=True).ok and ri.judge(WHOLE, X, Y, pruned=True).ok
    (root,) = ri.judge(ROOT, X, Y, pruned=True).wrong
    assert root.faults[0].endswith("a lone root needs its leaf_cost stated") and root.cause is None
    assert ri.judge(ROOT, column(1, 1, 2, 2, 2), list("aaaab"), pruned=True).ok


def test_a_weak_branch_cannot_stay_where_a_strong_one_went():
    x, y = column(*range(29)), list("a" * 12 + "b" * 2 + "c" * 10 + "d" * 5)
    weak_kept = document(cut("x0", 11.5, leaf(), cut("x0", 23.5, cut("x0", 13.5, leaf(), leaf()), leaf())))
    assert ri.judge(weak_kept, x, y, criterion="gini", pruned=True).ok
    x, y = column(*range(24)), list("a" * 10 + "b" + "c" * 7 + "d" * 6)
    uneven = document(cut("x0", 10.5, cut("x0", 9.5, leaf(), leaf()), leaf()))
    assert list(faults(ri.judge(uneven, x, y, criterion="entropy", pruned=True))) == ["node 2"]
    assert ri.judge(uneven, x, y, criterion="entropy", trust_leaves=True).ok


@pytest.mark.parametrize("leaf_cost", [0, 0.04, 0.1, 0.2])
def test_of_all_prunings_just_those_of_least_cost_conform(leaf_cost):
    x, y = column(*range(21)), list("aaaaaaabbbbbcaaaccccc")
    grown = ri.CART().fit(x, y).tree_
    assert not any(node.ties for node in grown.nodes)
    inner = list(grown.bottom_up())
    trees = {grown.cut(nodes) for nodes in chain(*(combinations(inner, k) for k in range(len(inner) + 1)))}
    costs = {
        tree: Fraction(sum(tree.nodes[i].errors for i in tree.leaves), 21)
        + Fraction(str(leaf_cost)) * len(tree.leaves)
        for tree in trees
    }
    for tree, cost in costs.items():
        assert ri.judge(tree_json(tree), x, y, leaf_cost=leaf_cost).ok == (cost == min(costs.values()))


def test_a_leaf_is_right_if_some_choice_among_ties_is_pruned_away():
    """All three columns gain nothing. After x0 or x1, 4 leaves make no error; after x2, it takes 8."""
    x = [[a, b, c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]
    y = [a ^ b for a, b, _ in x]
    assert ri.judge(ROOT, x, y, leaf_cost=0.1).ok and not ri.judge(ROOT, x, y, leaf_cost=0.07).ok


def test_past_a_limit_on_ties_a_leaf_is_taken_on_trust(monkeypatch):
    monkeypatch.setattr(greedy, "MOST_NODES_A_ROW", 0)
    judgement = ri.judge(ROOT, X, Y, criterion="gini", leaf_cost=0)
    assert judgement.ok and judgement.notes[0].endswith("without a check that it is right: 1")


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({"leaf_cost": 0.02}, "gini, binary, pruned, leaf_cost=0.02"),
        ({"leaf_cost": 0.02, "pruning": "lecture"}, "gini, binary, pruned, trust_leaves"),
        ({"leaf_cost": "cv", "cv": 2}, "gini, binary, pruned, trust_leaves"),
        ({"p_max": 0.01}, "gini, binary, pruned, trust_leaves"),
    ],
)
def test_refimpl_s_own_pruning(options, rules):
    iris = ri.datasets.iris()
    judgement = ri.judge(ri.CART(**options).fit(iris), iris)
    assert (judgement.ok, str(judgement.rules)) == (True, rules)
