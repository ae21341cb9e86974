"""The theory beside a large simulation, and along the degree sweep of Fig 4."""

import numpy as np
import pandas as pd

from warpact import theory
from warpact.measures.distributions import degree_distribution
from warpact.simulation import Ensemble

POINTS = 37  # along the sweep


def simulate(
    seed: int, rules: list[str], n: int, mean_degree: float, degree_sweep: dict[str, list[int]]
) -> dict[str, pd.DataFrame]:
    [sweep_n], degrees = degree_sweep["n"], degree_sweep["mean_degree"]
    grid = np.linspace(min(degrees), max(degrees), POINTS)
    sweep = [
        (rule, sweep_n, k, theory.lcc(rule, k), theory.clustering(rule, sweep_n, k))
        for rule in rules
        for k in np.unique(np.minimum(grid, theory.MAX_MEAN_DEGREE))
    ]
    return {
        "degree": pd.concat(_degrees(rule, n, mean_degree, seed) for rule in rules),
        "sweep": pd.DataFrame(sweep, columns=["rule", "n", "mean_degree", "lcc", "clustering"]),
    }


def _degrees(rule: str, n: int, mean_degree: float, seed: int) -> pd.DataFrame:
    """The share of the nodes with degree k or more, at each k that the simulation has."""
    simulated = degree_distribution(Ensemble.with_mean_degree(rule, n, mean_degree, seed).draw(0))
    law = theory.degree_distribution(rule, mean_degree).set_index("k")["p_k"]
    return pd.DataFrame(
        {
            "rule": rule,
            "n": n,
            "mean_degree": mean_degree,
            "k": simulated["k"],
            "simulated": simulated["p_k"][::-1].cumsum(),
            "predicted": simulated["k"].map(law[::-1].cumsum()).fillna(0).round(9),
        }
    ).sort_values("k")
