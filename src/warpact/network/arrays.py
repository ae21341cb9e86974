"""The types of our arrays, and the distinct rows of an array of edges."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]


def distinct_rows(first: Integers, second: Integers) -> Integers:
    """Each pair of nodes once, in order."""
    words, is_new = _sorted_pairs(first, second)
    return (words if is_new.all() else words[is_new]).view("<i4").reshape(-1, 2)[:, ::-1]


def count_distinct_rows(first: Integers, second: Integers) -> int:
    return int(np.count_nonzero(_sorted_pairs(first, second)[1]))


def _sorted_pairs(first: Integers, second: Integers) -> tuple[Integers, NDArray[np.bool_]]:
    """Each pair as one word, which sorts far faster; and whether it differs from the one before."""
    words = np.left_shift(first, 32, dtype=np.int64)
    words |= second
    words.sort()
    is_new = np.ones(len(words), bool)
    np.not_equal(words[1:], words[:-1], out=is_new[1:])
    return words.astype("<i8", copy=False), is_new
