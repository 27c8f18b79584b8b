"""The rows at a node, and the plain search among their splits."""

import random
from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.trees import subsets
from refimpl.trees.candidates import Search
from refimpl.trees.rows import Rows
from refimpl.trees.tree import NominalSplit, NumericSplit
from spec_tests.independent.trees import best_splits
from spec_tests.unit.trees.made_up import Data, from_tables, plain_split, random_data


def best(data, criterion, binary=False, least=1):
    search = Search(data.table, criterion, binary, least)
    candidates = search.candidates(Rows.of(data.table))
    return [plain_split(candidate.split) for candidate in candidates and search.best(candidates)]


def brute_force(data, *options):
    return best_splits(range(len(data.y)), *data[:3], *options)[1]


@pytest.mark.parametrize("name", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("least", [2, 6, 7])
def test_a_cut_leaves_enough_rows_on_both_sides(name, least):
    for seed in range(4):
        data = random_data(seed, 12, [None, None], None if name == "squared_error" else 3, spread=40)
        assert best(data, name, True, least) == brute_force(data, name, True, least), seed


@pytest.mark.parametrize("n_classes", [2, None])
def test_in_a_pure_node_every_split_ties(n_classes):
    data = Data([[0, 0], [1, 1], [2, 1]], [1, 1, 1], [None, 2], n_classes)
    found = best(data, "gini" if n_classes else "squared_error", binary=True)
    assert found == [(0, (0.5,), None), (0, (1.5,), None), (1, ((0,), (1,)), None)]


def test_a_regression_score_is_in_the_units_of_the_target():
    table = Data([[0], [0], [1], [1]], [0, 0, Fraction(1, 2), Fraction(1, 2)], [2], None).table
    search = Search(table, "squared_error")
    assert [search.score(candidate.table) for candidate in search.candidates(Rows.of(table))] == [
        Fraction(1, 16)
    ]


@pytest.mark.parametrize(
    ("split", "table"),
    [
        (NumericSplit(0, (1,)), [(2, 2), (0, 1)]),
        (NumericSplit(0, (1, 2), strict=True), [(1, 0), (1, 2), (0, 1)]),
        (NominalSplit(1, ((0,), (1,))), [(1, 0), (1, 2)]),
    ],
)
def test_a_split_from_elsewhere_sends_missing_values_to_its_largest_branch(split, table):
    data = Data([[0, 0], [1, 1], [1, 1], [None, 2], [2, None]], [0, 1, 0, 1, 1], [None, 3], 2)
    assert [branch.totals for branch in Rows.of(data.table).partition(split)] == table


@pytest.mark.parametrize("strict", [False, True])
def test_values_that_round_as_the_threshold_does_are_partitioned_exactly(strict):
    table = Data([[2**60 + step] for step in (-999, -1, 0, 1, 999)], [0] * 5, [None], 1).table
    left, right = Rows.of(table).partition(NumericSplit(0, (2**60,), strict=strict))
    assert (left.indices, right.indices) == (([0, 1], [2, 3, 4]) if strict else ([0, 1, 2], [3, 4]))


@pytest.mark.parametrize(("n_values", "leaves"), [(102, 103), (103, 3)])
def test_over_a_hundred_empty_branches_are_left_to_the_node(n_values, leaves):
    model = ri.ID3().fit(Data([[5], [5], [70], [None]], [0, 0, 1, 1], [n_values], 2).table)
    assert model.get_n_leaves() == leaves
    assert model.predict_proba([[5], [70], [None], [6]]) == [[1, 0], [0, 1], [0, 1], [0.5, 0.5]]


def test_many_valued_attributes_make_a_tree_no_larger_than_the_table():
    data = random_data(0, 3000, [600] * 3, noise=1)
    assert len(ri.ID3().fit(data.table).tree_.nodes) < 2 * 3000


def many_values(seed, n_values, n_classes):
    """Rare values at both extremes make the cuts of the sorted order too lopsided."""
    chance = random.Random(seed)
    cells = [
        (value, chance.randrange(2)) for value in range(2, n_values) for _ in range(chance.randint(2, 3))
    ]
    cells += [(0, 0), (1, 1 if n_classes else 30)]
    return Data([[value] for value, _ in cells], [y for _, y in cells], [n_values], n_classes)


@pytest.mark.evidence("property", "gini_gain", "variance_reduction_from_sums")
@pytest.mark.parametrize("n_classes", [2, None])
@pytest.mark.parametrize(("seed", "n_values", "least"), [(0, 11, 1), (1, 11, 10), (2, 6, 4), (3, 6, 2)])
def test_the_best_subset_under_a_least_leaf_size(seed, n_values, least, n_classes):
    data, name = many_values(seed, n_values, n_classes), "gini" if n_classes else "squared_error"
    found, expected = best(data, name, True, least), brute_force(data, name, True, least)
    assert found
    assert set(found) <= set(expected)
    assert n_values > 10 or found == expected


@pytest.mark.parametrize("counts", [[1, 1], [1, 2, 1]])
@pytest.mark.parametrize(("n_values", "n_tried"), [(10, 511), (11, 1)])
def test_values_that_are_all_alike_tie_in_every_way_while_they_are_few(counts, n_values, n_tried):
    rows = Rows.of(from_tables([counts] * n_values).table)
    tried = list(subsets.subsets(rows, 0, rows.value_totals(0), least=1))
    assert (len(tried), tried[0]) == (n_tried, (0,))


@pytest.mark.parametrize("screening", [True, False])
def test_too_many_subsets_are_refused(screening):
    X, y = [["a", f"v{i}"] for i in range(21)], [i % 3 for i in range(21)]
    with pytest.raises(ri.InvalidInput) as refusal:
        ri.CART(screening=screening).fit(X, y)
    assert str(refusal.value) == (
        "attribute 'x1' has 21 values, and with more than two classes the best subset can be found among "
        "at most 20; group its values, leave it out, or use a tree with a branch per value"
    )
    assert ri.CART(screening=screening).fit(X, [label % 2 for label in y]).get_n_leaves() == 2
    assert ri.CART().fit(X[:20], y[:20]).get_n_leaves() == 3


def test_too_many_weights_of_subsets_are_refused(monkeypatch):
    monkeypatch.setattr(subsets, "MOST_WEIGHTS", 5)
    with pytest.raises(ri.InvalidInput, match="lower min_samples_leaf"):
        best(many_values(1, 11, 2), "gini", True, 10)


@pytest.mark.evidence("property", "variance_reduction_from_sums")
@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 500), marks=pytest.mark.deep)])
def test_the_search_by_weight_finds_the_best_allowed_subset(seeds, monkeypatch):
    """Outliers on either side, and the way for many values forced on six."""
    monkeypatch.setattr(subsets, "FEW_VALUES", 0)
    for seed in seeds:
        pick = random.Random(seed).choice
        X = [[value] for value in range(6) for _ in range(pick([1, 1, 2, 4]))]
        means, least = [pick([-90, -3, 0, 1, 4, 80]) for _ in range(6)], pick([2, 3, 4])
        data = Data(X, [means[value] + pick([0, 1]) for [value] in X], [6], None)
        found, expected = (
            best(data, "squared_error", True, least),
            brute_force(data, "squared_error", True, least),
        )
        assert bool(found) == bool(expected)
        assert set(found) <= set(expected), seed


