"""Each model's realizations as dots, under a smooth curve of their density."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.mlab import GaussianKDE

from warpact.measures.catalogue import MEASURE_NAMES
from warpact.plots.style import INK, colour_of, short_name

GOLDEN = (np.sqrt(5) - 1) / 2  # spreads the dots evenly, with no random numbers


def rainclouds(axes: Axes, rows: pd.DataFrame, measure: str, models: Sequence[str]) -> None:
    """A line for each model, from the top. Curves have one height; a tick marks the mean."""
    for line, model in enumerate(models):
        values = rows.loc[rows["model"] == model, measure].dropna().to_numpy()
        if not len(values):
            where = axes.get_yaxis_transform()
            axes.text(0.03, line, "out of reach", size=7, style="italic", transform=where)
            continue
        colour = colour_of(model)
        jitter = np.arange(len(values)) * GOLDEN % 1
        axes.plot(values, line + 0.1 + 0.22 * jitter, "o", ms=1.3, color=colour, alpha=0.7)
        if np.ptp(values) > 1e-9:
            margin = values.std()
            x = np.linspace(max(values.min() - margin, 0), min(values.max() + margin, 1), 200)
            density = GaussianKDE(values)(x)
            top = line - 0.55 * density / density.max()
            axes.fill_between(x, line, top, color=colour, alpha=0.75, lw=0.4)
        axes.plot([values.mean()] * 2, [line - 0.22, line + 0.02], color=INK, lw=0.7)
    axes.set_yticks(
        range(len(models)),
        list(map(short_name, models)),
        parse_math=False,
    )
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid()
    name = MEASURE_NAMES[measure]
    axes.set(ylim=(len(models) - 0.5, -0.75), xlabel=name[0].upper() + name[1:])
    axes.set_xlim(0, None if measure == "d_measure" else 1.01)


def set_users_title(axes: Axes, title: str) -> None:
    axes.set_title(textwrap.fill(title, 34, max_lines=3), parse_math=False)


def not_available(axes: Axes) -> None:
    axes.set(xticks=[], yticks=[], facecolor="#F4F4F4")
    axes.spines[:].set_visible(False)
    axes.text(0.5, 0.5, "not available", color="#666666", style="italic", ha="center", va="center")
