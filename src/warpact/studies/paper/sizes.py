"""Says when a user's model gives networks far from the n and m that it was asked for.

The sentence goes into a column `size_note`, which a table has only if there is something to say.
A figure prints it. How near the built-in models come is part of their definitions.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from warpact.models.catalogue import MODELS
from warpact.network import Network
from warpact.simulation import Ensemble, Measurement, simulate

RATIOS = ["n_ratio", "m_ratio"]  # a realization's n and m, over those that were asked for
FAR = 0.1  # A tenth more or fewer nodes or edges changes the mean degree visibly.


def measured_with_sizes(
    ensemble: Ensemble, realizations: Iterable[int], measure: Measurement
) -> pd.DataFrame:
    """A row for each realization, with the RATIOS. One that cannot be drawn has a `note`."""

    def measure_with_size(network: Network) -> dict[str, Any]:
        return {**measure(network), **_ratios(ensemble, network)}

    return simulate([ensemble], realizations, measure_with_size, keep_failures=True)


def size_note(model: str, realizations: pd.DataFrame, where: str) -> str | None:
    """A sentence, if the mean of either of the RATIOS is far from 1."""
    # Rounding keeps the order of the batches, which moves a sum's last digit, out of the answer.
    nodes, edges = realizations[RATIOS].mean().round(6)
    is_far = abs(nodes - 1) > FAR or abs(edges - 1) > FAR
    if model in MODELS or not is_far:
        return None
    return f"{where}, {model} gave {nodes:.0%} of the nodes and {edges:.0%} of the edges asked for."


def with_size_note(table: pd.DataFrame, ensemble: Ensemble, network: Network) -> pd.DataFrame:
    """A table about one realization, with a note if that is far from its size."""
    ratios = pd.DataFrame([_ratios(ensemble, network)])
    where = f"At n = {ensemble.n:,} and m = {ensemble.m:,}"
    note = size_note(ensemble.model.name, ratios, where)
    return table.assign(size_note=note) if note else table


def with_notes(
    table: pd.DataFrame, keys: list[str], notes: Mapping[tuple[Any, ...], str | None]
) -> pd.DataFrame:
    """`notes` has a sentence, or None, under the values that a row has in the columns `keys`."""
    if not any(notes.values()):
        return table
    return table.assign(size_note=[notes.get(key) for key in table[keys].itertuples(index=False)])


def _ratios(ensemble: Ensemble, network: Network) -> dict[str, float]:
    return {"n_ratio": network.n / ensemble.n, "m_ratio": network.m / ensemble.m}
