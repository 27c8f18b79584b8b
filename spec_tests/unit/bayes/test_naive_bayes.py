"""Naive Bayes: its records, its conventions and its refusals."""

import pickle
from fractions import Fraction as F

import pytest

import refimpl as ri
from refimpl import formulas
from refimpl.bayes.records import (
    Factor,
    FrequencyTable,
    Histogram,
    KernelEstimate,
    Normal,
    Reason,
    Skipped,
    Term,
    Working,
    ZeroVariance,
)
from spec_tests.independent.numbers import double, mp
from spec_tests.unit.bayes.samples import column, declared, refusal


def test_the_lectures_weather_scores():
    weather = ri.datasets.weather()
    plain = ri.NaiveBayes(alpha=0).fit(weather).working(["sunny", "cool", "normal", "FALSE"])
    assert dict(zip(plain.classes, plain.scores, strict=True)) == {"no": F(3, 875), "yes": F(4, 189)}
    smooth = ri.NaiveBayes(prior_alpha=1).fit(weather).working(["overcast", "cool", "normal", "FALSE"])
    assert dict(zip(smooth.classes, smooth.scores, strict=True)) == {"no": F(9, 6272), "yes": F(1225, 34848)}


def test_the_whole_working():
    X = [["a", "u", "p"], ["a", "u", "p"], ["b", "v", "p"]]
    model = ri.NaiveBayes(loss={"n": {"n": 0, "y": 1}, "y": {"n": 2, "y": 0}}).fit(X, ["n", "n", "y"])
    terms = [
        Term("smoothed_likelihood", {"count": 0, "class_size": 2, "n_values": 2, "alpha": 1}, F(1, 4)),
        Term("smoothed_likelihood", {"count": 1, "class_size": 1, "n_values": 2, "alpha": 1}, F(2, 3)),
    ]
    assert model.working(["b", None, "q"]) == Working(
        classes=("n", "y"),
        class_sizes=(2, 1),
        priors=(F(2, 3), F(1, 3)),
        factors=(Factor(("x0",), ("b",), tuple(zip(terms)), (F(1, 4), F(2, 3)), power=1),),
        skipped=(Skipped("x1", Reason.MISSING), Skipped("x2", Reason.UNSEEN)),
        likelihoods=(F(1, 4), F(2, 3)),
        scores=(F(1, 6), F(2, 9)),
        evidence=F(7, 18),
        posterior=(F(3, 7), F(4, 7)),
        loss=((0, 1), (2, 0)),
        risks=(F(4, 7), F(6, 7)),
        decision=("n",),
    )
    assert model.risks(["b", None, "q"]) == {"n": F(4, 7), "y": F(6, 7)}
    assert model.set_params(loss=None).fit(X, ["n", "n", "y"]).risks(X[2][:1] + [None] * 2) == {
        "n": F(4, 7),
        "y": F(3, 7),
    }


@pytest.mark.parametrize("screening", [True, False])
def test_an_unrecognised_row(screening):
    model = ri.NaiveBayes(alpha=0, loss=[[0, 1], [1, 0]], screening=screening).fit(
        [["a", "a"], ["b", "b"]], [0, 1]
    )
    row = ["a", "b"]
    assert (model.decide(row), model.posterior(row), model.risks(row)) == ((), None, None)
    assert (model.predict([row]), model.predict_proba([row])) == ([None], [[0, 0]])
    assert model.working(row)[-6:] == ((0, 0), 0, None, ((0, 1), (1, 0)), None, ())


def test_a_single_class():
    model = ri.NaiveBayes(alpha=0).fit(ri.make_table([["a"]], [7], values={0: ["a", "b"]}))
    assert model.predict([["a"], ["b"]]) == [7, None]


