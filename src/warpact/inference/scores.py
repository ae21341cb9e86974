"""Scores a model by its draws' distances, tests it, and tells when another clearly beats it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from scipy import stats
from scipy.spatial.distance import cdist

from warpact.network import Floats

# The matrix of distances between two lists of summaries.
Pairwise: TypeAlias = Callable[[Sequence[Any], Sequence[Any]], Floats]

LEVEL = 0.05  # of the test of each model, and of ties in the ranking
BEATEN_LEVEL = 0.005  # stricter, since a model has a dozen rivals
FIRM_LEVEL = 0.025  # of a rejection that counts towards being beaten
LEAST_GAP = 0.1  # as a share of the better score


def euclidean(whitening: Floats) -> Pairwise:
    return lambda a, b: cdist(np.array(a) @ whitening, np.array(b) @ whitening)


def pairwise(between: Callable[[Any, Any], float]) -> Pairwise:
    return lambda a, b: np.array([[between(x, y) for y in b] for x in a])


def p_value(from_network: Floats, within: Floats) -> float:
    """Among the network and a pool of draws, the share that is as remote from the rest as it is.

    If the network is one more draw of the model, it is as likely as any to be the most remote.
    """
    remoteness = within.sum(axis=1) + from_network
    return float((1 + np.sum(remoteness >= from_network.sum() - 1e-9)) / (1 + len(within)))


@dataclass(frozen=True)
class Sample:
    """A model's realizations, as one measure sees them."""

    from_network: Floats  # the distance of each
    pool: Sequence[Any]  # the summaries of the first ones
    distances: Pairwise
    tuned: int  # the number of parameters that were fitted to the network

    @cached_property
    def within(self) -> Floats:
        return self.distances(self.pool, self.pool)

    @cached_property
    def to_others(self) -> Floats:
        """The mean distance from each of the pool to the rest."""
        return self.within.sum(axis=1) / (len(self.pool) - 1)

    @cached_property
    def score(self) -> float:
        """The energy score: Gneiting and Raftery, J. Am. Stat. Assoc. 102: 359 (2007)."""
        return float(self.from_network.mean() - self.to_others.mean() / 2)

    def ties_with(self, other: "Sample") -> bool:
        """Whether the two scores differ by no more than the luck of the draws: Welch's test."""
        a, b = ((s.score, s._score_sd, len(s.from_network)) for s in (self, other))
        if a[1] + b[1] < 1e-9:
            return abs(self.score - other.score) < 1e-9
        return bool(stats.ttest_ind_from_stats(*a, *b, equal_var=False).pvalue >= LEVEL)

    @property
    def _score_sd(self) -> float:
        return float(np.std(self.from_network[: len(self.pool)] - self.to_others, ddof=1))

    def is_beaten_by(self, rival: "Sample", p_value: float) -> bool:
        """Whether the rival's lead is large, and larger than if this model had made the network.

        Each of this model's draws stands in for the network in turn, which gives the leads that
        chance allows. A rival that was tuned to the network gains on it along each parameter, so
        the squared excess is set against χ² with as many degrees of freedom.

        That overstates the tail if the draws vary widely, since no lead can exceed the distance
        between the models. So if this model's `p_value` is low, the largest of those leads will do.
        """
        lead = self.score - rival.score
        if lead <= LEAST_GAP * abs(rival.score) + 1e-9:
            return False
        own = self.to_others - self.to_others.mean() / 2
        rivals = self.distances(self.pool, rival.pool).mean(axis=1) - rival.to_others.mean() / 2
        by_chance = own - rivals
        if p_value <= FIRM_LEVEL and lead > by_chance.max():
            return True
        limit = np.sqrt(stats.chi2.isf(BEATEN_LEVEL, max(rival.tuned, 1)))
        # Only the upper side counts: a model's wilder draws give it a long tail on the other.
        excess = by_chance - np.median(by_chance)
        return bool(
            lead > np.median(by_chance) + limit * np.sqrt(np.mean(excess[excess >= 0] ** 2))
        )
