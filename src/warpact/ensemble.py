"""Many realizations of a model, as a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from warpact.errors import UnreachableError
from warpact.measures.comparison import MEASURES, by_each_measure
from warpact.models.catalogue import MODELS, generate
from warpact.models.limits import edges_for
from warpact.network import Network, NetworkLike, as_network
from warpact.seeds import derive_seed

Measurement = Callable[[Network], Mapping[str, Any]]
DISTANCE_COLUMNS = ["model", "realization", *MEASURES, "note"]


@dataclass(frozen=True)
class Ensemble:
    """The numbered realizations of a model at one size.

    A realization's seed derives from these fields and its number, so it is the same network
    whichever job, batch or figure asks for it.
    """

    model: str
    n: int
    m: int
    seed: int
    options: Mapping[str, Any] = field(default_factory=dict)
    sampler: Callable[[int], NetworkLike] | None = None  # for a model that `generate` lacks

    @classmethod
    def with_mean_degree(
        cls, model: str, n: int, mean_degree: float, seed: int, **options: Any
    ) -> "Ensemble":
        return cls(model, n, edges_for(n, mean_degree), seed, options)

    @classmethod
    def like(cls, real: Network, model: str, seed: int, **options: Any) -> "Ensemble":
        """At the size of a real network, and fitted to it if the model borrows."""
        entry = MODELS[model]
        try:
            sampler = entry.make(real, derive_seed(seed, model)) if entry.borrows else None
        except UnreachableError as error:
            sampler = _Failing(str(error))
        return cls(model, real.n, real.m, seed, options, sampler)

    def draw(self, realization: int) -> Network:
        seed = derive_seed(self.seed, self.model, self.n, self.m, self.options, realization)
        if self.sampler:
            return as_network(self.sampler(seed))
        return generate(self.model, self.n, self.m, seed=seed, **self.options)

    def measure(self, measure: Measurement, realizations: Iterable[int]) -> pd.DataFrame:
        """A row for each realization: the model, the number, and what `measure` says of it."""
        return pd.DataFrame(
            {"model": self.model, "realization": number, **measure(self.draw(number))}
            for number in realizations
        )

    def distances(
        self, real: Network, realizations: range, more: Measurement = lambda _: {}
    ) -> pd.DataFrame:
        """How far each realization is from `real`; or one row, whose note says why none is."""
        try:
            rows = self.measure(
                lambda draw: {**by_each_measure(real, draw), **more(draw)}, realizations
            )
        except UnreachableError as error:
            failure = {"model": self.model, "realization": realizations[0], "note": str(error)}
            rows = pd.DataFrame([failure])
        return rows.reindex(columns=pd.Index(DISTANCE_COLUMNS).union(rows.columns, sort=False))


def all_or_none(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Batches of `distances` in order, with one note in place of a model that failed in any.

    Its other realizations would be a biased sample, and which they are would depend on batching.
    """
    rows = rows.sort_values([*keys, "realization"], ignore_index=True)
    failures = rows[rows["note"].notna()].drop_duplicates(keys)[[*keys, "note"]]
    failed = rows.set_index(keys).index.isin(failures.set_index(keys).index)
    return pd.concat([rows[~failed], failures]).sort_index() if failed.any() else rows


@dataclass(frozen=True)
class _Failing:
    reason: str

    def __call__(self, seed: int) -> Network:
        raise UnreachableError(self.reason)
