"""A fitted scikit-learn tree, read through its documented attributes. scikit-learn is never imported."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from importlib import import_module
from inspect import signature
from math import ceil, inf, isclose
from numbers import Integral
from typing import Any

from refimpl.data import Attribute, Nominal, Table
from refimpl.data.sheet import default_names
from refimpl.data.weighing import weights_of, with_weights, without_weightless
from refimpl.errors import InvalidInput
from refimpl.exact import Rational, rational
from refimpl.oracle.judging.submission import Claim, Submission, rows_as_declared
from refimpl.trees.candidates import REGRESSION
from refimpl.trees.tree import Node, NumericSplit, Tree, Weight, unfold

_CRITERIA = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy", "squared_error": REGRESSION}

_UNDERSTOOD = {
    *("criterion", "splitter", "random_state", "max_features", "max_leaf_nodes", "ccp_alpha", "max_depth"),
    "class_weight",
    *("min_samples_split", "min_samples_leaf", "min_weight_fraction_leaf", "min_impurity_decrease"),
}
"""Any other parameter must be at its default, so one that a later version adds is refused, not ignored."""


def from_sklearn(model: Any, X: Any, y: Any, stated: Mapping[str, Any]) -> Submission:
    """The model's tree, criterion and limits. A random splitter is held to the best split like any other."""
    _refuse_what_cannot_be_judged(model, stated)
    classes = tuple(model.classes_.tolist()) if hasattr(model, "classes_") else None
    target = X.target.name if isinstance(X, Table) and X.target is not None else "y"
    y = _widened(y) if classes is None else y
    attributes, weights = tuple(map(Attribute, _names(model, X))), weights_of(X)
    unweighted = replace(X, weights=None) if weights else X
    every = rows_as_declared(unweighted, y, attributes, Attribute(target, classes))
    table = without_weightless(_with_class_weights(model, replace(every, weights=weights)))
    if not table.weights and (model.tree_.weighted_n_node_samples != model.tree_.n_node_samples).any():
        raise InvalidInput(
            "the tree was fitted with sample_weight or on a forest's bootstrap; pass those weights"
        )
    if (n_rows := int(model.tree_.n_node_samples[0])) != len(table):
        raise InvalidInput(f"the tree was fitted on {n_rows} rows, not {len(table)}; pass its training rows")
    nodes, claims = _nodes(model.tree_, table, classes is None)
    rules = _rules(model, len(every), table) | dict(stated)
    return Submission(Tree(nodes, table.schema, classes, target), claims, table, rules)


def _with_class_weights(model: Any, table: Table) -> Table:
    """Each row's weight times its class's. "balanced" is n / (k · the class's rows), for k classes."""
    given = getattr(model, "class_weight", None)
    if given is None or not isinstance(target := table.target, Nominal):
        return table
    factors: list[Fraction]
    if given == "balanced":
        sizes = [max(target.codes.count(code), 1) for code in range(len(target.values))]
        factors = [Rational(len(table), len(sizes) * size) for size in sizes]
    else:
        factors = [rational(given.get(label, 1), "class_weight") for label in target.values]
    weights = [weight * factors[code] for weight, code in zip(table.row_weights, target.codes, strict=True)]
    return with_weights(replace(table, weights=None), weights)


def _widened(y: Any) -> Any:
    """scikit-learn takes a float32 target at its binary value, and refimpl at its shortest decimal."""
    numpy = import_module("numpy")  # scikit-learn has loaded it
    with suppress(ValueError, TypeError):  # the table's own reading names what is wrong
        if (array := numpy.asarray(y)).dtype.kind == "f":
            return array.astype(float)
    return y


