"""Axes, colours and lettering. Every piece of text is set here, so that none is ever read as mathematics."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from refimpl.errors import RefimplError
from refimpl.explanation.document import fitted_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
else:
    Axes = Any

PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}
INK, GREY, PALE = "#222222", "#666666", "#dddddd"
SIZE = (6.4, 4.2)

_LETTERS_PER_INCH = 11

# Okabe and Ito's colours stay apart in the common kinds of colour blindness. A colour never stands alone:
# a marker, a dash or a hatch goes with it.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_TINTS = ("#b9d8ee", "#f7cfae", "#dcf4e8", "#edcbe0", "#fbeeb0", "#e4f3fd", "#cfcfcf")
_MARKERS = "os^DvPX<>pd"
_DASHES: tuple[Any, ...] = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_HATCHES = (None, "//", "..", "xx")
MOST_CLASSES = len(_COLOURS) * len(_HATCHES)


class MissingExtra(RefimplError, ImportError):
    """matplotlib is not installed."""


class Look(NamedTuple):
    """How one class or one curve is told from the others."""

    colour: str
    tint: str
    marker: str
    dash: Any
    hatch: str | None

    @classmethod
    def of(cls, index: int) -> "Look":
        colour, tint, marker, dash = (
            kind[index % len(kind)] for kind in (_COLOURS, _TINTS, _MARKERS, _DASHES)
        )
        return cls(colour, tint, marker, dash, _HATCHES[index % MOST_CLASSES // len(_COLOURS)])

    @property
    def line(self) -> dict[str, Any]:
        return {"color": self.colour, "linestyle": self.dash, "linewidth": 1.8}


def matplotlib(module: str) -> Any:
    """One of matplotlib's modules."""
    try:
        return import_module(f"matplotlib.{module}")
    except ImportError as error:
        raise MissingExtra(
            f"pictures need matplotlib ({error}); install it, or refimpl's extra `plot`"
        ) from None


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The given axes, or those of a new pyplot figure."""
    return ax or matplotlib("pyplot").figure(figsize=size, layout="constrained").add_subplot()


def label(ax: Axes, title: str, x: object, y: object) -> None:
    """The title and the axes' names, and a light frame."""
    set_title(ax, title)
    across, up = _letters_along(ax)
    ax.set_xlabel(fitted_text(x, across), **PLAIN)
    ax.set_ylabel(fitted_text(y, up), **PLAIN)
    ax.spines[["top", "right"]].set_visible(False)


def set_title(ax: Axes, title: str) -> None:
    ax.set_title(fitted_text(title, _letters_along(ax)[0] + 6, 3), fontsize=11, loc="left", **PLAIN)


def _letters_along(ax: Axes) -> list[int]:
    return [max(24, int(side / ax.figure.dpi * _LETTERS_PER_INCH)) for side in ax.bbox.size]


def gridlines(ax: Axes) -> None:
    """Horizontal lines to read values by, from 0 up."""
    ax.grid(axis="y", color=PALE, linewidth=0.6)
    ax.set_axisbelow(True)
    ax.set_ylim(bottom=0)


def legend(ax: Axes, entries: Sequence[tuple[Any, object]], title: object = None) -> None:
    """A legend of (handle, name) beside the axes, where it hides nothing. A name may be a list of lines."""
    handles, columns = [handle for handle, _ in entries], 1 + len(entries) // 16
    where: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
    # The names are set afterwards, since matplotlib drops one that starts with an underscore.
    box = ax.legend(handles, [" "] * len(handles), frameon=False, ncols=columns, alignment="left", **where)
    for text, (_, name) in zip(box.get_texts(), entries, strict=True):
        text.set(text="\n".join(name) if isinstance(name, list) else fitted_text(name, 22), **PLAIN)
    if title is not None:
        box.set_title(fitted_text(title, 22))
        box.get_title().set(fontweight="bold", **PLAIN)
