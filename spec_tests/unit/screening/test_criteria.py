"""The estimates of the split criteria, their margins and their tie keys, against the definitions."""

import math
from itertools import product
from random import Random

import pytest

from refimpl.screening.trees import criteria
from refimpl.screening.trees.criteria import CRITERIA, Criterion, is_weighted
from refimpl.screening.trees.orders import Order, in_order
from spec_tests.unit.screening.measures import about
from spec_tests.unit.screening.nodes import CLASSIFYING, NAMES, estimate, highest, in_a_line, purity

U = 2**-53
LABELS = [0, 0, 2, 1, 1, 1, 0, 2, 2, 0]
MANY = [*range(14), 13, 13, *range(14), 12]


def node(name, labels, weights=None):
    """A criterion, its rows' order, and the table of each cut."""
    rows = in_a_line(labels, None if name == "squared_error" else max(labels) + 1, weights)
    order = list(range(len(labels)))
    tables = {cut: (rows.count(order[:cut]), rows.count(order[cut:])) for cut in order[1:]}
    return CRITERIA[name](rows), in_order(rows, order), tables


def near(expected):
    return pytest.approx(expected, rel=1e-12, abs=1e-12)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("labels", [LABELS, MANY], ids=["few", "many"])
@pytest.mark.parametrize("heaviest", [1, 5, 2**70])
def test_a_sweep_stops_at_each_change_of_class_and_at_the_given_cuts(name, labels, heaviest):
    weights = [1 + heaviest * (i % 3 + 1) for i in range(len(labels))] if heaviest > 1 else None
    criterion, order, tables = node(name, labels, weights)
    # Weights are cut to 60 bits, and a sum of purities shrinks with them.
    is_ratio = name in ("gain_ratio", "squared_error")
    unit = 1 if is_ratio else 2 ** max(sum(weights or [1]).bit_length() - 60, 0)
    truth = {cut: estimate(name, table) / unit for cut, table in tables.items()}
    assert list(map(criterion.estimate, tables.values())) == near(list(truth.values()))
    changes = {cut for cut in tables if labels[cut - 1] != labels[cut] or name == "squared_error"}
    for cuts, own in ((), order), ([1, 4, 15][: len(labels) // 5], Order(order.rows, list(order.targets))):
        stops, estimates = criterion.sweep(own, cuts)
        assert list(stops) == sorted({*changes, *cuts})
        assert estimates == near([truth[stop] for stop in stops])


@pytest.mark.parametrize("name", ["entropy", "gini", "error"])
@pytest.mark.parametrize("weights", [None, [2] * len(MANY)])
def test_a_sweep_of_just_the_rows_that_have_a_value(name, weights):
    criterion, _, _ = node(name, MANY, weights)
    rows, known = criterion.rows, list(range(3, 29))
    stops, estimates = criterion.sweep(in_order(rows, known))
    assert estimates == near([estimate(name, (rows.count(known[:s]), rows.count(known[s:]))) for s in stops])


@pytest.mark.parametrize("name", NAMES)
def test_many_branches_and_empty_ones(name):
    criterion, _, _ = node(name, MANY)
    table = [criterion.rows.count(range(i, min(i + 2, len(MANY)))) for i in range(0, len(MANY), 2)]
    assert criterion.estimate([*table, criterion.rows.count([])]) == near(estimate(name, table))
    assert criterion.estimate([criterion.whole]) == near(estimate(name, [criterion.whole]))


@pytest.mark.parametrize("name", CLASSIFYING)
@pytest.mark.parametrize("labels", [[0, 2, 2, 0, 2, 0, 0], MANY], ids=["few", "many"])
@pytest.mark.parametrize("least", [1, 2])
def test_left_sides_leave_out_the_absent_classes(name, labels, least):
    criterion, _, tables = node(name, labels)

    def present(counts):
        return tuple(count for count, size in zip(counts, criterion.whole, strict=True) if size)

    lefts = [present(criterion.rows.count(range(cut))) for cut in range(len(labels) + 1)]
    allowed = range(least, len(labels) - least + 1)
    assert criterion.of_lefts(lefts, least) == near(
        {lefts[cut]: estimate(name, tables[cut]) for cut in allowed}
    )


@pytest.mark.parametrize(
    ("weights", "n", "lightest"),
    [(None, 16, 1), ([5] * 15 + [3], 78, 3), ([2**65] * 15 + [2**60 + 1], 481 * 2**51, 2**51 + 1)],
)
def test_the_margin_is_two_of_the_stated_errors(weights, n, lightest):
    found = {name: node(name, [0, 1] * 8, weights)[0] for name in NAMES}
    error = 16 * (16 + 2) * U * n * math.log2(2 * n)
    assert [found[name].margin for name in ("entropy", "gini", "error")] == about([2 * error] * 3)
    assert found["gain_ratio"].margin == about(8 * error / lightest)
    assert found["squared_error"].margin == 16 * U * 64
    assert [is_weighted(own.rows) for own in found.values()] == [bool(weights)] * 5


def test_long_weights_are_rounded_up_to_60_bits():
    criterion, _, _ = node("gini", [0, 1, 0, 1], [2**63, 1, 32, 33])
    assert criterion.weights == {0: 2**59, 1: 1, 2: 2, 3: 3}


def test_a_ratio_has_no_bound_if_a_rows_weight_is_lost_in_rounding():
    criterion, order, _ = node("gain_ratio", [0, 1, 1], [1, 2**59, 2**58])
    assert criterion.margin == math.inf
    assert list(criterion.peak(criterion.sweep(order, [2]))) == [1, 2]


def test_a_peak_reaches_down_by_just_the_margin():
    criterion, _, _ = node("gini", LABELS)
    criterion.margin = 0.5
    assert criterion.peak((range(1, 16), [0] * 12 + [2.25, 2.5, 3])) == {14: 2.5, 15: 3}
    assert criterion.peak(([], [])) == {}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("labels", [[0, 0, 0, 1, 0, 1, 1, 1], [0, 0, 1, 0, 0, 0], [0, 1] * 7 + [1] * 5])
def test_the_best_of_the_allowed_cuts(name, labels):
    criterion, order, tables = node(name, labels)
    every = list(tables)
    for cuts in every, every[1:-1], every[::2], every[1::2], every[-2:], every[:-5] + every[-4:], []:
        expected = {cut: estimate(name, tables[cut]) for cut in highest(name, cuts, tables.get)}
        assert criterion.near_best_cuts(order, criterion.sweep(order), cuts) == near(expected)


@pytest.mark.parametrize(("cuts", "n_sweeps"), [([1, 3, 5], 0), ([4, 5], 0), ([2, 4], 1)])
def test_an_order_is_swept_again_only_for_cuts_that_may_be_best(spy, cuts, n_sweeps):
    criterion, order, _ = node("gini", [0, 0, 0, 1, 0, 1, 1, 1])
    sweep, calls = criterion.sweep(order), spy(criterion, "sweep")
    assert criterion.near_best_cuts(order, sweep, cuts) and len(calls) == n_sweeps


@pytest.mark.parametrize("name", ["entropy", "gini", "error"])
@pytest.mark.parametrize(("n", "n_classes", "start"), [(50, 3, 0), (60, 14, 40), (900, 2, 840)])
def test_an_upper_bound_gives_each_row_between_two_checkpoints_a_branch(name, n, n_classes, start):
    labels = [2 * (i % n_classes) * (i >= start) for i in range(n)]
    rows, step = in_a_line(labels, 2 * n_classes), 2 * math.isqrt(n)

    def side(some):
        return purity(name, [some.count(label) for label in range(2 * n_classes)])

    sides = max(side(labels[:i]) + side(labels[i + step :]) for i in range(0, n, step))
    found = CRITERIA[name](rows).upper_bound(in_order(rows, list(range(n))))
    assert found == near(sides + step * purity(name, [1]))


@pytest.mark.parametrize(("least", "cutoff"), [(1, -1), (2, -1), (4, -1), (1, 0.99)])
@pytest.mark.parametrize("seed", range(3))
def test_all_the_orders_of_a_regression_at_once(least, cutoff, seed):
    chance, n = Random(seed), 16
    criterion, _, _ = node("squared_error", [chance.randrange(9) + 40 * (i == 15) for i in range(n)])
    keys = [[chance.randrange(20) for _ in range(n)] for _ in range(12)]
    keys += [[i // 2 + (i == 15) for i in range(n)], [-i for i in range(n)]]
    orders, count = [sorted(range(n), key=own.__getitem__) for own in keys], criterion.rows.count
    tables = {
        (i, cut): (count(order[:cut]), count(order[cut:]))
        for i, order in enumerate(orders)
        for cut in range(least, n - least + 1)
        if keys[i][order[cut - 1]] < keys[i][order[cut]]
    }
    best = {
        place: estimate("squared_error", tables[place])
        for place in highest("squared_error", tables, tables.get)
    }
    found = criterion.sweep_all(orders, keys, least, cutoff, [0.0] * n)
    assert {(i, cut): own for own, i, cut in found} == near(
        {p: own for p, own in best.items() if own > cutoff}
    )


def test_a_regressions_cut_that_just_reaches_the_cutoff_is_kept():
    criterion, order, _ = node("squared_error", [0, 1, 5])
    cutoff = max(criterion.sweep(order)[1])
    assert criterion.sweep_all([order.rows], [[0, 1, 2]], 1, cutoff, [0.0] * 3) == [(cutoff, 0, 2)]


def test_a_tie_key_has_the_impure_branches_in_any_order():
    assert Criterion.tie_key([(0, 3, 1), (4, 0, 0), (2, 0, 1), (0, 0, 0)]) == ((1, 2), (1, 3))
    wide, tall = [(*[0] * 12, 1, 2), (*[1] * 13, 2)], [*[(1, 0)] * 12, *[(1, 1)] * 14]
    assert Criterion.tie_key(wide) == ((*[1] * 13, 2), (1, 2))
    assert Criterion.tie_key([(*[0] * 12, 1), (1, *[0] * 11, 1)]) == ((1, 1),)
    assert Criterion.tie_key(tall) == ((1, 1),) * 14
    assert CRITERIA["error"].tie_key([*tall, (0, 7)]) == 33


def test_up_to_64_rows_the_key_of_entropy_is_two_to_the_purity():
    key = CRITERIA["entropy"].tie_key
    assert key([(1, 3), (9, 0)]) == (27, 256)
    assert key([(1, 1)] * 32) == (1, 2**64)
    assert key([*[(1, 1)] * 31, (2, 1)]) == (*[(1, 1)] * 31, (1, 2))
    assert key([(*[1] * 12, 2, 2)]) == (1, 2**60)


def test_the_key_of_a_gain_ratio_has_the_sizes_and_the_classes_too():
    key, start = CRITERIA["gain_ratio"].tie_key, [(1, 0)] * 12
    assert key([*start, (2, 0), (0, 3)]) == key([(0, 3), (2, 0), *start])
    assert key([*start, (2, 0), (0, 3)]) != key([*start, (2, 0), (0, 1), (0, 2)])
    assert key([(1, 1), (2, 0), (0, 3)]) != key([(1, 1), (2, 0), (3, 0)])


@pytest.mark.parametrize("n_branches", [2, 3])
def test_a_regressions_splits_have_one_key_if_their_branches_are_as_large_and_as_far_out(n_branches):
    """Exhaustive over the splits of five rows."""
    criterion, _, _ = node("squared_error", [-3, 1, 3, 5, 9])
    shapes = {}
    for branches in product(range(n_branches), repeat=5):
        table = [criterion.rows.count([i for i in range(5) if branches[i] == b]) for b in range(n_branches)]
        if all(size for size, _, _ in table):
            shape = tuple(sorted((size, abs(part - 3 * size)) for size, part, _ in table))
            assert shapes.setdefault(criterion.tie_key(table), shape) == shape
    assert len(shapes) == len(set(shapes.values()))


def test_a_regressions_key_tells_nodes_and_late_branches_apart():
    key, start = CRITERIA["squared_error"].tie_key, [(1, 0, 0)] * 12
    assert key([*start, (1, 1, 1), (1, -1, 1)]) != key([*start, (1, 2, 4), (1, -2, 4)])
    assert key([(1, 0, 0), (6, 6, 9)]) != key([(2, 0, 0), (3, 3, 9)])
    assert key([(2, 0, 0), (3, 3, 9)]) == key([(3, 3, 9), (2, 0, 0)])


def test_a_sweep_of_classes_that_do_not_fit_in_a_byte():
    criterion, order, _ = node("error", [299, 299, 0])
    assert criterion.sweep(order) == ([2], [3])


def test_a_second_sweep_of_all_the_whole_rows_takes_no_logarithms_and_no_counts(spy):
    class Uncounted(bytes):
        count = None

    criterion, order, _ = node("entropy", LABELS)
    first, calls = criterion.sweep(order), spy(criteria, "log2")
    assert (criterion.sweep(Order(order.rows, Uncounted(order.targets))), calls) == (first, [])
