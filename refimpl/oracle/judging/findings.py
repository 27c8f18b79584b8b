"""What the judge finds at each node, and the report of it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any

from refimpl.exact import ZERO, Value, exact_text, nearest_double, show
from refimpl.explanation.tree_labels import Condition, branch_text, rounded_text
from refimpl.oracle.judging.rules import Rules
from refimpl.trees.tree import NominalSplit, Split, Stop, Tree, Weight


class Verdict(StrEnum):
    """From good to bad. Only the last one fails a tree."""

    BEST = "best"
    TIED = "tied"
    NEAR = "near"
    WRONG = "wrong"


@dataclass(frozen=True)
class Check:
    """The verdict on a node's split, or on its being a leaf.

    If it is near or wrong, `faults` say why, and `gap` is the exact distance to the `better_split`.
    `ties` counts the other choices that are exactly as good, and `stop` is the rule that makes it a leaf.
    """

    verdict: Verdict
    faults: tuple[str, ...] = ()
    better_split: Split | None = None
    gap: Value = ZERO
    ties: int = 0
    stop: Stop | None = None
    cause: str | None = None


def best_split(ties: int) -> Check:
    """A split with the best score, which so many others share."""
    return Check(Verdict.TIED if ties else Verdict.BEST, ties=ties)


def stopped(stop: Stop) -> Check:
    """A leaf that a stop rule calls for."""
    return Check(Verdict.BEST, stop=stop)


def wrong(fault: str, better: Split | None = None, gap: Value = ZERO) -> Check:
    return Check(Verdict.WRONG, (fault,), better, gap)


def missed(fault: str, gap: Value, allowed_gap: Fraction, better: Split | None = None) -> Check:
    """A choice that misses by a gap: near if rounding can explain that much."""
    return Check(Verdict.NEAR if gap <= allowed_gap else Verdict.WRONG, (fault,), better, gap)


def outscored(score: Value, best: Value, allowed_gap: Fraction, better: Split) -> Check:
    """A split that scores less than another."""
    fault = f"it scores {figure(score)}, and the best split {figure(best)}"
    return missed(fault, best - score, allowed_gap, better)


def figure(value: Value) -> str:
    return show(value, ".6g")


_REASONS = {
    Stop.EMPTY: "no row reaches it",
    Stop.PURE: "its rows all have the same target",
    Stop.IDENTICAL_ATTRIBUTES: "its rows all have the same attributes",
    Stop.NO_ALLOWED_SPLIT: "the rules allow no split",
    Stop.MAX_DEPTH: "it is at the maximum depth",
    Stop.TOO_FEW_ROWS: "it has too few rows",
    Stop.NO_GAIN: "no split gains anything",
    Stop.ERROR_DOES_NOT_FALL: "its split does not lower the error",
    Stop.NOT_WORTH_A_SPLIT: "no split gains enough",
    Stop.COLLAPSED: "no subtree here lowers the training error",
    Stop.PRUNED: "pruning removes its subtree",
}


def should_be_leaf(stop: Stop) -> Check:
    """An inner node at which a stop rule holds."""
    return wrong(f"it should be a leaf, since {_REASONS[stop]}")


MOST_SHOWN = 10
"""The short report describes this many nodes at most."""

LONGEST_PATH = 12
"""A longer path is shown by its two ends."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Finding(Check):
    """The verdict on one node. `node` is its name in the maker's terms, such as "node 4" or "line 7"."""

    node: str
    rows: Weight
    tree: Tree = field(compare=False)
    index: int

    @property
    def path(self) -> tuple[str, ...]:
        """The branches from the root to this node."""
        steps = self.tree.path(self.index)
        return tuple(branch_text(self.tree, self.tree.children[above][branch]) for above, branch in steps)

    @property
    def split(self) -> str | None:
        """The node's own test, or None at a leaf."""
        return self._test(self.tree.nodes[self.index].split)

    @property
    def better(self) -> str | None:
        """A test that the algorithm would make here instead."""
        return self._test(self.better_split)

    def _test(self, split: Split | None) -> str | None:
        if split is None:
            return None
        attribute = self.tree.attributes[split.attribute]
        branches = range(split.n_branches if isinstance(split, NominalSplit) else split.n_branches - 1)
        first, *others = (Condition.of(split, branch) for branch in branches)
        return " | ".join([first.text(attribute), *(other.test(attribute) for other in others)])

    def __repr__(self) -> str:
        return f"<Finding: {self.node} is {self.verdict}>"

    def __str__(self) -> str:
        path = list(self.path)
        if len(path) > LONGEST_PATH:
            path[LONGEST_PATH // 2 : -LONGEST_PATH // 2] = [f"... {len(path) - LONGEST_PATH} more ..."]
        details = [
            ("path", " and ".join(path) or "the root"),
            ("rows", rounded_text(self.rows)),
            ("test", self.split),
            *(("fault", fault) for fault in self.faults),
            ("better", self.better),
            ("gap", figure(self.gap) if self.gap else None),
            ("likely", self.cause),
        ]
        lines = (f"  {label + ':':<8}{text}" for label, text in details if text)
        return "\n".join([f"{self.node} is {self.verdict}", *lines])

    def line(self) -> str:
        """The node in one line."""
        what = self.split or (f"leaf ({self.stop})" if self.stop else "leaf")
        ties = f" with {self.ties} more" if self.verdict is Verdict.TIED else ""
        return f"{self.node}: {what}: {self.verdict}{ties}"

    def as_json(self) -> dict[str, Any]:
        return {
            "node": self.node,
            "verdict": self.verdict.value,
            "path": list(self.path),
            "rows": nearest_double(self.rows),
            "test": self.split,
            "stop": self.stop and self.stop.value,
            "ties": self.ties,
            "faults": list(self.faults),
            "better": self.better,
            "gap": {"exact": exact_text(self.gap), "decimal": format(self.gap, ".17g")},
            "likely": self.cause,
        }


@dataclass(frozen=True, repr=False)
class Judgement:
    """A finding for each node, parents first as in a printed tree. It is true if no node is wrong."""

    nodes: tuple[Finding, ...]
    rules: Rules
    notes: tuple[str, ...]

    @cached_property
    def wrong(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.nodes if finding.verdict is Verdict.WRONG)

    @property
    def ok(self) -> bool:
        return not self.wrong

    def __bool__(self) -> bool:
        return self.ok

    @property
    def counts(self) -> dict[str, int]:
        """The number of nodes with each verdict."""
        found = Counter(finding.verdict for finding in self.nodes)
        return {verdict.value: found[verdict] for verdict in Verdict}

    def __repr__(self) -> str:
        return f"<Judgement: {self._tally()}>"

    def __str__(self) -> str:
        return self.report()

    def report(self, every_node: bool = False) -> str:
        """The outcome and the nodes that matter most; or a line for every node, and each fault in full."""
        faulty = [finding for finding in self.nodes if finding.faults]
        shown = faulty if every_node else self._worst(faulty)[:MOST_SHOWN]
        outline = ("|   " * f.tree.depths[f.index] + f.line() for f in self.nodes)
        parts = ["\n".join(outline)] if every_node else []
        parts += map(str, shown)
        if len(shown) < len(faulty):
            parts.append(f"Near or wrong, and not shown: {len(faulty) - len(shown)} more.")
        outcome = "conforms" if self.ok else "does not conform"
        summary = [f"Rules: {self.rules}", *(f"Note: {note}" for note in self.notes)]
        return "\n\n".join([*parts, "\n".join([*summary, f"The tree {outcome}: {self._tally()}."])])

    def _worst(self, faulty: list[Finding]) -> list[Finding]:
        """Wrong before near. Faults under a wrong node are left out, since they may be its echoes."""
        below: set[int] = set()
        for finding in self.nodes:
            if finding.verdict is Verdict.WRONG or finding.index in below:
                below.update(finding.tree.children[finding.index])
        topmost = (finding for finding in faulty if finding.index not in below)
        return sorted(topmost, key=lambda finding: finding.verdict is Verdict.NEAR)

    def _tally(self) -> str:
        return ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())

    def as_json(self) -> dict[str, Any]:
        """Everything, as plain data for `json.dump`."""
        rules = self.rules._asdict().items()
        return {
            "ok": self.ok,
            "counts": self.counts,
            "rules": {k: v if isinstance(v, str | int | None) else nearest_double(v) for k, v in rules},
            "notes": list(self.notes),
            "nodes": [finding.as_json() for finding in self.nodes],
        }
