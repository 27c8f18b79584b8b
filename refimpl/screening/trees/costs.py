"""Spares pruning by cost the values of J that it has met before."""

from fractions import Fraction

from refimpl.trees.pruning import Cost, CostFunction


def remembered_j() -> CostFunction:
    """J for one pruning, in which the rows and λ stay the same. Whole numbers of errors often recur."""
    known: dict[tuple[int, int], Fraction] = {}

    def j(cost: Cost) -> Fraction:
        if not isinstance(cost.errors, int):
            return cost.value
        if (key := (cost.errors, cost.leaves)) not in known:
            known[key] = cost.value
        return known[key]

    return j
