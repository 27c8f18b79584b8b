"""A Bayes classifier's class densities and conditional risks, along one attribute or over two."""

from collections.abc import Sequence
from functools import cache
from math import nan
from operator import mul
from typing import Any

from refimpl.bayes.records import Histogram, MultivariateNormal, Term
from refimpl.data import Table
from refimpl.errors import InvalidInput
from refimpl.estimators.bayes import BayesClassifier, KernelBayes
from refimpl.estimators.multinomial import MultinomialNB
from refimpl.exact import nearest_double, show
from refimpl.explanation.plots.canvas import PALE, Axes, Look, axes, gridlines, label, legend, matplotlib
from refimpl.explanation.plots.rows import (
    MARGIN,
    Names,
    axis_range,
    by_class,
    classes,
    classifier_of,
    given_rows,
    linspace,
    mark_dates,
    numeric,
    rug,
    scatter,
    with_attributes,
)
from refimpl.formulas import arguments as check
from refimpl.formulas import conditional_risk, kernel_density, normalise, zero_one_loss

DENSITY_POINTS, RISK_POINTS = 240, 200
MOST_IN_A_ROW = 4

TAILS = 0.15
"""A density gets a wider margin than other pictures."""

Heights = list[list[float]]

CONTOURS = (0.2, 0.5, 0.8)
"""A class's contours lie at these shares of its greatest density."""


def bayes_of(model: Any, X: Any, y: Any, attributes: Names, count: int) -> tuple[BayesClassifier, Table]:
    """`classifier_of`, for a Bayes classifier of numeric attributes."""
    if not isinstance(model, BayesClassifier) or isinstance(model, MultinomialNB):
        raise InvalidInput(
            f"this picture needs a Bayes classifier with densities, not a {type(model).__name__}"
        )
    fitted, table = classifier_of(model, X, y, attributes, count)
    assert isinstance(fitted, BayesClassifier)
    return fitted, table


def plot_densities(
    model: Any, X: Any = None, y: Any = None, *, attribute: str | None = None, ax: Axes | None = None
) -> Axes:
    """The class densities that a Bayes classifier estimates for one numeric attribute, over the rows X.

    Unless the model is fitted on just that attribute, a copy of it is. `NaiveBayes(density=...)` chooses
    the estimate.
    """
    if X is None:
        table = with_attributes(given_rows(model), attribute, 1)
    else:
        model, table = bayes_of(model, X, y, attribute, 1)
    ends, name = axis_range(numeric(table.attributes[0]), TAILS), table.names[0]
    if len(set(numeric(table.attributes[0]).keys) - {None}) < 2:
        raise InvalidInput(f"{name!r} has only one value, so it has no density")
    estimate, ax = model.estimates_[0], axes(ax)
    curves = _steps(ax, estimate) if isinstance(estimate, Histogram) else _curves(ax, model, table, ends)
    gridlines(ax)
    handles = [(curve, marker) for curve, marker in zip(curves, rug(ax, table), strict=False)]
    legend(ax, list(zip(handles, model.class_labels_, strict=True)), classes(table).name)
    label(ax, _title(model, estimate), name, "density in the class")
    ax.set_xlim(*ends)
    mark_dates(ax, table)
    return ax


def plot_density_map(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    attributes: Names = None,
    resolution: int = 40,
    ax: Axes | None = None,
) -> Axes:
    """A Bayes classifier's densities over two numeric attributes: p(x) shaded, and each class's as contours.

    Unless the model is fitted on just those attributes, a copy of it is.

    Source: Szwed, "Zmienne numeryczne: Przykład".
    """
    resolution = check.integer(resolution, "resolution", least=2, most=300)
    model, table = bayes_of(model, X, y, attributes, 2)
    xs, ys = (linspace(*axis_range(numeric(column), 2 * TAILS), resolution) for column in table.attributes)
    for skipped in model.skipped_:
        raise InvalidInput(f"{skipped.attribute!r} is {skipped.reason}, so there is no density on the plane")
    densities, priors, ax = _on_grid(model, xs, ys), list(map(nearest_double, model.priors_)), axes(ax)
    mixture = [
        [sum(map(mul, priors, point)) for point in zip(*rows, strict=True)]
        for rows in zip(*densities, strict=True)
    ]
    shading = ax.contourf(xs, ys, mixture, 10, cmap="Greys", vmax=2 * max(map(max, mixture)))
    handles = []
    for code, markers in enumerate(scatter(ax, table)):
        heights, look = densities[code], Look.of(code)
        if peak := max(map(max, heights)):
            levels = [share * peak for share in CONTOURS]
            ax.contour(xs, ys, heights, levels, colors=look.colour, linestyles=[look.dash], linewidths=1.3)
        handles.append((matplotlib("lines").Line2D([], [], **look.line), markers))
    legend(ax, list(zip(handles, model.class_labels_, strict=True)), classes(table).name)
    ax.figure.colorbar(shading, ax=ax, label="p(x)", location="bottom", fraction=0.05, aspect=40)
    label(ax, f"Class densities of {type(model).__name__}", *table.names)
    mark_dates(ax, table)
    return ax


