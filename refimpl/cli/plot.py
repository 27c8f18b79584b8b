"""`refimpl plot`: draw one of the pictures, and write it as PNG, SVG or PDF."""

import io
import warnings
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from refimpl.cli.models import add_model_argument, make_learner, parse_list, read_model, refuse_unused_loss
from refimpl.cli.options import (
    DATA_HELP,
    add_data_options,
    holds_parameters,
    load_table,
    load_test_sheet,
    parse_folds,
    print_notes,
)
from refimpl.cli.saving import check_destination, save
from refimpl.data import Table
from refimpl.errors import InvalidInput
from refimpl.estimators.bayes import NaiveBayes
from refimpl.exact import show
from refimpl.explanation.document import fitted_text
from refimpl.explanation.plots.bayes import (
    bayes_of,
    panels,
    plot_densities,
    plot_density_map,
    plot_risk,
    plot_risk_maps,
)
from refimpl.explanation.plots.canvas import PLAIN, SIZE, matplotlib, set_title
from refimpl.explanation.plots.regions import plot_regions
from refimpl.explanation.plots.rows import numeric, same_height, with_attributes
from refimpl.explanation.plots.tree import draw_tree
from refimpl.explanation.plots.tree_curves import plot_criteria, plot_depth, plot_impurity, plot_pruning
from refimpl.formulas import arguments as check
from refimpl.learner import Learner

# Without a date or a version in it, the same command writes the same file.
_METADATA = {
    ".png": {"Software": None},
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}

MOST_PIXELS = 100_000_000
MOST_PANELS = 12


def add_arguments(parser: ArgumentParser) -> None:
    add, words = parser.add_argument, list(parser.get_default("command_line"))
    add("kind", choices=KINDS, metavar="KIND", help="with --help, it lists its own options")
    name = next((word for word in words if word in KINDS), None)
    if name is None:
        parser.formatter_class = RawDescriptionHelpFormatter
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


def _add_kind(parser: ArgumentParser, name: str) -> None:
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


def run(arguments: Namespace) -> int:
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


# The kinds of picture: how each fills a figure, and what it takes


def _learner(arguments: Namespace) -> Learner:
    refuse_unused_loss(arguments)
    return make_learner(arguments)


def _table(arguments: Namespace, counts: tuple[int, ...] = ()) -> Table:
    """The data; if `counts` are given, with one of those numbers of attributes."""
    table = load_table(arguments, arguments.data)
    if not counts:
        return table
    given = arguments.attributes if 2 in counts else arguments.attribute
    names = table.names if given is None else [given] if given in table.names else given.split(",")
    try:
        table = with_attributes(table, names, len(names) if len(names) in counts else counts[-1])
    except InvalidInput as error:
        raise InvalidInput(f"--attribute{'s' * (2 in counts)}: {error}") from None
    if gaps := sum(None in row for row in table.rounded_queries()):
        print_notes([f"rows that lack a value, and are not drawn: {gaps}"])
    return table


def _rows(arguments: Namespace, counts: tuple[int, ...]) -> Table | None:
    """The same, for a picture that a model from given parameters can fill without rows."""
    if not holds_parameters(arguments.data):
        return _table(arguments, counts)
    if any(vars(arguments).get(name) for name in ("attributes", "bin_width", "bandwidth")):
        raise InvalidInput(
            "a given model is drawn as it is: --attributes, --bin-width and --bandwidth need rows"
        )
    return None


def _resolution(arguments: Namespace) -> dict[str, Any]:
    return {} if arguments.resolution is None else {"resolution": arguments.resolution}


def _regions(arguments: Namespace, figure: Any) -> None:
    plot_regions(
        _learner(arguments), _rows(arguments, (2,)), **_resolution(arguments), ax=figure.add_subplot()
    )


