"""Candidates that are cheap to make, since a large tree keeps many thousands of ties that few will read."""

from collections.abc import Iterator, Sequence
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import total_ordering
from typing import Any

from refimpl.exact import Rational
from refimpl.trees.candidates import Candidate
from refimpl.trees.rows import Contingency, Rows
from refimpl.trees.tree import NumericSplit, Split

_add_exactly = Context(MAX_PREC).add
_make: Any = tuple.__new__  # a named tuple's own constructor takes twice as long


def cut_between(attribute: int, a: Any, b: Any, table: Contingency, is_tie: bool) -> Candidate:
    """The candidate at the midpoint of two keys."""
    thresholds = LateMidpoint(a, b) if is_tie else _midpoint(a, b)
    candidate: Candidate = _make(
        Candidate, (_make(NumericSplit, (attribute, thresholds, None, False)), table)
    )
    return candidate


def with_first_worked_out(winners: list[Candidate]) -> list[Candidate]:
    """The first winner becomes the node's test, which every query reads."""
    split: Any = winners[0].split
    if type(split) is NumericSplit and type(split.thresholds) is not tuple:
        return [winners[0]._replace(split=split._replace(thresholds=split.thresholds[:])), *winners[1:]]
    return winners


def _midpoint(a: Any, b: Any) -> tuple[Fraction]:
    """It builds one fraction, where the formula builds four."""
    both = _add_exactly(Decimal(repr(a)), Decimal(repr(b))) if type(a) is float else a + b
    above, below = both.as_integer_ratio()
    return (Rational(above, 2 * below),)


@total_ordering
class LateMidpoint(Sequence[Fraction]):
    """Stands for the tuple of one threshold between two keys, and works it out only when it is read."""

    __slots__ = ("_a", "_b")

    def __init__(self, a: Any, b: Any) -> None:
        self._a, self._b = a, b

    def __len__(self) -> int:
        return 1

    def __getitem__(self, index: Any) -> Any:
        return _midpoint(self._a, self._b)[index]

    def __eq__(self, other: object) -> bool:
        return bool(self[:] == other)

    def __lt__(self, other: object) -> bool:
        return bool(self[:] < other)

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self[:],)


class LateCandidate:
    """Stands for the candidate with a branch for each value, and counts its table only when that is read."""

    __slots__ = ("_rows", "split")

    def __init__(self, split: Split, rows: Rows) -> None:
        self.split, self._rows = split, rows

    @property
    def table(self) -> Contingency:
        return tuple(self._rows.value_totals(self.split.attribute).values())

    def __iter__(self) -> Iterator[Any]:
        return iter((self.split, self.table))
