"""Plain data for `json.dump`, in which every number comes with its exact value."""

from collections.abc import Iterable
from typing import Any

from refimpl.explanation import document as doc
from refimpl.explanation.formats.latex import equation_tex
from refimpl.explanation.values import number_json

FORMAT, VERSION = "refimpl-explanation", 1


def render(title: str, blocks: Iterable[doc.Block]) -> dict[str, Any]:
    entries = [{"type": type(block).__name__.lower(), **_fields(block)} for block in blocks]
    return {"format": FORMAT, "version": VERSION, "title": title, "blocks": entries}


def _fields(block: doc.Block) -> dict[str, Any]:
    match block:
        case doc.Heading() | doc.Paragraph():
            return block._asdict()
        case doc.Bullets(items):
            return {"items": list(items)}
        case doc.Listing(lines):
            return {"lines": list(lines)}
        case doc.Equation(sides, value, remark):
            return {
                "name": doc.plain(sides[0]),
                "text": doc.plain(" ".join(doc.chain(sides))) + remark,
                "latex": equation_tex(sides),
                "value": None if value is None else number_json(value),
            }
        case doc.Table(header, rows):
            return {"header": list(header), "rows": [list(map(_cell, row)) for row in rows]}


def _cell(cell: doc.Cell) -> object:
    return {"text": cell.text, **number_json(cell.value)} if isinstance(cell, doc.Figure) else cell
