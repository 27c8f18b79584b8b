"""`refimpl judge`: check another implementation's tree against its training rows."""

import argparse
import json
import re
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import Any

from refimpl.cli.options import add_data_options, load_table
from refimpl.errors import InvalidInput
from refimpl.oracle.judging import judge, read_tree
from refimpl.oracle.judging.submission import tree_in

DOES_NOT_CONFORM = 1

_NOT_TREES = {
    **dict.fromkeys([".csv", ".tsv", ".arff"], "looks like the data; give TREE first, then DATA"),
    **dict.fromkeys(
        [".pkl", ".pickle", ".joblib"], "is not read; in Python, pass the model to refimpl.judge"
    ),
}

_RULES = [p for p in signature(judge).parameters.values() if p.kind is p.KEYWORD_ONLY]
_HELP = dict(re.findall(r"^ +(\w+): (.*)", judge.__doc__ or "", re.MULTILINE))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("tree", metavar="TREE", help="tree JSON or a printed tree, or - for standard input")
    add("data", metavar="DATA", help="the rows that the tree was grown on: a CSV, TSV or ARFF file")
    add("--all", action="store_true", help="list every node, and every fault")
    add("--json", action="store_true", help="print the findings as JSON")
    add("--tree-encoding", default="utf-8", metavar="NAME", help="of TREE, such as utf-16 (default: utf-8)")
    rules = parser.add_argument_group("the tree's rules (default: as the tree states them)").add_argument
    for rule in _RULES:
        option, text = "--" + rule.name.replace("_", "-"), _HELP.get(rule.name)
        if rule.annotation == "bool | None":
            rules(option, action=argparse.BooleanOptionalAction, help=text)
        else:
            rules(option, metavar="VALUE", help=text)
    add_data_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.tree == arguments.data == "-":
        raise InvalidInput("only one of TREE and DATA can be standard input")
    tree = _tree(arguments)
    if arguments.target is None and isinstance(tree, dict):
        arguments.target = tree_in(tree).get("target")
    table = replace(load_table(arguments, arguments.data), notes=())  # those have been printed
    judgement = judge(tree, table, **{rule.name: getattr(arguments, rule.name) for rule in _RULES})
    print(
        json.dumps(judgement.as_json(), ensure_ascii=False)
        if arguments.json
        else judgement.report(arguments.all)
    )
    return 0 if judgement.ok else DOES_NOT_CONFORM


def _tree(arguments: argparse.Namespace) -> Any:
    if problem := _NOT_TREES.get(Path(arguments.tree).suffix.lower()):
        raise InvalidInput(f"{arguments.tree} {problem}")
    try:
        return read_tree(arguments.tree, arguments.tree_encoding)
    except InvalidInput as error:  # the reader words its advice for DATA
        advice = str(error).replace(" --encoding", " --tree-encoding").replace(" as CSV (", " as text (")
        raise InvalidInput(advice) from None
