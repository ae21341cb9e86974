"""Merges in which only neighbours join, as municipalities do.

The pairs of neighbours are the leaves of a tree of sums. A merge changes the chance of every pair
of the merged node, which for a hub would be slow. So the tree holds an upper bound, which stays
good while the node's degree stays within a margin, and a pair that is drawn may be rejected.
"""

import numpy as np
from numpy.random import Generator

from warpact.models.merging.forest import Rule
from warpact.network import Floats, Integers, Network
from warpact.support.compiled import inlined, kernel
from warpact.support.errors import UnreachableError

MARGIN = 1.1


def neighbour_merges(
    start: Network, n: int, rule: Rule, kinds: Integers | None, rng: Generator
) -> Integers:
    """A row for each merge: its two nodes, their degrees, and the number of edges between them."""
    edges = start.edges if kinds is None else start.edges[np.equal(*kinds[start.edges].T)]
    least = int(Network(start.n, edges).components.max()) + 1
    if not least <= n <= start.n:
        alike = "" if kinds is None else " of one kind"
        raise UnreachableError(
            f"the network cannot shrink to n = {n}: it has {start.n} nodes, and if only "
            f"neighbours{alike} merge, at least {least} are left"
        )
    words, counts = np.unique(np.sort(edges, axis=1) @ [start.n, 1], return_counts=True)
    ends, log = np.column_stack(np.divmod(words, start.n)).ravel(), np.empty((start.n - n, 5), int)
    _merge(ends, counts, start.degrees.copy(), rule.alpha, rule.beta, log, rng)
    return log


@inlined
def _set_leaf(sums: Floats, pair: int, weight: float) -> None:
    """Sums are added anew, never corrected, since weights can differ by many powers of ten."""
    place = len(sums) // 2 + pair
    sums[place] = weight
    while place > 1:
        place //= 2
        sums[place] = sums[2 * place] + sums[2 * place + 1]


@inlined
def _bound(bounds: Floats, u: int, v: int) -> float:
    return bounds[u, 0] * bounds[v, 1] + bounds[u, 1] * bounds[v, 0]


@inlined
def _set_bounds(bounds: Floats, u: int, degree: int, alpha: float, beta: float) -> None:
    bounds[u, 0] = degree**alpha * MARGIN ** abs(alpha)
    bounds[u, 1] = degree**beta * MARGIN ** abs(beta)
    bounds[u, 2] = degree


@kernel
def _merge(
    ends: Integers,
    counts: Integers,
    degrees: Integers,
    alpha: float,
    beta: float,
    log: Integers,
    rng: Generator,
) -> None:
    """Pair p has the nodes `ends[2p]` and `ends[2p + 1]`, and `counts[p]` edges, or is gone."""
    n, leaves = len(degrees), len(counts)
    bounds, sums = np.zeros((n, 3)), np.zeros(2 * leaves + 2)
    latest, following = np.full(n, -1), np.empty(len(ends), np.int64)  # a node's ends form a chain
    pair_of = {}
    for end in range(len(ends)):
        u = ends[end]
        following[end], latest[u] = latest[u], end
        _set_bounds(bounds, u, degrees[u], alpha, beta)
        if end % 2:
            pair_of[ends[end - 1] * n + u] = end // 2
            _set_leaf(sums, end // 2, _bound(bounds, ends[end - 1], u))

    done = 0
    while done < len(log):
        place = 1
        while place < len(sums) // 2:
            place = 2 * place + (rng.random() * sums[place] >= sums[2 * place])
        pair = place - len(sums) // 2
        u, v = ends[2 * pair], ends[2 * pair + 1]
        left = rng.random() * sums[place] - degrees[u] ** alpha * degrees[v] ** beta
        if left >= degrees[v] ** alpha * degrees[u] ** beta:
            continue
        if left >= 0:
            u, v = v, u
        row = log[done]
        row[0], row[1], row[2], row[3], row[4] = u, v, degrees[u], degrees[v], counts[pair]
        done += 1
        if degrees[u] > degrees[v]:  # the heavier node stays, as in a forest
            u, v = v, u
        degrees[v] += degrees[u] - 2 * counts[pair]
        counts[pair] = 0
        _set_leaf(sums, pair, 0)

        end = latest[u]
        while end >= 0:
            pair, w, onward = end // 2, ends[end ^ 1], following[end]
            if counts[pair]:
                key = min(v, w) * n + max(v, w)
                if key in pair_of:
                    counts[pair_of[key]] += counts[pair]
                    counts[pair] = 0
                else:
                    pair_of[key], ends[end] = pair, v
                    following[end], latest[v] = latest[v], end
                _set_leaf(sums, pair, _bound(bounds, v, w) if counts[pair] else 0)
            end = onward
        if degrees[v] and not 1 / MARGIN <= degrees[v] / bounds[v, 2] <= MARGIN:
            _set_bounds(bounds, v, degrees[v], alpha, beta)
            end, latest[v] = latest[v], -1
            while end >= 0:
                onward = following[end]
                if counts[end // 2]:
                    _set_leaf(sums, end // 2, _bound(bounds, v, ends[end ^ 1]))
                    following[end], latest[v] = latest[v], end
                end = onward
