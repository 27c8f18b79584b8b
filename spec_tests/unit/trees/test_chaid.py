"""CHAID."""

import pickle
import random
from fractions import Fraction

import pytest

import refimpl as ri
from refimpl.data import Nominal, Table
from refimpl.screening.trees.chi_square import ScreenedChaid
from refimpl.trees.chaid import Chaid
from refimpl.trees.chaid_categories import Categories
from refimpl.trees.tree import NominalSplit, NumericSplit, Stop
from spec_tests.independent import pruning as brute_force
from spec_tests.independent.chaid import Attribute
from spec_tests.unit.trees.made_up import from_tables, random_data

pytestmark = pytest.mark.usefixtures("screens_on_any_table")

ALPHA = Fraction(1, 20)
FOUR = from_tables([[7, 3], [7, 3], [3, 7], [3, 7]]).table


def merged(table, ordered=False, floating=False, alpha=ALPHA, resplit=None, screening=True):
    column = Nominal("x", tuple(range(len(table) - floating)), [])
    chaid = (ScreenedChaid if screening else Chaid)([], alpha, ALPHA, resplit)
    return chaid.merge(Categories(0, column, ordered), dict(enumerate(map(tuple, table))))


def test_bonferroni_prevents_a_split():
    model = ri.CHAID().fit(FOUR)
    (merging,) = model.working()
    assert (merging.attribute, merging.kind, merging.groups) == (0, "nominal", ((0, 1), (2, 3)))
    assert [(*move[:2], move.test.p, move.merged) for move in merging.moves] == [
        ((0,), (1,), 1, True),
        ((2,), (3,), 1, True),
    ]
    assert (f"{merging.test.p:.6f}", merging.multiplier, f"{merging.adjusted_p:.6f}") == (
        "0.011412",
        7,
        "0.079884",
    )
    assert [node.stop for node in model.tree_.nodes] == [Stop.NOT_SIGNIFICANT]


@pytest.mark.parametrize(
    ("parameters", "leaves"),
    [({"alpha_split": 0.079884}, 1), ({"alpha_split": 0.079885}, 2), ({"ordinal": "x0"}, 2)],
)
def test_the_adjusted_p_decides(parameters, leaves):
    assert ri.CHAID(**parameters).fit(FOUR).get_n_leaves() == leaves


def test_an_adjusted_p_equal_to_alpha_splits():
    assert ri.CHAID(alpha_split=1).fit(from_tables([[1, 1], [1, 1]]).table).get_n_leaves() == 2


@pytest.mark.parametrize("order", [1, -1])
def test_p_values_far_below_the_least_double_still_compare(order):
    tables = [[[1900, 100], [100, 1900]], [[1621, 0], [379, 379], [0, 1621]]]
    model = ri.CHAID(max_depth=1).fit(from_tables(*tables[::order]).table)
    assert [f"{m.adjusted_p:.10e}" for m in model.working()][::order] == [
        "3.8857328141e-706",
        "1.0201049027e-704",
    ]
    assert (model.tree_.nodes[0].split.attribute, model.tree_.nodes[0].ties) == (int(order < 0), ())


@pytest.mark.evidence("property", "bonferroni_multiplier", "chi_square_p")
@pytest.mark.parametrize("kind", ["nominal", "ordinal", "floating"])
@pytest.mark.parametrize("most", [3, 30])
def test_merging_equals_the_plain_reading(kind, most):
    chance = random.Random(most)
    for _ in range(12):
        table = [[chance.randrange(most) * chance.randrange(2) for _ in range(3)] for _ in range(6)]
        table = [row for row in table if any(row)]
        plain = Attribute(dict(enumerate(table)), kind != "nominal", len(table) - (kind == "floating"))
        merging = merged(table, kind != "nominal", kind == "floating", screening=chance.random() < 0.8)
        assert (merging.kind, merging.groups) == (kind, plain.groups(ALPHA))
        assert float(merging.adjusted_p) == float(plain.adjusted_p(merging.groups))


