"""Communities by the Leiden algorithm: Traag et al., Sci. Rep. 9: 5233 (2019)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from warpact.effort import tracked
from warpact.errors import check_whole
from warpact.network import Floats, Network
from warpact.seeds import derive_seed


def communities(network: Network, seed: int, runs: int) -> Iterator[Any]:
    """The partition of the simple graph that each run finds."""
    import leidenalg

    check_whole("leiden_runs", runs, least=1)
    graph, kind = network.simple().to_igraph(), leidenalg.ModularityVertexPartition
    for run in range(runs):
        yield leidenalg.find_partition(graph, kind, seed=derive_seed(seed, "leiden", run) % 2**31)


def modularities(network: Network, seed: int, runs: int) -> Floats:
    values = []
    with tracked("Communities", runs) as advance:
        for found in communities(network, seed, runs):
            values.append(found.modularity)
            advance()
    return np.array(values)


def affordable_runs(network: Network) -> int:
    """The paper's 100, or fewer on a large network, where runs are slow and differ little."""
    return min(max(2_000_000 // max(network.m, 1), 1), 100)
