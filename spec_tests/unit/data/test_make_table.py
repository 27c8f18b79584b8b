from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from refimpl.data import Attribute, Nominal, Numeric, make_table
from refimpl.data.align import align
from refimpl.data.targets import as_classes, as_numbers, with_known_target
from spec_tests.unit.data.support import contents, refused

ROWS = [["b", 0.3], ["a", None]]
TENTHS = [Fraction(3, 10), None]


@pytest.mark.parametrize(
    "X",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        iter(ROWS),
        [iter(row) for row in ROWS],
        np.array(ROWS, dtype=object),
        np.array([["b", "0.3"], ["a", "?"]]),
        [np.array(row, dtype=object) for row in ROWS],
        [pd.Series(row) for row in ROWS],
        pd.DataFrame(ROWS),
        [{"x0": "b", "x1": 0.3}, {"x0": "a"}],
        [pd.Series(row, index=["x0", "x1"]) for row in ROWS],
        {"x0": ["b", "a"], "x1": np.array([0.3, np.nan], dtype="float32")},
        {"x0": ["b", "a"], "x1": np.array([0.3, np.nan], dtype="float16")},
        pd.DataFrame(ROWS, columns=["x0", "x1"]).convert_dtypes(),
        pd.DataFrame(ROWS, columns=["x0", "x1"]).astype({"x1": "Float32"}),
    ],
)
def test_every_container_gives_the_same_table(X):
    table = make_table(X, ["no", "yes"])
    assert contents(table) == {"x0": ["b", "a"], "x1": TENTHS, "class": ["no", "yes"]}
    assert [attribute.values for attribute in table.schema] == [("a", "b"), None]


def test_a_flat_list_is_one_column():
    assert contents(make_table(["a text", None])) == {"x0": ["a text", None]}
    assert contents(make_table(np.array([1, 2]))) == {"x0": [1, 2]}
    assert contents(make_table([np.float64(0.5), np.array(2).item()])) == {"x0": [0.5, 2]}
    assert make_table([]).columns == make_table({}).columns == ()


def test_a_sparse_matrix_is_made_dense():
    class Sparse:
        def toarray(self):
            return np.array([[0, 2]])

    assert contents(make_table(Sparse())) == {"x0": [0], "x1": [2]}


def test_a_frame_gives_names_and_declared_orders():
    frame = pd.DataFrame({7: pd.Categorical(["low", None], ["low", "high"]), "ok": [True, False]})
    table = make_table(frame, pd.Series(["n", "y"], name="ok"))
    assert contents(table) == {"7": ["low", None], "ok": [True, False], "ok_": ["n", "y"]}
    assert [attribute.values for attribute in table.schema] == [("low", "high"), (False, True)]


def test_y_may_be_a_column_of_a_frame_or_an_array():
    assert contents(make_table([[1]], pd.DataFrame({"y": ["a"]}))) == {"x0": [1], "y": ["a"]}
    assert contents(make_table([[1]], np.array([["a"]]))) == {"x0": [1], "class": ["a"]}


def test_options():
    table = make_table(
        [[10, "x", "lo", -1, "n"], [9, "y", "HI", 5, "y"], [10, "z", "-", 6, "n"]],
        names=["doors", "id", "price", "age", "buy"],
        target="BUY",
        nominal="doors",
        values={2: ["lo", "mid", "hi"]},
        ignore=[-4],
        missing=["-", -1],
    )
    assert contents(table) == {
        "doors": [10, 9, 10],
        "price": ["lo", "hi", None],
        "age": [None, 5, 6],
        "buy": ["n", "y", "n"],
    }
    assert [attribute.values for attribute in table.schema] == [(9, 10), ("lo", "mid", "hi"), None]


def test_nominal_true_leaves_the_target_alone():
    table = make_table([[1, 2]], [0.5], nominal=True)
    assert list(map(type, table.columns)) == [Nominal, Nominal, Numeric]


def test_positions_count_from_both_ends():
    X = [[1, 2, 3]]
    assert [make_table(X, target=j).target.name for j in (-3, 0, 1, 2, -1)] == ["x0", "x0", "x1", "x2", "x2"]
    assert make_table(X, target=-1, ignore=2).target.name == "x1"
    assert make_table(X, ["a"], ignore=-1).names == ["x0", "x1"]
    assert make_table(X, ignore=0, nominal=False, missing=None).names == ["x1", "x2"]


def test_a_table_can_be_retyped():
    table = make_table([[2, "a"], [1, "b"]], ["1.5", "2.5"], values={"x1": ["b", "a", "c"]})
    again = make_table(table, nominal=["x0", "x1", "class"])
    assert [column.values for column in again.columns] == [(1, 2), ("b", "a", "c"), ("1.5", "2.5")]
    assert make_table(table) == table
    assert as_classes(make_table(table).target).values == ("1.5", "2.5")
    assert make_table(table, target="x1").names == ["x0", "class"]
    assert make_table(make_table([[1, 2]])).target is None


