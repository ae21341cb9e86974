"""Tables 1 and 2, cell by cell."""

from collections.abc import Iterator

from warpact.measures.catalogue import STATISTICS
from warpact.studies.audit.run import Row, Run, attempt
from warpact.studies.audit.verdicts import Outcome, near, require_realizations, sampling_error
from warpact.studies.paper.published import published

# Half a unit of the last digit printed.
ROUNDING = dict.fromkeys(STATISTICS, 0.005) | {"n": 0, "m": 0, "diameter": 0.5, "lcc": 0.0005}
LEIDEN_RUNS = 100
Q_CAUSE = (
    "It agrees if the communities found in the simple graph are scored on the multigraph, "
    "though Table 1 scores them on the simple graph."
)


def rows(run: Run) -> Iterator[Row]:
    for network, key, value in _cells("table1"):
        yield Row("table1", (network, key), value, attempt(_real, run, network, key, value))
    for network, key, value in _cells("table2"):
        outcome = attempt(_drawn, run, network, key, value, key)
        if key == "modularity":
            cause = attempt(_drawn, run, network, key, value, "modularity_multigraph")
            yield Row("cause.modularity", (network,), value, cause)
            outcome = outcome.explained(cause, Q_CAUSE)
        yield Row("table2", (network, key), value, outcome)


def _cells(table: str) -> Iterator[tuple[str, str, float]]:
    for row in published(table).to_dict("records"):
        network = row.pop("network")
        yield from ((network, key, value) for key, value in row.items())


def _real(run: Run, network: str, key: str, value: float) -> Outcome:
    row, tolerance = run.real(network), ROUNDING[key]
    if key == "mean_distance":
        run.require("tables.pairs")
    if key == "modularity":
        require_realizations(row["leiden_runs"])
        tolerance += sampling_error(row["modularity_sd"], row["leiden_runs"], LEIDEN_RUNS)
    return near(value, row[key], tolerance)


def _drawn(run: Run, network: str, key: str, value: float, column: str) -> Outcome:
    """The paper's value is of one realization, so it must lie within the spread of ours."""
    run.require("table2.model", "fig5.options.KR", *["tables.pairs"] * (key == "mean_distance"))
    ours = run.table2_spread.loc[run.table2_spread["network"] == network, column].dropna()
    require_realizations(len(ours))
    outcome = near(value, ours.mean(), ROUNDING[key] + sampling_error(ours.std(), len(ours), 1))
    return outcome.with_note(f"Ours range from {ours.min():.4g} to {ours.max():.4g}.")
