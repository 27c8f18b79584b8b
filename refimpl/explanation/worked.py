"""The worked solution of a model or of a formula."""

from collections.abc import Iterable
from typing import Any, Literal

from refimpl.errors import InvalidInput
from refimpl.exact.rounding import MAX_SHOWN_DIGITS
from refimpl.explanation.document import Block
from refimpl.explanation.solutions.common import title
from refimpl.explanation.solutions.formula import formula_solution, formula_title
from refimpl.explanation.style import Style
from refimpl.explanation.summary import family, output_format
from refimpl.formulas import arguments as check
from refimpl.formulas.catalogue import FORMULAS

MOST_DIGITS = MAX_SHOWN_DIGITS // 10


class Explanation:
    """A worked solution. It prints as text, and a notebook shows it as Markdown with maths."""

    def __init__(self, title: str, blocks: Iterable[Block]) -> None:
        self.title, self.blocks = title, tuple(blocks)

    def text(self) -> str:
        """Plain text, 100 columns wide."""
        return str(self._rendered("text"))

    def markdown(self) -> str:
        """Markdown with maths, for GitHub and Jupyter."""
        return str(self._rendered("markdown"))

    def latex(self) -> str:
        """A whole LaTeX document."""
        return str(self._rendered("latex"))

    def json(self) -> dict[str, Any]:
        """Plain data for `json.dump`, with each number's exact value."""
        return dict(self._rendered("data"))

    def _rendered(self, name: str) -> Any:
        return output_format(name).render(self.title, self.blocks)

    __repr__ = text
    _repr_markdown_ = markdown


def explain(
    subject: Any,
    /,
    *given: Any,
    digits: int = 6,
    limit: int | None = 20,
    levels: int | Literal["auto"] | None = "auto",
    **named: Any,
) -> Explanation:
    """The worked solution: `explain(model)`, `explain(model, row)` or `explain(formula, *its arguments)`.

    Parameters:
        digits: the decimal places shown; a number under 0.1 has that many significant digits
        limit: the most entries shown of any table, list or sum; None shows them all
        levels: how many levels of a tree are worked; "auto" takes those that hold limit/2 splits, None all

    >>> import refimpl as ri
    >>> print(ri.explain(ri.gini, [9, 5]))
    Gini
    ...
      Gini(D) = 1 − (9/14)² − (5/14)² = 45/98 ≈ 0.459184
    ...
    """
    style = Style(
        check.integer(digits, "digits", least=1, most=MOST_DIGITS),
        None if limit is None else check.integer(limit, "limit", least=2),
        levels if levels in ("auto", None) else check.integer(levels, "levels"),
    )
    if any(subject is formula for formula in FORMULAS.values()):
        return Explanation(formula_title(subject), formula_solution(subject, given, named, style))
    solution, rows = family(subject, "solution").solution, [*given, *named.values()]
    if len(rows) > 1 or set(named) - {"row"}:
        raise InvalidInput(
            "explain takes a model and at most one row; its options are digits, limit and levels"
        )
    return Explanation(title(subject), solution(subject, rows[0] if rows else None, style))
