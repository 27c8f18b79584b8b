"""The learner of rule sets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

from refimpl.data import Query, Table
from refimpl.data.wording import listing
from refimpl.estimators.c45 import FromC45
from refimpl.exact import Value, nearest_double
from refimpl.formulas import arguments as check
from refimpl.learner import Decision
from refimpl.screening.queries import Queries
from refimpl.screening.trees.rules import bounded_error_rate, first_rules
from refimpl.trees.c45_pruning import confidence_of
from refimpl.trees.c45_rules import Rule, RuleMaker, error_rate, first_rule
from refimpl.trees.row_sets import RowSets


class C45Rules(FromC45):
    """Quinlan's production rules: the paths of a C4.5 tree, shortened, thinned out and put in order.

    The first of `rules_` that covers a row decides it, and gives the class proportions of the training rows
    that it covers. The last is the default. `c45_` is the tree's learner, and `candidates_` has the rules
    before the needless ones went.

    >>> from refimpl.data.datasets import weather
    >>> [(len(rule.conditions), rule.covered.counts) for rule in C45Rules().fit(weather()).rules_]
    [(2, (3, 0)), (2, (2, 0)), (0, (0, 9))]
    """

    def working(self, leaf: int) -> list[Rule]:
        """The rule of a leaf of `c45_.tree_`, and the same after each condition that was dropped."""
        self._require_fitted()
        leaves = self.c45_.tree_.leaves
        check.require(leaf in leaves, "leaf", f"be one of the tree's leaves, {listing(leaves)}", leaf)
        return self._maker().generalised(leaf)

    def error_rate(self, rule: Rule) -> Value:
        """The share of new rows that a rule is feared to get wrong."""
        return error_rate(rule.covered.size, rule.errors, confidence_of(self.confidence))

    def rule_for(self, row: Any) -> int:
        """The position in `rules_` of the rule that decides one row."""
        query = self._query(row)
        return first_rule(self.rules_, query)

    def _fit(self, table: Table) -> None:
        self.c45_ = self._c45().fit(table)
        maker = self._maker()
        self.candidates_: tuple[Rule, ...] = tuple(maker.candidates())
        self.rules_: tuple[Rule, ...] = tuple(maker.sifted(self.candidates_))

    def _maker(self) -> RuleMaker:
        rate = bounded_error_rate if self._screens else error_rate
        at_confidence = partial(rate, confidence=confidence_of(self.confidence))
        return RuleMaker(self.c45_.tree_, RowSets(self.c45_.table_), cache(at_confidence))

    def _posterior(self, query: Query) -> Sequence[Fraction]:
        return self.rules_[first_rule(self.rules_, query)].covered.proportions

    def _first_rules(self, queries: Queries) -> list[int]:
        if isinstance(queries, Table) and self._is_screened(queries):
            return first_rules(self.rules_, queries)
        return [first_rule(self.rules_, queries.query(row)) for row in range(len(queries))]

    def _decide_all(self, queries: Queries) -> list[Decision]:
        decision = cache(lambda position: self.rules_[position].covered.majority)
        return list(map(decision, self._first_rules(queries)))

    def _probabilities_all(self, queries: Queries) -> list[list[float]]:
        doubles = cache(lambda position: list(map(nearest_double, self.rules_[position].covered.proportions)))
        return [doubles(position).copy() for position in self._first_rules(queries)]
