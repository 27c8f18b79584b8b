"""The three reports, and the known-failures file."""

import json
import math
from xml.etree import ElementTree

import pytest

from refimpl.oracle.adapter import Functions
from refimpl.oracle.grading import Result, Status
from refimpl.oracle.protocol import Greeting, Reply
from refimpl.oracle.reports import failure_text, json_report, junit_report, text_report
from refimpl.oracle.runner import Run, attempt
from refimpl.oracle.vectors import edition
from spec_tests.unit.oracle.helpers import CASES, answering, listed

GREETING = Greeting("<ours>", {"gini", "entropy", "mean"}, {"yates": True})
WRONG_SIGN = """\
FAILED gini/uniform (core, ordinary)
  input     {"counts": [3, 3, 3, 3, 3, 3, 3, 3]}
  expected  0.875 = 7/8
  got       -0.875
  problem   it is off by 1.75, or 9.21211e+18 ulps; the tolerance is 1e-12 relative plus 1e-12
  cause     the wrong sign
  note      the case was written to catch an impurity scaled to at most 1; other bugs fail it too"""
CRASH = """\
BROKEN gini/pure (core, degenerate)
  input     {"counts": [0, 7]}
  expected  0.0 = 0
  problem   crash: it ended
            | oops
  note      the case was written to catch 0 * log 0 taken as NaN; other bugs fail it too"""

RESULTS = [
    answering("gini/uniform", -0.875),
    Result(CASES["gini/pure"], Status.BROKEN, Reply("crash", "it ended"), "crash: it ended\n| oops"),
    answering("gini/one-class", 0),
    answering("entropy/pure", 0),
    listed(answering("mean/one-value", math.nan), {"mean/one-value"}),
    answering("mean/offset", NotImplementedError("later")),
    attempt(CASES["variance/offset"], Functions({})),
]
RUN = Run(GREETING, "core", RESULTS)


def test_the_text_report():
    assert text_report(RUN) == (
        f'<ours>, against {edition()}\nconventions: {{"yates": true}}\n\n{WRONG_SIGN}\n\n{CRASH}\n\n'
        "gini     1 passed, 1 failed, 1 broken\nmean     1 known, 1 skipped\n\n"
        "3 of 4 operations offered: 2 passed, 1 failed, 1 broken, 1 known, 1 skipped\n"
        "DOES NOT CONFORM at level core\n"
    )
    assert "\nentropy  1 passed\n" in text_report(RUN, verbose=True)


def test_like_failures_are_shown_by_the_shortest():
    failures = [answering(f"gini/{name}", 7) for name in ("huge-counts", "pure", "weights")]
    refusal = answering("gini/zero-count", ValueError("no"))
    run = Run(GREETING, "core", [*failures, refusal, RESULTS[0]])
    shown = "\n\n".join(
        [f"{failure_text(failures[1])}\n  also      huge-counts, weights", failure_text(refusal), WRONG_SIGN]
    )
    assert shown in text_report(run)
    assert "\n\n".join(map(failure_text, [*failures, refusal])) in text_report(run, verbose=True)


def test_only_a_verbose_report_has_long_values_in_full():
    case, got = CASES["cart.tree/ten-points"], [0] * 200
    long = case._replace(args={"X": [1] * 200, "y": [0], "max_depth": 7}, expect={"tree": [2] * 200})
    result = answering(case.id, got)._replace(case=long)
    run = Run(GREETING._replace(operations={case.op}), "core", [result])
    for text in (json.dumps([digit] * 200) for digit in range(3)):
        assert text in failure_text(result) and text in text_report(run, verbose=True)
        assert f"{text[:300]}..." in text_report(run) and text not in text_report(run)
    assert '..., "y": [0], "max_depth": 7}\n' in text_report(run)
    assert len(failure_text(answering("cart.predict/many-levels", 0))) < 2000


