"""Ordinary arguments for each formula and learner, in the order of its operation's parameters."""

from collections.abc import Callable, Sequence

from refimpl.oracle.cases import Json
from refimpl.oracle.fuzzing.draw import Draw

Maker = Callable[[Draw, int], Sequence[Json]]
"""Its second argument is a size: 2, 3 or 4."""


def _kernel(d: Draw) -> str:
    return d.choice("normal", "normal", "uniform", "triangular", "epanechnikov")


def _ddof(d: Draw) -> int:
    return d.choice(0, 0, 0, 1)


def _gaussian(d: Draw, n: int) -> list[Json]:
    return [d.numbers(n), d.covariance(n)]


def _interval(d: Draw) -> list[float]:
    return [low := d.number() / 2 - 1, low + d.positive()]


def _grid(d: Draw, n: int) -> list[float]:
    half = n * d.width() / 2
    return [-half, half, n]


def _histogram(d: Draw, n: int) -> list[Json]:
    low, high, _ = _grid(d, n)
    return [d.several(lambda: d.number() * high / 4, 3 * n), low, high, n]


def _sums(d: Draw, n: int) -> list[Json]:
    xs, ys = d.numbers(n), d.numbers(n)
    return [n, sum(xs), sum(ys), sum(x * y for x, y in zip(xs, ys, strict=True)), _ddof(d)]


def _criterion(d: Draw) -> str:
    return d.choice("entropy", "entropy", "gini", "gain_ratio")


def _labels(d: Draw, n: int) -> list[int]:
    return d.several(lambda: d.integer(0, n - 1), 3 * n)


