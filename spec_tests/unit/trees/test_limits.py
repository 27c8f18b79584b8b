"""Both sides of the optimal tree's limits, with the steps counted by hand."""

from dataclasses import replace

import pytest

from refimpl import InvalidInput
from refimpl.data.columns import Weights
from refimpl.trees import optimal_size as size
from spec_tests.unit.trees.made_up import Data


def table(cells, n_values):
    return Data([[cell] for cell in cells * 3], [0] * 3 * len(cells), [n_values], 2).table


@pytest.mark.parametrize(
    ("cells", "n_values", "depth", "steps"),
    [
        ([0, 1, 2], 3, 2, 6 + 6 * 6),  # six subsets, and each of them is split again
        ([0, 1, 2, 3], 4, 1, 14),
        ([0, 1], 2, 3, 2 + 2 * 2),  # two values allow only one test on a path
        ([0, 1, 2], None, 3, 4 + 4 * 4 + 16 * 4),  # two thresholds, with two sides each
        ([0, 1], None, 3, 2 + 2 * 2),
        ([0, 1, None], None, 1, 8),  # the missing values may join either side
    ],
)
def test_a_search_of_exactly_the_most_steps_is_allowed(monkeypatch, cells, n_values, depth, steps):
    monkeypatch.setattr(size, "MOST_STEPS", steps)
    size.check_size(table(cells, n_values), depth, binary=True)
    monkeypatch.setattr(size, "MOST_STEPS", steps - 1)
    with pytest.raises(InvalidInput, match=f"allows max_depth={min(depth, len(cells)) - 1} here"):
        size.check_size(table(cells, n_values), depth, binary=True)


def test_splits_of_exactly_the_most_bits_are_allowed(monkeypatch):
    twelve_rows_and_seven_splits = table([0, 1, 2, 3], 4)
    monkeypatch.setattr(size, "MOST_BITS", 12 * 7)
    size.check_size(twelve_rows_and_seven_splits, 1, binary=True)
    monkeypatch.setattr(size, "MOST_BITS", 12 * 7 - 1)
    with pytest.raises(InvalidInput, match="512 MiB"):
        size.check_size(twelve_rows_and_seven_splits, 1, binary=True)


def test_twenty_values_may_be_split_into_subsets_and_no_more():
    size.check_size(table(list(range(20)), 20), 1, binary=True)
    with pytest.raises(InvalidInput, match="at most 20 values"):
        size.check_size(table(list(range(21)), 21), 1, binary=True)


@pytest.mark.parametrize(
    ("n_classes", "weights", "screened", "steps"),
    [
        (2, None, False, 2 * 24 * (60 + 27 // 4)),  # both sides of every threshold
        (8, None, True, 2 * 18 * 2),  # 2·⌊√(24·4)⌋ thresholds are visited, and 8 classes double the cost
        (8, [5] + [1] * 26, True, 2 * 18 * 2 * 3),  # 5 has three binary digits
    ],
)
def test_classes_weights_and_screening_change_the_steps(monkeypatch, n_classes, weights, screened, steps):
    rows = Data([[x % 25] for x in range(27)], [x % n_classes for x in range(27)], [None], n_classes).table
    rows = replace(rows, weights=weights and Weights.reduced(weights, 1))
    monkeypatch.setattr(size, "MOST_STEPS", steps)
    size.check_size(rows, 1, False, screened)
    monkeypatch.setattr(size, "MOST_STEPS", steps - 1)
    with pytest.raises(
        InvalidInput, match=f"max_depth=0 here{'' if screened else ' without screening'}; use"
    ):
        size.check_size(rows, 1, False, screened)


def test_few_rows_have_no_more_sets_than_subsets(monkeypatch):
    """Three rows have 2³ subsets, fewer than the 4·4 paths of two tests."""
    rows = Data([[0], [1], [2]], [0, 1, 0], [None], 2).table
    monkeypatch.setattr(size, "MOST_STEPS", 4 + 4 * 4 + 8 * 4)
    size.check_size(rows, 3, binary=True)


@pytest.mark.parametrize(
    ("cells", "n_values", "branches"),
    [([0, 1, 2], 3, 6), (list(range(10)), None, 18)],
    ids=["subsets", "cuts"],
)
def test_a_search_is_quick_up_to_a_500th_of_the_most_steps(monkeypatch, cells, n_values, branches):
    rows = table(cells, n_values)
    most = 500 * branches * (60 + len(rows) // 4)
    for limit, is_quick in (most, True), (most - 1, False):
        monkeypatch.setattr(size, "MOST_STEPS", limit)
        assert size.is_quick_unscreened(rows, 1, binary=True) == is_quick
