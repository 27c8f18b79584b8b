import csv
import io
import re
import sys
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refimpl import InvalidInput
from refimpl.data import make_table, read_table, text
from spec_tests.unit.data.support import contents, read, refused

CLEAN = "town,temp,class\nŁódź,1.5,yes\nKöln,-2.25,no\nKöln,1200,no\n"
POLISH = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = {"town": ["Łódź", "Köln", "Köln"], "temp": [F(3, 2), F(-9, 4), 1200], "class": ["yes", "no", "no"]}
PLAIN = "to have it numeric, save it as plain numbers"
REMEDY = "pass --header with the header's line number, or --header 0 if none of the files has one"

RESAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "blank lines": "\n" + CLEAN.replace("\n", "\n \n\n"),
    "empty rows at the end": CLEAN + ',,\n\n"","",""\n,\n',
    "quoted TSV": re.sub(r"[^\W\d]+", r'"\g<0>"', CLEAN).replace(",", "\t"),
    "Markdown": re.sub("(?m)^(.+)$", r"| \1 |", CLEAN.replace("\n", "\n---,--:,:--\n", 1)).replace(
        ",", " | "
    ),
    "a rule under the header": CLEAN.replace("\n", "\n----,----,-----\n", 1),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and decimal commas": POLISH,
    "tabs and decimal commas": POLISH.replace(";", "\t"),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"'),
    "thousands points": POLISH.replace("1200", "1.200"),
    "thousands spaces": POLISH.replace("1200", "1\u00a0200,00"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "exponent": POLISH.replace("1200", "1,2E+3"),
    "padding": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "tabs as padding": CLEAN.replace(",", ",\t"),
    "tabs after semicolons": POLISH.replace(";", ";\t"),
    "tabs at the ends": CLEAN.replace("\n", "\t\n"),
    "quotes and padding": CLEAN.replace("Köln", ' "Köln" '),
    "separate accents": CLEAN.replace("ö", "o\u0308", 1),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "separator after the header only": CLEAN.replace("class", "class,"),
    "separator after the rows only": CLEAN.replace("no\n", "no,, \n"),
    "sep line": "sep=;\n" + POLISH,
}


@pytest.mark.parametrize("content", RESAVED.values(), ids=RESAVED)
def test_a_resaved_file_gives_the_clean_result(content):
    table = read(content)
    assert (contents(table), table.notes) == (EXPECTED, ())


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Pogoda\n", 2),
        ("Pogoda;;\n;;\n", 3),
        ("Pogoda, 2016, maj\n", 2),
        ("Autor;Ja\nData;2016\n\n", 4),
        ("Miejsce;Pomiar;\n", 2),
    ],
)
def test_titles_are_left_out_with_a_note(above, line):
    table = read(above + POLISH)
    assert contents(table) == EXPECTED
    assert table.notes == (f"t.csv: the header is on line {line}; what stands above it is left out",)
    assert read(above + POLISH, header=line).notes == ()


def looks_like_data(line, cell):
    return refused(f"t.csv, line {line}: {cell!r} looks like data, not a name; {REMEDY}")


def test_a_header_of_years_is_doubtful_only_above_numbers():
    for title in ("Sales", "Sales,total"):
        content = f"{title}\nshop,2019,2020,class\na,1,2,x\nb,2,3,y\n"
        with looks_like_data(2, "2019"):
            read(content)
        assert read(content, header=2).names == ["shop", "2019", "2020"]
    assert read("shop,2019,class\na,open,x\nb,shut,y\n").names == ["shop", "2019"]


def test_comments_above_the_header_are_left_out():
    table = read("# town, degrees, verdict\n#v2,a,b\n" + CLEAN)
    assert contents(table) == EXPECTED
    assert table.notes == ("t.csv: the header is on line 3; what stands above it is left out",)


def test_a_header_or_a_row_may_start_with_a_hash():
    assert read("# by numpy\n# a,b,c\n1,2,x\n3,4,y\n").names == ["# a", "b"]
    assert read("#,b,c\np,q,x\nr,s,y\n").names == ["#", "b"]
    assert read("text,mood\n#happy,good\n#sad,bad\n").cells(0) == ["#happy", "#sad"]


