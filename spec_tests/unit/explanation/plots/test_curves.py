"""The values that the curves show, against their definitions in floats."""

import math
from itertools import product
from math import exp, isnan, log, log2, pi, sqrt

import pytest
from matplotlib.figure import Figure
from pytest import approx

import refimpl as ri
from refimpl.explanation.plots.bayes import _on_grid
from spec_tests.unit.explanation.plots.reading import curve_of, labels_of, legend_of, points_of

# Means 0 and 4, and both variances 1.
X, Y = [[-1], [1], [3], [5]], list("aabb")


@pytest.fixture(autouse=True)
def few_points(monkeypatch):
    for name in "DENSITY_POINTS", "RISK_POINTS":
        monkeypatch.setattr(f"refimpl.explanation.plots.bayes.{name}", 5)


def normal(x):
    return exp(-x * x / 2) / sqrt(2 * pi)


@pytest.mark.parametrize(
    ("options", "title", "density"),
    [
        ({}, "Gaussian", lambda x: normal(x - 4)),
        (
            {"density": "kernel", "bandwidth": 2},
            "Normal kernel, h = 2",
            lambda x: (normal((x - 3) / 2) + normal((x - 5) / 2)) / 4,
        ),
    ],
)
def test_smooth_densities(ax, options, title, density):
    assert ri.plot_densities(ri.NaiveBayes(**options), X, Y, ax=ax) is ax
    curve = curve_of(ax.lines[1])
    assert curve == approx({x: density(x) for x in curve})
    assert {-1, 1, 3, 5} < curve.keys()
    assert (labels_of(ax), legend_of(ax)) == ((title, "x0", "density in the class"), ["a", "b"])
    assert [[x for x, _ in marks] for marks in points_of(ax)] == [[-1, 1], [3, 5]]
    assert ax.get_ylim()[0] < 0 == min(ax.get_yticks())


def test_a_histogram_is_drawn_by_its_edges(ax):
    ri.plot_densities(ri.NaiveBayes(0, density="histogram", bins=2), X, Y, ax=ax)
    assert ax.lines[0].get_xydata().tolist() == [[-1, 0], [-1, 1 / 3], [2, 1 / 3], [2, 0], [5, 0], [5, 0]]
    assert ax.get_title("left") == "Histogram, bin width 3"


def test_a_constant_class_has_the_curve_of_its_replaced_variance(ax):
    ri.plot_densities(ri.NaiveBayes(), X[:3], Y[:3], ax=ax)
    assert curve_of(ax.lines[1])[3] == approx((2 * pi / 3) ** -0.5)  # the pooled 2/3, over 1 + 1


def test_risk_along_one_attribute(ax):
    ri.plot_risk(ri.NaiveBayes(loss=[[0, 3], [1, 0]]), X, Y, ax=ax)
    least, first, second = map(curve_of, ax.lines)
    of_a = {x: 1 / (1 + exp(4 * x - 8)) for x in least}
    assert first == approx({x: 3 * (1 - p) for x, p in of_a.items()})
    assert second == approx(of_a)
    assert least == {x: min(first[x], second[x]) for x in least}
    assert legend_of(ax) == ["a", "b", "the least risk"]


def test_an_unrecognised_row_has_no_risk(ax):
    ri.plot_risk(ri.NaiveBayes(density="kernel", kernel="uniform", bandwidth=0.6), X, Y, ax=ax)
    assert isnan(ax.lines[1].get_ydata()[2])


def test_risk_maps():
    axs, model = Figure().subplots(1, 2), ri.NaiveBayes(loss=[[0, 3], [1, 0]])
    rows = [[0, 0], [1, 1], [9, 0], [10, 1]], Y
    assert ri.plot_risk_maps(model, *rows, resolution=2, axs=axs) == list(axs)
    first, second = (ax.images[0] for ax in axs)
    assert [first.get_array().round(9).tolist(), second.get_array().round(9).tolist()] == [
        [[0, 3]] * 2,
        [[1, 0]] * 2,
    ]
    assert first.get_clim() == second.get_clim() == (0, 3)
    assert first.get_extent()[:2] == approx([-6.6, 16.6])
    assert labels_of(axs[1]) == ("Risk of deciding b", "x0", "x1")
    with pytest.raises(ri.InvalidInput, match=r"^axs must have axes for each of the 2 decisions, not 1$"):
        ri.plot_risk_maps(model, *rows, axs=axs[:1])


