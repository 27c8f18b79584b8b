"""What the Bayes screens have in common: rows, parts, and the bounds on a log-likelihood's error.

A likelihood is screened in parts, whose logarithms add. Each part gives them in two precisions, and may
leave out a term that all the classes of a row share. A logarithm is −∞ exactly if the likelihood is 0.

- In floats, it is L − D, where L is a sum of logarithms and D ≥ 0 is a squared distance or the like. It is
  off by at most RELATIVE·D + the part's `error`.
- In fixed point, it is off by a few units for each attribute or word; see `fixed_point.ERROR`.

A part that cannot keep its bound raises an ArithmeticError, and the next precision, or the plain code,
takes over.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, repeat
from typing import NamedTuple

from refimpl.bayes.records import Count, Term
from refimpl.data import Numeric, Query, RoundedQuery, Table
from refimpl.exact import rational
from refimpl.exact.matrix import whole
from refimpl.screening.fixed_point import Fixed
from refimpl.screening.queries import Readable

RELATIVE = 2.0**-30
"""2²³ roundings, so it also covers adding up a million parts."""

LARGEST = 1e50
"""Within these magnitudes no square or sum overflows, and what underflows is far below any error bound."""


class Row:
    """One query. `rounded` has its numbers' nearest doubles."""

    __slots__ = ("_exact", "_position", "_queries", "rounded")

    def __init__(self, queries: Readable, position: int, rounded: RoundedQuery) -> None:
        self._queries, self._position, self.rounded = queries, position, rounded
        self._exact: Query = ()

    @property
    def exact(self) -> Query:
        self._exact = self._exact or self._queries.query(self._position)
        return self._exact


def rows_of(queries: Readable) -> Iterator[Row]:
    return map(Row, repeat(queries), count(), queries.rounded_queries())


def numbers_of(table: Table, columns: Iterable[int]) -> list[Numeric]:
    """Numeric attributes of a table of queries."""
    return [column for j in columns if isinstance(column := table.attributes[j], Numeric)]


class Line(NamedTuple):
    """A smoothed probability, as (base + slope·count) / below."""

    base: int
    slope: int
    below: int

    @classmethod
    def of(cls, term: Callable[[Count], Term], size: Count) -> "Line":
        """It is linear in the count, so the model's values at the two ends give all of it."""
        least, most = (rational(term(count).value) for count in (0, size))
        (base, slope), below = whole([least, (most - least) / (size or 1)])
        return cls(base, slope, below)

    def at(self, count: Count) -> tuple[int, int]:
        """The probability as a ratio of integers."""
        return self.base * count.denominator + self.slope * count.numerator, self.below * count.denominator


class RankOneUpdate(NamedTuple):
    """How to get from the Gaussians less a row at a class's mean m to those less any row x of that class.

    With r = x − m, the class's covariance, or the pooled one, loses `weight`·rrᵀ. Its mean moves away, so
    that x deviates from it by `stretch`·r.
    """

    label: int
    pooled: bool
    weight: Fraction
    stretch: Fraction


class Part:
    """Some attributes' share of ln P(x | c). For a row it gives a value for each class.

    For a table it gives each class's values, which a subclass may find by column.
    """

    @property
    def error(self) -> float:
        raise NotImplementedError

    def floats(self, row: Row) -> Sequence[float]:
        raise NotImplementedError

    def fixed(self, row: Row) -> Sequence[Fixed]:
        raise NotImplementedError

    def after(self, update: RankOneUpdate, own: int, row: Row) -> tuple[Sequence[float], float]:
        """A row's floats in the model without it, and their added error. Its class is at `own`."""
        return self.floats(row), 0

    def all_floats(self, table: Table) -> Iterable[Iterable[float]]:
        return zip(*map(self.floats, rows_of(table)), strict=True)

    def all_fixed(self, table: Table) -> Iterable[Iterable[Fixed]]:
        return zip(*map(self.fixed, rows_of(table)), strict=True)


def require_in_range(values: Iterable[float]) -> None:
    """Give up on floats that are too large for the bounds."""
    if not math.hypot(*values) < LARGEST:
        raise OverflowError


def require_moderate(spreads: Iterable[float]) -> None:
    """Give up on variances or bandwidths that are too large or too small for the bounds."""
    if not all(1 / LARGEST < spread < LARGEST for spread in spreads):
        raise OverflowError


def distance_error(reach: float) -> float:
    """The `error` of D = ‖z‖², if z is off by at most 2⁻⁴⁹·reach + RELATIVE/8·‖z‖.

    With e = 2⁻⁴⁹·reach, the first part moves D by at most 2e‖z‖ + e², and since 2ab ≤ a² + b², that is at
    most RELATIVE/4·D + 5e²/RELATIVE. The second moves it by under RELATIVE/2·D.
    """
    return 5 * (2.0**-49 * reach) ** 2 / RELATIVE


def update_error(distance_error: float, s: float, form: float) -> float:
    """The error that a rank-one update of weight γ adds, where s = 1 − γ·rᵀΣ⁻¹r and dᵀΣ⁻¹d ≤ `form`.

    By Sherman and Morrison, |Σ| becomes s·|Σ|, and dᵀΣ⁻¹d gains γ·(dᵀΣ⁻¹r)²/s. With T = 1 + 2·form, each of
    these forms is off by under η·T. As γ ≤ 2 and γ·rᵀΣ⁻¹r < 1, a log-density is off by under 32·η·T^1.5/s²,
    as long as s is well over η.
    """
    eta, t = RELATIVE + 2 * distance_error, 1 + 2 * form
    if not s > 2.0**-10 + 32 * eta:
        raise FloatingPointError
    return 32 * eta * t * math.sqrt(t) / s**2


def logarithm_error(logarithms: Iterable[float]) -> float:
    """The `error` of L, a sum of logarithms of either sign.

    Each is off by under RELATIVE·(1 + its size). As much again is added, because the screen knows D only as
    at most |L| + |L − D|.
    """
    return 2 * RELATIVE * sum([1 + abs(logarithm) for logarithm in logarithms])