@pytest.mark.parametrize("lines", ["c\td\td\n\t\tclass", "continuous\tlow high\tdiscrete\n\t\t"])
def test_oranges_header_is_not_taken_for_rows(lines):
    with refused(
        "t.csv: lines 2 and 3 hold Orange's types and roles, not data; "
        "delete them, and pass --target, --nominal and --ignore instead"
    ):
        read(f"age\tpay\tbuys\n{lines}\n30\tlow\tno\n40\thigh\tyes\n")
    assert len(read("cap\tstem\tkind\nc\td\ts\nm\tc\tw\n")) == 2


def test_an_empty_row_among_the_others_is_a_row():
    assert read("a,b,c\n1,x,p\n,,\n\n,\n2,y,q\n,,\n").rows() == [
        (1, "x"),
        (None, None),
        (None, None),
        (2, "y"),
    ]
    assert read('a\n1\n""\n\n2\n""\n', target=None).cells(0) == [1, None, 2]


def test_each_line_of_an_even_tsv_is_a_row():
    texts = ['"Back at five', "Is it, or not?", 'a 17" screen, "new"', '"Hi" he said', 'bye"']
    content = "".join(f"{'ab'[i % 2]}\t{text}\n" for i, text in enumerate(texts))
    assert read(content, target=0, header=0).cells(0) == texts
    assert read("Messages\nlabel\ttext\n" + content, target=0).cells(0) == texts
    with looks_like_data(1, "a"):
        read(content)


def test_quotes_in_an_uneven_tsv():
    assert read('text\tlabel\n"one\ntwo\tthree\tfour"\ta\n').cells(0) == ["one\ntwo\tthree\tfour"]
    with refused("t.csv, line 2: a quotation mark joins the rows up to line 3 into one"):
        read('label\ttext\na\t"one\nb\ttwo"\nc\tthree\tfour\n')


def test_a_quote_that_is_open_at_the_end_is_refused():
    with refused("t.csv, line 3: a quotation mark opens a cell, but none closes it"):
        read('a,b\n1,x\n2,"y\n')


def test_runs_of_blanks_divide_cells_on_request():
    content = 'town    temp class\n "Łódź"\t1.5  yes \nKöln -2.25 no\nKöln  1200 no\n'
    assert contents(read(content, delimiter="space")) == contents(read(content, delimiter=" ")) == EXPECTED
    assert read("a b\nx y\nz w\n").notes == (
        "there is only one column, 'a b'; if blanks divide the cells, pass --delimiter space",
    )


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('"","size","land"\n"oak",2.5,"NA"\n"elm",NA,NA\n"ash",1e+05,"EU"\n', {}),
        ('"";"size";"land"\n"1";2,5;"NA"\n"2";NA;NA\n"3";1e+05;"EU"\n', {}),
        ('"size"\t"land"\n"1"\t2.5\t"NA"\n"2"\tNA\tNA\n"3"\t1e+05\t"EU"\n', {}),
        ('"size" "land"\n"oak" 2.5 "NA"\n"elm" NA NA\n"ash" 1e+05 "EU"\n', {"delimiter": "space"}),
    ],
)
def test_files_that_r_wrote(content, options):
    assert contents(read(content, **options)) == {"size": [F(5, 2), None, 10**5], "land": ["NA", None, "EU"]}


def test_a_bare_na_is_a_word_where_other_words_are_bare():
    assert read('"size","land"\n1,NA\n2,EU\n').labels() == ["NA", "EU"]


def test_pandas_names_for_unnamed_columns():
    assert contents(read(",0,1\n0,1,0\n1,0,2\n2,5,1\n")) == {
        "0": [1, 0, 5],
        "1": ["0", "2", "1"],
    }


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (",,60", "this is"),
        (",7,60", "this is"),
        ("Mean,2.33,20", "'Mean' marks"),
        ("Średnia:,2.3,", "'Średnia:' marks"),
    ],
)
def test_a_last_row_of_sums_or_means_is_refused(last, message):
    with refused(f"t.csv, line 5: {message} a row of totals, which is not data; delete it"):
        read(f"shop,staff,sales\na,1,10\nb,2,20\nc,4,30\n{last}\n")


@pytest.mark.parametrize("last", [",,61", ",8,60", "?,7,60", "d,7,60", "average,9,90"])
def test_other_last_rows_are_data(last):
    assert len(read(f"shop,staff,sales\na,1,10\nb,2,20\nc,4,30\n{last}\n")) == 4


