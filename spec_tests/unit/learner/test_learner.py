import pickle
import subprocess
import sys
from fractions import Fraction as F
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import refimpl
import refimpl as ri
from refimpl import Undefined
from refimpl.cli.models import MODELS, learner_class
from refimpl.data import UNSEEN, Attribute, make_table
from refimpl.data.read import read_sheet
from refimpl.data.results import Labels, as_array
from refimpl.learner import Classifier, Learner, Regressor
from spec_tests.unit.data.support import FIXTURES, file_of, read, refused
from spec_tests.unit.learner.toys import Lookup, Mean

X = [["sun", 0.1], ["sun", 2], ["sun", 3], ["rain", 4], ["rain", 5], ["fog", 6]]
Y = ["yes", "yes", "no", "no", "yes", None]


@pytest.fixture
def model():
    return Lookup().fit(make_table(X, Y, names=["sky", "temp"]))


def test_what_fit_keeps(model):
    assert model.attributes_ == (Attribute("sky", ("fog", "rain", "sun")), Attribute("temp"))
    assert (model.target_name_, model.n_features_in_, model.classes_) == ("class", 2, ["no", "yes"])
    assert len(model.seen) == 5


@pytest.mark.parametrize("copies", [1, 4, 5])
def test_predictions_ties_and_unrecognised_rows(model, copies):
    rows = [["sun", 1], ("RAIN", None), ["fog", "1"], ["hail", 1]] * copies
    assert model.predict(rows) == ["yes", "no", None, None] * copies
    assert model.predict_proba(rows) == [[1 / 3, 2 / 3], [0.5, 0.5], [0.0, 0.0], [0.0, 0.0]] * copies


def test_one_row(model):
    assert model.posterior(["sun", 1]) == {"no": F(1, 3), "yes": F(2, 3)}
    assert model.posterior(["fog", 1]) is None
    assert [model.decide([sky, 1]) for sky in ("sun", "rain", "fog")] == [("yes",), ("no", "yes"), ()]
    assert model.predict([]) == model.predict(iter([])) == []


@pytest.mark.parametrize(
    "row",
    [
        ["sun", 0.1],
        np.array(["SUN", "0.1"]),
        np.array([["sun", 0.1]], dtype=object),
        {"TEMP": 0.1, " sky": "sun", "day": "D1"},
        pd.Series({"temp": 0.1, "sky": "sun"}),
        pd.DataFrame({"temp": [0.1], "sky": ["sun"]}),
        make_table([["sun", 0.1]], ["no"]),
        read("temp,sky\n0.1,sun\n"),
    ],
)
def test_a_query_in_any_form(model, row):
    assert model._query(row) == (2, F(1, 10))


def test_columns_that_a_query_lacks_or_renames(model):
    assert model._query({"sky": "hail", "class": "no"}) == (UNSEEN, None)
    assert Lookup().fit(["a", "b"], [0, 1]).decide("b") == (1,)
    unnamed = Lookup().fit(X, Y)
    assert unnamed.predict(pd.DataFrame({"a": ["sun"], "b": [1]})) == ["yes"]
    assert unnamed.predict(pd.DataFrame({"X1": [1], "X0": ["sun"]})) == ["yes"]
    assert unnamed.predict(read("a,b,c\nsun,1,no\n")) == ["yes"]
    twins = Lookup().fit({"a": ["p"], "A": ["q"]}, ["y"])
    assert twins._queries(read_sheet(file_of("Title\na,A\np,q\n"))).notes == (
        "t.csv: the header is on line 2; what stands above it is left out",
    )
    assert twins._query({"A": "q"}) == (None, 0)
    with refused("the model has no attribute 'a', 'b'; it has 'x0', 'x1'"):
        unnamed.predict([{"a": "sun", "b": 1}])
    with refused("the model needs the column 'x0', 'x1'; found 'a'"):
        unnamed.predict({"a": ["sun"]})


