"""The nine statistics of the paper's Table 1."""

import numpy as np

from warpact.effort import granting
from warpact.errors import check_choice, check_whole
from warpact.measures import search
from warpact.measures.adjacency import Adjacency
from warpact.measures.communities import affordable_runs, modularities
from warpact.measures.cost import SAMPLING_SECONDS, seconds_to_search
from warpact.measures.portrait import portrait
from warpact.measures.shells import pairs_from
from warpact.measures.triangles import count_triangles
from warpact.network import Floats, Network, NetworkLike, as_network
from warpact.seeds import derive_seed


def statistics(
    graph: NetworkLike,
    *,
    seed: int = 0,
    leiden_runs: int | None = None,
    pairs: str = "connected",
    cores: int = 1,
    progress: bool = False,
    force: bool = False,
) -> dict[str, float]:
    """n, m, lcc, mean_degree, clustering, mean_distance, diameter, assortativity and modularity.

    Parallel edges count in m, the mean degree and the assortativity, and nowhere else. The mean
    distance is over `connected` pairs; over `all` pairs, as in the paper's tables, an unreachable
    pair counts as 0. A statistic that the network leaves undefined is NaN.

    The modularity is the mean of `leiden_runs` runs: by default 100, and fewer past 20,000 edges.
    If exact distances would take over five minutes, and `force` is false, they are estimated; the
    key `estimated_from_sources` then says so, and the diameter is a lower bound.
    """
    network, label = as_network(graph), {}
    check_whole("seed", seed, least=0)
    runs = affordable_runs(network) if leiden_runs is None else leiden_runs
    with granting(cores, progress):
        modularity = float(modularities(network, seed, runs).mean())
        if force or seconds_to_search(network) <= SAMPLING_SECONDS:
            at_distance = portrait(network).pairs
        else:
            rng = np.random.default_rng(derive_seed(seed, "sources"))
            sources = rng.choice(network.n, min(search.LANES, network.n), replace=False)
            at_distance = pairs_from(Adjacency.of(network), sources) * (network.n / len(sources))
            label = {"estimated_from_sources": len(sources)}
    return {**structure(network, pairs, at_distance), "modularity": modularity, **label}


def structure(
    network: Network, pairs: str = "connected", at_distance: Floats | None = None
) -> dict[str, float]:
    """All but the modularity. `at_distance` counts the pairs at each distance, if that is known."""
    check_choice("pairs", pairs, ("connected", "all"))
    at_distance = portrait(network).pairs if at_distance is None else at_distance
    lengths = np.sum(at_distance * np.arange(len(at_distance)))
    counted = at_distance[1:].sum() if pairs == "connected" else network.n * (network.n - 1)
    return {
        "n": network.n,
        "m": network.m,
        "lcc": lcc(network),
        "mean_degree": 2 * network.m / network.n,
        "clustering": clustering(network),
        "mean_distance": float(lengths / counted) if counted else np.nan,
        "diameter": len(at_distance) - 1,
        "assortativity": assortativity(network),
    }


def lcc(network: Network) -> float:
    """The share of the nodes that lie in the largest connected component."""
    labels, _ = Adjacency.of(network).components()
    return float(np.bincount(labels).max() / network.n)


def local_clustering(network: Network) -> Floats:
    """Each node's clustering coefficient in the simple graph; 0 below two neighbours."""
    graph = Adjacency.of(network)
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
