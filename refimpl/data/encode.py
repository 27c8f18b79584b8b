"""Turning cells into a nominal or numeric column, of a declared type or of the one that they show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from refimpl.data.cells import (
    exact_number,
    is_missing,
    is_missing_number,
    is_number,
    keys_of,
    meaning,
    ready_keys,
)
from refimpl.data.columns import Column, Nominal, Numeric, pack, pick
from refimpl.data.dates import exact_date, in_iso_8601, is_missing_date, looks_like_date
from refimpl.data.decimals import could_be_number
from refimpl.data.sheet import Origin
from refimpl.data.table import UNSEEN, Attribute
from refimpl.data.wording import listing, quoted
from refimpl.errors import InvalidInput

FEW_CATEGORIES = 10
"""A column such as 2, 3, 4, 5more has at most this many values."""

MANY_VALUES = 50
"""A column with more values than this, and mostly distinct ones, holds documents or identifiers."""

_TIME_TYPES = {"time", "timedelta", "Timedelta", "Period"}
"""Python's and pandas' types that have an order, which labels would lose, but no one unit."""


class Cells(NamedTuple):
    """A column's distinct cells, and which of them each row holds. Each is then judged only once."""

    name: str
    distinct: Sequence[Any]
    which: Sequence[int]
    origin: Origin

    def place(self, index: int) -> str:
        """Where one of the distinct cells first stands."""
        return self.origin.place(self.which.index(index), self.name)

    def recode(self, codes: Sequence[int], values: tuple[Hashable, ...]) -> Nominal:
        """The column in which each distinct cell has the given code."""
        if isinstance(self.which, bytes) and len(values) < 256:
            return Nominal(self.name, values, self.which.translate(bytes(codes).ljust(256)))
        return Nominal(self.name, values, pack(pick(codes, self.which), len(values)))


def gather(name: str, cells: Sequence[Any], origin: Origin) -> Cells:
    """Number the distinct cells in order of appearance, in one pass."""
    numbers: dict[Any, int] = defaultdict(count().__next__)
    try:
        which = itemgetter(*cells)(numbers) if len(cells) > 1 else [numbers[cell] for cell in cells]
    except TypeError:
        row = next(i for i, cell in enumerate(cells) if not _can_hash(cell))
        kind = type(cells[row]).__name__
        raise InvalidInput(f"{origin.place(row, name)}: expected a label or a number, not a {kind}") from None
    if any(issubclass(kind, complex) for kind in set(map(type, numbers))):
        raise InvalidInput(f"Complex data not supported: column {name!r} holds complex numbers")
    return Cells(name, list(numbers), pack(which, len(numbers) - 1), origin)


def _can_hash(cell: Any) -> bool:
    try:
        hash(cell)
    except TypeError:
        return False
    return True


def in_order(labels: Iterable[Any]) -> tuple[Hashable, ...]:
    """Labels sorted, with numbers by their size and before words.

    >>> in_order(["10", "b", "9", "a"])
    ('9', '10', 'a', 'b')
    """
    return tuple(sorted(labels, key=_rank))


def _rank(label: Any) -> tuple[bool, Any, str]:
    number = meaning(label) if is_number(label) else ""
    return (True, str(label), repr(type(label))) if isinstance(number, str) else (False, number, repr(label))


def nominal_column(cells: Cells, values: tuple[Hashable, ...] | None = None) -> Nominal:
    """The cells as labels. `values` must hold just those that are not missing; by default they are sorted."""
    if values is None:
        values = in_order(cell for cell in cells.distinct if not is_missing(cell))
    code_of = {value: code for code, value in enumerate(values)}
    return cells.recode([code_of.get(cell, len(values)) for cell in cells.distinct], values)


