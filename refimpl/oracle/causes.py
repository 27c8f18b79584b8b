"""The likely cause of a wrong answer: a convention or a common mistake that gives that very answer."""

import json
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from refimpl import formulas as f
from refimpl.errors import RefimplError
from refimpl.exact import Value, product, rational, total
from refimpl.formulas.arguments import columns
from refimpl.formulas.tables import class_totals
from refimpl.oracle.cases import Arguments, Case, Json
from refimpl.oracle.conventions import CONVENTIONS, Precision, applies, in_force
from refimpl.oracle.grading import Pair, Result, mismatches, pairs, tree_fault
from refimpl.oracle.judging.submission import to_single
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.operation import Function
from refimpl.oracle.reference import as_json, solve

_SAME = {"rel": 1e-6, "abs": 1e-12}
_TIMES_NEARER = 1000


def likely_cause(failure: Result, declared: Mapping[str, Json], passed: Sequence[Result] = ()) -> str | None:
    """The cause under the declared conventions. A wrong decision gets none: too many mistakes would give it.

    On small input a candidate may fit by chance, so it is ruled out if it fails a case that was `passed`.
    """
    case, got = failure.case, failure.reply.content
    args, precision = _arguments(case, declared), Precision.of(declared, case.op)
    if "tree" in case.expect:
        for cause, change in _other_conventions(case, args):
            trees = ((c._replace(args=c.args | change), reply) for c, _, reply, *_ in [failure, *passed])
            if not any(tree_fault(changed, reply.content, precision) for changed, reply in trees):
                return cause
    if "value" not in case.expect:
        return None
    same = precision.widened(_SAME)
    for cause, candidate in _candidates(case, args):
        with suppress(RefimplError, ZeroDivisionError):  # a mistake need not be defined on this input
            fits = _explains(as_json(candidate(**args)), case.expect["value"], got, same)
            if fits and not any(_fails(candidate, other.case, declared, same) for other in passed):
                return cause
    return _symptom(mismatches(case.expect["value"], got, case.tolerance))


def _arguments(case: Case, declared: Mapping[str, Json]) -> Arguments:
    return OPERATIONS[case.op].defaults | in_force(declared, case.op, case.level) | case.args


def _other_conventions(case: Case, args: Arguments) -> Iterator[tuple[str, Arguments]]:
    for name in filter(CONVENTIONS.__contains__, OPERATIONS[case.op].defaults):
        for value, meaning in CONVENTIONS[name].meanings.items():
            if value != args[name]:
                advice = f'; if that is meant, declare the convention "{name}": {json.dumps(value)}'
                yield meaning + advice * applies(name, case.level), {name: value}


def _candidates(case: Case, args: Arguments) -> Iterator[tuple[str, Function]]:
    """Each cause, with the operation as an implementation would compute it under that."""
    for cause, change in _other_conventions(case, args):
        yield cause, lambda change=change, **given: solve(case.op, given | change)
    for cause, formulas in MISTAKES.items():
        if case.op in formulas:
            yield cause, formulas[case.op]


def _fails(candidate: Function, case: Case, declared: Mapping[str, Json], same: dict[str, float]) -> bool:
    with suppress(RefimplError, ZeroDivisionError):
        return bool(mismatches(case.expect["value"], as_json(candidate(**_arguments(case, declared))), same))
    return False


def _explains(candidate: Json, expected: Json, got: Json, same: dict[str, float]) -> bool:
    """The candidate's answer is the one that was got, and is far nearer to it than the right one is."""
    near, far = list(pairs(candidate, got)), list(pairs(expected, got))
    if not all(pair.is_numeric for pair in near + far) or mismatches(candidate, got, same):
        return False
    return _TIMES_NEARER * sum(pair.distance for pair in near) < sum(pair.distance for pair in far)


def _symptom(wrong: list[Pair]) -> str | None:
    """What the wrong numbers show, whatever the formula."""
    if any(pair.got in ("Infinity", "-Infinity") for pair in wrong):
        return "an overflow, a division by 0 or the logarithm of 0"
    if any(pair.got in ("NaN", None) and type(pair.expected) is float for pair in wrong):
        return "0·log 0, 0/0 or ∞ − ∞ on the way"
    if not all(pair.is_numeric for pair in wrong):
        return None
    expected, got = [pair.expected for pair in wrong], [pair.got for pair in wrong]
    if mismatches(expected, got, _SAME) and not mismatches(sorted(expected), sorted(got), _SAME):
        return "the right numbers in another order"
    for cause, shows in _SYMPTOMS.items():
        with suppress(OverflowError):
            if all(shows(pair.expected, pair.got) for pair in wrong):
                return cause
    return None


_SYMPTOMS: dict[str, Callable[[float, float], bool]] = {
    "the wrong sign": lambda expected, got: math.isclose(got, -expected),
    "an underflow, or a difference that cancels": lambda expected, got: got == 0 and abs(expected) < 1e-12,
    "rounding error where the answer is exactly 0": lambda expected, got: expected == 0 and abs(got) < 1e-12,
    "rounding to a few decimals": lambda expected, got: any(round(expected, n) == got for n in range(2, 11)),
    "single precision": lambda expected, got: (
        to_single(got) == got and math.isclose(got, expected, rel_tol=1e-6)
    ),
}


