"""Compiled breadth-first searches. Each fills a shell table: row i, column d counts the nodes
at distance d from node i.

A graph is given as `starts` and `neighbours`: node v's are `neighbours[starts[v]:starts[v + 1]]`.
Inner loops index with unsigned numbers, which spares numba's test for negative ones.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from warpact.network.arrays import Integers
from warpact.support.compiled import kernel

# A bit-parallel search has a bit for each source, and so many sources that a node's bits fill one
# cache line.
CACHE_LINE_BYTES = 64
WORD_BYTES = 8
WORDS = CACHE_LINE_BYTES // WORD_BYTES
LANES = 64 * WORDS

# These are the columns of the cells that `tally` writes.
DISTANCE, SIZE, COUNT = range(3)

# A set of sources is a row of WORDS words. LLVM does not vectorise so short a loop by itself, so
# we hand it a vector type, which it maps to the widest instructions that the processor has.
_VECTOR = ir.VectorType(ir.IntType(64), WORDS)


class _SourceSet(types.Type):
    def __init__(self) -> None:
        super().__init__("SourceSet")


@register_model(_SourceSet)
class _SourceSetModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_SET = _SourceSet()


# The intrinsics below are the operations on such sets. Each returns its numba signature, and a
# function that emits its LLVM instructions.
def _row_pointer(context: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row])


@intrinsic
def _load(_: Any, sets: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, sets, *args), align=WORD_BYTES)

    return _SET(sets, types.intp), emit


@intrinsic
def _store(_: Any, sets: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        array, index, new_set = args
        builder.store(new_set, _row_pointer(context, builder, sets, array, index), align=WORD_BYTES)

    return types.void(sets, types.intp, _SET), emit


@intrinsic
def _union(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.or_(*args)

    return _SET(_SET, _SET), emit


@intrinsic
def _difference(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kept, removed = args
        return builder.and_(kept, builder.not_(removed))

    return _SET(_SET, _SET), emit


@intrinsic
def _count(_: Any, a: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def call(name: str, returns: Any, vector: Any) -> Any:
            kind = ir.FunctionType(returns, [_VECTOR])
            function = builder.module.declare_intrinsic(f"llvm.{name}.v{WORDS}i64", fnty=kind)
            return builder.call(function, [vector])

        bits_in_each_word = call("ctpop", _VECTOR, *args)
        return call("vector.reduce.add", ir.IntType(64), bits_in_each_word)

    return types.int64(_SET), emit


def empty_sets(count: int) -> NDArray[np.uint64]:
    """Room for `count` sets of sources, each within one cache line."""
    words = np.zeros((count + 1) * WORDS, np.uint64)
    bytes_to_next_line = -words.ctypes.data % CACHE_LINE_BYTES
    first = bytes_to_next_line // WORD_BYTES
    return words[first : first + count * WORDS].reshape(count, WORDS)


@kernel
def search_bit_parallel(
    starts: Integers,
    neighbours: Integers,
    first: int,
    sources: int,
    lacking_digit: NDArray[np.uint64],
    balls: NDArray[np.uint64],
    grown: NDArray[np.uint64],
    shells: Integers,
) -> None:
    """Search from up to LANES sources at once: the nodes from `first` on.

    `balls[v]` holds the sources within distance d − 1 of v, and the union over v's neighbours
    those within d. Distance is symmetric, so the new ones add to v's own shell. Here `shells`
    is transposed, so that a sweep writes to one row.

    A source's leaves, which are not in the graph, lie one step beyond it. `lacking_digit[b]` holds
    the sources whose number of leaves has a 0 as its binary digit b.
    """
    n = len(starts) - 1
    missing = np.full(n, sources, np.int32)  # the sources that have yet to reach each node
    balls.fill(0)
    for lane in range(sources):
        balls[first + lane, lane // 64] = np.uint64(1) << np.uint64(lane % 64)
        missing[first + lane] -= 1

    d = 0
    is_growing = True
    is_unfinished = True
    while is_growing and is_unfinished:
        d += 1
        is_growing = False
        is_unfinished = False
        for v in range(n):
            before = _load(balls, v)
            ball = before
            if missing[v]:
                for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                    ball = _union(ball, _load(balls, neighbours[edge]))
                new = _difference(ball, before)
                found = _count(new)
                if found:
                    is_growing = True
                    missing[v] -= found
                    shells[d, v] += found
                    # Add up the new sources' leaves, one binary digit at a time.
                    for digit in range(len(lacking_digit)):
                        with_digit = _difference(new, _load(lacking_digit, digit))
                        shells[d + 1, v] += _count(with_digit) << digit
                is_unfinished |= missing[v] > 0
            _store(grown, v, ball)
        balls, grown = grown, balls


@kernel
def search_each(
    starts: Integers, neighbours: Integers, sources: Integers, shells: Integers
) -> None:
    """Search from one source at a time; row i of `shells` is for `sources[i]`."""
    # Each node notes the last search that reached it, so that nothing need be cleared between two.
    last_visitor = np.full(len(starts) - 1, -1, np.int32)
    queue = np.empty(len(starts) - 1, np.uint32)
    one = np.uint64(1)  # Adding a plain 1 would make an index signed.
    for row, source in enumerate(sources):
        queue[0] = source
        last_visitor[source] = row
        head = np.uint64(0)
        tail = one
        d = 0
        while head < tail:
            shells[row, d] = tail - head
            shell_end = tail
            while head < shell_end:
                v = queue[head]
                head += one
                for edge in range(np.uint64(starts[v]), np.uint64(starts[v + one])):
                    u = np.uint32(neighbours[edge])
                    if last_visitor[u] != row:
                        last_visitor[u] = row
                        queue[tail] = u
                        tail += one
            d += 1


@kernel
def tally(shells: Integers, copies: Integers, cells: Integers) -> int:
    """Count the shells of each distance d and size k > 0, where row i stands for `copies[i]` nodes.

    Writes rows (d, k, count) into `cells`, and returns how many.
    """
    counts = np.zeros(shells.max() + 1, np.int64)  # of each size, at the present distance
    used = 0
    for d in range(shells.shape[1]):
        first = used
        for row in range(len(shells)):
            k = np.uint32(shells[row, d])
            if k and not counts[k]:
                cells[used, DISTANCE] = d
                cells[used, SIZE] = k
                used += 1
            counts[k] += copies[row]
        for cell in range(first, used):
            size = cells[cell, SIZE]
            cells[cell, COUNT] = counts[size]
            counts[size] = 0
    return used


@kernel
def distances_from(starts: Integers, neighbours: Integers, sources: Integers) -> Integers:
    """Each node's distance from the nearest of these distinct sources, or −1."""
    distances = np.full(len(starts) - 1, -1, np.int32)
    queue = np.empty(len(distances), np.uint32)
    for place, source in enumerate(sources):
        queue[place] = source
        distances[source] = 0
    head = 0
    tail = len(sources)
    while head < tail:
        v = queue[head]
        head += 1
        for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
            u = np.uint32(neighbours[edge])
            if distances[u] < 0:
                distances[u] = distances[v] + 1
                queue[tail] = u
                tail += 1
    return distances


@kernel
def label_components(starts: Integers, neighbours: Integers) -> tuple[Integers, Integers]:
    """Each node's component, and each component's depth as seen from its first node."""
    labels = np.full(len(starts) - 1, -1, np.int32)
    queue = np.empty_like(labels)
    node_depths = np.empty_like(labels)
    component_depths = np.empty_like(labels)
    head = tail = label = 0
    for root in range(len(labels)):
        if labels[root] >= 0:
            continue
        labels[root] = label
        node_depths[root] = 0
        queue[tail] = root
        tail += 1
        while head < tail:
            v = queue[head]
            head += 1
            for edge in range(starts[v], starts[v + 1]):
                u = neighbours[edge]
                if labels[u] < 0:
                    labels[u] = label
                    node_depths[u] = node_depths[v] + 1
                    queue[tail] = u
                    tail += 1
        last_reached = queue[tail - 1]
        component_depths[label] = node_depths[last_reached]
        label += 1
    return labels, component_depths[:label]
