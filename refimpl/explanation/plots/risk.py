"""Conditional risk: Bayes lecture, "Klasyfikator Bayesa – przykład"."""

from collections.abc import Sequence
from math import nan
from typing import Any

from refimpl.errors import InvalidInput
from refimpl.estimators.bayes import BayesClassifier
from refimpl.exact import nearest_double
from refimpl.explanation.plots.canvas import PALE, Axes, Look, axes, gridlines, label, legend, matplotlib
from refimpl.explanation.plots.densities import bayes_of
from refimpl.explanation.plots.grid import MARGIN
from refimpl.explanation.plots.rows import Names, axis_range, linspace, mark_dates, numeric, rug
from refimpl.formulas import arguments as check
from refimpl.formulas import conditional_risk, normalise, zero_one_loss

POINTS = 200
MOST_IN_A_ROW = 4


def plot_risk(
    model: Any, X: Any = None, y: Any = None, *, attribute: str | None = None, ax: Axes | None = None
) -> Axes:
    """The conditional risk of each decision of a Bayes classifier along one attribute, over the rows X.

    Unless the model is fitted on just that attribute, a copy of it is. Without a `loss`, the loss is 0-1.
    """
    model, table = bayes_of(model, X, y, attribute, 1)
    xs = linspace(*axis_range(numeric(table.attributes[0]), MARGIN), POINTS)
    risks, ax = _risks(model, [[x] for x in xs]), axes(ax)
    (least,) = ax.plot(xs, list(map(min, risks)), color=PALE, linewidth=7)
    curves = [
        ax.plot(xs, curve, **Look.of(code).line)[0] for code, curve in enumerate(zip(*risks, strict=True))
    ]
    gridlines(ax)
    marked = list(zip(curves, rug(ax, table)[: len(model.class_labels_)], strict=False))
    handles = [*marked, *curves[len(marked) :]]
    legend(ax, [*zip(handles, model.decisions_, strict=True), (least, "the least risk")], "decision")
    label(ax, f"Conditional risk in {type(model).__name__}", table.names[0], "R(decision | x)")
    ax.set_xlim(xs[0], xs[-1])
    mark_dates(ax, table)
    return ax


def plot_risk_maps(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    attributes: Names = None,
    resolution: int = 60,
    axs: Sequence[Axes] | None = None,
) -> list[Axes]:
    """Like `plot_risk`, over a plane: a map for each decision, on one colour scale, each in its own axes."""
    resolution = check.integer(resolution, "resolution", least=2, most=500)
    model, table = bayes_of(model, X, y, attributes, 2)
    xs, ys = (linspace(*axis_range(numeric(column), MARGIN), resolution) for column in table.attributes)
    count = len(model.decisions_)
    axs = panels(matplotlib("pyplot").figure(layout="constrained"), count) if axs is None else list(axs)
    if len(axs) != count:
        raise InvalidInput(f"axs must have axes for each of the {count} decisions, not {len(axs)}")
    risks = [_risks(model, [[x, y] for x in xs]) for y in ys]
    greatest = nearest_double(max(map(max, model.loss_))) if model.loss_ else 1
    scale: dict[str, Any] = {"cmap": "cividis", "vmin": 0, "vmax": greatest or 1, "interpolation": "bilinear"}
    for code, ax in enumerate(axs):
        values = [[at[code] for at in row] for row in risks]
        filled = ax.imshow(values, origin="lower", aspect="auto", extent=(*_edges(xs), *_edges(ys)), **scale)
        label(ax, f"Risk of deciding {model.decisions_[code]}", *table.names)
        mark_dates(ax, table)
    ax.figure.colorbar(filled, ax=axs, label="R(decision | x)", pad=0.02)
    return axs


def panels(figure: Any, count: int) -> list[Axes]:
    """So many square panels, in a figure that is sized to hold them."""
    columns = min(count, MOST_IN_A_ROW)
    rows = -(-count // columns)
    figure.set_size_inches(2.9 * columns + 0.9, 3 * rows)
    return [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def _edges(centres: list[float]) -> tuple[float, float]:
    half = (centres[1] - centres[0]) / 2
    return centres[0] - half, centres[-1] + half


def _risks(model: BayesClassifier, rows: list[list[float]]) -> list[list[float]]:
    """From the posterior in doubles, which is much quicker than exactly. An unrecognised row leaves a gap."""
    loss = model.loss_ or zero_one_loss(len(model.class_labels_))
    return [
        list(map(nearest_double, conditional_risk(loss, normalise(shares))))
        if any(shares)
        else [nan] * len(loss)
        for shares in model.predict_proba(rows)
    ]