def test_unseen_values_survive_a_second_alignment(model):
    queries = model._queries(read("sky,temp\nhail,1\n", target=None))
    assert model._queries(queries) is queries
    assert Lookup().fit({"sky": ["hail"]}, ["ice"]).predict(queries) == ["ice"]


WIDTH = "but the model has 2 attributes: 'sky', 'temp'"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["sun", 1], "X looks like a single row; pass a list of rows, as in [row]"),
        ([["sun"]], f"a row has 1 cell, {WIDTH}"),
        ([["sun", 1, 2]] * 2, f"a row has 3 cells, {WIDTH}"),
        ([["sun", 1], ["sun", "hot"]], "row 1, column 'temp': the cell must be a finite number, not 'hot'"),
        ([[[], 1]], "row 0, column 'sky': expected a label or a number, not a list"),
        ([{"sky": "sun", "tmp": 1}], "the model has no attribute 'tmp'; it has 'sky', 'temp'"),
        ({"sky": ["sun"], "tmp": [1]}, "the model needs the column 'temp'; found 'sky', 'tmp'"),
    ],
)
def test_bad_queries(model, rows, message):
    with refused(message):
        model.predict(rows)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["sun"], f"a row has 1 cell, {WIDTH}"),
        ("sun", "the row must be a list or a dict of cells, not 'sun'"),
        (make_table(X), "expected one row, not 6"),
    ],
)
def test_bad_rows(model, row, message):
    with refused(message):
        model.posterior(row)


def test_score(model):
    assert model.score(X, Y) == 3 / 5
    assert (
        model.score(iter([["sun", 1], ["fog", 1], ["sun", 1], ["sun", 1]]), ["YES", "no", "maybe", "no"])
        == 0.25
    )
    assert model.score([{"sky": "sun", "class": "yes"}]) == 1
    assert model.score(iter([{"sky": "sun", "class": "no"}])) == 0
    assert model.score(make_table({"sky": ["sun"], "temp": [1], "play": ["yes"]}, target="play")) == 1
    assert model._test_table(X[:3], ["z", "no", "a"]).target.values == ("no", "yes", "a", "z")


@pytest.mark.parametrize(
    ("rows", "y", "message"),
    [
        (X, None, "there is no target: pass y, or a table that has one"),
        ([{"sky": "sun"}], None, "there is no target column 'class', only 'sky'"),
        (make_table(X), None, "there is no target column 'class', only 'x0', 'x1'"),
        (X, ["no"], "X has 6 rows, but y has 1"),
        (X, [None] * 6, "there are no rows with a target to test on"),
    ],
)
def test_bad_test_rows(model, rows, y, message):
    with refused(message):
        model.score(rows, y)


@pytest.mark.parametrize(
    ("rows", "y", "message"),
    [
        (X, None, "there is no target: pass y, or a table that has one"),
        ([], [], "there are no rows with a target to learn from"),
        ([[]], ["a"], "there are no attributes to learn from, only a target"),
    ],
)
def test_a_failed_fit_leaves_the_learner_unfitted(model, rows, y, message):
    with refused(message):
        model.fit(rows, y)
    assert not model.__sklearn_is_fitted__()


def test_an_unfitted_learner_says_so(model):
    assert model.__sklearn_is_fitted__()
    with refused("too few rows", Undefined):
        model.set_params(least=9).fit(X, Y)
    for learner in (model, Lookup()):
        for method in (learner.predict, learner.posterior):
            with refused("this Lookup is not fitted yet; call fit first"):
                method([["sun", 1]])


def test_y_replaces_a_tables_own_target():
    model = Lookup().fit(make_table([["a"]], ["old"]), ["new"])
    assert (model.n_features_in_, model.classes_) == (1, ["new"])


def test_a_classifier_takes_many_whole_numbers_as_classes():
    assert Lookup().fit([[i] for i in range(30)], range(30)).predict([[7]]) == [7]


