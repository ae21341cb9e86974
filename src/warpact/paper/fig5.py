"""Fig 5: how far each model's realizations are from a real network."""

from functools import partial
from typing import Any

import pandas as pd

from warpact.ensemble import Ensemble
from warpact.measures.comparison import MEASURES, compare
from warpact.network import from_edges

COLUMNS = ["network", "model", "realization", *MEASURES]


def simulate(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    models: list[str],
    options: dict[str, dict[str, Any]],
) -> pd.DataFrame:
    real = from_edges(edges)
    numbers = range(*batch)
    ensembles = (Ensemble(model, real.n, real.m, seed, options.get(model, {})) for model in models)
    rows = pd.concat(ensemble.measure(partial(compare, real), numbers) for ensemble in ensembles)
    return rows.assign(network=name)[COLUMNS]


def gather(realizations: pd.DataFrame, networks: list[str], models: list[str]) -> pd.DataFrame:
    """All batches as one table, in the config's order."""
    order = {"network": pd.CategoricalDtype(networks), "model": pd.CategoricalDtype(models)}
    return realizations.reindex(columns=COLUMNS).astype(order).sort_values(COLUMNS[:3])
