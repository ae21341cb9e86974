"""`warpact.plot`: a picture of a network, or of a history as it shrinks."""

from collections.abc import Iterable
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from warpact.io.conversion import as_network
from warpact.network import Floats, Network, NetworkLike
from warpact.network.conversion import library_of
from warpact.network.layout import MOST_NODES_EXACT, layout
from warpact.plots.style import (
    INK,
    Figure,
    colour_of,
    columns_for,
    font_size,
    panels_in_rows,
    room,
    styled,
    wrapped_to,
)
from warpact.plots.wiring import wiring_diagram
from warpact.shrinking.history import History
from warpact.support.errors import WarpactError, check_whole
from warpact.support.seeds import derive_seed

MOST_NODES = MOST_NODES_EXACT
MOST_EDGES = 100_000
MOST_PANELS = 24
NODES_NAMED_PER_INCH = 10  # A panel with more nodes for its width has no room for their names.
PANEL_WIDTH = 2.2  # inches, at least
LARGEST_PANEL = 5.5


@styled()
def plot(
    graph: NetworkLike | History, at: int | Iterable[int] | None = None, seed: int = 1
) -> Figure:
    """Plot a network, or a history at several sizes.

    The layout is force-directed, and parallel edges make a thicker line. In a network, a node's
    area grows with its degree. In a history, every node keeps its place from panel to panel, merged
    nodes are orange, and a node's area grows with the number of start nodes in it. Nodes are named
    if there is room: up to 55 nodes in a single panel, and up to 25 in three panels.

    Parameters
    ----------
    graph : Network, History, or any graph that `statistics` takes
        It may have up to 5,000 nodes and 100,000 edges. For a history, these limits apply to the
        largest size in `at`.
    at : int or list of int, optional
        For a history, the number of nodes in each panel, for up to 24 panels. By default, the
        panels show the start, the middle and the end.
    seed : int
        The same seed gives the same layout.

    Returns
    -------
    matplotlib.figure.Figure
        A notebook shows it, and its method `savefig` writes it to a file.

    Raises
    ------
    WarpactError
        If the network is too large to plot, or the history never had one of the sizes.

    Examples
    --------
    >>> network = warpact.generate("BA", n=30, m=60, seed=1)
    >>> figure = warpact.plot(network)
    >>> history = warpact.shrink(network, n=10, seed=1)
    >>> figure = warpact.plot(history, at=[30, 20, 10])
    >>> [axes.get_title() for axes in figure.axes]
    ['n = 30, m = 60', 'n = 20, m = 60', 'n = 10, m = 60']
    """
    check_whole("seed", seed, least=0)
    layout_seed = derive_seed(seed, "plot")
    if isinstance(graph, History):
        return _plot_history(graph, _sizes_shown(graph, at), layout_seed)
    if at is not None:
        raise WarpactError("`at` is for a history, which `shrink` returns, and this is a network")
    return _plot_network(_plottable(graph), layout_seed)


def _plottable(graph: Any) -> Network:
    # Converting a large graph of these libraries would take seconds.
    match library_of(graph):
        case "networkx":
            _check_count(len(graph), "nodes", MOST_NODES)
        case "igraph":
            _check_count(graph.vcount(), "nodes", MOST_NODES)
    network = as_network(graph)
    _check_count(network.n, "nodes", MOST_NODES)
    _check_count(network.m, "edges", MOST_EDGES)
    return network


def _check_count(count: int, what: str, most: int) -> None:
    if count > most:
        raise WarpactError(
            f"the network has {count:,} {what}, and `plot` takes at most {most:,}. "
            "Plot a part of it, such as a `subgraph`, or a history at smaller sizes."
        )


