"""A user's own table, put through an implementation's learners. A disagreement is shrunk to a few rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from refimpl.data import Column, Nominal, Table
from refimpl.data.cells import is_number
from refimpl.data.targets import as_classes, as_numbers
from refimpl.data.wording import listing
from refimpl.errors import InvalidInput, RefimplError
from refimpl.exact import nearest_double
from refimpl.oracle.adapter import Implementation
from refimpl.oracle.cases import ANY_BUG, Arguments, Case, Json, entry_for, family
from refimpl.oracle.conventions import Precision
from refimpl.oracle.fuzzing import minimised, shorter
from refimpl.oracle.fuzzing.ordinary import is_ordinary
from refimpl.oracle.grading import WRONG, Result, Status
from refimpl.oracle.judging.submission import to_single
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.protocol import printable
from refimpl.oracle.reference import expectation_of, solve
from refimpl.oracle.runner import attempt

TOLERANCE = {"rel": 1e-6, "abs": 1e-9}
"""Wider than the vectors', since real covariances are less well conditioned."""

MOST_CLASSES = 20
"""A numeric target is also taken as classes, if it has no more values than this."""

MOST_QUERIES, FEWEST_QUERIES = 20, 2
_CELLS_FOR_ALL_QUERIES = 200_000  # each query sends the whole table

_COLUMNS = {
    **dict.fromkeys(["categorical_nb", "id3", "one_r"], "nominal"),
    **dict.fromkeys(["gaussian_nb", "qda", "lda", "nearest_mean", "kernel_nb", "kernel_bayes"], "numeric"),
    **dict.fromkeys(["cart", "regression_tree"], "numeric"),
    **dict.fromkeys(["mixed_nb", "decision_tree", "c45", "cart.subset_tree", "cart.subset_predict"], "any"),
    "multinomial_nb": "counts",
}
"""The columns that each learner gets."""

_QUESTIONS = (".posterior", "predict", ".tree", ".subset_tree", ".errors")
LEARNING = [op for op in OPERATIONS if family(op) in _COLUMNS and op.endswith(_QUESTIONS)]


def _is_of_kind(column: Column, kind: str) -> bool:
    if isinstance(column, Nominal):
        return kind in ("nominal", "any")
    if kind == "counts":
        return all(cell is None or (cell >= 0 and cell % 1 == 0) for cell in column.cells())
    return kind != "nominal"


class Part(NamedTuple):
    """Some of the table's rows and columns, by position."""

    rows: list[int]
    columns: list[int]


def check_table(
    table: Table, implementation: Implementation, op: str, level: str = "core"
) -> Iterator[Result]:
    """The results of one of the LEARNING operations."""
    assert table.target is not None
    try:
        target = as_numbers(table.target) if family(op) == "regression_tree" else as_classes(table.target)
    except InvalidInput as error:
        yield _skipped(f"{op}/data", str(error))
    else:
        yield from _Comparison(replace(table, target=target), op, implementation, level).results()


def _skipped(case_id: str, problem: str) -> Result:
    case = Case(case_id, "core", "ordinary", ANY_BUG, {}, {}, TOLERANCE)
    return Result(case, Status.SKIPPED, problem=printable(problem))


