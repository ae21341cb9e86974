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
    def of(cls, graph: Adjacency) -> "Portrait":
        parts: list[Integers] = []
        for shells, copies in shell_tables(graph):
            room = np.empty((shells.size, 3), np.int64)  # pages that stay unwritten cost no memory
            parts.append(room[: search.tally(shells, copies, graph.n, room)].copy())
            if sum(map(len, parts[1:])) > len(parts[0]) + 100_000:
                parts = [_merged(parts, graph.n)]
        return cls(graph.n, *_merged(parts, graph.n).T.copy())


def _merged(parts: list[Integers], n: int) -> Integers:
    """Rows of distance, size and count, in order, with each cell once."""
    distance, size, count = np.concatenate(parts).T
    keys, cell = np.unique(distance * (n + 1) + size, return_inverse=True)
    return np.column_stack([*np.divmod(keys, n + 1), np.bincount(cell, count).astype(np.int64)])
