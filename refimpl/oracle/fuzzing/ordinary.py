"""Ordinary cases: valid input, far from the places where conventions or rounding decide."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from refimpl import formulas
from refimpl.data import Table
from refimpl.estimators.boosted_c45 import BoostedC45
from refimpl.estimators.c45 import C45
from refimpl.estimators.greedy_trees import CART
from refimpl.oracle.cases import ANY_BUG, Arguments, Case, Json, entry_for, is_learner
from refimpl.oracle.fuzzing.draw import Draw, Growth
from refimpl.oracle.fuzzing.makers import MAKERS
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.operation import classified
from refimpl.oracle.operations.trees import TREES
from refimpl.oracle.reference import expectation

MOST_GROWTH = Growth(rows=400, columns=40, classes=10, values=40)

# Their exact answers take too long at that size.
LESS_GROWTH = {
    **dict.fromkeys(["qda", "lda", "kernel_nb", "kernel_bayes"], MOST_GROWTH._replace(columns=10)),
    **dict.fromkeys(["optimal_tree", "pruning"], MOST_GROWTH._replace(columns=2)),
    "gaussian_nb.leave_one_out": MOST_GROWTH._replace(rows=100, columns=6),
    **dict.fromkeys(["c45.boosting_errors", "c45.rules"], Growth(rows=30, columns=2, classes=1, values=3)),
    "cart.subset_tree": MOST_GROWTH._replace(values=4),
}

# Their results are products, which may be tiny yet lose nothing to cancellation.
_PRODUCTS = (
    "naive_likelihood",
    "naive_score",
    "document_likelihood",
    "normal_density",
    "multivariate_normal_density",
    "kernel_density",
    "product_kernel_density",
)


def core_tolerance(op: str) -> dict[str, float]:
    """What rounding may cost a sound implementation on ordinary input. Posteriors pass through exp."""
    is_posterior = op.endswith((".posterior", ".weighted_posterior"))
    return {"rel": 1e-9 if is_posterior else 1e-12, "abs": 1e-300 if op in _PRODUCTS else 1e-12}


def drawn_case(case_id: str, draw: Draw, growth: float = 0) -> Case | None:
    """A random case, or None if it is not an ordinary one. `growth`, from 0 to 1, lets it be larger."""
    op = case_id.partition("/")[0]
    grower = TREES.get(op, op)
    draw.growth = _drawn_growth(grower, draw, growth)
    size = draw.integer(2, 4) + draw.growth.columns
    make = entry_for(grower, MAKERS)
    args = OPERATIONS[grower].arguments(*make(draw, size))
    if grower != op:  # with values that occur in training, a query is seldom near a threshold
        query = [draw.choice(*column) for column in zip(*args["X"], strict=True)]
        args = OPERATIONS[op].arguments(**args, query=query)
    return ordinary_case(case_id, args)


def _drawn_growth(op: str, draw: Draw, share: float) -> Growth:
    """Half of the cases stay small. The others grow in one dimension; a formula's only in its classes."""
    if not share or draw.choice(True, False):
        return Growth()
    most = entry_for(op, LESS_GROWTH) or MOST_GROWTH
    dimension = draw.choice(*Growth._fields) if is_learner(op) else "classes"
    return Growth(**{dimension: draw.integer(0, int(share * getattr(most, dimension)))})


def seeded_case(case_id: str, growth: float = 0) -> Case:
    """The id is the seed, so a case depends on nothing else."""
    draw = Draw.seeded(case_id)
    while not (case := drawn_case(case_id, draw, growth)):
        continue
    return case


def ordinary_case(case_id: str, args: Arguments) -> Case | None:
    """The case with these arguments, if it is an ordinary one."""
    op = case_id.partition("/")[0]
    expect = expectation(op, args)
    if "error" in expect or not is_ordinary(op, args, expect):
        return None
    return Case(case_id, "core", "ordinary", ANY_BUG, args, expect, core_tolerance(op))


def is_ordinary(op: str, args: Arguments, expect: Json) -> bool:
    """Whether input that has an answer is far from the places where conventions or rounding decide."""
    condition = entry_for(op, _CONDITIONS)
    return all(args.get("weights", ())) and (condition is None or condition(args, expect))


def _rules_some_out(args: Arguments, expect: Json) -> bool:
    return len(expect["one_of"]) < len(set(args["y"]))


