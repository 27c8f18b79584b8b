"""Many numbers side by side in one integer, so that one operation works on them all."""

from collections.abc import Iterable, Sequence
from itertools import count
from operator import lshift

FEW_PAIRS = 128
"""Up to here, one quick pass over the bytes for each pair beats one slow pass for all."""


def in_lanes(numbers: Iterable[int], width: int) -> int:
    """The numbers in lanes of so many bits, the first one lowest."""
    return sum(map(lshift, numbers, count(0, width)))


def pair_counts(labels: Sequence[int], n_classes: int, codes: Sequence[int], n_codes: int) -> list[list[int]]:
    """For each class, its rows with each code. It is empty if the pairs are too many for this way."""
    if not isinstance(codes, bytes) or n_classes * n_codes > FEW_PAIRS:
        return []
    # Byte by byte, class·n_codes + code. No byte carries, so one addition does them all.
    pairs = (int.from_bytes(labels) * n_codes + int.from_bytes(codes)).to_bytes(len(codes))
    return [list(map(pairs.count, range(c * n_codes, (c + 1) * n_codes))) for c in range(n_classes)]
