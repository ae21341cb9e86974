"""Counts triangles on our own neighbour lists, which spares building a graph for igraph."""

import numpy as np

from warpact.network import Integers
from warpact.support.compiled import kernel


@kernel
def count_triangles(starts: Integers, neighbours: Integers) -> Integers:
    """The triangles at each node. Each is found once, from its corner of least degree."""
    n = len(starts) - 1
    degrees = starts[1:] - starts[:-1]
    rank = degrees * n + np.arange(n)

    # Node v's neighbours of higher rank are `above[firsts[v]:firsts[v + 1]]`. To spare a branch, we
    # write down every neighbour, and move past it only if it belongs.
    above = np.empty(len(neighbours) // 2 + 1, np.uint32)
    firsts = np.zeros(n + 1, np.uint64)
    kept = 0
    for v in range(n):
        for u in neighbours[starts[v] : starts[v + 1]]:
            above[kept] = u
            kept += rank[u] > rank[v]
        firsts[v + 1] = kept

    # A path v – u – w upwards in rank is a triangle if w is one of v's neighbours, which we mark.
    triangles = np.zeros(n, np.int64)
    marked_by = np.full(n, -1, np.int32)
    for v in range(n):
        for edge in range(firsts[v], firsts[v + 1]):
            marked_by[above[edge]] = v
        for edge in range(firsts[v], firsts[v + 1]):
            u = above[edge]
            for onward in range(firsts[u], firsts[u + 1]):
                w = above[onward]
                if marked_by[w] == v:
                    triangles[v] += 1
                    triangles[u] += 1
                    triangles[w] += 1
    return triangles