def test_values_are_sorted_with_numbers_first():
    assert make_table(["b", 10, "9", "B", True, "a", "c"]).schema[0].values == (
        "9",
        10,
        "B",
        True,
        "a",
        "b",
        "c",
    )
    assert make_table(["1.0", "1", "01"], nominal=True).schema[0].values == ("01", "1", "1.0")
    for cells in (["True", True], [True, "True"]):
        assert make_table(cells).schema[0].values == (True, "True")


def test_letter_case_is_kept_in_python_unless_asked():
    cells = ["b", "A", "a", "a", "B", None]
    assert make_table(cells).schema[0].values == ("A", "B", "a", "b")
    merged = make_table(cells, case="merge").attributes[0]
    assert (merged.values, merged.cells()) == (("B", "a"), ["B", "a", "a", "a", "B", None])


def stray(row, word, remedy=""):
    return (
        f"row {row}, column 'x0': {word!r} stands among numbers; correct it, or pass "
        f"make_table(..., nominal=['x0']) to make them all labels{remedy}"
    )


@pytest.mark.parametrize(
    ("cells", "row", "word"),
    [
        ([1, 2, "n/a"], 2, "n/a"),
        ([1, 1, "x"], 2, "x"),
        ([1, 2, "x" * 19], 2, "x" * 19),
        ([*range(10), *["x"] * 30], 10, "x"),
        ([*[1] * 19, "x", "x"], 19, "x"),
        (["x", "x", "y", 1, 2, 3, 4], 2, "y"),
    ],
)
def test_a_stray_word_is_an_error(cells, row, word):
    with refused(stray(row, word, f", or make_table(..., missing=[{word!r}])")):
        make_table(cells)


@pytest.mark.parametrize("word", ["x" * 20, False])
def test_a_stray_that_is_no_marker_of_missing(word):
    with refused(stray(2, word)):
        make_table([2, 3, word])


@pytest.mark.parametrize(
    "cells",
    [
        ["x", 1],
        ["x", "y", 1],
        ["x", "x", 1],
        [*[1] * 18, "x", "x"],
        [*range(9), "x", "x"],
        ["x", 1, None, None],
    ],
)
def test_words_that_are_categories_among_numbers_get_a_note(cells):
    table = make_table(cells)
    assert table.attributes[0].cells() == cells
    assert table.notes == ("column 'x0' has both numbers and words such as 'x', so it is nominal",)


def test_na_is_missing_among_numbers_and_a_word_among_words():
    table = make_table([["NA", "NA"], ["1", "EU"], ["NaN", "nan"], [" nan", "?"]])
    assert contents(table) == {"x0": [None, 1, None, None], "x1": ["NA", "EU", "nan", None]}
    assert table.notes == ()
    assert make_table([None, None]).attributes == (Nominal("x0", (), b"\0\0"),)


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        ([1, 0], (0, 1)),
        ([10.0, 9.0], (9.0, 10.0)),
        (["9", "10"], ("10", "9")),
        (["9", "NA"], ("9",)),
        (["a", "NA"], ("NA", "a")),
        ([True, False], (False, True)),
        (["a", 1], (1, "a")),
        (pd.Categorical(["b", "a"], ["b", "c", "a"]), ("a", "b")),
        ([3, None], (3,)),
    ],
)
def test_classes_come_back_as_given_and_in_scikit_learns_order(y, classes):
    assert repr(make_table([[0], [1]], y).target.values) == repr(classes)


def test_words_and_numbers_as_text_are_in_scikit_learns_order():
    assert target(["9", "10", "a", "b", "c"]).values == ("10", "9", "a", "b", "c")
    with refused("row 0, column 'class': the cell has an exponent beyond ±1000: '1e9999'"):
        as_numbers(Nominal("class", ("1e9999",), b"\0"))


def target(y):
    return make_table([[0]] * len(y), y).target


def test_a_target_of_many_or_fractional_numbers_is_numeric():
    assert [type(target(y)) for y in ([*range(20), None], range(21), [0.5, 1])] == [Nominal, Numeric, Numeric]
    assert as_classes(target([*map(str, range(21))])).cells() == [*map(str, range(21))]
    assert as_classes(target([*(i + 0.5 for i in range(20)), None])).values[:2] == (0.5, 1.5)
    assert as_classes(Numeric("y", [2, 1])) == Nominal("y", (1, 2), b"\1\0")
    with refused(
        "the target 'class' is continuous, but a classifier needs classes; "
        "use a regression tree, choose another target, or make this one nominal"
    ):
        as_classes(target([i + 0.5 for i in range(21)]))


def test_classes_that_are_numbers_can_be_regressed_on():
    assert as_numbers(target(["3", None, "1"])) == Numeric("class", [3, None, 1])
    assert as_numbers(target([True, False])).cells() == [1, 0]
    with refused("the target 'class' must be numeric here, but it has 'a'"):
        as_numbers(target(["a"]))


