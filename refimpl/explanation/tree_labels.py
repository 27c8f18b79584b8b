"""The words for a tree's branches and nodes, shared by every way of showing one."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from typing import NamedTuple

from refimpl.data import Attribute
from refimpl.data.dates import date_text
from refimpl.data.wording import counted, one_line
from refimpl.exact import Rational, show
from refimpl.formulas import arguments as check
from refimpl.trees.tree import NominalSplit, Split, Tree, Weight

_LONGEST_PATH = 5


class Condition(NamedTuple):
    """What a branch asks of one attribute: one of `codes` if it is nominal, else to lie within the bounds.

    A bound is (value, whether that value itself is out) below, and (value, whether it is in) above, so
    that the tighter of two is their `max` below and their `min` above.
    """

    attribute: int
    known: bool
    missing: bool
    codes: frozenset[int] = frozenset()
    low: tuple[Fraction, bool] | None = None
    high: tuple[Fraction, bool] | None = None

    @classmethod
    def of(cls, split: Split, branch: int) -> Condition:
        missing = split.missing == branch
        if isinstance(split, NominalSplit):
            codes = frozenset(split.groups[branch] if branch < len(split.groups) else ())
            return cls(split.attribute, bool(codes), missing, codes)
        bounds = [None, *((threshold, not split.strict) for threshold in split.thresholds), None, None]
        known = branch <= len(split.thresholds)
        return cls(split.attribute, known, missing, low=bounds[branch], high=bounds[branch + 1])

    def both(self, other: Condition) -> Condition:
        """What this and another condition on the same attribute leave."""
        low = max(filter(None, [self.low, other.low]), default=None)
        high = min(filter(None, [self.high, other.high]), default=None)
        known, missing = self.known and other.known, self.missing and other.missing
        return Condition(self.attribute, known, missing, self.codes & other.codes, low, high)

    def test(self, attribute: Attribute) -> str:
        """The condition without its attribute's name, as in "<= 2.45 or missing"."""
        if not self.known:
            return "is missing"
        known = self._interval(attribute) if attribute.values is None else self._values(attribute)
        return f"{known} or missing" if self.missing else known

    def text(self, attribute: Attribute) -> str:
        return f"{one_line(attribute.name)} {self.test(attribute)}"

    def _values(self, attribute: Attribute) -> str:
        assert attribute.values is not None
        labels = ", ".join(one_line(attribute.values[code]) for code in sorted(self.codes))
        return f"= {labels}" if len(self.codes) == 1 else f"in {{{labels}}}"

    def _interval(self, attribute: Attribute) -> str:
        low, high = (bound and threshold_text(bound[0], attribute) for bound in (self.low, self.high))
        if self.low and self.high:
            opening, closing = "(" if self.low[1] else "[", "]" if self.high[1] else ")"
            return f"in {opening}{low}, {high}{closing}"
        if self.low:
            return f"{'>' if self.low[1] else '>='} {low}"
        if self.high:
            return f"{'<=' if self.high[1] else '<'} {high}"
        return "is known"


def condition_into(tree: Tree, index: int) -> Condition:
    """The condition on the branch that leads to a node."""
    parent = tree.parents[index]
    assert parent is not None, "no branch leads to the root"
    split = tree.nodes[parent].split
    assert split is not None
    return Condition.of(split, tree.children[parent].index(index))


def branch_text(tree: Tree, index: int) -> str:
    """The branch that leads to a node, as in "outlook = sunny"."""
    condition = condition_into(tree, index)
    return condition.text(tree.attributes[condition.attribute])


Premise = dict[int, Condition]
"""What a rule asks of each attribute that it tests."""


def narrowed(premise: Premise, condition: Condition) -> Premise:
    return premise | {condition.attribute: premise.get(condition.attribute, condition).both(condition)}