def matched_column(cells: Cells, attribute: Attribute) -> tuple[Nominal, dict[int, Any]]:
    """The cells coded by an attribute's values, and the rows whose label is not among them."""
    values = attribute.values or ()
    codes = list(map(attribute.rounded_reader(), cells.distinct))
    unseen = {}
    if UNSEEN in codes:
        unseen = {row: cells.distinct[i] for row, i in enumerate(cells.which) if codes[i] == UNSEEN}
    return cells.recode([len(values) if code in (None, UNSEEN) else code for code in codes], values), unseen


def declared_column(cells: Cells, values: Sequence[Hashable]) -> Nominal:
    """The cells as labels, every one of which must be among the declared values."""
    if len(set(values)) < len(values):
        raise cells.origin.error(f"column {cells.name!r} declares a value twice: {listing(values)}")
    column, unseen = matched_column(cells, Attribute(cells.name, tuple(values)))
    for row, label in unseen.items():
        place = cells.origin.place(row, cells.name)
        raise InvalidInput(f"{place}: {quoted(label)} is not among the declared values {listing(values)}")
    return column


def numeric_column(name: str, cells: Sequence[Any], origin: Origin) -> Numeric:
    """The cells as numbers. Any other cell that is not missing is an error."""
    keys = ready_keys(cells)
    if keys is not None:
        return Numeric(name, keys)
    # Python takes 0.1 and Fraction(0.1) for equal. Here they differ, so they must not be gathered as one.
    spelled = [str(cell) if isinstance(cell, float) else cell for cell in cells]
    return numbers_of(gather(name, spelled, origin))


def numbers_of(cells: Cells) -> Numeric:
    """Like `numeric_column`, for cells that have been gathered."""
    known = [i for i, cell in enumerate(cells.distinct) if not is_missing_number(cell)]
    keys = ready_keys(pick(cells.distinct, known)) or keys_of([_read(exact_number, cells, i) for i in known])
    key_of: list[Any] = [None] * len(cells.distinct)
    for i, key in zip(known, keys, strict=True):
        key_of[i] = key
    return Numeric(cells.name, pick(key_of, cells.which))


def date_column(cells: Cells) -> Numeric:
    """The cells as dates. Any other cell that is not missing is an error."""
    respelt = cells._replace(distinct=in_iso_8601(cells.distinct))
    values = [_read(exact_date, respelt, i) for i in range(len(cells.distinct))]
    keys = iter(keys_of([value for value in values if value is not None]))
    key_of = [None if value is None else next(keys) for value in values]
    return Numeric(cells.name, pick(key_of, cells.which), pick(cells.distinct, cells.which), is_date=True)


def _read(reader: Callable[[Any, str], Any], cells: Cells, index: int) -> Any:
    try:
        return reader(cells.distinct[index], "the cell")
    except InvalidInput as error:
        raise InvalidInput(f"{cells.place(index)}: {error}") from None


# Finding the type


def infer_column(
    name: str, cells: Sequence[Any], origin: Origin, notes: list[str], dates: bool = True
) -> Column:
    """A numeric column if every known cell is a number, or, given `dates`, a date; else a nominal one."""
    if cells and is_number(cells[0]) and (keys := ready_keys(cells)) is not None:
        return Numeric(name, keys)
    gathered = gather(name, cells, origin)
    known = [i for i, cell in enumerate(gathered.distinct) if not is_missing_number(cell)]
    words = [i for i in known if not is_number(gathered.distinct[i])]
    if known and not words:
        return numbers_of(gathered) if origin.file else numeric_column(name, cells, origin)
    if dates and _holds_dates(gathered, known):
        try:
            return date_column(gathered)
        except InvalidInput as error:
            raise InvalidInput(f"{error}; for labels, pass {origin.option('nominal', name)}") from None
    _refuse_unread_numbers(gathered, words)
    if dates and words and type(cell := gathered.distinct[words[0]]).__name__ in _TIME_TYPES:
        raise InvalidInput(
            f"{gathered.place(words[0])}: {str(cell)!r} is neither a number nor a date; make it one to keep "
            f"its order, or pass {origin.option('nominal', name)} for labels"
        )
    if len(words) < len(known):
        _refuse_strays(gathered, words, known)
        word = quoted(gathered.distinct[words[0]])
        notes.append(f"column {name!r} has both numbers and words such as {word}, so it is nominal")
    return nominal_column(gathered)


