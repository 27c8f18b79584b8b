"""One question for an implementation, with the answer that it should give."""

import fnmatch
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from refimpl.errors import InvalidInput

Json = Any
Arguments = dict[str, Json]

LEVELS = ("core", "strict")
KINDS = ("slide", "ordinary", "tie", "near-tie", "degenerate", "scale", "large", "error")

ANY_BUG = "a wrong formula"
"""The `bug` of a case that is after none in particular."""


class Case(NamedTuple):
    """A line of a vector file. `expect` holds one of `value`, `one_of`, `error` and `tree`.

    A number passes if |got − value| ≤ abs + rel·|value|, by the `tolerance`. `decimal` marks a case
    with an input, such as 0.3, that no double holds exactly.
    """

    id: str
    level: str
    kind: str
    bug: str
    args: Arguments
    expect: dict[str, Json]
    tolerance: dict[str, float]
    decimal: bool = False

    @property
    def op(self) -> str:
        return self.id.partition("/")[0]

    def __str__(self) -> str:
        return self.id


class Selection(NamedTuple):
    """Which cases to run. A pattern is a learner, an operation or a case's id, and may hold * and ?."""

    level: str = "core"
    only: Sequence[str] = ()
    skip: Sequence[str] = ()
    kinds: Sequence[str] = ()

    def of(self, cases: Sequence[Case]) -> list[Case]:
        """The chosen cases. A pattern that names no case is refused, and so is choosing none."""
        if self.level not in LEVELS:
            raise InvalidInput(f"level must be core or strict, not {self.level!r}")
        ids = _matching(self.only or ["*"], cases) - _matching(self.skip, cases)
        levels = LEVELS[: LEVELS.index(self.level) + 1]
        named = [case for case in cases if case.kind in (self.kinds or KINDS) and case.id in ids]
        chosen = [case for case in named if case.level in levels]
        if not chosen:
            problem = "those cases are all of the level strict" if named else "the filters leave no case"
            raise InvalidInput(problem)
        return chosen


def family(op: str) -> str:
    """The learner of an operation such as "qda.predict". A formula is its own family."""
    return op.partition(".")[0]


def entry_for(op: str, table: Mapping[str, Any]) -> Any:
    """A table's entry for an operation, or else for its learner, or else None."""
    return table.get(op, table.get(family(op)))


def is_learner(op: str) -> bool:
    return "." in op


def _matching(patterns: Iterable[str], cases: Sequence[Case]) -> set[str]:
    ids: set[str] = set()
    for pattern in patterns:
        match = re.compile(fnmatch.translate(pattern)).match
        if not (found := {c.id for c in cases if match(c.id) or match(c.op) or match(family(c.op))}):
            raise InvalidInput(f"no case matches {pattern!r}; `refimpl check --list` names them")
        ids |= found
    return ids
