"""Checks Tables 1 and 2, cell by cell."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from warpact.measures.communities import communities
from warpact.measures.statistics import measure_all
from warpact.models.catalogue import MODELS
from warpact.network import Network
from warpact.simulation import Ensemble, simulate
from warpact.studies.audit.verdicts import (
    Check,
    CheckOutcome,
    RunResults,
    attempt,
    near,
    require_realizations,
    sampling_error,
)
from warpact.studies.paper.published import published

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


def spread(
    seed: int, batch: tuple[int, int], model: str, options: dict[str, Any], pairs: str
) -> pd.DataFrame:
    """The statistics of many realizations at each n and m of the paper's Table 2."""
    measure = partial(_statistics, seed=seed, pairs=pairs)
    tables = []
    for row in published("table2").itertuples():
        ensemble = Ensemble(MODELS[model], row.n, row.m, seed, options.get(model, {}))
        realizations = simulate([ensemble], range(*batch), measure)
        tables.append(realizations.assign(network=row.network))
    return pd.concat(tables)


def _statistics(network: Network, seed: int, pairs: str) -> dict[str, float]:
    [found] = communities(network, seed, runs=1)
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
        judge = partial(_table2_cell, results, network, statistic, value)
        outcome = attempt(judge, statistic)
        if statistic == "modularity":
            cause = attempt(judge, "modularity_multigraph")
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
    results.require_network(network)
    if statistic == "mean_distance":
        results.require("tables.pairs")
    ours = results.statistics_of(network)
    tolerance = PRECISION[statistic]
    if statistic == "modularity":
        require_realizations(ours["leiden_runs"])
        tolerance += sampling_error(ours["modularity_sd"], ours["leiden_runs"], PAPERS_LEIDEN_RUNS)
    return near(value, ours[statistic], tolerance)


def _table2_cell(
    results: RunResults, network: str, statistic: str, value: float, our_column: str
) -> CheckOutcome:
    """The paper's value is of one realization, so it must lie within the spread of ours."""
    required = ["table2.model", "fig5.options.KR"]
    if statistic == "mean_distance":
        required.append("tables.pairs")
    results.require(*required)

    draws = results.table2_spread
    ours = draws.loc[draws["network"] == network, our_column].dropna()
    require_realizations(len(ours))
    tolerance = PRECISION[statistic] + sampling_error(ours.std(), len(ours), theirs=1)
    outcome = near(value, ours.mean(), tolerance)
    return outcome.with_note(f"Ours range from {ours.min():.4g} to {ours.max():.4g}.")
