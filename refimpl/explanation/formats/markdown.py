"""Markdown with maths between dollars, for GitHub and Jupyter.

GitHub reads a formula as Markdown first and as TeX second. So no formula here holds anything that Markdown
would change, and a user's name that might is kept out of the maths.
"""

import re
from collections.abc import Iterable, Sequence

from refimpl.data.wording import one_line
from refimpl.explanation import document as doc
from refimpl.explanation.formats.tex import typeset

_SYNTAX = re.compile(
    r"[`*\[\]|~#] | (?<![^\W_])_ | _(?![^\W_]) | &(?=\S) | <(?![ =]) | ^[-+>=] | (?<=www)\.",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
# Maths, mentions, emoji and bare links are found after backslashes are gone, but never across elements.
_FOUND_LATER = re.compile(r"[$\\@]|:(?=\S)")
_SAFE_NAME = re.compile(r"(?!.*(?:www\.|--))(?:[^\W_]|[ .,=()-])+", re.IGNORECASE)
_RESPELT = {"<": r"\lt", ">": r"\gt", r"\#": r"\sharp ", "_{": " _ {"}


def render(title: str, blocks: Iterable[doc.Block]) -> str:
    return f"# {escape(title)}\n\n{render_blocks(blocks)}"


def render_blocks(blocks: Iterable[doc.Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def escape(text: str) -> str:
    r"""Text that Markdown shows as it is.

    >>> print(escape("*a_b* <i> $5"))
    \*a_b\* \<i> <span>&#36;</span>5
    """
    parts = re.split(f"({_FOUND_LATER.pattern})", one_line(text).strip())
    parts[::2] = [_LIST_NUMBER.sub(r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", part)) for part in parts[::2]]
    parts[1::2] = [f"<span>&#{ord(letter)};</span>" for letter in parts[1::2]]
    return "".join(parts)


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text, level):
            return f"#{'#' * level} {escape(text)}"
        case doc.Paragraph(text):
            return escape(text)
        case doc.Bullets(items):
            return "\n".join(f"- {escape(item)}" for item in items)
        case doc.Listing(lines):
            text = "\n".join(map(one_line, lines))
            fence = "`" + max(["``", *re.findall("`+", text)], key=len)
            return f"{fence}text\n{text}\n{fence}"
        case doc.Equation(sides, remark=remark):
            return " ".join(map(_side, doc.chain(sides))) + " " * remark.startswith(" ") + escape(remark)
        case doc.Table():
            return _table(block)


def _side(side: str) -> str:
    """Each side is a formula of its own, so that a long chain wraps."""
    if not all(map(_SAFE_NAME.fullmatch, doc.NAME.findall(side))):
        return escape(doc.plain(side))
    tex = typeset(side, lambda name: rf"\text{{{name}}}")
    for unsafe, safe in _RESPELT.items():
        tex = tex.replace(unsafe, safe)
    size = r"\displaystyle " if r"\frac" in tex or r"\sum" in tex or r"\prod" in tex else ""
    return f"${size}{tex.strip()}$"


def _table(table: doc.Table) -> str:
    columns = list(doc.columns_of(table))
    header, *rows = zip(*(map(escape, column.texts) for column in columns), strict=True)
    rule: Sequence[str] = ["--:" if column.is_numeric else ":--" for column in columns]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])
