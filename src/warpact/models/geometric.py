"""GEO, a static model: nodes with hidden degrees lie on a ring, and near ones tend to be joined."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_kernel

# A node's size is the logarithm of its hidden degree. Sizes in one layer differ by less than this.
# Narrower layers waste fewer tries, but each layer takes a pass over all the nodes.
LAYER_WIDTH = 1.0
# The threshold comes from histograms with such bins. It need only be rough, as it is checked.
BIN_WIDTH = 0.1
TINY = 1e-9  # It stands in for a weight of 0, which we could not divide by.


class _Affinity(NamedTuple):
    """The weights of distance and of noise, and the affinity that a pair needs to be listed."""

    decay: float
    noise: float
    threshold: float


class _Layer(NamedTuple):
    """Nodes of similar size, in their order round the ring."""

    nodes: Integers
    positions: Floats
    sizes: Floats
    largest: float


def geometric(n: int, m: int, rng: Generator, *, inequality: float, locality: float) -> Network:
    """Join the `m` pairs of highest affinity, log(w_i w_j) − decay · log(distance) + noise.

    The hidden degrees w are log-normal, and the noise is exponential. The decay and the noise's
    mean are in the ratio of `locality` to 1 − `locality`, and the larger is 1. So a pair's chance
    falls as distance^−b, with b = locality / (1 − locality).

    This is a geometric inhomogeneous random graph (Bringmann, Keusch and Lengler, Theor. Comput.
    Sci. 760: 35, 2019), a close relative of the S¹ model (Serrano, Krioukov and Boguñá, Phys. Rev.
    Lett. 100: 078701, 2008).
    """
    pairs = check_simple("GEO", n, m)
    larger_weight = max(locality, 1 - locality)
    decay = float(locality) / larger_weight
    noise = max((1 - float(locality)) / larger_weight, TINY)
    positions = np.sort(rng.random(n))
    sizes = inequality * rng.standard_normal(n)
    layers = _layers(positions, sizes)

    # Listing only the pairs above a threshold keeps the time close to n + m. We aim above m by
    # more than the threshold's error and four standard deviations of chance.
    wanted = 1.06 * m + 4 * math.sqrt(m)
    threshold = _threshold(sizes, decay, noise, wanted / pairs)
    room = int(1.5 * wanted)
    while True:
        affinity = _Affinity(decay, noise, float(threshold))
        edges = np.empty((room, 2), np.int32)
        affinities = np.empty(room)
        found = 0
        for layer in layers:
            found = _add_pairs(positions, sizes, layer, affinity, edges, affinities, found, rng)
        if found < m:
            threshold -= 2 * BIN_WIDTH
        elif found > room:
            room = 2 * found
        else:
            surplus = found - m
            best = np.argpartition(affinities[:found], surplus)[surplus:]
            return Network(n, edges[np.sort(best)])


def _layers(positions: Floats, sizes: Floats) -> list[_Layer]:
    layer_of = ((sizes - sizes.min()) / LAYER_WIDTH).astype(np.int8)
    layers = []
    for number in np.unique(layer_of):
        nodes = np.flatnonzero(layer_of == number)
        own_sizes = sizes[nodes]
        layers.append(_Layer(nodes, positions[nodes], own_sizes, float(own_sizes.max())))
    return layers


def _threshold(sizes: Floats, decay: float, noise: float, share: float) -> float:
    """The affinity that about this share of the pairs exceed.

    An affinity is a sum of four independent terms, so its histogram is the convolution of theirs.
    """
    if share >= 1:
        return 2 * float(sizes.min()) - 1
    bins = np.rint((sizes - sizes.min()) / BIN_WIDTH).astype(int)
    of_one_size = np.bincount(bins) / len(sizes)
    histogram = np.convolve(of_one_size, of_one_size)

    # The noise is exponential, and so is minus the logarithm of a distance. We follow their tails
    # until what is left is e⁻⁸ of the share.
    upper_edges = np.arange(BIN_WIDTH / 2, 8 - math.log(share), BIN_WIDTH)
    for mean in (max(decay, TINY), noise):
        of_exponential = np.diff(-np.exp(-upper_edges / mean), prepend=-1)
        histogram = np.convolve(histogram, of_exponential)

    lower_edges = 2 * sizes.min() + BIN_WIDTH * (np.arange(len(histogram)) - 0.5)
    shares_above = np.cumsum(histogram[::-1])
    return float(np.interp(share, shares_above, lower_edges[::-1]))


@in_place_kernel
def _add_pairs(
    positions: Floats,
    sizes: Floats,
    layer: _Layer,
    affinity: _Affinity,
    edges: Integers,
    affinities: Floats,
    found: int,
    rng: Generator,
) -> int:
    """Add the pairs above the threshold that lead clockwise, less than half way round, to a layer.

    The chance at the layer's largest size only falls along the way, so it bounds all later ones,
    and we can skip ahead by it (Miller and Hagberg, Proc. WAW: 115, 2011). Returns the new number
    of pairs found. Those for which there is no room are only counted.
    """
    decay, noise, threshold = affinity
    count = len(layer.nodes)
    ahead = 0  # the place in the layer of the first node after u
    for u in range(len(positions)):
        if ahead < count and layer.nodes[ahead] == u:
            ahead += 1
        place = ahead
        bound = 1.0  # the chance with which we stopped at this place
        while place < ahead + count:
            laps = place >= count
            v = place - count if laps else place
            distance = 2 * (layer.positions[v] + laps - positions[u])  # It is 1 half way round.
            if distance >= 1:
                break

            # A lead is the affinity before any noise, less the threshold. The noise makes up for a
            # negative one with the chance exp(lead / noise).
            without_v = sizes[u] - decay * math.log(distance + 1e-300) - threshold
            lead = without_v + layer.sizes[v]
            best_lead = without_v + layer.largest
            next_bound = 1.0 if best_lead >= 0 else math.exp(best_lead / noise)
            needed = rng.random() * bound
            if lead >= 0 or (needed < next_bound and needed < math.exp(lead / noise)):
                if found < len(edges):
                    edges[found, 0] = u
                    edges[found, 1] = layer.nodes[v]
                    # The noise has no memory, so what it adds beyond the threshold is exponential.
                    affinities[found] = max(lead, 0.0) - noise * math.log(1 - rng.random())
                found += 1

            # Skip a geometric number of places.
            place += 1
            bound = next_bound
            if bound < 1:
                uniform = rng.random()
                if uniform >= bound * count:  # The skip would pass the whole layer.
                    break
                place += int(min(math.log(1 - uniform) / math.log1p(-bound), count))
    return found
