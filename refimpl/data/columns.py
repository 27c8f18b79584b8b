"""The columns of a table: labels stored as codes, numbers stored as sort keys, and the rows' weights."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import compress, repeat, starmap
from math import gcd, hypot, inf, isfinite, lcm
from operator import itemgetter, mul, ne, truediv
from typing import Any, TypeVar

from refimpl.exact import MAX_DIGITS, Rational, nearest_double, rational, total

T = TypeVar("T")

Key = Any
"""An int, a Fraction, or a float that means its shortest decimal. Compare a column's keys only with
each other: for arithmetic, use `Numeric.exact` or `Numeric.units`."""

SAFE_DIGITS = 15
"""Two decimals of at most this many digits never share a nearest double, within the normal range."""

_FIRST_FEW = 8
_SAMPLE = 200
_NUMBER_CHARACTERS = re.compile(r"[0-9.+\-eE]*")


def pack(codes: Iterable[int], n_values: int) -> Sequence[int]:
    """Store codes from 0 to `n_values`: as `bytes` if they fit, else as a list."""
    return bytes(codes) if n_values < 256 else list(codes)


def pick(items: Sequence[T], indices: Iterable[int]) -> list[T]:
    """The items at the given positions."""
    return [items[i] for i in indices]


def gather(items: Any, indices: Sequence[Any]) -> Sequence[Any]:
    """The items at those indices or keys. `itemgetter` is much the quickest, but unwraps a single item."""
    return itemgetter(*indices)(items) if len(indices) > 1 else tuple([items[i] for i in indices])


def with_gaps(known: Iterable[T], like: Iterable[Any]) -> list[T | None]:
    """The known items in order, with None wherever `like` has None."""
    remaining = iter(known)
    return [None if item is None else next(remaining) for item in like]


@dataclass(frozen=True)
class Nominal:
    """A column of labels. A row's code is its label's place in `values`, or `len(values)` if missing."""

    name: str
    values: tuple[Hashable, ...]
    codes: Sequence[int] = field(repr=False)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def has_missing(self) -> bool:
        return len(self.values) in self.codes

    def cell(self, row: int) -> Hashable:
        """One row's label, or None."""
        code = self.codes[row]
        return self.values[code] if code < len(self.values) else None

    def cells(self) -> list[Any]:
        """Every row's label, or None."""
        return pick((*self.values, None), self.codes)

    def take(self, rows: Sequence[int]) -> "Nominal":
        """The given rows. Every value stays, even one that they do not use."""
        return Nominal(self.name, self.values, pack(gather(self.codes, rows), len(self.values)))


