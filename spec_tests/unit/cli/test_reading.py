"""What `fit` makes of its training, test, query and loss files."""

import json

import pytest

import refimpl as ri
from refimpl.cli.options import read_loss

STEP = "x,y\n10,1\n20,1\n30,2\n40,2\n"
CLASS_FIRST = "up,1,8,70\nup,2,9,90\ndown,8,1,80\ndown,9,2,60\n"


def test_fit_begins_by_saying_what_it_read(shell):
    shell.write("d.csv", "a,b,c,d,y\n1,p,2024-01-01,q,0.5\n2,q,2024-01-02,p,1.5\n")
    line = "Read 2 rows, 4 attributes (1 date, 2 nominal, 1 numeric) and the target 'y' (numeric).\n"
    assert shell.run("fit regression-tree d.csv")[1].startswith(line + "\nRegressionTree()")
    for option in ("--json", "--format dot", "--predict d.csv"):
        _, out, err = shell.run(f"fit regression-tree d.csv {option}")
        assert (err, "Read 2" in out) == (line, False)


def test_messages_without_a_header_and_with_stray_quotes(shell):
    shell.write(
        "sms", 'ham\t"Late, sorry\nspam\tWin a 50" TV\nham\tok\nspam\t"Free" entry, now\nham\tSee you\n'
    )
    assert "--header 0" in shell.error("fit multinomial sms")
    _, out, _ = shell.run("fit multinomial sms --header 0 --target x0")
    assert out.startswith("Read 5 rows, 1 attribute (1 text) and the target 'x0' (2 classes).")


def test_one_column_points_to_the_delimiter(shell):
    shell.write("d.txt", STEP.replace(",", "  "))
    assert shell.error("fit cart d.txt") == (
        "d.txt: there is only one column, 'x y'; if blanks divide the cells, pass --delimiter space"
    )
    assert json.loads(shell.out("fit cart d.txt --delimiter space --json"))["rows"] == 4


def predictions(shell, command):
    return [line.split(",")[0] for line in shell.out(f"fit {command} --predict q.csv").splitlines()[1:]]


@pytest.mark.parametrize("queries", ["?,1,9,5\n?,9,1,5\n", "1,9,5\n9,1,5\n", "1,9\n9,1\n"])
def test_columns_without_a_header_match_by_position(shell, queries):
    shell.write("d.csv", CLASS_FIRST)
    shell.write("q.csv", queries)
    assert predictions(shell, "cart d.csv --header 0 --target x0 --ignore x3") == ["up", "down"]


def test_queries_of_another_width_are_refused(shell):
    shell.write("d.csv", CLASS_FIRST)
    shell.write("q.csv", "1\n")
    assert shell.error("fit cart d.csv --header 0 --target x0 --predict q.csv") == (
        "q.csv: a row has 1 cell, but the model takes 'x1', 'x2', 'x3' of 4 columns"
    )


def test_columns_without_a_header_do_not_shift_in_python(shell):
    def table(content, **options):
        shell.write("t.csv", content)
        return ri.read_table("t.csv", header=0, **options)

    model = ri.CART().fit(table(CLASS_FIRST, target="x0", ignore="x3"))
    assert list(model.predict(table("1,9\n9,1\n", target=None))) == ["up", "down"]
    assert list(model.predict(table("up,9,1\n", target="x0"))) == ["down"]
    with pytest.raises(ri.InvalidInput, match="unclear whether 'x0' is their target"):
        model.predict(table("1,9,5\n", target=None))
    model = ri.CART().fit(table("5,1,up\n6,9,down\n", ignore="x0"))
    assert list(model.predict(table("9,1\n", target=None))) == ["up"]


def test_every_row_of_a_query_file_gets_a_prediction(shell):
    shell.write("d.csv", "x,z,y\n1,0,a\n2,0,a\n3,0,b\n")
    shell.write("q.csv", "x,z\n3,0\n,\n\n3,0\n,\n")
    assert predictions(shell, "cart d.csv") == ["b", "a", "b"]


def test_na_among_numbered_classes_is_missing_in_a_test_file(shell):
    shell.write("d.csv", STEP)
    shell.write("t.csv", "x,y\n10,1\n25,NA\n40,2\n")
    out = shell.out("fit cart d.csv --test t.csv", ["1 of 3 rows have no 'y' and are left out"])
    assert "Test rows: 2 of 2 correct" in out


def test_a_test_file_needs_a_known_class(shell):
    shell.write("d.csv", STEP)
    shell.write("t.csv", "x,y\n10,one\n40,two\n")
    assert shell.error("fit cart d.csv --test t.csv") == (
        "t.csv: no test row has one of the model's classes, '1', '2'; 'y' is 'one', 'two' there"
    )


@pytest.mark.parametrize("corner", ["true \\ predicted", "Actual", "truth/decision", "class \\ decided"])
def test_a_loss_file_may_have_a_row_per_true_class(shell, corner):
    shell.write("loss.csv", f"# costs, in euros\n{corner},ill,well\nwell,2,0\n,,\nill,0,9\n")
    assert read_loss("loss.csv", "utf-8", None) == {
        "ill": {"ill": 0, "well": 2},
        "well": {"ill": 9, "well": 0},
    }


def test_many_whole_numbers_as_classes_get_a_note(shell):
    shell.write("d.csv", "x,score\n" + "".join(f"{i % 5},{7 * i}\n" for i in range(21)))
    note = (
        "the 21 numbers of the target 'score' are taken as classes; to predict a number, use regression-tree"
    )
    shell.out("fit cart d.csv", [note])
    shell.out("fit cart d.csv --nominal score")
    shell.out("fit regression-tree d.csv")
