"""All models against all networks: a grid of mean distances."""

import textwrap
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from warpact.inference.ranking import KINDS, LEVEL, kind_of, starred
from warpact.measures.catalogue import MEASURE_NAMES
from warpact.plots.style import COLOURS, Figure, styled


@styled()
def draw(
    table: pd.DataFrame, titles: list[tuple[str, str]], models: list[str], measure: str
) -> Figure:
    kinds = {kind: names for kind in KINDS if (names := [m for m in models if kind_of(m) == kind])}
    figure = Figure(height=1.1 + 0.27 * len(titles))
    widths = list(map(len, kinds.values()))
    row = figure.subplots(1, len(kinds), sharey=True, width_ratios=widths, squeeze=False)[0]
    networks = [name for name, _ in titles]
    for axes, (kind, names) in zip(row, kinds.items(), strict=True):
        cells = table[table["model"].isin(names)]
        means = cells.pivot(index="network", columns="model", values="mean")
        means = means.reindex(index=networks, columns=names)
        axes.imshow(means.astype(float), cmap="Blues_r", vmin=-0.15, vmax=1, aspect="auto")
        for cell in cells.itertuples():
            _cell(axes, names.index(cell.model), networks.index(cell.network), cell)
        for y in (y for y, name in enumerate(networks) if name not in set(table["network"])):
            axes.text(
                (len(names) - 1) / 2,
                y,
                "not available",
                style="italic",
                ha="center",
                va="center",
                color="#666666",
            )
        axes.set_xticks(range(len(names)), names)
        axes.set_title(textwrap.fill(KINDS[kind], 7 * len(names)), loc="center")
        axes.tick_params(length=0, labeltop=True, labelbottom=False)
        axes.spines[:].set_visible(False)
    labels = [textwrap.fill(title, 34, max_lines=2) for _, title in titles]
    row[0].set_yticks(range(len(titles)), labels, parse_math=False)
    figure.supxlabel(
        f"Mean {MEASURE_NAMES[measure]}; darker is nearer.  Framed: nearest of its kind, or tied.  "
        f"*: not ruled out as its source (p > {LEVEL}).",
        size=7.5,
    )
    return figure


def _cell(axes: Axes, x: int, y: int, cell: Any) -> None:
    text = starred(cell.mean, cell.p_value)
    colour = "white" if cell.mean < 0.35 else "black"
    axes.text(x, y, text, ha="center", va="center", size=7, color=colour)
    if cell.rank == 1:
        axes.add_patch(
            Rectangle((x - 0.47, y - 0.44), 0.94, 0.88, fill=False, ec=COLOURS["KR"], lw=1.6)
        )
