"""Models that take more from a network than its n and m. Each returns a function of a seed."""

from collections.abc import Callable
from functools import partial

import numpy as np

from warpact.models.blockmodel import fit_blocks
from warpact.models.rewiring import swap_ends
from warpact.network import Integers, Network

SWEEPS = 10  # attempted swaps for each edge


def rewired(network: Network, seed: int) -> Callable[[int], Network]:
    """The simple graph with its edges swapped at random, so that each node keeps its degree.

    Maslov and Sneppen, Science 296: 910 (2002).
    """
    return partial(_rewire, network.simple(), np.zeros(network.n, np.int64))


def blockmodel(network: Network, seed: int) -> Callable[[int], Network]:
    """As `rewired`, but the number of edges between each two fitted blocks is kept too.

    This is the microcanonical degree-corrected blockmodel: Peixoto, Phys. Rev. E 95: 012317 (2017).
    """
    simple = network.simple()
    return partial(_rewire, simple, fit_blocks(simple, seed, degree_corrected=True))


def _rewire(network: Network, blocks: Integers, seed: int) -> Network:
    return swap_ends(network, blocks, SWEEPS * network.m, np.random.default_rng(seed))
