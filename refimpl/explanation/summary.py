"""A fitted model in brief, and in full as data."""

from importlib import import_module
from types import ModuleType
from typing import Any

from refimpl.explanation.document import Block, Paragraph
from refimpl.explanation.style import Style
from refimpl.explanation.values import plain_data
from refimpl.learner import Learner, require_fitted

_NOT_DATA = ("validation", "tokenizer", "loss", "priors")  # the last two are given as fitted

# A family is told by what its models have. One module has its `brief` and `as_json`, and one its `solution`.
_FAMILIES = {
    "tree_": {"summary": "tree_summary", "solution": "solutions.tree"},
    "trials_": {"summary": "solutions.boosting", "solution": "solutions.boosting"},
    "c45_": {"summary": "solutions.rules", "solution": "solutions.rules"},
    "priors_": {"summary": "bayes_summary", "solution": "solutions.bayes"},
}


def describe(model: Learner, *, whole: bool = False) -> str:
    """A fitted model as text: a tree's branches, or a Bayes classifier's estimates.

    A large model is cut short, and says so, unless it is asked for `whole`.
    """
    return str(output_format("text").render_blocks(_summary(model, whole)))


def summary_markdown(model: Learner) -> str:
    """What a notebook shows for a fitted model."""
    return str(output_format("markdown").render_blocks(_summary(model)))


def model_json(model: Learner) -> dict[str, Any]:
    """A fitted model as plain data for `json.dump`: a tree's nodes, or a Bayes classifier's estimates."""
    data = family(model, "summary").as_json(model)
    parameters = {name: value for name, value in model.get_params().items() if name not in _NOT_DATA}
    return {"model": type(model).__name__, "parameters": plain_data(parameters), **data}


def _summary(model: Learner, whole: bool = False) -> list[Block]:
    style = Style(digits=4, limit=None if whole else 40, significant=2)
    return [Paragraph(repr(model)), *family(model, "summary").brief(model, style)]


def family(model: Learner, part: str) -> ModuleType:
    """Start-up is timed, so only the model's own family is imported."""
    require_fitted(model)
    modules = next(modules for mark, modules in _FAMILIES.items() if hasattr(model, mark))
    return import_module(f"refimpl.explanation.{modules[part]}")


def output_format(name: str) -> ModuleType:
    """Likewise, only the format that is asked for."""
    return import_module(f"refimpl.explanation.formats.{name}")