_FORMULAS: dict[str, Maker] = {
    "conditional_probability": lambda d, n: sorted(d.several(d.share, 2)),
    "independent_joint": lambda d, n: d.several(d.share, 2),
    "are_independent": lambda d, n: [p := d.share(), q := d.share(), p * q * d.choice(1, 0.5)],
    "joint_scores total_probability posterior": lambda d, n: [d.distribution(n), d.several(d.share, n)],
    "bayes_rule": lambda d, n: [p := d.share(), q := d.share(), p * q + (1 - q) * d.share()],
    "normalise map_decision naive_likelihood": lambda d, n: [d.several(d.share)],
    "naive_score naive_log_score": lambda d, n: [d.share(), d.several(d.share)],
    "full_model_parameters naive_model_parameters": lambda d, n: [d.integer(1, 20), n],
    "value_combinations": lambda d, n: [d.several(lambda: d.integer(2, 6))],
    "relative_frequency tree_error": lambda d, n: d.part_and_whole(),
    "smoothed_likelihood smoothed_prior": lambda d, n: [*d.part_and_whole(), n, d.alpha()],
    "word_likelihood": lambda d, n: [*d.part_and_whole(), d.integer(2, 50), d.alpha(), d.choice(1, 1, n)],
    "document_likelihood document_log_likelihood": lambda d, n: [
        d.distribution(n),
        d.parts(d.integer(2, 20), n),
    ],
    "mean midpoints": lambda d, n: [d.numbers(2 * n)],
    "variance standard_deviation": lambda d, n: [d.numbers(n + d.integer(0, 5)), _ddof(d)],
    "mean_vector": lambda d, n: [d.rows(n)],
    "covariance": lambda d, n: [d.rows(n - 1, 2 * n), _ddof(d)],
    "pooled_covariance": lambda d, n: [d.several(lambda: d.rows(2), n), _ddof(d)],
    "covariance_from_sums": _sums,
    "normal_density": lambda d, n: [d.number(), d.number(), d.positive()],
    "squared_distance nearest_mean_discriminant mean_squared_error": lambda d, n: d.rows(n, 2),
    "squared_mahalanobis multivariate_normal_density": lambda d, n: [d.numbers(n - 1), *_gaussian(d, n - 1)],
    "quadratic_discriminant linear_discriminant": lambda d, n: [
        d.numbers(n - 1),
        *_gaussian(d, n - 1),
        d.share(),
    ],
    "discriminant_coefficients": lambda d, n: [*_gaussian(d, n - 1), d.share()],
    "decision_surface": lambda d, n: d.several(lambda: [d.covariance(2), d.numbers(2), d.number()], 2),
    "bin_width equal_width_edges": lambda d, n: [*_interval(d), d.integer(2, 7)],
    "histogram_bin": lambda d, n: [d.number() / 2, *_grid(d, 2 * n)],
    "histogram_height": lambda d, n: [*d.part_and_whole(), d.positive()],
    "histogram_density": lambda d, n: [d.number() / 4, *_histogram(d, n)],
    "interval_index": lambda d, n: [d.number(), sorted(set(d.numbers(n)))],
    "normal_kernel uniform_kernel triangular_kernel epanechnikov_kernel": lambda d, n: [
        d.fraction(-20, 20, 16)
    ],
    "kernel_density": lambda d, n: [d.number() / 2, d.numbers(2 * n), 2 * d.width(), _kernel(d)],
    "log_kernel_density": lambda d, n: [d.number(), d.numbers(2 * n), d.positive()],
    "product_kernel_density": lambda d, n: [d.numbers(2), d.rows(2, 2 * n), [2 * d.width(), 4], _kernel(d)],
    "reference_bandwidth": lambda d, n: [d.positive(), d.integer(2, 500), n - 1],
    "normal_interval_probability": lambda d, n: [*_interval(d), d.number() / 2, d.positive()],
    "histogram_interval_probability": lambda d, n: [*_interval(d), *_histogram(d, n)],
    "kernel_interval_probability": lambda d, n: [*_interval(d), d.numbers(n), d.positive(), _kernel(d)],
    "zero_one_loss": lambda d, n: [d.integer(2, 7)],
    "conditional_risk minimum_risk_decision": lambda d, n: [d.table(n, n), d.distribution(n)],
    "entropy gini node_error": lambda d, n: [d.counts()],
    "mean_code_length": lambda d, n: [d.distribution(n), d.several(lambda: d.integer(1, 5), n)],
    "weighted_entropy": lambda d, n: [counts := d.counts(n), sum(counts) + d.count()],
    "conditional_entropy conditional_entropy_by_joint": lambda d, n: [d.table(n)],
    "information_gain split_information gain_ratio split_gini gini_gain": lambda d, n: [d.table(n)],
    "conditional_entropy_by_conditionals split_error error_reduction error_does_not_fall": lambda d, n: [
        d.table(n)
    ],
    "expected_counts chi_square degrees_of_freedom chi_square_p": lambda d, n: [d.table(d.choice(2, n))],
    "best_split": lambda d, n: [d.several(lambda: d.table(2, 2), n), _criterion(d)],
    "compare_splits": lambda d, n: [d.table(n, 2), d.table(2, 2), _criterion(d)],
    "variance_reduction": lambda d, n: [d.several(d.numbers, n)],
    "variance_reduction_from_sums": lambda d, n: [d.several(lambda: d.integer(1, 9), n), d.numbers(n)],
    "midpoint": lambda d, n: d.numbers(2),
    "is_pure": lambda d, n: [d.shuffled([d.integer(1, 9), d.choice(0, 1), 0])],
    "has_identical_attributes": lambda d, n: [d.several(lambda: [n, d.choice(0, 0, 0, 1)], n)],
    "has_no_gain": lambda d, n: [d.several(lambda: d.choice(0, 0, 0, d.share()), n)],
    "is_at_max_depth has_too_few_rows": lambda d, n: [d.integer(1, 5), n],
    "tree_cost": lambda d, n: [d.share(), d.integer(1, 20), d.share() / 16],
    "weakest_link": lambda d, n: [*sorted(d.several(d.share, 2), reverse=True), d.integer(2, 9)],
    "chi_square_tail": lambda d, n: [4 * d.positive(), d.integer(1, 9)],
    "bonferroni_multiplier": lambda d, n: [
        n + d.integer(1, 5),
        n,
        d.choice("nominal", "ordinal", "floating"),
    ],
    "known_gain": lambda d, n: [d.table(n), d.count()],
    "mdl_correction": lambda d, n: [cuts := d.integer(2, 40), cuts + 1 + d.count()],
    "pessimistic_errors": lambda d, n: [*reversed(d.part_and_whole()), d.choice(0.25, 0.25, 0.125)],
    "confusion_matrix": lambda d, n: [_labels(d, n), _labels(d, n), list(range(n))],
    "accuracy": lambda d, n: [d.table(n, n)],
    "mean_loss": lambda d, n: [d.table(n, n), d.table(n, n)],
}


