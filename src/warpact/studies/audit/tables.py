"""Checks Tables 1 and 2, cell by cell, and what the paper says of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import pandas as pd

from warpact.measures.communities import leidenalg_partitions
from warpact.measures.statistics import measure_all
from warpact.models.catalogue import MODELS
from warpact.network import Network
from warpact.simulation import Ensemble, simulate
from warpact.studies.audit.verdicts import (
    REPRODUCED,
    Check,
    CheckOutcome,
    RunResults,
    Z,
    attempt,
    exceeds,
    hedged,
    near,
    require_realizations,
    rows_of,
    sampling_error,
)
from warpact.studies.paper.published import published
from warpact.support.text import signed

# Half a unit of the last digit that the paper prints. The counts are exact.
PRECISION = {
    "n": 0,
    "m": 0,
    "lcc": 0.0005,
    "mean_degree": 0.005,
    "clustering": 0.005,
    "mean_distance": 0.005,
    "diameter": 0.5,
    "assortativity": 0.005,
    "modularity": 0.005,
}
PAPERS_LEIDEN_RUNS = 100
MODULARITY_CAUSE = (
    "It agrees if the communities found in the simple graph are scored on the multigraph, "
    "though Table 1 scores them on the simple graph."
)
# A model is given these, so in Table 2 they are inputs.
SIZES = ["n", "m", "mean_degree"]
# We rebuilt these networks by trying recipes until Table 1 agreed. Of Bitcoin's, it chose the size.
REBUILT = ["war", "trade", "internet"]
CHOSE_THE_RECIPE = "It agrees, but we chose our recipe to match it."
# A cell of Table 2 that this model matches too says nothing about KR.
PLACEBO = "ER"
PLACEBO_REALIZATIONS = 20

# What the paper says that KR matches, and on which networks it says that KR is too low or too high.
MATCHED = ["lcc", "mean_distance", "diameter"]
MISSED = {
    ("clustering", "< 0"): ["war", "bitcoin", "internet"],
    ("assortativity", "> 0"): ["war", "bitcoin", "internet"],
    ("modularity", "< 0"): ["trade", "bitcoin", "internet"],
}


def spread(seed: int, batch: tuple[int, int], pairs: str) -> pd.DataFrame:
    """The statistics of many realizations of KR, and some of the placebo, at Table 2's sizes."""
    measure = partial(_statistics, seed=seed, pairs=pairs)
    first, stop = batch
    numbers = {"KR": range(first, stop), PLACEBO: range(first, min(stop, PLACEBO_REALIZATIONS))}
    rows = []
    for row, model in product(published("table2").itertuples(), numbers):
        ensemble = Ensemble(MODELS[model], row.n, row.m, seed)
        if numbers[model]:
            rows.append(simulate([ensemble], numbers[model], measure).assign(network=row.network))
    return pd.concat(rows)


def _statistics(network: Network, seed: int, pairs: str) -> dict[str, float]:
    [found] = leidenalg_partitions(network, seed, runs=1)
    return {
        **measure_all(network, pairs=pairs),
        "modularity": found.modularity,
        "modularity_multigraph": network.to_igraph().modularity(found.membership),
    }


def checks(results: RunResults) -> Iterator[Check]:
    for network, statistic, value in _printed_cells("table1"):
        outcome = attempt(_table1_cell, results, network, statistic, value)
        yield Check("table1", (network, statistic), value, outcome)

    for network, statistic, value in _printed_cells("table2"):
        if statistic not in SIZES:
            yield from _checks_of_table2(results, network, statistic, value)

    for network, statistic in product(published("table1")["network"], MATCHED):
        outcome = attempt(_matches, results, network, statistic)
        yield Check("claim.matches", (network, statistic), 0, outcome)

    for (statistic, side), networks in MISSED.items():
        for network in networks:
            outcome = attempt(_misses, results, network, statistic, side)
            yield Check("claim.misses", (network, statistic), side, outcome)


def _checks_of_table2(
    results: RunResults, network: str, statistic: str, value: float
) -> Iterator[Check]:
    def judged(column: str) -> CheckOutcome:
        judge = partial(_table2_cell, results, network, statistic, value, column)
        return attempt(judge, "KR").unless_passed_by(attempt(judge, PLACEBO), PLACEBO)

    outcome = judged(statistic)
    if statistic == "modularity":
        cause = judged("modularity_multigraph")
        yield Check("cause.modularity", (network,), value, cause)
        outcome = outcome.explained(cause, MODULARITY_CAUSE)
    yield Check("table2", (network, statistic), value, outcome)


