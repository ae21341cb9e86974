"""The types of our arrays, and the one array operation that they all need."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]


def distinct_rows(first: Integers, second: Integers) -> Integers:
    """Each pair of nodes once, in order. Sorting pairs as single words is far the fastest way."""
    pairs = np.empty((len(first), 2), "<i4")
    pairs[:, 1], pairs[:, 0] = first, second
    words = pairs.view("<i8").ravel()
    words.sort()
    is_new = np.ones(len(words), bool)
    is_new[1:] = words[1:] != words[:-1]
    return words[is_new].view("<i4").reshape(-1, 2)[:, ::-1]
