"""Grown trees, and their predictions, as operations. Many trees are equally right, and any one will do."""

from collections.abc import Iterator
from itertools import compress
from operator import attrgetter
from typing import Any

from refimpl.errors import InvalidInput, Undefined
from refimpl.estimators.c45 import C45
from refimpl.estimators.greedy_trees import CART, ID3, DecisionTree, RegressionTree
from refimpl.estimators.stored_trees import tree_json
from refimpl.formulas import arguments as check
from refimpl.oracle.cases import Arguments, Json
from refimpl.oracle.judging import judge
from refimpl.oracle.judging.findings import Judgement
from refimpl.oracle.judging.greedy import beside
from refimpl.oracle.judging.rules import LimitedSearch, make_rules
from refimpl.oracle.judging.submission import rules_of
from refimpl.oracle.operations.operation import OneOf, Operation, cells, learning, options_in, table_for
from refimpl.trees.json_writing import FORMAT, VERSION
from refimpl.trees.rows import Rows
from refimpl.trees.tree import NumericSplit, Stop, Tree

MOST_NODES = 2000
_SHOWN = ("attribute", "thresholds", "groups", "children", "prediction")


def _growing(learner: type, required: str, options: str, summary: str) -> Operation:
    """Every greedy tree also has the option stop_at_zero_gain, which comes last."""
    options += " stop_at_zero_gain" * (learner is not C45)
    return learning(learner, attrgetter("tree_"), summary, required, options)


_GROWING = {
    "id3.tree": _growing(
        ID3, "X y n_values", "criterion", "A tree with a branch for each value of a nominal attribute."
    ),
    "decision_tree.tree": _growing(
        DecisionTree,
        "X y n_values",
        "criterion max_depth",
        "A tree with a branch for each nominal value, and two for a numeric attribute.",
    ),
    "cart.tree": _growing(
        CART,
        "X y",
        "criterion max_depth min_samples_split min_samples_leaf",
        "A binary tree on numeric attributes.",
    ),
    "cart.subset_tree": _growing(
        CART, "X y n_values", "criterion", "A binary tree that splits a nominal attribute into two subsets."
    ),
    "cart.weighted_tree": _growing(
        CART, "X y weights", "criterion", "A binary tree on numeric attributes, from weighted rows."
    ),
    "regression_tree.tree": _growing(
        RegressionTree,
        "X y",
        "max_depth min_samples_leaf",
        "A binary tree on numeric attributes, by variance reduction.",
    ),
    "regression_tree.weighted_tree": _growing(
        RegressionTree, "X y weights", "max_depth", "A binary tree by variance reduction, from weighted rows."
    ),
    "c45.tree": _growing(
        C45,
        "X y n_values",
        "unpruned",
        "The tree of C4.5, release 8, with at least 2 rows in two branches and the confidence 0.25.",
    ),
    "c45.weighted_tree": _growing(
        C45,
        "X y weights n_values",
        "unpruned",
        "The tree of C4.5, in which a row of weight w counts as w rows.",
    ),
}

TREES = {op.removesuffix("tree") + "predict": op for op in _GROWING if "weighted" not in op}
"""For each operation that predicts, the one that grows its tree."""


def nodes_of(tree: Tree) -> list[Json]:
    """The `nodes` of the tree JSON, with no more in them than a reply needs."""
    return [{key: node[key] for key in _SHOWN if key in node} for node in tree_json(tree)["nodes"]]


def judge_nodes(op: str, args: Arguments, nodes: Json, tolerance: float | None, float32: bool) -> Judgement:
    """The judgement on the nodes of a reply. A malformed tree is InvalidInput."""
    learner = _GROWING[op].learner
    rules = rules_of(learner.__name__, options_in(args))
    rules.pop("first_of_ties", None)  # only refimpl's own C4.5 is known to take it
    document = {"format": FORMAT, "version": VERSION, "fractional": learner is C45, "nodes": nodes}
    judgement = judge(document, table_for(learner, args), tolerance=tolerance, float32=float32, **rules)
    for position, node in enumerate(nodes):
        if not node.get("children") and node.get("prediction") is None:
            raise InvalidInput(f"node {position} is a leaf without a 'prediction'")
    return judgement


def _predicting(op: str) -> Operation:
    grower = _GROWING[op]

    def predict(query: Json, **args: Json) -> OneOf:
        learner, options = grower.learner, grower.defaults | options_in(args)
        table, query = table_for(learner, args), cells(query, "query")
        check.same_length(query=query, **{"X[0]": table.attributes})
        has_gaps = None in query or any(column.has_missing for column in table.attributes)
        check.require(not has_gaps, "X and query", "hold numbers", "null")
        if learner is C45:
            return _by_c45(C45(**options).fit(table), query)
        table = learner(**options | {"max_depth": 0}).fit(table).table_  # it refuses bad options
        rules = make_rules(rules_of(learner.__name__, options), regression=learner is RegressionTree)
        return _by_greedy(LimitedSearch(table, rules), query)

    names = sorted([*grower.names, "query"], key=grower.defaults.__contains__)
    return Operation(predict, f"What some right answer to {op} predicts.", tuple(names), grower.defaults)


def _by_c45(model: C45, query: Json) -> OneOf:
    """A tie anywhere in the tree may change what is pruned, so then any class is right."""
    decided, has_ties = model.decide(query), any(node.ties for node in model.grown_.nodes)
    return OneOf(tuple(dict.fromkeys([*decided, *model.classes_])) if has_ties else decided)


def _by_greedy(search: LimitedSearch, query: Json) -> OneOf:
    """Follow the query down every tied split, and collect the decisions of the leaves that it reaches."""
    found: set[Any] = set()
    waiting = [Rows.of(search.table)]
    visited = set(map(search.key, waiting))
    while waiting:
        rows = waiting.pop()
        node = rows.node(rows.totals)
        if not node.sums and found >= {label for label, count in enumerate(node.counts) if count}:
            continue
        for branch in _branches(search, rows, query):
            if branch is None:
                found.update([node.mean] if node.sums else node.majority)
            elif (key := search.key(branch)) not in visited:
                visited.add(key)
                waiting.append(branch)
        if len(visited) > MOST_NODES:
            raise Undefined(f"ties lead the query to more than {MOST_NODES} nodes")
    return OneOf(tuple(sorted(found)))


def _branches(search: LimitedSearch, rows: Rows, query: Json) -> Iterator[Rows | None]:
    """The branches that the query may take from a node. None stands for the node's own decision."""
    winners = search.winners(rows)
    if isinstance(winners, Stop):
        yield None
        return
    for split, _ in winners:
        j, x, branches = split.attribute, query[split.attribute], rows.partition(split)
        if isinstance(split, NumericSplit):  # any threshold between the two sides is right
            below, above = beside(split, rows)
            yield from compress(branches, [x < above, x > below])
        elif x in rows.by_value(j):
            yield from (branch for branch, group in zip(branches, split.groups, strict=True) if x in group)
        else:  # a value without rows may be in either subset
            yield from [None, *branches] if search.binary else [None]
    # Where nothing gains, ID3 may test an attribute that has one value. A query with another stops there.
    if not search.binary and search.gains_nothing(rows, winners[0]):
        present = {j: rows.by_value(j) for j, attribute in enumerate(rows.table.schema) if attribute.values}
        if any(len(values) == 1 and query[j] not in values for j, values in present.items()):
            yield None


OPERATIONS = _GROWING | {op: _predicting(grower) for op, grower in TREES.items()}
