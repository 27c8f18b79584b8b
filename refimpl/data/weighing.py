"""Giving rows the weights that a user passes or names, and leaving out those that weigh nothing."""

from dataclasses import replace
from itertools import accumulate
from math import lcm
from typing import Any, TypeVar

from refimpl.data.columns import Weights
from refimpl.data.encode import Cells
from refimpl.data.sheet import Sheet, as_list
from refimpl.data.table import Table
from refimpl.data.wording import counted
from refimpl.errors import InvalidInput
from refimpl.exact import show

AnyRows = TypeVar("AnyRows", Sheet, Table)

HEAVIEST = 10**18
MOST_BITS = 4096
"""The limit on the weights' common denominator. Any doubles stay far below it."""


def read_weights(cells: Cells) -> Weights | None:
    """The weights in a column's cells; None if they are all 1."""
    name, origin = cells.name, cells.origin
    column = Cells(name, [int(c) if type(c) is bool else c for c in cells.given], origin).numeric()
    for row, key in enumerate(column.keys):
        if key is None:
            raise origin.error_at(row, name, "the weight is missing; 0 leaves a row out")
        if not 0 <= key <= HEAVIEST:
            rule = "negative" if key < 0 else f"over {HEAVIEST:.0e}"
            weight = show(column.exact(key), ".6g")
            raise origin.error_at(row, name, f"a weight cannot be {rule}, as {weight} is")
    denominators = {key.denominator for key in column.keys if not isinstance(key, float)}
    if any(common.bit_length() > MOST_BITS for common in accumulate(denominators, lcm)):
        raise origin.error(f"the weights' common denominator passes {MOST_BITS:,} bits; round them")
    return None if set(column.keys) <= {1} else Weights(column.units, column.scale)


def weights_of(X: Any) -> Weights | None:
    """The weights that rows in any form carry with them."""
    return X.weights if isinstance(X, Table | Sheet) else None


def with_weights(rows: AnyRows, weights: Any) -> AnyRows:
    """The rows with these weights: a list of them, or a column's Cells. None leaves the rows as they are."""
    if weights is None:
        return rows
    if not isinstance(weights, Cells):
        weights = Cells("sample_weight", as_list(weights, "sample_weight"))
    if len(weights.given) != len(rows):
        raise InvalidInput(f"X has {counted(len(rows), 'row')}, but sample_weight has {len(weights.given)}")
    if rows.weights is not None:
        raise InvalidInput("the rows have weights of their own already; give them only one way")
    return replace(rows, weights=read_weights(weights))


def without_weightless(rows: AnyRows) -> AnyRows:
    """The rows that weigh more than 0."""
    if rows.weights is None or all(rows.weights.units):
        return rows
    kept = [row for row, units in enumerate(rows.weights.units) if units]
    if not kept:
        raise InvalidInput("every row's weight is zero, so no row counts")
    note = f"{len(rows) - len(kept)} of {len(rows)} rows have weight 0 and are left out"
    return replace(rows.take(kept), notes=(*rows.notes, note))