def entropy(p):
    return -sum(q * log2(q) for q in (p, 1 - p) if q)


def test_impurity(ax):
    ri.plot_impurity(ax)
    for line, measure in zip(
        ax.lines, [entropy, lambda p: 2 * p * (1 - p), lambda p: min(p, 1 - p)], strict=True
    ):
        assert curve_of(line) == approx({k / 200: measure(k / 200) for k in range(201)})
    assert legend_of(ax) == ["entropy, in bits", "Gini index", "error"]


def test_criteria_on_the_lectures_ten_points(ax):
    """Szwed, "Atrybuty numeryczne", with its Gini column corrected. A row without a value is left out."""
    ri.plot_criteria([[x] for x in [*range(1, 11), None]], list("BRBBBRBRRRB"), ax=ax)
    gain, _, gini, _ = map(curve_of, ax.lines)
    assert list(gini.values())[2:8] == approx([1 / 42, 1 / 12, 9 / 50, 1 / 12, 3 / 14, 1 / 8])
    assert gain[7.5] == approx(1 - 0.7 * entropy(2 / 7))
    assert legend_of(ax)[2:] == [
        "Gini gain\nbest at 7.5",
        "error reduction\nbest at 5.5 and 1 more",
        "rows of B",
        "rows of R",
    ]
    assert points_of(ax)[3] == [[5.5, 0.3], [7.5, 0.3]]


def test_of_many_cuts_the_best_is_always_drawn(ax, monkeypatch):
    monkeypatch.setattr("refimpl.explanation.plots.tree_curves.MOST_CUTS", 3)
    ri.plot_criteria([[x] for x in range(10)], [0.5] * 5 + [2.5] * 5, ax=ax)
    assert curve_of(ax.lines[0]) == approx({0.5: 1 / 9, 3.5: 2 / 3, 4.5: 1, 6.5: 3 / 7})
    assert legend_of(ax) == ["variance reduction\nbest at 4.5"]


LINE = [[x] for x in range(8)], list("aaaabbba")


def test_error_against_depth(ax):
    ri.plot_depth(ri.CART(), *LINE, test=([[0], [5], [7], [8]], list("abbb")), ax=ax)
    assert [curve_of(line) for line in ax.lines] == [{0: 3 / 8, 1: 1 / 8, 2: 0}, {0: 3 / 4, 1: 0, 2: 1 / 2}]
    assert (legend_of(ax), points_of(ax)) == (["training", "test", "least, at depth 1"], [[[1, 0]]])
    assert labels_of(ax) == ("Error of CART against depth", "maximum depth", "error rate")


def test_cross_validated_squared_error_against_depth(ax):
    """Left out, each row is 4/3 from the others' mean; and a stump then predicts it exactly."""
    ri.plot_depth(ri.RegressionTree(max_depth=1), [[0], [0], [1], [1]], [0, 0, 2, 2], folds="loo", ax=ax)
    assert [curve_of(line) for line in ax.lines] == [{0: 1, 1: 0}, {0: 16 / 9, 1: 0}]
    assert (legend_of(ax)[1], ax.get_ylabel()) == ("cross-validated", "mean squared error")


@pytest.mark.parametrize(
    ("options", "entries", "rings"),
    [
        ({}, [], []),
        ({"leaf_cost": 0.125}, ["chosen: λ = 0.13\nleaves: 2"], [[[-log(2), 1 / 8]]]),
        ({"leaf_cost": 0.12}, ["chosen: λ = 0.12\nleaves: 3"], [[[-log(3), 0]]]),
    ],
)
def test_the_pruning_path(ax, options, entries, rings):
    ri.plot_pruning(ri.CART(**options).fit(*LINE), ax=ax)
    assert list(ax.lines[0].get_ydata()) == [0, 1 / 8, 3 / 8]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0", "0.13", "0.25"]
    assert [label.get_text() for label in ax.child_axes[0].get_xticklabels()] == ["3", "2", "1"]
    assert (legend_of(ax), points_of(ax)) == (["training", *entries], rings)


