"""Decision regions: Szwed, "Wykresy regionów decyzyjnych"."""

from collections.abc import Sequence
from typing import Any

from refimpl.data import Nominal, Table
from refimpl.errors import InvalidInput
from refimpl.explanation.document import fitted_text
from refimpl.explanation.plots.canvas import GREY, PLAIN, Axes, Look, axes, label, legend, matplotlib
from refimpl.explanation.plots.grid import TIE, UNRECOGNISED, decision_grid, shown_decisions
from refimpl.explanation.plots.rows import Names, classes, classifier_of, mark_dates, scatter, with_attributes
from refimpl.formulas import arguments as check
from refimpl.learner import Classifier, Learner, training_rows

_NO_CLASS = {TIE: ("tie", "#e8e8e8", "\\\\"), UNRECOGNISED: ("unrecognised", "white", None)}


def plot_regions(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    attributes: Names = None,
    resolution: int = 600,
    ax: Axes | None = None,
) -> Axes:
    """The class that a classifier decides for at each point of a plane, under the rows X.

    Unless the model is fitted on just two attributes, a copy of it is fitted on the two named. Another
    library's model must be fitted on two numeric ones. `resolution` is the number of points along a side.
    """
    resolution = check.integer(resolution, "resolution", least=2, most=2000)
    if isinstance(model, Learner):
        model, table = classifier_of(model, X, y, attributes, 2)
    else:
        table = _rows_for_foreign_model(model, X, y, attributes)
    xs, ys, grid = decision_grid(model, table, resolution)
    ax = axes(ax)
    drawn = _draw(ax, xs, ys, grid)
    names = shown_decisions(model, table)
    entries: list[tuple[Any, object]] = [
        ((_swatch(code), markers), _entry(names[code], code in drawn))
        for code, markers in enumerate(scatter(ax, table))
    ]
    entries += [(_swatch(c), _entry(names[c], c in drawn)) for c in range(len(entries), len(names))]
    entries += [(_swatch(code), name) for code, (name, _, _) in _NO_CLASS.items() if code in drawn]
    legend(ax, entries, classes(table).name)
    least_risk = ", by least risk" if getattr(model, "loss_", None) else ""
    label(ax, f"Decision regions of {type(model).__name__}{least_risk}", *table.names)
    for axis, column in zip((ax.xaxis, ax.yaxis), table.attributes, strict=True):
        if isinstance(column, Nominal):
            axis.set_ticks(range(len(column.values)), [fitted_text(v, 12) for v in column.values], **PLAIN)
    ax.set(xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))
    mark_dates(ax, table)
    return ax


def _rows_for_foreign_model(model: Any, X: Any, y: Any, attributes: Names) -> Table:
    if not hasattr(model, "classes_") or getattr(model, "n_features_in_", 2) != 2:
        raise InvalidInput(
            f"this {type(model).__name__} is not a classifier that is fitted on two attributes"
        )
    return with_attributes(training_rows(Classifier(), X, y), attributes, 2)


def _entry(name: object, has_region: bool) -> object:
    """A class may be decided nowhere, or only on a line."""
    return name if has_region else [fitted_text(name, 22), "(no region)"]


def _draw(ax: Axes, xs: Sequence[float], ys: Sequence[float], grid: list[list[int]]) -> set[int]:
    """Fill and outline the region of each code in the grid, and return those codes."""
    codes = set().union(*grid)
    for code in sorted(codes):
        inside, (fill, hatch) = [[int(cell == code) for cell in row] for row in grid], _fill(code)
        region = ax.contourf(xs, ys, inside, [0.5, 1.5], colors=[fill], hatches=[hatch])
        region.set(edgecolor="#aaaaaa", linewidth=0)  # a hatch takes the colour of the edge
        if len(codes) > 1:
            ax.contour(xs, ys, inside, [0.5], colors=GREY, linewidths=0.7)
    return codes


def _fill(code: int) -> tuple[str, str | None]:
    return _NO_CLASS[code][1:] if code < 0 else (Look.of(code).tint, Look.of(code).hatch)


def _swatch(code: int) -> Any:
    fill, hatch = _fill(code)
    return matplotlib("patches").Patch(facecolor=fill, hatch=hatch, edgecolor="#aaaaaa", linewidth=0.5)
