"""The outcome of a fit. Its words and figures are a later layer, loaded when it is shown."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from warpact.inference.checks import Checks
from warpact.inference.plan import Plan
from warpact.inference.race import FittedModel
from warpact.inference.ranking import contestants
from warpact.inference.summaries import SUMMARIES
from warpact.network import Floats, Network
from warpact.support.errors import UnreachableError, WarpactError, check_choice, check_whole
from warpact.support.seeds import derive_seed

# An estimate within this share of its range's width from an end counts as being at the end.
AT_END = 0.01
# Most draws succeed at a model's estimate, so this many failures in a row are no chance.
MOST_FAILURES = 100
SUMMARY_NAMES = [summary.name for summary in SUMMARIES]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit:
    """What `fit` found. It prints as its verdict and ranking, and shows itself in a notebook.

    Attributes
    ----------
    best : str
        The model of rank 1. The verdict says whether it is rejected.
    verdict : str
        The result in words.
    ranking : pandas.DataFrame
        A row for each model, the best `score` first: `misfit`, `p_value`, the least that the
        p-value could be as `p_floor`, and more. Only a ranking by "structure" has a `probability`.
    parameters : pandas.DataFrame
        The `estimate` of each tuned parameter, its 90% interval from `low` to `high`, and whether
        it is `at_end` of its range.
    summaries : pandas.DataFrame
        Each summary statistic of the `network`, its `mean` in a model's realizations, and `z`, the
        network's value minus that mean, in standard deviations of the realizations.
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
    def network(self) -> Network:
        """The network that was fitted, without its isolated nodes."""
        return self.checks.network

    @property
    def n(self) -> int:
        return self.network.n

    @property
    def m(self) -> int:
        return self.network.m

    @property
    def seed(self) -> int:
        return self.checks.seed

    @property
    def plan(self) -> Plan:
        return self.checks.plan

    @property
    def measure(self) -> str:
        return self.plan.measure

    @cached_property
    def best(self) -> str:
        return contestants(self.ranking)["model"].iloc[0]

    @cached_property
    def models(self) -> dict[str, FittedModel]:
        """Each ranked model with its draws, in the order of the ranking."""
        by_name = {model.name: model for model in self.checks.models}
        return {name: by_name[name] for name in self.ranking["model"]}

    @cached_property
    def parameters(self) -> pd.DataFrame:
        rows = [row for model in self.models.values() for row in _estimates(model)]
        columns = ["model", "parameter", "estimate", "low", "high", "at_end"]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def summaries(self) -> pd.DataFrame:
        return self._for_each_model(lambda model: _summaries(model, self.observed))

    @cached_property
    def sizes(self) -> pd.DataFrame:
        return self._for_each_model(_sizes)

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

    def _for_each_model(self, table: Callable[[FittedModel], pd.DataFrame]) -> pd.DataFrame:
        tables = {name: table(model) for name, model in self.models.items()}
        return pd.concat(tables, names=["model"]).reset_index("model").reset_index(drop=True)

    @property
    def verdict(self) -> str:
        from warpact.reports.verdict import verdict

        return verdict(self)

    def sample(self, count: int, *, seed: int, model: str | None = None) -> list[Network]:
        """Draw new networks like those that a model was tested on.

        They have the tuned parameters and about the network's size, and are preprocessed like it.
        Those of REWIRE and SBM keep the names and kinds of its nodes.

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
        return list(itertools.islice(self.draws_of(model, seed), count))

    def draws_of(self, model: str | None, seed: int) -> Iterator[Network]:
        """The networks of `sample`, one at a time and without end."""
        check_whole("seed", seed, least=0)
        model = self.best if model is None else model
        if model in self.unreachable:
            raise WarpactError(f"{model} was left out: {self.unreachable[model]}")
        check_choice("model", model, self.models)
        fitted = self.models[model]
        sampler = replace(fitted.sampler, seed=derive_seed(seed, "sample"))
        best_informed = fitted.realizations[-1].order

        failures_in_a_row = 0
        for number in itertools.count():
            try:
                yield sampler.network(best_informed._replace(number=number))
                failures_in_a_row = 0
            except UnreachableError:
                failures_in_a_row += 1
                if failures_in_a_row == MOST_FAILURES:
                    raise

    def plot(self) -> Any:
        """Plot the ranking: the scores of the first models, and of the null models.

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


def _estimates(model: FittedModel) -> Iterator[dict[str, Any]]:
    setting = model.candidate.setting(model.point)
    for axis, (name, span) in enumerate(model.candidate.ranges.items()):
        estimate = setting[name]
        low, high = span.values(model.interval[:, axis])
        is_near_an_end = abs(model.point[axis] - 0.5) > 0.5 - AT_END
        yield {
            "model": model.name,
            "parameter": name,
            "estimate": estimate,
            "low": min(low, estimate),
            "high": max(high, estimate),
            "at_end": estimate in (span.low, span.high) or is_near_an_end,
        }


def _summaries(model: FittedModel, observed: Floats) -> pd.DataFrame:
    network_less_model = -model.residuals.mean(axis=0)
    variances = model.residuals.var(axis=0, ddof=1) + model.least_variances
    columns = {
        "summary": SUMMARY_NAMES,
        "network": observed,
        "mean": _realized_summaries(model).mean(axis=0),
        "z": network_less_model / np.sqrt(variances),
        "gap": network_less_model,
    }
    return pd.DataFrame(columns)


def _sizes(model: FittedModel) -> pd.DataFrame:
    given_n, given_m = np.mean([draw.given for draw in model.realizations], axis=0)
    summaries = _realized_summaries(model)
    nodes = summaries[:, SUMMARY_NAMES.index("nodes")]
    mean_degrees = summaries[:, SUMMARY_NAMES.index("mean_degree")]
    row = {
        "requested_n": round(given_n),
        "requested_m": round(given_m),
        "n": nodes.mean(),
        "m": np.mean(nodes * mean_degrees / 2),
    }
    return pd.DataFrame([row])


def _realized_summaries(model: FittedModel) -> Floats:
    return np.array([draw.summaries for draw in model.realizations])
