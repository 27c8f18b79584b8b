"""Results for those who work with arrays, without importing NumPy."""

import sys
from collections.abc import Hashable
from itertools import compress
from typing import Any

from refimpl.data.columns import pick
from refimpl.data.sheet import as_list, is_collection


class Labels(list[Any]):
    """A list of classes that also answers as an array of them does, with or without NumPy.

    >>> classes = Labels(["a", "b"])
    >>> classes == ["a", "b"], classes != "a", classes[[1, 1, 0]]
    (True, [False, True], ['b', 'b', 'a'])
    """

    def __eq__(self, other: object) -> Any:
        return [label == other for label in self] if isinstance(other, Hashable) else super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        return [label != other for label in self] if isinstance(other, Hashable) else super().__ne__(other)

    def __getitem__(self, index: Any) -> Any:
        if not is_collection(index):
            return super().__getitem__(index)
        positions = as_list(index, "the index")
        is_mask = all(type(position) is bool for position in positions)
        items = list(compress(self, positions)) if is_mask else pick(self, positions)
        return as_array(items) if is_array(index) else items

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
