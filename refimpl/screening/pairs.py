"""Counts the pairs of a class and a code in two whole columns."""

from collections.abc import Sequence

FEW_PAIRS = 128
"""Up to here, one quick pass over the bytes for each pair beats one slow pass for all."""


def pair_counts(labels: Sequence[int], n_classes: int, codes: Sequence[int], n_codes: int) -> list[list[int]]:
    """For each class, its rows with each code. It is empty if the pairs are too many for this way."""
    if not isinstance(codes, bytes) or n_classes * n_codes > FEW_PAIRS:
        return []
    # Byte by byte, class·n_codes + code. No byte carries, so one addition does them all.
    pairs = (int.from_bytes(labels) * n_codes + int.from_bytes(codes)).to_bytes(len(codes))
    return [list(map(pairs.count, range(c * n_codes, (c + 1) * n_codes))) for c in range(n_classes)]
