"""Neighbour lists, in the form that the compiled searches read."""

from typing import NamedTuple

import numpy as np

from warpact.network.arrays import Integers, distinct_rows
from warpact.network.search import label_components


class Adjacency(NamedTuple):
    """A simple graph: the neighbours of node v are `neighbours[starts[v]:starts[v + 1]]`."""

    starts: Integers
    neighbours: Integers

    @classmethod
    def of(cls, n: int, edges: Integers) -> "Adjacency":
        u, v = edges.T
        tails, heads = distinct_rows(np.concatenate([u, v]), np.concatenate([v, u])).T
        starts = np.concatenate([[0], np.cumsum(np.bincount(tails, minlength=n))])
        return cls(starts, heads.copy())

    @property
    def n(self) -> int:
        return len(self.starts) - 1

    @property
    def degrees(self) -> Integers:
        return np.diff(self.starts)

    def components(self) -> tuple[Integers, Integers]:
        return label_components(self.starts, self.neighbours)

    def among(self, nodes: Integers) -> "Adjacency":
        """The graph among `nodes`, renumbered in their order."""
        renumbered = np.full(self.n, -1, np.int32)
        renumbered[nodes] = np.arange(len(nodes))
        degrees = self.starts[nodes + 1] - self.starts[nodes]
        starts = np.concatenate([[0], np.cumsum(degrees)])
        arcs = np.repeat(self.starts[nodes] - starts[:-1], degrees) + np.arange(starts[-1])
        neighbours = renumbered[self.neighbours[arcs]]
        inside = neighbours >= 0
        return Adjacency(np.concatenate([[0], np.cumsum(inside)])[starts], neighbours[inside])
