"""Printed equations are true: each side, put into a calculator as text and as TeX, has the stated value."""

import re
from decimal import Decimal
from random import Random

import pytest

import refimpl as ri
from refimpl.explanation.document import ROUNDED, Equation, plain
from refimpl.explanation.formats.tex import typeset
from refimpl.explanation.steps import STEPS
from refimpl.formulas.catalogue import FORMULAS
from spec_tests.unit.explanation.calculator import KERNELS, calculate, mp, untypeset
from spec_tests.unit.formulas.samples import sample_arguments

DIGITS = (1, 2, 4, 6, 9)
WHOLE = {"digits": 40, "limit": None}

# Their steps may be words, tables or symbols, and test_formulas.py has each in full.
NOT_ARITHMETIC = {
    *("are_independent", "has_identical_attributes", "has_no_gain", "has_too_few_rows", "is_at_max_depth"),
    *("is_pure", "confusion_matrix", "zero_one_loss", "decision_surface", "interval_index"),
    *("kernel_interval_probability", "uniform_kernel", "triangular_kernel", "epanechnikov_kernel"),
}


def checked_sides(solution, kernel="normal"):
    """Check every side that is all numbers. Return how many of them were more than one number."""
    count = 0
    for block in solution.blocks:
        if not isinstance(block, Equation) or block.value is None:
            continue
        value = mp.mpf(ri.show(block.value, ".30e").replace("<1e-100000000000000000", "0"))
        for side in block.sides[0 if block.sides[0].startswith(("max", "min")) else 1 :]:
            if "<1e" in side or (found := calculate(plain(side), K=KERNELS[kernel])) is None:
                continue
            for number in found, calculate(untypeset(typeset(side, str)), K=KERNELS[kernel]):
                assert mp.almosteq(number, value, 1e-22, 1e-30), (block.sides[0], side)
            count += " " in side or "(" in side or side.count("/") > 0
    return count


def lines_that_do_not_follow(solution, kernel="normal"):
    """Each side that, put into a calculator as printed, misses the result by over 1 in its last place."""
    for block in solution.blocks:
        if not isinstance(block, Equation) or block.value is None or "<1e" in "".join(block.sides):
            continue
        result = plain(block.sides[-1]).replace("−", "-")
        for side in block.sides[1:-1]:
            if ROUNDED in side and (found := calculate(plain(side), K=KERNELS[kernel])) is not None:
                place = Decimal(result).as_tuple().exponent
                if abs(found - mp.mpf(result)) > mp.mpf(10) ** place * (1 + 1e-9):
                    yield f"{plain(block.sides[0])}: {plain(side)} is {mp.nstr(found, 12)}, not {result}"


def test_every_formula_has_steps():
    assert sorted(STEPS) == sorted(FORMULAS)


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("how_many", [4, pytest.param(60, marks=pytest.mark.deep)])
def test_the_steps_of_a_formula_lead_to_its_value(name, how_many):
    count = 0
    for arguments in sample_arguments(name, how_many):
        kernel = arguments[-1] if "kernel" in name and isinstance(arguments[-1], str) else "normal"
        count += checked_sides(ri.explain(FORMULAS[name], *arguments, **WHOLE), kernel)
        for digits in DIGITS:
            solution = ri.explain(FORMULAS[name], *arguments, digits=digits)
            assert list(lines_that_do_not_follow(solution, kernel)) == []
    assert count or name in NOT_ARITHMETIC


def test_an_interval_far_above_the_mean_does_not_subtract_one_from_one():
    solution = ri.explain(ri.normal_interval_probability, 30, 31, 0, 1)
    assert "Φ((0 − 30) / √1) − Φ((0 − 31) / √1)" in solution.text()


