"""Merges in which only neighbours join, as municipalities do.

The pairs of neighbours are the leaves of a tree of sums. A merge changes the chance of every pair
of the merged node, which for a hub would be slow. So the tree holds an upper bound, which stays
good while the node's degree stays within a margin, and a pair that is drawn may be rejected.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.random import Generator

from warpact.models.merging.forest import MergeLog, Rule
from warpact.network import Floats, Integers, Network
from warpact.network.arrays import edge_keys, pair_of
from warpact.support.compiled import in_place_part, kernel
from warpact.support.errors import UnreachableError

# A wider margin renews bounds less often, but rejects more pairs. At the steepest exponents,
# ±5, this one keeps over a third of those that are drawn under fresh bounds.
MARGIN = 1.1

# Each node has a bound on degree^alpha and one on degree^beta, and the degree they were set at.
AS_FIRST, AS_SECOND, AT_DEGREE = range(3)
# These are the columns of the log.
FIRST, SECOND, FIRST_DEGREE, SECOND_DEGREE, EDGES_LOST = range(5)


class _Neighbourhood(NamedTuple):
    """Pair p has the nodes `ends[2p]` and `ends[2p + 1]`, so `end ^ 1` is a pair's other end."""

    ends: Integers
    edge_counts: Integers  # of each pair, or 0 once it is gone
    degrees: Integers
    # A node's ends form a chain, which −1 closes. It may still hold pairs that are gone.
    latest: Integers  # for each node, the first end of its chain
    following: Integers  # for each end, the next
    bounds: Floats
    sums: Floats  # Entry i is the sum of entries 2i and 2i + 1, and the second half has the pairs.


def neighbour_merges(
    start: Network, n: int, rule: Rule, kinds: Integers | None, rng: Generator
) -> MergeLog:
    """The merges that leave `n` nodes, with the nodes given by their numbers in `start`."""
    edges = start.edges
    if kinds is not None:
        u, v = edges.T
        edges = edges[kinds[u] == kinds[v]]
    components = int(Network(start.n, edges).components.max()) + 1
    if not components <= n <= start.n:
        alike = "" if kinds is None else " of one kind"
        raise UnreachableError(
            f"the network cannot shrink to n = {n}: it has {start.n} nodes, and if only "
            f"neighbours{alike} merge, at least {components} are left"
        )

    keys, edge_counts = np.unique(edge_keys(edges), return_counts=True)
    ends = np.column_stack(pair_of(keys)).ravel()
    state = _Neighbourhood(
        ends=ends,
        edge_counts=edge_counts,
        degrees=start.degrees.copy(),
        latest=np.full(start.n, -1),
        following=np.empty(len(ends), np.int64),
        bounds=np.zeros((start.n, 3)),
        sums=np.zeros(2 * len(keys) + 2),
    )
    log = np.empty((start.n - n, 5), np.int64)
    _merge_all(state, rule.alpha, rule.beta, log, rng)
    return MergeLog(*log.T)


@in_place_part
def _set_leaf(state: _Neighbourhood, pair: int, u: int, v: int) -> None:
    """Weigh a pair by the bound on its chance in either order, or by 0 if it is gone."""
    bounds = state.bounds
    weight = 0.0
    if state.edge_counts[pair]:
        u_first = bounds[u, AS_FIRST] * bounds[v, AS_SECOND]
        v_first = bounds[u, AS_SECOND] * bounds[v, AS_FIRST]
        weight = u_first + v_first

    # Sums are added anew and never corrected, since weights can differ by many powers of ten.
    sums = state.sums
    place = len(sums) // 2 + pair
    sums[place] = weight
    while place > 1:
        place //= 2
        sums[place] = sums[2 * place] + sums[2 * place + 1]


@in_place_part
def _set_bounds(state: _Neighbourhood, node: int, alpha: float, beta: float) -> None:
    degree = state.degrees[node]
    state.bounds[node, AS_FIRST] = degree**alpha * MARGIN ** abs(alpha)
    state.bounds[node, AS_SECOND] = degree**beta * MARGIN ** abs(beta)
    state.bounds[node, AT_DEGREE] = degree