def test_sums_by_chance_are_data():
    assert len(read("a,b,y\n0,0,0\n0,1,1\n1,0,0\n1,1,1\n")) == 4
    assert len(read("a,y\n1,1\n2,2\n3,3\n")) == 3
    assert len(read("a,y\ngood,1\npoor,3\naverage,2\n")) == 3
    assert len(read("a,y\np,1\nq,2\nr,3\n5,6\n")) == 4


@pytest.mark.parametrize("names", ["01", "pq"])
def test_row_names_under_no_name_are_left_out(names):
    table = read(",a,b\n{},x,y\n{},x,z\n".format(*names))
    assert contents(table) == {"a": ["x", "x"], "b": ["y", "z"]}
    assert table.notes == ("t.csv: the unnamed first column names the rows, and is left out",)


@pytest.mark.parametrize(
    ("content", "j", "cells"),
    [
        (",a,b\n1,x,y\n1,x,z\n", 0, [1, 1]),
        (",a,b\n0.5,x,y\n1.5,x,z\n", 0, [0.5, 1.5]),
        ("a,,b\nx,1,y\nw,2,z\n", 1, [1, 2]),
        ("a,,b,c\nx,,y,1\nx,2,y,1\nx,3,y,2\n", 1, [None, 2, 3]),
    ],
)
def test_any_other_unnamed_column_is_kept(content, j, cells):
    table = read(content)
    assert table.cells(j) == cells
    assert table.notes == (f"t.csv: column {j + 1} has no name, and is called 'x{j}'",)


@pytest.mark.parametrize(
    ("content", "cell"),
    [
        ("1.5,a\n2,a\n", "1.5"),
        ("D1,a,?,x\nD2,a,b,x\n", "a"),
        ("0,1\n1,0\n", "0"),
        ("1;2,5;3\n", "1"),
        ("5\n6\n", "5"),
        ("lunch at noon,work\nfree offer,junk\nthe agenda,work\n", "work"),
        ("7.5,odd\n2.5,usual\n1.5,usual\n", "7.5"),
        ("2024-05-01,odd\n2024-05-02,usual\n", "2024-05-01"),
        ("first,rare\n" + "".join(f"t{i},usual\n" for i in range(70)) + "last,rare\n", "rare"),
    ],
)
def test_a_file_without_a_header_does_not_lose_its_first_row(content, cell):
    with looks_like_data(2, cell):
        read("\n" + content)
    assert len(read(content, header=0)) == content.count("\n")
    assert len(read(content, header=1)) == content.count("\n") - 1


def test_headers_that_are_a_little_like_data():
    assert read("0,1,2\n5,6,7\n").names == ["0", "1"]
    assert read("id,name,class\n1,q,class\n", header=1).names == ["id", "name"]
    assert contents(read('"a\n b",c\n1,2\n')) == {"a b": [1], "c": ["2"]}
    assert contents(read("a,b\na,b\n", header=0)) == {"x0": ["a", "a"], "x1": ["b", "b"]}
    assert contents(read("x0,x1\n", header=0)) == {"x0": ["x0"], "x1": ["x1"]}


def test_two_columns_under_export_details_are_ambiguous():
    rows = "a,p\na,r\nd,p\nd,r\na,p\n"
    with refused(f"t.csv: line 1 or line 4 could be the header; {REMEDY}"):
        read("Exported,today\nBy,me\n\nx,y\n" + rows)
    with refused(f"t.csv: line 1 or line 3 could be the header; {REMEDY}"):
        read("Exported,today\n\nx,y\n" + rows)
    for first_rows in ("\nb,q\n" + rows[4:], "b,q\n" + rows, "\nb,p\n" + rows, "\nb,q\nc,p\n" + rows):
        assert read("x,y\n" + first_rows).cells(0)[0] == "b"
    assert read("x,y\na,p\n\nb,q\n" + rows).cells(0)[:2] == ["a", "b"]
    assert read('"x\n",y\nb,q\n' + rows).cells(0)[0] == "b"