ROWS = [["a", 1.5], ["a", -2], ["b", 3], [None, 4], ["b", None], ["a", 0.25], ["c", 7], ["c", 8], ["b", 2]]
POINTS = [[0, 1], [1, 3], [2, -2], [5, 5], [6, 8.5], [-1, 0], [9, 4], [3, 3], [4, 1]]
LABELS = list("ppqqppqqq")
LOSS = [[0, 0.3], [2, 0]]


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        (ri.NaiveBayes(alpha=0.5, prior_alpha=2, loss=LOSS), ROWS),
        (ri.NaiveBayes(density="kernel"), ROWS),
        (ri.NaiveBayes(density="histogram", bins=3), ROWS),
        (
            ri.MultinomialNB(alpha_per_document=True),
            ["a b b", "b c", "a", "c c", "a b", "b", "d", "c", "d a"],
        ),
        *((model, POINTS) for model in (ri.QDA(), ri.LDA(loss=LOSS), ri.NearestMean(), ri.KernelBayes())),
        *((ri.DecisionTree(c, max_depth=1), ROWS) for c in ("entropy", "gain_ratio", "gini", "error")),
        (ri.CART(max_depth=2, leaf_cost=0.1), ROWS),
        (ri.CHAID(alpha_merge=0.5, alpha_split=1, max_depth=1, p_max=0.5), ROWS),
        (ri.C45(min_samples_leaf=1, max_depth=1), ROWS),
        (ri.OneR(2), ROWS),
        (ri.OptimalTree(1, leaf_cost=0.1), ROWS),
    ],
    ids=lambda value: "" if isinstance(value, list) else repr(value),
)
@pytest.mark.parametrize("weights", [None, ["7/3", 1, 1.5, 2, 1, 1.25, 3, "9/7", 1]], ids=["", "weighted"])
def test_the_steps_of_a_model_lead_to_its_values(model, rows, weights):
    if weights and re.search("[Kk]ernel|per_document", repr(model)):
        weights = [2, 1, 3] * 3  # these take only whole rows
    assert checked_sides(ri.explain(model.fit(rows, LABELS, weights), rows[0], **WHOLE)) >= 6
    for digits in (2, 4) if weights else DIGITS:
        assert list(lines_that_do_not_follow(ri.explain(model, rows[0], digits=digits))) == []


def with_gaps():
    """So many missing values that C4.5's fractions of rows grow too long to print."""
    random = Random(1)
    rows = [[random.choice([None, 0, 1, 2, 3]) for _ in range(4)] for _ in range(40)]
    return ri.make_table(rows, [random.choice("pq") for _ in rows], nominal=[0, 1, 2])


IRIS, CARS = ri.datasets.iris(), ri.datasets.auto_mpg(discretised=True)
POINTS_14, TINY = (
    ri.datasets.gaussian_points(),
    ri.make_table([[x / 9000, y * 700] for x, y in POINTS], LABELS),
)


@pytest.mark.parametrize("digits", [2, 4, *(pytest.param(d, marks=pytest.mark.deep) for d in (1, 3, 6, 9))])
@pytest.mark.parametrize(
    ("model", "table"),
    [
        *((model, IRIS) for model in (ri.NaiveBayes(), ri.QDA(), ri.LDA(), ri.NearestMean(), ri.C45())),
        *((model, TINY) for model in (ri.NaiveBayes(loss=LOSS), ri.QDA(ddof=1), ri.LDA(), ri.KernelBayes())),
        *((model, POINTS_14) for model in (ri.NaiveBayes(var_smoothing=0.1), ri.QDA(ridge=0.1), ri.ID3())),
        *((model, CARS) for model in (ri.NaiveBayes(), ri.ID3("gain_ratio", max_depth=2, p_max=0.05))),
        *((model, CARS) for model in (ri.C45(max_depth=3), ri.CHAID(max_depth=1), ri.CART(max_depth=2))),
        (ri.C45(min_samples_leaf=1), with_gaps()),
        (ri.RegressionTree(max_depth=2, leaf_cost=0.1), ri.datasets.auto_mpg()),
    ],
    ids=lambda value: "" if isinstance(value, ri.Table) else repr(value),
)
def test_each_printed_line_follows_from_its_printed_operands(model, table, digits):
    query = table.rows()[len(table) // 2]
    solution = ri.explain(model.fit(table), query, digits=digits, levels=5)
    assert any(ROUNDED in side for block in solution.blocks for side in getattr(block, "sides", ()))
    assert list(lines_that_do_not_follow(solution)) == []


def test_the_steps_of_a_regression_tree_lead_to_its_values():
    model = ri.RegressionTree(max_depth=1, leaf_cost=1).fit(ROWS, [1, -2.5, 3, 4, 0, 1, 9, 7, -3])
    assert checked_sides(ri.explain(model, ROWS[0], **WHOLE)) >= 6


def test_the_calculator_notices_a_wrong_step():
    with pytest.raises(AssertionError):
        checked_sides(ri.Explanation("", [Equation(["x", "1 − 1/3"], ri.rational("1/3"))]))


def test_the_calculator_notices_operands_that_are_too_short():
    line = Equation(["x", f"0.00014{ROUNDED} / 0.00017{ROUNDED}", f"0.7921{ROUNDED}"], ri.rational("0.79212"))
    assert list(lines_that_do_not_follow(ri.Explanation("", [line]))) == [
        "x: 0.00014 / 0.00017 is 0.823529411765, not 0.7921"
    ]
