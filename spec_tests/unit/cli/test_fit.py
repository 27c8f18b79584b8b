import io
import json
import re
import sys
from fractions import Fraction as F

import pytest

from refimpl.cli import fit, models
from refimpl.cli.fit import spreadsheet_text
from refimpl.cli.models import MODELS, learner_class, parse_value
from refimpl.cli.options import read_loss
from spec_tests.unit.learner.toys import Lookup

NUMBERS = "x,y\n0,0\n1,0\n3,0\n6,1\n8,1\n9,1\n"
QUERY = "windy;Humidity;temp;outlook\ntrue;high;cool;sunny\n"


def report(shell, command, notes=()):
    return json.loads(shell.out(f"fit {command} --json", notes))


@pytest.mark.parametrize("model", MODELS)
def test_every_model_fits_tests_and_predicts(shell, model):
    shell.write("d.csv", NUMBERS)
    figures = report(shell, f"{model} d.csv --test d.csv --cv loo")
    assert (figures["rows"], figures["test"]["rows"], figures["cross_validation"]["rows"]) == (6, 6, 6)
    code, out, _ = shell.run(f"fit {model} d.csv --predict d.csv")
    assert (code, out.count("\n"), out[:10]) == (0, 7, "prediction")


@pytest.mark.parametrize("model", MODELS)
def test_every_parameter_is_a_described_option(shell, model):
    text = shell.out(f"fit {model} --help")
    renamed = {"cv": "pruning_cv", "random_state": "seed"}
    for name in learner_class(model)().get_params().keys() - {"tokenizer"}:
        option = "--" + renamed.get(name, name).replace("_", "-")
        assert re.search(rf"^  {option}\b(, \S+| [A-Z]+)?\s{{2,}}[^\s(-]", text, re.MULTILINE), option


def test_help_comes_from_docstrings(shell, monkeypatch):
    monkeypatch.setattr(models, "learner_class", lambda model: Lookup)
    text = shell.out("fit qda --help")
    assert text.startswith("usage: refimpl fit MODEL DATA [options]\n\nLearn a model from a file, and test")
    entry = (
        "options of qda: --least VALUE how many such rows it takes, which must be 100% of them (default: 1) "
    )
    assert entry + "reading files:" in " ".join(text.split())


def test_the_report(shell):
    shell.write("t.csv", "outlook,temp,humidity,windy,play\nfog,hot,high,TRUE,no\nsunny,hot,high,TRUE,?\n")
    notes = [
        "1 of 2 rows have no 'play' and are left out",
        "t.csv: column 'outlook' has values that were not seen in training: 'fog'",
    ]
    model, *evaluations = shell.out("fit zeror weather.csv --test t.csv --cv LOO", notes).rsplit("\n\n", 3)
    assert model.startswith("ZeroR()")
    matrix = "\ndecided \\ true  no  yes\nno               0    0\nyes              {}    {}".format
    assert evaluations == [
        "Training rows: 9 of 14 correct (64.29%)" + matrix(5, 9),
        "Test rows: 0 of 1 correct (0.00%)" + matrix(1, 0),
        "Leave-one-out: 9 of 14 correct (64.29%)" + matrix(5, 9) + "\n",
    ]
    assert "\n\n2 folds, seed 7: 9 of 14 correct" in shell.out("fit zeror weather.csv --cv 2 --seed 7")


def test_json(shell):
    figures = report(shell, "id3 weather.csv --cv 2")
    assert [figures[key] for key in ("rows", "correct", "leaves", "nodes")] == [14, 14, 5, 8]
    assert figures["tree"]["nodes"][0]["attribute"] == "outlook"
    assert (figures["cross_validation"]["folds"], figures["cross_validation"]["seed"]) == (2, 0)
    assert "training" not in figures


def test_the_plan_reaches_cross_validation(shell, monkeypatch):
    plans = []
    monkeypatch.setattr(fit, "cross_validate", lambda model, table, **plan: plans.append(plan))
    shell.out("fit zeror weather.csv --cv 3")
    shell.out("fit zeror weather.csv --cv loo --seed 4 --jobs -1")
    assert plans == [
        {"folds": 3, "seed": 0, "jobs": 1, "loss": None},
        {"folds": "loo", "seed": 4, "jobs": -1, "loss": None},
    ]