def test_parameters():
    class Open(Lookup):
        def __init__(self, *others, first=2, **more):
            self.first = first

    learner = Lookup(loss=[[0]])
    assert learner.get_params() == {"least": 1, "loss": [[0]]}
    assert list(map(repr, (learner, Mean(), Open()))) == ["Lookup(loss=[[0]])", "Mean()", "Open()"]
    assert repr(learner.set_params(least=3)) == "Lookup(least=3, loss=[[0]])"
    with refused("Lookup has no parameter 'most'; it has 'least', 'loss'"):
        learner.set_params(most=1, least=2)
    with refused("Mean has no parameter 'a'; it has none"):
        Mean().set_params(a=1)


def test_a_fitted_model_pickles(model):
    model.predict([["SUN", 1]])
    copy = pickle.loads(pickle.dumps(model))
    assert (copy.predict([["Sun", 1]]), copy.classes_) == (["yes"], ["no", "yes"])


def test_a_regressor():
    model = Mean().fit([[0], [0], [0]], ["0", "0", "1"])
    assert model.predict_exact([0.1]) == F(13, 30)
    assert model.predict([[0.1]]) == list(model.predict(np.array([[0.1]], dtype="float32"))) == [13 / 30]
    assert list(model.predict(np.array([0.1]))) == [13 / 30]
    assert model.score([[0], [1]], [0, 1]) == 5 / 9  # the squared error is 1/9 and the variance 1/4
    assert (model.score([[0]], ["1/3"]), model.score([[0]], [1])) == (1, 0)
    assert not hasattr(model, "classes_")


def test_a_learner_of_either_target_forgets_its_classes():
    class Either(Learner):
        def _fit(self, table):
            pass

    learner = Either().fit([[0]], ["a"])
    assert learner.classes_ == ["a"]
    assert not hasattr(learner.fit([[0]], [0.5]), "classes_")


def test_a_subclass_must_give_its_hooks():
    for call in (
        lambda: Learner().fit(X, Y),
        lambda: Classifier()._posterior(()),
        lambda: Regressor()._value(()),
    ):
        with pytest.raises(NotImplementedError):
            call()


def test_array_users_get_arrays():
    rows, y = [[1], [2]], ["a", "b"]
    for fit, query in [
        ((np.array(rows), y), rows),
        ((rows, pd.Series(y)), rows),
        ((rows, y), pd.DataFrame(rows)),
    ]:
        model = Lookup().fit(*fit)
        assert repr(model.predict(query)) == repr(np.array(y))
        assert repr(model.predict_proba(query)) == repr(np.eye(2))


def test_classes_are_an_array_after_a_fit_on_arrays():
    model = Lookup().fit(np.array([[1], [2]]), ["a", "b"])
    assert ((model.classes_ != "a").tolist(), model.class_labels_) == ([False, True], ["a", "b"])
    assert repr((model.decide([1]), list(model.posterior([1])))) == "(('a',), ['a', 'b'])"


def test_list_users_get_plain_lists_though_numpy_is_loaded():
    model = Lookup().fit([[1], [2]], ["a", "b"])
    assert {type(model.predict([[1]])), type(model.predict_proba([[1]]))} == {list}


@pytest.mark.parametrize("has_numpy", [True, False])
def test_classes_compare_with_a_label_element_by_element(has_numpy, monkeypatch):
    if not has_numpy:
        monkeypatch.delitem(sys.modules, "numpy")
    classes = Lookup().fit([[1], [2], [3]], ["a", "b", "c"]).classes_
    assert (classes != "a", classes == "a") == ([False, True, True], [True, False, False])
    assert (classes == ["a", "b", "c"], classes != ["a", "b", "c"], classes != ["a"]) == (True, False, True)
    assert (classes[classes != "a"], classes[[2, 0]], classes[1:], classes[-1]) == (
        ["b", "c"],
        ["c", "a"],
        ["b", "c"],
        "c",
    )


