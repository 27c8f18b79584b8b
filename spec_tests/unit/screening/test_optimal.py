"""The screen of the optimal tree keeps just the best splits, and prices few of the others."""

from fractions import Fraction as F
from random import Random

import pytest

from refimpl.screening.trees import optimal
from refimpl.screening.trees.optimal import Multiway, ScreenedOptimalSearch
from refimpl.trees.optimal import OptimalSearch
from refimpl.trees.tree import Stop
from spec_tests.unit.screening.nodes import in_a_line, random_root, root_of, some_of


def check(root, max_depth=1, leaf_cost=F(0), binary=False, rows=None):
    plain, screened = (s(root, max_depth, leaf_cost, binary) for s in (OptimalSearch, ScreenedOptimalSearch))
    for attributes in plain.attributes, plain.attributes[-1:]:
        expected = plain.best_splits(rows or root, attributes)
        assert screened.best_splits(rows or root, attributes) == expected
    return expected


@pytest.mark.parametrize(
    "seed", [*range(24), *(pytest.param(s, marks=pytest.mark.deep) for s in range(24, 300))]
)
def test_just_the_best_splits_are_kept(seed):
    pick = Random(seed).choice
    shape = {"heaviest": pick([1, 9]), "missing": pick([0, 0.3]), "spread": 4, "noise": 1}
    root = random_root("error", seed, 7, [pick([3, 4, None]), pick([3, None])], pick([2, 3]), **shape)
    options = pick([F(0), F(1, 20), F(2, 7)]), pick([False, True])
    check(root, 1 + seed % 2, *options)
    check(root, 2, *options, rows=some_of(root, [0, 2, 3, 6]))


@pytest.mark.parametrize("n_values", [None, 2])
def test_fourteen_attributes_that_tie_or_whose_last_is_best(n_values):
    for last, expected in ([0, 1, 1], range(14)), ([0, 0, 1], [13]):
        root = root_of(
            [[x] * 13 + [z] for x, z in zip([0, 1, 1], last, strict=True)], [0, 0, 1], [n_values] * 14, 2
        )
        best = ScreenedOptimalSearch(root, 1, F(0), False).best_splits(root, range(14))
        assert [split.attribute for split in best] == list(expected)


def test_a_branch_may_need_the_last_of_many_attributes():
    root = root_of([[a, *[0] * 12, b] for a in (0, 1) for b in (0, 1, 2)], [0, 0, 1, 1, 1, 0], None, 2)
    assert [split.thresholds for split in check(root, 2)] == [(F(3, 2),)]


def test_many_cuts_classes_and_digits_of_weights():
    assert len(check(in_a_line(range(16), 16))) == 15
    assert len(check(in_a_line([*range(14), 13, 13], 14))) == 13
    assert check(in_a_line([0, 1, 0, 1], 2, [1, 2**15, 2**16, 2**17]))[0].thresholds == (F(5, 2),)
    equal = root_of([[0]] * 14 + [[1], [2]], [0] * 12 + [1] * 4, None, 2, [1] * 12 + [9, 9, 1, 1])
    assert len(check(equal)) == 2


@pytest.mark.parametrize("n_values", [14, 114, 115, 300])
@pytest.mark.parametrize("leaf_cost", [F(0), F(1, 200), F(1, 20)])
def test_empty_branches_are_leaves_unless_they_are_too_many(n_values, leaf_cost):
    X = [[i if i < 14 else None, int(i in (0, 2, 4))] for i in range(15)]
    root = root_of(X, [i % 2 for i in range(15)], [n_values, 2], 2)
    check(root, 1, leaf_cost)


@pytest.mark.parametrize("n_values", [5, 300])
def test_many_subsets_that_tie(n_values):
    root = root_of([[i] for i in range(5)], range(5), [n_values], 5)
    assert len(check(root, binary=True)) == 15


def test_no_splits_where_the_rows_are_alike():
    assert check(root_of([[0, 0, None]] * 2, [0, 1], [2, None, None], 2)) == []


def test_the_stop_rules_know_the_depth():
    root = in_a_line([0, 1], 2)
    search = ScreenedOptimalSearch(root, 1, F(0), False)
    assert [search.stop(root), search.stop(some_of(root, [0, 1]))] == [None, Stop.MAX_DEPTH]


def test_a_price_is_j_in_units_that_outnumber_any_trees_leaves_plus_the_leaves():
    """Fewer than 4 splits, each with up to 9 + 1 branches, make under 2·4·(9 + 2) leaves."""
    root = root_of([[0] * 13 + [i] for i in range(4)], [0, 0, 0, 1], [None] * 13 + [9], 2, [2, 2, 2, 3])
    search = ScreenedOptimalSearch(root, 1, F(2, 7), False)
    assert search._least_price(0b1111, 0) == (F(3, 9) + F(2, 7)) * 9 * 7 * 88 + 1


