"""The layout of a CSV or TSV file: its header, and what spreadsheets, R and pandas put around the data."""

import re
from collections.abc import Sequence
from math import isclose

from refimpl.data.cells import MISSING_NUMBER_TEXT, is_missing
from refimpl.data.dates import looks_like_date
from refimpl.data.decimals import DecimalMarks, could_be_number
from refimpl.data.sheet import LazyColumns, Sheet, default_names
from refimpl.data.text import Record, Records, long_cells, unpack
from refimpl.data.wording import Origin, quoted
from refimpl.errors import InvalidInput

_REMEDY = "pass --header with the header's line number, or --header 0 if none of the files has one"
_ENOUGH_ROWS = 5

_TOTALS = {"total", "totals", "grand total", "sum", "suma", "razem", "ogółem"}
_TOTALS |= {"summe", "gesamt", "gesamtergebnis", "gesamtsumme"}
_MEANS = {"average", "averages", "avg", "mean", "średnia", "mittelwert", "durchschnitt"}

_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_ROLES = {"", "c", "class", "m", "meta", "i", "ignore", "w", "weight"}


def read_delimited(
    lines: list[str], file: str, delimiter: str | None, decimal: str | None, header: int | None
) -> Sheet:
    """The table in these lines. What is None is found out; `header` is a line number, or 0 for none."""
    if hint := re.fullmatch(r'"?sep=([,;|\t])"?[,;\t ]*', lines[0]):  # Excel's way of naming the delimiter
        delimiter, lines[0] = delimiter or hint[1], ""
    notes: list[str] = []
    with long_cells():
        records = Records(_without_r_na(lines), file, delimiter)
        names, last_line = _header(records, header, notes)
        packed, row_lines = records.columns(last_line, names)
    origin = Origin(file, row_lines)
    if header != 0:
        _refuse_recurring_names(names, packed, origin, last_line, is_given=header is not None)
    kept = [j for j, name in enumerate(names) if name or _keeps_unnamed(j, unpack(packed[j]), file, notes)]
    packed, names = [packed[j] for j in kept], [names[j] or f"x{j}" for j in kept]
    marks = DecimalMarks(packed, names, origin, records.delimiter, decimal)
    columns = LazyColumns(len(names), marks.plain_cells)
    _refuse_totals(packed, columns, origin)
    return Sheet(names, columns, len(row_lines), origin, notes=tuple(notes), decimal_mark=marks.of_file)


def _without_r_na(lines: list[str]) -> list[str]:
    """The lines with ? for each bare NA, if all other words are quoted, as R writes them."""
    if not lines[0].startswith('"'):
        return lines
    parts = "\n".join(lines).split('"')
    bare = '"'.join(parts[::2])
    if "NA" not in bare or re.search(r"[^\W\deE]", re.sub("NaN|NA|Inf|TRUE|FALSE", "", bare)):
        return lines
    parts[::2] = bare.replace("NA", "?").split('"')
    return '"'.join(parts).split("\n")


# The header


def _header(records: Records, header: int | None, notes: list[str]) -> tuple[list[str], int]:
    """The columns' names, and the last line before the rows: the header's, or a rule of dashes under it."""
    sample, file = records.sample(), records.file
    if not sample:
        raise InvalidInput(f"{file}: the file is empty")
    if header == 0:
        return default_names(len(sample[0][1])), 0
    line = header or _find_header(records, sample)
    (start, cells), *below = records.sample(line - 1) or [(0, [])]
    if start != line:
        raise InvalidInput(f"{file}: there is no header on line {line}")
    if not header and line > sample[0][0]:
        notes.append(f"{file}: the header is on line {line}; what stands above it is left out")
    _refuse_orange_header(records, line)
    if _lacks_row_names(records, len(cells), below):
        cells = ["", *cells]
    rule = {j for j, cell in enumerate(below[0][1] if below else ()) if re.fullmatch("[-:]-+[-:]", cell)}
    last_line = below[0][0] if rule and rule >= _filled(cells) else records.last_line_of(line)
    return [" ".join(cell.split()) for cell in cells], last_line


