"""A network's portrait: all that the distance statistics and the measures need to know of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from warpact.measures import search
from warpact.measures.adjacency import Adjacency
from warpact.network import Floats, Integers, Network, NetworkLike, as_network

# A bit-parallel search sweeps a whole component once for each distance. On small components, and
# on those deeper than this, one search from each node is faster.
SMALLEST_BIT_PARALLEL = 64
DEEPEST_BIT_PARALLEL = 100
TABLE_CELLS = 4_000_000  # how much of the shell table those searches hold at a time


@dataclass(frozen=True, eq=False)
class Portrait:
    """`count[i]` nodes have exactly `size[i]` > 0 nodes at the distance `distance[i]`.

    Bagrow et al., EPL 81: 68004 (2008). The cells are in order of distance, then size.
    """

    n: int
    distance: Integers
    size: Integers
    count: Integers

    @property
    def diameter(self) -> int:
        """The largest finite distance."""
        return int(self.distance[-1])

    @property
    def pairs(self) -> Floats:
        """The number of ordered pairs of nodes at each distance, from 0."""
        return np.bincount(self.distance, self.size * self.count).astype(float)


_known: WeakKeyDictionary[Network, Portrait] = WeakKeyDictionary()


def portrait(graph: NetworkLike) -> Portrait:
    """Search a network once; its portrait is remembered for as long as it lives."""
    network = as_network(graph)
    if network not in _known:
        cells = np.empty((0, 3), np.int64)
        for shells, copies in _shell_tables(Adjacency.of(network)):
            cells = _add_shells(cells, shells, copies, network.n)
        _known[network] = Portrait(network.n, *cells.T)
    return _known[network]


def _add_shells(cells: Integers, shells: Integers, copies: Integers, n: int) -> Integers:
    room = np.empty((shells.size, 3), np.int64)
    cells = np.concatenate([cells, room[: search.tally(shells, copies, n, room)]])
    keys, cell = np.unique(cells[:, 0] * (n + 1) + cells[:, 1], return_inverse=True)
    counts = np.bincount(cell, cells[:, 2]).astype(np.int64)
    return np.column_stack([*np.divmod(keys, n + 1), counts])


def _shell_tables(graph: Adjacency) -> Iterator[tuple[Integers, Integers]]:
    """The shell table in parts, with the number of nodes that each row stands for."""
    labels, depths = graph.components()
    sizes = np.bincount(labels)
    depth = np.zeros(len(sizes), np.int32)
    np.maximum.at(depth, labels, depths)
    widths = np.minimum(2 * depth + 1, sizes)  # no distance exceeds twice the depth
    bit_parallel = (sizes >= SMALLEST_BIT_PARALLEL) & (depth <= DEEPEST_BIT_PARALLEL)

    for label in np.flatnonzero(bit_parallel):
        yield from _component_shells(graph, np.flatnonzero(labels == label), widths[label])

    others = np.flatnonzero(~bit_parallel[labels])
    width = widths[~bit_parallel].max(initial=1)
    step = max(TABLE_CELLS // width, 1)
    for first in range(0, len(others), step):
        sources = others[first : first + step]
        shells = np.zeros((len(sources), width), np.int32)
        search.search_each(*graph, sources, shells)
        yield shells, np.ones(len(sources), np.int64)


def _component_shells(
    graph: Adjacency, nodes: Integers, width: int
) -> Iterator[tuple[Integers, Integers]]:
    """Search a component without its leaves, whose shells follow from their neighbours'."""
    is_leaf = graph.degrees[nodes] == 1
    leaves = np.bincount(graph.neighbours[graph.starts[nodes[is_leaf]]], minlength=graph.n)
    core = nodes[~is_leaf]
    # In this order most batches of sources have no leaves to count, and hubs share the cache.
    core = core[np.lexsort((-graph.degrees[core], -leaves[core]))]
    leaves = leaves[core]

    shells = _core_shells(graph.among(core), leaves, width + 1)
    shells[:, 0] = 1
    shells[:, 1] += leaves
    yield shells, np.ones(len(core), np.int64)

    leaf_shells = np.roll(shells[leaves > 0], 1, axis=1)
    leaf_shells[:, 0] = 1
    leaf_shells[:, 2] -= 1  # the leaf itself is one of its neighbour's neighbours
    yield leaf_shells, leaves[leaves > 0]


def _core_shells(core: Adjacency, leaves: Integers, width: int) -> Integers:
    shells = np.zeros((core.n, width), np.int32)
    balls, grown = search.empty_sets(core.n), search.empty_sets(core.n)
    for first in range(0, core.n, search.LANES):
        batch = np.resize(leaves[first : first + search.LANES], search.LANES)
        digits = batch >> np.arange(int(batch.max()).bit_length())[:, None] & 1
        lacking_digit = np.packbits(digits == 0, axis=1, bitorder="little").view(np.uint64)
        search.search_bit_parallel(*core, first, lacking_digit, balls, grown, shells)
    return shells
