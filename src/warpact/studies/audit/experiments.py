"""The simulations that the audit needs beyond those of the figures."""

from collections import Counter
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from warpact.measures.communities import communities
from warpact.measures.distributions import clustering_by_degree, distance_distribution
from warpact.measures.power_law import approximate_exponent
from warpact.measures.statistics import measure_all
from warpact.models.catalogue import MODELS, WEIGHTS
from warpact.network import Network, from_edges
from warpact.simulation import Ensemble, distances_from, simulate
from warpact.studies.paper.published import published

EXACT_DEGREES = 30  # the paper's markers give k exactly this far; higher degrees share one bin
HUB_DEGREE = 1000


def fig3_spread(
    seed: int,
    rule: str,
    batch: tuple[int, int],
    starts: list[str],
    n: int,
    mean_degree: float,
    shortest_distance: int,
    k_min: dict[str, int],
) -> pd.DataFrame:
    """Fig 3 again and again, under both weights: a row for each point of each realization."""
    tables = []
    for start, weight in product(starts, WEIGHTS):
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        measure = partial(_points, shortest=shortest_distance, k_min=k_min[start])
        rows = simulate([ensemble], range(*batch), measure).melt(["model", "realization"])
        rows[["quantity", "x"]] = rows["variable"].tolist()
        tables.append(rows.dropna().assign(rule=rule, start=start, weight=weight))
    return pd.concat(tables)[["rule", "start", "weight", "realization", "quantity", "x", "value"]]


def _points(network: Network, shortest: int, k_min: int) -> dict[Any, float]:
    """The value of each quantity at each of its x."""
    degrees = network.degrees[network.degrees > 0]
    points = {("nodes", 0): len(degrees), ("gamma", 0): approximate_exponent(degrees, k_min)}
    for k, count in Counter(np.minimum(degrees, EXACT_DEGREES + 1).tolist()).items():
        points["p_k", k] = count / len(degrees)
    for k, c_k in clustering_by_degree(network).query(f"k <= {EXACT_DEGREES}").to_numpy():
        points["c_k", int(k)] = c_k
    for d, p_d in distance_distribution(network, shortest).to_numpy():
        points["p_d", int(d)] = p_d
    if (is_hub := network.degrees >= HUB_DEGREE).sum() > 1:
        hubs = network.subgraph(is_hub).simple()
        points["hubs_linked", 0] = 2 * hubs.m / (hubs.n * (hubs.n - 1))
    return points


def table2_spread(
    seed: int, batch: tuple[int, int], model: str, options: dict[str, Any], pairs: str
) -> pd.DataFrame:
    """The statistics of many realizations at each n and m of the paper's Table 2."""

    def measure(network: Network) -> dict[str, float]:
        [found] = communities(network, seed, runs=1)
        return {
            **measure_all(network, pairs=pairs),
            "modularity": found.modularity,
            "modularity_multigraph": network.to_igraph().modularity(found.membership),
        }

    return pd.concat(
        simulate(
            [Ensemble(MODELS[model], row.n, row.m, seed, options.get(model, {}))],
            range(*batch),
            measure,
        ).assign(network=row.network)
        for row in published("table2").itertuples()
    )


def other_choices(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    options: dict[str, dict[str, Any]],
) -> pd.DataFrame:
    """Fig 5 with one choice made otherwise. `choice` says which."""
    real = from_edges(edges)
    links = min(-(-real.m // real.n), real.n - 1)
    cases = [
        ("gnp", "GNP", real.m),
        ("ba_rounded_up", "BA", links * real.n - links * (links + 1) // 2),
    ]
    return pd.concat(
        distances_from(
            real, [Ensemble(MODELS[model], real.n, m, seed, options.get(model, {}))], range(*batch)
        ).assign(network=name, choice=choice)
        for choice, model, m in cases
    )
