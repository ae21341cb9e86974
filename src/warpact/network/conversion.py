"""Makes a `Network` of what users and other libraries have."""

from typing import TYPE_CHECKING, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike

from warpact.network.multigraph import Network

if TYPE_CHECKING:
    import igraph
    import networkx

NetworkLike: TypeAlias = Union[Network, "igraph.Graph", "networkx.Graph"]


def from_edges(pairs: ArrayLike) -> Network:
    """The network whose last node is the last that an edge names."""
    edges = np.asarray(pairs)
    return Network(edges.max() + 1, edges)


def without_self_edges(n: int, pairs: ArrayLike) -> Network:
    edges = np.reshape(np.asarray(pairs), (-1, 2))
    loops = edges[:, 0] == edges[:, 1]
    return Network(n, edges.compress(~loops, axis=0) if loops.any() else edges)


def as_network(graph: NetworkLike) -> Network:
    """Accept an igraph or networkx graph too.

    Self-edges and weights are dropped. A directed graph gets one edge for each linked pair.
    """
    if isinstance(graph, Network):
        return graph
    if hasattr(graph, "get_edgelist"):
        network = without_self_edges(graph.vcount(), graph.get_edgelist())
    elif hasattr(graph, "is_multigraph"):
        number = {node: i for i, node in enumerate(graph)}
        pairs = [(number[u], number[v]) for u, v in graph.edges()]
        network = without_self_edges(len(number), pairs)
    else:
        raise TypeError(f"expected a Network, an igraph or a networkx graph, not {graph!r:.60}")
    return network.simple() if graph.is_directed() else network
