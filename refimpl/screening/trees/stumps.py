"""Screens OneR's stumps."""

from collections.abc import Sequence

from refimpl.exact import argmin
from refimpl.trees.baselines import Stump


def fewest_errors(stumps: Sequence[Stump]) -> list[Stump]:
    """They all part the same rows, so their counts of wrong rows are in the order of their errors."""
    return [stumps[i] for i in argmin([stump.errors for stump in stumps])]
