"""Spares the growth of a large tree two costs that have nothing to do with the search for splits."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from refimpl.screening.trees.whole_rows import WholeRegressionRows, WholeRows
from refimpl.trees.greedy import StopRules
from refimpl.trees.rows import RegressionRows, Rows
from refimpl.trees.tree import Stop


@lru_cache(maxsize=4)
def remembered(rules: StopRules) -> Callable[[Rows], Stop | None]:
    """stop(n), asked once for each size, pure or not, and for each depth if that is limited."""
    known: dict[Hashable, Stop | None] = {}
    is_limited = rules.max_depth is not None

    def recall(rows: Rows) -> Stop | None:
        n = len(rows.indices)
        if type(rows) is WholeRows:
            key: Hashable = n, n in rows.totals, is_limited and rows.depth
        elif type(rows) is WholeRegressionRows:
            key = n, n < 2 or rows.is_pure, is_limited and rows.depth
        else:
            key = rows.weight(rows.totals), rows.scale, _is_pure(rows), is_limited and rows.depth
        try:
            return known[key]
        except KeyError:
            if len(known) > 1 << 12:
                known.clear()
            return known.setdefault(key, rules.stop(rows))

    return recall


def _is_pure(rows: Rows) -> bool:
    return rows.is_pure if isinstance(rows, RegressionRows) else sum(rows.totals) in rows.totals


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nodes make no cycles, and Python's search for those takes a third of a regression tree's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
