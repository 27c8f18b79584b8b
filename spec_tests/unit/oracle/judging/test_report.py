"""The report, the rules' checks, and the command."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import refimpl as ri
from refimpl.cli.main import main
from spec_tests.unit.oracle.judging.making import column, cut, document, leaf

FIXTURES = Path(__file__).parents[4] / "fixtures"
WEATHER, WRONG = str(FIXTURES / "weather.csv"), str(FIXTURES / "trees" / "weather-wrong.json")

# Among the sunny days, humidity gains all of H(2/5) = 0.970951, and temp leaves 2/5 of a bit.
FAULT = """node 3 is wrong
  path:   outlook = sunny
  rows:   5
  test:   temp = cool | = hot | = mild
  fault:  it scores 0.570951, and the best split 0.970951
  better: humidity = high | = normal
  gap:    0.4

Rules: entropy
The tree does not conform: 9 best, 1 tied, 0 near, 1 wrong."""

OUTLINE = """node 0: outlook = overcast | = rainy | = sunny: best
|   node 1: leaf (pure): best
|   node 2: windy = FALSE | = TRUE: best
|   |   node 4: leaf (pure): best
|   |   node 5: leaf (pure): best
|   node 3: temp = cool | = hot | = mild: wrong
|   |   node 6: leaf (pure): best
|   |   node 7: leaf (pure): best
|   |   node 8: humidity = high | = normal: tied with 1 more
|   |   |   node 9: leaf (pure): best
|   |   |   node 10: leaf (pure): best"""


def run(capsys, *words):
    return main(["judge", *map(str, words)]), *capsys.readouterr()


def test_the_command_names_the_wrong_node(capsys):
    assert run(capsys, WRONG, WEATHER, "--criterion", "entropy") == (1, FAULT + "\n", "")
    assert run(capsys, WRONG, WEATHER, "--criterion", "entropy", "--all") == (
        1,
        f"{OUTLINE}\n\n{FAULT}\n",
        "",
    )


def test_the_findings_as_json(capsys):
    code, output, _ = run(capsys, WRONG, WEATHER, "--json", "--max-depth", "5", "--no-binary")
    found = json.loads(output)
    assert (code, found["ok"], found["counts"]) == (1, False, {"best": 9, "tied": 1, "near": 0, "wrong": 1})
    assert found["notes"] == ["no criterion was given, and entropy fits the tree best"]
    assert [found["rules"][name] for name in ("criterion", "max_depth", "tolerance")] == ["entropy", 5, 1e-10]
    assert found["nodes"][1]["stop"] == "pure"
    assert found["nodes"][5] == {
        "node": "node 3",
        "verdict": "wrong",
        "path": ["outlook = sunny"],
        "rows": 5,
        "test": "temp = cool | = hot | = mild",
        "stop": None,
        "ties": 0,
        "faults": ["it scores 0.570951, and the best split 0.970951"],
        "better": "humidity = high | = normal",
        "gap": {"exact": "2/5", "decimal": "0.4"},
        "likely": None,
    }


def test_the_output_of_fit_carries_its_rules_and_its_columns(capsys, monkeypatch):
    cars = str(FIXTURES / "auto-mpg.csv")
    options = "--target origin --ignore mpg --nominal cylinders --max-depth 2 --json"
    main(["fit", "cart", cars, *options.split()])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(capsys.readouterr().out.encode())))
    code, output, _ = run(capsys, "-", cars)
    rules, note, outcome = output.splitlines()
    assert (code, rules, note) == (
        0,
        "Rules: gini, binary, max_depth=2",
        "Note: the tree was grown without 'mpg'",
    )
    assert outcome.startswith("The tree conforms: ")


def test_the_trees_file_has_its_own_encoding(capsys, tmp_path):
    path = tmp_path / "tree.json"
    path.write_text(Path(WRONG).read_text(), encoding="utf-16")
    code, _, error = run(capsys, path, WEATHER)
    assert (code, "--tree-encoding" in error, "CSV" in error) == (2, True, False)
    assert run(capsys, path, WEATHER, "--tree-encoding", "utf-16", "--target", "play")[0] == 1


def test_usage(capsys):
    assert run(capsys, "-", "-") == (2, "", "refimpl: only one of TREE and DATA can be standard input\n")
    assert "--max-depth VALUE the most tests on a path" in " ".join(run(capsys, "--help")[1].split())


def test_a_tree_may_be_a_path_or_text():
    for tree in WRONG, Path(WRONG), Path(WRONG).read_text(), json.dumps(json.loads(Path(WRONG).read_text())):
        judgement = ri.judge(tree, ri.datasets.weather(), criterion="entropy")
        assert (str(judgement), bool(judgement)) == (FAULT, False)
    assert repr(judgement) == "<Judgement: 9 best, 1 tied, 0 near, 1 wrong>"
    assert repr(judgement.wrong) == "(<Finding: node 3 is wrong>,)"


def comb(n_rows, label):
    """Rows of alternating class, and a right tree for them, but for the labels that `label` gives."""
    nodes = []
    for row in range(n_rows - 1):
        nodes += [cut("x0", row) | {"children": [2 * row + 1, 2 * row + 2]}, leaf(label(row))]
    tree = document(leaf()) | {"nodes": [*nodes, leaf(label(n_rows - 1))]}
    return ri.judge(tree, column(*range(n_rows)), [row % 2 for row in range(n_rows)], criterion="gini")


@pytest.mark.parametrize("n_rows", [16, pytest.param(1500, marks=pytest.mark.deep)])
def test_a_long_path_is_shown_by_its_ends(n_rows):
    (wrong,) = comb(n_rows, lambda row: row % 2 if row < n_rows - 1 else 0).wrong
    steps = [f"x0 > {row}" for row in range(n_rows - 1)]
    assert wrong.path == tuple(steps)
    ends = " and ".join([*steps[:6], f"... {n_rows - 13} more ...", *steps[-6:]])
    assert str(wrong).splitlines()[1] == f"  path:   {ends}"


def test_the_short_report_has_ten_faults_at_most():
    judgement = comb(13, lambda row: 1 - row % 2)
    assert (str(judgement).count(" is wrong"), judgement.report(every_node=True).count(" is wrong")) == (
        10,
        13,
    )
    assert "\n\nNear or wrong, and not shown: 3 more.\n\n" in str(judgement)
    assert "more ..." not in judgement.report(every_node=True)


def test_faults_under_a_wrong_node_are_left_out_and_near_ones_come_last():
    tree, rows = document(cut("x0", 3, leaf("b"), leaf("b"))), (column(1, 2, 3, 4), list("aabb"))

    def headings(**rules):
        report = str(ri.judge(tree, *rows, criterion="gini", max_depth=1, **rules))
        return [line for line in report.splitlines() if line.startswith(("node", "  path"))]

    assert headings() == ["node 0 is wrong", "  path:   the root"]
    assert headings(tolerance=0.5)[::2] == ["node 1 is wrong", "node 0 is near"]


DECLARED = document(leaf(), attributes=[{"name": "x0", "values": ["a"]}], classes=["p"], target="class")
ADVICE = "judge a tree on the rows that it was grown on"


@pytest.mark.parametrize(
    ("tree", "rows", "rules", "message"),
    [
        (
            DECLARED,
            (["a", "b"], ["p", "p"]),
            {},
            f"the data has 'b' in 'x0', but the tree knows only 'a'; {ADVICE}",
        ),
        (DECLARED, (["a"], ["q"]), {}, f"the data has 'q' in 'class', but the tree knows only 'p'; {ADVICE}"),
        (DECLARED, (["a"], ["p", "p"]), {}, "X has 1 rows, but y has 2"),
        (DECLARED, (["a"], [None]), {}, "there are no rows with a target to judge the tree on"),
        (
            DECLARED,
            (["a"], ["p"]),
            {"criterion": "squared_error"},
            "the criterion of a classification tree must be one of entropy, gain_ratio, gini, error, c45, "
            "not 'squared_error'",
        ),
        (
            document(leaf()),
            ([[1e39]], [0]),
            {"float32": True},
            "column 'x0' has a value that is too large for float32",
        ),
        (
            ri.OneR().fit([[1]], [0]),
            ([[1]], [0]),
            {},
            "the judge has no rule for OneR; it knows DecisionTree, ID3, CART, RegressionTree, C45",
        ),
        (ri.C45(p_max=0.1), ([[1]], [0]), {}, "the judge has no rule for C45 with p_max"),
        (
            [],
            ([[1]], [0]),
            {},
            "tree must be one fitted tree of scikit-learn or refimpl, tree JSON, a printed tree or "
            "a path, and this list is not",
        ),
    ],
)
def test_bad_input(tree, rows, rules, message):
    with pytest.raises(ri.InvalidInput) as raised:
        ri.judge(tree, *rows, **rules)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"max_depth": -1}, "max_depth must be a whole number, 0 or more, not -1"),
        ({"min_samples_split": 1}, "min_samples_split must be a whole number, 2 or more, not 1"),
        ({"min_samples_leaf": 0}, "min_samples_leaf must be a whole number, 1 or more, not 0"),
        ({"tolerance": -1}, "tolerance must be 0 or more, not -1"),
        ({"pruned": "no"}, "pruned must be True or False, not 'no'"),
        ({"confidence": 0.6}, "confidence must be from 1e-9 to 0.5, not 3/5"),
        ({"criterion": "c45", "binary": True}, "binary is no rule of the criterion c45"),
        (
            {"criterion": "squared_error", "stop_at_same_error": True},
            "stop_at_same_error is no rule of the criterion squared_error",
        ),
    ],
)
def test_bad_rules(rules, message):
    with pytest.raises(ri.InvalidInput) as raised:
        ri.judge(document(leaf()), [[1]], [0], **rules)
    assert str(raised.value) == message


def test_the_vectors_alone_load_no_learner():
    script = "import sys; import refimpl.oracle.vectors; sys.exit('refimpl.trees' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=FIXTURES.parent).returncode == 0


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("rows.CSV", "x,y", "PATH looks like the data; give TREE first, then DATA"),
        ("model.pkl", "", "PATH is not read; in Python, pass the model to refimpl.judge"),
        (
            "tree.txt",
            "|--- x <= 2.45\n|   |--- class: a\n",
            "scikit-learn's printed tree is rounded; in Python, pass the model to refimpl.judge",
        ),
        (
            "tree.json",
            '[{"prediction": "yes"}]',
            "tree JSON is an object; put the list in "
            '{"format": "refimpl-tree", "version": 1, "nodes": [...]}',
        ),
        ("CSV.json", None, "PATH: No such file or directory"),
    ],
)
def test_a_file_that_is_no_tree_is_named_for_what_it_is(capsys, tmp_path, name, text, message):
    path = tmp_path / name
    if text is not None:
        path.write_text(text)
    assert run(capsys, path, WEATHER) == (2, "", f"refimpl: {message.replace('PATH', str(path))}\n")
