"""Bayes' rule, risk and a classifier's scores; bins, histograms and kernel estimates."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from refimpl import formulas
from refimpl.exact import ONE, Value, rational, total
from refimpl.exact.special import normal_tail
from refimpl.explanation.document import Blocks, Equation, Paragraph, name
from refimpl.explanation.steps.work import Matrix, Vector, Work
from refimpl.explanation.style import Style
from refimpl.formulas.histogram import sample_bins

Values = Sequence[Value]

_FEW_KERNELS = 3


def joint_scores(work: Work, priors: Vector, likelihoods: Values) -> Blocks:
    return work.results("g{i}(x)", "{f} · {p}", f=likelihoods, p=priors)


def normalise(work: Work, scores: Values) -> Blocks:
    evidence = total(scores)
    yield work.style.equation("Σ gⱼ", evidence, "⟨{g} + …⟩", g=scores)
    yield from work.results("p{i}", "{g} / {sum}", g=scores, sum=[evidence] * len(scores))


def posterior(work: Work, priors: Vector, likelihoods: Values) -> Blocks:
    evidence = yield from work.first("total_probability")
    side = "({f} · {p}) / {sum}"
    yield from work.results("P(c{i} | x)", side, f=likelihoods, p=priors, sum=[evidence] * len(priors))


def map_decision(work: Work, scores: Values) -> Blocks:
    return work._replace(value=scores[work.value[0]]).result("max(⟨{scores}, …⟩)")


def document_log_likelihood(work: Work, word_probabilities: Vector, word_counts: Vector) -> Blocks:
    used = [p for p, count in zip(word_probabilities, word_counts, strict=True) if count]
    return work.result("ln P(x | c) = ⟨{n} · ln({p}) + …⟩", n=list(filter(None, word_counts)), p=used)


def zero_one_loss(work: Work, n_classes: Fraction) -> Blocks:
    yield Paragraph(f"The matrix is {n_classes} by {n_classes}, with 0 on its diagonal and 1 elsewhere.")


def conditional_risk(work: Work, loss: Matrix, posterior: Values, names: Sequence[str] = ()) -> Blocks:
    decisions = names or range(len(loss))
    return work.results("R({d} | x)", "⟨{row} · {posterior} + …⟩", d=decisions, row=loss)


def minimum_risk_decision(work: Work, loss: Matrix, posterior: Values) -> Blocks:
    risks = yield from work.first("conditional_risk")
    yield from work._replace(value=risks[work.value[0]]).result("min(⟨{risks}, …⟩)", risks=risks)


def confusion_matrix(
    work: Work, truth: Sequence[Hashable], predicted: Sequence[Hashable], classes: Sequence[Hashable]
) -> Blocks:
    yield work.line("(decision, truth) = ⟨({d}, {t}), …⟩", d=[*map(name, predicted)], t=[*map(name, truth)])
    yield from work.style.grid("decision \\ truth", classes, [*classes, "unrecognised"], work.value)


def accuracy(work: Work, confusion: Matrix) -> Blocks:
    right = [confusion[i][i] for i in range(len(confusion[0]))]
    return work.result("accuracy = (⟨{right} + …⟩) / {n}", right=right, n=sum(map(sum, confusion)))


def mean_loss(work: Work, confusion: Matrix, loss: Matrix) -> Blocks:
    worst = list(map(max, zip(*loss, strict=True)))
    costs, counts = ([cell for row in rows for cell in row] for rows in ([*loss, worst], confusion))
    return work.result(
        "mean loss = 1/{n} · (⟨{c} · {k} + …⟩)", c=costs[: len(counts)], k=counts, n=sum(counts)
    )


def claim(style: Style, holds: bool, template: str, **numbers: Any) -> Blocks:
    """A formula whose value is true or false."""
    yield Paragraph(f"This {'holds' if holds else 'does not hold'}:")
    yield Equation([style.fill(template, **numbers)])


def are_independent(work: Work, **numbers: Fraction) -> Blocks:
    return claim(work.style, work.value, "{joint} = {p_a} · {p_b}", **numbers)


def normal_interval_probability(work: Work, a: Fraction, b: Fraction, mean: Fraction, **_: Any) -> Blocks:
    """Above the mean Φ is near 1, where a calculator's digits would cancel, so the interval is mirrored."""
    ends = ("{mean} − {a}", "{mean} − {b}") if a > mean else ("{b} − {mean}", "{a} − {mean}")
    side = " − ".join(f"Φ(({end}) / √{{variance}})" for end in ends)
    return work.result("P({a} < X ≤ {b}) = " + side, Φ=lambda z: normal_tail(-rational(z), ONE))


