"""Real numbers as unevaluated expressions, enclosed in intervals as tightly as a question needs.

A question (the sign, the nearest double, four decimals) is settled once both ends of an enclosure give the
same answer. No enclosure can show that a value is exactly 0, or exactly half-way; algebra does that.
So each kind of expression below has two methods: `_enclose` for intervals, and `expand` for algebra.
"""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias, TypeVar, cast

from refimpl.errors import Undecided, Undefined
from refimpl.exact.algebra import (
    INTEGER,
    LOG,
    OPAQUE,
    Algebra,
    Monomial,
    Polynomial,
    Quotient,
    add,
    constant_ratio,
    exponent_of,
    is_exponential,
    term,
)
from refimpl.exact.coprime import coprime_base
from refimpl.exact.intervals import Arithmetic, Interval, arithmetic, scaled_log
from refimpl.exact.rationals import ONE, ZERO, Number, Rational, rational
from refimpl.exact.rounding import SMALLEST_SHOWN, Exact, Format, to_double, to_places

PRECISIONS = (24, 48, 96, 192, 384, 768, 1536, 3072)
_BEFORE_ALGEBRA = PRECISIONS[:2]
_UNDECIDED = f"{PRECISIONS[-1]} digits neither separate two values nor show them to be equal"

Answer = TypeVar("Answer")
Term = tuple[Fraction | int, Fraction]


class Real:
    """A real number that compares exactly and rounds correctly, at any magnitude."""

    _tightest: tuple[int, Interval] | None = None

    def _enclose(self, using: Arithmetic) -> Interval:
        raise NotImplementedError

    def expand(self, algebra: Algebra) -> Quotient:
        """The value as a quotient of polynomials."""
        raise NotImplementedError

    def enclose(self, using: Arithmetic) -> Interval:
        """An interval that holds the value. It is kept, since expressions share their parts."""
        if self._tightest is None or self._tightest[0] < using.digits:
            self._tightest = using.digits, self._enclose(using)
        return self._tightest[1]

    def simplified(self, *, up_to_scale: bool = False) -> Value:
        """The same value with like terms cancelled: a Fraction where algebra shows that it is one.

        With `up_to_scale`, a positive multiple of the value that is safe from underflow.
        """
        # Most ties show with each sum of a product kept whole, which is far less work than multiplying out.
        algebra, quotient = _expanded(self, keep_sums=True)
        if algebra.kept_sums_whole and constant_ratio(*quotient) is None:
            if up_to_scale and self.evident_sign(PRECISIONS[:4]):
                return self
            algebra, quotient = _expanded(self, keep_sums=False)
        if (ratio := constant_ratio(*quotient)) is not None:
            return Rational(ratio)
        return cast(Value, algebra.evaluate_quotient(quotient, up_to_scale))

    def as_fraction(self) -> Fraction | None:
        """The value as a Fraction, if algebra shows that it is one."""
        value = self.simplified()
        return None if isinstance(value, Real) else value

    def _tightening_bounds(self) -> Iterator[tuple[Exact, Exact]]:
        yield from _enclosures(self, _BEFORE_ALGEBRA)
        value = self.simplified()
        yield from _enclosures(value, PRECISIONS) if isinstance(value, Real) else [(value, value)]

    def settle(self, question: Callable[[Exact], Answer]) -> Answer:
        """The answer to a monotone question about the value."""
        for low, high in self._tightening_bounds():
            answer = question(high)
            if question(low) == answer:
                return answer
        raise Undecided(_UNDECIDED)

    def sign(self) -> int:
        """−1, 0 or 1."""
        if sign := self.evident_sign(PRECISIONS[:1]):
            return sign
        value = self.simplified(up_to_scale=True)
        if not isinstance(value, Real):
            return _sign(value)
        if sign := value.evident_sign(PRECISIONS):
            return sign
        raise Undecided(_UNDECIDED)

    def evident_sign(self, precisions: Iterable[int]) -> int | None:
        """The sign, if an enclosure at one of these precisions leaves out 0."""
        return next((_sign(low) for low, high in _enclosures(self, precisions) if low > 0 or high < 0), None)

    def __float__(self) -> float:
        return self.settle(to_double)

    def __floor__(self) -> int:
        return self.settle(math.floor)

    def __round__(self, places: int = 0) -> Fraction:
        return Rational(self.settle(lambda value: to_places(value, places)))

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __hash__(self) -> int:
        fraction = self.as_fraction()
        return hash(float(self) if fraction is None else fraction)

    def __format__(self, specification: str) -> str:
        style = Format.parse(specification)
        rounded = self.settle(style.rounding)
        if not rounded and style.kind in "eg" and (sign := self.sign()):
            return f"<{SMALLEST_SHOWN:e}" if sign > 0 else f">-{SMALLEST_SHOWN:e}"
        return style.write(rounded)

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return f"Real({self})"

    def _compared(self, other: object, accepted: tuple[int, ...]) -> bool:
        if not isinstance(other, Real | Decimal | numbers.Real):
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(other, float) and not math.isfinite(other):
            return not math.isnan(other) and (1 if other < 0 else -1) in accepted
        return (0 if other is self else (self - exact(other)).sign()) in accepted

    def __eq__(self, other: object) -> bool:
        return self._compared(other, (0,))

    def __lt__(self, other: Real | Number) -> bool:
        return self._compared(other, (-1,))

    def __le__(self, other: Real | Number) -> bool:
        return self._compared(other, (-1, 0))

    def __gt__(self, other: Real | Number) -> bool:
        return self._compared(other, (1,))

    def __ge__(self, other: Real | Number) -> bool:
        return self._compared(other, (0, 1))

    def __add__(self, other: Real | Number) -> Real:
        return Sum((*_parts(self, Sum), exact(other)))

    def __mul__(self, other: Real | Number) -> Real:
        return Product((*_parts(self, Product), exact(other)))

    def __radd__(self, other: Number) -> Real:
        return self + other

    def __rmul__(self, other: Number) -> Real:
        return self * other

    def __neg__(self) -> Real:
        return self * -1

    def __abs__(self) -> Real:
        return -self if self.sign() < 0 else self

    def __sub__(self, other: Real | Number) -> Real:
        return self + -exact(other)

    def __rsub__(self, other: Number) -> Real:
        return -self + other

    def __truediv__(self, other: Real | Number) -> Real:
        return self * _reciprocal(exact(other))

    def __rtruediv__(self, other: Number) -> Real:
        return Product((exact(other), _reciprocal(self)))

    def __pow__(self, exponent: int) -> Real:
        if not isinstance(exponent, int):
            return NotImplemented
        return Power(_reciprocal(self) if exponent < 0 else self, Rational(abs(exponent)))


