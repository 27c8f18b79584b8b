"""Single precision, stated tolerances, and the conventions that a run suggests."""

import math

import pytest

from refimpl.oracle.adapter import Functions
from refimpl.oracle.grading import Status
from refimpl.oracle.judging.submission import to_single
from refimpl.oracle.reference import as_json, solve
from refimpl.oracle.reports import text_report, verdict
from refimpl.oracle.runner import Run, attempt, suggestion
from spec_tests.unit.oracle import floats
from spec_tests.unit.oracle.helpers import CASES, answering
from spec_tests.unit.oracle.sound import sound_functions

SINGLE = {"float32": True}
POSTERIOR, NOMINAL = "gaussian_nb.posterior", "categorical_nb.posterior"


def run_of(functions, conventions=None):
    implementation = Functions(functions, conventions)
    cases = [c for c in CASES.values() if c.op in functions and c.level == "core" and c.kind != "large"]
    cases = [case for case in cases if "/random-" not in case.id or case.op == "entropy"]
    return Run(implementation.greeting, "core", [attempt(case, implementation) for case in cases])


def fixed(op, **options):
    """A sound learner that takes no notice of the options in a request."""
    sound = sound_functions([op])[op]
    return lambda *args, **_: sound(*args, **options)


def in_single_precision(**options):
    def posterior(X, y, query, **sent):
        X, query = [list(map(to_single, row)) for row in X], list(map(to_single, query))
        return list(map(to_single, fixed(POSTERIOR, **sent | options)(X, y, query)))

    return {POSTERIOR: posterior}


def test_single_precision_passes_once_declared_and_dropped_priors_do_not():
    silent = run_of(in_single_precision())
    assert not silent.ok and suggestion(silent).conventions == SINGLE
    assert (
        verdict(run_of(in_single_precision(), SINGLE))
        == "CONFORMS at level core, in float32 with tolerance 0.0001"
    )
    dropped = run_of(in_single_precision(prior_alpha=1e18), SINGLE)
    assert not dropped.ok and "the priors left out" in {result.cause for result in dropped.results}


@pytest.mark.parametrize(
    ("name", "is_asked"),
    [
        ("gaussian_nb.predict/close", False),
        ("gaussian_nb.predict/offset", False),
        ("gaussian_nb.posterior/far-query", False),
        ("cart.tree/overflow", False),
        ("gaussian_nb.predict/far-query", True),
        ("gaussian_nb.posterior/many-rows", True),
    ],
)
def test_single_precision_is_spared_only_what_needs_doubles(name, is_asked):
    assert (answering(name, 9, SINGLE).problem != "the case needs double precision") == is_asked


@pytest.mark.parametrize(
    ("name", "got", "conventions", "passes"),
    [
        ("gini/weather", 0.4592, {"tolerance": 1e-4}, True),
        ("gini/weather", 0.4592, {"tolerance": 1e-6}, False),
        ("gini/weather", 0.4592, {"gini.tolerance": 1e-4}, True),
        ("gini/weather", 0.4592, {"entropy.tolerance": 1e-4}, False),
        ("gini/weather", 0.4592, SINGLE | {"tolerance": 1e-6}, False),
        ("gini/pure", 5e-5, {"tolerance": 1e-4}, True),
        ("normal_density/tail", 1e-9, {"tolerance": 1e-4}, False),
        ("gaussian_nb.predict/close", 0, {}, False),
        ("gaussian_nb.predict/close", 0, {"tolerance": 1e-3}, True),
        ("gaussian_nb.predict/close", 0, {"tolerance": 1e-5}, False),
        ("regression_tree.tree/constant-target", [{"prediction": 3.3001}], {}, False),
        ("regression_tree.tree/constant-target", [{"prediction": 3.3001}], {"tolerance": 1e-4}, True),
    ],
)
def test_a_stated_tolerance(name, got, conventions, passes):
    assert (answering(name, got, conventions).status is Status.PASSED) == passes


