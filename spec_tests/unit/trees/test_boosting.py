"""BoostedC45: against the independent implementation, by hand, and at its limits."""

import json
from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.data.columns import Weights
from refimpl.trees import boosting
from spec_tests.independent.boosting_and_rules import FromC45
from spec_tests.unit.trees.made_up import random_data


@pytest.mark.parametrize("seed", range(12))
def test_trials_and_votes_are_those_of_the_independent_implementation(seed):
    data = random_data(seed, 30, n_classes=2 + seed % 2, missing=0.05 * (seed % 3), noise=0.3)
    weights = [Fraction(1 + row * seed % 5, 2) for row in range(30)]
    model = ri.BoostedC45(4, screening=seed > 2).fit(data.table, sample_weight=weights)
    other = FromC45(n_classes=data.n_classes)
    trials = other.boosted(other.rows(data.X, data.y, data.n_values, weights), data.n_values, 4)
    assert [trial.error for trial in model.trials_] == [error for _, error in trials]
    voters = [(tree, error) for tree, error in trials if 0 < error < 0.5]
    for x, doubles, label in zip(data.X, model.predict_proba(data.X), model.predict(data.X), strict=True):
        odds = [Fraction(1)] * data.n_classes
        for tree, error in voters:
            odds[other.best(other.class_shares(tree, x))[0]] *= (1 - error) / error
        expected = [o / sum(odds) for o in odds] if voters[1:] else other.class_shares(trials[0][0], x)
        assert (list(model.posterior(x).values()), doubles) == (expected, list(map(float, expected)))
        assert label == expected.index(max(expected))
    assert list(model.votes(x).values()) == list(map(ri.ln, odds))


def test_the_wrong_rows_get_half_of_the_weight():
    weights = boosting.reweighted(
        Weights([1, 1, 2, 4]), [True, False, False, False], boosting.Trial(None, Fraction(1, 8))
    )
    assert list(weights) == [4, Fraction(4, 7), Fraction(8, 7), Fraction(16, 7)]


@pytest.mark.parametrize(
    ("labels", "errors", "ending"),
    [
        ("aabb", [0], "is 0. The first tree answers alone."),
        ("abab", [0.5], "is at least 1/2. The first tree answers alone."),
        ("aba", [Fraction(1, 3), 0.5], "is at least 1/2. The first tree answers alone."),
    ],
)
def test_a_tree_without_a_vote_ends_the_boosting(labels, errors, ending):
    X = [[x] for x in range(len(labels))]
    model, alone = ri.BoostedC45().fit(X, list(labels)), ri.C45().fit(X, list(labels))
    assert [trial.error for trial in model.trials_] == errors
    assert (model.predict(X), model.predict_proba(X)) == (alone.predict(X), alone.predict_proba(X))
    assert ending in ri.describe(model)
    assert ending in ri.explain(model, [0]).text()
    assert ri.model_json(model)["trials"][-1]["vote"] is None


def test_too_many_trials_are_refused_early_with_a_number_that_works(monkeypatch):
    monkeypatch.setattr(boosting, "MOST_BITS", 4096)
    table = random_data(0, 150, [3] * 6, noise=0.8).table
    with pytest.raises(ri.InvalidInput, match=r"limit of 4,096 bits; use trials=\d+ or fewer") as caught:
        ri.BoostedC45(1000).fit(table)
    most = int(str(caught.value).partition("trials=")[2].split()[0])
    last = ri.BoostedC45(most).fit(table).trials_[most - 1]
    assert 1024 < last.model.table_.weights.scale.bit_length() <= 4096
    with pytest.raises(ri.InvalidInput, match="trials must"):
        ri.BoostedC45(0).fit(table)


def test_long_shares_are_refused_with_a_number_of_trials_that_works(monkeypatch):
    table = random_data(3, 120, [2] * 8, missing=0.15, noise=0.4).table
    monkeypatch.setattr(boosting, "LONGEST_SHARE", 1000)
    with pytest.raises(ri.InvalidInput, match=r"1,000 bits; use trials=\d$") as caught:
        ri.BoostedC45().fit(table)
    most = int(str(caught.value).partition("trials=")[2][0])
    assert len(ri.BoostedC45(most).fit(table).trials_) == most
    monkeypatch.setattr(boosting, "LONGEST_SHARE", 1)
    with pytest.raises(ri.InvalidInput, match=r"in trial 1 .* a smaller max_depth"):
        ri.BoostedC45().fit(table)


def test_the_working_on_iris():
    """The first tree gets 3 of the 150 rows wrong, so its vote is ln 49."""
    model = ri.BoostedC45(3).fit(ri.datasets.iris())
    solution = ri.explain(model, [5, 3, 4.9, 1.6])
    for line in (
        "ε = 3 / 150 = 1/50 = 0.02",
        "ln(1/β) ≈ 3.891820",
        "a wrong row's weight is multiplied by 25, and a right row's by 25/49",
        "The decision is versicolor, which has the most votes.",
    ):
        assert line in solution.text()
    assert "Trial 1: error 0.02, vote 3.8918." in ri.describe(model)
    first = json.loads(json.dumps(ri.model_json(model)))["trials"][0]
    assert (first["error"], first["leaves"]) == (0.02, 5)
