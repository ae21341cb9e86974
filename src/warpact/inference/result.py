"""The outcome of a fit. Its words and figures are a later layer, loaded when it is shown."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from warpact.inference.candidates import Candidate
from warpact.inference.plan import Plan
from warpact.inference.ranking import unbeaten
from warpact.inference.target import Target
from warpact.network import Floats


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit:
    """What `fit` found. It prints as its ranking and verdict, and shows itself in a notebook.

    Attributes
    ----------
    best : str
        The simplest model that no other clearly beats.
    verdict : str
        The result in words.
    ranking : pandas.DataFrame
        A row for each model, the best `score` first, with its `rank` and `p_value`.
    parameters : pandas.DataFrame
        The `estimate` of each tuned parameter, and its 90% interval from `low` to `high`.
    sizes : pandas.DataFrame
        The n and m that each model was asked for, and the mean size of its draws.
    realizations, statistics, degrees, distances : pandas.DataFrame
        Each draw's distance from the network, and where each model misses.
    unreachable : dict
        The models that were left out, and why.

    Examples
    --------
    >>> result = warpact.fit(warpact.generate("BA", 200, 600, seed=1), ["BA", "ER"])
    >>> result
    Fit(best='BA', n=200, m=600)
    >>> result.ranking["beaten_by"].tolist()
    ['', 'BA']
    """

    n: int
    m: int
    distinct_edges: int
    seed: int
    unreachable: dict[str, str]
    ranking: pd.DataFrame
    parameters: pd.DataFrame
    sizes: pd.DataFrame
    realizations: pd.DataFrame
    statistics: pd.DataFrame
    degrees: pd.DataFrame
    distances: pd.DataFrame
    simulations: pd.DataFrame  # the model, stage and summary of every draw, for other methods
    observed: Floats  # the network's own summary
    target: Target
    plan: Plan
    candidates: list[Candidate]

    @property
    def measure(self) -> str:
        return self.plan.measure

    @property
    def draws(self) -> int:
        return self.plan.realizations

    @property
    def best(self) -> str:
        return unbeaten(self.ranking)["model"].iloc[0]

    @property
    def verdict(self) -> str:
        from warpact.reports.verdict import verdict

        return verdict(self.ranking, self.parameters, self.statistics, self.plan.pool)

    def plot(self) -> Any:
        """Draw the ranking: each realization's distance from the network, and each model's score.

        Returns
        -------
        matplotlib.figure.Figure

        Examples
        --------
        >>> result = warpact.fit(warpact.generate("ER", 50, 100, seed=1), "ER", realizations=5)
        >>> result.plot().savefig("ranking.png")
        """
        from warpact.plots.fit import ranking

        return ranking(self)

    def __repr__(self) -> str:
        return f"Fit(best={self.best!r}, n={self.n}, m={self.m})"

    def __str__(self) -> str:
        from warpact.reports.fit_tables import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from warpact.reports.fit import for_notebook

        return for_notebook(self)
