"""Many realizations of Fig 3's networks, of which the paper and our figure each show one."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import pandas as pd

from warpact.measures.distributions import distance_distribution
from warpact.measures.power_law import approximate_exponent
from warpact.measures.structure import local_clustering
from warpact.models.catalogue import MODELS, WEIGHTS
from warpact.models.limits import edges_for
from warpact.network import Integers, Network
from warpact.simulation import Ensemble
from warpact.studies.audit.verdicts import RunResults, require_realizations, rows_of

# The paper's markers give k exactly this far. Higher degrees share one bin.
EXACT_DEGREES = 30
# The paper says that KK's nodes of this degree or more form a clique.
HUB_DEGREE = 1000
# The x of a quantity that is one number and no curve.
NO_X = 0
# The figure weighs a node by its size, as the paper's Algorithm 1 does.
PAPERS_WEIGHT = "size"

# A quantity, an x, and the quantity's value there.
Point = tuple[str, int, float]


class Fig3Variant(NamedTuple):
    """One way to make the networks of Fig 3."""

    start: str
    rule: str
    weight: str = PAPERS_WEIGHT

    @property
    def case(self) -> tuple[str, str]:
        return self.start, self.rule


def spread(
    seed: int,
    rule: str,
    batch: tuple[int, int],
    starts: list[str],
    n: int,
    mean_degree: float,
    shortest_distance: int,
    k_min: dict[str, int],
) -> pd.DataFrame:
    """A row for each point of each realization. Under the other weight, only degrees count."""
    m = edges_for(n, mean_degree)
    rows = []
    for start, weight in product(starts, WEIGHTS):
        ensemble = Ensemble(MODELS[rule], n, m, seed, {"start": start, "weight": weight})
        for realization in range(*batch):
            network = ensemble.draw(realization)
            points = _of_degrees(network, k_min[start])
            if weight == PAPERS_WEIGHT:
                points = chain(points, _of_edges(network, shortest_distance))
            rows += [(rule, start, weight, realization, *point) for point in points]
    columns = ["rule", "start", "weight", "realization", "quantity", "x", "value"]
    return pd.DataFrame(rows, columns=columns).dropna()


def _bins(degrees: Integers) -> Integers:
    """The bins 1, 2 to 3, 4 to 7 and so on, each named by its first degree."""
    return 2 ** np.log2(degrees).astype(int)


def _of_degrees(network: Network, k_min: int) -> Iterator[Point]:
    degrees = network.degrees[network.degrees > 0]
    yield "nodes", NO_X, len(degrees)
    yield "gamma", NO_X, approximate_exponent(degrees, k_min)
    for k, count in Counter(np.minimum(degrees, EXACT_DEGREES + 1).tolist()).items():
        yield "p_k", k, count / len(degrees)
    for k, count in Counter(_bins(degrees).tolist()).items():
        yield "binned_nodes", k, count


def _of_edges(network: Network, shortest_distance: int) -> Iterator[Point]:
    clustering = pd.Series(local_clustering(network), index=network.degrees)
    yield "clustering", NO_X, clustering.mean()
    clustering = clustering[clustering.index >= 2]
    degrees = clustering.index.to_numpy()
    for k, c_k in clustering.groupby(degrees).mean().loc[:EXACT_DEGREES].items():
        yield "c_k", k, c_k
    for k, c_k in clustering.groupby(_bins(degrees)).mean().items():
        yield "binned_c_k", k, c_k

    for point in distance_distribution(network, shortest_distance).itertuples():
        yield "p_d", point.d, point.p_d

    is_hub = network.degrees >= HUB_DEGREE
    if is_hub.sum() > 1:
        hubs = network.subgraph(is_hub).simple()
        pairs = hubs.n * (hubs.n - 1) / 2
        yield "hubs_linked", NO_X, hubs.m / pairs


def curves(results: RunResults, variant: Fig3Variant, quantity: str) -> pd.DataFrame:
    """Our values of a quantity, with a row for each realization and a column for each x."""
    results.require("fig3.n", "fig3.mean_degree")
    if quantity == "p_d":
        results.require("fig3.shortest_distance")
    points = rows_of(results.fig3_spread, **variant._asdict())
    realizations = points["realization"].unique()
    require_realizations(len(realizations))
    of_quantity = points[points["quantity"] == quantity]
    table = of_quantity.pivot(index="realization", columns="x", values="value")
    return table.reindex(realizations)


def single_values(results: RunResults, variant: Fig3Variant, quantity: str) -> pd.Series:
    """Each realization's value of a quantity that is no curve, or NaN where it has none."""
    return curves(results, variant, quantity).reindex(columns=[NO_X])[NO_X]


def with_zeros(shares: pd.DataFrame, more_x: pd.Index) -> pd.DataFrame:
    """The shares at their own x and at `more_x`. One that a realization lacks is 0."""
    return shares.reindex(columns=shares.columns.union(more_x)).fillna(0)
