"""Each formula with its numbers put in.

Most need only a template, which `work.py` has. For any other, a function of its name writes the steps.
"""

from collections.abc import Mapping
from typing import Any

from refimpl.explanation.document import Blocks
from refimpl.explanation.steps import gaussians, probability, splits
from refimpl.explanation.steps.work import STEPS, Work
from refimpl.explanation.style import Style
from refimpl.formulas.catalogue import FORMULAS

for _module in gaussians, probability, splits:
    STEPS.update({name: function for name, function in vars(_module).items() if name in FORMULAS})


def steps(style: Style, formula: str, arguments: Mapping[str, Any], value: Any, left: str = "") -> Blocks:
    """The way from all of a formula's arguments, exact, to its value. `left` renames that value."""
    return Work(style, arguments, value, left).steps(formula)
