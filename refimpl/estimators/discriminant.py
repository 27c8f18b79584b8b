"""The classifiers whose classes are multivariate normal: QDA, LDA and the nearest mean."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, ClassVar, Self

from refimpl.bayes.discriminant import DiscriminantSettings, MultivariateGaussian, fit_nearest_mean
from refimpl.bayes.leave_one_out import Totals
from refimpl.bayes.likelihoods import Gaussian
from refimpl.bayes.naive import Naive
from refimpl.bayes.records import ClassNormal, Matrix, MultivariateNormal, Normal, Term, Vector
from refimpl.bayes.singular import Suspects, is_definite, require_feasible
from refimpl.bayes.surfaces import class_normals, spherical, surface_between, weighted_priors
from refimpl.data import UNSEEN, Attribute, Table
from refimpl.data.sheet import default_names
from refimpl.data.targets import distinct_labels, in_class_order
from refimpl.data.wording import listing
from refimpl.errors import InvalidInput, Undefined
from refimpl.estimators.bayes import BayesClassifier, BayesOptions, Fit, Refit, require_numbers
from refimpl.exact import HALF, Number, Value
from refimpl.formulas import Quadric, linear_discriminant, nearest_mean_discriminant, quadratic_discriminant
from refimpl.formulas import arguments as check
from refimpl.learner import Decision, Traits, is_large, options

MAX_ATTRIBUTES = 200
"""Each covariance takes time in the cube of the number of attributes, even when screened."""


class GaussianClassifier(BayesClassifier):
    """A classifier whose classes are multivariate normal."""

    def discriminants(self, row: Any) -> dict[Hashable, Value]:
        """gᵢ(x) for each class that has a prior. Without a loss, the greatest decides."""
        return {label: term.value for label, term in self.discriminant_terms(row).items()}

    def discriminant_terms(self, row: Any) -> dict[Hashable, Term]:
        """The same, each with its formula and arguments."""
        query = self._query(row)
        x, normal = self._gaussian().known_part(query)
        if not x:
            raise InvalidInput("a discriminant needs a row with at least one value")
        classes = zip(self.class_labels_, normal.means, normal.covariances, self.priors_, strict=True)
        return {
            label: self._discriminant(x, mean, covariance, prior)
            for label, mean, covariance, prior in classes
            if mean and covariance and prior
        }

    def decision_surface(self, first: Hashable, second: Hashable) -> Quadric:
        """The coefficients of g₁(x) − g₂(x): 0 on the surface, and positive where the first class wins.

        Under a loss between two classes, each prior is weighted by the loss from mistaking its class.
        """
        self._require_fitted()
        pair = self._position(first), self._position(second)
        weights = weighted_priors(self.priors_, self.loss_)
        for c in pair:
            if not weights[c]:
                raise Undefined(
                    f"class {self.class_labels_[c]!r} is never chosen, so it has no decision surface"
                )
        return surface_between(self._gaussian(), weights, pair, self.n_features_in_)

    def _gaussian(self) -> MultivariateGaussian:
        """The classes' means and covariances."""
        gaussian = self._fitted.model.likelihood
        assert isinstance(gaussian, MultivariateGaussian)
        return gaussian

    def _discriminant(self, x: Vector, mean: Vector, covariance: Matrix, prior: Fraction) -> Term:
        raise NotImplementedError

    def _position(self, label: Hashable) -> int:
        c = self.target_.read(label)
        if not isinstance(c, int) or c == UNSEEN:
            raise InvalidInput(f"there is no class {label!r}, only {listing(self.class_labels_)}")
        return c

    def _name_parts(self, means: Any, classes: Any, attributes: Any, target: str) -> tuple[Vector, ...]:
        """Take the classes and attributes of a model from given parameters, and return its means."""
        if classes is None:
            classes = list(means) if isinstance(means, Mapping) else range(len(check.items(means, "means")))
        labels = distinct_labels(classes, "classes")
        vectors = check.matrix(in_class_order(means, labels, "means"), "means")
        names = (
            default_names(len(vectors[0]))
            if attributes is None
            else distinct_labels(attributes, "attributes")
        )
        check.same_length(**{"attributes": names, "means[0]": vectors[0]})
        self._remember(tuple(Attribute(str(name)) for name in names), Attribute(str(target), tuple(labels)))
        self._is_large = is_large(max(len(labels), len(names)) * len(names))
        return tuple(map(tuple, vectors))


