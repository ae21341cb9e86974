"""A network's structure as a short vector: degrees, clustering, mixing, cores and distances.

Each entry is on a scale where a difference of 1 is very large: a share as its angle arcsin √p,
a count as its logarithm, a correlation as it is.
"""

from math import asin, log, sqrt
from typing import Any

import numpy as np

from warpact.inference import counting
from warpact.measures.triangles import count_triangles
from warpact.network import Floats, Integers, Network

SUMMARIES = {
    "degrees": (
        "the shares of degree 1 and 2; the mean log degree of each quarter of the nodes, and its "
        "spread; the degrees of the top tenth, their second moment and their maximum"
    ),
    "clustering": (
        "the mean clustering of all nodes and of the top tenth; transitivity; the share of nodes "
        "in a triangle; the share of three-step paths that close a square"
    ),
    "mixing": "the correlations of neighbours' degrees and log degrees",
    "cores": "the mean core number of all nodes and of the top tenth",
    "distances": (
        "their mean and spread, the mean eccentricity, and the share of the largest component"
    ),
}
SOURCES = 128  # of the searches


def summarise(network: Network) -> Floats:
    """Of the simple graph of a network without isolated nodes."""
    graph, n = network.adjacency, network.n
    k = graph.degrees.astype(float)
    log_k, ends = np.log(k), k.sum()
    mean_k, log_mean = ends / n, log(ends / n)
    around = counting.neighbour_sums(*graph, k)
    order = _by_degree(k, around)
    hubs, rank = order[-max(n // 10, 1) :], np.empty(n, np.int32)
    rank[order] = np.arange(n)

    running = np.concatenate([[0], np.cumsum(log_k[order])])
    quarters = np.diff(np.interp(np.arange(5) * n / 4, np.arange(n + 1), running)) * 4 / n
    triangles, wedges = count_triangles(*graph), k * (k - 1) / 2
    local = triangles / np.maximum(wedges, 1)
    walks = (k - 1) @ (around - k) / 2 - triangles.sum()  # three steps, four distinct nodes
    cores = counting.core_numbers(*graph)
    pairs, eccentricity = counting.search_from(*graph, _sources(order))
    d, shares = np.arange(1, len(pairs)), pairs[1:] / pairs[1:].sum()
    mean_d = d @ shares
    return np.array(
        [
            _share(np.count_nonzero(k == 1), n),
            _share(np.count_nonzero(k == 2), n),
            *(quarters - log_mean) / 2,
            sqrt(max(log_k @ log_k / n - (running[-1] / n) ** 2, 0)),
            log(k[hubs].sum() / len(hubs) / mean_k),
            log(k @ k / n / mean_k**2) / 2,
            log(k[order[-1]] / mean_k) / 2,
            _angle(local.sum() / n),
            _angle(local[hubs].sum() / len(hubs)),
            _angle(triangles.sum() / max(wedges.sum(), 1)),
            _angle(np.count_nonzero(triangles) / n) / 2,
            _angle(4 * counting.count_squares(*graph, rank) / max(walks, 1)),
            _mixing(k, k, around),
            _mixing(k, log_k, counting.neighbour_sums(*graph, log_k)),
            log(cores.sum() / ends),
            log(cores[hubs].sum() / len(hubs) / mean_k) / 2,
            log(mean_d),
            sqrt((d - mean_d) ** 2 @ shares) / mean_d,
            log(eccentricity) / 2,
            _share(np.bincount(network.components).max(), n),
        ]
    )


def sampled_pairs(network: Network) -> Floats:
    """An estimate of the pairs of nodes at each distance, from the sources of `summarise`."""
    graph = network.adjacency
    k = graph.degrees.astype(float)
    sources = _sources(_by_degree(k, counting.neighbour_sums(*graph, k)))
    return counting.search_from(*graph, sources)[0] * network.n / len(sources)


def _by_degree(k: Floats, around: Floats) -> Integers:
    """Ties go by the neighbours' degrees, so that the numbering of the nodes hardly matters."""
    return np.argsort(k * (around.max() + 1) + around, kind="stable")


def _sources(order: Integers) -> Integers:
    """Evenly spaced in the order of degree, which needs no random numbers and varies little."""
    count = min(SOURCES, len(order))
    return order[(2 * np.arange(count) + 1) * len(order) // (2 * count)]


def _angle(share: float) -> float:
    return asin(sqrt(min(share, 1)))


def _share(count: Any, n: int) -> float:
    """A few nodes are added to each side, or a single stray leaf would look like a large change."""
    return _angle((count + 4) / (n + 8))


def _mixing(k: Floats, values: Floats, around: Floats) -> float:
    """The correlation of `values` across the edges, or 0 if they are all the same."""
    ends = k.sum()
    mean = k @ values / ends
    variance = k @ (values - mean) ** 2 / ends
    return float((values @ around / ends - mean**2) / variance) if variance > 1e-12 else 0.0
