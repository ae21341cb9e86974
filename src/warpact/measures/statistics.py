"""The nine statistics of the paper's Table 1."""

import numpy as np

from warpact.errors import check_choice
from warpact.measures.adjacency import Adjacency
from warpact.measures.communities import modularities
from warpact.measures.portrait import portrait
from warpact.network import Floats, Network, NetworkLike, as_network


def statistics(
    graph: NetworkLike, *, seed: int = 0, leiden_runs: int = 100, pairs: str = "connected"
) -> dict[str, float]:
    """n, m, lcc, mean_degree, clustering, mean_distance, diameter, assortativity and modularity.

    Parallel edges count in m, the mean degree and the assortativity, and nowhere else. The mean
    distance is over `connected` pairs; over `all` pairs, as in the paper's tables, an unreachable
    pair counts as 0. A statistic that the network leaves undefined is NaN.
    """
    network = as_network(graph)
    modularity = float(modularities(network, seed, leiden_runs).mean())
    return {**structure(network, pairs), "modularity": modularity}


def structure(network: Network, pairs: str = "connected") -> dict[str, float]:
    """The statistics that need no random numbers."""
    return {
        "n": network.n,
        "m": network.m,
        "lcc": lcc(network),
        "mean_degree": 2 * network.m / network.n,
        "clustering": clustering(network),
        "mean_distance": mean_distance(network, pairs),
        "diameter": portrait(network).diameter,
        "assortativity": assortativity(network),
    }


def lcc(network: Network) -> float:
    """The share of the nodes that lie in the largest connected component."""
    labels, _ = Adjacency.of(network).components()
    return float(np.bincount(labels).max() / network.n)


def local_clustering(network: Network) -> Floats:
    """Each node's clustering coefficient in the simple graph; 0 below two neighbours."""
    return np.array(network.simple().to_igraph().transitivity_local_undirected(mode="zero"))


def clustering(network: Network) -> float:
    return float(local_clustering(network).mean())


def mean_distance(network: Network, pairs: str = "connected") -> float:
    check_choice("pairs", pairs, ("connected", "all"))
    at_distance = portrait(network).pairs
    total = at_distance[1:].sum() if pairs == "connected" else network.n * (network.n - 1)
    return float(np.sum(at_distance * np.arange(len(at_distance))) / total) if total else np.nan


def assortativity(network: Network) -> float:
    """Pearson's correlation of the degrees at the two ends of an edge."""
    degrees = network.degrees[network.edges]
    if not network.m or degrees.min() == degrees.max():
        return np.nan
    centred = degrees - degrees.mean()
    return float(np.mean(centred[:, 0] * centred[:, 1]) / np.mean(centred**2))
