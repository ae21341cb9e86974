"""The theory, as lines, over the simulations, as markers."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import INK, Figure, colour_of, marks, room, styled, whole_x_ticks

# More markers than this for each doubling of the degree would hide the line.
MARKERS_PER_DOUBLING = 3
THREE_PANELS_WIDTH = 5.5  # inches


@styled()
def plot(degree: pd.DataFrame, sweep: pd.DataFrame, points: pd.DataFrame) -> Figure:
    """`degree` and `sweep` are the theory's tables, and `points` is the table of Fig 4."""
    if room() >= THREE_PANELS_WIDTH:
        figure = Figure(height=2.8)
        panels = figure.subplot_mosaic([["degrees", "lcc", "clustering"]])
    else:
        figure = Figure(height=4.4)
        panels = figure.subplot_mosaic([["degrees", "degrees"], ["lcc", "clustering"]])
    _degrees(panels["degrees"], degree)
    _along_the_sweep(panels["lcc"], sweep, points, "lcc")
    _along_the_sweep(panels["clustering"], sweep, points, "clustering")
    panels["clustering"].set_yscale("log")
    figure.legend_of_models(degree["rule"].unique(), Line2D([], [], color=INK, label="theory"))
    return figure


def _degrees(axes: Axes, degree: pd.DataFrame) -> None:
    for rule, rows in degree.groupby("rule", sort=False):
        bins = np.floor(MARKERS_PER_DOUBLING * np.log2(rows["k"]))
        markers = rows.groupby(bins).first()
        axes.plot(markers["k"], markers["simulated"], ls="", **marks(rule))
        line = rows[rows["predicted"] > 0]
        axes.plot(line["k"], line["predicted"], color=colour_of(rule), lw=0.8)
    size = degree.iloc[0]
    axes.set(xscale="log", yscale="log", ylim=(0.5 / size["n"], 1.5))
    axes.set(xlabel="Degree $k$", ylabel="Share of degree $k$ or more")
    axes.set_title(f"n = {size['n']:,}, ⟨k⟩ = {size['mean_degree']:g}")


def _along_the_sweep(axes: Axes, sweep: pd.DataFrame, points: pd.DataFrame, metric: str) -> None:
    simulated = points[(points["sweep"] == "degree") & (points["metric"] == metric)]
    for rule, line in sweep.groupby("rule", sort=False):
        markers = simulated[simulated["rule"] == rule]
        axes.plot(markers["mean_degree"], markers["value"], ls="", **marks(rule))
        axes.plot(line["mean_degree"], line[metric], color=colour_of(rule), lw=0.8)
    axes.set(xlabel=STATISTICS["mean_degree"].label, ylabel=STATISTICS[metric].label)
    axes.set_title(f"n = {sweep['n'].iloc[0]:,}")
    whole_x_ticks(axes)
