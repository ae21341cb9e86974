"""A wiring diagram: nodes as discs at given places, and edges as straight lines."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from warpact.network import Floats, Integers


def wiring_diagram(
    axes: Axes, places: Floats, edges: Integers, areas: Floats, colours: Any, weight: float = 1
) -> None:
    """`areas` are in square points, and `weight` scales the lines. Parallel edges are thicker."""
    pairs, copies = np.unique(np.sort(edges, axis=1), axis=0, return_counts=True)
    # The more lines there are, the finer and fainter each must be for any to be seen.
    crowding = np.log10(max(len(edges), 1))
    width = weight * np.interp(crowding, [1.5, 3, 4], [0.9, 0.3, 0.12])
    alpha = float(np.interp(crowding, [1.5, 3, 3.7, 5], [0.6, 0.55, 0.25, 0.08]))
    widths = width * (1 + np.log2(copies))
    axes.add_collection(
        LineCollection(list(places[pairs]), color="#555555", lw=widths, alpha=alpha)
    )

    # The largest nodes come last, so that nothing hides them.
    order = np.argsort(areas, kind="stable")
    x, y = places[order].T
    axes.scatter(x, y, areas[order], np.asarray(colours)[order], ec="white", lw=0.2, zorder=3)
    axes.set_axis_off()
