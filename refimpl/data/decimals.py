"""Decimal commas and thousands separators, which a column's own cells usually settle."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from refimpl.data.cells import is_missing_number
from refimpl.data.text import unpack
from refimpl.data.wording import Origin
from refimpl.errors import InvalidInput

_SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_MINUS = "\N{MINUS SIGN}"
_OTHER = {".": ",", ",": "."}


def _style(mark: str) -> re.Pattern[str]:
    grouped = f"[1-9][0-9]{{0,2}}([{_OTHER[mark]}{_SPACES}][0-9]{{3}})+"
    digits = f"([0-9]+|{grouped})([{mark}][0-9]*)?|[{mark}][0-9]+"
    return re.compile(f"[-+{_MINUS}]?({digits})([eE][-+]?[0-9]+)?")


_STYLES = {mark: _style(mark) for mark in ".,"}
_TO_PLAIN = {mark: str.maketrans(mark + _MINUS, ".-", _OTHER[mark] + _SPACES) for mark in ".,"}


def could_be_number(cell: str) -> bool:
    """Whether a cell is a number with a decimal point or with a decimal comma."""
    return any(style.fullmatch(cell) for style in _STYLES.values())


def typed_number(text: str, usual_mark: Callable[[], str]) -> str:
    """A number that is typed by itself, in plain spelling. Any other text stays as it is.

    The likes of 1.200 are decimal if theirs is the usual mark, which is asked for only then.

    >>> [typed_number(text, lambda: ",") for text in ("2.5", "1.234,5", "1,200", "a,b")]
    ['2.5', '1234.5', '1.200', 'a,b']
    """
    readings = {mark: text.translate(_TO_PLAIN[mark]) for mark in _STYLES if _STYLES[mark].fullmatch(text)}
    if len(set(readings.values())) < 2:
        return next(iter(readings.values()), text)
    if (mark := usual_mark()) not in text:
        raise InvalidInput(f"{text} may be thousands or decimals; write it without {_OTHER[mark]!r}")
    return readings[mark]


class DecimalMarks:
    """Finds the decimal marks of a file's packed columns, so that 1 234,5 and 1,234.5 both read 1234.5.

    A cell such as 1,5 or 1.234,5 shows its column's decimal mark. In a column with nothing but the likes
    of 1,234, the mark is decimal if it is so in the rest of the file or, failing that, by the custom
    that goes with the delimiter. It is never guessed to separate thousands.
    """

    def __init__(
        self, packed: list[str], names: list[str], origin: Origin, delimiter: str, mark: str | None
    ) -> None:
        self.packed, self.names, self.origin, self.given_mark = packed, names, origin, mark
        self.usual_mark = mark or ("," if delimiter == ";" else ".")

    def plain_cells(self, column: int) -> list[str]:
        """A column's cells, with its numbers in plain spelling."""
        text = self.packed[column]
        cells = unpack(text)
        if not any(character in text for character in self._unusual):
            return cells
        numbers = _numbers_by_mark(cells)
        if not any(numbers.values()):
            return cells
        mark = self._mark(column, cells, numbers)
        plain = {cell: cell.translate(_TO_PLAIN[mark]) for cell in numbers[mark]}
        return list(map(plain.get, cells, cells))

    def of_file(self) -> str:
        """The mark that is given, or else that of the file as a whole."""
        return self.given_mark or self._file_mark

    def _mark(self, column: int, cells: list[str], numbers: dict[str, set[str]]) -> str:
        shown = _marks_shown(numbers)
        if len(shown) == 2 or (shown and self.given_mark and self.given_mark not in shown):
            mark = self.given_mark or max(shown, key=lambda mark: len(numbers[mark]))
            misfits = numbers[_OTHER[mark]] - numbers[mark]
            raise self._error(column, cells, misfits, f"does not fit the column's decimal mark, {mark!r}")
        if shown or self.given_mark:
            return self.given_mark or shown.pop()
        mark = self._file_mark
        if doubtful := {cell for cell in numbers[mark] if _OTHER[mark] in cell}:
            remedy = "say which mark is decimal, with --decimal . or --decimal ,"
            raise self._error(column, cells, doubtful, f"may have decimals or thousands; {remedy}")
        return mark

    @cached_property
    def _unusual(self) -> str:
        """The characters that a plain column lacks. A point is one wherever commas may be decimal."""
        commas = self.usual_mark == "," or any("," in column for column in self.packed)
        return "," + _SPACES + _MINUS + "." * commas

    @cached_property
    def _file_mark(self) -> str:
        shown = {mark for column in self.packed for mark in _marks_shown(_numbers_by_mark(unpack(column)))}
        return shown.pop() if len(shown) == 1 else self.usual_mark

    def _error(self, column: int, cells: list[str], wrong: set[str], problem: str) -> InvalidInput:
        row = next(row for row, cell in enumerate(cells) if cell in wrong)
        return self.origin.error_at(row, self.names[column], f"{cells[row]!r} {problem}")


def _numbers_by_mark(cells: Iterable[str]) -> dict[str, set[str]]:
    """The distinct cells that are numbers under each decimal mark; none, in a column mostly of words."""
    distinct = set(cells)
    numbers = {mark: set(filter(style.fullmatch, distinct)) for mark, style in _STYLES.items()}
    either = numbers["."] | numbers[","]
    n_words = sum(not is_missing_number(cell) for cell in distinct - either)
    return numbers if len(either) >= n_words else {".": set(), ",": set()}


def _marks_shown(numbers: dict[str, set[str]]) -> set[str]:
    return {mark for mark in numbers if numbers[mark] - numbers[_OTHER[mark]]}
