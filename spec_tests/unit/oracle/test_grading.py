"""Right and wrong answers, conventions, and the causes that are named."""

import math
from functools import reduce

import pytest

from refimpl import InvalidInput
from refimpl.oracle.adapter import Functions
from refimpl.oracle.cases import Selection
from refimpl.oracle.causes import MISTAKES
from refimpl.oracle.conventions import in_force
from refimpl.oracle.grading import Pair, Result, Status, graded, mismatches
from refimpl.oracle.protocol import Reply
from refimpl.oracle.reference import expectation, solve
from refimpl.oracle.runner import Run, attempt, cross_checked
from refimpl.trees.json_reading import counted_tree, parse_tree
from spec_tests.unit.oracle.helpers import CASES, answering, listed

EXACTLY = {"rel": 0, "abs": 0}
ALLOWED = "the tolerance is 1e-12 relative plus 1e-12"


@pytest.mark.parametrize(
    ("expected", "got", "ulps"),
    [
        (1.0, 1, 0),
        (1.0, math.nextafter(1, 2), 1),
        (1.0, 2, 2**52),
        (-5e-324, 1e-323, 3),
        (0.0, -0.0, 0),
        (-1.0, -0.5, 2**52),
    ],
)
def test_ulps_count_the_doubles_between(expected, got, ulps):
    assert Pair("", expected, got).ulps == ulps


@pytest.mark.parametrize(
    ("expected", "got", "agrees"),
    [
        *((-8.0, got, True) for got in (-8, -11, -5.0)),
        *((-8.0, got, False) for got in (math.nextafter(-11, -12), -4.5, 10**400, "-8", None, [-8])),
        (1.0, True, False),
        (1, True, False),
        (1, 1.0, True),
        (8, 9, False),
        (True, 1, True),
        (True, True, True),
        (None, 0, False),
        ([1, 2], [1], False),
    ],
)
def test_only_real_numbers_have_a_tolerance(expected, got, agrees):
    assert (mismatches(expected, got, {"rel": 0.25, "abs": 1}) == []) is agrees


def test_a_mismatch_has_its_place():
    assert mismatches([[1, 2], [3, 4]], [[1, 2], [0, 4]], EXACTLY) == [Pair("[1][0]", 3, 0)]


LEAF = [{"prediction": 0}]


@pytest.mark.parametrize(
    ("name", "got", "problem", "ulps"),
    [
        ("gini/uniform", 0.75, f"it is off by 0.125, or 1.1259e+15 ulps; {ALLOWED}", 2**50),
        (
            "multinomial_nb.posterior/exact-tie",
            [0.5, math.nextafter(0.5, 1)],
            "entry [1] is off by 1.11e-16, or 1 ulp; the tolerance is 0 relative plus 0",
            1,
        ),
        (
            "posterior/densities",
            [0.625, 0.375],
            f"entry [1] is off by 0.125, or 2.2518e+15 ulps; {ALLOWED}",
            2**51,
        ),
        ("posterior/densities", ["x", 9], 'entry [0] is "x", not 0.75', None),
        ("posterior/densities", "ż", 'it is "ż", not [0.75, 0.25]', None),
        ("posterior/densities", [9, "x"], 'entry [1] is "x", not 0.25', None),
        ("posterior/densities", [1], "it is [1], not [0.75, 0.25]", None),
        ("histogram_bin/edge-7", 24, "it is 24, not 25", None),
        ("map_decision/tie", 0, "that is not a best choice", None),
        ("gini/negative", 0, "it gave a value, but the input is invalid", None),
        ("gain_ratio/one-branch", 0, "it gave a value, but the result is undefined", None),
        ("gini/pure", ValueError("no"), "it refused an input that has an answer", None),
        ("cart.tree/one-row", [{}], "node 0 is a leaf without a 'prediction'", None),
        ("cart.tree/one-row", 3, "tree JSON: 'nodes' must be a list, not 3", None),
    ],
)
def test_a_failure_says_what_is_wrong(name, got, problem, ulps):
    result = answering(name, got)
    assert (result.status, result.problem, result.ulps) == (Status.FAILED, problem, ulps)


