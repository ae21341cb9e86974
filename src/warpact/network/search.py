"""Compiled breadth-first searches. Each fills a shell table: row i, column d counts the nodes
at distance d from node i.

A graph is given as `starts` and `neighbours`: node v's are `neighbours[starts[v]:starts[v + 1]]`.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from warpact.network.arrays import Integers
from warpact.support.compiled import kernel

WORDS = 8
LANES = 64 * WORDS  # the sources of one bit-parallel search: a cache line for each node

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


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [args[1]])


@intrinsic
def _load(_: Any, sets: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=8)

    return _SET(sets, types.intp), emit


@intrinsic
def _store(_: Any, sets: Any, row: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=8)

    return types.void(sets, types.intp, _SET), emit


@intrinsic
def _union(_: Any, a: Any, b: Any) -> Any:
    return _SET(_SET, _SET), lambda context, builder, signature, args: builder.or_(*args)


@intrinsic
def _difference(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.not_(args[1]))

    return _SET(_SET, _SET), emit


@intrinsic
def _count(_: Any, a: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def call(name: str, returns: Any, vector: Any) -> Any:
            kind = ir.FunctionType(returns, [_VECTOR])
            function = builder.module.declare_intrinsic(f"llvm.{name}.v{WORDS}i64", fnty=kind)
            return builder.call(function, [vector])

        return call("vector.reduce.add", ir.IntType(64), call("ctpop", _VECTOR, args[0]))

    return types.int64(_SET), emit


def empty_sets(count: int) -> NDArray[np.uint64]:
    """Room for `count` sets of sources, each within one cache line."""
    words = np.zeros((count + 1) * WORDS, np.uint64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip + count * WORDS].reshape(count, WORDS)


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
    missing = np.full(n, sources, np.int32)
    balls.fill(0)
    for lane in range(sources):
        balls[first + lane, lane // 64] = np.uint64(1) << np.uint64(lane % 64)
        missing[first + lane] -= 1

    d = 0
    growing = unfinished = True
    while growing and unfinished:
        d += 1
        growing = unfinished = False
        for v in range(n):
            before = ball = _load(balls, v)
            if missing[v]:
                for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                    ball = _union(ball, _load(balls, neighbours[edge]))
                new = _difference(ball, before)
                found = _count(new)
                if found:
                    growing = True
                    missing[v] -= found
                    shells[d, v] += found
                    for digit in range(len(lacking_digit)):
                        with_digit = _difference(new, _load(lacking_digit, digit))
                        shells[d + 1, v] += _count(with_digit) << digit
                unfinished |= missing[v] > 0
            _store(grown, v, ball)
        balls, grown = grown, balls


@kernel
def search_each(
    starts: Integers, neighbours: Integers, sources: Integers, shells: Integers
) -> None:
    """Search from one source at a time; row i of `shells` is for `sources[i]`."""
    last_visitor = np.full(len(starts) - 1, -1, np.int32)
    queue = np.empty(len(starts) - 1, np.uint32)
    one = np.uint64(1)  # unsigned indices spare numba's test for negative ones
    for row, source in enumerate(sources):
        queue[0] = source
        last_visitor[source] = row
        head, tail, d = np.uint64(0), one, 0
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
    counts = np.zeros(shells.max() + 1, np.int64)
    used = 0
    for d in range(shells.shape[1]):
        first = used
        for row in range(len(shells)):
            k = np.uint32(shells[row, d])
            if k and not counts[k]:
                cells[used, 0], cells[used, 1] = d, k
                used += 1
            counts[k] += copies[row]
        for cell in range(first, used):
            cells[cell, 2] = counts[cells[cell, 1]]
            counts[cells[cell, 1]] = 0
    return used


@kernel
def distances_from(starts: Integers, neighbours: Integers, sources: Integers) -> Integers:
    """Each node's distance from the nearest of these distinct sources, or −1."""
    distances = np.full(len(starts) - 1, -1, np.int32)
    queue = np.empty(len(distances), np.uint32)
    head, tail = 0, len(sources)
    for i, source in enumerate(sources):
        queue[i], distances[source] = source, 0
    while head < tail:
        v = queue[head]
        head += 1
        for edge in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
            u = np.uint32(neighbours[edge])
            if distances[u] < 0:
                queue[tail], distances[u] = u, distances[v] + 1
                tail += 1
    return distances


@kernel
def label_components(starts: Integers, neighbours: Integers) -> tuple[Integers, Integers]:
    """Each node's component, and each component's depth as seen from its first node."""
    labels = np.full(len(starts) - 1, -1, np.int32)
    queue, depths, deepest = np.empty_like(labels), np.empty_like(labels), np.empty_like(labels)
    head = tail = label = 0
    for root in range(len(labels)):
        if labels[root] >= 0:
            continue
        queue[tail], labels[root], depths[root] = root, label, 0
        tail += 1
        while head < tail:
            v = queue[head]
            head += 1
            for edge in range(starts[v], starts[v + 1]):
                u = neighbours[edge]
                if labels[u] < 0:
                    queue[tail], labels[u], depths[u] = u, label, depths[v] + 1
                    tail += 1
        deepest[label] = depths[queue[tail - 1]]
        label += 1
    return labels, deepest[:label]
