"""A tree's prediction is right if some right tree makes it."""

import pytest

from refimpl import InvalidInput, Undefined
from refimpl.oracle.adapter import Functions
from refimpl.oracle.fuzzing import fuzz
from refimpl.oracle.fuzzing.ordinary import seeded_case
from refimpl.oracle.grading import Status
from refimpl.oracle.operations import trees
from refimpl.oracle.reference import as_json, solve
from spec_tests.independent.operations import Plain
from spec_tests.tools.authoring.freezing import independent_answer
from spec_tests.unit.oracle.sound import DOUBLES, sound_functions

TWINS = {"X": [[0, 0], [1, 1]], "y": [0, 1]}
LINE = {"X": [[0], [4], [8]], "y": [0, 1, 2]}
# Neither x1 nor x2 gains at the root, so ID3 may test x0 there. Below, the query's leaf is of class 1.
XOR = {"X": [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1]], "y": [0, 1, 1, 0], "n_values": [2, 2, 2]}
ONLY_THE_LAST = {"X": [[0] * 120, [1] * 120], "y": [0, 1], "query": [0] * 119 + [1]}


@pytest.mark.parametrize(
    ("op", "args", "allowed"),
    [
        ("cart.predict", TWINS | {"query": [0, 1]}, [0, 1]),
        ("cart.predict", TWINS | {"query": [1, 1]}, [1]),
        ("cart.predict", ONLY_THE_LAST, [0, 1]),
        *(
            ("cart.predict", LINE | {"query": [x]}, ok)
            for x, ok in [(-1, [0]), (1, [0, 1]), (4, [1]), (8, [2])]
        ),
        ("cart.predict", LINE | {"query": [0], "max_depth": 0}, [0, 1, 2]),
        ("regression_tree.predict", LINE | {"query": [4], "max_depth": 1}, [0.5, 1.5]),
        ("id3.predict", {"X": [[0], [2], [2]], "y": [0, 1, 1], "n_values": [3], "query": [1]}, [1]),
        (
            "cart.subset_predict",
            {"X": [[0], [2], [2]], "y": [0, 1, 1], "n_values": [3], "query": [1]},
            [0, 1],
        ),
        ("id3.predict", XOR | {"query": [0, 0, 1]}, [1]),
        ("id3.predict", XOR | {"query": [1, 0, 1]}, [0, 1]),
        (
            "c45.predict",
            {"X": [[0, 0], [1, 1]] * 3, "y": [0, 1] * 3, "n_values": [2, 2], "query": [1, 1]},
            [1, 0],
        ),
    ],
)
def test_what_ties_allow(op, args, allowed):
    assert as_json(solve(op, args).choices) == allowed


def test_gaps_and_endless_ties_are_refused(monkeypatch):
    with pytest.raises(InvalidInput, match="X and query must hold numbers, not null"):
        solve("cart.predict", LINE | {"query": [None]})
    monkeypatch.setattr(trees, "MOST_NODES", 2)
    with pytest.raises(Undefined, match="ties lead the query to more than 2 nodes"):
        solve("cart.predict", LINE | {"query": [4]})


class LastOfTies(Plain):
    def best(self, scores):
        return super().best(scores)[::-1]


@pytest.mark.parametrize("n", [10, pytest.param(100, marks=pytest.mark.deep)])
@pytest.mark.parametrize("op", trees.TREES)
def test_a_learner_that_breaks_every_tie_the_other_way_passes(op, n):
    implementation = Functions(sound_functions([op], LastOfTies(DOUBLES)))
    assert {result.status for result in fuzz(implementation, [op], n, seed=1)} == {Status.PASSED}


@pytest.mark.deep
@pytest.mark.parametrize("op", trees.TREES)
def test_the_independent_implementation_allows_the_same(op):
    for case in (seeded_case(f"{op}/other-{k}") for k in range(200)):
        assert sorted(solve(op, case.args).choices) == independent_answer(op, case.args), case.id
