"""A plain implementation in doubles passes `core`. With any one bug put in, it does not."""

import math
import statistics
import struct

import pytest

from refimpl.oracle.adapter import Functions
from refimpl.oracle.fuzzing import fuzz
from refimpl.oracle.grading import WRONG, Status
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.trees import TREES
from refimpl.oracle.runner import attempt
from spec_tests.independent.operations import Plain
from spec_tests.independent.pruning import leaves_below
from spec_tests.independent.trees import divide, errors
from spec_tests.unit.oracle import floats
from spec_tests.unit.oracle.helpers import CASES
from spec_tests.unit.oracle.sound import DOUBLES, sound_functions

CORE = [case for case in CASES.values() if case.level == "core" and case.kind != "large"]
SOUND = sound_functions(OPERATIONS)
f = floats


@pytest.mark.parametrize("op", OPERATIONS)
def test_the_sound_implementation_passes_core(op):
    results = [attempt(case, Functions({op: SOUND[op]})) for case in CORE if case.op == op]
    assert results and [result for result in results if result.status is not Status.PASSED] == []


@pytest.mark.parametrize(
    "conventions", [{"ddof": 1, "prior_alpha": 1}, {"alpha": 0, "stop_at_zero_gain": True}]
)
def test_it_passes_under_other_conventions_too(conventions):
    ops = ["variance", "qda.posterior", "mixed_nb.posterior", "categorical_nb.predict", "id3.tree"]
    implementation = Functions({op: SOUND[op] for op in ops}, conventions)
    assert {attempt(case, implementation).status for case in CORE} == {Status.PASSED, Status.SKIPPED}


@pytest.mark.deep
def test_it_passes_fresh_cases():
    results = fuzz(Functions(SOUND), OPERATIONS, 60 * len(OPERATIONS), seed=0)
    assert [result for result in results if result.status is not Status.PASSED] == []


def test_it_does_not_pass_strict():
    assert attempt(CASES["entropy/skew"], Functions(SOUND)).status is Status.FAILED


