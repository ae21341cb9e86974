"""Fig 3: degrees, clustering and distances, for each start."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from warpact.plots.style import (
    INK,
    Figure,
    colour_of,
    font_size,
    marks,
    room,
    size_notes,
    styled,
    title_of,
    wrapped_to,
)

# The axis of distances ends where no bar is high enough to be seen.
SMALLEST_BAR = 0.001
X_LABELS = ["Degree $k$", "Degree $k$", "Distance $d$"]
THREE_PANELS_WIDTH = 5.5  # inches


@styled()
def plot(
    degree: pd.DataFrame,
    clustering: pd.DataFrame,
    distance: pd.DataFrame,
    power_law: pd.DataFrame | None = None,
) -> Figure:
    starts = degree["start"].unique()
    longest = distance.loc[distance["p_d"] >= SMALLEST_BAR, "d"].max()
    distance = distance[distance["d"] <= longest]

    arrange = _in_one_row_each if room() >= THREE_PANELS_WIDTH else _in_two_rows_each
    figure, grid = arrange(len(starts))
    for start, (of_degrees, of_clustering, of_distances) in zip(starts, grid, strict=True):
        of_degrees.set_title(f"{start.capitalize()} start")
        _log_log(of_degrees, degree[degree["start"] == start], "p_k", "$p_k$")
        _log_log(of_clustering, clustering[clustering["start"] == start], "c_k", "$C(k)$")
        _bars(of_distances, distance[distance["start"] == start])
        if power_law is not None and len(power_law):
            for _, fit in power_law[power_law["start"] == start].iterrows():
                _power_law(of_degrees, fit, degree["p_k"].min())
    figure.legend_of_models(degree["rule"].unique())
    figure.write_notes(size_notes(degree, clustering, distance))
    return figure


def _in_one_row_each(starts: int) -> tuple[Figure, list[list[Axes]]]:
    """The paper's arrangement: the three panels of a start stand side by side."""
    figure = Figure(height=0.5 + 2.0 * starts)
    grid = figure.subplots(starts, len(X_LABELS), sharex="col", sharey="col", squeeze=False)
    for axes, label in zip(grid[-1], X_LABELS, strict=True):
        axes.set_xlabel(label)
    return figure, grid.tolist()


def _in_two_rows_each(starts: int) -> tuple[Figure, list[list[Axes]]]:
    """The bars of a start lie under its other two panels, and are as wide as both."""
    figure = Figure(height=0.3 + min(1 + room() / 2, 2.7) * starts)
    cells = figure.add_gridspec(2 * starts, 2, height_ratios=[2.2, 1] * starts, hspace=0)
    grid: list[list[Axes]] = []
    for row in range(0, 2 * starts, 2):
        places = [cells[row, 0], cells[row, 1], cells[row + 1, :]]
        firsts = grid[0] if grid else [None] * len(places)
        panels = [
            figure.add_subplot(place, xlabel=label, sharex=first, sharey=first)
            for place, label, first in zip(places, X_LABELS, firsts, strict=True)
        ]
        for axes in panels:
            axes.xaxis.labelpad = axes.yaxis.labelpad = 1
        grid.append(panels)
    return figure, grid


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
    size = font_size(7)
    label = wrapped_to(f"{title_of(fit['rule'])}: γ = {gamma:.2f}", room() / 4, size)
    [line] = axes.plot(k, scale * k**-gamma, color=INK, ls="--", lw=0.8, label=label)
    legend = axes.legend(
        handles=[line], loc="upper right", fontsize=size, handlelength=1.6, borderpad=0
    )
    legend.get_texts()[0].set_parse_math(False)
    # In a small panel, the legend needs room above the markers.
    if room() < THREE_PANELS_WIDTH:
        axes.update_datalim([(1, 10)], updatex=False)
        legend.borderaxespad = 0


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
