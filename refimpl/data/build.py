"""Making a typed table from rows, arrays, frames or a sheet."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from refimpl.data.cells import is_collection, is_integer
from refimpl.data.columns import Column, Numeric
from refimpl.data.encode import Cells, infer_column, settle_case
from refimpl.data.sheet import Declared, Sheet, as_list, default_names, find_name, sheet_of, target_cells
from refimpl.data.table import Table
from refimpl.data.targets import infer_target
from refimpl.data.weighing import with_weights, without_weightless
from refimpl.data.wording import counted, listing
from refimpl.errors import InvalidInput

ColumnName = str | int
ColumnNames = ColumnName | Iterable[ColumnName]


def make_table(
    X: Any,
    y: Any = None,
    *,
    target: ColumnName | None = None,
    weight: Any = None,
    names: Sequence[str] | None = None,
    nominal: ColumnNames | bool = (),
    values: Mapping[Any, Sequence[Hashable]] | None = None,
    ignore: ColumnNames = (),
    missing: str | Iterable[Hashable] = (),
    case: str | None = "keep",
) -> Table:
    """A table from rows (lists or dicts), a dict of columns, an array or a data frame.

    Parameters:
        y: each row's target.
        target: the column of X that is the target instead. A column is given by name or by position.
        weight: each row's weight, or the column of X that holds it. Rows of weight 0 are left out.
        names: the columns' names, if X has none; by default x0, x1, and so on.
        nominal: the columns whose numbers or dates are labels; True for every attribute.
        values: for some columns, all their values, in order.
        ignore: the columns to leave out.
        missing: further cells that mean missing, besides None, NaN, "?" and "".
        case: "keep" or "merge" labels that differ only in letter case; None reports them as an error.

    >>> table = make_table([[1, "low"], [3, "high"]], ["no", "yes"], names=["doors", "price"],
    ...                    nominal=["doors"], values={"price": ["low", "fair", "high"]})
    >>> [attribute.values for attribute in table.schema]
    [(1, 3), ('low', 'fair', 'high')]
    """
    if case not in (None, "keep", "merge"):
        raise InvalidInput(f"case must be 'keep', 'merge' or None, not {case!r}")
    if y is not None and target is not None:
        raise InvalidInput("pass either y or target, not both")
    sheet = _named(sheet_of(X), names)
    dropped = _positions(sheet, ignore, "ignore")
    if weight is not None and not is_collection(weight):
        column = _position(sheet, weight, "weight")
        if target not in (None, -1) and column == _position(sheet, target, "target"):
            raise sheet.origin.error("the target cannot also be the weight")
        weight, dropped = sheet.cells(column), dropped | {column}
    sheet = with_weights(sheet, weight)
    if y is not None or (target is None and isinstance(X, Table) and X.target is not None):
        sheet, target = sheet if y is None else _with_target(sheet, y), -1
    if weight is not None:
        sheet = without_weightless(sheet)  # now, so that those rows settle no column's type or values
    kept = [j for j in range(len(sheet.columns)) if j not in dropped]
    goal = _target_position(sheet, target, kept)
    attributes = [j for j in kept if j != goal]
    labelled = set(attributes) if nominal is True else _positions(sheet, nominal, "nominal")
    types, notes = _declared_types(sheet, labelled, values or {}), list(sheet.notes)
    sheet = sheet.with_missing(_one_or_many(missing))
    columns = tuple(_column(sheet.cells(j), types.get(j), False, case, notes) for j in attributes)
    target_column = None if goal is None else _column(sheet.cells(goal), types.get(goal), True, case, notes)
    return Table(columns, target_column, tuple(notes), weights=sheet.weights)


def _column(
    cells: Cells, kind: Declared | None, is_target: bool, case: str | None, notes: list[str]
) -> Column:
    """A column of the declared kind, or else of the one that its cells show. A target of dates is nominal."""
    if isinstance(kind, tuple):
        return cells.declared(kind)
    if kind in ("numeric", "inferred"):
        given = cells.given if is_target else None
        return replace(cells.numeric(), given=given, inferred=kind == "inferred")
    if kind == "date" and not is_target:
        return cells.dates()
    infer = infer_target if is_target else infer_column
    column = infer(cells, notes) if kind is None else cells.nominal()
    if isinstance(column, Numeric):
        return replace(column, inferred=True) if cells.origin.file else column
    return column if case == "keep" else settle_case(column, case, cells.origin)


def _declared_types(sheet: Sheet, labelled: set[int], values: Mapping[Any, Any]) -> dict[int, Declared]:
    types = dict(sheet.declared)
    types |= {j: "nominal" for j in labelled if not isinstance(types.get(j), tuple)}
    for column, labels in values.items():
        types[_position(sheet, column, "values")] = tuple(as_list(labels, f"values[{column!r}]"))
    return types


def _named(sheet: Sheet, names: Sequence[str] | None) -> Sheet:
    if names is None:
        return replace(sheet, names=default_names(len(sheet.columns))) if sheet.names is None else sheet
    if len(names) != len(sheet.columns):
        raise sheet.origin.error(f"there are {len(names)} names for {len(sheet.columns)} columns")
    return replace(sheet, names=list(map(str, names)))


def _with_target(sheet: Sheet, y: Any) -> Sheet:
    cells = target_cells(y)
    if len(cells.given) != sheet.n_rows:
        raise InvalidInput(f"X has {counted(sheet.n_rows, 'row')}, but y has {len(cells.given)}")
    names, name = sheet.names or (), cells.name or "class"
    while name in names:
        name += "_"
    return replace(sheet, names=[*names, name], columns=[*sheet.columns, cells.given])


def _target_position(sheet: Sheet, target: ColumnName | None, kept: list[int]) -> int | None:
    """Where the target is. -1 means the last column that is not ignored."""
    if target is None:
        return None
    position = kept[-1] if target == -1 and kept else _position(sheet, target, "target")
    if position not in kept:
        raise sheet.origin.error("the target cannot also be ignored")
    return position


def _position(sheet: Sheet, column: ColumnName, argument: str) -> int:
    names = sheet.names or ()
    if is_integer(column) and -len(names) <= column < len(names):
        return column % len(names)
    position = find_name(str(column), names)
    if position is None:
        raise sheet.origin.error(f"{argument}: there is no column {column!r}, only {listing(names)}")
    return position


def _positions(sheet: Sheet, columns: ColumnNames, argument: str) -> set[int]:
    """Where the columns that an argument lists are."""
    return {_position(sheet, column, argument) for column in _one_or_many(columns)}


def _one_or_many(items: Any) -> list[Any]:
    """The items of an argument that takes none, one or several."""
    return list(items) if is_collection(items) else [] if items is None or items is False else [items]
