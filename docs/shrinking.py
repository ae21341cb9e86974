"""Draws docs/shrinking.png, the picture in docs/model.md."""

from collections import Counter
from math import atan, degrees
from pathlib import Path

import networkx

import warpact
from warpact.plots.style import COLOURS, INK, Figure, styled


def draw_step(axes, history, n, places):
    """A node stays where its namesake began, and its area is the number of families in it."""
    graph = networkx.MultiGraph(history.at(n).to_networkx())
    done = history.merges[history.merges["n"] > n]
    sizes = Counter(history.start.names)
    for merge in done.itertuples():
        sizes[merge.merged] = sizes[merge.first] + sizes[merge.second]
    for (u, v), count in Counter(graph.edges()).items():
        axes.plot(*zip(places[u], places[v], strict=True), color="#B8B8B8", lw=count, zorder=1)
    for node in graph:
        colour = COLOURS["KR"] if sizes[node] > 1 else INK
        axes.scatter(*places[node], s=22 * sizes[node], color=colour, lw=0)
        x, y = 1.14 * places[node]
        angle = degrees(atan(y / x))
        side = "left" if x > 0 else "right"
        axes.text(x, y, node, size=6, ha=side, va="center", rotation=angle, rotation_mode="anchor")
    axes.set_title(f"n = {n}, m = {history.start.m}", loc="center")
    axes.set(xlim=(-1.9, 1.9), ylim=(-1.75, 1.85), aspect=1)
    axes.axis("off")


@styled()
def draw():
    families = networkx.florentine_families_graph()
    history = warpact.shrink(families, n=7, rule="KR", seed=1)
    places = networkx.circular_layout(list(networkx.dfs_preorder_nodes(families, "Pazzi")))
    figure = Figure(height=2.9)
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    for axes, n in zip(panels, [15, 11, 7], strict=True):
        draw_step(axes, history, n, places)
    figure.save(Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    draw()
