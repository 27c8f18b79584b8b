"""Each dimension of the large cases matters: a sound learner with any limit put in fails `core`."""

import json
from collections import Counter

import pytest

from refimpl.oracle import vectors
from refimpl.oracle.adapter import Functions
from refimpl.oracle.cases import family, is_learner
from refimpl.oracle.grading import Status, graded
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.protocol import Reply
from refimpl.oracle.reference import as_json, solve
from spec_tests.independent.operations import Plain
from spec_tests.unit.oracle.helpers import CASES
from spec_tests.unit.oracle.sound import DOUBLES, sound_functions

LARGE = [case for case in CASES.values() if case.kind == "large"]
QUICK = ("categorical_nb.predict", "cart.predict")  # the others, and 65,000 rows, are left to verify-deep
LEARNING = sorted({case.op for case in LARGE if "X" in case.args})
GREEDY = [op for op in LEARNING if family(op) in ("id3", "decision_tree", "cart", "regression_tree")]


def quick_if(condition, *values):
    return pytest.param(*values, marks=() if condition else pytest.mark.deep)


def status(case, function):
    implementation = Functions({case.op: function})
    return graded(case, {}, lambda args: implementation.ask(case.id, case.op, args)).status


@pytest.mark.parametrize(
    "name", [quick_if(case.op in QUICK and len(case.args["y"]) < 600, case.id) for case in LARGE]
)
def test_doubles_and_refimpl_give_the_independent_answer(name):
    case = CASES[name]
    assert status(case, sound_functions([case.op])[case.op]) is Status.PASSED
    exactly = case._replace(level="strict", tolerance={"rel": 0, "abs": 0})
    assert (
        graded(exactly, {}, lambda args: Reply("value", as_json(solve(case.op, args)))).status
        is Status.PASSED
    )


def test_every_learner_has_large_cases_and_no_tie_in_them():
    assert {family(case.op) for case in LARGE} == {family(op) for op in OPERATIONS if is_learner(op)}
    assert {len(case.expect.get("one_of", [0])) for case in LARGE} == {1}


def test_the_package_is_small_and_its_runs_are_written_out_for_others():
    assert sum(path.stat().st_size for path in vectors.FOLDER.iterdir()) < 1_100_000
    for op in ("cart.tree", "pruning.cost", "chaid.root"):
        written = {case["id"]: case["args"] for case in json.loads(vectors.files()[f"{op}.json"])["cases"]}
        assert written == {name: case.args for name, case in CASES.items() if case.op == op}
    assert Counter(CASES["cart.tree/big-counts"].args["y"]) == {0: 200, 1: 65_546}


def with_rows(args, rows):
    return args | {"X": [x for x, _ in rows], "y": [label for _, label in rows]}


def rows_of(args):
    return list(zip(args["X"], args["y"], strict=True))


def first_columns(args, k):
    shorter = {name: args[name][:k] for name in ("query", "n_values") if name in args}
    return args | shorter | {"X": [row[:k] for row in args["X"]]}


def first_classes(args, k):
    loss = {"loss": [row[:k] for row in args["loss"][:k]]} if "loss" in args else {}
    return with_rows(args, [row for row in rows_of(args) if row[1] < k]) | loss


def first_rows(args, k):
    return with_rows(args, rows_of(args)[:k])


def wrapped_values(args, k):
    query = {"query": [x % k for x in args["query"]]} if "query" in args else {}
    return args | query | {"X": [[x % k for x in row] for row in args["X"]]}


def wrapped_counts(args, k):
    if len(args["X"]) == 2:  # two documents
        return args | {"X": [[x % k for x in row] for row in args["X"]]}
    counts = Counter((tuple(x), label) for x, label in rows_of(args))
    return with_rows(args, [(list(x), label) for (x, label), n in counts.items() for _ in range(n % k)])


LIMITS = [
    (first_columns, (2, 3, 8, 16, 32), ["many-columns"]),
    (first_classes, (2, 3, 4, 8, 10), ["many-classes"]),
    (
        first_rows,
        (32, 100, 256, 300),
        ["many-rows", "above-a-cut", "many-levels", "many-values", "big-counts"],
    ),
    (wrapped_counts, (2**8, 2**16), ["big-counts"]),
]


def is_caught(op, names, function):
    cases = [CASES[f"{op}/{name}"] for name in names if f"{op}/{name}" in CASES]
    return any(status(case, function) in (Status.FAILED, Status.BROKEN) for case in cases)


def limited(op, limit, k):
    sound, (_, _, names, defaults, _) = sound_functions([op])[op], OPERATIONS[op]

    def function(*values, **options):
        args = limit(dict(zip(names, values, strict=False)), k)
        return sound(*(args[name] for name in names if name not in defaults), **options)

    return function


def applies(op, limit):
    if limit is wrapped_counts:
        return op != "gaussian_nb.leave_one_out"
    return limit is not first_classes or family(op) != "regression_tree"


@pytest.mark.parametrize(
    ("op", "limit", "sizes", "names"),
    [
        quick_if(op in QUICK and row[0] is not wrapped_counts, op, *row)
        for op in LEARNING
        for row in LIMITS
        if applies(op, row[0])
    ],
)
def test_a_limit_on_the_input_is_caught(op, limit, sizes, names):
    assert [k for k in sizes if not is_caught(op, names, limited(op, limit, k))] == []


@pytest.mark.parametrize(
    "op",
    [
        quick_if(op in QUICK, op)
        for op in LEARNING
        if family(op) in ("categorical_nb", "mixed_nb", "id3", "decision_tree", "c45", "optimal_tree")
    ],
)
def test_codes_that_wrap_round_are_caught(op):
    assert all(is_caught(op, ["many-values"], limited(op, wrapped_values, k)) for k in (32, 64, 128, 256))


def patched(op, **methods):
    return sound_functions([op], type("Wrong", (Plain,), methods)(DOUBLES))[op]


@pytest.mark.parametrize("evenly", [False, True])
@pytest.mark.parametrize("k", [quick_if(k == 32, k) for k in (10, 32, 64, 100, 128, 255, 256)])
@pytest.mark.parametrize(
    "op", [quick_if(op in QUICK, op) for op in GREEDY if "subset" not in op and family(op) != "id3"]
)
def test_a_limit_on_the_cuts_is_caught(op, k, evenly):
    def splits_of(self, *args):
        cuts = Plain.splits_of(self, *args)
        return [cuts[i * len(cuts) // k] for i in range(k)] if evenly and len(cuts) > k else cuts[:k]

    assert is_caught(op, ["many-rows", "below-a-cut", "above-a-cut"], patched(op, splits_of=splits_of))


@pytest.mark.parametrize("most", [quick_if(most == 12, most) for most in (8, 12, 20, 32, 40)])
@pytest.mark.parametrize("op", [quick_if(op in QUICK, op) for op in [*GREEDY, "c45.tree", "c45.predict"]])
def test_a_limit_on_the_depth_is_caught(op, most):
    def grow(self, rows, select, *others):
        return Plain.grow(
            self, rows, lambda part, depth: None if depth == most else select(part, depth), *others
        )

    assert is_caught(op, ["many-levels"], patched(op, grow=grow))