# Mistakes that people make, as formulas, so that their results can be recognised.


def _unweighted(impurity: Function, table: Json, **_: Json) -> Value:
    branches = [impurity(branch) for branch in table if any(branch)]
    mean: Value = total(branches) / len(branches)
    return mean


def _unweighted_gain(impurity: Function, table: Json, **_: Json) -> Value:
    before: Value = impurity(class_totals([list(map(rational, row)) for row in table]))
    return before - _unweighted(impurity, table)


def _unweighted_variance_reduction(groups: Json) -> Fraction:
    within = f.mean([f.variance(group) for group in groups if group])
    return f.variance([y for group in groups for y in group]) - within


def _with_denominator(size: Callable[[Json, Sequence[Json]], int]) -> Function:
    """Categorical naive Bayes, with `size(y, the class's cells)` for the number of values."""

    def posterior(X: Json, y: Json, query: Json, alpha: Json, prior_alpha: Json, **_: Json) -> list[Value]:
        added, scores = rational(alpha), []
        for label in sorted(set(y)):
            rows = [row for row, given in zip(X, y, strict=True) if given == label]
            factors = [
                (seen.count(value) + added) / (len(seen) + size(y, seen) * added)
                for seen, value in zip(columns(rows), query, strict=True)
            ]
            scores.append(product([y.count(label) + rational(prior_alpha), *factors]))
        return f.normalise(scores)

    return posterior


def _without_priors(op: str, **args: Json) -> list[Value]:
    weights = [args["y"].count(label) + rational(args["prior_alpha"]) for label in sorted(set(args["y"]))]
    return f.normalise([p / weight for p, weight in zip(solve(op, args) or (), weights, strict=False)])


MISTAKES: dict[str, dict[str, Function]] = {
    "an unweighted average over the branches": {
        "conditional_entropy": partial(_unweighted, f.entropy),
        "split_gini": partial(_unweighted, f.gini),
        "split_error": partial(_unweighted, f.node_error),
        "information_gain": partial(_unweighted_gain, f.entropy),
        "gini_gain": partial(_unweighted_gain, f.gini),
        "error_reduction": partial(_unweighted_gain, f.node_error),
        "gain_ratio": lambda table: _unweighted_gain(f.entropy, table) / f.split_information(table),
        "variance_reduction": _unweighted_variance_reduction,
    },
    "the impurity after the split, rather than its fall": {
        "information_gain": lambda table, **_: f.conditional_entropy(table),
        "gini_gain": f.split_gini,
    },
    "a table read with a row per class, rather than per branch": {
        "conditional_entropy": lambda table, **_: f.conditional_entropy(columns(table)),
        "split_information": lambda table, **_: f.split_information(columns(table)),
        "gain_ratio": lambda table: f.gain_ratio(columns(table)),
    },
    "Σp², not taken from 1": {"gini": lambda counts: 1 - f.gini(counts)},
    "the class count in the smoothing denominator, in place of the number of values": {
        "categorical_nb.posterior": _with_denominator(lambda y, *_: len(set(y))),
    },
    "only the values seen in the class, in the smoothing denominator": {
        "categorical_nb.posterior": _with_denominator(lambda y, seen: len(set(seen))),
    },
    "α added to the numerator alone": {
        "categorical_nb.posterior": _with_denominator(lambda *_: 0),
        "smoothed_likelihood": lambda count, class_size, alpha, **_: (rational(count) + alpha) / class_size,
    },
    "α added once to the denominator, rather than once for each value": {
        "categorical_nb.posterior": _with_denominator(lambda *_: 1),
        "smoothed_likelihood": lambda n_values, **args: f.smoothed_likelihood(n_values=1, **args),
    },
    "the priors left out": {
        "posterior": lambda priors, likelihoods: f.normalise(likelihoods),
        **{op: partial(_without_priors, op) for op in OPERATIONS if op.endswith(".posterior")},
    },
    "joint scores, not normalised": {"posterior": f.joint_scores},
    "each word counted once, however often it occurs": {
        "multinomial_nb.posterior": lambda query, **args: solve(
            "multinomial_nb.posterior", {**args, "query": [min(count, 1) for count in query]}
        ),
    },
    "the variance and the standard deviation mixed up": {
        "variance": f.standard_deviation,
        "standard_deviation": f.variance,
        "normal_density": lambda x, mean, variance: f.normal_density(x, mean, rational(variance) ** 2),
    },
    "no division by the bandwidth": {"kernel_density": lambda **args: f.kernel_density(**args) * args["h"]},
    "no division by the bin's width": {
        "histogram_height": lambda count, n_rows, width: f.relative_frequency(count, n_rows),
    },
    "a loss matrix read with a row per true class, rather than per decision": {
        "conditional_risk": lambda loss, posterior: f.conditional_risk(columns(loss), posterior),
    },
    "the lower tail": {
        "chi_square_p": lambda table, **_: 1 - f.chi_square_p(table),
        "chi_square_tail": lambda **args: 1 - f.chi_square_tail(**args),
    },
}
