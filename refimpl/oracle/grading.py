"""Whether an answer is right, and if not, how far off it is."""

import json
import re
import struct
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from refimpl.errors import InvalidInput
from refimpl.exact import Rational, nearest_double
from refimpl.oracle.cases import Arguments, Case, Json, family
from refimpl.oracle.conventions import Precision, in_force
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.trees import judge_nodes
from refimpl.oracle.protocol import ANSWERS, Reply, printable, quoted
from refimpl.oracle.reference import as_json, expectation, solve

NOT_ASKED = Reply("not asked", None)
_NEAR_TIE = 1e-9


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    BROKEN = "broken"  # no answer came
    KNOWN = "known"  # it failed or broke, as the known failures say
    UNEXPECTED_PASS = "unexpected pass"
    SKIPPED = "skipped"


WRONG = (Status.FAILED, Status.BROKEN)
FAILING = (*WRONG, Status.UNEXPECTED_PASS)


class Result(NamedTuple):
    """The case is the one that was put: under the declared conventions, if they change it.

    `symptom` is the problem without its particulars. `source` says which part of a user's table was put.
    """

    case: Case
    status: Status
    reply: Reply = NOT_ASKED
    problem: str = ""
    symptom: str = ""
    ulps: int | None = None
    cause: str | None = None
    source: str = ""

    @property
    def is_answered(self) -> bool:
        return self.reply.kind in ("value", "error")

    @property
    def signature(self) -> tuple[str, Status, str]:
        """Failures with the same signature are taken for one bug."""
        return self.case.op, self.status, self.cause or re.sub(r"-?\d[\d.e+-]*", "0", self.symptom)


def graded(case: Case, declared: Mapping[str, Json], ask: Callable[[Arguments], Reply]) -> Result:
    """Restate a case under the declared conventions, ask it, and grade the reply."""
    conventions, precision = in_force(declared, case.op, case.level), Precision.of(declared, case.op)
    if not precision.can_answer(case):
        return Result(case, Status.SKIPPED, problem="the case needs double precision")
    restated = _restated(case, conventions)
    if restated is None:
        return Result(case, Status.SKIPPED, problem=f"the case does not fit {json.dumps(conventions)}")
    case = restated._replace(tolerance=precision.widened(case.tolerance))
    reply = ask(case.args)
    if reply.kind not in ANSWERS:
        problem = f"{reply.kind}: {reply.content}"
        return Result(case, Status.BROKEN, reply, problem, symptom=problem)
    if reply.kind == "unsupported":
        return Result(case, Status.SKIPPED, reply, f"unsupported: {printable(str(reply.content))}")
    fault = _fault(case, reply, conventions, precision)
    return Result(case, Status.FAILED, reply, *fault) if fault else Result(case, Status.PASSED, reply)


def _restated(case: Case, conventions: Arguments) -> Case | None:
    """The case with its answer worked out again, if the conventions change it.

    None if the case is about another convention, or has no answer under these.
    """
    operation = OPERATIONS[case.op]
    stated = operation.defaults | case.args
    changed = {name: value for name, value in conventions.items() if value != stated[name]}
    if not changed:
        return case
    if case.kind != "ordinary" and any(stated[name] != operation.defaults[name] for name in changed):
        return None
    expect = expectation(case.op, stated | changed)
    has_answer = "error" not in expect and expect.get("value", expect.get("one_of", ())) not in (None, [None])
    if expect != case.expect and not has_answer:
        return None
    return case._replace(args=operation.arguments(**stated | changed), expect=expect)


class Pair(NamedTuple):
    """A part of the expected value, what stood in its place, and where that is: "" or such as "[1][0]"."""

    place: str
    expected: Json
    got: Json

    @property
    def is_numeric(self) -> bool:
        """Counts, positions and truth values are integers, and have no tolerance."""
        return type(self.expected) is float and type(self.got) in (int, float)

    @property
    def distance(self) -> Fraction:
        return abs(Fraction(self.got) - Fraction(self.expected))

    @property
    def ulps(self) -> int:
        """The number of steps between the two, from double to double."""
        return abs(_rank(nearest_double(self.got)) - _rank(self.expected))

    def agrees(self, tolerance: Mapping[str, float]) -> bool:
        if not self.is_numeric:
            is_bool_for_number = type(self.got) is bool and type(self.expected) is not bool
            return bool(self.got == self.expected) and not is_bool_for_number
        allowed = tolerance["abs"] + tolerance["rel"] * abs(self.expected)
        return bool(self.got == self.expected or self.distance <= allowed)


