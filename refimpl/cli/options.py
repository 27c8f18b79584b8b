"""The files that a command names, rows and loss matrices, and the options that say how to read them."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from refimpl.data import Nominal, Table, make_table
from refimpl.data.cells import is_number
from refimpl.data.delimited import read_delimited
from refimpl.data.encode import settle_case
from refimpl.data.read import column_notes, one_column_message, read_sheet
from refimpl.data.sheet import Sheet, find_name
from refimpl.data.targets import has_true_classes_as_rows, with_known_target
from refimpl.data.text import Records, name_of, read_lines
from refimpl.data.weighing import with_weights, without_weightless
from refimpl.errors import InvalidInput
from refimpl.exact import rational

DATA_HELP = (
    "a CSV, TSV or ARFF file, a data set's name, or - for standard input; or a TOML file of parameters"
)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    """Add the options, but not the DATA argument itself."""
    add = parser.add_argument_group("reading files").add_argument
    add("--target", metavar="COL", help="the column to predict (default: the last)")
    add("--weight", metavar="COL", help="the column that says how many rows each row counts as")
    add("--ignore", action="append", default=[], metavar="COL", help="leave out these columns")
    add("--nominal", action="append", default=[], metavar="COL", help="take these columns' cells as labels")
    add("--values", action="append", default=[], metavar="COL=A,B", help="all of a column's values, in order")
    add("--missing", action="append", default=[], metavar="TEXT", help="one more cell that means missing")
    add("--case", choices=["merge", "keep"], help="what to do with labels that differ only in letter case")
    add("--encoding", default="utf-8", metavar="NAME", help="such as cp1250 (default: utf-8)")
    add("--delimiter", metavar="CHAR", help="a character, `tab` or `space` (default: found out)")
    add("--decimal", metavar="MARK", help="the decimal mark, a point or a comma (default: found out)")
    add("--header", type=int, metavar="LINE", help="the header's line, or 0 for none (default: found out)")


def load_table(arguments: argparse.Namespace, path: str) -> Table:
    """A file of training rows. Notes on it go to standard error."""
    return training_table(arguments, load_sheet(arguments, path))


def training_table(arguments: argparse.Namespace, sheet: Sheet, *, documents: bool = False) -> Table:
    """The training rows of a file that has been read. `documents` need no notes on their labels."""
    if sheet.names and len(sheet.names) == 1:
        raise sheet.origin.error(one_column_message(sheet.names[0]))
    table = make_table(
        sheet,
        target=-1 if arguments.target is None else arguments.target,
        weight=arguments.weight,
        ignore=_columns(arguments.ignore, sheet),
        nominal=_columns(arguments.nominal, sheet),
        values=dict(map(_declaration, arguments.values)),
        case=arguments.case or ("keep" if documents else None),
    )
    assert table.target is not None
    if documents and not arguments.case and isinstance(table.target, Nominal):
        settle_case(table.target, None, sheet.origin)
    table = without_weightless(with_known_target(table))
    if not len(table):
        raise sheet.origin.error("there are no rows with a target to learn from")
    print_notes([*table.notes, *([] if documents else column_notes(table, sheet.origin))])
    return table


def holds_parameters(path: str) -> bool:
    """Whether DATA is a model's given parameters, and not rows."""
    return path.lower().endswith(".toml")


def load_sheet(arguments: argparse.Namespace, path: str) -> Sheet:
    """A file's cells, untyped: test or query rows, which a fitted model reads by its own columns."""
    if holds_parameters(path):
        raise InvalidInput(f"{path} holds a model's parameters, but rows are needed here")
    if re.fullmatch(r"\w[\w-]*", path) and (os.path.isdir(path) or not os.path.exists(path)):
        from refimpl.data.datasets import named_sheet

        return named_sheet(path).with_missing(arguments.missing)
    sheet = read_sheet(
        path,
        encoding=arguments.encoding,
        delimiter=arguments.delimiter,
        decimal=arguments.decimal,
        header=arguments.header,
    )
    return sheet.with_missing(arguments.missing)


