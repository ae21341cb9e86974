"""A model's evidence: how likely the network's summaries are, over all its parameters.

The likelihood is the synthetic one of Wood, Nature 466: 1102 (2010): normal, with a mean that comes
from a regression of the draws' summaries on their parameters, and the covariance of the residuals.
No model is exactly right for a real network, so each summary may also be off by a discrepancy of
unknown size. Without it, the summaries that a model holds tightest would decide all.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import comb, log, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from warpact.inference.candidates import Candidate
from warpact.inference.draws import Target
from warpact.inference.summaries import SIZES
from warpact.network import Floats, Integers

DISCREPANCIES = np.concatenate([[0], np.geomspace(0.003, 1, 23)])
INTERVAL = 0.9
ROUGHNESS = 1.3  # widens an interval's variance, since the likelihood is only roughly normal
POINTS = 300  # at which the likelihood is evaluated, for each parameter
WIDENING = 2.5  # of the posterior's variance, for the region of the next draws
LEAST_KEPT = 1 / 3  # of a region's width in the next round, since the regression is rough
JACKKNIFE_GROUPS = 8
UNSEEN_ERROR = 1.7  # the jackknife does not see that another seed would tune along another path


def least_variances(target: Target, count: int) -> Floats:
    """A summary that few draws show constant is not quite, and sizes match to a tolerance."""
    return np.array([target.tolerance**2] * SIZES + [0.02 / target.n] * (count - SIZES))


def shrunken(covariance: Floats, freedom: int, least: Floats) -> Floats:
    """Few draws overstate the correlations. This takes one matrix, or a stack of them."""
    shrinkage, diagonal = min((len(least) / freedom) ** 2, 1), np.eye(len(least))
    return covariance * (1 - shrinkage + shrinkage * diagonal) + least * diagonal


class Region(NamedTuple):
    """A normal law over a candidate's cube. Without `axes`, the uniform law: the prior."""

    centre: Floats
    axes: Floats | None = None

    @property
    def covariance(self) -> Floats:
        return np.eye(len(self.centre)) / 12 if self.axes is None else self.axes @ self.axes.T

    def sample(self, count: int, rng: Generator) -> tuple[Floats, Floats]:
        """Points, some perhaps outside the cube, and the logarithm of the density at each."""
        k = len(self.centre)
        if self.axes is None:  # a Latin hypercube
            strata = rng.permuted(np.tile(np.arange(count), (k, 1)), axis=1).T
            return (strata + rng.random((count, k))) / count, np.zeros(count)
        z = rng.standard_normal((count, k))
        scale = np.log(np.diag(self.axes)).sum() + k * log(2 * pi) / 2
        return self.centre + z @ self.axes.T, -(z**2).sum(axis=1) / 2 - scale

    def local(self, points: Floats) -> Floats:
        """Coordinates in which the region reaches to about 1."""
        k = len(self.centre)
        axes = np.eye(k) * sqrt(k) / 2 if self.axes is None else self.axes * (sqrt(k) + 1.5)
        return (points - self.centre) @ np.linalg.inv(axes).T

    def around(self, points: Floats, weights: Floats, kept: float) -> "Region":
        """A region somewhat wider than a posterior, and at least `kept` of this one's width."""
        mean = weights @ points
        spread = WIDENING * (points - mean).T * weights @ (points - mean)
        return Region(mean, np.linalg.cholesky(spread + kept**2 * self.covariance))


@dataclass(frozen=True)
class Evidence:
    score: float  # minus the logarithm of the evidence
    bound: float  # the score if each gap closed by two standard deviations of the draws
    point: Floats  # where the model comes nearest to the network
    following: Region  # where to draw next
    error: float = np.nan  # the Monte Carlo standard error of the score
    interval: Floats | None = None  # the posterior's central part: two points of the cube


class _Likelihood:
    def __init__(self, terms: Floats, gaps: Floats, least: Floats) -> None:
        """`gaps` are the draws' summaries less the network's, and `terms` those of a regression."""
        ridge = np.diag([0] + [1e-3] * (terms.shape[1] - 1))  # a whole number may hardly vary
        self.coefficients = np.linalg.solve(terms.T @ terms + ridge, terms.T @ gaps)
        residuals, freedom = gaps - terms @ self.coefficients, max(len(gaps) - len(ridge), 1)
        covariance = residuals.T @ residuals / freedom
        self.deviations = np.sqrt(np.diag(covariance))
        # An estimated covariance is too narrow for new data, by about this factor.
        covariance *= 1 + min(len(least) / freedom, 1) / 2
        variances, axes = np.linalg.eigh(shrunken(covariance, freedom, least))
        self.rotated, self.variances = (
            self.coefficients @ axes,
            variances[:, None] + DISCREPANCIES**2,
        )

    def log(self, terms: Floats) -> Floats:
        """At each row of terms, and averaged over the sizes of the discrepancy."""
        squares = (terms @ self.rotated) ** 2 @ (1 / self.variances)
        return _log_mean_exp(-(squares + np.log(2 * pi * self.variances).sum(axis=0)) / 2)