def single(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def transposed(table):
    return list(zip(*table, strict=True))


def unweighted(impurity, table):
    return f.mean([impurity(row) for row in table if any(row)])


def unweighted_fall(impurity, table):
    return impurity(list(map(sum, transposed(table)))) - unweighted(impurity, table)


def unweighted_variance_reduction(groups):
    return f.variance([y for group in groups for y in group]) - f.mean([f.variance(g) for g in groups if g])


def wrapped_gini(counts):
    return 1 - sum(c * c % 2**64 for c in counts) / (sum(counts) ** 2 % 2**64)


def yates(table):
    pairs = zip(table, f.expected_counts(table), strict=True)
    shift = 0.5 * (f.degrees_of_freedom(table) == 1)
    return sum(max(abs(o - e) - shift, 0) ** 2 / e for row in pairs for o, e in zip(*row, strict=True) if e)


def patched(op, **methods):
    """The sound learner with some of its methods replaced. `Plain.method(self, ...)` is the sound one."""
    return op, sound_functions([op], type("Wrong", (Plain,), methods)(DOUBLES))[op]


def with_denominator(size):
    def posterior(X, y, n_values, query, alpha=1, prior_alpha=0):
        def log_frequency(self, cells, x, r, alpha):
            return self.ln((cells.count(x) + alpha) / (len(cells) + alpha * size(y, cells)))

        _, function = patched("categorical_nb.posterior", log_frequency=log_frequency)
        return function(X, y, n_values, query, alpha, prior_alpha)

    return "categorical_nb.posterior", posterior


def with_options(op, **fixed):
    return op, lambda *args, **options: SOUND[op](*args, **options | fixed)


def with_limit(name, change):
    def select(self, *args, **limits):
        return Plain.select(self, *args, **limits | {name: change(limits[name])})

    return patched("cart.tree", select=select)


def with_candidates(op, keep):
    def candidates(self, rows, *others):
        return [split for split in Plain.candidates(self, rows, *others) if keep(rows, split)]

    return patched(op, candidates=candidates)


def gap(rows, split):
    left, right = ([row[0][split[0]] for row in part] for part in divide(rows, split))
    return min(right) - max(left)


def sum_of_squares(self, criterion, rows):
    return sum(float(y) ** 2 for _, y, _ in rows) - float(sum(y for _, y, _ in rows)) ** 2 / len(rows)


def plain_product(self, learner, *args, **options):
    return f.normalise([math.exp(score) for score in learner(*args, **options)])


# Each kind of bug: the operation and its wrong function, and the start of the cause that must be named.
def by_first_appearance(op):
    """It takes no options, so it meets the fewest cases."""

    def function(X, y, *others):
        order = list(dict.fromkeys(y))
        return SOUND[op](X, [order.index(label) for label in y], *others)

    return op, function


def with_seen_values(X, y, n_values, query):
    return SOUND["categorical_nb.posterior"](X, y, [len(set(c)) for c in zip(*X, strict=True)], query)


BUGS = {
    "natural logarithm": (("entropy", lambda c: f.entropy(c) * math.log(2)), "the natural logarithm"),
    "lost minus sign": (("entropy", lambda c: -f.entropy(c)), "the wrong sign"),
    "log of 0": (("entropy", lambda c: -sum(p * math.log2(p) for p in f.normalise(c))), None),
    "epsilon in a log": (("entropy", lambda c: -sum(p * math.log2(p + 1e-9) for p in f.normalise(c))), None),
    "single precision": (("gini", lambda c: single(f.gini(c))), "single precision"),
    "rounded result": (("gini", lambda c: round(f.gini(c), 6)), "rounding to a few decimals"),
    "purity for impurity": (("gini", lambda c: 1 - f.gini(c)), "Σp², not taken from 1"),
    "integer overflow": (("gini", wrapped_gini), None),
    "weights cut to integers": (("gini", lambda c: f.gini(list(map(int, c)))), None),
    "two classes only": (("gini", lambda c: 2 * c[0] / sum(c) * (1 - c[0] / sum(c))), None),
    "unweighted average": (("information_gain", lambda t: unweighted_fall(f.entropy, t)), "an unweighted"),
    "remainder for gain": (("information_gain", f.conditional_entropy), "the impurity after the split"),
    "table transposed": (
        ("gain_ratio", lambda t: f.gain_ratio(transposed(t))),
        "a table read with a row per class",
    ),
    "empty branch": (("split_gini", lambda t: sum(sum(r) * f.gini(r) for r in t) / sum(map(sum, t))), None),
    "n - 1": (("variance", statistics.variance), "the divisor n − 1"),
    "one-pass variance": (
        ("variance", lambda xs: f.mean([float(x) ** 2 for x in xs]) - f.mean(xs) ** 2),
        None,
    ),
    "deviation for variance": (
        ("normal_density", lambda x, m, v: f.normal_density(x, m, v * v)),
        "the variance and",
    ),
    "floor under a density": (("normal_density", lambda *args: max(f.normal_density(*args), 1e-75)), None),
    "no division by h": (
        ("kernel_density", lambda x, s, h: f.kernel_density(x, s, h) * h),
        "no division by the band",
    ),
    "open kernel support": (("uniform_kernel", lambda u: 0.5 * (abs(u) < 1)), None),
    "no last edge": (
        ("histogram_bin", lambda x, a, b, n: None if x == b else f.histogram_bin(x, a, b, n)),
        None,
    ),
    "Yates": (("chi_square", yates), "Yates' correction"),
    "lower tail": (("chi_square_p", lambda t: 1 - f.chi_square_p(t)), "the lower tail"),
    "p as 1 - cdf": (
        ("chi_square_p", lambda t: 1 - (1 - f.chi_square_p(t))),
        "an underflow, or a difference",
    ),
    "not normalised": (("posterior", f.joint_scores), "joint scores, not normalised"),
    "loss transposed": (
        ("conditional_risk", lambda m, p: f.conditional_risk(transposed(m), p)),
        "a loss matrix",
    ),
    "maximum from 0": (("map_decision", lambda s: s.index(max(s)) if max(s) > 0 else 0), None),
    "epsilon in a comparison": (
        ("map_decision", lambda s: [x > max(s) - 1e-12 for x in s].index(True)),
        None,
    ),
    "smoothed prior": (with_options("categorical_nb.posterior", prior_alpha=1), "a smoothed prior"),
    "no smoothing": (with_options("multinomial_nb.posterior", alpha=0), "no smoothing"),
    "class count in the denominator": (with_denominator(lambda y, _: len(set(y))), "the class count in the"),
    "values seen in the class": (with_denominator(lambda _, cells: len(set(cells))), "only the values seen"),
    "numerators only": (with_denominator(lambda *_: 0), "α added to the numerator alone"),
    "one alpha in the denominator": (with_denominator(lambda *_: 1), "α added once to the denominator"),
    "prior left out": (with_options("gaussian_nb.posterior", prior_alpha=1e18), "the priors left out"),
    "underflow": (patched("multinomial_nb.posterior", normalised=plain_product), None),
    "words counted once": (
        (
            "multinomial_nb.posterior",
            lambda X, y, q: SOUND["multinomial_nb.posterior"](X, y, list(map(bool, q))),
        ),
        "each word counted once",
    ),
    "covariances left out": (("qda.posterior", SOUND["gaussian_nb.posterior"]), None),
    "stop at zero gain": (with_options("id3.tree", stop_at_zero_gain=True), "stopping at zero gain"),
    "Gini for entropy": (with_options("cart.tree", criterion="gini"), "Gini"),
    "depth off by one": (with_limit("max_depth", lambda depth: depth and depth + 1), None),
    "leaf size off by one": (with_limit("min_samples_leaf", lambda n: n + (n > 1)), None),
    "narrowing cast": (
        patched(
            "cart.tree",
            rows=lambda _, X, y, n: [(list(map(single, x)), c, 1) for x, c in zip(X, y, strict=True)],
        ),
        None,
    ),
    "absolute tolerance": (with_candidates("cart.tree", lambda *split: gap(*split) > 1e-7), None),
    "one value against the rest": (
        with_candidates("cart.subset_tree", lambda _, s: 1 in map(len, s[1])),
        None,
    ),
    "first row's class at a leaf": (patched("cart.tree", majority=lambda _, rows: rows[0][1]), None),
    "cancellation in a tree": (patched("regression_tree.tree", impurity=sum_of_squares), None),
    "no MDL correction": (patched("c45.tree", correction=lambda *_: 0), None),
    "no filter by average gain": (patched("c45.tree", eligible=lambda _, offers, gains: offers), None),
    "no collapse": (patched("c45.tree", collapsed=lambda _, tree: tree), None),
    "no subtree raising": (patched("c45.tree", resent=lambda _, tree, rows: (rows, None, [])), None),
    "no pruning": (with_options("c45.tree", unpruned=True), None),
    "bucket size off by one": (
        ("one_r.numeric_errors", lambda X, y: SOUND["one_r.numeric_errors"](X, y, 7)),
        None,
    ),
    "bucket closed within a run": (
        patched("one_r.numeric_errors", stays_open=lambda _, b, rows, least: len(b) - errors(b) < least),
        None,
    ),
    "chi-square over inner nodes": (
        patched("pruning.chi_square", may_be_tested=lambda *_: True),
        None,
    ),
    "pruning all or nothing": (
        patched("pruning.cost", prunings=lambda _, tree: [{0}, leaves_below(tree, ())]),
        None,
    ),
    "classes by first appearance": (by_first_appearance("gaussian_nb.posterior"), "the right numbers in"),
    "values seen in training": (
        ("categorical_nb.posterior", with_seen_values),
        "smoothing over the values seen",
    ),
    "greedy for optimal": (
        ("optimal_tree.cost", lambda X, y, n, d, c: SOUND["optimal_tree.cost"](X, y, n, 1, c)),
        None,
    ),
}

# The same mistakes, in the other formulas where they are recognised.
ALSO = [
    (("conditional_entropy", lambda t: unweighted(f.entropy, t)), "an unweighted average over the branches"),
    (("split_gini", lambda t: unweighted(f.gini, t)), "an unweighted"),
    (("split_error", lambda t: unweighted(f.node_error, t)), "an unweighted"),
    (("gini_gain", lambda t: unweighted_fall(f.gini, t)), "an unweighted"),
    (("error_reduction", lambda t: unweighted_fall(f.node_error, t)), "an unweighted"),
    (("gain_ratio", lambda t: unweighted_fall(f.entropy, t) / f.split_information(t)), "an unweighted"),
    (("variance_reduction", unweighted_variance_reduction), "an unweighted"),
    (("gini_gain", f.split_gini), "the impurity after the split, rather than its fall"),
    (("conditional_entropy", lambda t: f.conditional_entropy(transposed(t))), "a table read"),
    (("split_information", lambda t: f.split_information(transposed(t))), "a table read"),
    (("smoothed_likelihood", lambda n, size, r, a: (n + a) / size), "α added to the numerator alone"),
    (("smoothed_likelihood", lambda n, size, r, a: (n + a) / (size + a)), "α added once to the denominator"),
    (("posterior", lambda p, likelihoods: f.normalise(likelihoods)), "the priors left out"),
    (("variance", f.standard_deviation), "the variance and the standard deviation mixed up"),
    (("standard_deviation", f.variance), "the variance and"),
    (("histogram_height", lambda count, n, width: count / n), "no division by the bin's width"),
    (("chi_square_tail", lambda *args: 1 - f.chi_square_tail(*args)), "the lower tail"),
]


def assert_caught(op, function, cause):
    implementation = Functions({op: function})
    results = (attempt(case, implementation) for case in CORE if case.op == op)
    assert any(r.status in WRONG and (r.cause or "").startswith(cause or "") for r in results)


@pytest.mark.parametrize("bug", BUGS)
def test_each_kind_of_bug_is_caught(bug):
    wrong, cause = BUGS[bug]
    assert_caught(*wrong, cause)


@pytest.mark.parametrize(("wrong", "cause"), ALSO)
def test_a_mistake_is_recognised_in_each_of_its_formulas(wrong, cause):
    assert_caught(*wrong, cause)


@pytest.mark.parametrize("prior_alpha", [0, 1])
@pytest.mark.parametrize("bug", ["class count in the denominator", "prior left out"])
def test_a_mistake_is_recognised_under_either_prior(bug, prior_alpha):
    (op, function), cause = BUGS[bug]
    case = CASES[f"{op}/{'weather' if 'categorical' in op else 'uneven-classes'}"]
    assert attempt(case, Functions({op: function}, {"prior_alpha": prior_alpha})).cause.startswith(cause)


@pytest.mark.parametrize(
    "op",
    [
        op
        for op in OPERATIONS
        if op.endswith((".posterior", ".predict")) and op not in ("zero_r.predict", *TREES)
    ],
)
def test_the_wrong_order_of_classes_is_caught_in_every_classifier(op):
    assert_caught(*by_first_appearance(op), "the right numbers in" if op.endswith("posterior") else None)
