"""Fig 3: the distributions of one realization for each start and rule."""

from itertools import product
from typing import Any

import pandas as pd

from warpact.measures.distributions import (
    clustering_by_degree,
    degree_distribution,
    distance_distribution,
)
from warpact.measures.power_law import fit_power_law
from warpact.simulation import Ensemble


def simulate(
    seed: int,
    rules: list[str],
    starts: list[str],
    n: int,
    mean_degree: float,
    weight: str,
    shortest_distance: int,
    power_law: dict[str, Any],
) -> dict[str, pd.DataFrame]:
    """A table for each column of the figure, and one of the power laws fitted to one rule."""
    degrees = {}
    clusterings = {}
    distances = {}
    power_laws = {}
    for start, rule in product(starts, rules):
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        network = ensemble.draw(0)
        degrees[start, rule] = degree_distribution(network)
        clusterings[start, rule] = clustering_by_degree(network)
        distances[start, rule] = distance_distribution(network, shortest_distance)
        if rule == power_law["rule"]:
            fitted = fit_power_law(network, power_law["k_min"][start])
            power_laws[start, rule] = pd.DataFrame([fitted])
    return {
        "degree": _stacked(degrees),
        "clustering": _stacked(clusterings),
        "distance": _stacked(distances),
        "power_law": _stacked(power_laws),
    }


def _stacked(tables: dict[tuple[str, str], pd.DataFrame]) -> pd.DataFrame:
    """One table, whose first two columns say which start and rule a row is of."""
    labels = ["start", "rule"]
    return pd.concat(tables, names=labels).reset_index(labels)
