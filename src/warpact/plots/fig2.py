"""Fig 2: wiring diagrams."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from warpact.plots.style import Figure, styled
from warpact.support.text import counted

# The colour map alternates between strong and pale shades, and we use the strong ones first.
BLOCK_COLOURS = colormaps["tab20"]([*range(0, 20, 2), *range(1, 20, 2)])


@styled()
def draw(nodes: pd.DataFrame, edges: pd.DataFrame) -> Figure:
    figure = Figure(height=2.6)
    rules = nodes["rule"].unique()
    panels = figure.subplots(1, len(rules), squeeze=False).flat
    for axes, rule in zip(panels, rules, strict=True):
        own_nodes = nodes[nodes["rule"] == rule]
        _network(axes, own_nodes, edges[edges["rule"] == rule])
        blocks = counted(own_nodes["block"].nunique(), "block")
        axes.set_title(f"{rule}: {len(own_nodes):,} nodes in {blocks}", loc="center")
    return figure


def _network(axes: Axes, nodes: pd.DataFrame, edges: pd.DataFrame) -> None:
    places = nodes[["x", "y"]].to_numpy()
    ends = edges[["source", "target"]].to_numpy()
    axes.add_collection(LineCollection(places[ends], color="#555555", lw=0.15, alpha=0.35))

    # The hubs are drawn last, so that nothing hides them.
    nodes = nodes.sort_values("degree", kind="stable")
    colours = [BLOCK_COLOURS[block % len(BLOCK_COLOURS)] for block in nodes["block"]]
    areas = 2 + 0.2 * nodes["degree"]
    axes.scatter(nodes["x"], nodes["y"], areas, colours, ec="white", lw=0.2, zorder=3)

    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.02)
    axes.set_axis_off()
