import pickle
from dataclasses import FrozenInstanceError, replace
from fractions import Fraction

import pytest

from refimpl.data import UNSEEN, Attribute
from refimpl.trees.tree import Node, NominalSplit, NumericSplit, Stop, Sums, Tree, unfold

HALF = Fraction(1, 2)

#        0: colour
#   1: x ≤ 1/2    2: empty    3
#   4        5
TREE = Tree(
    (
        Node((4, 6), NominalSplit(0, ((0,), (1,), (2,))), ties=(NumericSplit(1, (HALF,)),)),
        Node((3, 1), NumericSplit(1, (HALF,))),
        Node((0, 0), stop=Stop.EMPTY),
        Node((1, 5), stop=Stop.MAX_DEPTH),
        Node((0, 1), stop=Stop.PURE),
        Node((3, 0), stop=Stop.PURE),
    ),
    (Attribute("colour", ("red", "green", "blue")), Attribute("x")),
    ("no", "yes"),
    "class",
)


def test_nominal_branches():
    split = NominalSplit(0, ((0, 3), (1,)))
    assert [split.branch(code) for code in (0, 1, 2, 3, UNSEEN)] == [0, 1, None, 0, None]
    assert [split._replace(missing=missing).n_branches for missing in (None, 0, 1, 2)] == [2, 2, 2, 3]


def test_numeric_branches():
    split = NumericSplit(0, (1, 3))
    assert [split.branch(x) for x in range(5)] == [0, 0, 1, 1, 2]
    assert [split._replace(strict=True).branch(x) for x in range(5)] == [0, 1, 1, 2, 2]
    assert [split._replace(missing=missing).n_branches for missing in (None, 0, 2, 3)] == [3, 3, 3, 4]


def test_a_class_node():
    node = Node((3, 1, 3), NumericSplit(0, (1,)), (NumericSplit(1, (1,)),))
    assert (node.size, node.majority, node.errors, node.is_leaf) == (7, (0, 2), 4, False)
    assert node.as_leaf(Stop.PRUNED) == ((3, 1, 3), None, (), "pruned", None)


def test_a_regression_node():
    ys = [Fraction(1, 2), Fraction(1, 3), Fraction(5, 2)]
    node = Node((3,), sums=Sums(sum(ys), sum(y * y for y in ys)))
    assert node.mean == Fraction(10, 9)
    assert node.errors == sum((y - Fraction(10, 9)) ** 2 for y in ys)
    assert node.as_leaf(Stop.PRUNED).sums == node.sums
    assert Node((0,), sums=Sums(0, 0)).errors == 0


def test_links():
    assert list(map(list, TREE.children)) == [[1, 2, 3], [4, 5], [], [], [], []]
    assert TREE.parents == (None, 0, 0, 0, 1, 1)
    assert (TREE.depths, TREE.depth, TREE.leaves) == ((0, 1, 1, 1, 2, 2), 2, (2, 3, 4, 5))
    assert (list(TREE.walk()), list(TREE.walk(1))) == ([0, 1, 4, 5, 2, 3], [1, 4, 5])
    assert (TREE.path(0), TREE.path(3), TREE.path(5)) == ((), ((0, 2),), ((0, 0), (1, 1)))


def test_an_empty_branch_takes_its_parents_decision():
    assert [TREE.decider(index) for index in (2, 3)] == [TREE.nodes[0], TREE.nodes[3]]


@pytest.mark.parametrize(
    ("query", "end"),
    [((0, HALF), 4), ((0, 1), 5), ((1, 0), 2), ((UNSEEN, 0), 0), ((None, 0), 3), ((0, None), 5)],
)
def test_a_row_reaches_one_node(query, end):
    assert TREE.reach(query) == [(end, 1)]


def test_a_fractional_tree_spreads_a_missing_value():
    ends = replace(TREE, fractional=True).reach((None, None))
    assert ends == [(4, Fraction(1, 10)), (5, Fraction(3, 10)), (3, Fraction(3, 5))]


def test_cutting():
    assert TREE.cut([1, 3, 4]).nodes == (TREE.nodes[0], Node((3, 1), stop=Stop.PRUNED), *TREE.nodes[2:4])
    assert TREE.cut([1, 0], Stop.COLLAPSED).nodes == (Node((4, 6), stop=Stop.COLLAPSED),)
    assert TREE.cut([]) == TREE


def test_a_tree_is_frozen():
    with pytest.raises(FrozenInstanceError):
        TREE.nodes = ()


def test_a_tree_5000_deep_needs_no_recursion():
    def expand(n):
        return (Node((n,), NumericSplit(1, (n,))), [n - 1, 1]) if n > 1 else (Node((1,)), [])

    tree = replace(TREE, nodes=unfold(5001, expand))
    assert (tree.depth, len(list(tree.walk())), len(tree.path(10_000))) == (5000, 10_001, 5000)
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert repr(tree).count("Node(") == 10_001
    assert tree.reach((0, 0)) == [(9999, 1)]


def test_a_class_node_has_no_mean_and_a_leaf_has_no_branches():
    with pytest.raises(AssertionError, match=r"^only a regression node has a mean$"):
        _ = TREE.nodes[0].mean
    with pytest.raises(AssertionError, match=r"^a leaf has no branches$"):
        TREE.follow(3, 0)
