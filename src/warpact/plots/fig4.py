"""Fig 4: the two sweeps, with one standard deviation as a band."""

from math import ceil
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import (
    PAPERS_MARKS,
    Figure,
    colour_of,
    columns_for,
    marks,
    panels_in_rows,
    room,
    size_notes,
    styled,
    whole_x_ticks,
    wrapped_to,
)


class SweepAxes(NamedTuple):
    varied: str
    held: str


SWEEPS = {
    "degree": SweepAxes(varied="mean_degree", held="n"),
    "size": SweepAxes(varied="n", held="mean_degree"),
}
# These are the ranges of the paper's axes. Ours grow beyond them where the values do.
LEAST_RANGE = {"lcc": (0.5, 1), "clustering": (0, 0.35), "assortativity": (-0.2, 0.2)}
PANEL_WIDTH = 1.75  # inches, at least
LABEL_HEIGHT = 1.4  # A longer label of a y axis is wrapped.


@styled()
def plot(points: pd.DataFrame) -> Figure:
    """A panel for each sweep and statistic. A column `published` is plotted over our values."""
    metrics = list(points["metric"].unique())
    fits_in_a_row = len(metrics) * PANEL_WIDTH <= room()
    arrange = _a_row_for_each_sweep if fits_in_a_row else _a_pair_for_each_statistic
    figure, panels_of = arrange(metrics)
    for metric, panels in panels_of.items():
        for axes, (name, sweep) in zip(panels, SWEEPS.items(), strict=True):
            shown = points[(points["sweep"] == name) & (points["metric"] == metric)]
            _panel(axes, shown, sweep.varied, metric)
            if metric == metrics[0] or not fits_in_a_row:
                held_at = shown[sweep.held].iloc[0]
                axes.set_title(f"{STATISTICS[sweep.held].symbol} = {held_at:,.10g}")

    more_keys = []
    if "published" in points:
        more_keys.append(Line2D([], [], **PAPERS_MARKS))
    figure.legend_of_models(points["rule"].unique(), *more_keys)
    figure.write_notes(size_notes(points))
    return figure


def _a_row_for_each_sweep(metrics: list[str]) -> tuple[Figure, dict[str, list[Axes]]]:
    """The paper's arrangement."""
    figure = Figure(height=4.6)
    grid = figure.subplots(len(SWEEPS), len(metrics), sharey="col", squeeze=False)
    panels_of = dict(zip(metrics, grid.T.tolist(), strict=True))
    for metric, panels in panels_of.items():
        for axes in panels:
            axes.set_ylabel(STATISTICS[metric].label)
    return figure, panels_of


def _a_pair_for_each_statistic(metrics: list[str]) -> tuple[Figure, dict[str, list[Axes]]]:
    """The two sweeps of a statistic stand side by side, and share their y axis."""
    pairs_in_a_row = columns_for(len(metrics), 2 * PANEL_WIDTH)
    figure = Figure(height=0.3 + 1.85 * ceil(len(metrics) / pairs_in_a_row))
    panels = panels_in_rows(figure, 2 * len(metrics), 2 * pairs_in_a_row)
    panels_of = {}
    for metric, left, right in zip(metrics, panels[::2], panels[1::2], strict=True):
        left.set_ylabel(wrapped_to(STATISTICS[metric].label, LABEL_HEIGHT))
        right.sharey(left)
        right.tick_params(labelleft=False)
        panels_of[metric] = [left, right]
    return figure, panels_of


def _panel(axes: Axes, points: pd.DataFrame, varied: str, metric: str) -> None:
    for rule, curve in points.groupby("rule", sort=False):
        x = curve[varied]
        low = curve["value"] - curve["sd"]
        high = curve["value"] + curve["sd"]
        axes.fill_between(x, low, high, color=colour_of(rule), alpha=0.22, lw=0)
        axes.plot(x, curve["value"], **marks(rule))
        if "published" in curve:
            axes.plot(x, curve["published"], **PAPERS_MARKS)

    if metric in LEAST_RANGE:
        bottom, top = LEAST_RANGE[metric]
        axes.update_datalim([(0, bottom), (0, top)], updatex=False)
    axes.margins(y=0.02)
    axes.set_xlabel(STATISTICS[varied].label)
    whole_x_ticks(axes)
    axes.grid(axis="y")
