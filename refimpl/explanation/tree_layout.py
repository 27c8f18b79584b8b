"""Where a drawn tree's boxes and branches go, in points, so that no two texts overlap."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from refimpl.errors import InvalidInput
from refimpl.explanation.document import fitted_text
from refimpl.explanation.tree_printing import LINE_LENGTH, Box, boxes
from refimpl.trees.tree import Tree

FONT, LINE, PADDING, GAP = 10, 13, 6, 10
"""The type, a line of it, the room inside a box, and the room between boxes."""

LEGIBLE_LEAVES, LEGIBLE_DEPTH = 12, 8
"""Without a `max_depth`, the tree is cut so as to show no more than this."""

MOST_LEAVES, MOST_LEVELS = 100, 30


class Shape(NamedTuple):
    """A node's text and the text on the branch into it; the size of its box, and the width that both need."""

    text: str
    arrow: str
    width: float
    height: float
    room: float


class Place(NamedTuple):
    """A box's centre line and top, measured from the top left. Its branch is a path from the parent down."""

    box: Box
    shape: Shape
    x: float
    top: float
    branch: list[tuple[float, float]]

    @property
    def arrow_y(self) -> float:
        """The middle of the branch's last stretch, where its text goes."""
        return (self.branch[-2][1] + self.top) / 2


class Layout(NamedTuple):
    places: list[Place]
    width: float
    height: float


def lay_out(tree: Tree, max_depth: int | None, line_width: Callable[[str], float]) -> Layout:
    """The tree down to `max_depth`, or as much as is legible. `line_width` measures a line of text."""
    shown = {box.node: box for box in boxes(tree, _legible_depth(tree) if max_depth is None else max_depth)}
    below = {node: [child for child in tree.children[node] if child in shown] for node in shown}
    depth = max(tree.depths[node] for node in shown)
    if sum(not children for children in below.values()) > MOST_LEAVES or depth > MOST_LEVELS:
        raise InvalidInput(
            f"a picture holds at most {MOST_LEAVES} leaves and {MOST_LEVELS} levels; "
            "show fewer levels, or export the tree as DOT"
        )
    shapes = {node: _shape(box, line_width) for node, box in shown.items()}
    xs, width = _across(below, shapes)
    tops, height = _down(tree, shapes)
    places = []
    for node, box in shown.items():
        x, top, branch = xs[node], tops[tree.depths[node]], []
        if box.parent is not None:
            start = tops[tree.depths[box.parent]] + shapes[box.parent].height
            fork = top - GAP - max(_height(shapes[child].arrow) for child in below[box.parent]) - GAP
            branch = [(xs[box.parent], start), (xs[box.parent], fork), (x, fork), (x, top)]
        places.append(Place(box, shapes[node], x, top, branch))
    return Layout(places, width, height)


def _legible_depth(tree: Tree) -> int:
    """The root's branches, and each further level that leaves few enough ends."""
    nodes, leaves = Counter(tree.depths), Counter(tree.depths[leaf] for leaf in tree.leaves)
    ends = {
        depth: nodes[depth] + sum(leaves[d] for d in range(depth)) for depth in range(2, LEGIBLE_DEPTH + 1)
    }
    return max((depth for depth, count in ends.items() if count <= LEGIBLE_LEAVES), default=1)


def _shape(box: Box, line_width: Callable[[str], float]) -> Shape:
    text = "\n".join(fitted_text(line, LINE_LENGTH, 3) for line in box.lines)
    arrow = fitted_text(box.arrow, LINE_LENGTH, 5)
    width = max(map(line_width, text.split("\n"))) + 2 * PADDING
    room = max(width, *map(line_width, arrow.split("\n"))) + GAP
    return Shape(text, arrow, width, _height(text) + PADDING, room)


def _height(text: str) -> float:
    return LINE * len(text.split("\n"))


def _across(below: dict[int, list[int]], shapes: dict[int, Shape]) -> tuple[dict[int, float], float]:
    """Each node's centre, and the whole width. Every subtree has a strip of its own."""
    strips: dict[int, float] = {}
    for node in reversed(below):
        strips[node] = max(shapes[node].room, sum(strips[child] for child in below[node]))
    lefts = {0: 0.0}
    for node, children in below.items():
        left = lefts[node] + (strips[node] - sum(strips[child] for child in children)) / 2
        for child in children:
            lefts[child], left = left, left + strips[child]
    xs: dict[int, float] = {}
    for node, children in reversed(below.items()):
        low, high = lefts[node] + shapes[node].room / 2, lefts[node] + strips[node] - shapes[node].room / 2
        xs[node] = min(max((xs[children[0]] + xs[children[-1]]) / 2, low), high) if children else low
    return xs, strips[0]


def _down(tree: Tree, shapes: dict[int, Shape]) -> tuple[list[float], float]:
    """The top of each level's boxes, and the whole height."""
    tops, bottom = [], 0.0
    for depth in range(max(tree.depths[node] for node in shapes) + 1):
        level = [shape for node, shape in shapes.items() if tree.depths[node] == depth]
        tops.append(bottom + (3 * GAP + max(_height(shape.arrow) for shape in level) if depth else GAP / 2))
        bottom = tops[-1] + max(shape.height for shape in level)
    return tops, bottom + GAP / 2
