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

# Distances are searched from this many nodes, which is two passes of `counting.search_from`.
SOURCES = 128
# The extreme eigenvalues, which are all that we use, settle within so many steps.
LANCZOS_STEPS = 20


class Shape:
    """All that the summaries need to know of a network without isolated nodes.

    `graph` is its simple graph, `m` counts parallel edges too, and `largest` is the size of its
    largest component. `k` holds the degrees in the simple graph.
    """

    def __init__(self, graph: Adjacency, m: int, largest: int) -> None:
        self.graph = graph
        self.n = graph.n
        self.m = m
        self.largest = largest

        self.k = graph.degrees.astype(float)
        self.log_k = np.log(self.k)
        self.mean_k = len(graph.neighbours) / self.n
        neighbours_k = counting.neighbour_sums(*graph, self.k)
        by_degree = _by_degree(graph, self.k, neighbours_k)
        rank = np.empty(self.n, np.int32)
        rank[by_degree] = np.arange(self.n)
        self.hubs = by_degree[-max(self.n // 10, 1) :]
        self.log_k_of_quarters = _means_of_quarters(self.log_k[by_degree])
        self.cores = counting.core_numbers(*graph)

        # `triangles` and `wedges`, the paths of two steps, are counted at each node.
        self.triangles = count_triangles(*graph)
        self.wedges = self.k * (self.k - 1) / 2
        self.clustering = self.triangles / np.maximum(self.wedges, 1)
        # An edge is the middle of (k − 1)(k' − 1) walks, which are paths unless they are triangles.
        three_step_walks = (self.k - 1) @ (neighbours_k - self.k) / 2
        self.three_step_paths = three_step_walks - self.triangles.sum()
        self.squares = counting.count_squares(*graph, rank)

        pairs, self.eccentricity = counting.search_from(*graph, _sources(by_degree))
        distances = np.arange(1, len(pairs))
        shares = pairs[1:] / pairs[1:].sum()
        self.mean_distance = distances @ shares
        self.distance_deviation = sqrt((distances - self.mean_distance) ** 2 @ shares)

        tridiagonal = counting.lanczos(*graph, _fixed_noise(self.n)[rank], LANCZOS_STEPS)
        self.eigenvalues = np.linalg.eigvalsh(tridiagonal)  # They are in rising order.

    def share_of_degree(self, degree: int) -> float:
        return np.count_nonzero(self.k == degree) / self.n

    def log_degree_deviation(self) -> float:
        mean_square = self.log_k @ self.log_k / self.n
        mean = sum(self.log_k_of_quarters) / 4
        return sqrt(max(mean_square - mean**2, 0))

    def among_hubs(self, values: Floats | Integers) -> float:
        """The mean of the nodes' `values` over the hubs."""
        return float(values[self.hubs].sum() / len(self.hubs))

    def mixing(self, values: Floats) -> float:
        """The correlation of the nodes' `values` across the edges, or 0 if all are the same."""
        ends = len(self.graph.neighbours)
        centred = values - self.k @ values / ends
        products = centred @ counting.neighbour_sums(*self.graph, centred)
        squares = self.k @ centred**2
        return products / max(squares, 1e-12)


def _means_of_quarters(values: Floats) -> list[float]:
    """A value that lies on the border of two quarters is shared between them."""
    n = len(values)
    running_sums = np.concatenate([[0], values.cumsum()])
    at_borders = np.interp(np.arange(5) * n / 4, np.arange(n + 1), running_sums)
    return ((at_borders[1:] - at_borders[:-1]) * 4 / n).tolist()


def _share(values: Floats, n: int) -> Floats:
    """On this scale, a share varies as much by chance near 0 or 1 as in the middle."""
    return np.arcsin(np.sqrt(np.minimum(values, 1)))


def _share_of_nodes(values: Floats, n: int) -> Floats:
    """A few nodes are added to each side, or a single stray leaf would look like a large change."""
    return _share((values * n + 4) / (n + 8), n)


def _log(values: Floats, n: int) -> Floats:
    return np.log(values)


def _plain(values: Floats, n: int) -> Floats:
    return values


@dataclass(frozen=True, kw_only=True)
class Summary:
    """Values are compared as `weight` times `scale` of them, where a residual of 1 is very large.

    A weight of a half suits a summary that ranges widely or largely repeats another, and one of 2
    a summary whose whole range is narrow.
    """

    name: str
    title: str
    function: Callable[[Shape], float]
    scale: Callable[[Floats, int], Floats] = _plain
    weight: float = 1


def _quarter(number: int, ordinal: str) -> Summary:
    return Summary(
        name=f"quarter_{number}",
        title=f"relative degree of the {ordinal} quarter",
        function=lambda shape: exp(shape.log_k_of_quarters[number - 1]) / shape.mean_k,
        scale=_log,
        weight=0.5,
    )


# The first so many summaries are sizes. They are matched, so they count only where that fails.
SIZES = 2
# A relative degree or core number is divided by the mean degree, and hubs are the top tenth.
SUMMARIES = [
    Summary(
        name="nodes",
        title="number of nodes",
        function=lambda shape: shape.n,
        scale=_log,
    ),
    Summary(
        name="mean_degree",
        title="mean degree",
        function=lambda shape: 2 * shape.m / shape.n,
        scale=_log,
    ),
    Summary(
        name="distinct",
        title="share of distinct edges",
        function=lambda shape: shape.mean_k * shape.n / 2 / shape.m,
        scale=_log,
    ),
    Summary(
        name="leaves",
        title="share of nodes of degree 1",
        function=lambda shape: shape.share_of_degree(1),
        scale=_share_of_nodes,
    ),
    Summary(
        name="degree_2",
        title="share of nodes of degree 2",
        function=lambda shape: shape.share_of_degree(2),
        scale=_share_of_nodes,
    ),
    _quarter(1, "lowest"),
    _quarter(2, "second"),
    _quarter(3, "third"),
    _quarter(4, "highest"),
    Summary(
        name="degree_spread",
        title="spread of the log degrees",
        function=Shape.log_degree_deviation,
    ),
    Summary(
        name="hub_degree",
        title="relative degree of the hubs",
        function=lambda shape: shape.among_hubs(shape.k) / shape.mean_k,
        scale=_log,
    ),
    Summary(
        name="second_moment",
        title="mean square of the relative degree",
        function=lambda shape: shape.k @ shape.k / shape.n / shape.mean_k**2,
        scale=_log,
        weight=0.5,
    ),
    Summary(
        name="largest_degree",
        title="largest relative degree",
        function=lambda shape: shape.k[shape.hubs[-1]] / shape.mean_k,
        scale=_log,
        weight=0.5,
    ),
    Summary(
        name="clustering",
        title="clustering",
        function=lambda shape: shape.clustering.sum() / shape.n,
        scale=_share,
    ),
    Summary(
        name="hub_clustering",
        title="clustering of the hubs",
        function=lambda shape: shape.among_hubs(shape.clustering),
        scale=_share,
    ),
    Summary(
        name="transitivity",
        title="share of two-step paths that close a triangle",
        function=lambda shape: shape.triangles.sum() / max(shape.wedges.sum(), 1),
        scale=_share,
    ),
    Summary(
        name="in_triangles",
        title="share of nodes in a triangle",
        function=lambda shape: np.count_nonzero(shape.triangles) / shape.n,
        scale=_share,
        weight=0.5,
    ),
    Summary(
        name="squares",
        title="share of three-step paths that close a square",
        function=lambda shape: 4 * shape.squares / max(shape.three_step_paths, 1),
        scale=_share,
    ),
    Summary(
        name="degree_mixing",
        title="correlation of neighbours' degrees",
        function=lambda shape: shape.mixing(shape.k),
    ),
    Summary(
        name="log_degree_mixing",
        title="correlation of neighbours' log degrees",
        function=lambda shape: shape.mixing(shape.log_k),
    ),
    Summary(
        name="cores",
        title="relative core number",
        function=lambda shape: shape.cores.sum() / shape.n / shape.mean_k,
        scale=_log,
    ),
    Summary(
        name="hub_cores",
        title="relative core number of the hubs",
        function=lambda shape: shape.among_hubs(shape.cores) / shape.mean_k,
        scale=_log,
        weight=0.5,
    ),
    Summary(
        name="mean_distance",
        title="mean distance",
        function=lambda shape: shape.mean_distance,
        scale=_log,
    ),
    Summary(
        name="distance_spread",
        title="relative spread of the distances",
        function=lambda shape: shape.distance_deviation / shape.mean_distance,
    ),
    Summary(
        name="eccentricity",
        title="mean distance to the farthest node",
        function=lambda shape: shape.eccentricity,
        scale=_log,
        weight=0.5,
    ),
    Summary(
        name="largest_component",
        title="share of nodes in the largest component",
        function=lambda shape: shape.largest / shape.n,
        scale=_share_of_nodes,
    ),
    Summary(
        name="first_split",
        title="strength of the clearest split into communities",
        function=lambda shape: shape.eigenvalues[-1],
        weight=2,
    ),
    Summary(
        name="second_split",
        title="strength of the next split into communities",
        function=lambda shape: shape.eigenvalues[-2],
        weight=2,
    ),
    Summary(
        name="two_sidedness",
        title="strength of the clearest split into two sides",
        function=lambda shape: -shape.eigenvalues[0],
        weight=2,
    ),
]


def summarise(graph: Adjacency, m: int, largest: int) -> Floats:
    shape = Shape(graph, m, largest)
    return np.array([summary.function(shape) for summary in SUMMARIES], float)


def on_scale(values: Floats, n: int) -> Floats:
    """Summaries of networks of about `n` nodes, a row each, as they are compared."""
    columns = [
        summary.weight * summary.scale(column, n)
        for summary, column in zip(SUMMARIES, values.T, strict=True)
    ]
    return np.array(columns).T


def sampled_pairs(graph: Adjacency) -> Floats:
    """An estimate of the pairs of nodes at each distance, from the sources of the summaries."""
    k = graph.degrees.astype(float)
    neighbours_k = counting.neighbour_sums(*graph, k)
    sources = _sources(_by_degree(graph, k, neighbours_k))
    pairs, _ = counting.search_from(*graph, sources)
    return pairs * graph.n / len(sources)


def _by_degree(graph: Adjacency, k: Floats, neighbours_k: Floats) -> Integers:
    """The nodes in order of degree. `neighbours_k` is the sum of each one's neighbours' degrees.

    Ties go by the degrees within two steps, so that the numbering of the nodes hardly matters.
    """
    # A node's degree, and in the six bits below it a hash of its neighbours' degrees. These are
    # whole numbers, so their sums are exact in any order.
    fingerprints = 64 * k + neighbours_k % 61
    surroundings = counting.neighbour_sums(*graph, fingerprints)
    tie_breaker = surroundings / (surroundings.max() + 1)
    return np.argsort(k + tie_breaker, kind="stable")


def _sources(by_degree: Integers) -> Integers:
    """Nodes evenly spaced in the order of degree, which takes no seed and varies little."""
    n = len(by_degree)
    count = min(SOURCES, n)
    middles_of_equal_parts = (2 * np.arange(count) + 1) * n // (2 * count)
    return by_degree[middles_of_equal_parts]


def _fixed_noise(n: int) -> Floats:
    """At least `n` normal numbers, always the same, so that a summary needs no seed."""
    next_power_of_two = 1 << n.bit_length()  # Draws of about one size then share the cached array.
    return _noise(next_power_of_two)


@lru_cache(2)
def _noise(length: int) -> Floats:
    return np.random.default_rng(0).standard_normal(length)
