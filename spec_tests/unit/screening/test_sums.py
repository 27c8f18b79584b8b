"""Counts and sums in bulk are exactly the plain ones."""

from fractions import Fraction
from random import Random

import pytest

import refimpl as ri
from refimpl.bayes.by_class import Bins, ByClass
from refimpl.screening import sums
from refimpl.screening.sums import BulkByClass, bin_codes, cross_products


def both(X, y):
    table = ri.NaiveBayes()._training_table(X, y)
    return BulkByClass(table, keep_units=len(y) % 2), ByClass(table)


@pytest.mark.parametrize(
    ("n_classes", "n_values"), [(1, 1), (2, 31), (2, 32), (16, 3), (50, 50), (2, 300), (300, 2)]
)
def test_counts(n_classes, n_values):
    random, rows = Random(n_values), range(600)
    X = [[None if row % 7 == 6 else f"v{random.randrange(n_values)}"] for row in rows]
    bulk, plain = both(X, [f"c{random.randrange(n_classes)}" for _ in rows])
    assert bulk.counts(0) == plain.counts(0)
    assert sum(bulk.counts(0).sizes) == 515


NUMBERS = {
    "whole": lambda random: random.randint(-9, 9),
    "decimals": lambda random: round(random.gauss(0, 3), 1),
    "17 digits": lambda random: random.gauss(0, 3) * 10 ** random.randint(-9, 9),
    "fractions": lambda random: Fraction(random.randint(-99, 99), random.randint(1, 12)),
}


@pytest.mark.parametrize("kind", NUMBERS)
@pytest.mark.parametrize(
    ("n_rows", "n_classes", "n_attributes"), [(1, 1, 1), (9, 2, 3), (30, 1, 1), (30, 14, 14)]
)
def test_numbers(kind, n_rows, n_classes, n_attributes):
    random, columns = Random(n_rows), range(n_attributes)
    X = [[*(NUMBERS[kind](random) for _ in columns), None if row % 3 else row] for row in range(n_rows)]
    bulk, plain = both(X, [f"c{row % n_classes}" for row in range(n_rows)])
    for j in range(n_attributes + 1):
        assert bulk.moments(j) == plain.moments(j)
        samples = [[(own.name, own.cells()) for own in rows.samples(j)] for rows in (bulk, plain)]
        assert samples[0] == samples[1]
        for bins in Bins(Fraction(-3), Fraction(3), 20), Bins(Fraction(-1, 3), Fraction(7, 3), 8):
            assert bulk.bin_counts(j, bins) == plain.bin_counts(j, bins)
    classes = range(n_classes)
    for groups in [[c] for c in classes], [classes], [[n_classes - 1]]:
        assert bulk.covariance(columns, groups) == plain.covariance(columns, groups)


@pytest.mark.parametrize("n_rows", [1, 255, 256])
def test_cross_products_fill_their_lanes_without_spilling(n_rows):
    signs = [1, -1, -1, 1] * 10
    expected = [[a * b * n_rows * 255**2 for b in signs[: i + 1]] for i, a in enumerate(signs)]
    assert cross_products([[255 * sign] * n_rows for sign in signs]) == expected


def test_a_value_that_only_rounds_to_an_edge_is_on_its_own_side():
    tiny = Fraction(1, 10**30)
    bulk, _ = both([[x] for x in (-tiny, 1 - tiny, 1, 1 + tiny, 2, 2 + tiny)], ["c"] * 6)
    assert bulk.bin_counts(0, Bins(Fraction(0), Fraction(2), 2)).by_value == ((1, 3),)


def test_only_a_value_that_rounds_to_an_edge_is_read_exactly(spy):
    bulk, _ = both([[x] for x in (-1, 0, 0.5, 1, 1.5, 2, 3, None)], ["c"] * 8)
    calls = spy(sums, "_exact_code")
    assert bin_codes(bulk.numbers(0), Bins(Fraction(0), Fraction(2), 2)) == bytes([2, 0, 0, 1, 1, 1, 2, 2])
    assert [x for _, x in calls] == [0, 1, 2]


@pytest.mark.parametrize(("n_values", "one_by_one"), [(63, 0), (64, 1)])
def test_few_pairs_are_counted_in_bulk(spy, n_values, one_by_one):
    bulk, plain = both([[f"v{row % n_values}"] for row in range(70)], list("ab" * 35))
    expected, calls = plain.counts(0), spy(ByClass, "count_codes")
    assert (bulk.counts(0), len(calls)) == (expected, one_by_one)


@pytest.mark.parametrize(("options", "n_reads"), [({}, 2), ({"keep_units": True}, 1)])
def test_whole_units_are_kept_only_if_asked_for(spy, options, n_reads):
    table = ri.make_table([[0.5], [2.0]], ["a", "a"])
    bulk = BulkByClass(table, **options)
    calls = spy(bulk, "_grouped")
    assert bulk.moments(0) == bulk.moments(0) == [(2, Fraction(5, 4), Fraction(9, 16))]
    assert (len(calls), "units" in vars(table.attributes[0])) == (n_reads, False)


@pytest.mark.parametrize("long", [10**9, -(10**9)])
def test_one_long_cell_anywhere_widens_the_lanes(long):
    columns = [[1] * 14] * 13 + [[1] * 13 + [long]]
    assert cross_products(columns)[-1] == [13 + long] * 13 + [13 + long**2]
