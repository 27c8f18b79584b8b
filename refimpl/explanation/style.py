"""How numbers are spelt and put into equations, and how much of a long list is shown."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar

from refimpl.exact import LogSum, Rational, Real, Value, exact, exact_text, show
from refimpl.exact.rounding import to_places, to_significant
from refimpl.explanation.calculator import misses
from refimpl.explanation.document import ROUNDED, Blocks, Equation, Figure, Paragraph, Table
from refimpl.explanation.values import Amount, bits, simplest

Item = TypeVar("Item")

MOST_GUARD_DIGITS = 24
"""An operand gets at most this many more digits than its result."""

FIELD = re.compile(r"{(#?)(\w+)(:/)?}")

_PLACE = re.compile(rf"⟨(.*?)( [+−·<] |, )…⟩|{FIELD.pattern}")
_POWER = re.compile(r"\^{(\w+)}")
_NUMBER = re.compile(rf"−?\d[\d./e+-]*{ROUNDED}?")
_LONGEST_FRACTION = 24
_LONGEST_CLOSED_FORM = 60
_LINES_PER_ENTRY = 10
_SMALL_INTEGER = 10**5
_FIXED_POINT_EXPONENTS = range(-4, 15)
_EMPTY = {" + ": "0", " · ": "1"}


class Style(NamedTuple):
    """Decimals have `digits` places, and small ones as many significant digits unless `significant` is set.

    Tables, lists and sums stop after `limit` entries, and a tree's working after `levels`, unless it is None.
    """

    digits: int = 6
    limit: int | None = 20
    levels: int | Literal["auto"] | None = "auto"
    significant: int | None = None
    data_as_fractions: bool = False
    only_decimals: bool = False

    # In prose and in tables.

    def decimal(self, value: Amount) -> str:
        """Rounded half up. Only 0 is shown as 0.

        >>> [Style(digits=2).decimal(Fraction(*x)) for x in [(1, 8), (3, 875), (1, 2), (1, 30000)]]
        ['0.13', '0.0034', '0.5', '3.3e-5']
        """
        return self.rounded(value).replace("−", "-").removesuffix(ROUNDED)

    def both(self, value: Amount) -> Figure:
        """The fraction, where it is short enough to read, beside the decimal."""
        value = simplest(value)
        text = " = ".join(self._forms(value, self._places(value))).replace("−", "-")
        return Figure(text[:-1].replace("=", "≈") if ROUNDED in text else text, value)

    def figure(self, value: Amount) -> Figure:
        """The decimal alone. Unless it is whole it keeps its trailing zeros, so that a column lines up."""
        value = simplest(value)
        is_whole = isinstance(value, Fraction) and value.denominator == 1
        return Figure(self.decimal(value) if is_whole else self._places(value), value)

    def amount(self, value: Amount) -> Figure:
        """A count or a measurement: in full if its decimal is short, and as `both` has it if not."""
        decimal = self._terminating(value)
        return Figure(decimal, exact(value)) if decimal else self.both(value)

    def measure(self, value: Amount) -> str:
        """The same in one word: its own decimal, or else a short fraction, or else rounded."""
        return self._terminating(value) or self._fraction(exact(value)) or self.decimal(value)

    def closed_form(self, value: Amount) -> str | None:
        """A fraction or a sum of logarithms, if the value is one and it is short enough to read."""
        value = simplest(value)
        if not isinstance(value, LogSum):
            return self._fraction(value)
        text = exact_text(value) or ""
        readable = len(text) <= max(_LONGEST_CLOSED_FORM, 4 * self.digits)
        return text.replace("log2", "log₂").replace("-", "−") if readable else None

    def grid(
        self, corner: str, across: Sequence[object], down: Sequence[object], rows: Iterable[Sequence[Amount]]
    ) -> Blocks:
        """A matrix as a table."""
        lines = zip(self.first(down), rows, strict=False)
        header = [corner, *map(str, self.first(across))]
        yield Table(header, [[str(label), *map(self.amount, self.first(row))] for label, row in lines])
        yield from self.left_out(len(down), "rows")
        yield from self.left_out(len(across), "columns")

    # In equations.

    def rounded(self, value: Amount) -> str:
        """A decimal, marked if it is not the exact value."""
        value = simplest(value)
        return _marked(self._places(value), value)

    def number(self, value: Amount, as_fraction: bool = False) -> str:
        """Its own decimal, as somebody may have typed it, or a fraction, if either is short; else rounded."""
        value = value if isinstance(value, int) else simplest(value)
        if as_fraction or self.data_as_fractions:
            short = self._fraction(value, always=True) or self._terminating(value)
        else:
            short = self._terminating(value) or self._fraction(value)
        return _signed(short) if short else _marked(self._places(value), value)

    def decimals(self) -> "Style":
        """For lines in which a fraction would only be in the way, unless the user gave fractions."""
        return self._replace(only_decimals=not self.data_as_fractions)

    def fill(self, template: str, /, **fields: Any) -> str:
        """`str.format` for the notation, which spells each number and brackets it where it needs it.

        `{x:/}` prefers a fraction, `{#xs}` is a list's length, and a list of lists is a matrix.
        `⟨term + …⟩` repeats the term for each entry of the lists that it names, with that sign between.
        A power of 1 is left out.

        >>> Style().fill("1/{#xs} · (⟨({xs} − {mean:/})² + …⟩)", xs=[0.5, -2], mean=-0.75)
        '1/2 · ((0.5 − (−3/4))² + (−2 − (−3/4))²)'
        """

        template = _POWER.sub(lambda power: power[0] * (fields[power[1]] != 1), template)

        def spelt(place: re.Match[str]) -> str:
            term, sign, counts, key, as_fraction = place.groups()
            if term:
                return self._repeated(term, sign, fields)
            item = len(fields[key]) if counts else fields[key]
            if isinstance(item, list | tuple):
                return f"⟦{'; '.join(', '.join(map(self.number, row)) for row in item)}⟧"
            text = item if isinstance(item, str) else self.number(item, bool(as_fraction))
            return _operand(text, template[: place.start()], template[place.end() :])

        return _PLACE.sub(spelt, template)

    def _repeated(self, term: str, sign: str, fields: dict[str, Any]) -> str:
        def spelt(position: int) -> str:
            entries = {key: item[position] if key in lists else item for key, item in named.items()}
            before = sign * bool(position)  # after its sign, a negative number gets its brackets
            return self.fill(before + term, **entries).removeprefix(before)

        named = {key: fields[key] for _, key, _ in FIELD.findall(term)}
        lists = [key for key, item in named.items() if isinstance(item, list | tuple)]
        return self.joined(sign, range(len(named[lists[0]])), spelt)

    def equation(self, left: str, value: Amount, /, *sides: str, **fields: Any) -> Equation:
        """The sides, filled in, and then their value as a fraction and as a decimal. Repeats are dropped.

        Rounded operands get the fewest digits from which a calculator gets the value, to 1 in its last place.
        A field that is a function gives the calculator one more key.

        >>> a, b = Fraction(1, 3), Fraction(1, 3) - Fraction(1, 7000)
        >>> Style(3).decimals().equation("d", a - b, "{a} − {b}", a=a, b=b).sides[1].replace(ROUNDED, "")
        '0.333333 − 0.333190'
        """
        value = simplest(value)
        result = self._places(value)
        _, texts = self._guarded(result, sides, fields)
        return Equation(list(dict.fromkeys([left, *texts, *self._forms(value, result)])), value)

    def for_operands(self, value: Amount, side: str, /, **fields: Any) -> "Style":
        """The style that `equation` would fill that side in, for a line that is written in another way."""
        return self._guarded(self._places(simplest(value)), [side], fields)[0]

    def _guarded(
        self, result: str, sides: Sequence[str], fields: dict[str, Any]
    ) -> tuple["Style", list[str]]:
        style, keys = self, {key: item for key, item in fields.items() if callable(item)}
        while True:
            texts = [style.fill(side, **fields) for side in sides]
            is_longest = style.digits == self.digits + MOST_GUARD_DIGITS
            if is_longest or not any(ROUNDED in text and misses(text, result, keys) for text in texts):
                return style, texts
            style = style._replace(digits=style.digits + 1)

    # Long lists.

    def first(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[: self.limit]

    def best(self, items: Sequence[Item], rank: Callable[[Item], Any]) -> list[Item]:
        """The items in their order; of too many, those that rank first."""
        if self.limit is None or len(items) <= self.limit:
            return list(items)
        ranked = sorted(range(len(items)), key=lambda position: rank(items[position]))
        return [items[position] for position in sorted(self.first(ranked))]

    def left_out(self, count: int, things: str) -> Iterator[Paragraph]:
        """A note, if `first` shortens a list of so many things."""
        if self.limit is not None and count > self.limit:
            yield Paragraph(f"Cut short: {self.limit} of the {count} {things} are shown.")

    def words(self, items: Sequence[object], comma: str = ", ") -> str:
        """A list in prose."""
        rest = len(items) - len(self.first(items))
        return comma.join(map(str, self.first(items))) + f" and {rest} more" * (rest > 0)

    def joined(self, sign: str, items: Sequence[Item], spell: Callable[[Item], str]) -> str:
        """A sum, product or list. Past the limit, dots stand for all but its first terms and its last."""
        terms = list(map(spell, self.first(items)))
        if len(terms) < len(items):
            terms[-1:] = ["…", spell(items[-1])]
        return sign.join(terms) or _EMPTY.get(sign, "")

    def halved(self) -> "Style":
        """For things that each take many lines, such as a tree's nodes and the attributes at each."""
        return self._replace(limit=self.limit and self.limit // 2)

    def longer(self) -> "Style":
        """For listings, in which each thing takes just one line."""
        return self._replace(limit=self.limit and self.limit * _LINES_PER_ENTRY)

    # Spellings.

    def _places(self, value: Amount) -> str:
        """Rounded, with its trailing zeros. To cut off later digits first changes no rounding half up."""
        if not isinstance(value, Real):
            cutting = Context(self.digits + _FIXED_POINT_EXPONENTS.stop + 2, ROUND_DOWN, MIN_EMIN, MAX_EMAX)
            return self._round(cutting.divide(value.numerator, value.denominator))
        text = value.settle(self._round)
        return text if Decimal(text) else show(value)  # too small for any exponent

    def _round(self, value: Fraction | Decimal) -> str:
        least = max(self.digits, 2)
        short = to_significant(value, least)
        if (exponent := short.adjusted()) not in _FIXED_POINT_EXPONENTS:
            return f"{short:.{least - 1}e}"
        for_small = (self.significant or least) - 1 - exponent if exponent < 0 else 0
        return f"{to_places(value, max(self.digits, for_small)):f}"

    def _forms(self, value: Value, places: str) -> list[str]:
        """A result as a short fraction, and then as a decimal unless it is whole."""
        fraction = self._fraction(value)
        if fraction is None:
            return [_marked(places, value)]
        return [_signed(fraction), _marked(places, value)] if "/" in fraction else [_signed(fraction)]

    def _fraction(self, value: Amount, always: bool = False) -> str | None:
        longest = max(_LONGEST_FRACTION, 4 * self.digits)
        if isinstance(value, Real) or bits(value) > 4 * longest:
            return None
        if self.only_decimals and value.denominator > 1 and not always:
            return None
        text = str(Rational(value))
        return text if len(text) <= longest else None

    def _terminating(self, value: Amount) -> str | None:
        """The value's own decimal, if it is short. Only a divisor of a power of 10 can give one."""
        if isinstance(value, int) and abs(value) < _SMALL_INTEGER:
            return str(int(value))
        value = exact(value)
        if isinstance(value, Real) or pow(10, value.denominator.bit_length(), value.denominator):
            return None
        text = show(value, f".{min(self.digits + 4, 17) if self.only_decimals else 17}g")
        return text if Decimal(text) == value else None


def _marked(places: str, value: Amount) -> str:
    """A decimal is marked if it is rounded. If it is the value itself, it loses its trailing zeros."""
    if isinstance(value, Real) or Decimal(places) != value:
        return _signed(places) + ROUNDED
    mantissa, e, power = places.partition("e")
    return _signed(mantissa.rstrip("0").removesuffix(".") + e + power) if value else "0"


def _signed(text: str) -> str:
    return "−" + text[1:] if text[0] == "-" else text


def _operand(text: str, before: str, after: str) -> str:
    """A number in brackets, if between these neighbours it would be misread without."""
    if not _NUMBER.fullmatch(text):
        return text
    is_raised = after.startswith(("²", "^"))
    is_tight = is_raised or before.rstrip().endswith(("/", "^", "√")) or after.lstrip().startswith("/")
    if text[0] == "−":
        needs_brackets = is_tight or before.rstrip()[-1:] not in ("", "(", ",", ";", "=", "<", "≤", "≥", "|")
    else:
        needs_brackets = is_tight and ("/" in text or "e" in text)
    return f"({text})" if needs_brackets else text
