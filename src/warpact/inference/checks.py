"""Where a model misses: the network's statistics and distributions, against its realizations'.

The ranking needs none of this, so it is computed only when it is shown. A realization is not kept,
but drawn again from its seed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from warpact.inference.draws import Order, Source
from warpact.inference.plan import Plan
from warpact.inference.race import Entry
from warpact.inference.ranking import Distances, root_mean_square
from warpact.inference.summaries import SOURCES, sampled_pairs
from warpact.measures.catalogue import DISTANCES, STATISTICS, STRUCTURE
from warpact.measures.comparison import between, summaries
from warpact.measures.cost import seconds_to_search
from warpact.measures.sampling import DistanceEstimate
from warpact.measures.statistics import measure_all
from warpact.measures.structure import pair_count
from warpact.network import Floats, Integers, Network
from warpact.support import workers
from warpact.support.errors import WarpactError
from warpact.support.threads import using_cores

OwnStatistics = Mapping[str, Callable[[Network], float]]

COMPARED = [name for name in STATISTICS if name not in ("n", "m")]  # those two are matched
RANGE = [0.025, 0.5, 0.975]
FEW = 20  # draws, below which the extremes understate the central 95%
CHUNK = 25  # realizations in a task


@dataclass(frozen=True, eq=False)
class Checks:
    network: Network
    entries: list[Entry]
    own_statistics: OwnStatistics
    plan: Plan
    seed: int
    cores: int
    progress: bool

    @cached_property
    def measurer(self) -> "Measurer":
        exact = self.plan.searches(seconds_to_search(self.network))
        with using_cores(self.cores, self.progress):
            own = summaries(self.network) if exact else None
        return Measurer(self.plan, self.seed, self.own_statistics, own)

    @cached_property
    def real(self) -> dict[str, Any]:
        exact = self.measurer.for_distances is not None
        return self.measurer.describe(self.network, self.plan.with_modularity, exact)

    @cached_property
    def drawn(self) -> dict[str, pd.DataFrame]:
        """For each model, a row for each realization."""
        rows: dict[str, list[dict[str, Any]]] = {}
        names, tasks = [], []
        for entry in self.entries:
            orders = [draw.order for draw in entry.realizations]
            for first in range(0, len(orders), CHUNK):
                names.append(entry.candidate.name)
                chunk = orders[first : first + CHUNK]
                tasks.append(partial(self.measurer.rows, entry.source, chunk, first))
        with using_cores(1, self.progress):
            for name, part in zip(names, workers.run("Checks", tasks, self.cores), strict=True):
                rows.setdefault(name, []).extend(part)
        return {name: pd.DataFrame(each) for name, each in rows.items()}

    def by_measure(self) -> dict[str, Distances]:
        """Nothing, unless the models are ranked by one of the paper's measures."""
        if (measure := self.plan.measure) == STRUCTURE:
            return {}
        pools = [list(rows["pooled"][: self.plan.pool]) for rows in self.drawn.values()]
        within = workers.run("Scores", [partial(pairwise, measure, p) for p in pools], self.cores)
        return {
            name: Distances(rows[measure].to_numpy(), matrix)
            for (name, rows), matrix in zip(self.drawn.items(), within, strict=True)
        }

    def realizations(self, entry: Entry) -> pd.DataFrame:
        rows = self.drawn[entry.candidate.name].reindex(columns=["realization", *DISTANCES])
        return rows.assign(**{STRUCTURE: root_mean_square(entry.gaps(entry.realizations))})

    def statistics(self, entry: Entry) -> pd.DataFrame:
        rows, draws = [], self._pool(entry)
        for key in [*COMPARED, *self.own_statistics]:
            real = self.real[key]
            low, median, high = _range(draws[key].dropna().to_numpy(float))
            miss = "too high" if low > real else "too low" if high < real else ""
            if key in STATISTICS and STATISTICS[key].show(median) == STATISTICS[key].show(real):
                miss = ""  # too slight to show in a table
            if key == "mean_degree" and abs(median / real - 1) < entry.source.target.tolerance:
                miss = ""  # it was matched, as nearly as we ask
            rows.append((key, real, low, median, high, miss))
        return pd.DataFrame(rows, columns=["statistic", "network", "low", "median", "high", "miss"])

    def degrees(self, entry: Entry) -> pd.DataFrame:
        """The share of the nodes with degree k or more, at every low k and at some higher ones."""
        tails = [self.real["tail"], *self._pool(entry)["tail"]]
        k = np.unique(np.geomspace(1, max(ks[-1] for ks, _ in tails), 120).round().astype(int))
        shares = [np.append(tail, 0)[np.searchsorted(ks, k)] for ks, tail in tails]
        return _ranges("k", k, np.array(shares))

    def distances(self, entry: Entry) -> pd.DataFrame:
        """The share of the connected pairs at each distance d."""
        counts = pd.DataFrame([self.real["pairs"], *self._pool(entry)["pairs"]]).fillna(0)
        pairs = counts.to_numpy(float)[:, 1:]
        shares = pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
        return _ranges("d", np.arange(shares.shape[1]) + 1, shares)

    def _pool(self, entry: Entry) -> pd.DataFrame:
        return self.drawn[entry.candidate.name][: self.plan.pool]


