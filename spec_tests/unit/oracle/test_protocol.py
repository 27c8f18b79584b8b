"""Reading replies and greetings, and refimpl's own side of the conversation."""

import json
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, strategies

import refimpl as ri
from refimpl.oracle.conventions import CONVENTIONS
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.trees import TREES
from refimpl.oracle.protocol import Greeting, Reply, line_of, plain, printable, read_reply
from refimpl.oracle.reference import replies
from spec_tests.unit.oracle.helpers import CASES

JUST_ONE = "a reply that does not have just one of value, error and unsupported"
NOT_JSON = "a line that is not JSON (logs belong on standard error)"


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        (b'{"id": "a", "value": 0}\r\n', Reply("value", 0)),
        (b'\xef\xbb\xbf{"id": "a", "value": [1], "seconds": 2}', Reply("value", [1])),
        (b'{"id": "a", "value": null}', Reply("value", None)),
        (b'{"id": "a", "value": null, "error": null, "unsupported": null}', Reply("value", None)),
        (b'{"id": "a", "value": null, "error": "no"}', Reply("error", "no")),
        (b'{"id": "a", "unsupported": true}', Reply("unsupported", True)),
        (b'{"id": "a", "value": [NaN, 1e999, -Infinity]}', Reply("value", ["NaN", "Infinity", "-Infinity"])),
    ],
)
def test_replies(line, reply):
    assert read_reply(line, "a") == reply


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"id": "a", "value": 1, "error": "no"}', JUST_ONE),
        ('{"id": "a", "error": null}', JUST_ONE),
        ('{"id": "b", "value": 1}', 'a line without "id": "a"'),
        ("0.5", 'a line without "id": "a"'),
        ('{"id": "a", "value": nan}', "a line that is not JSON (a reply is JSON on a single line)"),
        ("{", "a line that is not JSON (a reply is JSON on a single line)"),
        ("fitting {3} rows", NOT_JSON),
    ],
)
def test_garbage_is_quoted(line, problem):
    assert read_reply(f"{line}\n".encode(), "a") == Reply("garbage", f"{problem}: {line}")


@pytest.mark.parametrize("line", [b"[" * 100_000, b"\xff\xfe\x00", b"\x80", b"9" * 5000])
def test_no_bytes_raise(line):
    assert read_reply(line, "a").kind == "garbage"


def test_any_result_becomes_standard_json():
    class Array:
        def tolist(self):
            return [1.5]

    results = (Fraction(1, 4), Decimal("0.5"), ri.entropy([1, 1]), Fraction(10**400), True, {1: Array()}, {2})
    assert json.dumps(plain(results)) == '[0.25, 0.5, 1.0, "Infinity", true, {"1": [1.5]}, "{2}"]'
    assert plain([10**4300, -(10**4300), 10**4300 - 1]) == ["Infinity", "-Infinity", 10**4300 - 1]
    assert json.dumps(plain(json.loads("[" * 50 + "]" * 50))) == "[" * 13 + '"..."' + "]" * 13
    assert json.dumps(plain(json.loads('{"a":' * 50 + "1" + "}" * 50))).count("{") == 13


def test_other_people_s_text_is_one_short_line():
    assert printable("ż\n\x1b\ud800") == "ż\\n\\x1b\\ud800"
    assert (printable("a" * 300), printable("a" * 301)) == ("a" * 300, "a" * 300 + "...")
    assert line_of({"a": [1, "ż"]}) == b'{"a":[1,"\\u017c"]}\n'


def test_every_field_of_a_greeting_is_optional():
    asked = {op for op in OPERATIONS if ".weighted_" not in op} - {*TREES, "c45.boosting_errors", "c45.rules"}
    assert Greeting.read({}, "cmd") == Greeting("cmd", asked, {}, False)
    conventions = {
        "ddof": 1,
        "lda.ddof": 0,
        "alpha": 1000,
        "prior_alpha": 0,
        "log_base": "e",
        "var_smoothing": 0.1,
    }
    full = {"protocol": 1, "name": "a\nb", "operations": ["gini"], "conventions": conventions}
    assert Greeting.read(full, "cmd") == Greeting("a\\nb", {"gini"}, conventions)


NAMES = ", ".join(CONVENTIONS)


@pytest.mark.parametrize(
    ("greeting", "message"),
    [
        ({"ops": []}, "a greeting has protocol, name, operations and conventions, not 'ops'"),
        ({"protocol": 2}, "this refimpl speaks protocol 1, not 2"),
        ({"operations": "gini"}, "operations must be a list, and conventions an object"),
        ({"conventions": []}, "operations must be a list, and conventions an object"),
        ({"operations": ["gini", ["x"]]}, 'there is no operation ["x"]; `refimpl check --list` names them'),
        (
            {"conventions": {"dof": 1}},
            f"there is no convention 'dof', only {NAMES}",
        ),
        ({"conventions": {"gini.ddof": 1}}, "'gini' is no learner or formula with the convention ddof"),
        ({"conventions": {"a.lda.ddof": 1}}, "'a.lda' is no learner or formula with the convention ddof"),
        ({"conventions": {"ddof": [1]}}, "the convention ddof must be 0 or 1, not [1]"),
        ({"conventions": {"log_base": 3}}, 'the convention log_base must be 2 or "e" or 10, not 3'),
        *(
            (
                {"conventions": {"alpha": bad}},
                f"the convention alpha must be a number from 0 to 1000, not {text}",
            )
            for bad, text in [(-0.5, "-0.5"), (1001, "1001"), ("1", '"1"'), (True, "true")]
        ),
    ],
)
def test_a_mistake_in_a_greeting_is_named(greeting, message):
    with pytest.raises(ri.InvalidInput) as refusal:
        Greeting.read(greeting, "cmd")
    assert str(refusal.value) == message