class _Comparison:
    """One operation on one table. The level core leaves out the rows that have a missing value."""

    def __init__(self, table: Table, op: str, implementation: Implementation, level: str) -> None:
        self.table, self.op, self.implementation = table, op, implementation
        self.is_regression = family(op) == "regression_tree"
        self.float32 = Precision.of(implementation.greeting.conventions, op).float32
        kind = entry_for(op, _COLUMNS)
        self.cells = {j: self._encoded(c) for j, c in enumerate(table.attributes) if _is_of_kind(c, kind)}
        self.targets = table.labels()
        needed = [self.targets, *(self.cells.values() if level == "core" else ())]
        rows = [i for i in range(len(table)) if all(cells[i] is not None for cells in needed)]
        self.whole = Part(rows, list(self.cells))

    def results(self) -> Iterator[Result]:
        """A result for each query. The first failure with each signature is shrunk."""
        if problem := self._misfit():
            yield _skipped(f"{self.op}/data", problem)
            return
        signatures = set()
        for case_id, query in self._queries():
            try:
                case = self._case(case_id, self.whole, query)
            except RefimplError as error:
                yield _skipped(case_id, str(error).partition("; ")[0])  # the remedy is for refimpl's users
                continue
            result = self._put(case, self.whole)
            if result.status in WRONG and result.signature not in signatures:
                signatures.add(result.signature)
                result = self._shrunk(result, query)
            yield result

    def _misfit(self) -> str | None:
        if not self.whole.columns:
            return "the table has no column of the kind that it takes"
        if not self.whole.rows:
            return "every row has a missing value; the level strict keeps such rows"
        targets = {self.targets[i] for i in self.whole.rows}
        is_quantity = len(targets) > MOST_CLASSES and all(map(is_number, targets))
        return "the target is numeric" if is_quantity and not self.is_regression else None

    def _queries(self) -> Iterator[tuple[str, dict[int, Json]]]:
        """Rows from all over the table. Every second one has its cells from different rows, so it is new."""
        if "query" not in OPERATIONS[self.op].names:
            yield f"{self.op}/data", {}
            return
        rows, columns = self.whole
        affordable = _CELLS_FOR_ALL_QUERIES // (len(rows) * len(columns))
        n = max(min(affordable, MOST_QUERIES, len(rows)), FEWEST_QUERIES)
        for k in range(n):
            first, step = k * len(rows) // n, k % 2 * (k + len(rows) // 3)
            query = {j: self.cells[j][rows[(first + j * step) % len(rows)]] for j in columns}
            yield f"{self.op}/data-{k + 1}", query

    def _case(self, case_id: str, part: Part, query: dict[int, Json]) -> Case:
        """The case on a part of the table. It is a RefimplError if there is no answer to compare with."""
        targets = [self.targets[i] for i in part.rows]
        attributes = [self.table.attributes[j] for j in part.columns]
        codes = {label: code for code, label in enumerate(self._classes(part))}
        args = OPERATIONS[self.op].arguments(
            X=[[self.cells[j][i] for j in part.columns] for i in part.rows],
            y=list(map(self._number if self.is_regression else codes.__getitem__, targets)),
            n_values=[len(column.values) if isinstance(column, Nominal) else None for column in attributes],
            query=[query.get(j) for j in part.columns],
            bandwidth=None,
        )
        expect = expectation_of(solve(self.op, args))
        if len(expect.get("one_of", ())) == len(codes) > 1:
            raise InvalidInput("ties allow every class")
        return Case(case_id, "core", "ordinary", ANY_BUG, args, expect, TOLERANCE)

    def _put(self, case: Case, part: Part) -> Result:
        result = attempt(case, self.implementation)
        return result._replace(source=self._described(part)) if result.status in WRONG else result

    def _shrunk(self, failure: Result, query: dict[int, Json]) -> Result:
        """An ordinary case stays so, or it would shrink to a zero variance, which is another matter."""
        stays_ordinary = is_ordinary(self.op, failure.case.args, failure.case.expect)

        def put(kept: Arguments) -> Result | None:
            part = Part(**kept)
            try:
                case = self._case(failure.case.id, part, query)
            except RefimplError:
                return None
            fits = not stays_ordinary or is_ordinary(self.op, case.args, case.expect)
            return self._put(case, part) if fits else None

        return minimised(failure, self.whole._asdict(), shorter, put)

    def _classes(self, part: Part) -> Sequence[Json]:
        present, target = {self.targets[i] for i in part.rows}, self.table.target
        return [label for label in target.values if label in present] if isinstance(target, Nominal) else []

    def _described(self, part: Part) -> str:
        names = [self.table.names[j] for j in part.columns]
        lines = [f"rows {listing(i + 1 for i in part.rows)} of the table", f"columns {listing(names)}"]
        if classes := self._classes(part):
            lines.append(f"classes {listing(classes)}")
        return "; ".join(map(printable, lines))

    def _encoded(self, column: Column) -> list[Json]:
        if isinstance(column, Nominal):
            codes = {value: code for code, value in enumerate(column.values)}
            return list(map(codes.get, column.cells()))
        return [None if cell is None else self._number(cell) for cell in column.cells()]

    def _number(self, number: Fraction) -> float:
        double = to_single(nearest_double(number)) if self.float32 else nearest_double(number)
        return int(double) if double.is_integer() and abs(double) < 2**53 else double
