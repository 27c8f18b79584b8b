"""`refimpl explain`: the worked solution of a model on a file, or of one formula."""

import argparse
import json
from typing import Any

from refimpl.cli.formula_call import bind, find_formula, usage, without_options
from refimpl.cli.models import MODELS, add_model_argument, fit_model, named_model, refuse_unused_loss
from refimpl.cli.options import DATA_HELP, add_data_options, print_notes
from refimpl.cli.predictions import unseen_notes
from refimpl.cli.query import parse_query
from refimpl.errors import InvalidInput
from refimpl.explanation.worked import explain
from refimpl.learner import query_rows

_USAGE = "refimpl explain MODEL DATA [options]\n       refimpl explain FORMULA ARG... [options]"
_FORMATS = ("text", "markdown", "latex", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = _USAGE
    words = parser.get_default("command_line")
    if words and words[0] not in ("-h", "--help") and not named_model(words):
        parser.add_argument("formula", metavar="FORMULA")
        parser.add_argument("words", nargs=argparse.REMAINDER, metavar="ARG")  # -1/2 is no option
        add_style(parser)
        return
    add_model_argument(parser)
    add = parser.add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("--query", metavar="A=V,...", help="a row to classify: by name, in column order, or a text")
    add("--levels", type=_count, default="auto", metavar="N|all", help="of a tree, to work (default: auto)")
    add_style(parser)
    add_data_options(parser)


def add_style(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=_FORMATS, default="text", help="(default: text)")
    add("--digits", type=int, default=6, metavar="N", help="decimal places (default: 6)")
    add("--limit", type=_count, default=20, metavar="N|all", help="entries of a table or sum (default: 20)")


def _count(text: str) -> str | None:
    """`explain` itself checks the number."""
    return None if text == "all" else text


def run(arguments: argparse.Namespace) -> int:
    if "formula" in arguments and {"-h", "--help"} & set(arguments.words):
        print(f"usage: refimpl explain {usage(find_formula(arguments.formula))} [options]")
        return 0
    if "formula" in arguments:
        subject, given = _formula_call(arguments)
    else:
        subject, given = _model_call(arguments)
    print_solution(subject, given, arguments)
    return 0


def print_solution(subject: Any, given: dict[str, Any], arguments: argparse.Namespace) -> None:
    solution = explain(subject, digits=arguments.digits, limit=arguments.limit, **given)
    output = getattr(solution, arguments.format)()
    print(json.dumps(output, ensure_ascii=False) if arguments.format == "json" else output)


def _formula_call(arguments: argparse.Namespace) -> tuple[Any, dict[str, Any]]:
    try:
        formula = find_formula(arguments.formula)
    except InvalidInput as error:
        raise InvalidInput(f"{error}. Nor is it a model: {', '.join(MODELS)}") from None
    return formula, bind(formula, without_options(arguments, add_style))


def _model_call(arguments: argparse.Namespace) -> tuple[Any, dict[str, Any]]:
    refuse_unused_loss(arguments)
    model, _, sheet = fit_model(arguments)
    row = None
    if arguments.query is not None:
        mark = sheet.decimal_mark if sheet else None
        row = parse_query(arguments.query, model, mark or (lambda: "."), arguments.missing)
        print_notes(unseen_notes(model, query_rows(model, [row]), "--query"))
    return model, {"row": row, "levels": arguments.levels}
