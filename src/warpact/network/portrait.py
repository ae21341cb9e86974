"""A network's portrait: all that the distance statistics and the measures need to know of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from warpact.network import search
from warpact.network.adjacency import Adjacency
from warpact.network.arrays import Floats, Integers
from warpact.network.shells import shell_tables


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
        parts: list[Integers] = []
        unmerged = 0
        for shells, copies in shell_tables(graph):
            if not len(shells):
                continue
            cells = np.empty((shells.size, 3), np.int64)  # pages that stay unwritten cost no memory
            parts.append(cells[: search.tally(shells, copies, cells)].copy())
            unmerged += len(parts[-1])
            if unmerged > len(parts[0]) + 100_000:
                parts, unmerged = [_merged(parts, graph.n)], 0
        distance, size, count = _merged(parts, graph.n).T.copy()
        count[0] = n  # each node has only itself at distance 0
        return cls(n, distance, size, count)


def _merged(parts: list[Integers], n: int) -> Integers:
    """Rows of distance, size and count, in order, with each cell once."""
    distance, size, count = np.concatenate(parts).T
    keys, cell = np.unique(distance * (n + 1) + size, return_inverse=True)
    return np.column_stack([*np.divmod(keys, n + 1), np.bincount(cell, count).astype(np.int64)])
