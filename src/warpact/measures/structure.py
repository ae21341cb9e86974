"""The statistics of a network's size, components, triangles, distances and degrees."""

import numpy as np

from warpact.measures.triangles import count_triangles
from warpact.network import Floats, Network
from warpact.support.errors import check_choice


def node_count(network: Network) -> int:
    return network.n


def edge_count(network: Network) -> int:
    return network.m


def mean_degree(network: Network) -> float:
    return 2 * network.m / network.n


def mean_distance(
    network: Network, pairs: str = "connected", at_distance: Floats | None = None
) -> float:
    """`at_distance` is an estimate of the pairs at each distance, to use in place of a search."""
    check_choice("pairs", pairs, ("connected", "all"))
    at_distance = network.portrait.pairs if at_distance is None else at_distance
    lengths = np.sum(at_distance * np.arange(len(at_distance)))
    counted = at_distance[1:].sum() if pairs == "connected" else network.n * (network.n - 1)
    return float(lengths / counted) if counted else np.nan


def diameter(network: Network, at_distance: Floats | None = None) -> int:
    return network.portrait.diameter if at_distance is None else len(at_distance) - 1


def lcc(network: Network) -> float:
    """The share of the nodes that lie in the largest connected component."""
    return float(np.bincount(network.components).max() / network.n)


def local_clustering(network: Network) -> Floats:
    """Each node's clustering coefficient in the simple graph; 0 below two neighbours."""
    graph = network.adjacency
    degrees = graph.degrees
    return 2 * count_triangles(*graph) / np.maximum(degrees * (degrees - 1), 1)


def clustering(network: Network) -> float:
    return float(local_clustering(network).mean())


def assortativity(network: Network) -> float:
    """Pearson's correlation of the degrees at the two ends of an edge."""
    degrees = network.degrees[network.edges]
    if not network.m or degrees.min() == degrees.max():
        return np.nan
    centred = degrees - degrees.mean()
    return float(np.mean(centred[:, 0] * centred[:, 1]) / np.mean(centred**2))
