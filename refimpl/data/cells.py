"""What single cells mean: which are missing, which are numbers, and when two spellings agree."""

import re
from collections.abc import Hashable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, TypeGuard
from unicodedata import normalize

from refimpl.errors import InvalidInput
from refimpl.exact import rational

MISSING_TEXT = frozenset({"", "?"})
NOT_A_NUMBER = frozenset({"NA", "NaN", "nan"})
"""How R, NumPy and MATLAB write a missing number. Among words, these are words."""
MISSING_NUMBER_TEXT = MISSING_TEXT | NOT_A_NUMBER

_NUMBER = re.compile(r"\s*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?\s*")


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
