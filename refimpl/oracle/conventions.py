"""The points on which honest implementations differ. An implementation declares where it stands."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from refimpl.errors import InvalidInput
from refimpl.oracle.cases import Arguments, Case, Json, family
from refimpl.oracle.judging.submission import to_single
from refimpl.oracle.operations import OPERATIONS


class Convention(NamedTuple):
    """The usual values with their meanings. If there is a `most`, any number from 0 to that is allowed."""

    meanings: dict[Json, str]
    most: float = 0

    def allows(self, value: Json) -> bool:
        if self.most:
            return type(value) in (int, float) and 0 <= value <= self.most
        return value in list(self.meanings)


CONVENTIONS = {
    "ddof": Convention({0: "the divisor n", 1: "the divisor n − 1"}),
    "alpha": Convention({0: "no smoothing", 0.5: "smoothing by 1/2", 1: "smoothing by 1"}, most=1000),
    "prior_alpha": Convention(
        {0: "an unsmoothed prior", 0.5: "a prior smoothed by 1/2", 1: "a smoothed prior"}, most=1000
    ),
    "alpha_per_document": Convention({False: "α added once a class", True: "α added once a document"}),
    "log_base": Convention(
        {2: "the logarithm to base 2", "e": "the natural logarithm", 10: "the logarithm to base 10"}
    ),
    "yates": Convention({False: "no continuity correction", True: "Yates' correction"}),
    "var_smoothing": Convention({0: "no variance floor", 1e-9: "a variance floor"}, most=1000),
    "var_epsilon": Convention(
        {0: "no epsilon in a variance", 1e-10: "an epsilon in each variance"}, most=1000
    ),
    "likelihood_floor": Convention(
        {0: "a likelihood of 0", 0.001: "a floor in place of a likelihood of 0"}, most=1
    ),
    "seen_values_only": Convention(
        {False: "smoothing over all values", True: "smoothing over the values seen in training"}
    ),
    "stop_at_zero_gain": Convention({False: "splitting at zero gain", True: "stopping at zero gain"}),
    "criterion": Convention(
        {"entropy": "information gain", "gain_ratio": "gain ratio", "gini": "Gini", "error": "training error"}
    ),
    "kernel": Convention({k: f"the {k} kernel" for k in ("normal", "uniform", "triangular", "epanechnikov")}),
    "risk": Convention({"error": "pruning by errors", "gini": "pruning by Gini impurity"}),
    "float32": Convention({False: "double precision", True: "single precision"}),
    "tolerance": Convention({}, most=0.01),
}

FLOAT32_TOLERANCE = 1e-4
"""Single precision rounds by 6e-8, and a log-score of some hundreds loses three digits more."""

_SMALLEST_SINGLE = 2.0**-126
_CANCELLING = 1e-12  # a case with this much absolute tolerance has an answer that may cancel


class Precision(NamedTuple):
    """How accurate an implementation says that it is. A tolerance of 0 leaves each case its own."""

    float32: bool = False
    tolerance: float = 0

    @classmethod
    def of(cls, declared: Mapping[str, Json], op: str) -> "Precision":
        stated = declared_for(declared, op)
        float32 = bool(stated.get("float32"))
        return cls(float32, stated.get("tolerance", FLOAT32_TOLERANCE * float32))

    def widened(self, tolerance: dict[str, float]) -> dict[str, float]:
        """A case's tolerance. A product or a density keeps a relative one, down to the least single."""
        least = self.tolerance if tolerance["abs"] >= _CANCELLING else _SMALLEST_SINGLE * self.float32
        return {"rel": max(tolerance["rel"], self.tolerance), "abs": max(tolerance["abs"], least)}

    def can_answer(self, case: Case) -> bool:
        """Single precision is spared near ties, and extreme scales but for decisions on input it holds."""
        if not self.float32 or case.kind not in ("near-tie", "scale"):
            return True
        return case.kind == "scale" and "one_of" in case.expect and _fits_single(list(case.args.values()))


def _fits_single(value: Json) -> bool:
    if isinstance(value, list):
        return all(map(_fits_single, value))
    return not isinstance(value, int | float) or to_single(value) == value


def names_for(op: str) -> list[str]:
    """The conventions that bear on an operation."""
    return [*filter(CONVENTIONS.__contains__, OPERATIONS[op].defaults), *Precision._fields]


def applies(name: str, level: str) -> bool:
    """A variance floor trades accuracy for safety rather than defines a method, so strict cases ignore it."""
    return level == "core" or name not in ("var_smoothing", "var_epsilon")


def check_conventions(declared: Mapping[str, Json]) -> None:
    """A name is that of a convention, or one such as "lda.ddof" for a single learner or formula."""
    for key, value in declared.items():
        scope, _, name = key.rpartition(".")
        if name not in CONVENTIONS:
            raise InvalidInput(f"there is no convention {name!r}, only {', '.join(CONVENTIONS)}")
        if scope and not any(family(op) == scope and name in names_for(op) for op in OPERATIONS):
            raise InvalidInput(f"{scope!r} is no learner or formula with the convention {name}")
        if not (convention := CONVENTIONS[name]).allows(value):
            choices = " or ".join(map(json.dumps, convention.meanings))
            allowed = f"a number from 0 to {convention.most}" if convention.most else choices
            raise InvalidInput(f"the convention {name} must be {allowed}, not {json.dumps(value)}")


def in_force(declared: Mapping[str, Json], op: str, level: str) -> Arguments:
    """The declared conventions that change the answer to a case of this operation and level."""
    stated = declared_for(declared, op).items()
    return {name: value for name, value in stated if name in OPERATIONS[op].defaults and applies(name, level)}


def declared_for(declared: Mapping[str, Json], op: str) -> Arguments:
    """A convention with the learner's prefix overrides one without."""
    keys = [(name, key) for name in names_for(op) for key in (name, f"{family(op)}.{name}")]
    return {name: declared[key] for name, key in keys if key in declared}
