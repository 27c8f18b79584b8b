"""A quadratic for each class, in fixed point. All the classes ride in the lanes of one integer."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from math import lcm
from operator import add, mul
from typing import Any, NamedTuple

from refimpl.data import Numeric
from refimpl.exact import ZERO
from refimpl.exact.matrix import whole
from refimpl.screening.fixed_point import BITS
from refimpl.screening.lanes import in_lanes


class Quadratic(NamedTuple):
    """Σᵢ (xᵢ·(Σⱼ aᵢⱼ·xⱼ + bᵢ) + cᵢ), with j from i on, as far as the row of aᵢⱼ goes.

    Where xᵢ is missing, its whole term is left out.
    """

    squares: Sequence[Sequence[int]]
    linear: Sequence[int]
    constants: Sequence[int]


class Quadratics:
    """`coefficients(reach)` gives each class's, in units of 2^−(BITS + 2·reach), for 1 + Σ|xᵢ| ≤ 2^reach.

    If each aᵢⱼ and bᵢ is off by one of those units, the sum is off by under one unit of 2^−BITS.
    """

    def __init__(self, coefficients: Callable[[int], list[Quadratic]]) -> None:
        self._coefficients = coefficients
        self._by_reach: dict[int, tuple[list[Quadratic], int]] = {}
        self._by_lanes: dict[tuple[int, int], Quadratic] = {}

    def at_row(self, cells: Sequence[Fraction | None]) -> list[int]:
        """Each class's value at one row."""
        units, scale = whole([x or ZERO for x in cells])
        packed, start, lanes = self._prepared(sum(map(abs, units)), scale)
        for i, (x, squares, linear, constant) in enumerate(zip(cells, *packed, strict=True)):
            if x is not None:
                inner = sum(map(mul, squares, units[i : i + len(squares)]), linear * scale)
                start += inner * units[i] + constant * (scale * scale)
        return [own for (own,) in lanes([start])]

    def at_columns(self, columns: Sequence[Numeric]) -> list[list[int]]:
        """For each class, its value at each row."""
        scale = lcm(*[column.scale for column in columns])
        units = [_in_units(column, scale) for column in columns]
        packed, start, lanes = self._prepared(sum([max(max(u), -min(u)) for u in units]), scale)
        terms: list[Iterable[int]] = []
        for i, (column, squares, linear, constant) in enumerate(zip(columns, *packed, strict=True)):
            inner: Iterable[int] = repeat(linear * scale)
            for square, others in zip(squares, units[i:], strict=False):
                inner = map(add, inner, map(mul, others, repeat(square)))
            terms.append(map(mul, inner, units[i]))
            start += (constant := constant * scale * scale)
            if column.has_missing:
                terms.append([-constant if key is None else 0 for key in column.keys])
        return lanes(list(map(sum, zip(*terms, strict=False), repeat(start))))

    def _prepared(
        self, extent: int, scale: int
    ) -> tuple[Quadratic, int, Callable[[list[int]], list[list[int]]]]:
        """For rows in whole units with Σ|u| ≤ extent: the packed coefficients, what their sum starts from so
        that no lane is negative, and the function from such sums to each class's values.
        """
        reach = _rounded_up((extent // scale + 2).bit_length(), 8)
        if reach not in self._by_reach:
            found = self._coefficients(reach)
            self._by_reach[reach] = found, max(map(_greatest, found)).bit_length()
        classes, length = self._by_reach[reach]
        # The sums are of exact products, scale² times too large. A lane has one more bit for its sign.
        width = _rounded_up(length + 2 * reach + 2 * scale.bit_length() + 2, 30)
        if (reach, width) not in self._by_lanes:
            self._by_lanes[reach, width] = _packed(classes, width)
        shifts, half = range(0, width * len(classes), width), 1 << width - 1
        mask, below = 2 * half - 1, scale * scale << 2 * reach

        def lanes(totals: list[int]) -> list[list[int]]:
            return [[((total >> shift & mask) - half) // below for total in totals] for shift in shifts]

        return self._by_lanes[reach, width], in_lanes([half] * len(classes), width), lanes


def _in_units(column: Numeric, scale: int) -> Sequence[int]:
    units: Sequence[Any] = [unit or 0 for unit in column.units] if column.has_missing else column.units
    return units if scale == column.scale else list(map(mul, units, repeat(scale // column.scale)))


def _greatest(quadratic: Quadratic) -> int:
    """Times (1 + Σ|xᵢ|)², this bounds the quadratic."""
    squares = [square for row in quadratic.squares for square in row]
    return max(map(abs, [*squares, *quadratic.linear, sum(map(abs, quadratic.constants))]))


def _packed(classes: Sequence[Quadratic], width: int) -> Quadratic:
    def lanes(rows: Iterable[Sequence[int]]) -> list[int]:
        return [in_lanes(own, width) for own in zip(*rows, strict=True)]

    squares, linear, constants = zip(*classes, strict=True)
    return Quadratic(list(map(lanes, zip(*squares, strict=True))), lanes(linear), lanes(constants))


def _rounded_up(n: int, step: int) -> int:
    """So that batches of like magnitude share their coefficients."""
    return -(-n // step) * step


def places_for(reach: int) -> int:
    """The binary places of the coefficients."""
    return BITS + 2 * reach
