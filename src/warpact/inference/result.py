"""The outcome of a fit. Its words and figures are a later layer, loaded when it is shown."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count as numbers
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from warpact.inference.checks import Checks
from warpact.inference.evidence import least_variances
from warpact.inference.plan import Plan
from warpact.inference.race import Entry
from warpact.inference.ranking import groups
from warpact.inference.summaries import SUMMARIES
from warpact.network import Floats, Network
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.seeds import derive_seed

AT_END = 0.01  # of a range's width
MOST_FAILURES = 100  # in a row, when sampling


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit:
    """What `fit` found. It prints as its verdict and ranking, and shows itself in a notebook.

    Attributes
    ----------
    best : str
        The model of rank 1. It may still be rejected: the verdict says.
    verdict : str
        The result in words.
    ranking : pandas.DataFrame
        A row for each model, the best `score` first: `probability`, `misfit`, `p_value` and more.
    parameters : pandas.DataFrame
        The `estimate` of each tuned parameter, its 90% interval from `low` to `high`, and whether
        it is `at_end` of its range.
    summaries : pandas.DataFrame
        What the test saw: each summary of the `network`, its `mean` in a model's realizations, and
        `z`, by how many of their standard deviations the network's is higher.
    sizes : pandas.DataFrame
        The mean n and m that each model was asked for, and the mean size of its realizations.
    realizations, statistics, degrees, distances : pandas.DataFrame
        Each realization's distance from the network, and where each model misses. These four are
        computed when one is first used.
    unreachable : dict
        The models that were left out, and why.

    Examples
    --------
    >>> result = warpact.fit(warpact.generate("BA", 200, 600, seed=1), ["BA", "ER"])
    >>> result
    Fit(best='BA', n=200, m=600)
    >>> result.ranking["probability"].round(2).tolist()
    [1.0, 0.0]
    """

    ranking: pd.DataFrame
    unreachable: dict[str, str]
    observed: Floats  # the network's summaries
    checks: Checks

    @property
    def n(self) -> int:
        return self.checks.network.n

    @property
    def m(self) -> int:
        return self.checks.network.m

    @property
    def seed(self) -> int:
        return self.checks.seed

    @property
    def plan(self) -> Plan:
        return self.checks.plan

    @property
    def measure(self) -> str:
        return self.plan.measure

    @property
    def best(self) -> str:
        return next(iter(groups(self.ranking).values()))["model"].iloc[0]

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Each ranked model's draws and evidence, in the order of the ranking."""
        by_name = {entry.candidate.name: entry for entry in self.checks.entries}
        return {name: by_name[name] for name in self.ranking["model"]}

    @cached_property
    def parameters(self) -> pd.DataFrame:
        rows = []
        for model, entry in self.entries.items():
            assert entry.evidence is not None and entry.evidence.interval is not None  # noqa: PT018
            setting = entry.candidate.setting(entry.point)
            for i, (name, span) in enumerate(entry.candidate.ranges.items()):
                value, (low, high) = setting[name], span.values(entry.evidence.interval[:, i])
                at_end = value in (span.low, span.high) or abs(entry.point[i] - 0.5) > 0.5 - AT_END
                rows.append((model, name, value, min(low, value), max(high, value), at_end))
        return pd.DataFrame(
            rows, columns=["model", "parameter", "estimate", "low", "high", "at_end"]
        )

    @cached_property
    def summaries(self) -> pd.DataFrame:
        def table(entry: Entry) -> pd.DataFrame:
            gaps = entry.gaps(entry.realizations)
            variances = gaps.var(axis=0, ddof=1) + least_variances(
                entry.source.target, gaps.shape[1]
            )
            columns = {
                "summary": [summary.name for summary in SUMMARIES],
                "network": self.observed,
                "mean": np.array([draw.summaries for draw in entry.realizations]).mean(axis=0),
                "z": -gaps.mean(axis=0) / np.sqrt(variances),
                "gap": -gaps.mean(axis=0),
            }
            return pd.DataFrame(columns)

        return self._for_each_model(table)

    @cached_property
    def sizes(self) -> pd.DataFrame:
        def table(entry: Entry) -> pd.DataFrame:
            n, m = np.mean([draw.given for draw in entry.realizations], axis=0)
            nodes, degrees = np.array([draw.summaries for draw in entry.realizations])[:, :2].T
            sizes = {"n": nodes.mean(), "m": np.mean(nodes * degrees / 2)}
            return pd.DataFrame([{"requested_n": round(n), "requested_m": round(m), **sizes}])

        return self._for_each_model(table)

    @cached_property
    def realizations(self) -> pd.DataFrame:
        return self._for_each_model(self.checks.realizations)

    @cached_property
    def statistics(self) -> pd.DataFrame:
        return self._for_each_model(self.checks.statistics)

    @cached_property
    def degrees(self) -> pd.DataFrame:
        return self._for_each_model(self.checks.degrees)

    @cached_property
    def distances(self) -> pd.DataFrame:
        return self._for_each_model(self.checks.distances)

    def _for_each_model(self, table: Callable[[Entry], pd.DataFrame]) -> pd.DataFrame:
        tables = {name: table(entry) for name, entry in self.entries.items()}
        return pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)

    @property
    def verdict(self) -> str:
        from warpact.reports.verdict import verdict

        return verdict(self)

    def sample(self, count: int, *, seed: int, model: str | None = None) -> list[Network]:
        """Draw new networks like those that a model was tested on.

        They have the tuned parameters, are treated as the network was, and have about its size.
        Those of REWIRE and SBM keep the names of its nodes.

        Parameters
        ----------
        count : int
        seed : int
            The same seed gives the same networks, and a higher `count` keeps the earlier ones.
        model : str, optional
            Any model of the ranking. By default, the best.

        Returns
        -------
        list of Network

        Examples
        --------
        >>> result = warpact.fit(warpact.generate("BA", 50, 100, seed=1), ["BA", "ER"])
        >>> result.sample(2, seed=1)
        [Network(n=50, m=100), Network(n=50, m=100)]
        """
        check_whole("count", count, least=1)
        return list(islice(self.draws_of(model, seed), count))

    def draws_of(self, model: str | None, seed: int) -> Iterator[Network]:
        """The networks of `sample`, one at a time and without end."""
        check_whole("seed", seed, least=0)
        model = self.best if model is None else model
        if model in self.unreachable:
            raise WarpactError(f"{model} was left out: {self.unreachable[model]}")
        check_choice("model", model, self.entries)
        entry, failures = self.entries[model], 0
        source = replace(entry.source, seed=derive_seed(seed, "sample"))
        for number in numbers():
            try:
                yield source.draw(entry.realizations[-1].order._replace(number=number))[0].network()
                failures = 0
            except UnreachableError:
                if (failures := failures + 1) == MOST_FAILURES:
                    raise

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
