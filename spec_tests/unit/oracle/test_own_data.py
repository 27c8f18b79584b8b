"""A user's own table, put through an implementation's learners."""

import pytest

import refimpl as ri
from refimpl.oracle.adapter import Functions
from refimpl.oracle.grading import Status
from refimpl.oracle.own_data import LEARNING, check_table
from refimpl.testing import assert_conforms_on
from spec_tests.unit.oracle.sound import sound_functions

SOUND = sound_functions(LEARNING)
IRIS = ri.datasets.iris().take(range(0, 150, 4))
GAPS = ri.make_table([["a", 1.5], ["b", None], ["a", 2.5], ["b", 4], [None, 3]], ["p", "q", "p", "q", "q"])


def results(table, op, function=None, conventions=None, level="core"):
    return list(check_table(table, Functions({op: function or SOUND[op]}, conventions), op, level))


@pytest.mark.parametrize("op", LEARNING)
def test_a_sound_learner_passes_on_a_table_that_suits_it(op, monkeypatch):
    monkeypatch.setattr("refimpl.oracle.own_data.MOST_QUERIES", 4)
    if op.startswith(("categorical", "id3", "one_r", "cart.subset", "c45")):
        table = ri.datasets.weather()
    elif op.startswith(("multinomial", "regression")):
        table = ri.make_table([[1, 0], [2, 1], [0, 3], [5, 2]], [0, 0, 1, 1])
    else:
        table = IRIS
    assert {result.status for result in results(table, op)} - {Status.SKIPPED} == {Status.PASSED}


def test_a_disagreement_is_shrunk_to_a_few_rows_that_are_named():
    def clipping(X, y, query):
        return SOUND["gaussian_nb.posterior"]([[min(x, 6.5) for x in row] for row in X], y, query)

    failure = next(r for r in results(IRIS, "gaussian_nb.posterior", clipping) if r.status is Status.FAILED)
    X = failure.case.args["X"]
    assert len(X) == 4 and len(X[0]) == 1 and max(X) > [6.5]
    rows, columns, classes = failure.source.split("; ")
    numbers = list(map(int, rows.removeprefix("rows ").removesuffix(" of the table").split(", ")))
    assert [[float(IRIS.rows()[i - 1][0])] for i in numbers] == X
    first, second = sorted({IRIS.labels()[i - 1] for i in numbers})
    assert (columns, classes) == ("columns 'sepal_length'", f"classes {first!r}, {second!r}")


def requests(table, op, **options):
    seen = []
    results(table, op, lambda *args, **_: seen.append(args) or SOUND[op](*args), **options)
    return seen


def test_each_learner_gets_its_columns_and_only_strict_gets_gaps():
    assert requests(GAPS, "id3.tree") == [([[0], [1], [0], [1]], [0, 1, 0, 1], [2])]
    assert requests(GAPS, "cart.tree") == [([[1.5], [2.5], [4], [3]], [0, 0, 1, 1])]
    assert requests(GAPS, "decision_tree.tree") == [([[0, 1.5], [0, 2.5], [1, 4]], [0, 0, 1], [2, None])]
    assert requests(GAPS, "categorical_nb.predict", level="strict")[0][0] == [[0], [1], [0], [1], [None]]


def test_single_precision_gets_the_table_rounded():
    table = ri.make_table([[0.1], [16777217]], ["a", "b"])
    assert requests(table, "cart.tree", conventions={"float32": True})[0][0] == [
        [0.10000000149011612],
        [16777216],
    ]


@pytest.mark.parametrize(
    ("table", "op", "reason"),
    [
        (IRIS, "id3.tree", "the table has no column of the kind that it takes"),
        (IRIS, "regression_tree.tree", "must be numeric"),
        (ri.make_table([[0]] * 21, list(range(21))), "cart.tree", "the target is numeric"),
        (ri.make_table([[0, None], [None, 1]], ["a", "b"]), "cart.tree", "every row has a missing value"),
        (ri.make_table([[0], [0]], ["a", "b"]), "cart.predict", "ties allow every class"),
        (ri.make_table([[0], [1]], ["a", "b"]), "qda.predict", "singular"),
    ],
)
def test_what_cannot_be_compared_is_skipped_with_the_reason(table, op, reason):
    first = results(table, op)[0]
    assert first.status is Status.SKIPPED and reason in first.problem


def test_in_a_test_suite():
    X, y, tree = IRIS.rows(), IRIS.labels(), {"cart.tree": SOUND["cart.tree"]}
    assert_conforms_on(tree, X, y)
    with pytest.raises(
        AssertionError, match=r"(?s)FAILED cart.tree/data.*from      rows \d+, \d+ of the table"
    ):
        assert_conforms_on({"cart.tree": lambda X, y: [{"prediction": 0}]}, IRIS)
    with pytest.raises(
        AssertionError, match=r"(?s)no column of the kind.*it offers id3.tree, but answered no"
    ):
        assert_conforms_on(tree | {"id3.tree": SOUND["id3.tree"]}, IRIS)
    with pytest.raises(ri.InvalidInput, match="each operation must be one of"):
        assert_conforms_on({"gini": ri.gini}, IRIS)
    with pytest.raises(ri.InvalidInput, match="there is no target"):
        assert_conforms_on(tree, ri.Table(IRIS.attributes))
