"""A tree: its conventions, the working at each node, its pruning, the result, and then a query."""

from collections.abc import Callable
from typing import Any

from refimpl.data import UNSEEN, Query
from refimpl.data.wording import counted
from refimpl.estimators.baselines import OneR
from refimpl.estimators.c45 import C45
from refimpl.estimators.chaid import CHAID
from refimpl.estimators.greedy_trees import GreedyTree
from refimpl.estimators.optimal_tree import OptimalTree
from refimpl.estimators.tree_model import TreeModel
from refimpl.exact import ZERO
from refimpl.explanation.document import Blocks, Bullets, Heading, Paragraph, name
from refimpl.explanation.solutions import common, nodes
from refimpl.explanation.solutions.pruning import c45_pruning, cost_equation, pruning_blocks
from refimpl.explanation.solutions.tree_conventions import STOPS, tree_conventions
from refimpl.explanation.style import Style
from refimpl.explanation.tree_labels import (
    condition_into,
    condition_text,
    decision_text,
    node_text,
    split_text,
    threshold_text,
)
from refimpl.explanation.tree_summary import levels_within, listing
from refimpl.learner import query_row
from refimpl.trees.errors import training_errors
from refimpl.trees.pruning import Cost
from refimpl.trees.tree import Stop, Tree, Weight

NodeWorking = Callable[[Any, int, Style], Blocks]

_NODE_WORKINGS: dict[type, NodeWorking] = {
    GreedyTree: nodes.greedy_node,
    C45: nodes.c45_node,
    CHAID: nodes.chaid_node,
    OneR: nodes.one_r_node,
    OptimalTree: nodes.optimal_node,
}
# These leaves are leaves only because of what their splits score.
_SCORED_STOPS = (Stop.NO_GAIN, Stop.ERROR_DOES_NOT_FALL, Stop.NOT_SIGNIFICANT, Stop.NOT_WORTH_A_SPLIT)


def solution(model: TreeModel, row: Any, style: Style) -> Blocks:
    query = [] if row is None else list(query_blocks(model, row, style))  # so that a bad row fails at once
    yield from common.conventions(style, tree_conventions(model, style))
    yield from common.data(style, model, model.grown_.nodes[0].size)
    node_working = next((work for kind, work in _NODE_WORKINGS.items() if isinstance(model, kind)), None)
    if node_working:
        yield from _growth(model, node_working, style)
    if model.grown_ != model.tree_:
        yield Heading("The grown tree" if hasattr(model, "table_") else "The given tree")
        yield from listing(model.grown_, style)
    if isinstance(model, C45):
        yield from c45_pruning(model, style)
    if model.pruning_:
        yield from pruning_blocks(model.pruning_, style)
    yield from _result(model, style)
    if isinstance(model, OptimalTree):
        yield Heading("The greedy tree under the same limits")
        yield from listing(model.greedy_.tree_, style)
        yield cost_equation(style, "J(greedy)", model.greedy_cost_)
        yield cost_equation(style, "J(optimal)", model.cost_)
        yield style.equation("J(greedy) − J(optimal)", model.gap_)
    yield from query


def _growth(model: TreeModel, node_working: NodeWorking, style: Style) -> Blocks:
    tree, levels = model.grown_, style.levels
    worked = [i for i, node in enumerate(tree.nodes) if not i or node.split or node.stop in _SCORED_STOPS]
    if isinstance(levels, str):
        most = style.halved().limit
        levels = most and levels_within([tree.depths[i] for i in worked], most)
    shown = {index for index in worked if levels is None or tree.depths[index] < levels}
    for index in filter(shown.__contains__, tree.walk()):
        node = tree.nodes[index]
        yield Heading(f"At {node_text(tree, index)}")
        yield Paragraph(f"The node has {_contents(tree, index, style)}.")
        if node.split or node.stop in _SCORED_STOPS:
            yield from node_working(model, index, style)
        yield from _outcome(tree, index, style)
    if len(shown) < len(worked):
        yield Heading("Deeper nodes" if shown else "Growth")
        yield Paragraph(
            f"Cut short: the working is shown for {counted(levels, 'level')} of the tree, which is "
            f"{len(shown)} of the {counted(len(worked), 'node')} at which splits were scored."
        )


def _contents(tree: Tree, index: int, style: Style) -> str:
    node = tree.nodes[index]
    if not node.size:
        return "no rows"
    pairs = [pair for pair in zip(node.counts, tree.classes or (), strict=False) if pair[0]]
    counts = style.joined(", ", pairs, lambda pair: f"{style.measure(pair[0])} {pair[1]}")
    return f"{counted(style.measure(node.size), 'row')} ({counts or 'mean ' + style.decimal(node.mean)})"