def test_records_come_in_the_order_of_the_attributes():
    X = [[0, 1, "a", 0, 3, None], [2, 3, "a", 1, 3, None], [4, 5, "b", 4, 3, None], [4, 9, None, 4, 3, None]]
    density = {"x0": "histogram", "X1": "kernel", "x4": "histogram"}
    model = ri.NaiveBayes(density=density, bins=2, bandwidth={"x1": 2}, kernel="uniform").fit(X, [0, 0, 1, 1])
    assert model.estimates_ == (
        Histogram("x0", (0, 2, 4), ((1, 1), (0, 2)), ((F(1, 4), F(1, 4)), (F(1, 8), F(3, 8)))),
        KernelEstimate("x1", "uniform", (2, 2), (2, 2)),
        FrequencyTable("x2", ("a", "b"), ((2, 0), (0, 1)), ((F(3, 4), F(1, 4)), (F(1, 3), F(2, 3)))),
        Normal(
            "x3",
            (2, 2),
            (F(1, 2), 4),
            (F(1, 4), F(1, 24)),
            (ZeroVariance(1, True, F(1, 8), 2, F(1, 24)),),
            (F(1, 2), 0),
        ),
    )
    working = model.working([3, 4, "a", 1, 3, None])
    assert [(f.attributes, f.values) for f in working.factors] == [
        (("x0",), (3,)), (("x1",), (4,)), (("x2",), ("a",)), (("x3",), (1,))
    ]  # fmt: skip
    assert [[own[0][:2] for own in f.terms][1] for f in working.factors[:2]] == [
        ("histogram_height", {"count": 3, "n_rows": 4, "width": 2}),
        ("kernel_density", {"x": 4, "sample": (5, 9), "h": 2, "kernel": "uniform"}),
    ]
    for term in (term for factor in working.factors for own in factor.terms for term in own):
        assert getattr(formulas, term.formula)(**term.arguments) == term.value
    assert working.skipped == (Skipped("x4", Reason.CONSTANT), Skipped("x5", Reason.NEVER_KNOWN))
    assert model.skipped_ == working.skipped
    assert model.working([5, None, "a", None, 3, None]).skipped[:3] == (
        Skipped("x0", Reason.OUTSIDE), Skipped("x1", Reason.MISSING), Skipped("x3", Reason.MISSING)
    )  # fmt: skip
    assert model.working([None] * 6).skipped[0] == Skipped("x0", Reason.MISSING)
    assert model.predict_proba([[None] * 6]) == [[0.5, 0.5]]


@pytest.mark.parametrize(("ddof", "own", "pooled"), [(0, F(8, 3), F(8, 7)), (1, 4, 2)])
def test_a_zero_variance_becomes_a_share_of_the_pooled_one(ddof, own, pooled):
    X, y = column(1, 1, 1, None, 0, 2, 4, 9), list("aaaabbbc")
    (normal,) = ri.NaiveBayes(ddof=ddof).fit(X, y).estimates_
    assert normal.variances == (F(pooled) / 4, own, F(pooled) / 2)
    assert normal.zero_variances == (
        ZeroVariance(0, True, pooled, 3, F(pooled) / 4), ZeroVariance(2, True, pooled, 1, F(pooled) / 2)
    )  # fmt: skip


def test_the_total_variance_stands_in_for_a_pooled_one_of_zero():
    (normal,) = ri.NaiveBayes().fit(column(0, 0, 3), list("aab")).estimates_
    assert normal.zero_variances == (ZeroVariance(0, False, 2, 2, F(2, 3)), ZeroVariance(1, False, 2, 1, 1))


@pytest.mark.parametrize("learner", [ri.NaiveBayes(density="kernel"), ri.KernelBayes()], ids=repr)
def test_a_bandwidth_follows_from_the_replaced_variance(learner):
    (kernel,) = learner.fit(column(1, 1, 0, 6), list("aabb")).estimates_
    assert kernel.zero_variances == (ZeroVariance(0, True, 9, 2, 3),)
    assert [h**10 for h in kernel.bandwidths] == [F(4, 9) * 3**5, F(4, 9) * 18**5]


def test_one_attribute_that_is_constant_in_a_class_does_not_outweigh_the_rest():
    X = [[0, 0], [0, 1], [0, 2], [0, 20], [1, 21], [2, 22]]
    assert ri.NaiveBayes().fit(X, list("aaabbb")).predict([[0.1, 1], [0, 21]]) == ["a", "b"]


@pytest.mark.parametrize(
    "learner",
    [
        ri.NaiveBayes(),
        ri.NaiveBayes(density="kernel", var_smoothing=0.1),
        ri.NaiveBayes(density="histogram", bin_width=1),
        ri.KernelBayes(),
        ri.KernelBayes(kernel="uniform", bandwidth=9),
        ri.QDA(),
        ri.LDA(ridge=1),
    ],
    ids=repr,
)
def test_an_attribute_that_is_constant_in_every_row_changes_nothing(learner):
    xs, y = [0, 1, 4, 3, 7], list("aaabb")
    without = learner.fit(column(*xs), y).predict_proba([[3]])
    assert learner.fit([[x, 5] for x in xs], y).predict_proba([[3, 99]]) == without
    assert learner.working([3, 99]).skipped == learner.skipped_ == (Skipped("x1", Reason.CONSTANT),)
    assert learner.class_densities("x1", [5]) == {"a": None, "b": None}
    assert learner.fit(column(*[5] * 5), y).predict_proba([[99]] * 101) == [[0.6, 0.4]] * 101


