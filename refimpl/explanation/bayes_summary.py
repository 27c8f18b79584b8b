"""A Bayes classifier in brief, and as data."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from refimpl.bayes import records
from refimpl.estimators.bayes import BayesClassifier
from refimpl.explanation.document import Blocks, Cell, Paragraph, Table
from refimpl.explanation.style import Style
from refimpl.explanation.values import Amount, plain_data

Line = tuple[str, Sequence[Amount | None]]
"""A label, and a number for each class."""

_KINDS = {
    records.FrequencyTable: "frequencies",
    records.Histogram: "histogram",
    records.Normal: "normal",
    records.KernelEstimate: "kernel",
    records.MultivariateNormal: "multivariate normal",
    records.WordTable: "words",
}


def brief(model: BayesClassifier, style: Style) -> Blocks:
    """One table, with a column for each class."""
    lines: list[Line] = [] if model.class_sizes_ is None else [("rows", model.class_sizes_)]
    lines.append(("prior", model.priors_))
    estimates, notes = model.estimates_, list[Paragraph]()
    for estimate in style.first(estimates):
        own, count, things = _lines(estimate, style)
        lines += own
        notes += style.left_out(count, things)
    losses = [f"loss of deciding {decision}" for decision in style.first(model.decisions_)]
    lines += zip(losses, model.loss_ or (), strict=False)
    rows: list[list[Cell]] = [
        [label, *("" if x is None else style.figure(x) for x in style.first(xs))] for label, xs in lines
    ]
    yield Table([model.target_name_, *map(str, style.first(model.class_labels_))], rows)
    yield from notes
    yield from style.left_out(len(estimates), "attributes")
    yield from skipped_attributes(model.skipped_, style)
    yield from style.left_out(len(model.class_labels_), "classes")
    if records.MultivariateNormal in map(type, estimates):
        yield Paragraph("The worked solution and the JSON have the covariances too.")


def _lines(estimate: records.Estimate, style: Style) -> tuple[Iterable[Line], int, str]:
    """An estimate's first lines, and how many things of what kind it has lines for."""
    lines: list[Line] = []
    match estimate:
        case records.FrequencyTable(x, values, _, likelihoods):
            labels = [f"P({x} = {value})" for value in style.first(values)]
            return zip(labels, zip(*likelihoods, strict=True), strict=False), len(values), f"values of {x}"
        case records.Histogram(x, edges, _, densities):
            labels = [f"density of {x} in {bin}" for bin in intervals(style, edges)]
            return zip(labels, zip(*densities, strict=True), strict=False), len(edges) - 1, f"bins of {x}"
        case records.Normal(x, _, means, variances):
            return [(f"mean of {x}", means), (f"variance of {x}", variances)], 0, ""
        case records.KernelEstimate(x, _, _, bandwidths):
            return [(f"bandwidth of {x}", bandwidths)], 0, ""
        case records.MultivariateNormal(xs, vectors, matrices):
            for j, x in enumerate(style.first(xs)):
                lines.append((f"mean of {x}", [None if m is None else m[j] for m in vectors]))
                lines.append((f"variance of {x}", [None if s is None else s[j][j] for s in matrices]))
            return lines, len(xs), "attributes"
        case records.WordTable(words, counts, totals, _):
            lines = [(f"count of “{words[j]}”", [c[j] for c in counts]) for j in commonest(estimate, style)]
            return [("words", totals), *lines], len(words), "words, the commonest,"


def skipped_attributes(skipped: Sequence[records.Skipped], style: Style) -> Blocks:
    """What gives no factor, by its reason."""
    for reason in records.Reason:
        if names := [entry.attribute for entry in skipped if entry.reason == reason]:
            yield Paragraph(f"Skipped, as {reason}: {style.words(names)}.")


def intervals(style: Style, edges: Sequence[Fraction]) -> list[str]:
    """A histogram's first bins, as text. The last of all is closed on both sides."""
    ends = [style.measure(edge) for edge in edges[: None if style.limit is None else style.limit + 1]]
    return [
        f"[{low}, {high}{']' if j == len(edges) else ')'}" for j, (low, high) in enumerate(pairwise(ends), 2)
    ]


def commonest(table: records.WordTable, style: Style) -> Sequence[int]:
    """The positions of the words to show."""
    uses = list(map(sum, zip(*table.counts, strict=True)))
    return style.best(range(len(uses)), lambda j: -uses[j])


def _fields(record: records.Estimate) -> dict[str, Any]:
    fields = {name: value for name, value in record._asdict().items() if name not in ("scatters", "added")}
    if "zero_variances" in fields:
        fields["zero_variances"] = [zero._asdict() for zero in fields["zero_variances"]]
    return {"kind": _KINDS[type(record)], **fields}


def as_json(model: BayesClassifier) -> Any:
    about = {
        "classes": model.class_labels_,
        "class_sizes": model.class_sizes_,
        "priors": model.priors_,
        "loss": model.loss_,
        **({} if model.decisions_ == model.class_labels_ else {"decisions": model.decisions_}),
        "skipped": {entry.attribute: str(entry.reason) for entry in model.skipped_},
        "estimates": list(map(_fields, model.estimates_)),
    }
    return plain_data(about)
