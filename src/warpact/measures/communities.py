"""Communities by the Leiden algorithm: Traag et al., Sci. Rep. 9: 5233 (2019)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warpact.network import Floats, Network
from warpact.support.seeds import derive_seed
from warpact.support.threads import progress_bar


def communities(network: Network, seed: int, runs: int) -> Iterator[Any]:
    """The partition of the simple graph that each run finds."""
    import leidenalg

    graph, kind = network.simple().to_igraph(), leidenalg.ModularityVertexPartition
    for run in range(runs):
        yield leidenalg.find_partition(graph, kind, seed=derive_seed(seed, "leiden", run) % 2**31)


def modularities(network: Network, seed: int, runs: int) -> Floats:
    values = []
    with progress_bar("Communities", runs) as advance:
        for found in communities(network.compact, seed, runs):  # isolated nodes add nothing to Q
            values.append(found.modularity)
            advance()
    return np.array(values)


def modularity(network: Network, seed: int = 0, leiden_runs: int = 0) -> float:
    """The mean of `leiden_runs` runs, or NaN if there are none."""
    return float(modularities(network, seed, leiden_runs).mean()) if leiden_runs else np.nan


def affordable_runs(network: Network) -> int:
    """The paper's 100, or fewer on a large network, where runs are slow and differ little."""
    return min(max(2_000_000 // max(network.m, 1), 1), 100)
