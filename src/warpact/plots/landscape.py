"""Maps of three statistics over SHRINK's exponents and closure, beside the real networks."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.plots.style import (
    INK,
    Figure,
    font_size,
    marks,
    panels_in_rows,
    room,
    styled,
    wrapped_to,
)

# The statistics that are mapped, each with its colours.
COLOUR_MAPS = {"clustering": "magma_r", "assortativity": "RdBu", "modularity": "viridis_r"}
OUTLINED: dict[str, Any] = {"ls": "", "ms": 5.5, "mec": "black", "mew": 0.5, "zorder": 3}
REAL_MARKERS = "DP*Xph<>"
LEGEND_COLUMNS = 4
# From this width in inches, the colour bars stand beside the maps, and the planes in one row.
FULL_WIDTH = 6


@styled()
def plot(points: pd.DataFrame, real: pd.DataFrame, titles: Sequence[tuple[str, str]]) -> Figure:
    """`real` is Table 1, whose networks are marked if they have all the mapped statistics."""
    real = real.dropna(subset=list(COLOUR_MAPS))
    # The maps are square, and so their height follows from their number.
    map_width = room() / points["closure"].nunique()
    heights = [5.5, 2.55] if _is_wide() else [3.3 + 3 * min(map_width - 0.2, 1.3), 3.3]
    figure = Figure(height=sum(heights))
    top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=heights).flat
    _maps(top, points, real)
    _planes(bottom, points, real)
    title_of = dict(titles)
    _legend(figure, [title_of[network] for network in real["network"]])
    return figure


def _is_wide() -> bool:
    return room() >= FULL_WIDTH


def _maps(part: SubFigure, points: pd.DataFrame, real: pd.DataFrame) -> None:
    """A row for each statistic: a map for each closure, and then their colour bar."""
    closures = sorted(points["closure"].unique())
    rows = _rows_of_maps(part, len(closures))
    for (*maps, bar), statistic in zip(rows, COLOUR_MAPS, strict=True):
        scale = _scale(statistic, pd.concat([points[statistic], real[statistic]]))
        for axes, closure in zip(maps, closures, strict=True):
            _map(axes, points[points["closure"] == closure], statistic, scale)
            if closure == 0:
                _mark_the_rules(axes)
        _colour_bar(bar, statistic, scale, real)

    *top_maps, _ = rows[0]
    for axes, closure in zip(top_maps, closures, strict=True):
        space = " " if _is_wide() else "\n"
        axes.set_title(f"closure{space}{closure:g}", loc="center")
    for first_map, *_ in rows:
        first_map.set_ylabel(r"$\beta$")
        first_map.tick_params(labelleft=True)
    *bottom_maps, _ = rows[-1]
    for axes in bottom_maps:
        axes.set_xlabel(r"$\alpha$")
        axes.tick_params(labelbottom=True)
    size = points.iloc[0]
    _heading(part, "a", f"SHRINK at n = {size['n']:,.0f} and ⟨k⟩ = {size['mean_degree']:g}")


def _rows_of_maps(part: SubFigure, count: int) -> list[list[Axes]]:
    """For each statistic, `count` panels for maps, and one for the bar beside or under them."""
    if _is_wide():
        widths = [1.0] * count + [0.45]
        return list(map(list, part.subplots(len(COLOUR_MAPS), len(widths), width_ratios=widths)))
    heights = [1, 0.55] * len(COLOUR_MAPS)
    cells = part.add_gridspec(len(heights), count, height_ratios=heights, hspace=0)
    rows = []
    for row in range(0, len(heights), 2):
        maps = [part.add_subplot(cells[row, column]) for column in range(count)]
        rows.append([*maps, part.add_subplot(cells[row + 1, :])])
    return rows


def _scale(statistic: str, values: pd.Series) -> Normalize:
    """Mixing is centred on 0. The margin keeps a scale from having no length."""
    if statistic == "assortativity":
        values = pd.concat([values, -values])
    return Normalize(values.min() - 0.005, values.max() + 0.005)


def _map(axes: Axes, points: pd.DataFrame, statistic: str, scale: Normalize) -> None:
    table = points.pivot(index="beta", columns="alpha", values=statistic)
    axes.pcolormesh(table.columns, table.index, table, cmap=COLOUR_MAPS[statistic], norm=scale)
    axes.set(aspect=1, xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    axes.tick_params(labelleft=False, labelbottom=False)


def _mark_the_rules(axes: Axes) -> None:
    for rule, (alpha, beta) in RULES.items():
        axes.plot(alpha, beta, **marks(rule), **OUTLINED)


def _colour_bar(axes: Axes, statistic: str, scale: Normalize, real: pd.DataFrame) -> None:
    """The bar fills a quarter of the panel. Each real network stands off it, at its value."""
    bar_side = 0.75
    edges = scale.inverse(np.linspace(0, 1, 129))
    shades = edges[:-1, np.newaxis]
    # We plot an upright bar. For one that lies, x and y change places.
    swap = Affine2D() if _is_wide() else Affine2D.from_values(0, 1, 1, 0, 0, 0)
    where = swap + axes.transData
    colours = COLOUR_MAPS[statistic]
    axes.pcolormesh([bar_side, 1], edges, shades, cmap=colours, rasterized=True, transform=where)
    for number, value in enumerate(real[statistic]):
        x = 0.7 * (number + 0.5) / len(real)
        axes.plot([x, bar_side], [value, value], color=INK, lw=0.4, transform=where)
        axes.plot(x, value, clip_on=False, transform=where, **_real_marks(number))

    limits = (edges[0], edges[-1])
    label = STATISTICS[statistic].label
    if _is_wide():
        axes.set(xlim=(0, 1), xticks=[], ylim=limits, ylabel=label)
        axes.yaxis.tick_right()
        axes.yaxis.set_label_position("right")
    else:
        axes.set(ylim=(1, 0), yticks=[], xlim=limits, xlabel=label)
    axes.spines[:].set_visible(False)


def _planes(part: SubFigure, points: pd.DataFrame, real: pd.DataFrame) -> None:
    """A panel for each pair of statistics."""
    pairs = list(combinations(COLOUR_MAPS, 2))
    panels = panels_in_rows(part, len(pairs), columns=len(pairs) if _is_wide() else 2)
    for axes, (x, y) in zip(panels, pairs, strict=True):
        _plane(axes, points, real, x, y)
    shades, closures = panels[0].get_legend_handles_labels()
    # In two rows, the legend takes the place of a fourth panel.
    place: Any = "outside right center" if _is_wide() else (0.65, 0.1)
    part.legend(shades, closures, loc=place, title="closure", markerscale=1.8)
    _heading(part, "b", "The same points, among the real networks")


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
    axes.locator_params(nbins=5 if _is_wide() else 3)


def _legend(figure: Figure, real_titles: list[str]) -> None:
    keys = [Line2D([], [], label=rule, **marks(rule), **OUTLINED) for rule in RULES]
    for number, title in enumerate(real_titles):
        keys.append(Line2D([], [], label=title, **_real_marks(number)))
    figure.legend_in_rows(
        keys, "outside lower center", least_columns=2, most_columns=LEGEND_COLUMNS
    )


def _heading(part: SubFigure, letter: str, text: str) -> None:
    size = font_size(9)
    part.suptitle(
        f"{letter}   {wrapped_to(text, room() - 0.45, size)}", x=0.01, ha="left", size=size
    )


def _real_marks(number: int) -> dict[str, Any]:
    """The marker of a real network. Once all shapes are taken, they come again in white."""
    marker = REAL_MARKERS[number % len(REAL_MARKERS)]
    colour = INK if number < len(REAL_MARKERS) else "white"
    style = OUTLINED | {"marker": marker, "color": colour}
    if marker == "*":
        style["ms"] = 8  # a star looks smaller than the other shapes
    return style
