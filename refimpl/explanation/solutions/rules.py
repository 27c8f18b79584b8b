"""A rule set in brief, as data, and in full: the conditions and rules that are dropped, and a query."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise, starmap
from typing import Any

from refimpl import formulas
from refimpl.data.wording import counted, one_line
from refimpl.estimators.c45_rules import C45Rules
from refimpl.explanation import tree_summary
from refimpl.explanation.document import Blocks, Cell, Heading, Listing, Paragraph, Table
from refimpl.explanation.solutions import common
from refimpl.explanation.solutions.formula import statement
from refimpl.explanation.style import Style
from refimpl.explanation.tree_labels import (
    Condition,
    Premise,
    narrowed,
    premise_text,
    rounded_text,
    threshold_text,
)
from refimpl.explanation.values import plain_data
from refimpl.trees.c45_rules import Rule, rule_leaves
from refimpl.trees.row_sets import Branch
from refimpl.trees.tree import NominalSplit

_CONVENTIONS = (
    "Each leaf of the C4.5 tree gives a rule. A row that lacks a value meets no condition on it.",
    "A rule that covers n rows and gets e wrong has the rate U(n, e)/n, its pessimistic error.",
    "The condition without which the rate is lowest is dropped, again and again, unless the rate would rise.",
    "The rules are ordered by rising rate, and the first that covers a row decides it.",
    "The default is the majority class of the rows that no rule covers, or else of all the rows.",
)


def brief(model: C45Rules, style: Style) -> Blocks:
    yield from _listing(model, model.rules_, style)
    rules = counted(len(model.rules_) - 1, "rule")
    leaves = counted(model.c45_.get_n_leaves(), "leaf", "leaves")
    yield Paragraph(
        f"{rules} and a default, from a tree of {leaves}. The first rule that covers a row decides."
    )


def _listing(model: C45Rules, rules: Sequence[Rule], style: Style) -> Blocks:
    """A numbered line for each rule."""
    longer = style.longer()
    yield Listing([f"{n}. {rule_text(model, rule)}" for n, rule in enumerate(longer.first(rules), start=1)])
    yield from longer.left_out(len(rules), "rules")


def rule_text(model: C45Rules, rule: Rule) -> str:
    """Such as "IF outlook = overcast THEN play = yes (4 rows)"."""
    opening = f"IF {_premise(model, rule.conditions)} THEN" if rule.conditions else "OTHERWISE"
    wrong = f", {rounded_text(rule.errors)} wrong" if rule.errors else ""
    support = counted(rounded_text(rule.covered.size), "row") + wrong
    return f"{opening} {one_line(f'{model.target_name_} = {model.class_labels_[rule.label]}')} ({support})"


def _premise(model: C45Rules, conditions: Sequence[Branch]) -> str:
    """The conditions, with those on one attribute joined into one."""
    premise: Premise = reduce(narrowed, starmap(Condition.of, conditions), {})
    return premise_text(model.attributes_, premise)


def as_json(model: C45Rules) -> dict[str, Any]:
    rules = [
        {
            "conditions": [_condition(model, condition) for condition in rule.conditions],
            "prediction": plain_data(model.class_labels_[rule.label]),
            "counts": plain_data(rule.covered.counts),
        }
        for rule in model.rules_
    ]
    return {"rules": rules}


def _condition(model: C45Rules, condition: Branch) -> dict[str, Any]:
    (split, branch), attribute = condition, model.attributes_[condition.split.attribute]
    if isinstance(split, NominalSplit):
        assert attribute.values is not None
        relation, value = "=", plain_data(attribute.values[split.groups[branch][0]])
    else:
        relation, value = ">" if branch else "<=", threshold_text(split.thresholds[0], attribute)
    return {"attribute": attribute.name, "relation": relation, "value": value}


def solution(model: C45Rules, row: Any, style: Style) -> Blocks:
    query = [] if row is None else list(_query(model, row, style))  # so that a bad row fails at once
    tree = model.c45_.tree_
    yield from common.conventions(style, _CONVENTIONS)
    yield from common.data(style, model, tree.nodes[0].size)
    yield Heading("The tree")
    yield from tree_summary.listing(tree, style)
    if leaves := rule_leaves(tree):
        yield from _generalising(model, leaves, style)
    if model.candidates_:
        yield Heading("Dropping rules")
        yield Paragraph("Repeats go, and so do rules whose class is not the majority's. These are left:")
        yield from _listing(model, model.candidates_, style)
        gone = [n for n, rule in enumerate(model.candidates_, start=1) if rule not in model.rules_]
        yield Paragraph(
            "From the last up, a rule goes if as many training rows are right without it. "
            + (f"These go: {style.words(gone)}." if gone else "None goes.")
        )
    yield Heading("The rules")
    yield from brief(model, style)
    yield from query


def _generalising(model: C45Rules, leaves: list[int], style: Style) -> Blocks:
    yield Heading("Dropping conditions")
    yield Paragraph(f"With CF = {common.parameter(style, model.confidence)}, U(n, e) is:")
    yield from statement(formulas.pessimistic_errors)
    for leaf in style.halved().first(leaves):
        steps = model.working(leaf)
        yield Paragraph(rule_text(model, steps[0]))
        lines = [["as it is", *_figures(model, steps[0], style)]]
        for before, rule in pairwise(steps):
            dropped = [condition for condition in before.conditions if condition not in rule.conditions]
            lines.append([f"without {_premise(model, dropped)}", *_figures(model, rule, style)])
        yield Table(["rule", "n", "e", "rate"], lines)
    yield from style.halved().left_out(len(leaves), "leaves")


def _figures(model: C45Rules, rule: Rule, style: Style) -> list[Cell]:
    return [style.amount(rule.covered.size), style.amount(rule.errors), style.figure(model.error_rate(rule))]


def _query(model: C45Rules, row: Any, style: Style) -> Blocks:
    position = model.rule_for(row)
    rule = model.rules_[position]
    yield Heading("The query")
    yield Paragraph(f"The first rule that covers the row is number {position + 1}: {rule_text(model, rule)}.")
    yield from common.proportions(style, model.class_labels_, rule.covered)
    yield common.chosen(style, model.decide(row), "the most rows there")
