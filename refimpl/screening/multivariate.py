"""The logarithms of multivariate normal densities, by a whitening of each covariance."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import mul, sub
from typing import Any

from refimpl.bayes.discriminant import MultivariateGaussian
from refimpl.bayes.records import Matrix, Vector
from refimpl.bayes.singular import block
from refimpl.data import Table
from refimpl.exact.matrix import whole
from refimpl.screening import fixed_point
from refimpl.screening.fixed_point import Fixed
from refimpl.screening.log_scores import (
    RELATIVE,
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
from refimpl.screening.whitening import Whitening, scaled_floor, whitening_of

MOST_MARGINALS = 64
"""So many patterns of missing values keep their density."""


class FullGaussians(Part):
    """A multivariate normal for each class: ln f = Σ ln Wᵢᵢ − ½‖Wx − Wm‖², with W a whitening of its Σ."""

    def __init__(
        self, columns: Sequence[int], means: Sequence[Vector], covariances: Sequence[Matrix]
    ) -> None:
        self.columns, self.means = columns, means
        self.pooled = all(covariance == covariances[0] for covariance in covariances)
        self.covariances = covariances[:1] if self.pooled else covariances
        self._marginals: dict[tuple[int, ...], FullGaussians] = {}
        self._quadratics = Quadratics(self._coefficients)

    @classmethod
    def of(cls, gaussian: MultivariateGaussian, classes: Sequence[int]) -> "FullGaussians":
        _, means, covariances = gaussian.normal
        present = [(means[c] or (), covariances[c] or ()) for c in classes]
        return cls(gaussian.columns, *zip(*present, strict=True))

    def _by_class(self, items: list[Any]) -> list[Any]:
        """An item for each class, from one for each covariance."""
        return items * len(self.means) if self.pooled else items

    # In floats.

    @cached_property
    def _whitenings(self) -> list[Whitening]:
        require_moderate(float(row[i]) for own in self.covariances for i, row in enumerate(own))
        return [whitening_of(covariance, accuracy=40) for covariance in self.covariances]

    @cached_property
    def _centres(self) -> list[tuple[float, ...]]:
        pairs = zip(self._by_class(self._whitenings), self.means, strict=True)
        return [_whitened(whitening, list(map(float, mean))) for whitening, mean in pairs]

    @cached_property
    def _logarithms(self) -> list[list[float]]:
        return self._by_class([[math.log(row[-1]) for row in own.floats] for own in self._whitenings])

    @cached_property
    def _offsets(self) -> list[float]:
        return list(map(sum, self._logarithms))

    @cached_property
    def _distance_error(self) -> float:
        """z = Wx − Wm is off by under n + 8 roundings of Σ ‖column l of W‖·(|xₗ| + |mₗ|), for n attributes.

        Since |xₗ − mₗ| ≤ √Σₗₗ·‖z‖, one part of that is in proportion to ‖z‖, and the other is fixed.
        """
        roundings, by_covariance = len(self.columns) + 8, []
        for whitening, covariance in zip(self._whitenings, self.covariances, strict=True):
            norms = [math.hypot(*(row[i] for row in whitening.floats[i:])) for i in range(len(covariance))]
            condition = sum(norm * math.sqrt(covariance[i][i]) for i, norm in enumerate(norms))
            if not roundings * 2.0**-53 * condition < RELATIVE / 16:
                raise FloatingPointError
            by_covariance.append(norms)
        pairs = zip(self._by_class(by_covariance), self.means, strict=True)
        reach = max(sum(map(mul, norms, map(abs, map(float, mean)))) for norms, mean in pairs)
        return distance_error(roundings / 8 * reach)

    @property
    def error(self) -> float:
        return self._distance_error + max(map(logarithm_error, self._logarithms))

    def _points(self, row: Row) -> list[tuple[float, ...]]:
        """Wx for each class. A row with a gap needs another W, and is left to fixed point."""
        x = [row.rounded[j] for j in self.columns]
        if None in x:
            raise FloatingPointError
        require_in_range(x)
        return self._by_class([_whitened(own, x) for own in self._whitenings])

    def floats(self, row: Row) -> list[float]:
        distances = map(math.dist, self._points(row), self._centres)
        return [offset - z * z / 2 for offset, z in zip(self._offsets, distances, strict=False)]

    def all_floats(self, table: Table) -> Iterable[Iterable[float]]:
        numbers = numbers_of(table, self.columns)
        if any(column.has_missing for column in numbers):
            raise FloatingPointError
        for column in numbers:
            require_in_range(column.floats)
        rows = list(zip(*(column.floats for column in numbers), strict=True))
        points = self._by_class([list(map(_whitened, repeat(own), rows)) for own in self._whitenings])
        classes = zip(points, self._centres, self._offsets, strict=True)
        return [[offset - z * z / 2 for z in map(math.dist, own, repeat(m))] for own, m, offset in classes]

    def after(self, update: RankOneUpdate, own: int, row: Row) -> tuple[list[float], float]:
        weight = float(update.weight)
        gaps = [list(map(sub, *pair)) for pair in zip(self._points(row), self._centres, strict=True)]
        forms = [sum(map(mul, gap, gap)) for gap in gaps]
        s = 1 - weight * forms[own]
        changed = range(len(gaps)) if update.pooled else [own]
        error = update_error(self._distance_error, s, max(forms[c] for c in changed))
        for c in changed:
            form = forms[c] + weight * sum(map(mul, gaps[c], gaps[own])) ** 2 / s
            forms[c] = form * (float(update.stretch) ** 2 if c == own else 1) + math.log(s)
        return [offset - form / 2 for offset, form in zip(self._offsets, forms, strict=True)], error

    # In fixed point.

    def fixed(self, row: Row) -> list[int]:
        cells = list(map(row.exact.__getitem__, self.columns))
        known = tuple([i for i, x in enumerate(cells) if x is not None])
        if len(known) == len(cells):
            return self._quadratics.at_row(cells)
        if not known:
            return [0] * len(self.means)
        if known in self._marginals:
            return self._marginals[known].fixed(row)
        marginal = self._marginal(known)
        if len(self._marginals) < MOST_MARGINALS:
            self._marginals[known] = marginal
        return marginal.fixed(row)

    def all_fixed(self, table: Table) -> Iterable[Iterable[Fixed]]:
        numbers = numbers_of(table, self.columns)
        has_gaps = any(column.has_missing for column in numbers)
        return super().all_fixed(table) if has_gaps else self._quadratics.at_columns(numbers)

    def _marginal(self, known: Sequence[int]) -> "FullGaussians":
        means = [tuple(mean[i] for i in known) for mean in self.means]
        covariances = self._by_class([block(covariance, known) for covariance in self.covariances])
        return FullGaussians([self.columns[i] for i in known], means, covariances)

    def _coefficients(self, reach: int) -> list[Quadratic]:
        """‖x − m‖² is under 2^`span`, so at this accuracy ‖W(x − m)‖² is off by under a unit."""
        means = list(map(whole, self.means))
        farthest = max(sum(map(abs, above)) // below + 1 for above, below in means)
        span = 2 + 2 * max(reach, farthest.bit_length())
        whitenings = []
        for covariance in self.covariances:
            whitening = whitening_of(covariance, fixed_point.BITS + span + 16)  # enough unless W is large
            while whitening.accuracy < (needed := fixed_point.BITS + 2 + span + whitening.gain):
                whitening = whitening_of(covariance, needed)
            whitenings.append(whitening)
        pairs = zip(self._by_class(whitenings), means, strict=True)
        return [_quadratic(whitening, mean, reach, with_squares=not self.pooled) for whitening, mean in pairs]


def _whitened(whitening: Whitening, x: Sequence[float]) -> tuple[float, ...]:
    return tuple([sum(map(mul, row, x)) for row in whitening.floats])


def _quadratic(w: Whitening, mean: tuple[list[int], int], reach: int, with_squares: bool) -> Quadratic:
    """−½xᵀWᵀWx + xᵀWᵀWm − ½‖Wm‖² + Σ ln Wᵢᵢ. The first term is left out where all the classes share it."""
    places, top, (above, below) = places_for(reach), max(w.exponents), mean
    scaled = [entry << top - e for entry, e in zip(above, w.exponents, strict=True)]
    centre = [sum(map(mul, row, scaled)) for row in w.rows]  # Wm, times below·2^(bits + top)
    shift, squares, linear = places - 2 * w.bits, [], []
    for i, (column, e) in enumerate(zip(w.columns, w.exponents, strict=True)):
        linear.append(scaled_floor(sum(map(mul, column, centre[i:])), below, shift - top - e))
        later = enumerate(zip(w.columns[i:], w.exponents[i:], strict=True)) if with_squares else ()
        # Off the diagonal, a term stands for its mirror image too.
        products = [(sum(map(mul, column[k:], other)), 1 if k else 2, f) for k, (other, f) in later]
        squares.append([scaled_floor(-product, halves, shift - e - f) for product, halves, f in products])
    halvings = w.size * w.bits + sum(w.exponents)
    diagonal = math.prod(row[-1] for row in w.rows)
    logarithm = int(fixed_point.ln(diagonal << max(-halvings, 0), 1 << max(halvings, 0)))
    constant = scaled_floor(-sum(map(mul, centre, centre)), 2 * below * below, shift - 2 * top)
    return Quadratic(squares, linear, [constant + (logarithm << 2 * reach), *[0] * (w.size - 1)])
