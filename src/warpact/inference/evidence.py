"""A model's evidence: the likelihood of the network's summaries, averaged over its parameters.

`weigh` fits the likelihood to the draws so far, and samples the posterior. `Evidence` then reads
the score, the estimate, their errors and the next region off that sample.
"""

from dataclasses import dataclass
from functools import cached_property
from math import log, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from warpact.inference.candidates import Candidate
from warpact.inference.draws import Target
from warpact.inference.likelihood import (
    SyntheticLikelihood,
    least_variances,
    log_densities,
    log_mean_exp,
    polynomial_degree,
    polynomial_terms,
)
from warpact.network import Floats, Integers

# The posterior is sampled in passes, each from nearer to it, at so many points for each parameter.
PASSES = 3
POINTS_PER_PARAMETER = 300
# A regression takes at least the nearest so many draws, for each coefficient of a linear one.
LEAST_DRAWS_PER_COEFFICIENT = 10
# A region has this many times the variance of a posterior, so that it covers the tails too.
WIDENING = 2.5
# The regression is rough, so the next round's region keeps at least this share of the width.
LEAST_KEPT = 1 / 3

INTERVAL = 0.9  # the share of the posterior that an interval holds
# The likelihood is only roughly normal, which makes intervals too narrow, so their variance is
# multiplied by this. It is not derived, but set by hand. On 120 networks of ten models, with 300
# nodes, the 90% intervals covered 88% of the true values without it, and 90% with it.
# `make confusion` measures the coverage again.
ROUGHNESS = 1.3
# Each group costs one more regression, and the error need only be rough.
JACKKNIFE_GROUPS = 8
# The jackknife resamples one run's draws. It cannot see that another seed would have tuned along
# another path, so a tuned model's error is multiplied by this. It too is set by hand, and errs on
# the safe side: for six models, each fitted with 20 seeds to a network of its own with 300 nodes,
# the scores' standard deviation was 0.9 to 1.5 times the jackknife's error.
UNSEEN_ERROR = 1.7


class Region(NamedTuple):
    """A normal law over a candidate's cube. Without `axes` it is the uniform law: the prior."""

    centre: Floats
    axes: Floats | None = None  # the Cholesky factor of the covariance

    @classmethod
    def whole_cube(cls, dimensions: int) -> "Region":
        return cls(np.full(dimensions, 0.5))

    @property
    def dimensions(self) -> int:
        return len(self.centre)

    @property
    def covariance(self) -> Floats:
        if self.axes is None:
            return np.eye(self.dimensions) / 12
        return self.axes @ self.axes.T

    def sample(self, count: int, rng: Generator) -> tuple[Floats, Floats]:
        """Points, some perhaps outside the cube, and the logarithm of the density at each."""
        if self.axes is None:
            return _latin_hypercube(count, self.dimensions, rng), np.zeros(count)
        z = rng.standard_normal((count, self.dimensions))
        log_volume = np.log(np.diag(self.axes)).sum() + self.dimensions * log(2 * pi) / 2
        return self.centre + z @ self.axes.T, -(z**2).sum(axis=1) / 2 - log_volume

    def local(self, points: Floats) -> Floats:
        """Coordinates in which nearly all of the region lies within 1 of its centre."""
        axes: Floats
        if self.axes is None:
            # A corner of the cube is √dimensions / 2 from its centre.
            axes = np.eye(self.dimensions) * sqrt(self.dimensions) / 2
        else:
            # A normal point is about √dimensions standard deviations out, and seldom 1.5 more.
            axes = self.axes * (sqrt(self.dimensions) + 1.5)
        return (points - self.centre) @ np.linalg.inv(axes).T

    def around(self, posterior: "Posterior", kept: float) -> "Region":
        """A region somewhat wider than a posterior, and at least `kept` of this one's width."""
        if not self.dimensions:
            return self
        weights = posterior.weights
        mean = weights @ posterior.points
        centred = posterior.points - mean
        covariance = WIDENING * centred.T * weights @ centred + kept**2 * self.covariance
        return Region(mean, np.linalg.cholesky(covariance))


