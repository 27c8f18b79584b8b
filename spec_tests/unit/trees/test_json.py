"""The tree JSON."""

import json
import pickle
from datetime import date
from fractions import Fraction
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

import refimpl as ri
from refimpl.data import Attribute, Nominal, Table
from refimpl.trees.json_reading import Columns, parse_tree
from refimpl.trees.tree import Node, NominalSplit
from spec_tests.unit.trees.made_up import random_data

STORED = Path(__file__).with_name("tree-version-1.json")
SCHEMA = jsonschema.Draft202012Validator(
    json.loads(files("refimpl.trees").joinpath("tree.schema.json").read_text())
)
HEADER = {"format": "refimpl-tree", "version": 1}


def stored():
    return json.loads(STORED.read_text())


def through_text(model):
    return ri.load_tree(json.loads(json.dumps(ri.tree_json(model), allow_nan=False)))


@pytest.mark.parametrize(
    ("row", "yes"),
    [
        (["overcast", 99, 0], 1),
        (["fog", 99, 0], "9/15"),  # an empty branch: the parent decides
        (["snow", 99, 0], "9/15"),  # an unseen value: likewise
        ([None, 70, 0], 1),
        (["sunny", 82.5, 0.3333333333333333], 1),
        (["sunny", 82.5, "1/3"], "1/3"),
        (["sunny", 80, None], "1/3"),  # no branch for missing values: the largest
        (["rainy", 82.51, 0], "1/4"),
        (["rainy", None, 0], 0),
    ],
)
def test_a_stored_version_1_file_predicts(row, yes):
    model = ri.load_tree(STORED)
    assert model.posterior(row) == {"no": 1 - Fraction(yes), "yes": Fraction(yes)}
    assert model.predict([row]) == ["yes" if Fraction(yes) > 0.5 else "no"]


def test_a_stored_version_1_file_is_written_back_as_it_is():
    model = ri.load_tree(str(STORED))
    assert json.dumps(ri.tree_json(model)) == json.dumps(stored())
    assert (model.target_name_, model.grown_, model.simplified_) == ("play", model.tree_, model.tree_)
    assert ri.load_tree({"rows": 15, "tree": stored()}).tree_ == model.tree_
    SCHEMA.validate(stored())
    assert not SCHEMA.is_valid({**HEADER, "nodes": [{"threshold": 1}]})


@pytest.mark.parametrize(
    "learner",
    [ri.ID3, ri.C45, ri.CART, ri.RegressionTree, ri.CHAID, ri.OneR, ri.ZeroR, ri.OptimalTree],
)
def test_every_learners_tree_reads_back(learner):
    shape = {
        "n_values": [None, 4, 3],
        "n_classes": None if learner is ri.RegressionTree else 3,
        "missing": 0.15,
    }
    model = learner().fit(random_data(3, 30, noise=0.1, **shape).table)
    loaded, queries = pickle.loads(pickle.dumps(through_text(model))), random_data(4, 40, **shape).X
    assert loaded.tree_ == model.tree_
    assert loaded.predict(queries) == model.predict(queries)
    assert ri.pruning_path(loaded) == ri.pruning_path(model)
    document = ri.tree_json(model)
    SCHEMA.validate(document | {"nodes": document["nodes"][:2] + document["nodes"][-2:]})


@pytest.mark.parametrize(
    ("a", "b", "written"),
    [
        (1, 3, 2),
        (0.1, 0.2, 0.15),
        (0.3, 0.30000000000000004, "15000000000000001/50000000000000000"),
        (2**53 - 1, 2**53 + 1, 2**53),
        (-(2**53) - 1, -(2**53) + 1, -(2**53)),
        (2**53, 2**53 + 2, str(2**53 + 1)),
        (-1e308, -1.5e308, str(-125 * 10**306)),
    ],
)
def test_a_threshold_is_a_json_number_only_if_a_double_keeps_it(a, b, written):
    model = ri.CART().fit([[a], [b]], ["a", "b"])
    assert json.dumps(ri.tree_json(model)["nodes"][0]["thresholds"]) == json.dumps([written])
    assert through_text(model).predict([[a], [b]]) == ["a", "b"]


def test_a_file_may_have_more_digits_than_a_double(tmp_path):
    path = tmp_path / "tree.json"
    path.write_text(STORED.read_text().replace("82.5", "82.50000000000000000001"), encoding="utf-8-sig")
    assert ri.load_tree(path).tree_.nodes[2].split.thresholds[1] == Fraction("82.50000000000000000001")