def stump(attribute, threshold):
    return [{"attribute": attribute, "thresholds": [threshold], "children": [1, 2]}, *LEAF, {"prediction": 1}]


@pytest.mark.parametrize(
    ("name", "got"),
    [
        ("map_decision/tie", 1),
        ("map_decision/tie", 2),
        ("gini/negative", ValueError()),
        ("gain_ratio/one-branch", ZeroDivisionError()),
        ("cart.tree/twin-columns", stump("x0", 0.5)),
        ("cart.tree/twin-columns", stump("x1", 0)),
        ("cart.tree/leaf-tie", [{"prediction": 1}]),
    ],
)
def test_every_right_answer_passes(name, got):
    assert answering(name, got).status is Status.PASSED


@pytest.mark.parametrize("name", ["id3.tree/weather", "c45.tree/weather", "cart.tree/ten-points"])
def test_a_wrong_tree_has_its_node_named(name):
    assert answering(name, LEAF).problem.startswith("node 0 is wrong\n")


def test_only_a_strict_case_minds_a_near_tie():
    near_tie = CASES["id3.tree/near-tie"]
    case = near_tie._replace(id="decision_tree.tree/x", args=near_tie.args | {"max_depth": 1})
    second_best = [{"attribute": "x0", "groups": [[0], [1]], "children": [1, 2]}, *[{"prediction": 1}] * 2]
    implementation = Functions({case.op: lambda *_, **__: second_best})
    assert attempt(case, implementation).status is Status.FAILED
    assert attempt(case._replace(level="core"), implementation).status is Status.PASSED


def declare(name, value):
    return f'; if that is meant, declare the convention "{name}": {value}'


@pytest.mark.parametrize(
    ("name", "got", "cause"),
    [
        ("entropy/uniform", math.log(8), "the natural logarithm" + declare("log_base", '"e"')),
        ("entropy/uniform", math.log10(8), "the logarithm to base 10" + declare("log_base", 10)),
        ("variance/offset", 30, "the divisor n − 1" + declare("ddof", 1)),
        ("variance/sample", 5.25, "the divisor n" + declare("ddof", 0)),
        ("chi_square/yates", 8 / 3, "Yates' correction" + declare("yates", "true")),
        (
            "categorical_nb.posterior/weather",
            [1089 / 1481, 392 / 1481],
            "a smoothed prior" + declare("prior_alpha", 1),
        ),
        ("categorical_nb.posterior/weather", [0.79541735, 0.20458265], "no smoothing" + declare("alpha", 0)),
        ("cart.tree/xor", LEAF, "stopping at zero gain" + declare("stop_at_zero_gain", "true")),
        (
            "gaussian_nb.posterior/variance-floor",
            [0.3789649047328776, 0.6210350952671237],
            "a variance floor",
        ),
        ("gini/pure", math.nan, "0·log 0, 0/0 or ∞ − ∞ on the way"),
        ("gini/pure", None, "0·log 0, 0/0 or ∞ − ∞ on the way"),
        ("midpoint/overflow", math.inf, "an overflow, a division by 0 or the logarithm of 0"),
        ("log_kernel_density/tail", -math.inf, "an overflow, a division by 0 or the logarithm of 0"),
        ("entropy/uniform", -3, "the wrong sign"),
        ("normal_density/tail", 0, "an underflow, or a difference that cancels"),
        ("gini_gain/zero-gain", -5e-17, "rounding error where the answer is exactly 0"),
        ("gini/weather", 0.46, "rounding to a few decimals"),
        ("gini/weather", 0.4591836735, "rounding to a few decimals"),
        ("gini/weather", 0.4591836631298065, "single precision"),
        *(("gini/weather", got, None) for got in (0.5, 0, 0.4591836631298066, 1e300, 10**400, "x")),
        ("gini/pure", 1e-11, None),
        ("histogram_bin/edge-7", None, None),
        ("map_decision/tie", 0, None),
        ("cart.tree/ten-points", LEAF, None),
        ("variance/one-value", 1, None),
        ("smoothed_likelihood/empty-class", 7, None),
        ("gini/pure", ValueError("NaN"), None),
        ("gaussian_nb.posterior/fourteen-points", [0.3523344671, 0.647665533], None),
    ],
)
def test_likely_causes(name, got, cause):
    result = answering(name, got)
    assert (result.status, result.cause) == (Status.FAILED, cause)


