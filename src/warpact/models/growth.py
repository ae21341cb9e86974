"""Models in which nodes arrive one at a time, and link to older nodes."""

import random

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part, inlined, kernel


def barabasi_albert(n: int, m: int, rng: Generator) -> Network:
    """Each new node joins distinct older ones, in proportion to their degree.

    Barabási and Albert, Science 286: 509 (1999). This makes the very draws of igraph's `Barabasi`
    on Python's generator. Calling igraph would mean replacing its one global generator.
    """
    links = _links_per_newcomer("BA", n, m, rng)
    uniforms = np.fromiter(iter(random.Random(int(rng.integers(2**63))).random, None), float, m)
    targets, sums = np.empty(m, np.int64), np.zeros(1 << n.bit_length(), np.int32)
    _attach_by_degree(links, uniforms, targets, np.zeros(n, np.int64), sums)
    return Network(n, np.column_stack([targets, np.repeat(np.arange(n), links)]))


def copying_model(n: int, m: int, rng: Generator, *, copying: float) -> Network:
    """Each new node picks an older one as its prototype. With chance `copying`, a link goes where
    one of the prototype's went; else, or if it has that link already, to a random older node.

    After Kumar et al., Proc. FOCS: 57 (2000). Degrees have the exponent 1 + 1 / `copying`.
    """
    links = _links_per_newcomer("COPY", n, m, rng)
    return _grown(links, _copy(links, float(copying), rng))


def holme_kim(n: int, m: int, rng: Generator, *, triads: float) -> Network:
    """As BA, but with chance `triads` a link goes to a neighbour of the node last drawn by degree.

    Holme and Kim, Phys. Rev. E 65: 026107 (2002).
    """
    links = _links_per_newcomer("HK", n, m, rng)
    return _grown(links, _attach_with_triads(links, float(triads), rng))


def _links_per_newcomer(model: str, n: int, m: int, rng: Generator) -> Integers:
    """Share `m` edges among nodes that arrive in turn, as evenly as their older nodes allow."""
    check_simple(model, n, m)
    check_connected(model, n, m)
    older = np.arange(n)
    total_at_cap = np.cumsum(n - 1 - older)  # entry c − 1: the edges if none makes more than c
    cap = int(np.searchsorted(total_at_cap[:-1], m, side="right"))
    links = np.minimum(older, cap)
    links[rng.choice(older[cap + 1 :], m - links.sum(), replace=False)] += 1
    return links


def _grown(links: Integers, targets: Integers) -> Network:
    return Network(len(links), np.column_stack([np.repeat(np.arange(len(links)), links), targets]))


# `sums` is a Fenwick tree of the nodes' weights, whose length is a power of two. Its entry 0,
# which such a tree leaves unused, holds the total.
@in_place_part
def _add_weight(sums: Integers, node: int, weight: int) -> None:
    sums[0] += weight
    place = node + 1
    while place < len(sums):
        sums[place] += weight
        place += place & -place


@in_place_part
def _draw_by_weight(sums: Integers, uniform: float) -> int:
    node, left, step = 0, int(uniform * sums[0]), len(sums) // 2
    while step:
        is_beyond = sums[node + step] <= left  # multiplying by it spares an unpredictable branch
        left -= is_beyond * sums[node + step]
        node += is_beyond * step
        step //= 2
    return node


@in_place_kernel
def _attach_by_degree(
    links: Integers, uniforms: Floats, targets: Integers, degrees: Integers, sums: Integers
) -> None:
    made = used = 0
    for v in range(1, len(links)):
        for link in range(links[v]):
            u = link
            if links[v] < v:  # otherwise it joins all older nodes, and nothing is drawn
                u = _draw_by_weight(sums, uniforms[used])
                used += 1
            targets[made + link] = u
            _add_weight(sums, u, -degrees[u])  # so that it is not drawn twice
        for u in targets[made : made + links[v]]:
            degrees[u] += 1
            _add_weight(sums, u, degrees[u])
        degrees[v] = links[v]
        _add_weight(sums, v, links[v])
        made += links[v]


@kernel
def _copy(links: Integers, copying: float, rng: Generator) -> Integers:
    first = np.cumsum(links) - links
    targets, linked_by = np.empty(links.sum(), np.int64), np.zeros(len(links), np.int64)
    for v in range(1, len(links)):
        prototype = int(rng.random() * v)
        for link in range(links[v]):
            u = -1
            if link < links[prototype] and rng.random() < copying:
                u = targets[first[prototype] + link]
            while u < 0 or linked_by[u] == v:
                u = int(rng.random() * v)
            targets[first[v] + link], linked_by[u] = u, v
    return targets


@inlined
def _some_unlinked(nodes: list[int], linked_by: Integers, v: int) -> bool:
    for u in nodes:  # noqa: SIM110 (numba has no generator expressions)
        if linked_by[u] != v:
            return True
    return False


@kernel
def _attach_with_triads(links: Integers, triads: float, rng: Generator) -> Integers:
    targets, linked_by = np.empty(links.sum(), np.int64), np.zeros(len(links), np.int64)
    neighbours = [[0][:0] for _ in links]
    ends, made = [0][:0], 0  # empty lists, of a type that numba can tell
    for v in range(1, len(links)):
        anchor = -1
        for link in range(links[v]):
            triad = (
                link and rng.random() < triads and _some_unlinked(neighbours[anchor], linked_by, v)
            )
            pool = neighbours[anchor] if triad else ends
            u = -1 if pool else 0
            while u < 0 or linked_by[u] == v:
                u = pool[int(rng.random() * len(pool))]
            targets[made + link], linked_by[u] = u, v
            anchor = anchor if triad else u
        for u in targets[made : made + links[v]]:
            neighbours[u].append(v)
            neighbours[v].append(u)
            ends.append(u)
            ends.append(v)
        made += links[v]
    return targets
