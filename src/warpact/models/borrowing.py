"""Models that take more from a network than its n and m. Each returns a function of a seed."""

from collections.abc import Callable
from functools import partial

from warpact.models.blockmodel import fit_blocks, rewire_within_blocks
from warpact.network import Network, as_network
from warpact.support.seeds import seeded_igraph

SWEEPS = 10  # attempted swaps for each edge


def rewired(network: Network, seed: int) -> Callable[[int], Network]:
    """The simple graph with its edges swapped at random, so that each node keeps its degree.

    Maslov and Sneppen, Science 296: 910 (2002).
    """
    return partial(_rewire, network.simple())


def blockmodel(network: Network, seed: int) -> Callable[[int], Network]:
    """As `rewired`, but the number of edges between each two fitted blocks is kept too.

    This is the microcanonical degree-corrected blockmodel: Peixoto, Phys. Rev. E 95: 012317 (2017).
    """
    simple = network.simple()
    blocks = fit_blocks(simple, seed, degree_corrected=True)
    return partial(rewire_within_blocks, simple, blocks, SWEEPS)


def _rewire(network: Network, seed: int) -> Network:
    graph = network.to_igraph()
    with seeded_igraph(seed):
        graph.rewire(SWEEPS * network.m)
    return as_network(graph)
