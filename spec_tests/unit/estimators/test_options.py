"""Each option reaches its algorithm, and a bad one is refused by name. The values are worked by hand."""

from fractions import Fraction as F

import pytest

import refimpl as ri
from spec_tests.independent import formulas as independent
from spec_tests.independent.numbers import double
from spec_tests.unit.bayes.samples import column, refusal

X, Y = column(0, 1, 2, 4), list("aabb")


@pytest.mark.parametrize(
    ("learner", "message"),
    [
        (ri.NaiveBayes(kernel="box"), "kernel must be one of "),
        (ri.NaiveBayes(alpha=-1), "alpha must be 0 or more, not -1"),
        (ri.NaiveBayes(var_smoothing=-1), "var_smoothing must be 0 or more, not -1"),
        (ri.NaiveBayes(bins=0), "bins must be a whole number, 1 or more, not 0"),
        (ri.KernelBayes(bandwidth=0), "bandwidth must be more than 0, not 0"),
        (ri.QDA(ddof=2), "ddof must be at most 1, not 2"),
        (ri.BoostedC45(trials=0), "trials must be a whole number, 1 or more, not 0"),
    ],
    ids=repr,
)
def test_a_bad_option_is_refused_by_name(learner, message):
    assert refusal(ri.InvalidInput, learner.fit, X, Y).startswith(message)


@pytest.mark.parametrize(
    ("likelihoods", "message"),
    [
        (1, "likelihoods must have the form {attribute: {class: ...}, ...}, not 1"),
        ({"x": 2}, "an attribute's likelihoods must have the form {class: ...}, not 2"),
        (
            {"x": {"a": 3}},
            "the likelihoods of 'x' given 'a' must have the form "
            "{value: probability, ...} or {mean: μ, sd: σ}, not 3",
        ),
        (
            {"x": {"a": {"mean": 0}}},
            "the likelihoods of 'x' given 'a' must have a mean, and either a variance or an sd, not 'mean'",
        ),
        (
            {"x": {"a": {"mean": "much", "sd": 1}}},
            "the likelihoods of 'x' given 'a': mean must be a finite number, not 'much'",
        ),
        (
            {"x": {"a": {"mean": 0, "variance": 0}}},
            "the likelihoods of 'x' given 'a': variance must be more than 0, not 0",
        ),
    ],
)
def test_bad_likelihoods_are_refused_with_their_place(likelihoods, message):
    assert refusal(ri.InvalidInput, ri.NaiveBayes.from_parameters, likelihoods) == message


TEST = {"test": {"ill": {"+": 0.9, "-": 0.1}, "well": {"+": 0.2, "-": 0.8}}}


def test_given_classes_must_be_distinct():
    message = "classes must be distinct labels, not 'a', 'a'"
    assert refusal(ri.InvalidInput, ri.NaiveBayes.from_parameters, TEST, classes=["a", "a"]) == message
    assert refusal(ri.InvalidInput, ri.prune_tree, [[1, 0], [0, 1]], p_max=1, classes=["a", "a"]) == message


def test_given_likelihoods_are_unsmoothed_and_decide_under_the_given_loss():
    """After "-" the posterior is (1/9, 8/9), so calling it ill risks 8/9, and calling it well 10/9."""
    model = ri.NaiveBayes.from_parameters(TEST, loss=[[0, 1], [10, 0]])
    assert (model.alpha, model.risks(["-"])) == (0, {"ill": F(8, 9), "well": F(10, 9)})


def test_a_given_standard_deviation_is_squared():
    (normal,) = ri.NaiveBayes.from_parameters({"x": {"a": {"mean": 1, "sd": 3}}}).estimates_
    assert (normal.means, normal.variances) == ((1,), (9,))


@pytest.mark.parametrize(
    ("learner", "parameters"),
    [(ri.NaiveBayes, [TEST]), (ri.LDA, [[[0], [1]], [[1]]]), (ri.NearestMean, [[[0], [1]]])],
)
def test_the_target_of_a_given_model_is_called_class_unless_it_is_named(learner, parameters):
    assert learner.from_parameters(*parameters).target_name_ == "class"
    assert learner.from_parameters(*parameters, target="health").target_name_ == "health"


def test_a_histogram_may_have_one_bin():
    (histogram,) = ri.NaiveBayes(density="histogram", bins=1).fit(X, Y).estimates_
    assert histogram.edges == (0, 4)


def test_rows_of_dicts_count_by_their_weights():
    model = ri.MultinomialNB().fit([{"u": 1}, {"v": 2}], ["a", "b"], sample_weight=[3, 1])
    assert (model.class_sizes_, model.estimates_[0].counts) == ((3, 1), ((3, 0), (0, 2)))


def test_alpha_per_document_needs_whole_weights():
    fit = ri.MultinomialNB(alpha_per_document=True).fit
    assert refusal(ri.InvalidInput, fit, ["u", "v"], ["a", "b"], [0.5, 1]) == (
        "alpha_per_document counts whole documents, so it needs whole weights"
    )


def test_a_missing_text_in_a_list_has_no_words():
    model = ri.MultinomialNB().fit(["u", "u", "nan"], ["a", "a", "b"])
    assert model.predict_proba([None, "u"])[0] == [2 / 3, 1 / 3]


def test_one_trial_of_boosting_is_one_tree():
    assert [trial.error for trial in ri.BoostedC45(trials=1).fit(X, Y).trials_] == [0]