def test_ten_values_are_few_and_twenty_are_the_most():
    ten, eleven = (Data([[v] for v in range(n)], [0] * n, [n], 2).table for n in (10, 11))
    assert (subsets.has_many_values(ten), subsets.has_many_values(eleven)) == (False, True)
    subsets.check_values(Rows.of(ten), 0, 20)
    with pytest.raises(ri.InvalidInput, match="has 21 values"):
        subsets.check_values(Rows.of(ten), 0, 21)


@pytest.mark.parametrize(("least", "n_subsets"), [(3, 1), (4, 7)])
def test_among_values_of_the_same_proportions_the_first_will_do_if_it_is_heavy_enough(
    monkeypatch, least, n_subsets
):
    monkeypatch.setattr(subsets, "FEW_VALUES", 0)
    table = [(1, 1, 1), (2, 2, 2), (2, 2, 2), (3, 3, 3)]
    found = list(subsets.subsets(Rows.of(from_tables(table).table), 0, dict(enumerate(table)), least))
    assert (found[0], len(found)) == ((0,), n_subsets)


@pytest.mark.parametrize(("least", "n_subsets"), [(9, 1), (10, 7)])
def test_the_first_value_must_also_leave_enough_for_the_other_side(monkeypatch, least, n_subsets):
    monkeypatch.setattr(subsets, "FEW_VALUES", 0)
    table = [(5, 5, 5), (1, 1, 1), (1, 1, 1), (1, 1, 1)]
    found = list(subsets.subsets(Rows.of(from_tables(table).table), 0, dict(enumerate(table)), least))
    assert len(found) == n_subsets


def values_of_weights(*weights):
    """Their means are 0, 1, 2, …."""
    return [subsets.Value(code, weight, code * weight) for code, weight in enumerate(weights)]


@pytest.mark.parametrize(
    ("weights", "least", "rivals"),
    [
        ((2, 1, 2), 2, []),  # every cut is allowed
        ((1, 1, 3), 2, [(0,)]),  # of weight 1, under the first allowed cut, the least Σy
        ((3, 1, 1), 2, [(2,)]),  # from the other end, the greatest
        ((1, 3, 1), 2, [(0,), (1,), (0, 1), (0, 2), (2,), (1,), (1, 2), (0, 2)]),  # no cut is allowed
    ],
)
def test_the_rivals_of_the_allowed_cuts(weights, least, rivals):
    assert sorted(subsets.light_subsets(values_of_weights(*weights), least)) == sorted(rivals)


def test_subsets_of_just_the_most_weights_are_kept(monkeypatch):
    """Of 1, 3 and 1, the subsets under the whole weigh 0, 1, 2, 3 and 4."""
    monkeypatch.setattr(subsets, "MOST_WEIGHTS", 5)
    assert len(list(subsets.light_subsets(values_of_weights(1, 3, 1), 2))) == 8
    monkeypatch.setattr(subsets, "MOST_WEIGHTS", 4)
    with pytest.raises(
        ri.InvalidInput, match=r"^there are too many subsets of values to try; lower min_samples_leaf$"
    ):
        list(subsets.light_subsets(values_of_weights(1, 3, 1), 2))


def test_by_default_each_value_has_a_branch_however_few_its_rows():
    table = from_tables([[1, 0], [0, 1], [1, 0]]).table
    (candidate,) = Search(table, "gini").candidates(Rows.of(table))
    assert candidate.split == NominalSplit(0, ((0,), (1,), (2,)))


def test_means_that_round_to_one_double_are_still_put_in_order():
    rows = Rows.of(Data([[0], [1]], [10**20 + 1, 10**20], [2], None).table)
    assert [value.code for value in subsets.by_mean(rows, rows.value_totals(0))] == [1, 0]


def test_proportions_stay_exact_past_the_doubles():
    assert subsets.proportions((2 * 10**20 + 2, 2)) == (10**20 + 1, 1)