@options
class DiscriminantAnalysis(BayesOptions, GaussianClassifier):
    """Multivariate normal classes, with a covariance each or one for all."""

    _is_joint = True
    _pooled: ClassVar[bool]

    ddof: int = 0
    ridge: Number = 0

    def class_normals(self) -> Iterator[ClassNormal]:
        """For each class that has a density: its sums, mean, Σ, Σ⁻¹, |Σ| and the coefficients of its g(x)."""
        self._require_fitted()
        return class_normals(self._gaussian().normal, self.priors_, self.class_sizes_, self._settings())

    def _fitter(self, table: Table) -> Fit:
        self._limit_width()
        return self._settings().fit

    def _settings(self) -> DiscriminantSettings:
        ddof, ridge = check.integer(self.ddof, "ddof", most=1), check.non_negative(self.ridge, "ridge")
        return DiscriminantSettings(self._pooled, ddof, ridge, self._suspects())

    def _suspects(self) -> Suspects | None:
        if not self._screens:
            return None
        from refimpl.screening.whitening import suspects

        return suspects

    def _limit_width(self) -> None:
        if (width := self.n_features_in_) > MAX_ATTRIBUTES:
            raise InvalidInput(
                f"{type(self).__name__} takes at most {MAX_ATTRIBUTES} attributes, not {width}"
            )

    def _with_parameters(self, means: tuple[Vector, ...], covariances: Mapping[str, Any]) -> Self:
        """`covariances` are by the name of their argument: one for each class, or one for all."""
        self._limit_width()
        names, matrices = tuple(attribute.name for attribute in self.attributes_), []
        for name, given in covariances.items():
            matrices.append(tuple(map(tuple, check.symmetric_matrix(given, name, len(names)))))
            if not is_definite(matrices[-1], self._suspects()):
                raise Undefined(f"{name} is not positive definite, so it is the covariance of no density")
        normal = MultivariateNormal(names, means, tuple(matrices * len(means) if self._pooled else matrices))
        return self._given(MultivariateGaussian(normal, range(len(names)), ()))

    def _screen_left_out(self, totals: Totals, refit: Refit) -> Mapping[int, Decision | None]:
        from refimpl.screening.left_out import of_gaussians

        return of_gaussians(totals, refit, self._pooled, self._settings().ddof)


class QDA(DiscriminantAnalysis):
    """Each class is a normal density with its own covariance, so the decision surfaces are quadrics.

    Parameters:
        ddof: a covariance has the divisor n − ddof: 0 or 1
        ridge: a variance added to each covariance's diagonal, which mends a singular one
    """

    _traits = Traits(allows_missing=False, allows_nominal=False)
    _pooled = False

    @classmethod
    def from_parameters(
        cls,
        means: Any,
        covariances: Any,
        priors: Any = None,
        *,
        classes: Any = None,
        attributes: Any = None,
        target: str = "class",
        **options: Any,
    ) -> Self:
        """The model with a given mean and covariance for each class, in order or by label.

        The classes are the keys of `means`, or 0, 1, …; the priors are equal unless given.

        >>> model = QDA.from_parameters({"a": [0], "b": [0]}, covariances=[[[1]], [[4]]])
        >>> model.predict([[1], [2]])
        ['a', 'b']
        """
        model = cls(priors=priors, **options)
        vectors = model._name_parts(means, classes, attributes, target)
        matrices = zip(
            model.class_labels_, in_class_order(covariances, model.class_labels_, "covariances"), strict=True
        )
        return model._with_parameters(vectors, {f"covariances[{label!r}]": own for label, own in matrices})

    def _discriminant(self, x: Vector, mean: Vector, covariance: Matrix, prior: Fraction) -> Term:
        require_feasible(covariance)
        return Term.of(quadratic_discriminant, x=x, mean=mean, covariance=covariance, prior=prior)


