"""What a Bayes classifier shows of itself. Every tuple "for each class" is in the order of `classes_`."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from refimpl.exact import ZERO, Value, sqrt
from refimpl.formulas import Quadric

Count = int | Fraction  # a number of rows or of words, which weights make fractional
Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]

# What was estimated: `model.estimates_`.


class FrequencyTable(NamedTuple):
    """A nominal or 0/1 attribute. `counts` and `likelihoods` have a row per class and a column per value.

    In a model from given parameters each class counts as one row, so the two are equal.
    """

    attribute: str
    values: tuple[Hashable, ...]
    counts: tuple[tuple[Count, ...], ...]
    likelihoods: Matrix


class Histogram(NamedTuple):
    """A numeric attribute in bins closed on the left (the last, on both sides), with a row for each class."""

    attribute: str
    edges: Vector
    counts: tuple[tuple[Count, ...], ...]
    densities: Matrix


class ZeroVariance(NamedTuple):
    """What stands in for a class's variance of 0: `replacement` = `variance` / (`size` + 1).

    `variance` is the attribute's pooled within-class variance or, if that is 0 too, its total variance.
    """

    position: int  # of the class
    is_pooled: bool
    variance: Fraction
    size: Count
    replacement: Fraction


class Normal(NamedTuple):
    """A numeric attribute's known values, mean and variance in each class.

    A class of size 0 has no known value, and borrows the mean and variance of all the classes together.
    """

    attribute: str
    sizes: tuple[Count, ...] | None  # None in a model from given parameters
    means: Vector
    variances: Vector
    zero_variances: tuple[ZeroVariance, ...] = ()
    scatters: Vector | None = None  # Σ (x − μ)², where each class's variance is its own
    added: Fraction = ZERO  # to each variance, by `var_smoothing`

    @property
    def deviations(self) -> tuple[Value, ...]:
        """σ for each class."""
        return tuple(map(sqrt, self.variances))

    def sums(self, c: int) -> tuple[Fraction, Fraction]:
        """Σx and Σx² over a class's known values."""
        assert self.sizes
        sum_x = self.sizes[c] * self.means[c]
        return sum_x, (self.scatters[c] if self.scatters else ZERO) + sum_x * self.means[c]


class KernelEstimate(NamedTuple):
    """A numeric attribute's known values and bandwidth in each class. One of size 0 borrows."""

    attribute: str
    kernel: str
    sizes: tuple[Count, ...]
    bandwidths: tuple[Value, ...]
    zero_variances: tuple[ZeroVariance, ...] = ()


class MultivariateNormal(NamedTuple):
    """The attributes in use, together: a mean and a covariance for each class, or None if it has no rows."""

    attributes: tuple[str, ...]
    means: tuple[Vector | None, ...]
    covariances: tuple[Matrix | None, ...]


class ClassNormal(NamedTuple):
    """One class of QDA or LDA: `covariance` = `scatter` / `divisor` + ridge·I, and its discriminant g(x).

    `sums` is Σx over the class's rows, and `scatter` is Σ (x − m)(x − m)ᵀ; in LDA, over every class's rows.
    They are None in a model from given parameters.
    """

    position: int
    sums: Vector | None
    mean: Vector
    scatter: Matrix | None
    divisor: Count
    covariance: Matrix
    inverse: Matrix
    determinant: Fraction
    discriminant: Quadric | None  # None if its prior is 0


class WordTable(NamedTuple):
    """The dictionary. `counts` and `likelihoods` have a row per class, and `totals` sum those of `counts`."""

    words: tuple[Hashable, ...]
    counts: tuple[tuple[Count, ...], ...]
    totals: tuple[Count, ...]
    likelihoods: Matrix


Estimate = FrequencyTable | Histogram | Normal | KernelEstimate | MultivariateNormal | WordTable

# The working for one query: `model.working(row)`.


class Term(NamedTuple):
    """A formula with its numbers put in: `value` is `refimpl.formulas.<formula>(**arguments)`."""

    formula: str
    arguments: Mapping[str, object]
    value: Value

    @classmethod
    def of(cls, formula: Callable[..., Value], **arguments: Any) -> "Term":
        """Call a formula, and keep what was put in."""
        return cls(formula.__name__, arguments, formula(**arguments))


class Factor(NamedTuple):
    """P(values | class), for one attribute, for one word, or for attributes that are modelled together.

    `terms` has, for each class, the one term that gives its entry of `likelihoods`. A class without a density
    has no term, and the likelihood 0. A word's factor counts `power` times.
    """

    attributes: tuple[str, ...]
    values: tuple[Hashable, ...]
    terms: tuple[tuple[Term, ...], ...]
    likelihoods: tuple[Value, ...]
    power: Count = 1

    @classmethod
    def of(cls, cells: Mapping[str, Hashable], terms: Iterable[Term | None]) -> "Factor":
        """The factor of some attributes' values, from its term in each class."""
        own = tuple(() if term is None else (term,) for term in terms)
        return cls(tuple(cells), tuple(cells.values()), own, tuple(t[0].value if t else ZERO for t in own))


class Reason(StrEnum):
    """Why an attribute gives no factor."""

    MISSING = "missing"
    UNSEEN = "not seen in training"
    OUTSIDE = "outside the histogram"
    NEVER_KNOWN = "missing in every training row"
    CONSTANT = "the same in every training row"
    DEPENDENT = "a linear function of earlier attributes in every training row"


class Skipped(NamedTuple):
    """An attribute, or a word, that gives no factor."""

    attribute: str
    reason: Reason


class Working(NamedTuple):
    """Bayes' rule for one query, step by step.

    For each class, `likelihoods` is the product of the factors, and `scores` is that times the prior.
    `evidence` is the sum of the scores. If it is 0 the row is unrecognised: it has no posterior, no risks
    and no decision. Otherwise `decision` lists every tied class, and the first is the prediction.
    `class_sizes` is None in a model made from given parameters; `loss` and `risks` are None without a loss,
    and with one they follow the model's `decisions_`.
    """

    classes: tuple[Hashable, ...]
    class_sizes: tuple[Count, ...] | None
    priors: Vector
    factors: tuple[Factor, ...]
    skipped: tuple[Skipped, ...]
    likelihoods: tuple[Value, ...]
    scores: tuple[Value, ...]
    evidence: Value
    posterior: tuple[Value, ...] | None
    loss: Matrix | None
    risks: tuple[Value, ...] | None
    decision: tuple[Hashable, ...]
