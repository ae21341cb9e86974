"""The summaries: the numbers by which a network and a model's draws are compared."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import exp, sqrt

import numpy as np

from warpact.inference import counting
from warpact.measures.triangles import count_triangles
from warpact.network import Floats, Integers
from warpact.network.adjacency import Adjacency

SOURCES = 128  # of the searches
LANCZOS_STEPS = 20


class Shape:
    """All that the summaries need to know of a network without isolated nodes.

    `graph` is its simple graph, `m` counts parallel edges too, and `largest` is the size of its
    largest component.
    """

    def __init__(self, graph: Adjacency, m: int, largest: int) -> None:
        self.graph, self.n, self.m, self.largest = graph, graph.n, m, largest
        self.k = k = graph.degrees.astype(float)
        self.mean_k, self.log_k = len(graph.neighbours) / self.n, np.log(k)
        around = counting.neighbour_sums(*graph, k)
        order = _by_degree(graph, k, around)
        self.hubs, rank = order[-max(self.n // 10, 1) :], np.empty(self.n, np.int32)
        rank[order] = np.arange(self.n)
        running = np.concatenate([[0], self.log_k[order].cumsum()])
        at_quarters = np.interp(np.arange(5) * self.n / 4, np.arange(self.n + 1), running)
        self.quarters = ((at_quarters[1:] - at_quarters[:-1]) * 4 / self.n).tolist()

        self.triangles, self.wedges = count_triangles(*graph), k * (k - 1) / 2
        self.clustering = self.triangles / np.maximum(self.wedges, 1)
        self.paths = (k - 1) @ (around - k) / 2 - self.triangles.sum()  # of three steps
        self.squares = counting.count_squares(*graph, rank)
        self.cores = counting.core_numbers(*graph)

        pairs, self.eccentricity = counting.search_from(*graph, _sources(order))
        d, shares = np.arange(1, len(pairs)), pairs[1:] / pairs[1:].sum()
        self.mean_d = d @ shares
        self.sd_d = sqrt((d - self.mean_d) ** 2 @ shares)
        tridiagonal = counting.lanczos(*graph, _fixed_noise(self.n)[rank], LANCZOS_STEPS)
        self.eigenvalues = np.linalg.eigvalsh(tridiagonal)

    def among_hubs(self, values: Floats | Integers) -> float:
        return float(values[self.hubs].sum() / len(self.hubs))

    def mixing(self, values: Floats) -> float:
        """The correlation of `values` across the edges, or 0 if they are all the same."""
        ends = len(self.graph.neighbours)
        values = values - self.k @ values / ends
        variance = self.k @ values**2
        return values @ counting.neighbour_sums(*self.graph, values) / max(variance, 1e-12)


def _share(values: Floats, n: int) -> Floats:
    return np.arcsin(np.sqrt(np.minimum(values, 1)))


def _share_of_nodes(values: Floats, n: int) -> Floats:
    """A few nodes are added to each side, or a single stray leaf would look like a large change."""
    return _share((values * n + 4) / (n + 8), n)


def _log(values: Floats, n: int) -> Floats:
    return np.log(values)


def _plain(values: Floats, n: int) -> Floats:
    return values


@dataclass(frozen=True)
class Summary:
    """Values are compared as `weight` times `scale` of them, where a gap of 1 is very large."""

    name: str
    title: str
    function: Callable[[Shape], float]
    scale: Callable[[Floats, int], Floats] = _plain
    weight: float = 1


def _quarter(number: int, words: str) -> Summary:
    title = f"relative degree of the {words} quarter"
    return Summary(
        f"quarter_{number}", title, lambda s: exp(s.quarters[number - 1]) / s.mean_k, _log, 0.5
    )


# A relative degree or core number is divided by the mean degree, and hubs are the top tenth.
# The sizes come first. They are matched, and so count only where a model cannot match them.
SUMMARIES = [
    Summary("nodes", "number of nodes", lambda s: s.n, _log),
    Summary("mean_degree", "mean degree", lambda s: 2 * s.m / s.n, _log),
    Summary("distinct", "share of distinct edges", lambda s: s.mean_k * s.n / 2 / s.m, _log),
    Summary(
        "leaves",
        "share of nodes of degree 1",
        lambda s: np.count_nonzero(s.k == 1) / s.n,
        _share_of_nodes,
    ),
    Summary(
        "degree_2",
        "share of nodes of degree 2",
        lambda s: np.count_nonzero(s.k == 2) / s.n,
        _share_of_nodes,
    ),
    *map(_quarter, range(1, 5), ["lowest", "second", "third", "highest"]),
    Summary(
        "degree_spread",
        "spread of the log degrees",
        lambda s: sqrt(max(s.log_k @ s.log_k / s.n - (sum(s.quarters) / 4) ** 2, 0)),
    ),
    Summary(
        "hub_degree", "relative degree of the hubs", lambda s: s.among_hubs(s.k) / s.mean_k, _log
    ),
    Summary(
        "second_moment",
        "mean square of the relative degree",
        lambda s: s.k @ s.k / s.n / s.mean_k**2,
        _log,
        0.5,
    ),
    Summary(
        "largest_degree", "largest relative degree", lambda s: s.k[s.hubs[-1]] / s.mean_k, _log, 0.5
    ),
    Summary("clustering", "clustering", lambda s: s.clustering.sum() / s.n, _share),
    Summary(
        "hub_clustering", "clustering of the hubs", lambda s: s.among_hubs(s.clustering), _share
    ),
    Summary(
        "transitivity",
        "share of two-step paths that close a triangle",
        lambda s: s.triangles.sum() / max(s.wedges.sum(), 1),
        _share,
    ),
    Summary(
        "in_triangles",
        "share of nodes in a triangle",
        lambda s: np.count_nonzero(s.triangles) / s.n,
        _share,
        0.5,
    ),
    Summary(
        "squares",
        "share of three-step paths that close a square",
        lambda s: 4 * s.squares / max(s.paths, 1),
        _share,
    ),
    Summary("degree_mixing", "correlation of neighbours' degrees", lambda s: s.mixing(s.k)),
    Summary(
        "log_degree_mixing", "correlation of neighbours' log degrees", lambda s: s.mixing(s.log_k)
    ),
    Summary("cores", "relative core number", lambda s: s.cores.sum() / s.n / s.mean_k, _log),
    Summary(
        "hub_cores",
        "relative core number of the hubs",
        lambda s: s.among_hubs(s.cores) / s.mean_k,
        _log,
        0.5,
    ),
    Summary("mean_distance", "mean distance", lambda s: s.mean_d, _log),
    Summary("distance_spread", "relative spread of the distances", lambda s: s.sd_d / s.mean_d),
    Summary(
        "eccentricity", "mean distance to the farthest node", lambda s: s.eccentricity, _log, 0.5
    ),
    Summary(
        "largest_component",
        "share of nodes in the largest component",
        lambda s: s.largest / s.n,
        _share_of_nodes,
    ),
    Summary(
        "first_split",
        "strength of the clearest split into communities",
        lambda s: s.eigenvalues[-1],
        weight=2,
    ),
    Summary(
        "second_split",
        "strength of the next split into communities",
        lambda s: s.eigenvalues[-2],
        weight=2,
    ),
    Summary(
        "two_sidedness",
        "strength of the clearest split into two sides",
        lambda s: -s.eigenvalues[0],
        weight=2,
    ),
]
SIZES = 2


def summarise(graph: Adjacency, m: int, largest: int) -> Floats:
    shape = Shape(graph, m, largest)
    return np.array([summary.function(shape) for summary in SUMMARIES], float)


def on_scale(values: Floats, n: int) -> Floats:
    """Summaries of networks of about `n` nodes, a row each, as they are compared."""
    columns = zip(SUMMARIES, values.T, strict=True)
    return np.array([each.weight * each.scale(column, n) for each, column in columns]).T


def sampled_pairs(graph: Adjacency) -> Floats:
    """An estimate of the pairs of nodes at each distance, from the sources of the summaries."""
    k = graph.degrees.astype(float)
    sources = _sources(_by_degree(graph, k, counting.neighbour_sums(*graph, k)))
    return counting.search_from(*graph, sources)[0] * graph.n / len(sources)


def _by_degree(graph: Adjacency, k: Floats, around: Floats) -> Integers:
    """Ties go by the degrees two steps around, so that the numbering of nodes hardly matters."""
    nearby = counting.neighbour_sums(*graph, 64 * k + around % 61)  # whole, so sums are exact
    return np.argsort(k + nearby / (nearby.max() + 1), kind="stable")


def _sources(order: Integers) -> Integers:
    """Evenly spaced in the order of degree, which needs no random numbers and varies little."""
    count = min(SOURCES, len(order))
    return order[(2 * np.arange(count) + 1) * len(order) // (2 * count)]


def _fixed_noise(n: int) -> Floats:
    """The same for every network, so that a summary is a function of the network alone."""
    return _noise(1 << n.bit_length())


@lru_cache(2)
def _noise(length: int) -> Floats:
    return np.random.default_rng(0).standard_normal(length)
