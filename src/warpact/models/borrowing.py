"""Models that take more from a network than its n and m. Each returns a function of a seed."""

from collections.abc import Callable
from functools import partial

import numpy as np

from warpact.models.blockmodel import fit_blocks
from warpact.models.rewiring import swap_ends
from warpact.network import Integers, Network

SWEEPS = 10  # attempted swaps for each edge


def rewired(network: Network, seed: int) -> Callable[[int], Network]:
    """The network with its edges swapped at random, so that each node keeps its degree.

    Maslov and Sneppen, Science 296: 910 (2002).
    """
    return partial(_rewire, _in_order(network), np.zeros(network.n, np.int64))


def blockmodel(network: Network, seed: int) -> Callable[[int], Network]:
    """As `rewired`, but the number of edges between each two fitted blocks is kept too.

    This is the microcanonical degree-corrected blockmodel: Peixoto, Phys. Rev. E 95: 012317 (2017).
    """
    blocks = fit_blocks(network.simple(), seed, degree_corrected=True)
    return partial(_rewire, _in_order(network), blocks)


def _in_order(network: Network) -> Network:
    """With its edges sorted, so that their order in a file changes no draw."""
    edges = np.sort(network.edges, axis=1)
    return Network(network.n, edges[np.lexsort(edges.T[::-1])], network.names)


def _rewire(network: Network, blocks: Integers, seed: int) -> Network:
    return swap_ends(network, blocks, SWEEPS * network.m, np.random.default_rng(seed))
