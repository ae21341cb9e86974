"""Compiled counts that the summaries need: cores, squares, mixing, distances and eigenvalues.

A graph is given as `starts` and `neighbours`: node v's are `neighbours[starts[v]:starts[v + 1]]`.
"""

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import inlined, kernel

LANES = 64  # sources that are searched at once, a bit each


@kernel
def core_numbers(starts: Integers, neighbours: Integers) -> Integers:
    """For each node, the largest k such that it lies in a subgraph with all degrees at least k."""
    n = len(starts) - 1
    core, peeled = np.empty(n, np.int64), np.empty(n, np.int64)
    for v in range(n):
        core[v] = starts[v + 1] - starts[v]
    head = tail = k = 0
    while tail < n:
        for v in range(n):
            if core[v] == k:
                peeled[tail] = v
                tail += 1
        while head < tail:
            v = peeled[head]
            head += 1
            for edge in range(starts[v], starts[v + 1]):
                u = neighbours[edge]
                if core[u] > k:
                    core[u] -= 1
                    if core[u] == k:
                        peeled[tail] = u
                        tail += 1
        k += 1
    return core


@kernel
def count_squares(starts: Integers, neighbours: Integers, rank: Integers) -> int:
    """The cycles of four nodes. Each is found from its corner of highest `rank`, by degree."""
    n = len(starts) - 1
    paths, reached_from = np.zeros(n, np.int32), np.full(n, -1, np.int32)
    squares = 0
    for v in range(n):
        for edge in range(starts[v], starts[v + 1]):
            u = np.uint32(neighbours[edge])
            if rank[u] < rank[v]:
                for onward in range(np.uint64(starts[u]), np.uint64(starts[u + 1])):
                    w = np.uint32(neighbours[onward])
                    earlier = paths[w] * (reached_from[w] == v)
                    squares += earlier * (rank[w] < rank[v])
                    paths[w], reached_from[w] = earlier + 1, v
    return squares


@kernel
def neighbour_sums(starts: Integers, neighbours: Integers, values: Floats) -> Floats:
    sums = np.zeros(len(values))
    for v in range(len(values)):
        for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
            sums[v] += values[np.uint32(neighbours[edge])]
    return sums


@inlined
def _bits(word: np.uint64) -> int:
    count = 0
    while word:  # the compiler turns this into one instruction
        word &= word - np.uint64(1)
        count += 1
    return count


@kernel
def search_from(starts: Integers, neighbours: Integers, sources: Integers) -> tuple[Floats, float]:
    """The pairs at each distance from the sources, and the sources' mean eccentricity.

    Only the frontier is visited, so unlike a sweep this stays quick on a network of long paths.
    """
    n = len(starts) - 1
    pairs, eccentricities, longest = np.zeros(n + 1), 0, 0
    frontier, following = np.empty(n + 1, np.uint32), np.empty(n + 1, np.uint32)
    arrived, arriving = np.zeros(n, np.uint64), np.zeros(n, np.uint64)
    for first in range(0, len(sources), LANES):
        seen = np.zeros(n, np.uint64)
        size = min(LANES, len(sources) - first)
        for lane in range(size):
            v = frontier[lane] = sources[first + lane]
            arrived[v] = np.uint64(1) << np.uint64(lane)
        d = 0
        while size:
            active = np.uint64(0)
            for i in range(size):
                v = frontier[i]
                seen[v] |= arrived[v]
                active |= arrived[v]
                pairs[d] += _bits(arrived[v])
            eccentricities += _bits(active)
            longest = max(longest, d)
            found = 0
            for i in range(size):
                v = frontier[i]
                for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                    u = np.uint32(neighbours[edge])
                    new = arrived[v] & ~seen[u]
                    following[found] = u
                    found += (new != 0) & (arriving[u] == 0)
                    arriving[u] |= new
                arrived[v] = 0
            frontier, following, arrived, arriving = following, frontier, arriving, arrived
            size, d = found, d + 1
    return pairs[: longest + 1], eccentricities / len(sources) - 1


@kernel
def lanczos(starts: Integers, neighbours: Integers, start: Floats, steps: int) -> Floats:
    """A small tridiagonal matrix, whose extreme eigenvalues are near the modularity matrix's.

    That matrix is divided on both sides by the root of degree plus mean degree. Without the mean,
    dangling trees would give the largest eigenvalues: Qin and Rohe, Proc. NIPS 26: 3120 (2013).
    """
    n, ends = len(start), len(neighbours)
    matrix, scale, scaled = np.zeros((steps, steps)), np.empty(n), np.empty(n)
    vector, last, length = start.copy(), np.zeros(n), 0.0
    for v in range(n):
        scale[v] = 1 / np.sqrt(starts[v + 1] - starts[v] + ends / n)
        length += vector[v] ** 2
    for step in range(steps):
        if length < 1e-12:  # a small or very regular graph has no more eigenvalues to find
            break
        length, expected, diagonal = np.sqrt(length), 0.0, 0.0
        if step:
            matrix[step, step - 1] = length
        for v in range(n):
            vector[v] /= length
            scaled[v] = scale[v] * vector[v]
            expected += (starts[v + 1] - starts[v]) * scaled[v] / ends
        for v in range(n):
            total = -expected * (starts[v + 1] - starts[v])
            for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                total += scaled[np.uint32(neighbours[edge])]
            last[v] = scale[v] * total - length * last[v]
            diagonal += last[v] * vector[v]
        matrix[step, step], length = diagonal, 0.0
        for v in range(n):
            last[v] -= diagonal * vector[v]
            length += last[v] ** 2
        vector, last = last, vector
    return matrix
