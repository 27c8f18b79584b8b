"""The walk down their tree: each node gets the rows that their own tests send there, and a verdict."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from refimpl.data.wording import listing, one_line
from refimpl.exact import show
from refimpl.oracle.judging.c45 import C45Checker
from refimpl.oracle.judging.findings import Check, Finding, Judgement, Verdict, should_be_leaf, stopped, wrong
from refimpl.oracle.judging.greedy import GreedyChecker
from refimpl.oracle.judging.rules import C45, RISKS, Rules, make_rules
from refimpl.oracle.judging.submission import Claim, Submission
from refimpl.trees.candidates import REGRESSION
from refimpl.trees.rows import Rows
from refimpl.trees.tree import Node, NominalSplit, Split, Stop, Tree, Weight

Checker = GreedyChecker | C45Checker
"""Knows one algorithm. It is asked only about nodes that have rows, parents first.

Its `on_trust` counts the leaves that it has put down to pruning without being able to check that.
"""


def best_judgement(submission: Submission) -> Judgement:
    """The judgement under the known rules. Those that are not known are the ones that fault it least."""
    tree, known = submission.tree, submission.rules
    judgements = []
    for guess in _open_rules(tree, known):
        rules = make_rules(guess | dict(known), regression=tree.classes is None)
        judgements.append(_judgement(submission, rules))
        if judgements[-1].ok:
            break
    return min(judgements, key=lambda judgement: len(judgement.wrong))


def _open_rules(tree: Tree, known: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each way to fill in the criterion, `binary` and `risk`."""
    if "criterion" in known:
        criteria = [known["criterion"]]
    elif tree.classes is None:
        criteria = [REGRESSION]
    else:
        criteria = [C45] if tree.fractional else ["entropy", "gini", "gain_ratio"]
    nominal = [node.split for node in tree.nodes if isinstance(node.split, NominalSplit)]
    has_nominal = any(attribute.values is not None for attribute in tree.attributes)
    may_be_binary = has_nominal and criteria != [C45] and all(split.n_branches == 2 for split in nominal)
    kinds = [False, True] if may_be_binary and "binary" not in known else [False]
    is_risk_open = known.get("pruned") and not known.keys() & {"leaf_cost", "risk"}
    risks = RISKS if is_risk_open and criteria not in ([C45], [REGRESSION]) else RISKS[:1]
    return [{"criterion": c, "binary": b, "risk": r} for r, b, c in product(risks, kinds, criteria)]


def _judgement(submission: Submission, rules: Rules) -> Judgement:
    kind = C45Checker if rules.criterion == C45 else GreedyChecker
    checker = kind(submission.tree, submission.table, rules)
    findings = tuple(_walk(submission, checker))
    notes = list(submission.table.notes)
    if "criterion" not in submission.rules and rules.criterion != REGRESSION:
        notes.append(f"no criterion was given, and {rules.criterion} fits the tree best")
    if rules.prunes_by_cost and rules.leaf_cost is None:
        notes.append(
            "no leaf_cost was given, so the leaves are held to the highest that keeps the tree's tests"
        )
    if checker.on_trust:
        notes.append(
            f"leaves that are put down to pruning, without a check that it is right: {checker.on_trust}"
        )
    return Judgement(findings, rules, tuple(notes))


def _walk(submission: Submission, checker: Checker) -> Iterator[Finding]:
    """The check of each node's split, together with what the node claims of its rows."""
    tree, tolerance = submission.tree, checker.rules.tolerance
    waiting = [(0, checker.root, checker.root.node(checker.root.totals))]
    while waiting:
        index, rows, above = waiting.pop()
        split, claim, node = tree.nodes[index].split, submission.claims[index], rows.node(rows.totals)
        decider = node if rows.indices else above
        branches = rows.partition(split) if split else []
        check = _check(checker, index, rows, split, branches)
        # Weights have any size, so the rounding in their sums is in proportion to those.
        slack = tolerance * decider.size if submission.table.weights else tolerance
        if false_claims := [
            *_count_faults(claim, node, tolerance, slack),
            *_prediction_faults(claim, decider, tree, tolerance, slack),
            *_stop_faults(tree.nodes[index].stop, rows),
        ]:
            check = replace(check, verdict=Verdict.WRONG, faults=(*check.faults, *false_claims))
        elif split is None and check.verdict is Verdict.BEST and (ties := len(decider.majority) - 1):
            check = replace(check, verdict=Verdict.TIED, ties=ties)
        yield Finding(**vars(check), node=claim.name, rows=node.size, tree=tree, index=index)
        below = zip(tree.children[index], branches, strict=True)
        waiting.extend(reversed([(child, branch, decider) for child, branch in below]))