@pytest.mark.parametrize(("leaf_cost", "n_searches"), [(F(1, 3), 0), (F(1, 4), 1)])
def test_rows_are_searched_once_and_only_if_two_leaves_could_cost_less(spy, leaf_cost, n_searches):
    search = ScreenedOptimalSearch(in_a_line([0, 0, 1], 2), 2, leaf_cost, False)
    calls = spy(search, "_splits")
    assert search._least_price(0b111, 1) == search._least_price(0b111, 1)
    assert len(calls) == n_searches


def priced(monkeypatch, price):
    """A search in which a leaf costs 1 and any rows cost what is given, and the rows that it has priced."""
    search, asked = ScreenedOptimalSearch(in_a_line([0, 1], 2), 1, F(0), False), []
    monkeypatch.setattr(search, "_least_price", lambda rows, depth: asked.append(rows) or price(rows))
    return search, asked


@pytest.mark.parametrize(("limit", "n_priced"), [(3, 0), (4, 1), (7, 1), (8, 2), (15, 3), (16, 3)])
def test_a_branch_for_each_value_is_given_up_once_it_passes_the_limit(monkeypatch, limit, n_priced):
    search, asked = priced(monkeypatch, lambda rows: 5)
    found = list(search._across(Multiway([1, 2, 8], missing=4), 0b111, 1, limit))
    assert (found, len(asked)) == ([(16, None)] * (limit == 16), n_priced)


def test_bisection_rules_out_whole_stretches(monkeypatch):
    """A side costs the square of its rows, so the middle cut is best, and is tried first."""
    search, asked = priced(monkeypatch, lambda rows: rows.bit_count() ** 2)
    chain = [2**k - 1 for k in range(1, 64)]
    assert list(search._along(chain, 2**64 - 1, 1, 10**9, step=0)) == [(2 * 32**2, 2**32 - 1)]
    assert len(asked) == len(set(asked)) < len(chain)
    for limit, n_priced in (1, 0), (2, 2):
        asked.clear()
        assert (list(search._along(chain, 2**64 - 1, 1, limit, step=0)), len(asked)) == ([], n_priced)


@pytest.mark.parametrize(("step", "n_found"), [(0, 3), (1, 1)])
def test_each_split_found_lowers_the_limit(monkeypatch, step, n_found):
    search, _ = priced(monkeypatch, lambda rows: 5)
    search._choices = [[[1, 3], [7]]]
    assert [price for price, _ in search._splits(15, 1, 0, 99, step)] == [10] * n_found
    assert len(list(search._splits(15, 1, 0, 99))) == 1


def test_progress_is_counted_in_attributes(spy):
    root, calls = root_of([[0, 0], [1, 1]], [0, 1], None, 2), spy(optimal, "with_progress")
    ScreenedOptimalSearch(root, 1, F(0), False).best_splits(root, iter([0, 1]))
    assert calls == [([0, 1], 2, "attributes", "searching")]


@pytest.mark.parametrize("leaf_cost", [F(0), F(1, 9)])
def test_late_classes(leaf_cost):
    assert check(in_a_line([12, 13, 12, 12, 13, 14], 15, [50, 99, 70, 80, 90, 60]), 2, leaf_cost)


def test_the_missing_rows_may_go_left_of_a_late_cut():
    root = root_of([[x] for x in [*range(16), None]], [0] * 14 + [1, 1, 0], None, 2)
    assert check(root) == [(0, (F(27, 2),), 0, False)]


@pytest.mark.parametrize("n_values", [14, 300])
def test_the_last_of_many_values_may_be_the_impure_one(n_values):
    X = [[min(i, 13), int(i < 15)] for i in range(17)]
    root = root_of(X, [0] * 15 + [1] * 2, [n_values, 15], 2)
    assert [
        split.attribute for split in ScreenedOptimalSearch(root, 1, F(0), False).best_splits(root, [0, 1])
    ] == [1]


def test_a_subset_of_thirteen_values():
    root = root_of([[i] for i in range(14)], [0] * 13 + [1], [14], 2)
    (split,) = ScreenedOptimalSearch(root, 1, F(0), True).best_splits(root, [0])
    assert split.groups == (tuple(range(13)), (13,))


def test_one_attribute_may_lower_the_price_many_times():
    """With each cut in a chain of its own, each of the first fifteen has one error fewer."""
    root = root_of([[i, i] for i in range(31)], [0] * 15 + [1] * 16, None, 2)
    search = ScreenedOptimalSearch(root, 1, F(0), False)
    search._choices = [[[2**k - 1] for k in range(1, 31)], []]
    assert search.best_splits(root, [0, 1]) == [(0, (F(29, 2),), None, False)]
    assert search._least_price(2**31 - 1, 1) == 2
