"""Reads query rows as they were given, where that is quicker than building a table of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, compress, cycle
from math import isfinite
from operator import attrgetter, call, not_
from typing import Any, Protocol

from refimpl.data import Attribute, Query, RoundedQuery, Table
from refimpl.data.align import align_row
from refimpl.data.sheet import as_list
from refimpl.errors import InvalidInput
from refimpl.exact import nearest_double

FEW_ROWS = 16

_is_date = attrgetter("is_date")


class GivenRows:
    """Rows given as lists, with the methods of a table of queries.

    Anything that its readers do not take, errors too, is left to `align`.
    """

    def __init__(self, rows: list[Any], rounded: list[RoundedQuery], schema: tuple[Attribute, ...]) -> None:
        self.rows, self._rounded, self._schema = rows, rounded, schema

    @classmethod
    def few(
        cls, X: Any, schema: tuple[Attribute, ...], readers: Sequence[Callable[[Any], Any]]
    ) -> "GivenRows | None":
        """A few well-formed rows.

        `readers` are the attributes' `rounded_reader`s, which take as long to find as a row takes to read.
        """
        try:
            rows = _lists(X, len(schema)) if len(X) <= FEW_ROWS else None
            return rows and cls(rows, [tuple(map(call, readers, row)) for row in rows], schema)
        except (InvalidInput, TypeError):
            return None

    @classmethod
    def unread(cls, X: Any, schema: tuple[Attribute, ...]) -> "GivenRows | None":
        """Rows whose labels are all text and whose numbers are all finite, so that none can be an error.

        They stand for their own rounded queries. That suits a tree, which reads only the cells on a path.
        """
        are_numbers = [attribute.values is None for attribute in schema]
        try:
            if any(map(_is_date, schema)) or not (rows := _lists(X, len(schema))):
                return None
            if all(are_numbers):
                total = sum(chain.from_iterable(rows), 0.0)
            elif any(are_numbers):
                cells = list(chain.from_iterable(rows))
                total = sum(compress(cells, cycle(are_numbers)), 0.0)
                "".join(compress(cells, cycle(map(not_, are_numbers))))
            else:
                total = float(max(map(len, map("".join, rows))))
        except (TypeError, ValueError, OverflowError):
            return None
        # A float plus a Decimal is an error, and plus one of NumPy's numbers it is NumPy's.
        return cls(rows, rows, schema) if type(total) is float and isfinite(total) else None

    def __len__(self) -> int:
        return len(self.rows)

    def query(self, row: int) -> Query:
        return align_row(self.rows[row], self._schema)

    def rounded_queries(self) -> list[RoundedQuery]:
        return self._rounded


def _lists(X: Any, width: int) -> Any:
    """The rows of a matrix, or of a list of lists or tuples, if they have this width."""
    if type(X).__name__ == "ndarray" and X.ndim == 2:
        X = X.tolist() if X.dtype.itemsize >= 8 and X.dtype.kind != "M" else as_list(X, "X")
    are_lists = type(X) is list and set(map(type, X)) <= {list, tuple}
    return X if are_lists and set(map(len, X)) == {width} else None


Queries = Table | GivenRows


class Readable(Protocol):
    """Queries, both exact and rounded."""

    def __len__(self) -> int: ...

    def query(self, row: int) -> Query: ...

    def rounded_queries(self) -> Iterable[RoundedQuery]: ...


class ExactRows:
    """Exact queries, with the methods of a table of them."""

    def __init__(self, queries: Sequence[Query]) -> None:
        self._queries = queries

    def __len__(self) -> int:
        return len(self._queries)

    def query(self, row: int) -> Query:
        return self._queries[row]

    def rounded_queries(self) -> list[RoundedQuery]:
        return [
            tuple([nearest_double(x) if isinstance(x, Fraction) else x for x in row]) for row in self._queries
        ]
