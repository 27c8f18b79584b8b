"""The worked solutions of the Bayes classifiers. The expected numbers are worked by hand."""

import pytest

import refimpl as ri
from spec_tests.unit.explanation.reading import says

XS, YS = [[0], [2], [4], [8]], list("aabb")
LOSS = [[0, 5], [1, 0]]


def test_gaussian_attributes():
    says(
        ri.explain(ri.NaiveBayes().fit(XS, YS), row=[1.5]),
        "- Given the class, the attributes are independent: P(x | c) = Π P(xᵢ | c).",
        "- A variance is Σ (x − μ)², divided by the number of rows.",
        "There are 4 training rows. The target is class (a, b). The attributes are: - x0 (numeric)",
        "class n Σx Σx²",
        "a 2 2 4 b 2 12 80",
        "μ_b = Σ x / n = 12 / 2 = 6",
        "σ_b² = (Σ x² − (Σ x)² / n) / n = (80 − 12² / 2) / 2 = 4 σ_b = √4 = 2",
        "x has x0 = 1.5.",
        "f(x0 = 1.5 | a) = exp(−(1.5 − 1)² / (2 · 1)) / √(2π · 1) ≈ 0.352065",
    )


def test_risks_and_a_tie():
    model = ri.NaiveBayes(alpha=0, priors=["5/6", "1/6"], loss=LOSS).fit([["u"], ["u"]], ["a", "b"])
    says(
        ri.explain(model, ["u"]),
        "- Priors are set, not estimated.",
        "- The decision has the least conditional risk.",
        "P(a) = 5/6 ≈ 0.833333",
        "decision \\ truth a b",
        "a 0 5 b 1 0",
        "R(a | x) = 0 · 5/6 + 5 · 1/6 = 5/6 ≈ 0.833333 R(b | x) = 1 · 5/6 + 0 · 1/6 = 5/6 ≈ 0.833333",
        "A tie: a, b each have the least risk. The decision is the first, a.",
    )


def test_an_unrecognised_row_and_skipped_values():
    model = ri.NaiveBayes(alpha=0).fit([["u", "p"], ["v", "q"]], ["a", "b"])
    says(ri.explain(model, ["u", "q"]), "so the posterior is 0/0. The row is unrecognised.")
    says(ri.explain(model, ["u", "p"]), "P(a | x) = 1 P(b | x) = 0")
    says(
        ri.explain(model, ["w", None]),
        "x has no value that the model can use.",
        "Skipped, as missing: x1. Skipped, as not seen in training: x0.",
        "P(a) · P(x | a) = 1/2 · 1 = 1/2 = 0.5",
    )


def test_a_class_without_values():
    model = ri.NaiveBayes(alpha=0).fit([["u", 1], ["v", 3], [None, None]], list("aab"))
    says(ri.explain(model), "u 1 0 1/2 = 0.5 1/2 = 0.5", "A class with no known value borrows the estimate")


def test_zero_variances():
    says(
        ri.explain(ri.NaiveBayes().fit([[1], [1], [4], [8]], YS), [3]),
        "A variance of 0 becomes the attribute's pooled within-class variance, over the class's known",
        "σ_a² = 2 / (2 + 1) ≈ 0.666667",
    )
    says(
        ri.explain(ri.KernelBayes().fit([[1, 5], [1, 5], [4, 5], [4, 5]], YS)),
        "Skipped, as the same in every training row: x1.",
        "total variance (the pooled is 0),",
        "σ_b² = 3 / (2 + 1) = 1",
    )


def test_histograms_and_kernels():
    says(
        ri.explain(ri.NaiveBayes(density="histogram", bins=2).fit(XS, YS), [1]),
        "- A histogram's bins are closed on the left, and the last on both sides.",
        "h = (8 − 0) / 2 = 4 f(x | c) = (Nₗ + 1) / ((N + 2 · 1) · h)",
        "[0, 4) 2 0 3/16 = 0.1875 1/16 = 0.0625 [4, 8] 0 2 1/16 = 0.0625 3/16 = 0.1875",
        "f(x0 = 1 | a) = 3 / (4 · 4) = 3/16 = 0.1875",
    )
    says(
        ri.explain(ri.NaiveBayes(density="kernel", kernel="uniform", bandwidth=2).fit(XS, YS), [3]),
        "- The kernel is uniform. Its bandwidth is as given.",
        "class known values bandwidth h",
        "f(x0 = 3 | a) = 1/(2 · 2) · (K((3 − 0) / 2) + K((3 − 2) / 2)) = 1/2 · (0 + 1/4) = 1/8 = 0.125",
    )