def premise_text(attributes: Sequence[Attribute], premise: Premise) -> str:
    texts = [(c.text(attributes[c.attribute]), c.known and c.missing) for c in premise.values()]
    return " AND ".join(f"({text})" if has_or else text for text, has_or in texts)


def threshold_text(value: Fraction, attribute: Attribute) -> str:
    """A threshold in full, since a rounded one would send some rows the other way.

    >>> [threshold_text(value, Attribute("x")) for value in (Fraction(49, 20), Fraction(1, 3))]
    ['2.45', '1/3']
    """
    if attribute.is_date:
        return date_text(value)
    context = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    decimal = context.normalize(context.divide(Decimal(value.numerator), Decimal(value.denominator)))
    if context.flags[Inexact]:
        return str(Rational(value))
    return format(decimal, "f" if -7 < decimal.adjusted() < 21 else "e")


def rounded_text(value: Weight) -> str:
    """A mean or a fractional count: six digits, or more to keep two decimals of a large number."""
    whole_digits = Decimal(int(value)).adjusted() + 1
    return show(value, f".{min(max(6, whole_digits + 2), 17)}g")


def decision_text(tree: Tree, index: int) -> str:
    """The class or the mean that a node predicts."""
    node = tree.decider(index)
    return rounded_text(node.mean) if tree.classes is None else one_line(tree.classes[node.majority[0]])


def support_text(tree: Tree, index: int, with_errors: bool = True) -> str:
    """How many training rows reach a node, and how many of them its class gets wrong."""
    node = tree.nodes[index]
    rows = counted(rounded_text(node.size), "row")
    if with_errors and tree.classes and node.errors:
        return f"{rows}, {rounded_text(node.errors)} wrong"
    return rows


def shown_nodes(tree: Tree, max_depth: int | None) -> dict[int, str]:
    """The nodes down to a depth in printing order, each with a note if nodes under it are left out."""
    deepest = tree.depth if max_depth is None else check.integer(max_depth, "max_depth")
    shown = {index: "" for index in tree.walk() if tree.depths[index] <= deepest}
    for index in shown:
        if tree.depths[index] == deepest and tree.children[index]:
            shown[index] = f"{len(list(tree.walk(index))) - 1} more nodes not shown"
    return shown


# In worked solutions, which write ≤ and ≥.


def _test(tree: Tree, condition: Condition) -> str:
    attribute = tree.attributes[condition.attribute]
    test = condition.test(attribute)
    return test.replace("<=", "≤").replace(">=", "≥") if attribute.values is None else test


def condition_text(tree: Tree, condition: Condition) -> str:
    return f"{tree.attributes[condition.attribute].name} {_test(tree, condition)}"


def branch_tests(tree: Tree, split: Split) -> list[str]:
    """Each branch without its attribute: "= sunny", "in {sunny, rain}", "≤ 2.45" or "is missing"."""
    return [_test(tree, Condition.of(split, branch)) for branch in range(split.n_branches)]


def branch_labels(tree: Tree, split: Split) -> list[str]:
    """The same without "=", "in" and "is"."""
    tests = branch_tests(tree, split)
    return [test.partition(" ")[2] if test.startswith(("= ", "in ", "is ")) else test for test in tests]


def split_text(tree: Tree, split: Split) -> str:
    """The attribute; with its first branch, if it could have been split in two in other ways."""
    is_by_value = isinstance(split, NominalSplit) and all(len(group) == 1 for group in split.groups)
    if is_by_value or split.n_branches != 2:
        return tree.attributes[split.attribute].name
    return condition_text(tree, Condition.of(split, 0))


def node_text(tree: Tree, index: int) -> str:
    """A node by the way to it, or by the end of a long way."""
    conditions: list[str] = []
    while (parent := tree.parents[index]) is not None and len(conditions) < _LONGEST_PATH:
        conditions.append(condition_text(tree, condition_into(tree, index)))
        index = parent
    return ", ".join(["…"] * (index > 0) + conditions[::-1]) or "the root"
