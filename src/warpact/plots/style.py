"""The look that all figures share: the style, the width, and each model's colour and marker.

Lengths in the plots are inches at our own type size of 8 points. A style with larger type makes
every height larger in proportion, and leaves less `room()` across the figure.
"""

import logging
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib.figure
import matplotlib.style
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from warpact.models.catalogue import MODELS
from warpact.plots.formats import file_content
from warpact.plots.palette import Palette
from warpact.plots.style_files import settings_of, with_installed_fonts
from warpact.support.errors import WarpactError
from warpact.support.text import listed

WIDTH = 7.5  # inches, as on a full page of PLoS ONE
TYPE_SIZE = 8  # points, as in style.mplstyle
POINTS_PER_INCH = 72
LINE_HEIGHT = 0.15  # inches for a line of text
SCREEN_DPI = 120
INK = "#333333"
COLOURS = {model: Palette([], {}).colour(model) for model in MODELS}
PAPERS_MARKS: dict[str, Any] = {
    "label": "the paper",
    "color": "black",
    "marker": "x",
    "ls": "",
    "ms": 3.5,
    "mew": 0.6,
    "zorder": 4,
}
MISSING_GLYPH = re.compile(r"Glyph (\d+) .*missing from")

log = logging.getLogger("warpact")


@dataclass(frozen=True)
class Look:
    settings: dict[str, Any]  # matplotlib's
    width: float
    palette: Palette
    titles: dict[str, str]  # of the user's own models


_current_look: ContextVar[Look | None] = ContextVar("look", default=None)


def check_look(style: str | None, colours: dict[str, str]) -> None:
    """Refuse a style that is missing or faulty, and a colour that matplotlib does not know."""
    settings_of(style)
    for model, colour in colours.items():
        if not is_color_like(colour) or str(colour).lower() == "none":
            raise WarpactError(
                f"figures.colours: {model} has {colour!r}, which is no colour. "
                'Give a name such as navy, or a code in quotes such as "#0072B2".'
            )


@contextmanager
def using_look(
    style: str | None, width: float, colours: dict[str, str], models: dict[str, str]
) -> Iterator[None]:
    """Plot and save figures in a user's look, and log a note on what its fonts lack.

    `style` is a matplotlib style's file or name, and `width` is in inches. `models` maps the
    names of the user's own models, in order, to their titles.
    """
    settings, missing_fonts = with_installed_fonts(settings_of(style))
    if missing_fonts:
        log.warning(
            f"Note: figures.style asks for {listed(missing_fonts, 'or')}, which is not installed. "
            "The figures use another font."
        )
    look = Look(settings, width, Palette(models, colours), dict(models))
    with _noting_missing_characters(), _entered(look):
        yield


@contextmanager
def styled() -> Iterator[None]:
    """Plot in the current look, whatever matplotlib's own settings are. Also a decorator."""
    with _entered(_look()):
        yield


def _look() -> Look:
    return _current_look.get() or Look(settings_of(None), WIDTH, Palette([], {}), {})


@contextmanager
def _entered(look: Look) -> Iterator[None]:
    token = _current_look.set(look)
    try:
        with matplotlib.style.context(["default", look.settings]):
            yield
    finally:
        _current_look.reset(token)


@contextmanager
def _noting_missing_characters() -> Iterator[None]:
    """Matplotlib warns each time that it meets such a character. We name them all once."""
    missing = set()
    show_warning = warnings.showwarning

    def collect(message: Warning | str, *details: Any, **more_details: Any) -> None:
        if glyph := MISSING_GLYPH.match(str(message)):
            missing.add(chr(int(glyph[1])))
        else:
            show_warning(message, *details, **more_details)

    with warnings.catch_warnings():
        warnings.filterwarnings("always", MISSING_GLYPH.pattern)
        warnings.showwarning = collect
        yield
    if missing:
        shown = [sign if sign.isprintable() else ascii(sign) for sign in sorted(missing)]
        log.warning(
            f"Note: the figures' font lacks the characters {' '.join(shown)}. Set figures.style "
            "to a style file whose font.family names a font that has them."
        )


def font_size(points: float) -> float:
    """A size of text that is `points` in our own style, and follows another style's font.size."""
    return float(points * rcParams["font.size"] / TYPE_SIZE)


def _magnification() -> float:
    """How many times as large as ours the style's type is."""
    labels = FontProperties(size=rcParams["axes.labelsize"]).get_size_in_points()
    return float(max(rcParams["font.size"], labels) / TYPE_SIZE)


def room() -> float:
    """The figure's width, as it would be if figure and type were scaled to our type size."""
    return _look().width / _magnification()


def columns_for(panels: int, least_width: float) -> int:
    """How many panels stand side by side. Fewer do if that fills the last row better."""
    most = max(1, int(room() / least_width))
    rows = max(1, ceil(panels / most))
    return max(1, ceil(panels / rows))


def text_width(text: str, size: float | str = "medium") -> float:
    """The width of the longest line of a plain text, in the units of `room()`."""
    font = FontProperties(size=size)
    points = [
        text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]
        for line in text.splitlines()
    ]
    return max(points, default=0) / POINTS_PER_INCH / _magnification()


