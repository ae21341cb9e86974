"""All models against all networks: a grid of scores."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS
from warpact.plots.style import COLOURS, Figure, styled
from warpact.reports.fit_tables import meaning, shown_column, starred

PALEST = 5  # times the lowest value on a network


@styled()
def draw(
    table: pd.DataFrame, titles: list[tuple[str, str]], models: list[str], measure: str
) -> Figure:
    panels = {
        title: names
        for title, borrows in [("Models", False), ("Baselines", True)]
        if (names := [model for model in models if MODELS[model].borrows == borrows])
    }
    figure = Figure(height=1.6 + 0.27 * len(titles))
    widths = list(map(len, panels.values()))
    row = figure.subplots(1, len(panels), sharey=True, width_ratios=widths, squeeze=False)[0]
    networks = [name for name, _ in titles]
    table = table.assign(value=table[shown_column(measure)])
    first = table[table["model"].isin(next(iter(panels.values())))]
    lowest = table["network"].map(first.groupby("network")["value"].min().clip(lower=1e-3))
    ratio = (table["value"] / lowest).astype(float).clip(1, PALEST)
    table = table.assign(shade=np.log(ratio) / np.log(PALEST))
    for axes, (title, names) in zip(row, panels.items(), strict=True):
        cells = table[table["model"].isin(names)]
        shades = cells.pivot(index="network", columns="model", values="shade")
        shades = shades.reindex(index=networks, columns=names).astype(float)
        axes.imshow(shades, cmap="Blues_r", vmin=-0.25, vmax=1.05, aspect="auto")
        for cell in cells.itertuples():
            _cell(axes, names.index(cell.model), networks.index(cell.network), cell)
        for y in (y for y, name in enumerate(networks) if name not in set(table["network"])):
            style = {"style": "italic", "size": 6.5, "color": "#666666"}
            axes.text((len(names) - 1) / 2, y, "not available", ha="center", va="center", **style)
        axes.set_xticks(range(len(names)), names, size=6.5, rotation=90)
        axes.set_title(title, loc="center")
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
    labels = [textwrap.fill(title, 20, max_lines=2) for _, title in titles]
    row[0].set_yticks(range(len(titles)), labels, parse_math=False)
    figure.get_layout_engine().set(wspace=0.01)  # type: ignore[union-attr, call-arg]
    figure.supxlabel(
        f"{meaning(measure)} Within a row, it is darker too.\n"
        f"Framed: the best model, which can have a larger misfit if its draws vary more.\n"
        f"*: not rejected (p > {LEVEL}).   –: out of reach.",
        size=7.5,
    )
    return figure


def _cell(axes: Axes, x: int, y: int, cell: Any) -> None:
    text, colour = (
        starred(cell.value, cell.p_value).removeprefix("0"),
        "white" if cell.shade < 0.3 else "black",
    )
    axes.text(x, y, text, ha="center", va="center", size=6.5, color=colour)
    if cell.best:
        axes.add_patch(
            Rectangle((x - 0.47, y - 0.44), 0.94, 0.88, fill=False, ec=COLOURS["KR"], lw=1.6)
        )