def test_two_trees_are_enough_to_vote():
    """The first stump gets 1 row of 8 wrong, and the second 2 of the 7 that then share half the weight."""
    rows = [["p", "u"]] * 3 + [["q", "v"]] * 2 + [["q", "u"]] * 2 + [["p", "v"]]
    model = ri.BoostedC45(2, max_depth=1, unpruned=True, min_samples_leaf=1).fit(rows, list("aaabbbbb"))
    assert [trial.error for trial in model.voters_] == [F(1, 8), F(1, 7)]
    assert model.posterior(["p", "v"]) == {"a": F(7, 13), "b": F(6, 13)}
    assert model.predict_proba([["p", "v"]]) == [[7 / 13, 6 / 13]]


def test_the_rate_of_a_rule_is_its_pessimistic_share_of_errors():
    model = ri.C45Rules(confidence=0.1).fit(column(*"pppqq"), list("aaabb"))
    (rule,) = (rule for rule in model.candidates_ if rule.covered.counts == (3, 0))
    assert float(model.error_rate(rule)) == double(independent.pessimistic_errors(3, 0, 0.1) / 3)
    assert refusal(ri.InvalidInput, model.working, 0) == "leaf must be one of the tree's leaves, 1, 2, not 0"


@pytest.mark.parametrize("screening", [True, False])
def test_the_least_leaf_is_in_rows_whatever_the_unit_of_the_weights(screening, screens_on_any_table):
    """The first row weighs 1.5, and so cannot be a leaf."""
    model = ri.CART(min_samples_leaf=2, screening=screening).fit(X, list("abbb"), [1.5, 1, 1, 1])
    assert model.tree_.nodes[0].split.thresholds == (F(3, 2),)


def test_the_greedy_rival_of_an_optimal_tree_has_its_options():
    model = ri.OptimalTree(1, leaf_cost=0.1, screening=False).fit(X, Y).greedy_
    assert (model.max_depth, model.leaf_cost, model.screening) == (1, 0.1, False)


def test_leave_one_out_may_choose_the_leaf_cost():
    by_name, by_number = (ri.CART(leaf_cost="cv", cv=cv).fit(X, Y).pruning_ for cv in ("loo", 4))
    assert by_name.cross_validation == by_number.cross_validation


def test_a_cross_validated_leaf_cost_is_used_by_the_rule_that_was_asked_for():
    assert ri.CART(leaf_cost="cv", cv=2, pruning="lecture").fit(X, Y).pruning_.rule == "lecture"


def test_a_given_tree_is_pruned_by_just_one_rule():
    assert refusal(ri.InvalidInput, ri.prune_tree, [[1, 0], [0, 1]]) == "give either p_max or leaf_cost"


@pytest.mark.parametrize("name", ["format", "nodes", "tree"])
def test_a_key_of_tree_json_is_an_attributes_name_only_if_it_stands_alone(name):
    branches = {"u": [1, 0], "v": [0, 1]}
    assert ri.prune_tree({name: branches}, p_max=1).tree_.attributes[0].name == name
    assert refusal(ri.InvalidInput, ri.prune_tree, {name: branches, "x": 1}, p_max=1).startswith("tree JSON")


def test_two_attributes_at_one_node_are_a_mistake_in_the_short_form():
    assert refusal(ri.InvalidInput, ri.prune_tree, {"x": 1, "y": 2}, p_max=1).startswith(
        "tree must have the form"
    )


def test_the_workings_are_of_the_inner_nodes():
    model = ri.CART().fit(X, Y)
    assert [working.node for working in model.workings()] == [model.grown_.nodes[0]]


def test_the_working_of_c45_below_the_root_has_fractions_of_rows():
    """Half of the row without a value goes down each branch."""
    rows = [["p", "u"], ["p", "v"], ["q", "u"], ["q", "v"], [None, "u"]]
    model = ri.C45(unpruned=True, min_samples_leaf=1).fit(rows, list("aabba"))
    assert model.working(2).attributes[1].best.table == ((F(1, 2), 1), (0, 1))


@pytest.mark.parametrize(
    ("learner", "shown"),
    [(ri.CART(), "growing: 3 nodes"), (ri.BoostedC45(trials=5), "boosting: 1 of 5 trials")],
    ids=repr,
)
def test_a_terminal_shows_how_far_a_fit_is(learner, shown, monkeypatch, capsys):
    monkeypatch.setattr("refimpl.progress.PAUSE", 0)
    monkeypatch.setattr("multiprocessing.parent_process", lambda: None)  # the test may run in a worker
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    learner.fit(X, Y)
    assert shown in [line.strip() for line in capsys.readouterr().err.split("\r")]


def test_the_second_of_two_trees_may_outvote_the_first():
    """The first stump gets 3 rows of 10 wrong, and the second 4 of the other 7: odds of 7/3 against 5/2."""
    rows = ["pua", "pua", "qvb", "qua", "pvb", "pvb", "pva", "pva", "qub", "qub"]
    model = ri.BoostedC45(2, max_depth=1, unpruned=True, min_samples_leaf=1)
    model.fit([list(row[:2]) for row in rows], [row[2] for row in rows])
    assert [trial.error for trial in model.voters_] == [F(3, 10), F(2, 7)]
    assert model.predict([["p", "v"]]) == ["b"]
