"""AdaBoost.M1 by reweighting: each classifier is learnt from rows that favour the last one's mistakes.

Source: Freund and Schapire, "Experiments with a New Boosting Algorithm" (1996); Quinlan, "Bagging, Boosting,
and C4.5" (1996). C5.0 has a variant of it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from math import gcd
from operator import ne
from typing import Any, NamedTuple

from refimpl.data import Table
from refimpl.data.columns import Weights
from refimpl.errors import InvalidInput
from refimpl.exact import HALF, Rational, Value, ln
from refimpl.exact.matrix import whole
from refimpl.trees.c45 import FractionalRows

MOST_BITS = 1 << 16
"""The limit on the weights' common denominator, whose length about doubles with each trial."""

LONGEST_SHARE = 1 << 14
"""The limit on the bits of a missing value's shares. Each split on one doubles the weights' length again."""


class LongShares(InvalidInput):
    """A trial cannot divide its rows exactly within the limit."""


class TrialRows(FractionalRows):
    """The rows of C4.5 in a trial. A late tree could need numbers of millions of bits, so it is refused."""

    def shares(self, parts: list[list[int]]) -> list[int]:
        shares = super().shares(parts)
        if (sum(shares) // gcd(*shares)).bit_length() > LONGEST_SHARE:
            raise LongShares(f"the exact shares of rows with missing values pass {LONGEST_SHARE:,} bits")
        return shares


class Trial(NamedTuple):
    """A classifier, and its error ε: the share of the weight that is in the rows that it gets wrong."""

    model: Any
    error: Fraction

    @property
    def has_vote(self) -> bool:
        return 0 < self.error < HALF

    @property
    def beta(self) -> Fraction:
        return self.error / (1 - self.error)

    @property
    def vote(self) -> Value:
        return ln(1 / self.beta)

    @property
    def multipliers(self) -> tuple[Fraction, Fraction]:
        """Of a right row's weight and of a wrong one's: β and 1, times what restores the total."""
        restoring = 1 / (2 * self.error)
        return self.beta * restoring, restoring


def boost(table: Table, n_trials: int, learn: Callable[[Table], tuple[Any, list[int]]]) -> Iterator[Trial]:
    """The trials, up to the first that has no vote. `learn` gives a classifier and its class for each row."""
    target: Any = table.target
    weights = table.row_weights
    for number in range(1, n_trials + 1):
        try:
            model, decisions = learn(replace(table, weights=weights))
        except LongShares as error:
            fewer = f"trials={number - 1}" if number > 1 else "a smaller max_depth"
            raise InvalidInput(f"in trial {number} {error}; use {fewer}") from None
        wrong = list(map(ne, decisions, target.codes))
        trial = Trial(model, Rational(sum(compress(weights.units, wrong)), sum(weights.units)))
        yield trial
        if not trial.has_vote or number == n_trials:
            return
        weights = reweighted(weights, wrong, trial)
        _check_length(weights, number + 1, n_trials)


def reweighted(weights: Weights, wrong: Sequence[bool], trial: Trial) -> Weights:
    """The next trial's weights, of which the wrong rows have just half. Equal ones share one long number."""
    rows = list(zip(weights.units, wrong, strict=True))
    kinds, (factors, below) = list(dict.fromkeys(rows)), whole(trial.multipliers)
    new = Weights.reduced([units * factors[is_wrong] for units, is_wrong in kinds], weights.scale * below)
    return new.take(map(dict(zip(kinds, range(len(kinds)), strict=True)).__getitem__, rows))


def odds(trials: Sequence[Trial], decisions: Sequence[int], n_classes: int) -> list[int]:
    """For each class, e to the sum of its votes, Π (1 − ε)/ε, times one factor that makes them all whole."""
    products = [1] * n_classes
    for trial, decision in zip(trials, decisions, strict=True):
        wrong, every = trial.error.as_integer_ratio()
        products = [p * (every - wrong if c == decision else wrong) for c, p in enumerate(products)]
    return products


def _check_length(weights: Weights, trial: int, n_trials: int) -> None:
    """Refuse once it is plain that the last weights would be too long. Short ones often cancel."""
    bits = weights.scale.bit_length()
    most = trial - 1 + (MOST_BITS // bits).bit_length()
    if bits > 512 and n_trials > most:
        raise InvalidInput(
            f"exact weights double in length with each trial, and would pass the limit of {MOST_BITS:,} "
            f"bits; use trials={most} or fewer"
        )
