"""The shell table, whose row i and column d count the nodes at distance d from node i.

This picks the faster search for each component, and shares the sources among threads.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from warpact.network import search
from warpact.network.adjacency import Adjacency
from warpact.network.arrays import Integers
from warpact.support.threads import in_threads, progress_bar, thread_count

# A bit-parallel search sweeps a whole component once for each distance. On small components, and
# on those deeper than this, one search from each node is faster.
SMALLEST_BIT_PARALLEL = 64
DEEPEST_BIT_PARALLEL = 100
# Each thread of those plain searches holds so much of the table at a time, which is 16 MB.
TABLE_CELLS = 4_000_000
SMALL_TABLE_CELLS = 100_000  # A table this small is not worth splitting by width.


class SearchPlan(NamedTuple):
    """Each node's component; and each component's size, depth and kind of search."""

    labels: Integers
    sizes: Integers
    depths: Integers
    bit_parallel: NDArray[np.bool_]

    @classmethod
    def of(cls, graph: Adjacency) -> "SearchPlan":
        labels, depths = graph.components()
        sizes = np.bincount(labels)
        bit_parallel = (sizes >= SMALLEST_BIT_PARALLEL) & (depths <= DEEPEST_BIT_PARALLEL)
        return cls(labels, sizes, depths, bit_parallel)

    @property
    def widths(self) -> Integers:
        """Room for every distance in each component: none exceeds twice the depth."""
        return np.minimum(2 * self.depths + 1, self.sizes)


def shell_tables(graph: Adjacency) -> Iterator[tuple[Integers, Integers]]:
    """The table in parts, with the number of nodes that each row stands for."""
    plan = SearchPlan.of(graph)
    widths = plan.widths
    for label, part, nodes in _large_components(graph, plan):
        yield from _without_leaves(part, nodes, widths[label])
    others = np.flatnonzero(~plan.bit_parallel[plan.labels])
    widths_of_others = widths[plan.labels[others]]
    for sources, width in _by_width(others, widths_of_others):
        for shells in _one_by_one(graph, sources, width):
            yield shells, np.ones(len(shells), np.int64)


def _large_components(
    graph: Adjacency, plan: SearchPlan
) -> Iterator[tuple[int, Adjacency, Integers]]:
    """Each component for the bit-parallel search: its label, a graph that holds it, its nodes."""
    labels = np.flatnonzero(plan.bit_parallel).tolist()
    nodes = np.flatnonzero(plan.bit_parallel[plan.labels])
    if not labels:
        return
    if len(labels) == 1:
        yield labels[0], graph, nodes
        return

    # Each becomes a graph of its own, so that its cost does not depend on the others' size.
    by_component = nodes[np.argsort(plan.labels[nodes], kind="stable")]
    grouped = graph.among(by_component)
    first = 0
    for label, size in zip(labels, plan.sizes[labels].tolist(), strict=True):
        starts = grouped.starts[first : first + size + 1]
        neighbours = grouped.neighbours[starts[0] : starts[-1]] - first
        yield label, Adjacency(starts - starts[0], neighbours), np.arange(size)
        first += size


def _by_width(sources: Integers, widths: Integers) -> Iterator[tuple[Integers, int]]:
    """Groups of sources, so that one deep component does not widen the rows of all the others."""
    widest = int(widths.max(initial=1))
    if len(sources) * widest <= SMALL_TABLE_CELLS:
        yield sources, widest
        return
    _, powers_of_two = np.frexp(widths)
    for power in np.unique(powers_of_two):
        in_group = powers_of_two == power
        yield sources[in_group], int(widths[in_group].max())


def _one_by_one(graph: Adjacency, sources: Integers, width: int) -> Iterator[Integers]:
    """The rows of the sources, in parts, by a plain search from each."""
    batch_size = max(TABLE_CELLS // width, 1)
    firsts = range(0, len(sources), batch_size)

    def search_batch(first: int) -> Integers:
        batch = sources[first : first + batch_size]
        shells = np.zeros((len(batch), width), np.int32)
        search.search_each(*graph, batch, shells)
        return shells

    with progress_bar("Distances", len(firsts)) as advance:
        for shells in in_threads(search_batch, firsts):
            advance()
            yield shells


def _without_leaves(
    graph: Adjacency, nodes: Integers, width: int
) -> Iterator[tuple[Integers, Integers]]:
    """Search a component without its leaves, whose shells follow from their neighbours'."""
    degrees = graph.degrees
    is_leaf = degrees[nodes] == 1
    neighbour_of_each_leaf = graph.neighbours[graph.starts[nodes[is_leaf]]]
    leaves_at = np.bincount(neighbour_of_each_leaf, minlength=graph.n)
    core = nodes[~is_leaf]
    # In this order most batches of sources have no leaves to count, and hubs share the cache.
    core = core[np.lexsort((-degrees[core], -leaves_at[core]))]
    leaves = leaves_at[core]

    # The search leaves out the node itself, at distance 0, and its own leaves, at distance 1.
    shells = _bit_parallel(graph.among(core), leaves, width + 1)
    shells[:, 0] = 1
    shells[:, 1] += leaves
    yield shells, np.ones(len(core), np.int64)

    # A leaf has its neighbour's shells, each one step further out.
    has_leaves = leaves > 0
    leaf_shells = np.roll(shells[has_leaves], 1, axis=1)
    leaf_shells[:, 0] = 1
    leaf_shells[:, 2] -= 1  # The leaf itself was one of its neighbour's neighbours.
    yield leaf_shells, leaves[has_leaves]


def _bit_parallel(graph: Adjacency, leaves: Integers, width: int) -> Integers:
    """Search from every node, LANES at a time. `leaves` counts those that were cut from each."""
    firsts = range(0, graph.n, search.LANES)
    waiting = iter(firsts)  # Whichever thread is free takes the next batch.

    def search_batches(_: int) -> Integers:
        shells = np.zeros((width, graph.n), np.int32)
        balls = search.empty_sets(graph.n)
        grown = search.empty_sets(graph.n)
        for first in waiting:
            batch = leaves[first : first + search.LANES]
            lacking = _sets_lacking_each_digit(batch)
            search.search_bit_parallel(*graph, first, len(batch), lacking, balls, grown, shells)
            advance()
        return shells

    threads = range(thread_count(len(firsts)))
    with progress_bar("Distances", len(firsts)) as advance:
        try:
            transposed = reduce(np.add, in_threads(search_batches, threads))
            return transposed.T.copy()
        finally:
            for _ in waiting:  # After Ctrl-C, the threads must find no more batches.
                pass


def _sets_lacking_each_digit(leaves: Integers) -> NDArray[np.uint64]:
    """Row b is the set of the sources whose number of leaves has a 0 as its binary digit b."""
    of_all_lanes = np.resize(leaves, search.LANES)  # The lanes without a source are never read.
    places = np.arange(int(leaves.max()).bit_length())
    digits = (of_all_lanes >> places[:, None]) & 1
    return np.packbits(digits == 0, axis=1, bitorder="little").view(np.uint64)
