"""From the names at the ends of edges to node numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from warpact.network.arrays import Integers
from warpact.support.errors import WarpactError
from warpact.support.size_limit import check_declared

# A file that declares more nodes than this beyond those of its edges gets no array of names.
MOST_UNLINKED_NAMES = 10**6


class Numbered(NamedTuple):
    """Edges as they were listed, self-edges included, between the nodes 0 … n − 1."""

    n: int
    pairs: Integers
    names: NDArray[Any] | None = None
    kinds: Integers | None = None


def numbered(ends: NDArray[Any]) -> Numbered:
    """Whole numbers are numbered in their order, and other names as they first appear."""
    import pandas as pd

    if _are_small_ids(ends):  # Marking them in an array is far quicker than hashing them.
        is_used = np.zeros(ends.max() + 1, bool)
        is_used[ends] = True
        names = np.flatnonzero(is_used)
        if len(names) == len(is_used):
            return Numbered(len(names), ends, names)
        number_by_id = np.cumsum(is_used) - 1
        return Numbered(len(names), number_by_id[ends], names)
    numbers, names = pd.factorize(ends.ravel(), sort=ends.dtype.kind in "iu")
    return Numbered(len(names), numbers.reshape(ends.shape), names)


def _are_small_ids(ends: NDArray[Any]) -> bool:
    """Whether a byte for each possible id takes no more memory than the ends themselves do."""
    if ends.dtype.kind != "i" or not ends.size:
        return False
    return bool(ends.min() >= 0 and ends.max() < 8 * ends.size)


def from_one(n: int, pairs: Integers) -> Numbered:
    """For the formats that count their nodes from 1. Those numbers become the names."""
    check_declared(n, "nodes")
    outside = pairs[(pairs < 1) | (pairs > n)]
    if len(outside):
        raise WarpactError(f"it names the node {outside[0]}, which is outside 1 to {n}")
    if n > pairs.size + MOST_UNLINKED_NAMES:
        return Numbered(n, pairs - 1)
    return Numbered(n, pairs - 1, np.arange(1, n + 1))


def kinds_of_two(first_count: int, second_count: int) -> NDArray[np.int8]:
    """The kinds of a two-mode network that has all nodes of its first kind first."""
    return np.repeat(np.array([0, 1], np.int8), [first_count, second_count])


def two_sides(values: Sequence[object]) -> NDArray[np.int8] | None:
    """The kinds that a node attribute gives, if it is 0 or 1, or true or false, and has both."""
    words = [str(value).lower() for value in values]
    if set(words) not in ({"0", "1"}, {"false", "true"}):
        return None
    return np.isin(words, ["1", "true"]).astype(np.int8)


def two_mode(
    left: NDArray[Any], right: NDArray[Any], pairs: Integers, titles: tuple[str, str]
) -> Numbered:
    """Each column of `pairs` counts its own names. If they clash, each gets its side's title."""
    left_names = left.tolist()
    right_names = right.tolist()
    if not set(map(str, left_names)).isdisjoint(map(str, right_names)):
        left_title, right_title = titles
        left_names = [f"{left_title} {name}" for name in left_names]
        right_names = [f"{right_title} {name}" for name in right_names]
    names = np.fromiter(left_names + right_names, object)
    kinds = kinds_of_two(len(left), len(right))
    return Numbered(len(names), pairs + np.array([0, len(left)]), names, kinds)


def two_columns(edges: Numbered, titles: tuple[str, str]) -> Numbered:
    """Make the nodes of the two columns separate ones. Isolated nodes go with the first."""
    names = np.arange(edges.n) if edges.names is None else edges.names
    sources, targets = edges.pairs.T
    right = np.unique(targets)
    never_targets = np.setdiff1d(np.arange(edges.n), right)
    left = np.union1d(sources, never_targets)
    pairs = np.column_stack([np.searchsorted(left, sources), np.searchsorted(right, targets)])
    return two_mode(names[left], names[right], pairs, titles)
