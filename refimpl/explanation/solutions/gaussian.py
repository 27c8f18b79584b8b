"""What is estimated from means and variances: Gaussians, bandwidths, and the discriminants of QDA and LDA."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice
from math import comb
from typing import Any

from refimpl.bayes.records import ClassNormal, KernelEstimate, Matrix, MultivariateNormal, Normal
from refimpl.errors import Undefined
from refimpl.estimators.bayes import BayesClassifier
from refimpl.estimators.discriminant import LDA, GaussianClassifier
from refimpl.exact import rational
from refimpl.explanation.document import Blocks, Equation, Heading, Paragraph, Table, name
from refimpl.explanation.steps import steps
from refimpl.explanation.steps.gaussians import LARGEST_INLINE_MATRIX, column, polynomial
from refimpl.explanation.style import Style


def by_class(model: BayesClassifier, style: Style, columns: dict[str, Sequence[Any]]) -> Table:
    lines = zip(style.first(model.class_labels_), *columns.values(), strict=False)
    return Table(["class", *columns], [[str(label), *map(style.amount, rest)] for label, *rest in lines])


def normal(model: Any, estimate: Normal, style: Style) -> Blocks:
    """One attribute's mean, variance and standard deviation in each class, from its sums."""
    decimals, labels, sizes = style.decimals(), style.first(model.class_labels_), estimate.sizes
    sums = tuple(map(estimate.sums, range(len(labels)))) if sizes else ()
    columns: dict[str, Any] = {"n": sizes, "Σx": [x for x, _ in sums]} if sizes else {}
    if sizes and estimate.scatters:
        yield by_class(model, style, columns | {"Σx²": [xx for _, xx in sums]})
        yield from _moments(estimate, labels, sums, int(model.ddof), decimals)
    else:
        columns |= {"mean μ": estimate.means, "variance σ²": estimate.variances}
        yield by_class(model, decimals, columns)
    yield from _stand_ins(model, estimate, decimals)


def _moments(estimate: Normal, labels: Sequence[object], sums: Matrix, ddof: int, style: Style) -> Blocks:
    assert estimate.sizes
    divisor, added = "(n − 1)" if ddof else "n", " + {added}" * bool(estimate.added)
    by_sums = f"(Σ x² − (Σ x)² / n) / {divisor}{added}", "({xx} − {x}² / {n}) / {divisor}" + added
    replaced, deviations = {zero.position for zero in estimate.zero_variances}, estimate.deviations
    for c, label in enumerate(map(name, labels)):
        n, (x, xx), variance = estimate.sizes[c], sums[c], estimate.variances[c]
        fields = {"n": n, "x": x, "xx": xx, "divisor": n - ddof, "added": estimate.added}
        means = ("Σ x / n", "{x} / {n}") if n else ()
        variances = by_sums if n > ddof and c not in replaced else ()
        yield style.equation(f"μ_{label}", estimate.means[c], *means, **fields)
        yield style.equation(f"σ_{label}²", variance, *variances, **fields)
        yield style.equation(f"σ_{label}", deviations[c], "√{variance}", variance=variance)


def bandwidths(model: BayesClassifier, estimate: KernelEstimate, style: Style) -> Blocks:
    yield by_class(model, style, {"known values": estimate.sizes, "bandwidth h": estimate.bandwidths})
    yield from _stand_ins(model, estimate, style)


def _stand_ins(model: BayesClassifier, estimate: Normal | KernelEstimate, style: Style) -> Blocks:
    """What replaces an estimate that a class's own rows cannot give."""
    if not all(estimate.sizes or ()):
        yield Paragraph("A class with no known value borrows the estimate of all the classes together.")
    if zeros := estimate.zero_variances:
        kind = "pooled within-class variance" if zeros[0].is_pooled else "total variance (the pooled is 0)"
        yield Paragraph(f"A variance of 0 becomes the attribute's {kind}, over the class's known values + 1.")
    for zero in style.first(zeros):
        left = f"σ_{name(model.class_labels_[zero.position])}²"
        yield style.equation(left, zero.replacement, "{v} / ({n} + 1)", v=zero.variance, n=zero.size)
    yield from style.left_out(len(zeros), "variances of 0")


