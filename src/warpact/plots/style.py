"""The look that all figures share."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.figure
import matplotlib.style
from matplotlib.lines import Line2D

WIDTH = 7.5
INK = "#333333"
# The four rules keep the paper's colours and markers.
COLOURS = {
    "KK": "#8FBA42",
    "KR": "#EB8A45",
    "KI": "#66B8E4",
    "RR": "#A0A0A0",
    "ER": "#5B6C8F",
    "GNP": "#8D9BB8",
    "BA": "#A064B0",
    "WS": "#2E9C8F",
    "COPY": "#C9A227",
    "HK": "#D1607A",
    "REWIRE": "#8C6D4F",
    "SBM": "#3D7ABF",
}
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
        """By way of memory, since matplotlib garbles the error of a full disk."""
        undated = {"CreationDate": None} if path.suffix == ".pdf" else None
        with styled():
            self.savefig(content := BytesIO(), format=path.suffix[1:], metadata=undated)
        path.write_bytes(content.getvalue())

    def legend_of_rules(self, rules: Iterable[str], *more: Line2D) -> None:
        handles = [Line2D([], [], ls="", ms=5, label=rule, **marks(rule)) for rule in rules]
        handles += more
        self.legend(handles=handles, loc="outside upper center", ncols=len(handles))


def colour_of(model: str) -> str:
    return COLOURS.get(model, INK)


def short_name(model: str) -> str:
    """A user's own model may have a name of any length."""
    return textwrap.shorten(model, 24, placeholder="…")


def marks(rule: str) -> dict[str, Any]:
    return {"color": COLOURS[rule], "marker": MARKERS[rule]}
