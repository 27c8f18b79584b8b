from fractions import Fraction
from math import inf, lcm

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from refimpl.data import UNSEEN, Attribute, Nominal, Numeric, Table, make_table
from refimpl.data.align import align
from refimpl.data.cells import is_missing, is_number, meaning
from refimpl.data.columns import ready_keys
from spec_tests.unit.data.support import refused

doubles = st.floats(allow_nan=False, allow_infinity=False)
short_doubles = st.builds(
    lambda n, places: n / 10**places, st.integers(-(10**16), 10**16), st.integers(0, 17)
)
digits = st.text("0123456789", min_size=1, max_size=12)
texts = st.builds(
    "{}.{}{}".format, st.integers(-(10**9), 10**9), digits, st.sampled_from(["", "e-320", "E+2"])
)


def numeric(cells):
    return make_table({"x": cells}).attributes[0]


def check_views(cells):
    """Every view of a column agrees with Fraction's own reading of the cells' text."""
    column = numeric(cells)
    truth = [None if cell is None else Fraction(str(cell)) for cell in cells]
    known = [(key, value) for key, value in zip(column.keys, truth, strict=True) if value is not None]
    assert column.cells() == truth
    assert column.scale == lcm(*(value.denominator for _, value in known))
    assert list(column.units) == [None if value is None else value * column.scale for value in truth]
    assert {type(unit) for unit in column.units} <= {int, type(None)}
    assert [value for _, value in sorted(known, key=lambda pair: pair[0])] == sorted(v for _, v in known)
    assert len({key for key, _ in known}) == len({value for _, value in known})
    assert column.has_missing == (None in cells)


@given(
    st.sampled_from([doubles, short_doubles, texts]).flatmap(
        lambda kind: st.lists(kind, min_size=1, max_size=5)
    )
)
def test_a_column_of_one_kind_is_read_exactly(cells):
    check_views(cells)


@given(
    st.lists(st.none() | doubles | st.integers() | st.fractions() | texts, max_size=4).map(
        lambda cells: [1, *cells]
    )
)
@example([0.1, Fraction(0.1)])
@example([1e23, int(1e23)])
def test_a_mixed_column_is_read_exactly(cells):
    check_views(cells)


@pytest.mark.parametrize(
    "cells",
    [
        [0.5] * 16 + [0.25],
        [0.5] * 16 + [0.1 + 0.2],
        [0.5] * 16 + [-123456789012345680.0],
        [0.5] * 16 + [9007199254740.993, 1e308],
        [1.0] * 16 + [1e23],
        [1e-320, 0.0],
        [1e308, 1.5e308],
        [1e16, 2e22],
        [2**53 + 1, 0.5],
        [-(2**53) - 1, 2**53, None],
        ["9007199254740993", "9007199254740992"],
        ["0.10000000000000001", "0.1"],
        ["1e-400", "0", "1E400"],
        ["1.23456789e-320", "1"],
        [" 1.5 ", "2"],
    ],
)
def test_edges_of_the_doubles(cells):
    check_views(cells)


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        ([1, 2], [1, 2]),
        ([1, 0.5, None], [1.0, 0.5, None]),
        (["1", "2.50", "?"], [1.0, 2.5, None]),
        ([Fraction(4, 2), None], [2, None]),
        ([Fraction(1, 10), 1], [0.1, 1.0]),
    ],
)
def test_keys_are_the_cheapest_that_are_exact(cells, keys):
    assert repr(list(numeric(cells).keys)) == repr(keys)


@pytest.mark.parametrize(
    ("cells", "keys"),
    [
        (["123456789012345", "-1.50"], [123456789012345.0, -1.5]),
        (["1.23456789012345E+2", "0.0e0", "1.5000000000000000000"], [123.456789012345, 0.0, 1.5]),
        (["0.30000000000000004", "-0"], [0.1 + 0.2, 0.0]),
        (["1.234567890123456E+2"], None),
        (["1E300"], None),
        (["1E-300"], None),
        (["0e1001"], None),
        (["1." + "0" * 998], [1.0]),
        (["1." + "0" * 999], None),
        (["1_0"], None),
        (["1-2"], None),
        ([10**15 - 1, 0.5, float("nan")], [10**15 - 1, 0.5, None]),
        ([10**15, 0.5], None),
        ([1.0, inf], None),
        ([1.0, -inf], None),
    ],
)
def test_which_cells_need_no_exact_arithmetic(cells, keys):
    assert ready_keys(cells) == keys


def test_floats_are_nearest_doubles():
    assert numeric([Fraction(1, 3), None, 2]).floats == [1 / 3, None, 2.0]
    assert numeric([10**400, None, -(10**400), 3]).floats == [inf, None, -inf, 3.0]
    assert numeric([0.1, 0.2]).floats == [0.1, 0.2]


