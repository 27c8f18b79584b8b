"""`refimpl eval`: one formula, exact and decimal."""

import argparse
import inspect
import json
import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from fractions import Fraction

from refimpl.errors import InvalidInput
from refimpl.exact import Rational, Real, exact_text, show
from refimpl.formulas import Quadric
from refimpl.formulas import arguments as check
from refimpl.formulas.arguments import Numbers, Values
from refimpl.formulas.catalogue import FORMULAS, Formula, equation

_LONGEST_EXACT = 2000

_NAMED = re.compile(r"([a-z][a-z_-]*)=(.*)", re.DOTALL)
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|\'[^\']*\'|[^\s\[\],]+')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("formula", nargs="?", metavar="FORMULA", help="alone, it prints its documentation")
    parser.add_argument(
        "words",
        nargs=argparse.REMAINDER,  # so that -1/2 and -3,4 are not taken for options
        metavar="ARG",
        help="a number (0.3, 2/3), a list (9,5), a table ('2,3;4,0'), or name=value",
    )
    parser.add_argument("--list", action="store_true", help="name every formula")
    _add_digits(parser)


def _add_digits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--digits", default="17", metavar="N", help="significant digits (default: 17)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.list or arguments.formula is None:
        print("\n".join(f"{usage(formula)}\n    {equation(formula)}" for formula in FORMULAS.values()))
        return 0
    formula = find_formula(arguments.formula)
    words = without_options(arguments, _add_digits)
    if words in ([], ["-h"], ["--help"]):
        print(f"{usage(formula)}\n\n{inspect.getdoc(formula)}")
        return 0
    digits = check.integer(arguments.digits, "--digits", least=1)
    print("\n".join(_lines(formula.__name__, formula(**bind(formula, words)), digits)))
    return 0


def _lines(name: str, result: object, digits: int) -> Iterator[str]:
    if isinstance(result, Quadric):
        for field, part in result._asdict().items():
            yield from _lines(field, part, digits)
    elif isinstance(result, list) and result and not isinstance(result[0], int):
        for position, item in enumerate(result):
            yield from _lines(f"{name}[{position}]", item, digits)
    elif isinstance(result, Fraction | Real) or type(result) is int:
        yield name + _exact_and_decimal(result, digits)
    else:
        yield f"{name} = {json.dumps(result)}"


def _exact_and_decimal(value: Fraction | Real | int, digits: int) -> str:
    spelt, decimal = exact_text(value), show(value, f".{digits}g")
    if spelt is None or len(spelt) > _LONGEST_EXACT:
        return f" ≈ {decimal}"
    if spelt.lstrip("-").isdigit():
        return f" = {spelt}"
    return f" = {spelt} {'=' if value == Rational(decimal) else '≈'} {decimal}"


# A formula and its arguments, as typed here and after `refimpl explain`


def find_formula(name: str) -> Formula:
    """The formula of that name, in any letter case, with hyphens or underscores."""
    key = name.lower().replace("-", "_")
    if key not in FORMULAS:
        near = "".join(f"did you mean {match}? " for match in get_close_matches(key, FORMULAS, n=1))
        raise InvalidInput(f"there is no formula {name!r}: {near}`refimpl eval --list` names them all")
    return FORMULAS[key]


def usage(formula: Formula) -> str:
    """The formula's name and parameters, such as `variance XS [ddof=0]`."""
    parameters = inspect.signature(formula).parameters.values()
    words = [p.name.upper() if p.default is p.empty else f"[{p.name}={p.default}]" for p in parameters]
    return " ".join([formula.__name__, *words])


def without_options(
    arguments: argparse.Namespace, add_options: Callable[[argparse.ArgumentParser], None]
) -> list[str]:
    """The words after the formula's name, less the verb's options, which are stored in `arguments`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    add_options(parser)
    try:
        return parser.parse_known_args(arguments.words, arguments)[1]
    except argparse.ArgumentError as error:
        raise InvalidInput(str(error)) from None


def bind(formula: Formula, words: Sequence[str]) -> dict[str, object]:
    """The formula's arguments by name. Numbers stay text, which every formula reads exactly."""
    pairs = [match for word in words if (match := _NAMED.fullmatch(word))]
    named = {pair[1].replace("-", "_"): parse_argument(pair[2]) for pair in pairs}
    positional = [parse_argument(word) for word in words if not _NAMED.fullmatch(word)]
    if len(named) < len(pairs):
        raise InvalidInput(f"an argument is named twice; usage: {usage(formula)}")
    if _takes_one_list(formula) and positional and not isinstance(positional[0], list):
        positional = [positional]
    try:
        return dict(inspect.signature(formula).bind(*positional, **named).arguments)
    except TypeError as error:
        raise InvalidInput(f"{error}; usage: {usage(formula)}") from None


def parse_argument(text: str) -> object:
    """A number or word, `none`, a list `9,5` or `[9, 5]`, or a table `2,3;4,0` or `[[2, 3], [4, 0]]`.

    >>> parse_argument("2,3; 4,1/2"), parse_argument("[[0.1], []]")
    ([['2', '3'], ['4', '1/2']], [['0.1'], []])
    """
    bracketed = text.strip()
    if not bracketed.startswith("["):
        if ";" in text:
            bracketed = f"[[{bracketed.removesuffix(';').replace(';', '],[')}]]"
        elif "," in text:
            bracketed = f"[{bracketed}]"
    try:
        return json.loads(_WORD.sub(_quoted, bracketed))
    except (json.JSONDecodeError, RecursionError):
        raise InvalidInput(
            f"cannot read {text[:40]!r}: write a list as 9,5 and a table as '2,3;4,0'"
        ) from None


def _quoted(word: re.Match[str]) -> str:
    if word[0].startswith('"'):
        return word[0]
    return "null" if word[0].lower() in ("none", "null") else json.dumps(word[0].strip("'"))


def _takes_one_list(formula: Formula) -> bool:
    """Then `entropy 9 5` can only mean the list 9,5."""
    required = [p for p in inspect.signature(formula).parameters.values() if p.default is p.empty]
    return [p.annotation for p in required] in ([Numbers], [Values])
