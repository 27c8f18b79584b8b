"""Weka's ARFF: declared types and value order, quotes, comments, dates, sparse rows and weights."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple

from refimpl.data.cells import MISSING_TEXT, Verbatim
from refimpl.data.dates import date_text, milliseconds
from refimpl.data.encode import Cells
from refimpl.data.sheet import Declared, LazyColumns, Sheet
from refimpl.data.text import check_cell_count, pack_lines, pack_rows, unpack
from refimpl.data.weighing import read_weights
from refimpl.data.wording import Origin, counted, quoted
from refimpl.errors import InvalidInput
from refimpl.exact import ONE, rational

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*+")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_FIELD = re.compile(rf"""(\s*+(?:{_QUOTED})?[^,]*+),""")
_WORD = re.compile(rf"{_QUOTED}|[^\s,]+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TYPES: dict[str, Declared] = dict.fromkeys(["numeric", "real", "integer"], "numeric")
_TYPES |= {"string": "nominal", "date": "date"}

_DATE_FIELDS = {"yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "EEEE": "%A"}
_DATE_FIELDS |= {"E": "%a", "H": "%H", "h": "%I", "a": "%p", "m": "%M", "s": "%S", "SSS": "%f"}
_DATE_FIELDS |= {"D": "%j", "Z": "%z", "X": "%z"}
"""Python's code for each run of letters in a date format of Java, or for a run of any length."""

Line = tuple[int, str]


class _Declaration(NamedTuple):
    name: str
    type: Declared
    date_format: str = ""


def read_arff(lines: Sequence[str], file: str) -> Sheet:
    """The table in these lines."""
    content = _content(lines)
    header = _header(content, file)
    body = list(content)
    check_cell_count(len(body) * len(header), file)
    origin = Origin(file, [number for number, _ in body])
    weights: dict[int, Fraction] = {}
    texts = [text for _, text in body]
    if _divide_plainly(texts, len(header)):
        packed = pack_lines(texts, ",", len(header), file)
    else:
        packed = pack_rows(_rows(body, header, weights, file), len(header), file)
    each_row = [weights.get(number, ONE) for number in origin.lines] if weights else []
    return Sheet(
        [attribute.name for attribute in header],
        LazyColumns(len(header), lambda j: _cells(packed[j], header[j], origin)),
        len(body),
        origin,
        {j: attribute.type for j, attribute in enumerate(header)},
        weights=read_weights(Cells("{weight}", each_row, origin)),
    )


def _content(lines: Sequence[str]) -> Iterator[Line]:
    """The numbered lines, without comments and blank ones."""
    for number, line in enumerate(lines, 1):
        text = (_BEFORE_COMMENT.findall(line)[0] if "%" in line else line).strip()
        if text:
            yield number, text


def _unquote(field: str) -> str:
    """A field's text. In quotes, even ? and nothing at all are values."""
    field = field.strip()
    if not field.startswith(("'", '"')):
        return field
    if not re.fullmatch(_QUOTED, field):
        raise InvalidInput(f"the quotation marks do not pair up in {quoted(field)}")
    text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), field[1:-1])
    return Verbatim(text) if text.strip() in MISSING_TEXT else text


def _split_off_weight(text: str) -> tuple[str, Fraction | None]:
    """A row or a type without the {weight} at its end, and that weight if there is one."""
    before, _, weight = text.removesuffix("}").rpartition("{")
    if not text.endswith("}") or not before or "'" in weight or '"' in weight:
        return text, None
    if (number := rational(weight.strip(), "a weight")) < 0:
        raise InvalidInput(f"a weight cannot be negative, as {weight.strip()} is")
    return before.rstrip().removesuffix(",").rstrip(), number


# The header


def _header(content: Iterator[Line], file: str) -> list[_Declaration]:
    header: list[_Declaration] = []
    for number, text in content:
        if text.lower() == "@data" and header:
            return header
        try:
            if match := _ATTRIBUTE.fullmatch(text):
                header.append(_declaration(_unquote(match[1]), _continued(match[2], content)))
            elif not text.lower().startswith("@relation"):
                expected = "@attribute or @data" if header else "@relation or @attribute"
                raise InvalidInput(f"expected {expected}, not {quoted(text)}")
        except InvalidInput as error:
            raise InvalidInput(f"{file}, line {number}: {error}") from None
    raise InvalidInput(f"{file}: there is no @data line")


def _continued(text: str, content: Iterator[Line]) -> str:
    """A type with the rest of its list of values, which may run over several lines."""
    parts = [text]
    if text.startswith("{") and not text.endswith("}"):
        for _, part in content:
            if part.startswith("@"):
                break
            parts.append(part)
            if part.endswith("}"):
                break
    return " ".join(parts)


