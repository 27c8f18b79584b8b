"""Equal-width discretisation of a table's numeric columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from refimpl.data.cells import is_collection
from refimpl.data.columns import Column, Nominal, Numeric, pack
from refimpl.data.dates import date_text
from refimpl.data.sheet import as_list, find_name
from refimpl.data.table import Table
from refimpl.data.targets import as_numbers
from refimpl.data.wording import listing
from refimpl.errors import InvalidInput
from refimpl.exact import exact_text
from refimpl.formulas import arguments as check
from refimpl.formulas import equal_width_edges, interval_index

MAX_BINS = 1000

Bins = int | Sequence[Hashable]


def discretise(table: Table, bins: Bins | Mapping[str, Bins] = 3, *, like: Table | None = None) -> Table:
    """The table with numbers replaced by the equal-width bin, closed on the right, that they fall in.

    `bins` is a count or the bins' labels, for every numeric attribute; or a dict of those by column,
    which may name the target too. Test rows take their edges from the training table that they are `like`.

    >>> from refimpl.data import make_table
    >>> table = discretise(make_table({"x": [0, 1, 2, 6]}), bins=3)
    >>> table.rows()
    [('(-inf, 2]',), ('(-inf, 2]',), ('(-inf, 2]',), ('(4, inf)',)]
    """
    if not isinstance(table, Table) or not isinstance(like, Table | None):
        raise InvalidInput("discretise takes a Table; see read_table and make_table")
    if not isinstance(bins, Mapping):
        bins = {column.name: bins for column in table.attributes if isinstance(column, Numeric)}
    binned: dict[str, Column] = {}
    for name, wanted in bins.items():
        column = _numeric(table, name)
        binned[column.name] = _equal_width(column, wanted, column if like is None else _numeric(like, name))
    attributes = tuple(binned.get(column.name, column) for column in table.attributes)
    target = None if table.target is None else binned.get(table.target.name, table.target)
    return replace(table, attributes=attributes, target=target)


def cut(column: Numeric, edges: Sequence[Fraction], labels: Sequence[Hashable]) -> Nominal:
    """A column of the intervals that its numbers fall in."""
    keys = sorted(set(column.keys) - {None})

    def interval(key: Any) -> int:
        return interval_index(column.exact(key), edges)

    # The formula finds the first key of each interval; the other keys need only be compared with those.
    starts = [bisect_left(keys, j, key=interval) for j in range(1, len(labels))]
    firsts = [keys[start] for start in starts if start < len(keys)]
    codes = (len(labels) if key is None else bisect_right(firsts, key) for key in column.keys)
    return Nominal(column.name, tuple(labels), pack(codes, len(labels)))


def _numeric(table: Table, name: str) -> Numeric:
    if table.target is not None and name == table.target.name:
        return as_numbers(table.target)
    numeric = [column for column in table.columns if isinstance(column, Numeric)]
    names = [column.name for column in numeric]
    place = find_name(str(name), names)
    if place is None:
        raise InvalidInput(
            f"bins: there is no numeric column {name!r}, only {listing(names) or 'nominal ones'}"
        )
    return numeric[place]


def _equal_width(column: Numeric, bins: Any, like: Numeric) -> Nominal:
    labels = as_list(bins, "bins") if is_collection(bins) else None
    n_bins = check.integer(bins if labels is None else len(labels), "bins", 1, MAX_BINS)
    if labels and len(set(labels)) < n_bins:
        raise InvalidInput(f"bins must have different labels, not {listing(labels)}")
    known = set(like.keys) - {None}
    # A constant column has no width to divide, and is one bin.
    edges = (
        equal_width_edges(like.exact(min(known)), like.exact(max(known)), n_bins) if len(known) > 1 else []
    )
    return cut(column, edges, labels[: len(edges) + 1] if labels else _interval_labels(edges, column.is_date))


def _interval_labels(edges: Sequence[Fraction], are_dates: bool) -> list[str]:
    ends = ["-inf", *map(date_text if are_dates else exact_text, edges), "inf"]
    return [f"({low}, {high}" + (")" if high == "inf" else "]") for low, high in pairwise(ends)]
