"""The operations on weighted rows catch the usual mistakes, and scikit-learn passes them."""

import pytest
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

from refimpl.oracle.adapter import Functions
from refimpl.oracle.grading import Status
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.runner import attempt
from spec_tests.unit.oracle.helpers import CASES
from spec_tests.unit.oracle.sound import sound_functions

MISTAKES = {
    "ignored": lambda weights: [1] * len(weights),
    "cut to integers": lambda weights: [int(weight) or 1 for weight in weights],
    "squared": lambda weights: [weight * weight for weight in weights],
    "zero taken as one": lambda weights: [weight or 1 for weight in weights],
}


def statuses(op, function):
    cases = [case for case in CASES.values() if case.op == op and case.level == "core"]
    return {attempt(case, Functions({op: function})).status for case in cases}


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("op", [op for op in OPERATIONS if "weighted_" in op and "." in op])
def test_a_mistake_in_the_weights_fails(op, mistake):
    sound = sound_functions([op])[op]

    def wrong(X, y, weights, *others, **options):
        return sound(X, y, MISTAKES[mistake](weights), *others, **options)

    assert Status.FAILED in statuses(op, wrong)


def test_scikit_learn_gives_the_same_posteriors():
    def posterior(model, X, y, weights, query, ddof=0, prior_alpha=0):
        if ddof or prior_alpha:
            raise NotImplementedError
        return model.fit(X, y, weights).predict_proba([query])[0].tolist()

    def categorical(X, y, weights, n_values, query, alpha=1, **options):
        return posterior(CategoricalNB(alpha=alpha, min_categories=n_values), X, y, weights, query, **options)

    functions = {
        "categorical": categorical,
        "gaussian": lambda *args, **options: posterior(GaussianNB(var_smoothing=0), *args, **options),
        "multinomial": lambda *args, alpha=1, **more: posterior(MultinomialNB(alpha=alpha), *args, **more),
    }
    for name, function in functions.items():
        assert statuses(f"{name}_nb.weighted_posterior", function) - {Status.SKIPPED} == {Status.PASSED}
