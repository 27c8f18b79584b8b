"""A table of typed columns, and its schema: what a fitted model keeps in order to read queries."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import inf
from typing import Any

from refimpl.data.cells import exact_number, is_missing, is_missing_number, is_number, meaning
from refimpl.data.columns import Column, Nominal, Weights, pick
from refimpl.data.dates import exact_date
from refimpl.errors import InvalidInput
from refimpl.exact import nearest_double

UNSEEN = -1
"""The code of a label that is not among a nominal attribute's values."""

Query = tuple[Any, ...]
"""One row, a cell per attribute: a code or UNSEEN if nominal, a Fraction if numeric, None if missing."""

RoundedQuery = tuple[Any, ...]
"""A query whose numbers are rounded to the nearest double. It may only screen."""


@dataclass(frozen=True)
class Attribute:
    """A column's name, and its values in order if it is nominal. A numeric attribute has None.

    A numeric attribute that `is_date` reads dates as milliseconds since 1970.

    >>> windy = Attribute("windy", ("FALSE", "TRUE"))
    >>> [windy.read(cell) for cell in ("TRUE", False, "?", "gale")] == [1, 0, None, UNSEEN]
    True
    """

    name: str
    values: tuple[Hashable, ...] | None = None
    is_date: bool = field(default=False, repr=False)

    def read(self, cell: Any) -> int | Fraction | None:
        """A cell as a query has it."""
        if self.values is None:
            return self._number(cell)
        try:
            return self._codes[cell]
        except TypeError:
            raise InvalidInput(f"column {self.name!r}: a {type(cell).__name__} cannot be a label") from None

    def rounded_reader(self) -> Callable[[Any], Any]:
        """The quickest function from a cell to what a rounded query has."""
        return self._double if self.values is None else self._codes.__getitem__

    def _number(self, cell: Any) -> Fraction | None:
        return (exact_date if self.is_date else exact_number)(cell, f"column {self.name!r}")

    def _double(self, cell: Any) -> float | None:
        if type(cell) is float and -inf < cell < inf:
            return cell
        if type(cell) is int and -1e300 < cell < 1e300:
            return float(cell)
        number = self._number(cell)
        return None if number is None else nearest_double(number)

    @cached_property
    def _codes(self) -> "_Codes":
        return _Codes((value, code) for code, value in enumerate(self.values or ()))


class _Codes(dict[Hashable, int | None]):
    """Codes by label. Another spelling of a label finds it too, unless it would fit two."""

    def __missing__(self, cell: Hashable) -> int | None:
        if is_missing_number(cell) if self._are_numbers else is_missing(cell):
            return None
        return self._by_meaning.get(meaning(cell), UNSEEN)

    @cached_property
    def _are_numbers(self) -> bool:
        return bool(self) and all(map(is_number, self))

    @cached_property
    def _by_meaning(self) -> dict[Hashable, int | None]:
        meanings = list(map(meaning, self))
        uses = Counter(meanings)
        return {text: code for text, code in zip(meanings, self.values(), strict=True) if uses[text] == 1}


@dataclass(frozen=True, repr=False)
class Table:
    """Attributes and a target, as every learner's `fit` takes them. See `read_table` and `make_table`.

    `notes` point out what is doubtful in the input. `weights` is None if every row weighs 1.
    In a table of queries, a label that the model has never seen has the missing code, and is listed in
    `unseen` as {attribute index: {row: label}}.
    """

    attributes: tuple[Column, ...]
    target: Column | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)
    unseen: Mapping[int, Mapping[int, Any]] = field(default_factory=dict)
    weights: Weights | None = None

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def __repr__(self) -> str:
        target = "no target" if self.target is None else f"target {self.target.name!r}"
        notes = ", with notes" if self.notes else ""
        return f"<Table: {len(self)} rows, {len(self.attributes)} attributes, {target}{notes}>"

    @property
    def columns(self) -> tuple[Column, ...]:
        """The attributes, then the target if there is one."""
        return self.attributes if self.target is None else (*self.attributes, self.target)

    @property
    def names(self) -> list[str]:
        """The attributes' names."""
        return [column.name for column in self.attributes]

    @property
    def row_weights(self) -> Weights:
        """`weights`, or 1 for every row."""
        return self.weights or Weights([1] * len(self))

    @cached_property
    def schema(self) -> tuple[Attribute, ...]:
        """The attributes' names and values."""
        return tuple(map(attribute_of, self.attributes))

    def take(self, rows: Sequence[int]) -> "Table":
        """The given rows. Every column keeps all its values, even those that the rows do not use."""
        unseen = {
            j: {new: labels[old] for new, old in enumerate(rows) if old in labels}
            for j, labels in self.unseen.items()
        }
        attributes = tuple(column.take(rows) for column in self.attributes)
        target = None if self.target is None else self.target.take(rows)
        weights = None if self.weights is None else self.weights.take(rows)
        return replace(self, attributes=attributes, target=target, unseen=unseen, weights=weights)

    def cells(self, attribute: int) -> list[Any]:
        """One attribute's labels (unseen ones too) or Fractions, with None where missing."""
        cells = self.attributes[attribute].cells()
        for row, label in self.unseen.get(attribute, {}).items():
            cells[row] = label
        return cells

    def rows(self) -> list[tuple[Any, ...]]:
        """The rows without their target: the X of `fit(X, y)`."""
        return list(self._zip([self.cells(j) for j in range(len(self.attributes))]))

    def labels(self) -> list[Any]:
        """The target of each row: the y of `fit(X, y)`."""
        return [None] * len(self) if self.target is None else self.target.cells()

    def query(self, row: int) -> Query:
        """One row as a learner reads it."""
        return tuple(
            self._code(j, column, row) if isinstance(column, Nominal) else column.cell(row)
            for j, column in enumerate(self.attributes)
        )

    def rounded_queries(self) -> Iterator[RoundedQuery]:
        """Every row as a learner screens it."""
        columns = enumerate(self.attributes)
        return self._zip([self._codes(j, c) if isinstance(c, Nominal) else c.floats for j, c in columns])

    def _code(self, attribute: int, column: Nominal, row: int) -> int | None:
        if column.codes[row] < len(column.values):
            return column.codes[row]
        return UNSEEN if row in self.unseen.get(attribute, ()) else None

    def _codes(self, attribute: int, column: Nominal) -> Sequence[int | None]:
        if not column.has_missing:
            return column.codes
        codes = pick([*range(len(column.values)), None], column.codes)
        for row in self.unseen.get(attribute, ()):
            codes[row] = UNSEEN
        return codes

    def _zip(self, columns: list[Any]) -> Iterator[tuple[Any, ...]]:
        return zip(*columns, strict=True) if columns else repeat((), len(self))


def attribute_of(column: Column) -> Attribute:
    """What a model keeps about a column."""
    if isinstance(column, Nominal):
        return Attribute(column.name, column.values)
    return Attribute(column.name, is_date=column.is_date)
