"""The types of our arrays, and pairs of nodes as single numbers, which sort far faster."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]

EDGES_PER_BATCH = 2**14  # With so few at a time, the intermediate arrays fit the cache.


def pair_key(u: Any, v: Any) -> Integers:
    """One 64-bit number for each ordered pair of numbers from 0 to 2³¹ − 1.

    Keys sort as the pairs do: by `u`, and then by `v`. Compiled kernels cannot call this.
    """
    return np.left_shift(u, 32, dtype=np.int64) | v


def edge_keys(edges: Integers) -> Integers:
    """One number for each row of two nodes, whichever way round it lists them."""
    u, v = edges.T
    return pair_key(np.minimum(u, v), np.maximum(u, v))


def pair_of(keys: Integers) -> tuple[Integers, Integers]:
    """The `u` and the `v` that `pair_key` was given."""
    return keys >> 32, keys & 0xFFFFFFFF


def distinct_rows(first: Integers, second: Integers) -> Integers:
    """Each ordered pair once, in order, as rows of 32-bit numbers."""
    keys = pair_key(first, second)
    keys.sort()
    return _as_rows(_without_repeats(keys))


def distinct_edges(edges: Integers) -> tuple[Integers, int]:
    """Each linked pair once, in order; and how many of them are listed in both directions."""
    # We append the direction to each key as one more bit, so that one sort gives both answers.
    keys = np.empty(len(edges), np.int64)
    for start in range(0, len(edges), EDGES_PER_BATCH):
        batch = slice(start, start + EDGES_PER_BATCH)
        u, v = edges[batch].T
        is_reversed = u > v
        keys[batch] = pair_key(np.minimum(u, v), np.maximum(u, v)) << 1 | is_reversed
    unsigned_keys = keys.view(np.uint64)  # The shift may have filled the bit of the sign.
    unsigned_keys.sort()

    directed = _without_repeats(unsigned_keys)
    directed >>= 1
    undirected = _without_repeats(directed)
    return _as_rows(undirected), len(directed) - len(undirected)


def _without_repeats(sorted_keys: NDArray[Any]) -> NDArray[Any]:
    is_new = np.ones(len(sorted_keys), bool)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=is_new[1:])
    return sorted_keys if is_new.all() else sorted_keys[is_new]


def _as_rows(keys: NDArray[Any]) -> Integers:
    """What `pair_of` gives, but as rows that share the keys' memory."""
    little_endian = keys.view(np.int64).astype("<i8", copy=False)
    low_and_high_halves = little_endian.view("<i4").reshape(-1, 2)
    return low_and_high_halves[:, ::-1]
