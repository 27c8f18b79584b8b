"""QDA, LDA, NearestMean and KernelBayes: records, given parameters, surfaces and refusals."""

from fractions import Fraction as F
from random import Random

import pytest

import refimpl as ri
from refimpl.bayes.records import KernelEstimate, MultivariateNormal, Normal, Reason, Skipped
from refimpl.bayes.singular import first_dependency, independent_columns
from refimpl.exact.matrix import determinant, inverse
from spec_tests.independent import formulas as independent
from spec_tests.independent.numbers import double, mp
from spec_tests.unit.bayes.samples import column, declared, refusal, screened

IDENTITY = [[1, 0], [0, 1]]
X, Y = [[0, 0], [2, 1], [1, 5], [5, 0], [7, 0], [6, 3]], list("aaabbb")
REMEDY = "; leave out such attributes, set ridge to a small variance such as 0.001, or use naive Bayes"


def test_the_estimates():
    table, means = declared(X, Y, list("acb")), ((1, 2), None, (6, 1))
    own = ((F(2, 3), F(1, 3)), (F(1, 3), F(14, 3))), None, ((F(2, 3), 0), (0, 2))
    assert ri.QDA().fit(table).estimates_ == (MultivariateNormal(("x0", "x1"), means, own),)
    pooled = ((F(3, 2), F(1, 4)), (F(1, 4), F(11, 2)))
    assert ri.LDA(ddof=1, ridge=0.5).fit(table).estimates_[0].covariances == (pooled, None, pooled)
    assert ri.NearestMean().fit(table).estimates_[0] == Normal("x0", (3, 0, 3), (1, F(7, 2), 6), (2, 2, 2))
    assert ri.NearestMean(variance=5).fit(X, Y).estimates_[1].variances == (5, 5)
    h = ri.power("1/3", "1/6")
    assert ri.KernelBayes(bandwidth={"x1": 2}).fit(table).estimates_ == (
        KernelEstimate("x0", "normal", (3, 0, 3), (h, ri.sqrt("83/10") * ri.power("1/6", "1/6"), h)),
        KernelEstimate("x1", "normal", (3, 0, 3), (2, 2, 2)),
    )


@pytest.mark.parametrize("learner", [ri.QDA, ri.LDA, ri.NearestMean, ri.KernelBayes])
@pytest.mark.parametrize("screening", [True, False])
def test_a_class_without_rows_changes_nothing(learner, screening):
    model, rows = (
        learner(screening=screening).fit(declared(X, Y, list("acb"))),
        [[3, 1], [4, None], [None] * 2],
    )
    assert model.predict_proba(rows) == [[a, 0, b] for a, b in learner().fit(X, Y).predict_proba(rows)]
    assert model.predict(rows) == ["a", "b", "a"]


def test_a_missing_value_is_integrated_out():
    model = ri.QDA().fit(X, Y)
    working = model.working([None, 3])
    assert working.skipped == (Skipped("x0", Reason.MISSING),)
    assert working.factors[0][:2] == (("x1",), (3,))
    assert working.factors[0].terms[1][0][:2] == (
        "multivariate_normal_density",
        {"x": (3,), "mean": (1,), "covariance": ((2,),)},
    )
    assert model.class_densities("x1", [3])["b"] == [double(mp.npdf(3, 1, mp.sqrt(2)))]
    assert model.discriminants([None, 3])["b"] == -1 - ri.ln(2) * F(3, 2)
    assert (
        refusal(ri.InvalidInput, model.discriminants, [None] * 2)
        == "a discriminant needs a row with at least one value"
    )


def test_the_lectures_example_with_opposite_means():
    model = ri.QDA.from_parameters(
        [[-3, -3], [3, 3]], [IDENTITY, [[4, 0], [0, 4]]], classes=[1, 2], attributes=["u", "v"]
    )
    quadratic, linear, constant = model.decision_surface(1, "2")
    assert (quadratic, linear) == ([[F(-3, 8), 0], [0, F(-3, 8)]], [F(-15, 4), F(-15, 4)])
    assert constant == ri.ln(4) - F(27, 4)
    assert model.discriminants({"v": -3, "u": -3}) == {1: -ri.ln(2), 2: -9 - ri.ln(8)}
    assert (model.class_sizes_, model.priors_, model.target_name_) == (None, (F(1, 2), F(1, 2)), "class")
    assert model.predict([[-3, -3], [0, 0], [-20, -20]]) == [1, 2, 2]


