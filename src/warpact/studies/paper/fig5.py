"""Fig 5: how far each model's realizations are from a real network."""

from typing import Any

import pandas as pd

from warpact.models.catalogue import MODELS
from warpact.network import from_edges
from warpact.simulation import DISTANCE_COLUMNS, Ensemble, all_or_none, distances_from
from warpact.support.errors import UnreachableError

COLUMNS = ["network", *DISTANCE_COLUMNS]


def simulate(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    models: list[str],
    options: dict[str, dict[str, Any]],
) -> pd.DataFrame:
    """A row for each model and realization in the batch. A model that fails gets a `note`."""
    real = from_edges(edges)
    tables = []
    for model in models:
        try:
            ensemble = Ensemble.like(real, MODELS[model], seed, **options.get(model, {}))
        except UnreachableError as error:
            tables.append(pd.DataFrame([{"model": model, "note": str(error)}]))
        else:
            tables.append(distances_from(real, [ensemble], range(*batch)))
    return pd.concat(tables).assign(network=name).reindex(columns=COLUMNS)


def gather(realizations: pd.DataFrame, networks: list[str], models: list[str]) -> pd.DataFrame:
    """All batches as one table, in the config's order."""
    table = realizations.reindex(columns=COLUMNS)
    table["network"] = pd.Categorical(table["network"], networks)
    table["model"] = pd.Categorical(table["model"], models)
    return all_or_none(table, ["network", "model"])
