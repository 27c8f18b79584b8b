"""The lectures' data sets. docs/input.md credits their makers."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from refimpl.data.bins import cut, discretise
from refimpl.data.build import make_table
from refimpl.data.columns import Numeric
from refimpl.data.read import read_sheet
from refimpl.data.sheet import Sheet, sheet_of
from refimpl.data.table import Table
from refimpl.data.wording import Origin
from refimpl.errors import InvalidInput
from refimpl.exact import rational

__all__ = ["articles", "auto_mpg", "gaussian_points", "iris", "play_tennis", "ten_points", "weather", "xor"]


def weather() -> Table:
    """Quinlan's 14 days of weather, as Szwed has them: outlook, temp, humidity, windy, and play.

    >>> weather()
    <Table: 14 rows, 4 attributes, target 'play'>
    """
    return _load("weather.csv")


def play_tennis(day: bool = False) -> Table:
    """The same days as Vinan has them: Outlook, Temp, Humid, Wind, and Playtennis.

    `day` keeps the identifier column, D1 to D14.
    """
    return _load("play-tennis.csv", ignore=() if day else "Day")


def iris() -> Table:
    """The 150 irises of Anderson and Fisher (1936), as in Fisher's paper: four lengths in cm, and species."""
    return _load("iris.csv")


def auto_mpg(discretised: bool = False) -> Table:
    """The 398 cars of Auto MPG (StatLib and Quinlan, 1993, through the UCI repository), without their names.

    `discretised` gives Szwed's version, in which every column is nominal and mpg is bad or good.
    """
    if not discretised:
        return _load("auto-mpg.csv")
    measures = dict.fromkeys(
        ["displacement", "horsepower", "weight", "acceleration"], ("low", "medium", "high")
    )
    cars = _load("auto-mpg.csv", nominal="cylinders", values={"origin": ["america", "europe", "asia"]})
    cars = discretise(cars, {**measures, "mpg": ("bad", "good")})
    # Only the model year is still numeric. Its periods are of unequal width.
    last_years, periods = list(map(rational, (73, 77, 79))), ("70-73", "74-77", "78-79", "80-82")
    attributes = [cut(c, last_years, periods) if isinstance(c, Numeric) else c for c in cars.attributes]
    return replace(cars, attributes=tuple(attributes))


def gaussian_points() -> Table:
    """Szwed's example of Gaussian naive Bayes: 14 points (x1, x2), seven in each of the classes 0 and 1."""
    return _load("gaussian-points.csv", nominal="y")


def articles() -> Table:
    """Szwed's example of text categorisation: the counts of seven words in three articles."""
    return _load("articles.csv")


def ten_points() -> Table:
    """Szwed's ten blue and red points on a line. It gives only their order; here cut j is at x = j."""
    return _load("ten-points.csv")


def xor() -> Table:
    """Szwed's four rows of XOR, on which no first split gains anything."""
    return _load("xor.csv")


BY_NAME: dict[str, Callable[[], Table]] = {
    "weather": weather,
    "play-tennis": play_tennis,
    "iris": iris,
    "auto-mpg": auto_mpg,
    "auto-mpg-discretised": partial(auto_mpg, discretised=True),
    "gaussian-points": gaussian_points,
    "articles": articles,
    "ten-points": ten_points,
    "xor": xor,
}
"""The names that the command line takes in place of a file."""


def named_sheet(name: str) -> Sheet:
    """A data set as if it were read from a file that declares its nominal columns' values."""
    if name not in BY_NAME:
        raise InvalidInput(f"there is no file {name}, nor a data set of that name: {', '.join(BY_NAME)}")
    table = BY_NAME[name]()
    cells = [column.cells() for column in table.columns]
    return replace(sheet_of(table), columns=cells, origin=Origin(name, range(1, len(table) + 1)))


def _load(name: str, **options: Any) -> Table:
    """A wheel carries the files beside this module; a checkout has them in fixtures/."""
    here = os.path.dirname(__file__)
    bundled, fixtures = os.path.join(here, "bundled"), os.path.join(here, os.pardir, os.pardir, "fixtures")
    path = os.path.join(bundled if os.path.isdir(bundled) else fixtures, name)
    return make_table(read_sheet(path), target=-1, **options)
