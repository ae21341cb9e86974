"""The figures of a fit: the ranking, and where each model misses."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from warpact.inference.ranking import groups, root_mean_square
from warpact.inference.result import Fit
from warpact.inference.summaries import SUMMARIES
from warpact.measures.catalogue import STATISTICS, STRUCTURE
from warpact.plots.rainclouds import rainclouds
from warpact.plots.style import Figure, colour_of, styled, wrapped
from warpact.reports.verdict import OFF

COLUMNS = 4
NEAREST = 3


@styled()
def ranking(fit: Fit) -> Figure:
    panels = groups(fit.ranking)
    heights = [len(rows) + 0.3 for rows in panels.values()]
    figure = Figure(height=0.6 + 0.3 * len(panels) + _line_height(fit, 0.28) * sum(heights))
    column = figure.subplots(len(panels), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    draws = fit.realizations if fit.measure != STRUCTURE else _misfits(fit)
    values = draws[fit.measure]
    by_ratio = fit.measure == STRUCTURE and values.min() > 0  # it spans orders of magnitude
    for axes, (title, rows) in zip(column, panels.items(), strict=True):
        rainclouds(axes, draws, fit.measure, list(rows["model"]), by_ratio)
        axes.set_title(title)
        labels = [_standing(row, fit.measure) for row in rows.itertuples()]
        right = axes.secondary_yaxis("right")
        right.set_ticks(range(len(rows)), labels)
        right.tick_params(length=0)
        right.spines["right"].set_visible(False)
        for line in np.flatnonzero(rows["model"] == fit.best):
            axes.axhspan(line - 0.62, line + 0.4, color="#FFF3D6", zorder=0)
            axes.set_title("shaded: rank 1", loc="right", size=7.5)
        axes.label_outer()
    if by_ratio:
        column[0].set_xlim(values.min() / 1.15, values.max() * 1.15)
    else:
        column[0].set_xlim(0, 1.1 * values.max() + 0.01)
    return figure


def _misfits(fit: Fit) -> pd.DataFrame:
    """One column of `fit.realizations`, without the work that the others take."""
    return pd.concat(
        pd.DataFrame({"model": name, STRUCTURE: root_mean_square(entry.gaps(entry.realizations))})
        for name, entry in fit.entries.items()
    )


def _standing(row: Any, measure: str) -> str:
    words = (
        f"probability {row.probability:.2f}" if measure == STRUCTURE else f"score {row.score:.3f}"
    )
    return f"{words},  p = {row.p_value:.2f}"


@styled()
def summaries(fit: Fit) -> Figure:
    """For the first models, how far each summary of their draws is from the network's."""
    models = list(next(iter(groups(fit.ranking).values()))["model"][:NEAREST])
    figure = Figure(height=1.1 + 0.15 * len(SUMMARIES))
    row = figure.subplots(1, len(models), sharex=True, sharey=True, squeeze=False)[0]
    for axes, model in zip(row, models, strict=True):
        entry, lines = fit.entries[model], np.arange(len(SUMMARIES))
        gaps = entry.gaps(entry.realizations)
        is_off = fit.summaries.loc[fit.summaries["model"] == model, "z"].abs().to_numpy() > OFF
        colours = np.where(is_off, "#B3300F", "#8A8A8A")
        axes.hlines(
            lines, *np.quantile(gaps, [0.025, 0.975], axis=0), list(colours), lw=3, alpha=0.35
        )
        axes.scatter(gaps.mean(axis=0), lines, 9, list(colours), zorder=3)
        axes.axvline(0, color="black", lw=0.9)
        axes.set_title(wrapped(model), parse_math=False)
        axes.set_xlabel("← too low    too high →")
        axes.locator_params("x", nbins=3)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="y")
    reach = np.abs(row[0].get_xlim()).max()
    row[0].set(xlim=(-reach, reach), ylim=(len(SUMMARIES) - 0.5, -0.5))
    row[0].set_yticks(range(len(SUMMARIES)), [summary.title for summary in SUMMARIES], size=7)
    handles = [
        Line2D([], [], color="black", label="the network"),
        Patch(color="#BBBBBB", label="the model: mean and central 95%"),
        Patch(color="#B3300F", label=f"off by over {OFF} standard deviations"),
    ]
    figure.legend(handles=handles, loc="outside upper center", ncols=3)
    return figure


def _line_height(fit: Fit, least: float) -> float:
    """Inches for each model, whose name may take several lines."""
    return max(least, 0.125 * max(wrapped(m).count("\n") + 1 for m in fit.ranking["model"]))


@styled()
def statistics(fit: Fit) -> Figure:
    measured = fit.statistics.dropna(subset="network")
    models, panels = list(fit.ranking["model"]), measured.groupby("statistic", sort=False)
    rows = ceil(len(panels) / COLUMNS)
    figure = Figure(height=0.3 + rows * (0.6 + _line_height(fit, 0.15) * len(models)))
    for i, (key, ranges) in enumerate(panels):
        axes = figure.add_subplot(rows, COLUMNS, i + 1)
        colours = list(map(colour_of, models))
        axes.hlines(range(len(models)), ranges["low"], ranges["high"], colours, lw=3, alpha=0.5)
        axes.scatter(ranges["median"], range(len(models)), 9, colours, zorder=3)
        axes.axvline(ranges["network"].iloc[0], color="black", lw=0.9)
        names = list(map(wrapped, models))
        axes.set_yticks(
            range(len(models)), [""] * len(names) if i % COLUMNS else names, parse_math=False
        )
        label = STATISTICS[key].label if key in STATISTICS else wrapped(str(key))
        axes.set_xlabel(label, parse_math=False)
        axes.set_ylim(len(models) - 0.5, -0.5)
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
    figure = Figure(
        height=0.8 + (1.25 + _line_height(fit, 0.15)) * ceil(len(fit.ranking) / COLUMNS)
    )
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
        axes.set_title(wrapped(model), parse_math=False)
        yield axes


def _legend(figure: Figure) -> None:
    network = Line2D([], [], color="black", label="the network")
    model = Patch(color="#BBBBBB", label="the model: median and central 95%")
    figure.legend(handles=[network, model], loc="outside upper center", ncols=2)
