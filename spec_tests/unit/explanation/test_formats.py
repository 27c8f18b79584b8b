"""One small document in each of the four formats, and users' text in them."""

import json
import re
from fractions import Fraction

import pytest
from markdown_it import MarkdownIt

import refimpl as ri
from refimpl.explanation.document import (
    ROUNDED,
    Bullets,
    Equation,
    Figure,
    Heading,
    Listing,
    Paragraph,
    Table,
    name,
)
from refimpl.explanation.formats import latex, markdown
from refimpl.explanation.formats.tex import typeset
from refimpl.formulas.catalogue import FORMULAS
from spec_tests.unit.explanation.reading import AWKWARD, awkward_table
from spec_tests.unit.formulas.samples import sample_arguments

THIRD = Fraction(1, 3)
DOCUMENT = ri.Explanation(
    "A title",
    [
        Heading("One"),
        Heading("Two", 2),
        Paragraph("Some\nwords."),
        Bullets(["a", "b"]),
        Listing(["x", "|   ```"]),
        Equation([f"P({name('no')})", "1/3", f"0.33{ROUNDED}"], THIRD),
        Equation([f"H({name('a_b')}) < #c"]),
        Table(["天气", "p"], [["sunny", Figure("0.33", THIRD)]]),
    ],
)


def test_text():
    assert (
        DOCUMENT.text()
        == repr(DOCUMENT)
        == (
            "A title\n=======\n\nOne\n---\n\nTwo\n···\n\nSome\\nwords.\n\n- a\n- b\n\n  x\n  |   ```\n\n"
            "  P(no) = 1/3 ≈ 0.33\n  H(a_b) < #c\n\n"
            "  天气      p\n  -----  ----\n  sunny  0.33"
        )
    )


def test_markdown():
    assert (
        DOCUMENT.markdown()
        == DOCUMENT._repr_markdown_()
        == (
            "# A title\n\n## One\n\n### Two\n\nSome<span>&#92;</span>nwords.\n\n- a\n- b\n\n"
            "````text\nx\n|   ```\n````\n\n"
            "$P(\\text{no})$ $\\displaystyle = \\frac{1}{3}$ $\\approx 0.33$\n\nH(a_b) < \\#c\n\n"
            "| 天气 | p |\n| :-- | --: |\n| sunny | 0.33 |"
        )
    )


def test_latex():
    preamble, body = DOCUMENT.latex().split("\\begin{document}\n\n")
    assert preamble.startswith("\\documentclass[a4paper]{article}")
    assert body.split("\n\n") == [
        r"{\LARGE\bfseries A title\par}",
        r"\section{One}",
        r"\subsection{Two}",
        r"Some\textbackslash{}nwords.",
        "\\begin{itemize}\\setlength{\\parskip}{0pt}\n\\item a\n\\item b\n\\end{itemize}",
        "\\smallskip\n\\treeline{x}\n\\treeline{\\textbar{}\\ \\ \\ " + r"\textasciigrave{}" * 3 + "}",
        "\\step{P(\\text{no})\n  \\allowbreak = \\frac{1}{3}\n  \\allowbreak \\approx 0.33}",
        r"\step{H(\text{a\_b}) < \#c}",
        "\\shorttable{\\begin{tabular}{lr}\n\\hline\n\\foreign{天}{5929}\\foreign{气}{6C14} & p \\\\\n"
        "\\hline\nsunny & 0.33 \\\\\n\\hline\n\\end{tabular}}",
        "\\ifPDFTeX\n\\emph{pdfLaTeX shows the letters that it lacks as code points. "
        "XeLaTeX and LuaLaTeX can set them.}\n\\fi",
        r"\end{document}",
    ]


def test_json():
    third = {"exact": "1/3", "decimal": "0.33333333333333333", "double": 1 / 3}
    assert json.loads(json.dumps(DOCUMENT.json())) == {
        "format": "refimpl-explanation",
        "version": 1,
        "title": "A title",
        "blocks": [
            {"type": "heading", "text": "One", "level": 1},
            {"type": "heading", "text": "Two", "level": 2},
            {"type": "paragraph", "text": "Some\nwords."},
            {"type": "bullets", "items": ["a", "b"]},
            {"type": "listing", "lines": ["x", "|   ```"]},
            {
                "type": "equation",
                "name": "P(no)",
                "text": "P(no) = 1/3 ≈ 0.33",
                "latex": r"P(\text{no}) = \frac{1}{3} \approx 0.33",
                "value": third,
            },
            {
                "type": "equation",
                "name": "H(a_b) < #c",
                "text": "H(a_b) < #c",
                "latex": r"H(\text{a\_b}) < \#c",
                "value": None,
            },
            {"type": "table", "header": ["天气", "p"], "rows": [["sunny", {"text": "0.33", **third}]]},
        ],
    }


@pytest.mark.parametrize(
    ("side", "tex"),
    [
        ("a + b · c / d − e", r"a + \frac{b \cdot c}{d} - e"),
        ("Σₖ Πₗ xₗ / (N·h)", r"\frac{\sum_{k} \prod_{l} x_{l}}{N \cdot h}"),
        ("Σᵢ (O − E)² / Eᵢ", r"\sum_{i} \frac{{(O - E)}^{2}}{E_{i}}"),
        ("gᵢ / Σ gⱼ", r"\frac{g_{i}}{\sum g_{j}}"),
        ("mᵀ Σ⁻¹ x − ln |Σ|", r"m^{T} \Sigma^{-1} x - \ln \vert\Sigma\vert"),
        ("√σ² · 2.5e-7 · x^(1/n)", r"\sqrt{\sigma^{2}} \cdot 2.5 \times 10^{-7} \cdot x^{\frac{1}{n}}"),
        ("P(A | B) + Σx", r"P(A \mid B) + \Sigma x"),
        ("#(rows of class j)", r"\#(\text{rows of class }j)"),
        ("⟦1, 2; 3, 4⟧", r"\begin{pmatrix} 1 & 2 \cr 3 & 4 \end{pmatrix}"),
        ("⌊1/2⌋", r"\left\lfloor \frac{1}{2}\right\rfloor "),
    ],
)
def test_typesetting(side, tex):
    assert typeset(side, str) == tex


