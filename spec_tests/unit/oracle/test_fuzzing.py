"""Fresh cases, and shrinking."""

import pytest

from refimpl.oracle import fuzzing
from refimpl.oracle.adapter import Functions
from refimpl.oracle.fuzzing import fuzz, shrunk
from refimpl.oracle.fuzzing.ordinary import ordinary_case, seeded_case
from refimpl.oracle.grading import Status
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.protocol import Reply
from refimpl.oracle.reports import text_report
from refimpl.oracle.runner import Run, attempt
from spec_tests.unit.oracle import floats
from spec_tests.unit.oracle.sound import sound_functions

SOUND = sound_functions(OPERATIONS)


def case_of(op, *values):
    return ordinary_case(f"{op}/x", OPERATIONS[op].arguments(*values))


def smallest(op, function, *values):
    implementation = Functions({op: function})
    failure = attempt(case_of(op, *values), implementation)
    assert failure.status is not Status.PASSED
    return list(shrunk(failure, implementation).case.args.values())


def test_operations_take_turns_and_the_first_of_like_failures_is_shrunk():
    results = list(fuzz(Functions({"gini": floats.gini, "mean": lambda xs: 99}), ["gini", "mean"], 4, seed=5))
    assert [(result.case.id, result.status) for result in results] == [
        ("gini/fuzz-5-1", "passed"),
        ("mean/fuzz-5-1", "failed"),
        ("gini/fuzz-5-2", "passed"),
        ("mean/fuzz-5-2", "failed"),
    ]
    assert results[0].case == seeded_case("gini/fuzz-5-1")
    assert results[1].case.args == {"xs": [0]} and len(results[3].case.args["xs"]) > 3


def test_one_bug_does_not_hide_the_next():
    def entropy(counts):
        if len(counts) > 6:
            raise ValueError(f"{len(counts)} classes are too many")
        return floats.entropy(counts) * (-1 if len(counts) == 2 else 1)

    implementation = Functions({"entropy": entropy})
    report = text_report(Run(implementation.greeting, "core", list(fuzz(implementation, ["entropy"], 60, 0))))
    assert report.count("FAILED") == 2 and report.count("\n  also ") == 2
    assert "7 classes are too many" in report and "the wrong sign" in report


def test_an_operation_that_keeps_crashing_is_given_up():
    assert len(list(fuzz(Functions({"mean": lambda xs: xs[99]}), ["mean"], 10**9, seed=0))) == 20


def test_fresh_cases_grow_in_every_dimension():
    cases = [seeded_case(f"categorical_nb.predict/grown-{k}", growth=1).args for k in range(100)]
    assert max(len(args["X"]) for args in cases) > 256 and max(len(args["query"]) for args in cases) > 32
    assert max(max(args["y"]) for args in cases) > 8 and max(max(args["n_values"]) for args in cases) > 32
    assert min(len(args["X"]) for args in cases) < 10


@pytest.mark.deep
def test_a_large_failure_shrinks_to_the_edge_of_the_limit():
    op = "nearest_mean.predict"
    implementation = Functions({op: lambda X, y, query: SOUND[op](X, y, query) if max(y) < 5 else None})
    failure = next(result for result in fuzz(implementation, [op], 200, 0) if result.status is Status.FAILED)
    assert sorted(failure.case.args["y"]) == list(range(6)) and failure.case.args["query"] == [0]


def test_fresh_cases_find_a_bug_that_the_vectors_miss():
    def gini(counts):
        return floats.gini([count for count in counts if count != 41])

    results = fuzz(Functions({"gini": gini}), ["gini"], 1000, seed=0)
    failure = next(result for result in results if result.status is not Status.PASSED)
    assert failure.status is Status.FAILED and sorted(failure.case.args["counts"])[-1] == 41
    assert sum(failure.case.args["counts"]) <= 42


@pytest.mark.parametrize(
    ("bound", "start", "end"),
    [(20, [3, 57.25, 9], [20]), (-1, [-0.5], [0]), (0.1, [0.25], [1]), (1.2, [1.25], [1.25])],
)
def test_numbers_shrink_to_the_edge_of_the_bug(bound, start, end):
    assert smallest("mean", lambda xs: 999 if max(xs) >= bound else floats.mean(xs), start) == [end]


def test_a_negative_number_turns_positive():
    assert smallest("mean", lambda xs: 999 if abs(xs[0]) == 7 else xs[0], [-7]) == [[7]]


def test_rows_and_columns_go_with_all_that_is_paired_with_them():
    def ignoring_the_prior(X, y, n_values, query):
        return SOUND["categorical_nb.posterior"](X, y, n_values, query, prior_alpha=1e18)

    X, y = [[0, 1, 2], [1, 1, 0], [0, 0, 1], [1, 0, 2], [1, 1, 1], [0, 0, 0]], [0, 1, 1, 0, 1, 1]
    X, y, n_values, query, *options = smallest(
        "categorical_nb.posterior", ignoring_the_prior, X, y, [2, 2, 3], [1, 0, 2]
    )
    assert (X, sorted(y), n_values, query, options) == ([[0]] * 3, [0, 0, 1], [2], [0], [1, 0])