def test_given_priors_and_losses_move_the_surface():
    means = {"low": [0], "high": [2]}
    model = ri.LDA.from_parameters(means, [[1]], {"high": 0.25, "low": 0.75})
    assert model.classes_ == ["low", "high"]
    assert model.decision_surface("low", "high") == ([[0]], [-2], 2 + ri.ln(3))
    assert model.discriminants([1]) == {"low": ri.ln(0.75), "high": ri.ln(0.25)}
    balanced = ri.LDA.from_parameters(means, [[1]], [0.75, 0.25], loss=[[1, 8], [3, 2]])
    assert balanced.decision_surface("low", "high") == ([[0]], [-2], 2)
    assert balanced.decide([1]) == ("low", "high")
    assert ri.QDA.from_parameters(means, {"high": [[1]], "low": [[4]]}, [1, 0]).discriminants([0]) == {
        "low": -ri.ln(2)
    }


def test_nearest_mean_goes_by_squared_distance():
    model = ri.NearestMean.from_parameters([[0, 0], [2, 4]])
    assert model.discriminants([1, 0]) == {0: -1, 1: -17}
    assert model.decision_surface(0, 1) == ([[0, 0], [0, 0]], [-4, -8], 20)
    assert model.posterior([1, 0])[0] == 1 / (1 + ri.exp(-8))
    assert model.estimates_[1] == Normal("x1", None, (0, 4), (1, 1))
    costly = ri.NearestMean.from_parameters([[0], [2]], 4, loss=[[0, 1], [3, 0]])
    assert costly.decision_surface(0, 1) == ([[0]], [F(-1, 2)], F(1, 2) + ri.ln(3))
    single_rows = ri.NearestMean(loss=[[0, 1], [3, 0]]).fit([[0, None], [2, None]], [0, 1])
    assert single_rows.estimates_[0].variances == (1, 1)  # the total variance
    assert single_rows.decision_surface(0, 1) == ([[0, 0], [0, 0]], [-2, 0], 2 + ri.ln(3))
    assert single_rows.predict([[1.54, None], [1.55, None]]) == [0, 1]
    assert ri.NearestMean().fit(column(4, 4), [0, 1]).posterior([9]) == {0: F(1, 2), 1: F(1, 2)}


def test_surfaces_that_do_not_exist():
    def message(kind, *labels, means=((0,), (1,)), **options):
        return refusal(kind, ri.LDA.from_parameters(means, [[1]], **options).decision_surface, *labels)

    assert message(ri.InvalidInput, 0, 2) == "there is no class 2, only 0, 1"
    assert message(ri.InvalidInput, None, 1) == "there is no class None, only 0, 1"
    assert (
        message(ri.Undefined, 0, 1, priors=[1, 0]) == "class 1 is never chosen, so it has no decision surface"
    )
    assert message(ri.Undefined, 0, 1, loss=[[0, 1], [0, 0]]) == (
        "a decision surface needs each mistake to lose more than the right decision"
    )
    assert message(ri.Undefined, 0, 1, means=column(0, 1, 2), loss=ri.zero_one_loss(3)) == (
        "under a loss, a decision surface is a quadric only if there are two classes and two decisions"
    )
    assert "not fitted" in refusal(ri.InvalidInput, ri.LDA().decision_surface, 0, 1)


