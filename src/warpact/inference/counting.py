"""Compiled counts that the summaries need: cores, squares, mixing, distances and eigenvalues.

A graph is given as `starts` and `neighbours`: node v's are `neighbours[starts[v]:starts[v + 1]]`.
Inner loops index with unsigned numbers, which spares numba's test for negative ones.
"""

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import inlined, kernel

LANES = 64  # Each bit of a word stands for one source, so that all are searched at once.


@kernel
def core_numbers(starts: Integers, neighbours: Integers) -> Integers:
    """For each node, the largest k such that it lies in a subgraph with all degrees at least k."""
    n = len(starts) - 1
    # This holds a node's degree among the nodes not yet peeled, which ends as its core number.
    core = np.empty(n, np.int64)
    for v in range(n):
        core[v] = starts[v + 1] - starts[v]

    queue = np.empty(n, np.int64)
    head = tail = k = 0
    while tail < n:
        # Peel the nodes of degree k, and then all whose degree that lowers to k.
        for v in range(n):
            if core[v] == k:
                queue[tail] = v
                tail += 1
        while head < tail:
            v = queue[head]
            head += 1
            for edge in range(starts[v], starts[v + 1]):
                u = neighbours[edge]
                if core[u] > k:
                    core[u] -= 1
                    if core[u] == k:
                        queue[tail] = u
                        tail += 1
        k += 1
    return core


@inlined
def _zero_unless(condition: bool, value: int) -> int:
    """A product, since a branch that the processor cannot predict is slower."""
    return value * condition


@kernel
def count_squares(starts: Integers, neighbours: Integers, rank: Integers) -> int:
    """The cycles of four nodes. Each is found from its corner v of highest `rank`, by degree."""
    n = len(starts) - 1
    # `paths[w]` counts the paths v – u – w so far. It holds only while `reached_from[w]` is v, and
    # so need never be cleared.
    paths = np.zeros(n, np.int32)
    reached_from = np.full(n, -1, np.int32)
    squares = 0
    for v in range(n):
        for edge in range(starts[v], starts[v + 1]):
            u = np.uint32(neighbours[edge])
            if rank[u] >= rank[v]:
                continue
            for onward in range(np.uint64(starts[u]), np.uint64(starts[u + 1])):
                w = np.uint32(neighbours[onward])
                # This path makes a square with each earlier one to w.
                earlier = _zero_unless(reached_from[w] == v, paths[w])
                squares += _zero_unless(rank[w] < rank[v], earlier)
                paths[w] = earlier + 1
                reached_from[w] = v
    return squares


@kernel
def neighbour_sums(starts: Integers, neighbours: Integers, values: Floats) -> Floats:
    """For each node, the sum of its neighbours' values."""
    sums = np.zeros(len(values))
    for v in range(len(values)):
        for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
            sums[v] += values[np.uint32(neighbours[edge])]
    return sums


@inlined
def _count_bits(word: np.uint64) -> int:
    count = 0
    while word:  # The compiler turns this loop into one instruction.
        word &= word - np.uint64(1)
        count += 1
    return count


@kernel
def search_from(starts: Integers, neighbours: Integers, sources: Integers) -> tuple[Floats, float]:
    """The pairs at each distance from the sources, and the sources' mean eccentricity.

    Only the frontier is visited, so unlike a sweep this stays quick on a network of long paths.
    """
    n = len(starts) - 1
    pairs = np.zeros(n + 1)
    longest = 0
    shells = 0  # A source has one shell more than its eccentricity: the one at distance 0.
    frontier = np.empty(n + 1, np.uint32)
    next_frontier = np.empty(n + 1, np.uint32)
    # For each node, these hold the sources that reach it at this distance, and at the next.
    arrived = np.zeros(n, np.uint64)
    arriving = np.zeros(n, np.uint64)

    for first in range(0, len(sources), LANES):
        seen = np.zeros(n, np.uint64)
        size = min(LANES, len(sources) - first)
        for lane in range(size):
            source = sources[first + lane]
            frontier[lane] = source
            arrived[source] = np.uint64(1) << np.uint64(lane)
        distance = 0
        while size:
            # Count the pairs at this distance, and the sources that have any.
            active = np.uint64(0)
            for i in range(size):
                v = frontier[i]
                seen[v] |= arrived[v]
                active |= arrived[v]
                pairs[distance] += _count_bits(arrived[v])
            shells += _count_bits(active)
            longest = max(longest, distance)

            # Pass the sources on. To spare a branch, we always write a neighbour into the next
            # frontier, and move past it only if it belongs there.
            next_size = 0
            for i in range(size):
                v = frontier[i]
                for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                    u = np.uint32(neighbours[edge])
                    new = arrived[v] & ~seen[u]
                    next_frontier[next_size] = u
                    next_size += (new != 0) & (arriving[u] == 0)
                    arriving[u] |= new
                arrived[v] = 0

            frontier, next_frontier = next_frontier, frontier
            arrived, arriving = arriving, arrived
            size = next_size
            distance += 1
    return pairs[: longest + 1], shells / len(sources) - 1


@kernel
def lanczos(starts: Integers, neighbours: Integers, start: Floats, steps: int) -> Floats:
    """The lower half of a small tridiagonal matrix, whose extreme eigenvalues are near those of

        M = S (A − k kᵀ / 2m) S,   where S is diagonal, with 1 / √(k + ⟨k⟩).

    That is the regularised modularity matrix. Without the ⟨k⟩, dangling trees would give the
    largest eigenvalues: Qin and Rohe, Proc. NIPS 26: 3120 (2013).
    """
    n = len(start)
    ends = len(neighbours)
    tridiagonal = np.zeros((steps, steps))
    scale = np.empty(n)
    scaled = np.empty(n)
    vector = start.copy()
    other = np.zeros(n)  # It holds the previous vector, which the next one then overwrites.
    squared_length = 0.0
    for v in range(n):
        scale[v] = 1 / np.sqrt(starts[v + 1] - starts[v] + ends / n)
        squared_length += vector[v] ** 2

    for step in range(steps):
        if squared_length < 1e-12:  # A small or very regular graph has no more eigenvalues.
            break
        length = np.sqrt(squared_length)
        if step:
            tridiagonal[step, step - 1] = length

        # Normalise the vector, and find kᵀ S vector / 2m.
        expected = 0.0
        for v in range(n):
            vector[v] /= length
            scaled[v] = scale[v] * vector[v]
            expected += (starts[v + 1] - starts[v]) * scaled[v] / ends

        # The next vector is M times this one, less its parts along the previous one and this one.
        diagonal = 0.0
        for v in range(n):
            total = -expected * (starts[v + 1] - starts[v])
            for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                total += scaled[np.uint32(neighbours[edge])]
            other[v] = scale[v] * total - length * other[v]
            diagonal += other[v] * vector[v]
        tridiagonal[step, step] = diagonal
        squared_length = 0.0
        for v in range(n):
            other[v] -= diagonal * vector[v]
            squared_length += other[v] ** 2
        vector, other = other, vector
    return tridiagonal