def _printed_cells(table: str) -> Iterator[tuple[str, str, float]]:
    """The network, the statistic and the value of each cell in one of the paper's tables."""
    for row in published(table).to_dict("records"):
        network = row.pop("network")
        for statistic, value in row.items():
            yield network, statistic, value


def _table1_cell(results: RunResults, network: str, statistic: str, value: float) -> CheckOutcome:
    """Only the modularity has a sampling error, since it is a mean of Leiden runs."""
    results.require_raw_file(network)
    if statistic == "mean_distance":
        results.require("tables.pairs")
    ours = results.statistics_of(network)
    tolerance = PRECISION[statistic]
    if statistic == "modularity":
        require_realizations(ours["leiden_runs"])
        tolerance += sampling_error(ours["modularity_sd"], ours["leiden_runs"], PAPERS_LEIDEN_RUNS)
    outcome = near(value, ours[statistic], tolerance)
    if outcome.verdict == REPRODUCED and (network in REBUILT or statistic in SIZES):
        return outcome.undecided(CHOSE_THE_RECIPE)
    return outcome


def _require_the_papers_table2(results: RunResults, statistic: str) -> None:
    results.require("table2.model", "fig5.options.KR")
    if statistic == "mean_distance":
        results.require("tables.pairs")


def _spread_of(results: RunResults, network: str, column: str, model: str) -> pd.Series:
    values = rows_of(results.table2_spread, network=network, model=model)[column].dropna()
    require_realizations(len(values))
    return values


def _table2_cell(
    results: RunResults, network: str, statistic: str, value: float, our_column: str, model: str
) -> CheckOutcome:
    """The paper's value is of one realization, so it is compared with the spread of ours."""
    _require_the_papers_table2(results, statistic)
    ours = _spread_of(results, network, our_column, model)
    tolerance = PRECISION[statistic] + sampling_error(ours.std(), len(ours), theirs=1)
    gap_from_range = max(ours.min() - value, value - ours.max())
    outside = ", which leaves out the paper's" if gap_from_range > PRECISION[statistic] else ""
    note = f"Ours range from {ours.min():.4g} to {ours.max():.4g}{outside}."
    return near(value, ours.mean(), tolerance).with_note(note)


def _real_value(results: RunResults, network: str, statistic: str) -> float:
    """A statistic of a real network. A stored portrait gives some, and the raw file all."""
    results.require_network(network)
    value = results.statistics_of(network)[statistic]
    if pd.isna(value):
        results.require_raw_file(network)
    return value


def _matches(results: RunResults, network: str, statistic: str) -> CheckOutcome:
    """The paper's own tables show what it means by a match.

    Strictly, our gap may be as large a share of the network's value as their largest in this
    statistic. Generously, it may be twice that.
    """
    _require_the_papers_table2(results, statistic)
    results.require("table2.measure")
    real = _real_value(results, network, statistic)
    require_realizations(len(rows_of(results.fig5, network=network, model="KR")))
    nearest = rows_of(results.table2, network=network)
    if "model" in nearest:
        nearest = rows_of(nearest, model="KR")
    ours = nearest[statistic].item()

    printed = published("table1")[statistic]
    # Both of the paper's values are rounded, unless they are whole numbers.
    rounding = 0 if statistic == "diameter" else 2 * PRECISION[statistic]
    papers_gaps = (published("table2")[statistic] - printed).abs() + rounding
    widest = (papers_gaps / printed).max()
    note = f"KR has {ours:.3g} and the network {real:.3g}. Measured is the relative gap."
    return hedged(abs(ours / real - 1), widest, 2 * widest).with_note(note)


def _misses(results: RunResults, network: str, statistic: str, side: str) -> CheckOutcome:
    """KR's mean, less the network's value, must lie on the side of 0 that the paper says."""
    _require_the_papers_table2(results, statistic)
    real = _real_value(results, network, statistic)
    ours = _spread_of(results, network, statistic, "KR")
    gap = ours.mean() - real
    outcome = exceeds(gap if side == "> 0" else -gap, Z * ours.sem())
    note = f"KR has {signed(ours.mean())} on average, and the network {signed(real)}."
    return replace(outcome, measured=gap).with_note(note)
