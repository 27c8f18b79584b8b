"""A whole LaTeX document, for pdfLaTeX, XeLaTeX or LuaLaTeX. A basic TeX install compiles it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from textwrap import wrap
from unicodedata import normalize

from refimpl.data.wording import one_line
from refimpl.explanation import document as doc
from refimpl.explanation.formats.tex import SIGNS, SUBSCRIPTS, SUPERSCRIPTS, SYMBOLS, script, typeset
from refimpl.explanation.tree_layout import LEGIBLE_LEAVES, Place, lay_out
from refimpl.trees.tree import Tree

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,array,color,graphicx,iftex,longtable}
% \foreign{letter}{code point} sets a letter of another script, or its code point if there is no font for it.
\newcommand{\codepoint}[1]{\allowbreak{\footnotesize[U+#1]}}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\foreign}[2]{\codepoint{#2}}
\else
  \usepackage{fontspec}
  % Name a font here that has your script.
  \newcommand{\foreignname}{DejaVu Serif}
  \IfFontExistsTF{\foreignname}
    {\newfontfamily\foreignfont{\foreignname}[Scale=MatchLowercase]}{\newcommand{\foreignfont}{}}
  \newcommand{\foreign}[2]{{\foreignfont\iffontchar\font"#2 #1\else\codepoint{#2}\fi}}
\fi
% An equation is a paragraph, so that a long one breaks at its signs.
\newcommand{\step}[2][]{{\leftskip=1em \hangindent=3em \lineskiplimit=3pt \lineskip=5pt
  \relpenalty=10000 $\displaystyle #2$#1\par}\vspace{2pt}}
\newcommand{\shorttable}[1]{{\small\leftskip=1em \lineskiplimit=6pt \lineskip=6pt #1\par}\smallskip}
\newcommand{\treeline}[1]{{\small\ttfamily\parskip=0pt \leftskip=1em \hangindent=4em #1\par}}
\newcommand{\centred}[1]{\makebox(0,0){\begin{tabular}{@{}c@{}}#1\end{tabular}}}
\setcounter{secnumdepth}{0}
\setlength{\parskip}{6pt plus 2pt}
\setlength{\extrarowheight}{2pt}
\setlength{\LTleft}{1em}
\raggedright
\begin{document}"""

_FOREIGN_NOTE = r"""\ifPDFTeX
\emph{pdfLaTeX shows the letters that it lacks as code points. XeLaTeX and LuaLaTeX can set them.}
\fi"""

# In letters of a table's font. Longer cells wrap.
_PAGE_WIDTH = 92
_WIDEST_COLUMN = 42
_NAME_PIECE = 24
_ROWS_ON_A_PAGE = 25
_MAY_BREAK = "\n  \\allowbreak "

# In points.
_PICTURE_WIDTH, _PICTURE_HEIGHT, _LETTER = 480, 600, 5.2

# The Latin letters and the punctuation that pdfLaTeX has in its T1 and TS1 encodings.
_NATIVE = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[ -~¡-ſȘ-ț–—‘’‚“”„†‡•…‰‹›€™]")
_MATHS = SYMBOLS | SIGNS | {"√": r"\surd", "⌊": r"\lfloor", "⌋": r"\rfloor", "<": "<", ">": ">", "|": "|"}
_ESCAPES = (
    {letter: rf"\ensuremath{{{tex}}}" for letter, tex in _MATHS.items() if letter not in "×…½¾ŷ*"}
    | {letter: rf"\{letter}" for letter in "#$%&_{}"}
    # After the \\ that ends a row of a table, these would be its arguments.
    | {letter: f"{{{letter}}}" for letter in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
    }
)
_PIECE = re.compile(rf"[{SUBSCRIPTS}]+|[{SUPERSCRIPTS}]+|([-,'])(?=\1)|.")
_LONG_WORD = re.compile(r"(\S{30})(?=\S{5})")


def render(title: str, blocks: Iterable[doc.Block]) -> str:
    body = "\n\n".join([rf"{{\LARGE\bfseries {escape(title)}\par}}", *map(_block, blocks)])
    notes = [_FOREIGN_NOTE] if r"\foreign{" in body else []
    return "\n\n".join([_PREAMBLE, body, *notes, r"\end{document}"])


def equation_tex(sides: Sequence[str], gap: str = " ") -> str:
    return gap.join(typeset(side, _name) for side in doc.chain(sides))


def escape(text: str) -> str:
    r"""Text that LaTeX sets as it is. A very long word may break.

    >>> print(escape("a_b & 5% żółć χ² Ж"))
    a\_b \& 5\% żółć \ensuremath{\chi}\ensuremath{{}^{2}} \foreign{Ж}{0416}
    """
    chunks = _LONG_WORD.sub("\\1\n", normalize("NFC", one_line(text))).split("\n")
    return r"\allowbreak{}".join(_PIECE.sub(_escaped, chunk) for chunk in chunks)


def printed_width(text: str) -> int:
    """About how many ordinary letters the text takes on paper, where capitals and code points are wide."""
    return len(text) + sum(map(str.isupper, text)) // 2 + 7 * escape(text).count(r"\foreign")


