"""The look that all figures share."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib.figure
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from warpact.models.catalogue import MODELS

WIDTH = 7.5  # inches, as on a full page of PLoS ONE
INK = "#333333"
# Models take these in the order of their declarations. The first four are the paper's.
PALETTE = """
    #8FBA42 #EB8A45 #66B8E4 #A0A0A0 #5B6C8F #8D9BB8 #A064B0 #2E9C8F #C9A227 #D1607A
    #C2491D #3F8F3F #7A4FA3 #2A6FB0 #8C6D4F #4D4D66 #E08FB5 #6F8F1F #1F8FA8 #B0894F
""".split()  # noqa: SIM905
COLOURS = dict(zip(MODELS, cycle(PALETTE)))
MARKERS = {"KK": "^", "KR": "v", "KI": "s", "RR": "o"}
PAPERS_MARKS: dict[str, Any] = {
    "label": "the paper",
    "color": "black",
    "marker": "x",
    "ls": "",
    "ms": 3.5,
    "mew": 0.6,
    "zorder": 4,
}


@contextmanager
def styled() -> Iterator[None]:
    """Draw in our style, whatever the user's own settings. Also a decorator."""
    with matplotlib.style.context(["default", Path(__file__).with_suffix(".mplstyle")]):
        yield


class Figure(matplotlib.figure.Figure):
    """A figure of the page's width, whose files carry no date and so repeat byte for byte."""

    def __init__(self, height: float) -> None:
        super().__init__(figsize=(WIDTH, height))

    def save(self, path: Path) -> None:
        """Write a PDF or a PNG, as the path's extension says."""
        file_format = path.suffix.removeprefix(".")
        undated = {"CreationDate": None} if file_format == "pdf" else None
        # We write the file ourselves, since matplotlib garbles the error of a full disk.
        content = BytesIO()
        with styled():
            self.savefig(content, format=file_format, metadata=undated)
        path.write_bytes(content.getvalue())

    def legend_of_rules(self, rules: Iterable[str], *more: Line2D) -> None:
        """One line of keys above the figure: the rules' markers, and then any `more`."""
        handles = [Line2D([], [], ls="", ms=5, label=rule, **marks(rule)) for rule in rules]
        handles += more
        self.legend(handles=handles, loc="outside upper center", ncols=len(handles))


def colour_of(model: str) -> str:
    """A user's own model has no colour declared, and is drawn in ink."""
    return COLOURS.get(model, INK)


def wrapped(model: str) -> str:
    """A user's own model may have a name of any length."""
    return textwrap.fill(model, 22)


def marks(rule: str) -> dict[str, Any]:
    """The colour and the marker of one of the paper's rules, as arguments of `plot`."""
    return {"color": COLOURS[rule], "marker": MARKERS[rule]}


def whole_x_ticks(axes: Axes) -> None:
    """Put a few ticks on the x axis, at round whole numbers."""
    axes.locator_params("x", nbins=5, steps=[1, 2, 4, 5, 10], integer=True)
