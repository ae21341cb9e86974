"""The likelihood of some choices, its maximum, and its intervals.

An option is chosen in proportion to the product of these terms, where w is a node's weight:

    alpha                         w^alpha for a node, and (w_i w_j)^alpha for a link
    alpha and beta                w_i^alpha w_j^beta + w_j^alpha w_i^beta for a merge
    adjacent, common_neighbour    e to the power of the term, if the option is close
    attribute                     the product of its nodes' attributes, to the power of the term
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import chdtri, stdtrit

from warpact.evolution.choices import Choices
from warpact.network import Floats, Integers

LIMIT = 8.0  # exponents are sought from -LIMIT to LIMIT; the model's own lie from -1 to 1
FACTOR_LIMIT = 40.0  # as the log of a factor, this is "never" or "only"
FACTORS = ("adjacent", "common_neighbour")


class Point(NamedTuple):
    values: dict[str, float]
    log_likelihood: float


class Likelihood:
    def __init__(self, choices: Choices, terms: Sequence[str]) -> None:
        self.choices, self.terms = choices, list(terms)
        self._made, self._picked = choices.chosen.sum(axis=1), choices.chosen.sum(axis=0)
        self._limits = np.array([FACTOR_LIMIT if term in FACTORS else LIMIT for term in terms])
        kinds = choices.kinds
        first, second = np.log(kinds[["first", "second"]].to_numpy(float).T + choices.offset)
        exponents = [{"alpha": first + second if choices.event == "link" else second}]
        if choices.event == "merge":
            exponents = [{"alpha": first, "beta": second}, {"alpha": second, "beta": first}]
        others = dict.fromkeys(FACTORS, kinds["close"]) | {"attribute": kinds["attribute"]}
        # By the order of a pair's two nodes, by term, and by kind of option.
        self._logs = np.array([[(own | others)[t] for t in terms] for own in exponents], float)

    def __call__(self, **values: float) -> float:
        """The log-likelihood. A term that is not given is 0."""
        return self._value_and_slope(self._vector(values))[0]

    def expected(self, values: Mapping[str, float]) -> Floats:
        """How often each kind of option is expected to be chosen."""
        weights = self._weights(self._vector(values))[0]
        return weights * (self._made / (self.choices.options @ weights) @ self.choices.options)

    def chances_of_close(self, values: Mapping[str, float]) -> Floats:
        """For each set of options, the chance that a choice is of a close one."""
        weights, options = self._weights(self._vector(values))[0], self.choices.options
        return options @ (weights * self.choices.kinds["close"].to_numpy()) / (options @ weights)

    @cached_property
    def best(self) -> Point:
        """The estimate. The two nodes of a merge have no order, so alpha is the larger exponent."""
        values, log_likelihood = self.at()
        if "beta" in values:
            beta, alpha = sorted([values["alpha"], values["beta"]])
            values |= {"alpha": alpha, "beta": beta}
        return Point(values, log_likelihood)

    def at(self, **fixed: float) -> Point:
        """The maximum over the terms that are not `fixed`."""
        # The start avoids alpha = beta, a line that the search could not leave, by symmetry.
        start = {"alpha": 0.75, "beta": -0.25} | dict.fromkeys(FACTORS, self._extreme_factor)
        return self._maximum(self._vector(start | fixed), list(fixed))

    def interval(
        self, term: str, level: float, blocks: Integers | None = None
    ) -> tuple[float, ...]:
        """From the profile likelihood; an end that the choices do not bound is infinite.

        With `blocks`, it is widened as far as the blocks disagree, and never narrowed.
        """
        i, drop = self.terms.index(term), chdtri(1, 1 - level)
        plain, clustered = self._variances(blocks)
        is_inside = abs(self.best.values[term]) < self._limits[i] and plain[i] > 0
        if blocks is not None and blocks.max() and is_inside:
            drop = max(drop, clustered[i] / plain[i] * stdtrit(blocks.max(), (1 + level) / 2) ** 2)
        reach = np.clip(np.sqrt(drop * max(plain[i], 0)), 1e-3, 1)
        return tuple(self._end(term, sign * reach, drop) for sign in (-1, 1))

    def _end(self, term: str, step: float, drop: float) -> float:
        """Walk from the estimate until twice the log-likelihood has fallen by `drop`."""
        estimate, limit = self.best.values[term], self._limits[self.terms.index(term)]
        margins, start = {estimate: -np.sqrt(drop)}, dict(self.best.values)

        def margin(value: float) -> float:  # as a root, it is almost a straight line
            if value not in margins:
                point = self._maximum(self._vector(start | {term: value}), [term], ordered=True)
                fall = 2 * (self.best.log_likelihood - point.log_likelihood)
                margins[value] = np.sqrt(max(fall, 0)) - np.sqrt(drop)
            return margins[value]

        inside, tolerance = estimate, abs(step) * 1e-4
        while margin(outside := float(np.clip(inside + 1.1 * step, -limit, limit))) < 0:
            if abs(outside) == limit and outside * step > 0:
                return np.copysign(np.inf, step)
            inside, step = outside, 2 * step
        return brentq(margin, inside, outside, xtol=tolerance)

    def _maximum(self, start: Floats, fixed: list[str], ordered: bool = False) -> Point:
        low, high = -self._limits, self._limits.copy()
        if ordered and fixed == ["alpha"] and "beta" in self.terms:
            high[1] = start[0]
        if ordered and fixed == ["beta"]:
            low[0] = start[1]
        start, free = start.clip(low, high), ~np.isin(self.terms, fixed)
        scale = np.sqrt(self._made.sum())  # so that a step of 1 is about a standard error

        def loss(scaled: Floats) -> tuple[float, Floats]:
            start[free] = scaled / scale
            value, slope = self._value_and_slope(start)
            return -value, -slope[free] / scale

        if not free.any():
            return Point(dict(zip(self.terms, start, strict=True)), -loss(start[free])[0])
        bounds, options = np.c_[low, high][free] * scale, {"ftol": 1e-14, "gtol": 1e-5}
        found = minimize(
            loss, start[free] * scale, jac=True, bounds=bounds, method="L-BFGS-B", options=options
        )
        start[free] = found.x / scale
        return Point(dict(zip(self.terms, start.round(12).tolist(), strict=True)), -found.fun)

    @cached_property
    def _extreme_factor(self) -> float:
        """The limit, if close options were never chosen, or whenever there was one; or else 0."""
        close = self.choices.kinds["close"].to_numpy(float)
        picked, had_close = self.choices.chosen @ close, self.choices.options @ close > 0
        forced = self.choices.options @ (1 - close) == 0
        if not picked[~forced].any():
            return -FACTOR_LIMIT
        return FACTOR_LIMIT if (picked == self._made)[had_close].all() else 0.0

    def _vector(self, values: Mapping[str, float]) -> Floats:
        return np.array([values.get(term, 0) for term in self.terms], float)

    def _weights(self, values: Floats) -> tuple[Floats, Floats]:
        """Each kind's weight, and the slope of its log in each term."""
        logs = values @ self._logs
        parts = np.exp((logs - (logs.max() + logs.min()) / 2).clip(-300, 300))
        weights = parts.sum(axis=0)
        return weights, np.einsum("ok,otk->tk", parts / weights, self._logs)

    def _value_and_slope(self, values: Floats) -> tuple[float, Floats]:
        weights, slopes = self._weights(values)
        sums = self.choices.options @ weights
        expected = weights * (self._made / sums @ self.choices.options)
        value = (self._picked * np.log(weights)).sum() - (self._made * np.log(sums)).sum()
        return float(value), (slopes * (self._picked - expected)).sum(axis=1)

    def _variances(self, blocks: Integers | None) -> tuple[Floats, Floats]:
        """Of the estimates: by the textbook, and by the scatter between the blocks."""
        weights, slopes = self._weights(self._vector(self.best.values))
        options, made = self.choices.options, self._made[:, None]
        means = options @ (weights * slopes).T / (options @ weights)[:, None]
        information = (slopes * self.expected(self.best.values)) @ slopes.T - means.T @ (
            made * means
        )
        inverse = np.linalg.pinv(information, rcond=1e-9, hermitian=True)
        if blocks is None or not blocks.max():
            return inverse.diagonal(), inverse.diagonal()
        scores = self.choices.chosen @ slopes.T - made * means
        pulls = inverse @ [np.bincount(blocks, column) for column in scores.T]
        return inverse.diagonal(), pulls.var(axis=1, ddof=1) * (blocks.max() + 1)
