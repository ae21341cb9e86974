"""Models that take more from a network than its n and m. Each returns a function of a seed."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from warpact.models.blockmodel import fit_blocks
from warpact.models.rewiring import swap_ends
from warpact.network import Integers, Network
from warpact.network.arrays import pair_key

# Ten attempts for each edge are the usual choice: few edges are then left where they were.
SWAPS_PER_EDGE = 10


def rewired(network: Network, seed: int) -> Callable[[int], Network]:
    """The network with its edges swapped at random, so that each node keeps its degree.

    Maslov and Sneppen, Science 296: 910 (2002).
    """
    one_block = np.zeros(network.n, np.int64)
    return _rewiring_within(one_block, network)


def blockmodel(network: Network, seed: int) -> Callable[[int], Network]:
    """As `rewired`, but the number of edges between each two fitted blocks is kept too.

    This is the microcanonical degree-corrected blockmodel: Peixoto, Phys. Rev. E 95: 012317 (2017).
    """
    blocks = fit_blocks(network.simple(), seed, degree_corrected=True)
    return _rewiring_within(blocks, network)


def _rewiring_within(blocks: Integers, network: Network) -> Callable[[int], Network]:
    if network.kinds is not None:
        # Only nodes of one kind may change places, or an edge could end up within a kind.
        kinds, _ = pd.factorize(network.kinds, use_na_sentinel=False)
        _, blocks = np.unique(pair_key(blocks, kinds), return_inverse=True)
    return partial(_rewire, _with_sorted_edges(network), blocks)


def _with_sorted_edges(network: Network) -> Network:
    """The order of the edges in a file should change no draw."""
    edges = np.sort(network.edges, axis=1)
    order = np.argsort(pair_key(*edges.T))
    return Network(network.n, edges[order], network.names, kinds=network.kinds)


def _rewire(network: Network, blocks: Integers, seed: int) -> Network:
    return swap_ends(network, blocks, SWAPS_PER_EDGE * network.m, np.random.default_rng(seed))
