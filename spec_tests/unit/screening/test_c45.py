"""The screen of C4.5 keeps the best cuts, and bounds gains and ratios as tightly as it says."""

import math
from fractions import Fraction as F

import pytest

from refimpl.screening.trees.c45 import NO_GAIN, ScreenedC45Search, estimated_errors, float_errors
from refimpl.screening.trees.criteria import Criterion
from refimpl.screening.trees.rules import bounded_error_rate, first_rules
from refimpl.trees import c45
from refimpl.trees.c45_pruning import Estimate
from refimpl.trees.c45_rules import Rule
from refimpl.trees.row_sets import Branch
from refimpl.trees.rows import Rows
from refimpl.trees.tree import Node, NumericSplit, Stop
from spec_tests.independent.formulas import pessimistic_errors
from spec_tests.unit.screening.measures import about
from spec_tests.unit.screening.nodes import highest, in_a_line, information, random_root, root_of

QUARTER = F(1, 4)


def searches(root, min_rows=1, min_gap=F(0)):
    return c45.C45Search(root, min_rows, min_gap), ScreenedC45Search(root, min_rows, min_gap)


def described(tests):
    return [(test.rows, test.attribute, test.table, test.n_cuts, test.between) for test in tests]


SHAPES = {
    "few cuts": {"n_rows": 40, "n_values": [None, 3], "spread": 4},
    "many cuts": {"n_rows": 30, "n_values": [None, 33], "spread": 99, "missing": 0.2},
    "many attributes": {"n_rows": 8, "n_values": [2, None] * 14},
    "many classes": {"n_rows": 40, "n_values": [14, None], "n_classes": 20},
    "few cuts of many rows": {"n_rows": 150, "n_values": [None], "spread": 16, "noise": 0},
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("heaviest", "min_rows", "min_gap"), [(1, 1, 0), (1, 3, 0), (4, 5, 0), (1, 2, 1)])
def test_each_attributes_contenders_are_its_best_tests(shape, heaviest, min_rows, min_gap):
    root = random_root("entropy", min_rows, heaviest=heaviest, **{"noise": 0.8} | SHAPES[shape])
    plain, screened = searches(root, min_rows, F(min_gap))
    expected = [described(highest("entropy", tests)) for tests in plain.contenders(root)]
    assert list(map(described, screened.contenders(root))) == expected


@pytest.mark.parametrize("weights", [None, [3, 1, 1, 2, 1, 4], [1] * 30 + [2]])
@pytest.mark.parametrize("min_rows", [1, 2, 3, 4, 7, 14, 99])
def test_the_cuts_are_the_plain_ones(weights, min_rows):
    root = in_a_line([i % 2 for i in range(len(weights or "sixrow"))], 2, weights)
    plain, screened = (s.cuts(root, 0, root.indices, root.totals) for s in searches(root, min_rows))
    assert screened == plain


@pytest.mark.parametrize(("n_rows", "is_swept"), [(16, True), (17, False)])
def test_with_over_eight_rows_a_cut_there_is_no_sweep(spy, n_rows, is_swept):
    root = root_of([[i % 3] for i in range(n_rows)], [i % 2 for i in range(n_rows)], None, 2)
    calls = spy(Criterion, "sweep")
    assert searches(root)[1].contenders(root)[0] and bool(calls) == is_swept


@pytest.mark.parametrize(("weights", "n_counts"), [(None, 0), ([1, 2, 1], 2)])
def test_whole_rows_are_counted_in_bulk_and_a_constant_is_passed_over(spy, weights, n_counts):
    root = root_of([[0, 13], [1, 13], [1, 13]], [0, 1, 1], [2, 14], 2, weights)
    search, counted = searches(root)[1], spy(Rows, "value_totals")
    listed = spy(search, "by_values")
    assert list(map(len, search.contenders(root))) == [1, 0]
    assert (len(counted), len(listed)) == (n_counts, 2 if weights else 1)


@pytest.mark.parametrize("xs", [[0, 1], [0, 1, 2, 3]])
def test_where_the_known_rows_are_pure_the_first_cut_stands_for_all(spy, xs):
    root = root_of([*([x] for x in xs), [None]], [13] * len(xs) + [0], None, 14)
    search, calls = searches(root)[1], spy(Criterion, "near_best_cuts")
    ((test,),) = search.contenders(root)
    assert (test.between, test.n_cuts, calls) == ((0, 1), len(xs) - 1, [])
    assert (search.gain(test) is NO_GAIN) == (search.ratio(test) is NO_GAIN) == (len(xs) == 2)


