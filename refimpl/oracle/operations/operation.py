"""What an operation is, and how its rows are read. Classes and nominal values are codes from 0."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from refimpl.data import Table, make_table
from refimpl.data.weighing import with_weights
from refimpl.estimators.greedy_trees import RegressionTree
from refimpl.exact import rational
from refimpl.formulas import arguments as check
from refimpl.formulas.catalogue import equation
from refimpl.learner import parameters_of
from refimpl.oracle.cases import Arguments, Json

Function = Callable[..., Any]


MOST_VALUES = 1000

_DATA = ("X", "y", "weights", "n_values", "query")


class OneOf(NamedTuple):
    """Answers that tie. Any one of them is right."""

    choices: tuple[Any, ...]


class Operation(NamedTuple):
    """A function of JSON arguments that gives an exact value, a OneOf or a Tree.

    A request holds every one of `names`. The other `defaults` are conventions that are never sent.
    """

    function: Function
    summary: str
    names: tuple[str, ...]
    defaults: Arguments
    learner: Any = None

    @classmethod
    def of(cls, function: Function, like: Function | None = None) -> "Operation":
        """It takes the arguments of `like`, or else its own. Keyword-only ones are not sent."""
        like = like or function
        taken = signature(like).parameters
        parameters = taken if like is function else {**taken, **signature(function).parameters}
        names = tuple(name for name, p in taken.items() if p.kind is not p.KEYWORD_ONLY)
        defaults = {name: p.default for name, p in parameters.items() if p.default is not p.empty}
        return cls(function, equation(like), names, defaults)

    def arguments(self, *values: Any, **named: Any) -> Arguments:
        """A request's arguments, in order, with the defaults filled in."""
        given = self.defaults | dict(zip(self.names, values, strict=False)) | named
        return {name: given[name] for name in self.names}


def learning(learner: Any, answer: Function, summary: str, required: str, options: str = "") -> Operation:
    """The operation that fits a learner, and gives `answer(model)` or, with a query, `answer(model, query)`.

    Names are separated by spaces. The `options` have the learner's defaults; those after * are not sent.
    """

    def function(**args: Json) -> object:
        model = learner(**options_in(args)).fit(table_for(learner, args))
        return answer(model, cells(args["query"], "query")) if "query" in args else answer(model)

    names = (*required.split(), *options.partition("*")[0].split())
    defaults = {name: parameters_of(learner)[name].default for name in options.split() if name != "*"}
    return Operation(function, summary, names, defaults, learner)


def options_in(args: Arguments) -> Arguments:
    return {name: value for name, value in args.items() if name not in _DATA}


def table_for(learner: Any, args: Arguments) -> Table:
    """The training rows in a request."""
    X, y = args["X"], args["y"]
    table = measured(X, y) if learner is RegressionTree else classified(X, y, args.get("n_values"))
    return with_weights(table, check.vector(args["weights"], "weights")) if "weights" in args else table


def classified(X: Json, y: Json, n_values: Json = None) -> Table:
    """`n_values` has each nominal attribute's number of values, and None for a numeric attribute."""
    are_codes = _types(y) == {int} and all(0 <= label <= MOST_VALUES for label in set(y))
    labels = y if are_codes else check.each(partial(check.integer, most=MOST_VALUES), y, "y")
    classes = sorted(set(labels))
    check.require(classes[-1] + 1 == len(classes), "y", "hold every class from 0 up", classes)
    rows = _rows(X)
    sizes = [None] * len(rows[0]) if n_values is None else check.each(_size, n_values, "n_values")
    check.same_length(n_values=sizes, **{"X[0]": rows[0]})
    values = {j: range(size) for j, size in enumerate(sizes) if size}
    return make_table(rows, labels, values={**values, -1: classes})


def measured(X: Json, y: Json) -> Table:
    """Numeric attributes and a numeric target."""
    return make_table(_rows(X), y if _are_numbers(y) else check.vector(y, "y"))


def cells(row: Json, name: str) -> list[Json]:
    """Numbers, and None for those that are missing."""
    return check.each(lambda cell, place: None if cell is None else rational(cell, place), row, name)


def _rows(X: Json) -> Json:
    """Only rows that hold something other than numbers are read cell by cell, which is slow."""
    are_numbers = _types(X) == {list} and all(X) and _are_numbers(list(chain.from_iterable(X)))
    return X if are_numbers else check.each(cells, X, "X")


def _are_numbers(items: Json) -> bool:
    return _types(items) in ({int}, {float}, {int, float}) and all(abs(item) < inf for item in set(items))


def _types(items: Json) -> set[type]:
    return set(map(type, items)) if isinstance(items, list) else set()


def _size(size: Json, name: str) -> int | None:
    return None if size is None else check.integer(size, name, least=1, most=MOST_VALUES)