def _densities(arguments: Namespace, figure: Any) -> None:
    if (table := _rows(arguments, (1,))) is None:
        given = read_model(arguments.data, arguments.encoding)
        plot_densities(given, attribute=arguments.attribute, ax=figure.add_subplot())
        return
    models = _estimators(arguments, table)
    if len(models) > MOST_PANELS:
        raise InvalidInput(f"a picture has at most {MOST_PANELS} panels, not {len(models)}")
    columns = min(len(models), 2 if len(models) == 4 else 3)
    rows = -(-len(models) // columns)
    figure.set_size_inches(3.3 * columns + 1.4, 2.9 * rows)
    for place, model in enumerate(models, 1):
        ax: Any = plot_densities(model, table, ax=figure.add_subplot(rows, columns, place))
        ax.get_legend().set_visible(place == columns)
    same_height(figure.axes)


def _density_map(arguments: Namespace, figure: Any) -> None:
    table = _rows(arguments, (2,))
    figure.set_figheight(5)
    plot_density_map(_learner(arguments), table, **_resolution(arguments), ax=figure.add_subplot())


def _estimators(arguments: Namespace, table: Table) -> list[NaiveBayes]:
    """A Gaussian; then histograms and kernel estimates, as asked for, or else from too fine to too coarse."""
    numeric(table.attributes[0])
    widths, bandwidths = _listed(arguments.bin_width), _listed(arguments.bandwidth)
    histograms = [NaiveBayes(0, density="histogram", bin_width=width) for width in widths]
    if not widths and not bandwidths:
        histograms = [NaiveBayes(0, density="histogram", bins=bins) for bins in (30, 10)]
        estimate: Any = NaiveBayes(density="kernel").fit(table).estimates_[0]
        usual = max(estimate.bandwidths)
        bandwidths = [show(usual / 4, ".1g"), None, show(usual * 3, ".1g")] if usual else [None]
    kernels = [NaiveBayes(density="kernel", kernel=arguments.kernel, bandwidth=h) for h in bandwidths]
    return [NaiveBayes(), *histograms, *kernels]


def _listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _risk(arguments: Namespace, figure: Any) -> None:
    learner, table = _learner(arguments), _rows(arguments, (1, 2))
    if len(table.attributes if table else learner.attributes_) == 1:
        plot_risk(learner, table, ax=figure.add_subplot())
    else:
        model, _ = bayes_of(learner, table, None, None, 2)
        plot_risk_maps(model, table, **_resolution(arguments), axs=panels(figure, len(model.decisions_)))


def _tree(arguments: Namespace, figure: Any) -> None:
    levels = None if arguments.levels is None else check.integer(arguments.levels, "--levels")
    model = _learner(arguments).fit(_table(arguments))
    draw_tree(model, levels, figure.add_subplot(), resize=True)


def _criteria(arguments: Namespace, figure: Any) -> None:
    figure.set_figwidth(7.2)
    plot_criteria(_table(arguments, (1,)), ax=figure.add_subplot())


def _impurity(arguments: Namespace, figure: Any) -> None:
    plot_impurity(figure.add_subplot())


def _depth(arguments: Namespace, figure: Any) -> None:
    if arguments.test is not None and arguments.cv is not None:
        raise InvalidInput("give either --test or --cv, not both")
    test = None if arguments.test is None else load_test_sheet(arguments, arguments.test)
    plan = {"test": test, "folds": 10 if arguments.cv is None else arguments.cv, "seed": arguments.seed}
    plot_depth(_learner(arguments), _table(arguments), ax=figure.add_subplot(), **plan)


def _pruning(arguments: Namespace, figure: Any) -> None:
    figure.set_figwidth(7.2)
    plot_pruning(_learner(arguments).fit(_table(arguments)), ax=figure.add_subplot())


class Kind(NamedTuple):
    draw: Callable[[Namespace, Any], None]
    takes: str
    summary: str
    options: tuple[str, ...] = ()


KINDS = {
    "regions": Kind(
        _regions, "MODEL DATA", "decision regions in two attributes", ("--attributes", "--resolution")
    ),
    "densities": Kind(
        _densities,
        "DATA",
        "class densities of one attribute",
        ("--attribute", "--bin-width", "--bandwidth", "--kernel"),
    ),
    "density-map": Kind(
        _density_map, "MODEL DATA", "class densities in two attributes", ("--attributes", "--resolution")
    ),
    "risk": Kind(
        _risk, "MODEL DATA", "conditional risk in one or two attributes", ("--attributes", "--resolution")
    ),
    "tree": Kind(_tree, "MODEL DATA", "the tree", ("--levels",)),
    "criteria": Kind(_criteria, "DATA", "the split criteria against the threshold", ("--attribute",)),
    "impurity": Kind(_impurity, "", "entropy, Gini index and error for two classes"),
    "depth": Kind(_depth, "MODEL DATA", "training and test error against depth", ("--test", "--cv")),
    "pruning": Kind(_pruning, "MODEL DATA", "the pruning path"),
}

OPTIONS: dict[str, dict[str, Any]] = {
    "--attributes": {"metavar": "A,B", "help": "those to fit on and to draw (default: all)"},
    "--attribute": {"metavar": "A", "help": "the one to draw, if there are several"},
    "--resolution": {
        "metavar": "N",
        "help": "points a side (default: regions 600, risk 60, density-map 40)",
    },
    "--bin-width": {"metavar": "W,...", "type": parse_list, "help": "a histogram for each width"},
    "--bandwidth": {"metavar": "H,...", "type": parse_list, "help": "a kernel estimate for each h"},
    "--kernel": {
        "metavar": "NAME",
        "default": "normal",
        "help": "normal, uniform, triangular or epanechnikov",
    },
    "--levels": {"metavar": "N", "help": "levels to show (default: as many as are legible)"},
    "--test": {"metavar": "FILE", "help": "test rows (default: cross-validate)"},
    "--cv": {"metavar": "K|loo", "type": parse_folds, "help": "folds (default: 10)"},
}
