"""The one loop that draws and measures: model × parameters × realizations → a table."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from warpact.measures.catalogue import DISTANCES
from warpact.models.declaration import Model
from warpact.models.generation import draw
from warpact.models.limits import edges_for
from warpact.network import Network
from warpact.network.portrait_only import UnknownEdgesError
from warpact.own_models import Definitions, model_named
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed

Measurement = Callable[[Network], Mapping[str, Any]]
DISTANCE_COLUMNS = ["model", "realization", *DISTANCES, "note"]


@dataclass(frozen=True)
class Ensemble:
    """The numbered realizations of a model, at one size and with one set of parameters.

    A realization's seed derives from these fields and its number, so it is the same network
    whichever job, batch or figure asks for it.
    """

    model: Model
    n: int
    m: int
    seed: int
    parameters: Mapping[str, Any] = field(default_factory=dict)
    null_model: Callable[[int], Network] | None = None  # fitted to a network, it draws from a seed

    @classmethod
    def with_mean_degree(
        cls,
        name: str,
        n: int,
        mean_degree: float,
        seed: int,
        definitions: Definitions | None = None,
        /,
        **parameters: Any,
    ) -> "Ensemble":
        """`definitions` has the config's own models, if the name may be one of those."""
        model = model_named(name, definitions or {})
        return cls(model, n, edges_for(n, mean_degree), seed, parameters)

    @classmethod
    def like(cls, real: Network, model: Model, seed: int, **parameters: Any) -> "Ensemble":
        """At the size of a real network, and fitted to it if it is a null model."""
        complete = model.with_defaults(parameters)
        null_model = None
        if model.is_null_model:
            fit_to = model.load()
            null_model = fit_to(real, derive_seed(seed, model.name), **complete)
        return cls(model, real.n, real.m, seed, parameters, null_model)

    def draw(self, realization: int) -> Network:
        seed = derive_seed(self.seed, self.model.name, self.n, self.m, self.parameters, realization)
        if self.null_model:
            return self.null_model(seed)
        return draw(self.model, self.n, self.m, seed, self.parameters)


def simulate(
    ensembles: Iterable[Ensemble],
    realizations: Iterable[int],
    measure: Measurement,
    *,
    keep_failures: bool = False,
) -> pd.DataFrame:
    """A row for each ensemble and realization: the model, the number, and what `measure` gives.

    With `keep_failures`, a network that cannot be drawn gets a row whose `note` says why, and that
    row is its ensemble's last.
    """
    numbers = list(realizations)
    rows = []
    for ensemble in ensembles:
        for number in numbers:
            row = {"model": ensemble.model.name, "realization": number}
            try:
                rows.append(row | dict(measure(ensemble.draw(number))))
            except UnreachableError as error:
                if not keep_failures:
                    raise
                rows.append(row | {"note": str(error)})
                break
    return pd.DataFrame(rows)


def distances_from(
    real: Network, ensembles: Iterable[Ensemble], realizations: Iterable[int]
) -> pd.DataFrame:
    """How far each realization is from a real network, by every declared distance."""
    rows = simulate(ensembles, realizations, distances_to(real), keep_failures=True)
    return rows.reindex(columns=DISTANCE_COLUMNS)


def distances_to(real: Network) -> Measurement:
    """Every declared distance, but for any that needs more than is known of the real network."""
    summaries = {}
    for name, distance in DISTANCES.items():
        with suppress(UnknownEdgesError):
            summaries[name] = distance.summarise(real)

    def measure(draw: Network) -> dict[str, float]:
        return {
            name: DISTANCES[name].between(summary, DISTANCES[name].summarise(draw))
            for name, summary in summaries.items()
        }

    return measure


def all_or_none(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Batches of realizations in order, with one note in place of a model that failed in any.

    Its other realizations would be a biased sample, and which they are would depend on batching.
    """
    rows = rows.sort_values([*keys, "realization"], ignore_index=True)
    first_failures = rows[rows["note"].notna()].drop_duplicates(keys)
    if first_failures.empty:
        return rows
    has_failed = rows.set_index(keys).index.isin(first_failures.set_index(keys).index)
    notes = first_failures[[*keys, "note"]]
    return pd.concat([rows[~has_failed], notes]).sort_index()
