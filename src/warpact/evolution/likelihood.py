"""The likelihood of some choices, its maximum, and its intervals. It is a conditional logit.

An alternative's weight is the product of those of these terms that are fitted, where k is a degree:

    alpha                         k^alpha, for a node
    alpha and beta                k_i^alpha k_j^beta + k_j^alpha k_i^beta, for a merge
    adjacent, common_neighbour    e to the power of the term, if the alternative is close
    attribute                     the product of its nodes' attributes, to the power of the term

If set r has n_rk alternatives of pattern k, each of weight w_k, and c_rk of them were chosen, then

    log L = Σ_rk c_rk log w_k − Σ_r (Σ_k c_rk) log(Σ_k n_rk w_k).

Its slope in a term is Σ_k (chosen_k − expected_k) ∂ log w_k / ∂ term.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import chdtri, stdtrit

from warpact.evolution.choices import Choices
from warpact.network import Floats, Integers

LIMIT = 8.0  # Exponents are sought from −LIMIT to LIMIT. The model's own lie from −1 to 1.
FACTOR_LIMIT = 40.0  # As the log of a factor, this stands for "never" or "only".
FACTORS = ("adjacent", "common_neighbour")
# The search avoids alpha = beta, a line that it could not leave, by symmetry.
STARTING_EXPONENTS = {"alpha": 0.75, "beta": -0.25}
LARGEST_LOG = 300  # e to this power, times any count, is still a finite number.


class Point(NamedTuple):
    values: dict[str, float]
    log_likelihood: float


class Likelihood:
    def __init__(self, choices: Choices, terms: Sequence[str]) -> None:
        self.choices = choices
        self.terms = list(terms)
        self._made_by_set = choices.chosen.sum(axis=1)
        self._made_by_pattern = choices.chosen.sum(axis=0)
        self._limits = np.array([FACTOR_LIMIT if term in FACTORS else LIMIT for term in terms])
        self._features = _features(choices, self.terms)

    def __call__(self, **values: float) -> float:
        """The log-likelihood. A term that is not given is 0."""
        log_likelihood, _ = self._value_and_slope(self._vector(values))
        return log_likelihood

    def expected(self, values: Mapping[str, float]) -> Floats:
        """How often each pattern is expected to be chosen."""
        weights, _ = self._weights(self._vector(values))
        return self._expected(weights, self.choices.choice_sets @ weights)

    def chances_of_close(self, values: Mapping[str, float]) -> Floats:
        """For each choice set, the probability that a close alternative is chosen."""
        weights, _ = self._weights(self._vector(values))
        close_weights = weights * self.choices.patterns["close"].to_numpy()
        return (self.choices.choice_sets @ close_weights) / (self.choices.choice_sets @ weights)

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
        start = STARTING_EXPONENTS | dict.fromkeys(FACTORS, self._starting_factor) | fixed
        return self._maximum(self._vector(start), list(fixed), -self._limits, self._limits)

    def interval(
        self, term: str, level: float, blocks: Integers | None = None
    ) -> tuple[float, float]:
        """From the profile likelihood. An end that the choices do not bound is infinite.

        With `blocks`, the block of each set, it is widened as far as they disagree. It is never
        narrowed.
        """
        index = self.terms.index(term)
        plain_variances, block_variances = self._variances(blocks)
        variance = plain_variances[index]
        drop = chdtri(1, 1 - level)  # how far twice the log-likelihood falls at the two ends

        is_inside = abs(self.best.values[term]) < self._limits[index] and variance > 0
        if blocks is not None and blocks.max() > 0 and is_inside:
            student_t = stdtrit(blocks.max(), (1 + level) / 2)
            drop = max(drop, block_variances[index] / variance * student_t**2)

        # The normal approximation says about where to look.
        stride = float(np.clip(np.sqrt(drop * max(variance, 0)), 1e-3, 1))
        return self._end(term, -stride, drop), self._end(term, stride, drop)

    def _end(self, term: str, stride: float, drop: float) -> float:
        """Walk from the estimate until twice the log-likelihood has fallen by `drop`."""
        estimate = self.best.values[term]
        limit = self._limits[self.terms.index(term)]
        tolerance = abs(stride) * 1e-4
        known_margins = {estimate: -np.sqrt(drop)}

        def margin(value: float) -> float:
            """Negative inside the interval. Square roots make it almost a straight line."""
            if value not in known_margins:
                fall = 2 * (self.best.log_likelihood - self._profile(term, value))
                known_margins[value] = np.sqrt(max(fall, 0)) - np.sqrt(drop)
            return known_margins[value]

        inside = estimate
        while True:
            outside = float(np.clip(inside + 1.1 * stride, -limit, limit))
            if margin(outside) >= 0:
                return brentq(margin, inside, outside, xtol=tolerance)
            if outside == np.copysign(limit, stride):
                return np.copysign(np.inf, stride)
            inside = outside
            stride *= 2

    def _profile(self, term: str, value: float) -> float:
        """The greatest log-likelihood with one term fixed, and with alpha at least beta."""
        lowest = -self._limits
        highest = self._limits.copy()
        if term == "alpha" and "beta" in self.terms:
            highest[self.terms.index("beta")] = value
        if term == "beta":
            lowest[self.terms.index("alpha")] = value
        start = self._vector(self.best.values | {term: value})
        return self._maximum(start, [term], lowest, highest).log_likelihood

    def _maximum(self, start: Floats, fixed: list[str], lowest: Floats, highest: Floats) -> Point:
        values = start.clip(lowest, highest)
        is_free = ~np.isin(self.terms, fixed)
        # On this scale, a step of 1 is about a standard error.
        scale = np.sqrt(self._made_by_set.sum())

        def loss(scaled: Floats) -> tuple[float, Floats]:
            values[is_free] = scaled / scale
            log_likelihood, slope = self._value_and_slope(values)
            return -log_likelihood, -slope[is_free] / scale

        if not is_free.any():
            log_likelihood, _ = self._value_and_slope(values)
            return Point(dict(zip(self.terms, values.tolist(), strict=True)), log_likelihood)
        found = minimize(
            loss,
            values[is_free] * scale,
            jac=True,
            bounds=np.column_stack([lowest, highest])[is_free] * scale,
            method="L-BFGS-B",
            options={"ftol": 1e-14, "gtol": 1e-5},
        )
        values[is_free] = found.x / scale
        # Rounding undoes the scaling's error, so that a value at its limit equals that limit.
        return Point(dict(zip(self.terms, values.round(12).tolist(), strict=True)), -found.fun)

    @cached_property
    def _starting_factor(self) -> float:
        """A limit, if close alternatives were never chosen or always were. Otherwise 0."""
        is_close = self.choices.patterns["close"].to_numpy(float)
        close_chosen = self.choices.chosen @ is_close
        had_close = self.choices.choice_sets @ is_close > 0
        had_far = self.choices.choice_sets @ (1 - is_close) > 0
        if not close_chosen[had_far].any():
            return -FACTOR_LIMIT
        if (close_chosen == self._made_by_set)[had_close].all():
            return FACTOR_LIMIT
        return 0.0

    def _vector(self, values: Mapping[str, float]) -> Floats:
        return np.array([values.get(term, 0) for term in self.terms], float)

    def _weights(self, values: Floats) -> tuple[Floats, Floats]:
        """Each pattern's weight, and the slope of its log in each term."""
        logs = values @ self._features
        # Only ratios of weights matter, so they are centred to keep them finite.
        centre = (logs.max() + logs.min()) / 2
        summands = np.exp((logs - centre).clip(-LARGEST_LOG, LARGEST_LOG))
        weights = summands.sum(axis=0)
        slopes = np.einsum("sk,stk->tk", summands / weights, self._features)
        return weights, slopes

    def _expected(self, weights: Floats, set_weights: Floats) -> Floats:
        return weights * ((self._made_by_set / set_weights) @ self.choices.choice_sets)

    def _value_and_slope(self, values: Floats) -> tuple[float, Floats]:
        weights, slopes = self._weights(values)
        set_weights = self.choices.choice_sets @ weights
        of_chosen = (self._made_by_pattern * np.log(weights)).sum()
        of_sets = (self._made_by_set * np.log(set_weights)).sum()
        surplus = self._made_by_pattern - self._expected(weights, set_weights)
        return float(of_chosen - of_sets), (slopes * surplus).sum(axis=1)

    def _variances(self, blocks: Integers | None) -> tuple[Floats, Floats]:
        """Of the estimates: from the Fisher information, and from the scatter between blocks."""
        weights, slopes = self._weights(self._vector(self.best.values))
        set_weights = self.choices.choice_sets @ weights
        made = self._made_by_set[:, np.newaxis]

        # The information is the covariance of the slopes within a set, summed over the choices.
        mean_slopes = self.choices.choice_sets @ (weights * slopes).T / set_weights[:, np.newaxis]
        second_moments = (slopes * self._expected(weights, set_weights)) @ slopes.T
        information = second_moments - mean_slopes.T @ (made * mean_slopes)
        covariance = np.linalg.pinv(information, rcond=1e-9, hermitian=True)
        if blocks is None or blocks.max() == 0:
            return covariance.diagonal(), covariance.diagonal()

        # This is the cluster-robust variance: how far each block alone pulls the estimate.
        scores = self.choices.chosen @ slopes.T - made * mean_slopes
        block_scores = [np.bincount(blocks, column) for column in scores.T]
        pulls = covariance @ block_scores
        block_count = blocks.max() + 1
        return covariance.diagonal(), pulls.var(axis=1, ddof=1) * block_count


def _features(choices: Choices, terms: list[str]) -> Floats:
    """What each term is multiplied by in the log of a weight: by summand, by term and by pattern.

    A merge's weight has two summands, one for each order of its nodes. A node's has one.
    """
    patterns = choices.patterns
    log_first = np.log(patterns["first"].to_numpy(float))
    log_second = np.log(patterns["second"].to_numpy(float))
    # Any term but the exponents and the factors is multiplied by the covariate of its own name.
    shared = dict(patterns.items()) | dict.fromkeys(FACTORS, patterns["close"])
    if choices.event == "merge":
        summands = [
            shared | {"alpha": log_first, "beta": log_second},
            shared | {"alpha": log_second, "beta": log_first},
        ]
    else:
        summands = [shared | {"alpha": log_second}]
    return np.array([[summand[term] for term in terms] for summand in summands], float)
