"""Matching query rows with the columns and values that a model was fitted on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from refimpl.data.cells import fold, is_collection
from refimpl.data.columns import Column
from refimpl.data.encode import Cells
from refimpl.data.sheet import Sheet, default_names, find_name, has_columns, plain_row, sheet_of
from refimpl.data.table import Attribute, Query, Table
from refimpl.data.wording import counted, listing
from refimpl.errors import InvalidInput


def align(X: Any, schema: tuple[Attribute, ...], target_name: str | None = None) -> Table:
    """X as a table with just the schema's columns and codes. Names decide, or else positions."""
    if isinstance(X, Table) and X.schema == schema:
        return X
    wanted = [attribute.name for attribute in schema]
    sheet = _sheet_of_table(X, wanted, target_name) if isinstance(X, Table) else sheet_of(X)
    columns: list[Column] = []
    unseen = {}
    for j, (attribute, place) in enumerate(zip(schema, _places(sheet, wanted, target_name), strict=True)):
        given = [None] * sheet.n_rows if place is None else sheet.columns[place]
        cells = Cells(attribute.name, given, sheet.origin)
        if attribute.values is None:
            columns.append(cells.dates() if attribute.is_date else cells.numeric())
        else:
            column, labels = cells.matched(attribute)
            columns.append(column)
            if labels:
                unseen[j] = labels
    return Table(tuple(columns), notes=sheet.notes, unseen=unseen)


def align_row(row: Any, schema: tuple[Attribute, ...], target_name: str | None = None) -> Query:
    """One row as a query: a list, a dict, an array, a series, or the cell of the only attribute."""
    if has_columns(row):
        table = align(row, schema, target_name)
        if len(table) != 1:
            raise InvalidInput(f"expected one row, not {len(table)}")
        return table.query(0)
    cells = [row] if len(schema) == 1 and not is_collection(row) else plain_row(row, "the row")
    if isinstance(cells, Mapping):
        return align([cells], schema, target_name).query(0)
    if len(cells) != len(schema):
        raise _wrong_width(len(cells), [attribute.name for attribute in schema])
    return tuple(map(Attribute.read, schema, cells))


def named_by_position(sheet: Sheet, every: Sequence[str], attributes: Sequence[str], target: str) -> Sheet:
    """Rows without a header, which have `every` column, all but the target, or only the attributes."""
    for names in (every, [name for name in every if name != target], attributes):
        if len(names) == len(sheet.columns):
            return replace(sheet, names=names)
    raise sheet.origin.error(
        f"a row has {counted(len(sheet.columns), 'cell')}, but the model takes {listing(attributes)} "
        f"of {len(every)} columns"
    )


def _sheet_of_table(table: Table, wanted: list[str], target: str | None) -> Sheet:
    """Where all names are made up, leaving out a column has shifted those after it."""
    if _is_positional(table.names, wanted):
        table = replace(table, target=None)
    sheet = sheet_of(table)
    if target is None or sheet.names != default_names(len(sheet.columns)):
        return sheet
    if not all(re.fullmatch("x[0-9]{1,6}", name) for name in [*wanted, target]):
        return sheet
    last, target_at = max(int(name[1:]) for name in wanted), int(target[1:])
    if len(sheet.columns) <= last:
        return named_by_position(sheet, default_names(max(last, target_at) + 1), wanted, target)
    if target_at < last and (table.target is None or table.target.name != target):
        raise InvalidInput(
            f"the rows have no header, so it is unclear whether {target!r} is their target; "
            f"read them with target={target!r} if it is, and otherwise ignore all but the attributes"
        )
    return sheet


def _is_positional(found: Sequence[str], wanted: list[str]) -> bool:
    """Whether one side has real names, and the other just as many made-up ones."""
    made_up = default_names(len(wanted)) in (wanted, found)
    return made_up and len(found) == len(wanted) and {*map(fold, found)}.isdisjoint(map(fold, wanted))


def _places(sheet: Sheet, wanted: list[str], target: str | None) -> Sequence[int | None]:
    """Where in the sheet each attribute is; None if no row mentions it."""
    if sheet.names is not None and (sheet.sparse or not _is_positional(sheet.names, wanted)):
        return _places_by_name(sheet, wanted, target)
    if len(sheet.columns) == len(wanted):
        return range(len(wanted))
    if not sheet.n_rows:
        return [None] * len(wanted)
    if len(sheet.columns) == 1 and sheet.n_rows == len(wanted):
        raise InvalidInput("X looks like a single row; pass a list of rows, as in [row]")
    raise _wrong_width(len(sheet.columns), wanted)


def _places_by_name(sheet: Sheet, wanted: list[str], target: str | None) -> list[int | None]:
    names = sheet.names or ()
    position = {name: j for j, name in enumerate(names)}
    # A column that is one attribute's as spelled is not another's regardless of case.
    spare = sorted(position.keys() - {*wanted, target})
    for name in wanted:
        if name not in position and (alike := find_name(name, spare)) is not None:
            position[name] = position[spare[alike]]
    places = list(map(position.get, wanted))
    if absent := listing(name for name in wanted if name not in position):
        if not sheet.sparse:
            raise sheet.origin.error(f"the model needs the column {absent}; found {listing(names)}")
        if unknown := listing(name for name in spare if position[name] not in places):
            raise InvalidInput(f"the model has no attribute {unknown}; it has {listing(wanted)}")
    return places


def _wrong_width(width: int, wanted: list[str]) -> InvalidInput:
    cells, attributes = counted(width, "cell"), counted(len(wanted), "attribute")
    return InvalidInput(f"a row has {cells}, but the model has {attributes}: {listing(wanted)}")
