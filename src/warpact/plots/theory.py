"""The theory, as lines, over the simulations, as markers."""

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from warpact.measures.catalogue import STATISTICS
from warpact.plots.style import COLOURS, INK, Figure, marks, styled


@styled()
def draw(degree: pd.DataFrame, sweep: pd.DataFrame, points: pd.DataFrame) -> Figure:
    figure = Figure(height=2.8)
    left, *right = figure.subplots(1, 3)
    for rule, rows in degree.groupby("rule", sort=False):
        # Three markers for each doubling of the degree: more would hide the line.
        shown = rows.groupby(np.floor(3 * np.log2(rows["k"]))).first()
        left.plot(shown["k"], shown["simulated"], ls="", **marks(rule))
        line = rows[rows["predicted"] > 0]
        left.plot(line["k"], line["predicted"], color=COLOURS[rule], lw=0.8)
    n, mean_degree = degree.iloc[0][["n", "mean_degree"]]
    left.set(xscale="log", yscale="log", ylim=(0.5 / n, 1.5), xlabel="Degree $k$")
    left.set(ylabel="Share of degree $k$ or more", title=f"n = {n:,}, ⟨k⟩ = {mean_degree:g}")

    for axes, metric in zip(right, ["lcc", "clustering"], strict=True):
        simulated = points[(points["sweep"] == "degree") & (points["metric"] == metric)]
        for rule, rows in simulated.groupby("rule", sort=False):
            axes.plot(rows["mean_degree"], rows["value"], ls="", **marks(rule))
            line = sweep[sweep["rule"] == rule]
            axes.plot(line["mean_degree"], line[metric], color=COLOURS[rule], lw=0.8)
        axes.set(xlabel=STATISTICS["mean_degree"].label, ylabel=STATISTICS[metric].label)
        axes.set_title(f"n = {sweep['n'].iloc[0]:,}")
        axes.locator_params("x", nbins=5, steps=[1, 2, 4, 5, 10], integer=True)
    right[1].set_yscale("log")
    figure.legend_of_rules(degree["rule"].unique(), Line2D([], [], color=INK, label="theory"))
    return figure
