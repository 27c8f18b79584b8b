"""`refimpl fit`: learn a model, then show and test it, export it, or predict with it."""

import argparse
import csv
import io
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from refimpl.cli.models import (
    add_model_argument,
    fit_model,
    reads_documents,
    refuse_unused_loss,
    unseen_notes,
    uses_loss,
)
from refimpl.cli.options import (
    DATA_HELP,
    add_data_options,
    holds_parameters,
    load_sheet,
    load_test_sheet,
    parse_folds,
    print_notes,
    read_loss,
)
from refimpl.data import Table
from refimpl.data.align import named_by_position
from refimpl.data.cells import is_number
from refimpl.data.sheet import Sheet
from refimpl.data.wording import counted, listing
from refimpl.errors import InvalidInput
from refimpl.evaluation import cross_validate, evaluate
from refimpl.exact import nearest_double, show
from refimpl.learner import Learner, answers, probabilities, query_rows, scored_rows

TREE_FORMATS = ("text", "rules", "dot", "mermaid", "json")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "refimpl fit MODEL DATA [options]"
    add_model_argument(parser)
    add = parser.add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("--test", metavar="FILE", help="also evaluate on these rows")
    add(
        "--cv",
        type=parse_folds,
        metavar="K|loo",
        help="also cross-validate, in K folds or leaving one row out",
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes for --cv; -1 is every core (default: 1)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print the model and its evaluation as JSON")
    add("--predict", metavar="FILE", help="print only CSV: predictions for these rows")
    add("--format", choices=TREE_FORMATS, help="print only the tree, in this form")
    add_data_options(parser)


def run(arguments: argparse.Namespace) -> int:
    _check_combination(arguments)
    # Read first, so that a mistyped path does not wait for the fit.
    other_rows = None if arguments.test is None else load_test_sheet(arguments, arguments.test)
    if arguments.predict is not None:
        other_rows = load_sheet(arguments, arguments.predict)
    model, table, sheet = fit_model(arguments)
    if other_rows is not None and arguments.header == 0:
        other_rows = _named_like_training(other_rows, model, sheet, is_query=arguments.predict is not None)
    if arguments.loss is not None and not uses_loss(arguments):
        print_notes([f"{arguments.model} does not decide by a loss matrix; --loss only gives the mean loss"])
    if arguments.format:
        output = _model_in_format(model, arguments)
    elif other_rows is not None and arguments.predict is not None:
        output = _predictions(model, other_rows)
    else:
        output = _report(model, _evaluations(model, table, other_rows, arguments), arguments)
    if arguments.format or arguments.json or arguments.predict is not None:
        print(_what_was_read(model, table), file=sys.stderr)
    else:
        print(_what_was_read(model, table), end="\n\n")
    print(output)
    return 0


def _named_like_training(rows: Sheet, model: Learner, training: Sheet | None, is_query: bool) -> Sheet:
    """Name rows under --header 0. A given model's columns are its attributes and then its target."""
    names, target = [attribute.name for attribute in model.attributes_], model.target_name_
    if training is None and not rows.declared:  # ARFF declares its names
        return named_by_position(rows, [*names, target], names, target)
    if training is not None and not training.declared and is_query:
        return named_by_position(rows, training.names or (), names, target)
    return rows


def _check_combination(arguments: argparse.Namespace) -> None:
    given = vars(arguments)
    only = [name for name in ("predict", "format") if given[name] is not None]
    tests = [name for name in ("test", "cv") if given[name] is not None]
    if only and tests:
        raise InvalidInput(f"--{only[0]} prints nothing else, so it does not go with --{tests[0]}")
    if arguments.cv is not None and holds_parameters(arguments.data):
        raise InvalidInput("--cv learns from rows, so it does not go with given parameters")
    if only:
        refuse_unused_loss(arguments)


def _what_was_read(model: Learner, table: Table | None) -> str:
    """A line on the rows, the attributes by type and the target, in which a misread file would show."""
    words = "text" if reads_documents(model) else "nominal"
    types = Counter(
        words if a.values is not None else "date" if a.is_date else "numeric" for a in model.attributes_
    )
    by_type = ", ".join(f"{count} {name}" for name, count in sorted(types.items()))
    classes = model.target_.values
    target = "numeric" if classes is None else counted(len(classes), "class", "classes")
    weight = f" (total weight {show(table.weights.total, '.10g')})" if table and table.weights else ""
    rows = f"{counted(len(table), 'row')}{weight}," if table else "the parameters of"
    return (
        f"Read {rows} {counted(len(model.attributes_), 'attribute')} ({by_type}) "
        f"and the target {model.target_name_!r} ({target})."
    )


def _evaluations(
    model: Learner, table: Table | None, test: Sheet | None, arguments: argparse.Namespace
) -> dict[str, Any]:
    loss = getattr(model, "loss", None)
    if loss is None and arguments.loss is not None:
        loss = read_loss(arguments.loss, arguments.encoding, arguments.decimal)
    results = {"training": evaluate(model, table, loss=loss)} if table else {}
    if test is not None:
        rows = scored_rows(model, test)
        print_notes([*rows.notes, *unseen_notes(model, rows, test.origin.file)])
        results["test"] = evaluate(model, rows, loss=loss)
    if arguments.cv is not None:
        plan = {"folds": arguments.cv, "seed": arguments.seed, "jobs": arguments.jobs}
        results["cross_validation"] = cross_validate(model, table, loss=loss, **plan)
    return results


def _report(model: Learner, results: dict[str, Any], arguments: argparse.Namespace) -> str:
    from refimpl.explanation.summary import describe, model_json

    if arguments.json:
        figures = {name: result.as_json() for name, result in results.items()}
        if arguments.cv is not None:
            figures["cross_validation"] |= {"folds": arguments.cv, "seed": arguments.seed}
        return _as_json({**model_json(model), **figures.pop("training", {}), **figures})
    folds = "Leave-one-out" if arguments.cv == "loo" else f"{arguments.cv} folds, seed {arguments.seed}"
    titles = {"training": "Training rows", "test": "Test rows", "cross_validation": folds}
    return "\n\n".join([describe(model), *(f"{titles[name]}: {result}" for name, result in results.items())])


def _model_in_format(model: Any, arguments: argparse.Namespace) -> str:
    if arguments.model == "c45-rules" and arguments.format in ("text", "rules"):
        from refimpl.explanation.solutions.rules import rule_text

        return "\n".join(rule_text(model, rule) for rule in model.rules_)
    if not hasattr(model, "tree_"):
        raise InvalidInput(f"--format is for trees, and {arguments.model} is not one; try --json")
    return tree_in_format(model, arguments.format)


def tree_in_format(model: Any, form: str) -> str:
    """A tree in one of TREE_FORMATS."""
    from refimpl.estimators.stored_trees import tree_json
    from refimpl.explanation.tree_printing import tree_dot, tree_mermaid, tree_rules, tree_text

    if form == "json":
        return _as_json(tree_json(model))
    writers = {"text": tree_text, "rules": tree_rules, "dot": tree_dot, "mermaid": tree_mermaid}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        text = writers[form](model)
    print_notes(str(warning.message) for warning in caught)
    return str(text)


def _as_json(document: dict[str, Any]) -> str:
    import json  # most runs print text, and start-up counts

    return json.dumps(document, ensure_ascii=False)


# Predictions


def _predictions(model: Any, sheet: Sheet) -> str:
    """CSV with a row for each query: the prediction, empty if unrecognised, and any probabilities."""
    queries = query_rows(model, sheet)
    found = answers(model, queries)
    print_notes([*sheet.notes, *unseen_notes(model, queries, sheet.origin.file)])
    if model.target_.values is None:
        rows: list[list[Any]] = [["prediction"], *([nearest_double(value)] for value in found)]
    else:
        print_notes(_decision_notes(found, sheet))
        labels = list(map(spreadsheet_text, model.decisions_))
        rows = [["prediction", *(f"P({label})" for label in model.class_labels_)]]
        for tied, posterior in zip(found, probabilities(model, queries), strict=True):
            rows.append([labels[tied[0]] if tied else "", *posterior])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")


def spreadsheet_text(label: object) -> str:
    """A label that a spreadsheet will not run as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-1"), spreadsheet_text("+")
    ("'=1+1", '-1', '+')
    """
    text = str(label)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and len(text) > 1 and not is_number(text) else text


def _decision_notes(decisions: Sequence[tuple[int, ...]], sheet: Sheet) -> Iterator[str]:
    """On which lines classes tie, or none is possible."""
    lines = list(zip(sheet.origin.lines, map(len, decisions), strict=True))
    if tied := [line for line, n_classes in lines if n_classes > 1]:
        yield f"{sheet.origin.file}: classes tie, and the first is taken, on line {listing(tied)}"
    if unrecognised := [line for line, n_classes in lines if n_classes == 0]:
        yield f"{sheet.origin.file}: unrecognised, as every class scores 0, on line {listing(unrecognised)}"
