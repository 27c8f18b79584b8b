"""Dates and times, which are numbers: milliseconds since the start of 1970 in UTC, as in Weka."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from refimpl.data.cells import is_missing_number, is_number
from refimpl.data.wording import quoted
from refimpl.errors import InvalidInput
from refimpl.exact import rational

# The functions import datetime themselves, since most runs meet no date and start-up counts.

_ISO_8601 = (
    r"(?a)(\d{4}-\d\d-\d\d)"
    r"(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:[.,](\d{1,30}))?)?(?: ?(Z|UTC|[+-]\d\d(?::?\d\d)?))?)?"
)
_SPELLED = r"(?a)(\d{4}|\d\d?)([-./ ])(\d\d?|[A-Za-z]{3,9})\2(\d{4}|\d\d?)(?: (\d\d?)(:[\d:.]+))?"
"""A date as a spreadsheet saves it, such as 31.12.2024, 12/31/2024 9:30 or 31-Dec-2024."""
_MONTHS = "january february march april may june july august september october november december"

_PLACES = 10
"""Decimals of a second that are printed: enough for the midpoint of two nanoseconds."""


def milliseconds(cell: Any) -> Fraction | int | None:
    """The value of an ISO 8601 date or of a date object, or None for any other cell. No zone means UTC.

    >>> milliseconds("1970-01-02"), milliseconds("1970-01-01T01:00:00.5+01:00"), milliseconds("1970-02-30")
    (86400000, Fraction(500, 1), None)
    """
    text = str(cell).strip()
    if text[4:5] != "-" or not (match := re.fullmatch(_ISO_8601, text)):
        return None
    from datetime import datetime

    day, time, seconds, decimals, zone = match.groups("")
    try:
        moment = datetime.fromisoformat(f"{day}T{time or '00:00'}{seconds}{zone.strip('UTC') or 'Z'}")
    except ValueError:
        return None
    whole = 1000 * int(moment.timestamp())
    return whole + 1000 * rational(f"0.{decimals}") if decimals else whole


def looks_like_date(cell: Any) -> bool:
    """Whether a cell is a date in ISO 8601, or has the form of one in another spelling."""
    return str(cell).lstrip()[:1].isdigit() and (milliseconds(cell) is not None or _spelled(cell) is not None)


def in_iso_8601(cells: Sequence[Any]) -> list[Any]:
    """The cells of a column with their dates respelt, but for those that could be read in two ways.

    Between slashes or dashes, the day is whichever number is above 12 somewhere in the column.

    >>> in_iso_8601(["1/2/2024", "1/13/2024"]), in_iso_8601(["1/2/2024", "1.2.2024 9:30"])
    (['2024-01-02', '2024-01-13'], ['1/2/2024', '2024-02-01 09:30'])
    """
    dates = list(map(_spelled, cells))
    doubtful = [date for date in dates if date and date.may_swap]
    day_first, month_first = (
        any(date.day > 12 for date in doubtful),
        any(date.month > 12 for date in doubtful),
    )

    def respelt(cell: Any, date: _Spelled | None) -> Any:
        if date is None or (date.may_swap and not day_first and not month_first):
            return cell
        month, day = (date.day, date.month) if date.may_swap and not day_first else (date.month, date.day)
        return f"{date.year}-{month:02}-{day:02}{date.time}"

    return list(map(respelt, cells, dates))


class _Spelled(NamedTuple):
    year: str
    month: int
    day: int
    time: str
    may_swap: bool


def _spelled(cell: Any) -> _Spelled | None:
    """The parts of a date that is not in ISO 8601. Its year must have four digits."""
    text = cell.strip() if isinstance(cell, str) else ""
    if not text[:1].isdigit() or not (match := re.fullmatch(_SPELLED, text)):
        return None
    first, mark, month, last, hour, minutes = match.groups()
    year, day = (first, last) if len(first) == 4 else (last, first)
    named = [i for i, name in enumerate(_MONTHS.split(), 1) if name.startswith(month.lower())]
    if len(year) < 4 or len(day) > 2 or not (named or (month.isdigit() and mark != " ")):
        return None
    number = named[0] if named else int(month)
    may_swap = not named and len(first) < 4 and mark != "." and number != int(day)
    return _Spelled(year, number, int(day), f" {hour:0>2}{minutes}" if hour else "", may_swap)


def is_missing_date(cell: Any) -> bool:
    """Whether a cell of a column of dates is missing. NumPy and pandas write NaT."""
    return is_missing_number(cell) or str(cell) == "NaT"


def exact_date(cell: Any, name: str) -> Fraction | None:
    """A cell of a column of dates, or None if it is missing. A Python number counts milliseconds."""
    if is_missing_date(cell):
        return None
    if is_number(cell) and not isinstance(cell, str):
        return rational(cell, name)
    if (value := milliseconds(cell)) is None and (value := milliseconds(in_iso_8601([cell])[0])) is None:
        date = _spelled(cell)
        doubt = ", whose day and month could be either way round" if date and date.may_swap else ""
        raise InvalidInput(f"{name} must be a date such as 2024-12-31, not {quoted(cell)}{doubt}")
    return rational(value, name)


def date_text(value: Fraction | int) -> str:
    """Milliseconds as an ISO 8601 date in UTC, with the time unless it is midnight.

    >>> date_text(86400000), date_text(Fraction(1, 2))
    ('1970-01-02', '1970-01-01 00:00:00.0005')
    """
    from datetime import datetime, timedelta

    seconds, decimals = divmod(floor(value * 10 ** (_PLACES - 3)), 10**_PLACES)
    try:
        text = str(datetime(1970, 1, 1) + timedelta(seconds=seconds))
    except OverflowError:
        return f"{rational(value)} ms"
    return f"{text}.{decimals:0{_PLACES}}".rstrip("0") if decimals else text.removesuffix(" 00:00:00")