RESPLIT = [
    ("nominal", [[27, 2], [20, 2], [2, 3], [4, 3], [1, 3], [3, 17]]),
    ("nominal", [[3, 14], [2, 3], [1, 2], [26, 4], [4, 2], [38, 3]]),
    ("nominal", [[4, 3], [16, 2], [4, 25], [8, 19]]),
    ("ordinal", [[3, 29], [15, 22], [9, 4], [18, 24], [3, 15], [2, 2]]),
    ("ordinal", [[1, 1], [19, 1], [4, 4], [33, 3], [11, 3], [2, 2]]),
    ("floating", [[5, 14], [39, 2], [2, 2], [21, 1], [11, 4], [4, 20]]),
    ("floating", [[9, 30], [2, 2], [1, 2], [2, 28], [15, 3], [4, 23]]),
    ("floating", [[23, 2], [35, 1], [30, 1], [39, 1], [2, 37], [3, 1]]),
]


@pytest.mark.parametrize(("kind", "table"), RESPLIT)
def test_resplitting_equals_the_plain_reading(kind, table):
    plain = Attribute(dict(enumerate(table)), kind != "nominal", len(table) - (kind == "floating"))
    merging = merged(table, kind != "nominal", kind == "floating", resplit=ALPHA)
    assert merging.groups == plain.groups(ALPHA, ALPHA) != plain.groups(ALPHA)
    assert not all(move.merged for move in merging.moves)


@pytest.mark.parametrize("screening", [True, False])
@pytest.mark.parametrize(
    ("nudge", "groups"), [(-1, ((0,), (1, 2))), (0, ((0, 1), (2,))), (1, ((0, 1), (2,)))]
)
def test_pairs_that_doubles_cannot_tell_apart(screening, nudge, groups):
    n, d = 10**40, 10**20
    table = [[n - d, n + d], [n, n], [n + d + nudge, n - d - nudge]]
    assert merged(table, ordered=True, screening=screening).groups == groups


@pytest.mark.parametrize("kind", ["nominal", "ordinal", "floating"])
def test_eager_resplitting_tries_every_cut_and_still_ends(kind):
    # At this level nearly every merge is undone, which without a guard would go on for ever.
    chance, eager = random.Random(kind), Fraction(9, 10)
    for attempt in range(6):
        table = [[chance.randrange(20, 40) for _ in range(2)] for _ in range(6)]
        plain = Attribute(dict(enumerate(table)), kind != "nominal", 6 - (kind == "floating"))
        merging = merged(table, kind != "nominal", kind == "floating", resplit=eager, screening=attempt > 0)
        undone = [(move.first, move.second) for move in merging.moves if move.merged is False]
        assert undone
        for halves in undone:
            assert plain.p(halves) == min(map(plain.p, plain.mergings(sorted(sum(halves, ())), 2)))
        assert merging.groups == plain.groups(ALPHA, eager)


@pytest.mark.parametrize("screening", [True, False])
def test_the_learner_passes_on_its_rules(screening):
    table = RESPLIT[2][1]
    (merging,) = ri.CHAID(alpha_resplit=0.05, screening=screening).fit(from_tables(table).table).working()
    assert merging.groups == Attribute(dict(enumerate(table)), False, None).groups(ALPHA, ALPHA)


def test_values_with_the_same_proportions_merge_before_any_pair_is_compared():
    moves = merged([[1, 2], [5, 1], [10, 2], [2, 4], [3, 6], [15, 3]]).moves
    assert [move[:2] for move in moves] == [((0,), (3,)), ((0, 3), (4,)), ((1,), (2,)), ((1, 2), (5,))]


def test_only_neighbours_merge():
    y = ["a", "b", "a"] * 12
    assert ri.CHAID().fit([[1], [2], [3]] * 12, y).tree_.nodes[0].split == NumericSplit(0, (1.5, 2.5))
    model = ri.CHAID(ordinal={"x0": ["s", "m", "l"]}).fit([["s"], ["m"], ["l"]] * 12, y)
    assert model.tree_.nodes[0].split == NominalSplit(0, ((2,), (1,), (0,)))


def test_at_alpha_one_nothing_merges_and_two_groups_always_remain():
    assert merged([[1, 1], [2, 2], [3, 3]], alpha=1).groups == ((0,), (1,), (2,))
    assert merged([[1, 1], [2, 2], [3, 3]]).groups == ((0, 1), (2,))


