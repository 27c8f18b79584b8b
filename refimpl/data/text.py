"""A file as lines of text, its cells packed by column, and the limits on its size."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from refimpl.data.cells import is_collection
from refimpl.errors import InvalidInput

MAX_FILE_BYTES = 2**30
MAX_CELLS = 100_000_000
MAX_CELL_LENGTH = 10_000_000

Source = str | os.PathLike[str] | IO[Any]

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
