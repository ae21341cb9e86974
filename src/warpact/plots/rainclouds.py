"""Each model's realizations as dots, under a smooth curve of their density."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.mlab import GaussianKDE

from warpact.measures.catalogue import MEASURE_NAMES
from warpact.network import Floats
from warpact.plots.style import INK, colour_of, font_size

# Multiples of the golden ratio spread the dots evenly, with no random numbers.
GOLDEN = (np.sqrt(5) - 1) / 2


def rainclouds(axes: Axes, rows: pd.DataFrame, measure: str, models: Sequence[str]) -> None:
    """A line for each model, from the top. Curves have one height; a tick marks the mean."""
    for line, model in enumerate(models):
        values = rows.loc[rows["model"] == model, measure].dropna().to_numpy()
        if len(values):
            _raincloud(axes, line, values, colour_of(model))
        else:
            across = axes.get_yaxis_transform()
            axes.text(
                0.03, line, "out of reach", size=font_size(7), style="italic", transform=across
            )


def label_axes(axes: Axes, measure: str, names: Sequence[str]) -> None:
    """Name the models down the side, and the measure along the bottom."""
    axes.set_yticks(range(len(names)), names, parse_math=False, linespacing=1)
    axes.set_ylim(len(names) - 0.5, -0.75)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid()
    name = MEASURE_NAMES[measure]
    axes.set_xlabel(name[0].upper() + name[1:])
    axes.set_xlim(0, 1.01 if measure.startswith("portrait") else None)


def _raincloud(axes: Axes, line: int, values: Floats, colour: str) -> None:
    """The y axis points down, so the dots lie below the line and the curve rises above it."""
    jitter = np.arange(len(values)) * GOLDEN % 1
    axes.plot(values, line + 0.1 + 0.22 * jitter, "o", ms=1.3, color=colour, alpha=0.7)
    if np.ptp(values) > 1e-9:  # Equal values have no density.
        x, density = _density(values)
        top = line - 0.55 * density / density.max()
        axes.fill_between(x, line, top, color=colour, alpha=0.75, lw=0.4)
    mean = values.mean()
    axes.plot([mean, mean], [line - 0.22, line + 0.02], color=INK, lw=0.7)


def _density(values: Floats) -> tuple[Floats, Floats]:
    """Places on the x axis, to one standard deviation beyond the values, and the density there."""
    low = max(float(values.min() - values.std()), 0)
    high = float(values.max() + values.std())
    if values.max() <= 1:  # The paper's distances cannot exceed 1.
        high = min(high, 1)
    x = np.linspace(low, high, 200)
    return x, GaussianKDE(values)(x)
