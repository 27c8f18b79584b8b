"""Rounding and formatting, half up as on the slides. Python's own round half to even."""

import math
import re
from collections.abc import Callable
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from refimpl.errors import InvalidInput

MAX_SHOWN_DIGITS = 1000
SMALLEST_SHOWN = Decimal("1e-100000000000000000")

_UNBOUNDED = Context(MAX_PREC, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX, traps=[])
_SPECIFICATION = re.compile(r"(?P<layout>(?:.?[<>=^])?[-+ ]?\d*,?)(?:\.(?P<digits>\d+))?(?P<kind>[efg%]?)")

Exact = Fraction | Decimal


def to_double(value: Exact) -> float:
    """The nearest double, which is an infinity past the largest finite one."""
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def to_places(value: Exact, places: int) -> Decimal:
    """The value rounded half up to so many decimal places.

    >>> to_places(Fraction(1, 8), 2)
    Decimal('0.13')
    """
    if isinstance(value, Decimal):
        return _UNBOUNDED.plus(_UNBOUNDED.quantize(value, Decimal(f"1e{-places}")))
    above, below = abs(value.numerator) * 10 ** max(places, 0), value.denominator * 10 ** max(-places, 0)
    units = (2 * above + below) // (2 * below)
    return _UNBOUNDED.scaleb(units if value > 0 else -units, -places)


def to_significant(value: Exact, digits: int) -> Decimal:
    """The value rounded half up to so many significant digits, without trailing zeros.

    >>> to_significant(Fraction(1, 8000), 2)
    Decimal('0.00013')
    """
    context = Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX, traps=[])
    if isinstance(value, Decimal):
        return context.normalize(value) if value.copy_abs() >= SMALLEST_SHOWN else Decimal(0)
    return context.normalize(context.divide(value.numerator, value.denominator))


class Format(NamedTuple):
    """A format specification such as ">10.4f", split into its rounding and its layout."""

    layout: str
    digits: int
    kind: str

    @classmethod
    def parse(cls, specification: str) -> "Format":
        parts = _SPECIFICATION.fullmatch(specification)
        if not parts:
            raise InvalidInput(f"format {specification!r} is not of a form such as .4f, .3e, .6g or .1%")
        digits = int(parts["digits"] or (6 if parts["kind"] else 17))
        if digits > MAX_SHOWN_DIGITS:
            raise InvalidInput(f"at most {MAX_SHOWN_DIGITS} digits can be shown, not {digits}")
        return cls(parts["layout"], digits, parts["kind"] or "g")

    @property
    def rounding(self) -> Callable[[Exact], Decimal]:
        if self.kind in "f%":
            return lambda value: to_places(value, self.digits + 2 * (self.kind == "%"))
        return lambda value: to_significant(value, max(1, self.digits + (self.kind == "e")))

    def write(self, rounded: Decimal) -> str:
        if self.kind == "g":
            return format(rounded, self.layout + ("f" if -5 < rounded.adjusted() < self.digits else "e"))
        if self.kind == "e" and not rounded:
            rounded = Decimal(f"0e{-self.digits}")  # Decimal would write 0.00e+2
        return format(rounded, f"{self.layout}.{self.digits}{self.kind}")