@pytest.mark.parametrize("weight", [1, 3])
@pytest.mark.parametrize(
    ("y", "n_kept"), [([0, 1] * 4, 1), ([0, 0, 0, 0, 1, 1, 0, 1], 3), ([0, 0, 0, 1, 1, 0, 0, 1], 1)]
)
def test_growth_keeps_one_attribute_at_most_whose_cuts_do_not_gain_their_price(spy, y, n_kept, weight):
    """The price of 7 cuts is 2.8 bits in all. The best cuts save 1.1, 4.4 and 2.8 less a little."""
    table = root_of([[0, i, 0, i, i] for i in range(8)], y, None, 2).table
    root = Rows(table, list(range(8)), [weight] * 8, weight, 0)
    plain, search = searches(root)
    assert list(map(bool, search.contenders(root))) == [False, True, False, True, True]
    calls = spy(search, "at_cuts")
    assert search.select(root) == plain.select(root) and (n_kept == 1) == (plain.select(root) is Stop.NO_GAIN)
    assert sum(bool(cuts) for *_, cuts, _ in calls) == n_kept
    assert list(map(bool, search.contenders(root))) == [False, True, False, True, True]


@pytest.mark.parametrize(
    ("table", "n_cuts"),
    [([(5, 1), (2, 4)], 1), ([(5, 1), (2, 4)], 11), ([(3, 3), (4, 4)], 8), ([(1, 0), (0, 1)] * 7, 1)],
)
def test_the_bounds_on_a_gain_and_on_its_ratio(table, n_cuts):
    """Twenty rows that weigh 3/2 each, of which those outside the table lack the value."""
    root = Rows(root_of([[0]] * 19 + [[None]], [0, 1] * 10, None, 2).table, list(range(20)), [3] * 20, 2, 0)
    table = tuple(tuple(3 * count for count in counts) for counts in table)
    search, test = searches(root)[1], c45.Test(root, 0, table, n_cuts, between=(0, 1))
    search.contenders(root)
    gain, ratio, sizes = search.gain(test), search.ratio(test), list(map(sum, table))
    saved = information(list(map(sum, zip(*table, strict=True)))) - sum(map(information, table))
    price, spread = math.log2(n_cuts) / 30, information([*sizes, 60 - sum(sizes)]) / 60
    error = 4 * 16 * 22 * math.log2(120) / 2**53 + price / 2**49
    assert (gain.estimate, gain.error) == about((saved / 60 - price, error))
    assert ratio.estimate == about((saved / 60 - price) / spread)
    assert ratio.error == about(4 * error * (1 + abs(ratio.estimate)) / spread)
    assert (gain.exact(), ratio.exact()) == (test.gain, test.ratio) and search.gain(test) is gain

    twin, dearer = (c45.Test(root, 0, table[::-1], n, between=(0, 1)) for n in (n_cuts, n_cuts + 1))
    assert gain.key() == search.gain(twin).key() == search.ratio(twin).key() != search.gain(dearer).key()


