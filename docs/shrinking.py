"""Draws docs/shrinking.png, which shows the Florentine families as they merge."""

from collections import Counter
from math import atan, degrees
from pathlib import Path

import networkx

import warpact
from warpact.plots.style import COLOURS, INK, Figure, styled

# The number of nodes in each panel.
STEPS = [15, 11, 7]


def families_within(history, n):
    """How many families each node holds, once n nodes are left."""
    sizes = Counter(history.start.names)
    done = history.merges[history.merges["n"] > n]
    for merge in done.itertuples():
        sizes[merge.merged] = sizes[merge.first] + sizes[merge.second]
    return sizes


def draw_name(axes, name, place):
    """The name points away from the centre, and is never upside down."""
    x, y = 1.14 * place
    angle = degrees(atan(y / x))
    side = "left" if x > 0 else "right"
    axes.text(x, y, name, size=6, ha=side, va="center", rotation=angle, rotation_mode="anchor")


def draw_step(axes, history, n, places):
    """A node stays where its namesake began, and its area is the number of families in it."""
    graph = networkx.MultiGraph(history.at(n).to_networkx())
    for (source, target), copies in Counter(graph.edges()).items():
        x, y = zip(places[source], places[target], strict=True)
        axes.plot(x, y, color="#B8B8B8", lw=copies, zorder=1)
    sizes = families_within(history, n)
    for node in graph:
        colour = COLOURS["KR"] if sizes[node] > 1 else INK
        axes.scatter(*places[node], s=22 * sizes[node], color=colour, lw=0)
        draw_name(axes, node, places[node])
    axes.set_title(f"n = {n}, m = {history.start.m}", loc="center")
    axes.set(xlim=(-1.9, 1.9), ylim=(-1.75, 1.85), aspect=1)
    axes.axis("off")


@styled()
def draw():
    families = networkx.florentine_families_graph()
    history = warpact.shrink(families, n=min(STEPS), rule="KR", seed=1)
    # In the order of a depth-first search, most neighbours stand side by side on the circle.
    order = list(networkx.dfs_preorder_nodes(families, "Pazzi"))
    places = networkx.circular_layout(order)
    figure = Figure(height=2.9)
    panels = figure.subplots(1, len(STEPS), sharex=True, sharey=True)
    for axes, n in zip(panels, STEPS, strict=True):
        draw_step(axes, history, n, places)
    figure.save(Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    draw()
