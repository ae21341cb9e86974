"""Fig 4: the two sweeps, with one standard deviation as a band."""

from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import PAPERS_MARKS, Figure, colour_of, marks, styled, whole_x_ticks


class SweepAxes(NamedTuple):
    varied: str
    held: str


SWEEPS = {
    "degree": SweepAxes(varied="mean_degree", held="n"),
    "size": SweepAxes(varied="n", held="mean_degree"),
}
# These are the ranges of the paper's axes. Ours grow beyond them where the values do.
LEAST_RANGE = {"lcc": (0.5, 1), "clustering": (0, 0.35), "assortativity": (-0.2, 0.2)}


@styled()
def draw(points: pd.DataFrame) -> Figure:
    """A row of panels for each sweep. If there is a column `published`, it is drawn over ours."""
    figure = Figure(height=4.6)
    grid = figure.subplots(len(SWEEPS), len(LEAST_RANGE), sharey="col")
    for panels, (name, sweep) in zip(grid, SWEEPS.items(), strict=True):
        in_sweep = points[points["sweep"] == name]
        held_at = in_sweep[sweep.held].iloc[0]
        panels[0].set_title(f"{STATISTICS[sweep.held].symbol} = {held_at:,.10g}")
        for axes, metric in zip(panels, LEAST_RANGE, strict=True):
            _panel(axes, in_sweep[in_sweep["metric"] == metric], sweep.varied, metric)

    more_keys = []
    if "published" in points:
        more_keys.append(Line2D([], [], **PAPERS_MARKS))
    figure.legend_of_models(points["rule"].unique(), *more_keys)
    return figure


def _panel(axes: Axes, points: pd.DataFrame, varied: str, metric: str) -> None:
    for rule, curve in points.groupby("rule", sort=False):
        x = curve[varied]
        low = curve["value"] - curve["sd"]
        high = curve["value"] + curve["sd"]
        axes.fill_between(x, low, high, color=colour_of(rule), alpha=0.22, lw=0)
        axes.plot(x, curve["value"], **marks(rule))
        if "published" in curve:
            axes.plot(x, curve["published"], **PAPERS_MARKS)

    bottom, top = LEAST_RANGE[metric]
    axes.update_datalim([(0, bottom), (0, top)], updatex=False)
    axes.margins(y=0.02)
    axes.set(xlabel=STATISTICS[varied].label, ylabel=STATISTICS[metric].label)
    whole_x_ticks(axes)
    axes.grid(axis="y")
