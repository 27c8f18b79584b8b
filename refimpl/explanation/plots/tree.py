"""The picture of a tree."""

from functools import lru_cache
from typing import Any

from refimpl.estimators.tree_model import tree_of
from refimpl.explanation.plots.canvas import GREY, INK, PLAIN, Axes, Look, axes, matplotlib
from refimpl.explanation.tree_layout import FONT, PADDING, Place, lay_out
from refimpl.explanation.tree_printing import Box
from refimpl.trees.tree import Tree


def plot_tree(model: Any, *, max_depth: int | None = None, ax: Axes | None = None) -> Axes:
    """A fitted tree down to `max_depth`; by default, as much as is legible. A box says what is cut off.

    A new figure takes the size of the tree. In given axes, the type shrinks until the tree fits.
    """
    return draw_tree(model, max_depth, ax or axes(None), resize=ax is None)


def draw_tree(model: Any, max_depth: int | None, ax: Axes, resize: bool) -> Axes:
    """`plot_tree`, in axes whose figure may be resized."""
    tree = tree_of(model)
    places, width, height = lay_out(tree, max_depth, _line_width)
    scale = _fit(ax, width, height, resize)
    for place in places:
        _draw_box(ax, place, _fill(tree, place.box), scale)
        if place.branch:
            ax.plot(*zip(*place.branch, strict=True), color=GREY, linewidth=scale)
            _write(ax, place.arrow, place.x, place.arrow_y, scale, bbox={"color": "white", "pad": scale})
    return ax


@lru_cache(maxsize=1024)
def _line_width(line: str) -> float:
    font = matplotlib("font_manager").FontProperties(size=FONT)
    return (
        float(matplotlib("textpath").text_to_path.get_text_width_height_descent(line, font, False)[0]) * 1.05
    )


def _fit(ax: Axes, width: float, height: float, resize: bool) -> float:
    """Centre the tree in the axes, and return the points that one of its units takes there."""
    figure: Any = ax.figure
    if resize:
        figure.set_layout_engine("none")
        figure.set_size_inches(width / 72, height / 72)
        ax.set_position((0, 0, 1, 1))
    across, down = ax.bbox.size * 72 / figure.dpi
    scale = float(min(1, across / width, down / height))
    ax.set_xlim((width - across / scale) / 2, (width + across / scale) / 2)
    ax.set_ylim((height + down / scale) / 2, (height - down / scale) / 2)
    ax.set_axis_off()
    return scale


def _fill(tree: Tree, box: Box) -> str | None:
    """A class has the tint that it has in the other pictures."""
    return box.fill and (Look.of(tree.decider(box.node).majority[0]).tint if tree.classes else box.fill)


def _draw_box(ax: Axes, place: Place, fill: str | None, scale: float) -> None:
    """A test has square corners, and a decision round ones."""
    x, top = place.x, place.top
    corners = f"round,pad=0,rounding_size={PADDING}" if fill else "square,pad=0"
    style = {"facecolor": fill or "white", "edgecolor": GREY, "linewidth": scale, "zorder": 2.5}
    corner = x - place.width / 2, top
    ax.add_patch(matplotlib("patches").FancyBboxPatch(corner, place.width, place.height, corners, **style))
    _write(ax, place.text, x, top + place.height / 2, scale)


def _write(ax: Axes, text: str, x: float, y: float, scale: float, **style: Any) -> None:
    ax.text(x, y, text, size=FONT * scale, color=INK, ha="center", va="center", **PLAIN, **style)
