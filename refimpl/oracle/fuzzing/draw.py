"""Random input that is exact in binary and of modest size, so that sound floating point gets it right."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple, Self, TypeVar

Item = TypeVar("Item")


class Growth(NamedTuple):
    """How much larger than usual a case is. `values` are those of a nominal attribute."""

    rows: int = 0
    columns: int = 0
    classes: int = 0
    values: int = 0


class Draw:
    """Everything comes from `integer(least, most)`, which a seed or hypothesis supplies."""

    def __init__(self, integer: Callable[[int, int], int]) -> None:
        self.integer = integer
        self.growth = Growth()

    @classmethod
    def seeded(cls, seed: str) -> Self:
        """Of Random's methods, only random() promises the same numbers on every Python."""
        source = Random(seed)
        return cls(lambda least, most: least + int(source.random() * (most - least + 1)))

    def choice(self, *options: Item) -> Item:
        return options[self.integer(0, len(options) - 1)]

    def several(self, make: Callable[[], Item], n: int | None = None) -> list[Item]:
        return [make() for _ in range(n or self.integer(2, 5))]

    def fraction(self, least: int, most: int, denominator: int) -> float:
        """A whole number comes as an int, which JSON writes without a point."""
        numerator = self.integer(least, most)
        return numerator / denominator if numerator % denominator else numerator // denominator

    def number(self) -> float:
        """From −4 to 4: in quarters, or in finer steps where there are more rows to tell apart."""
        steps = 4 << self.growth.rows.bit_length()
        return self.fraction(-4 * steps, 4 * steps, steps)

    def positive(self) -> float:
        return self.fraction(1, 16, 4)

    def share(self) -> float:
        return self.fraction(1, 15, 16)

    def width(self) -> float:
        """A power of 2: dividing by it is exact, so no value slips across an edge."""
        return self.choice(1, 2, 0.5, 4)

    def alpha(self) -> float:
        return self.choice(1, 1, 0.5, 2)

    def count(self) -> int:
        return self.integer(0, self.choice(5, 12, 60))

    def numbers(self, n: int | None = None) -> list[float]:
        return self.several(self.number, n)

    def rows(self, width: int, n: int | None = None) -> list[list[float]]:
        return self.several(lambda: self.numbers(width), n)

    def counts(self, n: int | None = None) -> list[int]:
        """Not all of them are 0."""
        counts = self.several(self.count, n or self.integer(2, 5) + self.growth.classes)
        counts[self.integer(0, len(counts) - 1)] += 1
        return counts

    def table(self, n_rows: int | None = None, n_columns: int | None = None) -> list[list[int]]:
        n_columns = n_columns or self.integer(2, 3) + self.growth.classes
        return self.several(lambda: self.counts(n_columns), n_rows)

    def part_and_whole(self) -> tuple[int, int]:
        part = self.count()
        return part, part + self.integer(1, 30)

    def parts(self, whole: int, n: int) -> list[int]:
        """Counts with that sum."""
        cuts = sorted(self.integer(0, whole) for _ in range(n - 1))
        return [high - low for low, high in pairwise([0, *cuts, whole])]

    def distribution(self, n: int) -> list[float]:
        return [(part + 1) / 32 for part in self.parts(32 - n, n)]

    def covariance(self, n: int) -> list[list[float]]:
        """AAᵀ + I is far from singular."""
        root = [[self.fraction(-3, 3, 2) for _ in range(n)] for _ in range(n)]
        return [[sum(a * b for a, b in zip(x, y, strict=True)) + (x is y) for y in root] for x in root]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in items]
