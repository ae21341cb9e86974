"""Neighbour lists, in the form that the compiled searches read."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warpact.network.arrays import Integers, distinct_rows
from warpact.network.search import label_components


class Adjacency(NamedTuple):
    """A simple graph: the neighbours of node v are `neighbours[starts[v]:starts[v + 1]]`."""

    starts: Integers
    neighbours: Integers

    @classmethod
    def of(cls, n: int, edges: Integers) -> "Adjacency":
        u, v = edges.T
        # Each edge is listed from both its ends, in order of the node that it leaves.
        tails, heads = distinct_rows(np.concatenate([u, v]), np.concatenate([v, u])).T
        return cls(_running_totals(np.bincount(tails, minlength=n)), heads.copy())

    @property
    def n(self) -> int:
        return len(self.starts) - 1

    @property
    def degrees(self) -> Integers:
        return np.diff(self.starts)

    def components(self) -> tuple[Integers, Integers]:
        """Each node's component, and each component's depth as seen from its first node."""
        return label_components(self.starts, self.neighbours)

    def among(self, nodes: Integers) -> "Adjacency":
        """The graph among `nodes`, renumbered in their order."""
        new_number = np.full(self.n, -1, np.int32)
        new_number[nodes] = np.arange(len(nodes))

        # Copy the nodes' whole lists. Each entry lies as far from its old place as its list does.
        degrees = self.starts[nodes + 1] - self.starts[nodes]
        starts = _running_totals(degrees)
        shifts = np.repeat(self.starts[nodes] - starts[:-1], degrees)
        neighbours = new_number[self.neighbours[shifts + np.arange(starts[-1])]]

        # Then drop the neighbours that are not among the nodes.
        is_inside = neighbours >= 0
        return Adjacency(_running_totals(is_inside)[starts], neighbours[is_inside])


def _running_totals(counts: NDArray[Any]) -> Integers:
    """Entry i is the sum of the first i counts."""
    return np.concatenate([[0], np.cumsum(counts)])