def _holds_dates(cells: Cells, known: list[int]) -> bool:
    """Whether the known cells are all dates. If only most of them are, another is an error."""
    if not any(looks_like_date(cells.distinct[i]) for i in known[:FEW_CATEGORIES]):
        return False
    others = [i for i in known if not (looks_like_date(cell := cells.distinct[i]) or is_missing_date(cell))]
    if others and 2 * len(others) < len(known):
        raise _stray(cells, others[0], "dates")
    return not others


def _refuse_unread_numbers(cells: Cells, words: list[int]) -> None:
    """Refuse Python text such as 1,5, which pandas leaves unless it is told the decimal mark."""
    if words and cells.origin.file is None and all(could_be_number(str(cells.distinct[i])) for i in words):
        raise InvalidInput(
            f"{cells.place(words[0])}: {quoted(cells.distinct[words[0]])} is a number that was left as text; "
            "read the file with read_table, or with pandas' decimal= and thousands=, "
            f"or pass {cells.origin.option('nominal', cells.name)} to make them all labels"
        )


def _refuse_strays(cells: Cells, words: list[int], known: list[int]) -> None:
    """Refuse words in a column mostly of numbers, unless each is a well-used category among a few."""
    counts = Counter(cells.which)
    n_words, n_known = sum(counts[i] for i in words), sum(counts[i] for i in known)
    numbers_prevail = 2 * n_words < n_known or 2 * len(words) < len(known)
    well_used = all(counts[i] > 1 and counts[i] * FEW_CATEGORIES >= n_known for i in words)
    if numbers_prevail and not (well_used and len(known) <= FEW_CATEGORIES):
        raise _stray(cells, min(words, key=counts.__getitem__), "numbers")


def _stray(cells: Cells, index: int, among: str) -> InvalidInput:
    word, origin = cells.distinct[index], cells.origin
    return InvalidInput(
        f"{cells.place(index)}: {quoted(word)} stands among {among}; correct it, or pass "
        f"{origin.option('nominal', cells.name)} to make them all labels"
        + (f", or {origin.option('missing', word)}" if isinstance(word, str) and len(word) < 20 else "")
    )


# Labels that are typed in two ways


def settle_case(column: Nominal, case: str | None, origin: Origin) -> Nominal:
    """Merge each label into its commonest spelling if `case` is "merge"; if it is None, report them."""
    if case is None and len(column.values) > max(MANY_VALUES, len(column) // 2):
        return column
    meanings = list(map(meaning, column.values))
    if len(set(meanings)) == len(meanings):
        return column
    counts = Counter(column.codes)
    # A dict keeps the last code given for a meaning: the commonest, and of those the first.
    rarest_first = sorted(range(len(meanings)), key=lambda code: (counts[code], -code))
    commonest = {meanings[code]: code for code in rarest_first}
    usual = [commonest[text] for text in meanings]
    cells = Cells(column.name, column.values, column.codes, origin)
    if case is None:
        raise _clash(cells, *next(pair for pair in enumerate(usual) if pair[0] != pair[1]))
    kept = {old: new for new, old in enumerate(sorted(set(usual)))}
    return cells.recode([*map(kept.__getitem__, usual), len(kept)], tuple(column.values[old] for old in kept))


def _clash(cells: Cells, odd: int, usual: int) -> InvalidInput:
    one, other = cells.distinct[odd], cells.distinct[usual]
    how = "letter case" if str(one).casefold() == str(other).casefold() else "how they are typed"
    return InvalidInput(
        f"{cells.place(odd)}: {quoted(one)} and {quoted(other)} differ only in {how}; "
        "pass --case merge or --case keep (case= in Python)"
    )
