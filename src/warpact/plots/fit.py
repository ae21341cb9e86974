"""The figures of a fit: the ranking, and where each model misses."""

from collections.abc import Iterator
from math import ceil

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from warpact.inference.ranking import KINDS
from warpact.inference.result import Fit
from warpact.measures.catalogue import STATISTICS
from warpact.plots.rainclouds import rainclouds
from warpact.plots.style import Figure, colour_of, short_name, styled

COLUMNS = 4


@styled()
def ranking(fit: Fit) -> Figure:
    kinds = [
        (kind, rows) for kind in KINDS if len(rows := fit.ranking[fit.ranking["kind"] == kind])
    ]
    heights = [len(rows) + 0.3 for _, rows in kinds]
    figure = Figure(height=0.6 + 0.3 * len(kinds) + 0.3 * sum(heights))
    column = figure.subplots(len(kinds), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    for axes, (kind, rows) in zip(column, kinds, strict=True):
        rainclouds(axes, fit.realizations, fit.measure, list(rows["model"]))
        axes.set_title(KINDS[kind])
        p_values = axes.secondary_yaxis("right")
        p_values.set_ticks(range(len(rows)), [f"p = {p:.3f}" for p in rows["p_value"]])
        p_values.tick_params(length=0)
        p_values.spines["right"].set_visible(False)
        axes.label_outer()
    column[0].set_xlim(0, min(1.1 * fit.realizations[fit.measure].max() + 0.01, 1.01))
    return figure


@styled()
def statistics(fit: Fit) -> Figure:
    models, panels = list(fit.ranking["model"]), fit.statistics.groupby("statistic", sort=False)
    rows = ceil(len(panels) / COLUMNS)
    figure = Figure(height=0.3 + rows * (0.6 + 0.15 * len(models)))
    for i, (key, ranges) in enumerate(panels):
        axes = figure.add_subplot(rows, COLUMNS, i + 1)
        colours = list(map(colour_of, models))
        axes.hlines(range(len(models)), ranges["low"], ranges["high"], colours, lw=3, alpha=0.5)
        axes.scatter(ranges["median"], range(len(models)), 9, colours, zorder=3)
        axes.axvline(ranges["network"].iloc[0], color="black", lw=0.9)
        names = list(map(short_name, models))
        axes.set_yticks(
            range(len(models)), [""] * len(names) if i % COLUMNS else names, parse_math=False
        )
        axes.set(xlabel=STATISTICS[key].label, ylim=(len(models) - 0.5, -0.5))
        axes.locator_params("x", nbins=3)
        axes.grid(axis="y")
    _legend(figure)
    return figure


@styled()
def degrees(fit: Fit) -> Figure:
    figure = _for_panels(fit, "Degree $k$", "Share of degree $k$ or more")
    for axes in _panels(figure, fit.degrees, "k"):
        axes.set(xscale="log", yscale="log", ylim=(0.5 / fit.n, 1.5))
        axes.set_xlim(0.9, max(1.1 * fit.degrees["k"].max(), 11))
    return figure


@styled()
def distances(fit: Fit) -> Figure:
    figure = _for_panels(fit, "Distance $d$", "Share of pairs")
    own = fit.distances[fit.distances["network"] > 0]
    for axes in _panels(figure, fit.distances, "d"):
        # One model with long paths should not squeeze all the panels.
        axes.set_xlim(0.5, min(fit.distances["d"].max(), 2 * own["d"].max()) + 0.5)
        axes.locator_params("x", nbins=5, integer=True, min_n_ticks=1)
    return figure


def _for_panels(fit: Fit, x: str, y: str) -> Figure:
    figure = Figure(height=0.8 + 1.4 * ceil(len(fit.ranking) / COLUMNS))
    figure.supxlabel(x, size=8)
    figure.supylabel(y, size=8)
    _legend(figure)
    return figure


def _panels(figure: Figure, table: pd.DataFrame, x: str) -> Iterator[Axes]:
    models = table.groupby("model", sort=False)
    rows, columns, first = ceil(len(models) / COLUMNS), min(len(models), COLUMNS), None
    for i, (model, curve) in enumerate(models, start=1):
        axes = figure.add_subplot(rows, columns, i, sharey=first)
        first = first or axes
        colour = colour_of(model)
        axes.fill_between(curve[x], curve["low"], curve["high"], color=colour, alpha=0.35, lw=0)
        axes.plot(curve[x], curve["median"], color=colour)
        axes.plot(curve[x], curve["network"], color="black", lw=0.9)
        axes.set_title(short_name(model), parse_math=False)
        yield axes


def _legend(figure: Figure) -> None:
    network = Line2D([], [], color="black", label="the network")
    model = Patch(color="#BBBBBB", label="the model: median and central 95%")
    figure.legend(handles=[network, model], loc="outside upper center", ncols=2)
