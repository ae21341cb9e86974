"""Many realizations of a model, as a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from warpact.models.catalogue import generate
from warpact.models.limits import edges_for
from warpact.network import Network
from warpact.seeds import derive_seed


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

    @classmethod
    def with_mean_degree(
        cls, model: str, n: int, mean_degree: float, seed: int, **options: Any
    ) -> "Ensemble":
        return cls(model, n, edges_for(n, mean_degree), seed, options)

    def draw(self, realization: int) -> Network:
        seed = derive_seed(self.seed, self.model, self.n, self.m, self.options, realization)
        return generate(self.model, self.n, self.m, seed=seed, **self.options)

    def measure(
        self, measure: Callable[[Network], Mapping[str, Any]], realizations: Iterable[int]
    ) -> pd.DataFrame:
        """A row for each realization: the model, the number, and what `measure` says of it."""
        return pd.DataFrame(
            {"model": self.model, "realization": number, **measure(self.draw(number))}
            for number in realizations
        )