Value: TypeAlias = Fraction | Real


def exact(value: object, name: str = "value") -> Value:
    """A Real as it is, and any other number as a Fraction."""
    return value if type(value) is Rational or isinstance(value, Real) else rational(value, name)


def enclose(value: Value, using: Arithmetic) -> Interval:
    """An interval that holds a value of either kind."""
    return value.enclose(using) if isinstance(value, Real) else using.ratio(value)


class Sum(Real):
    def __init__(self, parts: Iterable[Value]) -> None:
        self.parts = tuple(parts) or (ZERO,)

    def _enclose(self, using: Arithmetic) -> Interval:
        return reduce(using.add, [enclose(part, using) for part in self.parts])

    def expand(self, algebra: Algebra) -> Quotient:
        return algebra.sum(map(algebra.expand, self.parts))


class Product(Real):
    def __init__(self, parts: Iterable[Value]) -> None:
        self.parts = tuple(parts) or (ONE,)

    def _enclose(self, using: Arithmetic) -> Interval:
        return reduce(using.multiply, [enclose(part, using) for part in self.parts])

    def expand(self, algebra: Algebra) -> Quotient:
        return algebra.product(map(algebra.expand, self.parts))


class Power(Real):
    """The base is not 0 under a negative exponent, and is positive under a fractional one."""

    def __init__(self, base: Value, exponent: Fraction) -> None:
        self.base, self.exponent = base, exponent

    def _enclose(self, using: Arithmetic) -> Interval:
        return using.power(enclose(self.base, using), self.exponent)

    def expand(self, algebra: Algebra) -> Quotient:
        return algebra.power(algebra.expand(self.base), self.exponent, self)


class Pi(Real):
    def _enclose(self, using: Arithmetic) -> Interval:
        return using.pi

    def expand(self, algebra: Algebra) -> Quotient:
        return Quotient(algebra.symbol("π", self))


class Exp(Real):
    def __init__(self, exponent: Value) -> None:
        self.exponent = exponent

    def _enclose(self, using: Arithmetic) -> Interval:
        return using.exp(enclose(self.exponent, using))

    def expand(self, algebra: Algebra) -> Quotient:
        return Quotient(algebra.exp(algebra.expand(self.exponent), self))