def _check(checker: Checker, index: int, rows: Rows, split: Split | None, branches: list[Rows]) -> Check:
    if not rows.indices:
        return should_be_leaf(Stop.EMPTY) if split else stopped(Stop.EMPTY)
    if split is None:
        return checker.on_leaf(index, rows)
    if isinstance(split, NominalSplit):
        values = rows.nominal(split.attribute).values
        if stranded := rows.by_value(split.attribute).keys() - set().union(*split.groups) - {len(values)}:
            return wrong(f"its test has no branch for {listing(values[code] for code in sorted(stranded))}")
    return checker.on_split(index, rows, branches)


def _count_faults(claim: Claim, node: Node, tolerance: Fraction, slack: Fraction) -> Iterator[str]:
    """Whole counts must be exact. Weights, and C4.5's fractions of rows, may be off by `slack`."""

    def differ(claimed: Weight, true: Weight) -> bool:
        return claimed != true and abs(Fraction(claimed - true)) > claim.rounding + slack

    if claim.size is not None and differ(claim.size, node.size):
        yield f"it counts {_listed([claim.size])} rows, but the data gives {_listed([node.size])}"
    elif claim.counts is not None and any(map(differ, claim.counts, node.counts)):
        yield f"its counts are [{_listed(claim.counts)}], but the data gives [{_listed(node.counts)}]"
    elif claim.errors is not None and differ(claim.errors, node.errors):
        yield f"it counts {_listed([claim.errors])} errors, but the data gives {_listed([node.errors])}"
    elif claim.sums is not None and node.sums is not None:
        squares_are_off = abs(claim.sums.squares - node.sums.squares) > tolerance * node.sums.squares
        if squares_are_off or _is_off(claim.sums.total, node, tolerance):
            yield f"its Σy and Σy² are [{_listed(claim.sums)}], but the data gives [{_listed(node.sums)}]"


def _is_off(total: Fraction, node: Node, tolerance: Fraction) -> bool:
    """Rounding in Σy grows with Σ|y|, however near to 0 the sum is, and Σ|y| ≤ √(n·Σy²)."""
    assert node.sums is not None
    error = total - node.sums.total
    return error != 0 and error**2 > tolerance**2 * node.size * node.sums.squares


def _prediction_faults(
    claim: Claim, decider: Node, tree: Tree, tolerance: Fraction, slack: Fraction
) -> Iterator[str]:
    """`decider` is the node itself or, if no row reaches it, its parent. Any tied class will do."""
    if claim.prediction is None:
        return
    if tree.classes is None:
        is_rounded = abs(claim.prediction - decider.mean) <= claim.mean_rounding
        if not is_rounded and _is_off(Fraction(claim.prediction) * decider.size, decider, tolerance):
            yield f"it predicts {show(claim.prediction)}, but the mean is {show(decider.mean)}"
    elif max(decider.counts) - decider.counts[int(claim.prediction)] > slack:
        theirs, right = (one_line(tree.classes[int(c)]) for c in (claim.prediction, decider.majority[0]))
        yield f"it predicts {theirs}, but the majority is {right}"


def _stop_faults(stop: Stop | None, rows: Rows) -> Iterator[str]:
    """Three of the reasons for a leaf are facts about its rows, whatever the rules."""
    if rows.indices and (
        stop is Stop.EMPTY
        or (stop is Stop.PURE and not rows.is_pure)
        or (stop is Stop.IDENTICAL_ATTRIBUTES and not rows.are_identical)
    ):
        yield f'it gives "{stop}" as its reason to stop, which is not so'


def _listed(numbers: Iterable[Weight]) -> str:
    return ", ".join(show(number, ".12g") for number in numbers)
