"""Models in which nodes arrive one at a time, and link to older nodes."""

import math
import random

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part, inlined, kernel


def barabasi_albert(n: int, m: int, rng: Generator, *, links: str) -> Network:
    """Each new node joins distinct older ones, in proportion to their degree.

    Barabási and Albert, Science 286: 509 (1999). This makes the very draws of igraph's `Barabasi`
    on Python's generator. Calling igraph would mean replacing its one global generator.

    With `links="exact"` the new nodes share exactly `m` edges. With "rounded_up" each makes
    ⌈m / n⌉ = ⌈⟨k⟩ / 2⌉ links, or joins all the older nodes if there are fewer.
    """
    if links == "exact":
        link_counts = _links_per_newcomer("BA", n, m, rng)
    else:
        link_counts = np.minimum(np.arange(n), math.ceil(m / n))
    m = int(link_counts.sum())

    pythons_generator = random.Random(int(rng.integers(2**63)))
    endless_uniforms = iter(pythons_generator.random, None)
    uniforms = np.fromiter(endless_uniforms, float, count=m)

    targets = np.empty(m, np.int64)
    degrees = np.zeros(n, np.int64)
    sums = np.zeros(1 << n.bit_length(), np.int32)
    _attach_by_degree(link_counts, uniforms, targets, degrees, sums)
    return Network(n, np.column_stack([targets, _newcomer_of_each_edge(link_counts)]))


def copying_model(n: int, m: int, rng: Generator, *, copying: float) -> Network:
    """Each new node picks an older one as its prototype. With chance `copying`, a link goes where
    one of the prototype's went; else, or if it has that link already, to a random older node.

    After Kumar et al., Proc. FOCS: 57 (2000). Degrees have the exponent 1 + 1 / `copying`.
    """
    links = _links_per_newcomer("COPY", n, m, rng)
    targets = _attach_by_copying(links, float(copying), rng)
    return Network(n, np.column_stack([_newcomer_of_each_edge(links), targets]))


def holme_kim(n: int, m: int, rng: Generator, *, triads: float) -> Network:
    """As BA, but with chance `triads` a link goes to a neighbour of the node last drawn by degree.

    Holme and Kim, Phys. Rev. E 65: 026107 (2002).
    """
    links = _links_per_newcomer("HK", n, m, rng)
    targets = _attach_with_triads(links, float(triads), rng)
    return Network(n, np.column_stack([_newcomer_of_each_edge(links), targets]))


def _links_per_newcomer(model: str, n: int, m: int, rng: Generator) -> Integers:
    """Share `m` edges among nodes that arrive in turn, as evenly as their older nodes allow."""
    check_simple(model, n, m)
    check_connected(model, n, m)
    older = np.arange(n)  # Node v has v older nodes.
    # Find the highest cap on a newcomer's links that m edges can fill. Entry c − 1 of the totals
    # is the number of edges under the cap c.
    totals = np.cumsum(n - 1 - older)
    cap = int(np.searchsorted(totals[:-1], m, side="right"))
    links = np.minimum(older, cap)
    with_room = older[cap + 1 :]
    links[rng.choice(with_room, m - links.sum(), replace=False)] += 1
    return links


def _newcomer_of_each_edge(links: Integers) -> Integers:
    return np.repeat(np.arange(len(links)), links)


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
    node = 0
    left = int(uniform * sums[0])
    step = len(sums) // 2
    while step:
        is_beyond = sums[node + step] <= left  # Multiplying by it spares a branch.
        left -= is_beyond * sums[node + step]
        node += is_beyond * step
        step //= 2
    return node


@in_place_kernel
def _attach_by_degree(
    links: Integers, uniforms: Floats, targets: Integers, degrees: Integers, sums: Integers
) -> None:
    """Fill `targets` with the older end of each edge. `degrees` and `sums` must be zeros."""
    made = 0
    used = 0
    for v in range(1, len(links)):
        for link in range(links[v]):
            if links[v] == v:  # It joins all the older nodes, and nothing is drawn.
                u = link
            else:
                u = _draw_by_weight(sums, uniforms[used])
                used += 1
            targets[made + link] = u
            _add_weight(sums, u, -degrees[u])  # Without its weight, it cannot be drawn twice.
        for u in targets[made : made + links[v]]:
            degrees[u] += 1
            _add_weight(sums, u, degrees[u])
        degrees[v] = links[v]
        _add_weight(sums, v, links[v])
        made += links[v]


@kernel
def _attach_by_copying(links: Integers, copying: float, rng: Generator) -> Integers:
    """The older end of each edge."""
    first_edge = np.cumsum(links) - links
    targets = np.empty(links.sum(), np.int64)
    linked_by = np.zeros(len(links), np.int64)  # for each node, the last newcomer that chose it
    for v in range(1, len(links)):
        prototype = int(rng.random() * v)
        for link in range(links[v]):
            u = -1
            if link < links[prototype] and rng.random() < copying:
                u = targets[first_edge[prototype] + link]
            while u < 0 or linked_by[u] == v:
                u = int(rng.random() * v)
            targets[first_edge[v] + link] = u
            linked_by[u] = v
    return targets


@inlined
def _some_unlinked(nodes: list[int], linked_by: Integers, v: int) -> bool:
    for u in nodes:  # noqa: SIM110 (numba has no generator expressions)
        if linked_by[u] != v:
            return True
    return False


@kernel
def _attach_with_triads(links: Integers, triads: float, rng: Generator) -> Integers:
    """The older end of each edge."""
    targets = np.empty(links.sum(), np.int64)
    linked_by = np.zeros(len(links), np.int64)  # for each node, the last newcomer that chose it
    # numba cannot tell the type of `[]`, so an empty list of whole numbers is written `[0][:0]`.
    neighbours = [[0][:0] for _ in links]
    ends = [0][:0]  # A node is listed once for each of its edges, so this draws by degree.
    made = 0
    for v in range(1, len(links)):
        anchor = -1  # the node that was last drawn by degree
        for link in range(links[v]):
            seeks_triad = link > 0 and rng.random() < triads
            is_triad = seeks_triad and _some_unlinked(neighbours[anchor], linked_by, v)
            pool = neighbours[anchor] if is_triad else ends
            u = -1 if pool else 0  # The very first link has nothing to draw from.
            while u < 0 or linked_by[u] == v:
                u = pool[int(rng.random() * len(pool))]
            targets[made + link] = u
            linked_by[u] = v
            if not is_triad:
                anchor = u
        for u in targets[made : made + links[v]]:
            neighbours[u].append(v)
            neighbours[v].append(u)
            ends.append(u)
            ends.append(v)
        made += links[v]
    return targets
