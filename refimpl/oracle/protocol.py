"""The messages of the protocol: one JSON object a line. See docs/protocol.md."""

import json
import math
import numbers
import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from refimpl.errors import InvalidInput
from refimpl.exact import Real, nearest_double
from refimpl.oracle.cases import Json
from refimpl.oracle.conventions import check_conventions
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.trees import TREES

VERSION = 1
HELLO = "hello"
ANSWERS = ("value", "error", "unsupported")

UNLISTED = [op for op in OPERATIONS if op not in TREES and not re.search(r"\.(weighted|boosting|rules)", op)]
"""What an adapter is asked if it lists nothing. It may predate the trees' predictions, and weights."""

MOST_DIGITS = 4300
"""Python neither reads nor writes a longer integer."""

_TOO_LONG = 10**MOST_DIGITS
_DEEPEST = 12
_LONGEST_QUOTE = 300


class Reply(NamedTuple):
    """One of the ANSWERS; or what came instead: a hang, a crash, garbage, a flood, or nothing (untried)."""

    kind: str
    content: Json


class Greeting(NamedTuple):
    """What an implementation says of itself."""

    name: str
    operations: Collection[str]
    conventions: Mapping[str, Json]
    lists_operations: bool = True

    @classmethod
    def read(cls, value: Json, default_name: str) -> "Greeting":
        """The value of the reply to "hello". Each field may be left out."""
        if not isinstance(value, dict):
            raise InvalidInput(f"the greeting must be an object, not {quoted(value)}")
        if unknown := [key for key in value if key not in ("protocol", "name", "operations", "conventions")]:
            fields = "protocol, name, operations and conventions"
            raise InvalidInput(f"a greeting has {fields}, not {unknown[0]!r}")
        if value.get("protocol", VERSION) != VERSION:
            raise InvalidInput(f"this refimpl speaks protocol {VERSION}, not {quoted(value['protocol'])}")
        operations, conventions = value.get("operations", UNLISTED), value.get("conventions", {})
        if not isinstance(operations, list) or not isinstance(conventions, dict):
            raise InvalidInput("operations must be a list, and conventions an object")
        for op in operations:
            check_operation(op)
        check_conventions(conventions)
        name = printable(str(value.get("name", default_name)))
        return cls(name, frozenset(operations), conventions, "operations" in value)


def check_operation(op: Json) -> None:
    if op not in list(OPERATIONS):  # a list, since what an adapter sends may not be hashable
        raise InvalidInput(f"there is no operation {quoted(op)}; `refimpl check --list` names them")


def line_of(message: Json) -> bytes:
    return json.dumps(message, separators=(",", ":"), check_circular=False).encode() + b"\n"


def read_reply(line: bytes, request_id: str) -> Reply:
    """A line of an adapter's output. Null fields, which typed languages write, are passed over."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        is_reply = line.lstrip().startswith(b"{")
        advice = "a reply is JSON on a single line" if is_reply else "logs belong on standard error"
        return _garbage(f"a line that is not JSON ({advice})", line)
    if not isinstance(message, dict) or message.get("id") != request_id:
        return _garbage(f'a line without "id": "{request_id}"', line)
    kinds = [kind for kind in ANSWERS if message.get(kind) is not None] or [*message.keys() & {"value"}]
    if len(kinds) != 1:
        return _garbage("a reply that does not have just one of value, error and unsupported", line)
    return Reply(kinds[0], plain(message[kinds[0]]))


def _garbage(problem: str, line: bytes) -> Reply:
    return Reply("garbage", f"{problem}: {printable(line.decode(errors='replace').strip())}")


def plain(value: Any, depth: int = 0) -> Json:
    """Any result as standard JSON of modest depth. NaN and the infinities become their names."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, list | tuple):
        return [plain(part, depth + 1) for part in value]
    if isinstance(value, dict):
        return {str(key): plain(part, depth + 1) for key, part in value.items()}
    if value is None or (isinstance(value, str | int) and not is_too_long(value)):
        return value
    if not isinstance(value, numbers.Real | Decimal | Real):
        return repr(value)
    number = nearest_double(value) if isinstance(value, numbers.Rational) else float(value)  # type: ignore[arg-type]
    return number if math.isfinite(number) else json.dumps(number)


def is_too_long(value: Json) -> bool:
    """Whether it is, or holds, an integer of more than MOST_DIGITS digits."""
    if isinstance(value, list):
        return any(map(is_too_long, value))
    return isinstance(value, int) and abs(value) >= _TOO_LONG


def printable(text: str) -> str:
    """Someone else's text as one short line, which can upset neither a terminal nor XML."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in short)


def quoted(value: Json) -> str:
    return printable(json.dumps(value, ensure_ascii=False))