@pytest.mark.parametrize(
    ("changes", "kind", "message"),
    [
        ({"means": [[0, 0], [1]]}, ri.InvalidInput, "means[1] must have 2 entries, not 1"),
        ({"classes": [1]}, ri.InvalidInput, "means has 2 entries, but the classes are 1"),
        ({"means": 3}, ri.InvalidInput, "means must be a list, not 3"),
        ({"classes": "ab"}, ri.InvalidInput, "classes must be a list, not text"),
        ({"classes": [1, 1]}, ri.InvalidInput, "classes must be distinct labels, not 1, 1"),
        ({"classes": [1, None]}, ri.InvalidInput, "classes must be distinct labels, not 1, None"),
        ({"attributes": [[], "v"]}, ri.InvalidInput, "attributes must be distinct labels, not [], 'v'"),
        ({"attributes": ["u"]}, ri.InvalidInput, "attributes and means[0] must be equally long, not 1 and 2"),
        ({"covariances": []}, ri.InvalidInput, "covariances has 0 entries, but the classes are 0, 1"),
        ({"covariances": [IDENTITY, [[1]]]}, ri.InvalidInput, "covariances[1] must be 2×2, not 1×1"),
        (
            {"covariances": [[[1, 2], [2, 1]], IDENTITY]},
            ri.Undefined,
            "covariances[0] is not positive definite, so it is the covariance of no density",
        ),
    ],
)
def test_bad_given_parameters(changes, kind, message):
    given = {"means": [[0, 0], [1, 1]], "covariances": [IDENTITY] * 2} | changes
    assert refusal(kind, ri.QDA.from_parameters, **given) == message


def test_singular_covariances():
    rows = [[0, 7, 1, 1], [1, 2, 0, 2], [2, 2, 5, 9], [4, 1, 1, 9], [9, 9, 9, 27]]
    assert refusal(ri.Undefined, ri.QDA().fit, rows, ["a"] * 5) == (
        "the covariance of class 'a' is singular: within that class, 'x3' is a linear function of 'x0', 'x2'"
        + REMEDY
    )
    assert refusal(ri.Undefined, ri.QDA(ddof=1).fit, X[:4], Y[:4]) == (
        "the covariance of class 'b' is singular: within that class, 'x0', 'x1' are constant" + REMEDY
    )


@pytest.mark.parametrize("make", [ri.LDA, lambda: screened(ri.LDA())])
def test_lda_leaves_out_what_other_columns_determine_in_every_row(make):
    model, plain = make().fit([[a, 2 * a + 1, 7, b, a - b] for a, b in X], Y), ri.LDA().fit(X, Y)
    assert model.skipped_ == (
        Skipped("x1", Reason.DEPENDENT), Skipped("x2", Reason.CONSTANT), Skipped("x4", Reason.DEPENDENT)
    )  # fmt: skip
    assert model.predict_proba([[3, 0, 0, 1, 0]]) == plain.predict_proba([[3, 1]])
    assert model.discriminants([3, 0, 0, 1, 0]) == plain.discriminants([3, 1])
    _, (u, v), constant = plain.decision_surface("a", "b")
    assert model.decision_surface("a", "b") == ([[0] * 5] * 5, [u, 0, 0, v, 0], constant)


@pytest.mark.parametrize("make", [ri.LDA, lambda: screened(ri.LDA())])
def test_lda_refuses_what_is_determined_only_within_the_classes(make):
    rows = [[a, b, a + b + (label == "a")] for (a, b), label in zip(X, Y, strict=True)]
    assert refusal(ri.Undefined, make().fit, rows, Y) == (
        "the pooled covariance is singular: within each class, 'x2' is a linear function of 'x0', 'x1'"
        + REMEDY
    )


def test_the_surface_of_qda_has_zeros_for_a_constant_attribute():
    (a, b), (c, d) = ri.QDA().fit(X, Y).decision_surface("a", "b").quadratic
    widened = ri.QDA().fit([[u, 7, v] for u, v in X], Y).decision_surface("a", "b")
    assert widened.quadratic == [[a, 0, b], [0, 0, 0], [c, 0, d]]
    assert refusal(ri.Undefined, ri.QDA().fit(column(7, 7), ["a", "b"]).decision_surface, "a", "b") == (
        "no attribute varies, so there is no decision surface"
    )


def long_floats(n_rows, n_attributes):
    random = Random(n_rows)
    return [[random.gauss(row % 2, 1) for _ in range(n_attributes)] for row in range(n_rows)], [0, 1] * (
        n_rows // 2
    )


@pytest.mark.parametrize(
    ("learner", "cause"),
    [(ri.QDA, "60 attributes need 61 rows in all, not 20"), (ri.LDA, "need 62 rows in all, not 40")],
)
def test_too_few_rows_are_singular_without_any_elimination(learner, cause, monkeypatch):
    monkeypatch.setattr("refimpl.bayes.singular.eliminate", None)
    assert cause in refusal(ri.Undefined, learner().fit, *long_floats(40, 60))


