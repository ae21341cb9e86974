"""Maps of three statistics over SHRINK's exponents and closure, beside the real networks."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import RULES
from warpact.plots.style import INK, Figure, marks, styled

COLOUR_MAPS = {"clustering": "magma_r", "assortativity": "RdBu", "modularity": "viridis_r"}
PLANES = [
    ("clustering", "assortativity"),
    ("clustering", "modularity"),
    ("assortativity", "modularity"),
]
OUTLINED: dict[str, Any] = {"ls": "", "ms": 5.5, "mec": "black", "mew": 0.5, "zorder": 3}
REAL_MARKERS = "DP*Xph<>"
LEGEND_COLUMNS = 4


@styled()
def draw(points: pd.DataFrame, real: pd.DataFrame, titles: Sequence[tuple[str, str]]) -> Figure:
    real = real.dropna(subset="n").reset_index()  # the other networks are not available
    figure = Figure(height=8.2 + 0.15 * (len(real) // LEGEND_COLUMNS))
    top, bottom = figure.subfigures(2, 1, squeeze=False, height_ratios=[2.15, 1]).flat
    closures = sorted(points["closure"].unique())
    grid = top.subplots(3, len(closures) + 1, width_ratios=[*[1] * len(closures), 0.45])
    for (*maps, key), name in zip(grid, COLOUR_MAPS, strict=True):
        scale = _scale(name, pd.concat([points[name], real[name]]))
        for axes, closure in zip(maps, closures, strict=True):
            _map(axes, points[points["closure"] == closure], name, scale)
        _key(key, name, scale, real)
    for axes, closure in zip(grid[0], closures, strict=False):
        axes.set_title(f"closure {closure:g}", loc="center")
    n, mean_degree = points.iloc[0][["n", "mean_degree"]]
    _heading(top, f"a   SHRINK at n = {n:,.0f} and ⟨k⟩ = {mean_degree:g}")

    planes = bottom.subplots(1, len(PLANES))
    for axes, (x, y) in zip(planes, PLANES, strict=True):
        _plane(axes, points, real, x, y)
    shades, labels = planes[0].get_legend_handles_labels()
    bottom.legend(shades, labels, loc="outside right center", title="closure", markerscale=1.8)
    _heading(bottom, "b   The same points, among the real networks")

    handles = [Line2D([], [], label=rule, **marks(rule), **OUTLINED) for rule in RULES]
    for number, network in enumerate(real["network"]):
        title = shorten(dict(titles)[network], 32, placeholder="…").replace("$", r"\$")
        handles.append(Line2D([], [], label=title, **_real_marks(number)))
    columns = range(LEGEND_COLUMNS)  # a legend fills its columns first, and we want rows
    in_rows = [handle for column in columns for handle in handles[column::LEGEND_COLUMNS]]
    figure.legend(handles=in_rows, loc="outside lower center", ncols=LEGEND_COLUMNS)
    return figure


def _heading(part: Any, text: str) -> None:
    part.suptitle(text, x=0.01, ha="left", size=9)


def _real_marks(number: int) -> dict[str, Any]:
    turn, place = divmod(number, len(REAL_MARKERS))
    size = 8 if REAL_MARKERS[place] == "*" else 5.5
    return OUTLINED | {"marker": REAL_MARKERS[place], "ms": size, "color": "w" if turn else INK}


def _scale(name: str, values: pd.Series) -> Normalize:
    """Mixing is centred on 0. The margin keeps a scale from having no length."""
    if name == "assortativity":
        values = pd.concat([values, -values])
    return Normalize(values.min() - 0.005, values.max() + 0.005)


def _map(axes: Axes, points: pd.DataFrame, name: str, scale: Normalize) -> None:
    table = points.pivot(index="beta", columns="alpha", values=name)
    axes.pcolormesh(table.columns, table.index, table, cmap=COLOUR_MAPS[name], norm=scale)
    if not points["closure"].any():
        for rule, (alpha, beta) in RULES.items():
            axes.plot(alpha, beta, **marks(rule), **OUTLINED)
    axes.set(aspect=1, xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlabel=r"$\alpha$", ylabel=r"$\beta$")
    axes.label_outer()


def _key(axes: Axes, name: str, scale: Normalize, real: pd.DataFrame) -> None:
    """A colour bar, with each real network at its value."""
    levels = scale.inverse(np.linspace(0, 1, 129))
    axes.pcolormesh([0.75, 1], levels, levels[:-1, None], cmap=COLOUR_MAPS[name], rasterized=True)
    for number, value in enumerate(real[name]):
        x = 0.7 * (number + 0.5) / len(real)
        axes.plot([x, 0.75], [value, value], color=INK, lw=0.4)
        axes.plot(x, value, clip_on=False, **_real_marks(number))
    axes.set(xlim=(0, 1), xticks=[], ylim=levels[[0, -1]], ylabel=STATISTICS[name].label)
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    axes.spines[:].set_visible(False)


def _plane(axes: Axes, points: pd.DataFrame, real: pd.DataFrame, x: str, y: str) -> None:
    for closure, rows in points.groupby("closure"):
        colour = colormaps["RdPu"](0.3 + 0.65 * closure)
        axes.plot(rows[x], rows[y], "o", ms=2.5, color=colour, label=f"{closure:g}")
    plain = points[points["closure"] == 0].set_index(["alpha", "beta"])
    for rule, exponents in RULES.items():
        axes.plot(*plain.loc[exponents, [x, y]], **marks(rule), **OUTLINED)
    for number, place in enumerate(real[[x, y]].to_numpy()):
        axes.plot(*place, **_real_marks(number))
    axes.set(xlabel=STATISTICS[x].label, ylabel=STATISTICS[y].label)
    axes.locator_params(nbins=5)