@dataclass(frozen=True)
class Measurer:
    """What a worker needs to measure realizations."""

    plan: Plan
    seed: int
    own_statistics: OwnStatistics
    for_distances: dict[str, Any] | None  # the network's, unless exact distances take too long

    def rows(self, source: Source, orders: Sequence[Order], first: int) -> list[dict[str, Any]]:
        rows, own = [], self.for_distances
        for number, order in enumerate(orders, first):
            draw, row = source.draw(order)[0].network(), dict[str, Any](realization=number)
            # Beside a network's exact diameter, only far deeper draws may do with a lower bound.
            if own and number == first and not self.plan.searches(seconds_to_search(draw) / 3):
                own = None
            if own:
                row |= between(own, theirs := summaries(draw))
            if number < self.plan.pool:
                row |= self.describe(draw, int(number < self.plan.with_modularity), bool(own))
                row["pooled"] = theirs.get(self.plan.measure) if own else None
            rows.append(row)
        return rows

    def describe(self, network: Network, leiden_runs: int, exact: bool) -> dict[str, Any]:
        """Of the simple graph, which is all that the measures see."""
        simple = network if network.simple().m == network.m else network.simple()
        pairs = network.portrait.pairs if exact else sampled_pairs(network.adjacency)
        estimate = None if exact else _estimate(network, pairs)
        settings = {"seed": self.seed, "leiden_runs": leiden_runs, "estimate": estimate}
        k, nodes = np.unique(simple.degrees, return_counts=True)
        return {
            **measure_all(simple, COMPARED, **settings),
            **own_values(self.own_statistics, network),
            "pairs": pairs,
            "tail": (k, nodes[::-1].cumsum()[::-1] / network.n),
        }


def own_values(statistics: OwnStatistics, network: Network) -> dict[str, float]:
    values: dict[str, float] = {}
    for name, function in statistics.items():
        try:
            value = function(network)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise WarpactError(f"your statistic {name} failed on a Network: {cause}") from error
        if not isinstance(value, Real | np.bool_):
            raise WarpactError(f"your statistic {name} must give a number, not {value!r:.60}")
        values[name] = float(value)
    return values


def pairwise(measure: str, pool: Sequence[Any]) -> Floats:
    """The distances between each two of some networks, from the measure's summaries of them."""
    distance = DISTANCES[measure].between
    lower = [
        [distance(a, b) if j < i else 0 for j, b in enumerate(pool)] for i, a in enumerate(pool)
    ]
    return np.array(lower) + np.array(lower).T


def _estimate(network: Network, pairs: Floats) -> DistanceEstimate:
    """The sample's mean, for each connected pair: large components may be over-sampled."""
    mean = float(np.arange(len(pairs)) @ pairs / pairs[1:].sum())
    total = mean * pair_count(network, "connected")
    return DistanceEstimate(total, np.nan, len(pairs) - 1, min(SOURCES, network.n))


def _range(values: Floats) -> Floats:
    if len(values) >= FEW:
        return np.quantile(values, RANGE)
    if len(values) < 2:
        return np.full(3, np.nan)
    # Student's interval for one more draw.
    spread = values.std(ddof=1) * np.sqrt(1 + 1 / len(values))
    return np.median(values) + spread * stdtrit(len(values) - 1, RANGE)


def _ranges(axis: str, x: Integers, shares: Floats) -> pd.DataFrame:
    """The first row of `shares` is the network's."""
    low, median, high = np.quantile(shares[1:], RANGE, axis=0)
    return pd.DataFrame({axis: x, "network": shares[0], "low": low, "median": median, "high": high})