def test_options_reach_the_learner(shell):
    options = "--max-depth 2 --stop-at-zero-gain --no-screening --criterion gini --pruning-cv loo --seed 3"
    options += " --leaf-cost cv"
    parameters = report(shell, f"tree weather.csv {options}")["parameters"]
    names = ["max_depth", "stop_at_zero_gain", "screening", "criterion", "cv", "random_state"]
    assert [parameters[name] for name in names] == [2, True, False, "gini", "loo", 3]
    shell.write("d.csv", "tree,x\na,1\nb,2\n")
    assert report(shell, "--target tree --alpha 2 naive-bayes d.csv")["parameters"]["alpha"] == 2
    assert report(shell, "naive-bayes d.csv --target tree --alpha 2")["parameters"]["alpha"] == 2
    assert report(shell, "--no-screening ID3 weather.csv")["leaves"] == 5


def test_a_validation_file_prunes(shell):
    shell.write(
        "v.csv", "play,windy,humidity,temp,outlook\nyes,TRUE,high,hot,sunny\nyes,TRUE,high,hot,rainy\n"
    )
    assert report(shell, "id3 weather.csv --leaf-cost 0.01")["leaves"] == 5
    assert report(shell, "id3 weather.csv --leaf-cost 0.01 --validation v.csv")["leaves"] == 1


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2.0", 2),
        ("0.1", 0.1),
        ("0.10000000000000001", "0.10000000000000001"),
        (f"{'9' * 400}.5", f"{'9' * 400}.5"),
        (" None", None),
        ("cv", "cv"),
        ("a=1, 2", ["a=1", 2]),
        ("no = 1/3, >=5=2/3", {"no": "1/3", ">=5": "2/3"}),
    ],
)
def test_values_of_options(text, value):
    assert repr(parse_value(text)) == repr(value)


def test_predictions(shell):
    # Unsmoothed, no scores 5/14 · 3/5 · 1/5 · 4/5 · 3/5 = 18/875 and yes 9/14 · 2/9 · (3/9)³ = 1/189.
    shell.write("q.csv", QUERY)
    out = shell.out("fit naive-bayes weather.csv --alpha 0 --predict q.csv")
    assert out == f"prediction,P(no),P(yes)\nno,{486 / 611},{125 / 611}\n"
    assert shell.out("fit naive-bayes weather.csv --priors yes=1,no=0 --predict q.csv").endswith(
        "yes,0.0,1.0\n"
    )
    shell.write("d.csv", "x,y\n0,0\n0,0\n0,1\n")
    assert shell.out("fit regression-tree d.csv --predict d.csv") == "prediction\n" + f"{1 / 3}\n" * 3


def test_ties_unrecognised_rows_and_unseen_values_are_reported(shell):
    shell.write("d.csv", "a,b,y\np,u,=1+1\nq,v,z\n")
    shell.write("q.csv", "Title\na,b\nq,v\np,v\nnew,?\nnew,\n")
    notes = [
        "q.csv: the header is on line 2; what stands above it is left out",
        "q.csv: column 'a' has values that were not seen in training: 'new'",
        "q.csv: classes tie, and the first is taken, on line 5, 6",
        "q.csv: unrecognised, as every class scores 0, on line 4",
    ]
    assert shell.out("fit naive-bayes d.csv --alpha 0 --predict q.csv", notes).splitlines() == [
        "prediction,P(=1+1),P(z)",
        "z,0.0,1.0",
        ",0.0,0.0",
        "'=1+1,0.5,0.5",
        "'=1+1,0.5,0.5",
    ]


def test_labels_stay_text_in_a_spreadsheet():
    risky, safe = ["=a", "+a", "-a", "@a", "\ta", "\ra"], ["a=", "-", "-1.5", "+2", 3]
    assert list(map(spreadsheet_text, risky + safe)) == [f"'{text}" for text in risky] + list(map(str, safe))


def test_documents_are_neither_labels_nor_identifiers(shell):
    shell.write("d.csv", "text,y\nOk,a\nok,a\n" + "".join(f"no {i},b\n" for i in range(6)))
    shell.write("q.csv", "text\nOK ok then\n")
    assert shell.out("fit multinomial d.csv --token-pattern 'ok|no|a,b' --predict q.csv").split()[1][0] == "a"
    shell.write("d.csv", "text,y\nx,a\nz,A\n")
    assert "'a' and 'A' differ only in letter case" in shell.error("fit multinomial d.csv")
    assert report(shell, "multinomial d.csv --case keep")["classes"] == ["A", "a"]


