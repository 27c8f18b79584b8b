"""`refimpl plot`: draw one of the pictures, and write it as PNG, SVG or PDF."""

import argparse
import io
import warnings
from pathlib import Path
from typing import Any

from refimpl.cli.models import add_model_argument
from refimpl.cli.options import DATA_HELP, add_data_options, print_notes
from refimpl.cli.plot_kinds import KINDS, OPTIONS
from refimpl.cli.saving import check_destination, save
from refimpl.errors import InvalidInput
from refimpl.explanation.document import fitted_text
from refimpl.explanation.plots.canvas import PLAIN, SIZE, matplotlib, set_title
from refimpl.formulas import arguments as check

# Without a date or a version in it, the same command writes the same file.
_METADATA = {
    ".png": {"Software": None},
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}

MOST_PIXELS = 100_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, words = parser.add_argument, list(parser.get_default("command_line"))
    add("kind", choices=KINDS, metavar="KIND", help="with --help, it lists its own options")
    name = next((word for word in words if word in KINDS), None)
    if name is None:
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        parser.epilog = "kinds:\n" + "\n".join(
            f"  {f'{k} {v.takes}':24}{v.summary}" for k, v in KINDS.items()
        )
        parser.usage = "refimpl plot KIND ... -o FILE [options]"
    else:
        words.remove(name)  # a kind and a model are both named tree
        parser.set_defaults(command_line=words)
        _add_kind(parser, name)
    add("-o", "--output", required=True, type=Path, metavar="FILE", help="a .png, .svg or .pdf file to write")
    add("--title", metavar="TEXT", help="in place of the picture's own")
    add("--dpi", default="150", metavar="N", help="of a PNG (default: 150)")


def _add_kind(parser: argparse.ArgumentParser, name: str) -> None:
    kind = KINDS[name]
    parser.prog += f" {name}"
    parser.usage = " ".join(f"{parser.prog} {kind.takes} -o FILE [options]".split())
    parser.description = f"Draw {kind.summary}."
    if "MODEL" in kind.takes:
        add_model_argument(parser)
    if "DATA" in kind.takes:
        parser.add_argument("data", metavar="DATA", help=DATA_HELP)
        add_data_options(parser)
    for option in kind.options:
        parser.add_argument(option, **OPTIONS[option])


def run(arguments: argparse.Namespace) -> int:
    path, dpi = arguments.output, check.integer(arguments.dpi, "--dpi", least=30, most=1200)
    if path.suffix.lower() not in _METADATA:
        raise InvalidInput(f"{path}: the name must end in .png, .svg or .pdf")
    check_destination(path)
    figure = matplotlib("figure").Figure(SIZE, layout="constrained")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        KINDS[arguments.kind].draw(arguments, figure)
        if arguments.title is not None:
            _retitle(figure, arguments.title)
        content = _rendered(figure, path.suffix.lower(), dpi)
    print_notes(dict.fromkeys(map(_note, caught)))
    save(path, content)
    return 0


def _retitle(figure: Any, title: str) -> None:
    """One panel has its title replaced. Several keep theirs, under a common one."""
    if len(figure.axes) == 1:
        set_title(figure.axes[0], title)
    else:
        figure.suptitle(fitted_text(title, 90), **PLAIN)


def _rendered(figure: Any, suffix: str, dpi: int) -> bytes:
    width, height = figure.get_size_inches() * dpi
    if suffix == ".png" and width * height > MOST_PIXELS:
        raise InvalidInput(
            f"the picture would have over {MOST_PIXELS:,} pixels; lower --dpi, or write an SVG"
        )
    content = io.BytesIO()
    with matplotlib("style").context({"svg.hashsalt": "refimpl"}):
        figure.savefig(content, format=suffix[1:], dpi=dpi, bbox_inches="tight", metadata=_METADATA[suffix])
    return content.getvalue()


def _note(warning: warnings.WarningMessage) -> str:
    text = " ".join(str(warning.message).split())
    if text.startswith("Glyph "):
        return "the font lacks some letters; name one that has them as font.family in a matplotlibrc file"
    return f"matplotlib: {text}"
