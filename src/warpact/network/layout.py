"""Places in the plane for a network's nodes."""

import numpy as np

from warpact.network.arrays import Floats
from warpact.network.multigraph import Network
from warpact.support.seeds import private_igraph_generator

ITERATIONS = 300
# The exact forces take a time in proportion to n². Above this size, far nodes no longer repel.
MOST_NODES_EXACT = 5000


def layout(network: Network, seed: int) -> Floats:
    """Each node's x and y, by the force-directed method of Fruchterman and Reingold.

    An edge pulls with the weight 1 / √k, where k is the smaller of the numbers of neighbours of
    its two nodes. Linked hubs therefore stay apart, each with its leaves around it.
    """
    simple = network.simple()
    smaller_degrees = simple.degrees[simple.edges].min(axis=1)
    with private_igraph_generator(seed):
        places = simple.to_igraph().layout_fruchterman_reingold(
            weights=1 / np.sqrt(smaller_degrees),
            niter=ITERATIONS,
            grid=network.n > MOST_NODES_EXACT,
        )
    return np.array(places.coords)