def _find_header(records: Records, sample: Sequence[Record]) -> int:
    """The line of the first record that is no comment and names every column in use, but perhaps the first.

    If that record looks like data, the header is above it: it lacks a name, or it starts with #.
    """
    file, rows = records.file, [cells for _, cells in sample]
    in_use = _columns_in_use(rows[len(rows) // 2 :])
    full = next((i for i, row in enumerate(rows) if in_use <= _filled(row) and not _is_comment(row)), 0)
    mostly_filled = [i for i in range(full) if 2 * len(_filled(rows[i])) > len(rows[full])]
    at = next((i for i in [full, *reversed(mostly_filled)] if not any(_like_data(rows, i))), None)
    if at is None:
        first = min([full, *mostly_filled])
        raise _looks_like_data(file, sample[first][0], rows[first][_like_data(rows, first).index(True)])
    if rival := _rival(records, sample, at):
        raise InvalidInput(f"{file}: line {sample[at][0]} or line {rival} could be the header; {_REMEDY}")
    return sample[at][0]


def _like_data(rows: Sequence[list[str]], at: int) -> list[bool]:
    """For each cell of a row, whether it is ?, recurs in its column, or is a number above numbers."""
    row = rows[at]
    positions = row[1:] if row[0] == "" else row
    if len(row) > 2 and positions == list(map(str, range(len(positions)))):  # pandas' names for no names
        return [False] * len(row)
    others = [other for other in rows[at + 1 :] if other != row]
    below = [[other[j] for other in others if any(other[j : j + 1])] for j in range(len(row))]
    return [
        cell == "?" or cell in column or (_is_ordered(cell) and (not column or any(map(_is_ordered, column))))
        for cell, column in zip(row, below, strict=True)
    ]


def _is_ordered(cell: str) -> bool:
    return could_be_number(cell) or looks_like_date(cell)


def _is_comment(row: list[str]) -> bool:
    return row[0].startswith("#") and row[0] != "#"


def _filled(row: list[str]) -> set[int]:
    return {j for j, cell in enumerate(row) if cell}


def _columns_in_use(rows: Sequence[list[str]]) -> set[int]:
    """The columns after the first that have cells. A ragged row or two do not add one."""
    usual_width = sorted(map(len, rows))[(len(rows) - 1) // 2]
    return {j for row in rows for j in _filled(row[:usual_width])} - {0}


def _rival(records: Records, sample: Sequence[Record], at: int) -> int | None:
    """The line of a later record that follows a gap and is like nothing below, as under "Exported,today"."""
    rows = [cells for _, cells in sample]
    for i in range(at + 1, len(rows) - _ENOUGH_ROWS):
        if all(like_data := _like_data(rows, i)):
            return None
        if records.is_empty(sample[i][0] - 1) and not any(like_data) and all(_like_data(rows, i + 1)):
            return sample[i][0]
    return None


def _looks_like_data(file: str, line: int, cell: str) -> InvalidInput:
    return InvalidInput(f"{file}, line {line}: {quoted(cell)} looks like data, not a name; {_REMEDY}")


def _refuse_recurring_names(
    names: list[str], packed: list[str], origin: Origin, line: int, is_given: bool
) -> None:
    """Refuse a header that stands again among the rows and, unless it `is_given`, any name that does."""
    named = [j for j, name in enumerate(names) if name]
    recurring = [j for j in named if f"\0{names[j]}\0" in packed[j] + "\0"]
    if len(recurring) == len(named) > 1:
        rows = [{i for i, cell in enumerate(unpack(packed[j])) if cell == names[j]} for j in named]
        if repeats := set.intersection(*rows):
            place = f"{origin.file}, line {origin.lines[min(repeats)]}"
            raise InvalidInput(f"{place}: this row repeats the header; delete it")
    words = [names[j] for j in recurring if not names[j].isdigit()]  # pandas' names may recur
    if words and not is_given:
        raise _looks_like_data(str(origin.file), line, words[0])


def _refuse_orange_header(records: Records, line: int) -> None:
    if records.delimiter != "\t" or len(records.lines) < line + 2:
        return
    types, roles = ({cell.strip() for cell in text.split("\t")} for text in records.lines[line : line + 2])
    # A discrete column may list its values in place of its type.
    are_types = types & _ORANGE_TYPES and all(" " in cell for cell in types - _ORANGE_TYPES - {""})
    if are_types and roles <= _ORANGE_ROLES and roles & {"", "class"}:
        raise InvalidInput(
            f"{records.file}: lines {line + 1} and {line + 2} hold Orange's types and roles, not data; "
            "delete them, and pass --target, --nominal and --ignore instead"
        )


# Row names and totals


def _lacks_row_names(records: Records, width: int, rows: Sequence[Record]) -> bool:
    """Whether each row starts with a quoted name that the header has no cell for, as R writes a table."""
    return any(cells[-1] for _, cells in rows) and all(
        len(cells) == width + 1 and records.lines[line - 1].startswith('"') for line, cells in rows
    )


def _keeps_unnamed(j: int, cells: list[str], file: str, notes: list[str]) -> bool:
    """Whether an unnamed column is data. It is padding if empty, and the first may hold row names."""
    if not (filled := list(filter(None, cells))):
        return False
    are_labels = all(cell.isdigit() or not could_be_number(cell) for cell in filled)
    if j == 0 and are_labels and len(set(filled)) == len(filled):
        notes.append(f"{file}: the unnamed first column names the rows, and is left out")
        return False
    notes.append(f"{file}: column {j + 1} has no name, and is called 'x{j}'")
    return True


def _refuse_totals(packed: list[str], columns: Sequence[list[str]], origin: Origin) -> None:
    """Refuse a last row that is labelled as totals, or whose numbers sum or average their columns."""
    if len(origin.lines) < 2 or len(packed) < 2:
        return
    last = [column[column.rindex("\0") + 1 :] for column in packed]
    numbers = [j for j, cell in enumerate(last) if could_be_number(cell)]
    words = [j for j, cell in enumerate(last) if cell and not could_be_number(cell)]
    labels = [j for j in words if not is_missing(last[j])]
    place = f"{origin.file}, line {origin.lines[-1]}"
    if len(labels) == 1:
        word = last[labels[0]]
        label = word.lower().removesuffix(":")
        sums_up = label in _TOTALS or (label in _MEANS and any(_ends_in_mean(columns[j]) for j in numbers))
        if sums_up and unpack(packed[labels[0]]).count(word) == 1:
            raise InvalidInput(f"{place}: {word!r} marks a row of totals, which is not data; delete it")
    if numbers and not words and all(_ends_in_sum(columns[j]) for j in numbers):
        raise InvalidInput(f"{place}: this is a row of totals, which is not data; delete it")


def _ends_in_sum(cells: list[str]) -> bool:
    """Whether the last cell is the sum of the others, of which at least three are not 0."""
    *terms, total = _doubles(cells) or [0.0]
    return isclose(sum(terms), total, rel_tol=1e-12) and len(terms) - terms.count(0) >= 3


def _ends_in_mean(cells: list[str]) -> bool:
    """Whether the last cell is the mean of at least three others, to as many places as it has."""
    *terms, mean = _doubles(cells) or [0.0]
    if len(terms) < 3:
        return False
    places = len(cells[-1].partition(".")[2])
    return isclose(sum(terms) / len(terms), mean, abs_tol=10.0**-places / 2)


def _doubles(cells: list[str]) -> list[float]:
    """The known cells as doubles; none, unless they are all numbers."""
    try:
        return [float(cell) for cell in cells if cell not in MISSING_NUMBER_TEXT]
    except ValueError:
        return []
