"""The known-failures file: on each line a case's id, its wrong answer, and after # the reason.

See docs/protocol.md. Version 1 has no answers.
"""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from refimpl.errors import InvalidInput
from refimpl.oracle.grading import WRONG, Result, Status, mismatches
from refimpl.oracle.protocol import Reply, plain, quoted
from refimpl.oracle.vectors import all_cases

VERSION = 2

_HEADER = re.compile(r"refimpl\s+known\s+failures,?\s+version\s+(\d{1,9})", re.IGNORECASE)
_ANSWER = re.compile(r"(error|broken)|value\s+(.+)", re.IGNORECASE)
_LEAST_RELATIVE = 1e-9  # the last digits of a wrong answer differ between machines


class KnownFailure(NamedTuple):
    """`answer` is the wrong value, an error or "broken". If it is None, any failure will do."""

    answer: Reply | None
    reason: str


Known = Mapping[str, KnownFailure]


def expecting(known: Known, result: Result) -> Result:
    """A result, for someone who expects these cases to fail in these ways."""
    if result.case.id not in known or result.status is Status.SKIPPED:
        return result
    if result.status is Status.PASSED:
        return result._replace(status=Status.UNEXPECTED_PASS, problem="take it off the known failures")
    pinned = known[result.case.id].answer
    if pinned is None or _gives(result, pinned):
        return result._replace(status=Status.KNOWN)
    was = quoted(pinned.content) if pinned.kind == "value" else pinned.kind
    return result._replace(problem=f"{result.problem}\nthe known failure has changed; it was: {was}")


def _answer_of(result: Result) -> Reply:
    """The words of an error or a crash are left out, as they change from release to release."""
    if result.reply.kind == "value":
        return result.reply
    return Reply("error" if result.reply.kind == "error" else "broken", None)


def _gives(result: Result, pinned: Reply) -> bool:
    answer, tolerance = _answer_of(result), result.case.tolerance
    if answer == pinned or answer.kind != pinned.kind:
        return answer == pinned
    as_doubles = plain(json.loads(json.dumps(pinned.content), parse_int=float))  # JSON may write 1.0 as 1
    widened = tolerance | {"rel": max(tolerance["rel"], _LEAST_RELATIVE)}
    return not mismatches(as_doubles, answer.content, widened)


def updated(known: Known, results: Iterable[Result]) -> dict[str, KnownFailure]:
    """What now passes goes, and what now fails is pinned. Reasons stay, and so do cases that were not run."""
    current = dict(known)
    for result in results:
        before = known.get(result.case.id)
        if result.status is Status.PASSED:
            current.pop(result.case.id, None)
        elif result.status in WRONG and not (before and before.answer and _gives(result, before.answer)):
            reason = before.reason if before else re.split("[;\n]", result.cause or result.problem)[0]
            current[result.case.id] = KnownFailure(_answer_of(result), reason)
    return current


def known_text(known: Known) -> str:
    lines = [f"refimpl known failures, version {VERSION}"]
    for name, (answer, reason) in sorted(known.items()):
        fields = [name, answer and _answer_text(answer), reason and f"# {reason}"]
        lines.append("  ".join(filter(None, fields)))
    return "\n".join([*lines, ""])


def _answer_text(answer: Reply) -> str:
    """A # in a string is escaped, so that the first one on a line starts the reason."""
    if answer.kind != "value":
        return answer.kind
    return "value " + json.dumps(answer.content).replace("#", "\\u0023")


def read_known(path: Path) -> dict[str, KnownFailure]:
    """The known failure of each id."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8 text; save it as UTF-8") from None
    ids, known = {case.id for case in all_cases()}, {}
    for number, line in enumerate(text.split("\n"), start=1):
        entry, _, reason = (part.strip() for part in line.partition("#"))
        if header := _HEADER.fullmatch(entry):
            if not 1 <= int(header[1]) <= VERSION:
                raise InvalidInput(f"{path} has version {header[1]}, but this refimpl reads 1 to {VERSION}")
        elif entry:
            name, *answer = entry.split(maxsplit=1)
            place = f"{path}, line {number}"
            if name not in ids:
                near = get_close_matches(name[:200], sorted(ids), n=1)
                hint = f"; did you mean {near[0]}?" if near else ""
                raise InvalidInput(f"{place}: no case has the id {quoted(entry)}{hint}")
            known[name] = KnownFailure(_read_answer(answer[0], place) if answer else None, reason)
    return known


def _read_answer(text: str, place: str) -> Reply:
    match = _ANSWER.fullmatch(text)
    if not match:
        raise InvalidInput(f"{place}: an id is followed by value, error, broken or #, not {quoted(text)}")
    if match[1]:
        return Reply(match[1].lower(), None)
    try:
        return Reply("value", plain(json.loads(match[2])))
    except (ValueError, RecursionError):
        raise InvalidInput(f"{place}: the value {quoted(match[2])} is not JSON") from None
