"""Every learner against scikit-learn's own checks. docs/input.md shows users the exceptions."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator

import refimpl as ri
from refimpl.cli.models import MODELS, learner_class

LEARNERS = list(map(learner_class, MODELS))
every_learner = pytest.mark.parametrize("learner", LEARNERS)

# The input is refused, as the check wants, but it looks for scikit-learn's own words.
OTHER_WORDS = {
    "check_estimators_empty_data_messages": LEARNERS,
    "check_fit2d_predict1d": LEARNERS,
    "check_n_features_in_after_fitting": LEARNERS,
    "check_requires_y_none": LEARNERS,
    "check_estimators_nan_inf": [ri.LDA, ri.QDA, ri.KernelBayes],  # and in a query NaN is a missing value
    "check_dtype_object": [ri.LDA, ri.QDA, ri.KernelBayes, ri.NearestMean, ri.MultinomialNB],  # no TypeError
    "check_positive_only_tag_during_fit": [ri.MultinomialNB],
}
# The check's rows have a singular covariance, which is refused.
SINGULAR = dict.fromkeys(
    [
        "check_sample_weight_equivalence_on_dense_data",
        "check_sample_weight_equivalence_on_sparse_data",
        "check_sample_weights_not_overwritten",
        "check_sample_weights_shape",
    ],
    (ri.LDA, ri.QDA),
)
ACCEPTED_INPUT = {
    "check_fit1d": LEARNERS,  # a flat list is one column, as a list of documents must be
    "check_supervised_y_2d": LEARNERS,  # a y of one column needs no warning
    "check_classifiers_regression_target": [ri.ZeroR],  # it predicts the mean
}


def was_refused(error):
    return error is not None and (isinstance(error, ri.RefimplError) or was_refused(error.__context__))


@every_learner
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit from")
def test_every_check_passes_or_is_listed(learner):
    results = check_estimator(learner(), on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert len(results) > 45
    listed = OTHER_WORDS | SINGULAR | ACCEPTED_INPUT
    assert failed.keys() == {name for name, some in listed.items() if learner in some}
    assert all("is singular" in str(failed[name]) for name in failed.keys() & SINGULAR)
    assert all(was_refused(failed[name]) for name in failed.keys() & OTHER_WORDS)


def test_the_docs_list_the_same_checks():
    page = (Path(__file__).parents[2] / "docs/input.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`(check_\w+)`", page)) == {
        "check_estimator",
        *OTHER_WORDS,
        *SINGULAR,
        *ACCEPTED_INPUT,
    }


@every_learner
def test_allow_nan_is_true_just_if_fit_takes_nan(learner):
    X, y = np.random.default_rng(0).integers(0, 9, (20, 2)).astype(float), np.arange(20) % 2
    X[3, 1] = np.nan
    if get_tags(learner()).input_tags.allow_nan:
        assert learner().fit(X, y).predict(X).shape == (20,)
    else:
        with pytest.raises(ri.InvalidInput, match="missing"):
            learner().fit(X, y)


def test_the_not_fitted_error_is_of_both_kinds():
    with pytest.raises(NotFittedError) as caught:
        ri.CART().predict([[1]])
    assert isinstance(caught.value, ri.InvalidInput)


@pytest.mark.parametrize("form", [list, np.array])
@pytest.mark.parametrize(("positive", "expected"), [("a", "aab"), ("b", "abb")])
def test_a_fixed_threshold_moves_the_decision(form, positive, expected):
    """P(a) is 1, 1/2 and 0 at the three points."""
    X, y = form([[0], [0], [1], [1], [2], [2]]), form(list("aaabbb"))
    model = FixedThresholdClassifier(ri.CART(), threshold=0.4, pos_label=positive).fit(X, y)
    assert model.predict(form([[0], [1], [2]])).tolist() == list(expected)
    fitted = FrozenEstimator(ri.CART().fit(X, y))
    model = FixedThresholdClassifier(fitted, threshold=0.4, pos_label=positive)
    assert model.predict(np.array([[0], [1], [2]])).tolist() == list(expected)


@pytest.mark.parametrize("depth", [1, 2])
def test_adaboost_runs_over_cart_as_over_scikit_learns_tree(depth):
    chance = np.random.default_rng(0)
    X = chance.normal(size=(200, 4)).round(4)
    y = (X[:, 0] * X[:, 1] + X[:, 2] + chance.normal(size=200) > 0).astype(int)
    ours, theirs = (
        AdaBoostClassifier(tree(max_depth=depth), n_estimators=20, random_state=0).fit(X, y)
        for tree in (ri.CART, DecisionTreeClassifier)
    )
    assert [tree.get_depth() for tree in ours.estimators_] == [depth] * 20
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_, rel=1e-9)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()