def multivariate(model: Any, estimate: MultivariateNormal, style: Style) -> Blocks:
    """Each class's mean and covariance, Σ⁻¹ and |Σ|, and then its discriminant as a function of x."""
    style, names, is_pooled = style.decimals(), estimate.attributes, isinstance(model, LDA)
    normals: list[ClassNormal] = list(islice(model.class_normals(), style.limit))
    yield Paragraph(f"Vectors and matrices list the attributes in the order {style.words(names)}.")
    for own in normals:
        yield Heading(f"Class {model.class_labels_[own.position]}", 2)
        yield from _mean(own, model.class_sizes_, names, style)
        if not is_pooled:
            yield from _covariance(model, own, names, style)
    if is_pooled:
        yield Heading("The covariance of every class", 2)
        yield from _covariance(model, normals[0], names, style)
    yield Heading("Discriminants")
    quadratic, linear = "−½ (x − m)ᵀ Σ⁻¹ (x − m) − ½ ln |Σ| + ln P(c)", "mᵀ Σ⁻¹ x − ½ mᵀ Σ⁻¹ m + ln P(c)"
    remark = ", which is ln(P(c) · f(x | c)) less what all the classes share. Multiplied out:"
    yield Equation([f"g(x) = {linear if is_pooled else quadratic}"], remark=remark)
    for own in normals:
        if own.discriminant:
            left = _g(model.class_labels_[own.position])
            yield Equation([left, polynomial(style, own.discriminant, list(map(name, names)))])


def _g(label: object) -> str:
    return f"g_{name(label)}(x)"


def _mean(own: ClassNormal, sizes: Sequence[int] | None, names: Sequence[str], style: Style) -> Blocks:
    if len(names) > LARGEST_INLINE_MATRIX:
        yield from style.grid("", names, ["mean m"], [own.mean])
        return
    sides = []
    if own.sums and sizes:
        sides = [style.fill("1/{n} · {s}", n=sizes[own.position], s=s) for s in ("Σₖ xₖ", column(own.sums))]
    yield Equation(["m", *sides, style.fill("{m}", m=column(own.mean))])


def _covariance(model: Any, own: ClassNormal, names: Sequence[str], style: Style) -> Blocks:
    """A small matrix is found from its scatter, and one of two attributes is inverted by hand."""
    if len(names) > LARGEST_INLINE_MATRIX:
        yield from style.grid("Σ", names, names, own.covariance)
        yield style.equation("|Σ|", own.determinant)
        yield from style.grid("Σ⁻¹", names, names, own.inverse)
        return
    sides, inverses, ridge = [], [], rational(model.ridge)
    if own.scatter:
        side = "1/{d} · {s}" + " + {ridge} · I" * bool(ridge)
        fine = style if ridge else _for_entries(style, own.covariance, own.scatter, own.divisor)
        sides = [
            fine.fill(side, d=own.divisor, s=s, ridge=ridge) for s in ("Σₖ (xₖ − m)(xₖ − m)ᵀ", own.scatter)
        ]
    yield Equation(["Σ", *sides, style.fill("{s}", s=own.covariance)])
    if len(names) == 2:
        (a, b), (_, d) = own.covariance
        yield style.equation("|Σ|", own.determinant, "{a} · {d} − {b}²", a=a, b=b, d=d)
        adjugate = (d, -b), (-b, a)
        fine = _for_entries(style, own.inverse, adjugate, own.determinant)
        inverses = [fine.fill("1/{d} · {s}", d=own.determinant, s=adjugate)]
    else:
        yield style.equation("|Σ|", own.determinant)
    yield Equation(["Σ⁻¹", *inverses, style.fill("{s}", s=own.inverse)])


def _for_entries(style: Style, quotient: Matrix, matrix: Matrix, divisor: Any) -> Style:
    """The style with enough digits for every entry of a matrix over a number."""
    pairs = [pair for rows in zip(quotient, matrix, strict=True) for pair in zip(*rows, strict=True)]
    return max(style.for_operands(value, "{a} / {d}", a=entry, d=divisor) for value, entry in pairs)


def surfaces(model: GaussianClassifier, style: Style) -> Blocks:
    """The surface between each two classes that have one. Under a loss, that takes just two classes."""

    def equations() -> Blocks:
        for first, second in combinations(model.class_labels_, 2):
            with suppress(Undefined):
                difference = polynomial(style.decimals(), model.decision_surface(first, second), xs)
                yield Equation([f"{_g(first)} − {_g(second)}", f"{difference} = 0"])

    xs = [name(attribute.name) for attribute in model.attributes_]
    if shown := list(islice(equations(), style.limit)):
        weighted = ", once each prior is weighted by the loss from mistaking its class" * bool(model.loss_)
        yield Heading("Decision surfaces")
        yield Paragraph(f"Two classes tie where their discriminants are equal{weighted}.")
        yield from shown
        yield from style.left_out(comb(len(model.class_labels_), 2), "pairs of classes")


def discriminants(model: GaussianClassifier, row: Any, shown: Sequence[int], style: Style) -> Blocks:
    """Each class's g at the query. What leads up to it is among the factors and estimates already."""
    terms = model.discriminant_terms(row)
    yield Heading("Discriminants at x", 2)
    yield Paragraph("These come in the same order as the scores, and need no exponential.")
    for position in shown:
        if term := terms.get(label := model.class_labels_[position]):
            *_, last = steps(style.decimals(), term.formula, term.arguments, term.value, _g(label))
            yield last