def _declaration(name: str, text: str) -> _Declaration:
    text, weight = _split_off_weight(text)
    if weight not in (None, 1):
        raise InvalidInput(f"attribute {name!r} has a weight, which no learner takes; delete it")
    if text.startswith("{") and text.endswith("}"):
        fields = _FIELD.findall(text[1:-1] + ",")
        fields = fields if len(fields) > 1 else _WORD.findall(text[1:-1])
        if values := tuple(_unquote(field) for field in fields if field.strip()):
            return _Declaration(name, values)
    word = re.split(r"[\s\[]", text.lower())[0]
    if word not in _TYPES:
        raise InvalidInput(f"the type must be {', '.join(_TYPES)} or {{values}}, not {quoted(text)}")
    return _Declaration(name, _TYPES[word], _date_format(_unquote(text[4:])) if word == "date" else "")


def _date_format(java: str) -> str:
    """A date format of Java, as `strptime` takes it.

    >>> _date_format("dd/MM/yyyy'T'HH:mm")
    '%d/%m/%YT%H:%M'
    """

    def translate(part: re.Match[str]) -> str:
        if part[1] is None:
            return part[0].strip("'").replace("%", "%%") or "'"
        if (code := _DATE_FIELDS.get(part[0]) or _DATE_FIELDS.get(part[1])) is None:
            raise InvalidInput(f"{part[0]!r} is not supported in a date format; declare a string instead")
        return code

    return re.sub(r"([A-Za-z])\1*|'[^']*'|%", translate, java)


# The rows


def _divide_plainly(texts: Sequence[str], width: int) -> bool:
    """Whether commas alone divide each row into its cells."""
    joined = "\n".join(texts)
    if "}" in joined or set(map(str.count, texts, repeat(","))) != {width - 1}:
        return False
    # A comma in quotes could make up for a separator that is a blank.
    return not any("," in "".join(joined.split(quote)[1::2]) for quote in "'\"")


def _rows(
    body: Sequence[Line], header: Sequence[_Declaration], weights: dict[int, Fraction], file: str
) -> Iterator[list[str]]:
    """Each row's fields, still in their quotes. Weights are put in `weights`, by line."""
    zeros = list(map(_zero, header))
    for number, line in body:
        try:
            text, weight = _split_off_weight(line)
            if weight is not None:
                weights[number] = weight
            sparse = text.startswith("{") and text.endswith("}")
            yield _sparse_row(text[1:-1], zeros) if sparse else _dense_row(text, len(header))
        except InvalidInput as error:
            raise InvalidInput(f"{file}, line {number}: {error}") from None


def _zero(attribute: _Declaration) -> str:
    """The field that a sparse row leaves out: 0, or a nominal attribute's first value."""
    if isinstance(attribute.type, tuple):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", str(attribute.type[0])).replace("\n", r"\n") + "'"
    return "0" if attribute.type == "numeric" else "?"


def _dense_row(text: str, width: int) -> list[str]:
    """The fields between commas or, where those are too few, between commas and blanks."""
    fields = _FIELD.findall(text + ",") if "'" in text or '"' in text else text.split(",")
    if len(fields) < width:
        fields = _WORD.findall(text)
    elif len(fields) == width + 1 and text.endswith(","):
        fields.pop()
    if len(fields) != width:
        raise InvalidInput(f"the row has {counted(len(fields), 'cell')}, but the header has {width}")
    return fields


def _sparse_row(text: str, zeros: list[str]) -> list[str]:
    fields = zeros.copy()
    for field in re.findall(rf"(?:{_QUOTED}|[^,])++", text.strip()):
        entry = re.fullmatch(r"\s*([0-9]{1,9})\s+(\S.*)", field)
        if not entry or int(entry[1]) >= len(fields):
            expected = f"an index from 0 to {len(fields) - 1} and a value"
            raise InvalidInput(f"expected {expected}, not {quoted(field.strip())}")
        fields[int(entry[1])] = entry[2]
    return fields


def _cells(packed: str, attribute: _Declaration, origin: Origin) -> list[Any]:
    """A column's cells: without quotes, with None for a bare ?, and with dates in ISO 8601."""
    fields = unpack(packed)
    if not attribute.date_format and not any(mark in packed + "\0" for mark in ("'", '"', "?", "\0\0")):
        return fields
    cells: dict[str, str | None] = dict.fromkeys(fields)
    for field in [field for field in cells if field not in MISSING_TEXT]:
        try:
            cells[field] = _iso_date(_unquote(field), attribute) if attribute.date_format else _unquote(field)
        except InvalidInput as error:
            raise origin.error_at(fields.index(field), attribute.name, str(error)) from None
    return list(map(cells.__getitem__, fields))


def _iso_date(text: str, attribute: _Declaration) -> str:
    from datetime import datetime

    try:
        value = milliseconds(datetime.strptime(text, attribute.date_format))
    except (ValueError, re.error):
        value = None
    if value is None:
        raise InvalidInput(f"{quoted(text)} is not a date in the declared format")
    return date_text(value)
