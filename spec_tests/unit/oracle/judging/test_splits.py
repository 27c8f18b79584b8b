"""The verdict on a split: best, tied, near or wrong."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.estimators.stored_trees import tree_json
from refimpl.trees.c45 import C45Search
from refimpl.trees.candidates import Search
from spec_tests.unit.oracle.judging.making import branch, column, cut, document, faults, leaf, verdicts

X, Y = column(1, 2, 3, 4), list("aabb")


def stump(attribute, threshold, **fields):
    return document(cut(attribute, threshold, leaf(), leaf(), **fields))


@pytest.mark.parametrize("tree", [stump("x0", 2), stump("x0", 2.999), stump("x0", 3, strict=True)])
def test_only_the_partition_matters(tree):
    assert verdicts(ri.judge(tree, X, Y)) == "best best best"


def test_a_worse_split_names_the_better_one_and_the_exact_gap():
    root = ri.judge(stump("x0", 3), X, Y, criterion="gini", max_depth=1).nodes[0]
    assert (root.verdict, root.split, root.better) == ("wrong", "x0 <= 3", "x0 <= 2.5")
    assert root.gap == Fraction(1, 2) - Fraction(1, 6)
    assert root.faults == ("it scores 0.166667, and the best split 0.5",)


def rows_with(first, second):
    """Rows whose two attributes have these tables, each with a row per value and a column per class."""
    rows = []
    for label in 0, 1:
        cells = [[value for value in (0, 1) for _ in range(table[value][label])] for table in (first, second)]
        rows += [(pair, label) for pair in zip(*cells, strict=True)]
    return [list(pair) for pair, _ in rows], [label for _, label in rows]


@pytest.mark.parametrize(
    ("criterion", "first", "second"),
    [
        ("entropy", [[0, 3], [3, 4]], [[1, 6], [2, 1]]),
        ("gain_ratio", [[0, 3], [3, 4]], [[1, 6], [2, 1]]),
        ("gini", [[0, 2], [2, 4]], [[1, 1], [1, 5]]),
    ],
)
@pytest.mark.parametrize("attribute", ["x0", "x1"])
def test_unlike_tables_tie(criterion, first, second, attribute):
    root = ri.judge(stump(attribute, 0), *rows_with(first, second), criterion=criterion, max_depth=1).nodes[0]
    assert (root.verdict, root.ties, root.gap, root.better) == ("tied", 1, 0, None)


def test_a_gap_that_rounding_hides_is_near():
    rows = rows_with([[14, 203], [42, 138]], [[9, 168], [47, 173]])
    rules = {"criterion": "entropy", "max_depth": 1}
    near = ri.judge(stump("x0", 0), *rows, **rules)
    assert (near.ok, near.nodes[0].verdict, near.nodes[0].better) == (True, "near", "x1 <= 0.5")
    assert f"{near.nodes[0].gap:.1e}" == "4.1e-16"
    assert ri.judge(stump("x0", 0), *rows, **rules, tolerance=0).nodes[0].verdict == "wrong"
    assert ri.judge(stump("x1", 0), *rows, **rules, tolerance=0).nodes[0].verdict == "best"


@pytest.mark.parametrize(("tolerance", "verdict"), [("1/3", "near"), ("0.333", "wrong")])
def test_the_tolerance_is_inclusive(tolerance, verdict):
    judgement = ri.judge(stump("x0", 3), X, Y, criterion="gini", max_depth=1, tolerance=tolerance)
    assert judgement.nodes[0].verdict == verdict


@pytest.mark.parametrize(("tolerance", "verdict"), [("2/3", "near"), ("0.666", "wrong")])
def test_in_regression_the_tolerance_is_a_share_of_the_variance(tolerance, verdict):
    rules = {"criterion": "squared_error", "max_depth": 1, "tolerance": tolerance}
    root = ri.judge(stump("x0", 3), X, [0, 0, 60, 60], **rules).nodes[0]
    assert (root.verdict, root.gap) == (verdict, 900 - 300)


LETTERS, CLASSES = column(*"aabbcc"), list("ppqqpp")
THREE_WAYS = document(branch("x0", "abc", leaf(), leaf(), leaf()))
TWO_WAYS = document(branch("x0", ["ac", "b"], leaf(), leaf()))


@pytest.mark.parametrize(
    ("tree", "rows", "rules", "fault"),
    [
        (stump("x0", 9), (X, Y), {}, "its test sends every row the same way"),
        (
            stump("x0", 1),
            (X, Y),
            {"min_samples_leaf": 2},
            "a branch has 1 of its rows, and min_samples_leaf is 2",
        ),
        (THREE_WAYS, (LETTERS, CLASSES), {"binary": True}, "its test has 3 branches with rows, not 2"),
        (
            document({"attribute": "x0", "thresholds": [1, 2], "children": [leaf()] * 3}),
            (X, Y),
            {},
            "its test has 3 branches with rows, not 2",
        ),
        (
            TWO_WAYS,
            (LETTERS, CLASSES),
            {"binary": False},
            "a branch holds several values, but each value, missing too, should have its own",
        ),
        (
            document(branch("x0", "ab", leaf(), leaf())),
            (LETTERS, CLASSES),
            {},
            "its test has no branch for 'c'",
        ),
    ],
)
def test_a_split_that_the_algorithm_never_considers(tree, rows, rules, fault):
    root = ri.judge(tree, *rows, **rules).nodes[0]
    assert (root.verdict, root.faults) == ("wrong", (fault,))


def test_a_branch_may_have_just_the_least_rows():
    assert ri.judge(stump("x0", 2), X, Y, min_samples_leaf=2).ok


def test_unstated_rules_are_those_that_fit():
    assert str(ri.judge(THREE_WAYS, LETTERS, CLASSES).rules) == "entropy"
    assert str(ri.judge(TWO_WAYS, LETTERS, CLASSES).rules) == "entropy, binary"
    rows = rows_with([[0, 2], [2, 4]], [[1, 1], [1, 5]])  # a tie by Gini; by entropy the first is better
    judgement = ri.judge(stump("x1", 0), *rows, max_depth=1)
    assert (judgement.ok, judgement.notes) == (True, ("no criterion was given, and gini fits the tree best",))
    assert not ri.judge(stump("x1", 0), *rows, max_depth=1, criterion="entropy").ok


def test_missing_values_are_one_more_value():
    numbers = column(1, 2, None, None), list("abbb")
    assert ri.judge(stump("x0", 1, missing=1), *numbers).ok
    assert ri.judge(stump("x0", 1, missing=0), *numbers).nodes[0].better == "x0 <= 1.5"
    assert ri.judge(
        document(branch("x0", "ab", *[leaf()] * 3, missing=2)), column("a", "b", None), list("pqp")
    ).ok


def test_a_tie_that_the_search_does_not_list():
    """With over ten values and no gain at all, the search names only one of the subsets."""
    values = "abcdefghijkl"
    tree = document(branch("x0", [values[:5], values[5:]], leaf(), leaf()))
    judgement = ri.judge(tree, column(*values * 2), [0] * 12 + [1] * 12, binary=True, max_depth=1)
    assert (judgement.nodes[0].verdict, faults(judgement)) == ("tied", {})


def gini_after(rows, labels, attribute, threshold):
    sides = [
        [c for row, c in zip(rows, labels, strict=True) if (row[attribute] <= threshold) == s] for s in (0, 1)
    ]
    return sum(len(s) - Fraction(sum(n * n for n in Counter(s).values()), len(s)) for s in sides) / len(rows)


def test_every_stump_of_sampled_tables_against_brute_force():
    seen = Counter()
    for seed in range(25):
        draw = random.Random(seed)
        rows, labels = [draw.choices(range(4), k=2) for _ in range(9)], [0, 1, *draw.choices(range(3), k=7)]
        cuts = [(j, t) for j in (0, 1) for t in sorted({row[j] for row in rows})[:-1]]
        after = {at: gini_after(rows, labels, *at) for at in cuts}
        least = min(after.values())
        for (attribute, threshold), value in after.items():
            root = ri.judge(
                stump(f"x{attribute}", threshold), rows, labels, criterion="gini", max_depth=1
            ).nodes[0]
            ties = list(after.values()).count(least) - 1
            expected = ("wrong", 0) if value > least else ("tied", ties) if ties else ("best", 0)
            assert (root.verdict, root.ties, root.gap) == (*expected, value - least)
            seen[expected[0]] += 1
    assert set(seen) == {"best", "tied", "wrong"}


def idle(below):
    """A test of x0, which is "a" in every row."""
    return branch("x0", "ab", below, leaf())


def judge_with_a_constant(root, cells, y, **rules):
    rows = ri.make_table([["a", cell] for cell in cells], list(y), values={0: ["a", "b"], 1: ["u", "v"]})
    return ri.judge(document(root), rows, **{"criterion": "entropy", "binary": False} | rules)


BY_X1 = branch("x1", "uv", leaf(), leaf())


def test_id3_may_use_up_its_attributes_on_identical_rows():
    judgement = judge_with_a_constant(idle(BY_X1), "uuu", "ppq")
    assert [(f.verdict, f.ties) for f in judgement.nodes if f.split] == [("tied", 1)] * 2
    assert judgement.ok


def test_a_constant_attribute_ties_only_with_splits_that_gain_nothing():
    root = judge_with_a_constant(idle(BY_X1), "uuvv", "pqpq").nodes[0]
    assert (root.verdict, root.ties) == ("tied", 1)
    judgement = judge_with_a_constant(idle(BY_X1), "uuvv", "ppqq")
    assert faults(judgement) == {"node 0": "its test sends every row the same way"}


def test_no_attribute_is_used_up_twice():
    judgement = judge_with_a_constant(idle(idle(leaf())), "uuu", "ppq")
    assert faults(judgement) == {"node 1": "it should be a leaf, since its rows all have the same attributes"}


@pytest.mark.parametrize(
    "rules",
    [
        {"binary": True},
        {"stop_at_zero_gain": True},
        {"stop_at_same_error": True},
        {"min_impurity_decrease": 0.01},
        {"max_depth": 0},
    ],
)
def test_other_rules_allow_no_idle_test(rules):
    assert list(faults(judge_with_a_constant(idle(leaf()), "uuu", "ppq", **rules))) == ["node 0"]


@pytest.mark.parametrize(("x", "y"), [(X, Y), (column(1, 3), list("ab"))])
def test_a_threshold_that_was_meant_strictly_is_pointed_out(x, y):
    hint = 'it tests x < t where x <= t is read; in tree JSON, "strict": true says so'
    assert ri.judge(stump("x0", 3), x, y).nodes[0].cause == hint
    assert ri.judge(stump("x0", 3.5), x, y).nodes[0].cause is None


@pytest.mark.parametrize(
    "criterion", ["gini", *(pytest.param(c, marks=pytest.mark.deep) for c in ("entropy", "c45"))]
)
def test_the_screens_decide_no_verdict(criterion, monkeypatch):
    iris = ri.datasets.iris().take(range(50, 150))
    trees = [tree_json(model.fit(iris)) for model in (ri.CART("gini"), ri.DecisionTree("error"), ri.C45())]
    screened = [ri.judge(tree, iris, criterion=criterion).as_json() for tree in trees]
    for method in ("candidates", "best", "gains_nothing"):
        monkeypatch.setattr(f"refimpl.oracle.judging.rules.LimitedSearch.{method}", getattr(Search, method))
    monkeypatch.setattr("refimpl.oracle.judging.c45.ScreenedC45Search", C45Search)
    monkeypatch.setattr("refimpl.oracle.judging.c45.estimated_errors", lambda estimate: estimate.value)
    assert [ri.judge(tree, iris, criterion=criterion).as_json() for tree in trees] == screened
    assert not all(judgement["ok"] for judgement in screened)