Kinds = list[int | None]
"""For each attribute, its number of values; None if it is numeric."""


def _nominal(d: Draw, n: int) -> Kinds:
    return [d.integer(2, 4 + d.growth.values) for _ in range(n)]


def _mixed(d: Draw, n: int) -> Kinds:
    return d.shuffled([None, *_nominal(d, n - 1)])


def _data_set(d: Draw, kinds: Kinds, least: int = 2) -> tuple[list[Json], list[int]]:
    """X and y, with at least so many rows in each class. The classes overlap, but differ."""
    n_classes = d.choice(2, 2, 3) + d.growth.classes
    least += d.growth.rows // n_classes
    y = d.shuffled([label for label in range(n_classes) for _ in range(least + d.integer(0, 5))])
    return [_row(d, kinds, label) for label in y], y


def _row(d: Draw, kinds: Kinds, label: int = 1) -> list[Json]:
    return [d.choice(label % size, d.integer(0, size - 1)) if size else d.number() + label for size in kinds]


def _with_kinds(d: Draw, kinds: Kinds, least: int = 2) -> list[Json]:
    return [*_data_set(d, kinds, least), kinds]


def _queried(d: Draw, kinds: Kinds) -> list[Json]:
    return [*_with_kinds(d, kinds), _row(d, kinds)]


def _numeric(d: Draw, n: int, *between: Json) -> list[Json]:
    """X, y, the other required arguments, and the query."""
    return [*_data_set(d, [None] * (n - 1), least=n + 1), *between, _row(d, [None] * (n - 1))]


def _prior(d: Draw) -> int:
    return d.choice(0, 0, 0, 1)


def _binned(d: Draw, n: int) -> list[Json]:
    """Two rows fix the range at [−4, 12], so that the edges are exact in binary."""
    X, y, bins, query = _numeric(d, n, d.choice(4, 8))
    return [[*X, [-4] * (n - 1), [12] * (n - 1)], [*y, 0, 1], bins, query, d.alpha(), _prior(d)]


def _documents(d: Draw, n: int) -> list[Json]:
    _, y = _data_set(d, [], least=1)
    X = [d.parts(d.integer(1, 8), n + 1) for _ in y]
    return [X, y, d.parts(d.integer(2, 8), n + 1), d.alpha(), _prior(d)]


def _risky(d: Draw, n: int) -> list[Json]:
    X, y, kinds, query = _queried(d, _nominal(d, n))
    classes = range(max(y) + 1)
    return [X, y, kinds, [[d.integer(1, 9) * (i != j) for j in classes] for i in classes], query]


def _depth(d: Draw) -> int | None:
    return d.choice(None, None, None, 1, 2)


def _cart(d: Draw, n: int) -> list[Json]:
    limits = [_depth(d), d.choice(2, 2, 2, 5), d.choice(1, 1, 1, 3)]
    return [*_data_set(d, [None] * (n - 1), least=3), d.choice("gini", "gini", "entropy"), *limits]


def _regression(d: Draw, n: int) -> list[Json]:
    n_rows = 3 * n + d.growth.rows
    return [d.rows(n - 1, n_rows), d.numbers(n_rows), _depth(d), d.choice(1, 1, 2)]


def _crossings(d: Draw, n: int) -> list[Json]:
    """For each attribute, a table of the same rows."""
    sizes = [d.integer(30, 70) for _ in range(d.integer(2, 3) + d.growth.classes)]
    heights = [d.integer(2, 5) for _ in range(n - 1)]
    columns = [[d.parts(size - 4 * height, height) for size in sizes] for height in heights]
    return [[[[count + 4 for count in row] for row in zip(*table, strict=True)] for table in columns]]


def _line(d: Draw, n: int) -> list[Json]:
    _, y = _data_set(d, [])
    return [[[x] for x in d.shuffled(range(len(y)))], y]


def _without_repeats(d: Draw, n: int) -> list[Json]:
    """X and y. Each attribute ranks the rows, by class and by chance."""
    _, y = _data_set(d, [], least=7)
    orders = [sorted(range(len(y)), key=lambda i: d.integer(0, 9) + 4 * y[i]) for _ in range(n - 1)]
    return [[[order.index(i) for order in orders] for i in range(len(y))], y]


