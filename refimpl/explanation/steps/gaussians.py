"""Means, variances and covariances; normal densities of many attributes, and their discriminants."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from refimpl import formulas
from refimpl.exact import ZERO
from refimpl.exact.matrix import determinant, difference, inverse
from refimpl.explanation.document import Blocks, Equation, numbered
from refimpl.explanation.steps.work import Matrix, Vector, Work
from refimpl.explanation.style import Style
from refimpl.formulas.arguments import columns

LARGEST_INLINE_MATRIX = 4


def _inline(rows: Matrix, symbol: str) -> Matrix | str:
    """A small matrix in full, and a large one by its symbol."""
    return rows if len(rows) <= LARGEST_INLINE_MATRIX else symbol


def column(values: Vector) -> Matrix:
    return [[value] for value in values]


def variance(work: Work, xs: Vector, ddof: Fraction) -> Blocks:
    divisor = "({#xs} − {ddof})" if ddof else "{#xs}"
    return work.result("σ² = 1/" + divisor + " · (⟨({xs} − {mean})² + …⟩)")


def mean_vector(work: Work, rows: Matrix) -> Blocks:
    return work.results("m{i}", "1/{#rows} · (⟨{xs} + …⟩)", xs=columns(rows))


def covariance(work: Work, rows: Matrix, ddof: Fraction) -> Blocks:
    return pooled_covariance(work, [rows], ddof)


def pooled_covariance(work: Work, groups: Sequence[Matrix], ddof: Fraction) -> Blocks:
    style, means, k = work.style, list(map(formulas.mean_vector, groups)), len(groups)
    for left, centre in zip(numbered("m", k) if k > 1 else "m", style.first(means), strict=False):
        yield work.line(left + " = (⟨{m}, …⟩)", m=centre)
    xs = columns([row for group in groups for row in group])
    ms = columns([centre for group, centre in zip(groups, means, strict=True) for _ in group])
    side = "1/({#x} − " + f"{k} · " * (k > 1) + "{ddof}) · (⟨({x} − {mx})({y} − {my}) + …⟩)"
    entries = list(combinations_with_replacement(range(len(xs)), 2))
    for i, j in style.first(entries):
        left = f"Σ[{i + 1}, {j + 1}]"
        yield style.equation(left, work.value[i][j], side, x=xs[i], mx=ms[i], y=xs[j], my=ms[j], ddof=ddof)
    yield from style.left_out(len(entries), "entries on and above the diagonal")


def squared_mahalanobis(work: Work, x: Vector, mean: Vector, covariance: Matrix) -> Blocks:
    """Its numbers are put in if the matrix is small."""
    in_symbols = "d² = (x − m)ᵀ Σ⁻¹ (x − m)"
    if len(x) > LARGEST_INLINE_MATRIX:
        return work.result(in_symbols)
    deviation, precision = difference(x, mean), inverse(covariance)
    (a, b), p = zip(*product(deviation, repeat=2), strict=True), [p for row in precision for p in row]
    style = work.style._replace(limit=None).for_operands(work.value, "⟨{a} · {p} · {b} + …⟩", a=a, p=p, b=b)
    side = style.fill("{d}ᵀ {p} {d}", d=column(deviation), p=precision)
    return work.result(in_symbols + " = {side}", side=side)


def _with_determinant(work: Work, equation: str, covariance: Matrix) -> Blocks:
    """Σ⁻¹ and |Σ|, and then an equation in which |Σ| is the field `volume`."""
    if len(covariance) <= LARGEST_INLINE_MATRIX:
        yield work.line("Σ⁻¹ = {precision}", precision=inverse(covariance))
    volume = determinant(covariance)
    yield work.style.equation("|Σ|", volume)
    yield from work.result(equation, volume=volume)


def multivariate_normal_density(work: Work, covariance: Matrix, **_: Any) -> Blocks:
    equation = "N(x; m, Σ) = exp(−½ · {squared_mahalanobis}) / √((2π)^{#x} · {volume})"
    return _with_determinant(work, equation, covariance)


def quadratic_discriminant(work: Work, covariance: Matrix, **_: Any) -> Blocks:
    equation = "g(x) = −½ · {squared_mahalanobis} − ½ · ln({volume}) + ln({prior:/})"
    return _with_determinant(work, equation, covariance)


def linear_discriminant(work: Work, x: Vector, mean: Vector, covariance: Matrix, prior: Fraction) -> Blocks:
    w = formulas.discriminant_coefficients(mean, covariance, prior).linear
    s, m = _inline(covariance, "Σ"), _inline(column(mean), "m")
    yield work.line("Σ⁻¹ m = {s}⁻¹ {m} = (⟨{w}, …⟩)ᵀ", s=s, m=m, w=w)
    yield from work.result("g(x) = (⟨{w} · {x} + …⟩) − ½ · (⟨{w} · {mean} + …⟩) + ln({prior:/})", w=w)


def discriminant_coefficients(work: Work, mean: Vector, covariance: Matrix, prior: Fraction) -> Blocks:
    (quadratic, linear, constant), precision = work.value, _inline(inverse(covariance), "Σ⁻¹")
    at_origin = Work(work.style, {**work.arguments, "x": [ZERO] * len(mean)}, constant, "w₀")
    yield from at_origin.steps("quadratic_discriminant")
    yield work.line("W = −½ · {p} = {w}", p=precision, w=_inline(quadratic, "(Wᵢⱼ)"))
    yield work.line("w = {p} {m} = (⟨{w}, …⟩)ᵀ", p=precision, m=_inline(column(mean), "m"), w=linear)
    yield Equation(["g(x)", polynomial(work.style, work.value, numbered("x", len(mean)))])


def decision_surface(work: Work, first: Sequence[Any], second: Sequence[Any]) -> Blocks:
    xs = numbered("x", len(first[1]))
    yield Equation(["g₁(x)", polynomial(work.style, first, xs)])
    yield Equation(["g₂(x)", polynomial(work.style, second, xs)])
    yield Equation(["g₁(x) − g₂(x)", f"{polynomial(work.style, work.value, xs)} = 0"])


def polynomial(style: Style, quadric: Sequence[Any], xs: Sequence[str]) -> str:
    """xᵀWx + wᵀx + w₀ written out, without its zero terms. W is symmetric, so a mixed term counts twice."""

    def spelt(term: tuple[Any, str]) -> str:
        return f"{' − ' if term[0] < 0 else ' + '}{style.number(abs(term[0]))}{term[1]}"

    quadratic, linear, constant = quadric
    terms = [(row[i], f" · {xs[i]}²") for i, row in enumerate(quadratic)]
    terms += [(2 * quadratic[i][j], f" · {xs[i]} · {xs[j]}") for i, j in combinations(range(len(xs)), 2)]
    terms += [(w, f" · {x}") for w, x in zip(linear, xs, strict=True)]
    kept = [term for term in [*terms, (constant, "")] if term[0]]
    shown = list(map(spelt, style.first(kept)))
    if len(shown) < len(kept):
        shown[-1:] = [" + …", spelt(kept[-1])]
    text = "".join(shown)
    return "−" * text.startswith(" − ") + text[3:] or "0"
