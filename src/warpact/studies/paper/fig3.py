"""Fig 3: the distributions of one realization for each start and rule."""

from collections import defaultdict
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
    cases: dict[str, dict[tuple[str, str], pd.DataFrame]] = defaultdict(dict)
    for start, rule in product(starts, rules):
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        network = ensemble.draw(0)
        cases["degree"][start, rule] = degree_distribution(network)
        cases["clustering"][start, rule] = clustering_by_degree(network)
        cases["distance"][start, rule] = distance_distribution(network, shortest_distance)
        if rule == power_law["rule"]:
            fit = fit_power_law(network, power_law["k_min"][start])
            cases["power_law"][start, rule] = pd.DataFrame([fit])
    keys = ["start", "rule"]
    return {name: pd.concat(tables, names=keys).reset_index(keys) for name, tables in cases.items()}
