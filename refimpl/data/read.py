"""Reading a table from a file, with notes on columns that are legal but probably not what was meant."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from refimpl.data.build import ColumnName, ColumnNames, make_table
from refimpl.data.cells import NOT_A_NUMBER, is_number
from refimpl.data.columns import Column, Nominal
from refimpl.data.delimited import read_delimited
from refimpl.data.sheet import Sheet
from refimpl.data.table import Table
from refimpl.data.text import Source, name_of, read_lines
from refimpl.data.wording import Origin, quoted
from refimpl.errors import InvalidInput

ENOUGH_ROWS = 8
"""In fewer rows than this, a column's values may all differ by chance."""

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}

_QUANTITY = r"[-+]?[$€£]?\s?[-+]?[0-9][0-9.,\s]*(%|[$€£]|°?[^\W\d]{1,3})?"
_SURELY_A_UNIT = r"[%$€£°]|zł"
"""Other letters may make a label of a number, as in 1st or 2b."""
_OTHER_DATE = r"\d\d?([-./])(\d\d?|[^\W\d]{3})\1(\d\d([ T].+)?|\d{4}[ T].+)|[A-Za-z]{3,9}\.? \d\d?, \d{4}"
"""Dates that are not read, such as those with two digits for the year."""
_MONTH = r"\d{4}[-/](0[1-9]|1[0-2])|\d\d?/\d{4}"
_TIME = r"(?i)\d+(:\d\d){1,2}([.,]\d+)?( ?[AP]M)?"


def read_table(
    source: Source,
    target: ColumnName | None = -1,
    *,
    weight: ColumnName | None = None,
    nominal: ColumnNames | bool = (),
    values: Mapping[Any, Sequence[Hashable]] | None = None,
    ignore: ColumnNames = (),
    missing: str | Iterable[Hashable] = (),
    case: str | None = None,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> Table:
    """The table in a CSV, TSV or ARFF file: a path, an open file, or "-" for standard input.

    The target is the last column unless it is named, or None. The options up to `case` are those of
    `make_table`. The delimiter, the decimal mark and the header's line (0 for none) are found out
    unless they are given. The delimiter "space" means any run of blanks.
    The table's `notes` say what was left out or looks doubtful.
    """
    sheet = read_sheet(source, encoding=encoding, delimiter=delimiter, decimal=decimal, header=header)
    table = make_table(
        sheet,
        target=target,
        weight=weight,
        nominal=nominal,
        values=values,
        ignore=ignore,
        missing=missing,
        case=case,
    )
    return replace(table, notes=(*table.notes, *column_notes(table, sheet.origin)))


def read_sheet(
    source: Source,
    *,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> Sheet:
    """A file's cells, untyped. A fitted model reads them by its own columns' types."""
    if delimiter is not None:
        delimiter = _DELIMITER_NAMES.get(str(delimiter), delimiter)
        if not isinstance(delimiter, str) or len(delimiter) != 1 or delimiter in '"\r\n':
            raise InvalidInput(f"delimiter must be one character, 'tab' or 'space', not {delimiter!r}")
    if decimal not in (None, ".", ","):
        raise InvalidInput(f"decimal must be '.' or ',', not {decimal!r}")
    if header is not None and (type(header) is not int or header < 0):
        raise InvalidInput(f"header must be a line number, or 0 for none, not {header!r}")
    lines, file = read_lines(source, encoding), name_of(source)
    first = next((text for line in lines if (text := line.strip()) and not text.startswith("%")), "")
    if file.lower().endswith(".arff") or first.lower().startswith(("@relation", "@attribute")):
        from refimpl.data.arff import read_arff

        return read_arff(lines, file)
    return read_delimited(lines, file, delimiter, decimal, header)


def one_column_message(name: str) -> str:
    """What to say of a file in which no delimiter was found."""
    return f"there is only one column, {quoted(name)}; if blanks divide the cells, pass --delimiter space"


def column_notes(table: Table, origin: Origin) -> Iterator[str]:
    """Notes on a table's columns."""
    for column in table.attributes:
        if _identifies_rows(column):
            yield (
                f"column {column.name!r} differs in every row, like an identifier; "
                f"leave it out with {origin.option('ignore', column.name)}"
            )
    if not table.attributes and table.target is not None and " " in table.target.name:
        yield one_column_message(table.target.name)
    if isinstance(table.target, Nominal) and len(table.target.values) == 1:
        yield f"the target {table.target.name!r} has only one value; is it the right column?"
    for column in table.columns:
        if isinstance(column, Nominal):
            yield from _notes_on_labels(column, origin)


def _identifies_rows(column: Column) -> bool:
    """Whether all cells differ, and are labels, or whole numbers that fill half their range or are IDs."""
    if len(column) < ENOUGH_ROWS:
        return False
    if isinstance(column, Nominal):
        return len(column.values) >= len(column) == len(set(column.codes)) and not column.has_missing
    # The first few rows settle most columns.
    if column.is_date or not all(map(_are_distinct_whole_numbers, (column.keys[:100], column.keys))):
        return False
    is_named_id = re.search(r"(^|[\W_])(?i:id)$|[a-z]I[dD]$", column.name) is not None
    return is_named_id or max(column.keys) - min(column.keys) < 2 * len(column)


def _are_distinct_whole_numbers(keys: Sequence[Any]) -> bool:
    return all(key is not None and key % 1 == 0 for key in keys) and len(set(keys)) == len(keys)


def _notes_on_labels(column: Nominal, origin: Origin) -> Iterator[str]:
    if len(column) and not column.values:
        yield f"column {column.name!r} is empty"
    for word in sorted(NOT_A_NUMBER.intersection(column.values)):
        option = origin.option("missing", word)
        yield f"column {column.name!r} has {word!r} as a label; if it means missing, pass {option}"
    labels = list(map(str, column.values))
    if not labels or is_number(labels[0]) or not re.search("[0-9]", labels[0]):
        return
    one = quoted(labels[0])
    if all(re.fullmatch(f"{_OTHER_DATE}|{_MONTH}", label) for label in labels):
        why = f"dates such as {one} are not read; to have it ordered, save them as 2024-12-31"
    elif all(re.fullmatch(_TIME, label) for label in labels):
        why = f"times such as {one} are not read; to have it ordered, save them as numbers, such as minutes"
    elif _have_units(labels):
        why = f"its numbers have units, as in {one}; to have it numeric, save it as plain numbers"
    else:
        return
    yield f"column {column.name!r} is nominal, since {why}"


def _have_units(labels: list[str]) -> bool:
    if not all(re.fullmatch(_QUANTITY, label) for label in labels):
        return False
    return len(labels) >= ENOUGH_ROWS or re.search(_SURELY_A_UNIT, labels[0]) is not None
