"""graph-tool's stochastic blockmodel. Its results repeat on one build of graph-tool only."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import numpy as np

from warpact.network import Integers, Network
from warpact.support.optional import graph_tool


def fit_blocks(network: Network, seed: int, degree_corrected: bool) -> Integers:
    """Each node's block in the blockmodel of least description length, the largest block first.

    Peixoto, Phys. Rev. E 89: 012804 (2014).
    """
    # graph-tool tabulates a count of partitions up to this many edge ends, and approximates it
    # beyond. Its own 10,000 takes 800 MB and four seconds, and it has no public setting for that.
    # `patch` raises an AttributeError if this private one is renamed.
    smaller_table = patch("graph_tool.inference.blockmodel._q_cache_max_n", 2000)
    with _seeded(network, seed) as graph, smaller_table:
        state = graph_tool().minimize_blockmodel_dl(
            graph, state_args={"deg_corr": degree_corrected}
        )
    _, blocks, sizes = np.unique(state.b.a, return_inverse=True, return_counts=True)
    largest_first = np.argsort(-sizes, kind="stable")
    place_of_block = np.argsort(largest_first)
    return place_of_block[np.asarray(blocks)]


@contextmanager
def _seeded(network: Network, seed: int) -> Iterator[Any]:
    """The network as graph-tool's graph, with graph-tool seeded and on one thread."""
    gt = graph_tool()
    graph = gt.Graph(network.n, directed=False)
    graph.add_edge_list(network.edges)
    gt.seed_rng(seed % (2**31 - 1) + 1)  # A seed of 0 would mean the clock.
    # graph-tool draws from NumPy's global generator too.
    users_state = np.random.get_state()  # noqa: NPY002
    np.random.seed(seed % 2**32)  # noqa: NPY002
    try:
        with gt.openmp_context(nthreads=1):
            yield graph
    finally:
        np.random.set_state(users_state)  # noqa: NPY002
