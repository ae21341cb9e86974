"""Where a model misses: the network's statistics and distributions, against the model's range."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from warpact.inference.sizes import MEAN_TOLERANCE
from warpact.inference.summaries import SOURCES, sampled_pairs
from warpact.measures.catalogue import STATISTICS
from warpact.measures.sampling import DistanceEstimate
from warpact.measures.statistics import measure_all
from warpact.measures.structure import pair_count
from warpact.network import Floats, Integers, Network

COMPARED = [name for name in STATISTICS if name not in ("n", "m")]  # those two are matched
RANGE = [0.025, 0.5, 0.975]
FEW = 20  # draws, below which the extremes understate the central 95%


def describe(network: Network, seed: int, leiden_runs: int, exact: bool) -> dict[str, Any]:
    """Of the simple graph, which is all that the measures see."""
    simple = network if network.simple().m == network.m else network.simple()
    pairs = network.portrait.pairs if exact else sampled_pairs(network)
    estimate = None if exact else _estimate(network, pairs)
    settings = {"seed": seed, "leiden_runs": leiden_runs, "estimate": estimate}
    values = measure_all(simple, COMPARED, **settings)
    return values | {"pairs": pairs, "degree_counts": np.bincount(simple.degrees)}


def _estimate(network: Network, pairs: Floats) -> DistanceEstimate:
    """The sample's mean, for each connected pair: large components may be over-sampled."""
    mean = float(np.arange(len(pairs)) @ pairs / pairs[1:].sum())
    total = mean * pair_count(network, "connected")
    return DistanceEstimate(total, np.nan, len(pairs) - 1, min(SOURCES, network.n))


def statistics(real: dict[str, Any], draws: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for key in COMPARED:
        low, median, high = _range(draws[key].dropna().to_numpy(float))
        miss = "too high" if low > real[key] else "too low" if high < real[key] else ""
        if STATISTICS[key].show(median) == STATISTICS[key].show(real[key]):
            miss = ""  # too slight to show in a table
        if key == "mean_degree" and abs(median / real[key] - 1) < MEAN_TOLERANCE:
            miss = ""  # it was matched, as nearly as we ask
        rows.append((key, real[key], low, median, high, miss))
    return pd.DataFrame(rows, columns=["statistic", "network", "low", "median", "high", "miss"])


def degrees(real: dict[str, Any], draws: pd.DataFrame) -> pd.DataFrame:
    """The share of the nodes with degree k or more, at every low k and at some higher ones."""
    counts = _stacked([real["degree_counts"], *draws["degree_counts"]])
    shares = np.cumsum(counts[:, ::-1], axis=1)[:, ::-1] / counts.sum(axis=1, keepdims=True)
    k = np.unique(np.geomspace(1, max(shares.shape[1] - 1, 1), 120).round().astype(int))
    return _ranges("k", k, np.pad(shares, [(0, 0), (0, 1)])[:, k])


def distances(real: dict[str, Any], draws: pd.DataFrame) -> pd.DataFrame:
    """The share of the connected pairs at each distance d."""
    pairs = _stacked([real["pairs"], *draws["pairs"]])[:, 1:]
    shares = pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
    return _ranges("d", np.arange(shares.shape[1]) + 1, shares)


def _range(values: Floats) -> Floats:
    if len(values) >= FEW:
        return np.quantile(values, RANGE)
    if len(values) < 2:
        return np.full(3, np.nan)
    # Student's interval for one more draw.
    spread = values.std(ddof=1) * np.sqrt(1 + 1 / len(values))
    return np.median(values) + spread * stats.t.ppf(RANGE, len(values) - 1)


def _stacked(rows: list[Floats]) -> Floats:
    table = np.zeros((len(rows), max(map(len, rows))))
    for i, row in enumerate(rows):
        table[i, : len(row)] = row
    return table


def _ranges(axis: str, x: Integers, shares: Floats) -> pd.DataFrame:
    """The first row of `shares` is the network's."""
    low, median, high = np.quantile(shares[1:], RANGE, axis=0)
    return pd.DataFrame({axis: x, "network": shares[0], "low": low, "median": median, "high": high})
