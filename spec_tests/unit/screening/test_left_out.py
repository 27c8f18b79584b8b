"""Which rows of leave-one-out are settled from one model for each class, and that they are settled right."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl.bayes.leave_one_out import Totals
from refimpl.screening import left_out
from refimpl.screening.sums import BulkByClass
from spec_tests.unit.bayes.samples import refitted


def settled(learner, table):
    model = learner.fit(table)
    found = model._screen_left_out(Totals(BulkByClass(table)), model._refitter(table))
    return {row: decision for row, decision in found.items() if decision is not None}


def table_of(rows, y, inferred=False):
    table = ri.make_table(rows, y)
    columns = (replace(own, inferred=inferred) if hasattr(own, "keys") else own for own in table.attributes)
    return replace(table, attributes=tuple(columns))


XS, Y = [0, 1, 3, 5, 2, 4, 7, 9], [0, 0, 0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("learner", "rows", "y", "unsettled"),
    [
        (ri.NaiveBayes(), [[x, 7] for x in "aabbabbb"], Y, []),
        (ri.NaiveBayes(density="histogram", bins=2), [["a", x] for x in XS], Y, [0, 7]),
        (ri.NaiveBayes(density="histogram", bins=2), [[x] for x in XS], [0, *[1] * 7], [0, 7]),
        (ri.NaiveBayes(), [[x, "ab"[x % 2], 7] for x in XS], Y, []),
        (ri.NaiveBayes(ddof=1), [[x] for x in XS], [0, 0, 1, 1, 1, 2, 2, 2], [0, 1]),
        (ri.LDA(), [[x] for x in XS], Y, []),
        (ri.QDA(ddof=1), [[x] for x in XS], Y, []),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_settled_rows_have_the_decision_of_refitting(learner, rows, y, unsettled):
    table = table_of(rows, y)
    expected = {row: own for row, own in enumerate(refitted(learner, table)) if row not in unsettled}
    assert settled(learner, table) == expected


@pytest.mark.parametrize(
    ("options", "last", "inferred", "is_screened"),
    [
        ({}, [0, 1, 0, 2, 1, 0, 1, 2], True, True),
        ({}, [0, 1, 0, 1, 1, 0, 1, 2], False, True),
        ({}, [0, 1, 0, 1, 1, 0, 1, 2], True, False),
        ({}, [0, 1, 0, 1, 1, 0, 1, 0], True, False),
        ({}, [3, 3, 3, 3, 1, 2, 4, 5], False, False),
        ({}, [None, *XS[1:]], False, False),
        ({"var_smoothing": 0.1}, XS, False, False),
        ({"density": {"x13": "kernel"}}, XS, False, False),
    ],
)
def test_one_attribute_that_a_row_changes_in_every_class_leaves_each_row_its_own_model(
    spy, options, last, inferred, is_screened
):
    table = table_of([[*"a" * 12, x, z] for x, z in zip(XS, last, strict=True)], Y, inferred)
    calls = spy(left_out, "of_gaussians")
    assert bool(settled(ri.NaiveBayes(**options), table)) == bool(calls) == is_screened


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize(("learner", "n_rest", "pooled"), [(ri.NaiveBayes, 3, False), (ri.LDA, 7, True)])
def test_each_classs_update_is_from_the_rows_less_one_at_its_mean(spy, learner, n_rest, pooled, ddof):
    """The scatter of n + 1 rows loses rrᵀ·(n + 1)/n, and is divided by the rows left, less ddof a class."""
    calls = spy(left_out.Screen, "after")
    settled(learner(ddof=ddof), table_of([[x] for x in XS], Y))
    weight = F(4, 3) / (n_rest - ddof * (1 + pooled))
    assert [update for _, update, _ in calls] == [(c, pooled, weight, F(4, 3)) for c in (0, 1)]


def test_a_class_that_is_singular_without_a_row_is_left_to_each_rows_model():
    def refit(rows):
        raise ri.Undefined("singular")

    totals = Totals(BulkByClass(table_of([[x] for x in XS], Y)))
    assert left_out.of_gaussians(totals, refit, pooled=False, ddof=0) == {}


@pytest.mark.parametrize("density", ["gaussian", "histogram"])
@pytest.mark.parametrize(("n_classes", "n_rows", "n"), [(14, 4, 1), (2, 15, 1), (2, 4, 14)])
def test_many_classes_rows_and_attributes(density, n_classes, n_rows, n):
    """The classes are far apart, and the last attribute alone has a single row at an end."""
    y = sorted(list(range(n_classes)) * n_rows)
    X = [
        [1000 * c + 2 * (row % 2) + (row == len(y) - 1 and j == n - 1) for j in range(n)]
        for row, c in enumerate(y)
    ]
    expected = {row: (c,) for row, c in enumerate(y[: -1 if density == "histogram" else None])}
    assert settled(ri.NaiveBayes(density=density, bins=n_classes), table_of(X, y, inferred=True)) == expected


def test_a_class_of_two_rows_has_no_update_and_counts_are_screened(spy):
    table, calls = table_of([[x] for x in XS], [0, 0, *[1] * 6]), spy(left_out, "Screen")
    assert sorted(settled(ri.LDA(), table)) == [2, 3, 4, 5, 6, 7] and len(calls) == 1
    assert len(settled(ri.NaiveBayes(), table_of([["a"]] * 8, Y))) == 8 and len(calls) == 3


def test_a_class_without_rows_borrows_from_every_row():
    table = ri.make_table([[x] for x in range(39)], list(range(13)) * 3, values={-1: list(range(14))})
    assert settled(ri.NaiveBayes(prior_alpha=1), table) == {}
