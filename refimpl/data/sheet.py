"""Cells as they arrived, from Python or from a file, before any column has a type.

Arrays and data frames are told by their methods, so that none of their libraries is needed.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import chain
from os import PathLike
from typing import Any, Literal

from refimpl.data.cells import fold, is_collection, is_missing
from refimpl.data.columns import Nominal, Weights, pick
from refimpl.data.encode import Cells
from refimpl.data.table import Table
from refimpl.data.wording import IN_PYTHON, Origin, counted
from refimpl.errors import InvalidInput

Declared = tuple[Hashable, ...] | Literal["nominal", "numeric", "inferred", "date"]
"""A column's values in order, or its type. "inferred" is numeric, though nobody has declared it so."""

_NARROW_FLOATS = {"float32": "float32", "float": "float32", "float16": "float16", "halffloat": "float16"}
"""NumPy's name for each type that is narrower than a double. Arrow's "float" is single."""


@dataclass(frozen=True)
class Sheet:
    """Untyped columns of equal length. `names` is None where the input has only positions."""

    names: Sequence[str] | None
    columns: Sequence[Sequence[Any]]
    n_rows: int
    origin: Origin = IN_PYTHON
    declared: Mapping[int, Declared] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    weights: Weights | None = None
    sparse: bool = False
    """The rows were dicts, so a column that none of them mentions is missing, not forgotten."""
    decimal_mark: Callable[[], str] | None = None
    """Finds a delimited file's mark, which takes a pass over its cells."""

    def __post_init__(self) -> None:
        _require_distinct(self.names or (), self.origin)

    def __len__(self) -> int:
        return self.n_rows

    def cells(self, column: int) -> Cells:
        """One column of a sheet that has names."""
        return Cells((self.names or ())[column], self.columns[column], self.origin)

    def take(self, rows: Sequence[int]) -> "Sheet":
        """The given rows. An error still points at where they were."""
        return replace(
            self,
            columns=LazyColumns(len(self.columns), lambda j: pick(self.columns[j], rows)),
            n_rows=len(rows),
            origin=self.origin._replace(lines=pick(self.origin.lines or range(self.n_rows), rows)),
            weights=self.weights and self.weights.take(rows),
        )

    def with_missing(self, missing: Sequence[Any]) -> "Sheet":
        """The sheet in which these cells are missing too."""

        def blanked(j: int) -> list[Any]:
            return [None if is_missing(cell) or cell in missing else cell for cell in self.columns[j]]

        return replace(self, columns=LazyColumns(len(self.columns), blanked)) if missing else self


class LazyColumns(Sequence[list[Any]]):
    """Columns that are made when they are asked for, so that only one at a time takes memory."""

    def __init__(self, width: int, make: Callable[[int], list[Any]]) -> None:
        self._positions, self._make = range(width), make

    def __len__(self) -> int:
        return len(self._positions)

    def __getitem__(self, column: Any) -> Any:
        return self._make(self._positions[column])


def _require_distinct(names: Sequence[str], origin: Origin) -> None:
    if len(set(names)) < len(names):
        name, count = Counter(names).most_common(1)[0]
        raise origin.error(f"{count} columns are named {name!r}; give each its own name")


def default_names(width: int) -> list[str]:
    """The names of columns that have none."""
    return [f"x{j}" for j in range(width)]


