"""A network's portrait: all that the distance statistics and the measures need to know of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from warpact.network import search
from warpact.network.adjacency import Adjacency
from warpact.network.arrays import Floats, Integers, pair_key, pair_of
from warpact.network.shells import shell_tables

# We merge the new cells into the rest once they outnumber those by this, which bounds the memory.
MOST_UNMERGED = 100_000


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

    @cached_property
    def pairs(self) -> Floats:
        """The number of ordered pairs of nodes at each distance, from 0."""
        return np.bincount(self.distance, self.size * self.count).astype(float)

    @classmethod
    def of(cls, graph: Adjacency, n: int) -> "Portrait":
        """The portrait of `graph`, with isolated nodes added to make `n` nodes in all."""
        parts: list[Integers] = []  # Their rows are cells: a distance, a size and a count.
        unmerged = 0
        for shells, copies in shell_tables(graph):
            if not len(shells):
                continue
            parts.append(_cells(shells, copies))
            unmerged += len(parts[-1])
            if unmerged > len(parts[0]) + MOST_UNMERGED:
                parts = [_merged(parts)]
                unmerged = 0
        distance, size, count = _merged(parts).T.copy()
        count[0] = n  # The first cell is that of distance 0, where each node has only itself.
        return cls(n, distance, size, count)


def _cells(shells: Integers, copies: Integers) -> Integers:
    room = np.empty((shells.size, 3), np.int64)  # Pages that stay unwritten cost no memory.
    used = search.tally(shells, copies, room)
    return room[:used].copy()


def _merged(parts: list[Integers]) -> Integers:
    """The cells of all the parts, in order and each once."""
    distance, size, count = np.concatenate(parts).T
    keys, cell_of_row = np.unique(pair_key(distance, size), return_inverse=True)
    counts = np.bincount(cell_of_row, count).astype(np.int64)
    return np.column_stack([*pair_of(keys), counts])