def _sizes_shown(history: History, at: int | Iterable[int] | None) -> list[int]:
    first, last = history.start.n, history.network.n
    if at is None:
        at = dict.fromkeys([first, (first + last) // 2, last])
    sizes = list(at) if isinstance(at, Iterable) and not isinstance(at, str) else [at]
    if not 1 <= len(sizes) <= MOST_PANELS:
        raise WarpactError(f"`at` takes from 1 to {MOST_PANELS} sizes, not {len(sizes):,}")
    for size in sizes:
        check_whole("a size in `at`", size, least=last, most=first)
        _check_count(size, "nodes", MOST_NODES)
    return sizes


def _plot_network(network: Network, seed: int) -> Figure:
    side = min(room(), LARGEST_PANEL)
    figure = Figure(height=side + 0.2)
    places = _filling_the_panel(layout(network, seed))
    degrees = np.maximum(network.degrees, 1)
    areas = _areas(degrees, degrees.max(), network.n, side)
    axes = figure.add_subplot()
    _panel(axes, network, places, areas, [INK] * network.n, side)
    if network.n <= NODES_NAMED_PER_INCH * side:
        _write_names(axes, network, places, areas)
    return figure


def _plot_history(history: History, sizes: list[int], seed: int) -> Figure:
    # A merged node has the name of one of its parts, so the largest network has every name.
    largest = _plottable(history.at(max(sizes)))
    places = _filling_the_panel(layout(largest, seed))
    place_of = dict(zip(_names(largest), places, strict=True))
    most_members = history.sizes(min(sizes)).max()

    columns = columns_for(len(sizes), PANEL_WIDTH)
    side = min(room() / columns, LARGEST_PANEL)
    figure = Figure(height=0.3 + ceil(len(sizes) / columns) * (side + 0.2))
    for axes, size in zip(panels_in_rows(figure, len(sizes), columns), sizes, strict=True):
        network = history.at(size)
        members = history.sizes(size)
        own_places = np.array([place_of[name] for name in _names(network)])
        areas = _areas(members, most_members, largest.n, side)
        colours = np.where(members > 1, colour_of("KR"), INK)
        _panel(axes, network, own_places, areas, colours, side)
        if largest.n <= NODES_NAMED_PER_INCH * side:
            _write_names(axes, network, own_places, areas)

    keys = [
        Line2D([], [], ls="", marker="o", ms=4.5, color=INK, label="a node of the start"),
        Line2D([], [], ls="", marker="o", ms=7, color=colour_of("KR"), label="merged nodes"),
    ]
    figure.legend_in_rows(keys, "outside lower center")
    return figure


def _filling_the_panel(places: Floats) -> Floats:
    """The places, with each axis scaled to run from −1 to 1."""
    low, high = places.min(axis=0), places.max(axis=0)
    extent = np.where(high > low, high - low, 1)
    return np.asarray((2 * places - low - high) / extent)


def _areas(amounts: Any, most: Any, n: int, side: float) -> Floats:
    """In square points. They follow the amounts, as far as a panel of n nodes has room."""
    smallest = min(24, max(2.5, 150 * side**2 / n))
    largest = min(smallest * most, 50 * side)
    return np.interp(amounts, [1, most], [smallest, largest])


def _panel(
    axes: Axes, network: Network, places: Floats, areas: Floats, colours: Any, side: float
) -> None:
    wiring_diagram(axes, places, network.edges, areas, colours, weight=np.sqrt(side / 2.5))
    axes.set_title(f"n = {network.n:,}, m = {network.m:,}", loc="center")
    axes.set(xlim=(-1.25, 1.25), ylim=(-1.1, 1.2))  # The margins leave room for names.


def _names(network: Network) -> list[Any]:
    return list(range(network.n)) if network.names is None else network.names.tolist()


def _write_names(axes: Axes, network: Network, places: Floats, areas: Floats) -> None:
    size = font_size(6.5)
    halo = [withStroke(linewidth=1.5, foreground="white")]
    for name, place, area in zip(_names(network), places, areas, strict=True):
        axes.annotate(
            wrapped_to(str(name), 0.8, size, lines=2),
            tuple(place),
            xytext=(0, np.sqrt(area) / 2 + 1),
            textcoords="offset points",
            size=size,
            ha="center",
            va="bottom",
            parse_math=False,
            path_effects=halo,
        )