def test_a_variance_floor_applies_core_but_not_strict():
    floor, got = {"var_smoothing": 1e-9}, [0.3789649047328776, 0.6210350952671237]
    case = CASES["gaussian_nb.posterior/variance-floor"]
    assert answering(case.id, got, floor).status is Status.FAILED
    as_core = case._replace(level="core")
    assert attempt(as_core, Functions({case.op: lambda *_: got}, floor)).status is Status.PASSED
    cause = attempt(as_core, Functions({case.op: lambda *_: got})).cause
    assert cause == "a variance floor" + declare("var_smoothing", 1e-9)


def test_a_cause_is_sought_under_the_declared_conventions():
    assert answering("entropy/uniform", 3, {"log_base": "e"}).cause.startswith("the logarithm to base 2;")


def test_a_declared_convention_changes_the_question_and_the_answer():
    result = answering("variance/offset", 30, {"ddof": 1})
    assert (result.status, result.case.args["ddof"]) == (Status.PASSED, 1)
    assert result.case.expect == {"value": 30, "exact": "30"}
    assert answering("variance/offset", 22.5, {"ddof": 1}).status is Status.FAILED
    assert answering("variance/sample", 5.25, {"ddof": 0}).status is Status.PASSED
    assert answering("entropy/negative", ValueError(), {"log_base": "e"}).status is Status.PASSED


def test_a_convention_that_is_not_an_argument_is_not_sent():
    result = answering("entropy/uniform", math.log(8), {"log_base": "e"})
    assert (result.status, result.case.args) == (Status.PASSED, {"counts": [3] * 8})
    assert result.case.expect["exact"] == "~2.07944154167983592825169636437e+0"


@pytest.mark.parametrize(
    ("name", "conventions", "value"),
    [
        ("chi_square/empty-branch", {"yates": True}, 5 / 12),
        ("chi_square/zero-gain", {"yates": True}, 0),
        ("chi_square_p/yates", {"yates": True}, math.erfc(math.sqrt(4 / 3))),
        ("multinomial_nb.posterior/tie", {"alpha_per_document": True}, [162 / 287, 125 / 287]),
        ("cart.pruning_path/useless-split", {"risk": "gini"}, [0]),
        ("cart.tree/xor", {"stop_at_zero_gain": True}, LEAF),
        ("categorical_nb.predict/declared-value", {"alpha": 0.5}, 0),
        ("gaussian_nb.posterior/all-constant", {"var_smoothing": 1}, [1 / 3, 2 / 3]),
    ],
)
def test_the_other_conventions(name, conventions, value):
    assert answering(name, value, conventions).status is Status.PASSED


def test_pruning_by_impurity():
    case = CASES["cart.pruning_path/random-1"]._replace(args={"X": [[0], [0], [1], [1]], "y": [0, 1, 1, 1]})
    assert attempt(case, Functions({case.op: lambda X, y: [1 / 8]}, {"risk": "gini"})).status is Status.PASSED


@pytest.mark.parametrize(
    ("name", "conventions"),
    [
        ("categorical_nb.posterior/zero-count", {"alpha": 1}),
        ("variance/one-value", {"ddof": 1}),
        ("categorical_nb.posterior/tie", {"alpha": 0}),
        ("categorical_nb.predict/tie", {"alpha": 0}),
        ("id3.tree/weather", {"criterion": "gini"}),
    ],
)
def test_a_case_that_does_not_fit_the_conventions_is_skipped(name, conventions):
    result = answering(name, 0, conventions)
    assert result.status is Status.SKIPPED and result.case is CASES[name]
    assert result.problem == f"the case does not fit {conventions}".replace("'", '"')