FLAGS = "late,paid,outcome\n1,0,lost\n1,0,lost\n0,1,won\n1,1,won\n0,,won\n"


def test_a_column_of_0_and_1_is_counted_where_nobody_declared_its_type(tmp_path):
    (path := tmp_path / "flags.csv").write_text(FLAGS)
    table = ri.read_table(path)
    # 2/5 · 3/4 · 1/4 against 3/5 · 2/5 · 3/4.
    expected = {"lost": F(5, 17), "won": F(12, 17)}
    for rows, density in (table, None), (ri.make_table(table.rows(), table.labels()), "bernoulli"):
        model = ri.NaiveBayes(density=density).fit(rows)
        assert model.posterior([1, 1]) == expected
        assert model.estimates_[0][1:3] == ((0, 1), ((0, 2), (2, 1)))
        assert [skipped.reason for skipped in model.working([2, 0.5]).skipped] == [Reason.UNSEEN] * 2
        assert "has no density" in refusal(ri.InvalidInput, model.class_densities, rows.names[0], [0])


def test_declared_numbers_and_a_given_density_stay_gaussian(tmp_path):
    (csv := tmp_path / "flags.csv").write_text(FLAGS)
    header = "@relation r\n@attribute late numeric\n@attribute paid numeric\n@attribute c {lost,won}\n@data\n"
    (arff := tmp_path / "flags.arff").write_text(header + FLAGS.partition("\n")[2].replace(",,", ",?,"))
    table = ri.read_table(csv)

    def kinds(*rows, **options):
        return list(map(type, ri.NaiveBayes(**options).fit(*rows).estimates_))

    assert kinds(ri.read_table(arff)) == kinds(table.rows(), table.labels()) == [Normal, Normal]
    assert kinds(table, density="gaussian") == [Normal, Normal]
    assert kinds(table, density={"late": "gaussian"}) == [Normal, FrequencyTable]


def test_a_given_bernoulli_density_counts_a_constant_column_and_skips_an_empty_one():
    table = ri.make_table([[0, 1], [0, None], [0, None], [0, None]], list("aabb")).take([1, 2, 3])
    model = ri.NaiveBayes(density="bernoulli").fit(table)
    assert model.estimates_[0].likelihoods == ((F(2, 3), F(1, 3)), (F(3, 4), F(1, 4)))
    histograms = ri.NaiveBayes(density="histogram").fit(table)
    assert model.skipped_ == histograms.skipped_[1:] == (Skipped("x1", Reason.NEVER_KNOWN),)


def test_var_smoothing_adds_a_share_of_the_greatest_variance():
    X, y = [[0, 0], [0, 2], [1, 4], [1, 6]], [0, 0, 1, 1]
    normals = ri.NaiveBayes(var_smoothing=0.1).fit(X, y).estimates_
    assert [normal.variances for normal in normals] == [(F(1, 2), F(1, 2)), (F(3, 2), F(3, 2))]
    kernels = ri.NaiveBayes(density="kernel", var_smoothing=0.1).fit(X, y).estimates_
    assert [kernel.bandwidths[0] ** 10 for kernel in kernels] == [
        F(4, 9) * F(1, 2) ** 5,
        F(4, 9) * F(5, 2) ** 5,
    ]


def test_a_class_without_values_borrows_them_from_all():
    table = declared([[0, "a"], [2, "a"], [None, None], [7, "b"]], [0, 0, 1, 2], [0, 1, 2, 3])
    model = ri.NaiveBayes(alpha=0).fit(table)
    normal, frequencies = model.estimates_
    assert normal[:4] == ("x0", (2, 0, 1, 0), (1, 3, 7, 3), (1, F(26, 3), F(1, 3), F(26, 3)))
    assert frequencies.likelihoods == ((1, 0), (F(1, 2), F(1, 2)), (0, 1), (F(1, 2), F(1, 2)))
    assert model.posterior([None, "b"]) == {0: 0, 1: F(1, 3), 2: F(2, 3), 3: 0}
    assert ri.NaiveBayes(density="kernel").fit(table).estimates_[0].sizes == (2, 0, 1, 0)


