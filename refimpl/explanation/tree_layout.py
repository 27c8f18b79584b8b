"""Where a drawn tree's boxes and branches go, in points, so that no two texts overlap."""

from collections import Counter
from collections.abc import Callable

from refimpl.errors import InvalidInput
from refimpl.explanation.document import fitted_text
from refimpl.explanation.tree_printing import LINE_LENGTH, Box, boxes
from refimpl.trees.tree import Tree

FONT, LINE, PADDING, GAP = 10, 13, 6, 10
"""The type, a line of it, the room inside a box, and the room between boxes."""

LEGIBLE_LEAVES, LEGIBLE_DEPTH = 12, 8
"""Without a `max_depth`, the tree is cut so as to show no more than this."""

MOST_LEAVES, MOST_LEVELS = 100, 30


class Place:
    """A box as it is drawn: its text and its arrow's, its size, and the `room` that both need across.

    `lay_out` then sets its centre line and top, from the top left, and its branch, a path from the parent.
    """

    def __init__(self, box: Box, line_width: Callable[[str], float]) -> None:
        self.box, self.arrow = box, fitted_text(box.arrow, LINE_LENGTH, 5)
        self.text = "\n".join(fitted_text(line, LINE_LENGTH, 3) for line in box.lines)
        self.width = max(map(line_width, self.text.split("\n"))) + 2 * PADDING
        self.height = _height(self.text) + PADDING
        self.room = max(self.width, *map(line_width, self.arrow.split("\n"))) + GAP
        self.x = self.top = self.arrow_y = 0.0
        self.branch: list[tuple[float, float]] = []


def lay_out(
    tree: Tree, max_depth: int | None, line_width: Callable[[str], float]
) -> tuple[list[Place], float, float]:
    """The tree down to `max_depth`, or as much as is legible, with its width and height."""
    shown = {box.node: box for box in boxes(tree, _legible_depth(tree) if max_depth is None else max_depth)}
    below = {node: [child for child in tree.children[node] if child in shown] for node in shown}
    depth = max(tree.depths[node] for node in shown)
    if sum(not children for children in below.values()) > MOST_LEAVES or depth > MOST_LEVELS:
        raise InvalidInput(
            f"a picture holds at most {MOST_LEAVES} leaves and {MOST_LEVELS} levels; "
            "show fewer levels, or export the tree as DOT"
        )
    places = {node: Place(box, line_width) for node, box in shown.items()}
    width = _across(below, places)
    height = _down([[places[node] for node in shown if tree.depths[node] == d] for d in range(depth + 1)])
    for node, parent in places.items():
        children = [places[child] for child in below[node]]
        for child in children:
            fork = child.top - 2 * GAP - max(_height(sibling.arrow) for sibling in children)
            start, end = (parent.x, parent.top + parent.height), (child.x, child.top)
            child.branch = [start, (parent.x, fork), (child.x, fork), end]
            child.arrow_y = (fork + child.top) / 2
    return list(places.values()), width, height


def _legible_depth(tree: Tree) -> int:
    """The root's branches, and each further level that leaves few enough ends."""
    nodes, leaves = Counter(tree.depths), Counter(tree.depths[leaf] for leaf in tree.leaves)
    ends = {
        depth: nodes[depth] + sum(leaves[d] for d in range(depth)) for depth in range(2, LEGIBLE_DEPTH + 1)
    }
    return max((depth for depth, count in ends.items() if count <= LEGIBLE_LEAVES), default=1)


def _height(text: str) -> float:
    return LINE * len(text.split("\n"))


def _across(below: dict[int, list[int]], places: dict[int, Place]) -> float:
    """Set each box's centre, and return the whole width. Every subtree has a strip of its own."""
    strips: dict[int, float] = {}
    for node in reversed(below):
        strips[node] = max(places[node].room, sum(strips[child] for child in below[node]))
    lefts = {0: 0.0}
    for node, children in below.items():
        left = lefts[node] + (strips[node] - sum(strips[child] for child in children)) / 2
        for child in children:
            lefts[child], left = left, left + strips[child]
    for node, children in reversed(below.items()):
        low, high = lefts[node] + places[node].room / 2, lefts[node] + strips[node] - places[node].room / 2
        middle = (places[children[0]].x + places[children[-1]].x) / 2 if children else low
        places[node].x = min(max(middle, low), high)
    return strips[0]


def _down(levels: list[list[Place]]) -> float:
    """Set each box's top, and return the whole height."""
    bottom = 0.0
    for level in levels:
        top = bottom + 3 * GAP + max(_height(place.arrow) for place in level) if bottom else GAP / 2
        for place in level:
            place.top = top
        bottom = top + max(place.height for place in level)
    return bottom + GAP / 2
