"""Screens leave-one-out: most rows' decisions come from one model for each class, not one for each row."""

from collections.abc import Callable
from contextlib import suppress
from itertools import starmap

from refimpl.bayes.by_class import ByClass
from refimpl.bayes.leave_one_out import Totals, WithoutRow
from refimpl.bayes.likelihoods import Categorical, Gaussian, Histogram
from refimpl.bayes.naive import Naive, NaiveSettings
from refimpl.bayes.records import Skipped
from refimpl.bayes.rule import Choices, Model
from refimpl.bayes.variances import divisor
from refimpl.data import Column, Nominal, Numeric
from refimpl.errors import Undefined
from refimpl.exact import Rational
from refimpl.screening.classes import Screen
from refimpl.screening.log_scores import RankOneUpdate

Refit = Callable[[ByClass], Model]

Settled = dict[int, Choices | None]
"""Decisions by row. A row that has none, or None, needs a model of its own."""


def of_naive(naive: Naive, settings: NaiveSettings, totals: Totals, refit: Refit) -> Settled:
    table = totals.rows.table
    if all(isinstance(own, Categorical | Histogram | Skipped) for own in naive.attributes):
        return _of_counts(totals, refit)
    attributes = zip(naive.attributes, table.attributes, strict=True)
    if settings.var_smoothing or not all(starmap(_changes_in_one_class, attributes)):
        return {}
    return of_gaussians(totals, refit, pooled=False, ddof=settings.ddof)


def _of_counts(totals: Totals, refit: Refit) -> Settled:
    """Leaving out any row of a class gives the same counts and bins, unless it alone holds an extreme."""
    table, settled = totals.rows.table, Settled()
    numeric = [j for j, column in enumerate(table.attributes) if isinstance(column, Numeric)]
    apart = set().union(*map(totals.at_an_end, numeric))
    for members in totals.rows.members:
        if rows := [row for row in members if row not in apart]:
            model = refit(WithoutRow(totals, rows[0], table.query(rows[0])))
            settled.update(zip(rows, model.decide_all(table.take(rows), Screen(model)), strict=True))
    return settled


def of_gaussians(totals: Totals, refit: Refit, pooled: bool, ddof: int) -> Settled:
    """In each class of three rows or more, update the model that lacks one row at the class's mean."""
    table, settled = totals.rows.table, Settled()
    are_numeric = [isinstance(column, Numeric) for column in table.attributes]
    for c, rows in enumerate(totals.rows.members):
        if (n := len(rows) - 1) > 1:
            mean = tuple(totals.moments(j)[c].mean if is_so else None for j, is_so in enumerate(are_numeric))
            rest, stretch = WithoutRow(totals, rows[0], mean), Rational(n + 1, n)
            update = RankOneUpdate(c, pooled, stretch / divisor(rest.sizes if pooled else [n], ddof), stretch)
            with suppress(Undefined):  # then each row's own model has the last word
                settled.update(zip(rows, Screen(refit(rest)).after(update, table.take(rows)), strict=True))
    return settled


def _changes_in_one_class(attribute: object, column: Column) -> bool:
    """Whether leaving out a row changes an attribute of naive Bayes only in the row's own class.

    A Gaussian must be each class's own, of all its rows, and must not turn into a column of 0 and 1.
    """
    if not isinstance(attribute, Gaussian):
        return isinstance(attribute, Skipped) or isinstance(column, Nominal)
    assert isinstance(column, Numeric)
    is_own = all(attribute.estimate.sizes or ()) and not attribute.estimate.zero_variances
    stays_gaussian = not column.inferred or sum(key not in (0, 1) for key in column.keys) > 1
    return is_own and stays_gaussian and not column.has_missing
