"""A file as text: its lines, their cells as CSV or TSV, those packed by column, and the limits on size."""

import csv
import os
import re
import sys
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, dropwhile, islice, repeat
from operator import add, contains
from typing import IO, Any

from refimpl.data.cells import is_collection
from refimpl.data.wording import counted, quoted
from refimpl.errors import InvalidInput

MAX_FILE_BYTES = 2**30
MAX_CELLS = 100_000_000
MAX_CELL_LENGTH = 10_000_000

Source = str | os.PathLike[str] | IO[Any]

Record = tuple[int, list[str]]
"""The number of the line on which a record starts, and its cells."""

SAMPLE_SIZE = 60
"""The delimiter and the header are found from this many records."""

_HEAD_LINES = 1000
"""Those records are looked for within this many lines."""

_DELIMITERS = "\t;,|"
"""The first wins a tie: beside tabs or semicolons, commas are decimal commas."""

_BLOCK_BYTES = 2**20
_BLOCK_CELLS = 10_000


def name_of(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", "the file"))


def read_lines(source: Source, encoding: str = "utf-8") -> list[str]:
    """The lines of a path, of standard input ("-") or of an open file, without their ends."""
    name = name_of(source)
    try:
        content = _read(source, name)
        text = content if isinstance(content, str) else content.decode(encoding)
    except OSError as error:
        raise InvalidInput(f"{name}: {error.strerror or error}") from None
    except LookupError:
        raise InvalidInput(f"there is no text encoding named {encoding!r}") from None
    except UnicodeError as error:
        line = getattr(error, "object", b"").count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InvalidInput(
            f"{name}, line {line}: the text is not {encoding}; save it as CSV (UTF-8), or pass its "
            "--encoding, such as cp1250 (Polish Windows), cp1252 (German or English Windows) or utf-16"
        ) from None
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InvalidInput(
            f"{name}, line {line}: there is a NUL character; "
            "save a workbook as CSV (UTF-8) or, if the file is UTF-16, pass --encoding utf-16"
        )
    # macOS may store ł or ü as a letter and an accent; it is the same label.
    return unicodedata.normalize("NFC", text).split("\n")


def _read(source: Source, name: str) -> bytes | str:
    if hasattr(source, "read"):
        return _read_within_limit(source, name)
    if not isinstance(source, str | os.PathLike):
        hint = "; for data in Python, use make_table" * is_collection(source)
        raise InvalidInput(f"expected a path or an open file, not a {type(source).__name__}{hint}")
    if source == "-":
        return _read_within_limit(getattr(sys.stdin, "buffer", sys.stdin), name) if sys.stdin else ""
    _check_size(os.stat(source).st_size, name)
    with open(source, "rb") as file:
        return _read_within_limit(file, name)


def _read_within_limit(file: Any, name: str) -> bytes | str:
    blocks, size = [], 0
    while block := file.read(_BLOCK_BYTES):
        blocks.append(block)
        size += len(block)
        _check_size(size, name)
    content: bytes | str = block.join(blocks)
    return content


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InvalidInput(f"{name}: the file is past the limit of {MAX_FILE_BYTES:,} bytes")


def check_cell_count(n_cells: int, file: str) -> None:
    """Refuse a table that is past the limit."""
    if n_cells > MAX_CELLS:
        raise InvalidInput(f"{file}: the table is past the limit of {MAX_CELLS:,} cells")


# The syntax of CSV and TSV: which delimiter a file has, and how its lines divide into cells


class Records:
    """Delimited lines, as records. Lines without any cell, and empty rows at the end, are none."""

    def __init__(self, lines: Sequence[str], file: str, delimiter: str | None = None) -> None:
        self.file, self.delimiter = file, delimiter or _find_delimiter(lines)
        if self.delimiter == " ":
            lines = [line.replace("\t", " ").strip() for line in lines]
        elif self.delimiter == "\t" and _has_equal_tabs(lines):
            lines = [_with_stray_quotes_as_text(line) if '"' in line else line for line in lines]
        self.lines = list(lines)
        while self.lines and self.is_empty(len(self.lines)):
            self.lines.pop()

    def is_empty(self, line: int) -> bool:
        """Whether a line has no cells, or only empty ones."""
        return all(cell.strip() in ("", '""') for cell in self.lines[line - 1].split(self.delimiter))

    def sample(self, after: int = 0) -> list[Record]:
        """The first records after a line that are not empty, without their padding."""
        return list(islice(self._filled(after), SAMPLE_SIZE))

    def _filled(self, after: int) -> Iterator[Record]:
        for line, cells in self._after(after):
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped

    def last_line_of(self, start: int) -> int:
        """The line on which the record that starts on this one ends."""
        return start + "".join(next(self._after(start - 1))[1]).count("\n")

    def columns(self, after: int, names: Sequence[str]) -> tuple[list[str], Sequence[int]]:
        """The packed columns of the records after a line, and the line on which each record starts."""
        body, width = self.lines[after:], len(names)
        if self._divides_plainly(body, width):
            return pack_lines(body, self.delimiter, width, self.file), range(after + 1, len(self.lines) + 1)
        numbers = array("L")

        def rows() -> Iterator[list[str]]:
            for line, cells in self._after(after):
                numbers.append(line)
                yield cells if len(cells) == width else self._resized(cells, names, line)

        return pack_rows(rows(), width, self.file), numbers

    def _divides_plainly(self, lines: Sequence[str], width: int) -> bool:
        """Whether each line is a row of this width, with nothing in it for the csv module to do."""
        return (
            width > 1
            and self.delimiter != " "
            and not any(map(contains, lines, repeat('"')))
            and set(map(str.count, lines, repeat(self.delimiter))) == {width - 1}
            and max(map(len, lines)) <= MAX_CELL_LENGTH
        )

    def _resized(self, cells: list[str], names: Sequence[str], line: int) -> list[str]:
        """A row of another width. Only empty cells may be dropped, and only unnamed ones added."""
        width = len(names)
        if "".join(cells[width:]).strip() or (any(names[len(cells) :]) and "".join(cells).strip()):
            raise InvalidInput(
                f"{self.file}, line {line}: the row that starts with {quoted(cells[0])} has "
                f"{counted(len(cells), 'cell')}, but the header has {width}"
            )
        return (cells + [""] * width)[:width]

    def _reader(self, lines: Iterable[str], strict: bool) -> Any:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def _after(self, skipped: int) -> Iterator[Record]:
        lines = map(add, islice(self.lines, skipped, None), repeat("\n"))
        reader, end = self._reader(lines, strict=False), skipped
        last = len(self.lines)
        try:
            for cells in reader:
                start, end = end + 1, skipped + reader.line_num
                if end > start or end == last:
                    self._check_quotes(start, end, len(cells))
                if len(cells) > 1 or self.lines[start - 1].strip():
                    yield start, cells
        except csv.Error:
            limit = f"{MAX_CELL_LENGTH:,} characters"
            raise InvalidInput(f"{self.file}, line {end + 1}: a cell is past the limit of {limit}") from None

    def _check_quotes(self, start: int, end: int, width: int) -> None:
        """Refuse a record in which a stray quote has swallowed the rows after it, or the end of the file."""
        lines, place = self.lines[start - 1 : end], f"{self.file}, line {start}"
        if self.delimiter == "\t" and lines[1:] and all(0 < line.count("\t") == width - 1 for line in lines):
            raise InvalidInput(f"{place}: a quotation mark joins the rows up to line {end} into one")
        try:
            next(self._reader(map(str.rstrip, lines), strict=True))
        except csv.Error as error:
            if end > start or "end of data" in str(error):
                raise InvalidInput(f"{place}: a quotation mark opens a cell, but none closes it") from None

    def regularity(self) -> int:
        """How many of the first records have the commonest number of cells; 0 if they are one column."""
        sample = []
        with suppress(InvalidInput):
            for _, cells in islice(self._filled(0), SAMPLE_SIZE):
                sample.append(cells)
        # Tabs that only pad another delimiter or the end of a line divide nothing.
        divided = [cells for cells in sample if any(cells[1:]) and not cells[0].endswith((",", ";"))]
        n_lone = sum(len(cells) == 1 for cells in sample)
        n_alike = max(Counter(map(len, divided)).values(), default=0)
        return n_alike if n_alike and (n_alike > n_lone or len(sample[0]) > 1) else 0


@contextmanager
def long_cells() -> Iterator[None]:
    """Let the csv module read cells as long as documents."""
    before = csv.field_size_limit(MAX_CELL_LENGTH)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def _find_delimiter(lines: Sequence[str]) -> str:
    """The delimiter that gives the most records the same number of cells. A lone column has a comma."""
    head = lines[:_HEAD_LINES]
    text = "".join(head)
    if not (present := [delimiter for delimiter in _DELIMITERS if delimiter in text]) or present == [","]:
        return ","
    fits = {delimiter: Records(head, "", delimiter).regularity() for delimiter in present}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] else ","


