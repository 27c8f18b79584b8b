"""Plain text, for a terminal."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, zip_longest
from textwrap import TextWrapper, wrap

from refimpl.data.wording import one_line, width_of
from refimpl.explanation import document as doc

WIDTH = 100

_INDENT = "  "
_DEEPEST_HANG = 32
_WIDEST_CELL = 48
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}
_MATRIX = re.compile("⟦([^⟧\x02]*)⟧(?![^\x02]*\x03)")
_BREAK = re.compile(r" (?=[+−·<] )|(?<=[,;]) ")


def render(title: str, blocks: Iterable[doc.Block]) -> str:
    return f"{_underlined(title, '=')}\n\n{render_blocks(blocks)}"


def render_blocks(blocks: Iterable[doc.Block]) -> str:
    """Blank lines part the blocks, except in a run of equations that hold no matrix."""
    runs = groupby(blocks, key=lambda block: isinstance(block, doc.Equation) and not _has_matrix(block))
    return "\n\n".join(("\n" if together else "\n\n").join(map(_block, run)) for together, run in runs)


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text, level):
            return _underlined(text, "-" if level == 1 else "·")
        case doc.Paragraph(text):
            return _wrapped(text)
        case doc.Bullets(items):
            return "\n".join(_wrapped(item, "- ", "  ") for item in items)
        case doc.Listing(lines):
            return "\n".join(_INDENT + one_line(line) for line in lines)
        case doc.Equation([side], remark=remark) if remark:
            return _wrapped(doc.plain(side) + remark, _INDENT, _INDENT)
        case doc.Equation(sides):
            return "\n".join(_equation(sides))
        case doc.Table():
            columns = list(doc.columns_of(_with_short_cells(block)))
            return "\n\n".join(map(_panel, doc.panels(columns, WIDTH - len(_INDENT))))


def _has_matrix(equation: doc.Equation) -> bool:
    return any(map(_MATRIX.search, equation.sides))


def _underlined(text: str, rule: str) -> str:
    return f"{_wrapped(text)}\n{rule * min(width_of(one_line(text)), WIDTH)}"


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    wrapper = TextWrapper(WIDTH, first, rest, break_long_words=False, break_on_hyphens=False)
    return wrapper.fill(one_line(text))


def _equation(sides: Sequence[str]) -> list[str]:
    """As many sides to a line as fit, with further lines hung under the first sign."""
    left, *steps = doc.chain(sides)
    line = " ".join([_INDENT + left, *steps])
    if _fits(line):
        return _stacked(line)
    lines, width = [_INDENT + left], len(_INDENT) + width_of(doc.plain(left))
    hang = " " * (width + 1) if width < _DEEPEST_HANG else _INDENT * 3
    for position, step in enumerate(steps):
        if _fits(f"{lines[-1]} {step}") or (not position and len(hang) > width):
            lines[-1] += f" {step}"
        else:
            lines.append(hang + step)
    parts = (_stacked(line) if _MATRIX.search(line) else _folded(doc.plain(line), hang) for line in lines)
    return [row for part in parts for row in part]


def _fits(line: str) -> bool:
    return max(map(len, _stacked(line))) <= WIDTH


def _stacked(line: str) -> list[str]:
    """Text and matrices side by side. The text stands on the middle line."""
    if "⟦" not in line:
        return [doc.plain(line)]
    parts = [
        _matrix(part) if place % 2 else [doc.plain(part)] for place, part in enumerate(_MATRIX.split(line))
    ]
    height = max(map(len, parts))
    columns = []
    for lines in parts:
        blank, above = " " * width_of(lines[0]), (height - len(lines)) // 2
        columns.append([blank] * above + lines + [blank] * (height - above - len(lines)))
    return ["".join(row).rstrip() for row in zip(*columns, strict=True)]


def _matrix(entries: str) -> list[str]:
    rows = [doc.plain(row).split(", ") for row in entries.split("; ")]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    brackets = ["[]"] if len(rows) == 1 else ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"]
    lines = ("  ".join(map(str.rjust, row, widths)) for row in rows)
    return [f"{pair[0]}{line}{pair[1]}" for pair, line in zip(brackets, lines, strict=True)]


def _folded(line: str, hang: str) -> list[str]:
    """A long line, broken before a sign or after a comma, inside as few brackets as can be."""
    lines, depth = [], 0
    while len(line) > WIDTH:
        depths = list(accumulate((_NESTING.get(letter, 0) for letter in line[:WIDTH]), initial=depth))
        gaps = [
            gap.start() for gap in _BREAK.finditer(line[: 2 * WIDTH], len(hang) + 2) if gap.start() <= WIDTH
        ]
        if not gaps:
            break
        end = min(gaps, key=lambda gap: (gap < WIDTH // 2, depths[gap], line[gap + 1] == "·", -gap))
        lines.append(line[:end])
        line, depth = f"{hang} {line[end:]}", depths[end]
    return [*lines, line]


def _with_short_cells(table: doc.Table) -> doc.Table:
    """A row that has a long cell becomes several rows."""

    def pieces(cell: doc.Cell) -> Sequence[doc.Cell]:
        is_long = isinstance(cell, str) and len(cell) > _WIDEST_CELL
        return wrap(one_line(cell), _WIDEST_CELL) if is_long else [cell]

    rows = [line for row in table.rows for line in zip_longest(*map(pieces, row), fillvalue="")]
    return doc.Table(table.header, rows)


def _panel(columns: list[doc.Column]) -> str:
    padded = [[_padded(text, c) for text in [c.texts[0], "-" * c.width, *c.texts[1:]]] for c in columns]
    return "\n".join((_INDENT + (" " * doc.GAP).join(row)).rstrip() for row in zip(*padded, strict=True))


def _padded(text: str, column: doc.Column) -> str:
    padding = " " * (column.width - width_of(text))
    return padding + text if column.is_numeric else text + padding
