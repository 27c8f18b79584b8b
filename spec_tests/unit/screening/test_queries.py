from fractions import Fraction as F

import numpy as np
import pytest

from refimpl.data import Attribute
from refimpl.screening.queries import ExactRows, FewRows

SCHEMA = (Attribute("x"),)
READERS = [attribute.rounded_reader() for attribute in SCHEMA]


@pytest.mark.parametrize("kind", [list, np.array])
def test_only_a_few_rows_are_read_one_by_one(kind):
    few = FewRows.of(kind([[0.1]] * 16), SCHEMA, READERS)
    assert (len(few), few.rounded_queries()[15], few.query(15)) == (16, (0.1,), (F(1, 10),))
    assert FewRows.of(kind([[0.1]] * 17), SCHEMA, READERS) is None


@pytest.mark.parametrize("rows", [[[1, 2]], [["word"]], [{"x": 1}], [[[1]]]])
def test_anything_unusual_is_left_to_the_full_reader(rows):
    assert FewRows.of(rows, SCHEMA, READERS) is None


def test_an_array_is_read_as_its_own_type_has_it():
    short = FewRows.of(np.array([[0.1]], dtype=np.float32), SCHEMA, READERS)
    assert (short.rounded_queries(), short.query(0)) == ([(0.1,)], (F(1, 10),))
    dates = (Attribute("x", is_date=True),)
    day = np.array([["1970-01-02"]], dtype="datetime64[ns]")
    assert FewRows.of(day, dates, [dates[0].rounded_reader()]).query(0) == (86_400_000,)


@pytest.mark.parametrize("X", [np.zeros(1), np.zeros((1, 1, 1)), ([0],), [[0]] * 13 + [[0, 0]]])
def test_only_a_list_or_a_matrix_is_read(X):
    assert FewRows.of(X, SCHEMA, READERS) is None


def test_long_rows_are_rounded_in_every_cell():
    row, rounded = (F(1, 3),) * 14, (1 / 3,) * 14
    assert FewRows.of([row], SCHEMA * 14, READERS * 14).rounded_queries() == [rounded]
    exact = ExactRows([(*row, 2, None)] * 14)
    assert (len(exact), exact.query(13), exact.rounded_queries()) == (
        14,
        (*row, 2, None),
        [(*rounded, 2, None)] * 14,
    )
