"""The options that say how to read a data file, for every verb that reads one."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Sequence

from refimpl.data import Nominal, Table, make_table
from refimpl.data.encode import settle_case
from refimpl.data.read import column_notes, one_column_message, read_sheet
from refimpl.data.sheet import Sheet, find_name
from refimpl.data.targets import with_known_target
from refimpl.data.weighing import with_weights, without_weightless
from refimpl.errors import InvalidInput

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