def _on_grid(model: BayesClassifier, xs: list[float], ys: list[float]) -> list[Heights]:
    """Each class's density. For a product, or a mean of products, each side is evaluated just once."""
    if isinstance(model.estimates_[0], MultivariateNormal):
        points = [[model.working([x, y]).likelihoods for x in xs] for y in ys]
        return [[[nearest_double(at[c]) for at in row] for row in points] for c in range(len(model.priors_))]
    if isinstance(model, KernelBayes):
        return [
            _mean_of_kernels(xs, ys, terms[0]) for terms in model.working([xs[0], ys[0]]).factors[0].terms
        ]
    first, second = (attribute.name for attribute in model.attributes_)
    sides = zip(
        model.class_densities(first, xs).values(), model.class_densities(second, ys).values(), strict=True
    )
    return [[[x * y for x in across or ()] for y in up or ()] for across, up in sides]


def _mean_of_kernels(xs: list[float], ys: list[float], term: Term) -> Heights:
    def side(j: int, places: list[float]) -> Heights:
        height = cache(
            lambda x, centre: nearest_double(kernel_density(x, [centre], given["h"][j], given["kernel"]))
        )
        return [[height(x, row[j]) for row in given["sample"]] for x in places]

    given: Any = term.arguments
    across = side(0, xs)
    return [[sum(map(mul, at_x, at_y)) / len(at_x) for at_x in across] for at_y in side(1, ys)]


def _steps(ax: Axes, histogram: Histogram) -> list[Any]:
    edges = [nearest_double(edge) for edge in histogram.edges for _ in range(2)]
    curves = []
    for code, densities in enumerate(histogram.densities):
        heights = [0, *(nearest_double(density) for density in densities for _ in range(2)), 0]
        curves.append(_curve(ax, code, edges, heights))
    return curves


def _curves(ax: Axes, model: BayesClassifier, table: Table, ends: tuple[float, float]) -> list[Any]:
    own = [sorted({x for (x,) in points}) for points in by_class(table, numeric(table.attributes[0]).floats)]
    # A narrow peak stands at or among a class's own values, where an even grid may step over it.
    xs = sorted(
        {*linspace(*ends, DENSITY_POINTS), *(x for values in own for x in values[:: 1 + len(values) // 40])}
    )
    densities = model.class_densities(table.names[0], xs).values()
    return [_curve(ax, code, xs, heights or []) for code, heights in enumerate(densities)]


def _curve(ax: Axes, code: int, xs: list[float], heights: list[float]) -> Any:
    look = Look.of(code)
    ax.fill_between(xs, heights, color=look.colour, alpha=0.12, linewidth=0)
    return ax.plot(xs, heights, **look.line)[0]


def _title(model: BayesClassifier, estimate: Any) -> str:
    if isinstance(estimate, Histogram):
        width = show(estimate.edges[1] - estimate.edges[0], ".3g")
        alpha = model.get_params()["alpha"]
        return f"Histogram, bin width {width}" + (f", smoothed by α = {alpha}" if alpha else "")
    if not hasattr(estimate, "bandwidths"):
        return "Gaussian"
    low, high = (show(pick(estimate.bandwidths), ".2g") for pick in (min, max))
    return f"{estimate.kernel.capitalize()} kernel, h = {low if low == high else f'{low} to {high}'}"


def plot_risk(
    model: Any, X: Any = None, y: Any = None, *, attribute: str | None = None, ax: Axes | None = None
) -> Axes:
    """The conditional risk of each decision of a Bayes classifier along one attribute, over the rows X.

    Unless the model is fitted on just that attribute, a copy of it is. Without a `loss`, the loss is 0-1.
    """
    model, table = bayes_of(model, X, y, attribute, 1)
    xs = linspace(*axis_range(numeric(table.attributes[0]), MARGIN), RISK_POINTS)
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
    """From the posterior in doubles, which is much quicker than exactly. An unrecognised row leaves a gap.

    Source: Bayes lecture, "Klasyfikator Bayesa – przykład".
    """
    loss = model.loss_ or zero_one_loss(len(model.class_labels_))
    return [
        list(map(nearest_double, conditional_risk(loss, normalise(shares))))
        if any(shares)
        else [nan] * len(loss)
        for shares in model.predict_proba(rows)
    ]