@pytest.mark.parametrize(("n_values", "storage"), [(255, bytes), (256, list), (257, list)])
def test_codes_are_bytes_while_the_missing_code_fits(n_values, storage):
    labels = [f"v{i:03}" for i in range(n_values)]
    for cells in (labels, [*labels, None]):
        column = make_table({"x": cells}).attributes[0]
        assert (type(column.codes), list(column.codes)) == (storage, list(range(len(cells))))
        assert type(column.take([0]).codes) is storage


def test_a_nominal_column():
    column = Nominal("x", ("a", "b"), b"\x01\x02\x00")
    assert [column.cell(i) for i in range(len(column))] == column.cells() == ["b", None, "a"]
    assert column.has_missing
    assert column.take([2, 2]) == Nominal("x", ("a", "b"), b"\x00\x00")
    assert not column.take([0]).has_missing


def test_taking_numbers_keeps_them_as_they_were_given():
    taken = Numeric("y", [1.0, 2.0], ["1", "02"]).take([1])
    assert (taken.name, taken.keys, taken.given) == ("y", [2.0], ["02"])


def test_a_table_of_queries():
    schema = (Attribute("a", ("p", "q")), Attribute("x"), Attribute("b", ("u",)))
    table = align([["q", 0.1, "u"], ["new", None, "u"], [None, "1/3", "u"], ["p", 1, "u"]], schema)
    assert table.schema == schema
    assert table.unseen == {0: {1: "new"}}
    assert [table.query(i) for i in range(3)] == [
        (1, Fraction(1, 10), 0),
        (UNSEEN, None, 0),
        (None, Fraction(1, 3), 0),
    ]
    assert list(table.rounded_queries()) == [(1, 0.1, 0), (UNSEEN, None, 0), (None, 1 / 3, 0), (0, 1.0, 0)]
    assert table.take([3, 2, 1]).rows() == [("p", 1, "u"), (None, Fraction(1, 3), "u"), ("new", None, "u")]
    assert table.labels() == [None] * 4
    assert repr(table) == "<Table: 4 rows, 3 attributes, no target>"


def test_a_table_without_attributes():
    table = Table((), Nominal("y", ("a",), b"\0\0"), ("a note",))
    assert (table.rows(), table.take([1]).labels()) == ([(), ()], ["a"])
    assert repr(table) == "<Table: 2 rows, 0 attributes, target 'y', with notes>"
    assert len(Table(())) == 0


def test_what_is_missing_and_what_is_a_number():
    assert all(map(is_missing, [None, float("nan"), "", " ", "?", " ? "]))
    assert not any(map(is_missing, [0, False, "NA", "??", "-"]))
    assert all(map(is_number, [1, 0.5, Fraction(1, 3), "1", " -1.e+5 ", ".5", "+2E3"]))
    assert not any(map(is_number, [True, None, "", ".", "1/2", "1e", "inf", "1_0", "１", "1 2"]))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Straße", "STRASSE"),
        (" a  b ", "a b"),
        (">50K.", ">50K"),
        ("ｈｉ", "hi"),
        ("o\u0301", "ó"),
        ("01", 1.0),
    ],
)
def test_spellings_of_one_label(one, other):
    assert meaning(one) == meaning(other)


def test_spellings_of_different_labels():
    assert len({meaning(label) for label in ["a b", "ab", ".ab", 1, True, "1e9999", "2e9999"]}) == 7


def test_a_query_value_is_matched_loosely_only_where_that_is_unambiguous():
    genes = Attribute("g", ("AA", "aa", "Bb", "1"))
    assert list(map(genes.read, ["aa", "Aa", "bB", 1, 1.0, "", "c"])) == [1, UNSEEN, 2, 3, 3, None, UNSEEN]
    with refused("column 'g': a list cannot be a label"):
        genes.read([])


def test_a_rounded_number():
    rounded = Attribute("x").rounded_reader()
    cells = [0.5, 3, 2**53 + 1, 10**400, -(10**400), "1/3", float("nan"), "NA", None]
    assert repr(list(map(rounded, cells))) == repr([0.5, 3.0, 2.0**53, inf, -inf, 1 / 3, None, None, None])
    for cell in (inf, -inf, "warm"):
        for read in (rounded, Attribute("x").read):
            with refused(f"column 'x' must be a finite number, not {cell!r}"):
                read(cell)


@pytest.mark.parametrize("last", ["7", "0.10000000000000001"])
def test_a_long_column_of_few_numbers_is_read_exactly(last):
    check_views(["0.1", "2.50", "-3"] * 200 + [last])
