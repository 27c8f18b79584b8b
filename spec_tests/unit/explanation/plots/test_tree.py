"""The picture of a tree, and the lettering of every picture."""

from itertools import combinations

import matplotlib
import pytest
from matplotlib.figure import Figure

import refimpl as ri
from refimpl.explanation.document import fitted_text
from refimpl.explanation.plots.canvas import MOST_CLASSES, Look


def texts_of(ax):
    return [text.get_text() for text in ax.texts]


def comb(n_rows):
    return ri.CART().fit([[x] for x in range(n_rows)], [x % 2 for x in range(n_rows)])


@pytest.mark.parametrize("size", [(12, 9), (3, 2)])
def test_no_texts_overlap_and_all_are_inside(size):
    ax = Figure(size, dpi=300).add_subplot()
    ri.plot_tree(ri.ID3().fit(ri.datasets.weather()), ax=ax)
    assert texts_of(ax)[:5] == [
        "outlook\nno: 5, yes: 9",
        "yes\nno: 0, yes: 4",
        "= overcast",
        "windy\nno: 2, yes: 3",
        "= rainy",
    ]
    extents = [text.get_window_extent() for text in ax.texts]
    assert len(extents) == 8 + 7
    assert not any(a.overlaps(b) for a, b in combinations(extents, 2))
    assert all(ax.bbox.contains(*corner) for extent in extents for corner in extent.corners())
    assert (ax.texts[0].get_size() == 10) == (size == (12, 9))


def test_a_large_tree_is_cut_and_says_so(ax):
    """A comb of 20 leaves has 39 nodes. Eight levels show 17 of them."""
    ri.plot_tree(comb(20), ax=ax)
    assert (len(ax.patches), texts_of(ax)[-2].splitlines()[-2:]) == (17, ["22 more nodes not", "shown"])


def test_a_new_figure_takes_the_size_of_the_tree():
    matplotlib.use("agg")
    ax = ri.plot_tree(ri.RegressionTree().fit([[0], [1]], [0.5, 2]), max_depth=1)
    matplotlib.pyplot.close(ax.figure)
    assert texts_of(ax) == ["x0\n2 rows", "0.5\n1 row", "<= 0.5", "2\n1 row", "> 0.5"]
    assert ax.texts[0].get_size() == pytest.approx(10)
    assert max(ax.figure.get_size_inches()) < 2


@pytest.mark.parametrize(
    ("model", "depth"),
    [(comb(32), 31), (ri.ID3().fit([f"v{n}" for n in range(101)], [0, 1] * 50 + [0]), None)],
)
def test_a_tree_that_no_picture_holds(ax, model, depth):
    with pytest.raises(
        ri.InvalidInput, match=r"^a picture holds at most 100 leaves and 30 levels; show fewer"
    ):
        ri.plot_tree(model, max_depth=depth, ax=ax)


def test_names_are_wrapped_between_words_and_cut_with_a_mark():
    assert fitted_text("<= -0.12345678901e-8", 8) == "<=\n-0.12345678901e-8"
    assert fitted_text("one two three", 3) == "one\ntwo…"
    assert fitted_text("x" * 33, 8) == "x" * 32 + "…"


def test_no_two_classes_look_alike():
    looks = list(map(Look.of, range(MOST_CLASSES)))
    assert len({(look.colour, look.marker) for look in looks}) == MOST_CLASSES
    assert len({(look.tint, look.hatch) for look in looks}) == MOST_CLASSES
