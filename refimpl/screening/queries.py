"""Reads a few query rows as they are, which is quicker than building a table of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from operator import call
from typing import Any, Protocol

from refimpl.data import Attribute, Query, RoundedQuery, Table
from refimpl.data.align import align_row
from refimpl.data.sheet import as_list
from refimpl.errors import InvalidInput
from refimpl.exact import nearest_double

FEW_ROWS = 16


class FewRows:
    """Rows given as lists, with the methods of a table of queries."""

    def __init__(self, rows: list[Any], rounded: list[RoundedQuery], schema: tuple[Attribute, ...]) -> None:
        self._rows, self._rounded, self._schema = rows, rounded, schema

    @classmethod
    def of(
        cls, X: Any, schema: tuple[Attribute, ...], readers: Sequence[Callable[[Any], Any]]
    ) -> "FewRows | None":
        """None unless X is a few well-formed rows. Anything else, errors too, is left to `align`.

        `readers` are the attributes' `rounded_reader`s, which take as long to find as a row takes to read.
        """
        if type(X).__name__ == "ndarray" and X.ndim == 2 and len(X) <= FEW_ROWS:
            X = X.tolist() if X.dtype.itemsize >= 8 and X.dtype.kind != "M" else as_list(X, "X")
        if type(X) is not list or len(X) > FEW_ROWS:
            return None
        rounded = []
        try:
            for row in X:
                if type(row) not in (list, tuple) or len(row) != len(schema):
                    return None
                rounded.append(tuple(map(call, readers, row)))
        except (InvalidInput, TypeError):
            return None
        return cls(X, rounded, schema)

    def __len__(self) -> int:
        return len(self._rows)

    def query(self, row: int) -> Query:
        return align_row(self._rows[row], self._schema)

    def rounded_queries(self) -> list[RoundedQuery]:
        return self._rounded


Queries = Table | FewRows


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
