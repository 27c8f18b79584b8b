"""The measures of impurity, and the scores of a numeric attribute's cuts."""

from collections.abc import Callable
from typing import Any

from refimpl import formulas
from refimpl.data import Nominal, Table
from refimpl.data.dates import date_text
from refimpl.errors import InvalidInput
from refimpl.estimators.greedy_trees import DecisionTree, RegressionTree
from refimpl.exact import argmax, nearest_double
from refimpl.explanation.plots.canvas import GREY, Axes, Look, axes, gridlines, label, legend
from refimpl.explanation.plots.rows import axis_range, classes, mark_dates, numeric, rug, with_attributes
from refimpl.explanation.tree_labels import rounded_text
from refimpl.learner import Learner, training_rows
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
    entries = [_curve(ax, cuts, name, Look.of(index), spell) for index, name in enumerate(cuts[0].scores)]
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


def _curve(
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