def served(op, args):
    (line,) = replies([json.dumps({"id": 7, "op": op, "args": args}).encode()])
    reply = json.loads(line)
    assert reply.pop("id") == 7
    return reply


def test_the_reference_greets_with_every_operation():
    greeting = {
        "protocol": 1,
        "name": f"refimpl {ri.__version__}",
        "operations": [*OPERATIONS],
        "conventions": {},
    }
    assert list(replies([b'{"op": "hello"}'])) == [line_of({"id": None, "value": greeting})]


TAKES = {"error": "variance takes args with the fields xs, ddof (optional)"}
TOO_LONG = {"error": "the answer has more than 4300 digits, which JSON readers refuse"}
ROWS = {"X": [[0], [1]], "y": [0, 1]}


@pytest.mark.parametrize(
    ("op", "args", "reply"),
    [
        ("variance", {"xs": [0, "1/2"]}, {"value": 0.0625}),
        ("variance", {"xs": [0, 2], "ddof": 1}, {"value": 2}),
        ("variance", {"xs": [0, 1e300]}, {"value": "Infinity"}),
        ("map_decision", {"scores": [1, 2, 2]}, {"value": 1}),
        ("variance", {"xs": []}, {"error": "xs must not be empty"}),
        ("variance", {"ddof": 1}, TAKES),
        ("variance", {"xs": [1], "n": 1}, TAKES),
        ("variance", [[1]], TAKES),
        ("bonferroni_multiplier", {"n_categories": 5000, "n_groups": 30}, TOO_LONG),
        ("value_combinations", {"n_values": [10**999] * 5}, TOO_LONG),
        ("median", {}, {"unsupported": 'there is no operation "median"'}),
        (["a"], {}, {"unsupported": 'there is no operation ["a"]'}),
        ("cart.tree", ROWS | {"y": [0, 2]}, {"error": "y must hold every class from 0 up, not [0, 2]"}),
        ("cart.tree", ROWS | {"y": [0, 1001]}, {"error": "y[1] must be at most 1000, not 1001"}),
        ("cart.tree", ROWS | {"X": [[0], ["a"]]}, {"error": "X[1][0] must be a finite number, not 'a'"}),
        ("regression_tree.tree", ROWS | {"y": 1}, {"error": "y must be a list, not 1"}),
        ("zero_r.predict", {"y": 1}, {"error": "y must be a list, not 1"}),
        ("regression_tree.impurity", {"y": 1}, {"error": "y must be a list, not 1"}),
        ("qda.predict", {"X": [[0], [1]], "y": [0, 0], "query": 1}, {"error": "query must be a list, not 1"}),
        (
            "id3.tree",
            ROWS | {"n_values": [0]},
            {"error": "n_values[0] must be a whole number, 1 or more, not 0"},
        ),
        ("id3.tree", ROWS | {"n_values": [1001]}, {"error": "n_values[0] must be at most 1000, not 1001"}),
        (
            "id3.tree",
            ROWS | {"n_values": [2, 2]},
            {"error": "n_values and X[0] must be equally long, not 2 and 1"},
        ),
        ("best_split", {"tables": []}, {"error": "tables must not be empty"}),
        (
            "best_split",
            {"tables": [[[1]]], "criterion": "x"},
            {"error": "criterion must be one of entropy, gain_ratio, gini, error, not 'x'"},
        ),
        ("chaid.root", {"tables": [[[100001]]]}, {"error": "tables[0] must be at most 100000, not 100001"}),
        (
            "chaid.root",
            {"tables": [[[1, 2]], [[1, 1]]]},
            {"error": "tables must count the same rows of each class, not [[1, 2], [1, 1]]"},
        ),
    ],
)
def test_the_reference_s_replies(op, args, reply):
    assert served(op, args) == reply


def test_no_line_ends_the_conversation():
    refusal = line_of(
        {"id": None, "error": "a request must be a JSON object on one line, with id, op and args"}
    )
    assert list(replies([b"{\n", b" \n", b"[" * 100_000, b"\xff", b"[]"])) == [refusal] * 4


SCALARS = strategies.sampled_from([None, True, -1, 0, 2, 0.5, 1e300, float("nan"), "", "a", {}, {"a": 1}])
JUNK = strategies.recursive(SCALARS, lambda inner: strategies.lists(inner, max_size=3), max_leaves=5)


@given(strategies.sampled_from([op for op in OPERATIONS if "." in op]), strategies.data(), JUNK)
def test_junk_in_an_argument_gets_a_reply(op, data, junk):
    args = CASES[f"{op}/random-1"].args
    assert served(op, args | {data.draw(strategies.sampled_from(list(args))): junk}).keys() <= {
        "value",
        "error",
    }
