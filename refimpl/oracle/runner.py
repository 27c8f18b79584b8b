"""Putting cases to an implementation, and what the results show when they are taken together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from refimpl.oracle.adapter import Implementation
from refimpl.oracle.cases import Arguments, Case, Json, family
from refimpl.oracle.causes import likely_cause
from refimpl.oracle.conventions import CONVENTIONS, declared_for, names_for
from refimpl.oracle.grading import FAILING, Result, Status, graded
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.protocol import Greeting

ORDINARY = ("slide", "ordinary")
MOST_CROSS_CHECKS = 20


class Run(NamedTuple):
    """`unanswered` has the operations that were offered but always skipped. `data` names a user's table."""

    greeting: Greeting
    level: str
    results: Sequence[Result]
    handshake_error: str = ""
    unanswered: Sequence[str] = ()
    data: str = ""

    @property
    def counts(self) -> Counter[Status]:
        return Counter(result.status for result in self.results)

    @property
    def offered(self) -> list[Result]:
        return [result for result in self.results if result.case.op in self.greeting.operations]

    @property
    def answered(self) -> int:
        return sum(result.is_answered for result in self.results)

    @property
    def ok(self) -> bool:
        has_failure = any(result.status in FAILING for result in self.results)
        return self.answered > 0 and not has_failure and not self.unanswered


def unanswered(greeting: Greeting, results: Sequence[Result], cases: Iterable[Case]) -> list[str]:
    """The operations that an implementation lists, although every core one of these cases was skipped."""
    skipped = {result.case.id for result in results if result.status is Status.SKIPPED}
    others = {case.op for case in cases if case.level == "core" and case.id not in skipped}
    return sorted({*greeting.operations} - others) if greeting.lists_operations else []


def attempt(case: Case, implementation: Implementation) -> Result:
    """Put one case, and look for the cause if the answer is wrong."""
    if case.op not in implementation.greeting.operations:
        return Result(case, Status.SKIPPED, problem="the operation is not offered")
    declared = implementation.greeting.conventions
    result = graded(case, declared, lambda args: implementation.ask(case.id, case.op, args))
    if result.status is Status.FAILED and result.reply.kind == "value":
        return result._replace(cause=likely_cause(result, declared))
    return result


def grouped(
    results: Iterable[Result], key: Callable[[Result], Any] = lambda result: result.case.op
) -> dict[Any, list[Result]]:
    groups: dict[Any, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def cross_checked(results: Sequence[Result], declared: Mapping[str, Json]) -> Iterator[Result]:
    """The results, less any cause that would also have failed an ordinary case that passed."""
    passed = grouped(r for r in results if r.status is Status.PASSED and r.case.kind in ORDINARY)
    confirmed = set()  # a cause that survives the check once will do so again
    for result in results:
        op, cause = result.case.op, result.cause
        if cause and op in passed and (op, cause) not in confirmed:
            cause = likely_cause(result, declared, passed[op][:MOST_CROSS_CHECKS])
            confirmed.add((op, cause))
        yield result._replace(cause=cause)


class Suggestion(NamedTuple):
    """Conventions to declare, and the number of failed cases that would then pass or be skipped."""

    conventions: dict[str, Json]
    explained: int


def suggestion(run: Run) -> Suggestion | None:
    """The declared conventions, and those that explain the ordinary failures of some learner or formula."""
    declared = run.greeting.conventions
    answered = (r for r in run.results if r.is_answered and r.status in (Status.PASSED, Status.FAILED))
    by_family = grouped(answered, lambda result: family(result.case.op))
    found = {name: _best_conventions(results, declared) for name, results in by_family.items()}
    conventions = dict(declared)
    for learner, (changes, _) in found.items():
        for name, value in changes.items():
            affected = {family(op) for op in run.greeting.operations if name in names_for(op)}
            is_shared = all(found[other].conventions.get(name) == value for other in affected & found.keys())
            conventions[name if is_shared else f"{learner}.{name}"] = value
    explained = sum(best.explained for best in found.values())
    return Suggestion(conventions, explained) if explained else None


def _best_conventions(results: Sequence[Result], declared: Mapping[str, Json]) -> Suggestion:
    """The fewest conventions that explain most failures, all the ordinary ones among them, and cause none."""
    by_size = sorted(results, key=lambda r: (r.case.kind == "large", len(str(r.case.args.get("y")))))
    failed = [result for result in by_size if result.status is Status.FAILED]
    ordinary = list(filter(_needs_explaining, failed))
    passed = [result for result in by_size if result.status is Status.PASSED]
    best: Arguments = {}
    best_counts = (0, 0)  # the failures that go, and those of them that pass rather than are skipped
    for changes in _combinations(failed, declared):
        conventions = {**declared, **changes}
        if best_counts[1] == len(failed):
            break
        if "float32" in changes and (best or not ordinary):
            continue  # it widens the tolerance, so it would also excuse what another convention explains
        if any(_regraded(result, conventions) is Status.FAILED for result in ordinary):
            continue
        statuses = Counter(_regraded(result, conventions) for result in failed)
        counts = (len(failed) - statuses[Status.FAILED], statuses[Status.PASSED])
        is_better = counts > best_counts and statuses[Status.PASSED] > 0
        if is_better and all(_regraded(result, conventions) is not Status.FAILED for result in passed):
            best, best_counts = changes, counts
    return Suggestion(best, best_counts[0])


def _needs_explaining(failure: Result) -> bool:
    """A refusal or a NaN is no convention's doing, and a special case may show a bug besides."""
    is_well_formed = failure.ulps is not None or "value" not in failure.case.expect
    return failure.case.kind in ORDINARY and failure.reply.kind == "value" and is_well_formed


def _combinations(failed: Iterable[Result], declared: Mapping[str, Json]) -> list[Arguments]:
    """Every choice of usual values for the conventions that are not declared: few first, and float32 last."""
    ops = {result.case.op for result in failed}
    undeclared = {name for op in ops for name in names_for(op) if name not in declared_for(declared, op)}
    names = [name for name in CONVENTIONS if name in undeclared]
    sent = {name for op in ops for name in OPERATIONS[op].names}
    # A convention that is not sent has its default, the first value, unless it is declared.
    options = [[None, *islice(CONVENTIONS[name].meanings, 0 if name in sent else 1, None)] for name in names]
    choices = ({n: v for n, v in zip(names, one, strict=True) if v is not None} for one in product(*options))
    return sorted(filter(None, choices), key=lambda choice: ("float32" in choice, len(choice)))


def _regraded(result: Result, conventions: Mapping[str, Json]) -> Status:
    return graded(result.case, conventions, lambda _: result.reply).status
