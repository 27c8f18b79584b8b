"""refimpl's own answers: as the expectation of a case, and as the replies of `refimpl serve`."""

import json
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

from refimpl import __version__
from refimpl.errors import InvalidInput, RefimplError, Undefined
from refimpl.exact import LogSum, Real, Value, exact_text, nearest_double, show
from refimpl.oracle.cases import Arguments, Json
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.operation import OneOf
from refimpl.oracle.operations.trees import nodes_of
from refimpl.oracle.protocol import HELLO, MOST_DIGITS, VERSION, is_too_long, line_of, plain, quoted
from refimpl.trees.tree import Tree

LONGEST_EXACT = 120


def solve(op: str, args: Arguments) -> Any:
    """The exact answer. The arguments may include conventions that a request leaves out."""
    return OPERATIONS[op].function(**args)


def expectation(op: str, args: Arguments) -> dict[str, Json]:
    """The `expect` of a case."""
    try:
        return expectation_of(solve(op, args))
    except InvalidInput:
        return {"error": "invalid"}
    except Undefined:
        return {"error": "undefined"}


def expectation_of(answer: Any) -> dict[str, Json]:
    if isinstance(answer, OneOf):
        return {"one_of": as_json(answer.choices)}
    if isinstance(answer, Tree):
        return {"tree": as_json(answer)}
    return {"value": as_json(answer), "exact": as_json(answer, _exact_text)}


def as_json(answer: Any, number: Callable[[Value], Json] = nearest_double) -> Json:
    """An answer as a reply gives it: nearest doubles, and the first of a tie."""
    if isinstance(answer, OneOf):
        return as_json(answer.choices[0])
    if isinstance(answer, Tree):
        return nodes_of(answer)
    if isinstance(answer, list | tuple):
        return [as_json(part, number) for part in answer]
    return number(answer) if isinstance(answer, Fraction | Real) else answer


def _exact_text(value: Value) -> str:
    """A fraction or a sum of logarithms; failing that, "~" and 30 digits."""
    text = exact_text(value) if isinstance(value, Fraction | LogSum) else None
    return text.replace("·", "*") if text and len(text) <= LONGEST_EXACT else f"~{show(value, '.29e')}"


def replies(requests: Iterable[bytes]) -> Iterator[bytes]:
    """A line for each line that is not blank. No request, however bad, ends the conversation."""
    for line in requests:
        if line.strip():
            yield line_of(_reply(line))


def _reply(line: bytes) -> Json:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        return {"id": None, "error": "a request must be a JSON object on one line, with id, op and args"}
    try:
        answer = _answer(request.get("op"), request.get("args", {}))
    except RefimplError as error:
        answer = {"error": str(error)}
    return {"id": plain(request.get("id")), **answer}


def _answer(op: Json, args: Json) -> dict[str, Json]:
    if op == HELLO:
        name = f"refimpl {__version__}"
        return {"value": {"protocol": VERSION, "name": name, "operations": [*OPERATIONS], "conventions": {}}}
    if not isinstance(op, str) or op not in OPERATIONS:
        return {"unsupported": f"there is no operation {quoted(plain(op))}"}
    names, defaults = OPERATIONS[op].names, OPERATIONS[op].defaults
    if not isinstance(args, dict) or not {*names} - {*defaults} <= args.keys() <= {*names}:
        listed = ", ".join(f"{name} (optional)" if name in defaults else name for name in names)
        raise InvalidInput(f"{op} takes args with the fields {listed}")
    answer = as_json(solve(op, args))
    if is_too_long(answer):
        raise InvalidInput(f"the answer has more than {MOST_DIGITS} digits, which JSON readers refuse")
    return {"value": plain(answer)}
