"""Estimates a model's parameters by simulation.

Each round draws networks across a region of the parameters, regresses their summaries on the
parameters, and weighs each point of the region by the likelihood of the network's summaries. The
next round's region is an ellipsoid around that posterior.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.linalg import cholesky, lstsq, solve_triangular
from scipy.spatial import KDTree
from scipy.special import chdtri, logsumexp, softmax

from warpact.inference.candidates import Candidate
from warpact.inference.scatter import Scatter
from warpact.inference.sizes import STEPS, Matcher
from warpact.network import Floats
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed

INTERVAL = 0.9
POINTS = 1500  # at which the posterior is evaluated, for each parameter
# The regression and the scatter are estimates too, which a flatter likelihood allows for.
TEMPERING = 0.6
LEAST_KEPT = 1 / 3  # of a region's width in the next round, since the regression is rough


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Tuning:
    parameters: Mapping[str, Any]  # the fixed ones too
    request: Floats  # a first guess of the size to ask for there
    estimates: dict[str, Estimate]
    draws: pd.DataFrame  # round, point and summary


@dataclass(frozen=True)
class Region:
    """The allowed points within an ellipsoid."""

    candidate: Candidate
    centre: Floats
    axes: Floats

    def local(self, points: Floats) -> Floats:
        return solve_triangular(self.axes, (points - self.centre).T, lower=True).T

    def sample(self, count: int, rng: Generator) -> Floats:
        reach = np.linalg.norm(self.axes, axis=1)
        low, high = np.maximum(self.centre - reach, 0), np.minimum(self.centre + reach, 1)
        found = np.empty((0, len(low)))
        while len(found) < count:
            points = rng.uniform(low, high, (4 * count, len(low)))
            inside = np.linalg.norm(self.local(points), axis=1) <= 1
            found = np.concatenate([found, points[inside & self.candidate.allows(points)]])
        return found[:count]


def tune(candidate: Candidate, matcher: Matcher, observed: Floats, rounds: list[int]) -> Tuning:
    """`rounds` has the number of draws in each."""
    rng = np.random.default_rng(derive_seed(matcher.seed, "tuning", candidate.name))
    k = len(candidate.ranges)
    region = Region(candidate, np.full(k, 0.5), np.eye(k) * np.sqrt(k) / 2)
    spread, tried = np.eye(k) / 12, pd.DataFrame()
    for number, count in enumerate(rounds):
        points = _draw_points(region, tried, count, rng)
        settings, requests = candidate.settings(points), _requests_near(points, tried)
        rows = matcher.draw_each(settings, requests, number * STEPS)
        tried = pd.concat([tried, rows.assign(round=number, point=list(points))], ignore_index=True)
        if tried["summary"].notna().sum() < k + 4:
            if number or tried["summary"].isna().all():
                raise UnreachableError(tried["note"].dropna().iloc[0])
            continue
        grid = _draw_points(region, tried, POINTS * k, rng)
        weights = _posterior(region, tried.dropna(subset="summary"), grid, observed, matcher)
        mean = weights @ grid
        spread = (grid - mean).T * weights @ (grid - mean) + LEAST_KEPT**2 * spread / 2
        region = Region(candidate, mean, cholesky(1.5 * chdtri(k, 0.01) * spread, lower=True))

    # The mean of a curved posterior may itself be unlikely, so take the likely point nearest to it.
    likely = grid[weights >= np.quantile(weights, 0.3, weights=weights, method="inverted_cdf")]
    point = likely[np.linalg.norm(region.local(likely), axis=1).argmin()]
    tails = [(1 - INTERVAL) / 2, (1 + INTERVAL) / 2]
    [parameters], estimates = candidate.settings(point[None]), {}
    for name, values in candidate.values(grid).items():
        low, high = np.quantile(values, tails, weights=weights, method="inverted_cdf")
        value = parameters[name]
        estimates[name] = Estimate(value, min(low, value), max(high, value))
    draws = tried.dropna(subset="summary")[["round", "point", "summary"]]
    return Tuning(parameters, _requests_near(point[None], tried)[0], estimates, draws)


def _draw_points(region: Region, tried: pd.DataFrame, count: int, rng: Generator) -> Floats:
    """Points of the region, but none whose nearest tried point could not reach the size."""
    points = region.sample(count, rng)
    if tried.empty or (reached := tried["summary"].notna().to_numpy()).all():
        return points
    kept = points[reached[KDTree(np.stack(tried["point"])).query(points)[1]]]
    return kept if len(kept) else np.stack(tried.loc[reached, "point"])


def _requests_near(points: Floats, tried: pd.DataFrame) -> Floats:
    if tried.empty:
        return np.zeros((len(points), 2))
    reached = tried.dropna(subset="summary")
    nearest = KDTree(np.stack(reached["point"])).query(points, [1, 2, 3][: len(reached)])[1]
    return np.stack(reached["request"])[nearest].mean(axis=1)


def _posterior(
    region: Region, draws: pd.DataFrame, grid: Floats, observed: Floats, matcher: Matcher
) -> Floats:
    points, k = region.local(np.stack(draws["point"])), grid.shape[1]
    radii = np.linalg.norm(points, axis=1)
    used = np.argsort(radii, kind="stable")[: max(np.sum(radii <= 1), 10 * (k + 1))]
    degree = _degree(k, len(used))
    terms, summaries = _terms(points[used], degree), np.stack(draws["summary"])[used]
    coefficients = lstsq(terms, summaries)[0]
    freedom = len(used) - terms.shape[1]
    scatter = Scatter.of(summaries - terms @ coefficients, freedom, matcher.target.n)
    differences = observed - _terms(region.local(grid), degree) @ coefficients
    return softmax(logsumexp(TEMPERING * scatter.log_likelihoods(differences), axis=1))


def _degree(k: int, draws: int) -> int:
    """Of the regression: as high as leaves three draws for each term, but cubic only in a plane."""
    degrees = (3, 2) if k <= 2 else (2,)
    return next((degree for degree in degrees if 3 * comb(k + degree, k) <= draws), 1)


def _terms(points: Floats, degree: int) -> Floats:
    """All products of at most `degree` coordinates."""
    padded = np.column_stack([np.ones(len(points)), points])
    products = list(combinations_with_replacement(range(padded.shape[1]), degree))
    return padded[:, products].prod(axis=2)