def test_a_table_loses_rows_and_columns_apart():
    assert smallest("split_gini", lambda t: 9 if len(t) > 2 else floats.split_gini(t), [[1, 2, 3]] * 3) == [
        [[0], [0], [1]]
    ]
    assert smallest("pooled_covariance", lambda groups: 9, [[[1, 2], [3, 4]], [[5, 6]]]) == [[[[0]]], 0]


def test_arguments_of_mixed_depth_shrink_too():
    quadric = [[[2, 0], [0, 2]], [1, 2], 3]
    assert smallest("decision_surface", lambda *_: 9, quadric, quadric) == [[[[0]], [0], 0]] * 2


def test_options_and_grids_stay_as_they_are():
    assert smallest("histogram_bin", lambda *_: 99, 3, -4, 4, 8) == [0, -4, 4, 8]
    assert smallest("variance", lambda xs, ddof: 99, [1, 2, 3], 1) == [[0, 0], 1]


def test_shrinking_keeps_to_the_same_failure():
    def mean(xs):
        return -floats.mean(xs) if len(xs) > 2 else 1 / 0 if len(xs) > 1 else 99

    assert smallest("mean", mean, [1, 2, 3, 4]) == [[0, 0, 1]]


@pytest.mark.parametrize(("kind", "most"), [("value", 5), ("crash", 3), ("hang", 0), ("untried", 0)])
def test_shrinking_has_a_budget(kind, most, monkeypatch):
    monkeypatch.setattr(fuzzing, "MOST_TRIES", 5)
    monkeypatch.setattr(fuzzing, "MOST_TRIES_IF_BROKEN", 3)
    implementation = Functions({"mean": None})
    implementation.ask = lambda *_: Reply(kind, 99)
    failure = attempt(case_of("mean", [1] * 128), implementation)
    assert shrunk(failure, implementation).case.args == {"xs": [1] * (128 >> most)}


TWO_EACH, THREE_EACH = (
    ([[0], [1], [2], [4]], [0, 0, 1, 1]),
    ([[0], [1], [2], [4], [5], [8]], [0, 0, 0, 1, 1, 1]),
)


@pytest.mark.parametrize(
    ("op", "ordinary", "other"),
    [
        ("gini", ([1],), ([0],)),
        ("chi_square", ([[1, 0], [0, 1]],), ([[1, 0], [1, 0]],)),
        ("gaussian_nb.predict", (*TWO_EACH, [1]), ([[0], [0], [2], [4]], TWO_EACH[1], [1])),
        ("gaussian_nb.predict", (*TWO_EACH, [1]), (TWO_EACH[0], [0] * 4, [1])),
        ("lda.predict", (*THREE_EACH, [1]), (*TWO_EACH, [1])),
        ("categorical_nb.predict", ([[0], [1]], [0, 1], [2], [1]), ([[0], [1]], [0, 1], [2], [2])),
        *(
            ("histogram_nb.predict", (*TWO_EACH, 2, [x]), (*TWO_EACH, 2, [beyond]))
            for x, beyond in [(0, -1), (4, 5)]
        ),
        ("histogram_nb.predict", ([[1], [2]], [0, 1], 2, [1]), ([[1], [4]], [0, 1], 2, [1])),
        ("compare_splits", ([[1, 0], [0, 1]], [[1, 1]]), ([[1, 1]], [[1, 1]])),
        ("cart.printed_leaves", TWO_EACH, ([[0], [0]], [0, 1])),
        ("cart.pruning_path", TWO_EACH, ([[0], [1], [2]], [0, 1, 0])),
        ("chaid.root", ([[[1, 2], [2, 1]]],), ([[[1, 2], [2, 1], [1, 2]]],)),
        ("chaid.root", ([[[1, 2], [2, 1]]],), ([[[1, 2]]],)),
    ],
)
def test_a_case_that_conventions_or_rounding_could_decide_is_not_ordinary(op, ordinary, other):
    assert case_of(op, *ordinary).level == "core" and case_of(op, *other) is None


@pytest.mark.parametrize(
    ("op", "ordinary", "special"),
    [
        ("pruning.cost", ([[3, 1], [1, 3]], 0.125), ([[3, 1], [1, 3]], 0.25)),
        ("pruning.cost", ([[3, 1], [1, 3]], 0.375), ([[3, 0], [1, 4]], 0.125)),
        ("pruning.chi_square", ([[3, 1], [1, 4]], 0.25), ([[3, 0], [1, 4]], 0.25)),
        ("one_r.numeric_errors", ([[0, 0], [1, 1]], [0, 1]), ([[0, 1], [1, 1]], [0, 1])),
    ],
)
def test_a_fresh_case_of_pruning_or_buckets_has_no_tie_or_empty_cell(op, ordinary, special):
    assert ordinary_case(f"{op}/a", OPERATIONS[op].arguments(*ordinary))
    assert ordinary_case(f"{op}/a", OPERATIONS[op].arguments(*special)) is None
