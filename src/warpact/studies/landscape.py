"""What SHRINK's exponents and closure do to clustering, mixing and modularity."""

from itertools import combinations_with_replacement

import pandas as pd

from warpact.measures.communities import modularity
from warpact.measures.structure import assortativity, clustering
from warpact.network import Network
from warpact.simulation import Ensemble, simulate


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

    def quick(network: Network) -> dict[str, float]:
        return {"clustering": clustering(network), "assortativity": assortativity(network)}

    def slow(network: Network) -> dict[str, float]:
        return {"modularity": modularity(network, seed, leiden_runs=1)}

    exponents = [step / divisions for step in range(-divisions, divisions + 1)]
    rows = []
    for closure in closures:
        for beta, alpha in combinations_with_replacement(exponents, 2):
            point = {"alpha": alpha, "beta": beta, "closure": float(closure)}
            ensemble = Ensemble.with_mean_degree("SHRINK", n, mean_degree, seed, **point)
            row = {"n": n, "mean_degree": mean_degree, **point}
            for measure, count in [(quick, realizations), (slow, modularity_realizations)]:
                draws = simulate([ensemble], range(count), measure)
                row |= draws.drop(columns=["model", "realization"]).mean().to_dict()
            rows.append(row)
    return pd.DataFrame(rows)
