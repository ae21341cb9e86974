"""How likely the network's summaries are, at each setting of a model's parameters.

The likelihood is the synthetic one of Wood, Nature 466: 1102 (2010). It is normal. Its mean comes
from a regression of the draws' summaries on their parameters, and its covariance from their scatter
about that regression. No model is exactly right for a real network, so each summary may also be off
by a discrepancy of unknown size. Without it, the summaries that vary least would decide everything.

A draw's residuals are its summaries minus the network's, on their common scale. So the network's
own are zero, and with s the size of the discrepancy, the likelihood is the mean over s of

    N(0; mean residuals, covariance + s² I).
"""

from functools import cache
from itertools import combinations_with_replacement
from math import comb, pi

import numpy as np

from warpact.inference.draws import Target
from warpact.inference.summaries import SIZES
from warpact.network import Floats, Integers

# The discrepancy's standard deviations, all equally likely: none, and then even ratios from one
# that is too small to see up to 1, which on the summaries' scale is very large.
DISCREPANCIES = np.concatenate([[0], np.geomspace(0.003, 1, 23)])
# A whole-numbered parameter may hardly vary among the draws. This keeps the regression solvable.
RIDGE = 1e-3
POINTS_PER_TERM = 3  # With fewer, the regression would follow the noise.


class SyntheticLikelihood:
    """It is fitted to draws, each given as a row of `polynomial_terms` and a row of residuals."""

    def __init__(self, terms: Floats, residuals: Floats, least: Floats) -> None:
        draws, term_count = terms.shape
        penalties = np.full(term_count, RIDGE)
        penalties[0] = 0  # The first term is the constant.
        self.coefficients = np.linalg.solve(
            terms.T @ terms + np.diag(penalties), terms.T @ residuals
        )

        unexplained = residuals - terms @ self.coefficients
        freedom = max(draws - term_count, 1)
        covariance = unexplained.T @ unexplained / freedom
        self.deviations = np.sqrt(np.diag(covariance))
        # An estimated covariance is too narrow for new data, by about this factor.
        covariance *= 1 + min(len(least) / freedom, 1) / 2

        # Along the covariance's own axes the residuals are independent, at any discrepancy.
        variances, axes = np.linalg.eigh(shrunken(covariance, freedom, least))
        self._coefficients_on_axes = self.coefficients @ axes
        self._variances_on_axes = variances

    def mean_residuals(self, terms: Floats) -> Floats:
        return terms @ self.coefficients

    def log(self, terms: Floats) -> Floats:
        """The logarithm of the likelihood, at each row of terms."""
        residuals = terms @ self._coefficients_on_axes
        return log_mean_exp(log_densities(residuals, self._variances_on_axes))


def log_densities(residuals: Floats, variances: Floats) -> Floats:
    """Of independent normal residuals. The last axis of the result runs over the discrepancies."""
    widened = variances[:, None] + DISCREPANCIES**2
    squares = residuals**2 @ (1 / widened)
    return -(squares + np.log(2 * pi * widened).sum(axis=0)) / 2


def least_variances(target: Target, count: int) -> Floats:
    """A floor under the variance of each of `count` summaries.

    Sizes match only to a tolerance. Any other summary that a few draws show as constant is not
    quite so, and like a mean over the nodes it has a variance in proportion to 1 / n.
    """
    variances = np.full(count, 0.02 / target.n)
    variances[:SIZES] = target.tolerance**2
    return variances


def shrunken(covariance: Floats, freedom: int, least: Floats) -> Floats:
    """Weaken the correlations, which few draws overstate, and add the least variances.

    This takes one matrix, or a stack of them.
    """
    shrinkage = min((len(least) / freedom) ** 2, 1)
    diagonal = np.eye(len(least))
    return covariance * (1 - shrinkage + shrinkage * diagonal) + least * diagonal


def polynomial_degree(points: Floats) -> int:
    """The highest degree of regression that draws at these points can bear."""
    dimensions = points.shape[1]
    if not dimensions:
        return 0
    distinct_points = len(np.unique(points, axis=0))
    highest = 3 if dimensions <= 2 else 2  # A cubic in more dimensions has too many terms.
    for degree in range(highest, 1, -1):
        term_count = comb(dimensions + degree, dimensions)
        if POINTS_PER_TERM * term_count <= distinct_points:
            return degree
    return 1


def polynomial_terms(points: Floats, degree: int) -> Floats:
    """For each point, all products of at most `degree` of its coordinates."""
    factors = np.column_stack([np.ones(len(points)), points])
    return factors[:, _choices_of_factors(factors.shape[1], degree)].prod(axis=2)


@cache
def _choices_of_factors(factors: int, degree: int) -> Integers:
    return np.array(list(combinations_with_replacement(range(factors), degree)), int)


def log_mean_exp(logs: Floats) -> Floats:
    """Along the last axis. SciPy's `logsumexp` takes ten times as long on arrays this small."""
    top = logs.max(axis=-1)
    return top + np.log(np.exp(logs - top[..., None]).mean(axis=-1))