@pytest.mark.parametrize("seed", range(3))
def test_every_node_has_the_plain_readings_choice(seed):
    data = random_data(seed, 160, [4, 3, 4], 3, missing=0.08, noise=0.3)
    model = ri.CHAID(ordinal=["x2"]).fit(data.table)
    tree = model.tree_
    paths = [brute_force.path_of(tree, x) for x in data.X]
    assert tree.depth > 1
    for index, node in enumerate(tree.nodes):
        rows = [(x, y) for x, y, path in zip(data.X, data.y, paths, strict=True) if index in path]
        assert node.counts == tuple(sum(y == k for _, y in rows) for k in range(3))
        offers = []
        for j, absent in enumerate(data.n_values):
            counts = {}
            for x, y in rows:
                counts.setdefault(absent if x[j] is None else x[j], [0] * 3)[y] += 1
            if len(counts) > 1:
                plain = Attribute(counts, j == 2, absent)
                offers.append((plain.adjusted_p(groups := plain.groups(ALPHA)), j, groups))
        assert [(m.attribute, m.groups) for m in model.working(index)] == [offer[1:] for offer in offers]
        p, attribute, _ = min(offers, default=(1, None, None))
        assert (node.split and node.split.attribute) == (attribute if p <= ALPHA else None)


def edges(cells, bins):
    y = [row % 2 for row in range(len(cells))]
    (merging,) = ri.CHAID(bins=bins).fit([[cell] for cell in cells], y).working()
    return merging.categories.edges, list(map(sum, merging.counts.values()))


def test_numbers_go_into_bins_of_about_equal_size():
    assert edges(range(12), 3) == ((3.5, 7.5), [4, 4, 4])
    assert edges(range(7), 2) == ((3.5,), [4, 3])
    assert edges(range(10), 4) == ((2.5, 4.5, 7.5), [3, 2, 3, 2])
    assert edges([0] * 9 + [1, 5, None], 3) == ((0.5, 3), [9, 1, 1, 1])
    assert edges([0] * 9 + [1, 2, 3], 3) == ((0.5,), [9, 3])
    assert edges([0, 1, 2] + [3] * 9, 2) == ((2.5,), [3, 9])
    assert len(edges(range(40), ri.CHAID().bins)[0]) == 9


@pytest.mark.parametrize(("label", "missing"), [("a", 0), ("b", 1), ("c", 2)])
def test_missing_values_float_to_the_interval_that_they_resemble(label, missing):
    model = ri.CHAID().fit([[x] for x in [1, 2, 3, 4, None] * 9], ["a", "a", "b", "b", label] * 9)
    assert model.tree_.nodes[0].split == NumericSplit(0, (Fraction(5, 2),), missing)
    assert pickle.loads(pickle.dumps(model)).predict([[None], [2.5], [2.6]]) == [label, "a", "b"]


def test_an_order_can_be_given():
    X, y = [["low"], ["medium"], ["high"], [None]] * 12, ["a", "b", "b", "c"] * 12
    model = ri.CHAID(ordinal={"x0": ["none", "low", "medium", "high"]}).fit(X, y)
    assert model.attributes_[0].values == ("high", "low", "medium")
    assert model.tree_.nodes[0].split == NominalSplit(0, ((1,), (2, 0)), 2)
    assert ri.CHAID(ordinal=["x0"]).fit(X, y).get_n_leaves() == 4


def test_equal_attributes_tie_and_the_stop_reasons_are_kept():
    def root(X, **parameters):
        return ri.CHAID(**parameters).fit(X, [0] * 10 + [1] * 10).tree_.nodes[0]

    twins = [[0, 0]] * 10 + [[1, 1]] * 10
    assert [split.attribute for split in (root(twins).split, *root(twins).ties)] == [0, 1]
    assert root(twins, max_depth=0).stop == Stop.MAX_DEPTH
    assert [root(twins, min_samples_split=least).stop for least in (20, 21)] == [None, Stop.TOO_FEW_ROWS]
    assert root([[0]] * 20).stop == Stop.IDENTICAL_ATTRIBUTES
    steps = ri.CHAID(bins=2).fit([[x] for x in range(40)], [0] * 22 + [1] * 18)
    assert [node.stop for node in steps.tree_.nodes] == [None, Stop.PURE, Stop.NO_ALLOWED_SPLIT]