def wrapped_to(
    text: str, width: float, size: float | str = "medium", lines: int | None = None
) -> str:
    """A plain text, wrapped to this width. If it takes more than `lines`, its end is cut off."""
    text = result = re.sub(r"\s+", " ", text, flags=re.ASCII).strip()
    # Below a few characters a line, textwrap has no room for its mark of a cut.
    while text_width(result, size) > width and (longest := _longest_line(result)) > 4:
        estimate = int(1.1 * longest * width / text_width(result, size))
        characters = max(4, min(longest - 1, estimate))
        result = textwrap.fill(text, characters, max_lines=lines, placeholder="…")
    return result


def _longest_line(text: str) -> int:
    return max(map(len, text.split("\n")))


def panels_in_rows(part: matplotlib.figure.FigureBase, count: int, columns: int) -> list[Axes]:
    """Panels that fill a figure, or a part of one, row by row."""
    grid = part.add_gridspec(ceil(count / columns), columns)
    return [part.add_subplot(grid[number]) for number in range(count)]


class Figure(matplotlib.figure.Figure):
    """A figure of the look's width, whose files carry no date and so repeat byte for byte."""

    def __init__(self, height: float) -> None:
        size = (_look().width, height * _magnification())
        super().__init__(figsize=size, layout="constrained")

    def save(self, path: Path) -> None:
        """Write a PDF, PNG, SVG or EPS file, as the path's extension says."""
        with styled():
            content = file_content(self, path.suffix.removeprefix("."))
        # We write the file ourselves, since matplotlib garbles the error of a full disk.
        path.write_bytes(content)

    def _repr_png_(self) -> bytes:
        """What a notebook shows. It knows matplotlib's figures only once pyplot is in use."""
        with styled(), matplotlib.rc_context({"savefig.dpi": SCREEN_DPI}):
            return file_content(self, "png")

    def legend_of_models(self, models: Iterable[str], *more: Line2D) -> None:
        """A legend above the figure: the models' markers, and then any `more`."""
        keys = [Line2D([], [], ls="", ms=5, label=title_of(name), **marks(name)) for name in models]
        self.legend_in_rows([*keys, *more], "outside upper center")

    def legend_in_rows(
        self, keys: Sequence[Any], place: Any, least_columns: int = 1, most_columns: int = 10
    ) -> None:
        """A legend of plain text in as many rows as it needs. The figure grows after the first."""
        size = rcParams["legend.fontsize"]
        spacing = 2 if room() > 5 else 0.8
        ems_beside_label = rcParams["legend.handlelength"] + rcParams["legend.handletextpad"]
        beside_label = (ems_beside_label + spacing) * TYPE_SIZE / POINTS_PER_INCH
        for key in keys:
            key.set_label(
                wrapped_to(
                    key.get_label(), room() / least_columns - beside_label - 0.1, size, lines=3
                )
            )

        # A legend fills its columns first, and we want it to read along its rows.
        for count in range(min(len(keys), most_columns), 0, -1):
            columns = [keys[first::count] for first in range(count)]
            texts = ["\n".join(key.get_label() for key in column) for column in columns]
            if sum(text_width(text, size) + beside_label for text in texts) < room() - 0.1:
                break
        handles = [key for column in columns for key in column]
        legend = self.legend(handles=handles, loc=place, ncols=len(columns), columnspacing=spacing)
        for label in legend.get_texts():
            label.set_parse_math(False)
        self.grow(1.15 * LINE_HEIGHT * max(text.count("\n") for text in texts))

    def write_notes(self, notes: Iterable[str]) -> None:
        """Write each note under the figure, which grows to hold them."""
        size = font_size(7.5)
        text = "\n".join(wrapped_to(note, room() - 0.2, size) for note in notes)
        if text:
            self.supxlabel(text, size=size, x=0.01, ha="left", parse_math=False)
            self.grow(0.9 * LINE_HEIGHT * (text.count("\n") + 1))

    def grow(self, height: float) -> None:
        self.set_figheight(self.get_figheight() + height * _magnification())


def title_of(model: str) -> str:
    """What a figure calls a model. A built-in one goes by its name."""
    return _look().titles.get(model, model)


def short_titles(
    models: Iterable[str], width: float, size: float | str
) -> tuple[list[str], list[str]]:
    """Labels for the models that fit this width, and notes that explain some of them.

    A title that needs more than two lines goes into a note, and the label is the model's name.
    """
    labels = []
    notes = []
    for model in models:
        label = wrapped_to(title_of(model), width, size)
        if label.count("\n") > 1 and title_of(model) != model:
            label = wrapped_to(model, width, size)
            notes.append(f"{model}: {title_of(model)}")
        labels.append(label)
    return labels, notes


def colour_of(model: str) -> str:
    return _look().palette.colour(model)


def wrapped(model: str) -> str:
    """A model's title on short lines, since a user's own may have any length."""
    return textwrap.fill(title_of(model), 22)


def marks(model: str) -> dict[str, Any]:
    """The colour and the marker of a model, as arguments of `plot`."""
    return {"color": colour_of(model), "marker": _look().palette.marker(model)}


def size_notes(*tables: pd.DataFrame) -> list[str]:
    """The distinct sentences that say where a model's networks were far from n and m."""
    columns = [table["size_note"].dropna() for table in tables if "size_note" in table]
    return list(dict.fromkeys(note for column in columns for note in column if note))


def whole_x_ticks(axes: Axes) -> None:
    """Put a few ticks on the x axis, at round whole numbers."""
    panel_width = room() * axes.get_position().width
    most = 5 if panel_width > 1.5 else 3
    axes.locator_params("x", nbins=most, steps=[1, 2, 4, 5, 10], integer=True)