def test_a_product_kernel_with_a_constant_attribute():
    model = ri.KernelBayes(kernel="uniform").fit([[0, 1], [2, 1], [4, 3], [8, 5]], YS)
    says(
        ri.explain(model, [1, 1]),
        "Its bandwidth is the normal reference rule's, in each class.",
        "f(x | a) ≈",
    )


def test_options_that_change_the_variances_are_stated():
    says(
        ri.explain(ri.NaiveBayes(ddof=1, var_smoothing="1e-3").fit(XS, YS)),
        "- A variance is Σ (x − μ)², divided by the number of rows, less 1 for each mean.",
        "- 0.001 of the greatest attribute's variance is added to every variance.",
    )
    says(ri.explain(ri.QDA(ridge=0.5).fit(XS, YS)), "- 0.5 is added to the diagonal of each covariance.")


def test_szweds_words():
    counts = [[1, 0, 0, 0, 2, 0, 1], [1, 1, 0, 1, 0, 0, 0], [0, 0, 1, 0, 0, 1, 1]]
    model = ri.MultinomialNB(alpha_per_document=True).fit(counts, ["biznes", "biznes", "sport"])
    says(
        ri.explain(model, [2, 0, 0, 0, 0, 0, 1]),
        "α = 1 is added to each count in every document.",
        "The dictionary has 7 words.",
        "x0 2 0 4/21 ≈ 0.190476 1/10 = 0.1",
        "total 7 3",
        "x has x0 × 2, x6 × 1.",
        "P(x0 | biznes) = (2 + 2 · 1) / (7 + 7 · 2 · 1) = 4/21 ≈ 0.190476",
        "P(sport) · P(x | sport) = 1/3 · (1/10)^2 · 1/5 = 1/1500 ≈ 0.000666667",
        "ln P(sport, x) = ln(1/3) + 2 · ln(1/10) + 1 · ln(1/5) ≈ −7.313220",
    )


def test_the_lectures_two_gaussians():
    model = ri.LDA.from_parameters({"a": [-3, -3], "b": [3, 3]}, [[1, 0], [0, 1]])
    says(
        ri.explain(model, [1, 0]),
        "The parameters are given.",
        "The covariance of every class",
        "|Σ| = 1 · 1 − 0² = 1",
        "g_a(x) ≈ −3 · x0 − 3 · x1 − 9.693147 g_b(x) ≈ 3 · x0 + 3 · x1 − 9.693147",
        "g_a(x) − g_b(x) = −6 · x0 − 6 · x1 = 0",
        "f(x | a) = exp(−½ · 25) / √((2π)^2 · 1)",
        "g_b(x) = (3 · 1 + 3 · 0) − ½ · (3 · 3 + 3 · 3) + ln(1/2) ≈ −6.693147",
    )


def test_quadratic_and_nearest_mean_discriminants():
    says(
        ri.explain(ri.QDA(loss=LOSS).fit(XS, YS), [2]),
        "Class b",
        "m = 1/2 · Σₖ xₖ = 1/2 · [12] = [6]",
        "Σ = 1/2 · Σₖ (xₖ − m)(xₖ − m)ᵀ = 1/2 · [8] = [4] |Σ| = 4 Σ⁻¹ = [0.25]",
        "g_b(x) ≈ −0.125 · x0² + 1.5 · x0 − 5.886294",  # −(x − 6)²/8 − ½ ln 4 + ln ½
        "once each prior is weighted by the loss from mistaking its class.",
        "g_b(x) = −½ · 4 − ½ · ln(4) + ln(1/2) ≈ −3.386294",
    )
    says(
        ri.explain(ri.NearestMean.from_parameters([[0], [5]]), [2]),
        "class mean μ",
        "g_1(x) = −((2 − 5)²) = −9",
    )


