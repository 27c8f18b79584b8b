"""A Bayes classifier: its conventions, its priors and estimates, and then Bayes' rule for a query."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from refimpl.bayes import records
from refimpl.bayes.records import Count, Factor, Working
from refimpl.data.wording import counted
from refimpl.estimators.bayes import BayesClassifier
from refimpl.estimators.discriminant import GaussianClassifier
from refimpl.exact import Value, ln, rational
from refimpl.explanation.bayes_summary import commonest, intervals, skipped_attributes
from refimpl.explanation.document import (
    Blocks,
    Cell,
    Equation,
    Figure,
    Heading,
    Paragraph,
    Table,
    chain,
    name,
    plain,
)
from refimpl.explanation.solutions import common, gaussian
from refimpl.explanation.solutions.common import parameter
from refimpl.explanation.steps import steps
from refimpl.explanation.style import Style

_MODELS = {
    "NaiveBayes": "Given the class, the attributes are independent: P(x | c) = Π P(xᵢ | c).",
    "MultinomialNB": "Given the class, the words are independent: P(x | c) = Π P(w | c)^count.",
    "QDA": "Each class is a normal density with a mean and a covariance of its own.",
    "LDA": "Each class is a normal density with a mean of its own. All share one covariance.",
    "NearestMean": "The classes have equal priors, and normal densities that share one covariance σ²I.",
    "KernelBayes": "Each class's density is the mean of a product kernel on each of its rows.",
}
_PROBABILITIES = ("smoothed_likelihood", "word_likelihood")


def solution(model: BayesClassifier, row: Any, style: Style) -> Blocks:
    estimates, sizes = model.estimates_, model.class_sizes_
    is_text = records.WordTable in map(type, estimates)
    yield from common.conventions(style, _conventions(model, estimates, style))
    if not is_text:
        yield from common.data(style, model, sizes and sum(sizes))
    yield from _priors(model, style)
    yield Heading("Likelihoods")
    yield from skipped_attributes(model.skipped_, style)
    for estimate in style.first(estimates):
        if not isinstance(estimate, records.WordTable | records.MultivariateNormal):
            yield Heading(estimate.attribute, 2)
        yield from _ESTIMATES[type(estimate)](model, estimate, style)
    yield from style.left_out(len(estimates), "attributes")
    if isinstance(model, GaussianClassifier):
        yield from gaussian.surfaces(model, style)
    if model.loss_:
        yield Heading("Loss")
        yield from style.grid("decision \\ truth", model.class_labels_, model.decisions_, model.loss_)
    if row is not None:
        yield from _query(model, row, is_text, style)


def _conventions(
    model: BayesClassifier, estimates: Sequence[records.Estimate], style: Style
) -> Iterator[str]:
    """Those that bear on this solution. Ties and skipped values are explained where they occur."""
    yield common.for_model(model, _MODELS)
    if model.class_sizes_ is None or model.priors is not None:
        yield "Priors are set, not estimated."
    elif rational(model.prior_alpha):
        yield f"Priors are smoothed: α = {parameter(style, model.prior_alpha)} is added to each class."
    if model.class_sizes_:
        yield from _estimation(model.get_params(), set(map(type, estimates)), style)
        if any(_known_values(estimate) not in (None, model.class_sizes_) for estimate in estimates):
            yield "Each attribute is estimated from the rows in which it is known."
    if model.loss_:
        yield "The decision has the least conditional risk."


def _known_values(estimate: records.Estimate) -> tuple[Count, ...] | None:
    if isinstance(estimate, records.FrequencyTable | records.Histogram):
        return tuple(map(sum, estimate.counts))
    return getattr(estimate, "sizes", None)


def _estimation(options: dict[str, Any], kinds: set[type], style: Style) -> Iterator[str]:
    if kinds & {records.FrequencyTable, records.Histogram, records.WordTable}:
        where = " in every document" if options.get("alpha_per_document") else ""
        alpha = parameter(style, options["alpha"])
        added = f"Likelihoods are smoothed: α = {alpha} is added to each count{where}."
        yield added if rational(options["alpha"]) else "Likelihoods are not smoothed."
    if kinds & {records.Normal, records.MultivariateNormal} and "ddof" in options:
        divisor = "the number of rows" + ", less 1 for each mean" * bool(rational(options["ddof"]))
        by_sums = " That sum is Σ x² − (Σ x)² / n." * (records.Normal in kinds)
        yield f"A variance is Σ (x − μ)², divided by {divisor}.{by_sums}"
    if records.Histogram in kinds:
        yield "A histogram's bins are closed on the left, and the last on both sides."
    if records.KernelEstimate in kinds:
        rule = "the normal reference rule's, in each class" if options["bandwidth"] is None else "as given"
        yield f"The kernel is {options['kernel']}. Its bandwidth is {rule}."
    if rational(options.get("var_smoothing", 0)):
        share = parameter(style, options["var_smoothing"])
        yield f"{share} of the greatest attribute's variance is added to every variance."
    if rational(options.get("ridge", 0)):
        yield f"{parameter(style, options['ridge'])} is added to the diagonal of each covariance."


# What is estimated by counting.


def _frequency(
    style: Style, left: str, value: Value, count: Count, size: Count, r: Count, alpha: Count
) -> Equation:
    """A smoothed frequency of one of r values, on its way to lowest terms: (3 + 1) / (5 + 3 · 1) = 4/8."""
    sides = ["({count} + {alpha}) / ({size} + {r} · {alpha})"] * bool(alpha) + ["{above}/{below}"]
    fields = {"count": count, "size": size, "r": r, "alpha": alpha}
    return style.equation(left, value, *sides, above=count + alpha, below=size + r * alpha, **fields)


def _priors(model: BayesClassifier, style: Style) -> Blocks:
    sizes, labels, alpha = model.class_sizes_, style.first(model.class_labels_), rational(model.prior_alpha)
    yield Heading("Priors")
    if sizes:
        yield gaussian.by_class(model, style, {"rows": sizes})
    for c, label in enumerate(labels):
        left, prior = f"P({name(label)})", model.priors_[c]
        if sizes and model.priors is None:
            yield _frequency(style, left, prior, sizes[c], sum(sizes), len(sizes), alpha)
        else:
            yield style.equation(left, prior)
    yield from style.left_out(len(model.class_labels_), "classes")


def _counts_table(
    model: BayesClassifier, style: Style, f: str, x: str, lines: Iterable[tuple[object, Any, Iterable[Cell]]]
) -> Table:
    """Each line is a label, its count in each class, and its estimate f(x | class) in each."""
    labels = style.first(model.class_labels_)
    header = [x, *(f"#{c}" for c in labels), *(f"{f}({x} | {c})" for c in labels)]
    return Table(header, [[str(label), *map(style.amount, counts), *cells] for label, counts, cells in lines])


def _frequencies(model: Any, table: records.FrequencyTable, style: Style) -> Blocks:
    def unreduced(count: Count, size: Count, value: Fraction) -> Figure:
        """The fraction as on the slides, beside its decimal."""
        if not size + alpha or not count + alpha:
            return style.both(value)
        sides = style.fill("{a}/{b}", a=count + alpha, b=size + r * alpha), style.rounded(value)
        return Figure(plain(" ".join(chain(sides))), value)

    if model.class_sizes_ is None:
        heads = [f"P(v | {label})" for label in model.class_labels_]
        yield from style.grid("v", heads, table.values, zip(*table.likelihoods, strict=True))
        return
    alpha, r, sizes = rational(model.alpha), len(table.values), list(map(sum, style.first(table.counts)))
    counts, likelihoods = _columns(table.counts, style), _columns(table.likelihoods, style)
    columns = zip(style.first(table.values), counts, likelihoods, strict=False)
    lines = [(value, own, map(unreduced, own, sizes, ps)) for value, own, ps in columns]
    side = "(#(v ∧ c) + {alpha}) / (#c + {r} · {alpha})" if alpha else "#(v ∧ c) / #c"
    yield Equation(["P(v | c)", style.fill(side, alpha=alpha, r=r)])
    yield _counts_table(model, style, "P", "v", [*lines, ("total", sizes, [""] * len(sizes))])
    yield from style.left_out(r, "values")


def _histogram(model: Any, histogram: records.Histogram, style: Style) -> Blocks:
    alpha, edges, r = rational(model.alpha), histogram.edges, len(histogram.edges) - 1
    densities = (map(style.both, own) for own in _columns(histogram.densities, style))
    lines = zip(intervals(style, edges), _columns(histogram.counts, style), densities, strict=False)
    side = "(Nₗ + {alpha}) / ((N + {r} · {alpha}) · h)" if alpha else "Nₗ / (N · h)"
    yield style.equation("h", edges[1] - edges[0], "({b} − {a}) / {r}", a=edges[0], b=edges[-1], r=r)
    yield Equation(["f(x | c)", style.fill(side, alpha=alpha, r=r)])
    yield _counts_table(model, style, "f", "x", lines)
    yield from style.left_out(r, "bins")


def _words(model: Any, table: records.WordTable, style: Style) -> Blocks:
    n_words, totals = len(table.words), style.first(table.totals)
    counts, likelihoods = list(_columns(table.counts, style)), list(_columns(table.likelihoods, style))
    lines = [(table.words[j], counts[j], map(style.both, likelihoods[j])) for j in commonest(table, style)]
    added = style.number(rational(model.alpha)) + " · #(documents in c)" * bool(model.alpha_per_document)
    yield Paragraph(f"The dictionary has {counted(n_words, 'word')}.")
    yield Equation(["P(w | c)", f"(#(w in c) + {added}) / (#(words in c) + {n_words} · {added})"])
    yield _counts_table(model, style, "P", "w", [*lines, ("total", totals, [""] * len(totals))])
    yield from style.left_out(n_words, "words, the commonest,")


def _columns(by_class: Sequence[Sequence[Any]], style: Style) -> Iterator[tuple[Any, ...]]:
    return zip(*style.first(by_class), strict=True)


_ESTIMATES: dict[type, Any] = {
    records.FrequencyTable: _frequencies,
    records.Histogram: _histogram,
    records.WordTable: _words,
    records.Normal: gaussian.normal,
    records.KernelEstimate: gaussian.bandwidths,
    records.MultivariateNormal: gaussian.multivariate,
}


# The query.


def _query(model: BayesClassifier, row: Any, is_text: bool, style: Style) -> Blocks:
    working = model.working(row)
    shown = style.best(range(len(working.classes)), lambda c: -working.scores[c])
    yield Heading("The query")
    yield from _factors(working, shown, is_text, style)
    yield from _scores(working, shown, is_text, style)
    if working.posterior is None:
        yield Heading("Decision", 2)
        yield Paragraph("Every class has score 0, so the posterior is 0/0. The row is unrecognised.")
        return
    yield Heading("Posterior", 2)
    scores, evidence = working.scores, working.evidence
    yield style.equation("P(x)", evidence, "⟨{scores:/} + …⟩", scores=scores)
    is_shared = sum(map(bool, scores)) > 1
    for c in shown:
        sides = ["{g:/} / {sum:/}"] if is_shared and scores[c] else []
        left = f"P({name(working.classes[c])} | x)"
        yield style.equation(left, working.posterior[c], *sides, g=scores[c], sum=evidence)
    if isinstance(model, GaussianClassifier) and working.factors:
        yield from gaussian.discriminants(model, row, shown, style)
    if working.loss:
        yield Heading("Risks", 2)
        names = list(map(name, model.decisions_))
        arguments = {"loss": working.loss, "posterior": working.posterior, "names": names}
        yield from steps(style, "conditional_risk", arguments, working.risks)
    yield Heading("Decision", 2)
    reason = "the least risk" if working.loss else "the greatest posterior"
    yield common.chosen(style, working.decision, reason)


def _cells(factor: Factor, is_text: bool, style: Style) -> list[str]:
    if is_text:
        return [f"{factor.attributes[0]} × {style.measure(factor.power)}"]
    texts = [style.measure(x) if isinstance(x, Fraction) else x for x in factor.values]
    return [f"{attribute} = {text}" for attribute, text in zip(factor.attributes, texts, strict=True)]


def _factors(working: Working, shown: Sequence[int], is_text: bool, style: Style) -> Blocks:
    cells = [_cells(factor, is_text, style) for factor in working.factors]
    given = style.words([cell for own in cells for cell in own])
    yield Paragraph(f"x has {given or 'no value that the model can use'}.")
    yield from skipped_attributes(working.skipped, style)
    yield from style.left_out(len(working.classes), "classes, the most probable,")
    yield Heading("Factors", 2)
    for c in shown:
        yield Paragraph(f"Given {working.classes[c]}:")
        for factor, own in zip(style.first(working.factors), cells, strict=False):
            event = "x" if len(own) > 1 else name(factor.attributes[0] if is_text else own[0])
            yield from _factor(working, factor, c, f"({event} | {name(working.classes[c])})", style)
    yield from style.left_out(len(working.factors), "factors of each class")


def _factor(working: Working, factor: Factor, c: int, event: str, style: Style) -> Blocks:
    if not factor.terms[c]:
        yield style.equation(f"f{event}", factor.likelihoods[c])
        return
    formula, arguments, value = factor.terms[c][0]
    left = ("P" if formula in _PROBABILITIES else "f") + event
    if formula == "smoothed_likelihood":
        counts: list[Any] = [arguments[key] for key in ("count", "class_size", "n_values", "alpha")]
        yield _frequency(style, left, value, *counts) if working.class_sizes else style.equation(left, value)
    elif formula == "multivariate_normal_density":
        *matrices, distance, density = steps(style.decimals(), formula, arguments, value, left)
        # Σ⁻¹ and |Σ| are among the estimates, unless a missing value has made Σ smaller.
        is_smaller = any(skipped.reason is records.Reason.MISSING for skipped in working.skipped)
        yield from [*matrices * is_smaller, distance, density]
    else:
        yield from steps(style, formula, arguments, value, left)


def _scores(working: Working, shown: Sequence[int], is_text: bool, style: Style) -> Blocks:
    def line(left: str, c: int, value: Value, side: str) -> Equation:
        ps, powers = [f.likelihoods[c] for f in working.factors], [f.power for f in working.factors]
        left = left.format(c=name(working.classes[c]))
        return style.equation(left, value, side, prior=working.priors[c], p=ps, n=powers)

    yield Heading("Scores", 2)
    yield Paragraph("A class's score is its prior times its factors. It is not yet a posterior.")
    product = "{prior:/} · ⟨{p:/}^{n} · …⟩" if is_text else "{prior:/} · ⟨{p:/} · …⟩"
    yield from (line("P({c}) · P(x | {c})", c, working.scores[c], product) for c in shown)
    if is_text and working.factors:
        yield Paragraph("Their logarithms are sums, and come in the same order.")
        side = "ln({prior:/}) + ⟨{n} · ln({p:/}) + …⟩"
        yield from (line("ln P({c}, x)", c, ln(working.scores[c]), side) for c in shown if working.scores[c])