def _refuse_what_cannot_be_judged(model: Any, stated: Mapping[str, Any]) -> None:
    defaults = signature(type(model)).parameters
    refused = [
        f"{name}={value!r}"
        for name, value in model.get_params().items()
        if name not in _UNDERSTOOD and repr(value) != repr(defaults[name].default)
    ]
    if model.criterion not in _CRITERIA and "criterion" not in stated:
        refused.append(f"criterion={model.criterion!r}")
    if model.max_features_ < model.n_features_in_:
        refused.append(f"max_features={model.max_features!r}")
    if model.n_outputs_ > 1:
        refused.append("several outputs")
    if refused:
        raise InvalidInput(f"the judge has no rule for a tree fitted with {' and '.join(refused)}")


def _names(model: Any, X: Any) -> Iterable[str]:
    """The names that the model knows, or else those that the rows come with."""
    if hasattr(model, "feature_names_in_"):
        return map(str, model.feature_names_in_)
    if isinstance(X, Table) and len(X.attributes) == model.n_features_in_:
        return X.names
    return default_names(model.n_features_in_)


def _rules(model: Any, n_rows: int, table: Table) -> dict[str, Any]:
    """`n_rows` includes the rows of weight 0, which the table lacks."""

    def rows(limit: Any) -> int:
        """A limit is a number of rows or a share of them all, which scikit-learn multiplies in floats."""
        return int(limit) if isinstance(limit, Integral) else ceil(limit * n_rows)

    rules = {
        "criterion": _CRITERIA.get(model.criterion),
        "max_depth": model.max_depth,
        "min_samples_split": max(2, rows(model.min_samples_split)),
        "min_samples_leaf": rows(model.min_samples_leaf),
        "min_impurity_decrease": model.min_impurity_decrease,
        "float32": True,
    }
    if table.weights:
        least = model.min_weight_fraction_leaf * float(table.weights.total)
        rules |= {"counts_rows": True, "min_weight_leaf": least}
    else:
        rules["min_samples_leaf"] = max(rules["min_samples_leaf"], rows(model.min_weight_fraction_leaf))
    if model.max_leaf_nodes is not None and (model.max_leaf_nodes == model.tree_.n_leaves or model.ccp_alpha):
        rules["trust_leaves"] = True
    elif model.ccp_alpha:
        rules |= {"leaf_cost": model.ccp_alpha, "risk": "impurity"}
    return rules


def _nodes(arrays: Any, table: Table, regression: bool) -> tuple[tuple[Node, ...], list[Claim]]:
    left, right = arrays.children_left.tolist(), arrays.children_right.tolist()
    features, thresholds = arrays.feature.tolist(), arrays.threshold.tolist()
    sizes, values = arrays.weighted_n_node_samples.tolist(), arrays.value[:, 0].tolist()
    holds_counts = not isclose(sum(values[0]), 1)  # before version 1.4; since then, shares of 1
    claims = []

    def expand(index: int) -> tuple[Node, Iterable[int]]:
        claims.append(_claim(f"node {index}", sizes[index], values[index], regression, holds_counts))
        if left[index] == right[index]:
            return Node(()), ()
        attribute, threshold = features[index], thresholds[index]
        # An infinite threshold sets the missing values apart.
        cuts = () if threshold == inf else (rational(threshold, f"the threshold of node {index}"),)
        has_missing = table.attributes[attribute].has_missing or not cuts
        missing = int(not (cuts and arrays.missing_go_to_left[index])) if has_missing else None
        return Node((), NumericSplit(attribute, cuts, missing)), (left[index], right[index])

    return unfold(0, expand), claims


def _claim(name: str, weight: float, value: list[float], regression: bool, holds_counts: bool) -> Claim:
    """`value` is the mean, or each class's rows or share of them."""
    size = _count(weight)
    if regression:
        return Claim(name, rational(value[0], f"the value of {name}"), size=size)
    counts = tuple(_count(part if holds_counts else part * weight) for part in value)
    return Claim(name, value.index(max(value)), counts, size=size)


def _count(rows: float) -> Weight:
    return round(rows) if isclose(rows, round(rows), rel_tol=1e-12) else rational(rows)
