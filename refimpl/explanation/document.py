"""What a worked solution is made of. Every string is plain text, except the sides of an equation.

Those are mathematics as the formulas' docstrings write it, such as `−Σ pᵢ · log₂ pᵢ`. That notation is its
own plain text, and `formats/tex.py` typesets it. Two marks ride along in it, for a user's name and for a
rounded number. They are control characters, which `one_line` takes out of every name.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from refimpl.data.wording import one_line, width_of
from refimpl.exact import Value

if TYPE_CHECKING:
    from refimpl.trees.tree import Tree

NAME = re.compile("\x02(.*?)\x03")
ROUNDED = "\x1a"

GAP = 2
"""The letters between two columns of a table."""

_LONGEST_WORD = 32
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Heading(NamedTuple):
    """Level 1 is a section, and level 2 a part of one."""

    text: str
    level: int = 1


class Paragraph(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Listing(NamedTuple):
    """Lines whose indentation matters. If they list a `tree`, a format that can draw it does so."""

    lines: Sequence[str]
    tree: "Tree | None" = None


class Equation(NamedTuple):
    """A chain of equal sides, and the value that they all have.

    A `remark` goes on with the sentence that the equation began, as in ", where n counts the rows."
    """

    sides: Sequence[str]
    value: Value | None = None
    remark: str = ""


class Figure(NamedTuple):
    """A number in a table: as it is shown, and as it is."""

    text: str
    value: Value


Cell = str | Figure


class Table(NamedTuple):
    """The first column names the rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


Block = Heading | Paragraph | Bullets | Listing | Equation | Table
Blocks = Iterator[Block]


class Column(NamedTuple):
    """A column's heading and cells as text. A column of numbers is set flush right."""

    texts: list[str]
    width: int
    is_numeric: bool


def columns_of(table: Table) -> Iterator[Column]:
    for cells in zip(table.header, *table.rows, strict=True):
        texts = [cell.text if isinstance(cell, Figure) else one_line(cell) for cell in cells]
        yield Column(texts, max(map(width_of, texts)), Figure in map(type, cells))


def panels(columns: list[Column], page_width: int) -> Iterator[list[Column]]:
    """A wide table as several narrow ones, each of which repeats the first column."""
    panel = columns[:2]
    for column in columns[2:]:
        if sum(kept.width + GAP for kept in panel) + column.width > page_width:
            yield panel
            panel = columns[:1]
        panel.append(column)
    yield panel


def name(label: object) -> str:
    """A user's attribute, value or class, marked so that it is never read as mathematics."""
    return f"\x02{one_line(label)}\x03"


def numbered(symbol: str, count: int) -> list[str]:
    """So many of a symbol, from 1.

    >>> numbered("D", 2)
    ['D₁', 'D₂']
    """
    return [symbol + str(number).translate(_SUBSCRIPTS) for number in range(1, count + 1)]


def plain(side: str) -> str:
    """The notation without its marks."""
    parts = NAME.split(side.replace(ROUNDED, ""))
    parts[::2] = [part.replace("⟦", "[").replace("⟧", "]") for part in parts[::2]]
    return "".join(parts)


def chain(sides: Sequence[str]) -> list[str]:
    """The sides, each after the first with its sign: ≈ next to a rounded number, and otherwise =."""
    links = (f"{'≈' if ROUNDED in before + side else '='} {side}" for before, side in pairwise(sides))
    return [sides[0], *links]


def fitted_text(text: object, width: int, most_lines: int = 2) -> str:
    """Any name in a few short lines. No word or number is broken, and an ellipsis marks what is cut."""
    lines = wrap(one_line(text), width, break_long_words=False, break_on_hyphens=False)
    longest = max(width, _LONGEST_WORD)
    shown = [line if len(line) <= longest else f"{line[:longest]}…" for line in lines[:most_lines]]
    return "\n".join(shown) + ("…" if lines[most_lines:] else "")
