"""Fig 5: how far each model's realizations are from a real network."""

from typing import Any

import pandas as pd

from warpact.datasets.portraits import real_network
from warpact.own_models import Definitions, model_named
from warpact.simulation import DISTANCE_COLUMNS, Ensemble, all_or_none, distances_to
from warpact.studies.paper import sizes
from warpact.support.errors import UnreachableError

COLUMNS = ["network", *DISTANCE_COLUMNS]


def simulate(
    real: pd.DataFrame | dict[str, Any],
    name: str,
    seed: int,
    batch: tuple[int, int],
    models: list[str],
    options: dict[str, dict[str, Any]],
    definitions: Definitions,
) -> pd.DataFrame:
    """A row for each model and realization in the batch. A model that fails gets a `note`.

    `real` is the network's table of edges, or its stored portrait.
    """
    network = real_network(real)
    distances = distances_to(network)
    tables = []
    for model_name in models:
        model = model_named(model_name, definitions)
        try:
            ensemble = Ensemble.like(network, model, seed, **options.get(model_name, {}))
        except UnreachableError as error:
            tables.append(pd.DataFrame([{"model": model_name, "note": str(error)}]))
        else:
            tables.append(sizes.measured_with_sizes(ensemble, range(*batch), distances))
    return pd.concat(tables).assign(network=name).reindex(columns=[*COLUMNS, *sizes.RATIOS])


def gather(realizations: pd.DataFrame, networks: list[str], models: list[str]) -> pd.DataFrame:
    """All batches as one table, in the config's order."""
    table = realizations.reindex(columns=[*COLUMNS, *sizes.RATIOS])
    table["network"] = pd.Categorical(table["network"], networks)
    table["model"] = pd.Categorical(table["model"], models)
    table = all_or_none(table, ["network", "model"])

    notes = {}
    for (network, model), rows in table.groupby(["network", "model"], observed=True):
        notes[network, model] = sizes.size_note(model, rows, where=f"For {network}")
    return sizes.with_notes(table[COLUMNS], ["network", "model"], notes)
