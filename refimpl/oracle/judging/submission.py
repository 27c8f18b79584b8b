"""Someone's tree and its training rows in the one form that the judge reads, and tree JSON in that form."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from refimpl.data import Attribute, Nominal, Numeric, Table
from refimpl.data.align import align
from refimpl.data.targets import true_targets, with_known_target
from refimpl.data.weighing import weights_of, without_weightless
from refimpl.data.wording import listing, quoted
from refimpl.errors import InvalidInput
from refimpl.exact import ZERO, nearest_double
from refimpl.learner import Classifier, Regressor, training_rows
from refimpl.oracle.judging.rules import C45, Rules
from refimpl.trees.candidates import REGRESSION
from refimpl.trees.json_reading import Columns, parse_tree
from refimpl.trees.tree import Counts, Sums, Tree, Weight


class Claim(NamedTuple):
    """What the tree's maker says of a node, if anything. `prediction` is a class's index, or a mean.

    `name` is how the maker would find the node. Counts that were printed rounded may be off by `rounding`,
    and a mean by `mean_rounding`.
    """

    name: str
    prediction: int | Fraction | None = None
    counts: Counts | None = None
    sums: Sums | None = None
    size: Weight | None = None
    errors: Weight | None = None
    rounding: Fraction = ZERO
    mean_rounding: Fraction = ZERO


class Submission(NamedTuple):
    """A tree whose codes are those of `table`, a claim for each node, and the rules that are known."""

    tree: Tree
    claims: Sequence[Claim]
    table: Table
    rules: Mapping[str, Any]


def rows_as_given(X: Any, y: Any, rules: Mapping[str, Any], regression: bool | None = None) -> Table:
    """The training rows, typed as a learner would. The criterion tells the target's kind, or else X does."""
    if "criterion" in rules:
        regression = rules["criterion"] == REGRESSION
    elif regression is None:
        regression = isinstance(X, Table) and isinstance(X.target, Numeric)
    return training_rows(Regressor() if regression else Classifier(), X, y)


def rows_as_declared(X: Any, y: Any, attributes: tuple[Attribute, ...], target: Attribute) -> Table:
    """The training rows in the columns that the tree says it was grown on."""
    X = list(X) if isinstance(X, Iterator) else X
    table, truth = align(X, attributes, target.name), true_targets(X, y, target)
    if len(truth) != len(table):
        raise InvalidInput(f"X has {len(table)} rows, but y has {len(truth)}")
    table = without_weightless(replace(table, target=truth, weights=weights_of(X)))
    for attribute, labels in table.unseen.items():
        for label in labels.values():
            raise _undeclared(attributes[attribute], label)
    table = with_known_target(table)
    if target.values is not None and isinstance(classes := table.target, Nominal):
        if extra := [code for code in classes.codes if code >= len(target.values)]:
            raise _undeclared(target, classes.values[min(extra)])
        table = replace(table, target=replace(classes, values=target.values))
    if not len(table):
        raise InvalidInput("there are no rows with a target to judge the tree on")
    used, given = {column.name for column in table.columns}, X.columns if isinstance(X, Table) else ()
    spare = [column.name for column in given if column.name not in used] if len(given) > len(used) else []
    return _noted(table, [f"the tree was grown without {listing(spare)}"] if spare else [])


def _undeclared(column: Attribute, label: object) -> InvalidInput:
    return InvalidInput(
        f"the data has {quoted(label)} in {column.name!r}, but the tree knows only "
        f"{listing(column.values or ())}; judge a tree on the rows that it was grown on"
    )


def _noted(table: Table, notes: Sequence[str]) -> Table:
    """The table with some more notes for the report."""
    return replace(table, notes=(*table.notes, *notes))


def in_single_precision(table: Table) -> Table:
    """The table with its attributes rounded to float32, and a note if that makes unequal values equal."""
    columns, merged = list(table.attributes), []
    for j, column in enumerate(table.attributes):
        if isinstance(column, Numeric):
            rounded = array("f", [value or 0.0 for value in column.floats])
            if inf in rounded or -inf in rounded:
                raise InvalidInput(f"column {column.name!r} has a value that is too large for float32")
            keys = [None if key is None else r for key, r in zip(column.keys, rounded, strict=True)]
            columns[j] = Numeric(column.name, keys)
            merged += [column.name] if len(set(keys)) < len(set(column.keys)) else []
    note = f"rounding to float32 merges values of {listing(merged)}, so no split can part them"
    return _noted(replace(table, attributes=tuple(columns)), [note] if merged else [])


def to_single(number: Any) -> float:
    """The nearest number of single precision."""
    return array("f", [nearest_double(number)])[0]


_LEARNERS: dict[str, dict[str, Any]] = {
    "DecisionTree": {"binary": False},
    "ID3": {"binary": False},
    "CART": {"binary": True},
    "RegressionTree": {"binary": True, "criterion": REGRESSION},
    "C45": {"criterion": C45, "first_of_ties": True},
}


def rules_of(learner: object, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The rules that one of refimpl's learners states by its name and its parameters."""
    if not isinstance(learner, str) or learner not in _LEARNERS:
        raise InvalidInput(f"the judge has no rule for {learner}; it knows {', '.join(_LEARNERS)}")
    given = {name: value for name, value in parameters.items() if value is not None}
    rules = {name: value for name, value in given.items() if name in Rules._fields}
    pruning = sorted(given.keys() & {"p_max", "leaf_cost", "validation"})
    is_by_cost = pruning == ["leaf_cost"] and given["leaf_cost"] != "cv"
    has_least_cost = is_by_cost and given.get("pruning") != "lecture"
    if learner == "C45" and pruning:
        raise InvalidInput(f"the judge has no rule for C45 with {' and '.join(pruning)}")
    if learner == "C45":
        rules["pruned"] = not given.get("unpruned")
    elif pruning and not has_least_cost:
        rules = {name: rules[name] for name in rules if name != "leaf_cost"} | {"trust_leaves": True}
    return rules | _LEARNERS[learner]


def from_json(document: dict[str, Any], X: Any, y: Any, stated: Mapping[str, Any]) -> Submission:
    """A tree that declares its attributes is judged on just those. Otherwise the data's own columns count."""
    if isinstance(document.get("parameters"), dict):
        stated = rules_of(document.get("model"), document["parameters"]) | dict(stated)
    document = tree_in(document)
    if document.get("attributes") is not None:
        tree, claims = parse_tree(document)
        table = rows_as_declared(X, y, tree.attributes, Attribute(tree.target, tree.classes))
    else:
        table = rows_as_given(X, y, stated, document["classes"] is None if "classes" in document else None)
        classes = table.target.values if isinstance(table.target, Nominal) else None
        tree, claims = parse_tree(document, Columns(table.schema, classes))
    named = [Claim(f"node {claim.position}", claim.prediction, claim.counts, claim.sums) for claim in claims]
    return Submission(tree, named, table, stated)


def tree_in(document: dict[str, Any]) -> dict[str, Any]:
    """The tree JSON itself, which in the output of `refimpl fit --json` is one field."""
    inner = document.get("tree")
    return inner if isinstance(inner, dict) else document
