"""Fig 3: degrees, clustering and distances, a row for each start."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from warpact.plots.style import INK, Figure, colour_of, marks, styled

# The axis of distances ends where no bar is high enough to be seen.
SMALLEST_BAR = 0.001
X_LABELS = ["Degree $k$", "Degree $k$", "Distance $d$"]


@styled()
def draw(
    degree: pd.DataFrame,
    clustering: pd.DataFrame,
    distance: pd.DataFrame,
    power_law: pd.DataFrame | None = None,
) -> Figure:
    starts = degree["start"].unique()
    longest = distance.loc[distance["p_d"] >= SMALLEST_BAR, "d"].max()
    distance = distance[distance["d"] <= longest]

    figure = Figure(height=0.5 + 2.0 * len(starts))
    grid = figure.subplots(len(starts), len(X_LABELS), sharex="col", sharey="col", squeeze=False)
    for start, (left, middle, right) in zip(starts, grid, strict=True):
        left.set_title(f"{start.capitalize()} start")
        _log_log(left, degree[degree["start"] == start], "p_k", "$p_k$")
        if power_law is not None and len(power_law):
            _power_law(left, power_law.set_index("start").loc[start], degree["p_k"].min())
        _log_log(middle, clustering[clustering["start"] == start], "c_k", "$C(k)$")
        _bars(right, distance[distance["start"] == start])
    for axes, label in zip(grid[-1], X_LABELS, strict=True):
        axes.set_xlabel(label)
    figure.legend_of_models(degree["rule"].unique())
    return figure


def _log_log(axes: Axes, points: pd.DataFrame, column: str, label: str) -> None:
    positive = points[points[column] > 0]
    for rule, rows in positive.groupby("rule", sort=False):
        axes.plot(rows["k"], rows[column], ls="", ms=3, alpha=0.85, **marks(str(rule)))
    axes.set(xscale="log", yscale="log", ylabel=label)


def _power_law(axes: Axes, fit: pd.Series, least_p_k: float) -> None:
    """The line p_k = scale × k^−γ, from k_min down to the lowest marker."""
    gamma = fit["gamma_approximate"]
    # The scale makes the integral from k_min − ½ on equal to the share of nodes in the tail.
    scale = fit["tail"] * (gamma - 1) * (fit["k_min"] - 0.5) ** (gamma - 1)
    k_max = (scale / least_p_k) ** (1 / gamma)
    k = np.array([fit["k_min"], k_max])
    label = f"{fit['rule']}: γ = {gamma:.2f}"
    axes.plot(k, scale * k**-gamma, color=INK, ls="--", lw=0.8, label=label)
    axes.legend(loc="upper right", fontsize=7, handlelength=1.6, borderpad=0)


def _bars(axes: Axes, distance: pd.DataFrame) -> None:
    """The rules' bars stand side by side, centred on their distance."""
    rules = distance["rule"].unique()
    for place, rule in enumerate(rules):
        rows = distance[distance["rule"] == rule]
        width = 0.84 / len(rules)
        shift = (place - (len(rules) - 1) / 2) * width
        axes.bar(rows["d"] + shift, rows["p_d"], width, color=colour_of(rule))
    axes.locator_params("x", integer=True)
    axes.set(ylim=(0, 1), ylabel="$p_d$")
