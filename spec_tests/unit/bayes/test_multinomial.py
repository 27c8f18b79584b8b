"""MultinomialNB: words, the forms that documents come in, and its refusals."""

import tracemalloc
from collections import Counter
from fractions import Fraction as F
from types import SimpleNamespace

import pytest

import refimpl as ri
from refimpl.bayes.records import Factor, Reason, Skipped, Term, WordTable
from refimpl.bayes.text import words
from spec_tests.unit.bayes.samples import declared, refusal

LECTURE = [[1, 0, 0, 0, 2, 0, 1], [1, 1, 0, 1, 0, 0, 0], [0, 0, 1, 0, 0, 1, 1]], ["biznes", "biznes", "sport"]
TEXTS, COUNTS, Y = ["a a b", "c", "b c c"], [[2, 1, 0], [0, 0, 1], [0, 1, 2]], [0, 1, 1]
# For a, a, c: 1/3 · (3/6)² · 1/6 against 2/3 · (1/7)² · 4/7.
POSTERIOR = {0: F(343, 535), 1: F(192, 535)}


class Sparse:
    """What is used of a SciPy matrix; the peer tests have the real one."""

    ndim = 2

    def __init__(self, rows):
        self.shape = len(rows), len(rows[0])
        cells = [[(j, x) for j, x in enumerate(row) if x] for row in rows]
        self.data = [x for row in cells for _, x in row]
        self.indices = SimpleNamespace(tolist=lambda: [j for row in cells for j, _ in row])
        self.indptr = SimpleNamespace(tolist=lambda: [sum(map(len, cells[:i])) for i in range(len(rows) + 1)])

    def tocsr(self, copy):
        assert copy
        return self

    def sum_duplicates(self):
        pass


@pytest.mark.parametrize(("per_document", "copies", "value"), [(False, 1, F(3, 14)), (True, 2, F(4, 21))])
def test_the_lectures_word(per_document, copies, value):
    model = ri.MultinomialNB(alpha_per_document=per_document).fit(*LECTURE)
    arguments = {"count": 2, "class_words": 7, "n_words": 7, "alpha": 1, "n_documents": copies}
    (factor,) = model.working([3, 0, 0, 0, 0, 0, None]).factors
    assert factor == Factor(
        ("x0",),
        (3,),
        ((Term("word_likelihood", arguments, value),), factor.terms[1]),
        (value, F(1, 10)),
        power=3,
    )


def test_words_of_any_script():
    assert words("Żółć, z\u0307o\u0301łć; snake_case 3.5 हिन्दी") == [
        "żółć",
        "żółć",
        "snake",
        "case",
        "3",
        "5",
        "हिन्दी",
    ]


@pytest.mark.parametrize("options", [{}, {"token_pattern": r"\w+"}], ids=str)
@pytest.mark.parametrize(("written", "asked"), [("İzmir", "izmir"), ("Größe", "GRÖSSE"), ("ΟΔΟΣ", "οδοσ")])
def test_letter_case_never_hides_a_word(written, asked, options):
    model = ri.MultinomialNB(**options).fit([f"{written} x", "other x"], [0, 1])
    assert model.posterior(asked) == {0: F(2, 3), 1: F(1, 3)}


def test_a_count_that_is_no_number_is_named():
    message = refusal(ri.InvalidInput, ri.MultinomialNB().fit, [{"cat": float("inf")}], ["a"])
    assert message.startswith("the count of 'cat' must be a finite number")


@pytest.mark.parametrize("alpha", [0, 1])
def test_the_working_of_a_huge_count(alpha):
    working = ri.MultinomialNB(alpha=alpha).fit([[3, 1], [1, 3], [0, 1]], [0, 1, 2]).working([3e20, 1])
    assert working.decision == (0,)
    assert list(map(float, working.posterior)) == [1, 0, 0]


def test_the_dictionary_is_the_training_rows():
    table = ri.make_table(["b a a", "c", None, "d"], [0, 1, 1, 1]).take([0, 1, 2])
    model = ri.MultinomialNB().fit(table)
    likelihoods = (F(1, 2), F(1, 3), F(1, 6)), (F(1, 4), F(1, 4), F(1, 2))
    assert model.estimates_ == (WordTable(("a", "b", "c"), ((2, 1, 0), (0, 0, 1)), (3, 1), likelihoods),)
    assert model.rows_without_known_words(["a d", "d e", "", None]) == [1]
    assert model.working("A d").skipped == (Skipped("d", Reason.UNSEEN),)
    assert model.predict_proba(["?", None, "d"]) == [[1 / 3, 2 / 3]] * 3
    assert (
        refusal(ri.InvalidInput, model.class_densities, "x0", [0])
        == "'x0' has no density; those that do: none"
    )


