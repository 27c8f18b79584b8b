"""Pruning by χ², by J, and by C4.5's estimated errors, step by step."""

from collections.abc import Sequence

from refimpl import formulas
from refimpl.data.wording import counted
from refimpl.estimators.c45 import C45
from refimpl.explanation.document import Blocks, Bullets, Cell, Equation, Heading, Paragraph, Table
from refimpl.explanation.solutions.formula import statement
from refimpl.explanation.steps import steps
from refimpl.explanation.style import Style
from refimpl.explanation.tree_labels import Condition, branch_labels, condition_text, node_text
from refimpl.trees.c45_pruning import ErrorStep, Estimate
from refimpl.trees.pruning import ChiSquareStep, Cost, CostStep, Pruned
from refimpl.trees.pruning_path import CrossValidation
from refimpl.trees.tree import Counts, Split, Tree

Step = ChiSquareStep | CostStep | ErrorStep

_COST_RULES = {
    "optimal": "a node becomes a leaf unless that raises",
    "lecture": "a node whose children are all leaves becomes a leaf if that lowers",
}
_VERDICTS = {
    "cut": "The leaf is as good as the rest, so the node becomes a leaf.",
    "raised": "The largest branch is as good as the subtree, so it is raised, and pruned again.",
    "kept": "The subtree is better by more than 0.1, and stays.",
}


def contingency(
    tree: Tree, style: Style, corner: str, labels: Sequence[str], table: Sequence[Counts]
) -> Blocks:
    """A row for each branch and a column for each class that has rows here, with their totals."""
    totals = tuple(map(sum, zip(*table, strict=True)))
    present = [label for label, total in enumerate(totals) if total]
    shown, classes = style.first(present), tree.classes or ()

    def line(label: str, counts: Counts) -> list[Cell]:
        return [label, *(style.amount(counts[c]) for c in shown), style.amount(sum(counts))]

    rows = [*map(line, style.first(labels), table), line("total", totals)]
    yield Table([corner, *(str(classes[c]) for c in shown), "total"], rows)
    yield from style.left_out(len(labels), "branches")
    yield from style.left_out(len(present), "classes")


def split_table(tree: Tree, style: Style, split: Split, table: Sequence[Counts]) -> Blocks:
    return contingency(tree, style, tree.attributes[split.attribute].name, branch_labels(tree, split), table)


def pruning_blocks(pruned: Pruned, style: Style) -> Blocks:
    if pruned.cross_validation:
        yield from _cross_validation(pruned.cross_validation, style)
    yield Heading("Pruning")
    yield Paragraph(_rule(pruned, style))
    yield from _last_steps(pruned.before, pruned.steps, style)
    if other := pruned.by_other_rule:
        way = "Pruning to the least J of all" if pruned.rule == "lecture" else "The lecture's loop"
        how = "tries whole subtrees too" if pruned.rule == "lecture" else "tries only bottom nodes"
        yield Paragraph(
            f"{way}, which {how}, gives another tree here, with {counted(other.leaves, 'leaf', 'leaves')}:"
        )
        yield cost_equation(style, "J", other)


def c45_pruning(model: C45, style: Style) -> Blocks:
    tree = model.grown_
    if model.collapsed_:
        yield Heading("Collapsing")
        yield Paragraph("These subtrees save no training error, and become leaves:")
        yield Bullets([node_text(tree, index) for index in style.first(model.collapsed_)])
        yield from style.left_out(len(model.collapsed_), "subtrees")
    if model.error_pruning_:
        yield Heading("Pruning by estimated errors")
        yield Paragraph(
            "From the bottom up, a node becomes a leaf, or gives way to its largest branch, unless that adds "
            "more than 0.1 to the estimated errors. For a leaf with n rows and e errors those are U(n, e):"
        )
        yield from statement(formulas.pessimistic_errors)
        yield from _last_steps(tree, model.error_pruning_, style)


