"""The curves that bear on a tree: impurity, the scores of cuts, and error against the tree's size."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import log
from typing import Any

from refimpl import formulas
from refimpl.data import Nominal, Table
from refimpl.data.dates import date_text
from refimpl.errors import InvalidInput
from refimpl.estimators.greedy_trees import DecisionTree, RegressionTree
from refimpl.estimators.tree_model import TreeModel, tree_of
from refimpl.estimators.tree_pruning import pruning_path
from refimpl.evaluation import cross_validate, evaluate
from refimpl.exact import Rational, argmax, argmin, nearest_double, rational, show
from refimpl.explanation.plots.canvas import GREY, INK, Axes, Look, axes, gridlines, label, legend, matplotlib
from refimpl.explanation.plots.rows import axis_range, classes, mark_dates, numeric, rug, with_attributes
from refimpl.explanation.tree_labels import rounded_text
from refimpl.learner import Learner, scored_rows, training_rows, unfitted_copy
from refimpl.trees.working import SplitWorking

MOST_CUTS = 300
"""Of more cuts than this, an even selection is drawn, with the best by each criterion."""

_CLASS_CRITERIA = ("entropy", "gain_ratio", "gini", "error")
_NAMES = {
    "entropy": "information gain",
    "gain_ratio": "gain ratio",
    "gini": "Gini gain",
    "error": "error reduction",
    "squared_error": "variance reduction",
}

DEEPEST = 20
"""Where the sweep ends, unless the learner has a `max_depth`."""

MOST_TICKS = 8


def plot_impurity(ax: Axes | None = None) -> Axes:
    """Entropy, the Gini index and the error of a node with two classes, against the share of the first."""
    ax, shares = axes(ax), [step / 200 for step in range(201)]
    measures = {
        "entropy, in bits": formulas.entropy,
        "Gini index": formulas.gini,
        "error": formulas.node_error,
    }
    curves = [
        ax.plot(shares, [nearest_double(measure([k, 200 - k])) for k in range(201)], **Look.of(index).line)[0]
        for index, measure in enumerate(measures.values())
    ]
    gridlines(ax)
    legend(ax, list(zip(curves, measures, strict=True)))
    label(ax, "The impurity of a node with two classes", "p, the share of the first class", "impurity")
    ax.set_xlim(0, 1)
    return ax


def plot_criteria(X: Any, y: Any = None, *, attribute: str | None = None, ax: Axes | None = None) -> Axes:
    """Each criterion's score at every midpoint of a numeric attribute, with a ring where it is highest.

    Rows that lack the attribute are left out. A numeric target has one criterion, the fall in variance.
    """
    table = with_attributes(training_rows(Learner(), X, y), attribute, 1)
    column = numeric(table.attributes[0])
    ends = axis_range(column, 0.03)
    table = table.take([row for row, key in enumerate(column.keys) if key is not None])
    cuts, ax = _cuts(table), axes(ax, (7.2, 4.2))
    spell = date_text if column.is_date else rounded_text
    entries = [
        _score_curve(ax, cuts, name, Look.of(index), spell) for index, name in enumerate(cuts[0].scores)
    ]
    gridlines(ax)
    if isinstance(table.target, Nominal):
        # Colours mean criteria here, so classes go by their markers alone.
        entries += zip(
            rug(ax, table, GREY), [f"rows of {value}" for value in table.target.values], strict=True
        )
    legend(ax, entries)
    label(ax, "The score of each cut", f"threshold on {column.name}", "score")
    ax.set_xlim(*ends)
    mark_dates(ax, table)
    return ax


def _cuts(table: Table) -> list[SplitWorking]:
    if isinstance(table.target, Nominal):
        classes(table)
        stumps: list[Any] = [DecisionTree(criterion, max_depth=1) for criterion in _CLASS_CRITERIA]
    else:
        stumps = [RegressionTree(max_depth=1)]
    workings = [stump.fit(table).working().attributes[0] for stump in stumps]
    cuts = workings[0].candidates
    if not cuts:
        raise InvalidInput(f"{table.names[0]!r} has only one value, so there is no cut to score")
    shown = {
        *range(0, len(cuts), -(-len(cuts) // MOST_CUTS)),
        *(working.best_position for working in workings),
    }
    return [cuts[position] for position in sorted(shown)]


def _score_curve(
    ax: Axes, cuts: list[Any], criterion: str, look: Look, spell: Callable[[Any], str]
) -> tuple[Any, object]:
    scores = [cut.scores[criterion] for cut in cuts]
    xs, ys = [nearest_double(cut.split.thresholds[0]) for cut in cuts], list(map(nearest_double, scores))
    (curve,) = ax.plot(xs, ys, marker="." if len(cuts) <= 50 else "", markersize=4, **look.line)
    best = argmax(scores)
    ax.scatter(
        [xs[i] for i in best], [ys[i] for i in best], 70, facecolors="none", edgecolors=look.colour, zorder=3
    )
    where = spell(cuts[best[0]].split.thresholds[0]) + (f" and {len(best) - 1} more" if best[1:] else "")
    return curve, [_NAMES[criterion], f"best at {where}"]


def plot_depth(
    learner: Any,
    X: Any,
    y: Any = None,
    *,
    test: Any = None,
    folds: int | str = 10,
    seed: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Training and test error of a tree learner, fitted anew at each depth up to its `max_depth`.

    `test` is a table, or a pair (X, y). Without it, the test error is cross-validated in `folds` folds.
    """
    if not isinstance(learner, TreeModel) or "max_depth" not in learner.get_params():
        raise InvalidInput(
            f"this picture needs a tree learner with a max_depth, not a {type(learner).__name__}"
        )
    table = training_rows(learner, X, y)
    limit = learner.get_params()["max_depth"]
    deepest = unfitted_copy(learner, max_depth=DEEPEST if limit is None else limit).fit(table)
    test_rows = None if test is None else scored_rows(deepest, *test if isinstance(test, tuple) else [test])
    training, testing = [], []
    for depth in range(deepest.grown_.depth + 1):
        model = unfitted_copy(learner, max_depth=depth).fit(table)
        training.append(_error(evaluate(model, table)))
        held_out = (
            cross_validate(model, table, folds=folds, seed=seed)
            if test is None
            else evaluate(model, test_rows)
        )
        testing.append(_error(held_out))
    ax, best = axes(ax), argmin(testing)[0]
    entries = _error_curves(
        ax,
        range(len(training)),
        {"training": training, "cross-validated" if test is None else "test": testing},
    )
    legend(ax, [*entries, (_ring(ax, best, testing[best]), f"least, at depth {best}")])
    label(ax, f"Error of {type(learner).__name__} against depth", "maximum depth", _error_name(deepest))
    ax.xaxis.set_major_locator(matplotlib("ticker").MaxNLocator(integer=True, min_n_ticks=1))
    return ax


