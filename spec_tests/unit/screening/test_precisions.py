"""How the Bayes screen passes a row from floats to fixed point to the plain model, on given log-scores."""

import math
from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl.bayes.documents import Documents
from refimpl.bayes.naive import Naive
from refimpl.bayes.rule import Model
from refimpl.screening import classes
from refimpl.screening.classes import Risks, Screen
from refimpl.screening.fixed_point import ERROR
from refimpl.screening.log_scores import Part, RankOneUpdate
from refimpl.screening.queries import ExactRows
from spec_tests.unit.screening.measures import UNIT, about, logarithm_bound, table_of


class Given(Part):
    """A row's one cell is its place among the given logarithms. Where there are none, it gives up."""

    error = 0.0

    def __init__(self, floats=(), fixed=(), error=0.0):
        self.given, self.error, self.calls = {"floats": floats, "fixed": fixed}, error, []

    def look_up(self, precision, row):
        self.calls.append((precision, int(row.rounded[0])))
        if (found := self.given[precision][int(row.rounded[0])]) is None:
            raise OverflowError
        return found

    def floats(self, row):
        return self.look_up("floats", row)

    def fixed(self, row):
        return self.look_up("fixed", row)


def screen_of(n_classes, *parts, loss=None, priors=None):
    """Priors of 1 add nothing to a logarithm."""
    loss = loss and tuple(tuple(map(F, row)) for row in loss)
    screen = Screen(Model(priors or (F(1),) * n_classes, Naive([]), loss))
    screen.parts = list(parts)
    return screen


def places(*rows):
    return table_of([[row] for row in rows])


def exact_places(*rows):
    return ExactRows([(F(row),) for row in rows])


def zero_one(n):
    return [[int(i != j) for j in range(n)] for i in range(n)]


@pytest.mark.parametrize("queries", [places, exact_places])
@pytest.mark.parametrize("loss", [None, zero_one(2)])
def test_only_the_rows_in_doubt_go_on_to_fixed_point(queries, loss):
    part = Given([[-9, 0], [0, 0], None, None], [None, [UNIT, 0], [0, UNIT], None])
    assert screen_of(2, part, loss=loss)(queries(0, 1, 2, 3)) == [(1,), (0,), (1,), (0, 1)]
    assert [row for precision, row in part.calls if precision == "fixed"] == [1, 2, 3]


@pytest.mark.parametrize("queries", [places, exact_places])
def test_many_rows_may_be_in_doubt(queries):
    assert screen_of(2, Given([[0, 0]], [[0, UNIT]]))(queries(*[0] * 14)) == [(1,)] * 14


def test_without_an_error_bound_floats_are_not_asked_for():
    class Unbounded(Given):
        error = property(lambda self: 1 / 0, lambda self, error: None)

    screen = screen_of(2, Unbounded(fixed=[[0, UNIT]]))
    assert screen(places(*[0] * 14)) == [(1,)] * 14
    assert screen.after(RankOneUpdate(0, False, F(1), F(1)), places(0)) == [None]


@pytest.mark.parametrize(("top", "error"), [(0, 1e-3), (-1e9, 0), (1e9, 1)])
def test_a_winner_must_lead_by_twice_the_errors_of_both(top, error):
    margin = 4 * (abs(top) / 2**30 + error)
    rows = [[top - 99] * 12 + [top - lead * margin, top] for lead in (0.99, 1.01)]
    assert screen_of(14)._winners(rows, error) == [None, (13,)]


def test_a_lead_of_just_the_margin_is_not_enough():
    assert screen_of(2)._winners([[0, -4], [-math.inf] * 2, [math.nan] * 2], 1) == [None] * 3
    assert screen_of(1)._winners([[-5], [-math.inf], [math.nan]] * 5, 1) == [(0,), None, None] * 5


def test_the_error_is_that_of_the_longest_prior_and_of_every_part():
    priors = (*[F(1, 20)] * 13, F(1, 10**9))
    screen = screen_of(14, *[Given(error=1e-9)] * 14, priors=priors)
    assert screen._error == about(logarithm_bound([math.log(10**18)]) + 14e-9)


@pytest.mark.parametrize("queries", [places, exact_places])
@pytest.mark.parametrize("n_rows", [1, 14])
def test_priors_and_parts_add_up(queries, n_rows):
    """Each of 14 parts doubles the last class's score. The first class has the prior 0."""
    priors = (F(0), *[F(2, 29)] * 13, F(3, 29 * 2**14))
    part = Given([[0] * 13 + [math.log(2)]], [[0] * 13 + [classes.fixed_point.LN_2]])
    screen, rows = screen_of(15, *[part] * 14, priors=priors), queries(*[0] * n_rows)
    assert screen(rows) == [(14,)] * n_rows
    assert {precision for precision, _ in part.calls} == {"floats"}
    assert screen.probabilities(rows) == [[0, *[2 / 29] * 13, 3 / 29]] * n_rows


