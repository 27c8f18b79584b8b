"""The rows in a picture: choosing one or two attributes, fitting a model on those, and marking each row."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from refimpl.bayes.records import MultivariateNormal, Normal
from refimpl.data import Column, Nominal, Numeric, Table
from refimpl.data.dates import date_text
from refimpl.data.sheet import find_name
from refimpl.data.wording import counted, listing
from refimpl.errors import InvalidInput
from refimpl.exact import nearest_double
from refimpl.explanation.plots.canvas import MOST_CLASSES, Axes, Look, matplotlib
from refimpl.learner import Classifier, is_fitted, require_learner, scored_rows, training_rows, unfitted_copy

Names = str | Sequence[str] | None

MARGIN = 0.08
"""A range of values is widened on each side by this share of itself."""

LARGEST = 1e150
"""matplotlib squares coordinates, in doubles."""

MANY_ROWS = 2000
"""More marks than this are kept as pixels, so that an SVG or a PDF stays small."""

_ENLARGED = dict.fromkeys("^v<>PXd", 1.4)
"""These markers look smaller than a disc of the same size."""


def with_attributes(table: Table, attributes: Names, count: int) -> Table:
    """The table with just the named attributes, or as it is if it has the right number."""
    names = table.names if attributes is None else [attributes] if isinstance(attributes, str) else attributes
    places = [find_name(str(name), table.names) for name in names]
    if None in places:
        raise InvalidInput(
            f"there is no attribute {names[places.index(None)]!r}, only {listing(table.names)}"
        )
    if not len(places) == len(set(places)) == count:
        wanted = "one attribute; name it" if count == 1 else "two attributes; name them"
        raise InvalidInput(f"this picture shows {wanted}, out of {listing(table.names)}")
    return replace(table, attributes=tuple(table.attributes[place] for place in places if place is not None))


def classifier_of(model: Any, X: Any, y: Any, attributes: Names, count: int) -> tuple[Classifier, Table]:
    """A model of so many attributes, and the rows in its terms.

    A model that is fitted on just those is itself used. Otherwise a copy of it is fitted on them.
    """
    if not isinstance(model, Classifier):
        raise InvalidInput(f"this picture needs a classifier, not a {type(model).__name__}")
    if X is None:
        if len((table := given_rows(model)).attributes) != count:
            raise InvalidInput(
                f"this picture shows {counted(count, 'attribute')}, not {listing(table.names)}"
            )
        return model, table
    table = scored_rows(model, X, y) if is_fitted(model) else training_rows(model, X, y)
    shown = with_attributes(table, attributes, count)
    classes(shown)
    if not is_fitted(model) or shown.names != table.names:
        model = unfitted_copy(model).fit(shown)
    return model, shown


def given_rows(model: Any) -> Table:
    """What stands in for rows under given parameters: each class's mean, and unmarked rows 2.5σ from it."""
    if getattr(require_learner(model), "class_sizes_", ()) is not None:
        raise InvalidInput("give the rows X; only a model from given parameters is drawn without them")
    k, moments = len(model.class_labels_), dict[str, list[Any]]()
    for own in model.estimates_:
        if isinstance(own, Normal):
            moments[own.attribute] = list(zip(own.means, own.variances, strict=True))
        elif isinstance(own, MultivariateNormal):
            normals: list[Any] = list(zip(own.means, own.covariances, strict=True))
            moments = {name: [(m[j], s[j][j]) for m, s in normals] for j, name in enumerate(own.attributes)}

    def column(name: str, values: Any) -> Column:
        if values is not None:
            return Nominal(name, values, [len(values)] * 3 * k)
        spreads = [
            (nearest_double(mean), nearest_double(variance) ** 0.5) for mean, variance in moments[name]
        ]
        return Numeric(name, [mean + z * sd for z in (0, -2.5, 2.5) for mean, sd in spreads])

    target = Nominal(model.target_name_, tuple(model.class_labels_), [*range(k), *[k] * 2 * k])
    classes(table := Table(tuple(column(a.name, a.values) for a in model.attributes_), target))
    return table


def classes(table: Table) -> Nominal:
    """The target, if it has few enough classes to be told apart."""
    target = table.target
    assert target is not None
    if not isinstance(target, Nominal):
        raise InvalidInput(f"this picture needs classes, but {target.name!r} is numeric")
    if len(target.values) > MOST_CLASSES:
        raise InvalidInput(
            f"{target.name!r} has {len(target.values)} classes; a picture tells at most {MOST_CLASSES} apart"
        )
    return target