@pytest.mark.parametrize("y", [[0.5, None, 0.0], ["a", "?", 0]])
def test_rows_without_a_target_are_left_out(y):
    table = with_known_target(make_table([[1], [2], [3]], y))
    assert contents(table) == {"x0": [1, 3], "class": y[::2]}
    assert table.notes[-1] == "1 of 3 rows have no 'class' and are left out"


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ("a.csv", {}, "X must be a list, not text; to read a file, use read_table"),
        ([[1]], {"y": "play"}, "y must be a list, not text"),
        (None, {}, "X must be a list or an array, not NoneType"),
        ({1, 2}, {}, "X must be a list or an array, not set"),
        (b"ab", {}, "X must be a list or an array, not bytes"),
        (np.array(1), {}, "X must be a list or an array, not ndarray"),
        ([[1]], {"y": {0: "a"}}, "y must be a list or an array, not dict"),
        ([[1], [2], [3, 4]], {}, "row 2 of X has 2 cells, but row 0 has 1"),
        ([[1], 2], {}, "row 1 of X must be a list or a dict of cells, not 2"),
        ([[1], {2}], {}, "row 1 of X must be a list or an array, not set"),
        ([[1], {"a": 2}], {}, "the rows of X must be all lists or all dicts"),
        ({"a": 1, "b": [2]}, {}, "X is a single row; pass a list of rows, as in [row]"),
        ({"a": {1}}, {}, "column 'a' must be a list or an array, not set"),
        ({"a": [1], "b": [1, 2, 3], "c": [1, 2]}, {}, "the columns of X differ in length: from 1 to 3 cells"),
        ({"a": [1], "b": []}, {}, "the columns of X differ in length: from 0 to 1 cells"),
        ([["a"], [[1]]], {}, "row 1, column 'x0': expected a label or a number, not a list"),
        ([[1], [float("inf")]], {}, "row 1, column 'x0': the cell must be a finite number, not 'inf'"),
        ([[1]], {"y": [1, 2]}, "X has 1 row, but y has 2"),
        ([[1]], {"y": np.zeros((1, 2))}, "y must be one column, but it has 2"),
        ([[1]], {"y": [1], "target": 0}, "pass either y or target, not both"),
        ([[1]], {"names": ["a", "b"]}, "there are 2 names for 1 columns"),
        ([[1, 2, 3]], {"names": ["b", "a", "a"]}, "2 columns are named 'a'; give each its own name"),
        ([[1]], {"target": 1}, "target: there is no column 1, only 'x0'"),
        ([[1]], {"ignore": -2}, "ignore: there is no column -2, only 'x0'"),
        ({"Aa": [1], "aA": [1]}, {"nominal": "aa"}, "nominal: there is no column 'aa', only 'Aa', 'aA'"),
        ([[1]], {"values": {"z": [1]}}, "values: there is no column 'z', only 'x0'"),
        ([[1]], {"values": {0: "ab"}}, "values[0] must be a list, not text"),
        ([[1]], {"values": {0: [1, 1]}}, "column 'x0' declares a value twice: 1, 1"),
        ([[1], [3]], {"values": {0: [1, 2]}}, "row 1, column 'x0': 3 is not among the declared values 1, 2"),
        ([[1, 2]], {"target": 0, "ignore": 0}, "the target cannot also be ignored"),
        ([[1]], {"target": -1, "ignore": 0}, "the target cannot also be ignored"),
        ([[1]], {"case": "upper"}, "case must be 'keep', 'merge' or None, not 'upper'"),
    ],
)
def test_bad_input(X, options, message):
    with refused(message):
        make_table(X, **options)


def test_messages_stay_short():
    twelve = ", ".join(f"'x{j}'" for j in range(12))
    for width, rest in (12, ""), (13, " and 1 more"):
        with refused(f"target: there is no column 'y', only {twelve}{rest}"):
            make_table([range(width)], target="y")
    for length, shown in (58, f"'{'a' * 58}'"), (59, f"'{'a' * 56}..."):
        with refused(f"row 0, column 'x0': {shown} is not among the declared values 'b'"):
            make_table(["a" * length], values={0: ["b"]})


@pytest.mark.parametrize("cells", [["5,5", "6,2"], ["5,5", "2", None], ["1 200", "1.300,5"]])
def test_numbers_that_pandas_left_as_text_do_not_become_labels(cells):
    with refused(
        f"row 0, column 'x': {cells[0]!r} is a number that was left as text; read the file with read_table, "
        "or with pandas' decimal= and thousands=, "
        "or pass make_table(..., nominal=['x']) to make them all labels"
    ):
        make_table({"x": cells})
    assert make_table({"x": cells}, nominal="x").attributes[0].cells() == cells
    assert make_table({"x": ["1,2", "1,2,3"]}).schema[0].values == ("1,2", "1,2,3")


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (("0", "1", "false", "true"), [3, 1, 0, 2, 4]),
        ((0, 1), [1, 1, 0, 0, 2]),
        ((0, "1", "true"), [2, 1, 0, 0, 3]),
        (("0", "false", 1), [2, 2, 0, 1, 3]),
    ],
)
@pytest.mark.parametrize("true", [True, np.True_])
def test_a_query_reads_true_and_1_each_as_it_would_alone(true, values, codes):
    rows, schema = [[true], [1], [0.0], [False], [None]], (Attribute("x", values),)
    assert list(align(rows, schema).attributes[0].codes) == codes
    assert [align([row], schema).attributes[0].codes[0] for row in rows] == codes
