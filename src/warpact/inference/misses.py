"""Where a model misses: the network's statistics and distributions, against the model's range."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.measures.catalogue import STATISTICS
from warpact.measures.communities import modularities
from warpact.measures.statistics import measure_all
from warpact.network import Floats, Integers, Network

WITH_MODULARITY = 20  # realizations; a Leiden run costs several times as much as all the rest
COMPARED = [
    "lcc",
    "mean_degree",
    "clustering",
    "mean_distance",
    "diameter",
    "assortativity",
    "modularity",
]
RANGE = [0.025, 0.5, 0.975]


def describe(network: Network, seed: int, leiden_runs: int) -> dict[str, Any]:
    """Of the simple graph, which is all that the measures see."""
    simple = network.simple()
    described: dict[str, Any] = {"shells": network.portrait, "network": network}
    described |= measure_all(simple, at_distance=network.portrait.pairs)
    described["modularity"] = (
        modularities(simple, seed, leiden_runs).mean() if leiden_runs else np.nan
    )
    described["degree_counts"] = np.bincount(simple.degrees)
    return described


def statistics(real: dict[str, Any], draws: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for key in COMPARED:
        low, median, high = draws[key].astype(float).quantile(RANGE)
        miss = "too high" if low > real[key] else "too low" if high < real[key] else ""
        if STATISTICS[key].show(median) == STATISTICS[key].show(real[key]):
            miss = ""  # too slight to show in a table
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
    pairs = _stacked([shells.pairs for shells in [real["shells"], *draws["shells"]]])[:, 1:]
    shares = pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1)
    return _ranges("d", np.arange(shares.shape[1]) + 1, shares)


def _stacked(rows: list[Floats]) -> Floats:
    width = max(map(len, rows))
    return np.array([np.pad(row, (0, width - len(row))) for row in rows])


def _ranges(axis: str, x: Integers, shares: Floats) -> pd.DataFrame:
    """The first row of `shares` is the network's."""
    low, median, high = np.quantile(shares[1:], RANGE, axis=0)
    return pd.DataFrame({axis: x, "network": shares[0], "low": low, "median": median, "high": high})