def test_declared_words_keep_their_order_and_count_even_if_unused():
    model = ri.MultinomialNB().fit({"z": [1, 0], "a": [0.5, None], "m": [0, 0], "n": [None] * 2}, [0, 1])
    assert model.estimates_[0][:3] == (("z", "a", "m", "n"), ((1, 0.5, 0, 0), (0, 0, 0, 0)), (1.5, 0))
    assert model.posterior({"z": 1, "other": 5}) == {0: F(16, 27), 1: F(11, 27)}


@pytest.mark.parametrize(
    ("X", "row"),
    [
        (TEXTS, "a c a"),
        ([[text] for text in TEXTS], ["A, c, a!"]),
        ([{"subject": text[0], "body": text[1:]} for text in TEXTS], {"body": "a", "subject": "a c"}),
        (COUNTS, [2, 0, 1]),
        ([Counter(text.split()) for text in TEXTS], {"a": 2.0, "c": 1, "b": None}),
        (Sparse(COUNTS), [2, 0, 1]),
    ],
)
def test_every_form_of_documents(X, row):
    model = ri.MultinomialNB().fit(X, Y)
    assert model.posterior(row) == POSTERIOR
    for rows in [row], [row] * 20:
        assert list(model.predict(rows)) == [0] * len(rows)
        assert list(map(list, model.predict_proba(rows))) == [list(map(float, POSTERIOR.values()))] * len(
            rows
        )
    assert ri.cross_validate(model, X, Y, folds=2).accuracy == F(2, 3)


def test_sparse_queries_go_by_position():
    model = ri.MultinomialNB().fit([Counter(text.split()) for text in TEXTS], Y)
    assert model.posterior(Sparse([[2, 0, 1]])) == POSTERIOR
    assert (
        refusal(ri.InvalidInput, model.predict, Sparse([[1]])) == "X has 1 columns, but the model has 3 words"
    )
    assert refusal(ri.InvalidInput, model.posterior, Sparse(COUNTS)) == "expected one row, not 3"


def test_the_users_tokens():
    cased = ri.MultinomialNB(tokenizer=str.split).fit(["US", "us us"], [0, 1])
    assert cased.estimates_[0].words == ("US", "us")
    assert cased.predict([["US"], ["Us US US"], ["us"]]) == [0, 0, 1]
    pattern = ri.MultinomialNB(token_pattern=r"(#)?[a-z]*").fit(["#Tag 12 b"], [0])
    assert pattern.estimates_[0].words == ("#tag", "b")


def test_priors_and_classes_without_words():
    table = declared(["a", "!", "b a"], [0, 1, 0], [0, 1, 2])
    model = ri.MultinomialNB(alpha=0, alpha_per_document=True, prior_alpha=1).fit(table)
    assert model.posterior("a") == {0: F(4, 7), 1: F(2, 7), 2: F(1, 7)}
    assert model.predict_proba(["a"]) == [[4 / 7, 2 / 7, 1 / 7]]
    wordless = ri.MultinomialNB(priors=[0.25, 0.75]).fit(["!", "..."], [0, 1])
    assert (wordless.predict(["a"]), wordless.predict_proba(["a"])) == ([1], [[0.25, 0.75]])


def test_a_likelihood_is_a_fraction_up_to_20000_words():
    model = ri.MultinomialNB().fit([[1, 1]], [0])
    short, long, root = (model.working([n, 0]).likelihoods[0] for n in (20_000, 20_001, 0.5))
    assert isinstance(short, F)
    assert isinstance(long, ri.Real)
    assert (short, long * 2, root * root) == (F(1, 2**20_000), short, F(1, 2))


