"""The split criteria, the stop rules and the tests of pruning, for a tree's node and a bare table alike."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

from refimpl import formulas
from refimpl.data.wording import counted
from refimpl.exact import HALF, ONE, ZERO, Value, total
from refimpl.exact.special import normal_quantile
from refimpl.explanation.document import Blocks, Equation, Paragraph, name, numbered
from refimpl.explanation.steps.probability import claim
from refimpl.explanation.steps.work import Matrix, Vector, Work
from refimpl.explanation.style import Style
from refimpl.trees.tree import Node, NominalSplit, Weight
from refimpl.trees.working import SplitWorking

Counts = Sequence[Weight]


class _Measure(NamedTuple):
    """An impurity's symbol and template, and its name at a node, after a split, and as a decrease."""

    symbol: str
    terms: str
    of_node: str
    remainder: str
    decrease: str


_ENTROPY = _Measure("H", "−⟨{counts}/{n} · log₂({counts}/{n}) − …⟩", "H(Y)", "H(Y | {})", "IG({})")
_MEASURES = {
    "entropy": _ENTROPY,
    "gain_ratio": _ENTROPY,
    "gini": _Measure("Gini", "1 − ⟨({counts}/{n})² − …⟩", "Gini(D)", "Gini(D, {})", "ΔGini({})"),
    "error": _Measure("J", "1 − {most}/{n}", "J(node)", "J(split by {})", "ΔJ({})"),
}
_MERGINGS = {
    "ordinal": "C({c} − 1, {r} − 1)",
    "floating": "C({c} − 2, {r} − 2) + {r} · C({c} − 2, {r} − 1)",
    "nominal": "S({c}, {r})",
}


def _fields(counts: Counts) -> dict[str, Any]:
    return {"counts": list(filter(None, counts)), "n": sum(counts), "most": max(counts)}


def impurity(style: Style, criterion: str, counts: Counts, value: Value, left: str = "") -> Equation:
    """The entropy, Gini index or error of some counts."""
    measure = _MEASURES[criterion]
    return style.equation(left or measure.of_node, value, measure.terms, **_fields(counts))


def _branch_term(
    style: Style, branch: str, counts: Counts, n_rows: Weight, h: Value, value: Value
) -> Equation:
    """Vinan's i(branch): its share of the rows times its entropy h."""
    sides = f"{{n}}/{{n_rows}} · ({_ENTROPY.terms})", "{n}/{n_rows} · {h:/}"
    return style.equation(f"i({branch})", value, *sides, n_rows=n_rows, h=h, **_fields(counts))


class SplitSteps(NamedTuple):
    """The steps to a split's score, from its record, with the notation for its attribute and branches."""

    style: Style
    record: SplitWorking
    x: str
    branches: Sequence[str]

    def impurity(self) -> Equation:
        """Of the rows before the split."""
        return impurity(self.style, self.record.criterion, self.record.together.counts, self.record.impurity)

    def remainder(self) -> Blocks:
        style, record, measure = self.style, self.record, _MEASURES[self.record.criterion]
        filled = [j for j, branch in enumerate(record.branches) if branch.size]
        n, impurities = record.together.size, [value for value in record.impurities if value is not None]
        for j, value in zip(style.first(filled), impurities, strict=False):
            branch, counts = self.branches[j], record.branches[j].counts
            if measure is _ENTROPY:
                yield _branch_term(style, branch, counts, n, value, record.terms[j])
            else:
                yield impurity(style, record.criterion, counts, value, f"{measure.symbol}({branch})")
        left, sizes = measure.remainder.format(self.x), [record.branches[j].size for j in filled]
        if measure is _ENTROPY:
            yield style.equation(left, record.remainder, "⟨{i:/} + …⟩", i=[record.terms[j] for j in filled])
        else:
            yield style.equation(left, record.remainder, "⟨{k}/{n} · {i:/} + …⟩", k=sizes, n=n, i=impurities)

    def decrease(self) -> Blocks:
        record, measure = self.record, _MEASURES[self.record.criterion]
        yield from self.remainder()
        sides = ["H(Y) − H(Y | {x})"] * (measure is _ENTROPY) + ["{before:/} − {after:/}"]
        fields = {"x": self.x, "before": record.impurity, "after": record.remainder}
        yield self.style.equation(measure.decrease.format(self.x), record.impurity_decrease, *sides, **fields)

    def split_information(self, unknown: Weight = 0) -> Equation:
        sizes = [*(branch.size for branch in self.record.branches), unknown]
        return impurity(self.style, "entropy", sizes, self.record.split_information, f"SI({self.x})")

    def ratio(self, *in_symbols: str) -> Equation:
        record, sides = self.record, [*in_symbols, "{gain:/} / {si:/}"]
        fields = {"gain": record.gain, "si": record.split_information}
        return self.style.equation(f"GR({self.x})", record.score, *sides, **fields)

    def score(self) -> Blocks:
        """Everything after the impurity of the node."""
        yield from self.decrease()
        if self.record.criterion == "gain_ratio":
            yield self.split_information()
            yield self.ratio("IG / SI")


