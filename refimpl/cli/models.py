"""The MODEL argument and its options, which are the learner's own parameters."""

import argparse
import re
from collections.abc import Iterator
from fractions import Fraction
from inspect import Parameter, cleandoc
from itertools import pairwise
from typing import Any

import refimpl
from refimpl.cli.options import (
    holds_parameters,
    load_sheet,
    load_test_sheet,
    print_notes,
    read_loss,
    training_table,
)
from refimpl.data import Numeric, Table
from refimpl.data.cells import is_number
from refimpl.data.columns import keys_of
from refimpl.data.decimals import could_be_number, typed_number
from refimpl.data.sheet import Sheet
from refimpl.data.targets import FEW_CLASSES
from refimpl.data.text import read_lines
from refimpl.data.wording import listing
from refimpl.errors import InvalidInput, RefimplError
from refimpl.exact import rational
from refimpl.learner import Learner, parameters_of

MODELS = {
    "naive-bayes": "NaiveBayes",
    "multinomial": "MultinomialNB",
    "qda": "QDA",
    "lda": "LDA",
    "nearest-mean": "NearestMean",
    "kernel-bayes": "KernelBayes",
    "zeror": "ZeroR",
    "oner": "OneR",
    "tree": "DecisionTree",
    "id3": "ID3",
    "c45": "C45",
    "boosted-c45": "BoostedC45",
    "c45-rules": "C45Rules",
    "cart": "CART",
    "regression-tree": "RegressionTree",
    "chaid": "CHAID",
    "optimal-tree": "OptimalTree",
}

_RENAMED = {"cv": "pruning_cv"}
"""--cv tests the finished model. A tree's own `cv` chooses how far to prune it."""

_SHARED = ("loss", "random_state")
"""These are --loss and --seed, which evaluation uses too."""

_PYTHON_ONLY = ("tokenizer",)

_NEEDS = {
    "kernel": ("density", "kernel"),
    "bandwidth": ("density", "kernel"),
    "bins": ("density", "histogram"),
    "bin_width": ("density", "histogram"),
    "cv": ("leaf_cost", "cv"),
}
"""Options that act only under another's setting. Python lets them be, for the sake of parameter grids."""

_LISTS = ("priors", "ordinal")
"""In any other option, 0,5 can only be one number."""

_KEYS = {
    "NaiveBayes": ("likelihoods", "priors"),
    "QDA": ("covariances", "means", "attributes", "priors"),
    "LDA": ("covariance", "means", "attributes", "priors"),
    "NearestMean": ("means", "variance", "attributes"),
}
"""Each model's own keys in a TOML file. The first tells which model a file is for."""