def test_odd_headers():
    assert read("a,,c\nx,y,\nx,,z\n,y,z\nx,y,\n").names == ["a", "x1"]
    assert read("a,,c\np,q,r\np,s,t\n").names == ["a", "x1"]
    assert read("Sales\n,a,b\n0,x,y\n1,x,z\n").names == ["a"]
    with looks_like_data(1, "a"):
        read("D1,a,x\nD2,a,x\n")
    with refused("t.csv, line 5: the row that starts with 'p' has 3 cells, but the header has 2"):
        read("a,b\nc,d\ne,f\ng,h\np,q,r\n")
    assert read("x,y\n\nb,q\nb,r\n" + "a,r\nd,r\n" * 3).cells(0)[0] == "b"


def test_delimiters():
    assert read("a\tb\tc\nx,\ty,\tz\n" + "p\tq\tr\n").names == ["a", "b"]
    assert read("a,b\t\t\n1,2\t\t\n").names == ["a"]
    with refused("t.csv, line 2: the row that starts with '1' has 1 cell, but the header has 2"):
        read("a;b\n1\n2\n")
    assert read("a\nx\ty\nz\n", target=None).cells(0) == ["x\ty", "z"]
    assert contents(read("size, cm;class\n1,5;a\n")) == {"size, cm": [F(3, 2)], "class": ["a"]}
    assert contents(read("a;b,c\nx;y,z\n", delimiter=",")) == {"a;b": ["x;y"], "c": ["z"]}
    assert contents(read("sep=,\na;b,c\nx;y,z\n")) == {"a;b": ["x;y"], "c": ["z"]}
    assert contents(read("sep=,\na;b,c\nx;y,z\n", delimiter=";")) == {"a": ["x"], "b,c": ["y,z"]}
    assert contents(read("text\na; b\ntext\nc; d\n", target=None, header=1)) == {
        "text": ["a; b", "text", "c; d"]
    }
    assert read("Title\na;b\n1;2\n").names == ["a"]


def test_documents_keep_their_line_breaks_and_quotes():
    table = read('text,class\r\n"one,\r\n\r\n""two""",a\r\n5" disk\u2028x,b\r\n')
    assert table.cells(0) == ['one,\n\n"two"', '5" disk\u2028x']
    assert read('a,b\nx, "p\nq"  \n').labels() == ["p\nq"]
    with refused("t.csv, line 2: a quotation mark opens a cell, but none closes it"):
        read('a,b\nx, "p\ny,q\n')
    limit = csv.field_size_limit()
    assert read(f"text,class\n{'a' * (limit + 1)},b\n").cells(0) == ["a" * (limit + 1)]
    assert csv.field_size_limit() == limit


def test_a_file_of_many_blocks():
    table = read("x,y\n" + "".join(f"{2 * i},c{i % 3}\n" for i in range(5001)))
    assert table.attributes[0].keys == list(range(0, 10002, 2))
    assert table.labels() == [f"c{i % 3}" for i in range(5001)]


@pytest.mark.parametrize(
    ("content", "options", "values"),
    [
        ("x,y\n1.234,a\n", {}, [F(1234, 1000)]),
        ("x;y\n1,234;a\n", {}, [F(1234, 1000)]),
        ("x;y\n1.234;0.5\n", {}, [F(1234, 1000)]),
        ("x\ty\n1,234\t0,5\n", {}, [F(1234, 1000)]),
        ("x;y;z\n1,234;0,5;0.5\n", {}, [F(1234, 1000)]),
        ("x;y\n1.234;a\n", {"decimal": ","}, [1234]),
        ("x,y\n1.234,a\n", {"decimal": ","}, [1234]),
        ("x;y\n1.234;a\n", {"decimal": "."}, [F(1234, 1000)]),
        ("x;y\n1,234;a\n", {"decimal": "."}, [1234]),
        ("x;y\n0,5;a\n", {"decimal": ","}, [F(1, 2)]),
        ("x;y\n1.234.567;a\n1.234;a\n", {}, [1234567, 1234]),
        ("x;y\n0.234;a\n1.234;a\n", {}, [F(234, 1000), F(1234, 1000)]),
        ("x,y\n1 234,a\n-12\u202f345,a\n", {}, [1234, -12345]),
        ("x;y\n,5;a\n?;a\nNA;a\n;a\n", {}, [F(1, 2), None, None, None]),
        ("x;y\n1,5;a\n-;a\n", {"missing": "-"}, [F(3, 2), None]),
        ("x;y\n1,5;a\na, b;a\nc;a\n", {}, ["1,5", "a, b", "c"]),
    ],
)
def test_decimal_marks(content, options, values):
    assert read(content, **options).cells(0) == values