class Ln(Real):
    def __init__(self, argument: Value) -> None:
        self.argument = argument

    def _enclose(self, using: Arithmetic) -> Interval:
        return using.ln(enclose(self.argument, using))

    def expand(self, algebra: Algebra) -> Quotient:
        return Quotient(algebra.ln(algebra.expand(self.argument), Ln))


class LogSum(Real):
    """constant + Σ weight · log(argument), in bits or in nats.

    Two such sums are equal only if algebra shows it, so they are never `Undecided` at a tie.
    """

    def __init__(self, terms: tuple[Term, ...], in_bits: bool, constant: Fraction | int = 0) -> None:
        self.terms, self.in_bits, self.constant = terms, in_bits, constant

    def __add__(self, other: Real | Number) -> Real:
        if isinstance(other, LogSum) and other.in_bits == self.in_bits:
            return LogSum(self.terms + other.terms, self.in_bits, self.constant + other.constant)
        other = exact(other)
        if isinstance(other, Real):
            return super().__add__(other)
        return LogSum(self.terms, self.in_bits, self.constant + other)

    def __mul__(self, other: Real | Number) -> Real:
        factor = exact(other)
        if isinstance(factor, Real):
            return super().__mul__(factor)
        terms = tuple([(factor if weight == 1 else weight * factor, x) for weight, x in self.terms])
        has_none = isinstance(self.constant, int) and not self.constant
        return LogSum(terms, self.in_bits, 0 if has_none else self.constant * factor)

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return f"LogSum({self})"

    def _enclose(self, using: Arithmetic) -> Interval:
        # In units of 10^-digits: each logarithm is off by under 1, and each floor by under 1.
        digits, in_bits = using.digits, self.in_bits
        units, error = self.constant.numerator * 10**digits // self.constant.denominator, 1
        for weight, argument in self.terms:
            (above, below), (p, q) = weight.as_integer_ratio(), argument.as_integer_ratio()
            units += above * (scaled_log(p, in_bits, digits) - scaled_log(q, in_bits, digits)) // below
            error += 2 * abs(above) // below + 2
        return using.down.scaleb(units - error, -digits), using.up.scaleb(units + error, -digits)

    def expand(self, algebra: Algebra) -> Quotient:
        return Quotient(add([term(self.constant), algebra.log_sum(self.terms, self.in_bits)]))


def _expanded(value: Real, keep_sums: bool) -> tuple[Algebra, Quotient]:
    """The value multiplied out, over a coprime base that is refined until it covers every integer met."""
    base = [2]
    while True:
        algebra = Algebra(base, keep_sums, _evaluate)
        quotient = algebra.expand(value)
        if not algebra.unfactored:
            return algebra, quotient
        base = coprime_base([*base, *algebra.unfactored])


def _evaluate(polynomial: Polynomial, opaque: Mapping[Any, Value]) -> Value:
    """A polynomial as an expression again."""

    def factors(monomial: Monomial) -> Iterator[Value]:
        for (kind, of), exponent in (factor for factor in monomial if not is_exponential(*factor)):
            if kind == OPAQUE:
                yield Power(opaque[of], rational(exponent))
            elif kind == LOG:
                yield Power(LogSum(((1, rational(of)),), in_bits=False), rational(exponent))
            elif kind == INTEGER:
                yield Power(rational(of), rational(exponent))
        if x := exponent_of(monomial):
            yield Exp(_evaluate(x, opaque))

    terms = [Product([rational(c), *factors(m)]) if m else rational(c) for m, c in polynomial.items()]
    return Sum(terms) if any(polynomial) else next(iter(terms), ZERO)


def _parts(value: Real, kind: type[Sum] | type[Product]) -> tuple[Value, ...]:
    """Chains such as a + b + c stay flat, so that no expression grows deep."""
    return value.parts if isinstance(value, kind) else (value,)


def _reciprocal(value: Value) -> Value:
    if not value:
        raise Undefined("division by zero")
    return Power(value, -ONE) if isinstance(value, Real) else 1 / value


def _sign(value: Exact) -> int:
    return (value > 0) - (value < 0)


def _enclosures(value: Real, precisions: Iterable[int]) -> Iterator[Interval]:
    for digits in precisions:
        try:
            yield value.enclose(arithmetic(digits))
        except ArithmeticError:
            continue
