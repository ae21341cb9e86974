"""Where a model misses: the network's statistics and distributions, against its realizations'.

The ranking by evidence needs none of this, so it is computed only when it is shown. A realization
is not kept, but drawn again from its order.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from warpact.inference.draws import Order, Sampler
from warpact.inference.plan import Plan
from warpact.inference.race import FittedModel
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

# The draws are matched to n and m, so those two would tell nothing.
COMPARED = [name for name in STATISTICS if name not in ("n", "m")]
QUANTILES = [0.025, 0.5, 0.975]  # the median, within the central 95%
# With fewer values than this, even their extremes understate the central 95%.
FEW = 20
REALIZATIONS_PER_TASK = 25
# A sampled diameter would look too low beside the network's exact one. So the draws of a model get
# exact distances too, unless those take this many times as long as the plan allows.
SEARCH_ALLOWANCE = 3
DEGREES_SHOWN = 120  # These are enough for a smooth curve on a logarithmic axis.


class Profile(NamedTuple):
    """What is checked of one network."""

    statistics: dict[str, float]
    pairs: Floats  # the number of pairs at each distance, from 0
    degrees: Integers  # the distinct ones, in order
    tail: Floats  # the share of the nodes with each of those degrees or more

    def tail_at(self, degrees: Integers) -> Floats:
        return np.append(self.tail, 0)[np.searchsorted(self.degrees, degrees)]


class Measured(NamedTuple):
    """A realization. One beyond the pool has only its `distances`."""

    distances: dict[str, float]  # from the network, by the paper's measures, unless too slow
    profile: Profile | None = None
    for_ranking: Any = None  # its summary by the measure that ranks, if that is one of the paper's


@dataclass(frozen=True, eq=False)
class Checks:
    network: Network
    models: list[FittedModel]
    own_statistics: OwnStatistics
    plan: Plan
    seed: int
    cores: int
    progress: bool

    def distances_by_measure(self) -> dict[str, Distances]:
        """What it takes to rank the models by one of the paper's measures."""
        measure = self.plan.measure
        tasks = []
        for realizations in self._measured.values():
            pool = [each.for_ranking for each in realizations[: self.plan.pool]]
            tasks.append(partial(pairwise, measure, pool))
        matrices = workers.run("Scores", tasks, self.cores)

        found = {}
        for (name, realizations), within in zip(self._measured.items(), matrices, strict=True):
            from_network = np.array([each.distances[measure] for each in realizations])
            found[name] = Distances(from_network, within)
        return found

    def realizations(self, model: FittedModel) -> pd.DataFrame:
        """Each realization's distance from the network, by every measure."""
        rows = [each.distances for each in self._measured[model.name]]
        table = pd.DataFrame(rows, columns=list(DISTANCES), dtype=float)
        table[STRUCTURE] = root_mean_square(model.residuals)
        return table.reset_index(names="realization")

    def statistics(self, model: FittedModel) -> pd.DataFrame:
        """Each statistic of the network, against its central range in the realizations."""
        drawn = pd.DataFrame([profile.statistics for profile in self._profiles(model)])
        rows = []
        for name, real in self._real.statistics.items():
            low, median, high = _central_range(drawn[name].dropna().to_numpy(float))
            miss = ""
            if not _is_as_good_as_equal(name, median, real, model):
                miss = _side_missed(low, high, real)
            rows.append((name, real, low, median, high, miss))
        return pd.DataFrame(rows, columns=["statistic", "network", "low", "median", "high", "miss"])

    def degrees(self, model: FittedModel) -> pd.DataFrame:
        """The share of the nodes with degree k or more, at every low k and at some higher ones."""
        profiles = [self._real, *self._profiles(model)]
        largest = max(profile.degrees[-1] for profile in profiles)
        k = np.unique(np.geomspace(1, largest, DEGREES_SHOWN).round().astype(int))
        return _curves("k", k, np.array([profile.tail_at(k) for profile in profiles]))

    def distances(self, model: FittedModel) -> pd.DataFrame:
        """The share of the connected pairs at each distance d."""
        profiles = [self._real, *self._profiles(model)]
        counts = pd.DataFrame([profile.pairs for profile in profiles]).fillna(0)
        pairs = counts.to_numpy(float)[:, 1:]
        shares = pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
        return _curves("d", np.arange(shares.shape[1]) + 1, shares)

    def _profiles(self, model: FittedModel) -> list[Profile]:
        return [each.profile for each in self._measured[model.name] if each.profile]

    @cached_property
    def _measurer(self) -> "Measurer":
        of_network = None
        if self.plan.searches(seconds_to_search(self.network)):
            with using_cores(self.cores, self.progress):
                of_network = summaries(self.network)
        return Measurer(self.plan, self.seed, self.own_statistics, of_network)

    @cached_property
    def _real(self) -> Profile:
        is_exact = self._measurer.of_network is not None
        return self._measurer.profile(self.network, self.plan.with_modularity, is_exact)

    @cached_property
    def _measured(self) -> dict[str, list[Measured]]:
        owners = []
        tasks = []
        for model in self.models:
            orders = [draw.order for draw in model.realizations]
            for first in range(0, len(orders), REALIZATIONS_PER_TASK):
                batch = orders[first : first + REALIZATIONS_PER_TASK]
                owners.append(model.name)
                tasks.append(partial(self._measurer.measure, model.sampler, batch, first))
        with using_cores(1, self.progress):
            batches = workers.run("Checks", tasks, self.cores)

        measured: dict[str, list[Measured]] = {name: [] for name in owners}
        for name, realizations in zip(owners, batches, strict=True):
            measured[name] += realizations
        return measured