class LocalRegression:
    """The likelihood, from the draws in and near a region. A failed draw's residuals are NaN."""

    def __init__(self, points: Floats, residuals: Floats, region: Region, target: Target) -> None:
        self.region = region
        self.tried_points = points
        self.succeeded = ~np.isnan(residuals[:, 0])
        points = points[self.succeeded]
        residuals = residuals[self.succeeded]

        local_points = region.local(points)
        radii = np.linalg.norm(local_points, axis=1).round(9)  # Rounding makes ties exact.
        count = max(np.sum(radii <= 1), LEAST_DRAWS_PER_COEFFICIENT * (region.dimensions + 1))
        used = np.sort(np.argsort(radii, kind="stable")[:count])
        self.reach = max(float(radii[used].max()), 1.0)

        self.points = points[used]
        self.residuals = residuals[used]
        self.degree = polynomial_degree(self.points)
        self.terms = polynomial_terms(local_points[used], self.degree)
        self.least_variances = least_variances(target, residuals.shape[1])
        self.likelihood = SyntheticLikelihood(self.terms, self.residuals, self.least_variances)

    def terms_at(self, points: Floats) -> Floats:
        return polynomial_terms(self.region.local(points), self.degree)

    def covers(self, points: Floats) -> NDArray[np.bool_]:
        """Which points lie within the draws' reach, and nearest to a draw that succeeded."""
        radii = np.linalg.norm(self.region.local(points), axis=1)
        is_covered = radii <= self.reach + 1e-6
        if not self.succeeded.all():
            is_covered &= self.succeeded[nearest(points, self.tried_points).ravel()]
        return is_covered

    def jackknife(self) -> list[SyntheticLikelihood]:
        """The likelihood again, with each group of the draws left out in turn."""
        group_of = np.arange(len(self.residuals)) % JACKKNIFE_GROUPS
        likelihoods = []
        for group in np.unique(group_of):
            kept = group_of != group
            likelihoods.append(
                SyntheticLikelihood(self.terms[kept], self.residuals[kept], self.least_variances)
            )
        return likelihoods


class Posterior(NamedTuple):
    """An importance sample of a model's parameters, with a row or an entry for each point."""

    points: Floats
    terms: Floats
    is_covered: NDArray[np.bool_]
    log_likelihoods: Floats
    log_prior_weights: Floats  # the whole cube's uniform density, over that of the sampling

    @property
    def weights(self) -> Floats:
        return _normalised(self.log_likelihoods + self.log_prior_weights)


@dataclass(frozen=True)
class Evidence:
    """What a model's draws say so far."""

    candidate: Candidate
    regression: LocalRegression
    posterior: Posterior

    @cached_property
    def score(self) -> float:
        """Minus the logarithm of the evidence."""
        return float(-log_mean_exp(self.posterior.log_likelihoods + self._log_prior_weights))

    @property
    def point(self) -> Floats:
        """Where the model comes nearest to the network."""
        return self.posterior.points[self._likeliest]

    @cached_property
    def bound(self) -> float:
        """The lowest score that is possible if each residual shrinks by two standard deviations."""
        likelihood = self.regression.likelihood
        residuals = np.abs(likelihood.mean_residuals(self.posterior.terms[self._likeliest]))
        remaining = np.maximum(residuals - 2 * likelihood.deviations, 0)
        return float(-log_densities(remaining, self.regression.least_variances).max())

    def next_region(self) -> Region:
        """Where to draw next."""
        return self.regression.region.around(self.posterior, LEAST_KEPT)

    def score_error(self) -> float:
        """The Monte Carlo standard error of the score."""
        error = float(_jackknife_error(log_mean_exp(self._jackknifed_log_weights)))
        if self.candidate.ranges:
            error *= UNSEEN_ERROR
        if self.score > self.bound:
            # One wild draw can swell the error, but the score cannot be below its bound.
            error = min(error, (self.score - self.bound) / 2)
        return error

    def interval(self) -> Floats:
        """The posterior's central part, as its lowest and its highest point in the cube."""
        if not self.candidate.ranges:
            return np.empty((2, 0))
        points = self.posterior.points
        weights = self.posterior.weights
        tails = [(1 - INTERVAL) / 2, (1 + INTERVAL) / 2]
        ends = np.quantile(points, tails, axis=0, weights=weights, method="inverted_cdf")

        mean = weights @ points
        variance = weights @ (points - mean) ** 2 + 1e-12
        error_of_mean = _jackknife_error(_normalised(self._jackknifed_log_weights) @ points)
        widening = np.sqrt(ROUGHNESS + error_of_mean**2 / variance)
        return np.clip(mean + (ends - mean) * widening, 0, 1)

    @cached_property
    def _likeliest(self) -> int:
        posterior = self.posterior
        return int(np.where(posterior.is_covered, posterior.log_likelihoods, -np.inf).argmax())

    @property
    def _log_prior_weights(self) -> Floats:
        """The prior is denser where only a part of the cube is allowed."""
        return self.posterior.log_prior_weights - log(self.candidate.volume)

    @cached_property
    def _jackknifed_log_weights(self) -> Floats:
        """A row for each group of draws that is left out, and a column for each point."""
        rows = [likelihood.log(self.posterior.terms) for likelihood in self.regression.jackknife()]
        return np.array(rows) + self._log_prior_weights


