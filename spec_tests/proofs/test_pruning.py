"""Pruning by J = errors + price · leaves. A shape is a tuple of the shapes of its branches."""

from functools import cache
from itertools import pairwise, product

from refimpl import formulas as f
from refimpl.trees.errors import Errors, training_errors
from refimpl.trees.pruning import optimal_steps, prune_by_cost
from refimpl.trees.tree import Node, NominalSplit, Stop, Tree, unfold
from spec_tests.proofs.harness import Bug, bounded_proof

SHAPES = {"sizes": [4], "deep": [5], "unit": "leaves or fewer, every shape, positive errors"}


@cache
def shapes(leaves):
    """Every tree with so many leaves, whose inner nodes have two branches or more."""
    if leaves == 1:
        return [()]
    return [
        (first, *others)
        for size in range(1, leaves)
        for first in shapes(size)
        for others in [*((last,) for last in shapes(leaves - size)), *filter(None, shapes(leaves - size))]
    ]


def test_the_shapes_are_counted_by_the_little_schroeder_numbers():
    assert [len(set(shapes(leaves))) for leaves in range(1, 7)] == [1, 1, 3, 11, 45, 197]


def node(counts, n_branches):
    if not n_branches:
        return Node(counts, stop=Stop.MAX_DEPTH)
    return Node(counts, NominalSplit(0, tuple((code,) for code in range(n_branches))))


def any_shape(given, most_leaves):
    return given.one_of([shape for leaves in range(1, most_leaves + 1) for shape in shapes(leaves)])


def any_problem(given, most_leaves):
    """A tree, any positive errors for its nodes on 7 rows, and a leaf's price in errors."""
    nodes = unfold(any_shape(given, most_leaves), lambda shape: (node((), len(shape)), shape))
    errors = Errors([given.positive() for _ in nodes], [given.positive() for _ in nodes], 7)
    return Tree(nodes, (), (), "class"), errors, given.amount()


def outcomes(tree, errors, index=0):
    """The errors and the leaves of every pruning under a node."""
    yield errors.as_leaf[index], 1
    if children := tree.children[index]:
        for parts in product(*(outcomes(tree, errors, child) for child in children)):
            yield errors.stranded[index] + sum(wrong for wrong, _ in parts), sum(n for _, n in parts)


def outcome(tree, errors, cut, index=0):
    """The errors and the leaves under a node, once those in `cut` are leaves."""
    if index in cut or not tree.children[index]:
        return errors.as_leaf[index], 1
    parts = [outcome(tree, errors, cut, child) for child in tree.children[index]]
    return errors.stranded[index] + sum(wrong for wrong, _ in parts), sum(n for _, n in parts)


def is_as_good(ours, rival, price):
    """J is lower, or the same with no more leaves."""
    excess = rival[0] + price * rival[1] - (ours[0] + price * ours[1])
    return excess >= 0 and (ours[1] <= rival[1] or excess > 0)


@bounded_proof(f.tree_cost, **SHAPES, bug=Bug(optimal_steps, "<= j(subtree)", "<= 2 * j(subtree)"))
def test_no_step_of_pruning_raises_the_cost(given, most_leaves):
    tree, errors, price = any_problem(given, most_leaves)
    cut, states = set(), [outcome(tree, errors, ())]
    for step in optimal_steps(tree, errors, price / errors.n_rows):
        assert (step.before.errors, step.before.leaves) == states[-1]
        assert (step.after.errors, step.after.leaves) == outcome(tree, errors, cut | {step.node})
        cut |= {step.node} if step.pruned else set()
        states.append(outcome(tree, errors, cut))
    assert all(is_as_good(after, before, price) for before, after in pairwise(states))


@bounded_proof(f.tree_cost, **SHAPES, bug=Bug(optimal_steps, "<= j(subtree)", "< j(subtree)"))
def test_pruning_gives_the_smallest_of_the_cheapest_subtrees(given, most_leaves):
    tree, errors, price = any_problem(given, most_leaves)
    steps = optimal_steps(tree, errors, price / errors.n_rows)
    ours = outcome(tree, errors, {step.node for step in steps if step.pruned})
    assert all(is_as_good(ours, rival, price) for rival in outcomes(tree, errors))


@bounded_proof(
    f.tree_cost,
    f.tree_error,
    sizes=[2],
    unit="leaves or fewer, two classes",
    bug=Bug(prune_by_cost, "if step.pruned", "if not step.pruned"),
)
def test_the_pruned_tree_has_the_least_cost_on_its_training_counts(given, most_leaves):
    def filled(shape):
        branches = [filled(branch) for branch in shape]
        rows = [counts for counts, _ in branches] or [given.amounts(2)]
        return tuple(map(sum, zip(*rows, strict=True))), branches

    def cost(tree):
        wrong = sum(min(tree.nodes[leaf].counts) for leaf in tree.leaves)
        return f.tree_cost(f.tree_error(wrong, n_rows), len(tree.leaves), price / n_rows)

    nodes = unfold(filled(any_shape(given, most_leaves)), lambda at: (node(at[0], len(at[1])), at[1]))
    tree, n_rows, price = Tree(nodes, (), ("a", "b"), "class"), sum(nodes[0].counts), given.amount()
    given.assume(n_rows > 0)
    least = cost(prune_by_cost(tree, training_errors(tree), price / n_rows).tree)
    for cut in product(*([None] if at.is_leaf else [None, i] for i, at in enumerate(nodes))):
        assert least <= cost(tree.cut(cut))
