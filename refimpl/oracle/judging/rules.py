"""The algorithm that a tree is said to follow, and the search for splits under its rules."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from refimpl.data import Table
from refimpl.errors import InvalidInput
from refimpl.exact import ZERO, Rational, show
from refimpl.formulas import arguments as check
from refimpl.screening.trees.growth import remembered
from refimpl.screening.trees.splits import ScreenedSearch
from refimpl.trees.c45_pruning import confidence_of
from refimpl.trees.candidates import REGRESSION, SCORES, Candidate, SortedColumn
from refimpl.trees.greedy import Greedy, StopRules
from refimpl.trees.rows import Rows, size_limit
from refimpl.trees.tree import Stop

C45 = "c45"
RISKS = ("error", "impurity")

TOLERANCE = Rational(1, 10**10)
"""Above what doubles lose in a sum over a million rows, and far below what a mistake in a formula costs."""


class Rules(NamedTuple):
    """How a tree should have been grown. `judge` describes most fields, and `C45` the four after `float32`.

    `first_of_ties` says that the maker is known to break ties as J48 does, so its pruning can be replayed.
    """

    criterion: str
    binary: bool = False
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    counts_rows: bool = False
    min_weight_leaf: Fraction = ZERO
    min_impurity_decrease: Fraction = ZERO
    stop_at_zero_gain: bool = False
    stop_at_same_error: bool = False
    pruned: bool = False
    leaf_cost: Fraction | None = None
    risk: str = "error"
    trust_leaves: bool = False
    tolerance: Fraction = TOLERANCE
    float32: bool = False
    confidence: Fraction = Rational(1, 4)
    subtree_raising: bool = True
    collapse: bool = True
    min_gap: Fraction = ZERO
    first_of_ties: bool = False

    @property
    def prunes_by_cost(self) -> bool:
        return self.pruned and self.criterion != C45 and not self.trust_leaves

    def __str__(self) -> str:
        """The criterion, and each rule that is not at its default."""
        shown = self._replace(first_of_ties=False)._asdict()
        changed = (name for name, default in self._field_defaults.items() if shown[name] != default)
        rules = (name if shown[name] is True else f"{name}={_text(shown[name])}" for name in changed)
        return ", ".join([self.criterion, *rules])


def _text(value: Any) -> str:
    return str(value) if isinstance(value, bool | str) else show(value, ".10g")


_LEAST = {"max_depth": 0, "min_samples_split": 2, "min_samples_leaf": 1}
_NOT_IN_C45 = (
    "binary",
    "min_samples_split",
    "counts_rows",
    "min_weight_leaf",
    "min_impurity_decrease",
    "stop_at_zero_gain",
    "stop_at_same_error",
    "leaf_cost",
    "risk",
    "trust_leaves",
)


def make_rules(stated: Mapping[str, Any], regression: bool) -> Rules:
    """The rules, each checked, and checked against the kind of tree. None stands for the default."""
    criterion = stated["criterion"]
    kind, criteria = ("regression", [REGRESSION]) if regression else ("classification", [*SCORES, C45])
    check.one_of(criterion, f"the criterion of a {kind} tree", criteria)
    names = (name for name in stated if name != "criterion" and stated[name] is not None)
    given = {name: _checked(name, stated[name]) for name in names}
    if criterion == C45:
        given = {"min_samples_leaf": 2, "pruned": True} | given
    if "leaf_cost" in given or given.get("trust_leaves"):
        given = {"pruned": True} | given
    rules = Rules(criterion, **given)
    confidence_of(rules.confidence)
    for name in {C45: _NOT_IN_C45, REGRESSION: ("stop_at_same_error",)}.get(criterion, ()):
        if getattr(rules, name) != Rules._field_defaults[name]:
            raise InvalidInput(f"{name} is no rule of the criterion {criterion}")
    return rules


def _checked(name: str, value: Any) -> Any:
    if name in _LEAST:
        return check.integer(value, name, _LEAST[name])
    if name == "risk":
        check.one_of(value, name, RISKS)
        return value
    if isinstance(Rules._field_defaults[name], bool):
        check.require(value in (True, False), name, "be True or False", repr(value))
        return bool(value)
    return check.non_negative(value, name)


class LimitedSearch(ScreenedSearch):
    """The search under a tree's rules. A branch needs `least` in weight, and `least_rows` in number."""

    def __init__(self, table: Table, rules: Rules) -> None:
        self.rules, weights = rules, table.row_weights
        self.counts_rows = rules.counts_rows and table.weights is not None
        self.least_rows = rules.min_samples_leaf if self.counts_rows else 1
        if self.least_rows > 1 and any(attribute.values for attribute in table.schema):
            raise InvalidInput("with counts_rows, min_samples_leaf is checked only on numeric attributes")
        # No row weighs under one unit, so a limit on rows is one on units too.
        least = rules.min_samples_leaf * (1 if self.counts_rows else weights.one_row)
        least = max(least, ceil(rules.min_weight_leaf * weights.scale))
        super().__init__(table, rules.criterion, rules.binary, least)
        least_node = 0 if self.counts_rows else size_limit(rules.min_samples_split, table)
        self._stop = remembered(StopRules(rules.max_depth, least_node))

    def winners(self, rows: Rows) -> Stop | list[Candidate]:
        """The best splits, or why there must be none."""
        if stop := self._stop(rows):
            return stop
        if self.counts_rows and len(rows.indices) < self.rules.min_samples_split:
            return Stop.TOO_FEW_ROWS
        return Greedy(self, self.rules.stop_at_zero_gain).winners(rows)

    def key(self, rows: Rows) -> Hashable:
        """Nodes with the same key may grow the same subtrees."""
        return frozenset(rows.indices), self.rules.max_depth and rows.depth

    def cuts(self, rows: Rows, column: SortedColumn) -> list[int]:
        most = len(column.order) - self.least_rows
        return [cut for cut in super().cuts(rows, column) if self.least_rows <= cut <= most]

    def why_too_small(self, branch: Rows) -> str | None:
        """The limit that a branch with rows falls short of, if any."""
        rules = self.rules
        if len(branch.indices) >= self.least_rows and branch.weight(branch.totals) >= self.least:
            return None
        weight = show(branch.size, ".12g")
        if branch.size < rules.min_weight_leaf:
            return f"a branch weighs {weight}, and min_weight_leaf is {show(rules.min_weight_leaf, '.12g')}"
        size = len(branch.indices) if self.counts_rows else weight
        return f"a branch has {size} of its rows, and min_samples_leaf is {rules.min_samples_leaf}"
