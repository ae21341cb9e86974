"""Tables 1 and 2: each network's row, and then the whole as CSV, Markdown and LaTeX."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.measures.communities import modularities
from warpact.measures.statistics import measure_all
from warpact.models.catalogue import MODELS
from warpact.network import Network, from_edges
from warpact.reports.markup import Table
from warpact.simulation import Ensemble

NOT_AVAILABLE = "not available"
# These lie between −1 and 1, so a gap from the real network is judged by its absolute size.
BOUNDED = ["lcc", "clustering", "assortativity", "modularity"]
# A gap in these is judged relative to the real network's value.
UNBOUNDED = ["mean_distance", "diameter"]
# What ⟨d⟩ is the mean over, for each value of the setting `pairs`.
PAIRS = {
    "all": "all pairs of nodes, as in the paper: an unreachable pair counts as 0",
    "connected": "the connected pairs of nodes",
}

# Each network's name and title, in the config's order.
Titles = list[tuple[str, str]]


def table1_row(
    edges: pd.DataFrame, name: str, seed: int, leiden_runs: int, pairs: str
) -> pd.DataFrame:
    """The statistics of a real network."""
    statistics = _statistics(from_edges(edges), seed, leiden_runs, pairs)
    return pd.DataFrame([{"network": name, **statistics}])


def table2_row(
    edges: pd.DataFrame,
    realizations: pd.DataFrame,
    name: str,
    seed: int,
    model: str,
    measure: str,
    options: dict[str, dict[str, Any]],
    leiden_runs: int,
    pairs: str,
) -> pd.DataFrame:
    """The statistics of the realization in Fig 5 that is nearest to the real network."""
    of_model = realizations[realizations["model"] == model]
    if of_model["note"].notna().any():
        return pd.DataFrame([{"network": name, "note": f"out of reach of {model}"}])
    nearest = of_model.sort_values([measure, "realization"]).iloc[0]

    # Fig 5 stores no networks, but a realization's number is enough to draw it again.
    ensemble = Ensemble.like(from_edges(edges), MODELS[model], seed, **options.get(model, {}))
    network = ensemble.draw(nearest["realization"])
    row = {
        "network": name,
        **_statistics(network, seed, leiden_runs, pairs),
        "realization": nearest["realization"],
        measure: nearest[measure],
    }
    return pd.DataFrame([row])


def _statistics(network: Network, seed: int, leiden_runs: int, pairs: str) -> dict[str, Any]:
    """Every declared statistic, and the spread of the modularity, which the audit needs."""
    q_of_runs = pd.Series(modularities(network, seed, leiden_runs))
    return {
        **measure_all(network, pairs=pairs),
        "modularity": q_of_runs.mean(),
        # If all runs agree, rounding gives 0 in place of an error in the last bit.
        "modularity_sd": round(q_of_runs.std(), 9),
        "leiden_runs": leiden_runs,
    }


def table1(rows: pd.DataFrame, titles: Titles, leiden_runs: int, pairs: str) -> dict[str, Any]:
    table = _with_every_network(rows, titles)
    caption = f"Statistics of the real networks. {_footnote(leiden_runs, pairs)}"
    return _in_three_formats(table, titles, caption)


def table2(
    rows: pd.DataFrame,
    real: pd.DataFrame,
    titles: Titles,
    realizations: int,
    model: str,
    measure: str,
    bold: dict[str, float],
    leiden_runs: int,
    pairs: str,
) -> dict[str, Any]:
    """`real` is Table 1. The column `bold` lists the statistics that are far from it."""
    table = _with_every_network(rows, titles)
    is_far = _far_from(table, real, bold["absolute"], bold["relative"])
    table["bold"] = [" ".join(is_far.columns[flags]) for flags in is_far.to_numpy()]
    caption = (
        f"Statistics of the best of {realizations} {model} realizations for each network, by "
        f"{MEASURE_NAMES[measure]}. Bold: further from Table 1 than {bold['absolute']:g} "
        f"(LCC, ⟨C⟩, r, Q) or {bold['relative']:.0%} (⟨d⟩, diameter). "
        f"{_footnote(leiden_runs, pairs)}"
    )
    return _in_three_formats(table, titles, caption)


def _with_every_network(rows: pd.DataFrame, titles: Titles) -> pd.DataFrame:
    """A row for every network, in the config's order. One without numbers has a `note`."""
    leading = ["network", *STATISTICS]
    others = [column for column in rows.columns if column not in [*leading, "note"]]
    table = rows.reindex(columns=[*leading, *others, "note"])

    names = pd.Index([name for name, _ in titles], name="network")
    table = table.set_index("network").reindex(names).reset_index()

    is_unexplained = table["n"].isna() & table["note"].isna()
    table["note"] = table["note"].astype(object).mask(is_unexplained, NOT_AVAILABLE)
    return table


def _far_from(
    table: pd.DataFrame, real: pd.DataFrame, absolute: float, relative: float
) -> pd.DataFrame:
    """Which cells are far from the real network's, for two tables with the same rows."""
    bounded = (table[BOUNDED] - real[BOUNDED]).abs() > absolute
    unbounded = (table[UNBOUNDED] - real[UNBOUNDED]).abs() > relative * real[UNBOUNDED]
    return bounded.join(unbounded)


def _footnote(leiden_runs: int, pairs: str) -> str:
    return f"⟨d⟩ is the mean over {PAIRS[pairs]}. Q is the mean of {leiden_runs} Leiden runs."


def _in_three_formats(table: pd.DataFrame, titles: Titles, caption: str) -> dict[str, Any]:
    shown = shown_table(table, titles, caption)
    return {"csv": table, "md": shown.markdown(), "tex": shown.latex()}


def shown_table(table: pd.DataFrame, titles: Titles, caption: str = "") -> Table:
    """Table 1 or 2 for readers, from the rows of its CSV file."""
    title_of = dict(titles)
    keys = ["network", *STATISTICS]
    rows: list[list[str]] = []
    bold = set()
    for record in table.fillna({"bold": ""}).to_dict("records"):
        for key in record.get("bold", "").split():
            bold.add((len(rows), keys.index(key)))
        rows.append([title_of[record["network"]], *cells_of(record)])
    return Table(caption, ["Network", *symbols()], rows, bold)


def symbols() -> list[str]:
    return [statistic.symbol for statistic in STATISTICS.values()]


def cells_of(record: Mapping[str, Any]) -> list[str]:
    """A network's statistics as text or, if it has none, its note alone."""
    if pd.isna(record["n"]):
        return [record["note"]]
    # The paper's rows lack any statistic that has been declared since.
    return [
        statistic.show(record[key]) if key in record else ""
        for key, statistic in STATISTICS.items()
    ]
