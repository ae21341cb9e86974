"""Estimates the distances of a network that is too large to search from every node.

A few remote nodes can hold much of the total distance, and a uniform sample of sources mostly
misses them. So we first guess each node's total distance to the others, and draw sources in
proportion to the guess, two from each stratum of similar guesses. The estimate is unbiased
whatever the guesses are, and the pairs give its standard error.
"""

from typing import NamedTuple

import numpy as np

from warpact.network import Floats, Integers, Network, search
from warpact.network.adjacency import Adjacency
from warpact.support.seeds import derive_seed
from warpact.support.threads import in_threads, progress_bar

LANDMARKS = 9  # in each component, for the guesses
STRATA = 128
TARGET_ERROR = 0.0025  # rounds of sources are added until the relative standard error is this
MOST_ROUNDS = 16


class DistanceEstimate(NamedTuple):
    total: float  # of the distances between all ordered pairs
    standard_error: float  # of the total
    longest: int  # a lower bound on the diameter
    sources: int


def estimate_distances(network: Network, seed: int) -> DistanceEstimate:
    graph, labels = network.compact.adjacency, network.compact.components
    rng = np.random.default_rng(derive_seed(seed, "sources"))
    remoteness = _remoteness(graph, labels, rng)
    guesses = remoteness * (np.bincount(labels)[labels] - 1)
    order = np.argsort(guesses, kind="stable")
    cumulative = np.cumsum(guesses[order])

    def search_from(source: int) -> tuple[int, int]:
        distances = search.distances_from(*graph, np.array([source], np.int64))
        return int(distances[distances > 0].sum()), int(distances.max())

    longest = search_from(int(remoteness.argmax()))[1]
    estimates = np.empty((0, 2))  # a row for each stratum of each round
    for _ in range(MOST_ROUNDS):
        places = (np.arange(STRATA).repeat(2) + rng.random(2 * STRATA)) / STRATA
        sources = order[np.searchsorted(cumulative, places * cumulative[-1])]
        totals = []
        with progress_bar("Distances", len(sources)) as advance:
            for total, farthest in in_threads(search_from, sources.tolist()):
                totals.append(total)
                longest = max(longest, farthest)
                advance()
        scaled = np.array(totals) / guesses[sources] * cumulative[-1]
        estimates = np.vstack([estimates, scaled.reshape(STRATA, 2)])
        error = float(np.linalg.norm(np.diff(estimates)) / estimates.size)
        if error <= TARGET_ERROR * estimates.mean():
            break
    return DistanceEstimate(float(estimates.mean()), error, longest, estimates.size)


def _remoteness(graph: Adjacency, labels: Integers, rng: np.random.Generator) -> Floats:
    """Roughly, each node's mean distance to the others in its component."""
    sizes = np.bincount(labels)
    members, firsts = np.argsort(labels, kind="stable"), np.cumsum(sizes) - sizes
    to_landmarks = [
        search.distances_from(*graph, members[firsts + rng.integers(sizes)])
        for _ in range(LANDMARKS)
    ]
    typical = np.median(to_landmarks, axis=0)  # a landmark that is itself remote does no harm
    # The component's mean keeps the guess from being far too low beside the landmarks.
    return typical + (np.bincount(labels, typical) / sizes)[labels] + 1