def learner_class(model: str) -> type[Learner]:
    learner: type[Learner] = getattr(refimpl, MODELS[model])
    return learner


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    """Add MODEL, and the options of the model that the command line names."""
    described = f"one of {', '.join(MODELS)}; with --help, it lists its own options"
    parser.add_argument("model", type=_model_name, choices=MODELS, metavar="MODEL", help=described)
    add_model_options(parser)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options of the model that the command line names."""
    parser.add_argument(
        "--loss", metavar="FILE", help="a loss matrix: a row per decision, a column per truth"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for drawing folds (default: 0)")
    if (model := named_model(parser.get_default("command_line") or [])) is None:
        return
    parser.prog += f" {model}"
    group = parser.add_argument_group(f"options of {model}")
    for name, parameter in parameters_of(learner_class(model)).items():
        if name not in _SHARED + _PYTHON_ONLY:
            option = _option(name)
            how = _how_to_parse(parameter)
            described = _description(learner_class(model), parameter).replace("%", "%%")
            group.add_argument(option, dest=f"model.{name}", default=argparse.SUPPRESS, help=described, **how)


def make_learner(arguments: argparse.Namespace) -> Learner:
    """The learner that the arguments describe. It is unfitted, unless DATA holds its parameters."""
    learner = learner_class(arguments.model)
    given = {k.removeprefix("model."): v for k, v in vars(arguments).items() if k.startswith("model.")}
    _refuse_idle_options(learner, given)
    if "validation" in given:
        given["validation"] = (load_test_sheet(arguments, given["validation"]), None)  # X holds its own y
    if "random_state" in parameters_of(learner):
        given["random_state"] = arguments.seed
    if arguments.loss is not None and uses_loss(arguments):
        given["loss"] = read_loss(arguments.loss, arguments.encoding, arguments.decimal)
    if holds_parameters(getattr(arguments, "data", "")):
        return read_model(arguments.data, arguments.encoding, learner.__name__, **given)
    return learner(**given)


def _refuse_idle_options(learner: type[Learner], given: dict[str, Any]) -> None:
    for name, (needed, value) in _NEEDS.items():
        setting = given.get(needed)
        settings = setting.values() if isinstance(setting, dict) else [setting]
        if name in given and needed in parameters_of(learner) and value not in settings:
            raise InvalidInput(f"{_option(name)} has no use without {_option(needed)} {value}")


def _option(name: str) -> str:
    return "--" + _RENAMED.get(name, name).replace("_", "-")


def fit_model(arguments: argparse.Namespace) -> tuple[Learner, Table | None, Sheet | None]:
    """MODEL fitted on DATA, with the rows as it took them and as they were read. Parameters have no rows."""
    if holds_parameters(arguments.data):
        return make_learner(arguments), None, None
    sheet, learner = load_sheet(arguments, arguments.data), make_learner(arguments)
    table = training_table(arguments, sheet, documents=reads_documents(learner))
    model = learner.fit(table)
    if isinstance(table.target, Numeric) and len(classes := model.target_.values or ()) > FEW_CLASSES:
        taken = f"the {len(classes)} numbers of the target {table.target.name!r} are taken as classes"
        print_notes([f"{taken}; to predict a number, use regression-tree"])
    return model, table, sheet


def reads_documents(learner: Learner) -> bool:
    """Whether a cell of text is words to it, and not a label."""
    return "tokenizer" in learner.get_params()


def unseen_notes(model: Any, queries: Table, file: str | None) -> Iterator[str]:
    """The labels in queries that the model has never seen. For documents, the rows with no known word."""
    if not reads_documents(model):
        for j, labels in queries.unseen.items():
            if new := listing(dict.fromkeys(labels.values())):  # the rows may have been left out
                yield f"{file}: column {queries.names[j]!r} has values that were not seen in training: {new}"
    elif rows := model.rows_without_known_words(queries):
        hint = "; for a script without spaces, --token-pattern '\\w' takes each character as a word"
        note = f"{file}: no word is known in row {listing(row + 1 for row in rows)}, so the priors decide"
        yield note if model.token_pattern else note + hint


def uses_loss(arguments: argparse.Namespace) -> bool:
    """Whether MODEL can decide by a loss matrix."""
    return "loss" in parameters_of(learner_class(arguments.model))


def refuse_unused_loss(arguments: argparse.Namespace) -> None:
    """For a command that reports no mean loss."""
    if arguments.loss is not None and not uses_loss(arguments):
        raise InvalidInput(f"{arguments.model} does not decide by a loss matrix, so --loss has no use here")


def named_model(words: list[str]) -> str | None:
    """The model that a command line names, if any. In `--target tree id3`, it is id3."""
    pairs = pairwise(["", *map(_model_name, words)])
    found = [(before.startswith("--"), word) for before, word in pairs if word in MODELS]
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _model_name(word: str) -> str:
    """C4.5 is c45, and NaiveBayes and naive_bayes are naive-bayes. Any other word stays as it is."""
    letters = re.sub(r"(?<=\w)[-_.]", "", word.lower())
    return next((model for model in MODELS if model.replace("-", "") == letters), word)


def _description(learner: type, parameter: Parameter) -> str:
    """The parameter's entry under "Parameters:" in the docstring of the class or of a base class."""
    docstrings = "\n\n".join(cleandoc(base.__doc__ or "") for base in learner.__mro__)
    entry = re.search(rf"^    {parameter.name}: (.*(\n {{8}}.*)*)", docstrings, re.MULTILINE)
    text = " ".join(entry[1].split()) if entry else ""
    plain = parameter.default is None or parameter.default == () or isinstance(parameter.default, bool)
    return text if plain else f"{text} (default: {parameter.default})"