def find_name(name: str, names: Sequence[str]) -> int | None:
    """The place of a name: as spelled, or regardless of case and padding if that leaves just one."""
    if name in names:
        return names.index(name)
    alike = [j for j, other in enumerate(names) if fold(other) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def sheet_of(X: Any) -> Sheet:
    """The columns of X: a table, a frame, a 2-D array, a dict of columns, or rows that are lists or dicts.

    A flat list, such as a list of documents, is one column.
    """
    if isinstance(X, Sheet):
        return X
    if isinstance(X, Table):
        return _sheet_of_table(X)
    if hasattr(type(X), "collect"):
        raise InvalidInput("X is a lazy frame; pass X.collect()")
    if hasattr(X, "columns"):
        return _sheet_of_frame(X)
    if hasattr(X, "toarray"):
        X = X.toarray()
    X = _unwrapped(X)
    if isinstance(X, Mapping):
        return _sheet_of_columns(X)
    if getattr(X, "ndim", None) == 2:
        return Sheet(None, as_list(X.T, "X"), len(X))
    return _sheet_of_rows(as_list(X, "X"))


def _unwrapped(data: Any) -> Any:
    """The array behind an object that offers nothing but NumPy's array protocol."""
    is_bare = hasattr(data, "__array__") and not isinstance(data, Iterable) and not hasattr(data, "columns")
    return data.__array__() if is_bare else data


def has_columns(item: Any) -> bool:
    """Whether something is a table, a frame or a 2-D array."""
    return len(getattr(item, "shape", ())) == 2 or isinstance(item, Table)


def as_list(items: Any, name: str) -> Sequence[Any]:
    """A list, tuple, iterator, array or series as a sequence of Python's own values."""
    if isinstance(items, list | tuple):
        return items
    items = _unwrapped(items)
    if isinstance(items, str | PathLike):
        raise InvalidInput(
            f"{name} must be a list, not text" + "; to read a file, use read_table" * (name == "X")
        )
    if isinstance(items, Mapping | Set | bytes) or not is_collection(items):
        raise InvalidInput(f"{name} must be a list or an array, not {type(items).__name__}")
    kind = _type_name(items)
    if kind in _NARROW_FLOATS:
        return _shortest_decimals(items, _NARROW_FLOATS[kind])
    if kind == "datetime64" and not hasattr(items, "isna"):
        # NumPy's own list would hold bare nanoseconds, and its text for a month has no day.
        items = items.astype("datetime64[D]") if str(items.dtype).endswith(("[Y]", "[M]")) else items
        return _python_values(items.astype(str))
    return _python_values(items)


def _type_name(items: Any) -> str:
    """The first word of the type of an array or of a frame's column, such as "float32" or "category"."""
    kind = items.dtype if hasattr(items, "dtype") else getattr(items, "type", "")
    return re.split(r"\W", str(getattr(kind, "subtype", kind)), maxsplit=1)[0].lower()


def _python_values(items: Any) -> list[Any]:
    for method in ("tolist", "to_pylist", "to_list"):
        if hasattr(items, method):
            return list(getattr(items, method)())
    return list(items)


def _shortest_decimals(items: Any, narrow: str) -> list[Any]:
    """Each float as the decimal that it prints as. Simply widened, float32(0.3) is 0.30000001192092896."""
    try:
        numpy = import_module("numpy")
    except ImportError:
        raise InvalidInput(f"reading {narrow} takes NumPy; install it, or cast the column to text") from None
    if not isinstance(items, numpy.ndarray):
        items = numpy.array([None if is_missing(cell) else cell for cell in _python_values(items)], narrow)
    return _python_values(items.astype(str).astype(float))


def target_cells(y: Any) -> Cells:
    """The cells of y, under its name if it has one. A frame or an array of one column will do."""
    y = _unwrapped(y)
    if not has_columns(y):
        name = getattr(y, "name", None)
        return Cells("" if name is None else str(name), as_list(y, "y"))
    sheet = sheet_of(y)
    if len(sheet.columns) != 1:
        raise InvalidInput(f"y must be one column, but it has {len(sheet.columns)}")
    return Cells(sheet.names[0] if sheet.names else "", sheet.columns[0])


def plain_row(row: Any, name: str) -> Mapping[Any, Any] | Sequence[Any]:
    """One row as a mapping, if its cells have names, or else as a sequence."""
    if isinstance(row, Mapping):
        return row
    if not is_collection(row):
        raise InvalidInput(f"{name} must be a list or a dict of cells, not {row!r}")
    cells = as_list(row, name)
    if hasattr(row, "keys") and list(row.keys()) != list(range(len(cells))):
        return dict(zip(row.keys(), cells, strict=True))
    return cells


def _sheet_of_table(table: Table) -> Sheet:
    """A table's cells and types. The target becomes the last column."""
    columns: list[Sequence[Any]] = []
    declared: dict[int, Declared] = {}
    for j, column in enumerate(table.columns):
        if isinstance(column, Nominal):
            columns.append(table.cells(j) if j in table.unseen else column.cells())
            declared[j] = column.values
        else:
            columns.append(column.given or column.keys)
            declared[j] = "date" if column.is_date else "inferred" if column.inferred else "numeric"
    names = [column.name for column in table.columns]
    return Sheet(names, columns, len(table), declared=declared, weights=table.weights)


def _sheet_of_frame(frame: Any) -> Sheet:
    """A frame of pandas or polars, or a table of Arrow. Each gives a column by its name."""
    labels = list(frame.column_names if hasattr(type(frame), "column_names") else frame.columns)
    names = list(map(str, labels))
    _require_distinct(names, IN_PYTHON)
    series = [frame[label] for label in labels]
    declared = {j: kind for j, column in enumerate(series) if (kind := _categories(column)) is not None}
    columns = [as_list(column, "X") for column in series]
    # A frame made from a bare array has positions for names.
    positional = labels == list(range(len(labels)))
    return Sheet(None if positional else names, columns, len(frame), declared=declared)


def _categories(column: Any) -> Declared | None:
    """What a categorical column declares. Only pandas' categories and polars' Enum list their values."""
    kind = _type_name(column)
    if kind in ("category", "enum"):
        return tuple(_python_values(column.dtype.categories))
    return "nominal" if kind in ("categorical", "dictionary") else None


def _sheet_of_columns(X: Mapping[Any, Any]) -> Sheet:
    if not all(map(is_collection, X.values())):
        raise InvalidInput("X is a single row; pass a list of rows, as in [row]")
    columns = [as_list(cells, f"column {name!r}") for name, cells in X.items()]
    lengths = sorted(set(map(len, columns))) or [0]
    if len(lengths) > 1:
        raise InvalidInput(f"the columns of X differ in length: from {lengths[0]} to {lengths[-1]} cells")
    return Sheet(list(map(str, X)), columns, lengths[0])


def _sheet_of_rows(rows: Sequence[Any]) -> Sheet:
    if not set(map(type, rows)) <= {list, tuple}:
        if not any(map(is_collection, rows)):
            return Sheet(None, [rows], len(rows))
        rows = [plain_row(row, f"row {i} of X") for i, row in enumerate(rows)]
        if any(isinstance(row, Mapping) for row in rows):
            return _sheet_of_dicts(rows)
    width = len(rows[0]) if rows else 0
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != width)
        raise InvalidInput(f"row {i} of X has {counted(len(rows[i]), 'cell')}, but row 0 has {width}")
    cells = list(chain.from_iterable(rows))
    return Sheet(None, [cells[j::width] for j in range(width)], len(rows))


def _sheet_of_dicts(rows: Sequence[Any]) -> Sheet:
    if not all(isinstance(row, Mapping) for row in rows):
        raise InvalidInput("the rows of X must be all lists or all dicts")
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    columns = [[row.get(name) for row in rows] for name in names]
    return Sheet(list(map(str, names)), columns, len(rows), sparse=True)
