"""Screening changes no answer, however close the call or extreme the numbers; and it does spare the work."""

from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.bayes.rule import Model
from refimpl.screening.classes import Screen
from spec_tests.unit.bayes.samples import column, declared

HALF = [[1, 0.5], [2, 2], [3.5, 1]]
LEARNERS = [
    ri.NaiveBayes(),
    ri.NaiveBayes(density={"x0": "kernel"}, bandwidth=1),
    ri.QDA(),
    ri.LDA(),
    ri.NearestMean(),
    ri.KernelBayes(bandwidth=1),
    ri.KernelBayes(kernel="triangular", bandwidth=3),
]


pytestmark = pytest.mark.usefixtures("screens_on_any_table")


def copy(learner, **changes):
    return type(learner)(**learner.get_params() | changes)


def mirrored(offset=0, unit=1):
    """Two classes that tie at the offset, with class 1 on the positive side."""
    X = [[offset + sign * unit * Fraction(x) for x in row] for sign in (-1, 1) for row in HALF]
    return X, [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
@pytest.mark.parametrize(
    ("offset", "loss", "screening"),
    [
        (0, None, True),
        (0, None, False),
        (10**15, [[2, 5], [5, 2]], True),
        pytest.param(10**15, [[2, 5], [5, 2]], False, marks=pytest.mark.deep),
        pytest.param(10**7, None, True, marks=pytest.mark.deep),
    ],
)
def test_either_side_of_a_tie(learner, offset, loss, screening):
    model = copy(learner, loss=loss, screening=screening).fit(*mirrored(offset))
    steps = [Fraction(1, 10**13), -Fraction(1, 10**13), Fraction(1, 10**40), -Fraction(1, 10**40)]
    assert model.predict([[offset + step] * 2 for step in steps]) == [1, 0, 1, 0]
    assert model.decide([offset] * 2) == (0, 1)


@pytest.mark.parametrize("learner", [ri.NaiveBayes(), ri.QDA(), ri.KernelBayes()], ids=repr)
@pytest.mark.parametrize("exponent", [-400, -30, 30, 400])
def test_units_do_not_matter(learner, exponent):
    unit, queries = Fraction(10) ** exponent, [[1, 0], [Fraction(-1, 10), 0]]
    plain, scaled = copy(learner).fit(*mirrored()), copy(learner).fit(*mirrored(unit=unit))
    moved = [[x * unit for x in row] for row in queries]
    assert scaled.predict(moved) == plain.predict(queries)
    assert scaled.predict_proba(moved) == plain.predict_proba(queries)


@pytest.mark.parametrize("learner", LEARNERS[:-1], ids=repr)
def test_queries_beyond_the_doubles(learner):
    model, far = copy(learner).fit(*mirrored()), [[1e200, 0], [-1e200, None], ["1e400", 0]]
    assert [model.predict([row])[0] for row in far] == [1, 0, 1]
    assert model.predict_proba(far) == [[0, 1], [1, 0], [0, 1]]


def test_a_query_beyond_every_reach_is_left_to_the_formulas():
    model = ri.KernelBayes(bandwidth="1e-500").fit(column(0, 1), [0, 1])
    assert (model.predict([["1e900"]]), model.predict_proba([["1e900"]])) == ([1], [[0, 1]])
    assert model.class_densities("x0", ["1e900"]) == {0: [0], 1: [0]}


@pytest.mark.parametrize("screening", [True, False])
def test_priors_and_losses_that_barely_differ(screening):
    tiny, X, y = Fraction(1, 10**30), column("a", "a"), [0, 1]
    priors = [Fraction(1, 2) - tiny, Fraction(1, 2) + tiny]
    assert ri.NaiveBayes(priors=priors, screening=screening).fit(X, y).predict(X) == [1, 1]
    assert ri.NaiveBayes(loss=[[0, 1 + tiny], [1, 0]], screening=screening).fit(X, y).predict(X) == [1, 1]


@pytest.mark.parametrize("screening", [True, False])
def test_a_negligible_class_decides_between_risks_that_are_otherwise_equal(screening):
    model = ri.NearestMean.from_parameters([[0], [100]], loss=[[0, 1], [0, 0]], screening=screening)
    assert model.predict([[0]]) == [1]


@pytest.mark.parametrize("screening", [True, False])
def test_a_probability_half_way_between_two_doubles_goes_to_the_even_one(screening):
    for odd, nearest in (1, 0.5), (3, 0.5 + 2**-52):
        prior = Fraction(1, 2) + Fraction(odd, 2**54)
        model = ri.NaiveBayes(priors=[prior, 1 - prior], screening=screening).fit(column("a", "a"), [0, 1])
        assert model.predict_proba([["a"]])[0][0] == nearest


@pytest.mark.parametrize("screening", [True, False])
def test_the_edge_of_a_kernel(screening):
    model = ri.KernelBayes(kernel="uniform", bandwidth=0.3, screening=screening).fit(column(0, 1), [0, 1])
    edge = Fraction(3, 10)
    queries = column(edge, edge - Fraction(1, 10**70), edge + Fraction(1, 10**70), 0.7)
    assert model.predict(queries) == [0, 0, None, 1]


def test_an_ill_conditioned_covariance():
    thin = 1 - Fraction(1, 10**30)
    model = ri.LDA.from_parameters([[0, 0], [0, "1e-15"]], [[1, thin], [thin, 1]])
    assert model.predict([[1, 1 + Fraction(k, 10**16)] for k in (4, 6)]) == [0, 1]


@pytest.mark.parametrize("screening", [True, False])
def test_huge_and_fractional_counts(screening):
    model = ri.MultinomialNB(screening=screening).fit([[3, 1], [1, 3]], [0, 1])
    n = 10**18
    assert model.predict([[n + 1, n], [n, n + 1], [0.5, 0.75]]) == [0, 1, 1]
    assert model.predict_proba([[n + 1, n], [1.5, 0.5]]) == [[2 / 3, 1 / 3]] * 2
    assert model.decide([n, n]) == (0, 1)


@pytest.mark.parametrize("loss", [None, [[0, 2, 1], [1, 0, 1], [9, 9, 9]]])
@pytest.mark.parametrize("learner", [*LEARNERS[:-1], ri.NaiveBayes(density="histogram")], ids=repr)
def test_clear_rows_need_only_floats_and_probabilities_only_fixed_point(learner, loss, monkeypatch):
    model = copy(learner, loss=loss).fit(declared(*mirrored(), [0, 1, 2]))
    rows = [[1.01, 0.51], [-1.01, -0.51]] * 150
    monkeypatch.setattr(Model, "scores", None)
    assert model.predict_proba(rows[:1])[0][1] > 0.5
    assert model.predict([[None, 1.01]]) == [1]
    monkeypatch.setattr(Screen, "_in_fixed_point", None)
    assert model.predict(rows) == [1, 0] * 150


def test_an_unrecognised_row_needs_no_formulas(monkeypatch):
    model = ri.NaiveBayes(alpha=0).fit([["a", "a"], ["b", "b"]], [0, 1])
    monkeypatch.setattr(Model, "scores", None)
    assert model.predict([["a", "b"]]) == [None]


def test_a_doubtful_row_late_in_a_batch_is_the_one_that_is_settled():
    model = ri.NearestMean.from_parameters([[-1], [1]])
    assert model.predict(column(*[-1] * 299, Fraction(1, 10**400), -1)) == [0] * 299 + [1, 0]


@pytest.mark.parametrize(
    "learner", [ri.NaiveBayes, ri.MultinomialNB, ri.QDA, ri.LDA, ri.NearestMean, ri.KernelBayes]
)
def test_screening_is_the_default(learner):
    assert learner().screening is True


def test_whole_rows_and_plain_texts_take_the_short_ways(monkeypatch):
    numbers, texts = ri.NaiveBayes().fit(*mirrored()), ri.MultinomialNB().fit(["a", "b"], [0, 1])
    monkeypatch.setattr(Model, "scores", None)
    assert texts.predict_proba(["b"] * 17) == [[1 / 3, 2 / 3]] * 17
    monkeypatch.setattr(Screen, "_in_fixed_point", None)
    assert numbers.predict([[1, 1], [-1, -1]]) == [1, 0]
    assert texts.predict(["b", "a"] * 8) == [1, 0] * 8


@pytest.mark.parametrize("kernel", ["uniform", "triangular"])
def test_kernels_need_no_formulas_at_an_edge_or_far_away(kernel, monkeypatch):
    bounded = ri.KernelBayes(kernel=kernel, bandwidth=0.3).fit(column(0.1, 0.5), [0, 1])
    normal = ri.KernelBayes().fit(*mirrored())
    monkeypatch.setattr("refimpl.bayes.kernel.Term", None)
    assert bounded.predict_proba([[0.4]]) == [[0.5, 0.5] if kernel == "uniform" else [0, 1]]
    assert bounded.class_densities("x0", [0.5]) == {0: [0], 1: [5 / 3 if kernel == "uniform" else 10 / 3]}
    assert normal.predict([[1e300, 0]]) == [1]