def test_a_wide_model_predicts_but_refuses_an_exact_inverse_that_is_out_of_reach():
    rows, y = long_floats(140, 80)
    model = ri.LDA().fit(rows, y)
    assert model.predict(rows[:2]) == [0, 1] and model.predict_proba(rows[:1])[0][0] > 0.99
    for question in model.posterior, model.discriminants, lambda _: model.decision_surface(0, 1):
        assert "covariance of 80 attributes" in refusal(ri.InvalidInput, question, rows[0])


@pytest.mark.parametrize("learner", [ri.QDA, ri.LDA, ri.KernelBayes])
def test_what_a_joint_density_cannot_learn_from(learner):
    name = learner.__name__
    assert refusal(ri.InvalidInput, learner().fit, [[1, "a"]], [0]) == (
        f"{name} takes only numbers, not 'x1'; ignore those, or use naive Bayes"
    )
    assert refusal(ri.InvalidInput, learner().fit, [[1, 1, None], [2, None, None]], [0, 0]) == (
        f"{name} learns from whole rows, but values are missing in 'x1', 'x2'; "
        "ignore those attributes, remove those rows, or use naive Bayes"
    )
    assert refusal(ri.Undefined, learner(prior_alpha=1).fit, declared(X, Y, list("abc"))) == (
        f"{name} has no rows of 'c' to make a density from; make that prior 0"
    )
    assert learner(priors=[0.25, 0.75]).fit(X, Y).priors_ == (0.25, 0.75)


@pytest.mark.parametrize(
    ("learner", "rows", "message"),
    [
        (ri.QDA(ridge=-1), X, "ridge must be 0 or more, not -1"),
        (ri.LDA(), [[0] * 201] * 6, "LDA takes at most 200 attributes, not 201"),
        (ri.NearestMean(variance=0), X, "variance must be more than 0, not 0"),
        (
            ri.NearestMean(),
            column(*Y),
            "NearestMean takes only numbers, not 'x0'; ignore those, or use naive Bayes",
        ),
        (ri.NearestMean(), [[None]] * 6, "NearestMean needs a number, and every cell is missing"),
        (ri.KernelBayes(var_smoothing=-1), X, "var_smoothing must be 0 or more, not -1"),
        (
            ri.KernelBayes(kernel="box"),
            X,
            "kernel must be one of normal, uniform, triangular, epanechnikov, not 'box'",
        ),
    ],
)
def test_bad_parameters(learner, rows, message):
    assert refusal(ri.InvalidInput, learner.fit, rows, Y) == message


def test_bad_given_parameters_of_the_linear_models():
    assert (
        refusal(ri.InvalidInput, ri.NearestMean.from_parameters, [[0]], 0)
        == "variance must be more than 0, not 0"
    )
    assert (
        refusal(ri.InvalidInput, ri.LDA.from_parameters, [[0] * 200], [[1]])
        == "covariance must be 200×200, not 1×1"
    )
    assert (
        refusal(ri.InvalidInput, ri.LDA.from_parameters, [[0] * 201], [[1]])
        == "LDA takes at most 200 attributes, not 201"
    )


def test_the_inverse_of_a_hilbert_matrix():
    hilbert = [[F(1, i + j + 1) for j in range(4)] for i in range(4)]
    assert determinant(hilbert) == F(1, 6048000)
    assert inverse(hilbert) == [
        [16, -120, 240, -140], [-120, 1200, -2700, 1680], [240, -2700, 6480, -4200], [-140, 1680, -4200, 2800]
    ]  # fmt: skip
    message = refusal(ri.Undefined, inverse, [[F(2), F(3), F(0)], [F(3), F(2), F(0)], [F(0), F(0), F(1)]])
    assert message == "the covariance is not positive definite: its pivot 2 is -5/2"


def test_subclasses_of_fraction_are_eliminated_as_they_are():
    class Symbol(F):
        __hash__ = None

    matrix = [[Symbol(2), Symbol(1, 2)], [Symbol(1, 2), Symbol(1)]]
    assert (determinant(matrix), inverse(matrix)) == (F(7, 4), [[F(4, 7), F(-2, 7)], [F(-2, 7), F(8, 7)]])