def test_a_regression_trees_inner_sums_may_be_left_out():
    model = ri.RegressionTree().fit([[0], [1]], [0.5, 1])
    document = ri.tree_json(model)
    document["nodes"][0] |= {"sum": None, "squares": None}
    assert ri.load_tree(document).tree_ == model.tree_


def test_a_regression_node_has_its_sums():
    assert ri.tree_json(ri.ZeroR().fit([[0], [1], [2]], [0.5, 1, 2.5])) == HEADER | {
        "target": "class",
        "classes": None,
        "attributes": [{"name": "x0"}],
        "fractional": False,
        "nodes": [{"counts": [3], "sum": 4, "squares": 7.5, "prediction": "4/3", "stop": "maximum depth"}],
    }


def test_labels_keep_their_type_where_json_has_it(tmp_path):
    def tree_with(*classes):
        return ri.ID3().fit(Table((Nominal("x", (False, True), [0, 1]),), Nominal("y", classes, [0, 1])))

    path = tmp_path / "tree.json"
    path.write_text(json.dumps(ri.tree_json(tree_with(0.1, 2, Fraction(1, 2), (1, 2)))))
    model = ri.load_tree(path)
    assert (
        repr((model.attributes_[0].values, model.target_.values))
        == "((False, True), (0.1, 2, 0.5, '(1, 2)'))"
    )
    alike = ri.ID3().fit(Table((Nominal("x", ((1,), "(1,)"), [0]),), Nominal("y", (0,), [0])))
    for model, name in (alike, "x"), (tree_with((1,), "(1,)"), "y"):
        with pytest.raises(ri.InvalidInput) as error:
            ri.tree_json(model)
        assert (
            str(error.value) == f"two values of '{name}' have the same text, so JSON cannot tell them apart"
        )


def test_a_strangers_tree_may_be_bare_in_any_order_and_in_other_spellings():
    columns = Columns((Attribute("windy", ("FALSE", "TRUE")),), ("0", "1", "2"))
    nodes = [
        {"attribute": "windy", "groups": [[True], [False]], "thresholds": None, "children": [2, 1]},
        {"prediction": 0, "counts": [1, "5/2"], "children": []},
        {"prediction": "2", "missing": None},
    ]
    tree, claims = parse_tree(HEADER | {"classes": [2, 0], "nodes": nodes}, columns)
    assert tree.nodes == (Node((0, 0, 0), NominalSplit(0, ((1,), (0,)))), Node((0, 0, 0)), Node((2.5, 0, 1)))
    assert claims == ((0, None, None, None), (2, None, None, 2), (1, (2.5, 0, 1), None, 0))
    assert (tree.target, tree.fractional, type(tree.nodes[2].counts[2])) == ("target", False, int)
    tree, claims = parse_tree(HEADER | {"nodes": [{"prediction": 0.1}]}, Columns((), None))
    assert (tree.nodes, claims) == ((Node((0,), sums=(0, 0)),), ((0, None, None, Fraction(1, 10)),))


@pytest.mark.parametrize("fractional", [False, True])
def test_inner_counts_may_be_left_out(fractional):
    document = stored() | {"fractional": fractional}
    whole = ri.load_tree(document).tree_
    for node in document["nodes"]:
        node.pop("counts" if "children" in node else "prediction")
    assert ri.load_tree(document).tree_ == whole


def test_a_fractional_trees_counts_need_not_add_up():
    document = stored() | {"fractional": True}
    document["nodes"][0]["counts"] = [5.99, 9]
    assert ri.load_tree(document).tree_.nodes[0].counts == (Fraction("5.99"), 9)


def refusal(source):
    with pytest.raises(ri.InvalidInput) as error:
        ri.load_tree(source)
    return str(error.value)


