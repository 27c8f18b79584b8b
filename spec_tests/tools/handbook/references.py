"""The API and command-line references, read from the docstrings and the argument parsers."""

import argparse
import inspect
import re
from collections import defaultdict
from importlib import import_module

import refimpl
from refimpl.cli.main import VERBS
from refimpl.cli.models import MODELS, add_model_argument, add_model_options
from refimpl.cli.plot import KINDS, OPTIONS
from refimpl.explanation.formats.markdown import escape
from refimpl.formulas.catalogue import FORMULAS, equation
from refimpl.learner import Classifier, Learner, Regressor
from spec_tests.tools.handbook.chapters import CHAPTER_OF, PAGES, placed, source_path, title

PARAMETERS = re.compile(r"\n*^Parameters:\n((?:    .*\n?)*)", re.MULTILINE)
PARAMETER = re.compile(r"^    (\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def signature(name, function):
    """Without annotations, whose spelling differs between Python versions."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return f"{name}{inspect.Signature([p.replace(annotation=p.empty) for p in parameters])}"


def prose(text):
    """A docstring's words on one line of Markdown. Only its backticks are markup."""
    pieces = re.split(r"(`[^`]*`)", " ".join(text.split()))
    return "".join(
        piece.replace("|", r"\|") if piece[:1] == "`" else re.sub(r"[*<|]", r"\\\g<0>", piece)
        for piece in pieces
    )


def description(thing):
    return prose(PARAMETERS.sub("", (inspect.getdoc(thing) or "").partition(">>>")[0]))


def parameters(thing):
    """{name: meaning}. A class's may be described by one of its bases."""
    meanings = {}
    for owner in reversed(getattr(thing, "__mro__", [thing])):
        for section in PARAMETERS.findall(inspect.cleandoc(owner.__doc__ or "")):
            meanings |= dict(PARAMETER.findall(section))
    names = inspect.signature(thing).parameters
    return {f"`{name}`": prose(meanings[name]) for name in names if name in meanings}


def members(cls):
    """{spelling: meaning} of the methods and properties that refimpl gives a class."""
    rows = {}
    for name in sorted(dir(cls)):
        owner = next(base for base in cls.__mro__ if name in vars(base))
        member = getattr(cls, name)
        is_ours = owner.__module__.startswith("refimpl") and not name.startswith("_")
        if is_ours and (callable(member) or isinstance(member, property) or hasattr(member, "func")):
            meaning = (inspect.getdoc(member) or "").partition("\n\n")[0]
            rows[f"`{signature(name, member) if callable(member) else name}`"] = prose(meaning)
    return rows


def shared_rows(owners):
    """From {owner: {name: meaning}}, each name and meaning once, with the owners that have it."""
    havers = defaultdict(list)
    for owner, rows in owners.items():
        for row in rows.items():
            havers[row].append(owner)
    rows = []
    for (name, meaning), found in sorted(havers.items(), key=lambda item: item[0][0]):
        others = [owner for owner in owners if owner not in found]
        fewer = f"all but {', '.join(others)}" if others else "all"
        rows.append([name, meaning, fewer if 2 * len(others) < len(found) else ", ".join(found)])
    return rows


def entry(name, thing, said):
    """A list item, with its parameters and members under it, less the members that are `said` already."""
    if inspect.ismodule(thing):
        return "\n".join(entry(f"{name}.{item}", getattr(thing, item), said) for item in thing.__all__)
    if inspect.isfunction(thing):
        spelling, details = signature(name, thing), parameters(thing)
    elif inspect.isclass(thing):
        bases = [base for base in thing.__mro__[1:] if base in said]
        inherited = [row for base in bases for row in members(base).items()]
        spelling, details = name, dict(row for row in members(thing).items() if row not in inherited)
    else:
        return f"- `{name}`: The constant {refimpl.show(thing)}…, exactly."
    bare = ", ".join(item for item, meaning in details.items() if not meaning)
    lines = [f"  - {item}: {meaning}" for item, meaning in details.items() if meaning]
    return "\n".join([f"- `{spelling}`: {description(thing)}", *lines, *[f"  - {bare}"] * bool(bare)])


def learners(classes):
    """A family's learners, and then once each the parameters and members that they have."""
    common = [*members(Classifier).items(), *members(Regressor).items()]
    own = {
        name: dict(row for row in members(cls).items() if row not in common) for name, cls in classes.items()
    }
    return [
        "\n".join(f"- `{signature(name, cls)}`: {description(cls)}" for name, cls in classes.items()),
        table(["Parameter", "Meaning", "Of"], shared_rows({n: parameters(c) for n, c in classes.items()})),
        table(["Member", "Meaning", "Of"], shared_rows(own)),
    ]


def api():
    bases = {"classifiers": members(Classifier), "regressors": members(Regressor)}
    parts = [
        "# API reference",
        "Every name is an attribute of the package: `import refimpl as ri`.",
        "## Every learner",
        table(["Member", "Meaning", "Of"], shared_rows(bases)),
    ]
    for heading, names in refimpl._API.items():
        things = {name: getattr(refimpl, name) for name in names}
        classes = {name: thing for name, thing in things.items() if inspect.isclass(thing)}
        family = {name: cls for name, cls in classes.items() if issubclass(cls, Learner)}
        others = [entry(name, things[name], list(classes.values())) for name in names if name not in family]
        parts += [f"## {heading}", *(learners(family) if family else []), "\n".join(others)]
    parts += ["## Formulas", *formulas(), entry("Quadric", refimpl.Quadric, [])]
    return "\n\n".join(filter(None, parts)) + "\n"


def formulas():
    def link(name):
        return f"[`{signature(name, FORMULAS[name])}`](../{source_path(FORMULAS[name])})"

    taught = [
        f"- [{title(page)}](handbook/{page}): {', '.join(map(link, names))}"
        for page in PAGES
        if (names := placed("formulas", page))
    ]
    others = [[link(name), escape(equation(f))] for name, f in FORMULAS.items() if name not in CHAPTER_OF]
    return [
        "`refimpl eval NAME` prints a formula's equation, source and example. The handbook teaches these:",
        "\n".join(taught),
        "The others are variants and helpers:",
        table(["Formula", "Equation"], others),
    ]


def stub():
    """refimpl/__init__.pyi: the lazy names as plain imports, which type checkers can follow."""
    by_module = sorted(refimpl._MODULES.items(), key=lambda item: item[::-1])
    lines = [
        "# Made by `make docs` from the table in __init__.py.",
        "# ruff: noqa: F403, I001",
        "from refimpl.formulas import *",
        *(f"from refimpl.{module} import {name} as {name}" for name, module in by_module),
        "\n__version__: str\n",
    ]
    return "\n".join(lines)


def options(add_arguments, words=()):
    """{spelling: meaning}. The help's own layout differs between Python versions."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.set_defaults(command_line=list(words))
    add_arguments(parser)
    rows = {}
    for action in parser._actions:
        value = action.metavar or ("|".join(action.choices) if action.choices else action.dest.upper())
        spelling = " ".join(filter(None, [", ".join(action.option_strings), value * (action.nargs != 0)]))
        rows[f"`{spelling}`".replace("|", r"\|")] = escape((action.help or "").replace("%%", "%"))
    return rows


def command_line():
    parts = [
        "# Command-line reference",
        '`refimpl` and `python -m refimpl` are the same. The exit code is 0 for success, 1 for "does not '
        'conform", and 2 for bad input or usage, with one line on standard error. `refimpl --version` names '
        "the version and the edition of the vectors.",
    ]
    shared = {
        "options for data files": options(import_module("refimpl.cli.options").add_data_options),
        "options of each model": options(add_model_argument),
    }
    for verb, (module, purpose) in VERBS.items():
        rows = options(import_module(f"refimpl.cli.{module}").add_arguments)
        taken = [heading for heading, group in shared.items() if group.items() <= rows.items()]
        own = [row for row in rows.items() if not any(row in shared[heading].items() for heading in taken)]
        links = " and the ".join(f"[{heading}](#{heading.replace(' ', '-')})" for heading in taken)
        more = f" It also takes the {links}." * bool(links)
        parts += [f"## refimpl {verb}", f"{purpose[0].upper()}{purpose[1:]}.{more}"]
        parts += [table(["Argument", "Meaning"], own)] if own else []
        parts += [table(["Option", "Meaning", "Of the kinds"], _plot_options())] if verb == "plot" else []
    for heading, group in shared.items():
        parts += [f"## {heading.capitalize()}", table(["Argument", "Meaning"], group.items())]
    everyone = options(add_model_options)
    own = {
        model: {
            name: meaning
            for name, meaning in options(add_model_options, [model]).items()
            if name not in everyone
        }
        for model in MODELS
    }
    return "\n\n".join([*parts, table(["Option", "Meaning", "Of the models"], shared_rows(own))]) + "\n"


def _plot_options():
    def spelt(name):
        return f"`{name} {OPTIONS[name]['metavar']}`".replace("|", r"\|")

    kinds = {kind: {spelt(name): OPTIONS[name]["help"] for name in KINDS[kind].options} for kind in KINDS}
    return shared_rows(kinds)
