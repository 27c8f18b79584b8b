"""The logarithms of independent normal densities."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, cycle, repeat
from operator import mul
from typing import NamedTuple

from refimpl.bayes.records import Normal
from refimpl.data import Table
from refimpl.screening import fixed_point
from refimpl.screening.log_scores import (
    Part,
    RankOneUpdate,
    Row,
    distance_error,
    logarithm_error,
    numbers_of,
    require_in_range,
    require_moderate,
    update_error,
)
from refimpl.screening.quadratics import Quadratic, Quadratics, places_for


class _Diagonal(NamedTuple):
    """w = 1/√(2σ²), m = w·μ and −ln σ for each attribute, and ln f = offset − ‖w·x − m‖²."""

    weights: list[float]
    centre: tuple[float, ...]
    logarithms: list[float]
    offset: float


def _terms(own: _Diagonal, cells: Iterable[float | None]) -> Iterator[float]:
    """Each cell's share of ln f, for rows that are laid end to end."""
    steps = zip(cells, cycle(own.weights), cycle(own.centre), cycle(own.logarithms))
    return (0.0 if x is None else logarithm - (w * x - m) ** 2 for x, w, m, logarithm in steps)


class DiagonalGaussians(Part):
    """Attributes that are independent and normal in each class."""

    def __init__(self, normals: Mapping[int, Normal], classes: Sequence[int]) -> None:
        self.columns = list(normals)
        self.means = [[normal.means[c] for normal in normals.values()] for c in classes]
        self.variances = [[normal.variances[c] for normal in normals.values()] for c in classes]
        self._quadratics = Quadratics(self._coefficients)

    @cached_property
    def _floats(self) -> list[_Diagonal]:
        classes = []
        for means, exact in zip(self.means, self.variances, strict=True):
            require_moderate(variances := list(map(float, exact)))
            weights = [1 / math.sqrt(2 * variance) for variance in variances]
            centre = tuple(map(mul, weights, map(float, means)))
            logarithms = [-math.log(variance) / 2 for variance in variances]
            classes.append(_Diagonal(weights, centre, logarithms, sum(logarithms)))
        return classes

    @property
    def error(self) -> float:
        """Each w·x and each m is off by at most 6 roundings, so z = w·x − m is off by 6u·(‖z‖ + 2‖m‖)."""
        return max(
            distance_error(math.hypot(*own.centre)) + logarithm_error(own.logarithms) for own in self._floats
        )

    def floats(self, row: Row) -> list[float]:
        x = row.rounded if len(row.rounded) == len(self.columns) else [row.rounded[j] for j in self.columns]
        if None in x:
            require_in_range(filter(None, x))
            return [sum(_terms(own, x)) for own in self._floats]
        require_in_range(x)
        return [
            offset - math.dist(tuple(map(mul, x, w)), centre) ** 2 for w, centre, _, offset in self._floats
        ]

    def after(self, update: RankOneUpdate, own: int, row: Row) -> tuple[list[float], float]:
        """Each attribute has an update of its own, in one dimension."""
        floats, (weights, centre, _, offset) = self.floats(row), self._floats[own]
        weight, stretch = float(update.weight), float(update.stretch)
        forms = [
            2 * (w * row.rounded[j] - m) ** 2 for j, w, m in zip(self.columns, weights, centre, strict=True)
        ]
        error = len(forms) * update_error(
            distance_error(math.hypot(*centre)), 1 - weight * max(forms), max(forms)
        )
        floats[own] = (
            offset - sum([stretch**2 * d / (1 - weight * d) + math.log(1 - weight * d) for d in forms]) / 2
        )
        return floats, error

    def all_floats(self, table: Table) -> list[Sequence[float]]:
        """The rows are laid end to end."""
        numbers, n = numbers_of(table, self.columns), len(self.columns)
        cells = list(chain.from_iterable(zip(*(column.floats for column in numbers), strict=True)))
        by_class: list[Sequence[float]] = []
        for own in self._floats:
            try:
                points = zip(*[map(mul, cells, cycle(own.weights))] * n, strict=False)
                require_in_range(distances := list(map(math.dist, points, repeat(own.centre))))
                by_class.append([own.offset - z * z for z in distances])
            except TypeError:  # a cell is None
                require_in_range(sums := list(map(sum, zip(*[_terms(own, cells)] * n, strict=False))))
                by_class.append(sums)
        return by_class

    def fixed(self, row: Row) -> list[int]:
        return self._quadratics.at_row(list(map(row.exact.__getitem__, self.columns)))

    def all_fixed(self, table: Table) -> list[list[int]]:
        return self._quadratics.at_columns(numbers_of(table, self.columns))

    def _coefficients(self, reach: int) -> list[Quadratic]:
        """−x²/2σ² + x·μ/σ² − (μ²/2σ² + ln σ), where μ = a/b and σ² = p/q."""
        places, classes = places_for(reach), []
        for means, variances in zip(self.means, self.variances, strict=True):
            ratios = [
                (*m.as_integer_ratio(), *v.as_integer_ratio()) for m, v in zip(means, variances, strict=True)
            ]
            squares = [[(-q << places) // (2 * p)] for _, _, p, q in ratios]
            linear = [(a * q << places) // (b * p) for a, b, p, q in ratios]
            constants = [
                (-a * a * q << places) // (2 * b * b * p) + (int(fixed_point.ln(q, p)) << 2 * reach - 1)
                for a, b, p, q in ratios
            ]
            classes.append(Quadratic(squares, linear, constants))
        return classes