def test_the_nearest_means_come_with_their_sums():
    says(
        ri.explain(ri.NearestMean().fit(XS, YS)), "class n Σx mean μ variance σ²", "a 2 2 1 2.5 b 2 12 6 2.5"
    )


def test_two_attributes_are_inverted_by_hand_and_keep_their_names():
    table = ri.make_table([[0, 0], [2, 2], [1, 4]] * 2, list("aaabbb"), names=["age", "height"])
    text = ri.explain(ri.QDA(ddof=1).fit(table), digits=3).text()
    assert text.startswith("Quadratic discriminant analysis for predicting class")
    assert (
        """
  Σ⁻¹ = 1/3 · ⎡ 4  −1⎤ ≈ ⎡ 1.333  −0.333⎤
              ⎣−1   1⎦   ⎣−0.333   0.333⎦"""
        in text
    )
    says(text, "|Σ| = 1 · 4 − 1² = 3", "g_a(x) ≈ −0.667 · age² − 0.167 · height² + 0.333 · age · height")


def test_a_ridge_a_missing_value_and_many_attributes():
    rows = [[int(i == j) for j in range(5)] for i in range(6)]
    says(ri.explain(ri.LDA(ridge=1).fit(rows, list("aaabbb"))), "mean m", "Σ x0 x1", "|Σ| ≈", "Σ⁻¹ x0 x1")
    model = ri.QDA(ridge=1).fit([row[:2] for row in rows], list("aaabbb"))
    says(ri.explain(model, [1, None]), "(xₖ − m)ᵀ + 1 · I", "Given b: Σ⁻¹ = [1] |Σ| = 1")


def test_only_the_conventions_that_bear_on_it_are_stated():
    def conventions(rows):
        return ri.explain(ri.NaiveBayes(alpha=0).fit(rows, list("ab"))).blocks[1].items[1:-1]

    assert conventions(["u", "v"]) == ["Likelihoods are not smoothed."]
    assert conventions(["u", None])[-1] == "Each attribute is estimated from the rows in which it is known."


def test_a_class_without_rows_has_no_surface_or_discriminant():
    table = ri.make_table(XS, YS, values={"class": ["a", "b", "c"]})
    text = ri.explain(ri.QDA().fit(table), [2]).text()
    assert ("g_a(x) − g_b(x)" in text, "f(x0 = 2 | c) = 0" in text, "g_c" in text) == (True, True, False)
    assert "surfaces" not in ri.explain(ri.QDA(loss=ri.zero_one_loss(3)).fit(table)).text()


def test_a_large_model_is_cut_and_says_so():
    model = ri.NaiveBayes().fit([[value] * 3 for value in "uvw"], list("abc"))
    solution = ri.explain(model, ["w"] * 3, limit=2)
    cuts = [
        "attributes",
        "classes",
        "values",
        "attributes",
        "classes, the most probable,",
        "factors of each class",
    ]
    says(
        solution,
        "class (a, b and 1 more).",
        *(f"Cut short: 2 of the 3 {things} are shown." for things in cuts),
    )
    says(solution, "Given a:", "Given c:", "The decision is c,")
    assert "Cut short" not in ri.explain(model, ["w"] * 3, limit=3).text()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: ri.explain("id3"), "expected one of refimpl's learners, such as NaiveBayes"),
        (lambda m: ri.explain(ri.ID3()), "this ID3 is not fitted yet; call fit first"),
        (lambda m: ri.explain(m, [1], [2]), "explain takes a model and at most one row; its options are"),
        (lambda m: ri.explain(m, depth=2), "its options are digits, limit and levels"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ri.InvalidInput, match=message):
        call(ri.NaiveBayes().fit(XS, YS))


def test_the_data_are_described_with_their_weight_and_the_unit_of_dates():
    days = [f"1970-01-0{day}" for day in (1, 2, 4, 8)]
    says(
        ri.explain(ri.NaiveBayes().fit(days, YS, sample_weight=[1, 0.35, 1, 2])),
        "The training rows weigh 4.35 in all.",
        "- x0 (a date, counted in milliseconds since 1970)",
    )
