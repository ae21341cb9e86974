"""What SHRINK's exponents and closure do to clustering, mixing and modularity."""

from functools import partial
from itertools import combinations_with_replacement
from typing import Any

import pandas as pd

from warpact.measures.communities import modularity
from warpact.measures.structure import assortativity, clustering
from warpact.network import Network
from warpact.simulation import Ensemble, Measurement, simulate


def sweep(
    seed: int,
    n: int,
    mean_degree: float,
    divisions: int,
    closures: list[float],
    realizations: int,
    modularity_realizations: int,
) -> pd.DataFrame:
    """A row of means for each closure, and each pair of exponents in steps of 1 / `divisions`."""
    exponents = [step / divisions for step in range(-divisions, divisions + 1)]
    rows = []
    for closure in closures:
        # Swapping the two exponents gives the same model, so beta need not exceed alpha.
        for beta, alpha in combinations_with_replacement(exponents, 2):
            point: dict[str, Any] = {"alpha": alpha, "beta": beta, "closure": float(closure)}
            ensemble = Ensemble.with_mean_degree("SHRINK", n, mean_degree, seed, **point)
            quick = _means(ensemble, realizations, _clustering_and_mixing)
            slow = _means(ensemble, modularity_realizations, partial(_modularity, seed=seed))
            rows.append({"n": n, "mean_degree": mean_degree, **point, **quick, **slow})
    return pd.DataFrame(rows)


def _means(ensemble: Ensemble, realizations: int, measure: Measurement) -> dict[str, float]:
    draws = simulate([ensemble], range(realizations), measure)
    return draws.drop(columns=["model", "realization"]).mean().to_dict()


def _clustering_and_mixing(network: Network) -> dict[str, float]:
    return {"clustering": clustering(network), "assortativity": assortativity(network)}


def _modularity(network: Network, seed: int) -> dict[str, float]:
    return {"modularity": modularity(network, seed, leiden_runs=1)}