def _outcome(tree: Tree, index: int, style: Style) -> Blocks:
    node = tree.nodes[index]
    if not node.split:
        yield Paragraph(f"It is {_leaf(tree, index)}.")
        return
    ties = style.words([split_text(tree, tie) for tie in node.ties], "; ")
    tie = f" It ties with {ties}, and comes first." if ties else ""
    yield Paragraph(f"The split is on {split_text(tree, node.split)}.{tie} Its branches:")
    yield Bullets([_branch(tree, child, style) for child in style.first(tree.children[index])])
    yield from style.left_out(len(tree.children[index]), "branches")


def _branch(tree: Tree, index: int, style: Style) -> str:
    fate = _leaf(tree, index) if tree.nodes[index].is_leaf else "split again"
    return f"{_branch_text(tree, index)} has {_contents(tree, index, style)}. It is {fate}."


def _branch_text(tree: Tree, index: int) -> str:
    return condition_text(tree, condition_into(tree, index))


def _leaf(tree: Tree, index: int) -> str:
    stop, decider = tree.nodes[index].stop, tree.decider(index)
    tie = ", the first of the classes that tie" if tree.classes and len(decider.majority) > 1 else ""
    if not tree.nodes[index].size:
        return f"a leaf, and takes its parent's decision, {decision_text(tree, index)}{tie}"
    return f"a leaf, since {STOPS[stop or Stop.PRUNED]}, and predicts {decision_text(tree, index)}{tie}"


def _result(model: TreeModel, style: Style) -> Blocks:
    tree = model.tree_
    yield Heading("The tree" if tree == model.grown_ else "The pruned tree")
    yield from listing(tree, style)
    if len(tree.nodes) == 1:
        yield from _decision(tree, 0, style)
    cost = Cost.of(tree, training_errors(tree), leaf_cost=ZERO)
    error = "error" if tree.classes else "mean squared error"
    yield Paragraph(f"The {error} of its leaves on the training rows:")
    yield style.equation(
        "error" if model.pruning_ else "J(T)", cost.value, "{e}/{n}", e=cost.errors, n=cost.n_rows
    )


# The query.


def query_blocks(model: TreeModel, row: Any, style: Style) -> Blocks:
    tree, query = model.tree_, query_row(model, row)
    tests = [index for index in model.decision_path(row) if tree.nodes[index].split]
    ends, longer = tree.reach(query), style.longer()
    yield Heading("The query")
    if tests:
        yield Bullets([_step(tree, index, query, style) for index in longer.first(tests)])
        yield from longer.left_out(len(tests), "tests")
    if len(ends) > 1:
        yield from _mixture(model, row, ends, style)
        return
    end = ends[0][0]
    borrowed = "" if tree.nodes[end].size else " No training row came here, so the parent's rows decide."
    yield Paragraph(f"The row ends at {node_text(tree, end)}.{borrowed}")
    yield from _decision(tree, end, style)


def _step(tree: Tree, index: int, query: Query, style: Style) -> str:
    split = tree.nodes[index].split
    assert split is not None
    attribute, cell = tree.attributes[split.attribute], query[split.attribute]
    onward = [(_branch_text(tree, child), part) for child, part in tree.follow(index, cell)]
    if cell is None:
        fact = f"{attribute.name} is missing"
    elif attribute.values is None:
        fact = f"{attribute.name} is {threshold_text(cell, attribute)}"
    else:
        value = "a value not seen in training" if cell == UNSEEN else attribute.values[cell]
        fact = f"{attribute.name} is {value}"
    if not onward:
        return f"{fact}, which no branch takes."
    if len(onward) > 1:
        parts = style.joined("; ", onward, lambda way: f"{style.both(way[1]).text} to {way[0]}")
        return f"{fact}, so the row is shared out: {parts}."
    largest = "the largest branch, " if cell is None and split.missing is None else ""
    return f"{fact}, so the row goes to {largest}{onward[0][0]}."


def _decision(tree: Tree, index: int, style: Style) -> Blocks:
    node = tree.decider(index)
    if node.sums:
        yield style.equation("ŷ", node.mean, "{y}/{n}", y=node.sums.total, n=node.size)
        return
    classes = tree.classes or ()
    yield from common.proportions(style, classes, node)
    yield common.chosen(style, [classes[label] for label in node.majority], "the most rows there")


def _mixture(model: Any, row: Any, ends: list[tuple[int, Weight]], style: Style) -> Blocks:
    parts, deciders = [part for _, part in ends], [model.tree_.decider(end) for end, _ in ends]
    sizes, posterior = [node.size for node in deciders], list(model.posterior(row).items())
    yield Paragraph(f"The row ends at {len(ends)} nodes, each of which counts by its share of the row.")
    for label, (text, value) in enumerate(style.first(posterior)):
        left, counts = f"P({name(text)} | x)", [node.counts[label] for node in deciders]
        yield style.equation(left, value, "⟨{p:/} · {k}/{n} + …⟩", p=parts, k=counts, n=sizes)
    yield from style.left_out(len(posterior), "classes")
    yield common.chosen(style, model.decide(row), "the greatest probability")