def test_a_row_without_logarithms_has_no_probabilities():
    screen = screen_of(3, Given(fixed=[None, [0, 0]]), priors=(F(1, 4), F(0), F(3, 4)))
    assert screen.probabilities(places(0, 1)) == [None, [0.25, 0, 0.75]]


@pytest.mark.parametrize(("n_rows", "by_column"), [(7, 0), (8, 1)])
def test_eight_rows_of_a_table_go_by_column(spy, n_rows, by_column):
    screen = screen_of(2, part := Given([[0, 0]], [[0, 0]]))
    floats, fixed = spy(part, "all_floats"), spy(part, "all_fixed")
    for queries in places, exact_places:
        assert screen(queries(*[0] * n_rows)) == [(0, 1)] * n_rows
    assert len(floats) == len(fixed) == by_column


@pytest.mark.parametrize(("n_rows", "sizes"), [(8, [8]), (9, [8]), (112, [8] * 14)])
def test_a_long_table_goes_in_batches(monkeypatch, spy, n_rows, sizes):
    monkeypatch.setattr(classes, "LONGEST_BATCH", 8)
    screen = screen_of(2, part := Given(fixed=[[0, 0], [0, -math.inf]]))
    batches = spy(part, "all_fixed")
    assert screen.probabilities(places(*[0] * (n_rows - 1), 1)) == [[0.5, 0.5]] * (n_rows - 1) + [[1, 0]]
    assert [len(table) for (table,) in batches] == sizes


@pytest.mark.parametrize(("loss", "n_calls"), [(None, 1), ([[0, 1], [9, 0]], 0)])
def test_counted_attributes_alone_are_compared_in_bulk(spy, loss, n_calls):
    model = ri.NaiveBayes(loss=loss).fit([["a"], ["b"]], [0, 1])
    screen = Screen(model._fitted.model)
    calls, in_doubt = spy(screen.parts[0], "leaders"), spy(screen, "_in_fixed_point")
    assert screen(model._queries([["a"], ["b"]] * 10)) == [(0,), (n_calls,)] * 10
    assert screen(ExactRows([(0,), (1,)] * 10)) == [(0,), (n_calls,)] * 10
    assert len(calls) == n_calls and not in_doubt


def test_the_words_are_told_how_many_documents_to_expect(spy):
    screen = Screen(ri.MultinomialNB().fit([[3, 1], [1, 3]], [0, 1])._fitted.model)
    calls = spy(screen.parts[0], "expect")
    for n_rows in 7, 8:
        assert screen(Documents([{"x1": 1}] * n_rows)) == [(1,)] * n_rows
    assert calls == [(8,)]


def test_in_fixed_point_a_class_is_kept_within_two_errors_of_the_top():
    scores = [-math.inf] * 12 + [5 - 2 * ERROR - 1, 5 - 2 * ERROR, 5]
    assert screen_of(15)._shortlist(scores) == (13, 14)


