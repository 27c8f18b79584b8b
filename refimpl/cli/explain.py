"""`refimpl explain`: the worked solution of a model on a file, or of one formula."""

import argparse
import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from refimpl.cli.evaluate import bind, find_formula, usage, without_options
from refimpl.cli.models import (
    MODELS,
    add_model_argument,
    fit_model,
    named_model,
    reads_documents,
    refuse_unused_loss,
    unseen_notes,
)
from refimpl.cli.options import DATA_HELP, add_data_options, print_notes
from refimpl.data import Attribute
from refimpl.data.decimals import typed_number
from refimpl.data.sheet import find_name
from refimpl.data.wording import counted, listing
from refimpl.errors import InvalidInput
from refimpl.explanation.worked import explain
from refimpl.learner import Learner, query_rows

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
    subject, given = _formula_call(arguments) if "formula" in arguments else _model_call(arguments)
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
        row = _query(arguments.query, model, mark or (lambda: "."), arguments.missing)
        print_notes(unseen_notes(model, query_rows(model, [row]), "--query"))
    return model, {"row": row, "levels": arguments.levels}


# The row behind --query, as people type it


def _query(text: str, model: Learner, decimal_mark: Callable[[], str], missing: Sequence[str]) -> Any:
    """A query as a model's methods take it. An attribute that it leaves out is missing."""
    attributes = model.attributes_
    if reads_documents(model) and attributes[0].values is not None and len(attributes) == 1:
        return text.removeprefix(f"{attributes[0].name}=")
    cells = _named_cells(text, attributes) or _cells_in_order(text, attributes)
    by_name = {attribute.name: attribute for attribute in attributes}
    return {name: _cell(cell, by_name[name], decimal_mark, missing) for name, cell in cells.items()}


def _named_cells(text: str, attributes: Sequence[Attribute]) -> dict[str, str]:
    """A comma or a space parts two cells only before a name and its =, so values and names may hold both."""
    names = [attribute.name for attribute in attributes]
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    start = rf"(?:^|[,;]|\s(?=(?:{known})\s*=))\s*({known}|[^,;=<>]*[^\s,;=<>])\s*="
    before, *parts = re.split(start, text, flags=re.IGNORECASE)
    if parts and before:
        raise InvalidInput(f"--query must name all of its values or none, and {before!r} has no name")
    cells: dict[str, str] = {}
    for given, cell in zip(parts[::2], parts[1::2], strict=True):
        if (position := find_name(given, names)) is None:
            raise InvalidInput(f"--query names {given!r}, but the attributes are {listing(names)}")
        if names[position] in cells:
            raise InvalidInput(f"--query names {given!r} twice")
        cells[names[position]] = cell
    return cells


def _cells_in_order(text: str, attributes: Sequence[Attribute]) -> dict[str, str]:
    cells = [text] if len(attributes) == 1 else text.split(";" if ";" in text else ",")
    if len(cells) != len(attributes):
        raise InvalidInput(
            f"--query has {counted(len(cells), 'value')}, but the model has {len(attributes)} attributes; "
            f"give one for each, or name them, as in {attributes[0].name}=VALUE"
        )
    return {attribute.name: cell for attribute, cell in zip(attributes, cells, strict=True)}


def _cell(text: str, attribute: Attribute, mark: Callable[[], str], missing: Sequence[str]) -> str | None:
    """A file's numbers are respelt even where they are labels, so the label 1,5 is found as 1.5."""
    text = text.strip(" ,;")
    if text in missing:
        return None
    if attribute.values is not None and text in attribute.values:
        return text
    try:
        return typed_number(text, mark)
    except InvalidInput as error:
        raise InvalidInput(f"--query: {error}") from None
