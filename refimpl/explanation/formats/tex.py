r"""The notation of equations, typeset. It uses only what LaTeX, MathJax, KaTeX and GitHub all accept.

A run is what stands between spaces and signs. √, ^ and / take the run that follows, and _ lowers a name.
Above a fraction's line goes the run before its slash or, if the slash has spaces round it, the whole product
before it.

>>> print(typeset("−Σ pᵢ · log₂(2/5)", str))
- \sum p_{i} \cdot \log_{2}\left(\frac{2}{5}\right)
"""

import re
from collections import deque
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from refimpl.explanation.document import NAME, ROUNDED

_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True))

SIGNS = {
    "−": "-",
    "·": r"\cdot",
    "×": r"\times",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "∧": r"\wedge",
    "⇔": r"\Leftrightarrow",
    "→": r"\to",
    "…": r"\dots",
    "⋯": r"\cdots",
}
SYMBOLS = {letter: f"\\{name}" for letter, name in GREEK.items()} | {
    "½": r"\frac{1}{2}",
    "¾": r"\frac{3}{4}",
    "ŷ": r"\hat{y}",
    "‖": r"\Vert",
    "|": r"\vert",
    "#": r"\#",
    "*": r"^{\ast}",
    "∞": r"\infty",
    "argmax": r"\arg\max",
    "argmin": r"\arg\min",
    **{function: f"\\{function}" for function in ("exp", "ln", "log", "max", "min")},
}
SUBSCRIPTS, SUPERSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₗₙ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵀ"

_BETWEEN = SIGNS | {" | ": r"\mid", "Σ ": r"\sum", "Π ": r"\prod"} | {sign: sign for sign in "+=<>,;: "}
_BRACKETS = {"(": "(", ")": ")", "[": r"\lbrack ", "]": r"\rbrack ", "⌊": r"\lfloor ", "⌋": r"\rfloor "}
_CLOSING = (")", "]", "⌋", "⟧", "")
_WORD = r"(?:[A-Za-z][A-Za-z_]{2,}|df|IG|SI|GR|CF|\b(?:of|in|if|is|as|or|by)\b)"
_TOKEN = re.compile(
    rf"\x02.*?\x03 | [ ]\|[ ] | [ ]/[ ] | [ΣΠ][{SUBSCRIPTS}]*[ ](?![=·/]) | [\d.]+(?:e[-+]?\d+)?"
    rf"| \b(?:argmax|argmin|exp|ln|log|max|min)(?![A-Za-z_]) | [{SUBSCRIPTS}]+ | [{SUPERSCRIPTS}]+"
    rf"| (?:(?<=[A-Za-z])[ ](?!ln|log))? {_WORD} (?:[ ](?:a[ ])?{_WORD})* (?:[ ](?=[A-Za-z\x02]))? | .",
    re.VERBOSE | re.ASCII,
)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_UNBREAKABLE_LENGTH = 200
_SHORT_DIFFERENCE = 40


class _Tex(NamedTuple):
    """Some TeX as it stands, and without the brackets round all of it, which a fraction's line replaces."""

    whole: str
    bare: str

    @classmethod
    def of(cls, tex: str) -> "_Tex":
        return cls(tex, tex)


def typeset(side: str, escape_name: Callable[[str], str]) -> str:
    """One side of an equation in TeX. `escape_name` gives the TeX of a user's name."""
    return _Typesetter(side, escape_name).sequence()


def script(letters: str) -> str:
    """A run of raised or of lowered letters."""
    return f"{'_' if letters[0] in SUBSCRIPTS else '^'}{{{normalize('NFKC', letters).replace('−', '-')}}}"


