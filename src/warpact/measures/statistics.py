"""All the statistics of one network."""

from typing import Any

import numpy as np

from warpact.measures.catalogue import STATISTICS
from warpact.measures.communities import affordable_runs
from warpact.measures.cost import SAMPLING_SECONDS, seconds_to_search
from warpact.network import Network, NetworkLike, as_network, search
from warpact.network.shells import pairs_from
from warpact.support.errors import check_whole
from warpact.support.seeds import derive_seed
from warpact.support.threads import using_cores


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
    if leiden_runs is not None:
        check_whole("leiden_runs", leiden_runs, least=1)
    runs = affordable_runs(network) if leiden_runs is None else leiden_runs
    with using_cores(cores, progress):
        if force or seconds_to_search(network) <= SAMPLING_SECONDS:
            at_distance = network.portrait.pairs
        else:
            rng = np.random.default_rng(derive_seed(seed, "sources"))
            sources = rng.choice(network.n, min(search.LANES, network.n), replace=False)
            at_distance = pairs_from(network.adjacency, sources) * (network.n / len(sources))
            label = {"estimated_from_sources": len(sources)}
        settings = {"seed": seed, "leiden_runs": runs, "pairs": pairs, "at_distance": at_distance}
        return measure_all(network, **settings) | label


def measure_all(network: Network, **settings: Any) -> dict[str, float]:
    """Every declared statistic. Each takes the `settings` that it declares."""
    return {name: statistic.of(network, **settings) for name, statistic in STATISTICS.items()}