@pytest.mark.parametrize(
    ("options", "priors"),
    [
        ({}, (F(2, 3), F(1, 3), 0)),
        ({"prior_alpha": 1}, (F(1, 2), F(1, 3), F(1, 6))),
        ({"priors": "uniform"}, (F(1, 2), F(1, 2), 0)),
        ({"priors": [1 / 3] * 3}, (F(1, 3),) * 3),
        ({"priors": [1, 0, 1e-9]}, (F(10**9, 10**9 + 1), 0, F(1, 10**9 + 1))),
        ({"priors": {"c": 0.5, "b": 0.3, "a": "1/5"}}, (F(1, 5), F(3, 10), F(1, 2))),
    ],
)
def test_priors(options, priors):
    assert ri.NaiveBayes(**options).fit(declared(column(1, 2, 3), list("aab"), list("abc"))).priors_ == priors


def test_a_loss_may_choose_a_class_that_has_no_rows():
    model = ri.NaiveBayes(loss=[[0, 9, 0], [9, 0, 0], [1, 1, 0]])
    model.fit(declared(column(0, 2, 4, 6), list("aabb"), ["a", "b", "refer"]))
    assert model.predict(column(0, 3, 6)) == ["a", "refer", "b"]


def test_bins_of_a_given_width_are_the_lectures():
    model = ri.NaiveBayes(alpha=0, density="histogram", bin_width=0.5).fit(column(-0.1, 0.2, 0.3, 1), [0] * 4)
    assert model.estimates_ == (
        Histogram("x0", (-0.5, 0, 0.5, 1, 1.5), ((1, 2, 0, 1),), ((0.5, 1, 0, 0.5),)),
    )
    assert len(ri.NaiveBayes(density="histogram").fit(column(0, 1), [0, 1]).estimates_[0].edges) == 11


def test_many_values_and_many_classes_are_counted_alike():
    for n_values, n_classes in (31, 2), (32, 2), (300, 2), (2, 300):
        rows = range(max(n_values, n_classes))
        model = ri.NaiveBayes().fit([[f"{i % n_values:03}v"] for i in rows], [i % n_classes for i in rows])
        counts = model.estimates_[0].counts
        assert sum(map(sum, counts)) == len(rows)
        assert all(counts[i % n_classes][i % n_values] == 1 for i in rows)


@pytest.mark.parametrize(
    ("options", "density"),
    [
        ({}, lambda x: mp.npdf(x, 1, 1)),
        (
            {"density": "kernel", "bandwidth": 0.5},
            lambda x: (mp.npdf(x, 0, 0.5) + mp.npdf(x, 2, 0.5)) / 2,
        ),
        ({"density": "kernel", "kernel": "epanechnikov", "bandwidth": 0.25}, lambda x: 1.5 * (x == 0)),
        ({"density": "histogram", "bins": 4, "alpha": 0}, lambda x: 0.5 * (x == 0)),
    ],
)
def test_class_densities(options, density):
    model = ri.NaiveBayes(**options).fit([["a", 0, 5], ["b", 2, 6], ["a", 4, 5], ["a", 4, 7]], [0, 0, 1, 1])
    curves = model.class_densities("x1", [0, 1.5, 9])
    assert curves[0] == [double(density(x)) for x in (0, 1.5, 9)]
    assert refusal(ri.InvalidInput, model.class_densities, "x1", 5) == "xs must be a list, not 5"
    assert model.class_densities("x1", [0, 1.5, 9] * 20)[0] == curves[0] * 20  # screened
    assert (
        refusal(ri.InvalidInput, model.class_densities, "x0", [0])
        == "'x0' has no density; those that do: 'x1', 'x2'"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": -1}, "alpha must be 0 or more, not -1"),
        ({"prior_alpha": -1}, "prior_alpha must be 0 or more, not -1"),
        ({"var_smoothing": -1}, "var_smoothing must be 0 or more, not -1"),
        ({"priors": "equal"}, "priors must be 'uniform' or a probability for each class, not 'equal'"),
        ({"priors": [0.5, 0.499999998]}, "priors must sum to 1, not 0.999999998"),
        ({"priors": [1.5, -0.5]}, "priors[0] must be a probability, from 0 to 1, not 3/2"),
        ({"priors": [1, 0, 0]}, "priors has 3 entries, but the classes are 0, 1"),
        (
            {"density": "normal"},
            "density must be one of gaussian, bernoulli, kernel, histogram, not 'normal'",
        ),
        (
            {"density": {"x0": 3}},
            "density['x0'] must be one of gaussian, bernoulli, kernel, histogram, not 3",
        ),
        ({"density": {"x1": "kernel"}}, "density: 'x1' is not among the numeric attributes ('x0')"),
        (
            {"density": "bernoulli"},
            "density bernoulli takes only 0 and 1, and 'x0' has other values; "
            "give the densities by attribute name",
        ),
        ({"ddof": 2}, "ddof must be at most 1, not 2"),
        ({"kernel": "box"}, "kernel must be one of normal, uniform, triangular, epanechnikov, not 'box'"),
        ({"bandwidth": 0}, "bandwidth must be more than 0, not 0"),
        ({"bins": 0}, "bins must be a whole number, 1 or more, not 0"),
        ({"bins": 100_001}, "bins must be at most 100000, not 100001"),
        ({"bin_width": 0}, "bin_width must be more than 0, not 0"),
        (
            {"density": "histogram", "bin_width": 1e-5},
            "bin_width 1/100000 would give 'x0' more than 100000 bins",
        ),
        ({"screening": "no"}, "screening must be True or False, not 'no'"),
    ],
)
def test_bad_parameters(options, message):
    assert refusal(ri.InvalidInput, ri.NaiveBayes(**options).fit, [[1, "a"], [2, "b"]], [0, 1]) == message


