"""Remembers what a function gave. A dict is twice as quick to read as `lru_cache`."""

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")

MOST_ENTRIES = 1 << 16


class Memo(dict[Any, Result]):
    """`memo[x]` is `function(x)`, which is asked again only after the memo has filled up and been emptied."""

    def __init__(self, function: Callable[[Any], Result]) -> None:
        self.function = function

    def __missing__(self, key: Any) -> Result:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        found = self[key] = self.function(key)
        return found
