"""A network's portrait: all that the distance statistics and the measures need to know of it."""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from warpact.measures import search
from warpact.measures.adjacency import Adjacency
from warpact.measures.shells import shell_tables
from warpact.network import Floats, Integers, Network, NetworkLike, as_network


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


_known: WeakKeyDictionary[Network, Portrait] = WeakKeyDictionary()


def portrait(graph: NetworkLike) -> Portrait:
    """Search a network once; its portrait is remembered for as long as it lives."""
    network = as_network(graph)
    if (found := _known.get(network)) is None:
        parts: list[Integers] = []
        for shells, copies in shell_tables(Adjacency.of(network)):
            room = np.empty((shells.size, 3), np.int64)  # the system lends only what is written
            parts.append(room[: search.tally(shells, copies, network.n, room)].copy())
            if sum(map(len, parts[1:])) > len(parts[0]) + 100_000:
                parts = [_merged(parts, network.n)]
        found = _known[network] = Portrait(network.n, *_merged(parts, network.n).T.copy())
    return found


def remember(network: Network, found: Portrait) -> None:
    """Take over a portrait from another process."""
    _known.setdefault(network, found)


def _merged(parts: list[Integers], n: int) -> Integers:
    """Rows of distance, size and count, in order, with each cell once."""
    distance, size, count = np.concatenate(parts).T
    keys, cell = np.unique(distance * (n + 1) + size, return_inverse=True)
    return np.column_stack([*np.divmod(keys, n + 1), np.bincount(cell, count).astype(np.int64)])
