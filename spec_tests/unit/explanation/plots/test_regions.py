"""Decision regions, and the grid that finds them."""

import pytest
from sklearn.neighbors import KNeighborsClassifier

import refimpl as ri
from refimpl.explanation.plots.regions import fill_grid
from spec_tests.unit.explanation.plots.reading import labels_of, legend_of, points_of, regions_at

CORNERS, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")


@pytest.mark.parametrize(
    ("answer", "seeds"),
    [
        (lambda row, column: (row - 40) ** 2 + (column - 70) ** 2 < 900, []),
        (lambda row, column: row == 41, [(41, 5)]),  # a sliver between the lattice's rows
        (lambda row, column: 2 if column > 90 else row == 42, []),  # one that touches a boundary
    ],
)
def test_the_filled_grid_equals_asking_every_point(answer, seeds):
    asked = []

    def ask(points):
        asked.extend(points)
        return [answer(*point) for point in points]

    assert fill_grid(ask, 128, seeds) == [
        [answer(row, column) for column in range(128)] for row in range(128)
    ]
    assert len(set(asked)) == len(asked) < 128 * 128 / 6


@pytest.mark.parametrize("model", [ri.CART(), KNeighborsClassifier(1).fit(CORNERS, XOR)], ids=repr)
def test_xor_has_four_quarters(ax, model):
    assert ri.plot_regions(model, CORNERS, XOR, resolution=12, ax=ax) is ax
    assert regions_at(ax, (0.4, 0.4), (0.4, 0.6), (0.6, 0.4), (0.6, 0.6)) == [0, 1, 1, 0]
    assert points_of(ax) == [[[0, 0], [1, 1]], [[0, 1], [1, 0]]]
    assert labels_of(ax) == (f"Decision regions of {type(model).__name__}", "x0", "x1")
    assert (legend_of(ax), ax.get_xlim()) == (["a", "b"], pytest.approx((-0.08, 1.08)))


def test_a_fitted_model_is_shown_as_it_is(ax):
    model = ri.CART().fit([[0, 0], [0.4, 0]], ["a", "b"])
    ri.plot_regions(model, CORNERS, XOR, resolution=30, ax=ax)
    assert regions_at(ax, (0.1, 0.9), (0.3, 0.9)) == [0, 1]


def test_a_copy_is_fitted_on_the_named_attributes(ax):
    rows = [[x, y, x] for x, y in CORNERS], list("aabb")
    model = ri.CART().fit(*rows)
    ri.plot_regions(model, *rows, attributes=["x1", "X2"], resolution=12, ax=ax)
    assert (regions_at(ax, (0.9, 0.1), (0.1, 0.9)), labels_of(ax)[1:]) == ([0, 1], ("x1", "x2"))
    assert model.n_features_in_ == 3


def test_the_loss_moves_the_boundary(ax):
    """With means ∓1 and variance 1, the odds are exp(2x). At 9 to 1 they are even in loss at x = ln(9)/2."""
    model = ri.NearestMean.from_parameters([[-1, 0], [1, 0]], classes=["a", "b"], loss=[[0, 1], [9, 0]])
    ri.plot_regions(model, [[-2, 0], [2, 0]], ["a", "b"], resolution=30, ax=ax)
    assert regions_at(ax, (0.9, 0), (1.3, 0)) == [0, 1]
    assert ax.get_title("left") == "Decision regions of NearestMean, by least risk"


def test_nominal_axes_ties_and_unrecognised_rows(ax):
    rows = [["p", "u"], ["p", "u"], ["q", "v"], [None, "v"]], list("abcc")
    ri.plot_regions(ri.NaiveBayes(0), *rows, resolution=8, ax=ax)
    assert legend_of(ax) == ["a\n(no region)", "b\n(no region)", "c", "tie", "unrecognised"]
    assert regions_at(ax, (0, 1), (1, 0), (0, 0), (1, 1)) == [0, 0, 1, 2]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["p", "q"]
    assert [[list(map(round, point)) for point in marks] for marks in points_of(ax)] == [
        [[0, 0]],
        [[0, 0]],
        [[1, 1]],
    ]