@pytest.mark.parametrize(
    ("name", "got", "lines"),
    [
        ("gini/empty", 1, ["expected  an error", "got       1"]),
        ("map_decision/tie", ValueError("no"), ["expected  1 or 2", 'got       the error "ValueError: no"']),
        ("cart.tree/one-row", 1, ['expected  any best tree, such as [{"prediction": 0}]', "got       1"]),
        ("chi_square_p/yates", 1, ["expected  0.01430587843542964", "got       1"]),
        ("posterior/densities", 1, ["expected  [0.75, 0.25]", "got       1"]),
    ],
)
def test_each_form_of_answer_is_shown(name, got, lines):
    assert [line.strip() for line in failure_text(answering(name, got)).splitlines()[2:4]] == lines


def test_the_json_report():
    report = json.loads(json_report(RUN), parse_constant=pytest.fail)
    failed, broken, passed, _, known, unsupported, _ = report.pop("results")
    assert report == {
        "format": "refimpl-check",
        "version": 1,
        "vectors": edition(),
        "implementation": "<ours>",
        "conventions": {"yates": True},
        "level": "core",
        "ok": False,
        "conclusion": "DOES NOT CONFORM at level core",
        "conventions_to_declare": None,
        "handshake_error": None,
        "counts": {"passed": 2, "failed": 1, "broken": 1, "known": 1, "unexpected pass": 0, "skipped": 2},
    }
    assert failed == CASES["gini/uniform"]._asdict() | {
        "verdict": "failed",
        "problem": RESULTS[0].problem,
        "got": {"value": -0.875},
        "ulps": 2 * 0x3FEC000000000000,
        "cause": "the wrong sign",
    }
    assert (broken["got"], known["got"]) == ({"crash": "it ended"}, {"value": "NaN"})
    assert passed == {"id": "gini/one-class", "verdict": "passed"}
    assert unsupported == {"id": "mean/offset", "verdict": "skipped", "problem": "unsupported: later"}
    assert json.loads(json_report(RUN._replace(handshake_error="hang")))["handshake_error"] == "hang"


def totals(name, tests, failures, errors, skipped):
    return {"name": name, "tests": tests, "failures": failures, "errors": errors, "skipped": skipped}


def test_the_junit_report():
    unexpected = listed(answering("entropy/one-class", 0), {"entropy/one-class"})
    root = ElementTree.fromstring(junit_report(RUN._replace(results=[*RESULTS, unexpected])))
    assert (root.tag, root.attrib) == ("testsuites", totals("<ours>", *"7212"))
    assert [suite.attrib for suite in root.findall("testsuite")] == [
        totals("gini", *"3110"),
        totals("entropy", *"2100"),
        totals("mean", *"2002"),
    ]
    properties, failed, broken, passed = root[0]
    assert properties[0].attrib == {"name": "vectors", "value": edition()}
    assert (passed.attrib, len(passed)) == ({"classname": "gini", "name": "gini/one-class"}, 0)
    assert (failed.find("failure").text, broken.find("error").text) == (WRONG_SIGN, CRASH)
    assert (root[2][2][0].attrib, root[2][2][0].text) == ({"message": "skipped: unsupported: later"}, None)


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (Run(GREETING, "core", []), "DOES NOT CONFORM: no case was answered"),
        (Run(GREETING, "core", [], "hang ż"), "hang ż"),
        (
            Run(GREETING, "core", RESULTS[2:3], "", ["mean"]),
            "DOES NOT CONFORM: it offers mean, but answered no case of that",
        ),
    ],
)
def test_a_junit_report_without_answers_shows_red(run, message):
    root = ElementTree.fromstring(junit_report(run))
    assert root.get("errors") == "1" and root.find("testsuite[@name='run']/*/error").get("message") == message


@pytest.mark.parametrize(
    "got", ["\x00<&\ud800", ValueError("\x00\ud800"), NotImplementedError("\x00"), [{"\x00": 1}]]
)
def test_an_adapter_s_text_cannot_spoil_the_xml(got):
    results = [answering(name, got) for name in ("gini/pure", "cart.tree/one-row")]
    offering = GREETING._replace(operations={"gini", "cart.tree"})
    assert (
        len(ElementTree.fromstring(junit_report(Run(offering, "core", results))).findall("*/testcase/*")) >= 2
    )
