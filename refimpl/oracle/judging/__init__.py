"""The tree judge: is someone else's tree one of the many that its algorithm allows? See docs/judge.md."""

from __future__ import annotations

from os import PathLike
from typing import Any

from refimpl.data import Table
from refimpl.data.sheet import sheet_of
from refimpl.data.text import Source, name_of, read_lines
from refimpl.data.weighing import with_weights
from refimpl.errors import InvalidInput
from refimpl.estimators.stored_trees import tree_json
from refimpl.estimators.tree_model import TreeModel
from refimpl.exact import Number
from refimpl.oracle.judging.findings import Judgement
from refimpl.oracle.judging.from_sklearn import from_sklearn
from refimpl.oracle.judging.from_text import from_text
from refimpl.oracle.judging.submission import Submission, from_json, in_single_precision, rules_of
from refimpl.oracle.judging.walk import best_judgement
from refimpl.trees.json_reading import parse_json


def judge(
    tree: Any,
    X: Any,
    y: Any = None,
    sample_weight: Any = None,
    *,
    criterion: str | None = None,
    binary: bool | None = None,
    max_depth: int | None = None,
    min_samples_split: int | None = None,
    min_samples_leaf: int | None = None,
    counts_rows: bool | None = None,
    min_weight_leaf: Number | None = None,
    min_impurity_decrease: Number | None = None,
    stop_at_zero_gain: bool | None = None,
    stop_at_same_error: bool | None = None,
    pruned: bool | None = None,
    leaf_cost: Number | None = None,
    risk: str | None = None,
    trust_leaves: bool | None = None,
    confidence: Number | None = None,
    tolerance: Number | None = None,
    float32: bool | None = None,
) -> Judgement:
    """Walk a tree over its training rows, and mark each node best, tied, near or wrong.

    `tree` is a fitted tree of scikit-learn or refimpl, the tree JSON (parsed or as text), a
    printed tree, or the path of a file. A rule that is left as None is read from the tree if it is there.
    If the tree was grown on weighted rows, pass the same `sample_weight`, or a table that has the weights.

    Parameters:
        criterion: entropy, gain_ratio, gini, error, squared_error or c45; by default, whichever fits best
        binary: a nominal attribute is split into two subsets, not into a branch per value
        max_depth: the most tests on a path
        min_samples_split: a node with fewer rows is a leaf
        min_samples_leaf: the fewest rows in a branch that is not empty; in C4.5, in two of the branches
        counts_rows: those two limits count rows whatever they weigh, as in scikit-learn
        min_weight_leaf: the least weight of a branch that is not empty
        min_impurity_decrease: a node is a leaf if its share of the rows times the gain is below this
        stop_at_zero_gain: a node at which no split gains anything is a leaf
        stop_at_same_error: a node is a leaf if its best split would not lower the training error
        pruned: the tree was pruned: by C4.5's rule, or else to the least risk + leaf_cost · leaves
        leaf_cost: the cost of a leaf in pruning, as scikit-learn's ccp_alpha; by default, whichever fits best
        risk: what is weighed against the leaves: error or impurity; by default, whichever fits best
        trust_leaves: the tree was pruned in another way, so a leaf may stand anywhere
        confidence: the confidence factor of C4.5's pruning
        tolerance: the widest gap that is near and not wrong; 0 leaves no room for rounding
        float32: the attributes were rounded to single precision, as scikit-learn does

    >>> tree = {"format": "refimpl-tree", "version": 1, "nodes": [
    ...     {"attribute": "x0", "thresholds": [1.5], "children": [1, 2]}, {}, {}]}
    >>> judge(tree, [[1], [2], [3]], ["a", "b", "b"]).ok
    True
    >>> judge(tree, [[1], [2], [3]], ["a", "a", "b"], criterion="gini").wrong[0].gap
    Fraction(1, 3)
    """
    stated = {k: v for k, v in locals().items() if k not in ("tree", "X", "y", "sample_weight")}
    if sample_weight is not None:
        rows: Any = X if isinstance(X, Table) else sheet_of(X)
        X = with_weights(rows, sample_weight)
    submission = _read(tree, X, y, {name: value for name, value in stated.items() if value is not None})
    if submission.rules.get("float32"):
        submission = submission._replace(table=in_single_precision(submission.table))
    return best_judgement(submission)


def _read(tree: Any, X: Any, y: Any, stated: dict[str, Any]) -> Submission:
    """The tree and its rows. Rules that the caller states prevail over the tree's own."""
    if isinstance(tree, PathLike) or (isinstance(tree, str) and _is_a_file_name(tree)):
        tree = read_tree(tree)
    elif isinstance(tree, str):
        tree = _parsed(tree, "the tree")
    if isinstance(tree, str):
        return from_text(tree, X, y, stated)
    if isinstance(tree, dict):
        return from_json(tree, X, y, stated)
    if isinstance(tree, TreeModel):
        rules = rules_of(type(tree).__name__, tree.get_params()) | stated
        return from_json(tree_json(tree), X, y, rules)
    if hasattr(getattr(tree, "tree_", None), "children_left"):
        return from_sklearn(tree, X, y, stated)
    raise InvalidInput(
        "tree must be one fitted tree of scikit-learn or refimpl, tree JSON, a printed tree or a path, "
        f"and this {type(tree).__name__} is not"
    )


def read_tree(source: Source, encoding: str = "utf-8") -> Any:
    """A file's tree JSON, parsed; or else its text, with a line end so that it is no file's name."""
    return _parsed("\n".join(read_lines(source, encoding)) + "\n", name_of(source))


def _parsed(text: str, name: str) -> Any:
    return parse_json(text, name) if text.lstrip().startswith("{") else text


def _is_a_file_name(text: str) -> bool:
    return "\n" not in text and not text.lstrip().startswith(("{", ": ", "all rows: "))
