"""A fitted tree as JSON, and a given tree as a model, whole or pruned. See docs/tree-formats.md."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

from refimpl.data import Attribute
from refimpl.data.targets import distinct_labels
from refimpl.errors import InvalidInput
from refimpl.estimators.tree_model import TreeClassifier, TreeModel, TreeRegressor, tree_of
from refimpl.estimators.tree_pruning import prune
from refimpl.exact import Number
from refimpl.formulas import arguments as check
from refimpl.learner import Learner, is_large
from refimpl.screening.trees.routing import Router
from refimpl.trees.json_reading import counted_tree, parse_json, parse_tree
from refimpl.trees.json_writing import tree_document
from refimpl.trees.nested import nested_tree
from refimpl.trees.tree import Tree


class _Loaded(TreeModel):
    def __init__(self) -> None:
        pass

    @classmethod
    def of(cls, tree: Tree) -> Self:
        model = cls()
        model._remember(tree.attributes, Attribute(tree.target, tree.classes))
        model.tree_ = model.simplified_ = model.grown_ = tree
        model._router = Router(tree)
        return model

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> NoReturn:
        raise InvalidInput("a loaded tree only predicts; fit a learner such as CART for a new one")


class LoadedClassifier(_Loaded, TreeClassifier):
    """A classification tree that `load_tree` has read."""


class LoadedRegressor(_Loaded, TreeRegressor):
    """A regression tree that `load_tree` has read."""


def tree_json(model: object) -> dict[str, Any]:
    """A fitted tree as plain data for `json.dump`, with every number exact. `load_tree` reads it back."""
    return tree_document(tree_of(model))


def load_tree(source: dict[str, Any] | str | PathLike[str]) -> LoadedClassifier | LoadedRegressor:
    """The model in a tree JSON: the data that `tree_json` gives, or the path of a file that holds it."""
    if isinstance(source, str) and source.lstrip().startswith("{"):
        raise InvalidInput("load_tree takes data or a path, not JSON text; pass json.loads(text)")
    document = _read_json(source) if isinstance(source, str | PathLike) else source
    return _model_of(counted_tree(*parse_tree(document)))


def prune_tree(
    tree: Any,
    *,
    p_max: Number | None = None,
    leaf_cost: Number | None = None,
    pruning: str = "optimal",
    classes: Sequence[Hashable] | None = None,
) -> LoadedClassifier | LoadedRegressor:
    """A given tree, pruned from its counts as a learner would prune it. `explain` shows the working.

    Parameters:
        tree: a fitted tree, tree JSON, or the short form, in which a leaf is its class counts and an inner
            node is a list of subtrees or {attribute: {value: subtree, ...}}; or the path of a JSON file
        p_max: prune, from the bottom up, each split whose χ² test has p above this
        leaf_cost: prune by J = error + leaf_cost · leaves
        pruning: how J is lowered: optimal finds the least J; lecture tries only bottom nodes, like the slide
        classes: names for the classes, in the order of the counts

    >>> pruned = prune_tree([[7, 0], [[1, 5], [1, 0]], [0, 5]], p_max=0.05)
    >>> [node.counts for node in pruned.tree_.nodes]
    [(9, 10), (7, 0), (2, 5), (0, 5)]
    """
    if (p_max is None) == (leaf_cost is None):
        raise InvalidInput("give either p_max or leaf_cost")
    given = _given_tree(_read_json(tree) if isinstance(tree, str | PathLike) else tree)
    if classes is not None:
        labels, count = distinct_labels(classes, "classes"), len(given.classes or ())
        check.require(len(labels) == count, "classes", f"have {count} names", len(labels))
        given = replace(given, classes=tuple(labels) or None)
    cost = None if leaf_cost is None else check.non_negative(leaf_cost, "leaf_cost")  # there are no folds
    pruned = prune(given, p_max, cost, pruning, screened=is_large(len(given.nodes)))
    model = _model_of(pruned.tree)
    model.grown_, model.simplified_, model.pruning_ = given, given, pruned
    return model


def _given_tree(tree: Any) -> Tree:
    if isinstance(tree, Learner):
        return tree_of(tree)
    is_document = isinstance(tree, dict) and len(tree) > 1 and tree.keys() & {"format", "nodes", "tree"}
    return counted_tree(*parse_tree(tree)) if is_document else nested_tree(tree)


def _model_of(tree: Tree) -> LoadedClassifier | LoadedRegressor:
    return (LoadedRegressor if tree.classes is None else LoadedClassifier).of(tree)


def _read_json(path: str | PathLike[str]) -> object:
    try:
        return parse_json(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise InvalidInput(f"cannot read the file {str(path)[:200]!r}: {error.strerror}") from None