def variance_fall(style: Style, left: str, sizes: Counts, sums: Sequence[Fraction], value: Value) -> Equation:
    """Σ |Dⱼ|/|D| · (μⱼ − μ)², with each mean as a sum over a size."""
    k, parts = zip(*(branch for branch in zip(sizes, sums, strict=True) if branch[0]), strict=True)
    side = "⟨{k}/{n} · ({part}/{k} − {whole}/{n})² + …⟩"
    return style.equation(left, value, side, k=k, n=sum(sizes), part=parts, whole=total(sums))


# The criteria, on a table that has no names.


def _unnamed(criterion: str, work: Work, table: Matrix) -> SplitSteps:
    split = NominalSplit(0, tuple(zip(range(len(table)))))
    record = SplitWorking(split, tuple(Node(tuple(row)) for row in table), criterion)
    return SplitSteps(work.style, record, "X", numbered("D", len(table)))


def _impurity(criterion: str, work: Work, counts: Vector) -> Blocks:
    yield impurity(work.style, criterion, counts, work.value)


def _remainder(criterion: str, work: Work, table: Matrix) -> Blocks:
    return _unnamed(criterion, work, table).remainder()


def _score(criterion: str, work: Work, table: Matrix) -> Blocks:
    split = _unnamed(criterion, work, table)
    yield split.impurity()
    yield from split.score()


def _by_cell(term: str, work: Work, table: Matrix) -> Blocks:
    """The conditional entropy as a sum over the cells, each of c rows in a branch of k."""
    c, k = zip(*((count, sum(row)) for row in table for count in row if count), strict=True)
    return work.result(f"H(Y | X) = −⟨{term} − …⟩", c=c, k=k, n=sum(c))


entropy = partial(_impurity, "entropy")
gini = partial(_impurity, "gini")
node_error = partial(_impurity, "error")
conditional_entropy = partial(_remainder, "entropy")
split_gini = partial(_remainder, "gini")
split_error = partial(_remainder, "error")
information_gain = partial(_score, "entropy")
gain_ratio = partial(_score, "gain_ratio")
gini_gain = partial(_score, "gini")
error_reduction = error_does_not_fall = partial(_score, "error")
conditional_entropy_by_joint = partial(_by_cell, "{c}/{n} · log₂(({c}/{n}) / ({k}/{n}))")
conditional_entropy_by_conditionals = partial(_by_cell, "{c}/{k} · {k}/{n} · log₂({c}/{k})")


def split_information(work: Work, table: Matrix) -> Blocks:
    yield _unnamed("entropy", work, table).split_information()


def weighted_entropy(work: Work, counts: Vector, n_rows: Fraction) -> Blocks:
    yield _branch_term(work.style, "Dⱼ", counts, n_rows, formulas.entropy(counts), work.value)


def known_gain(work: Work, table: Matrix, missing: Fraction) -> Blocks:
    return work.result("gain = {n} / ({n} + {missing}) · {information_gain}", n=sum(map(sum, table)))


def variance_reduction(work: Work, groups: Matrix) -> Blocks:
    filled, everything = list(filter(None, groups)), [y for group in groups for y in group]
    labels = [d for d, group in zip(numbered("D", len(groups)), groups, strict=True) if group]
    whole, *parts = variances = list(map(formulas.variance, [everything, *filled]))
    for d, ys, value in zip(["D", *work.style.first(labels)], [everything, *filled], variances, strict=False):
        yield work.style.equation(f"Var({d})", value, "Var(⟨{ys}, …⟩)", ys=ys)
    equation = "ΔVar = {whole} − (⟨{k}/{n} · {part} + …⟩)"
    yield from work.result(equation, whole=whole, k=list(map(len, filled)), n=len(everything), part=parts)


def variance_reduction_from_sums(work: Work, sizes: Vector, sums: Vector) -> Blocks:
    yield variance_fall(work.style, "ΔVar", sizes, sums, work.value)


# The stop rules.


def is_pure(work: Work, counts: Vector) -> Blocks:
    yield work.line("counts = (⟨{counts}, …⟩)")
    yield Paragraph(f"{'Only' if work.value else 'More than'} one class has rows.")