def numeric(column: Column) -> Numeric:
    if not isinstance(column, Numeric):
        raise InvalidInput(f"this picture needs a numeric attribute, but {column.name!r} is nominal")
    return column


def axis_range(column: Numeric, margin: float) -> tuple[float, float]:
    """The range of a column's values, widened on each side by a share of itself."""
    known = [value for value in column.floats if value is not None]
    if not known or max(map(abs, known)) > LARGEST:
        raise InvalidInput(f"{column.name!r} must have a value, and none beyond ±{LARGEST:g}, to be drawn")
    low, high = min(known), max(known)
    # matplotlib cannot draw a range that is within rounding of one value.
    room = max(margin * (high - low), 1e-12 * abs(low)) if low < high else abs(low) / 10 or 1
    return low - room, high + room


def mark_dates(ax: Axes, table: Table) -> None:
    """Give each axis of dates three even ticks: on whole days in a wide range, and else on milliseconds."""
    day = 86_400_000
    for axis, column in zip((ax.xaxis, ax.yaxis), table.attributes, strict=False):
        if isinstance(column, Numeric) and column.is_date:
            low, high = axis.get_view_interval()
            unit = day if high - low > 8 * day else 1
            ticks = [unit * round((low + share * (high - low) / 6) / unit) for share in (1, 3, 5)]
            axis.set_ticks(ticks, [date_text(tick).replace(" ", "\n") for tick in ticks], fontsize=8)


def linspace(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * step / (count - 1) for step in range(count)]


def by_class(table: Table, *columns: Sequence[Any]) -> list[list[tuple[Any, ...]]]:
    """For each class, its rows of the given columns, less those with a gap."""
    target = classes(table)
    groups: list[list[tuple[Any, ...]]] = [[] for _ in target.values]
    for code, *cells in zip(target.codes, *columns, strict=True):
        if None not in cells and code < len(groups):
            groups[code].append(tuple(cells))
    return groups


def scatter(ax: Axes, table: Table) -> list[Any]:
    """A marker for each row of two attributes. The result has a handle for each class."""
    size = max(3, min(36, 300 / len(table) ** 0.5))
    style: dict[str, Any] = {
        "edgecolors": "white",
        "linewidths": size / 50,
        "rasterized": len(table) > MANY_ROWS,
    }
    generator, handles = random.Random(0), []
    places = [_places(column, generator) for column in table.attributes]
    for code, points in enumerate(by_class(table, *places)):
        xs, ys, look = [x for x, _ in points], [y for _, y in points], Look.of(code)
        area = size * _ENLARGED.get(look.marker, 1)
        handles.append(ax.scatter(xs, ys, area, color=look.colour, marker=look.marker, zorder=3, **style))
    return handles


def _places(column: Column, generator: random.Random) -> Sequence[float | None]:
    """Rows with one nominal value are spread about its place, so that they do not hide each other."""
    if isinstance(column, Numeric):
        return column.floats
    return [
        None if code == len(column.values) else code + (generator.random() - 0.5) * 0.6
        for code in column.codes
    ]


def rug(ax: Axes, table: Table, colour: str | None = None) -> list[Any]:
    """Under the zero line, a row of markers for each class at its values of the one attribute."""
    groups, handles = by_class(table, numeric(table.attributes[0]).floats), []
    step = min(0.035, 0.3 / len(groups))
    for code, points in enumerate(groups):
        xs, look = sorted({x for (x,) in points}), Look.of(code)
        style: dict[str, Any] = {"color": colour or look.colour, "marker": look.marker, "linewidths": 0}
        style |= {"transform": ax.get_xaxis_transform(), "rasterized": len(xs) > MANY_ROWS}
        handles.append(ax.scatter(xs, [step * (len(groups) - code)] * len(xs), 14, **style))
    below = step * (len(groups) + 1)
    ax.set_ylim(bottom=-ax.get_ylim()[1] * below / (1 - below))
    _no_ticks_below_zero(ax)
    return handles


def same_height(axs: Sequence[Axes]) -> None:
    """Give panels with like rugs the scale of the tallest, so that they can be compared."""
    limits = max((ax.get_ylim() for ax in axs), key=lambda ends: ends[1])
    for ax in axs:
        ax.set_ylim(limits)
        _no_ticks_below_zero(ax)


def _no_ticks_below_zero(ax: Axes) -> None:
    top = ax.get_ylim()[1]
    ticks = matplotlib("ticker").MaxNLocator(7, steps=[1, 2, 5]).tick_values(0, top)
    ax.set_yticks([tick for tick in ticks if tick <= top])