FIELDS = "format, version, target, classes, attributes, fractional, nodes"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": None}, ": 'format' is missing"),
        ({"format": "tree"}, ": 'format' must be 'refimpl-tree'"),
        ({"version": 3, "new": 0}, ": this refimpl reads versions 1 and 2, not version 3"),
        ({"version": "1"}, ": 'version' must be a whole number, not '1'"),
        ({"new": 0}, f": unknown field 'new'; the fields are {FIELDS}"),
        ({"target": 1}, ": 'target' must be a string, not 1"),
        ({"fractional": 1}, ": 'fractional' must be true or false, not 1"),
        ({"classes": ["a", "a"]}, ": 'classes' lists a value twice"),
        ({"classes": [["a"]]}, ": 'classes' must hold only strings, numbers, true and false"),
        ({"classes": "ab"}, ": 'classes' must be a list, not 'ab'"),
        ({"attributes": {}}, ": 'attributes' must be a list, not {}"),
        ({"attributes": [{"name": "a"}] * 2}, ": 'attributes' lists a name twice"),
        ({"attributes": ["a"]}, ", attribute 0: expected an object, not 'a'"),
        ({"attributes": [{"name": 1}]}, ", attribute 0: 'name' must be a string, not 1"),
        ({"nodes": {}}, ": 'nodes' must be a list, not {}"),
        ({"nodes": []}, ": 'nodes' is empty"),
        ({"nodes": [{}] * 3}, ", node 1: no path from the root, node 0, leads here"),
        ({"nodes": [{"counts": [0, 0]}]}, ", node 0: the tree has no rows"),
        (
            {"classes": None, "nodes": [{"counts": [2]}]},
            ", node 0: a leaf needs 'sum' and 'squares', or else the tree needs 'classes'",
        ),
        ({"classes": None, "nodes": [{"sum": 2}]}, ", node 0: 'squares' is missing"),
        ({"classes": None, "nodes": [{"squares": 2}]}, ", node 0: 'sum' is missing"),
        (
            {"classes": None, "nodes": [{"prediction": "a"}]},
            ", node 0: 'prediction' must be a finite number, not 'a'",
        ),
        (
            {"classes": None, "nodes": [{"counts": [2], "sum": 2, "squares": 1.9}]},
            ", node 0: 'squares' is less than any rows with that 'sum' could have",
        ),
    ],
)
def test_a_faulty_document(change, message):
    assert refusal(stored() | change) == f"tree JSON{message}"


@pytest.mark.parametrize(
    ("node", "change", "message"),
    [
        (5, {"children": [8, 10]}, "its child, node 10, does not exist"),
        (5, {"children": [8, -1]}, "its child, node -1, does not exist"),
        (5, {"children": [8, 0]}, "its child, node 0, is already in the tree"),
        (5, {"children": [8, 9.0]}, "a child must be a whole number, not 9.0"),
        (5, {"children": 8}, "'children' must be a list, not 8"),
        (5, {"attribute": None, "thresholds": None, "strict": None}, "'attribute' is missing"),
        (5, {"attribute": 2}, "'attribute' must be a string, not 2"),
        (5, {"attribute": "sun"}, "'sun' is not among the attributes: 'outlook', 'humidity', 'wind'"),
        (5, {"attribute": "outlook"}, "'outlook' is nominal, so it takes 'groups'"),
        (5, {"groups": []}, "'wind' is numeric, so it takes 'thresholds'"),
        (5, {"thresholds": 1}, "'thresholds' must be a list, not 1"),
        (5, {"thresholds": []}, "a test needs at least two branches"),
        (5, {"thresholds": [1, 1]}, "'thresholds' must rise"),
        (5, {"thresholds": [float("nan")]}, "each of 'thresholds' must be a finite number, not nan"),
        (5, {"strict": "yes"}, "'strict' must be true or false, not 'yes'"),
        (5, {"missing": 2}, "its test has 3 branches, but 'children' lists 2"),
        (5, {"missing": 3}, "'missing' must be from 0 to 2, not 3"),
        (5, {"missing": -1}, "'missing' must be from 0 to 2, not -1"),
        (5, {"missing": True}, "'missing' must be a whole number, not True"),
        (5, {"counts": [2, 3]}, "its counts or sums are not those of its children added up"),
        (5, {"ties": {}}, "'ties' must be a list, not {}"),
        (0, {"missing": "left"}, "'missing' must be a whole number, not 'left'"),
        (0, {"groups": "fog"}, "'groups' must be a list, not 'fog'"),
        (0, {"groups": ["fog"]}, "a group must be a list, not 'fog'"),
        (0, {"groups": [["fog"], []]}, "each of 'groups' needs a value, and no value may stand twice"),
        (0, {"groups": [["fog"], ["fog"]]}, "each of 'groups' needs a value, and no value may stand twice"),
        (
            0,
            {"groups": [[None]]},
            "None is not among the values of 'outlook': 'fog', 'overcast', 'rainy', 'sunny'",
        ),
        (1, {"attribute": "wind", "thresholds": [1]}, "its test has 2 branches, but 'children' lists 0"),
        (1, {"counts": None}, "a leaf needs 'counts' in order to predict"),
        (1, {"counts": []}, "'counts' must be a list of length 2, with nothing below 0"),
        (1, {"counts": [-0.5, 1]}, "'counts' must be a list of length 2, with nothing below 0"),
        (1, {"sum": 1, "squares": 1}, "'sum' and 'squares' belong to regression, but the tree has classes"),
        (1, {"prediction": "no"}, "its counts predict 'yes', but its 'prediction' differs"),
        (1, {"prediction": ["no"]}, "['no'] is not among the classes: 'no', 'yes'"),
        (1, {"stop": 1}, "'stop' must be a string, not 1"),
    ],
)
def test_a_faulty_node(node, change, message):
    document = stored()
    document["nodes"][node] |= change
    assert refusal(document) == f"tree JSON, node {node}: {message}"


