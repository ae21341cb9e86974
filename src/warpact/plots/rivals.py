"""All models against all networks: a grid of scores."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Rectangle

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS
from warpact.plots.style import COLOURS, Figure, styled
from warpact.reports.fit_tables import meaning, shown_column, starred

# A cell is palest once its value is this many times the lowest on its network.
PALEST = 5
# The lowest value is taken to be at least this, so that it can be divided by.
LEAST_VALUE = 1e-3
TEXT_SIZE = 6.5


@styled()
def draw(
    table: pd.DataFrame, titles: list[tuple[str, str]], models: list[str], measure: str
) -> Figure:
    """A row for each network and a column for each model, with the baselines in a panel apart."""
    own = [model for model in models if not MODELS[model].borrows]
    baselines = [model for model in models if MODELS[model].borrows]
    groups = {"Models": own, "Baselines": baselines}
    groups = {title: names for title, names in groups.items() if names}
    networks = [name for name, _ in titles]
    cells = table.assign(value=table[shown_column(measure)])
    cells["paleness"] = _paleness(cells, against=own or baselines)

    figure = Figure(height=1.6 + 0.27 * len(titles))
    widths = [len(names) for names in groups.values()]
    panels = figure.subplots(1, len(groups), sharey=True, width_ratios=widths, squeeze=False).flat
    for axes, (title, names) in zip(panels, groups.items(), strict=True):
        _grid(axes, cells, networks, names)
        axes.set_title(title, loc="center")

    labels = [textwrap.fill(title, 20, max_lines=2) for _, title in titles]
    figure.axes[0].set_yticks(range(len(titles)), labels, parse_math=False)
    figure.set_layout_engine(ConstrainedLayoutEngine(wspace=0.01))
    figure.supxlabel(
        f"{meaning(measure)} Within a row, it is darker too.\n"
        f"Framed: the best model, which can have a larger misfit if its draws vary more.\n"
        f"*: not rejected (p > {LEVEL}).   –: out of reach.",
        size=7.5,
    )
    return figure


def _paleness(cells: pd.DataFrame, against: list[str]) -> pd.Series:
    """From 0 to 1, by the logarithm of a value over the lowest of the models `against`."""
    contenders = cells[cells["model"].isin(against)]
    lowest_on = contenders.groupby("network")["value"].min().clip(lower=LEAST_VALUE)
    ratio = cells["value"] / cells["network"].map(lowest_on)
    return np.log(ratio.astype(float).clip(1, PALEST)) / np.log(PALEST)


def _grid(axes: Axes, cells: pd.DataFrame, networks: list[str], models: list[str]) -> None:
    shown = cells[cells["model"].isin(models)]
    paleness = shown.pivot(index="network", columns="model", values="paleness")
    paleness = paleness.reindex(index=networks, columns=models).astype(float)
    axes.imshow(paleness, cmap="Blues_r", vmin=-0.25, vmax=1.05, aspect="auto")

    for cell in shown.itertuples():
        x = models.index(cell.model)
        y = networks.index(cell.network)
        # Without the zero before its point, a number fits into its cell.
        text = starred(cell.value, cell.p_value).removeprefix("0")
        colour = "white" if cell.paleness < 0.3 else "black"
        axes.text(x, y, text, ha="center", va="center", size=TEXT_SIZE, color=colour)
        if cell.best:
            corner = (x - 0.47, y - 0.44)
            axes.add_patch(Rectangle(corner, 0.94, 0.88, fill=False, ec=COLOURS["KR"], lw=1.6))

    fitted = set(cells["network"])
    for y, network in enumerate(networks):
        if network not in fitted:
            _not_available(axes, x=(len(models) - 1) / 2, y=y)

    axes.set_xticks(range(len(models)), models, size=TEXT_SIZE, rotation=90)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def _not_available(axes: Axes, x: float, y: float) -> None:
    style = {"style": "italic", "size": TEXT_SIZE, "color": "#666666"}
    axes.text(x, y, "not available", style, ha="center", va="center")
