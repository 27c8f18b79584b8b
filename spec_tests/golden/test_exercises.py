"""Exercises that give a tree or a model, against values worked by hand and with `math`."""

from fractions import Fraction as F
from math import erfc, exp, sqrt

import pytest

import refimpl as ri
from refimpl.cli.models import read_model
from spec_tests.unit.data.support import FIXTURES

PICTURE = FIXTURES / "trees" / "szwed-pruning.json"


def exercise(name):
    return read_model(str(FIXTURES / "exercises" / f"{name}.toml"), "utf-8")


def leaves(model):
    return [model.tree_.nodes[leaf].counts for leaf in model.tree_.leaves]


def test_szweds_picture_by_chi_square():
    model = ri.prune_tree(PICTURE, p_max=0.05)
    lower, root = model.pruning_.steps
    # χ² = N (ad − bc)² / the four totals; and for two classes, N² / (9 · 10) · (Σ aᵢ²/nᵢ − 9²/N).
    assert lower.statistic == F(7 * 5**2, 6 * 1 * 2 * 5)
    assert root.statistic == F(19**2, 90) * (7 + F(4, 7) - F(81, 19))
    assert float(lower.p) == pytest.approx(erfc(sqrt(35 / 24)), rel=1e-12)
    assert float(root.p) == pytest.approx(exp(-418 / 63), rel=1e-12)
    assert leaves(model) == [(7, 0), (2, 5), (0, 5)]
    assert [len(leaves(ri.prune_tree(PICTURE, p_max=p))) for p in (0.088, 0.087, 0.0014, 0.0013)] == [
        4,
        3,
        3,
        1,
    ]


@pytest.mark.parametrize(
    ("leaf_cost", "optimal", "lecture"),
    [("1/20", 4, 4), ("1/19", 3, 4), ("1/6", 3, 3), ("7/38", 1, 3), ("1/5", 1, 1)],
)
def test_szweds_picture_by_cost(leaf_cost, optimal, lecture):
    """J is 1/19 + 4λ, 2/19 + 3λ or 9/19 + λ. They cross at 1/19 and 7/38, where the slide's loop keeps."""
    found = [ri.prune_tree(PICTURE, leaf_cost=leaf_cost, pruning=rule) for rule in ("optimal", "lecture")]
    assert [len(leaves(model)) for model in found] == [optimal, lecture]


def test_the_bayes_lectures_two_means():
    """g₁ = −((x + 3)² + (y + 3)²)/4 − ln 2, and g₂ = −((x − 3)² − 2(x − 3)(y − 3) + 2(y − 3)²)/2."""
    model = exercise("two-gaussians")
    quadratic, linear, constant = model.decision_surface("1", "2")
    assert (quadratic, linear) == ([[F(1, 4), F(-1, 2)], [F(-1, 2), F(3, 4)]], [F(-3, 2), F(-9, 2)])
    assert constant == -ri.ln(2)
    assert model.posterior([0, 0]) == {"1": F(1, 3), "2": F(2, 3)}


def test_flu():
    model = exercise("flu")
    flu, cold = 0.1 * 2 / 3 * exp(-1 / 2), 0.9 * 0.5 * exp(-2) / 0.5
    assert model.predict_proba([["yes", 38]])[0][0] == pytest.approx(flu / (flu + cold), rel=1e-12)
    assert model.posterior(["no", None]) == {"flu": F(2, 29), "cold": F(27, 29)}


def test_fish():
    """Midway between the means the densities are equal, so the posterior is the prior."""
    model = exercise("fish")
    assert model.risks([12, 4.5]) == {"salmon": F(2, 3), "bass": F(2, 3), "by hand": F(1, 5)}
    assert model.predict([[10, 3], [12, 4.5], [14, 6]]) == ["salmon", "by hand", "bass"]