def test_the_verdict_says_where_a_tolerance_holds():
    run = run_of({"gini": floats.gini, "mean": floats.mean}, {"gini.tolerance": 1e-6})
    assert verdict(run) == "CONFORMS at level core, with tolerance 1e-06 for gini"


# Class 0 has the values 0, 0 and class 1 has the value 1, so the priors are 2/3 and 1/3.
AAB = {"X": [[0], [0], [1]], "y": [0, 0, 1], "n_values": [3]}
FLOOR = {"alpha": 0, "likelihood_floor": 0.001}
NORMALS = {"X": [[0], [0], [1], [3]], "y": [0, 0, 1, 1], "query": [0], "var_epsilon": 1}


def shares(*scores):
    return pytest.approx([score / sum(scores) for score in scores], rel=1e-14)


@pytest.mark.parametrize(
    ("op", "args", "answer"),
    [
        ("categorical_nb.posterior", AAB | FLOOR | {"query": [1]}, shares(2 * 0.001, 1)),
        ("categorical_nb.posterior", AAB | FLOOR | {"query": [None]}, shares(2, 1)),
        ("categorical_nb.posterior", AAB | FLOOR | {"query": [7]}, shares(2, 1)),
        ("categorical_nb.predict", AAB | FLOOR | {"query": [2]}, 0),
        ("categorical_nb.least_risk", AAB | FLOOR | {"query": [1], "loss": [[0, 1], [501, 0]]}, 0),
        ("categorical_nb.least_risk", AAB | FLOOR | {"query": [1], "loss": [[0, 1], [499, 0]]}, 1),
        ("mixed_nb.posterior", AAB | {"query": [0], "seen_values_only": True}, shares(2 * 3 / 4, 1 / 3)),
        ("mixed_nb.predict", AAB | {"query": [2], "alpha": 0, "seen_values_only": True}, None),
        ("gaussian_nb.posterior", NORMALS, shares(1, math.exp(-1) / math.sqrt(2))),
    ],
)
def test_the_conventions_of_mlpack_e1071_and_nltk(op, args, answer):
    assert as_json(solve(op, args)) == answer


@pytest.mark.parametrize(
    ("functions", "line"),
    [
        ({"entropy": lambda counts: floats.entropy(counts) * math.log(2)}, {"log_base": "e"}),
        ({POSTERIOR: fixed(POSTERIOR, ddof=1, prior_alpha=1)}, {"ddof": 1, "prior_alpha": 1}),
        (
            {"id3.tree": fixed("id3.tree", stop_at_zero_gain=True)},
            {"criterion": "entropy", "stop_at_zero_gain": True},
        ),
        (
            {
                "variance": lambda xs, **_: floats.variance(xs, 1),
                "lda.posterior": fixed("lda.posterior", prior_alpha=0),
            },
            {"variance.ddof": 1, "lda.ddof": 0},
        ),
        ({NOMINAL: fixed(NOMINAL, alpha=0.5, prior_alpha=0.5)}, {"alpha": 0.5, "prior_alpha": 0.5}),
    ],
)
def test_the_line_that_is_suggested_makes_the_run_pass(functions, line):
    run = run_of(functions)
    assert not run.ok and suggestion(run).conventions == line
    assert run_of(functions, line).ok


def test_a_suggestion_keeps_what_is_declared_and_counts_what_it_explains():
    run = run_of({"entropy": lambda c: -sum(p * math.log(p) for p in floats.normalise(c))}, {"ddof": 1})
    assert (
        "\nConventions explain 12 of 15 failures. If they are meant, declare:\n"
        '  "conventions": {"ddof": 1, "log_base": "e"}\n'
    ) in text_report(run)


@pytest.mark.parametrize(
    "functions",
    [
        {POSTERIOR: fixed(POSTERIOR, prior_alpha=1e18)},
        {"entropy": lambda counts: floats.entropy(counts) * (math.log(2) if len(counts) == 2 else 1)},
    ],
)
def test_no_convention_is_suggested_for_a_bug(functions):
    run = run_of(functions)
    assert not run.ok and suggestion(run) is None