def load_test_sheet(arguments: argparse.Namespace, path: str) -> Sheet:
    """Like `load_sheet`, with the weights of --weight if the file has that column."""
    sheet = load_sheet(arguments, path)
    if arguments.weight is None:
        return sheet
    if (column := find_name(arguments.weight, sheet.names or ())) is not None:
        return with_weights(sheet, sheet.cells(column))
    if sheet.weights is None:
        print_notes([f"{path} has no column {arguments.weight!r}, so each of its rows weighs 1"])
    return sheet


def print_notes(notes: Iterable[str]) -> None:
    """Print notes on standard error."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def _columns(given: Sequence[str], sheet: Sheet) -> list[str]:
    """The columns that an option names. It may be repeated, or list several with commas."""
    return [name for text in given for name in ([text] if text in (sheet.names or ()) else text.split(","))]


def _declaration(text: str) -> tuple[str, list[str]]:
    column, equals, values = text.partition("=")
    if not equals:
        raise InvalidInput(f"--values takes COL=A,B,..., not {text!r}")
    return column, [value.strip() for value in values.split(",") if value.strip()]


def parse_folds(text: str) -> int | str:
    """The value of --cv."""
    if text.lower() != "loo" and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number of folds or loo, not {text!r}")
    return int(text) if text.isdecimal() else "loo"


# The file behind --loss: a row per decision and a column per true class


def read_loss(path: str, encoding: str, decimal: str | None) -> Any:
    """A bare square of numbers as lists; with classes above it, and perhaps beside it, as dicts."""
    sheet = _loss_sheet(path, encoding, decimal)
    # A column with no number in it names the rows, wherever it stands.
    columns = sorted((column for column in sheet.columns if any(column[1:] or column)), key=_has_numbers)
    cells = zip(*columns, strict=True)
    rows = [(line, row) for line, row in zip(sheet.origin.lines, cells, strict=True) if any(row)]
    top, height, width = rows[0][1], len(rows), len(rows[0][1])
    if height == width and is_number(top[0]):
        return [_losses(row, f"{sheet.origin.file}, line {line}") for line, row in rows]
    if height < 2 or all(map(is_number, top)):  # a row of numbers could be classes, or losses
        raise sheet.origin.error(
            f"a loss matrix has a row per decision and a column per true class, but this is {height}×{width}"
            "; unless it is square, name the classes above it and the decisions beside it"
        )
    is_beside = height != width + 1 or not top[0] or not all(_has_numbers(row[:1]) for _, row in rows[1:])
    start = int(is_beside or set(top[1:] or top) <= {row[0] for _, row in rows[1:]})
    above = list(top[start:])
    beside = [row[0] for _, row in rows[1:]] if start else above
    losses = [_losses(row[start:], f"{sheet.origin.file}, line {line}") for line, row in rows[1:]]
    if len(set(above)) < len(above) or len(set(beside)) < len(beside):
        raise sheet.origin.error("the loss matrix has two rows or two columns of the same name")
    if start and has_true_classes_as_rows(top[0]):
        above, beside, losses = beside, above, list(map(list, zip(*losses, strict=True)))
    return {label: dict(zip(above, row, strict=True)) for label, row in zip(beside, losses, strict=True)}


def _loss_sheet(path: str, encoding: str, decimal: str | None) -> Sheet:
    """Every row below any title. The classes may be numbers, so the header cannot be told by its looks."""
    lines, file = read_lines(path, encoding), name_of(path)
    records = Records(lines, file)
    wide = (line for line, cells in records.sample() if any(cells[1:]) and not cells[0].startswith("#"))
    titles = next(wide, 1) - 1
    return read_delimited([""] * titles + lines[titles:], file, records.delimiter, decimal, header=0)


def _has_numbers(cells: Sequence[str]) -> bool:
    """Whether any cell is a decimal number or a fraction."""
    return any(is_number(cell.partition("/")[0]) for cell in cells)


def _losses(cells: Sequence[str], place: str) -> list[Fraction]:
    try:
        return [rational(cell, "a loss") for cell in cells]
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from None