def test_a_document_without_a_known_word_gets_a_note(shell):
    shell.write("d.csv", "text,y\n猫が好き,pets\n犬が好き,pets\n電車で行く,travel\n")
    shell.write("q.csv", "text\n猫が好き\n電車で帰る\n")
    note = (
        "q.csv: no word is known in row 2, so the priors decide; "
        "for a script without spaces, --token-pattern '\\w' takes each character as a word"
    )
    assert shell.out("fit multinomial d.csv --predict q.csv", [note]).split()[2].startswith("pets")
    assert (
        shell.out("fit multinomial d.csv --token-pattern '\\w' --predict q.csv")
        .split()[2]
        .startswith("travel")
    )


@pytest.mark.parametrize(
    ("form", "mark"),
    [
        ("text", "outlook = overcast: yes"),
        ("rules", "IF outlook = overcast THEN play = yes"),
        ("dot", "digraph"),
        ("mermaid", "flowchart"),
        ("json", '{"format": "refimpl-tree"'),
    ],
)
def test_tree_formats(shell, form, mark):
    assert shell.out(f"fit id3 weather.csv --format {form}").startswith(mark)


def test_an_identifier_is_pointed_out(shell):
    note = (
        "column 'Day' differs in every row, like an identifier; leave it out with --ignore Day "
        "(ignore=['Day'] in Python)"
    )
    assert report(shell, "id3 play-tennis.csv", [note])["leaves"] == 14
    assert report(shell, "id3 play-tennis.csv --ignore day")["leaves"] == 5


def test_data_options(shell):
    rows = [
        "skip\tthis\tline\tof\tsix\tcells",
        "y\ta,b\tc\td\tn\tx",
        "Łe\t1\t1\t1\t1\t1.000",
        "łe\t2\t2\t2\t2\t-",
    ]
    shell.write("d.txt", "\n".join([*rows, "z\t3\t3\t3\t2\t2.000", "?\t3\t3\t3\t2\t2.000"]), "cp1250")
    options = "--encoding cp1250 --header 2 --decimal , --target y --ignore a,b --ignore c,d --missing -"
    notes = ["1 of 4 rows have no 'y' and are left out"]
    for more in ("--delimiter tab --nominal n", r"--delimiter '\t' --values 'n=1, 2,'"):
        out = shell.out(f"fit cart d.txt {options} --case merge {more} --format json", notes)
        assert '"classes": ["z", "Łe"]' in out
        assert json.loads(out)["attributes"] == [{"name": "n", "values": ["1", "2"]}, {"name": "x"}]
        assert json.loads(out)["nodes"][0]["thresholds"] == [1500]
    assert '"classes": ["z", "Łe"]' in shell.out(f"fit zeror d.txt {options} --case merge --json", notes)