class _Typesetter:
    """A recursive descent: a sequence of signs and fractions, which are made of runs of pieces."""

    def __init__(self, side: str, escape_name: Callable[[str], str]) -> None:
        self.tokens = deque([*_TOKEN.findall(side.replace(ROUNDED, "")), ""])
        self.escape_name = escape_name

    def sequence(self, separators: dict[str, str] | None = None) -> str:
        parts: list[_Tex] = []
        term = 0  # where the product that is being read began
        while (token := self.tokens[0]) not in _CLOSING:
            if token == " / ":
                parts[term:] = self._divided(parts[term:])
            elif not (sign := _sign(token)):
                parts.append(self._fraction())
            elif self.tokens.popleft() != " ":
                parts.append(_Tex.of((separators or {}).get(sign, sign)))
                term = term if token[0] in "·ΣΠ" else len(parts)
        return _joined(parts, " ").whole

    def _divided(self, term: list[_Tex]) -> list[_Tex]:
        """The whole product goes above the line, unless the divisor has the index of its sum."""
        self.tokens.popleft()
        if _sign(self.tokens[0]):
            return [_over(_joined(term, " "), _Tex.of(self.sequence()))]
        below = self._run()
        outside = len(term) - 1 if re.search("_{[ij]", below.whole) else 0
        return [*term[:outside], _over(_joined(term[outside:], " "), below)]

    def _fraction(self) -> _Tex:
        above = self._run()
        if self.tokens[0] != "/":
            return above
        self.tokens.popleft()
        return _over(above, self._run())

    def _run(self) -> _Tex:
        pieces = []
        while self.tokens[0] not in ("/", " / ", *_CLOSING) and not _sign(self.tokens[0]):
            pieces.append(self._piece(self.tokens.popleft()))
        return _joined(pieces, "")

    def _piece(self, token: str) -> _Tex:
        if token in _BRACKETS:
            inside = self.sequence()
            return _Tex(_bracketed(token, inside, self.tokens.popleft()), inside)
        if token == "⟦":
            inside = self.sequence({",": "&", ";": r"\cr"})
            self.tokens.popleft()
            return _Tex.of(rf"\begin{{pmatrix}} {inside} \end{{pmatrix}}")
        if token == "_":
            return _Tex.of(f"_{{{self._piece(self.tokens.popleft()).whole}}}")
        if token in "√^":
            return _Tex.of((r"\sqrt" if token == "√" else "^") + f"{{{self._run().bare}}}")
        name = NAME.fullmatch(token)
        return _Tex.of(self.escape_name(name[1]) if name else _atom(token))


def _joined(parts: list[_Tex], gap: str) -> _Tex:
    if len(parts) == 1:
        return parts[0]
    text = ""
    for part in parts:
        would_merge = part.whole[0].isalpha() and _ENDS_IN_COMMAND.search(text[-20:])
        text += (" " if would_merge else gap if text else "") + part.whole
    return _Tex.of(text)


def _over(above: _Tex, below: _Tex) -> _Tex:
    return _Tex.of(rf"\frac{{{above.bare}}}{{{below.bare}}}")


def _sign(token: str) -> str | None:
    if token[0] in "ΣΠ" and len(token) > 2:
        return rf"{_BETWEEN[token[0] + ' ']}{script(token[1:-1])}"
    return _BETWEEN.get(token)


def _atom(token: str) -> str:
    if token in SYMBOLS:
        return SYMBOLS[token]
    if token[0] in SUBSCRIPTS + SUPERSCRIPTS:
        return script(token)
    if token[0].isdigit():
        mantissa, _, exponent = token.partition("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa
    return token if len(token) == 1 else rf"\text{{{token.replace('_', ' ')}}}"


def _bracketed(opening: str, inside: str, closing: str) -> str:
    """Brackets grow round what is tall. A line may break only inside those that hold much."""
    is_short, is_tall = len(inside) < _UNBREAKABLE_LENGTH, r"\frac" in inside or "pmatrix" in inside
    left, right = ("", "") if not is_tall else (r"\left", r"\right") if is_short else (r"\biggl", r"\biggr")
    tex = f"{left}{_BRACKETS[opening]}{inside}{right}{_BRACKETS[closing]}"
    return f"{{{tex}}}" if " - " in inside and not is_tall and len(inside) < _SHORT_DIFFERENCE else tex
