"""The theory beside a large simulation, and along the degree sweep of Fig 4."""

from itertools import product

import numpy as np
import pandas as pd

from warpact import theory
from warpact.measures.distributions import degree_distribution
from warpact.simulation import Ensemble

# The paper's sweep runs from 2 to 20, so this puts a point at every half degree.
POINTS = 37


def simulate(
    seed: int, rules: list[str], n: int, mean_degree: float, degree_sweep: dict[str, list[int]]
) -> dict[str, pd.DataFrame]:
    degrees = [_degrees(rule, n, mean_degree, seed) for rule in rules]
    return {"degree": pd.concat(degrees), "sweep": _along_the_sweep(rules, degree_sweep)}


def _degrees(rule: str, n: int, mean_degree: float, seed: int) -> pd.DataFrame:
    """The share of the nodes with degree k or more, at each k that the simulation has."""
    network = Ensemble.with_mean_degree(rule, n, mean_degree, seed).draw(0)
    simulated = degree_distribution(network)
    law = theory.degree_distribution(rule, mean_degree).set_index("k")["p_k"]
    # The theory stops at a largest degree, and gives no node a higher one.
    predicted = simulated["k"].map(_tail_sums(law)).fillna(0)
    columns = {
        "rule": rule,
        "n": n,
        "mean_degree": mean_degree,
        "k": simulated["k"],
        "simulated": _tail_sums(simulated["p_k"]),
        "predicted": predicted.round(9),  # beyond that, the digits are the solver's error
    }
    return pd.DataFrame(columns).sort_values("k")


def _tail_sums(shares: pd.Series) -> pd.Series:
    """Each share plus all those after it."""
    return shares[::-1].cumsum()


def _along_the_sweep(rules: list[str], sweep: dict[str, list[int]]) -> pd.DataFrame:
    """The predicted LCC and clustering, as far along the sweep as the theory is solved."""
    [n] = sweep["n"]
    grid = np.linspace(min(sweep["mean_degree"]), max(sweep["mean_degree"]), POINTS)
    mean_degrees = np.unique(np.minimum(grid, theory.MAX_MEAN_DEGREE))
    rows = [
        {
            "rule": rule,
            "n": n,
            "mean_degree": mean_degree,
            "lcc": theory.lcc(rule, mean_degree),
            "clustering": theory.clustering(rule, n, mean_degree),
        }
        for rule, mean_degree in product(rules, mean_degrees)
    ]
    return pd.DataFrame(rows)
