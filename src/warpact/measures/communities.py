"""Communities by the Leiden algorithm: Traag et al., Sci. Rep. 9: 5233 (2019)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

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
    return np.array([found.modularity for found in communities(network, seed, runs)])
