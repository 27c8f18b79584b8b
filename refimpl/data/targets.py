"""The target, as classes or as numbers; test labels; and what a user gives for each class."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from refimpl.data.cells import is_missing_number, is_number
from refimpl.data.columns import Column, Nominal, Numeric
from refimpl.data.encode import Cells, in_order, infer_column
from refimpl.data.sheet import as_list, find_name, sheet_of, target_cells
from refimpl.data.table import UNSEEN, Attribute, Table
from refimpl.data.wording import counted, listing, quoted
from refimpl.errors import InvalidInput
from refimpl.exact import rational

FEW_CLASSES = 20
"""Up to this many distinct numbers may well be class labels."""


def infer_target(cells: Cells, notes: list[str]) -> Column:
    """Classes, as they were given, unless the cells are numbers that are many or not whole."""
    column = infer_column(cells, notes, dates=False)
    if isinstance(column, Nominal):
        return column if cells.origin.file else _classes(cells, column.values)
    if len(set(column.keys) - {None}) <= FEW_CLASSES and _is_whole(column):
        return _number_classes(cells)
    return replace(column, given=cells.given)


def _is_whole(column: Numeric) -> bool:
    return all(key is None or key == int(key) for key in set(column.keys))


def _number_classes(cells: Cells) -> Nominal:
    return _classes(cells, in_order(cell for cell in cells.distinct if not is_missing_number(cell)))


def _classes(cells: Cells, labels: tuple[Any, ...]) -> Nominal:
    """Text from Python is sorted as text, "10" before "9", as scikit-learn's scorers take it to be."""
    as_text = cells.origin.file is None and all(isinstance(label, str) for label in labels)
    return cells.nominal(tuple(sorted(labels)) if as_text else labels)


def as_classes(column: Column) -> Nominal:
    """A target as class labels."""
    if isinstance(column, Nominal):
        return column
    if len(set(column.keys) - {None}) > FEW_CLASSES and not _is_whole(column):
        raise InvalidInput(
            f"the target {column.name!r} is continuous, but a classifier needs classes; "
            "use a regression tree, choose another target, or make this one nominal"
        )
    return _number_classes(Cells(column.name, column.given or column.keys))


def as_numbers(column: Column) -> Numeric:
    """A target as numbers."""
    if isinstance(column, Numeric):
        return column
    for value in column.values:
        if not is_number(value) and not isinstance(value, bool):
            raise InvalidInput(f"the target {column.name!r} must be numeric here, but it has {quoted(value)}")
    return Cells(column.name, column.cells()).numeric()


def with_known_target(table: Table) -> Table:
    """The rows that have a target."""
    if table.target is None or not table.target.has_missing:
        return table
    cells = table.target.keys if isinstance(table.target, Numeric) else table.target.cells()
    known = [row for row, cell in enumerate(cells) if cell is not None]
    note = f"{len(table) - len(known)} of {len(table)} rows have no {table.target.name!r} and are left out"
    return replace(table.take(known), notes=(*table.notes, note))


def true_targets(X: Any, y: Any, target: Attribute) -> Column:
    """The column y, or else X's own target. Classes that the model lacks follow those that it has."""
    cells = _own_target(X, target.name) if y is None else Cells(target.name, target_cells(y).given)
    if target.values is None:
        return cells.numeric()
    column, unseen = cells.matched(target)
    if not unseen:
        return column
    # A separate y may be one of scikit-learn's folds, which can hold just one class.
    if y is None and min(column.codes) == len(target.values):
        raise cells.origin.error(
            f"no test row has one of the model's classes, {listing(target.values)}; "
            f"{target.name!r} is {listing(dict.fromkeys(unseen.values()))} there"
        )
    classes = (*target.values, *in_order(set(unseen.values())))
    return cells.matched(Attribute(target.name, classes))[0]


def _own_target(X: Any, name: str) -> Cells:
    sheet = sheet_of(X)
    if sheet.names is None:
        raise InvalidInput("there is no target: pass y, or a table that has one")
    place = find_name(name, sheet.names)
    if place is None and isinstance(X, Table) and X.target is not None:
        place = -1
    if place is None:
        raise sheet.origin.error(f"there is no target column {name!r}, only {listing(sheet.names)}")
    return Cells(name, sheet.columns[place], sheet.origin)


def distinct_labels(given: Any, name: str) -> list[Any]:
    """Names that a user gives, as a list."""
    items = list(as_list(given, name))
    if not all(isinstance(x, Hashable) and x is not None for x in items) or len(set(items)) < len(items):
        raise InvalidInput(f"{name} must be distinct labels, not {listing(items)}")
    return items


def in_class_order(given: Any, classes: Sequence[Hashable], name: str, kind: str = "classes") -> list[Any]:
    """One item per class, from a list in the classes' order or a dict by label.

    >>> in_class_order({"Yes": 0.9, "no": 0.1}, ["no", "yes"], "priors")
    [0.1, 0.9]
    """
    if not hasattr(given, "items"):
        items = list(as_list(given, name))
        if len(items) != len(classes):
            entries = counted(len(items), "entry", "entries")
            raise InvalidInput(f"{name} has {entries}, but the {kind} are {listing(classes)}")
        return items
    read = Attribute(name, tuple(classes)).read
    labels = [label for label, _ in given.items()]
    by_code = {read(label): item for label, item in given.items()}
    if len(labels) != len(classes) or len(by_code.keys() - {None, UNSEEN}) != len(classes):
        raise InvalidInput(
            f"{name} must name each of the {kind} {listing(classes)} once, not {listing(labels)}"
        )
    return [by_code[code] for code in range(len(classes))]


def loss_rows(loss: Any, classes: Sequence[Hashable]) -> dict[Hashable, tuple[Fraction, ...]]:
    """Each decision's loss in each true class, from nested lists, dicts or a frame.

    The decisions are the classes, and then any others. In lists, one more row is the decision "reject".
    """
    if hasattr(loss, "iterrows"):
        corner = f"{loss.index.name or ''} \\ {loss.columns.name or ''}"
        loss = loss if has_true_classes_as_rows(corner) else loss.T
    if hasattr(loss, "items"):
        read = Attribute("loss", tuple(classes)).read
        others = [label for label, _ in loss.items() if read(label) == UNSEEN]
        if len(list(loss.items())) - len(others) < len(classes):
            others = []  # a class is misspelt, and the error below says so
    else:
        loss = as_list(loss, "loss")
        others = ["reject"] * (len(loss) == len(classes) + 1 and "reject" not in classes)
    decisions = [*classes, *dict.fromkeys(others)]
    return {
        decision: tuple(rational(cell, "loss") for cell in in_class_order(row, classes, "a row of loss"))
        for decision, row in zip(decisions, in_class_order(loss, decisions, "loss"), strict=True)
    }


def has_true_classes_as_rows(corner: str) -> bool:
    r"""Whether the corner cell of a loss matrix, "rows \ columns", says that it is the other way round.

    >>> [has_true_classes_as_rows(text) for text in (r"True \ Predicted", "actual", "decided/true", "")]
    [True, True, False, False]
    """
    rows, _, columns = corner.lower().replace("/", "\\").partition("\\")
    true_class, decision = "true|truth|actual|prawdz|rzeczyw|wahr|tatsäch", "pred|deci|decyz|przewid|vorhers"
    return bool(re.search(true_class, rows) or re.search(decision, columns)) and not re.search(decision, rows)
