"""The kinds of `refimpl plot`: what each takes, and how it fills a figure."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from refimpl.cli.models import make_learner, parse_list, refuse_unused_loss
from refimpl.cli.options import holds_parameters, load_table, load_test_sheet, parse_folds, print_notes
from refimpl.cli.parameter_file import read_model
from refimpl.data import Table
from refimpl.errors import InvalidInput
from refimpl.estimators.bayes import NaiveBayes
from refimpl.exact import show
from refimpl.explanation.plots.bayes import (
    bayes_of,
    panels,
    plot_densities,
    plot_density_map,
    plot_risk,
    plot_risk_maps,
)
from refimpl.explanation.plots.regions import plot_regions
from refimpl.explanation.plots.rows import numeric, same_height, with_attributes
from refimpl.explanation.plots.tree import draw_tree
from refimpl.explanation.plots.tree_curves import plot_criteria, plot_depth, plot_impurity, plot_pruning
from refimpl.formulas import arguments as check
from refimpl.learner import Learner

MOST_PANELS = 12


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
