"""Moves edges at random, so that a simple graph stays simple."""

import numpy as np
from numpy.random import Generator

from warpact.network import Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part

# The edges form a hash table: a bucket holds the first edge of a chain, and each edge the next one.
Table = tuple[Integers, Integers, Integers]  # the edges' ends, the buckets, and the chains


def swap_ends(network: Network, blocks: Integers, swaps: int, rng: Generator) -> Network:
    """Try `swaps` times to exchange the nodes at two random edge ends that lie in one block.

    This keeps each node's degree, and the number of edges between each two blocks. A swap is as
    likely as its reverse, so all graphs that swaps can reach become equally likely. A swap may make
    a parallel edge only if the network has some.
    """
    table = _table(network.edges)
    block_of_end = blocks[network.edges.ravel()].astype(np.int64)
    bounds = np.concatenate([[0], np.cumsum(np.bincount(block_of_end))])
    by_block, is_simple = np.argsort(block_of_end, kind="stable"), network.simple().m == network.m
    _swap(table, block_of_end, by_block, bounds, swaps, is_simple, rng)
    return Network(network.n, table[0].reshape(-1, 2), network.names, kinds=network.kinds)


def move_ends(n: int, edges: Integers, chosen: Integers, rng: Generator) -> Network:
    """Move the second end of each chosen edge to a random node, never making a parallel edge."""
    table, degrees = _table(edges), np.bincount(edges.ravel(), minlength=n)
    while len(chosen):
        candidates = rng.integers(n, size=2 * len(chosen) + n)
        chosen = chosen[_move(table, degrees, chosen, candidates) :]
    return Network(n, table[0].reshape(-1, 2))


def _table(edges: Integers) -> Table:
    buckets = np.full(4 << len(edges).bit_length(), -1, np.int32)
    table = edges.astype(np.int32).ravel(), buckets, np.empty(len(edges), np.int32)
    _insert_all(table)
    return table


@in_place_part
def _bucket(table: Table, u: int, v: int) -> int:
    return (min(u, v) * 2654435761 + max(u, v) * 40503 + (u * v >> 3)) & (len(table[1]) - 1)


@in_place_part
def _insert(table: Table, edge: int) -> None:
    ends, buckets, chains = table
    bucket = _bucket(table, ends[2 * edge], ends[2 * edge + 1])
    chains[edge], buckets[bucket] = buckets[bucket], edge


@in_place_kernel
def _insert_all(table: Table) -> None:
    for edge in range(len(table[2])):
        _insert(table, edge)


@in_place_part
def _may_join(table: Table, u: int, v: int) -> bool:
    ends, buckets, chains = table
    edge = buckets[_bucket(table, u, v)]
    while edge >= 0:
        first, second = ends[2 * edge], ends[2 * edge + 1]
        if (first == u and second == v) or (first == v and second == u):
            return False
        edge = chains[edge]
    return u != v


@in_place_part
def _set_end(table: Table, end: int, node: int) -> None:
    ends, buckets, chains = table
    edge, bucket = end // 2, _bucket(table, ends[end], ends[end ^ 1])
    previous = buckets[bucket]
    if previous == edge:
        buckets[bucket] = chains[edge]
    else:
        while chains[previous] != edge:
            previous = chains[previous]
        chains[previous] = chains[edge]
    ends[end] = node
    _insert(table, edge)


@in_place_kernel
def _swap(
    table: Table,
    block_of_end: Integers,
    ends_by_block: Integers,
    bounds: Integers,
    swaps: int,
    is_simple: bool,
    rng: Generator,
) -> None:
    ends = table[0]
    for _ in range(swaps):
        a = int(rng.random() * len(ends))
        low, high = bounds[block_of_end[a]], bounds[block_of_end[a] + 1]
        b = ends_by_block[low + int(rng.random() * (high - low))]
        u, v = ends[a], ends[b]
        if not is_simple:
            if ends[a ^ 1] != v and ends[b ^ 1] != u:
                ends[a], ends[b] = v, u
        elif _may_join(table, ends[a ^ 1], v) and _may_join(table, ends[b ^ 1], u):
            _set_end(table, a, v)
            _set_end(table, b, u)


@in_place_kernel
def _move(table: Table, degrees: Integers, chosen: Integers, candidates: Integers) -> int:
    """Returns how many of the chosen edges were done when the candidates ran out."""
    ends, used = table[0], 0
    for done in range(len(chosen)):
        end = 2 * chosen[done] + 1
        if degrees[ends[end ^ 1]] == len(degrees) - 1:
            continue
        while used < len(candidates) and not _may_join(table, ends[end ^ 1], candidates[used]):
            used += 1
        if used == len(candidates):
            return done
        degrees[ends[end]] -= 1
        degrees[candidates[used]] += 1
        _set_end(table, end, candidates[used])
        used += 1
    return len(chosen)
