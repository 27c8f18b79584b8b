"""The trees' screens lose no best split, on every small input."""

from itertools import combinations, product

import pytest

from refimpl.screening.trees.criteria import CRITERIA
from refimpl.screening.trees.orders import in_order
from refimpl.screening.trees.subsets import near_best_subsets
from refimpl.trees.rows import Rows
from spec_tests.exhaustive.test_tables import FORMULAS
from spec_tests.independent.rankings import SCORES, is_a_split, tables
from spec_tests.unit.trees.made_up import Data, from_tables


def cases(label, quick, deep, criteria=FORMULAS):
    for criterion in criteria:
        yield pytest.param(criterion, quick, id=f"{criterion}, {label.format(quick)}")
        yield pytest.param(criterion, deep, id=f"{criterion}, {label.format(deep)}", marks=pytest.mark.deep)


def best(candidates, criterion):
    """The names of the candidate tables that have the highest score."""
    scores = {name: SCORES[criterion](table) for name, table in candidates.items()}
    highest = max(scores.values(), default=None)
    return {name for name, score in scores.items() if score == highest}


def labellings(n):
    """Of up to three classes, not all alike. Renaming the classes changes no score, so the first is 0."""
    return [(0, *others) for others in product(range(3), repeat=n - 1) if any(others)]


@pytest.mark.parametrize("criterion, most", list(cases("up to {} rows", quick=5, deep=7)))
def test_every_best_cut_is_kept_whichever_cuts_are_allowed(criterion, most):
    for n in range(2, most + 1):
        for labels in labellings(n):
            estimates = CRITERIA[criterion](Rows.of(Data([[0]] * n, labels, [None], 3).table))
            order = in_order(estimates.rows, list(range(n)))
            sweep = estimates.sweep(order)
            at = {
                cut: tuple(tuple(map(side.count, range(3))) for side in (labels[:cut], labels[cut:]))
                for cut in range(1, n)
            }
            for allowed in (cuts for size in range(n) for cuts in combinations(at, size)):
                kept = set(estimates.near_best_cuts(order, sweep, allowed))
                assert best({cut: at[cut] for cut in allowed}, criterion) <= kept <= set(allowed), (
                    labels,
                    allowed,
                )


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("criterion, most", list(cases("total up to {}", 5, 8, ["gini", "entropy"])))
def test_every_best_subset_of_four_values_is_kept(criterion, most, n_classes):
    values = frozenset(range(4))
    subsets = [frozenset(subset) for size in (1, 2, 3) for subset in combinations(values, size)]
    for table in (t for total in range(4, most + 1) for t in tables(4, n_classes, total) if all(map(any, t))):
        rows = Rows.of(from_tables(table).table)
        if rows.is_pure:
            continue
        counts = {s: tuple(sum(table[v][c] for v in s) for c in range(n_classes)) for s in subsets}
        splits = {s: (counts[s], counts[values - s]) for s in subsets if 0 in s}  # one side of each
        for least in 1, 2:

            def allows(sides, least=least):
                return min(map(sum, sides)) >= least

            found = near_best_subsets(CRITERIA[criterion](rows), 0, dict(enumerate(table)), least, allows)
            kept = set(map(frozenset, found))
            allowed = {subset: sides for subset, sides in splits.items() if allows(sides)}
            assert all({subset, values - subset} & kept for subset in best(allowed, criterion)), table


@pytest.mark.parametrize("criterion, most", list(cases("3×3, total up to {}", quick=5, deep=9)))
def test_splits_of_one_node_that_have_one_tie_key_tie(criterion, most):
    key, score, first = CRITERIA[criterion].tie_key, SCORES[criterion], {}
    for table in (t for total in range(2, most + 1) for t in tables(3, 3, total) if is_a_split(t)):
        node = tuple(map(sum, zip(*table, strict=True)))
        assert score(table) == score(first.setdefault((node, key(table)), table)), table
