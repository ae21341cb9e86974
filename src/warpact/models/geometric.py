"""GEO, a static model: nodes with hidden degrees lie on a ring, and near ones tend to be joined."""

import math

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_kernel

LAYER_WIDTH = 1.0  # the logarithms of the hidden degrees in one layer differ by less than this
BIN_WIDTH = 0.1  # of the histograms from which the threshold is estimated


def geometric(n: int, m: int, rng: Generator, *, inequality: float, locality: float) -> Network:
    """Join the `m` pairs of highest affinity, log(w_i w_j) − decay · log(distance) + noise.

    The hidden degrees w are log-normal, and the noise is exponential. So a pair's chance falls as
    distance^−b, with b = locality / (1 − locality). This is a geometric inhomogeneous random graph
    (Bringmann, Keusch and Lengler, Theor. Comput. Sci. 760: 35, 2019), a close relative of the S¹
    model (Serrano, Krioukov and Boguñá, Phys. Rev. Lett. 100: 078701, 2008).
    """
    pairs = check_simple("GEO", n, m)
    decay, noise = np.array([locality, 1 - locality], float) / max(locality, 1 - locality)
    noise = max(noise, 1e-9)
    positions, sizes = np.sort(rng.random(n)), inequality * rng.standard_normal(n)
    layer_of = ((sizes - sizes.min()) / LAYER_WIDTH).astype(np.int8)
    layers = [np.flatnonzero(layer_of == layer) for layer in np.unique(layer_of)]

    # Listing only the pairs above a threshold, a few more than m, keeps the time close to n + m.
    wanted = 1.06 * m + 4 * math.sqrt(m)
    threshold = _threshold(sizes, decay, noise, wanted / pairs)
    room = int(1.5 * wanted)
    while True:
        edges, affinities, found = np.empty((room, 2), np.int32), np.empty(room), 0
        for nodes in layers:
            layer = nodes, positions[nodes], sizes[nodes], sizes[nodes].max()
            found = _add_pairs(
                positions, sizes, *layer, decay, noise, threshold, edges, affinities, found, rng
            )
        if m <= found <= room:
            best = np.argpartition(affinities[:found], found - m)[found - m :]
            return Network(n, edges[np.sort(best)])
        if found < m:
            threshold -= 2 * BIN_WIDTH
        else:
            room = 2 * found


def _threshold(sizes: Floats, decay: float, noise: float, share: float) -> float:
    """The affinity that about this share of the pairs exceed. Its four terms are independent."""
    if share >= 1:
        return 2 * float(sizes.min()) - 1
    of_size = np.bincount(np.rint((sizes - sizes.min()) / BIN_WIDTH).astype(int)) / len(sizes)
    histogram = np.convolve(of_size, of_size)
    upper_edges = np.arange(BIN_WIDTH / 2, 8 - math.log(share), BIN_WIDTH)
    for mean in (max(decay, 1e-9), noise):  # minus the logarithm of a distance is exponential too
        histogram = np.convolve(histogram, np.diff(-np.exp(-upper_edges / mean), prepend=-1))
    lower_edges = 2 * sizes.min() + BIN_WIDTH * (np.arange(len(histogram)) - 0.5)
    return float(np.interp(share, np.cumsum(histogram[::-1]), lower_edges[::-1]))


@in_place_kernel
def _add_pairs(
    positions: Floats,
    sizes: Floats,
    layer: Integers,
    layer_positions: Floats,
    layer_sizes: Floats,
    largest: float,
    decay: float,
    noise: float,
    threshold: float,
    edges: Integers,
    affinities: Floats,
    found: int,
    rng: Generator,
) -> int:
    """Add the pairs above the threshold that lead clockwise, less than half way round, to a layer.

    The chance at the layer's largest size only falls along the way, so it bounds all later ones,
    and we can skip ahead by it (Miller and Hagberg, Proc. WAW: 115, 2011). Pairs for which there
    is no room are only counted.
    """
    ahead = 0  # the layer's first node after u
    for u in range(len(positions)):
        if ahead < len(layer) and layer[ahead] == u:
            ahead += 1
        place, bound = ahead, 1.0
        while place < ahead + len(layer):
            wrapped = place >= len(layer)
            v = place - len(layer) if wrapped else place
            distance = 2 * (layer_positions[v] + wrapped - positions[u])
            if distance >= 1:
                break
            margin = sizes[u] - decay * math.log(distance + 1e-300) - threshold
            own, best = margin + layer_sizes[v], margin + largest
            next_bound = 1.0 if best >= 0 else math.exp(best / noise)
            needed = rng.random() * bound
            if own >= 0 or (needed < next_bound and needed < math.exp(own / noise)):
                if found < len(edges):
                    edges[found, 0], edges[found, 1] = u, layer[v]
                    # The noise has no memory, so what it adds beyond the threshold is exponential.
                    affinities[found] = max(own, 0.0) - noise * math.log(1 - rng.random())
                found += 1
            place, bound = place + 1, next_bound
            if bound < 1:
                uniform = rng.random()
                if uniform >= bound * len(layer):  # the skip would pass the whole layer
                    break
                place += int(min(math.log(1 - uniform) / math.log1p(-bound), len(layer)))
    return found
