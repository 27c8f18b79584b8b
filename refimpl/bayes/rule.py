"""The Bayes decision rule: the class of the greatest P(c) · P(x | c) or, under a loss, the least risk.

Source: Bayes lecture, "Funkcje dyskryminacyjne dla reguły Bayesa" and "Ryzyko warunkowe".
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol, TypeVar

from refimpl.bayes.records import Count, Estimate, Factor, Matrix, Skipped, Vector, Working
from refimpl.data import Query
from refimpl.exact import Value, total
from refimpl.formulas import (
    conditional_risk,
    map_decision,
    minimum_risk_decision,
    naive_likelihood,
    naive_score,
    normalise,
    smoothed_prior,
)

Choices = tuple[int, ...]
"""Positions of classes or, under a loss, of its rows."""


def estimated_priors(sizes: Sequence[Count], alpha: Fraction) -> Vector:
    """P(c) = (#c + α) / (N + K·α), for each class."""
    n_rows = sum(sizes)
    priors = {size: smoothed_prior(size, n_rows, len(sizes), alpha) for size in set(sizes)}
    return tuple(priors[size] for size in sizes)


def scores_of(priors: Sequence[Fraction], factors: Sequence[Sequence[Value]]) -> list[Value]:
    """P(c) · P(x | c), for each class. `factors` has a row for each class, whose product is P(x | c)."""
    return [naive_score(prior, own) for prior, own in zip(priors, factors, strict=True)]


def most_probable(scores: Sequence[Value]) -> Choices:
    """All the classes that tie for the greatest score. If every score is 0, the row is unrecognised."""
    return map_decision(scores) if any(scores) else ()


def posterior_of(scores: Sequence[Value]) -> Sequence[Value] | None:
    """P(c | x) for each class, or None if every score is 0."""
    possible = [int(bool(score)) for score in scores]
    if not any(possible):
        return None
    return normalise(possible if sum(possible) == 1 else scores)  # a lone class gets the Fraction 1, not s/s


class Likelihood:
    """P(x | c). It is all that tells one Bayes classifier from another."""

    skipped: Sequence[Skipped] = ()
    """The attributes of which training could learn nothing."""

    @property
    def estimates(self) -> Sequence[Estimate]:
        """What was estimated."""
        raise NotImplementedError

    def factors(self, query: Query, classes: Sequence[int]) -> Iterator[Factor | Skipped]:
        """The query's factors in the given classes, and what in it gives no factor."""
        raise NotImplementedError

    def values(self, factors: Sequence[Factor], position: int) -> list[Value]:
        """The numbers whose product is P(x | c), for the class at one position in the factors."""
        return [factor.likelihoods[position] for factor in factors]


class Queries(Protocol):
    """Rows to decide on, such as a Table."""

    def __len__(self) -> int: ...

    def query(self, row: int) -> Query: ...


Rows = TypeVar("Rows", bound=Queries)


@dataclass(frozen=True)
class Model:
    """Priors, a likelihood, and perhaps a loss with a row for each decision and a column for each class."""

    priors: Vector
    likelihood: Likelihood
    loss: Matrix | None = None

    @property
    def choices(self) -> Choices:
        """Everything that can be decided."""
        return tuple(range(len(self.loss or self.priors)))

    def scores(self, query: Query, classes: Sequence[int]) -> list[Value]:
        """P(c) · P(x | c), for the given classes."""
        factors = [found for found in self.likelihood.factors(query, classes) if isinstance(found, Factor)]
        values = [self.likelihood.values(factors, position) for position in range(len(classes))]
        return scores_of([self.priors[c] for c in classes], values)

    def posterior(self, query: Query) -> Sequence[Value] | None:
        """P(c | x) for each class, or None if the row is unrecognised."""
        return posterior_of(self.scores(query, range(len(self.priors))))

    def decide(self, query: Query, candidates: Choices) -> Choices:
        """All the candidates that tie for best, or none if the row is unrecognised."""
        if self.loss is None:
            best = most_probable(self.scores(query, candidates))
        elif (posterior := self.posterior(query)) is not None:
            best = minimum_risk_decision([self.loss[i] for i in candidates], posterior)
        else:
            best = ()
        return tuple(candidates[i] for i in best)

    def decide_all(self, queries: Rows, screen: Callable[[Rows], Sequence[Choices]] | None) -> list[Choices]:
        """Each row's decision.

        A screen gives some candidates for each row, with every winner among them. It leaves just one only
        for a row that is recognised, and none only for a row that is not.
        """
        if screen is None:
            return [self.decide(queries.query(row), self.choices) for row in range(len(queries))]
        return [
            self.decide(queries.query(row), candidates) if len(candidates) > 1 else candidates
            for row, candidates in enumerate(screen(queries))
        ]

    def working(self, query: Query, labels: Sequence[Hashable], sizes: tuple[Count, ...] | None) -> Working:
        """Every step from a query to its decision. `labels` name the `choices`, classes first."""
        classes = range(len(self.priors))
        found = list(self.likelihood.factors(query, classes))
        factors = [item for item in found if isinstance(item, Factor)]
        values = [self.likelihood.values(factors, c) for c in classes]
        scores = scores_of(self.priors, values)
        posterior = posterior_of(scores)
        under_loss = minimum_risk_decision(self.loss, posterior) if self.loss and posterior else None
        return Working(
            classes=tuple(labels[c] for c in classes),
            class_sizes=sizes,
            priors=self.priors,
            factors=tuple(factors),
            skipped=tuple(item for item in found if isinstance(item, Skipped)),
            likelihoods=tuple(map(naive_likelihood, values)),
            scores=tuple(scores),
            evidence=total(scores),
            posterior=None if posterior is None else tuple(posterior),
            loss=self.loss,
            risks=tuple(conditional_risk(self.loss, posterior)) if self.loss and posterior else None,
            decision=tuple(labels[i] for i in under_loss or most_probable(scores)),
        )
