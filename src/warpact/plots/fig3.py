"""Fig 3: degrees, clustering and distances, a row for each start."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from warpact.plots.style import COLOURS, INK, Figure, marks, styled

SMALLEST_BAR = 0.001


@styled()
def draw(
    degree: pd.DataFrame,
    clustering: pd.DataFrame,
    distance: pd.DataFrame,
    power_law: pd.DataFrame | None = None,
) -> Figure:
    starts = degree["start"].unique()
    figure = Figure(height=0.5 + 2.0 * len(starts))
    grid = figure.subplots(len(starts), 3, sharex="col", sharey="col", squeeze=False)
    longest = distance.loc[distance["p_d"] >= SMALLEST_BAR, "d"].max()
    for start, (left, middle, right) in zip(starts, grid, strict=True):
        left.set_title(f"{start.capitalize()} start")
        _log_log(left, degree[degree["start"] == start], "p_k", "$p_k$")
        if power_law is not None:
            _power_law(left, power_law.set_index("start").loc[start], degree)
        _log_log(middle, clustering[clustering["start"] == start], "c_k", "$C(k)$")
        _bars(right, distance[(distance["start"] == start) & (distance["d"] <= longest)])
    for axes, label in zip(grid[-1], ["Degree $k$", "Degree $k$", "Distance $d$"], strict=True):
        axes.set_xlabel(label)
    figure.legend_of_rules(degree["rule"].unique())
    return figure


def _log_log(axes: Axes, points: pd.DataFrame, column: str, label: str) -> None:
    for rule, rows in points[points[column] > 0].groupby("rule", sort=False):
        axes.plot(rows["k"], rows[column], ls="", ms=3, alpha=0.85, **marks(str(rule)))
    axes.set(xscale="log", yscale="log", ylabel=label)


def _power_law(axes: Axes, fit: pd.Series, degree: pd.DataFrame) -> None:
    gamma, lowest = fit["gamma_approximate"], fit["k_min"] - 0.5
    scale = fit["tail"] * (gamma - 1) * lowest ** (gamma - 1)
    k = np.array([fit["k_min"], (scale / degree["p_k"].min()) ** (1 / gamma)])
    label = f"{fit['rule']}: γ = {gamma:.2f}"
    axes.plot(k, scale * k**-gamma, color=INK, ls="--", lw=0.8, label=label)
    axes.legend(loc="upper right", fontsize=7, handlelength=1.6, borderpad=0)


def _bars(axes: Axes, distance: pd.DataFrame) -> None:
    rules = distance.groupby("rule", sort=False)
    width = 0.84 / max(len(rules), 1)
    for i, (rule, rows) in enumerate(rules):
        shift = (i - (len(rules) - 1) / 2) * width
        axes.bar(rows["d"] + shift, rows["p_d"], width, color=COLOURS[str(rule)])
    axes.locator_params("x", integer=True)
    axes.set(ylim=(0, 1), ylabel="$p_d$")
