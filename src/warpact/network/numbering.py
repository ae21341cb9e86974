"""From the names at the ends of edges to node numbers."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warpact.network.arrays import Integers
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared


class Numbered(NamedTuple):
    """Edges as they were listed, self-edges included, between the nodes 0 … n − 1."""

    n: int
    pairs: Integers
    names: NDArray[Any] | None = None
    kinds: Integers | None = None


def numbered(ends: NDArray[Any]) -> Numbered:
    """Whole numbers are numbered in their order, and other names as they first appear."""
    import pandas as pd

    if ends.dtype.kind == "i" and ends.size and ends.min() >= 0 and ends.max() < 8 * ends.size:
        used = np.zeros(ends.max() + 1, bool)
        used[ends] = True
        names = np.flatnonzero(used)
        return Numbered(len(names), ends if used.all() else (np.cumsum(used) - 1)[ends], names)
    numbers, names = pd.factorize(ends.ravel(), sort=ends.dtype.kind in "iu")
    return Numbered(len(names), numbers.reshape(ends.shape), names)


def two_mode(
    left: NDArray[Any], right: NDArray[Any], pairs: Integers, titles: tuple[str, str]
) -> Numbered:
    """Each column of `pairs` counts its own names. If they clash, each gets its side's title."""
    sides = [left.tolist(), right.tolist()]
    if not set(map(str, sides[0])).isdisjoint(map(str, sides[1])):
        sides = [[f"{title} {x}" for x in side] for title, side in zip(titles, sides, strict=True)]
    names = np.fromiter(sides[0] + sides[1], object)
    kinds = np.repeat(np.array([0, 1], np.int8), [len(left), len(right)])
    return Numbered(len(names), pairs + np.array([0, len(left)]), names, kinds)


def two_columns(edges: Numbered, titles: tuple[str, str]) -> Numbered:
    """Make the nodes of the two columns separate ones. Isolated nodes go with the first."""
    names, (sources, targets) = edges.names, edges.pairs.T
    names = np.arange(edges.n) if names is None else names
    right = np.unique(targets)
    left = np.union1d(sources, np.setdiff1d(np.arange(edges.n), right))
    pairs = np.column_stack([np.searchsorted(left, sources), np.searchsorted(right, targets)])
    return two_mode(names[left], names[right], pairs, titles)


def from_one(n: int, pairs: Integers) -> Numbered:
    """For the formats that count from 1. The numbers are names, unless they outweigh the edges."""
    check_declared(n, "nodes")
    if len(outside := pairs[(pairs < 1) | (pairs > n)]):
        raise WarpactError(f"it names the node {outside[0]}, which is outside 1 to {n}")
    return Numbered(n, pairs - 1, np.arange(1, n + 1) if n <= pairs.size + 10**6 else None)
