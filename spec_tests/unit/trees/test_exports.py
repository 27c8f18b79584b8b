"""A tree as text, rules, DOT and Mermaid."""

import html
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import refimpl as ri
from refimpl.data import Attribute
from refimpl.explanation.tree_labels import rounded_text, threshold_text
from refimpl.explanation.tree_printing import escape_mermaid
from spec_tests.unit.trees.test_json import STORED

AWKWARD = ['say "hi" \\N \\', "<b>R&amp;D</b>", "two\nlines", "{a|b} [c] `d` $$e$$ *f* fa:fa-g #35; żółć"]


def awkward_tree():
    rows = [{AWKWARD[0]: value} for value in AWKWARD]
    return ri.ID3().fit(ri.make_table(rows, AWKWARD))


def test_text():
    assert ri.tree_text(ri.load_tree(STORED)).splitlines() == [
        "outlook = overcast: yes (4 rows)",
        "outlook in {rainy, sunny} or missing",
        "|   humidity <= 70: yes (2 rows)",
        "|   humidity in (70, 82.5]",
        "|   |   wind < 1/3: yes (1 row)",
        "|   |   wind >= 1/3: no (3 rows, 1 wrong)",
        "|   humidity > 82.5: no (4 rows, 1 wrong)",
        "|   humidity is missing: no (1 row)",
        "outlook = fog: yes (0 rows)",
    ]


def test_text_cut_to_a_depth_says_so():
    model = ri.load_tree(STORED)
    assert ri.tree_text(model, 0) == "all rows: yes (15 rows, 6 wrong) [9 more nodes not shown]"
    assert ri.tree_text(model, max_depth=1).splitlines() == [
        "outlook = overcast: yes (4 rows)",
        "outlook in {rainy, sunny} or missing: no (11 rows, 5 wrong) [6 more nodes not shown]",
        "outlook = fog: yes (0 rows)",
    ]
    with pytest.raises(ri.InvalidInput, match=r"^max_depth must be a whole number, 0 or more, not -1$"):
        ri.tree_text(model, -1)


def test_rules():
    start = "IF (outlook in {rainy, sunny} or missing) AND humidity"
    assert ri.tree_rules(ri.load_tree(STORED)).splitlines() == [
        "IF outlook = overcast THEN play = yes (4 rows)",
        f"{start} <= 70 THEN play = yes (2 rows)",
        f"{start} in (70, 82.5] AND wind < 1/3 THEN play = yes (1 row)",
        f"{start} in (70, 82.5] AND wind >= 1/3 THEN play = no (3 rows, 1 wrong)",
        f"{start} > 82.5 THEN play = no (4 rows, 1 wrong)",
        f"{start} is missing THEN play = no (1 row)",
        "IF outlook = fog THEN play = yes (0 rows)",
    ]


@pytest.mark.parametrize(
    ("learner", "cells", "labels", "conditions"),
    [
        (ri.CART(), [0, 1, 2, 3], "abab", ["x0 <= 0.5", "x0 in (0.5, 1.5]", "x0 in (1.5, 2.5]", "x0 > 2.5"]),
        (ri.CART(), [0, 1, 2, 2], "abcc", ["x0 <= 0.5", "x0 in (0.5, 1.5]", "x0 > 1.5"]),
        (ri.CART(), [0, 1, 1, None], "abbc", ["x0 <= 0.5", "x0 is missing", "x0 > 0.5"]),
        (ri.CART(), [0, 1, None], "aab", ["x0 is known", "x0 is missing"]),
        (ri.CART(), ["p", "q", "r", "r", None], "abccb", ["x0 = p", "(x0 = q or missing)", "x0 = r"]),
        (ri.OneR(1), [0, 2, 4], "aba", ["x0 < 1", "x0 in [1, 3)", "x0 >= 3"]),
        (ri.OneR(), ["p", None], "ab", ["x0 = p", "x0 is missing"]),
        (ri.ZeroR(), [0, 1], "ab", ["true"]),
    ],
)
def test_a_rule_joins_its_tests_of_one_attribute(learner, cells, labels, conditions):
    rules = ri.tree_rules(learner.fit([[cell] for cell in cells], list(labels))).splitlines()
    assert [rule[3:].split(" THEN ")[0] for rule in rules] == conditions


def test_means_and_fractions_of_rows():
    model = ri.RegressionTree(max_depth=1).fit([[0], [0], [0], [1]], [0, 0, 1, 100_000_001.5])
    assert ri.tree_text(model) == "x0 <= 0.5: 0.333333 (3 rows)\nx0 > 0.5: 100000001.5 (1 row)"
    assert 'fillcolor="#eeeeee"' in ri.tree_dot(model)
    model = ri.C45().fit([["p"]] * 2 + [["q"]] * 4 + [[None]], list("aabbbbb"))
    assert ri.tree_text(model) == "x0 = p: a (2.33333 rows, 0.333333 wrong)\nx0 = q: b (4.66667 rows)"