@dataclass(frozen=True)
class Numeric:
    """A column of numbers. Its keys are ordered and equal just as the true values are; None is missing.

    The numbers of a column that `is_date` are milliseconds since 1970. Such a column, and a target, also
    keep their cells as they were `given`, in case a model takes them as labels.
    `inferred` says that the column is from a CSV or TSV file, where nobody has declared it numeric.

    >>> column = Numeric("x", [0.25, None, 1.5])
    >>> column.cell(0), column.units, column.scale
    (Fraction(1, 4), [1, None, 6], 4)
    """

    name: str
    keys: Sequence[Key] = field(repr=False)
    given: Sequence[Any] | None = field(default=None, repr=False, compare=False)
    inferred: bool = field(default=False, repr=False, compare=False)
    is_date: bool = field(default=False, repr=False)

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def has_missing(self) -> bool:
        return type(None) in self._kinds

    def exact(self, key: Key) -> Fraction:
        """The number that a key stands for."""
        return rational(key, self.name)

    def cell(self, row: int) -> Fraction | None:
        """One row's number, or None."""
        key = self.keys[row]
        return None if key is None else self.exact(key)

    def cells(self) -> list[Any]:
        """Every row's number, or None."""
        return list(map(self.cell, range(len(self))))

    def take(self, rows: Sequence[int]) -> "Numeric":
        """The given rows."""
        return replace(self, keys=pick(self.keys, rows), given=self.given and pick(self.given, rows))

    def count_up_to(self, order: Sequence[int], number: Fraction, inclusive: bool = True) -> int:
        """How many of some rows, in ascending order, have a value up to this number."""
        # Rounding keeps order, so only the values that round as the number does are read exactly.
        rounded, double = self.floats.__getitem__, nearest_double(number)
        low = bisect_left(order, double, key=rounded)
        high = bisect_right(order, double, low, key=rounded)
        bisect: Any = bisect_right if inclusive else bisect_left
        return int(bisect(order, number, low, high, key=self.cell))

    @cached_property
    def floats(self) -> Sequence[Any]:
        """Every row's nearest double, or None."""
        if float in map(type, self.keys[:1]) or float in self._kinds:  # the first key spares a pass
            return self.keys
        try:
            return self._with_gaps(list(map(float, self._known())))
        except OverflowError:
            return self._with_gaps([nearest_double(self.exact(key)) for key in self._known()])

    @cached_property
    def units(self) -> Sequence[Any]:
        """Every row's number times `scale`, which is an int, or None."""
        return self._scaled[0]

    @cached_property
    def scale(self) -> int:
        """The least common denominator of the column's numbers."""
        return self._scaled[1]

    @cached_property
    def _scaled(self) -> tuple[Sequence[Any], int]:
        if float in self._kinds:
            units, scale = _short_units(self._known()) or _long_units(self._known())
            if (common := gcd(scale, *units)) > 1:
                units, scale = [unit // common for unit in units], scale // common
            return self._with_gaps(units), scale
        if self._kinds <= {int, type(None)}:
            return self.keys, 1
        scale = lcm(*{key.denominator for key in self._known()})
        return self._with_gaps([key.numerator * (scale // key.denominator) for key in self._known()]), scale

    @cached_property
    def _kinds(self) -> set[type]:
        return set(map(type, self.keys))

    def _known(self) -> Sequence[Key]:
        return [key for key in self.keys if key is not None] if self.has_missing else self.keys

    def _with_gaps(self, known: list[Any]) -> list[Any]:
        return with_gaps(known, self.keys) if self.has_missing else known


Column = Nominal | Numeric


@dataclass(frozen=True)
class Weights:
    """Row i weighs `units[i] / scale`, so that sums of weights are sums of whole numbers.

    A row of weight w counts as w rows, so one of weight 0 is left out.

    >>> weights = Weights([1, 6], scale=4)
    >>> list(weights), weights.total
    ([Fraction(1, 4), Fraction(3, 2)], Fraction(7, 4))
    """

    units: Sequence[int] = field(repr=False)
    scale: int = 1

    @classmethod
    def reduced(cls, units: Sequence[int], scale: int) -> "Weights":
        """Weights in their lowest terms."""
        common = gcd(scale, *units)
        return cls([each // common for each in units] if common > 1 else units, scale // common)

    def __len__(self) -> int:
        return len(self.units)

    def __getitem__(self, row: int) -> Fraction:
        return Rational(self.units[row], self.scale)

    def __iter__(self) -> Iterator[Fraction]:
        return map(self.__getitem__, range(len(self)))

    @property
    def total(self) -> Fraction:
        return Rational(sum(self.units), self.scale)

    @property
    def one_row(self) -> int:
        """The units that a limit on size takes for one row: a weight of 1, or the lightest row's if less."""
        return min(self.scale, min(self.units))

    def in_rows(self, units: int) -> int | Fraction:
        """A sum of units as a number of rows."""
        return Rational(units, self.scale) if units % self.scale else units // self.scale

    def mean(self, values: Sequence[Fraction]) -> Fraction:
        """Σ w·x / Σ w, for a value x in each row."""
        return total(w * x for w, x in zip(self.units, values, strict=True)) / sum(self.units)

    def take(self, rows: Iterable[int]) -> "Weights":
        """The weights of the given rows."""
        return Weights.reduced(pick(self.units, rows), self.scale)


# From cells to keys


def ready_keys(cells: Sequence[Any]) -> Sequence[Key] | None:
    """Sort keys for cells that are all ints and floats, or all plain decimal text; else None."""
    kinds = set(map(type, cells))
    if kinds == {str}:
        return _doubles_of_text(cells)
    if kinds == {int} or (kinds == {float} and isfinite(sum(cells))):
        return cells
    if not kinds <= {int, float, type(None)} or any(map(_outgrows_a_double, cells)):
        return None
    return [None if cell is None or cell != cell else float(cell) for cell in cells]


def _outgrows_a_double(cell: float | None) -> bool:
    return abs(cell) >= 10**SAFE_DIGITS if isinstance(cell, int) else cell in (inf, -inf)


def _doubles_of_text(texts: Sequence[str]) -> list[float] | None:
    """The doubles whose shortest decimals are exactly these numbers, if there are such."""
    if len(texts) > 2 * _SAMPLE and 2 * len(set(texts[:_SAMPLE])) < _SAMPLE:
        distinct = list(set(texts))  # a lookup is quicker than reading a number again
        doubles = _doubles_of_text(distinct)
        return doubles and list(map(dict(zip(distinct, doubles, strict=True)).__getitem__, texts))
    joined = "".join(texts)
    if not _NUMBER_CHARACTERS.fullmatch(joined):
        return None
    try:
        doubles = list(map(float, texts))
    except ValueError:
        return None
    if "e" not in joined.lower() and max(map(len, texts)) <= SAFE_DIGITS:
        return doubles
    respelled = compress(zip(texts, doubles, strict=True), map(ne, texts, map(repr, doubles)))
    return doubles if all(starmap(_is_short, respelled)) else None


def _is_short(text: str, double: float) -> bool:
    """Whether the text has at most SAFE_DIGITS that count, and is zero or well inside the doubles' range."""
    digits = text.lower().partition("e")[0].replace(".", "").strip("+-0")
    in_range = 1e-300 < abs(double) < 1e300 if digits else not text.lower().partition("e")[2].strip("+-0")
    return in_range and len(digits) <= SAFE_DIGITS and len(text) <= MAX_DIGITS


def keys_of(numbers: Sequence[Fraction]) -> Sequence[Key]:
    """The cheapest keys for numbers: ints if all are whole, doubles if none changes, else themselves."""
    if all(number.denominator == 1 for number in numbers):
        return [number.numerator for number in numbers]
    if all(abs(number) < 1e300 and rational(float(number), "key") == number for number in numbers):
        return list(map(float, numbers))
    return numbers


# From keys to whole units


def _short_units(doubles: Sequence[float]) -> tuple[list[int], int] | None:
    """The doubles as whole multiples of a power of ten, if it is the one that the first few need.

    The float product is only a guess. Division rounds correctly, so the check proves that each
    unit / scale is a decimal of at most SAFE_DIGITS that rounds to its double: there is only one such.
    """
    scale = _long_units(doubles[:_FIRST_FEW])[1]
    if scale > 10**SAFE_DIGITS:
        return None
    # Their length bounds them all, and is quicker to find.
    if hypot(*doubles) * scale >= 10**SAFE_DIGITS and max(map(abs, doubles)) * scale >= 10**SAFE_DIGITS:
        return None
    units = list(map(float.__round__, map(mul, doubles, repeat(float(scale)))))
    return (units, scale) if list(map(truediv, units, repeat(scale))) == list(doubles) else None


def _long_units(doubles: Sequence[float]) -> tuple[list[int], int]:
    """The doubles as whole multiples of a power of ten, read off their shortest spellings."""
    texts = [f"{Decimal(text):f}" if "e" in text else text for text in map(repr, doubles)]
    parts = list(map(str.partition, texts, repeat(".")))
    places = max(map(len, map(itemgetter(2), parts)))
    return [int(whole + decimals.ljust(places, "0")) for whole, _, decimals in parts], 10**places