def _spread(least: int) -> Callable[[Arguments, Json], bool]:
    """Each class has so many different values of each numeric attribute, and no query's value is unseen."""

    def condition(args: Arguments, expect: Json) -> bool:
        sizes = args.get("n_values") or [None] * len(args["X"][0])
        seen: dict[tuple[int, int], set[float]] = {}
        for row, label in zip(args["X"], args["y"], strict=True):
            for j in (j for j, size in enumerate(sizes) if size is None):
                seen.setdefault((label, j), set()).add(row[j])
        asked = zip(args.get("query", ()), sizes, strict=False)
        is_declared = all(size is None or value in range(size) for value, size in asked)
        return is_declared and max(args["y"]) > 0 and all(len(values) >= least for values in seen.values())

    return condition


def _has_exact_edges(args: Arguments, expect: Json) -> bool:
    columns = zip(zip(*args["X"], strict=True), args["query"], strict=True)
    return all(max(c) - min(c) in (1, 2, 4, 8, 16) and min(c) <= x <= max(c) for c, x in columns)


def _has_no_empty_line(args: Arguments, expect: Json) -> bool:
    return all(map(all, formulas.expected_counts(args["table"])))


def _has_one_tree(args: Arguments, expect: Json) -> bool:
    return not any(node.ties for node in CART().fit(classified(args["X"], args["y"])).tree_.nodes)


def _has_one_c45_tree(table: Table) -> bool:
    """No two tests tie, nor two classes at a leaf."""
    model = C45().fit(table)
    tree = model.tree_
    has_ties = any(node.ties for node in model.grown_.nodes)
    return not has_ties and all(len(tree.decider(leaf).majority) == 1 for leaf in tree.leaves)


def _has_one_boosting(args: Arguments, expect: Json) -> bool:
    """Nor does a later tree hang on a weight that just reaches a limit, or the end on an error of 1/2."""
    trials = BoostedC45(args["trials"]).fit(classified(args["X"], args["y"], args["n_values"])).trials_
    for trial in trials[1:]:
        table, nearly = trial.model.table_, 1 - Fraction(1, 2**30)
        lighter = C45().fit(replace(table, weights=None), sample_weight=[w * nearly for w in table.weights])
        if [node.split for node in lighter.grown_.nodes] != [node.split for node in trial.model.grown_.nodes]:
            return False
    return all(_has_one_c45_tree(trial.model.table_) and 2 * trial.error != 1 for trial in trials)


def _has_one_merging(args: Arguments, expect: Json) -> bool:
    statistics = [formulas.chi_square(pair) for table in args["tables"] for pair in combinations(table, 2)]
    return len(set(statistics)) == len(statistics) > 0


def _has_no_repeats(args: Arguments, expect: Json) -> bool:
    return all(len(set(column)) == len(column) for column in zip(*args["X"], strict=True))


def _has_no_zero(tree: Json) -> bool:
    return all(map(_has_no_zero, tree)) if isinstance(tree, list) else tree > 0


def _has_one_pruning(args: Arguments, expect: Json) -> bool:
    """If prunings tie, a slightly lower cost of a leaf gives a larger one."""
    cheaper = args | {"leaf_cost": args["leaf_cost"] - 2**-30}
    return _has_no_zero(args["tree"]) and expectation("pruning.cost", cheaper) == expect


_CONDITIONS: dict[str, Callable[[Arguments, Json], bool]] = {
    **dict.fromkeys(["categorical_nb", "gaussian_nb", "mixed_nb", "kernel_nb", "kernel_bayes"], _spread(2)),
    **dict.fromkeys(["qda", "lda", "gaussian_nb.leave_one_out"], _spread(3)),
    **dict.fromkeys(["chi_square", "chi_square_p", "degrees_of_freedom"], _has_no_empty_line),
    **dict.fromkeys(TREES, _rules_some_out),
    "histogram_nb": _has_exact_edges,
    "compare_splits": lambda args, expect: bool(expect["value"]),
    "cart.printed_leaves": _has_no_repeats,
    "one_r.numeric_errors": _has_no_repeats,
    "pruning.chi_square": lambda args, expect: _has_no_zero(args["tree"]),
    "pruning.cost": _has_one_pruning,
    "cart.pruning_path": _has_one_tree,
    "chaid": _has_one_merging,
    "c45.boosting_errors": _has_one_boosting,
    "c45.rules": lambda args, expect: _has_one_c45_tree(classified(args["X"], args["y"], args["n_values"])),
}
