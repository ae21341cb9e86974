"""The statistics of a network's size, components, triangles, distances and degrees."""

import numpy as np

from warpact.measures.sampling import DistanceEstimate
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
    network: Network, pairs: str = "connected", estimate: DistanceEstimate | None = None
) -> float:
    """An `estimate` takes the place of a search from every node."""
    if estimate:
        return per_pair(estimate.total, network, pairs)
    at_distance = network.portrait.pairs
    total = np.sum(at_distance * np.arange(len(at_distance)))
    # The portrait counts the connected pairs too, and a network may have nothing but a portrait.
    count = at_distance[1:].sum() if pairs == "connected" else pair_count(network, pairs)
    return float(total / count) if count else np.nan


def per_pair(total: float, network: Network, pairs: str) -> float:
    count = pair_count(network, pairs)
    return float(total / count) if count else np.nan


def pair_count(network: Network, pairs: str) -> int:
    """The number of ordered pairs of nodes: `connected` ones, or `all`."""
    check_choice("pairs", pairs, ("connected", "all"))
    sizes = np.bincount(network.compact.components) if pairs == "connected" else network.n
    return int(np.sum(sizes * (sizes - 1)))


def diameter(network: Network, estimate: DistanceEstimate | None = None) -> int:
    return estimate.longest if estimate else network.portrait.diameter


def lcc(network: Network) -> float:
    """The share of the nodes that lie in the largest connected component."""
    return float(np.bincount(network.compact.components).max() / network.n)


def local_clustering(network: Network) -> Floats:
    """Each node's clustering coefficient in the simple graph; 0 below two neighbours."""
    graph = network.adjacency
    degrees = graph.degrees
    return 2 * count_triangles(*graph) / np.maximum(degrees * (degrees - 1), 1)


def clustering(network: Network) -> float:
    return float(local_clustering(network.compact).sum() / network.n)


def assortativity(network: Network) -> float:
    """Pearson's correlation of the degrees at the two ends of an edge."""
    degrees_at_ends = network.compact.degrees[network.compact.edges]
    if not network.m or degrees_at_ends.min() == degrees_at_ends.max():
        return np.nan
    centred = degrees_at_ends - degrees_at_ends.mean()
    at_one_end, at_the_other = centred.T
    return float(np.mean(at_one_end * at_the_other) / np.mean(centred**2))