@in_place_part
def _add_to_chain(state: _Neighbourhood, node: int, end: int) -> None:
    state.following[end] = state.latest[node]
    state.latest[node] = end


@in_place_part
def _draw(state: _Neighbourhood, alpha: float, beta: float, rng: Generator) -> int:
    """Draw an ordered pair, and return the end that holds its first node."""
    sums = state.sums
    leaves = len(sums) // 2
    while True:
        place = 1
        while place < leaves:
            goes_right = rng.random() * sums[place] >= sums[2 * place]
            place = 2 * place + goes_right
        end = 2 * (place - leaves)

        # The bound has room for the chance of one order, that of the other, and a rejection.
        one = state.degrees[state.ends[end]]
        other = state.degrees[state.ends[end + 1]]
        beyond_first_order = rng.random() * sums[place] - one**alpha * other**beta
        if beyond_first_order < 0:
            return end
        if beyond_first_order < other**alpha * one**beta:
            return end + 1


@register_jitable  # A part that uses a dict must count references, so it cannot be in place.
def _hand_over_pairs(state: _Neighbourhood, pair_at: dict[int, int], u: int, v: int) -> None:
    """Make u's pairs v's. Where v has a pair with the same neighbour, the two become one."""
    end = state.latest[u]
    while end >= 0:
        onward = state.following[end]
        pair = end // 2
        if state.edge_counts[pair]:
            neighbour = state.ends[end ^ 1]
            key = min(v, neighbour) * len(state.degrees) + max(v, neighbour)
            if key in pair_at:
                state.edge_counts[pair_at[key]] += state.edge_counts[pair]
                state.edge_counts[pair] = 0
            else:
                pair_at[key] = pair
                state.ends[end] = v
                _add_to_chain(state, v, end)
            _set_leaf(state, pair, v, neighbour)
        end = onward


@in_place_part
def _reweigh_pairs(state: _Neighbourhood, node: int) -> None:
    """Renew the leaves of a node's pairs, and drop from its chain those that are gone."""
    end = state.latest[node]
    state.latest[node] = -1
    while end >= 0:
        onward = state.following[end]
        if state.edge_counts[end // 2]:
            _set_leaf(state, end // 2, node, state.ends[end ^ 1])
            _add_to_chain(state, node, end)
        end = onward


@kernel
def _merge_all(
    state: _Neighbourhood, alpha: float, beta: float, log: Integers, rng: Generator
) -> None:
    """Make a merge for each row of the log."""
    ends = state.ends
    degrees = state.degrees
    for end in range(len(ends)):
        _add_to_chain(state, ends[end], end)
        _set_bounds(state, ends[end], alpha, beta)
    pair_at = {}  # The pair of the nodes u < v is at the key u·n + v.
    for pair in range(len(state.edge_counts)):
        u = ends[2 * pair]
        v = ends[2 * pair + 1]
        pair_at[u * len(degrees) + v] = pair
        _set_leaf(state, pair, u, v)

    for merge in range(len(log)):
        end = _draw(state, alpha, beta, rng)
        pair = end // 2
        u = ends[end]
        v = ends[end ^ 1]
        log[merge, FIRST] = u
        log[merge, SECOND] = v
        log[merge, FIRST_DEGREE] = degrees[u]
        log[merge, SECOND_DEGREE] = degrees[v]
        log[merge, EDGES_LOST] = state.edge_counts[pair]

        if degrees[u] > degrees[v]:  # The heavier node stays, as in a forest.
            u, v = v, u
        degrees[v] += degrees[u] - 2 * state.edge_counts[pair]
        state.edge_counts[pair] = 0
        _set_leaf(state, pair, u, v)
        _hand_over_pairs(state, pair_at, u, v)

        change = degrees[v] / state.bounds[v, AT_DEGREE]
        if degrees[v] and not 1 / MARGIN <= change <= MARGIN:
            _set_bounds(state, v, alpha, beta)
            _reweigh_pairs(state, v)
