"""PLANE, a static model: points in a square are joined by short links, as roads or cables are."""

import math

import numpy as np
from numpy.random import Generator
from scipy.spatial import cKDTree

from warpact.models.classical import check_connected, check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_part, kernel

PAIRS_PER_EDGE = 3  # only the nearest pairs can be joined, which keeps the time close to n + m


def plane(
    n: int, m: int, rng: Generator, *, noise: float, sparing: float, inequality: float
) -> Network:
    """The cheapest spanning tree of random points, and then the cheapest other pairs.

    The logarithm of a pair's cost is that of its length, plus normal noise, less a normal term for
    each end. With chance `sparing`, a pair that would close a triangle waits until all others have
    had their turn.
    """
    check_simple("PLANE", n, m)
    check_connected("PLANE", n, m)
    points, sizes = rng.random((n, 2)), inequality / 2 * rng.standard_normal(n)
    points = points[cKDTree(points).indices]  # near points get near numbers, which suits the cache
    tree, wanted = cKDTree(points), max(PAIRS_PER_EDGE * m, n * (math.log(n) + 4) / 2)
    radius = math.sqrt(2 * wanted / math.pi) / n
    while True:
        pairs = tree.query_pairs(radius, output_type="ndarray")
        costs = _log_lengths(points, pairs) - sizes[pairs[:, 0]] - sizes[pairs[:, 1]]
        pairs = pairs.take(np.argsort(costs + noise * rng.standard_normal(len(pairs))), axis=0)
        if len(chosen := _choose(n, m, pairs, float(sparing), rng)) == m:
            return Network(n, pairs[chosen])
        radius *= 1.3


def _log_lengths(points: Floats, pairs: Integers) -> Floats:
    places = points.view(complex)[:, 0]
    steps = places[pairs[:, 0]] - places[pairs[:, 1]]
    return np.log(steps.real**2 + steps.imag**2) / 2


@in_place_part
def _component(parents: Integers, v: int) -> int:
    while parents[v] != v:
        parents[v] = parents[parents[v]]
        v = parents[v]
    return v


@kernel
def _choose(n: int, m: int, pairs: Integers, sparing: float, rng: Generator) -> Integers:
    """Up to `m` of the pairs, in three passes: the tree, the pairs not spared, and the rest."""
    starts = np.zeros(n + 1, np.int64)
    for v in pairs.ravel():
        starts[v + 1] += 1
    starts = np.cumsum(starts)
    stops, neighbours = starts.copy(), np.empty(pairs.size, np.int32)
    parents, seen_by = np.arange(n), np.full(n, -1)
    chosen, is_chosen, count = np.empty(m, np.int64), np.zeros(len(pairs), np.bool_), 0
    for stage in range(3):
        for pair in range(len(pairs)):
            if count == (m if stage else n - 1):
                break
            u, v = pairs[pair, 0], pairs[pair, 1]
            passed_over = is_chosen[pair]
            if stage == 0:
                first, second = _component(parents, u), _component(parents, v)
                passed_over, parents[first] = first == second, second
            elif stage == 1 and not passed_over and rng.random() < sparing:
                for place in range(starts[u], stops[u]):
                    seen_by[neighbours[place]] = pair
                for place in range(starts[v], stops[v]):
                    passed_over |= seen_by[neighbours[place]] == pair
            if not passed_over:
                chosen[count], is_chosen[pair] = pair, True
                neighbours[stops[u]], neighbours[stops[v]] = v, u
                stops[u] += 1
                stops[v] += 1
                count += 1
        if count < n - 1:
            break
    return chosen[:count]
