"""The types of our arrays, and the distinct rows of an array of edges."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]

BLOCK = 2**14  # edges at a time, so that the intermediate arrays fit the cache


def distinct_rows(first: Integers, second: Integers) -> Integers:
    """Each pair of nodes once, in order."""
    words = np.left_shift(first, 32, dtype=np.int64)  # a pair as one word sorts far faster
    words |= second
    words.sort()
    return _as_rows(_without_repeats(words))


def distinct_edges(edges: Integers) -> tuple[Integers, int]:
    """Each linked pair once, in order; and how many of them are listed in both directions."""
    words = np.empty(len(edges), np.int64)
    for start in range(0, len(edges), BLOCK):
        u, v = edges[start : start + BLOCK].T
        # The last bit is the direction, so one sort gives both answers.
        words[start : start + BLOCK] = (np.minimum(u, v) << 32 | np.maximum(u, v)) << 1 | (u > v)
    words.view(np.uint64).sort()
    directed = _without_repeats(words).view(np.uint64)
    directed >>= 1
    undirected = _without_repeats(directed)
    return _as_rows(undirected), len(directed) - len(undirected)


def _without_repeats(words: NDArray[Any]) -> NDArray[Any]:
    is_new = np.ones(len(words), bool)
    np.not_equal(words[1:], words[:-1], out=is_new[1:])
    return words if is_new.all() else words[is_new]


def _as_rows(words: NDArray[Any]) -> Integers:
    return words.view(np.int64).astype("<i8", copy=False).view("<i4").reshape(-1, 2)[:, ::-1]
