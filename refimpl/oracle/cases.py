"""One question for an implementation, with the answer that it should give."""

from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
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
        for pattern in (*self.only, *self.skip):
            if not any(_matches(case.id, [pattern]) for case in cases):
                raise InvalidInput(f"no case matches {pattern!r}; `refimpl check --list` names them")
        levels = LEVELS[: LEVELS.index(self.level) + 1]
        named = [case for case in cases if case.kind in (self.kinds or KINDS) and self._takes(case.id)]
        chosen = [case for case in named if case.level in levels]
        if not chosen:
            raise InvalidInput(
                "those cases are all of the level strict" if named else "the filters leave no case"
            )
        return chosen

    def _takes(self, name: str) -> bool:
        return (not self.only or _matches(name, self.only)) and not _matches(name, self.skip)


def family(op: str) -> str:
    """The learner of an operation such as "qda.predict". A formula is its own family."""
    return op.partition(".")[0]


def entry_for(op: str, table: Mapping[str, Any]) -> Any:
    """A table's entry for an operation, or else for its learner, or else None."""
    return table.get(op, table.get(family(op)))


def is_learner(op: str) -> bool:
    return "." in op


def _matches(name: str, patterns: Iterable[str]) -> bool:
    op = name.partition("/")[0]
    return any(fnmatchcase(part, pattern) for pattern in patterns for part in (name, op, family(op)))
