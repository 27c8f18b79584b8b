"""Rational numbers, and the conversion of every numeric input to one."""

import math
import numbers
import reprlib
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from operator import ge, gt, le, lt
from typing import Any

from refimpl.errors import InvalidInput
from refimpl.exact.rounding import Format

Number = int | float | Fraction | Decimal | str

MAX_DIGITS = 1000
MAX_EXPONENT = 1000

_LONGEST_REPR_BITS = 1000
_SMALL = 1 << 128
_QUIET = Context(traps=[])

Operator = Callable[..., Any]


def _closed(operation: Operator) -> Operator:
    """A Fraction operator whose result is a Rational again."""

    def method(self: Fraction, *other: object) -> Any:
        if other and type(other[0]) not in _BUILT_IN:
            return NotImplemented
        result = operation(self, *other)
        return Rational(result) if type(result) is Fraction else result

    return method


def _arithmetic(operation: Operator, on_ratios: Callable[[int, int, int, int], "Rational"]) -> Operator:
    """Like `_closed`, but small a/b and c/d go to `on_ratios`, which builds one fraction instead of two."""
    general = _closed(operation)

    def method(self: Fraction, other: Any) -> Any:
        if type(other) in _RATIOS:
            a, b = self.as_integer_ratio()
            c, d = other.as_integer_ratio()
            if b < _SMALL and d < _SMALL:
                return on_ratios(a, b, c, d)
        return general(self, other) if type(other) in _BUILT_IN else NotImplemented

    return method


def _comparison(operation: Operator, on_integers: Callable[[int, int], bool]) -> Operator:
    """A Fraction comparison that spares ratios the slow test of their abstract class."""

    def method(self: Fraction, other: Any) -> Any:
        if type(other) not in _RATIOS:
            return operation(self, other)
        a, b = self.as_integer_ratio()
        c, d = other.as_integer_ratio()
        return on_integers(a * d, c * b)

    return method


class Rational(Fraction):
    """A Fraction that can be formatted (half up) on every Python, and printed at any size.

    >>> f"{Rational(1, 8):.2f}"
    '0.13'
    >>> Rational(1, 1000) ** 13000
    <Fraction ≈ 1e-39000>
    """

    __slots__ = ()

    __add__ = __radd__ = _arithmetic(Fraction.__add__, lambda a, b, c, d: Rational(a * d + c * b, b * d))
    __mul__ = __rmul__ = _arithmetic(Fraction.__mul__, lambda a, b, c, d: Rational(a * c, b * d))
    __sub__ = _arithmetic(Fraction.__sub__, lambda a, b, c, d: Rational(a * d - c * b, b * d))
    __rsub__ = _arithmetic(Fraction.__rsub__, lambda a, b, c, d: Rational(c * b - a * d, b * d))
    __truediv__ = _arithmetic(Fraction.__truediv__, lambda a, b, c, d: Rational(a * d, b * c))
    __rtruediv__ = _arithmetic(Fraction.__rtruediv__, lambda a, b, c, d: Rational(b * c, a * d))
    __pow__ = _closed(Fraction.__pow__)
    __abs__ = _closed(Fraction.__abs__)
    __lt__, __le__ = _comparison(Fraction.__lt__, lt), _comparison(Fraction.__le__, le)
    __gt__, __ge__ = _comparison(Fraction.__gt__, gt), _comparison(Fraction.__ge__, ge)

    def __neg__(self) -> "Rational":
        above, below = self.as_integer_ratio()
        return Rational(-above, below) if below < _SMALL else Rational(super().__neg__())

    def __format__(self, specification: str, /) -> str:
        style = Format.parse(specification)
        if specification == style.layout:
            return format(str(self), specification)
        return style.write(style.rounding(self))

    def __str__(self) -> str:
        # Decimal spells integers of any length; str() stops at 4,300 digits.
        numerator, denominator = Decimal(self.numerator), Decimal(self.denominator)
        return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"

    def __repr__(self) -> str:
        if max(abs(self.numerator), self.denominator).bit_length() > _LONGEST_REPR_BITS:
            return f"<Fraction ≈ {self:.17g}>"
        return f"Fraction({self.numerator}, {self.denominator})"


_RATIOS = frozenset({int, bool, Fraction, Rational})
_BUILT_IN = _RATIOS | {float}

_integer = lru_cache(maxsize=1 << 12)(Rational)  # the same counts come up again and again

ZERO, ONE, HALF = Rational(0), Rational(1), Rational(1, 2)


def rational(value: object, name: str = "value") -> Fraction:
    """The exact value of a number or of its text. A float means its shortest decimal spelling.

    Any other subclass of Fraction is returned as it is, which lets the proofs pass in symbols.

    >>> rational(0.3), rational("2/3"), rational("1e-3")
    (Fraction(3, 10), Fraction(2, 3), Fraction(1, 1000))
    """
    if type(value) is Rational:
        return value
    if type(value) is int:
        return _integer(value)
    if type(value) is Fraction:
        return Rational(value)
    if type(value) is float and math.isfinite(value):
        if value.is_integer() and abs(value) < 1e15:
            return _integer(int(value))
        return Rational(*Decimal(repr(value)).as_integer_ratio())
    if isinstance(value, Fraction):
        return value
    if isinstance(value, numbers.Integral):
        return Rational(int(value))
    if isinstance(value, str) and value.count("/") == 1:
        numerator, denominator = (_decimal(part, value, name) for part in value.split("/"))
        if denominator:
            return numerator / denominator
    return _decimal(str(value) if isinstance(value, str | Decimal | numbers.Real) else "", value, name)


def _decimal(text: str, given: object, name: str) -> Fraction:
    number = Decimal(text, _QUIET)
    if not number.is_finite():
        raise InvalidInput(f"{name} must be a finite number, not {reprlib.repr(given)}")
    if len(number.as_tuple().digits) > MAX_DIGITS:
        raise InvalidInput(f"{name} has more than {MAX_DIGITS} digits")
    if abs(number.adjusted()) > MAX_EXPONENT:
        raise InvalidInput(f"{name} has an exponent beyond ±{MAX_EXPONENT}: {reprlib.repr(given)}")
    return Rational(number)