def test_in_a_condition_classes_compare_as_a_whole():
    classes = Lookup().fit([[1], [2]], ["a", "b"]).classes_
    for other in ("a", "z", None, ("a", "b"), range(2)):
        assert (bool(classes == other), bool(classes != other), classes in [other]) == (False, True, False)
    assert (bool(classes[:1] == "a"), bool(classes[:1] != "a")) == (True, False)


def test_parts_and_copies_of_classes_compare_element_by_element():
    classes = Lookup().fit([[1], [2]], ["a", "b"]).classes_
    for same in (classes[:], classes[[0, 1]], classes.copy(), pickle.loads(pickle.dumps(classes))):
        assert (same != "a") == [False, True]
    assert not pickle.loads(pickle.dumps(classes == "a"))
    assert (Labels([(1, 2), (3, 4)]) == (3, 4)) == [False, True]


def test_a_mask_of_classes():
    classes = Lookup().fit([[1], [2]], [5, 7]).classes_
    assert (classes[classes == np.int64(7)], classes[[]]) == ([7], [])
    with pytest.raises(IndexError, match="the mask must have 2 entries, not 1"):
        classes[[True]]


def test_classes_from_lists_go_with_arrays():
    classes = Lookup().fit([[1], [2]], ["a", "b"]).classes_
    assert (classes.shape, type(classes.tolist())) == ((2,), list)
    assert repr(classes[np.array([1, 1, 0])]) == repr(np.array(["b", "b", "a"]))
    assert (classes == np.array(["a", "c"])).tolist() == [True, False]
    assert (classes != np.array(["a", "c"])).tolist() == [False, True]
    assert (classes != np.str_("b"), classes[np.int64(1)]) == ([True, False], "b")


@pytest.mark.parametrize("labels", [[1, "a"], ["a", None], [(1, 2), (3, 4)]])
def test_an_array_keeps_labels_as_they_are(labels):
    assert as_array(labels).tolist() == labels


def test_an_array_of_numbers_is_numeric():
    assert [as_array(items).dtype.kind for items in ([1, 0.5], [1], [True])] == ["f", "i", "b"]


def test_without_numpy_they_are_plain_lists(monkeypatch):
    model = Lookup().fit(np.array([[1]]), ["a"])
    monkeypatch.delitem(sys.modules, "numpy")
    assert repr(model.predict([[1]])) == "['a']"


def test_nothing_but_the_standard_library_is_imported():
    script = (
        "import sys, refimpl as ri; ri.cross_validate(ri.NaiveBayes(), ri.datasets.weather());"
        "print({'numpy', 'pandas', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=FIXTURES.parent, text=True) == "set()\n"
    )


@pytest.mark.parametrize(
    ("learner", "flag"), [("C45", "unpruned"), ("ID3", "stop_at_zero_gain"), ("OptimalTree", "binary")]
)
def test_text_is_no_flag(learner, flag):
    with refused(f"{flag} must be True or False, not 'no'"):
        getattr(refimpl, learner)(**{flag: "no"}).fit([["a"]], ["b"])


def test_complex_numbers_are_refused():
    with refused("Complex data not supported: column 'x0' holds complex numbers"):
        Lookup().fit(np.array([[1j], [2]]), ["a", "b"])


def test_an_object_with_only_the_array_protocol_is_an_array():
    X, y = (SimpleNamespace(__array__=np.array(cells).copy) for cells in ([[1], [2]], ["a", "b"]))
    assert Lookup().fit(X, y).predict(X).tolist() == ["a", "b"]


@pytest.mark.parametrize("name", MODELS)
def test_a_fit_on_arrays_keeps_pythons_own_labels(name):
    X, y = [[1, 2], [2, 1], [3, 5], [4, 4], [5, 7], [7, 6], [8, 9], [9, 7]], [3, 3, 3, 3, 7, 7, 7, 7]
    plain, on_arrays = learner_class(name)().fit(X, y), learner_class(name)().fit(np.array(X), np.array(y))
    assert repr(ri.model_json(on_arrays)) == repr(ri.model_json(plain))
    assert str(ri.explain(on_arrays, X[0])) == str(ri.explain(plain, X[0]))
