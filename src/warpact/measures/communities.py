"""Communities by the Leiden algorithm: Traag et al., Sci. Rep. 9: 5233 (2019)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warpact.network import Floats, Network
from warpact.support.seeds import derive_seed
from warpact.support.threads import progress_bar

PAPERS_RUNS = 100
# All the runs together take at most so many edges, which by costs.py is about 20 seconds.
EDGES_IN_ALL_RUNS = 2_000_000


def communities(network: Network, seed: int, runs: int) -> Iterator[Any]:
    """The partition of the simple graph that each run finds."""
    import leidenalg

    graph = network.simple().to_igraph()
    for run in range(runs):
        run_seed = derive_seed(seed, "leiden", run) % 2**31  # leidenalg takes no larger one.
        yield leidenalg.find_partition(graph, leidenalg.ModularityVertexPartition, seed=run_seed)


def modularities(network: Network, seed: int, runs: int) -> Floats:
    values = []
    with progress_bar("Communities", runs) as advance:
        for found in communities(network.compact, seed, runs):  # Isolated nodes add nothing to Q.
            values.append(found.modularity)
            advance()
    return np.array(values)


def modularity(network: Network, seed: int = 0, leiden_runs: int = 0) -> float:
    """The mean of `leiden_runs` runs, or NaN if there are none."""
    return float(modularities(network, seed, leiden_runs).mean()) if leiden_runs else np.nan


def affordable_runs(network: Network) -> int:
    """The paper's 100, or fewer on a large network, where runs are slow and differ little."""
    affordable = EDGES_IN_ALL_RUNS // max(network.m, 1)
    return min(max(affordable, 1), PAPERS_RUNS)