@pytest.mark.parametrize(
    ("value", "text"),
    [("1e4/3", "3333.33"), ("-1e5/3", "-33333.33"), ("1e20/3", "3.3333333333333333e+19"), ("1e-9", "1e-9")],
)
def test_rounded_numbers(value, text):
    assert rounded_text(ri.rational(value)) == text


@pytest.mark.parametrize(
    "text",
    [
        "0",
        "-1200",
        "0.30000000000000002",
        "0.000001",
        "2.55e-7",
        "1" + "0" * 20,
        "1.25e+21",
        "0.0009765625",
        "-2/7",
    ],
)
def test_a_threshold_is_never_rounded(text):
    assert threshold_text(Fraction(text), Attribute("x")) == text


def test_dot():
    assert ri.tree_dot(ri.load_tree(STORED), max_depth=1).splitlines() == [
        "digraph tree {",
        "  graph [ordering=out];",
        '  node [shape=box, fontname="Helvetica"];',
        '  edge [fontname="Helvetica", fontsize=12];',
        r'  n0 [label="outlook\nno: 6, yes: 9"];',
        r'  n1 [label="yes\nno: 0, yes: 4", style="rounded,filled", fillcolor="#bbe1f6"];',
        '  n0 -> n1 [label=" = overcast "];',
        r'  n2 [label="no\nno: 6, yes: 5\n6 more nodes not shown", style="rounded,filled", fillcolor="#f5d999"];',  # noqa: E501
        '  n0 -> n2 [label=" in {rainy, sunny} or missing "];',
        r'  n3 [label="yes\nno: 0, yes: 0", style="rounded,filled", fillcolor="#bbe1f6"];',
        '  n0 -> n3 [label=" = fog "];',
        "}",
    ]


def test_mermaid():
    model = ri.CART(max_depth=1).fit([[-2], [-1], [0]], ["a", "b", "a"])
    assert ri.tree_mermaid(model).splitlines() == [
        "flowchart TD",
        '  n0["x0<br/>a#58; 2, b#58; 1"]',
        '  n0 -->|"#60;= -1.5"| n1("a<br/>a#58; 1, b#58; 0")',
        "  style n1 fill:#f5d999,color:#000",
        '  n0 -->|"#62; -1.5"| n2("a<br/>a#58; 1, b#58; 1")',
        "  style n2 fill:#f5d999,color:#000",
    ]
    assert "2 more nodes not shown" in ri.tree_mermaid(model, 0)


def test_users_text_cannot_add_a_line_or_end_a_label():
    model = awkward_tree()
    assert len(ri.tree_text(model).splitlines()) == len(ri.tree_rules(model).splitlines()) == 4
    labels = ri.tree_mermaid(model).replace("<br/>", "").split('"')[1::2]
    assert len(labels) == 9
    assert not set("".join(labels)) & set("<>&`$*:|[]{}\\\n")
    assert escape_mermaid("1. a_b - c) -5 ż") == "1#46; a#95;b #45; c#41; -5 ż"
    assert escape_mermaid("wind direction LR") == "wind direction#32;LR"


def test_mermaid_finds_no_maths_icon_or_line_break_once_it_has_decoded_a_label():
    decoded = html.unescape(escape_mermaid(r"$$$x$$ fa:fa-car \n").replace("#", "&#"))
    assert not re.search(r"\$\$|:fa-|\\n", decoded)
    assert decoded.replace("\N{WORD JOINER}", "") == r"$$$x$$ fa:fa-car \n"


@pytest.mark.filterwarnings("error")
def test_a_tree_that_mermaid_would_refuse_gets_a_warning():
    def fan(n, name="v"):
        return ri.ID3().fit([f"{name}{i}" for i in range(n)], [i % 2 for i in range(n)])

    assert ri.tree_mermaid(fan(500)).count("-->") == 500
    for model in fan(501), fan(50, "v" * 1000):
        with pytest.warns(UserWarning, match="at most 500 edges and 50,000 characters"):
            ri.tree_mermaid(model)


def test_of_many_classes_a_box_names_the_largest():
    def root(labels):
        return ri.tree_dot(ri.ZeroR().fit([0] * len(labels), list(labels))).split('"')[5]

    assert root("abbcdeefgg") == r"b\na: 1\nb: 2\ne: 2\ng: 2\n3 others: 3"


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz: apt-get install graphviz")
def test_graphviz_draws_users_text_as_it_is():
    dot = ri.tree_dot(awkward_tree()).encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, check=True).stdout
    drawn = {text.text.strip() for text in ElementTree.fromstring(svg).iterfind(".//{*}text")}
    spelt = [text.replace("\n", "\\n") for text in AWKWARD]
    assert drawn == {
        *spelt,
        *(f"= {text}" for text in spelt),
        *(f"{text}: {n}" for text in spelt for n in (0, 1)),
    }
