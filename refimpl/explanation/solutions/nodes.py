"""The working at one node, for each tree learner: every attribute's best split, and then their comparison."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from refimpl.data.wording import counted
from refimpl.estimators.baselines import OneR
from refimpl.estimators.c45 import C45
from refimpl.estimators.chaid import CHAID
from refimpl.estimators.greedy_trees import GreedyTree
from refimpl.estimators.optimal_tree import OptimalTree
from refimpl.explanation.document import Blocks, Cell, Equation, Heading, Paragraph, Table, name
from refimpl.explanation.solutions.pruning import contingency, cost_equation, split_table
from refimpl.explanation.steps import splits, steps
from refimpl.explanation.style import Style
from refimpl.explanation.tree_labels import branch_labels, branch_tests, split_text, threshold_text
from refimpl.trees.chaid import Merging
from refimpl.trees.chaid_categories import Categories, Group
from refimpl.trees.tree import Node, NumericSplit, Split, Stop, Tree
from refimpl.trees.working import AttributeWorking, C45SplitWorking, C45Working, SplitWorking, Working

SYMBOLS = {"entropy": "IG", "gain_ratio": "GR", "gini": "ΔGini", "error": "ΔJ", "squared_error": "ΔVar"}

NEIGHBOURS = 2
"""Of a table of candidates that is too long, so many are shown on each side of the best."""

ROWS_PER_ENTRY = 50
"""A node with this many times more rows than a table may have gets no table of midpoints."""

Rows = list[list[Cell]]


def greedy_node(model: GreedyTree, index: int, style: Style) -> Blocks:
    tree, working = model.grown_, model.working(index)
    symbol, shown, rows = SYMBOLS[working.criterion], _shown(working, style), Rows()
    yield _impurity(working, style)
    for attribute, best in shown:
        yield from _candidates(tree, attribute, best, style, symbol, "score")
        if tree.classes:
            yield from split_table(tree, style, best.split, best.table)
            yield from _split_steps(tree, best, style).score()
        else:
            yield from _regression_split(tree, best, style)
        exactly, mark = style.closed_form(best.score) or "", "best" * (best.split in working.winners)
        rows.append([split_text(tree, best.split), style.figure(best.score), exactly, mark])
    yield Heading("Choice", 2)
    yield _without_blank_columns(Table(["split", symbol, "exactly", ""], rows))
    yield from _passed_over(tree, working, style)
    winner = next(best for _, best in shown if best.split in working.winners)
    if working.node.split and not winner.score:
        yield Paragraph("No split gains anything. Growth goes on, since a later split may.")
    if working.node.stop is Stop.ERROR_DOES_NOT_FALL:
        by_error = _split_steps(tree, replace(winner, criterion="error"), style)
        yield by_error.impurity()
        yield from by_error.remainder()


def _impurity(working: Working, style: Style) -> Equation:
    node, value = working.node, working.impurity
    assert value is not None
    if not node.sums:
        return splits.impurity(style, working.criterion, node.counts, value)
    side = "{yy}/{n} − ({y}/{n})²"
    return style.equation("Var(D)", value, side, yy=node.sums.squares, y=node.sums.total, n=node.size)


def _shown(working: Working, style: Style) -> list[tuple[AttributeWorking, Any]]:
    """Each attribute that has a split, with its best. Of too many, the winners and the next best."""
    pairs = [(attribute, attribute.best) for attribute in working.attributes if attribute.best]
    return style.halved().best(pairs, lambda pair: (pair[1].split not in working.winners, -pair[1].score))


def _passed_over(tree: Tree, working: Working, style: Style) -> Blocks:
    idle = [tree.attributes[a.attribute].name for a in working.attributes if not a.best]
    yield from style.halved().left_out(len(working.attributes) - len(idle), "attributes, the best,")
    if idle:
        yield Paragraph(f"No split is possible here on {style.words(idle)}.")


def _without_blank_columns(table: Table) -> Table:
    kept = [j for j, cells in enumerate(zip(*table.rows, strict=True)) if any(cells)]
    return Table([table.header[j] for j in kept], [[row[j] for j in kept] for row in table.rows])


def _candidates(
    tree: Tree, attribute: AttributeWorking, best: SplitWorking, style: Style, symbol: str, score: str
) -> Blocks:
    """An attribute's heading, and its midpoints or subsets with their field `score`, if there is a choice."""
    yield Heading(tree.attributes[attribute.attribute].name, 2)
    is_large = style.limit and best.together.size > ROWS_PER_ENTRY * style.limit
    if is_large and isinstance(best.split, NumericSplit):  # even to count them takes longer than the growth
        yield Paragraph("Cut short: of so many rows' midpoints, only the best is shown.")
        return
    candidates, at = attribute.candidates, attribute.best_position
    if len(candidates) < 2 or at is None:
        return
    positions, rows = range(len(candidates)), Rows()
    if style.limit and len(positions) > style.limit:
        positions = positions[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
    present = [label for label, count in enumerate(best.together.counts) if count]
    for position in positions:
        candidate, value = candidates[position], getattr(candidates[position], score)
        sides = [_branch_cell(side, present, style) for side in candidate.branches]
        note = "best" if position == at else "tie" if value == getattr(best, score) else ""
        rows.append([branch_labels(tree, candidate.split)[0], *sides, style.figure(value), note])
    of = style.words([tree.classes[label] for label in present]) if tree.classes else "rows, mean"
    yield Paragraph(f"The candidates, each side as ({of}):")
    yield Table(["left side", "left", "right", symbol, ""], rows)
    if len(rows) < len(candidates):
        yield Paragraph(
            f"Cut short: {len(rows)} of the {len(candidates)} candidates are shown, around the best."
        )


def _branch_cell(branch: Node, present: Sequence[int], style: Style) -> str:
    if branch.sums:
        return f"({branch.size}, {style.decimal(branch.mean)})"
    return f"({style.joined(', ', [branch.counts[label] for label in present], style.measure)})"


def _split_steps(tree: Tree, candidate: SplitWorking, style: Style) -> splits.SplitSteps:
    split = candidate.split
    if isinstance(split, NumericSplit):
        branches = [f"x {test}" for test in branch_tests(tree, split)]
    else:
        branches = list(map(name, branch_labels(tree, split)))
    return splits.SplitSteps(style, candidate, name(tree.attributes[split.attribute].name), branches)


def _regression_split(tree: Tree, best: SplitWorking, style: Style) -> Blocks:
    attribute, sizes = tree.attributes[best.split.attribute].name, [branch.size for branch in best.branches]
    sums = [branch.sums.total for branch in best.branches if branch.sums]
    lines = zip(branch_labels(tree, best.split), best.branches, sums, strict=True)
    rows: Rows = [[label, style.figure(b.size), style.amount(y), style.both(b.mean)] for label, b, y in lines]
    yield Table([attribute, "rows", "sum", "mean"], rows)
    yield splits.variance_fall(style, f"ΔVar({name(attribute)})", sizes, sums, best.score)


def c45_node(model: C45, index: int, style: Style) -> Blocks:
    tree, working, rows = model.grown_, model.working(index), Rows()
    assert isinstance(working, C45Working)
    yield _impurity(working, style)
    for attribute, best in _shown(working, style):
        yield from _candidates(tree, attribute, best, style, "gain", "known_gain")
        yield from split_table(tree, style, best.split, best.table)
        yield from _gain_ratio(tree, best, working.node, style)
        figures = style.figure(best.gain), style.figure(best.score)
        rows.append([split_text(tree, best.split), *figures, _standing(working, best.split)])
    yield Heading("Choice", 2)
    if working.average_gain is not None:
        gains = [a.best.gain for a in working.attributes if a.best and a.attribute in working.averaged]
        yield style.equation("average gain", working.average_gain, "1/{#g} · (⟨{g:/} + …⟩)", g=gains)
    yield Table(["split", "gain", "GR", ""], rows)
    yield from _passed_over(tree, working, style)


def _gain_ratio(tree: Tree, best: C45SplitWorking, node: Node, style: Style) -> Blocks:
    """C4.5's gain is the information gain, times the share of the known rows, less the price of the cut."""
    split = _split_steps(tree, best, style)
    if best.unknown:
        yield Paragraph(
            f"The value is missing in {style.measure(best.unknown)} of the rows. Among the others:"
        )
        yield split.impurity()
    yield from split.decrease()
    if best.unknown or best.n_cuts > 1:
        side = "{known}/{n} · " * bool(best.unknown) + "{ig:/}" + " − log₂({cuts}) / {n}" * (best.n_cuts > 1)
        known, ig, left = best.together.size, best.impurity_decrease, f"gain({split.x})"
        yield style.equation(left, best.gain, side, known=known, n=node.size, ig=ig, cuts=best.n_cuts)
    yield split.split_information(best.unknown)
    yield split.ratio()


def _standing(working: C45Working, split: Split) -> str:
    if split.attribute not in working.valid:
        return "gains nothing"
    notes = {
        "best": split in working.winners,
        "below the average": split.attribute not in working.eligible,
        "too many values to be averaged": split.attribute not in working.averaged,
    }
    return "; ".join(note for note, holds in notes.items() if holds)


def chaid_node(model: CHAID, index: int, style: Style) -> Blocks:
    tree, node, mergings, rows = model.grown_, model.grown_.nodes[index], model.working(index), Rows()
    for merging in style.halved().best(mergings, lambda merging: merging.adjusted_p):
        attribute = tree.attributes[merging.attribute].name
        yield Heading(attribute, 2)
        yield from _merges(tree, merging, style)
        yield from _adjusted_test(tree, merging, style)
        figures = len(merging.groups), merging.test.p, merging.multiplier, merging.adjusted_p
        is_best = merging.split in (node.split, *node.ties)
        rows.append([attribute, *map(style.figure, figures), "best" * is_best])
    yield Heading("Choice", 2)
    yield Table(["attribute", "groups", "p", "B", "p · B", ""], rows)
    yield from style.halved().left_out(len(mergings), "attributes, the best,")


def _merges(tree: Tree, merging: Merging, style: Style) -> Blocks:
    def spelt(group: Group) -> str:
        return style.joined(", ", group, lambda code: _category(tree, merging.categories, code))

    if not merging.moves:
        yield Paragraph("No categories merge.")
        return
    labels, rows = [spelt((code,)) for code in merging.counts], Rows()
    yield from contingency(tree, style, "category", labels, list(merging.counts.values()))
    for move in style.first(merging.moves):
        figures = style.figure(move.test.statistic), style.figure(move.test.p)
        rows.append(["merge" if move.merged else "part", spelt(move.first), spelt(move.second), *figures])
    yield Table(["step", "group", "and group", "χ²", "p"], rows)
    yield from style.left_out(len(merging.moves), "steps")


def _category(tree: Tree, categories: Categories, code: int) -> str:
    attribute: Any = tree.attributes[categories.attribute]
    if code == len(categories.column.values):
        return "missing"
    if categories.edges is None:
        return str(attribute.values[categories.column.values[code]])
    ends = ["−∞", *(threshold_text(edge, attribute) for edge in categories.edges), "∞"]
    return f"({ends[code]}, {ends[code + 1]}{']' if code < len(categories.edges) else ')'}"


def _adjusted_test(tree: Tree, merging: Merging, style: Style) -> Blocks:
    test, c, r, kind = merging.test, len(merging.counts), len(merging.groups), merging.kind
    yield from contingency(tree, style, "group", branch_labels(tree, merging.split), test.table)
    yield from steps(style, "chi_square_p", {"table": test.table}, test.p)
    yield Paragraph(f"B counts the ways to merge {c} {kind} categories into {counted(r, 'group')}:")
    arguments = {"n_categories": c, "n_groups": r, "kind": kind}
    yield from steps(style, "bonferroni_multiplier", arguments, merging.multiplier)
    yield style.equation("p · B", merging.adjusted_p, "{p:/} · {b:/}", p=test.p, b=merging.multiplier)


def one_r_node(model: OneR, index: int, style: Style) -> Blocks:
    tree, root, rows = model.grown_, model.grown_.nodes[index], Rows()
    for rule in style.best(model.rules_, lambda rule: rule.errors):
        attribute = tree.attributes[rule.split.attribute].name
        is_best = rule.split in (root.split, *root.ties)
        yield Heading(attribute, 2)
        yield from split_table(tree, style, rule.split, rule.table)
        k, sides = [Node(counts).errors for counts in rule.table], ("(⟨{k} + …⟩) / {n}", "{e}/{n}")
        yield style.equation(f"J({name(attribute)})", rule.error, *sides, k=k, e=rule.errors, n=root.size)
        rows.append([attribute, style.figure(rule.errors), style.both(rule.error), "best" * is_best])
    yield Heading("Choice", 2)
    yield Table(["attribute", "errors", "J", ""], rows)
    yield from style.left_out(len(model.rules_), "attributes, the best,")


def optimal_node(model: OptimalTree, index: int, style: Style) -> Blocks:
    options = model.working(index)
    costs = [(a.name, cost) for a, cost in zip(model.attributes_, options.by_attribute, strict=True) if cost]
    yield Paragraph(
        "The node's share of J as a leaf, and with the best subtree that starts from each attribute:"
    )
    yield cost_equation(style, "J(leaf)", options.as_leaf)
    for attribute, cost in style.best(costs, lambda pair: (pair[1].value, pair[1].leaves)):
        yield cost_equation(style, f"J({name(attribute)})", cost)
    yield from style.left_out(len(costs), "attributes, the best,")