def has_identical_attributes(work: Work, rows: Sequence[Sequence[object]]) -> Blocks:
    for left, row in zip(numbered("x", len(rows)), work.style.first(rows), strict=False):
        yield Equation([left, f"({work.style.joined(', ', row, name)})"])
    yield Paragraph(f"{'No two' if work.value else 'Some'} of the {counted(len(rows), 'row')} differ.")


def has_no_gain(work: Work, gains: Sequence[Value]) -> Blocks:
    yield work.line("gains = (⟨{gains}, …⟩)")
    yield Paragraph(f"{'No' if work.value else 'Some'} gain is above 0.")


def has_too_few_rows(work: Work, **numbers: Fraction) -> Blocks:
    return claim(work.style, work.value, "{n_rows} < {min_rows}", **numbers)


def is_at_max_depth(work: Work, depth: Fraction, max_depth: Fraction | None) -> Blocks:
    most = "∞" if max_depth is None else max_depth
    return claim(work.style, work.value, "{depth} ≥ {most}", depth=depth, most=most)


# The χ² test, Bonferroni's multiplier, and C4.5's upper limit on a leaf's errors.


def expected_counts(work: Work, table: Matrix) -> Blocks:
    style, sizes, totals = work.style, list(map(sum, table)), list(map(sum, zip(*table, strict=True)))
    for i, j in islice(product(range(len(sizes)), range(len(totals))), style.limit):
        left, side = f"E[{i + 1}, {j + 1}]", "({row} · {column}) / {n}"
        yield style.equation(left, work.value[i][j], side, row=sizes[i], column=totals[j], n=sum(sizes))
    yield from style.left_out(len(sizes) * len(totals), "cells")


def chi_square(work: Work, table: Matrix) -> Blocks:
    rows = zip(table, formulas.expected_counts(table), strict=True)
    o, e = zip(*(cell for row in rows for cell in zip(*row, strict=True) if cell[1]), strict=True)
    side = "⟨({o} − {e})² / {e} + …⟩"
    in_decimals = work.style.decimals().for_operands(work.value, side, o=o, e=e).fill(side, o=o, e=e)
    yield work.style.equation("χ²", work.value, in_decimals)


def degrees_of_freedom(work: Work, table: Matrix) -> Blocks:
    branches, classes = sum(map(any, table)), sum(map(any, zip(*table, strict=True)))
    return work.result(f"df = ({branches} − 1)({classes} − 1)")


def chi_square_tail(work: Work, statistic: Fraction, df: Weight) -> Blocks:
    tail = partial(formulas.chi_square_tail, df=df)
    style = work.style.decimals().for_operands(work.value, "P({x})", x=statistic, P=tail)
    sides = ["P(χ² ≥ {x})", "Γ({df}/2, {x}/2) / Γ({df}/2)"] if df else []
    yield work.style.equation("p", work.value, *(style.fill(side, x=statistic, df=df) for side in sides))


def chi_square_p(work: Work, table: Matrix) -> Blocks:
    statistic = yield from work.first("chi_square")
    df = yield from work.first("degrees_of_freedom")
    yield from chi_square_tail(work, statistic, df)


def bonferroni_multiplier(work: Work, n_categories: Weight, n_groups: Weight, kind: str) -> Blocks:
    return work.result("B = " + _MERGINGS[kind if n_groups > 1 else "ordinal"], c=n_categories, r=n_groups)


def pessimistic_errors(work: Work, n_rows: Fraction, n_wrong: Fraction, confidence: Fraction) -> Blocks:
    n, e, ends = n_rows, n_wrong, {}
    if n and not e:
        side = " = {n} · (1 − {confidence}^(1/{n}))"
    elif 0 < e < 1 <= n:
        ends["none"] = yield from work.first("pessimistic_errors", n_wrong=ZERO)
        ends["one"] = yield from work.first("pessimistic_errors", n_wrong=ONE)
        side = " = {none} + {e} · ({one} − {none})"
    elif 0 < e < 1:
        side = " = U({n}, 0) + {e} · (1 − U({n}, 0))"
    elif e + HALF >= n:
        yield Paragraph("Since e + ½ ≥ n, the limit is n.")
        side = ""
    else:
        yield work.style.equation("z", normal_quantile(confidence))
        yield work.line("f = ({n_wrong} + ½)/{n_rows}")
        side = " = {n} · (f + z²/(2 · {n}) + z · √(f(1 − f)/{n} + z²/(4 · {n}²))) / (1 + z²/{n})"
    yield from work.result("U({n}, {e})" + side, n=n, e=e, **ends)
