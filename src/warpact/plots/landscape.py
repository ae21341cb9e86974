"""Maps of three statistics over SHRINK's exponents and closure, beside the real networks."""

from collections.abc import Sequence
from itertools import combinations
from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.plots.style import INK, Figure, marks, styled

# The statistics that are mapped, each with its colours.
COLOUR_MAPS = {"clustering": "magma_r", "assortativity": "RdBu", "modularity": "viridis_r"}
OUTLINED: dict[str, Any] = {"ls": "", "ms": 5.5, "mec": "black", "mew": 0.5, "zorder": 3}
REAL_MARKERS = "DP*Xph<>"
LEGEND_COLUMNS = 4


@styled()
def draw(points: pd.DataFrame, real: pd.DataFrame, titles: Sequence[tuple[str, str]]) -> Figure:
    """`real` is Table 1, in which a network that is not available has no numbers."""
    real = real.dropna(subset="n")
    more_legend_rows = len(real) // LEGEND_COLUMNS
    figure = Figure(height=8.2 + 0.15 * more_legend_rows)
    top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=[2.15, 1]).flat
    _maps(top, points, real)
    _planes(bottom, points, real)
    title_of = dict(titles)
    _legend(figure, [title_of[network] for network in real["network"]])
    return figure


def _maps(part: SubFigure, points: pd.DataFrame, real: pd.DataFrame) -> None:
    """A row for each statistic: a map for each closure, and then their colour bar."""
    closures = sorted(points["closure"].unique())
    widths = [1.0] * len(closures) + [0.45]
    grid = part.subplots(len(COLOUR_MAPS), len(widths), width_ratios=widths)
    for panels, statistic in zip(grid, COLOUR_MAPS, strict=True):
        *maps, bar = panels
        scale = _scale(statistic, pd.concat([points[statistic], real[statistic]]))
        for axes, closure in zip(maps, closures, strict=True):
            _map(axes, points[points["closure"] == closure], statistic, scale)
            if closure == 0:
                _mark_the_rules(axes)
        _colour_bar(bar, statistic, scale, real)

    *top_maps, _ = grid[0]
    for axes, closure in zip(top_maps, closures, strict=True):
        axes.set_title(f"closure {closure:g}", loc="center")
    size = points.iloc[0]
    _heading(part, f"a   SHRINK at n = {size['n']:,.0f} and ⟨k⟩ = {size['mean_degree']:g}")


def _scale(statistic: str, values: pd.Series) -> Normalize:
    """Mixing is centred on 0. The margin keeps a scale from having no length."""
    if statistic == "assortativity":
        values = pd.concat([values, -values])
    return Normalize(values.min() - 0.005, values.max() + 0.005)


def _map(axes: Axes, points: pd.DataFrame, statistic: str, scale: Normalize) -> None:
    table = points.pivot(index="beta", columns="alpha", values=statistic)
    axes.pcolormesh(table.columns, table.index, table, cmap=COLOUR_MAPS[statistic], norm=scale)
    axes.set(aspect=1, xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlabel=r"$\alpha$", ylabel=r"$\beta$")
    axes.label_outer()


def _mark_the_rules(axes: Axes) -> None:
    for rule, (alpha, beta) in RULES.items():
        axes.plot(alpha, beta, **marks(rule), **OUTLINED)


def _colour_bar(axes: Axes, statistic: str, scale: Normalize, real: pd.DataFrame) -> None:
    """The bar fills the right quarter. Each real network stands to its left, at its value."""
    bar_left = 0.75
    edges = scale.inverse(np.linspace(0, 1, 129))
    shades = edges[:-1, np.newaxis]
    axes.pcolormesh([bar_left, 1], edges, shades, cmap=COLOUR_MAPS[statistic], rasterized=True)
    for number, value in enumerate(real[statistic]):
        x = 0.7 * (number + 0.5) / len(real)
        axes.plot([x, bar_left], [value, value], color=INK, lw=0.4)
        axes.plot(x, value, clip_on=False, **_real_marks(number))
    axes.set(xlim=(0, 1), xticks=[], ylim=(edges[0], edges[-1]), ylabel=STATISTICS[statistic].label)
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    axes.spines[:].set_visible(False)


def _planes(part: SubFigure, points: pd.DataFrame, real: pd.DataFrame) -> None:
    """A panel for each pair of statistics."""
    pairs = list(combinations(COLOUR_MAPS, 2))
    panels = part.subplots(1, len(pairs))
    for axes, (x, y) in zip(panels, pairs, strict=True):
        _plane(axes, points, real, x, y)
    shades, closures = panels[0].get_legend_handles_labels()
    part.legend(shades, closures, loc="outside right center", title="closure", markerscale=1.8)
    _heading(part, "b   The same points, among the real networks")


def _plane(axes: Axes, points: pd.DataFrame, real: pd.DataFrame, x: str, y: str) -> None:
    for closure, rows in points.groupby("closure"):
        colour = colormaps["RdPu"](0.3 + 0.65 * closure)
        axes.plot(rows[x], rows[y], "o", ms=2.5, color=colour, label=f"{closure:g}")
    without_closure = points[points["closure"] == 0].set_index(["alpha", "beta"])
    for rule, exponents in RULES.items():
        point = without_closure.loc[exponents]
        axes.plot(point[x], point[y], **marks(rule), **OUTLINED)
    for number, network in enumerate(real.to_dict("records")):
        axes.plot(network[x], network[y], **_real_marks(number))
    axes.set(xlabel=STATISTICS[x].label, ylabel=STATISTICS[y].label)
    axes.locator_params(nbins=5)


def _legend(figure: Figure, real_titles: list[str]) -> None:
    keys = [Line2D([], [], label=rule, **marks(rule), **OUTLINED) for rule in RULES]
    for number, title in enumerate(real_titles):
        # Between two dollar signs, matplotlib would take a user's title for a formula.
        label = shorten(title, 32, placeholder="…").replace("$", r"\$")
        keys.append(Line2D([], [], label=label, **_real_marks(number)))
    # A legend fills its columns first, and we want it to read along its rows.
    by_column = []
    for column in range(LEGEND_COLUMNS):
        by_column += keys[column::LEGEND_COLUMNS]
    figure.legend(handles=by_column, loc="outside lower center", ncols=LEGEND_COLUMNS)


def _heading(part: SubFigure, text: str) -> None:
    part.suptitle(text, x=0.01, ha="left", size=9)


def _real_marks(number: int) -> dict[str, Any]:
    """The marker of a real network. Once all shapes are taken, they come again in white."""
    marker = REAL_MARKERS[number % len(REAL_MARKERS)]
    colour = INK if number < len(REAL_MARKERS) else "white"
    style = OUTLINED | {"marker": marker, "color": colour}
    if marker == "*":
        style["ms"] = 8  # a star looks smaller than the other shapes
    return style
