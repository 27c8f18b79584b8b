"""The greedy trees against the brute force, and the properties that any greedy tree must have."""

import os
import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

import refimpl as ri
from spec_tests.independent.trees import greedy_tree
from spec_tests.unit.trees.made_up import Data, plain_tree, random_data

pytestmark = pytest.mark.usefixtures("screens_on_any_table")

LEARNERS = {
    "entropy": ("entropy", False, "information_gain"),
    "gain ratio": ("gain_ratio", False, "gain_ratio"),
    "gini": ("gini", False, "gini_gain"),
    "error": ("error", False, "error_reduction"),
    "binary gini": ("gini", True, "gini_gain"),
    "binary entropy": ("entropy", True, "information_gain"),
    "regression": ("squared_error", True, "variance_reduction_from_sums"),
}


def learner(kind, **parameters):
    criterion, binary, _ = LEARNERS[kind]
    if kind == "regression":
        return ri.RegressionTree(**parameters)
    return (ri.CART if binary else ri.DecisionTree)(criterion, **parameters)


def data_for(kind, seed, n_rows, n_classes=3, **shape):
    return random_data(seed, n_rows, n_classes=None if kind == "regression" else n_classes, **shape)


def check_against_brute_force(kind, data, screening=True, **limits):
    grown = learner(kind, screening=screening, **limits).fit(data.table).tree_
    assert plain_tree(grown) == greedy_tree(*data, *LEARNERS[kind][:2], **limits), data


def with_evidence(level, size, deep=False):
    for kind, (_, _, formula) in LEARNERS.items():
        marks = [pytest.mark.evidence(level, formula, size=size), *[pytest.mark.deep] * deep]
        yield kind, marks


def sampled(seeds, deep=False):
    return [pytest.param(kind, seeds, marks=marks) for kind, marks in with_evidence("property", "", deep)]


@pytest.mark.parametrize(("kind", "seeds"), sampled(range(10)) + sampled(range(10, 300), deep=True))
def test_every_split_tie_and_stop_is_the_brute_forces(kind, seeds):
    for seed in seeds:
        pick = random.Random(seed).choice
        limits = {"min_samples_leaf": pick([1, 1, 2, 3]), "min_samples_split": pick([2, 2, 5])}
        limits |= {"max_depth": pick([None, None, 2]), "stop_at_zero_gain": pick([False, False, True])}
        shape = {"n_classes": pick([2, 3]), "missing": pick([0, 0.2]), "spread": pick([3, 8, 100])}
        check_against_brute_force(kind, data_for(kind, seed, 18, **shape), seed % 2 > 0, **limits)


def tiny(most_rows, deep=False):
    size = f"trees of ≤ {most_rows} rows"
    return [pytest.param(kind, most_rows, marks=m) for kind, m in with_evidence("exhaustive", size, deep)]


@pytest.mark.parametrize(("kind", "most_rows"), tiny(3) + tiny(5, deep=True))
def test_every_tiny_data_set(kind, most_rows):
    """Two classes; a numeric attribute that is 0, 1 or missing; and a nominal one with two values."""
    possible = list(product([0, 1, None], [0, 1], [0, 1]))
    for n_rows in range(2, most_rows + 1):
        for rows in combinations_with_replacement(possible, n_rows):
            X, y = [list(row[:2]) for row in rows], [row[2] for row in rows]
            if len(set(y)) > 1:
                data = Data(X, y, [None, 2], None if kind == "regression" else 2)
                table, expected = data.table, greedy_tree(*data, *LEARNERS[kind][:2])
                for screening in True, False:
                    assert plain_tree(learner(kind, screening=screening).fit(table).tree_) == expected, data


@pytest.mark.parametrize("kind", ["gain ratio", "binary gini", "regression"])
def test_large_nodes_are_counted_and_sorted_as_small_ones_are(kind):
    data = data_for(
        kind,
        1,
        300 if kind == "regression" else 600,
        n_classes=2,
        n_values=[None, 3, None],
        missing=0.05,
        spread=5,
    )
    check_against_brute_force(kind, data, max_depth=2)


def test_one_value_can_have_more_rows_than_a_byte_counts():
    data = Data([[0, 0]] * 600 + [[1, 0], [0, 1], [0, 1]], [0] * 600 + [1, 1, 0], [2, 2], 2)
    check_against_brute_force("entropy", data)


def test_attributes_with_many_values_and_targets_with_many_classes():
    data = random_data(0, 25, [40, 3, None], missing=0.1)
    check_against_brute_force("gain ratio", data._replace(y=[299 * y for y in data.y], n_classes=300))


@pytest.mark.parametrize("seed", range(3))
def test_the_rule_that_error_must_fall(seed):
    check_against_brute_force("gini", random_data(seed, 30), stop_at_same_error=True)


@pytest.mark.parametrize("kind", LEARNERS)
def test_a_fully_grown_tree_fits_consistent_data(kind):
    data = data_for(kind, 2, 60, n_values=[None, 3, 4], missing=0.1)
    targets = dict(zip(map(tuple, data.X), data.y, strict=True))
    table = data._replace(y=[targets[tuple(x)] for x in data.X]).table
    assert learner(kind).fit(table).score(table) == 1


@pytest.mark.parametrize("model", [*map(learner, LEARNERS), ri.C45(min_samples_leaf=1)], ids=repr)
def test_the_order_of_the_rows_does_not_matter(model):
    table = data_for("regression" if isinstance(model, ri.RegressionTree) else "", 3, 40, missing=0.1).table
    shuffled = table.take(random.Random(0).sample(range(40), 40))
    assert model.fit(table).tree_ == model.fit(shuffled).tree_


def test_the_hash_seed_does_not_matter():
    program = "import refimpl as ri; print(ri.CART().fit(ri.datasets.weather()).tree_)"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"},
        text=True,
    )
    assert printed.strip() == str(ri.CART().fit(ri.datasets.weather()).tree_)


@pytest.mark.parametrize("kind", LEARNERS)
@pytest.mark.parametrize(("scale", "shift"), [(Fraction(1, 10**400), 1), (10**400, -7)])
def test_shifting_and_scaling_an_attribute_keeps_the_partition(kind, scale, shift):
    data = data_for(kind, 4, 20, n_values=[None, None])
    moved = data._replace(X=[[a * scale + shift, b] for a, b in data.X])
    before, after = ([node.counts for node in learner(kind).fit(d.table).tree_.nodes] for d in (data, moved))
    assert before == after


def test_deeper_trees_overfit():
    """Szwed, "Przykład – różne głębokości drzewa", on synthetic data: one threshold, and a third of noise."""
    chance = random.Random(0)
    X = [[chance.random(), chance.random()] for _ in range(1150)]
    y = [(x[0] > 0.5) != (chance.random() < 0.3) for x in X]
    models = [ri.DecisionTree(max_depth=depth).fit(X[:150], y[:150]) for depth in (1, 3, 5, 8, None)]
    training = [1 - model.score(X[:150], y[:150]) for model in models]
    stump, full = (1 - model.score(X[150:], y[150:]) for model in (models[0], models[-1]))
    assert training == sorted(set(training), reverse=True)
    assert training[-1] == 0
    assert full > stump + 0.05
