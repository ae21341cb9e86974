"""Each model's realizations as dots, under a smooth curve of their density."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.mlab import GaussianKDE
from matplotlib.ticker import LogLocator, NullFormatter

from warpact.measures.catalogue import MEASURE_NAMES
from warpact.plots.style import INK, colour_of, wrapped

GOLDEN = (np.sqrt(5) - 1) / 2  # spreads the dots evenly, with no random numbers


def rainclouds(
    axes: Axes, rows: pd.DataFrame, measure: str, models: Sequence[str], log: bool = False
) -> None:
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
            scaled = np.log(values) if log else values
            low, high = scaled.min() - scaled.std(), scaled.max() + scaled.std()
            if not log:  # the paper's distances lie between 0 and 1
                low, high = max(low, 0), min(high, 1) if values.max() <= 1 else high
            x = np.linspace(low, high, 200)
            density, x = GaussianKDE(scaled)(x), np.exp(x) if log else x
            top = line - 0.55 * density / density.max()
            axes.fill_between(x, line, top, color=colour, alpha=0.75, lw=0.4)
        axes.plot([values.mean()] * 2, [line - 0.22, line + 0.02], color=INK, lw=0.7)
    axes.set_yticks(
        range(len(models)),
        list(map(wrapped, models)),
        parse_math=False,
    )
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid()
    name = MEASURE_NAMES[measure]
    axes.set(ylim=(len(models) - 0.5, -0.75), xlabel=name[0].upper() + name[1:])
    if log:
        axes.set(xscale="log", xlabel="Each draw's gap from the network, over all summaries")
        axes.xaxis.set_major_locator(LogLocator(subs=[1, 2, 5]))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.set_xlim(0, 1.01 if measure.startswith("portrait") else None)


def set_users_title(axes: Axes, title: str) -> None:
    axes.set_title(textwrap.fill(title, 34, max_lines=3), parse_math=False)


def not_available(axes: Axes) -> None:
    axes.set(xticks=[], yticks=[], facecolor="#F4F4F4")
    axes.spines[:].set_visible(False)
    axes.text(0.5, 0.5, "not available", color="#666666", style="italic", ha="center", va="center")
