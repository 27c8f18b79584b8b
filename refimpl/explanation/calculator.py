"""A pocket calculator, which reads a printed side of an equation as a student would."""

import operator
import re
from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Decimal, getcontext, localcontext
from typing import Any

from refimpl.errors import RefimplError
from refimpl.exact import PI, show
from refimpl.exact.intervals import arithmetic
from refimpl.explanation.document import ROUNDED

Keys = Mapping[str, Callable[[Decimal], Any]]

_SPELT_OUT = {ROUNDED: "", "²": "^2", "½": "0.5", "2π": "2·π", ")(": ")·("}
_TOKEN = re.compile(r"\d[\d.]*(?:e[-+]?\d+)?|exp|ln|log₂|\S")
_SPARE_DIGITS = 12

_SUM, _PRODUCT, _POWER = 1, 2, 3
_OPERATORS: dict[str, tuple[int, Callable[[Decimal, Decimal], Decimal]]] = {
    "+": (_SUM, operator.add),
    "−": (_SUM, operator.sub),
    "·": (_PRODUCT, operator.mul),
    "/": (_PRODUCT, operator.truediv),
    "^": (_POWER, lambda base, exponent: base**exponent if exponent else Decimal(1)),
}
_FUNCTIONS: Keys = {
    "√": Decimal.sqrt,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log₂": lambda x: x.ln() / Decimal(2).ln(),
}
_KNOWN = {*"()|π", *_OPERATORS, *_FUNCTIONS}


def misses(side: str, result: str, keys: Keys) -> bool:
    """Whether the side, as printed, is more than 1 in the last place from the printed result.

    `keys` are further functions, by their letter. A side that has symbols or dots cannot be keyed in.

    >>> misses("1 / 0.33", "3.00", {}), misses("1 / 0.333", "3.00", {}), misses("1 / x", "3.00", {})
    (True, False, False)
    """
    for short, in_full in _SPELT_OUT.items():
        side = side.replace(short, in_full)
    tokens = _TOKEN.findall(side)
    if result[0] in "<>" or not all(token[0].isdecimal() for token in set(tokens) - _KNOWN - set(keys)):
        return False
    printed, digits = Decimal(result), max(map(len, [result, *tokens])) + _SPARE_DIGITS
    with localcontext(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX):
        try:
            found = _expression(["", *reversed(tokens)], keys)
            return abs(found - printed) > Decimal(1).scaleb(int(printed.as_tuple().exponent))
        except (ArithmeticError, RefimplError):  # rounding can make a divisor 0
            return True


def _expression(tokens: list[str], keys: Keys, after: int = 0) -> Decimal:
    """Take tokens from the end of the list, up to an operator that binds no tighter than `after`."""
    value = _operand(tokens, keys)
    while tokens[-1] in _OPERATORS and _OPERATORS[tokens[-1]][0] > after:
        strength, operation = _OPERATORS[tokens.pop()]
        value = operation(value, _expression(tokens, keys, strength))
    return value


def _operand(tokens: list[str], keys: Keys) -> Decimal:
    token = tokens.pop()
    if token in ("(", "|"):
        inside = _expression(tokens, keys)
        return abs(inside) if tokens.pop() == "|" else inside
    if token == "−":
        return -_expression(tokens, keys, _PRODUCT)
    if token in _FUNCTIONS:
        return Decimal(_FUNCTIONS[token](_operand(tokens, keys)))
    if token in keys:
        return Decimal(show(keys[token](_operand(tokens, keys)), f".{getcontext().prec}e"))
    return PI.enclose(arithmetic(getcontext().prec))[0] if token == "π" else Decimal(token)
