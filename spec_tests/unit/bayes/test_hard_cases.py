"""Inputs on which floating-point classifiers go wrong. The values are from exact fractions and mpmath."""

from fractions import Fraction

import pytest

import refimpl as ri
from spec_tests.unit.bayes.samples import column, refusal


@pytest.fixture(params=[True, False])
def screening(request, screens_on_any_table):
    """With screening on, even these small tables are screened."""
    return request.param


def test_a_posterior_tie_is_reported(screening):
    model = ri.MultinomialNB(screening=screening).fit([[0, 1], [0, 0], [1, 0]], [0, 0, 1])
    assert model.posterior([2, 1]) == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert model.decide([2, 1]) == (0, 1)
    assert (model.predict([[2, 1]]), model.predict_proba([[2, 1]])) == ([0], [[0.5, 0.5]])


def test_without_smoothing_an_absent_word_of_probability_0_counts_1(screening):
    model = ri.MultinomialNB(alpha=0, screening=screening).fit([[2, 0], [1, 1]], [0, 1])
    assert model.posterior([1, 0]) == {0: Fraction(2, 3), 1: Fraction(1, 3)}
    assert model.predict_proba([[1, 0], [1, 1]]) == [[2 / 3, 1 / 3], [0, 1]]


def test_an_unseen_value_is_skipped_unless_it_was_declared(screening):
    X, y, model = column("a", "a", "b"), [0, 0, 1], ri.NaiveBayes(screening=screening)
    assert model.fit(X, y).posterior(["c"]) == {0: Fraction(2, 3), 1: Fraction(1, 3)}
    assert model.predict_proba([["c"]]) == [[2 / 3, 1 / 3]]
    model.fit(ri.make_table(X, y, values={"x0": ["a", "b", "c"]}))
    assert model.posterior(["c"]) == {0: Fraction(8, 13), 1: Fraction(5, 13)}
    assert model.predict_proba([["c"]]) == [[8 / 13, 5 / 13]]


def test_an_attribute_that_is_constant_in_every_class_cancels(screening):
    X, y = [[0, 0], [0, 2], [0, 3], [0, 5]], [0, 0, 1, 1]
    model = ri.NaiveBayes(screening=screening).fit(X, y)
    assert model.posterior([100000, 1])[0] == 1 / (1 + ri.exp(-4.5))
    assert model.predict_proba([[100000, 1]])[0][0] == 0.98901305736940682
    # Under scikit-learn's floor too, although its own floats then give the posterior [1, 1].
    floored = ri.NaiveBayes(var_smoothing=1e-9, screening=screening).fit(X, y)
    assert f"{floored.posterior([100000, 1])[0]:.20f}" == "0.98901305721048820965"
    assert floored.predict_proba([[100000, 1]])[0][0] == 0.98901305721048820965
    assert model.predict([[100000, 1], [100000, 3]]) == [0, 1]


def test_if_all_is_constant_the_priors_remain(screening):
    model = ri.NaiveBayes(screening=screening).fit(column(4, 4, 4), [0, 1, 1])
    assert model.posterior([4]) == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    assert (model.predict([[4]]), model.predict_proba([[4]])) == ([1], [[1 / 3, 2 / 3]])


def test_no_variance_floor_flips_the_label(screening):
    X = [[0, 0], [2, 1e6], *[[10, 0], [12, 1e6]] * 2]
    model = ri.NaiveBayes(screening=screening).fit(X, [0, 0, 1, 1, 1, 1])
    assert model.predict_proba([[1, 0]]) == [[1.0, 3.857499695927835566e-22]]
    assert model.predict([[1, 0]]) == [0]


def test_small_units_are_not_singular(screening):
    for number, expected in (str, "0.34992865684648813565"), (Fraction, "0.34992865684648826884"):
        *X, query = column(*map(number, [0, 0.01, 0.02, 0.04, 0.06, 0.08, 0.03]))  # decimal; binary
        model = ri.QDA(screening=screening).fit(X, [0, 0, 0, 1, 1, 1])
        assert f"{model.posterior(query)[0]:.20f}" == expected
        assert model.predict_proba([query])[0][0] == float(expected)


def test_a_singular_covariance_names_the_attribute_and_the_remedy(screening):
    assert refusal(ri.Undefined, ri.LDA(screening=screening).fit, column(2, 2, 5, 5), [0, 0, 1, 1]) == (
        "the pooled covariance is singular: within each class, 'x0' is constant; leave out such attributes, "
        "set ridge to a small variance such as 0.001, or use naive Bayes"
    )
    assert ri.LDA(ridge=0.001).fit(column(2, 2, 5, 5), [0, 0, 1, 1]).predict(column(3, 4)) == [0, 1]


@pytest.mark.parametrize(
    "learner", [ri.KernelBayes(bandwidth=1), ri.NaiveBayes(density="kernel", bandwidth=1)]
)
def test_a_density_far_in_the_tail_is_not_0(screening, learner):
    model = learner.set_params(screening=screening).fit(column(0, 1, -1), [0, 0, 1])
    assert f"{ri.ln(model.working([50]).likelihoods[0]):.16f}" == "-1202.1120857137646181"
    assert model.predict(column(50, -50)) == [0, 1]


@pytest.mark.parametrize(("x", "high", "bins", "index"), [(7, 14, 50, 25), (0.3, 1, 10, 3)])
def test_a_value_on_an_edge_is_in_the_bin_that_it_opens(screening, x, high, bins, index):
    model = ri.NaiveBayes(alpha=0, density="histogram", bins=bins, screening=screening)
    model.fit(column(0, high, x), [0, 0, 1])
    assert model.estimates_[0].counts[1].index(1) == index
    assert model.predict(column(x, x + 1e-9, x - 1e-9, Fraction(str(x)) - Fraction(1, 10**40))) == [
        1,
        1,
        None,
        None,
    ]


def test_a_long_document_over_a_large_dictionary_is_not_0_over_0(screening):
    words = [f"w{i}" for i in range(10_000)]
    model = ri.MultinomialNB(screening=screening).fit(
        [" ".join(words[:5000]), " ".join(words[5000:])], ["a", "b"]
    )
    # Each word is twice as likely in its own class: 502 against 498 of them give odds of 2⁴.
    assert model.predict_proba([" ".join(words[4498:5498])]) == [[16 / 17, 1 / 17]]
