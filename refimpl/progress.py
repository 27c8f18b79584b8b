"""A line on the terminal that counts through a long run."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

PAUSE = 0.5
"""Seconds before the first count is shown, and between counts."""

WIDEST = 79
"""A line that wraps cannot be written over."""


class _Line:
    """The counts of the runs under way, outermost first. Runs within runs share the one line."""

    def __init__(self) -> None:
        self.counts: dict[object, str] = {}
        self.width, self.due = 0, 0.0

    def start(self, run: object, count: str) -> None:
        if not self.counts:
            self.due = monotonic() + PAUSE
        self.counts[run] = count

    def update(self, run: object, count: str) -> None:
        self.counts[run] = count
        if monotonic() >= self.due:
            text = "; ".join(self.counts.values())[:WIDEST].ljust(self.width)
            self.width, self.due = len(text), monotonic() + PAUSE
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def end(self, run: object) -> None:
        del self.counts[run]
        if self.width and not self.counts:
            print(f"\r{' ' * self.width}\r", end="", file=sys.stderr, flush=True)
            self.width = 0


_line = _Line()


def with_progress(items: Iterable[T], n_items: int | None, unit: str, activity: str) -> Iterator[T]:
    """The items. If they are slow to come and standard error is a terminal, it shows how many are done.

    `n_items` is how many will come, or None if that is not known.
    """
    if sys.stderr is None or not sys.stderr.isatty() or _is_worker():
        return iter(items)
    return _counted(items, n_items, unit, activity)


def _counted(items: Iterable[T], n_items: int | None, unit: str, activity: str) -> Iterator[T]:
    run, out_of = object(), "" if n_items is None else f" of {n_items}"
    _line.start(run, f"{activity}: 0{out_of} {unit}")
    try:
        for done, item in enumerate(items, 1):
            _line.update(run, f"{activity}: {done}{out_of} {unit}")
            yield item
    finally:
        _line.end(run)


def _is_worker() -> bool:
    """The line belongs to the main process. Every worker has already imported `multiprocessing`."""
    return "multiprocessing" in sys.modules and sys.modules["multiprocessing"].parent_process() is not None