def test_which_conventions_are_in_force():
    declared = {"lda.ddof": 0, "ddof": 1, "var_smoothing": 1e-9, "yates": True, "alpha": 2}
    assert in_force(declared, "lda.predict", "core") == {"ddof": 0}
    assert in_force(declared, "gaussian_nb.predict", "core") == {"ddof": 1, "var_smoothing": 1e-9}
    assert in_force(declared, "gaussian_nb.predict", "strict") == {"ddof": 1}
    assert in_force(declared, "smoothed_likelihood", "core") == {}


def test_what_a_python_function_may_do():
    assert answering("gini/pure", NotImplementedError("later"))[1:4] == (
        Status.SKIPPED,
        Reply("unsupported", "later"),
        "unsupported: later",
    )
    assert answering("gini/negative", IndexError("2\n"))[1:4] == (
        Status.BROKEN,
        Reply("crash", "IndexError: 2\\n"),
        "crash: IndexError: 2\\n",
    )
    assert answering("gini/pure", OverflowError("big")).reply == Reply("error", "OverflowError: big")
    assert attempt(CASES["gini/pure"], Functions({})) == Result(
        CASES["gini/pure"], Status.SKIPPED, problem="the operation is not offered"
    )


def test_a_function_gets_only_the_options_that_it_takes():
    def reply(function, ddof, conventions=None):
        return Functions({"variance": function}, conventions).ask(
            "a", "variance", {"xs": [1, 2], "ddof": ddof}
        )

    assert reply(lambda values, *, ddof: [values, ddof], 1) == Reply("value", [[1, 2], 1])
    assert reply(max, 0) == reply(lambda values: 2, 1, {"ddof": 1}) == Reply("value", 2)
    assert reply(lambda values: 2, 1) == Reply("unsupported", "the function has no parameter ddof")


def test_a_function_cannot_spoil_a_case():
    attempt(CASES["gini/pure"], Functions({"gini": list.clear}))
    assert CASES["gini/pure"].args == {"counts": [0, 7]}


@pytest.mark.parametrize(
    ("got", "alone", "if_known"),
    [
        (0, Status.PASSED, Status.UNEXPECTED_PASS),
        (1, Status.FAILED, Status.KNOWN),
        (KeyError(), Status.BROKEN, Status.KNOWN),
        (NotImplementedError(), Status.SKIPPED, Status.SKIPPED),
    ],
)
def test_known_failures(got, alone, if_known):
    result = answering("gini/pure", got)
    assert (listed(result, {"gini/uniform"}).status, listed(result, {"gini/pure"}).status) == (
        alone,
        if_known,
    )


def test_a_run_passes_only_if_some_case_was_answered_and_none_is_against_it():
    def ok(*results):
        return Run(None, "core", results).ok

    passed, failed, broken, skipped = (
        answering("gini/pure", got) for got in (0, 1, KeyError(), NotImplementedError())
    )
    known = {"gini/pure"}
    assert (
        ok(passed, skipped)
        and ok(passed, listed(broken, known))
        and ok(answering("gini/empty", ValueError()))
    )
    assert not any([ok(), ok(skipped), ok(listed(broken, known)), ok(passed, failed), ok(passed, broken)])
    assert not ok(listed(passed, known))


def chosen(**fields):
    return [case.id for case in Selection(**fields).of(list(CASES.values()))]


def test_selecting_cases():
    assert {CASES[name].level for name in chosen()} == {"core"}
    assert chosen(level="strict") == list(CASES)
    assert {CASES[name].op for name in chosen(only=["qda", "gini"])} == {
        "qda.posterior",
        "qda.predict",
        "gini",
    }
    assert chosen(only=["qda.predict"], kinds=["tie", "near-tie"]) == ["qda.predict/tie", "qda.predict/close"]
    assert chosen(only=["*/yates"], skip=["chi_square_?"]) == ["chi_square/yates"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"level": "all"}, "level must be core or strict, not 'all'"),
        ({"only": ["gini", "Gini"]}, "no case matches 'Gini'; `refimpl check --list` names them"),
        ({"skip": ["gin"]}, "no case matches 'gin'; `refimpl check --list` names them"),
    ],
)
def test_a_selection_with_a_mistake_is_refused(fields, message):
    with pytest.raises(InvalidInput) as refusal:
        chosen(**fields)
    assert str(refusal.value) == message