@dataclass(frozen=True)
class Measurer:
    """What a worker needs to measure realizations."""

    plan: Plan
    seed: int
    own_statistics: OwnStatistics
    # The network's summaries by the paper's measures, unless its exact distances take too long.
    of_network: dict[str, Any] | None

    def measure(self, sampler: Sampler, orders: Sequence[Order], first: int) -> list[Measured]:
        """A batch of realizations, which are numbered from `first`."""
        measured = []
        is_exact = False
        for number, order in enumerate(orders, first):
            draw = sampler.network(order)
            if number == first and self.of_network:
                is_exact = self.plan.searches(seconds_to_search(draw) / SEARCH_ALLOWANCE)
            measured.append(self._measure_one(draw, number, is_exact))
        return measured

    def _measure_one(self, draw: Network, number: int, is_exact: bool) -> Measured:
        of_draw = {}
        distances = {}
        if is_exact and self.of_network:
            of_draw = summaries(draw)
            distances = between(self.of_network, of_draw)
        if number >= self.plan.pool:
            return Measured(distances)
        leiden_runs = 1 if number < self.plan.with_modularity else 0
        profile = self.profile(draw, leiden_runs, is_exact)
        return Measured(distances, profile, of_draw.get(self.plan.measure))

    def profile(self, network: Network, leiden_runs: int, is_exact: bool) -> Profile:
        """Our statistics are of the simple graph. The user's own get the network as it is."""
        # A network that is already simple is kept, along with the distances that it has stored.
        simple = network if network.simple().m == network.m else network.simple()
        if is_exact:
            pairs = network.portrait.pairs
            estimate = None
        else:
            pairs = sampled_pairs(network.adjacency)
            estimate = _estimate_from_sample(network, pairs)
        statistics = measure_all(
            simple, COMPARED, seed=self.seed, leiden_runs=leiden_runs, estimate=estimate
        )
        statistics |= _own_values(self.own_statistics, network)

        degrees, nodes = np.unique(simple.degrees, return_counts=True)
        nodes_at_or_above = nodes[::-1].cumsum()[::-1]
        return Profile(statistics, pairs, degrees, nodes_at_or_above / network.n)


def check_own_statistics(statistics: OwnStatistics, network: Network) -> None:
    """Try the user's statistics on the network, so that a fault in one shows before the work."""
    if not isinstance(statistics, Mapping) or not all(map(callable, statistics.values())):
        raise WarpactError("statistics must be a dict of names and functions")
    for name in statistics:
        if name in STATISTICS:
            raise WarpactError(f"the name {name!r} is taken: give your statistic another")
    _own_values(statistics, network)


def _own_values(statistics: OwnStatistics, network: Network) -> dict[str, float]:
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
    distances = np.zeros((len(pool), len(pool)))
    for earlier, later in combinations(range(len(pool)), 2):
        distances[later, earlier] = DISTANCES[measure].between(pool[later], pool[earlier])
    return distances + distances.T


def _estimate_from_sample(network: Network, pairs: Floats) -> DistanceEstimate:
    # The sample's own total would be too high if it favoured large components, so we take its mean.
    mean = float(np.arange(len(pairs)) @ pairs / pairs[1:].sum())
    return DistanceEstimate(
        total=mean * pair_count(network, "connected"),
        standard_error=np.nan,
        longest=len(pairs) - 1,
        sources=min(SOURCES, network.n),
    )


def _central_range(values: Floats) -> Floats:
    if len(values) >= FEW:
        return np.quantile(values, QUANTILES)
    if len(values) < 2:
        return np.full(len(QUANTILES), np.nan)
    # This is Student's interval for one more draw.
    spread = values.std(ddof=1) * np.sqrt(1 + 1 / len(values))
    return np.median(values) + spread * stdtrit(len(values) - 1, QUANTILES)


def _is_as_good_as_equal(name: str, median: float, real: float, model: FittedModel) -> bool:
    """Whether a difference is too slight to print, or within the tolerance of the sizes."""
    if name in STATISTICS and STATISTICS[name].show(median) == STATISTICS[name].show(real):
        return True
    return name == "mean_degree" and abs(median / real - 1) < model.sampler.target.tolerance


def _side_missed(low: float, high: float, real: float) -> str:
    if low > real:
        return "too high"
    if high < real:
        return "too low"
    return ""


def _curves(axis: str, x: Integers, shares: Floats) -> pd.DataFrame:
    """The network's curve, which is the first row of `shares`, and the range of the others."""
    low, median, high = np.quantile(shares[1:], QUANTILES, axis=0)
    return pd.DataFrame({axis: x, "network": shares[0], "low": low, "median": median, "high": high})