def test_under_a_loss_fixed_point_is_as_good_as_doubles_can_be():
    """Four bounds of 2⁻⁵⁰·(1500 + 14) are 5.4e-12."""
    screen, far = screen_of(14, loss=zero_one(14)), [-math.inf] * 11 + [-(10**500)]
    for top in 0, 10**400:
        assert screen._shortlist([*far, top - 5 * UNIT // 10**12, top]) == (12, 13)
        assert screen._shortlist([*far, top - 6 * UNIT // 10**12, top]) == (13,)


def test_under_a_loss_classes_that_are_far_behind_still_count():
    """The decisions lose alike in the first class. Floats tell the others apart unless they are too far."""
    screen = screen_of(3, loss=[[0, 1, 0], [0, 0, 1], [1, 0, 0]])
    assert screen._shortlist([0, -(10**6) * UNIT, -(10**7) * UNIT]) == (1,)
    assert screen._shortlist([0, -math.inf, -(10**7) * UNIT]) == (0,)
    assert screen._shortlist([0, -(10**400), -math.inf]) == (0, 1)


def test_the_errors_of_updates_add_up():
    class Updated(Given):
        def after(self, update, own, row):
            return [0] * 13 + [row.rounded[0] / 2 * (own == update.label - 1 == 13)], 1 / 2

    screen = screen_of(15, Updated(), *[Given([[0] * 14] * 6)] * 12, Updated(), priors=(F(0), *[F(1)] * 14))
    update = RankOneUpdate(14, False, F(1), F(1))
    assert screen.after(update, places(3.99, 4.01)) == [None, (14,)]
    screen.parts[0] = screen.parts[1]
    assert screen.after(update, places(*[5] * 14)) == [(14,)] * 14


def risks(loss):
    return Risks([list(map(F, row)) for row in loss])


@pytest.mark.parametrize(("top", "relative", "error"), [(0, 0, 1e-6), (0, 1e-9, 0), (-3000, 1e-9, 1e-6)])
def test_a_risk_may_be_least_within_a_factor_of_four_bounds(top, relative, error):
    """An exponent is off by the errors of two log-scores within 750 of the top, and by the sum's."""
    bound = relative * (2 * abs(top) + 1500 + 2) + 2 * error
    found = [
        risks(zero_one(2)).shortlist([top, top - math.log1p(4 * bound * share)], relative, error)
        for share in (0.9999, 1.0001)
    ]
    assert found == [(0, 1), (0,)]


def test_floats_say_nothing_of_risks_from_a_bound_of_a_half():
    assert [risks(zero_one(2)).shortlist([0, -9], 0, error) for error in (0.249, 0.25)] == [(0,), ()]


def test_regrets_are_the_losses_less_each_columns_least_within_0_and_1():
    loss = [[5] * 13 + [7]] * 13 + [[5] * 12 + [4, 11]]
    assert risks(loss).regrets == [[0] * 12 + [0.25, 0]] * 13 + [[0] * 13 + [1]]
    assert risks(loss).matters == [False] * 12 + [True, True]


def test_a_risk_that_underflows_is_not_taken_for_the_least():
    """Half of e⁻⁷⁴⁵ rounds to 0 and e⁻⁷⁴⁵ does not, but 1e-300·e⁻⁵⁰ is more than either."""
    assert 1 in risks([[0, 2, 0], [0, 0, 1], [2, 0, 0]]).shortlist([0, -745.5, -745], 0, 0)
    assert risks([[0, 1], ["1e-400", 0]]).shortlist([0, -800], 0, 0) == (0, 1)


def test_many_decisions_that_lose_alike_in_the_likeliest_class():
    loss = [[1, *[0] * 13], *([0, *[0] * 12, 9 - 8 * (i > 0)] for i in range(15))]
    assert risks(loss).shortlist([0, *[-4000] * 12, -5000], 1e-9, 1e-9) == tuple(range(2, 16))
    assert risks(loss).shortlist([0, *[-4000] * 12, -5000], 1e-9, 0.2) == tuple(range(2, 16))


def test_one_row_that_is_given_up_leaves_the_others_of_its_table():
    screen = screen_of(2, Given([[0, -9], None, [0, 0]], [None, [-math.inf] * 2, [0, UNIT]]))
    rows = places(*[0] * 7, 1, 2)
    assert screen(rows) == [(0,)] * 7 + [(), (1,)]
    assert screen.probabilities(rows)[:8] == [None] * 7 + [[0, 0]]
    assert screen.after(RankOneUpdate(0, False, F(1), F(1)), places(1, 0)) == [None, (0,)]


def test_without_parts_the_priors_decide():
    screen = screen_of(2, priors=(F(3, 5), F(7, 20)))
    assert screen._log_priors == about([math.log(0.6), math.log(0.35)])
    assert screen(places(*[0] * 8)) == [(0,)] * 8


@pytest.mark.parametrize(
    ("learner", "X"), [(ri.QDA(), [[1], [1]]), (ri.KernelBayes(), [[1], [1]]), (ri.MultinomialNB(), [{}, {}])]
)
def test_a_likelihood_of_no_attributes_has_no_parts(learner, X):
    assert Screen(learner.fit(X, [0, 1])._fitted.model).parts == []


def test_naive_bayes_has_a_part_for_each_kernel_one_for_the_counts_and_one_for_the_normals():
    X = [[x, x, "a"] * 14 for x in (0, 2, 3, 7)]
    model = ri.NaiveBayes(density={f"x{j}": "kernel" for j in range(0, 42, 3)}).fit(X, [0, 0, 1, 1])
    *kernels, counts, normals = Screen(model._fitted.model).parts
    assert [(part.columns, len(part.classes)) for part in kernels] == [([j], 2) for j in range(0, 42, 3)]
    assert (normals.columns, list(counts.attributes)) == ([*range(1, 42, 3)], [*range(2, 42, 3)])
