"""ln, exp and normalisation on integers that count units of 2⁻¹²⁰: many times cheaper than an enclosure."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from refimpl.exact.intervals import fixed_point_ln

BITS = 120
UNIT = 1 << BITS

ERROR = 1 << 30
"""In units, the most by which a class's log-score is off. It covers 2²⁶ terms that are each off by 16."""

NEGLIGIBLE = 750
"""e to the minus this is under half the least double."""

Fixed = int | float
"""A logarithm in units. The only float is −∞, which is exact."""

_GUARD = 40
_STEP = 10  # each of three tables takes this many leading bits off an exponent
_REST = BITS - 3 * _STEP
_STEP_MASK, _REST_MASK = (1 << _STEP) - 1, (1 << _REST) - 1
_UNIT_SQUARED, _MARGIN, _NEGLIGIBLE_UNITS = UNIT * UNIT, 8 * ERROR * UNIT, NEGLIGIBLE * UNIT


@lru_cache(maxsize=1 << 14)
def _ln(n: int) -> int:
    return fixed_point_ln(n, BITS + _GUARD) >> _GUARD


def ln(numerator: int, denominator: int = 1) -> Fixed:
    """The logarithm of a ratio of integers of up to 2³⁰ bits, to within 3 units."""
    return _ln(numerator) - _ln(denominator) if numerator else -math.inf


def ln_of(x: Fraction) -> Fixed:
    """The same for a Fraction."""
    return ln(*x.as_integer_ratio())


LN_2 = _ln(2)


@cache
def _tables() -> list[list[int]]:
    """e^(−i/2¹⁰), e^(−i/2²⁰) and e^(−i/2³⁰) for i < 2¹⁰, to within 2 units."""
    bits, tables = BITS + _GUARD, []
    for level in 1, 2, 3:
        ratio = sum((-1) ** k * ((1 << bits >> k * level * _STEP) // math.factorial(k)) for k in range(16))
        table = [1 << bits]
        while len(table) < 1 << _STEP:
            table.append(table[-1] * ratio >> bits)
        tables.append([entry >> _GUARD for entry in table])
    return tables


def exp_below(top: int, xs: Iterable[Any]) -> list[tuple[int, int]]:
    """Each e^(x − top) as (m, k), meaning m·2⁻ᵏ with m about from 1/2 to 1; (0, 0) if it is negligible.

    The tables leave an exponent r under 2⁻³⁰, and 1 − r + r²/2 is off by under r³/6. So while |k| is under
    2²⁰, m is off by under ERROR/2 units in proportion.
    """
    (first, second, third), least, found = _tables(), top - _NEGLIGIBLE_UNITS, []
    for x in xs:
        if x == top:
            found.append((UNIT, 0))
        elif x <= least:
            found.append((0, 0))
        else:
            halvings, r = divmod(top - x, LN_2)
            leading, r = r >> _REST, r & _REST_MASK
            m = first[leading >> 2 * _STEP] * second[leading >> _STEP & _STEP_MASK] >> BITS
            m = m * third[leading & _STEP_MASK] >> BITS
            found.append((m - (m * (r - (r * r >> BITS + 1)) >> BITS), halvings))
    return found


def nearest_shares(log_scores: Sequence[Fixed]) -> list[float] | None:
    """The double nearest to each score over their sum, or None in doubt. All are 0 if every score is.

    Each score is off by under 2·ERROR units in proportion, and so is the sum. A score times the sum's
    inverse is about UNIT² at most, so it is off by well under the margin of `_nearest`.
    """
    if isinstance(top := max(log_scores), float):
        return [0.0] * len(log_scores)
    weights, whole, shares = exp_below(top, log_scores), 0, []
    for m, k in weights:
        whole += m >> k
    inverse = _UNIT_SQUARED // whole
    for m, k in weights:
        if (share := _nearest(m * inverse, k) if m else 0.0) is None:
            return None
        shares.append(share)
    return shares


def _nearest(product: int, k: int) -> float | None:
    """The double of product·2⁻ᵏ / UNIT², if both ends of a margin of 8·ERROR units times 2⁻ᵏ have that one.

    `float` rounds correctly. Scaling by a power of 2 would round a subnormal again, so those are divided.
    """
    low, high = product - _MARGIN, product + _MARGIN
    if k < 960:  # a share is at least 2⁻ᵏ over twice the classes, and subnormals start at 2⁻¹⁰²²
        return math.ldexp(double, -2 * BITS - k) if (double := float(low)) == float(high) else None
    return double if (double := low / (_UNIT_SQUARED << k)) == high / (_UNIT_SQUARED << k) else None


def nearest_exp(x: Fixed) -> float | None:
    """The double nearest to eˣ, for a log-score x, or None in doubt."""
    if x > 700 * UNIT:
        return None
    ((m, k),) = exp_below(0, [x])
    return _nearest(m * UNIT, k) if m else 0.0
