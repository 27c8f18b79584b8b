"""Naive Bayes: given the class, the attributes are independent.

Source: Szwed, "Naiwny klasyfikator Bayesa".
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from refimpl.bayes.by_class import ZERO_AND_ONE, Bins, ByClass
from refimpl.bayes.kernel import KernelDensity
from refimpl.bayes.likelihoods import Bernoulli, Categorical, Gaussian, Histogram, Univariate
from refimpl.bayes.records import Estimate, Factor, Reason, Skipped
from refimpl.bayes.rule import Likelihood
from refimpl.bayes.variances import added_variance, why_unusable
from refimpl.data import Nominal, Numeric, Query
from refimpl.errors import InvalidInput
from refimpl.exact import ONE, ZERO

MAX_BINS = 100_000

Attributes = dict[int, Univariate | Skipped]
"""By position, each attribute's likelihood or the reason that it has none."""


class Naive(Likelihood):
    """P(x | c) = Π P(xᵢ | c). A missing value gives no factor, and nor does one that was never seen.

    In training, a row with a missing value still counts towards the prior and the other attributes.
    """

    def __init__(self, attributes: Sequence[Univariate | Skipped]) -> None:
        self.attributes = attributes
        self.skipped = [attribute for attribute in attributes if isinstance(attribute, Skipped)]

    def factors(self, query: Query, classes: Sequence[int]) -> Iterator[Factor | Skipped]:
        for attribute, x in zip(self.attributes, query, strict=True):
            if isinstance(attribute, Skipped):
                yield attribute
            elif x is None:
                yield Skipped(attribute.name, Reason.MISSING)
            else:
                yield attribute.factor(x, classes)

    @property
    def estimates(self) -> list[Estimate]:
        return [attribute.estimate for attribute in self.attributes if not isinstance(attribute, Skipped)]


@dataclass(frozen=True)
class NaiveSettings:
    """The options of `NaiveBayes`, checked. `densities` and `bandwidths` have those that were given."""

    alpha: Fraction
    densities: Mapping[int, str]
    ddof: int
    var_smoothing: Fraction
    kernel: str
    bandwidths: Mapping[int, Fraction]
    bins: int
    bin_width: Fraction | None

    def fit(self, rows: ByClass) -> Naive:
        """Estimate each attribute's likelihood on its own, from the rows in which it is known."""
        attributes: Attributes = {}
        by_density: dict[str, list[int]] = {}
        for j, column in enumerate(rows.table.attributes):
            if isinstance(column, Nominal):
                attributes[j] = self._categorical(rows, j, column)
                continue
            density = self.densities.get(j) or _default_density(rows, j, column)
            if density == "bernoulli":
                attributes[j] = self._bernoulli(rows, j, column.name)
            elif density == "histogram":
                attributes[j] = self._histogram(rows, j, column.name)
            else:
                by_density.setdefault(density, []).append(j)
        for density, columns in by_density.items():
            attributes |= self._by_moments(rows, columns, density)
        return Naive([attributes[j] for j in sorted(attributes)])

    def _categorical(self, rows: ByClass, j: int, column: Nominal) -> Univariate | Skipped:
        if not column.values:
            return Skipped(column.name, Reason.NEVER_KNOWN)
        return Categorical(column.name, column.values, rows.counts(j), self.alpha)

    def _bernoulli(self, rows: ByClass, j: int, name: str) -> Univariate | Skipped:
        if not rows.is_binary(j):
            raise InvalidInput(
                f"density bernoulli takes only 0 and 1, and {name!r} has other values; "
                "give the densities by attribute name"
            )
        if rows.extremes(j) is None:
            return Skipped(name, Reason.NEVER_KNOWN)
        return Bernoulli(name, (0, 1), rows.bin_counts(j, ZERO_AND_ONE), self.alpha)

    def _histogram(self, rows: ByClass, j: int, name: str) -> Univariate | Skipped:
        """The bins span the training values. Those of a given width have its multiples for edges."""
        if (extremes := rows.extremes(j)) is None:
            return Skipped(name, Reason.NEVER_KNOWN)
        low, high = extremes
        if low == high:
            return Skipped(name, Reason.CONSTANT)
        bins = Bins(low, high, self.bins)
        if width := self.bin_width:
            first, last = low // width, high // width
            if last - first >= MAX_BINS:
                raise InvalidInput(f"bin_width {width} would give {name!r} more than {MAX_BINS} bins")
            bins = Bins(first * width, (last + 1) * width, last + 1 - first)
        return Histogram(name, bins, rows.bin_counts(j, bins), self.alpha)

    def _by_moments(self, rows: ByClass, columns: Sequence[int], density: str) -> Attributes:
        """Gaussians or kernels. They are estimated together because `var_smoothing` looks at them all."""
        moments = {j: rows.moments(j) for j in columns}
        added = added_variance(self.var_smoothing, moments.values())
        attributes: Attributes = {}
        for j, classes in moments.items():
            name = rows.numbers(j).name
            if reason := why_unusable(classes):
                attributes[j] = Skipped(name, reason)
            elif density == "gaussian":
                attributes[j] = Gaussian.of(name, classes, self.ddof, added)
            else:
                given = self.bandwidths.get(j)
                attributes[j] = KernelDensity.of(rows.samples(j), classes, self.kernel, given, added)
        return attributes


def _default_density(rows: ByClass, j: int, column: Numeric) -> str:
    """Where nobody has declared a type, as in a CSV file, a column of 0 and 1 is counted."""
    is_flag = column.inferred and rows.is_binary(j) and rows.extremes(j) == (ZERO, ONE)
    return "bernoulli" if is_flag else "gaussian"
