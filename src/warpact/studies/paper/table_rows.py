"""The numbers in Tables 1 and 2, a network at a time."""

from typing import Any

import pandas as pd

from warpact.measures.communities import modularities
from warpact.measures.statistics import measure_all
from warpact.models.catalogue import MODELS
from warpact.network import Network, from_edges
from warpact.simulation import Ensemble


def real(edges: pd.DataFrame, name: str, seed: int, **reading: Any) -> pd.DataFrame:
    return pd.DataFrame([_row(name, from_edges(edges), seed, **reading)])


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
    rows = realizations[realizations["model"] == model]
    if rows["note"].notna().any():
        return pd.DataFrame([{"network": name, "note": f"out of reach of {model}"}])
    best = rows.sort_values([measure, "realization"]).iloc[0]
    ensemble = Ensemble.like(from_edges(edges), MODELS[model], seed, **options.get(model, {}))
    row = _row(name, ensemble.draw(best["realization"]), seed, **reading)
    return pd.DataFrame([{**row, **best[["realization", measure]]}])


def _row(name: str, network: Network, seed: int, leiden_runs: int, pairs: str) -> dict[str, Any]:
    q = pd.Series(modularities(network, seed, leiden_runs))
    spread = {"modularity_sd": round(q.std(), 9), "leiden_runs": leiden_runs}
    values = measure_all(network, pairs=pairs) | {"modularity": q.mean()}
    return {"network": name, **values, **spread}
