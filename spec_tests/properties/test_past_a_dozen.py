"""The formulas' checks see a fault in their input however late it comes. `tools/dozen.py` asks for these."""

import pytest

import refimpl as ri

LABELS = ["a"] * 13
STRANGERS = [*range(2, 10), *range(20, 30), 127]


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        (ri.information_gain, [[[1, 2]] * 13 + [[1]]], r"table\[13\] must have 2 entries"),
        (ri.interval_index, [0, [*range(14), 13]], "edges must rise"),
        (ri.variance_reduction_from_sums, [[1] * 13 + [0], [1] * 14], "0 for an empty branch"),
        (ri.pooled_covariance, [[[[1]]] * 13 + [[[1, 2]]]], r"groups\[13\] must have 1 entries"),
        (ri.has_identical_attributes, [[[1]] * 13 + [[1, 2]]], r"rows\[13\] must be equally long"),
        (ri.confusion_matrix, [[*LABELS, []], [*LABELS, "a"], ["a"]], "truth must hold labels"),
        (ri.confusion_matrix, [STRANGERS, STRANGERS, ["a"]], "only the classes, not 127"),
    ],
)
def test_a_late_fault_is_refused(formula, arguments, message):
    with pytest.raises(ri.InvalidInput, match=message):
        formula(*arguments)


def test_a_label_that_cannot_be_one_is_found_among_many_types():
    labels = [type(f"Label{i}", (), {})() for i in range(40)]
    for i in range(14):  # a set of types has no fixed order
        odd = type(f"List{i}", (list,), {})()
        with pytest.raises(ri.InvalidInput, match=f"hold labels, not a List{i}"):
            ri.confusion_matrix([*labels, odd], [], [])


def test_a_table_may_have_all_its_rows_in_a_late_branch_and_class():
    assert ri.split_error([[0] * 15] * 13 + [[0] * 13 + [1, 1]]) == 0.5