@pytest.mark.parametrize(("learner", "spread"), [(ri.QDA, [[[4]]] * 2), (ri.LDA, [[4]]), (ri.NearestMean, 4)])
def test_given_parameters_take_names_and_options(learner, spread):
    model = learner.from_parameters(
        [[0], [2]], spread, classes=["b", "a"], attributes=["u"], loss=[[0, 9], [1, 0]]
    )
    assert model.predict([{"u": -9}, {"u": 0}]) == ["b", "a"]
    assert model.get_params().get("variance", 4) == 4


# The means are (1, 2) and (6, 1), and the scatters [[2, 1], [1, 14]] and [[2, 0], [0, 6]].


def test_the_figures_of_a_class_with_its_own_covariance():
    first, second = ri.QDA(ddof=1, ridge=2, priors=[0.25, 0.75]).fit(X, Y).class_normals()
    assert first[:5] == (0, (3, 6), (1, 2), ((2, 1), (1, 14)), 2)
    assert (first.covariance, first.determinant) == (((3, F(1, 2)), (F(1, 2), 9)), F(107, 4))
    assert second[:-1] == (
        1,
        (18, 3),
        (6, 1),
        ((2, 0), (0, 6)),
        2,
        ((3, 0), (0, 5)),
        ((F(1, 3), 0), (0, F(1, 5))),
        15,
    )
    quadratic, linear, constant = second.discriminant
    assert (quadratic, linear) == ([[F(-1, 6), 0], [0, F(-1, 10)]], [2, F(1, 5)])
    assert float(constant) == double(-mp.mpf(61) / 10 - mp.log(15) / 2 + mp.log(0.75))


def test_the_figures_of_a_class_under_a_pooled_covariance():
    first, second = ri.LDA(ddof=1, priors=[1, 0]).fit(X, Y).class_normals()
    assert (first.scatter, first.divisor, first.determinant) == (((4, 1), (1, 20)), 4, F(79, 16))
    assert first.discriminant == ([[0, 0], [0, 0]], [F(72, 79), F(28, 79)], F(-64, 79))
    assert second.discriminant is None


def test_given_parameters_have_no_sums_and_a_class_without_rows_has_no_figures():
    (given, _) = ri.QDA.from_parameters([[1], [2]], [[[4]], [[1]]]).class_normals()
    assert given[:-1] == (0, None, (1,), None, 1, ((4,),), ((F(1, 4),),), 4)
    model = ri.QDA().fit(declared(X, Y, ["a", "none", "b"]))
    assert [normal.position for normal in model.class_normals()] == [0, 2]


def test_where_no_attribute_varies_nothing_is_estimated():
    model = ri.LDA().fit(column(1, 1), ["a", "b"])
    assert (model.estimates_, list(model.class_normals())) == ((), [])


def test_an_attribute_that_gives_no_factor_is_named_with_the_reason():
    model = ri.NearestMean().fit([[0, None], [1, None]], ["a", "b"])
    assert model.skipped_ == (Skipped("x1", Reason.NEVER_KNOWN),)
    assert ri.KernelBayes().fit(X, Y).working([1, None]).skipped == (Skipped("x1", Reason.MISSING),)


@pytest.mark.parametrize("learner", [ri.NaiveBayes, ri.QDA, ri.LDA])
@pytest.mark.parametrize("weight", [F(1, 6), F(1, 3)])
def test_the_unbiased_variance_needs_classes_that_weigh_over_one(learner, weight):
    assert refusal(ri.Undefined, learner(ddof=1).fit, X, Y, [weight] * 3 + [1] * 3) == (
        "ddof=1 needs each class's rows to weigh over 1; scale the weights up, or use ddof=0"
    )


def test_weighted_covariances_of_columns_with_decimals():
    """The deviations are (−0.5, −0.3), (0, 0.1) twice, and (0.5, 0.1)."""
    rows = [[0, 0], [0.5, 0.4], [1, 0.4]]
    (normal,) = ri.QDA().fit(rows, ["a"] * 3, [0.5, 1, 0.5]).estimates_
    assert normal.means == ((F(1, 2), F(3, 10)),)
    assert normal.covariances == (((F(1, 8), F(1, 20)), (F(1, 20), F(3, 100))),)