def _how_to_parse(parameter: Parameter) -> dict[str, Any]:
    if isinstance(parameter.default, bool):
        return {"action": argparse.BooleanOptionalAction if parameter.default else "store_true"}
    if parameter.name == "validation":
        return {"metavar": "FILE"}
    if parameter.annotation in (str, str | None):
        return {"metavar": "TEXT"}
    return {"metavar": "VALUE", "type": parse_list if parameter.name in _LISTS else parse_value}


# A TOML file in place of DATA: the arguments of a Bayes classifier's `from_parameters`


def read_model(path: str, encoding: str, wanted: str | None = None, **options: Any) -> Learner:
    """The model in a file, which must be of the `wanted` class, if any. `options` prevail over its keys."""
    import tomllib  # most runs read rows, and start-up counts

    text = "\n".join(read_lines(path, encoding))
    try:
        given = tomllib.loads(text, parse_float=str) | options  # a number is read exactly from its text
    except (ValueError, RecursionError) as error:
        hint = 'fractions, and names with spaces or accents, go in quotes, as in "1/3"'
        raise InvalidInput(f"{path} is not TOML: {error}; {hint}") from None
    model = next((name for name, keys in _KEYS.items() if keys[0] in given), None)
    if model is None or (model != "NaiveBayes" and "means" not in given):
        raise InvalidInput(f"{path} must have likelihoods or means, and has {listing(given) or 'nothing'}")
    if wanted not in (None, model):
        raise InvalidInput(f"{path} has the parameters of {model}, not of {wanted}")
    known = (*_KEYS[model], "classes", "target", "loss")
    if unknown := listing(key for key in given if key not in known):
        raise InvalidInput(f"{path}: a given {model} takes {', '.join(known)}, and not {unknown}")
    try:
        return getattr(refimpl, model).from_parameters(**given)  # type: ignore[no-any-return]
    except RefimplError as error:
        raise type(error)(f"{path}: {error}") from None


# Values as people type them


def parse_value(text: str) -> Any:
    """A number, perhaps with a decimal comma; or else whatever `parse_list` takes.

    >>> parse_value("0,5"), parse_value("age=2,5")
    (0.5, {'age': 2.5})
    """
    is_one_number = could_be_number(text.split("=", 1)[-1].strip())
    return _of_items([text]) if is_one_number else parse_list(text)


def parse_list(text: str) -> Any:
    """A number, a word or `none`; a list of those; or a dict, as in `no=0.3,yes=0.7`.

    Semicolons part the items if there are any, which leaves commas to the numbers.

    >>> parse_list("3"), parse_list("1/3,0.5"), parse_list("0,3;0,7"), parse_list("age=kernel")
    (3, ['1/3', 0.5], [0.3, 0.7], {'age': 'kernel'})
    """
    return _of_items(text.split(";" if ";" in text else ","))


def _of_items(items: list[str]) -> Any:
    if all("=" in item for item in items):
        pairs = {key.strip(): _single(value) for key, _, value in (item.rpartition("=") for item in items)}
        if len(pairs) < len(items):
            raise argparse.ArgumentTypeError(f"a name stands twice in {','.join(items)!r}")
        return pairs
    return _single(items[0]) if len(items) == 1 else list(map(_single, items))


def _single(text: str) -> Any:
    """A number becomes an int or a float only if that means just the same."""
    try:
        text = typed_number(text.strip(), lambda: ".")
        if not is_number(text):
            return None if text.lower() == "none" else text
        (number,) = keys_of([rational(text, "the value")])
    except InvalidInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text if isinstance(number, Fraction) else number
