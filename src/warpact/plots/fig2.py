"""Fig 2: wiring diagrams."""

from math import ceil

import pandas as pd
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes

from warpact.plots.style import (
    LINE_HEIGHT,
    Figure,
    columns_for,
    panels_in_rows,
    room,
    size_notes,
    styled,
    title_of,
    wrapped_to,
)
from warpact.plots.wiring import wiring_diagram
from warpact.support.text import counted

PANEL_WIDTH = 1.9  # inches, at least
LARGEST_PANEL = 3.5
# The colour map alternates between strong and pale shades, and we use the strong ones first.
BLOCK_COLOURS = colormaps["tab20"]([*range(0, 20, 2), *range(1, 20, 2)])


@styled()
def plot(nodes: pd.DataFrame, edges: pd.DataFrame) -> Figure:
    rules = nodes["rule"].unique()
    columns = columns_for(len(rules), PANEL_WIDTH)
    width = room() / columns
    side = min(width, 0.75 * room(), LARGEST_PANEL) - 0.1
    titles = [_title(rule, nodes[nodes["rule"] == rule], width) for rule in rules]
    more_lines = max(title.count("\n") for title in titles)

    row_height = side + 0.2 + LINE_HEIGHT * more_lines
    figure = Figure(height=ceil(len(rules) / columns) * row_height)
    panels = panels_in_rows(figure, len(rules), columns)
    for axes, rule, title in zip(panels, rules, titles, strict=True):
        _network(axes, nodes[nodes["rule"] == rule], edges[edges["rule"] == rule])
        axes.set_title(title, loc="center", parse_math=False)
    figure.write_notes(size_notes(nodes, edges))
    return figure


def _title(rule: str, nodes: pd.DataFrame, width: float) -> str:
    blocks = counted(nodes["block"].nunique(), "block")
    title = f"{title_of(rule)}: {counted(len(nodes), 'node')} in {blocks}"
    return wrapped_to(title, width - 0.2, rcParams["axes.titlesize"])


def _network(axes: Axes, nodes: pd.DataFrame, edges: pd.DataFrame) -> None:
    places = nodes[["x", "y"]].to_numpy()
    ends = edges[["source", "target"]].to_numpy(int)
    areas = 2.2 + 0.07 * nodes["degree"].to_numpy()
    colours = BLOCK_COLOURS[nodes["block"].to_numpy(int) % len(BLOCK_COLOURS)]
    wiring_diagram(axes, places, ends, areas, colours)
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.02)
