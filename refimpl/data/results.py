"""Results for those who work with arrays, without importing NumPy."""

import sys
from collections.abc import Hashable
from itertools import compress
from typing import Any

from refimpl.data.cells import is_collection
from refimpl.data.columns import pick
from refimpl.data.sheet import as_list


class Matches(list[bool]):
    """Which classes a comparison holds for. In an `if`, it says whether it holds for the list as a whole."""

    def __init__(self, matches: list[bool], as_a_whole: bool) -> None:
        super().__init__(matches)
        self._as_a_whole = as_a_whole

    def __bool__(self) -> bool:
        return self._as_a_whole


class Labels(list[Any]):
    """A list of classes that also answers as an array of them does, with or without NumPy.

    >>> classes = Labels(["a", "b"])
    >>> classes == ["a", "b"], classes != "a", classes[[1, 1, 0]], bool(classes == "z")
    (True, [False, True], ['b', 'b', 'a'], False)
    """

    def __eq__(self, other: object) -> Any:
        if not self._is_label(other):
            return super().__eq__(other)
        same = [label in {other} for label in self]  # unlike ==, this is a bool for NumPy's and pandas' too
        return Matches(same, all(same))

    def __ne__(self, other: object) -> Any:
        if not self._is_label(other):
            return super().__ne__(other)
        differ = [label not in {other} for label in self]
        return Matches(differ, any(differ))

    def _is_label(self, other: object) -> bool:
        """A collection, such as a tuple, is a label only if it is one of these."""
        if is_collection(other):
            return any(type(label) is type(other) and label == other for label in self)
        return isinstance(other, Hashable)

    def __getitem__(self, index: Any) -> Any:
        if not is_collection(index):
            found = super().__getitem__(index)
            return Labels(found) if isinstance(index, slice) else found
        if is_array(index):
            return as_array(self)[index]
        positions = as_list(index, "the index")
        if set(map(type, positions)) != {bool}:
            return Labels(pick(self, positions))
        if len(positions) != len(self):
            raise IndexError(f"the mask must have {len(self)} entries, not {len(positions)}")
        return Labels(compress(self, positions))

    def copy(self) -> "Labels":
        return Labels(self)

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def tolist(self) -> list[Any]:
        return list(self)


def as_array(items: list[Any]) -> Any:
    """An array of the items. NumPy would turn a mix of words and numbers into words, and tuples into rows."""
    numpy = sys.modules["numpy"]
    kinds = set(map(type, items))
    if kinds <= {int, float} or (len(kinds) == 1 and not issubclass(kinds.pop(), tuple)):
        return numpy.array(list(items))
    return numpy.fromiter(items, dtype=object, count=len(items))


def is_array(data: object) -> bool:
    """Whether the data is an array, a series or a frame."""
    return not isinstance(data, list) and (hasattr(data, "shape") or hasattr(data, "__array__"))
