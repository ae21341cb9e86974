"""Fig 4: some statistics as the mean degree grows, and as the network does."""

from functools import partial
from itertools import product

import pandas as pd

from warpact.measures.statistics import measure_all
from warpact.network import Network
from warpact.own_models import Definitions
from warpact.simulation import Ensemble, all_or_none
from warpact.studies.paper import sizes

POINT = ["sweep", "rule", "n", "mean_degree"]
# A point is a mean over realizations, which also averages out the randomness of Leiden.
LEIDEN_RUNS = 1


def simulate(
    seed: int,
    rule: str,
    batch: tuple[int, int],
    degree_sweep: dict[str, list[int]],
    size_sweep: dict[str, list[int]],
    statistics: list[str],
    definitions: Definitions,
) -> pd.DataFrame:
    """A row for each point of the two sweeps and each realization in the batch."""
    sweeps = {"degree": degree_sweep, "size": size_sweep}
    measure = partial(_measure, statistics, seed)
    points = []
    for name, sweep in sweeps.items():
        for n, mean_degree in product(sweep["n"], sweep["mean_degree"]):
            ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, definitions)
            rows = sizes.measured_with_sizes(ensemble, range(*batch), measure)
            points.append(rows.assign(sweep=name, rule=rule, n=n, mean_degree=mean_degree))
    columns = [*POINT, "realization", *map(_column_of, statistics), *sizes.RATIOS, "note"]
    return pd.concat(points).reindex(columns=columns)


def _measure(statistics: list[str], seed: int, network: Network) -> dict[str, float]:
    values = measure_all(network, statistics, seed=seed, leiden_runs=LEIDEN_RUNS)
    return {_column_of(name): value for name, value in values.items()}


def _column_of(statistic: str) -> str:
    """n and the mean degree are statistics of a realization, as well as settings of a point."""
    return f"measured_{statistic}"


def summarise(realizations: pd.DataFrame, rules: list[str], statistics: list[str]) -> pd.DataFrame:
    """The mean and the standard deviation of each statistic at each point.

    They are empty at a point where a model could not make one of the realizations.
    """
    # This also sorts them: a sum's last digit follows the order of its terms.
    in_order = all_or_none(realizations, POINT)
    columns = {_column_of(name): name for name in statistics}
    values = in_order.melt(id_vars=POINT, value_vars=list(columns), var_name="metric")
    # As categories, the rules and the statistics are sorted in our order and not by the alphabet.
    values["rule"] = pd.Categorical(values["rule"], rules)
    values["metric"] = pd.Categorical(values["metric"].map(columns), statistics)
    groups = values.groupby([*POINT, "metric"], observed=True)["value"]
    summary = groups.agg(value="mean", sd="std", realizations="count").reset_index()
    summary = summary.sort_values(["sweep", "metric", "rule", "n", "mean_degree"])

    notes = {(rule,): _size_note(rule, rows) for rule, rows in in_order.groupby("rule")}
    return sizes.with_notes(summary, ["rule"], notes)


def _size_note(rule: str, realizations: pd.DataFrame) -> str | None:
    """A note on a whole curve, which names the first point that missed its size."""
    notes: list[str | None] = []
    points = realizations.groupby(["sweep", "n", "mean_degree"])
    for (_, n, mean_degree), rows in points:
        where = f"At n = {n:,} and ⟨k⟩ = {mean_degree:g}"
        if rows["note"].notna().any():
            notes.append(f"{where}, {rule} could not make a network.")
        else:
            notes.append(sizes.size_note(rule, rows, where))
    sentences = [note for note in notes if note]
    if not sentences:
        return None
    return f"{rule} missed the size at {len(sentences)} of {len(points)} points. {sentences[0]}"
