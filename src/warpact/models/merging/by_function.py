"""Merges by a user's function of two degrees, at Python's speed."""

import math
from collections.abc import Callable
from functools import cache
from numbers import Real

import numpy as np
from numpy.random import Generator

from warpact.models.merging.forest import Forest
from warpact.models.merging.process import mergeable_pairs
from warpact.support.errors import WarpactError

Preference = Callable[[int, int], float]


def merge_by_function(forest: Forest, rule: Preference, merges: int, rng: Generator) -> bool:
    """Draw ordered pairs in proportion to `rule` of their degrees. False if it gets stuck."""

    @cache
    def preference(first: int, second: int) -> float:
        value = rule(first, second)
        if not isinstance(value, Real | np.bool_) or not 0 <= float(value) < math.inf:
            raise WarpactError(
                f"the rule gave {value!r} for the degrees {first} and {second}; "
                "it must give a finite number of at least 0"
            )
        return float(value)

    for _ in range(merges):
        if not (pair := _draw_pair(forest, preference, rng)):
            return False
        forest.merge(*pair)
    return True


def _draw_pair(forest: Forest, preference: Preference, rng: Generator) -> tuple[int, int] | None:
    """Draw two degrees, and then a node of each: there are far fewer degrees than nodes."""
    weights = forest.weights()
    nodes_of_degree = np.bincount(weights)
    (degrees,) = np.nonzero(nodes_of_degree)
    table = np.array([[preference(a, b) for b in degrees.tolist()] for a in degrees.tolist()])
    if not table.any():
        return None
    table /= table.max()
    cumulative = np.cumsum(table * np.outer(nodes_of_degree[degrees], nodes_of_degree[degrees]))
    for _ in range(forest.n):
        cell = np.searchsorted(cumulative, rng.random() * cumulative[-1], side="right")
        candidates = (np.flatnonzero(weights == degrees[i]) for i in divmod(cell, len(degrees)))
        u, v = (int(nodes[rng.integers(len(nodes))]) for nodes in candidates)
        if forest.may_merge(u, v):
            return u, v

    # The pairs that the rule favours cannot merge, so list those that can.
    rank = np.searchsorted(degrees, weights)
    first, second = mergeable_pairs(forest, among=(table + table.T).any(axis=0)[rank])
    chances = table[rank[first], rank[second]]
    if not chances.any():
        return None
    pair = rng.choice(len(chances), p=chances / chances.sum())
    return int(first[pair]), int(second[pair])
