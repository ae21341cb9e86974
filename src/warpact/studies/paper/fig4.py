"""Fig 4: three statistics as the mean degree grows, and as the network does."""

from itertools import product

import pandas as pd

from warpact import simulation
from warpact.measures.structure import assortativity, clustering, lcc
from warpact.network import Network
from warpact.simulation import Ensemble

METRICS = {"lcc": lcc, "clustering": clustering, "assortativity": assortativity}


def simulate(
    seed: int,
    rule: str,
    batch: tuple[int, int],
    degree_sweep: dict[str, list[int]],
    size_sweep: dict[str, list[int]],
) -> pd.DataFrame:
    """A row for each point of the two sweeps and each realization in the batch."""
    points = []
    for sweep, axes in {"degree": degree_sweep, "size": size_sweep}.items():
        for n, mean_degree in product(axes["n"], axes["mean_degree"]):
            ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed)
            rows = simulation.simulate([ensemble], range(*batch), _metrics)
            points.append(rows.assign(sweep=sweep, n=n, mean_degree=mean_degree))
    return pd.concat(points).rename(columns={"model": "rule"})


def summarise(realizations: pd.DataFrame, rules: list[str]) -> pd.DataFrame:
    """The mean and the standard deviation of each metric at each point."""
    point = ["sweep", "rule", "n", "mean_degree"]
    values = realizations.sort_values("realization").melt(point, list(METRICS), "metric")
    values["rule"] = pd.Categorical(values["rule"], rules)
    values["metric"] = pd.Categorical(values["metric"], list(METRICS))
    groups = values.groupby([*point, "metric"], observed=True)["value"]
    summary = groups.agg(value="mean", sd="std", realizations="count").reset_index()
    return summary.sort_values(["sweep", "metric", "rule", "n", "mean_degree"])


def _metrics(network: Network) -> dict[str, float]:
    return {name: metric(network) for name, metric in METRICS.items()}
