"""The outcome of a fit."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True, eq=False)
class Fit:
    """Tidy tables, each with a column `model`. `print(fit)` sums them up."""

    n: int
    m: int
    distinct_edges: int
    measure: str
    seed: int
    draws: int  # realizations of each model
    unreachable: dict[str, str]  # the models left out, and why
    ranking: pd.DataFrame = field(repr=False)
    realizations: pd.DataFrame = field(repr=False)
    statistics: pd.DataFrame = field(repr=False)
    degrees: pd.DataFrame = field(repr=False)
    distances: pd.DataFrame = field(repr=False)
    verdict: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.ranking.round(3).to_string(index=False)}\n\n{self.verdict}"
