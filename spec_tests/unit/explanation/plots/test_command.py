"""`refimpl plot`, the pictures in the docs, and the synthetic data."""

import re
import runpy
import shlex
import sys
import warnings
from pathlib import Path

import pytest
from matplotlib.text import Text

from refimpl.cli import plot
from refimpl.cli.main import main

ROOT = Path(__file__).parents[4]
SYNTHETIC = ROOT / "fixtures" / "synthetic"

# Read as mathematics, each of these names is a syntax error.
ODD = "$x^$,$k_$,y,$c^$\n0,$^$,0,_$a^$\n1,$^$,2,_$a^$\n3,$_$,1,$b^$\n5,$_$,4,$b^$\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("odd.csv").write_text(ODD)
    return lambda command: (main(["plot", *shlex.split(command)]), *capsys.readouterr())


@pytest.fixture
def figure_of(run, monkeypatch):
    """The figure that a command would write. Rendering it is what takes time."""
    figures = []
    monkeypatch.setattr(plot, "_rendered", lambda figure, *_: figures.append(figure) or b"")
    for name in "DENSITY_POINTS", "RISK_POINTS":
        monkeypatch.setattr(f"refimpl.explanation.plots.bayes.{name}", 3)

    def draw(command):
        assert run(f"{command} -o out.png")[0] == 0
        return figures[-1]

    return draw


@pytest.mark.parametrize(
    ("command", "titles"),
    [
        ("regions id3 odd.csv --attributes $k_$,y --resolution 4 --title $t^$", ["$t^$"]),
        ("tree tree odd.csv --levels 1 --criterion gini", [""]),
        ("criteria odd.csv --attribute $x^$", ["The score of each cut"]),
        ("depth cart odd.csv --test odd.csv", ["Error of CART against depth"]),
        (
            "density-map lda odd.csv --attributes $x^$,y --resolution 4 --ridge 1",
            ["Class densities of LDA", ""],
        ),
        ("pruning cart odd.csv", ["The pruning path"]),
        ("risk qda odd.csv --attributes $x^$", ["Conditional risk in QDA"]),
        (
            "densities odd.csv --attribute $x^$ --bandwidth 2 --kernel uniform --title $t^$",
            ["Gaussian", "Uniform kernel, h = 2"],
        ),
    ],
)
def test_each_kind_keeps_names_as_text(figure_of, command, titles):
    figure = figure_of(command)
    assert [ax.get_title("left") for ax in figure.axes] == titles
    odd = [text for text in figure.findobj(Text) if "$" in text.get_text()]
    assert not any(text.get_parse_math() for text in odd)
    assert bool(odd) == (not command.startswith(("depth", "pruning")))


def test_the_default_densities_share_a_scale_and_a_legend(figure_of):
    """The reference rule's h is σ·(2/3)^(1/5), with σ = 1/√2 and √2."""
    axs = figure_of("densities odd.csv --attribute $x^$").axes
    histograms = [f"Histogram, bin width {width}" for width in (0.167, 0.5)]
    kernels = [f"Normal kernel, h = {h}" for h in (0.3, "0.65 to 1.3", 4)]
    assert [ax.get_title("left") for ax in axs] == ["Gaussian", *histograms, *kernels]
    assert len({ax.get_ylim() for ax in axs}) == 1
    assert [ax.get_legend().get_visible() for ax in axs] == [False, False, True, False, False, False]


def test_risk_maps_have_a_panel_for_each_decision(figure_of):
    figure = figure_of("risk lda odd.csv --attributes $x^$,y --resolution 2")
    assert [ax.get_title("left") for ax in figure.axes] == [
        "Risk of deciding $b^$",
        "Risk of deciding _$a^$",
        "",
    ]


@pytest.mark.parametrize(("name", "start"), [("t.PNG", b"\x89PNG"), ("t.svg", b"<?xml")])
def test_the_same_command_writes_the_same_file(run, name, start):
    contents = []
    for _ in range(2):
        assert run(f"tree id3 odd.csv -o {name}") == (0, "", "")
        contents.append(Path(name).read_bytes())
    assert contents[0] == contents[1]
    assert contents[0].startswith(start)


def test_notes(run, figure_of):
    Path("gaps.csv").write_text("x,c\n1,a\n2,b\n?,b\n")
    assert run("criteria gaps.csv -o t.png")[2].endswith(
        "note: rows that lack a value, and are not drawn: 1\n"
    )


def test_letters_that_the_font_lacks_give_one_note(run):
    Path("far.csv").write_text("x,c\n1,日本\n", encoding="utf-8")
    code, _, error = run("tree id3 far.csv -o t.png")
    assert (code, error.count("the font lacks some letters")) == (0, 1)


def test_any_other_warning_is_a_note(run, monkeypatch):
    monkeypatch.setattr(plot, "_rendered", lambda *_: warnings.warn("no\nroom", stacklevel=1) or b"")
    assert run("tree zeror odd.csv -o t.png")[2].endswith("note: matplotlib: no room\n")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("impurity -o t.jpg", "t.jpg: the name must end in .png, .svg or .pdf"),
        ("impurity -o nowhere/t.png", "nowhere/t.png: there is no folder nowhere"),
        ("impurity --dpi 1 -o old.png", "--dpi must be a whole number, 30 or more, not 1"),
        (
            "criteria odd.csv --attribute z -o old.png",
            "--attribute: there is no attribute 'z', only '$x^$', '$k_$', 'y'",
        ),
        (
            "tree id3 odd.csv --loss l.csv -o old.png",
            "id3 does not decide by a loss matrix, so --loss has no use here",
        ),
        ("tree id3 odd.csv --levels -1 -o old.png", "--levels must be a whole number, 0 or more, not -1"),
        ("depth id3 odd.csv --test odd.csv --cv 2 -o old.png", "give either --test or --cv, not both"),
        (
            f"densities odd.csv --attribute y --bin-width {'1,' * 11}1 -o old.png",
            "a picture has at most 12 panels, not 13",
        ),
    ],
)
def test_a_failure_leaves_the_old_file(run, command, message):
    Path("old.png").write_text("old")
    code, _, error = run(command)
    assert (code, error.splitlines()[-1]) == (2, f"refimpl: {message}")
    assert (Path("old.png").read_text(), len(list(Path().iterdir()))) == ("old", 2)


def test_too_many_pixels(run, monkeypatch):
    monkeypatch.setattr(plot, "MOST_PIXELS", 1000)
    assert run("impurity -o t.png")[2] == (
        "refimpl: the picture would have over 1,000 pixels; lower --dpi, or write an SVG\n"
    )


def test_without_matplotlib(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    code, _, error = run("impurity -o t.png")
    assert code == 2
    assert re.fullmatch(
        r"refimpl: pictures need matplotlib \(.*\); install it, or refimpl's extra `plot`\n", error
    )


def test_help(run):
    assert "\n  depth MODEL DATA        training and test error against depth\n" in run("--help")[1]
    assert "--max-depth" in run("tree cart --help")[1]


def test_the_synthetic_files_are_what_their_script_writes():
    files = runpy.run_path(str(SYNTHETIC / "make.py"))["files"]()
    assert {name: (SYNTHETIC / name).read_text() for name in files} == files
    assert [text.count("\n") - 1 for text in files.values()] == [200, 210, 300, 600]