def pairs(expected: Json, got: Json, place: str = "") -> Iterator[Pair]:
    """The two values part by part, as far as they have the same shape."""
    if isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        for index, parts in enumerate(zip(expected, got, strict=True)):
            yield from pairs(*parts, f"{place}[{index}]")
    elif isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        for key in expected:
            yield from pairs(expected[key], got[key], f"{place}.{key}")
    else:
        yield Pair(place, expected, got)


def mismatches(expected: Json, got: Json, tolerance: Mapping[str, float]) -> list[Pair]:
    return [pair for pair in pairs(expected, got) if not pair.agrees(tolerance)]


def _rank(number: float) -> int:
    """Doubles of one sign are in the order of their bits."""
    bits: int = struct.unpack("<q", struct.pack("<d", abs(number)))[0]
    return -bits if number < 0 else bits


class Fault(NamedTuple):
    """`symptom` is the problem without its particulars, by which like failures are grouped."""

    problem: str
    symptom: str = ""
    ulps: int | None = None


def _fault(case: Case, reply: Reply, conventions: Arguments, precision: Precision) -> Fault | None:
    """What is wrong with a value or an error, if anything."""
    if "error" in case.expect:
        why = "the input is invalid" if case.expect["error"] == "invalid" else "the result is undefined"
        return None if reply.kind == "error" else Fault(f"it gave a value, but {why}", "no refusal")
    if reply.kind == "error":
        return Fault("it refused an input that has an answer", f"a refusal: {quoted(reply.content)}")
    if "tree" in case.expect:
        is_expected = json.dumps(reply.content) == json.dumps(case.expect["tree"])  # == takes true for 1
        return None if is_expected else tree_fault(case, reply.content, precision)
    if "value" in case.expect:
        return _value_fault(case, reply.content)
    choices = chain(case.expect["one_of"], _nearly_best_classes(case, conventions, precision))
    if any(not mismatches(choice, reply.content, case.tolerance) for choice in choices):
        return None
    return Fault("that is not a best choice", "a wrong choice")


def _nearly_best_classes(case: Case, conventions: Arguments, precision: Precision) -> Iterator[int]:
    """At the level core, a Bayes classifier may choose a class that only rounding tells from the best."""
    op = f"{family(case.op)}.posterior"
    if case.level != "core" or not case.op.endswith(".predict") or op not in OPERATIONS:
        return
    posterior = as_json(solve(op, conventions | case.args)) or []
    widest = max(precision.tolerance, _NEAR_TIE)
    yield from (label for label, p in enumerate(posterior) if max(posterior) - p <= widest)


def _value_fault(case: Case, got: Json) -> Fault | None:
    wrong = mismatches(case.expect["value"], got, case.tolerance)
    if not wrong:
        return None
    worst = max(wrong, key=lambda pair: (not pair.is_numeric, pair.is_numeric and pair.ulps))
    subject = f"entry {worst.place}" if worst.place else "it"
    if not worst.is_numeric:
        problem = f"{subject} is {quoted(worst.got)}, not {quoted(worst.expected)}"
        return Fault(problem, f"a wrong {type(worst.got).__name__}")
    allowed = f"the tolerance is {case.tolerance['rel']:g} relative plus {case.tolerance['abs']:g}"
    ulps = f"{worst.ulps:.6g} ulp{'s' * (worst.ulps != 1)}"
    problem = f"{subject} is off by {Rational(worst.distance):.3g}, or {ulps}; {allowed}"
    return Fault(problem, "a wrong number", worst.ulps)


def tree_fault(case: Case, nodes: Json, precision: Precision) -> Fault | None:
    """Many trees are equally right, so the judge walks this one. Only a strict case minds a near tie."""
    tolerance = precision.tolerance or (0 if case.level == "strict" else None)
    try:
        judgement = judge_nodes(case.op, case.args, nodes, tolerance, precision.float32)
    except InvalidInput as error:
        return Fault(printable(str(error)), "a malformed tree")
    if judgement.ok:
        return None
    first = judgement.wrong[0]
    return Fault(str(first), first.cause or first.faults[0])