def doubt(cell):
    return (
        f"t.csv, line 3, column 'x': {cell!r} may have decimals or thousands; "
        "say which mark is decimal, with --decimal . or --decimal ,"
    )


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "t.csv: the file is empty"),
        ("a,b\n1,2\n", {"header": 3}, "t.csv: there is no header on line 3"),
        ("a,b\n\n1,2\n", {"header": 2}, "t.csv: there is no header on line 2"),
        ("a,b,a\n1,2,3\n", {}, "t.csv: 2 columns are named 'a'; give each its own name"),
        (
            'a,b\n"x\ny",2\n\n3\n4,5\n',
            {},
            "t.csv, line 5: the row that starts with '3' has 1 cell, but the header has 2",
        ),
        (
            "a,b\n1,2\n3,4\n5,6,7\n",
            {},
            "t.csv, line 4: the row that starts with '5' has 3 cells, but the header has 2",
        ),
        (
            "x,y\n1,5,a\n2,5,b\n",
            {},
            "t.csv, line 2: the row that starts with '1' has 3 cells, but the header has 2",
        ),
        ('a,b\n1,"x\n2,y\n', {}, "t.csv, line 2: a quotation mark opens a cell, but none closes it"),
        ('a;b\n1;"x\n2;"y\n', {}, "t.csv, line 2: a quotation mark opens a cell, but none closes it"),
        ("a,b\nx,y\na,b\n", {}, "t.csv, line 3: this row repeats the header; delete it"),
        (
            "a;b;c\nx;1;y\nRazem:;1,5;\n",
            {},
            "t.csv, line 3: 'Razem:' marks a row of totals, which is not data; delete it",
        ),
        ('x,y\n5,a\n"1,234",a\n', {}, doubt("1,234")),
        ("x;y\n5;a\n1.234;a\n", {}, doubt("1.234")),
        ("x\ty\n5\t0,5\n1.234\t1\n", {}, doubt("1.234")),
        ('x,y\n5,"0,5"\n1.234,1\n', {}, doubt("1.234")),
        ("x;y\n5;0.5\n1,234;1\n", {}, doubt("1,234")),
        (
            "x;y\n1,5;a\n2.5;a\n3,5;a\n",
            {},
            "t.csv, line 3, column 'x': '2.5' does not fit the column's decimal mark, ','",
        ),
        (
            "x;y\n1;a\n1,5;a\n",
            {"decimal": "."},
            "t.csv, line 3, column 'x': '1,5' does not fit the column's decimal mark, '.'",
        ),
        (
            "my x;y\n1,5;a\n\n2;a\n01.maj;b\n",
            {},
            "t.csv, line 5, column 'my x': '01.maj' stands among numbers; correct it, or pass "
            "--nominal 'my x' (nominal=['my x'] in Python) to make them all labels, "
            "or --missing 01.maj (missing=['01.maj'] in Python)",
        ),
        (
            "x,y\n1,a\n1e999999999,b\n",
            {},
            "t.csv, line 3, column 'x': the cell has an exponent beyond ±1000: '1e999999999'",
        ),
        (f"x,y\n{'1' * 1001},b\n", {}, "t.csv, line 2, column 'x': the cell has more than 1000 digits"),
        (
            "x,y\nsun,a\nSun,a\nsun,b\n",
            {},
            "t.csv, line 3, column 'x': 'Sun' and 'sun' differ only in letter case; "
            "pass --case merge or --case keep (case= in Python)",
        ),
        (
            "x,y\na,1\nb,1.0\nc,1\n",
            {},
            "t.csv, line 3, column 'y': '1.0' and '1' differ only in how they are typed; "
            "pass --case merge or --case keep (case= in Python)",
        ),
        ("a,b\n1,2\n", {"target": "c"}, "t.csv: target: there is no column 'c', only 'a', 'b'"),
        (
            "a,b\nx,y\nŁ,z\n".encode("cp1250"),
            {},
            "t.csv, line 3: the text is not utf-8; save it as CSV (UTF-8), or pass its --encoding, "
            "such as cp1250 (Polish Windows), cp1252 (German or English Windows) or utf-16",
        ),
        (
            "a,b\r\nx\0,y\n\0",
            {},
            "t.csv, line 2: there is a NUL character; save a workbook as CSV (UTF-8) or, "
            "if the file is UTF-16, pass --encoding utf-16",
        ),
        ("a", {"encoding": "ansi1"}, "there is no text encoding named 'ansi1'"),
        ("a", {"delimiter": ";;"}, "delimiter must be one character, 'tab' or 'space', not ';;'"),
        ("a", {"delimiter": '"'}, "delimiter must be one character, 'tab' or 'space', not '\"'"),
        ("a", {"delimiter": 1}, "delimiter must be one character, 'tab' or 'space', not 1"),
        ("a", {"decimal": ";"}, "decimal must be '.' or ',', not ';'"),
        ("a", {"header": -1}, "header must be a line number, or 0 for none, not -1"),
        ("a", {"header": True}, "header must be a line number, or 0 for none, not True"),
    ],
)
def test_errors_name_the_place_and_the_cause(content, options, message):
    with refused(message):
        read(content, **options)