def test_a_tie_along_a_boundary_is_no_region(ax):
    ri.plot_regions(ri.NearestMean(variance=1), [[-1, 0], [1, 0]], ["a", "b"], resolution=3, ax=ax)
    assert legend_of(ax) == ["a", "b"]


def test_counts_are_not_asked_about_below_zero(ax):
    ri.plot_regions(ri.MultinomialNB(), [[0, 3], [4, 0]], ["a", "b"], resolution=4, ax=ax)
    assert (ax.get_xlim()[0], ax.get_ylim()[0]) == (0, 0)


def test_one_class_fills_the_plane(ax):
    ri.plot_regions(ri.CART(), [[50, 0]], ["a"], resolution=2, ax=ax)
    assert (ax.get_xlim(), ax.get_ylim(), regions_at(ax, (46, 0.5))) == ((45, 55), (-1, 1), [0])


MANY = [[n, n] for n in range(31)]


@pytest.mark.parametrize(
    ("model", "rows", "options", "message"),
    [
        (
            ri.CART(),
            ([[1, 2, 3]], [0]),
            {},
            "this picture shows two attributes; name them, out of 'x0', 'x1', 'x2'",
        ),
        (
            ri.CART(),
            (CORNERS, XOR),
            {"attributes": ["x0", "x0"]},
            "this picture shows two attributes; name them, out of 'x0', 'x1'",
        ),
        (
            ri.CART(),
            (CORNERS, XOR),
            {"attributes": ["x0", "z"]},
            "there is no attribute 'z', only 'x0', 'x1'",
        ),
        (ri.CART(), (CORNERS, XOR), {"resolution": 1}, "resolution must be a whole number, 2 or more, not 1"),
        (ri.CART(), (MANY[:29], range(29)), {}, "'class' has 29 classes; a picture tells at most 28 apart"),
        (
            ri.ID3(),
            ([[f"v{n}", n] for n in range(31)], [0] * 31),
            {},
            "'x0' has 31 values; an axis takes 1 to 30",
        ),
        (ri.CART(), ([[1e151, 0]], [0]), {}, "'x0' must have a value, and none beyond ±1e+150, to be drawn"),
        (
            ri.RegressionTree(),
            (CORNERS, range(4)),
            {},
            "this picture needs a classifier, not a RegressionTree",
        ),
        (
            ri.ZeroR(),
            (MANY, [n / 2 for n in range(31)]),
            {},
            "this picture needs classes, but 'class' is numeric",
        ),
        (
            KNeighborsClassifier(),
            (CORNERS, XOR),
            {},
            "this KNeighborsClassifier is not a classifier that is fitted on two attributes",
        ),
        (
            KNeighborsClassifier(1).fit(CORNERS, XOR),
            (CORNERS, list("aaaa")),
            {},
            "the model predicts b, which is the class of none of the rows",
        ),
    ],
)
def test_what_cannot_be_drawn(model, rows, options, message):
    with pytest.raises(ri.InvalidInput) as raised:
        ri.plot_regions(model, *rows, **{"resolution": 4} | options)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("draw", "dated"),
    [
        (lambda model, rows, ax: ri.plot_regions(model, rows, resolution=9, ax=ax), "yaxis"),
        (lambda model, rows, ax: ri.plot_density_map(model, rows, resolution=9, ax=ax), "yaxis"),
        (lambda model, rows, ax: ri.plot_risk_maps(model, rows, resolution=3, axs=[ax, ax]), "yaxis"),
        (lambda model, rows, ax: ri.plot_risk(model, rows, attribute="day", ax=ax), "xaxis"),
        (lambda model, rows, ax: ri.plot_densities(model, rows, attribute="day", ax=ax), "xaxis"),
        (lambda model, rows, ax: ri.plot_criteria(rows, attribute="day", ax=ax), "xaxis"),
    ],
)
def test_an_axis_of_dates_is_marked_with_dates(draw, dated, ax):
    days = ["2024-01-01", "2024-01-05", "2024-01-15", "2024-01-21"]
    draw(ri.NaiveBayes(), ri.make_table({"x": [1, 3, 2, 5], "day": days}, XOR), ax)
    assert getattr(ax, dated).get_ticklabels()[1].get_text() == "2024-01-11"
