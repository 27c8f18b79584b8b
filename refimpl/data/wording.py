"""Places, counts, names and labels as they stand in messages and reports."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from refimpl.errors import InvalidInput


class Origin(NamedTuple):
    """Where cells came from, so that an error can point at one and give a remedy in the user's terms."""

    file: str | None = None
    lines: Sequence[int] = ()

    def error_at(self, row: int, column: str, message: str) -> InvalidInput:
        """An error that points at a cell. Lines of a file count from 1, and rows in Python from 0."""
        number = self.lines[row] if self.lines else row
        where = f"row {number}" if self.file is None else f"{self.file}, line {number}"
        return InvalidInput(f"{where}, column {column!r}: {message}")

    def error(self, message: str) -> InvalidInput:
        """An error that names the file, if there is one."""
        return InvalidInput(message if self.file is None else f"{self.file}: {message}")

    def option(self, name: str, value: str) -> str:
        """How to pass an option that takes a list."""
        from shlex import quote

        if self.file is None:
            return f"make_table(..., {name}=[{value!r}])"
        return f"--{name} {quote(value)} ({name}=[{value!r}] in Python)"


IN_PYTHON = Origin()


def counted(count: object, thing: str, things: str = "") -> str:
    """A count with its noun.

    >>> counted(1, "row"), counted(2, "row"), counted(0, "leaf", "leaves")
    ('1 row', '2 rows', '0 leaves')
    """
    return f"{count} {thing if str(count) == '1' else things or thing + 's'}"


def one_line(text: object) -> str:
    r"""The text with line breaks and other unprintable characters spelt out.

    >>> print(one_line("two\nlines"))
    two\nlines
    """
    line = str(text)
    return line if line.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def width_of(text: str) -> int:
    """The cells that text fills on a terminal."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(letter) in "WF" else not combining(letter) for letter in text)


def listing(items: Iterable[object], limit: int = 12) -> str:
    """The first few items, quoted, for a one-line message."""
    shown = list(map(quoted, items))
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit} more" if len(shown) > limit else "")


def quoted(item: object) -> str:
    """An item's repr, cut short if it is long."""
    text = repr(item)
    return text if len(text) <= 60 else f"{text[:57]}..."
