"""A fitted tree in brief, and as data."""

from collections.abc import Sequence
from typing import Any

from refimpl.data.wording import counted
from refimpl.estimators.tree_model import TreeModel
from refimpl.explanation.document import Blocks, Listing, Paragraph
from refimpl.explanation.style import Style
from refimpl.explanation.tree_printing import tree_text
from refimpl.trees.tree import Tree


def brief(model: TreeModel, style: Style) -> Blocks:
    return listing(model.tree_, style)


def as_json(model: TreeModel) -> dict[str, Any]:
    from refimpl.estimators.stored_trees import tree_json

    tree = model.tree_
    return {
        "leaves": len(tree.leaves),
        "nodes": len(tree.nodes),
        "depth": tree.depth,
        "tree": tree_json(tree),
    }


def listing(tree: Tree, style: Style) -> Blocks:
    """As many whole levels of the tree as fit, and its size."""
    most = style.longer().limit
    depth = levels_within(tree.depths, most) - 1 if most else tree.depth
    yield Listing(tree_text(tree, depth).split("\n"), tree)
    leaves, nodes = counted(len(tree.leaves), "leaf", "leaves"), counted(len(tree.nodes), "node")
    size = f"{leaves}, {nodes}, depth {tree.depth}."
    yield Paragraph(size + f" Cut short: the tree is shown to depth {depth}." * (depth < tree.depth))


def levels_within(depths: Sequence[int], most: int) -> int:
    """How many whole levels hold no more than so many of these nodes, which are in level order."""
    return depths[most] if len(depths) > most else max(depths, default=0) + 1
