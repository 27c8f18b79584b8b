"""What single cells mean: which are missing, which are numbers, and when two spellings agree."""

import re
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress, starmap
from math import inf, isfinite
from numbers import Integral, Real
from operator import ne
from typing import Any, TypeGuard
from unicodedata import normalize

from refimpl.data.columns import SAFE_DIGITS, Key
from refimpl.errors import InvalidInput
from refimpl.exact import MAX_DIGITS, rational

MISSING_TEXT = frozenset({"", "?"})
NOT_A_NUMBER = frozenset({"NA", "NaN", "nan"})
"""How R, NumPy and MATLAB write a missing number. Among words, these are words."""
MISSING_NUMBER_TEXT = MISSING_TEXT | NOT_A_NUMBER

_SAMPLE = 200
_NUMBER = re.compile(r"\s*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?\s*")
_NUMBER_CHARACTERS = re.compile(r"[0-9.+\-eE]*")


class Verbatim(str):
    """Text that is a value even if it is ? or empty, as quoted text is in ARFF."""


def is_collection(item: Any) -> bool:
    """Whether something holds cells, rather than being one."""
    return isinstance(item, Iterable) and not isinstance(item, str | bytes) and getattr(item, "ndim", 1) > 0


def is_missing(cell: Any) -> bool:
    """Whether a cell is None, NaN, `?` or empty."""
    if isinstance(cell, str):
        return cell.strip() in MISSING_TEXT and not isinstance(cell, Verbatim)
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas.NA refuses to be true or false
        return True


def is_missing_number(cell: Any) -> bool:
    """Whether a cell of a numeric column is missing."""
    return cell.strip() in MISSING_NUMBER_TEXT if isinstance(cell, str) else is_missing(cell)


def is_number(cell: Any) -> bool:
    """Whether a cell is a number or decimal text. True and False are labels."""
    if isinstance(cell, str):
        return _NUMBER.fullmatch(cell) is not None
    return isinstance(cell, Real | Decimal) and not isinstance(cell, bool)


def is_integer(given: object) -> TypeGuard[int]:
    """Whether something is an int, or one of NumPy's. True and False are not."""
    return isinstance(given, Integral) and not isinstance(given, bool)


def exact_number(cell: Any, name: str) -> Fraction | None:
    """A cell of a numeric column: its exact value, or None if it is missing."""
    if is_missing_number(cell):
        return None
    return rational(cell, name)


def meaning(label: Any) -> Hashable:
    """What two spellings of a label share: its number if it is one, or else its folded text.

    >>> meaning(" TRUE") == meaning(True), meaning("1.0") == meaning(1)
    (True, True)
    """
    if is_number(label):
        try:
            return rational(label, "label")
        except InvalidInput:
            pass
    return fold(str(label))


def fold(text: str) -> str:
    """Text without what people type in many ways: letter case, spacing, letter width and a final point."""
    return " ".join(normalize("NFKC", text).casefold().split()).removesuffix(".")


def ready_keys(cells: Sequence[Any]) -> Sequence[Key] | None:
    """Sort keys for cells that are all ints and floats, or all plain decimal text; else None."""
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _doubles_of_text(cells)
    if kinds == {int} or (kinds == {float} and isfinite(sum(cells))):
        return cells
    if not kinds <= {int, float, type(None)} or any(map(_outgrows_a_double, cells)):
        return None
    return [None if cell is None or cell != cell else float(cell) for cell in cells]


def _outgrows_a_double(cell: float | None) -> bool:
    return abs(cell) >= 10**SAFE_DIGITS if isinstance(cell, int) else cell in (inf, -inf)


def _doubles_of_text(texts: Sequence[str]) -> list[float] | None:
    """The doubles whose shortest decimals are exactly these numbers, if there are such."""
    if len(texts) > 2 * _SAMPLE and 2 * len(set(texts[:_SAMPLE])) < _SAMPLE:
        distinct = list(set(texts))  # a lookup is quicker than reading a number again
        doubles = _doubles_of_text(distinct)
        return doubles and list(map(dict(zip(distinct, doubles, strict=True)).__getitem__, texts))
    joined = "".join(texts)
    if not _NUMBER_CHARACTERS.fullmatch(joined):
        return None
    try:
        doubles = list(map(float, texts))
    except ValueError:
        return None
    if "e" not in joined.lower() and max(map(len, texts)) <= SAFE_DIGITS:
        return doubles
    respelled = compress(zip(texts, doubles, strict=True), map(ne, texts, map(repr, doubles)))
    return doubles if all(starmap(_is_short, respelled)) else None


def _is_short(text: str, double: float) -> bool:
    """Whether the text has at most SAFE_DIGITS that count, and is zero or well inside the doubles' range."""
    digits = text.lower().partition("e")[0].replace(".", "").strip("+-0")
    in_range = 1e-300 < abs(double) < 1e300 if digits else not text.lower().partition("e")[2].strip("+-0")
    return in_range and len(digits) <= SAFE_DIGITS and len(text) <= MAX_DIGITS


def keys_of(numbers: Sequence[Fraction]) -> Sequence[Key]:
    """The cheapest keys for numbers: ints if all are whole, doubles if none changes, else themselves."""
    if all(number.denominator == 1 for number in numbers):
        return [number.numerator for number in numbers]
    if all(abs(number) < 1e300 and rational(float(number), "key") == number for number in numbers):
        return list(map(float, numbers))
    return numbers