def plot_pruning(model: Any, *, ax: Axes | None = None) -> Axes:
    """The error of each subtree on a fitted tree's pruning path, with its λ below and its leaves above.

    A model fitted with `leaf_cost="cv"` also shows the cross-validated error. A ring marks the subtree that
    `leaf_cost` chose.
    """
    pruning = getattr(model, "pruning_", None)
    tree = pruning.before if pruning else tree_of(model)
    path, choice, ax = pruning_path(tree), pruning and pruning.cross_validation, axes(ax, (7.2, 4.2))
    curves = {"training": [Rational(step.errors, tree.nodes[0].size) for step in path]}
    if choice:
        curves["cross-validated"] = [Rational(errors, choice.n_rows) for errors in choice.errors]
    # On an even scale the small subtrees, which matter most, would be crowded at one end.
    places = [-log(step.leaves) for step in path]
    entries = _error_curves(ax, places, curves)
    if pruning and model.leaf_cost is not None and not pruning.on_validation_set:
        cost = choice.leaf_cost if choice else rational(model.leaf_cost)
        at = bisect_right([step.leaf_cost for step in path], cost) - 1
        chosen = [f"chosen: λ = {show(cost, '.2g')}", f"leaves: {path[at].leaves}"]
        entries.append((_ring(ax, places[at], [*curves.values()][-1][at]), chosen))
    legend(ax, entries)
    marked = _well_apart(places)
    ticks = [places[at] for at in marked]
    ax.set_xticks(ticks, [show(path[at].leaf_cost, ".2g") for at in marked], fontsize=9)
    above = ax.secondary_xaxis("top")
    above.set_xticks(ticks, [str(path[at].leaves) for at in marked])
    above.set_xlabel("leaves")
    label(ax, "The pruning path", "least λ at which it is the best subtree", _error_name(tree))
    return ax


def _well_apart(places: list[float]) -> list[int]:
    """Some of the ascending places, from the last back, with room for a label at each."""
    marked = [len(places) - 1]
    for at in reversed(range(len(places) - 1)):
        if places[marked[-1]] - places[at] >= (places[-1] - places[0]) / MOST_TICKS:
            marked.append(at)
    return marked[::-1]


def _error(evaluation: Any) -> Any:
    return 1 - evaluation.accuracy if hasattr(evaluation, "accuracy") else evaluation.mean_squared_error


def _error_name(model: object) -> str:
    return "mean squared error" if tree_of(model).classes is None else "error rate"


def _error_curves(ax: Axes, places: Sequence[float], curves: dict[str, Any]) -> list[tuple[Any, object]]:
    entries: list[tuple[Any, object]] = []
    for index, (name, errors) in enumerate(curves.items()):
        look = Look.of(index)
        marker = look.marker if len(errors) <= 40 else ""
        style: dict[str, Any] = {"marker": marker, "markersize": 4.5, "clip_on": False} | look.line
        entries.append((ax.plot(places, list(map(nearest_double, errors)), **style)[0], name))
    gridlines(ax)
    return entries


def _ring(ax: Axes, place: float, error: Any) -> Any:
    return ax.scatter([place], [nearest_double(error)], 150, facecolors="none", edgecolors=INK, clip_on=False)