def _has_equal_tabs(lines: Sequence[str]) -> bool:
    """Whether all lines, but for titles and blank ones, have the same number of tabs."""
    body = filter(str.strip, dropwhile(lambda line: "\t" not in line, lines))
    return len(set(map(str.count, body, repeat("\t")))) == 1


def _with_stray_quotes_as_text(line: str) -> str:
    """A line of TSV in which every cell that is not properly quoted is so, with its own quotes as text."""
    return "\t".join(
        cell if re.fullmatch(r' *"(?:[^"]|"")*+" *|[^"]*', cell) else '"' + cell.replace('"', '""') + '"'
        for cell in line.split("\t")
    )


# A packed column is one string with a NUL, which no file may hold, before each cell. A string for each
# cell would take ten times the memory.


def unpack(column: str) -> list[str]:
    """The cells of a packed column."""
    return column[1:].split("\0") if column else []


def pack_rows(rows: Iterable[Sequence[str]], width: int, file: str) -> list[str]:
    """The packed columns of rows that all have this width."""
    return _pack((list(chain.from_iterable(block)) for block in _blocks(rows, width)), width, file)


def pack_lines(lines: Iterable[str], delimiter: str, width: int, file: str) -> list[str]:
    """The same, but quicker, for lines that the delimiter alone divides into `width` cells."""
    return _pack((delimiter.join(block).split(delimiter) for block in _blocks(lines, width)), width, file)


def _blocks(rows: Iterable[Any], width: int) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while block := list(islice(remaining, max(_BLOCK_CELLS // width, 16))):
        yield block


def _pack(blocks: Iterable[list[str]], width: int, file: str) -> list[str]:
    """Pack blocks of cells, which are in the order of the rows, without their padding."""
    columns: list[list[str]] = [[""] for _ in range(width)]
    n_cells = 0
    for cells in blocks:
        n_cells += len(cells)
        check_cell_count(n_cells, file)
        for j, parts in enumerate(columns):
            part = "\0".join(cells[j::width])
            has_blanks = part.split(maxsplit=1) != [part]
            parts.append("\0".join(map(str.strip, cells[j::width])) if has_blanks else part)
    return list(map("\0".join, columns))
