"""The shell table, whose row i and column d count the nodes at distance d from node i.

This picks the faster search for each component, and shares the sources among threads.
"""

from collections import deque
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
TABLE_CELLS = 4_000_000  # how much of the table each of those searches holds at a time
SMALL_TABLE_CELLS = 100_000  # a table this small is not worth splitting


class Plan(NamedTuple):
    """Each node's component; and each component's size, depth and kind of search."""

    labels: Integers
    sizes: Integers
    depths: Integers
    bit_parallel: NDArray[np.bool_]

    @classmethod
    def of(cls, graph: Adjacency) -> "Plan":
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
    plan = Plan.of(graph)
    widths = plan.widths
    for label, part, nodes in _large_components(graph, plan):
        yield from _without_leaves(part, nodes, widths[label])
    others = np.flatnonzero(~plan.bit_parallel[plan.labels])
    for sources, width in _by_width(others, widths[plan.labels[others]]):
        for shells in _one_by_one(graph, sources, width):
            yield shells, np.ones(len(shells), np.int64)


def _large_components(graph: Adjacency, plan: Plan) -> Iterator[tuple[int, Adjacency, Integers]]:
    """Each component for the bit-parallel search: its label, a graph that holds it, its nodes."""
    labels = np.flatnonzero(plan.bit_parallel).tolist()
    nodes = np.flatnonzero(plan.bit_parallel[plan.labels])
    if len(labels) == 1:
        yield labels[0], graph, nodes
    elif labels:
        # Each becomes a graph of its own, so that its cost does not depend on the others' size.
        grouped = graph.among(nodes[np.argsort(plan.labels[nodes], kind="stable")])
        first = 0
        for label, size in zip(labels, plan.sizes[labels].tolist(), strict=True):
            starts = grouped.starts[first : first + size + 1]
            neighbours = grouped.neighbours[starts[0] : starts[-1]] - first
            yield label, Adjacency(starts - starts[0], neighbours), np.arange(size)
            first += size


def _by_width(sources: Integers, widths: Integers) -> Iterator[tuple[Integers, int]]:
    """Groups of sources, so that one deep component does not widen the rows of all the others."""
    if len(sources) * int(widest := widths.max(initial=1)) <= SMALL_TABLE_CELLS:
        yield sources, int(widest)
        return
    powers = np.frexp(widths)[1]
    for power in np.unique(powers):
        yield sources[powers == power], int(widths[powers == power].max())


def _one_by_one(graph: Adjacency, sources: Integers, width: int) -> Iterator[Integers]:
    def searched(first: int) -> Integers:
        shells = np.zeros((len(sources[first : first + step]), width), np.int32)
        search.search_each(*graph, sources[first : first + step], shells)
        return shells

    step = max(TABLE_CELLS // width, 1)
    firsts = range(0, len(sources), step)
    with progress_bar("Distances", len(firsts)) as advance:
        for shells in in_threads(searched, firsts):
            advance()
            yield shells


def _without_leaves(
    graph: Adjacency, nodes: Integers, width: int
) -> Iterator[tuple[Integers, Integers]]:
    """Search a component without its leaves, whose shells follow from their neighbours'."""
    degrees = graph.degrees
    is_leaf = degrees[nodes] == 1
    leaves = np.bincount(graph.neighbours[graph.starts[nodes[is_leaf]]], minlength=graph.n)
    core = nodes[~is_leaf]
    # In this order most batches of sources have no leaves to count, and hubs share the cache.
    core = core[np.lexsort((-degrees[core], -leaves[core]))]
    leaves = leaves[core]

    shells = _in_batches(graph.among(core), leaves, width + 1)
    shells[:, 0] = 1
    shells[:, 1] += leaves
    yield shells, np.ones(len(core), np.int64)

    leaf_shells = np.roll(shells[leaves > 0], 1, axis=1)
    leaf_shells[:, 0] = 1
    leaf_shells[:, 2] -= 1  # the leaf itself is one of its neighbour's neighbours
    yield leaf_shells, leaves[leaves > 0]


def _in_batches(graph: Adjacency, leaves: Integers, width: int) -> Integers:
    """Search from the first nodes, one for each entry of `leaves`, LANES at a time."""
    firsts = range(0, len(leaves), search.LANES)
    waiting = iter(firsts)  # whichever thread is free takes the next

    def searched(_: int) -> Integers:
        shells = np.zeros((width, graph.n), np.int32)
        balls, grown = search.empty_sets(graph.n), search.empty_sets(graph.n)
        for first in waiting:
            batch = leaves[first : first + search.LANES]
            digits = (
                np.resize(batch, search.LANES) >> np.arange(int(batch.max()).bit_length())[:, None]
                & 1
            )
            lacking = np.packbits(digits == 0, axis=1, bitorder="little").view(np.uint64)
            search.search_bit_parallel(*graph, first, len(batch), lacking, balls, grown, shells)
            advance()
        return shells

    with progress_bar("Distances", len(firsts)) as advance:
        try:
            return reduce(np.add, in_threads(searched, range(thread_count(len(firsts))))).T.copy()
        finally:
            deque(waiting, maxlen=0)  # after Ctrl-C, the threads find no more batches
