"""Queries for the parts of a Bayes screen, and their true logarithms and stated bounds to measure them by."""

import math

import pytest

from refimpl.data import Numeric, Table
from refimpl.screening.log_scores import rows_of
from spec_tests.independent.numbers import mp, real

UNIT = 2**120


def about(expected, digits=11):
    """Equal but for rounding, however small."""
    return pytest.approx(expected, rel=10.0**-digits, abs=0)


def ln(x):
    return mp.log(real(x)) if x else -math.inf


def table_of(rows):
    return Table(tuple(Numeric(f"x{j}", list(cells)) for j, cells in enumerate(zip(*rows, strict=True))))


def row_of(*cells):
    return next(rows_of(table_of([cells])))


def transposed(rows):
    return [list(own) for own in zip(*rows, strict=True)]


def check_floats(part, table, truth):
    """`truth` has each row's logarithm in each class. The floats must be the same by row and by column."""
    for found in map(part.floats, rows_of(table)), transposed(part.all_floats(table)):
        for own, true in zip(found, truth, strict=True):
            assert list(own) == pytest.approx(list(map(float, true)), rel=2.0**-30, abs=part.error)


def check_fixed(part, table, truth, units, but_for_a_term=False):
    """The same in fixed point, to within some units, and perhaps but for a term that the classes share."""
    for found in map(part.fixed, rows_of(table)), transposed(part.all_fixed(table)):
        for own, true in zip(found, truth, strict=True):
            assert [type(x) is int for x in own] == [x > -math.inf for x in true]
            errors = [x - t * UNIT for x, t in zip(own, true, strict=True) if x != -math.inf]
            assert all(abs(error - errors[0] * but_for_a_term) <= units for error in errors)


def distance_bound(reach):
    """5e²/RELATIVE, for e = 2⁻⁴⁹·reach."""
    return 5 * reach**2 / 2**68


def logarithm_bound(logarithms):
    """Twice RELATIVE·(1 + its size), for each."""
    return (len(logarithms) + sum(map(abs, logarithms))) / 2**29


def update_bound(of_distance, s, form):
    """32·η·T^1.5/s²."""
    return (2**-25 + 64 * of_distance) * (1 + 2 * form) ** 1.5 / (s * s)