@pytest.mark.parametrize("content", ["a,b\nx,1\ntotal,y\n", "a,b\ntotal,1\ntotal,2\n", "a,b\ntotal,1\n"])
def test_total_may_be_a_label(content):
    assert read(content).cells(0)[-1] == "total"


def test_options_reach_the_table():
    table = read("a,b,c,d\n1,Yes,9,lo\n2,yes,10,hi\n", target="c", nominal="a", ignore="d", case="keep")
    assert [column.values for column in table.columns] == [("1", "2"), ("Yes", "yes"), ("9", "10")]
    assert read("a,b\nYes,lo\nyes,hi\n", case="merge", values={"b": ["lo", "hi"]}).target.values == (
        "lo",
        "hi",
    )


def test_classes_in_a_file_are_sorted_by_size_and_may_be_missing():
    assert read("x,y\na,10\nb,9\nc,NA\n").target.values == ("9", "10")
    assert read("x,y\na,10\nb,9\nc,p\nd,q\ne,r\n").target.values == ("9", "10", "p", "q", "r")


def test_documents_may_differ_only_in_case():
    def column(n_values, n_rows):
        cells = ["ok", "OK", *(f"t{i}" for i in range(n_values - 2))]
        return "x,y\n" + "".join(f"{cell},c\n" for cell in cells + ["ok"] * (n_rows - n_values))

    assert len(read(column(51, 101)).schema[0].values) == 51
    assert len(read(column(51, 101), case="merge").schema[0].values) == 50
    for content in (column(50, 50), column(51, 102)):
        with pytest.raises(InvalidInput, match="letter case"):
            read(content)


def notes(cells):
    return read("x,y\n" + "".join(f"{cell},{i % 2}\n" for i, cell in enumerate(cells))).notes


def test_identifiers_are_pointed_out():
    note = (
        "column 'x' differs in every row, like an identifier; leave it out with --ignore x "
        "(ignore=['x'] in Python)"
    )
    assert notes("abcdefgh") == notes(range(8)) == notes(range(1, 9)) == (note,)
    assert notes(range(1001, 1009)) == notes([*range(7), 9]) == notes([3, 1, 2, 8, 7, 5, 6, 4]) == (note,)
    assert "identifier" in read("UserID,y\n" + "".join(f"{i**5},{i % 2}\n" for i in range(8))).notes[0]
    for cells in ("abcdefg", "abcdefgg", "abcdefg?", range(0, 24, 3), [0, *range(7)], [0.5, *range(7)]):
        assert notes(cells) == ()


def test_other_notes():
    assert notes("??") == ("column 'x' is empty",)
    assert read("x,y\n").notes == ()
    assert notes(["NA", "EU"]) == (
        "column 'x' has 'NA' as a label; if it means missing, pass --missing NA (missing=['NA'] in Python)",
    )
    assert notes([f"{i % 8} kg" for i in range(9)]) == (
        "column 'x' is nominal, since its numbers have units, as in '0 kg'; " + PLAIN,
    )
    assert notes([f"${i % 8}" for i in range(9)]) == (
        "column 'x' is nominal, since its numbers have units, as in '$0'; " + PLAIN,
    )
    assert notes([f"{i % 7} kg" for i in range(9)]) == notes([f"{i % 8} horses" for i in range(9)]) == ()
    assert read("x,y\n" + "".join(f"{i % 8},{i % 2}\n" for i in range(9)), nominal="x").notes == ()
    assert read("x,y\n1,a\n").notes == ("the target 'y' has only one value; is it the right column?",)


