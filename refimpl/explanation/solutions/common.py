"""What every model's worked solution has: a title, its conventions, its data, and a decision."""

from collections.abc import Iterable, Mapping, Sequence

from refimpl.data import Attribute
from refimpl.data.wording import counted
from refimpl.exact import rational
from refimpl.explanation.document import Blocks, Bullets, Heading, Paragraph, name
from refimpl.explanation.style import Style
from refimpl.learner import Learner
from refimpl.trees.tree import Node

_TITLES = {
    "NaiveBayes": "Naive Bayes",
    "MultinomialNB": "Multinomial naive Bayes",
    "QDA": "Quadratic discriminant analysis",
    "LDA": "Linear discriminant analysis",
    "NearestMean": "The nearest mean",
    "KernelBayes": "Bayes' rule with kernel densities",
    "ZeroR": "The ZeroR baseline",
    "OneR": "The OneR rule",
    "ID3": "An ID3 tree",
    "C45": "A C4.5 tree",
    "BoostedC45": "Boosted C4.5 trees",
    "C45Rules": "Rules from a C4.5 tree",
    "CART": "A CART tree",
    "CHAID": "A CHAID tree",
    "RegressionTree": "A regression tree",
    "OptimalTree": "The optimal tree",
    "TreeModel": "A decision tree",
}


def for_model(model: Learner, by_class: Mapping[str, str]) -> str:
    """The entry for the model's class, or for the nearest of its bases that has one."""
    return next(by_class[kind.__name__] for kind in type(model).__mro__ if kind.__name__ in by_class)


def title(model: Learner) -> str:
    """Such as "An ID3 tree for predicting play"."""
    if getattr(model, "pruning_", None) and not hasattr(model, "table_"):
        return "Pruning a given tree"
    return f"{for_model(model, _TITLES)} for predicting {model.target_name_}"


def conventions(style: Style, rules: Iterable[str]) -> Blocks:
    places = counted(style.digits, "place")
    rounding = (
        f"Values are exact until they are printed. Then ≈ marks one that is rounded to {places}, or to as "
        "many significant digits if it is small. A calculator may differ by 1 in the last digit."
    )
    yield Heading("Conventions")
    yield Bullets([*rules, rounding])


def parameter(style: Style, value: object) -> str:
    """A numeric parameter, however it was typed."""
    return style.measure(rational(value))


def data(style: Style, model: Learner, n_rows: object) -> Blocks:
    yield Heading("Data")
    if n_rows is None:
        rows = "The parameters are given"
    elif rational(n_rows).denominator > 1:
        rows = f"The training rows weigh {parameter(style, n_rows)} in all"
    else:
        rows = f"There {'is' if n_rows == 1 else 'are'} {counted(n_rows, 'training row')}"
    yield Paragraph(f"{rows}. The target is {_attribute(style, model.target_)}. The attributes are:")
    yield Bullets([_attribute(style, attribute) for attribute in style.first(model.attributes_)])
    yield from style.left_out(len(model.attributes_), "attributes")


def _attribute(style: Style, attribute: Attribute) -> str:
    kind = "a date, counted in milliseconds since 1970" if attribute.is_date else "numeric"
    values = kind if attribute.values is None else style.words(attribute.values) or "no values"
    return f"{attribute.name} ({values})"


def proportions(style: Style, classes: Sequence[object], node: Node) -> Blocks:
    """The share of each class among the rows of a tree's node, or of a rule."""
    present, shares = [c for c, count in enumerate(node.counts) if count], node.proportions
    for c in style.first(present):
        yield style.equation(
            f"P({name(classes[c])} | x)", shares[c], "{k}/{n}", k=node.counts[c], n=node.size
        )
    yield from style.left_out(len(present), "classes")


def chosen(style: Style, best: Sequence[object], reason: str) -> Paragraph:
    """The decision, and any that tie with it."""
    if len(best) == 1:
        return Paragraph(f"The decision is {best[0]}, which has {reason}.")
    return Paragraph(f"A tie: {style.words(best)} each have {reason}. The decision is the first, {best[0]}.")
