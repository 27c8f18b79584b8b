"""A tree: its conventions, the working at each node, its pruning, the result, and then a query."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from refimpl.data import UNSEEN, Query
from refimpl.data.wording import counted
from refimpl.estimators.baselines import OneR, ZeroR
from refimpl.estimators.c45 import C45
from refimpl.estimators.chaid import CHAID
from refimpl.estimators.greedy_trees import GreedyTree
from refimpl.estimators.optimal_tree import OptimalTree
from refimpl.estimators.tree_model import TreeModel
from refimpl.exact import ZERO
from refimpl.explanation.document import Blocks, Bullets, Heading, Paragraph, name
from refimpl.explanation.solutions import common, nodes
from refimpl.explanation.solutions.pruning import c45_pruning, cost_equation, pruning_blocks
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

Conventions = Callable[[Any, Style], Iterable[str]]
NodeWorking = Callable[[Any, int, Style], Blocks]

_STOPS = {
    Stop.PURE: "its rows agree on the target",
    Stop.IDENTICAL_ATTRIBUTES: "its rows agree on every attribute",
    Stop.NO_GAIN: "no split gains anything",
    Stop.MAX_DEPTH: "it lies at the greatest depth allowed",
    Stop.ERROR_DOES_NOT_FALL: "its best split does not lower the error",
    Stop.TOO_FEW_ROWS: "it has too few rows to split",
    Stop.EMPTY: "it has no rows",
    Stop.NO_ALLOWED_SPLIT: "no split is allowed there",
    Stop.NOT_SIGNIFICANT: "no split is significant",
    Stop.NOT_WORTH_A_SPLIT: "no split lowers J",
    Stop.COLLAPSED: "its subtree saves no error",
    Stop.PRUNED: "it was pruned",
}

_BRANCH_TERMS = "H(Y | X) is the sum of the terms i(branch): its share of the rows, times its entropy."

_CRITERIA = {
    "entropy": "information gain in bits, IG = H(Y) − H(Y | X)",
    "gain_ratio": "gain ratio, GR = IG / SI, where SI is the entropy of the branch sizes",
    "gini": "fall in the Gini index, ΔGini = Gini(D) − Gini(D, X)",
    "error": "fall in the error, ΔJ = J(node) − J(split)",
    "squared_error": "fall in the variance, ΔVar = Σ |Dⱼ|/|D| · (μⱼ − μ)², with the divisor n",
}
# These leaves are leaves only because of what their splits score.
_SCORED_STOPS = (Stop.NO_GAIN, Stop.ERROR_DOES_NOT_FALL, Stop.NOT_SIGNIFICANT, Stop.NOT_WORTH_A_SPLIT)


def solution(model: TreeModel, row: Any, style: Style) -> Blocks:
    query = [] if row is None else list(query_blocks(model, row, style))  # so that a bad row fails at once
    conventions, node_working = next(own for kind, own in _LEARNERS.items() if isinstance(model, kind))
    yield from common.conventions(style, _conventions(model, conventions, style))
    yield from common.data(style, model, model.grown_.nodes[0].size)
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
    return f"a leaf, since {_STOPS[stop or Stop.PRUNED]}, and predicts {decision_text(tree, index)}{tie}"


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


# The rules by which the tree was grown and pruned: only those that bear on it.


def _conventions(model: TreeModel, of_learner: Conventions, style: Style) -> Iterator[str]:
    yield from of_learner(model, style)
    yield f"A leaf predicts its {'majority class' if model.tree_.classes else 'mean'}."
    if any(node.ties for node in model.grown_.nodes):
        yield "Of splits that tie, the one on the first attribute is taken, and then the lowest threshold."


def _has_numbers(model: TreeModel) -> bool:
    return any(attribute.values is None for attribute in model.attributes_)


def _has_missing(model: TreeModel) -> bool:
    return any(column.has_missing for column in model.table_.attributes)


def _one_r(model: OneR, _: Style) -> Iterator[str]:
    yield "The one attribute with the fewest errors is tested."
    if _has_numbers(model):
        yield f"Numbers are cut into buckets whose majority has at least {model.min_bucket_size} rows."
    if _has_missing(model):
        yield "A missing value counts as one more value."


def _greedy(model: GreedyTree, _: Style) -> Iterator[str]:
    yield f"Each split has the greatest {_CRITERIA[model.criterion]}."
    if model.criterion in ("entropy", "gain_ratio"):
        yield _BRANCH_TERMS
    if any(attribute.values is not None for attribute in model.attributes_):
        branches = "two subsets of its values" if model.binary else "a branch for each value"
        yield f"A nominal attribute has {branches}."
    if _has_numbers(model):
        yield "A numeric attribute is cut at a midpoint between neighbouring values, and may be cut again."
    if _has_missing(model):
        yield "A missing value counts as one more value."
    if int(model.min_samples_leaf) > 1:
        yield f"A branch that has rows must have at least {model.min_samples_leaf}."
    yield f"A node is a leaf if {', or '.join(_stops(model))}."


def _stops(model: Any) -> Iterator[str]:
    yield "its rows agree on the target or on every attribute"
    if model.max_depth is not None:
        yield f"it lies at depth {model.max_depth}"
    if int(model.min_samples_split) > 2:
        yield f"it has under {model.min_samples_split} rows"
    for option, stop in ("stop_at_zero_gain", Stop.NO_GAIN), ("stop_at_same_error", Stop.ERROR_DOES_NOT_FALL):
        if getattr(model, option, False):
            yield _STOPS[stop]


def _c45(model: C45, style: Style) -> Iterator[str]:
    yield "Each split has the greatest gain ratio, among those whose gain is at least the average less 0.001."
    yield _BRANCH_TERMS
    yield f"A split needs two branches of at least {model.min_samples_leaf} rows, and a gain above 0."
    if _has_numbers(model):
        yield (
            "A numeric attribute is cut where it gains most, and pays log₂(cuts) / rows for that choice. "
            "Its threshold is the greatest training value that is not above the midpoint."
        )
    if _has_missing(model):
        yield "A row whose value is missing goes down every branch, in proportion to the known rows."
    if model.max_depth is not None:
        yield f"A node at depth {model.max_depth} is a leaf."
    if not model.unpruned:
        raising = "with" if model.subtree_raising else "without"
        confidence = common.parameter(style, model.confidence)
        yield f"Pruning is by estimated errors at CF = {confidence}, {raising} subtree raising."


def _chaid(model: CHAID, style: Style) -> Iterator[str]:
    alpha_merge = common.parameter(style, model.alpha_merge)
    yield f"The two most alike groups of categories merge while their χ² test has p > {alpha_merge}."
    if model.alpha_resplit is not None:
        alpha_resplit = common.parameter(style, model.alpha_resplit)
        yield f"A group is cut in two again where that has p ≤ {alpha_resplit}."
    yield (
        "Each split has the least p after Bonferroni's adjustment, which must be at most "
        f"{common.parameter(style, model.alpha_split)}. The test is Pearson's, without Yates' correction."
    )
    if _has_numbers(model):
        yield f"A numeric attribute becomes at most {model.bins} ordered bins."
    if _has_missing(model):
        yield "Missing values are a category that may join any group."
    yield f"A node is also a leaf if {', or '.join(_stops(model))}."


def _optimal(model: OptimalTree, style: Style) -> Iterator[str]:
    yield (
        f"Of all trees to depth {model.max_depth}, this has the least J = error + λ · leaves, with "
        f"λ = {common.parameter(style, model.leaf_cost)}; and of those, the fewest leaves."
    )


_LEARNERS: dict[type, tuple[Conventions, NodeWorking | None]] = {
    GreedyTree: (_greedy, nodes.greedy_node),
    C45: (_c45, nodes.c45_node),
    CHAID: (_chaid, nodes.chaid_node),
    OneR: (_one_r, nodes.one_r_node),
    OptimalTree: (_optimal, nodes.optimal_node),
    ZeroR: (lambda *_: ["The root alone decides."], None),
    TreeModel: (lambda *_: ["The tree was read, not grown here."], None),
}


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
