"""One formula: its equation, the equation with the numbers put in, and the result."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from refimpl.errors import InvalidInput
from refimpl.exact import Real, exact
from refimpl.explanation.document import Blocks, Bullets, Cell, Equation, Heading, Paragraph, Table, plain
from refimpl.explanation.steps import steps
from refimpl.explanation.style import Style
from refimpl.formulas import Quadric
from refimpl.formulas import arguments as check
from refimpl.formulas.catalogue import Formula

_TAKE_LABELS = ("confusion_matrix", "has_identical_attributes")
_PROPER_NAMES = {"gini": "Gini", "mahalanobis": "Mahalanobis", "map": "MAP", "mdl": "MDL"}
_CHOICES = ("kernel", "kind")
# An equation that opens a docstring ends where the sentence goes on in words.
_PROSE = re.compile(r"^(Stop|The |A and|B = the)| (parameters|different) ")
_OPENING_EQUATION = re.compile(
    r"(?P<equation>[^:']*?)(?:\.$|(?P<rest>(?:[.:;]|,(?= [a-z]{2})|(?= (?:for|if|bits) )) (?![^()]*\)).*))"
)
# Whether the slide prints the formula, and what it gets wrong, are for the reference.
_STANDING = re.compile(r" \((?:stated|reconstructed)[^()]*\)")


def formula_solution(
    formula: Formula, given: Sequence[Any], named: Mapping[str, Any], style: Style
) -> Blocks:
    try:
        call = inspect.signature(formula).bind(*given, **named)
    except TypeError as error:
        raise InvalidInput(f"{formula.__name__}: {error}") from None
    call.apply_defaults()
    arguments = {name: _nested_lists(argument, name) for name, argument in call.arguments.items()}
    value = formula(**arguments)
    if formula.__name__ not in _TAKE_LABELS:
        style = style._replace(data_as_fractions=_has_fraction(list(arguments.values())))
        arguments = {name: given if name in _CHOICES else _exact(given) for name, given in arguments.items()}
    yield from statement(formula)
    yield Heading("Given")
    yield Bullets([f"{name} = {_argument_text(style, argument)}" for name, argument in arguments.items()])
    yield Heading("Working")
    yield from steps(style, formula.__name__, arguments, value)
    yield Heading("Result")
    yield from _result(style, value)


def statement(formula: Formula) -> Blocks:
    """The formula's docstring, down to its examples. Its opening equation is set as one."""
    text = inspect.cleandoc(formula.__doc__ or "").partition(">>>")[0].replace("`", "")
    first, *others = (" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n"))
    if (opening := _OPENING_EQUATION.fullmatch(first)) and not _PROSE.search(opening["equation"]):
        yield Equation([opening["equation"]], remark=opening["rest"] or "")
    else:
        yield Paragraph(first)
    yield from (Paragraph(_STANDING.sub("", paragraph)) for paragraph in others)


def formula_title(formula: Formula) -> str:
    """Its name in words."""
    title = " ".join(_PROPER_NAMES.get(word, word) for word in formula.__name__.split("_"))
    return title[0].upper() + title[1:]


def _nested_lists(argument: Any, name: str) -> Any:
    """Arrays, frames and iterators as lists, which can be read twice."""
    is_list = isinstance(argument, Iterable) and not isinstance(argument, str | bytes)
    if not is_list or not getattr(argument, "ndim", 1):
        return argument
    return [_nested_lists(item, name) for item in check.items(argument, name, may_be_empty=True)]


def _has_fraction(given: object) -> bool:
    if isinstance(given, list):
        return any(map(_has_fraction, given))
    return "/" in given if isinstance(given, str) else isinstance(given, Fraction) and given.denominator > 1


def _exact(argument: Any) -> Any:
    if isinstance(argument, list):
        return list(map(_exact, argument))
    return None if argument is None else exact(argument)


def _argument_text(style: Style, argument: Any) -> str:
    if isinstance(argument, list):
        return f"[{style.joined(', ', argument, lambda item: _argument_text(style, item))}]"
    if isinstance(argument, Fraction | Real):
        return plain(style.number(argument))
    return getattr(argument, "__name__", str(argument))


def _result(style: Style, value: Any) -> Blocks:
    if isinstance(value, Quadric):
        positions = range(1, len(value.linear) + 1)
        yield from style.grid("W", positions, positions, value.quadratic)
        yield from _numbers(
            style, {f"w[{i}]": w for i, w in enumerate(value.linear, 1)} | {"w₀": value.constant}
        )
    elif isinstance(value, bool) or value is None:
        yield Paragraph(f"{value}.")
    elif isinstance(value, tuple):
        tie = " These tie, and the first is the decision." * (len(value) > 1)
        yield Paragraph(f"Position, counted from 0: {', '.join(map(str, value))}.{tie}")
    elif not isinstance(value, list):
        yield from _numbers(style, {"value": value})
    elif not value:
        yield Paragraph("There are none.")
    elif isinstance(value[0], list):
        yield from style.grid("", range(1, len(value[0]) + 1), range(1, len(value) + 1), value)
    else:
        yield from _numbers(style, {str(position): entry for position, entry in enumerate(value, 1)})


def _numbers(style: Style, values: Mapping[str, Any]) -> Blocks:
    shown = style.first(list(values.items()))
    rows: list[list[Cell]] = [
        [label, style.closed_form(value) or "no short form", style.figure(value)] for label, value in shown
    ]
    yield Table(["", "exact", "decimal"], rows)
    yield from style.left_out(len(values), "results")
