"""The Bayes classifiers as operations: each is fitted to X and y, and asked about one query."""

from collections.abc import Hashable, Iterator
from functools import partial

from refimpl import evaluation, formulas
from refimpl.bayes.records import Estimate, FrequencyTable, Normal
from refimpl.estimators.bayes import KernelBayes, NaiveBayes
from refimpl.estimators.discriminant import LDA, QDA, NearestMean
from refimpl.estimators.multinomial import MultinomialNB
from refimpl.exact import Number, Value, argmax, product, rational
from refimpl.formulas import arguments as check
from refimpl.learner import Classifier, options
from refimpl.oracle.cases import Json
from refimpl.oracle.operations.operation import Function, OneOf, Operation, classified, learning


@options
class VariedNB(NaiveBayes):
    """Naive Bayes with the conventions of other libraries. Classes and nominal values are their own codes.

    Parameters:
        var_epsilon: what is added to every variance, as in mlpack
        likelihood_floor: what replaces a likelihood of 0, as in e1071
        seen_values_only: smoothing counts only the values that occur in training, as in NLTK
    """

    var_epsilon: Number = 0
    likelihood_floor: Number = 0
    seen_values_only: bool = False

    @property
    def is_varied(self) -> bool:
        return bool(self.var_epsilon or self.likelihood_floor or self.seen_values_only)

    def posterior(self, row: Json) -> dict[Hashable, Value] | None:
        if not self.is_varied:
            return super().posterior(row)
        super().decide(row)  # it refuses a malformed query
        cells = {attribute.name: x for attribute, x in zip(self.attributes_, row, strict=True)}
        factors = [self._likelihoods(estimate, cells) for estimate in self.estimates_]
        scores = list(map(product, zip(self.priors_, *filter(None, factors), strict=True)))
        return dict(enumerate(formulas.normalise(scores))) if any(scores) else None

    def decide(self, row: Json) -> tuple[Hashable, ...]:
        if not self.is_varied:
            return super().decide(row)
        if not (posterior := _posterior(self, row)):
            return ()
        return formulas.minimum_risk_decision(self.loss_, posterior) if self.loss_ else argmax(posterior)

    def _likelihoods(self, estimate: Estimate, cells: dict[str, Json]) -> list[Value] | None:
        """P(x | c) for each class, or None if the attribute is skipped."""
        assert isinstance(estimate, Normal | FrequencyTable)
        if (x := cells[estimate.attribute]) is None:
            return None
        if isinstance(estimate, FrequencyTable):
            return self._nominal_likelihoods(estimate, x)
        epsilon = rational(self.var_epsilon)  # with it, a variance of 0 needs nothing else in its place
        zeros = {zero.position for zero in estimate.zero_variances if epsilon}
        variances = [epsilon + (c not in zeros) * v for c, v in enumerate(estimate.variances)]
        return list(map(partial(formulas.normal_density, x), estimate.means, variances))

    def _nominal_likelihoods(self, table: FrequencyTable, x: Json) -> list[Value] | None:
        if x not in table.values:
            return None
        code = table.values.index(x)
        likelihoods = [row[code] for row in table.likelihoods]
        if self.seen_values_only:
            n_seen = sum(map(any, zip(*table.counts, strict=True)))
            likelihoods = [
                formulas.smoothed_likelihood(row[code], sum(row), n_seen, self.alpha) for row in table.counts
            ]
        return [likelihood or rational(self.likelihood_floor) for likelihood in likelihoods]


def _posterior(model: Classifier, query: Json) -> list[Value] | None:
    posterior = model.posterior(query)
    return None if posterior is None else list(posterior.values())


def _predict(model: Classifier, query: Json) -> OneOf:
    return OneOf(model.decide(query) or (None,))


def _least_risk(model: Classifier, query: Json) -> OneOf:
    check.same_length(loss=model.decisions_, classes=model.class_labels_)  # an answer is a class
    return _predict(model, query)


def left_out_correct(X: Json, y: Json, ddof: Json = 0, prior_alpha: Json = 0) -> int:
    """The number of rows that Gaussian naive Bayes gets right, each when it is left out."""
    model = NaiveBayes(ddof=ddof, prior_alpha=prior_alpha)
    return int(evaluation.cross_validate(model, classified(X, y), folds="loo").accuracy * len(y))


_NOMINAL = "alpha prior_alpha * likelihood_floor seen_values_only"
_NORMAL = "ddof prior_alpha * var_smoothing var_epsilon"
_MIXED = "alpha ddof prior_alpha * var_epsilon likelihood_floor seen_values_only"
_KERNEL = "kernel prior_alpha"

_CLASSIFIERS: dict[str, tuple[Function, str, str, str]] = {
    "categorical_nb": (VariedNB, "naive Bayes on nominal attributes", "n_values", _NOMINAL),
    "gaussian_nb": (VariedNB, "naive Bayes with normal densities", "", _NORMAL),
    "mixed_nb": (VariedNB, "naive Bayes on nominal and normal attributes together", "n_values", _MIXED),
    "kernel_nb": (
        partial(NaiveBayes, density="kernel"),
        "naive Bayes with kernel densities",
        "bandwidth",
        _KERNEL,
    ),
    "histogram_nb": (
        partial(NaiveBayes, density="histogram"),
        "naive Bayes with histograms over each attribute's range",
        "bins",
        "alpha prior_alpha",
    ),
    "multinomial_nb": (
        MultinomialNB,
        "naive Bayes on word counts",
        "",
        "alpha prior_alpha * alpha_per_document",
    ),
    "qda": (QDA, "a normal density with its own covariance for each class", "", "ddof prior_alpha"),
    "lda": (LDA, "normal densities with one pooled covariance", "", "ddof prior_alpha"),
    "kernel_bayes": (KernelBayes, "a product-kernel density for each class", "bandwidth", _KERNEL),
}
"""Each one's learner, its description, what it requires besides X, y and the query, and its options."""

_WEIGHTED = ("categorical_nb", "gaussian_nb", "multinomial_nb")


def _operations() -> Iterator[tuple[str, Operation]]:
    best = "A best class, or null if all score 0, by {}.".format
    for name, (learner, what, required, optional) in _CLASSIFIERS.items():
        names = f"X y {required} query"
        summary = f"The probability of each class, or null if all score 0, by {what}."
        yield f"{name}.posterior", learning(learner, _posterior, summary, names, optional)
        yield f"{name}.predict", learning(learner, _predict, best(what), names, optional)
        if name in _WEIGHTED:
            summary = f"The probability of each class by {what}, from weighted rows."
            names, sent = f"X y weights {required} query", optional.partition("*")[0]
            yield f"{name}.weighted_posterior", learning(learner, _posterior, summary, names, sent)
    yield "nearest_mean.predict", learning(NearestMean, _predict, best("the nearest class mean"), "X y query")
    summary = best("least risk, with the posterior of naive Bayes on nominal attributes")
    names = "X y n_values loss query"
    yield "categorical_nb.least_risk", learning(VariedNB, _least_risk, summary, names, _NOMINAL)
    yield "gaussian_nb.leave_one_out", Operation.of(left_out_correct)


OPERATIONS = dict(_operations())
