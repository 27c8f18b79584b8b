"""Every formula as an operation of the same name, and three that put formulas to harder use."""

from fractions import Fraction
from typing import Any

from refimpl import formulas
from refimpl.exact import HALF, Value, argmax, ln, rational
from refimpl.formulas import arguments as check
from refimpl.formulas.arguments import Rows
from refimpl.formulas.catalogue import FORMULAS, Formula
from refimpl.oracle.cases import Json
from refimpl.oracle.operations.operation import OneOf, Operation
from refimpl.trees.candidates import SCORES

_IN_BITS = (
    "entropy",
    "weighted_entropy",
    "conditional_entropy",
    "conditional_entropy_by_joint",
    "conditional_entropy_by_conditionals",
    "information_gain",
    "split_information",
    "known_gain",
    "mdl_correction",
)


def best_split(tables: list[Rows], criterion: str = "entropy") -> OneOf:
    """The position of the table that scores highest."""
    check.one_of(criterion, "criterion", SCORES)
    return OneOf(argmax([SCORES[criterion](table) for table in check.items(tables, "tables")]))


def compare_splits(first: Rows, second: Rows, criterion: str = "entropy") -> int:
    """1 if the first table scores higher than the second, −1 if lower, and 0 if they tie."""
    best = best_split([first, second], criterion).choices
    return (0 in best) - (1 in best)


def log_kernel_density(x: Json, sample: Json, h: Json) -> Value:
    """ln f(x) under the normal kernel, which is finite even where f(x) underflows."""
    return ln(formulas.kernel_density(x, sample, h))


def _in_any_base(formula: Formula) -> Operation:
    def in_base(*, log_base: Json = 2, **arguments: Any) -> Value:
        bits: Value = formula(**arguments)
        return bits if log_base == 2 else bits * ln(2) / (1 if log_base == "e" else ln(log_base))

    return Operation.of(in_base, like=formula)


def _with_yates(formula: Formula) -> Operation:
    def corrected(table: Rows, *, yates: bool = False) -> Any:
        is_corrected = yates and formulas.degrees_of_freedom(table) == 1
        return formula(_nearer_to_expected(table) if is_corrected else table)

    return Operation.of(corrected, like=formula)


def _nearer_to_expected(table: Rows) -> list[list[Fraction]]:
    """Yates moves each count by ½ towards its expected count, but not past it."""
    rows = zip(table, formulas.expected_counts(table), strict=True)
    pairs = [zip(map(rational, observed), expected, strict=True) for observed, expected in rows]
    return [[min(max(e, o - HALF), o + HALF) for o, e in row] for row in pairs]


def _deciding(formula: Formula) -> Operation:
    return Operation.of(lambda **arguments: OneOf(formula(**arguments)), like=formula)


_EXTRAS: list[Formula] = [best_split, compare_splits, log_kernel_density]

OPERATIONS = {
    **{name: Operation.of(formula) for name, formula in FORMULAS.items()},
    **{name: _in_any_base(FORMULAS[name]) for name in _IN_BITS},
    **{name: _with_yates(FORMULAS[name]) for name in ("chi_square", "chi_square_p")},
    **{name: _deciding(FORMULAS[name]) for name in ("map_decision", "minimum_risk_decision")},
    **{extra.__name__: Operation.of(extra) for extra in _EXTRAS},
}