def test_without_numeric_attributes():
    X, y = column("a", "b"), [0, 1]
    message = refusal(ri.InvalidInput, ri.NaiveBayes(bandwidth={"x0": 1}).fit, X, y)
    assert message == "bandwidth: 'x0' is not among the numeric attributes (none)"
    message = refusal(ri.InvalidInput, ri.NaiveBayes().fit(X, y).class_densities, "x0", [0])
    assert message == "'x0' has no density; those that do: none"


@pytest.mark.parametrize(
    "learner",
    [
        ri.NaiveBayes(density={"x0": "kernel"}),
        ri.MultinomialNB(),
        ri.QDA(ridge=1),
        ri.LDA(),
        ri.NearestMean(),
        ri.KernelBayes(),
    ],
    ids=repr,
)
def test_a_model_pickles_after_use_and_has_no_estimates_before_fit(learner):
    assert refusal(AttributeError, getattr, learner, "estimates_") == "estimates_ is set by fit"
    assert "not fitted" in refusal(ri.InvalidInput, learner.class_densities, "x0", [0])
    X = [[0, 4], [1, 2], [4, 0], [6, 1]]
    model = learner.fit(X, [0, 0, 1, 1])
    before = model.predict(X), model.predict_proba(X)
    again = pickle.loads(pickle.dumps(model))
    assert (again.predict(X), again.predict_proba(X)) == before
    assert before[0] == [0, 0, 1, 1]


def test_the_limit_on_bins_counts_from_the_least_value():
    far = 10**7
    model = ri.NaiveBayes(density="histogram", bin_width=1).fit([[far], [far + 1]], ["a", "b"])
    assert model.estimates_[0].edges == (far, far + 1, far + 2)


def test_a_gaussian_keeps_its_sums_and_what_smoothing_added():
    """The whole column has the variance 5."""
    (normal,) = ri.NaiveBayes(var_smoothing=0.1).fit(column(1, 3, 5, 7), list("aabb")).estimates_
    assert (normal.sums(0), normal.sums(1), normal.added) == ((4, 10), (12, 74), F(1, 2))
    assert Normal("x", (2,), (F(3),), (F(1),)).sums(0) == (6, 18)


def test_variance_smoothing_adds_nothing_to_nominal_attributes():
    model = ri.NaiveBayes(var_smoothing=1).fit(column("u", "v"), ["a", "b"])
    assert model.posterior(["u"]) == {"a": F(2, 3), "b": F(1, 3)}


def test_a_table_of_0_and_1_has_its_attributes_name():
    (table,) = ri.NaiveBayes(density="bernoulli").fit(column(0, 1), ["a", "b"]).estimates_
    assert table[:3] == ("x0", (0, 1), ((1, 0), (0, 1)))


def test_one_class_is_enough_for_a_kernel_estimate():
    model = ri.NaiveBayes(density="kernel", bandwidth=2).fit(column(0, 1), ["a", "a"])
    assert model.estimates_ == (KernelEstimate("x0", "normal", (2,), (2,)),)