def causes(*results):
    return [result.cause for result in cross_checked(results, {})]


def right(name):
    expect = CASES[name].expect
    return answering(name, expect.get("value", expect.get("tree")))


def test_a_convention_is_not_blamed_if_a_passed_case_rules_it_out():
    in_nats = answering("entropy/uniform", math.log(len(CASES["entropy/uniform"].args["counts"])))
    assert in_nats.cause.startswith("the natural logarithm")
    assert causes(in_nats, right("gini/weather"), right("entropy/pure")) == [in_nats.cause, None, None]
    assert causes(in_nats, right("entropy/weather")) == [None, None]


def test_a_passed_case_that_fits_the_convention_does_not_clear_it():
    stump = answering("id3.tree/xor", [{"prediction": 0}])
    assert stump.cause.startswith("stopping at zero gain")
    assert causes(stump, right("id3.tree/weather")) == [stump.cause, None]
    assert causes(stump, right("id3.tree/xor")) == [None, None]


def test_a_cause_that_fits_by_chance_gives_way_to_the_next():
    """Where 2 classes and 2 values are seen, the number of values seen is also the class count."""
    op, mistake = (
        "categorical_nb.posterior",
        "the class count in the smoothing denominator, in place of the number of values",
    )
    implementation = Functions({op: lambda X, y, _, query: MISTAKES[mistake][op](X, y, query, 1, 0)})
    case = CASES[f"{op}/declared-value"]
    two_of_three_seen = attempt(case, implementation)
    two_of_one_seen = case._replace(
        kind="ordinary", args=case.args | {"X": [[0]] * 3, "n_values": [2], "query": [0]}
    )
    passed = attempt(two_of_one_seen._replace(expect=expectation(op, two_of_one_seen.args)), implementation)
    assert two_of_three_seen.cause.startswith("smoothing over the values seen")
    assert causes(two_of_three_seen, passed) == [mistake, None]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([[1, 2]], "tree must have 2 branches or more, not 1"),
        ([[1, 2], [[1, 2], [3]]], "tree[1][1] must have 2 entries, not 1"),
        ([[1, 2], [3, 0.5]], "tree[1][1] must be a whole number, 0 or more, not 1/2"),
        ([[1, 2], 3], "tree[1] must be a list, not 3"),
        ([[0, 0], [0, 0]], "the tree's counts must not be all zero"),
        (reduce(lambda tree, _: [tree, [1]], range(11), [1]), "tree must be at most 10 tests deep, not more"),
    ],
)
def test_a_malformed_tree_is_not_pruned(tree, message):
    with pytest.raises(InvalidInput) as refusal:
        solve("pruning.cost", {"tree": tree, "leaf_cost": 0})
    assert str(refusal.value) == message


def test_the_deepest_tree_is_pruned():
    tree = reduce(lambda tree, _: [tree, [1]], range(10), [1])
    assert solve("pruning.cost", {"tree": tree, "leaf_cost": 0}) == [11]


def test_id3_may_test_an_attribute_with_one_branch():
    idle = {"attribute": "x0", "groups": [[0]], "children": [1]}
    case = CASES["id3.tree/clashing-rows"]._replace(args={"X": [[0], [0]], "y": [0, 1], "n_values": [1]})
    assert graded(case, {}, lambda _: Reply("value", [idle, *LEAF])).status is Status.PASSED
    twice = [idle, idle | {"children": [2]}, *LEAF]
    assert graded(case, {}, lambda _: Reply("value", twice)).status is Status.FAILED
    nodes = [idle, {"counts": [1, 1]}]
    header = {
        "format": "refimpl-tree",
        "version": 1,
        "classes": [0, 1],
        "attributes": [{"name": "x0", "values": [0]}],
    }
    with pytest.raises(InvalidInput, match="node 0: a test needs at least two branches"):
        counted_tree(*parse_tree(header | {"nodes": nodes}))
