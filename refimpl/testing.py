"""The vectors and random input for a Python test suite. It needs the `testing` extra. See docs/testing.md."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

try:
    import pytest
    from hypothesis import strategies
except ImportError as error:
    raise ImportError(f"refimpl.testing needs {error.name}: pip install 'refimpl[testing]'") from None

from refimpl.data import Table, make_table
from refimpl.errors import InvalidInput
from refimpl.formulas import arguments as check
from refimpl.oracle.adapter import Functions
from refimpl.oracle.cases import LEVELS, Case, Selection
from refimpl.oracle.fuzzing.draw import Draw
from refimpl.oracle.fuzzing.ordinary import drawn_case
from refimpl.oracle.grading import FAILING, Result, Status
from refimpl.oracle.known import expecting, read_known
from refimpl.oracle.operations.operation import Function
from refimpl.oracle.own_data import LEARNING, check_table
from refimpl.oracle.protocol import check_operation
from refimpl.oracle.reports import failure_text, text_report
from refimpl.oracle.runner import Run, attempt, cross_checked
from refimpl.oracle.vectors import all_cases

__all__ = [
    "assert_conforms",
    "assert_conforms_on",
    "cases",
    "counts",
    "data_sets",
    "fresh_cases",
    "tables",
    "vector_tests",
]

_GROWTH = 0.05  # hypothesis limits the size and the time of an example


def cases(*patterns: str, level: str = "core") -> list[Case]:
    """The frozen cases of those learners, operations or ids; by default all. Strict includes core."""
    return Selection(level, only=patterns).of(all_cases())


def assert_conforms(function: Function, case: Case, conventions: Mapping[str, Any] | None = None) -> None:
    """Fail the test, with the input and the likely cause, unless the function gets this case right."""
    __tracebackhide__ = True
    _settle(attempt(case, Functions({case.op: function}, conventions)))


def assert_conforms_on(
    functions: Mapping[str, Function],
    X: Any,
    y: Any = None,
    *,
    conventions: Mapping[str, Any] | None = None,
    level: str = "core",
) -> None:
    """Fail the test, with the few rows that show it, unless these learners are right on your own table."""
    __tracebackhide__ = True
    implementation = Functions(functions, conventions)
    check.one_of(level, "level", LEVELS)
    for op in functions:
        check.one_of(op, "each operation", LEARNING)
    table = X if isinstance(X, Table) and y is None else make_table(X, y)
    if table.target is None:
        raise InvalidInput("there is no target: pass y, or a table that has one")
    results = [result for op in functions for result in check_table(table, implementation, op, level)]
    results = list(cross_checked(results, implementation.greeting.conventions))
    answered = {result.case.op for result in results if result.status is not Status.SKIPPED}
    run = Run(implementation.greeting, level, results, "", sorted({*functions} - answered), "the table")
    if not run.ok:
        raise AssertionError(text_report(run))


def vector_tests(
    functions: Mapping[str, Function],
    *,
    conventions: Mapping[str, Any] | None = None,
    level: str = "core",
    known_failures: str | os.PathLike[str] | None = None,
) -> Callable[[Case], None]:
    """A pytest test with every case of these operations: `test_mine = vector_tests({"gini": my_gini})`."""
    if not functions:
        raise InvalidInput("functions must name at least one operation")
    implementation = Functions(functions, conventions)
    known = {} if known_failures is None else read_known(Path(known_failures))
    chosen = cases(*functions, level=level)

    @cache
    def some_case_runs(op: str) -> bool:
        return any(
            attempt(case, implementation).status is not Status.SKIPPED for case in chosen if case.op == op
        )

    @pytest.mark.parametrize("case", chosen, ids=str)
    def test(case: Case) -> None:
        __tracebackhide__ = True
        result = expecting(known, attempt(case, implementation))
        if result.status is Status.SKIPPED and not some_case_runs(case.op):
            raise AssertionError(
                f"every case of {case.op} is skipped, so nothing is checked: {result.problem}"
            )
        _settle(result)

    return test


def _settle(result: Result) -> None:
    __tracebackhide__ = True
    if result.status in FAILING:
        raise AssertionError(failure_text(result))
    if result.status is Status.KNOWN:
        pytest.xfail(result.problem)
    if result.status is Status.SKIPPED:
        pytest.skip(result.problem)


def counts(max_classes: int = 5, max_count: int = 1000) -> strategies.SearchStrategy[list[int]]:
    """The rows of each class: whole numbers from 0, not all of them 0."""
    return strategies.lists(strategies.integers(0, max_count), min_size=1, max_size=max_classes).filter(any)


@strategies.composite
def tables(
    draw: strategies.DrawFn, max_branches: int = 5, max_classes: int = 4, max_count: int = 1000
) -> list[list[int]]:
    """Counts with a row per branch and a column per class. Rows and columns may be empty, but not all."""
    width = draw(strategies.integers(1, max_classes))
    rows = strategies.lists(strategies.integers(0, max_count), min_size=width, max_size=width)
    return draw(strategies.lists(rows, min_size=1, max_size=max_branches).filter(lambda t: any(map(any, t))))


@strategies.composite
def data_sets(
    draw: strategies.DrawFn,
    kinds: Sequence[str] = ("numeric", "nominal"),
    *,
    max_rows: int = 30,
    max_attributes: int = 4,
    max_classes: int = 3,
    missing: bool = False,
) -> tuple[list[list[Any]], list[int]]:
    """X and y. Numbers are exact in binary and often repeat; nominal values are letters; None is missing."""
    cells = {
        "numeric": strategies.integers(-16, 16).map(lambda n: n / 4),
        "nominal": strategies.sampled_from("abcd"),
    }
    for kind in kinds:
        check.one_of(kind, "each of kinds", cells)
    chosen = draw(strategies.lists(strategies.sampled_from(kinds), min_size=1, max_size=max_attributes))
    row = strategies.tuples(*(cells[kind] | strategies.none() if missing else cells[kind] for kind in chosen))
    rows = draw(
        strategies.lists(
            strategies.tuples(row, strategies.integers(0, max_classes - 1)), min_size=1, max_size=max_rows
        )
    )
    return [list(x) for x, _ in rows], [label for _, label in rows]


def fresh_cases(op: str) -> strategies.SearchStrategy[Case]:
    """New ordinary cases of an operation, with their exact answers, for `assert_conforms`."""
    check_operation(op)

    @strategies.composite
    def drawn(draw: strategies.DrawFn) -> Any:
        return drawn_case(
            f"{op}/hypothesis", Draw(lambda least, most: draw(strategies.integers(least, most))), _GROWTH
        )

    return drawn().filter(bool)