def test_standard_input(shell, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x;y,z\n1;a,b\n2;c,d\n")))
    assert report(shell, "cart - --delimiter ,")["classes"] == ["b", "d"]


@pytest.mark.parametrize(
    ("content", "loss"),
    [
        ("0,1\n2.5,0\n", [[0, 1], [F(5, 2), 0]]),
        ("Straty\n\n0;1;\n2,5;0;\n", [[0, 1], [F(5, 2), 0]]),
        (
            "decision,yes,no\nno,1/3,0\nyes,0,2\n",
            {"no": {"yes": F(1, 3), "no": 0}, "yes": {"yes": 0, "no": 2}},
        ),
        ("Loss,,\n,0,1\n0,0,1\n1,2,0\n", {"0": {"0": 0, "1": 1}, "1": {"0": 2, "1": 0}}),
        ("b,a\n0,1\n2,0\n", {"b": {"b": 0, "a": 1}, "a": {"b": 2, "a": 0}}),
        ("b,a,decided\n0,1/3,b\n2,0,a\n", {"b": {"b": 0, "a": F(1, 3)}, "a": {"b": 2, "a": 0}}),
        (
            "d,a,b\na,0,1\nb,1,0\nask,.5,.5\n",
            {"a": {"a": 0, "b": 1}, "b": {"a": 1, "b": 0}, "ask": {"a": 0.5, "b": 0.5}},
        ),
        ("true,a,ask\na,0,1\n", {"a": {"a": 0}, "ask": {"a": 1}}),
        ("d,1\n1,0\n-1,2\n", {"1": {"1": 0}, "-1": {"1": 2}}),
        ("a\n0\n", {"a": {"a": 0}}),
    ],
)
def test_loss_files(shell, content, loss):
    shell.write("loss.csv", content)
    assert read_loss("loss.csv", "utf-8", None) == loss


SHAPE = "loss.csv: a loss matrix has a row per decision and a column per true class, but this is"
NAME_THEM = "unless it is square, name the classes above it and the decisions beside it"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0,1,2\n1,0,2\n", f"{SHAPE} 2×3; {NAME_THEM}"),
        ("0,1\n1,0\n0.2,0.2\n", f"{SHAPE} 3×2; {NAME_THEM}"),
        ("no\n", f"{SHAPE} 1×1; {NAME_THEM}"),
        (
            ",no,yes\nno,0,1\nyes,1,0\nno,0,2\n",
            "loss.csv: the loss matrix has two rows or two columns of the same name",
        ),
        (
            ",no,yes\nno,0,1\nyess,1,0\n",
            "loss must name each of the classes 'no', 'yes' once, not 'no', 'yess'",
        ),
        (",no,yes\nno,0,1\n\nyes,high,0\n", "loss.csv, line 4: a loss must be a finite number, not 'high'"),
        ("a,b\n0,1\n1,0\n", "loss must name each of the classes 'no', 'yes' once, not 'a', 'b'"),
    ],
)
def test_bad_loss_files(shell, content, message):
    shell.write("loss.csv", content)
    assert shell.error("fit naive-bayes weather.csv --loss loss.csv") == message


def test_a_loss_decides_and_is_reported(shell):
    shell.write("loss.csv", ";no;yes\nno;0;1\nyes;1.000;0\n", "utf-16")
    shell.write("d.csv", "x,play\na,no\na,yes\na,yes\nb,yes\n", "utf-16")
    options = "d.csv --loss loss.csv --encoding utf-16 --decimal , --test d.csv --cv 2"
    figures = report(shell, f"naive-bayes {options}")
    assert (figures["confusion"], figures["mean_loss"]) == ([[1, 3], [0, 0], [0, 0]], 3 / 4)
    figures = report(
        shell, f"zeror {options}", ["zeror does not decide by a loss matrix; --loss only gives the mean loss"]
    )
    assert figures["mean_loss"] == figures["test"]["mean_loss"] == 1000 / 4
    assert figures["cross_validation"]["mean_loss"] > 1


HELP = "; see `refimpl fit id3 --help`"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--alpha 1", f"unrecognized arguments: --alpha 1{HELP}"),
        ("--cv ten", f"argument --cv: expected a number of folds or loo, not 'ten'{HELP}"),
        ("--p-max 1e9999", f"argument --p-max: the value has an exponent beyond ±1000: '1e9999'{HELP}"),
        ("--p-max a=1,a=2", f"argument --p-max: a name stands twice in 'a=1,a=2'{HELP}"),
        ("--json --format dot", f"argument --format: not allowed with argument --json{HELP}"),
        ("--predict q --cv 2", "--predict prints nothing else, so it does not go with --cv"),
        ("--format dot --test t", "--format prints nothing else, so it does not go with --test"),
        ("--test - --loss -", "only one file can come from standard input"),
        ("--predict - --validation -", "only one file can come from standard input"),
        ("--format dot --loss l", "id3 does not decide by a loss matrix, so --loss has no use here"),
        ("--predict weather.csv --loss l", "id3 does not decide by a loss matrix, so --loss has no use here"),
        ("--test absent.csv", "absent.csv: No such file or directory"),
        ("--values play", "--values takes COL=A,B,..., not 'play'"),
        ("--missing yes --missing no", "weather.csv: there are no rows with a target to learn from"),
    ],
)
def test_errors(shell, options, message):
    assert shell.error(f"fit id3 weather.csv {options}") == message


def test_other_errors(shell):
    assert shell.error("fit id3 - --test -") == "only one file can come from standard input"
    assert shell.error("fit naive-bayes weather.csv --format dot") == (
        "--format is for trees, and naive-bayes is not one; try --json"
    )
    assert shell.error("fit j48 weather.csv").startswith("argument MODEL: invalid choice: 'j48'")