def _last_steps(tree: Tree, all_steps: Sequence[Step], style: Style) -> Blocks:
    """Of too many steps, the last are shown: they are nearest to the root."""
    yield from style.left_out(len(all_steps), "steps, the last,")
    for step in all_steps[-(style.limit or 0) :]:
        yield Heading(f"At {node_text(tree, step.node)}", 2)
        split = tree.nodes[step.node].split
        assert split is not None
        if isinstance(step, ChiSquareStep):
            yield from _test(tree, split, step, style)
        elif isinstance(step, CostStep):
            yield from _costs(step, style)
        else:
            yield from _estimates(tree, split, step, style)


def _rule(pruned: Pruned, style: Style) -> str:
    if not pruned.steps:
        return "The tree is one leaf, so there is nothing to prune."
    step = pruned.steps[0]
    if isinstance(step, ChiSquareStep):
        return (
            "From the bottom up, a node whose children are all leaves becomes a leaf if its χ² test has "
            f"p > {style.measure(step.p_max)}. The test is Pearson's, without Yates' correction: χ² "
            "sums (count − E)² / E over the cells, where E = branch total · class total / rows."
        )
    return (
        f"From the bottom up, {_COST_RULES[pruned.rule]} J = error + λ · leaves. Here "
        f"λ = {style.measure(step.before.leaf_cost)}, and the error is the "
        f"{'share of wrong rows' if pruned.before.classes else 'mean squared error'} in the "
        f"{'validation' if pruned.on_validation_set else 'training'} set."
    )


def _test(tree: Tree, split: Split, step: ChiSquareStep, style: Style) -> Blocks:
    yield from split_table(tree, style, split, step.table)
    yield from steps(style, "chi_square_p", {"table": step.table}, step.p)
    sign, verdict = (">", "becomes a leaf") if step.pruned else ("≤", "keeps its split")
    yield Paragraph(f"Since p {sign} {style.measure(step.p_max)}, the node {verdict}.")


def _costs(step: CostStep, style: Style) -> Blocks:
    yield cost_equation(style, "J(before)", step.before)
    yield cost_equation(style, "J(after)", step.after)
    before, after = step.before.value, step.after.value
    change = "falls" if after < before else "rises" if after > before else "stays the same"
    yield Paragraph(f"J {change}, so the {'node becomes a leaf' if step.pruned else 'split stays'}.")


def cost_equation(style: Style, left: str, cost: Cost) -> Equation:
    fields = {"e": cost.errors, "n": cost.n_rows, "price": cost.leaf_cost, "leaves": cost.leaves}
    return style.equation(left, cost.value, "{e}/{n} + {price} · {leaves}", **fields)


def _estimates(tree: Tree, split: Split, step: ErrorStep, style: Style) -> Blocks:
    def line(left: str, estimate: Estimate) -> Equation:
        n, e = [leaf.size for leaf in estimate.leaves], [leaf.errors for leaf in estimate.leaves]
        return style.equation(
            left, estimate.value, "⟨U({n}, {e}) + …⟩", "⟨{u:/} + …⟩", n=n, e=e, u=estimate.terms
        )

    yield line("as a leaf", step.as_leaf)
    yield line("subtree", step.as_it_is)
    if step.raised:
        yield line("largest branch", step.raised)
        largest = condition_text(tree, Condition.of(split, step.largest))
        yield Paragraph(f"The largest branch, {largest}, is given all the node's rows for this.")
    yield Paragraph(_VERDICTS[step.action])


def _cross_validation(choice: CrossValidation, style: Style) -> Blocks:
    most, rows = style.limit or len(choice.path), list[list[Cell]]()
    start = max(0, min(choice.chosen - most // 2, len(choice.path) - most))
    for i, step in enumerate(choice.path[start : start + most], start):
        figures = map(style.figure, (step.leaves, step.errors, choice.errors[i]))
        rows.append([style.both(step.leaf_cost), *figures, "chosen" * (i == choice.chosen)])
    yield Heading("Choosing λ")
    yield Paragraph(
        "Each subtree on the pruning path has the least J from its λ up to the next. Its held-out errors are "
        f"summed over {choice.folds} folds of the {choice.n_rows} rows."
    )
    yield Table(["λ", "leaves", "training errors", "held-out errors", ""], rows)
    yield from style.left_out(len(choice.path), "subtrees")
