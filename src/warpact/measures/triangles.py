"""Counts triangles. On our own neighbour lists, which spares building a graph for igraph."""

import numpy as np

from warpact.network import Integers
from warpact.support.compiled import kernel


@kernel
def count_triangles(starts: Integers, neighbours: Integers) -> Integers:
    """The triangles at each node. Each is found once, from its corner of least degree."""
    n = len(starts) - 1
    rank = (starts[1:] - starts[:-1]) * n + np.arange(n)
    above, ends = np.empty(len(neighbours) // 2 + 1, np.uint32), np.zeros(n + 1, np.uint64)
    kept = 0
    for v in range(n):
        for u in neighbours[starts[v] : starts[v + 1]]:
            above[kept] = u
            kept += rank[u] > rank[v]
        ends[v + 1] = kept

    triangles, marked_by = np.zeros(n, np.int64), np.full(n, -1, np.int32)
    for v in range(n):
        for edge in range(ends[v], ends[v + 1]):
            marked_by[above[edge]] = v
        for edge in range(ends[v], ends[v + 1]):
            u = above[edge]
            for onward in range(ends[u], ends[u + 1]):
                if marked_by[above[onward]] == v:
                    triangles[v] += 1
                    triangles[u] += 1
                    triangles[above[onward]] += 1
    return triangles
