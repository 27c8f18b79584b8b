"""Counts, names and labels as they stand in messages and reports."""

from collections.abc import Iterable
from unicodedata import combining, east_asian_width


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
