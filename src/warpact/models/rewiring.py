"""Moves edges at random, so that a simple graph stays simple."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from warpact.network import Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part


class _EdgeTable(NamedTuple):
    """A hash table of edges. Edge e has the ends 2e and 2e + 1, so `end ^ 1` is its other end."""

    ends: Integers  # the node at each end
    buckets: Integers  # the first edge of each bucket's chain, or −1
    chains: Integers  # for each edge, the next of its chain, or −1


def swap_ends(network: Network, blocks: Integers, swaps: int, rng: Generator) -> Network:
    """Try `swaps` times to exchange the nodes at two random edge ends that lie in one block.

    This keeps each node's degree, and the number of edges between each two blocks. A swap is as
    likely as its reverse, so all graphs that swaps can reach become equally likely. A swap may make
    a parallel edge only if the network has some.
    """
    table = _table(network.edges)
    block_of_end = blocks[network.edges.ravel()].astype(np.int64)
    ends_by_block = np.argsort(block_of_end, kind="stable")
    borders = np.concatenate([[0], np.cumsum(np.bincount(block_of_end))])
    is_simple = network.simple().m == network.m
    _swap(table, block_of_end, ends_by_block, borders, swaps, is_simple, rng)
    return Network(network.n, table.ends.reshape(-1, 2), network.names, kinds=network.kinds)


def move_ends(n: int, edges: Integers, chosen: Integers, rng: Generator) -> Network:
    """Move the second end of each chosen edge to a random node, never making a parallel edge."""
    table = _table(edges)
    degrees = np.bincount(edges.ravel(), minlength=n)
    while len(chosen):
        candidates = rng.integers(n, size=2 * len(chosen) + n)
        done = _move(table, degrees, chosen, candidates)
        chosen = chosen[done:]
    return Network(n, table.ends.reshape(-1, 2))


def _table(edges: Integers) -> _EdgeTable:
    bucket_count = 4 << len(edges).bit_length()  # It is a power of two, and most stay empty.
    table = _EdgeTable(
        ends=edges.astype(np.int32).ravel(),
        buckets=np.full(bucket_count, -1, np.int32),
        chains=np.empty(len(edges), np.int32),
    )
    _insert_all(table)
    return table


@in_place_part
def _bucket(table: _EdgeTable, u: int, v: int) -> int:
    # The factors are those of Knuth's multiplicative hash: 2³² and 2¹⁶ over the golden ratio.
    mixed = min(u, v) * 2654435761 + max(u, v) * 40503 + (u * v >> 3)
    return mixed & (len(table.buckets) - 1)


@in_place_part
def _insert(table: _EdgeTable, edge: int) -> None:
    bucket = _bucket(table, table.ends[2 * edge], table.ends[2 * edge + 1])
    table.chains[edge] = table.buckets[bucket]
    table.buckets[bucket] = edge


@in_place_kernel
def _insert_all(table: _EdgeTable) -> None:
    for edge in range(len(table.chains)):
        _insert(table, edge)


@in_place_part
def _may_join(table: _EdgeTable, u: int, v: int) -> bool:
    """Whether two nodes are distinct and not yet adjacent."""
    edge = table.buckets[_bucket(table, u, v)]
    while edge >= 0:
        first = table.ends[2 * edge]
        second = table.ends[2 * edge + 1]
        if (first == u and second == v) or (first == v and second == u):
            return False
        edge = table.chains[edge]
    return u != v


@in_place_part
def _set_end(table: _EdgeTable, end: int, node: int) -> None:
    """Take the end's edge out of its chain, change it, and put it into its new one."""
    ends, buckets, chains = table
    edge = end // 2
    bucket = _bucket(table, ends[end], ends[end ^ 1])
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
    table: _EdgeTable,
    block_of_end: Integers,
    ends_by_block: Integers,
    borders: Integers,
    swaps: int,
    is_simple: bool,
    rng: Generator,
) -> None:
    """The ends in block b are `ends_by_block[borders[b]:borders[b + 1]]`."""
    ends = table.ends
    for _ in range(swaps):
        end = int(rng.random() * len(ends))
        start = borders[block_of_end[end]]
        stop = borders[block_of_end[end] + 1]
        other_end = ends_by_block[start + int(rng.random() * (stop - start))]

        # The edges u – x and v – y would become v – x and u – y.
        u = ends[end]
        x = ends[end ^ 1]
        v = ends[other_end]
        y = ends[other_end ^ 1]
        if is_simple:
            if _may_join(table, x, v) and _may_join(table, y, u):
                _set_end(table, end, v)
                _set_end(table, other_end, u)
        elif x != v and y != u:  # A multigraph bars only self-edges, and needs no look-up.
            ends[end] = v
            ends[other_end] = u


@in_place_kernel
def _move(table: _EdgeTable, degrees: Integers, chosen: Integers, candidates: Integers) -> int:
    """Returns how many of the chosen edges were done when the candidates ran out."""
    used = 0
    for done in range(len(chosen)):
        end = 2 * chosen[done] + 1
        staying = table.ends[end ^ 1]
        if degrees[staying] == len(degrees) - 1:  # It is joined to every other node already.
            continue
        while used < len(candidates) and not _may_join(table, staying, candidates[used]):
            used += 1
        if used == len(candidates):
            return done
        degrees[table.ends[end]] -= 1
        degrees[candidates[used]] += 1
        _set_end(table, end, candidates[used])
        used += 1
    return len(chosen)
