"""exp, log, roots, π, and sums, products and maxima of exact values."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import isqrt, lcm
from operator import add, mul
from typing import overload

from refimpl.errors import InvalidInput, Undefined
from refimpl.exact.algebra import is_too_long
from refimpl.exact.rationals import HALF, ONE, ZERO, Number, Rational, rational
from refimpl.exact.real import Exp, Ln, LogSum, Pi, Power, Product, Real, Sum, Value, exact

PI = Pi()


def exp(x: Real | Number) -> Real:
    """e to the power x.

    >>> exp(-10**6)
    Real(3.2968314780885586e-434295)
    """
    return Exp(exact(x, "x"))


def ln(x: Real | Number) -> Real:
    """The natural logarithm.

    >>> ln(6) == ln(2) + ln(3)
    True
    """
    return _logarithm(x, in_bits=False)


def log2(x: Real | Number) -> Real:
    """The logarithm in bits.

    >>> log2(8) == 3
    True
    """
    return _logarithm(x, in_bits=True)


def _logarithm(given: Real | Number, in_bits: bool) -> Real:
    """The logarithm of a rational is a LogSum of one term, so that sums of them can cancel exactly."""
    x = exact(given, "x")
    if x <= 0:
        raise Undefined(f"the logarithm of {x} is undefined")
    if isinstance(x, Real):
        return Ln(x) / ln(2) if in_bits else Ln(x)
    return LogSum(((1, x),), in_bits)


def sqrt(x: Real | Number) -> Value:
    """The square root: a Fraction where there is one.

    >>> sqrt("9/4"), sqrt(2)
    (Fraction(3, 2), Real(1.414213562373095))
    """
    x = exact(x, "x")
    if not isinstance(x, Real) and x >= 0:
        root = Rational(isqrt(x.numerator), isqrt(x.denominator))
        if root * root == x:
            return root
    return power(x, HALF)


def power(base: Real | Number, exponent: Number) -> Value:
    """base to a rational power, with 0⁰ = 1.

    >>> power("2/3", 2), power(8, "1/3") == 2
    (Fraction(4, 9), True)
    """
    base, exponent = exact(base, "base"), rational(exponent, "exponent")
    if exponent == 0:
        return ONE
    if (exponent < 0 and base == 0) or (exponent.denominator > 1 and base < 0):
        raise Undefined(f"{base} to the power {exponent} is undefined")
    if base == 0:
        return ZERO
    if isinstance(base, Real) or exponent.denominator > 1 or is_too_long(base, exponent):
        return Power(base, exponent)
    return base**exponent.numerator


@overload
def total(values: Iterable[Fraction]) -> Fraction: ...
@overload
def total(values: Iterable[Value]) -> Value: ...
def total(values: Iterable[Value]) -> Value:
    """Σ, in time linear in the number of Reals."""
    rationals, reals = _by_kind(values)
    if not reals:
        return _rational_sum(rationals)
    logs = [real for real in reals if isinstance(real, LogSum)]
    if len(logs) < len(reals) or len({log.in_bits for log in logs}) > 1:
        return Sum([total(rationals), *reals])
    terms = tuple([term for log in logs for term in log.terms])
    return LogSum(terms, logs[0].in_bits, sum([*rationals, *(log.constant for log in logs)]))


def _rational_sum(values: list[Fraction]) -> Fraction:
    """Over a common denominator, so that only one fraction is built. The proofs' symbols have none."""
    if len(values) < 3 or set(map(type, values)) != {Rational}:
        return reduce(add, values) if values else ZERO
    ratios = list(map(Rational.as_integer_ratio, values))
    common = lcm(*[below for _, below in ratios])
    return Rational(sum([above * (common // below) for above, below in ratios]), common)


@overload
def product(values: Iterable[Fraction]) -> Fraction: ...
@overload
def product(values: Iterable[Value]) -> Value: ...
def product(values: Iterable[Value]) -> Value:
    """Π, in time linear in the number of Reals."""
    rationals, reals = _by_kind(values)
    coefficient: Fraction = reduce(mul, rationals, ONE)
    return Product([coefficient, *reals]) if reals and coefficient else coefficient


def _by_kind(values: Iterable[Value]) -> tuple[list[Fraction], list[Real]]:
    rationals: list[Fraction] = []
    reals: list[Real] = []
    for value in values:
        if isinstance(value, Real):
            reals.append(value)
        else:
            rationals.append(value)
    return rationals, reals


def argmax(values: Sequence[Value | int]) -> tuple[int, ...]:
    """The positions of the greatest value: all of them, if it is tied.

    >>> argmax([1, log2(4), 2])
    (1, 2)
    """
    if not values:
        raise InvalidInput("there is no greatest of no values")
    best = [0]
    for position in range(1, len(values)):
        difference = values[position] - values[best[0]]
        sign = difference.sign() if isinstance(difference, Real) else difference
        if sign > 0:
            best = [position]
        elif sign == 0:
            best.append(position)
    return tuple(best)


def argmin(values: Sequence[Value | int]) -> tuple[int, ...]:
    """The positions of the least value: all of them, if it is tied."""
    return argmax([-value for value in values])