def test_a_long_sum_may_break_inside_its_brackets():
    assert typeset(f"({' + '.join(['1/2'] * 15)})", str).startswith(r"\biggl(")


def lines_of(*blocks):
    return ri.Explanation("", blocks).text().strip("\n").split("\n")


def test_a_long_equation_breaks_outside_brackets_and_hangs():
    terms = ["(1000 − 2000)"] * 7
    assert lines_of(Equation(["x", " + ".join(terms), "1"])) == [
        f"  x = {' + '.join(terms[:6])}",
        f"      + {terms[0]}",
        "    = 1",
    ]
    assert lines_of(Equation(["x" * 90, "y" * 120])) == ["  " + "x" * 90, "      = " + "y" * 120]


def test_a_wide_table_comes_in_panels_and_a_long_cell_wraps():
    table = Table(["k", "a" * 45, "b" * 45, "cc"], [["r", "word " * 12, "1", "2"]])
    assert [line.split() for line in lines_of(table) if "-" not in line] == [
        ["k", "a" * 45, "b" * 45],
        ["r", *["word"] * 9, "1"],
        ["word"] * 3,
        [],
        ["k", "cc"],
        ["r", "2"],
    ]


def test_in_latex_a_long_table_breaks_and_a_long_cell_wraps():
    def source(*cells):
        return ri.Explanation("", [Table(["k"], [[cell] for cell in cells])]).latex()

    assert r"\begin{tabular}{l}" in source(*["x" * 41] * 25)
    assert r"\begin{longtable}{l}" in source(*"x" * 26)
    assert r"\begin{tabular}{>{\raggedright\arraybackslash}p{0.42\linewidth}}" in source("x" * 42)


def test_latex_needs_only_the_packages_that_every_install_has():
    """amsmath, graphics and tools are parts of LaTeX, and texlive-latex-base has geometry and iftex."""
    for_pdflatex = re.sub(r"(?s)\\else.*?\n\\fi|\\IfFileExists.*?\n", "", DOCUMENT.latex())
    packages = ",".join(re.findall(r"\\usepackage(?:\[.*?\])?\{(.*?)\}", for_pdflatex)).split(",")
    assert " ".join(sorted(packages)) == "amsmath array color fontenc geometry graphicx iftex longtable"


def test_latex_draws_a_tree_and_lists_it_only_if_it_is_too_large_to_draw():
    def source(n):
        model = ri.ID3().fit([f"v{i}" for i in range(n)], [i % 2 for i in range(n)])
        return ri.explain(model, levels=0).latex().partition(r"\begin{document}")[2]

    assert [(source(n).count(r"\framebox"), source(n).count(r"\treeline")) for n in (3, 30)] == [
        (4, 0),
        (1, 30),
    ]
    assert r"\centred{x0\\0: 2, 1: 1}" in source(3)


def test_latex_escapes():
    assert latex.escape('[*]--~^"<') == (
        r"{[}{*}{]}-\kern0pt{}-\textasciitilde{}\textasciicircum{}\textquotedbl{}\ensuremath{<}"
    )
    assert latex.escape("z\N{COMBINING DOT ABOVE}" + "x" * 34) == "ż" + "x" * 29 + r"\allowbreak{}xxxxx"


PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def texts_in(source):
    """The text of each paragraph, heading and cell, as a Markdown parser sees it. All of it must be plain."""
    texts = []
    for inline in (token for token in PARSER.parse(source) if token.type == "inline"):
        parts = [child for child in inline.children if child.content not in ("<span>", "</span>")]
        assert {part.type for part in parts} <= {"text"}, inline.content
        texts.append("".join(part.content for part in parts))
    return texts


@pytest.mark.parametrize("text", [*AWKWARD, "> q", "+ 1", "2) b", "===", "# h #", "a_", "&#36;", "a\\"])
def test_users_text_stays_text_in_markdown(text):
    blocks = [Heading(text), Paragraph(text), Bullets([text]), Table([text], [[text]])]
    source = markdown.render_blocks(blocks)
    assert texts_in(source) == [text] * 5
    assert not re.search(r"[$@]|://|www\.|:tada", source)


def formulas_in(source):
    return re.findall(r"\$[^$]*\$", re.sub(r"(?s)(`{3,})text\n.*?\n\1", "", source))


def solutions():
    table = awkward_table()
    yield from (ri.explain(m.fit(table), table.rows()[0]) for m in (ri.NaiveBayes(), ri.ID3(max_depth=1)))
    yield from (ri.explain(f, *sample_arguments(name, 1)[0], limit=2) for name, f in FORMULAS.items())


def test_maths_keeps_to_githubs_rules():
    """GitHub parses Markdown first, wants a space outside each dollar and none inside, and bans macros."""
    source = "\n\n".join(solution.markdown() for solution in solutions())
    formulas = formulas_in(source)
    assert len(formulas) > 500
    assert formulas_in("\n".join(texts_in(re.sub("<span>.*?</span>", "x", source)))) == formulas
    for formula in set(formulas):
        assert not re.search(r"^\$\s|\s\$$|[<>%#*`\[\]|]|\\[^A-Za-z]|\\(operatorname|mbox|phantom)", formula)
    assert not re.search(r"\S\$(?![,.:;] )\S", re.sub(r"(?s)(`{3,})text\n.*?\n\1", "", source))
