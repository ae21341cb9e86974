"""Fig 2: wiring diagrams."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.collections import LineCollection

from warpact.plots.style import Figure, styled


@styled()
def draw(nodes: pd.DataFrame, edges: pd.DataFrame) -> Figure:
    figure = Figure(height=2.6)
    networks = nodes.groupby("rule", sort=False)
    palette = colormaps["tab20"]([*range(0, 20, 2), *range(1, 20, 2)])  # the strong shades first
    row = figure.subplots(1, len(networks), squeeze=False)[0]
    for axes, (rule, network) in zip(row, networks, strict=True):
        ends = edges.loc[edges["rule"] == rule, ["source", "target"]].to_numpy()
        lines = network[["x", "y"]].to_numpy()[ends]
        axes.add_collection(LineCollection(lines, color="#555555", lw=0.15, alpha=0.35))
        shown = network.sort_values("degree", kind="stable")
        colours = [palette[block % len(palette)] for block in shown["block"]]
        sizes = 2 + 0.2 * shown["degree"]
        axes.scatter(shown["x"], shown["y"], sizes, colours, ec="white", lw=0.2, zorder=3)
        blocks = network["block"].nunique()
        title = f"{rule}: {len(network):,} nodes in {blocks} block{'s' * (blocks > 1)}"
        axes.set_title(title, loc="center")
        axes.set_aspect("equal", adjustable="datalim")
        axes.margins(0.02)
        axes.set_axis_off()
    return figure
