"""Exact values in their simplest form, and as data for JSON."""

from fractions import Fraction
from functools import lru_cache
from math import isfinite
from typing import Any

from refimpl.exact import LogSum, Real, Value, exact, exact_text, nearest_double, show
from refimpl.exact.real import Power, Product, Sum

Amount = Value | int

_SIMPLE_DENOMINATOR = 10**6
_FEW_PARTS = 3
_MOST_BITS_IN_JSON = 30_000


def simplest(value: Amount) -> Value:
    """A Real as a fraction, if it is a simple one. Missing that only costs a ≈ where = would do."""
    value = exact(value)
    fraction = value.as_fraction() if isinstance(value, Real) and _looks_rational(value) else None
    return value if fraction is None else fraction


def _looks_rational(value: Real) -> bool:
    """Algebra can take long, and most posteriors that look like 0 or 1 are not."""
    double = float(value)
    if double in (0, 1):
        return _is_of_logs_and_roots(value) or not value
    return isfinite(double) and _is_simple(double)


@lru_cache  # a value is asked about again whenever it is an operand
def _is_simple(double: float) -> bool:
    return float(Fraction(double).limit_denominator(_SIMPLE_DENOMINATOR)) == double


def _is_of_logs_and_roots(value: Value) -> bool:
    """As a gain ratio is, or C4.5's estimate for a pure leaf. On these, algebra is quick."""
    if isinstance(value, Sum | Product):
        return len(value.parts) <= _FEW_PARTS and all(map(_is_of_logs_and_roots, value.parts))
    if isinstance(value, Power):
        return abs(value.exponent) <= 1 and _is_of_logs_and_roots(value.base)
    return isinstance(value, Fraction | LogSum)


def bits(fraction: Fraction | int) -> int:
    return fraction.numerator.bit_length() + fraction.denominator.bit_length()


def number_json(value: Amount) -> dict[str, str | float | None]:
    """A number's exact spelling if it has one, 17 significant digits, and its nearest double if finite."""
    value = simplest(value)
    spelt = isinstance(value, LogSum) or (isinstance(value, Fraction) and bits(value) <= _MOST_BITS_IN_JSON)
    double = nearest_double(value)
    return {
        "exact": exact_text(value) if spelt else None,
        "decimal": show(value),
        "double": double if isfinite(double) else None,
    }


def plain_data(item: Any) -> Any:
    """Counts and labels stay as they are. Any other number becomes "p/q", or 17 digits if irrational."""
    item = item.tolist() if hasattr(item, "tolist") else item
    if item is None or isinstance(item, str | int | float):
        return item
    if isinstance(item, dict):
        return {str(key): plain_data(value) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return list(map(plain_data, item))
    if isinstance(item, Fraction | Real):
        number = number_json(item)
        return number["exact"] or number["decimal"]
    return str(item)
