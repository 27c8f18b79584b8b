"""A remembered J is the formula's."""

from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl import formulas
from refimpl.screening.trees.costs import remembered_j
from refimpl.trees.pruning import Cost
from spec_tests.unit.trees.made_up import random_data


def test_the_formula_is_asked_once_for_each_whole_number_of_errors_and_leaves(spy):
    j, asked = remembered_j(), spy(formulas, "tree_cost")
    parts = [(1, 2), (2, 1), (1, 1), (F(1, 2), 1)] * 2
    found = [j(Cost(errors, 10, leaves, F(1, 100))) for errors, leaves in parts]
    assert found == [F(12, 100), F(21, 100), F(11, 100), F(6, 100)] * 2
    assert len(asked) == 3 + 2


@pytest.mark.parametrize("pruning", ["optimal", "lecture"])
@pytest.mark.parametrize("leaf_cost", [F(1, 200), F(1, 70), "cv"])
def test_the_steps_are_those_of_the_plain_pruning(leaf_cost, pruning):
    table = random_data(0, 200, [3, 4, 2, 5], 3, 0.1, 20).table
    screened, plain = (
        ri.ID3(leaf_cost=leaf_cost, pruning=pruning, cv=2, screening=screening).fit(table).pruning_
        for screening in (True, False)
    )
    assert len(plain.steps) > 12
    assert screened.steps == plain.steps
