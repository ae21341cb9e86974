"""Estimates the distances of a network that is too large to search from every node.

A few remote nodes can hold much of the total distance, and a uniform sample of sources mostly
misses them. So we first guess each node's total distance to the others, and draw sources in
proportion to the guess, two from each stratum of similar guesses. The estimate is unbiased
whatever the guesses are, and the pairs give its standard error.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from warpact.network import Floats, Integers, Network, search
from warpact.network.adjacency import Adjacency
from warpact.support.seeds import derive_seed
from warpact.support.threads import in_threads, progress_bar

# A guess is from the median distance to so many nodes of the component. Each costs one search.
LANDMARKS = 9
# A round has two sources in each of so many strata, which is enough for a steady standard error.
STRATA = 128
# Rounds are added until the relative standard error is this: about 0.01 on a mean distance of 4.
TARGET_ERROR = 0.0025
MOST_ROUNDS = 16


class DistanceEstimate(NamedTuple):
    total: float  # of the distances between all ordered pairs
    standard_error: float  # of the total
    longest: int  # a lower bound on the diameter
    sources: int


def estimate_distances(network: Network, seed: int) -> DistanceEstimate:
    graph = network.compact.adjacency
    labels = network.compact.components
    rng = np.random.default_rng(derive_seed(seed, "sources"))
    remoteness = _remoteness(graph, labels, rng)
    others_in_component = np.bincount(labels)[labels] - 1
    guesses = remoteness * others_in_component
    by_guess = np.argsort(guesses, kind="stable")
    cumulative = np.cumsum(guesses[by_guess])
    guessed_total = cumulative[-1]

    # The node that seems most remote is the likeliest to lie at one end of the diameter.
    _, longest = _search_from(graph, int(remoteness.argmax()))
    estimates = np.empty((0, 2))  # a row for each stratum of each round
    for _ in range(MOST_ROUNDS):
        places = (np.arange(STRATA).repeat(2) + rng.random(2 * STRATA)) / STRATA
        sources = by_guess[np.searchsorted(cumulative, places * guessed_total)]
        totals, farthest = _search_from_each(graph, sources)
        longest = max(longest, farthest)

        # Each source estimates the total, by how much it exceeds its own guess.
        new_estimates = totals / guesses[sources] * guessed_total
        estimates = np.vstack([estimates, new_estimates.reshape(STRATA, 2)])
        differences_within_strata = np.diff(estimates)
        error = float(np.linalg.norm(differences_within_strata) / estimates.size)
        if error <= TARGET_ERROR * estimates.mean():
            break
    return DistanceEstimate(float(estimates.mean()), error, longest, estimates.size)


def _search_from(graph: Adjacency, source: int) -> tuple[int, int]:
    """The sum of the distances from a source, and the longest of them."""
    distances = search.distances_from(*graph, np.array([source], np.int64))
    return int(distances[distances > 0].sum()), int(distances.max())


def _search_from_each(graph: Adjacency, sources: Integers) -> tuple[Integers, int]:
    """The sum of the distances from each source, and the longest distance from any."""
    totals = []
    longest = 0
    with progress_bar("Distances", len(sources)) as advance:
        for total, farthest in in_threads(partial(_search_from, graph), sources.tolist()):
            totals.append(total)
            longest = max(longest, farthest)
            advance()
    return np.array(totals), longest


def _remoteness(graph: Adjacency, labels: Integers, rng: np.random.Generator) -> Floats:
    """Roughly, each node's mean distance to the others in its component."""
    sizes = np.bincount(labels)
    by_component = np.argsort(labels, kind="stable")
    firsts = np.cumsum(sizes) - sizes
    to_landmarks = []
    for _ in range(LANDMARKS):
        one_in_each_component = by_component[firsts + rng.integers(sizes)]
        to_landmarks.append(search.distances_from(*graph, one_in_each_component))
    typical = np.median(to_landmarks, axis=0)  # So a landmark that is itself remote does no harm.

    # Adding the component's mean keeps the guess from being far too low beside the landmarks.
    mean_of_component = np.bincount(labels, typical) / sizes
    return typical + mean_of_component[labels] + 1