def _grown(d: Draw, n_leaves: int, n_classes: int) -> list[Json]:
    """A tree as nested lists, in which each leaf has some rows of every class."""
    if n_leaves == 1:
        return [d.choice(1, 2, d.integer(3, 20)) for _ in range(n_classes)]
    width = d.integer(2, min(n_leaves, 3))
    return [_grown(d, more + 1, n_classes) for more in d.parts(n_leaves - width, width)]


def _to_prune(d: Draw, n: int) -> list[Json]:
    return _grown(d, 2 * n, d.integer(2, 3) + d.growth.classes)


def _weighted(d: Draw, X: Json, y: Json, *others: Json) -> list[Json]:
    """The weights follow y."""
    return [X, y, [d.positive() for _ in y], *others]


_LEARNERS: dict[str, Maker] = {
    "categorical_nb": lambda d, n: [*_queried(d, _nominal(d, n)), d.alpha(), _prior(d)],
    "categorical_nb.least_risk": _risky,
    "gaussian_nb qda lda": lambda d, n: [*_numeric(d, n), _ddof(d), _prior(d)],
    "gaussian_nb.leave_one_out": lambda d, n: _data_set(d, [None] * (n - 1), least=4),
    "mixed_nb": lambda d, n: [*_queried(d, _mixed(d, n)), d.alpha(), _ddof(d), _prior(d)],
    "kernel_nb kernel_bayes": lambda d, n: [
        *_numeric(d, n, h := d.choice(None, 2, 4)),
        _kernel(d) if h else "normal",
    ],
    "histogram_nb": _binned,
    "multinomial_nb": _documents,
    "nearest_mean": _numeric,
    "id3": lambda d, n: [*_with_kinds(d, _nominal(d, n), 3), d.choice("entropy", "entropy", "gain_ratio")],
    "decision_tree": lambda d, n: [
        *_with_kinds(d, _mixed(d, n), 3),
        d.choice("entropy", "entropy", "gain_ratio", "gini", "error"),
        _depth(d),
    ],
    "cart.tree": _cart,
    "cart.subset_tree": lambda d, n: [
        *_with_kinds(d, [4, *_nominal(d, n - 2)], 3),
        d.choice("gini", "entropy"),
    ],
    "cart.printed_leaves cart.pruning_path": _line,
    "regression_tree.tree": _regression,
    "regression_tree.impurity": lambda d, n: [d.numbers(2 * n + d.growth.rows)],
    "c45": lambda d, n: [*_with_kinds(d, _mixed(d, n), 9), d.choice(False, True)],
    "zero_r": lambda d, n: _data_set(d, [])[1:],
    "one_r": lambda d, n: _with_kinds(d, _nominal(d, n)),
    "one_r.numeric_errors": lambda d, n: [*_without_repeats(d, n), d.choice(6, 6, 3, 2)],
    "pruning.chi_square": lambda d, n: [_to_prune(d, n), d.choice(1 / 64, 1 / 16, 1 / 4)],
    "pruning.cost": lambda d, n: [_to_prune(d, n), d.choice(1 / 256, 1 / 64, 1 / 32)],
    "optimal_tree": lambda d, n: [*_with_kinds(d, [2] * n, 3), d.integer(1, 3), d.choice(0, 1 / 64, 1 / 16)],
    "chaid": _crossings,
    "categorical_nb.weighted_posterior": lambda d, n: _weighted(d, *_LEARNERS["categorical_nb"](d, n)),
    "gaussian_nb.weighted_posterior": lambda d, n: _weighted(d, *_numeric(d, n), _ddof(d), _prior(d)),
    "multinomial_nb.weighted_posterior": lambda d, n: _weighted(d, *_documents(d, n)),
    "cart.weighted_tree": lambda d, n: _weighted(d, *_cart(d, n)[:3]),
    "regression_tree.weighted_tree": lambda d, n: _weighted(d, *_regression(d, n)[:3]),
    "c45.weighted_tree": lambda d, n: _weighted(d, *_LEARNERS["c45"](d, n)),
    "c45.boosting_errors": lambda d, n: [*_with_kinds(d, _mixed(d, n), 9), d.integer(2, 3)],
    "c45.rules": lambda d, n: _with_kinds(d, _mixed(d, n), 9),
}


MAKERS = {name: make for names, make in (_FORMULAS | _LEARNERS).items() for name in names.split()}
"""By operation, or else by learner. In the tables above, names that share a maker are separated by spaces."""
