"""Boosted trees in brief, as data, and in full: each trial's tree, error and vote, and a query's votes."""

from typing import Any

from refimpl.data.wording import counted
from refimpl.estimators.boosted_c45 import BoostedC45
from refimpl.exact import nearest_double
from refimpl.explanation import tree_summary
from refimpl.explanation.document import Blocks, Heading, Paragraph, Table, name
from refimpl.explanation.solutions import common
from refimpl.explanation.solutions.tree import query_blocks
from refimpl.explanation.style import Style
from refimpl.trees.boosting import Trial

_CONVENTIONS = (
    "Each trial grows a C4.5 tree on weighted rows. Its error ε is the wrong rows' share of the weight.",
    "The tree's vote is ln(1/β), where β = ε/(1 − ε).",
    "The right rows' weights are then multiplied by β, and all are scaled back to their total.",
    "A tree whose error is 0, or at least 1/2, has no vote, and ends the boosting.",
)


def brief(model: BoostedC45, style: Style) -> Blocks:
    each = style._replace(limit=style.limit and max(style.limit // len(model.trials_), 2))
    for number, trial in enumerate(model.trials_, start=1):
        vote = f"vote {style.decimal(trial.vote)}" if trial.has_vote else "no vote"
        yield Paragraph(f"Trial {number}: error {style.decimal(trial.error)}, {vote}.")
        yield from tree_summary.listing(trial.model.tree_, each)
    yield Paragraph(_outcome(model))


def _outcome(model: BoostedC45) -> str:
    """Why boosting ended, if it ended early, and what answers."""
    last, ending = model.trials_[-1], ""
    if not last.has_vote:
        ending = f"Boosting ends, as the last tree's error is {'at least 1/2' if last.error else '0'}. "
    voters = len(model.voters_)
    return ending + (f"{counted(voters, 'tree')} vote." if voters > 1 else "The first tree answers alone.")


def as_json(model: BoostedC45) -> dict[str, Any]:
    trials = [
        {
            "error": nearest_double(trial.error),
            "vote": nearest_double(trial.vote) if trial.has_vote else None,
            **tree_summary.as_json(trial.model),
        }
        for trial in model.trials_
    ]
    return {"trials": trials}


def solution(model: BoostedC45, row: Any, style: Style) -> Blocks:
    query = [] if row is None else list(_query(model, row, style))  # so that a bad row fails at once
    yield from common.conventions(style, _CONVENTIONS)
    yield from common.data(style, model, model.trials_[0].model.tree_.nodes[0].size)
    for number, trial in enumerate(style.first(model.trials_), start=1):
        yield Heading(f"Trial {number}")
        yield from _trial(trial, style, is_last=number == len(model.trials_))
    yield from style.left_out(len(model.trials_), "trials")
    yield Heading("The vote")
    yield Paragraph(_outcome(model))
    yield from query


def _trial(trial: Trial, style: Style, is_last: bool) -> Blocks:
    tree, error = trial.model.tree_, trial.error
    whole = tree.nodes[0].size
    yield from tree_summary.listing(tree, style.halved())
    yield style.equation("ε", error, "{wrong:/} / {whole:/}", wrong=error * whole, whole=whole)
    if not trial.has_vote:
        return
    yield style.equation("β", trial.beta, "{e:/} / (1 − {e:/})", e=error)
    yield style.equation("ln(1/β)", trial.vote)
    if not is_last:
        down, up = (style.both(multiplier).text for multiplier in trial.multipliers)
        yield Paragraph(f"In all, a wrong row's weight is multiplied by {up}, and a right row's by {down}.")


def _query(model: BoostedC45, row: Any, style: Style) -> Blocks:
    if len(model.voters_) < 2:
        yield from query_blocks(model.trials_[0].model, row, style)
        return
    cast = [(trial.model.decide(row)[0], trial.vote) for trial in model.voters_]
    lines = [(str(n), str(label), style.figure(vote)) for n, (label, vote) in enumerate(cast, start=1)]
    yield Heading("The query")
    yield Table(["trial", "class", "vote"], style.first(lines))
    yield from style.left_out(len(lines), "trials")
    for label, total in model.votes(row).items():
        if own := [vote for chosen, vote in cast if chosen == label]:
            yield style.equation(f"V({name(label)})", total, "⟨{votes} + …⟩", votes=own)
    posterior = list((model.posterior(row) or {}).items())
    yield Paragraph("A class's probability is in proportion to e to the power of its votes, V.")
    for label, probability in style.first(posterior):
        yield style.equation(f"P({name(label)} | x)", probability)
    yield from style.left_out(len(posterior), "classes")
    yield common.chosen(style, model.decide(row), "the most votes")
