"""Estimates the exponents alpha and beta from observed merges, by maximum likelihood.

Of all the pairs that could have merged, the pair i, j does so with a chance in proportion to
(w_i^alpha w_j^beta + w_j^alpha w_i^beta) (s_i s_j)^gamma. The last factor is there only if the
nodes have sizes s. Its exponent is then fitted anew for each alpha and beta.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize
from scipy.stats import chi2

LEVEL = 0.05
LIMIT = 8.0  # exponents are sought from -LIMIT to LIMIT; the model's own lie from -1 to 1
Floats = NDArray[np.float64]
Range = tuple[float, float]


class Choice(NamedTuple):
    """One merge, and the network just before it."""

    pair: tuple[int, ...]
    weights: NDArray[Any]
    adjacent: NDArray[np.bool_]
    sizes: NDArray[Any] | None = None


class Point(NamedTuple):
    alpha: float
    beta: float
    gamma: float
    log_likelihood: float


class Likelihood:
    """With `adjacent_may_merge` false, this is the model's own process."""

    def __init__(self, choices: Sequence[Choice], adjacent_may_merge: bool) -> None:
        self._has_sizes = choices[0].sizes is not None
        kinds = [_kinds_of_pair(choice, adjacent_may_merge) for choice in choices]
        self._chosen = np.hstack([_logs(choice, *np.c_[list(choice.pair)]) for choice in choices])
        self._starts = np.cumsum([0, *(kind.shape[1] for kind in kinds[:-1])])
        table = np.hstack(kinds)
        self._candidates, self._pairs, self._adjacent_pairs = table[:3], table[3], table[4]

    def __call__(self, alpha: float, beta: float, gamma: float = 0) -> float:
        exponents = alpha, beta, gamma
        chances = _preference(self._chosen, *exponents) / self._sums(self._pairs, *exponents)
        return float(np.log(chances).sum())

    def chances_of_adjacent(self, point: Point) -> Floats:
        """For each merge, the chance that it joins two adjacent nodes."""
        return self._sums(self._adjacent_pairs, *point[:3]) / self._sums(self._pairs, *point[:3])

    def at(self, alpha: float, beta: float) -> Point:
        return self._maximum((alpha, alpha), (beta, beta))

    @cached_property
    def best(self) -> Point:
        """The estimate. The two nodes of a merge have no order, so alpha is the larger exponent."""
        first, second, *rest = self._maximum((-LIMIT, LIMIT), (-LIMIT, LIMIT))
        return Point(max(first, second), min(first, second), *rest)

    def interval(self, name: str) -> Range:
        """The 95% profile-likelihood interval of alpha or beta. It ends at ±LIMIT if it is open."""
        lowest = self.best.log_likelihood - chi2.isf(LEVEL, 1) / 2

        def margin(value: float) -> float:
            if name == "alpha":
                return self._maximum((value, value), (-LIMIT, value)).log_likelihood - lowest
            return self._maximum((value, LIMIT), (value, value)).log_likelihood - lowest

        estimate = getattr(self.best, name)
        low, high = (
            limit if margin(limit) >= 0 else brentq(margin, estimate, limit, xtol=1e-5)
            for limit in (-LIMIT, LIMIT)
        )
        return low, high

    def p_value(self, point: Point) -> float:
        """Of the likelihood-ratio test of these two exponents against free ones."""
        return float(chi2.sf(2 * (self.best.log_likelihood - point.log_likelihood), 2))

    def _sums(self, counts: Floats, *exponents: float) -> Floats:
        return np.add.reduceat(counts * _preference(self._candidates, *exponents), self._starts)

    def _maximum(self, alphas: Range, betas: Range) -> Point:
        ranges = [alphas, betas, (-LIMIT, LIMIT) if self._has_sizes else (0, 0)]
        # The likelihood need not be concave, so the search starts from the best of a coarse grid.
        # The grid avoids alpha = beta, a line that the search could not leave, by symmetry.
        grids = [np.arange(-3.75, 4), np.arange(-4.25, 4), np.zeros(1)]
        axes = [np.unique(grid.clip(*ends)) for grid, ends in zip(grids, ranges, strict=True)]
        start = max(product(*axes), key=lambda exponents: self(*exponents))
        found = minimize(lambda x: -self(*x), start, bounds=ranges, method="L-BFGS-B", tol=1e-12)
        return Point(*map(float, [*found.x, -found.fun]))


def _preference(logs: Floats, alpha: float, beta: float, gamma: float) -> Floats:
    low, high, size = logs
    one_way = np.exp(alpha * high + beta * low + gamma * size)
    return one_way + np.exp(alpha * low + beta * high + gamma * size)


def _logs(choice: Choice, first: NDArray[Any], second: NDArray[Any]) -> Floats:
    """A column for each pair: the logs of its lower weight, higher weight and product of sizes."""
    weights = np.sort([choice.weights[first], choice.weights[second]], axis=0)
    sizes = np.ones(len(choice.weights)) if choice.sizes is None else choice.sizes
    return np.log([*weights, sizes[first] * sizes[second]])


def _kinds_of_pair(choice: Choice, adjacent_may_merge: bool) -> Floats:
    """Most pairs are alike. So: the distinct `_logs`, then how many pairs, and adjacent pairs."""
    first, second = np.nonzero(np.triu(~choice.adjacent | adjacent_may_merge, k=1))
    logs, kind = np.unique(_logs(choice, first, second), axis=1, return_inverse=True)
    adjacent = choice.adjacent[first, second]
    return np.vstack([logs, np.bincount(kind), np.bincount(kind, adjacent)])