def midpoints(work: Work, xs: Vector) -> Blocks:
    ordered = sorted(set(xs))
    yield work.line("⟨{xs} < …⟩", xs=ordered)
    yield from work.results("v{i}", "({a} + {b}) / 2", a=ordered, b=ordered[1:])


def equal_width_edges(work: Work, **_: Fraction) -> Blocks:
    h, n = (yield from work.first("bin_width")), len(work.value)
    yield from work.results("e{i}", "{low} + {j} · {h}", j=range(1, n + 1), h=[h] * n)


def interval_index(work: Work, x: Fraction, edges: Vector) -> Blocks:
    low, high = ["−∞", *edges, "∞"][work.value : work.value + 2]
    yield work.line("{low} < {x} ≤ {high}", low=low, high=high)
    yield from work.result("j")


def histogram_bin(work: Work, x: Fraction, high: Fraction, **_: Fraction) -> Blocks:
    h = yield from work.first("bin_width")
    if work.value is None:
        yield Paragraph(f"x = {work.style.amount(x).text} lies outside the bins.")
    elif x == high:
        yield Paragraph("x is the upper end, which the last bin holds.")
        yield from work.result("l = {n_bins} − 1")
    else:
        yield from work.result("l = ⌊({x} − {low}) / {h}⌋", h=h)


def histogram_density(work: Work, x: Fraction, sample: Vector, **bins: Fraction) -> Blocks:
    here = yield from work.first("histogram_bin")
    count = sum(index == here for index in sample_bins(sample, **bins))
    h = formulas.bin_width(**bins)
    yield from work.first("histogram_height", count=count, n_rows=len(sample), width=h)


def histogram_interval_probability(work: Work, sample: Vector, **others: Fraction) -> Blocks:
    def share(x: Fraction) -> str:
        return work.style.number(formulas.histogram_interval_probability(sample=[x], **others), True)

    yield from work.first("bin_width")
    shares = work.style.joined(" + ", sample, share)
    yield from work.result("P({a} < X ≤ {b}) = 1/{#sample} · ({shares})", shares=shares)


def _bounded_kernel(inside: str, work: Work, u: Fraction) -> Blocks:
    if not work.value:
        yield Paragraph("The kernel is 0 this far from the centre.")
    yield from work.result("K({u})" + f" = {inside}" * bool(work.value))


uniform_kernel = partial(_bounded_kernel, "1/2")
triangular_kernel = partial(_bounded_kernel, "1 − |{u}|")
epanechnikov_kernel = partial(_bounded_kernel, "3/4 · (1 − {u}²)")


def kernel_density(work: Work, x: Fraction, sample: Vector, h: Value, kernel: object) -> Blocks:
    return product_kernel_density(work, [x], [[point] for point in sample], [h], kernel)


def product_kernel_density(work: Work, x: Vector, sample: Matrix, h: Values, kernel: Any) -> Blocks:
    """The fields x0, s0 and h0 are the query, the sample and the bandwidth on axis 0, and so on."""
    style, axes = work.style, range(len(x))
    product = style.joined(" · ", axes, lambda j: f"K(({{x{j}}} − {{s{j}}}) / {{h{j}}})")
    volume = style.joined(" · ", axes, lambda j: f"{{h{j}}}")
    by_axis = {"x": x, "s": list(zip(*sample, strict=True)), "h": h}
    fields = {f"{symbol}{j}": values[j] for symbol, values in by_axis.items() for j in axes}
    if len(style.first(sample)) < len(sample):
        style = style._replace(limit=_FEW_KERNELS)
    shown = {*style.first(range(len(sample))), len(sample) - 1}
    density = partial(formulas.product_kernel_density, x, h=h, kernel=kernel)
    terms = [density([row]) if k in shown else None for k, row in enumerate(sample)]
    equation = f"f(x) = 1/({{#sample}} · {volume}) · (⟨{product} + …⟩) = 1/{{#sample}} · (⟨{{terms:/}} + …⟩)"
    key = partial(formulas.kernel_density, sample=[0], h=1, kernel=kernel)
    return work._replace(style=style).result(equation, terms=terms, K=key, **fields)
