"""Merges by a user's function of two degrees, at Python's speed."""

import math
from collections.abc import Callable
from functools import cache
from numbers import Real

import numpy as np
from numpy.random import Generator

from warpact.models.merging.forest import Forest
from warpact.models.merging.process import mergeable_pairs
from warpact.network import Floats, Integers
from warpact.support.errors import WarpactError

Preference = Callable[[int, int], float]


def merge_by_function(forest: Forest, rule: Preference, merges: int, rng: Generator) -> None:
    """Merge ordered pairs in proportion to `rule` of their degrees, until done or stuck."""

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
        pair = _draw_pair(forest, preference, rng)
        if pair is None:
            return
        forest.merge(*pair)


def _draw_pair(forest: Forest, preference: Preference, rng: Generator) -> tuple[int, int] | None:
    """Draw two degrees, and then a node of each: there are far fewer degrees than nodes."""
    degree_of = forest.weights()
    nodes_of_degree = np.bincount(degree_of)
    degrees = np.flatnonzero(nodes_of_degree)
    table = _table_of_preferences(preference, degrees.tolist())
    if not table.any():
        return None
    table /= table.max()  # The sums below must not overflow.

    pairs_in_cell = np.outer(nodes_of_degree[degrees], nodes_of_degree[degrees])
    cumulative = np.cumsum(table * pairs_in_cell)
    for _ in range(forest.n):
        cell = np.searchsorted(cumulative, rng.random() * cumulative[-1], side="right")
        row, column = divmod(cell, len(degrees))
        u = _random_node(degree_of, degrees[row], rng)
        v = _random_node(degree_of, degrees[column], rng)
        if forest.may_merge(u, v):
            return u, v
    return _draw_from_list(forest, table, np.searchsorted(degrees, degree_of), rng)


def _table_of_preferences(preference: Preference, degrees: list[int]) -> Floats:
    return np.array([[preference(first, second) for second in degrees] for first in degrees])


def _random_node(degree_of: Integers, degree: int, rng: Generator) -> int:
    nodes = np.flatnonzero(degree_of == degree)
    return int(nodes[rng.integers(len(nodes))])


def _draw_from_list(
    forest: Forest, table: Floats, row_of: Integers, rng: Generator
) -> tuple[int, int] | None:
    """The pairs that the rule favours cannot merge, so we list those that can.

    `row_of` gives each node's row and column in the table of preferences.
    """
    is_ever_preferred = table.any(axis=0) | table.any(axis=1)
    first, second = mergeable_pairs(forest, among=is_ever_preferred[row_of])
    chances = table[row_of[first], row_of[second]]
    if not chances.any():
        return None
    pair = rng.choice(len(chances), p=chances / chances.sum())
    return int(first[pair]), int(second[pair])