class LDA(DiscriminantAnalysis):
    """The classes are normal densities with one pooled covariance, so the decision surfaces are planes.

    Parameters:
        ddof: the covariance of N rows in K classes has the divisor N − K·ddof: 0 or 1
        ridge: a variance added to the covariance's diagonal, which mends a singular one
    """

    _traits = Traits(allows_missing=False, allows_nominal=False)
    _pooled = True

    @classmethod
    def from_parameters(
        cls,
        means: Any,
        covariance: Any,
        priors: Any = None,
        *,
        classes: Any = None,
        attributes: Any = None,
        target: str = "class",
        **options: Any,
    ) -> Self:
        """The model with a given mean for each class, in order or by label, and one covariance.

        The classes are the keys of `means`, or 0, 1, …; the priors are equal unless given.

        >>> model = LDA.from_parameters([[-3, -3], [3, 3]], covariance=[[2, 0], [0, 2]])
        >>> model.decision_surface(0, 1).linear
        [Fraction(-3, 1), Fraction(-3, 1)]
        """
        model = cls(priors=priors, **options)
        vectors = model._name_parts(means, classes, attributes, target)
        return model._with_parameters(vectors, {"covariance": covariance})

    def _discriminant(self, x: Vector, mean: Vector, covariance: Matrix, prior: Fraction) -> Term:
        require_feasible(covariance)
        return Term.of(linear_discriminant, x=x, mean=mean, covariance=covariance, prior=prior)


@options
class NearestMean(GaussianClassifier):
    """The class of the nearest mean: Bayes' rule for equal priors and covariances σ²I.

    Parameters:
        variance: the σ² of the posterior and the risks; by default the mean squared deviation from the means

    >>> NearestMean().fit([[0], [2], [9]], ["a", "a", "b"]).decide([5])
    ('a', 'b')
    """

    _traits = Traits(allows_nominal=False)

    priors = "uniform"

    variance: Number | None = None
    loss: Any = None
    screening: bool = True

    @classmethod
    def from_parameters(
        cls,
        means: Any,
        variance: Number = 1,
        *,
        classes: Any = None,
        attributes: Any = None,
        target: str = "class",
        **options: Any,
    ) -> Self:
        """The model with a given mean for each class. The classes are the keys of `means`, or 0, 1, …."""
        model = cls(variance=variance, **options)
        vectors = model._name_parts(means, classes, attributes, target)
        variances = (check.positive(variance, "variance"),) * len(vectors)
        columns = zip(model.attributes_, zip(*vectors, strict=True), strict=True)
        normals = [Normal(attribute.name, None, column, variances) for attribute, column in columns]
        return model._given(Naive(list(map(Gaussian, normals))))

    def _fitter(self, table: Table) -> Fit:
        variance = None if self.variance is None else check.positive(self.variance, "variance")
        require_numbers("NearestMean", table)
        return partial(fit_nearest_mean, variance=variance)

    def _gaussian(self) -> MultivariateGaussian:
        """Without a loss σ² moves no surface, and σ² = ½ makes g₁ − g₂ a difference of squared distances."""
        naive = self._fitted.model.likelihood
        assert isinstance(naive, Naive)
        return spherical(naive, None if self.loss_ else HALF)

    def _discriminant(self, x: Vector, mean: Vector, covariance: Matrix, prior: Fraction) -> Term:
        return Term.of(nearest_mean_discriminant, x=x, mean=mean)
