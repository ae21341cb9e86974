"""The numbers in Tables 1 and 2, a network at a time."""

from typing import Any

import pandas as pd

from warpact.ensemble import Ensemble
from warpact.measures.statistics import statistics
from warpact.network import from_edges


def real(edges: pd.DataFrame, name: str, seed: int, **reading: Any) -> pd.DataFrame:
    return pd.DataFrame([{"network": name, **statistics(from_edges(edges), seed=seed, **reading)}])


def best_realization(
    edges: pd.DataFrame,
    realizations: pd.DataFrame,
    name: str,
    seed: int,
    model: str,
    measure: str,
    options: dict[str, dict[str, Any]],
    **reading: Any,
) -> pd.DataFrame:
    """The statistics of the realization in Fig 5 that is nearest to the real network."""
    network = from_edges(edges)
    rows = realizations[realizations["model"] == model]
    best = rows.sort_values([measure, "realization"]).iloc[0]
    ensemble = Ensemble(model, network.n, network.m, seed, options.get(model, {}))
    values = statistics(ensemble.draw(best["realization"]), seed=seed, **reading)
    return pd.DataFrame([{"network": name, **values, **best[["realization", measure]]}])