def _escaped(match: re.Match[str]) -> str:
    piece = match[0]
    if match[1]:
        return piece + r"\kern0pt{}"  # or -- would become a dash
    if piece[0] in SUBSCRIPTS + SUPERSCRIPTS:
        return rf"\ensuremath{{{{}}{script(piece)}}}"
    if piece in _ESCAPES:
        return _ESCAPES[piece]
    return piece if _NATIVE.match(piece) else rf"\foreign{{{piece}}}{{{ord(piece):04X}}}"


def _name(name: str) -> str:
    pieces = wrap(name, _NAME_PIECE, drop_whitespace=False) or [""]
    return r"\allowbreak".join(rf"\text{{{escape(piece)}}}" for piece in pieces)


def _block(block: doc.Block) -> str:
    match block:
        case doc.Heading(text, level):
            return rf"\{'sub' * (level - 1)}section{{{escape(text)}}}"
        case doc.Paragraph(text):
            return escape(text)
        case doc.Bullets(items):
            lines = [rf"\item {escape(item)}" for item in items]
            return "\n".join([r"\begin{itemize}\setlength{\parskip}{0pt}", *lines, r"\end{itemize}"])
        case doc.Listing(lines, tree):
            listing = "\n".join([r"\smallskip", *(rf"\treeline{{{_spaced(line)}}}" for line in lines)])
            return _picture(tree, listing) if tree else listing
        case doc.Equation(sides, remark=remark):
            words = rf"[{{{escape(remark)}}}]" if remark else ""
            return rf"\step{words}{{{equation_tex(sides, _MAY_BREAK)}}}"
        case doc.Table():
            columns = [_wrapping(column) for column in doc.columns_of(block)]
            return "\n\n".join(map(_panel, doc.panels(columns, _PAGE_WIDTH)))


def _spaced(line: str) -> str:
    return escape(line).replace(r"\ensuremath{|}", r"\textbar{}").replace(" ", r"\ ")


def _wrapping(column: doc.Column) -> doc.Column:
    return column._replace(width=min(max(map(printed_width, column.texts)), _WIDEST_COLUMN))


def _panel(columns: list[doc.Column]) -> str:
    """Only a long table may break across pages."""
    rows = zip(*(map(escape, column.texts) for column in columns), strict=True)
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    is_long = len(body) * (1 + 3 * any(c.width == _WIDEST_COLUMN for c in columns)) > _ROWS_ON_A_PAGE
    kind, rule = ("longtable", r"\hline\endhead") if is_long else ("tabular", r"\hline")
    opening = rf"\begin{{{kind}}}{{{''.join(map(_alignment, columns))}}}"
    table = "\n".join([opening, r"\hline", header, rule, *body, r"\hline", rf"\end{{{kind}}}"])
    return rf"{{\small{table}}}" if is_long else rf"\shorttable{{{table}}}"


def _alignment(column: doc.Column) -> str:
    if column.width < _WIDEST_COLUMN:
        return "r" if column.is_numeric else "l"
    return r">{\raggedright\arraybackslash}p{0.42\linewidth}"


def _picture(tree: Tree, listing: str) -> str:
    """As much of the tree as is legible, drawn with no package. Its listing follows if that is not all."""
    depth = 0 if len(tree.children[0]) > 2 * LEGIBLE_LEAVES else None
    places, width, height = lay_out(tree, depth, lambda line: _LETTER * printed_width(line))
    scale = min(1, _PICTURE_WIDTH / width, _PICTURE_HEIGHT / height)
    lines = [
        rf"\begin{{center}}\setlength{{\extrarowheight}}{{0pt}}\scalebox{{{scale:.3f}}}{{%",
        rf"\begin{{picture}}({width:.1f},{height:.1f})(0,{-height:.1f})",
        *(line for place in places for line in (*_branch(place), *_box(place))),
        r"\end{picture}}\end{center}",
    ]
    return "\n".join(lines if len(places) == len(tree.nodes) else [*lines, "", listing])


def _branch(place: Place) -> Iterator[str]:
    for (x, y), (next_x, next_y) in pairwise(place.branch):
        direction = "1,0" if y == next_y else "0,-1"
        yield _put(min(x, next_x), y, rf"\line({direction}){{{abs(next_x - x) + next_y - y:.1f}}}")
    if place.branch:
        lines = r"\\".join(rf"\colorbox{{white}}{{{escape(line)}}}" for line in place.arrow.split("\n"))
        yield _put(place.x, place.arrow_y, rf"\fboxsep=1.5pt \centred{{{lines}}}")


def _box(place: Place) -> Iterator[str]:
    """A leaf has its class's tint."""
    frame = rf"\framebox({place.width:.1f},{place.height:.1f}){{}}"
    if fill := place.box.fill:
        tint = ",".join(map(str, bytes.fromhex(fill.removeprefix("#"))))
        frame = rf"\fboxsep=0pt \colorbox[RGB]{{{tint}}}{{{frame}}}"
    text = r"\\".join(map(escape, place.text.split("\n")))
    yield _put(place.x - place.width / 2, place.top + place.height, frame)
    yield _put(place.x, place.top + place.height / 2, rf"\centred{{{text}}}")


def _put(x: float, y: float, content: str) -> str:
    """A picture's y points up, and the layout's down."""
    return rf"\put({x:.1f},{-y:.1f}){{{content}}}"