def weigh(
    candidate: Candidate,
    points: Floats,
    residuals: Floats,
    region: Region,
    target: Target,
    rng: Generator,
) -> Evidence:
    """The evidence from draws at `points`, of which the latest were made in `region`."""
    regression = LocalRegression(points, residuals, region, target)
    if not region.dimensions:  # The cube is a single point.
        return Evidence(candidate, regression, _sample(candidate, regression, region, 1, rng))

    count = POINTS_PER_PARAMETER * region.dimensions
    spacing = count ** (-1 / region.dimensions)  # A sample shows nothing finer than this.
    proposal = region
    for _ in range(PASSES):
        posterior = _sample(candidate, regression, proposal, count, rng)
        proposal = proposal.around(posterior, kept=spacing)
    return Evidence(candidate, regression, posterior)


def _sample(
    candidate: Candidate, regression: LocalRegression, proposal: Region, count: int, rng: Generator
) -> Posterior:
    proposed, log_proposal = proposal.sample(count, rng)
    # A point outside the cube has no weight. But we move it onto a face, since the model may come
    # nearest just there.
    points = candidate.nearest_allowed(proposed)
    is_covered = regression.covers(points)
    has_weight = is_covered & candidate.allows(proposed)
    if not has_weight.any():
        return _sample_at_the_draws(regression)
    terms = regression.terms_at(points)
    log_prior_weights = np.where(has_weight, -log_proposal, -np.inf)
    return Posterior(points, terms, is_covered, regression.likelihood.log(terms), log_prior_weights)


def _sample_at_the_draws(regression: LocalRegression) -> Posterior:
    """For a model that reaches the network's size in so few places that a sample misses them."""
    count = len(regression.points)
    return Posterior(
        points=regression.points,
        terms=regression.terms,
        is_covered=np.ones(count, bool),
        log_likelihoods=regression.likelihood.log(regression.terms),
        log_prior_weights=np.full(count, log(regression.succeeded.mean())),
    )


def nearest(points: Floats, among: Floats, count: int = 1) -> Integers:
    """For each point, a row with the numbers of the `count` nearest of some others."""
    # A point's own square would add the same to each of its distances, and is left out.
    distances = (among**2).sum(axis=1) - 2 * points @ among.T
    distances = distances.round(11)  # Rounding makes ties exact.
    if count == 1:
        return distances.argmin(axis=1)[:, None]
    return np.argsort(distances, axis=1, kind="stable")[:, :count]


def _latin_hypercube(count: int, dimensions: int, rng: Generator) -> Floats:
    """Random points of which one lies in each of `count` equal slices, along every axis."""
    slices = rng.permuted(np.tile(np.arange(count), (dimensions, 1)), axis=1).T
    return (slices + rng.random((count, dimensions))) / count


def _jackknife_error(estimates: Floats) -> Floats:
    """The standard error, from an estimate for each group that was left out."""
    return sqrt(len(estimates) - 1) * estimates.std(axis=0)


def _normalised(log_weights: Floats) -> Floats:
    weights = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
