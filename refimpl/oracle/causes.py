"""The likely cause of a wrong answer: a convention or a common mistake that gives that very answer."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from refimpl.errors import RefimplError
from refimpl.oracle.cases import Arguments, Case, Json
from refimpl.oracle.conventions import CONVENTIONS, Precision, applies, in_force
from refimpl.oracle.grading import Pair, mismatches, pairs, tree_fault
from refimpl.oracle.judging.submission import to_single
from refimpl.oracle.mistakes import MISTAKES
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.reference import as_json, solve

_SAME = {"rel": 1e-6, "abs": 1e-12}
_TIMES_NEARER = 1000

Answered = tuple[Case, Json]
"""A case, and the value that an implementation gave."""

Candidate = Callable[..., Json]
"""An operation as an implementation with some convention or mistake would compute it."""


def likely_cause(
    case: Case, declared: Mapping[str, Json], got: Json, passed: Sequence[Answered] = ()
) -> str | None:
    """The cause under the declared conventions. A wrong decision gets none: too many mistakes would give it.

    On small input a candidate may fit by chance, so it is ruled out if it fails a case that was `passed`.
    """
    args, precision = _arguments(case, declared), Precision.of(declared, case.op)
    if "tree" in case.expect:
        for cause, change in _other_conventions(case, args):
            trees = ((c._replace(args=c.args | change), nodes) for c, nodes in [(case, got), *passed])
            if not any(tree_fault(changed, nodes, precision) for changed, nodes in trees):
                return cause
    if "value" not in case.expect:
        return None
    same = precision.widened(_SAME)
    for cause, candidate in _candidates(case, args):
        with suppress(RefimplError, ZeroDivisionError):  # a mistake need not be defined on this input
            fits = _explains(as_json(candidate(**args)), case.expect["value"], got, same)
            if fits and not any(_fails(candidate, other, declared, same) for other, _ in passed):
                return cause
    return _symptom(mismatches(case.expect["value"], got, case.tolerance))


def _arguments(case: Case, declared: Mapping[str, Json]) -> Arguments:
    return OPERATIONS[case.op].defaults | in_force(declared, case.op, case.level) | case.args


def _other_conventions(case: Case, args: Arguments) -> Iterator[tuple[str, Arguments]]:
    for name in filter(CONVENTIONS.__contains__, OPERATIONS[case.op].defaults):
        for value, meaning in CONVENTIONS[name].meanings.items():
            if value != args[name]:
                advice = f'; if that is meant, declare the convention "{name}": {json.dumps(value)}'
                yield meaning + advice * applies(name, case.level), {name: value}


def _candidates(case: Case, args: Arguments) -> Iterator[tuple[str, Candidate]]:
    for cause, change in _other_conventions(case, args):
        yield cause, lambda change=change, **given: solve(case.op, given | change)
    for cause, formulas in MISTAKES.items():
        if case.op in formulas:
            yield cause, formulas[case.op]


def _fails(candidate: Candidate, case: Case, declared: Mapping[str, Json], same: dict[str, float]) -> bool:
    with suppress(RefimplError, ZeroDivisionError):
        return bool(mismatches(case.expect["value"], as_json(candidate(**_arguments(case, declared))), same))
    return False


def _explains(candidate: Json, expected: Json, got: Json, same: dict[str, float]) -> bool:
    """The candidate's answer is the one that was got, and is far nearer to it than the right one is."""
    near, far = list(pairs(candidate, got)), list(pairs(expected, got))
    if not all(pair.is_numeric for pair in near + far) or mismatches(candidate, got, same):
        return False
    return _TIMES_NEARER * sum(pair.distance for pair in near) < sum(pair.distance for pair in far)


def _symptom(wrong: list[Pair]) -> str | None:
    """What the wrong numbers show, whatever the formula."""
    if any(pair.got in ("Infinity", "-Infinity") for pair in wrong):
        return "an overflow, a division by 0 or the logarithm of 0"
    if any(pair.got in ("NaN", None) and type(pair.expected) is float for pair in wrong):
        return "0·log 0, 0/0 or ∞ − ∞ on the way"
    if not all(pair.is_numeric for pair in wrong):
        return None
    expected, got = [pair.expected for pair in wrong], [pair.got for pair in wrong]
    if mismatches(expected, got, _SAME) and not mismatches(sorted(expected), sorted(got), _SAME):
        return "the right numbers in another order"
    for cause, shows in _SYMPTOMS.items():
        with suppress(OverflowError):
            if all(shows(pair.expected, pair.got) for pair in wrong):
                return cause
    return None


_SYMPTOMS: dict[str, Callable[[float, float], bool]] = {
    "the wrong sign": lambda expected, got: math.isclose(got, -expected),
    "an underflow, or a difference that cancels": lambda expected, got: got == 0 and abs(expected) < 1e-12,
    "rounding error where the answer is exactly 0": lambda expected, got: expected == 0 and abs(got) < 1e-12,
    "rounding to a few decimals": lambda expected, got: any(round(expected, n) == got for n in range(2, 11)),
    "single precision": lambda expected, got: (
        to_single(got) == got and math.isclose(got, expected, rel_tol=1e-6)
    ),
}
