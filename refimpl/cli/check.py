"""`refimpl check -- COMMAND`: the vectors against another implementation."""

import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path

from refimpl.cli.options import add_data_options, load_table, print_notes
from refimpl.cli.saving import check_destination, save
from refimpl.data.wording import counted
from refimpl.errors import InvalidInput
from refimpl.formulas import arguments as check
from refimpl.oracle import known, reports
from refimpl.oracle.adapter import Adapter
from refimpl.oracle.cases import KINDS, LEVELS, Case, Selection
from refimpl.oracle.grading import Result
from refimpl.oracle.protocol import printable
from refimpl.oracle.runner import Run, attempt, cross_checked, unanswered
from refimpl.oracle.vectors import all_cases
from refimpl.progress import with_progress

DOES_NOT_CONFORM = 1
LONGEST_TIMEOUT = 86_400


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] -- COMMAND..."
    parser.epilog = "A PATTERN is a learner, an operation or a case's id, and may hold * and ?."
    add = parser.add_argument
    add(
        "command",
        metavar="COMMAND",
        nargs="*",
        help="the adapter, which speaks JSON Lines; try: refimpl serve",
    )
    add("--list", action="store_true", help="name the operations and their arguments, and run nothing")
    add(
        "--level",
        choices=LEVELS,
        default="core",
        help="strict adds the cases that need more than sound doubles",
    )
    add("--only", metavar="PATTERN", action="append", default=[], help="run only these; may be repeated")
    add("--skip", metavar="PATTERN", action="append", default=[], help="leave these out; may be repeated")
    add("--kind", choices=KINDS, action="append", default=[], help="run only this kind; may be repeated")
    add("--data", metavar="FILE", help="put this table to the learners, in place of the vectors")
    add("--fuzz", metavar="N", type=int, default=0, help="also try N fresh cases, and shrink those that fail")
    add("--seed", metavar="S", type=int, default=0, help="the seed of the fresh cases (default: 0)")
    add("--timeout", metavar="SECONDS", type=float, default=10, help="the wait for each reply (default: 10)")
    add(
        "--known-failures",
        metavar="FILE",
        type=Path,
        help="cases that must fail; a pass among them is an error",
    )
    add("--update", action="store_true", help="write this run's failures to the known-failures file")
    add(
        "--format",
        choices=("text", "json", "junit"),
        default="text",
        help="the report's form (default: text)",
    )
    add("-o", "--output", metavar="FILE", type=Path, help="write the report there, and print it as text")
    add("-v", "--verbose", action="store_true", help="show every failure in full, and every operation")
    add_data_options(parser)


def run(arguments: Namespace) -> int:
    cases = Selection(arguments.level, arguments.only, arguments.skip, arguments.kind).of(all_cases())
    if arguments.list:
        print(reports.operations_text(cases, verbose=arguments.verbose), end="")
        return 0
    _check_options(arguments)
    outcome = _check_table(cases, arguments) if arguments.data else _check_vectors(cases, arguments)
    _report(outcome, arguments)
    return 0 if outcome.ok else DOES_NOT_CONFORM


def _check_vectors(cases: Sequence[Case], arguments: Namespace) -> Run:
    path = arguments.known_failures
    expected = known.read_known(path) if path and (path.exists() or not arguments.update) else {}
    outcome = _run(arguments, lambda adapter: _results(adapter, cases, arguments))
    if arguments.update and outcome.answered:
        expected = known.updated(expected, outcome.results[: len(cases)])
        save(path, known.known_text(expected).encode())
    elif unpinned := sum(failure.answer is None for failure in expected.values()):
        print_notes(
            [f"{path} has {counted(unpinned, 'case')} that may fail in any way; --update pins the answers"]
        )
    return outcome._replace(
        results=[known.expecting(expected, result) for result in outcome.results],
        unanswered=unanswered(outcome.greeting, outcome.results, all_cases()),
    )


def _check_table(cases: Sequence[Case], arguments: Namespace) -> Run:
    from refimpl.oracle.own_data import LEARNING, check_table  # most runs need none of it

    table, chosen = load_table(arguments, arguments.data), {case.op for case in cases}

    def results(adapter: Adapter) -> Iterator[Result]:
        ops = [op for op in LEARNING if op in chosen and op in adapter.greeting.operations]
        by_op = (list(check_table(table, adapter, op, arguments.level)) for op in ops)
        return chain.from_iterable(with_progress(by_op, len(ops), "operations", "checking"))

    return _run(arguments, results)._replace(data=printable(arguments.data))


def _run(arguments: Namespace, put: Callable[[Adapter], Iterator[Result]]) -> Run:
    with _interrupted_by_sigterm(), Adapter(arguments.command, arguments.timeout) as adapter:
        results = list(put(adapter))
    results = list(cross_checked(results, adapter.greeting.conventions))
    return Run(adapter.greeting, arguments.level, results, adapter.handshake_error)


def _check_options(arguments: Namespace) -> None:
    if not arguments.command:
        raise InvalidInput("a command is needed, as in: refimpl check -- refimpl serve")
    if arguments.update and not arguments.known_failures:
        raise InvalidInput("--update needs --known-failures FILE")
    if arguments.data and (arguments.fuzz or arguments.known_failures or arguments.kind):
        raise InvalidInput(
            "--data replaces the cases, so it goes without --fuzz, --kind and --known-failures"
        )
    check.integer(arguments.fuzz, "--fuzz")
    in_range = 0 < arguments.timeout <= LONGEST_TIMEOUT
    check.require(in_range, "--timeout", f"be more than 0 and at most {LONGEST_TIMEOUT}", arguments.timeout)
    for path in filter(None, (arguments.output, arguments.known_failures)):
        check_destination(path)


@contextmanager
def _interrupted_by_sigterm() -> Iterator[None]:
    """A CI job that is cancelled must not leave a looping adapter behind."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _results(adapter: Adapter, cases: Sequence[Case], arguments: Namespace) -> Iterator[Result]:
    offered = [case.op for case in cases if case.op in adapter.greeting.operations]
    yield from with_progress((attempt(case, adapter) for case in cases), len(cases), "cases", "checking")
    if arguments.fuzz:
        from refimpl.oracle.fuzzing import fuzz

        fresh = fuzz(adapter, dict.fromkeys(offered), arguments.fuzz, arguments.seed)
        yield from with_progress(fresh, arguments.fuzz, "cases", "fuzzing")


def _report(outcome: Run, arguments: Namespace) -> None:
    text = cache(lambda: reports.text_report(outcome, verbose=arguments.verbose))
    writers = {"text": lambda _: text(), "json": reports.json_report, "junit": reports.junit_report}
    report = writers[arguments.format](outcome)
    if arguments.output:
        save(arguments.output, report.encode())
    print(text() if arguments.output else report, end="")