def test_sources(tmp_path, monkeypatch):
    path = tmp_path / "pogoda ł.csv"
    path.write_text(POLISH, encoding="utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    tables = [read_table(path, encoding="utf-16"), read_table("-"), read_table(io.StringIO(CLEAN))]
    assert list(map(contents, tables)) == [EXPECTED] * 3
    for stream in (None, io.StringIO()):
        monkeypatch.setattr(sys, "stdin", stream)
        with refused("standard input: the file is empty"):
            read_table("-")
    with refused("the file: the file is empty"):
        read_table(io.StringIO())
    with refused(f"{path}x: No such file or directory"):
        read_table(f"{path}x")
    with refused("expected a path or an open file, not a list; for data in Python, use make_table"):
        read_table([])


def test_limits(tmp_path, monkeypatch):
    assert (text.MAX_FILE_BYTES, text.MAX_CELLS, text.MAX_CELL_LENGTH) == (1024**3, 10**8, 10**7)
    path = tmp_path / "t.csv"
    path.write_text("a,b\n1,x\n2,y\n")
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 12)
    monkeypatch.setattr(text, "_BLOCK_BYTES", 5)
    monkeypatch.setattr(text, "MAX_CELLS", 4)
    monkeypatch.setattr(text, "MAX_CELL_LENGTH", 2)
    assert len(read_table(path)) == 2
    with refused("t.csv, line 2: a cell is past the limit of 2 characters"):
        read("a,b\n123,x\n")
    with refused("t.csv: the table is past the limit of 4 cells"):
        read("a\n1\n2\n3\n4\n5\n")
    with refused("t.csv: the file is past the limit of 12 bytes"):
        read("a" * 13)
    path.write_text("a" * 13)
    with refused(f"{path}: the file is past the limit of 12 bytes"):
        read_table(path)


@given(st.text('a1,;."\n \t?-@{}%', max_size=30), st.sampled_from(["", "@attribute a {a,1}\n@data\n"]))
def test_any_text_gives_a_table_or_a_clear_error(content, start):
    try:
        table = read(start + content)
    except InvalidInput as error:
        assert str(error).startswith("t.csv")
    else:
        assert {len(column) for column in table.columns} == {len(table)}


@pytest.mark.parametrize(
    "cells", [("10%", "5%"), ("1 200,50 zł", "3 zł"), ("1.200,50 €", "9 €"), ("-$5", "$7"), ("18°C", "9°C")]
)
def test_a_few_cells_in_a_spreadsheets_number_format_are_pointed_out(cells):
    table = read(f"x;y\n{cells[0]};a\n{cells[1]};b\n")
    note = f"column 'x' is nominal, since its numbers have units, as in {min(cells)!r}; {PLAIN}"
    assert table.notes == (note,)


def test_ordinals_and_ranges_have_no_units():
    assert notes(["1st", "2nd", "3rd"]) == notes(["0-10%", "10-20%"]) == notes(["5%", "high"]) == ()


def test_a_frame_is_no_file():
    import pandas

    with refused("expected a path or an open file, not a DataFrame; for data in Python, use make_table"):
        read_table(pandas.DataFrame({"x": [1, 2]}))
    with refused("expected a path or an open file, not a float"):
        read_table(1.5)


def test_only_a_delimited_file_leaves_the_type_of_its_numbers_undeclared():
    table = read_table(io.StringIO("free,class\n1,spam\n0,ham\n"))
    arff = read_table(io.StringIO("@attribute free numeric\n@attribute c {a}\n@data\n1,a\n"))
    assert table.attributes[0].inferred and table.take([1]).attributes[0].inferred
    assert not arff.attributes[0].inferred
    assert not make_table([[1], [0]]).attributes[0].inferred


@pytest.mark.parametrize("row", ["--,--", "---,+", ",---"])
def test_a_first_row_with_dashes_for_labels_is_no_rule(row):
    assert len(read(f"x,y\n{row}\n+,+\n")) == 2