def test_a_kernel_estimate_holds_a_limited_number_of_copies(monkeypatch):
    monkeypatch.setattr("refimpl.bayes.weighted.MOST_COPIES", 7)
    assert ri.KernelBayes().fit(X, Y, [2, 1, 1, 1, 1, 1]).estimates_[0].sizes == (4, 3)
    assert refusal(ri.InvalidInput, ri.KernelBayes().fit, X, Y, [3, 1, 1, 1, 1, 1]) == (
        "a kernel estimate takes weights only as whole numbers of rows, 7 in all at most; "
        "round them, or use Gaussians or histograms"
    )


def test_an_exact_inverse_of_just_the_most_work_is_allowed(monkeypatch):
    """Two attributes and entries of 3 bits make 2⁵ · 3² steps."""
    model = ri.LDA.from_parameters([[0, 0], [1, 1]], [[5, 0], [0, 5]])
    monkeypatch.setattr("refimpl.bayes.singular.MAX_WORK", 288)
    assert model.decision_surface(1, 0).linear == [F(1, 5), F(1, 5)]
    monkeypatch.setattr("refimpl.bayes.singular.MAX_WORK", 287)
    assert refusal(ri.InvalidInput, model.decision_surface, 1, 0) == (
        "the exact inverse of a covariance of 2 attributes, with entries of 3 bits, would take too long; "
        "use fewer attributes or digits, or ask only for predictions and their probabilities"
    )


def test_a_screen_that_suspects_the_wrong_columns_hides_no_dependency():
    third_is_twice_the_first = ((1, 0, 2), (0, 1, 0), (2, 0, 4))
    assert first_dependency(third_is_twice_the_first, lambda _: [0, 1]) == [0, 2]


def test_a_singular_covariance_of_too_few_rows_says_how_many_it_needs():
    assert refusal(ri.Undefined, ri.QDA().fit, X[:2], Y[:2]) == (
        "the covariance of class 'a' is singular: within that class, "
        f"2 attributes need 3 rows in all, not 2{REMEDY}"
    )


def test_under_a_loss_the_nearest_means_surface_has_its_variance():
    model = ri.NearestMean(loss=[[0, 1], [1, 0]], variance=2).fit(column(0, 4), ["a", "b"])
    assert model.decision_surface("b", "a") == ([[0]], [2], -4)


def test_weighted_moments_of_a_column_with_decimals():
    (normal,) = ri.NaiveBayes().fit(column(0, 0.5, 1), ["a"] * 3, [0.5, 1, 0.5]).estimates_
    assert (normal.means, normal.variances) == ((F(1, 2),), (F(1, 8),))


def test_variance_smoothing_widens_the_kernels():
    """Each class has the unbiased variance 2, and gains a fifth of the whole column's 5."""
    (estimate,) = ri.KernelBayes(var_smoothing=0.2).fit(column(1, 3, 5, 7), list("aabb")).estimates_
    assert list(map(float, estimate.bandwidths)) == [double(independent.reference_bandwidth(3, 2))] * 2


def test_the_only_possible_class_has_the_fraction_one():
    posterior = ri.QDA(priors=[1, 0]).fit(X, Y).posterior([0, 0])
    assert isinstance(posterior["a"], F) and posterior == {"a": 1, "b": 0}


def test_a_column_is_constant_with_one_class_too():
    assert ri.QDA().fit([[0, 1], [2, 1]], ["a", "a"]).skipped_ == (Skipped("x1", Reason.CONSTANT),)


def test_a_single_row_has_no_scatter_and_the_divisor_one():
    (normal, _) = ri.QDA(ddof=1, ridge=2).fit(column(0, 1), ["a", "b"]).class_normals()
    assert (normal.scatter, normal.divisor, normal.covariance) == (((0,),), 1, ((2,),))


def test_the_search_for_independent_columns_looks_one_past_the_most():
    assert independent_columns(((1, 0, 2), (0, 1, 0), (2, 0, 4)), 2, None) == [0, 1]