def test_other_faults(tmp_path):
    assert refusal([1]) == "tree JSON: expected an object, not [1]"
    assert (
        refusal(tmp_path / "no")
        == f"cannot read the file {str(tmp_path / 'no')!r}: No such file or directory"
    )
    for text in "outlook = sunny", "[" * 100_000:
        (tmp_path / "t").write_text(text)
        assert refusal(tmp_path / "t").startswith(f"{tmp_path / 't'} is not JSON: ")
    assert refusal(stored() | {"nodes": [{"stop": "?"}]}).startswith(
        "tree JSON, node 0: 'stop' must be one of: pure, identical attributes, "
    )
    assert (
        refusal(stored() | {"nodes": [{"ties": [{}]}]}) == "tree JSON, node 0, a tie: 'attribute' is missing"
    )
    document = ri.tree_json(ri.RegressionTree().fit([[0], [1]], [0.5, 1]))
    document["nodes"][0]["sum"] = 2
    assert refusal(document) == "tree JSON, node 0: its counts or sums are not those of its children added up"
    with pytest.raises(ri.InvalidInput) as error:
        ri.load_tree(STORED).fit([[0]], [0])
    assert str(error.value) == "a loaded tree only predicts; fit a learner such as CART for a new one"
    with pytest.raises(ri.InvalidInput) as error:
        ri.tree_json(ri.CART())
    assert str(error.value) == "this CART is not fitted yet; call fit first"


def test_json_text_is_not_taken_for_a_path():
    assert refusal(' {"nodes": []}') == "load_tree takes data or a path, not JSON text; pass json.loads(text)"


def test_only_a_tree_is_exported():
    with pytest.raises(ri.InvalidInput) as error:
        ri.tree_json(ri.NaiveBayes().fit([["a"]], [0]))
    assert str(error.value) == "model must be a tree, and NaiveBayes is not one"


def test_a_tree_with_dates_is_written_in_version_2_and_read_back():
    model = ri.CART().fit([[date(2024, 1, 1)], [date(2024, 1, 3)]], ["early", "late"])
    document = ri.tree_json(model)
    assert (document["version"], document["attributes"]) == (2, [{"name": "x0", "date": True}])
    assert document["nodes"][0]["thresholds"] == ["2024-01-02"]
    assert through_text(model).tree_ == model.tree_


def stump_document(attribute, **test):
    nodes = [{"attribute": "x", "children": [1, 2], **test}, {"counts": [1, 0]}, {"counts": [0, 1]}]
    return {**HEADER, "classes": ["a", "b"], "attributes": [{"name": "x", **attribute}], "nodes": nodes}


@pytest.mark.parametrize(("given", "written"), [(86_400_000, "1970-01-02"), ("1/3", "1/3")])
def test_a_date_may_be_in_milliseconds_and_stays_so_where_text_would_round_it(given, written):
    model = ri.load_tree(stump_document({"date": True}, thresholds=[given]))
    assert ri.tree_json(model)["nodes"][0]["thresholds"] == [written]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (stump_document({}, thresholds=["2024-01-02"]), "each of 'thresholds'"),
        (stump_document({"date": "yes"}, thresholds=[1]), "attribute 0: 'date' must be"),
        (stump_document({"date": True}, thresholds=[1], counts=["2024-01-02", 1]), "each of 'counts'"),
        (stump_document({}, thresholds=[1], missing=3), "'missing' must be from 0 to 2, not 3"),
        (5, "^tree JSON"),
    ],
)
def test_a_field_of_the_wrong_kind_is_refused(document, message):
    with pytest.raises(ri.InvalidInput, match=message):
        ri.load_tree(document)


def test_a_test_of_a_single_value_may_be_judged_but_cannot_predict():
    document = stump_document({"values": ["u"]}, groups=[["u"]], children=[1])
    del document["nodes"][2]
    assert parse_tree(document)[0].nodes[0].split == NominalSplit(0, ((0,),))
    with pytest.raises(ri.InvalidInput, match=r"^tree JSON, node 0: a test needs at least two branches$"):
        ri.load_tree(document)


def test_a_number_with_a_large_numerator_is_written_as_a_decimal_if_that_is_exact():
    model = ri.load_tree(stump_document({}, thresholds=["5000000000.000001"]))
    assert ri.tree_json(model)["nodes"][0]["thresholds"] == [5000000000.000001]
