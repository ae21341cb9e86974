"""PLANE, a static model: points in a square are joined by short links, as roads or cables are."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from warpact.models.classical import check_connected, check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part

# Only so many of the nearest pairs can be joined, which keeps the time close to n + m.
PAIRS_PER_EDGE = 3


class _Links(NamedTuple):
    """The pairs joined so far. Node v's neighbours are `neighbours[starts[v]:stops[v]]`."""

    starts: Integers
    stops: Integers
    neighbours: Integers
    is_chosen: NDArray[np.bool_]  # for each pair
    chosen: Integers  # the pairs' numbers, in the order in which they were joined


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
    points = rng.random((n, 2))
    sizes = inequality / 2 * rng.standard_normal(n)
    points = points[cKDTree(points).indices]  # Near points get near numbers, which suits the cache.
    tree = cKDTree(points)

    # Random points are connected once their mean degree passes log(n), so we go a little beyond.
    enough_to_connect = n * (math.log(n) + 4) / 2
    wanted = max(PAIRS_PER_EDGE * m, enough_to_connect)
    radius = math.sqrt(2 * wanted / math.pi) / n
    while True:
        pairs = tree.query_pairs(radius, output_type="ndarray")
        pairs = _cheapest_first(pairs, points, sizes, noise, rng)
        chosen = _choose(n, m, pairs, float(sparing), rng)
        if len(chosen) == m:
            return Network(n, pairs[chosen])
        radius *= 1.3


def _cheapest_first(
    pairs: Integers, points: Floats, sizes: Floats, noise: float, rng: Generator
) -> Integers:
    u, v = pairs.T
    costs = _log_lengths(points, u, v) - sizes[u] - sizes[v]
    costs += noise * rng.standard_normal(len(pairs))
    return pairs.take(np.argsort(costs), axis=0)


def _log_lengths(points: Floats, u: Integers, v: Integers) -> Floats:
    places = points.view(complex).ravel()  # One look-up then fetches both coordinates.
    steps = places[u] - places[v]
    return np.log(steps.real**2 + steps.imag**2) / 2


def _choose(n: int, m: int, pairs: Integers, sparing: float, rng: Generator) -> Integers:
    """Up to `m` of the pairs, which come cheapest first: the tree, those not spared, the rest."""
    room = np.bincount(pairs.ravel(), minlength=n)
    starts = np.cumsum(room) - room
    links = _Links(
        starts=starts,
        stops=starts.copy(),
        neighbours=np.empty(pairs.size, np.int32),
        is_chosen=np.zeros(len(pairs), bool),
        chosen=np.empty(m, np.int64),
    )
    count = _join_tree(links, pairs, np.arange(n))
    if count < n - 1:
        return links.chosen[:count]
    count = _join_unless_spared(links, pairs, count, sparing, np.full(n, -1), rng)
    spared = np.flatnonzero(~links.is_chosen)[: m - count]
    return np.concatenate([links.chosen[:count], spared])


@in_place_part
def _component(parents: Integers, v: int) -> int:
    while parents[v] != v:
        parents[v] = parents[parents[v]]
        v = parents[v]
    return v


@in_place_part
def _join(links: _Links, pair: int, u: int, v: int, count: int) -> None:
    links.chosen[count] = pair
    links.is_chosen[pair] = True
    links.neighbours[links.stops[u]] = v
    links.neighbours[links.stops[v]] = u
    links.stops[u] += 1
    links.stops[v] += 1


@in_place_kernel
def _join_tree(links: _Links, pairs: Integers, parents: Integers) -> int:
    """Kruskal's algorithm. Returns the number of links, which is n − 1 if the pairs connect all."""
    count = 0
    for pair in range(len(pairs)):
        if count == len(parents) - 1:
            break
        u = pairs[pair, 0]
        v = pairs[pair, 1]
        component_of_u = _component(parents, u)
        component_of_v = _component(parents, v)
        if component_of_u != component_of_v:
            parents[component_of_u] = component_of_v
            _join(links, pair, u, v, count)
            count += 1
    return count


@in_place_kernel
def _join_unless_spared(
    links: _Links, pairs: Integers, count: int, sparing: float, marked_by: Integers, rng: Generator
) -> int:
    """Add to the `count` links so far, and return their new number."""
    for pair in range(len(pairs)):
        if count == len(links.chosen):
            break
        if links.is_chosen[pair]:
            continue
        u = pairs[pair, 0]
        v = pairs[pair, 1]
        is_spared = False
        if rng.random() < sparing:  # Mark u's neighbours, and see whether v has one of them.
            for place in range(links.starts[u], links.stops[u]):
                marked_by[links.neighbours[place]] = pair
            for place in range(links.starts[v], links.stops[v]):
                is_spared |= marked_by[links.neighbours[place]] == pair
        if not is_spared:
            _join(links, pair, u, v, count)
            count += 1
    return count
