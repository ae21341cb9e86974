"""Fig 5: how far each model's realizations are from a real network."""

from typing import Any

import pandas as pd

from warpact.ensemble import DISTANCE_COLUMNS, Ensemble, all_or_none
from warpact.network import from_edges

COLUMNS = ["network", *DISTANCE_COLUMNS]


def simulate(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    models: list[str],
    options: dict[str, dict[str, Any]],
) -> pd.DataFrame:
    real = from_edges(edges)
    ensembles = (Ensemble.like(real, model, seed, **options.get(model, {})) for model in models)
    rows = pd.concat(ensemble.distances(real, range(*batch)) for ensemble in ensembles)
    return rows.assign(network=name)[COLUMNS]


def gather(realizations: pd.DataFrame, networks: list[str], models: list[str]) -> pd.DataFrame:
    """All batches as one table, in the config's order."""
    order = {"network": pd.CategoricalDtype(networks), "model": pd.CategoricalDtype(models)}
    return all_or_none(realizations.reindex(columns=COLUMNS).astype(order), ["network", "model"])
