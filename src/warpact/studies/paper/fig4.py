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
    sweeps = {"degree": degree_sweep, "size": size_sweep}
    points = []
    for name, sweep in sweeps.items():
        for n, mean_degree in product(sweep["n"], sweep["mean_degree"]):
            ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed)
            rows = simulation.simulate([ensemble], range(*batch), _metrics)
            points.append(rows.assign(sweep=name, n=n, mean_degree=mean_degree))
    return pd.concat(points).rename(columns={"model": "rule"})


def _metrics(network: Network) -> dict[str, float]:
    return {name: metric(network) for name, metric in METRICS.items()}


def summarise(realizations: pd.DataFrame, rules: list[str]) -> pd.DataFrame:
    """The mean and the standard deviation of each metric at each point."""
    point = ["sweep", "rule", "n", "mean_degree"]
    # A sum's last digit follows the order of its terms, which must not depend on the batches.
    in_order = realizations.sort_values("realization")
    values = in_order.melt(id_vars=point, value_vars=list(METRICS), var_name="metric")
    # As categories, the rules and the metrics are sorted in our order and not by the alphabet.
    values["rule"] = pd.Categorical(values["rule"], rules)
    values["metric"] = pd.Categorical(values["metric"], list(METRICS))
    groups = values.groupby([*point, "metric"], observed=True)["value"]
    summary = groups.agg(value="mean", sd="std", realizations="count").reset_index()
    return summary.sort_values(["sweep", "metric", "rule", "n", "mean_degree"])