def test_it_can_be_pruned_like_any_tree():
    assert ri.CHAID(ordinal="x0", p_max=0.01).fit(FOUR).get_n_leaves() == 1
    assert ri.CHAID(ordinal="x0", leaf_cost=0.2).fit(FOUR).get_n_leaves() == 1
    assert ri.CHAID(ordinal="x0", validation=([[0]], [1])).fit(FOUR).get_n_leaves() == 1
    assert ri.CHAID(ordinal="x0", leaf_cost="cv", cv=4).fit(FOUR).pruning_.cross_validation.folds == 4


def test_defaults():
    unset = dict.fromkeys(["alpha_resplit", "max_depth", "p_max", "leaf_cost", "validation"])
    own = {"alpha_merge": 0.05, "alpha_split": 0.05, "ordinal": (), "bins": 10, "min_samples_split": 2}
    assert ri.CHAID().get_params() == unset | own | {
        "pruning": "optimal",
        "cv": 10,
        "random_state": 0,
        "screening": True,
    }


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"alpha_merge": 2}, "alpha_merge must be a probability, from 0 to 1, not 2"),
        ({"alpha_split": -1}, "alpha_split must be a probability, from 0 to 1, not -1"),
        ({"alpha_resplit": -1}, "alpha_resplit must be a probability, from 0 to 1, not -1"),
        ({"alpha_resplit": 0.06}, "alpha_resplit must be at most alpha_merge, not 0.06"),
        ({"bins": 1}, "bins must be a whole number, 2 or more, not 1"),
        ({"bins": 1001}, "bins must be at most 1000, not 1001"),
        ({"max_depth": -1}, "max_depth must be a whole number, 0 or more, not -1"),
        ({"min_samples_split": 1}, "min_samples_split must be a whole number, 2 or more, not 1"),
        ({"ordinal": 3}, "ordinal must be a list, not 3"),
        ({"ordinal": ["size"]}, "ordinal names 'size', but the attributes are 'x0'"),
        ({"ordinal": {"x0": 3}}, "ordinal's order must be a list, not 3"),
        ({"ordinal": {"x0": [0, 1, 2, 2]}}, "ordinal must list each value of 'x0' once: 0, 1, 2, 3"),
        ({"ordinal": {"x0": [0, 1, 2, 3, 3]}}, "ordinal must list each value of 'x0' once: 0, 1, 2, 3"),
    ],
)
def test_bad_parameters(parameters, message):
    with pytest.raises(ri.InvalidInput) as error:
        ri.CHAID(**parameters).fit(FOUR)
    assert str(error.value) == message


def test_there_is_no_working_past_the_last_node():
    with pytest.raises(ri.InvalidInput, match=r"^node must be at most 0, not 1$"):
        ri.CHAID().fit(FOUR).working(1)


@pytest.mark.parametrize(("resplit", "most", "words"), [(None, 1000, ""), (0.05, 12, " with alpha_resplit")])
def test_too_many_values_are_refused(resplit, most, words):
    def fit(n_values, **parameters):
        table = Table((Nominal("id", tuple(range(n_values)), [0, 1]),), Nominal("y", (0, 1), [0, 1]))
        return ri.CHAID(alpha_resplit=resplit, **parameters).fit(table)

    assert fit(most).get_n_leaves() == fit(1000, ordinal="id").get_n_leaves() == 1
    with pytest.raises(ri.InvalidInput) as error:
        fit(most + 1)
    problem = f"attribute 'id' has {most + 1} values, but CHAID takes at most {most}{words}"
    assert str(error.value) == f"{problem}; group its values or leave it out"


def test_a_merging_has_the_statistic_of_its_groups():
    """The groups are (14, 6) and (6, 14), and each cell is 4 from its expected 10."""
    (merging,) = ri.CHAID().fit(FOUR).working()
    assert merging.test.statistic == Fraction(4 * 16, 10)


def test_the_categories_of_an_attribute_keep_its_name():
    model = ri.CHAID(ordinal={"x1": ["v", "u"]}).fit([[0, "u"], [1, "v"], [2, "v"]], list("abb"))
    columns = [merging.categories.column for merging in model.working()]
    assert [(column.name, len(column.values)) for column in columns] == [("x0", 3), ("x1", 2)]


def test_a_group_of_like_categories_is_not_cut_again():
    merging = merged([[5, 5], [5, 5], [5, 5], [40, 0]], resplit=ALPHA, screening=False)
    assert (merging.groups, len(merging.moves)) == (((0, 1, 2), (3,)), 2)