@pytest.mark.parametrize(("bits", "is_bounded"), [(43, True), (44, False)])
def test_a_ratio_has_no_bound_if_its_divisor_is_within_two_errors_of_0(bits, is_bounded):
    """The divisor is about (bits + 1.44)/2^bits, and the gain errs by (bits + 1)/2⁴⁴."""
    root = in_a_line([0, 1] * 3, 2, [2**bits // 4] * 4 + [1, 1])
    search, test = searches(root)[1], c45.Test(root, 0, ((2**bits // 2, 2**bits // 2 + 1), (1, 0)))
    search.contenders(root)
    ratio = search.ratio(test)
    assert (ratio.error < math.inf, ratio.key()) == (is_bounded, search.gain(test).key())
    assert ratio.exact() == test.ratio and abs(ratio.estimate) < 0.1


def test_an_average_gain_errs_by_twice_the_most_that_a_gain_does():
    root = in_a_line([0, 1] * 2, 2)
    search = searches(root)[1]
    search.contenders(root)
    tests = [c45.Test(root, 0, ((2, 0), (0, 2)), 2**k, between=(0, 1)) for k in range(14)]
    average = search.average_gain(tests)
    assert (average.estimate, average.exact()) == (about(1 - 6.5 / 4), 1 - F(13, 8))
    assert average.error == 2 * search.gain(tests[-1]).error


@pytest.mark.parametrize(
    ("n", "e"),
    [(0, 0), (0.25, 0), (1.25, 0.5), (7, 0), (7, 0.75), (7, 1), (7, 1.5), (7, 6.25), (7, 6.75), (7, 7)],
)
def test_the_formula_of_pessimistic_errors_in_floats(n, e):
    assert float_errors(n, e, 0.1) == about(float(pessimistic_errors(F(n), F(e), F(1, 10))) if n else 0)


def test_estimated_errors_err_by_so_much_for_each_row_and_leaf():
    estimate = Estimate((*[Node((2, 1))] * 13, Node((*[1] * 13, 5))), QUARTER)
    found = estimated_errors(estimate)
    assert found.estimate == about(float(13 * pessimistic_errors(3, 1) + pessimistic_errors(18, 13)))
    assert (found.error, found.exact()) == ((39 + 18 + 14) / 2**36, estimate.value)


@pytest.mark.parametrize(("n", "e"), [(F(1, 2**36), 0), (F(1, 2), F(1, 4)), (8, 3)])
def test_a_rules_rate_errs_by_twice_a_leafs_errors_for_each_row(n, e):
    rate, truth = bounded_error_rate(n, e, QUARTER), float(pessimistic_errors(F(n), F(e)) / F(n))
    assert (rate.estimate, float(rate.exact()), rate.error) == about((truth, truth, 2 * (n + 1) / 2**36 / n))
    assert (
        rate.key() == bounded_error_rate(n, e, QUARTER).key() != bounded_error_rate(n + 1, e, QUARTER).key()
    )


def test_on_next_to_no_rows_a_rate_is_anywhere_from_0_to_2():
    rate, other = (bounded_error_rate(n, 0, QUARTER) for n in (0, F(1, 2**37)))
    assert (rate.estimate, rate.error, rate.exact()) == (1, 1, 1)
    assert rate.key() == bounded_error_rate(0, 0, QUARTER).key() != other.key()


def test_each_row_goes_to_the_first_rule_that_covers_it():
    def up_to(x):
        return Rule((Branch(NumericSplit(0, (F(x),)), 0),), 0, None)

    rules = [*map(up_to, [0, 2, 1, *range(3, 14)]), Rule((), 0, None), up_to(99)]
    assert first_rules(rules, in_a_line([0] * 30, 1).table) == [0, 1, 1, *range(3, 14), *[14] * 16]


def test_a_lone_cut_of_all_the_rows_is_counted_once(spy):
    root = in_a_line([0, 1], 2)
    search, counted, swept = searches(root)[1], spy(root, "count"), spy(Criterion, "sweep")
    assert described(*search.contenders(root)) == [(root, 0, ((1, 0), (0, 1)), 1, (0, 1))]
    assert (counted, swept) == ([([0],)], [])


def test_a_class_past_the_first_dozen_keeps_rows_from_being_pure():
    root = in_a_line([0, 13], 14)
    search = searches(root)[1]
    ((test,),) = search.contenders(root)
    assert search.gain(test).estimate == 1


@pytest.mark.parametrize("copies", [1, 9])
def test_a_late_cut_between_late_classes_gains_its_price(copies):
    """The last cut but two is pure, and the first attribute is of no use."""
    X = [[x % 2, x] for x in range(60) for _ in range(copies)]
    root = root_of(X, [12 + (x > 56) for _, x in X], None, 14)
    search = searches(root)[1]
    (_, (test,)), selected = search.contenders(root), search.select(root)
    assert (test.between, selected) == ((56, 57), [NumericSplit(1, (F(56),))])
    saved = information(root.totals) - math.log2(test.n_cuts)
    assert search.gain(test).estimate == about(saved / len(X))


def test_rows_of_an_early_class_and_a_late_one_are_not_pure():
    root = in_a_line([0, 0, 13, 13], 14)
    assert [test.between for test in searches(root)[1].contenders(root)[0]] == [(1, 2)]


def test_the_best_of_many_changes_of_class_may_be_the_last():
    """No cut among the first rows, whose classes alternate, gains its price."""
    y = [0, 1] * 7 + [0] * 30 + [1] * 14
    root = root_of([[i % 2, i] for i in range(58)], y, None, 2)
    assert searches(root)[1].select(root) == [NumericSplit(1, (F(43),))]