def weigh(
    candidate: Candidate,
    points: Floats,
    gaps: Floats,
    region: Region,
    target: Target,
    rng: Generator,
    with_error: bool = False,
) -> Evidence:
    """From the draws at `points` in and near a `region`. A failed draw's `gaps` are NaN."""
    k, least = len(region.centre), least_variances(target, gaps.shape[1])
    succeeded = ~np.isnan(gaps[:, 0])
    local, gaps = region.local(points[succeeded]), gaps[succeeded]
    radii = np.linalg.norm(local, axis=1).round(9)
    used = np.sort(np.argsort(radii, kind="stable")[: max(np.sum(radii <= 1), 10 * (k + 1))])
    degree = _degree(k, len(np.unique(points[succeeded][used], axis=0))) if k else 0
    terms, gaps = _terms(local[used], degree), gaps[used]
    likelihood = _Likelihood(terms, gaps, least)

    # Importance sampling, each time from nearer the posterior. Points outside the cube have no
    # weight, but are moved to its faces, where the model may come nearest.
    proposal, reach = region, max(float(radii[used].max()), 1.0)
    for _ in range(3 if k else 1):
        raw, densities = proposal.sample(POINTS * k or 1, rng)
        grid = candidate.nearest_allowed(raw)
        at_grid = _terms(local := region.local(grid), degree)
        possible = np.linalg.norm(local, axis=1) <= reach + 1e-6
        if not succeeded.all():
            possible &= succeeded[nearest(grid, points)[:, 0]]
        priors = np.where(possible & candidate.allows(raw), -densities, -np.inf)
        if np.isinf(priors).all():  # the model reaches the network's size hardly anywhere
            grid, possible = points[succeeded][used], np.ones(len(used), bool)
            at_grid, priors = terms, np.full(len(used), log(succeeded.mean()))
        logs = likelihood.log(at_grid)
        weights = _normalised(logs + priors)
        if k:
            proposal = proposal.around(grid, weights, (POINTS * k) ** (-1 / k))
    priors -= log(candidate.volume)
    score, best = -_log_mean_exp(logs + priors), np.where(possible, logs, -np.inf).argmax()

    left = np.maximum(
        np.abs(at_grid[best] @ likelihood.coefficients) - 2 * likelihood.deviations, 0
    )
    variances = least[:, None] + DISCREPANCIES**2
    bound = (left**2 @ (1 / variances) + np.log(2 * pi * variances).sum(axis=0)).min() / 2
    following = region.around(grid, weights, LEAST_KEPT) if k else region
    if not with_error:
        return Evidence(float(score), min(bound, float(score)), grid[best], following)

    groups = np.arange(len(gaps)) % JACKKNIFE_GROUPS
    without = np.array(
        [
            _Likelihood(terms[groups != g], gaps[groups != g], least).log(at_grid) + priors
            for g in np.unique(groups)
        ]
    )
    factor = sqrt(len(without) - 1)
    error = factor * _log_mean_exp(without).std() * (UNSEEN_ERROR if k else 1)
    if score > bound:  # one wild draw can swell the error, but the score stays above its bound
        error = min(error, (score - bound) / 2)
    mean, shift = weights @ grid, factor * (_normalised(without) @ grid).std(axis=0)
    widening = np.sqrt(ROUGHNESS + shift**2 / (weights @ (grid - mean) ** 2 + 1e-12))
    tails = [(1 - INTERVAL) / 2, (1 + INTERVAL) / 2]
    ends = np.quantile(grid, tails, axis=0, weights=weights, method="inverted_cdf") if k else mean
    interval = np.clip(mean + (ends - mean) * widening, 0, 1)
    return Evidence(float(score), bound, grid[best], following, float(error), interval)


def nearest(points: Floats, among: Floats, count: int = 1) -> Integers:
    """For each point, the numbers of the nearest of some others."""
    distances = ((among**2).sum(axis=1) - 2 * points @ among.T).round(11)  # so that ties are exact
    if count == 1:
        return distances.argmin(axis=1)[:, None]
    return np.argsort(distances, axis=1, kind="stable")[:, :count]


def _degree(k: int, points: int) -> int:
    """Of the regression: the highest with three points for each term; cubic only in a plane."""
    degrees = (3, 2) if k <= 2 else (2,)
    return next((degree for degree in degrees if 3 * comb(k + degree, k) <= points), 1)


def _terms(points: Floats, degree: int) -> Floats:
    """All products of at most `degree` coordinates."""
    padded = np.column_stack([np.ones(len(points)), points])
    return padded[:, _products(padded.shape[1], degree)].prod(axis=2)


@cache
def _products(factors: int, degree: int) -> Integers:
    return np.array(list(combinations_with_replacement(range(factors), degree)), int)


def _log_mean_exp(logs: Floats) -> Floats:
    """Along the last axis. SciPy's takes ten times as long on arrays this small."""
    top = logs.max(axis=-1)
    return top + np.log(np.exp(logs - top[..., None]).mean(axis=-1))


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
