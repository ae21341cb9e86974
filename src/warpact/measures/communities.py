"""Communities by the Leiden algorithm: Traag et al., Sci. Rep. 9: 5233 (2019).

Two libraries implement it. Tables 1 and 2, and the audit of them, use leidenalg. Everything else
uses igraph, since leidenalg is several times slower when pip installs it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warpact.network import Floats, Network
from warpact.support.seeds import derive_seed, private_igraph_generator
from warpact.support.threads import progress_bar

PAPERS_RUNS = 100
ITERATIONS = 2  # of each run of igraph, which is also leidenalg's default
# All the runs together take at most so many edges, which keeps them to a few seconds.
EDGES_IN_ALL_RUNS = 2_000_000


def leidenalg_partitions(network: Network, seed: int, runs: int) -> Iterator[Any]:
    """The partition of the simple graph that each run of leidenalg finds."""
    import leidenalg

    graph = network.simple().to_igraph()
    for run in range(runs):
        run_seed = derive_seed(seed, "leiden", run) % 2**31  # leidenalg takes no larger one.
        yield leidenalg.find_partition(graph, leidenalg.ModularityVertexPartition, seed=run_seed)


def leidenalg_modularities(network: Network, seed: int, runs: int) -> Floats:
    """The modularity of each run of leidenalg."""
    values = []
    with progress_bar("Communities", runs) as advance:
        # Isolated nodes add nothing to Q.
        for found in leidenalg_partitions(network.compact, seed, runs):
            values.append(found.modularity)
            advance()
    return np.array(values)


def modularity(network: Network, seed: int = 0, leiden_runs: int = 0) -> float:
    """The mean of `leiden_runs` runs of igraph on the simple graph, or NaN if there are none."""
    if not leiden_runs:
        return np.nan
    graph = network.compact.simple().to_igraph()
    values = []
    with progress_bar("Communities", leiden_runs) as advance:
        for run in range(leiden_runs):
            with private_igraph_generator(derive_seed(seed, "leiden", run)):
                found = graph.community_leiden("modularity", n_iterations=ITERATIONS)
            values.append(found.modularity)
            advance()
    return float(np.mean(values))


def affordable_runs(network: Network) -> int:
    """The paper's 100, or fewer on a large network, where runs are slow and differ little."""
    affordable = EDGES_IN_ALL_RUNS // max(network.m, 1)
    return min(max(affordable, 1), PAPERS_RUNS)