def test_crowded_steps_get_no_label(ax, monkeypatch):
    monkeypatch.setattr("refimpl.explanation.plots.tree_curves.MOST_TICKS", 2)
    ri.plot_pruning(ri.CART().fit(*LINE), ax=ax)
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0.13", "0.25"]


def test_a_cross_validated_path(ax):
    """Left out, a row is wrong at the root, where the other class is then the majority, and right below."""
    ri.plot_pruning(ri.CART(leaf_cost="cv", cv="loo").fit([[0], [0], [1], [1]], Y), ax=ax)
    assert list(ax.lines[1].get_ydata()) == [0, 1]
    assert legend_of(ax) == ["training", "cross-validated", "chosen: λ = 0\nleaves: 2"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (
            lambda: ri.plot_risk(ri.CART(), X, Y),
            "this picture needs a Bayes classifier with densities, not a CART",
        ),
        (
            lambda: ri.plot_densities(ri.NaiveBayes(), [[1], [1]], Y[1:3]),
            "'x0' has only one value, so it has no density",
        ),
        (
            lambda: ri.plot_criteria([[1], [1]], Y[1:3]),
            "'x0' has only one value, so there is no cut to score",
        ),
        (lambda: ri.plot_criteria(Y, Y), "this picture needs a numeric attribute, but 'x0' is nominal"),
        (
            lambda: ri.plot_criteria([[1, 2]], [0]),
            "this picture shows one attribute; name it, out of 'x0', 'x1'",
        ),
        (
            lambda: ri.plot_depth(ri.OneR(), X, Y),
            "this picture needs a tree learner with a max_depth, not a OneR",
        ),
    ],
)
def test_what_cannot_be_drawn(draw, message):
    with pytest.raises(ri.InvalidInput) as raised:
        draw()
    assert str(raised.value) == message


def test_a_density_map_has_each_classs_ellipses(ax):
    """Each class has variances 1 and 4, so its density is half its peak where d² = 2 ln 2."""
    corners = [(x, y) for x in (-1, 1) for y in (-2, 2)]
    rows = [[x + shift, y] for shift in (0, 3) for x, y in corners]
    ri.plot_density_map(ri.NaiveBayes(), rows, list("aaaabbbb"), resolution=33, ax=ax)
    contours = [c for c in ax.collections if getattr(c, "filled", None) is False]
    for contour, centre in zip(contours, (0, 3), strict=True):
        distances = [(x - centre) ** 2 + y**2 / 4 for x, y in contour.get_paths()[1].vertices]
        assert distances == pytest.approx([2 * math.log(2)] * len(distances), abs=0.03)
    assert legend_of(ax) == ["a", "b"]


def test_a_density_map_needs_two_attributes_that_vary(ax):
    with pytest.raises(ri.InvalidInput, match="'x0' is the same in every training row"):
        ri.plot_density_map(ri.NaiveBayes(), [[0, 1], [0, 2], [0, 1], [0, 3]], list("aabb"), ax=ax)


@pytest.mark.parametrize(
    "model", [ri.QDA(), ri.NearestMean(), ri.KernelBayes(), ri.NaiveBayes(density="kernel")], ids=repr
)
def test_a_density_maps_heights_are_the_models_likelihoods(model):
    xs, ys = [-1.0, 0.5, 2.0], [0.0, 1.5]
    heights = _on_grid(model.fit(ri.datasets.gaussian_points()), xs, ys)
    for (i, x), (j, y) in product(enumerate(xs), enumerate(ys)):
        likelihoods = map(float, model.working([x, y]).likelihoods)
        assert [own[j][i] for own in heights] == pytest.approx(list(likelihoods))


def test_a_density_map_has_nothing_outside_a_histogram():
    model = ri.NaiveBayes(density="histogram", bins=1).fit([[0, 0], [2, 4]], ["a", "a"])
    assert _on_grid(model, [1.0, 3.0], [1.0]) == [[[1 / 8, 0]]]
