"""Decision regions, from far fewer predictions than points: Szwed, "Wykresy regionów decyzyjnych"."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import Any, TypeVar

from refimpl.data import UNSEEN, Attribute, Column, Nominal, Numeric, Table
from refimpl.errors import InvalidInput
from refimpl.estimators.multinomial import MultinomialNB
from refimpl.explanation.document import fitted_text
from refimpl.explanation.plots.canvas import GREY, PLAIN, Axes, Look, axes, label, legend, matplotlib
from refimpl.explanation.plots.rows import (
    MARGIN,
    Names,
    axis_range,
    classes,
    classifier_of,
    linspace,
    mark_dates,
    scatter,
    with_attributes,
)
from refimpl.formulas import arguments as check
from refimpl.learner import Classifier, Decision, Learner, answers, training_rows

MOST_VALUES = 30

COARSE = 32
"""At least this many points along each side are predicted outright."""

TIE, UNRECOGNISED = -1, -2
_NO_CLASS = {TIE: ("tie", "#e8e8e8", "\\\\"), UNRECOGNISED: ("unrecognised", "white", None)}

Answer = TypeVar("Answer")
Point = tuple[int, int]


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
    xs, ys, grid = _decision_grid(model, table, resolution)
    ax = axes(ax)
    drawn = _draw(ax, xs, ys, grid)
    names = _shown_decisions(model, table)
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


def _decision_grid(
    model: Any, table: Table, resolution: int
) -> tuple[list[float], list[float], list[list[int]]]:
    """xs, ys, and a row for each of ys: an index of `_shown_decisions`, TIE or UNRECOGNISED at each x."""
    least = 0 if isinstance(model, MultinomialNB) else -inf  # its attributes are counts
    xs, ys = (_side(column, resolution, least) for column in table.attributes)
    decisions = fill_grid(_predictor(model, table, xs, ys), resolution, _at_rows(table, xs, ys))
    return xs, ys, _codes(decisions)


def _shown_decisions(model: Any, table: Table) -> list[Any]:
    """The rows' classes, and then the model's other decisions, such as "reject"."""
    return list(dict.fromkeys([*classes(table).values, *getattr(model, "decisions_", ())]))


def _side(column: Column, resolution: int, least: float) -> list[float]:
    """Places along one side of the plane. A nominal value's place is its code."""
    if isinstance(column, Numeric):
        low, high = axis_range(column, MARGIN)
        return linspace(max(low, least), high, resolution)
    if not 0 < len(column.values) <= MOST_VALUES:
        raise InvalidInput(
            f"{column.name!r} has {len(column.values)} values; an axis takes 1 to {MOST_VALUES}"
        )
    return linspace(-0.499, len(column.values) - 0.501, resolution)


def _at_rows(table: Table, xs: list[float], ys: list[float]) -> list[Point]:
    """The points of the grid beside the rows. However small a region is, it mostly has a row in it."""
    places = {
        (bisect_left(ys, y), bisect_left(xs, x)) for x, y in table.rounded_queries() if None not in (x, y)
    }
    near = [(row - down, column - left) for row, column in places for down in (0, 1) for left in (0, 1)]
    return [point for point in near if min(point) >= 0 and max(point) < len(xs)]


def _predictor(
    model: Any, table: Table, xs: list[float], ys: list[float]
) -> Callable[[list[Point]], list[Decision]]:
    """The decisions at points of the grid. Along a nominal side many points are one query, asked once."""
    sides = zip(table.attributes, (xs, ys), strict=True)
    across, up = ([*map(round, side)] if isinstance(column, Nominal) else side for column, side in sides)
    known: dict[tuple[Any, Any], Decision] = {}

    def ask(points: list[Point]) -> list[Decision]:
        queries = [(across[column], up[row]) for row, column in points]
        if new := list({query for query in queries if query not in known}):
            known.update(zip(new, _decide(model, table, new), strict=True))
        return [known[query] for query in queries]

    return ask


def _decide(model: Any, table: Table, queries: list[tuple[Any, Any]]) -> list[Decision]:
    if not isinstance(model, Classifier):
        target = Attribute("the classes", classes(table).values)
        return [(_class_code(target, prediction),) for prediction in model.predict(queries)]
    columns = [
        Nominal(column.name, column.values, bytes(at))
        if isinstance(column, Nominal)
        else Numeric(column.name, at)
        for column, at in zip(table.attributes, zip(*queries, strict=True), strict=True)
    ]
    codes = list(map(_shown_decisions(model, table).index, model.decisions_))
    return [tuple(codes[i] for i in tied) for tied in answers(model, Table(tuple(columns)))]


def _class_code(target: Attribute, prediction: object) -> int:
    code = target.read(prediction)
    if code is None or code == UNSEEN:
        raise InvalidInput(f"the model predicts {prediction}, which is the class of none of the rows")
    return int(code)


def _codes(rows: list[list[Decision]]) -> list[list[int]]:
    """A code for each point. Ties that lie only along a boundary are no region, and go to the first class."""
    has_area = any(len(tied) > 1 for tied in set().union(*rows)) and any(
        len(tied) > 1 and tied == upper[i + 1] == lower[i] == lower[i + 1]
        for upper, lower in pairwise(rows)
        for i, tied in enumerate(upper[:-1])
    )
    return [[TIE if has_area and len(d) > 1 else d[0] if d else UNRECOGNISED for d in row] for row in rows]


def fill_grid(
    ask: Callable[[list[Point]], Sequence[Answer]], size: int, seeds: Iterable[Point]
) -> list[list[Answer]]:
    """The answers on a square grid, as `grid[row][column]`. `ask` takes many (row, column) points at once.

    A coarse lattice gives each point a first guess. Then the seeds are asked, and the points on both sides
    of every boundary, until no boundary moves. So a region is found in full if the lattice, a seed or
    another region's boundary touches it.
    """
    stride = max(1, size // COARSE)
    lattice = [*range(0, size - 1, stride), size - 1]
    points = [(row, column) for row in lattice for column in lattice]
    known = dict(zip(points, ask(points), strict=True))
    nearest = [min(lattice, key=lambda mark: abs(mark - place)) for place in range(size)]
    guesses = {row: [known[row, column] for column in nearest] for row in lattice}
    grid = [guesses[row].copy() for row in nearest]
    waiting = {*seeds, *_on_boundaries(grid)}
    while points := sorted(waiting - known.keys()):
        known.update(zip(points, ask(points), strict=True))
        changed = [(row, column) for row, column in points if grid[row][column] != known[row, column]]
        for row, column in changed:
            grid[row][column] = known[row, column]
        waiting = {near for point in changed for near in _around(point, size)}
    return grid


def _on_boundaries(grid: list[list[Answer]]) -> Iterator[Point]:
    for row, line in enumerate(grid):
        for column in range(1, len(grid)):
            if line[column - 1] != line[column]:
                yield from ((row, column - 1), (row, column))
        if row and grid[row - 1] != line:
            differing = [column for column, answer in enumerate(line) if grid[row - 1][column] != answer]
            yield from ((side, column) for column in differing for side in (row - 1, row))


def _around(point: Point, size: int) -> list[Point]:
    rows, columns = (range(max(place - 1, 0), min(place + 2, size)) for place in point)
    return [(row, column) for row in rows for column in columns]
