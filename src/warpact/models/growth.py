"""Two models of growth that make hubs as BA does, and one of them triangles too."""

import numpy as np
from numpy.random import Generator

from warpact.models.classical import links_per_newcomer
from warpact.network import Integers, Network
from warpact.support.compiled import inlined, kernel


def copying_model(n: int, m: int, rng: Generator, *, copying: float) -> Network:
    """Each new node picks an older one as its prototype. With chance `copying`, a link goes where
    one of the prototype's went; else, or if it has that link already, to a random older node.

    After Kumar et al., Proc. FOCS: 57 (2000). Degrees have the exponent 1 + 1 / `copying`.
    """
    links = links_per_newcomer("COPY", n, m, rng)
    return _grown(links, _copy(links, float(copying), rng))


def holme_kim(n: int, m: int, rng: Generator, *, triads: float) -> Network:
    """As BA, but with chance `triads` a link goes to a neighbour of the node last drawn by degree.

    Holme and Kim, Phys. Rev. E 65: 026107 (2002).
    """
    links = links_per_newcomer("HK", n, m, rng)
    return _grown(links, _attach_with_triads(links, float(triads), rng))


def _grown(links: Integers, targets: Integers) -> Network:
    return Network(len(links), np.column_stack([np.repeat(np.arange(len(links)), links), targets]))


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
