"""Error against the size of a tree: by depth, and along the pruning path."""

from bisect import bisect_right
from collections.abc import Sequence
from math import log
from typing import Any

from refimpl.errors import InvalidInput
from refimpl.estimators.tree_model import TreeModel, tree_of
from refimpl.estimators.tree_pruning import pruning_path
from refimpl.evaluation import cross_validate, evaluate
from refimpl.exact import Rational, argmin, nearest_double, rational, show
from refimpl.explanation.plots.canvas import INK, Axes, Look, axes, gridlines, label, legend, matplotlib
from refimpl.learner import scored_rows, training_rows, unfitted_copy

DEEPEST = 20
"""Where the sweep ends, unless the learner has a `max_depth`."""

MOST_TICKS = 8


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
    entries = _curves(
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
    entries = _curves(ax, places, curves)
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


def _curves(ax: Axes, places: Sequence[float], curves: dict[str, Any]) -> list[tuple[Any, object]]:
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