@pytest.mark.parametrize(
    ("options", "X", "message"),
    [
        ({"alpha": -1}, TEXTS, "alpha must be 0 or more, not -1"),
        ({"alpha_per_document": "no"}, TEXTS, "alpha_per_document must be True or False, not 'no'"),
        ({"tokenizer": " "}, TEXTS, "tokenizer must be a function from text to words, not ' '"),
        ({"tokenizer": str.lower}, TEXTS, "the tokenizer's result must be a list, not 'a a b'"),
        (
            {"tokenizer": str.split, "token_pattern": "a"},
            TEXTS,
            "token_pattern must be None beside a tokenizer, not 'a'",
        ),
        (
            {"token_pattern": "*"},
            TEXTS,
            "token_pattern is not a regular expression: nothing to repeat at position 0",
        ),
        ({}, [[-1], [0], [2]], "the count of 'x0' must be 0 or more, not -1"),
        ({}, [{"a": -1}] * 3, "the count of 'a' must be 0 or more, not -1"),
        ({}, [[1], [1e101], [0]], "the count of 'x0' must be 0, or from 1e-100 to 1e100, not 1e+101"),
        ({}, [{"a": 10**101}] * 3, "the count of 'a' must be 0, or from 1e-100 to 1e100, not 1e+101"),
        ({}, [[1], [1e-101], [0]], "the count of 'x0' must be 0, or from 1e-100 to 1e100, not 1e-101"),
        ({}, [[True], [False], [True]], "MultinomialNB takes text or counts, not the labels in 'x0'"),
        (
            {},
            [[1, "a"]] * 3,
            "MultinomialNB takes text or counts, but there is text in 'x1' and there are numbers in 'x0'; "
            "ignore the one or the other",
        ),
    ],
)
def test_refusals(options, X, message):
    assert refusal(ri.InvalidInput, ri.MultinomialNB(**options).fit, X, Y) == message


def test_the_extreme_counts_are_taken_and_numeric_labels_are_not_text():
    assert ri.MultinomialNB().fit([[1e100, 1e-100]], [0]).estimates_[0].totals == (10**100 + F(1, 10**100),)
    message = refusal(
        ri.InvalidInput, ri.MultinomialNB().fit, ri.make_table([["0"], ["1"]], [0, 1], nominal=True)
    )
    assert message == "MultinomialNB takes text or counts, not the labels in 'x0'"
    assert "not fitted" in refusal(ri.InvalidInput, ri.MultinomialNB().predict, ["a"])


def test_a_fractional_count_in_a_dict():
    model = ri.MultinomialNB().fit([{"b": 1.5, "a": 2.0}], [0])
    assert model.estimates_[0][:3] == (("a", "b"), ((2, F(3, 2)),), (F(7, 2),))


def test_one_text_is_not_a_row_of_counts_or_of_two_texts():
    counts, texts = ri.MultinomialNB().fit([[1]], [0]), ri.MultinomialNB().fit([["a", "b"]], [0])
    assert "must be a finite number" in refusal(ri.InvalidInput, counts.predict, ["a"])
    assert "the model has 2 attributes" in refusal(ri.InvalidInput, texts.predict, ["a"])


def test_a_tokenizer_may_find_no_words_and_words_need_not_be_text():
    model = ri.MultinomialNB(tokenizer=lambda text: [1, "a"] if text == "yes" else []).fit(
        ["yes", "no"], [0, 1]
    )
    assert model.estimates_[0][:3] == ((1, "a"), ((1, 1), (0, 0)), (2, 0))


def test_a_count_that_is_no_integer_is_read_exactly():
    (table,) = ri.MultinomialNB().fit([{"u": 0.1}, {"u": 0.2}], ["a", "a"]).estimates_
    assert table.totals == (F(3, 10),)


def test_a_whole_count_is_an_integer_however_it_is_written():
    (table,) = ri.MultinomialNB().fit([{"u": 2.0}], ["a"]).estimates_
    assert repr(table.counts) == "((2,),)"


@pytest.mark.parametrize("method", ["fit", "predict", "predict_proba"])
def test_the_words_of_many_texts_are_never_all_in_memory(method):
    texts, y = [f"{'some words ' * 200}{i}" for i in range(100)], [i % 2 for i in range(100)]
    run, arguments = getattr(ri.MultinomialNB().fit(texts, y), method), [texts, y][: 1 + (method == "fit")]
    run(*arguments)  # for its imports and tables
    tracemalloc.start()
    run(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * sum(map(len, texts))  # the words would take eleven times


@pytest.mark.parametrize("screening", [True, False])
@pytest.mark.parametrize("method", ["predict", "predict_proba", "rows_without_known_words"])
def test_a_tokenizer_that_runs_out_does_not_cut_the_answers_short(method, screening):
    model = ri.MultinomialNB(tokenizer=lambda text: [next(filter(str.isalpha, text))], screening=screening)
    with pytest.raises((RuntimeError, StopIteration)):
        getattr(model.fit(["a", "b"] * 60, [0, 1] * 60), method)(["a", "1", "b"])
