"""Tables 1 and 2: each network's row, and then the whole as CSV, Markdown and LaTeX."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from warpact.datasets.portraits import real_network
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.measures.communities import leidenalg_modularities
from warpact.measures.statistics import measure_all
from warpact.network import Network
from warpact.network.portrait_only import PortraitOnly, UnknownEdgesError
from warpact.own_models import Definitions, model_named
from warpact.reports.markup import Prose, Reference, Table
from warpact.simulation import Ensemble
from warpact.studies.paper.sizes import with_size_note
from warpact.support.text import listed

TABLE1 = Reference("tab:table1", 1)
TABLE2 = Reference("tab:table2", 2)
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
    real: pd.DataFrame | dict[str, Any],
    name: str,
    missing_files: list[str],
    seed: int,
    leiden_runs: int,
    pairs: str,
) -> pd.DataFrame:
    """The statistics of a real network. If its raw files are missing, `real` is its portrait."""
    network = real_network(real)
    if not isinstance(network, PortraitOnly):
        return pd.DataFrame([{"network": name, **_statistics(network, seed, leiden_runs, pairs)}])
    row: dict[str, Any] = {"network": name}
    for statistic in STATISTICS:
        with suppress(UnknownEdgesError):
            row |= measure_all(network, [statistic], pairs=pairs, seed=seed, leiden_runs=1)
    row["note"] = f"from a stored portrait, since {' or '.join(missing_files)} is missing"
    return pd.DataFrame([row])


def table2_row(
    real: pd.DataFrame | dict[str, Any],
    realizations: pd.DataFrame,
    name: str,
    seed: int,
    model: str,
    measure: str,
    options: dict[str, dict[str, Any]],
    definitions: Definitions,
    leiden_runs: int,
    pairs: str,
) -> pd.DataFrame:
    """The statistics of the realization in Fig 5 that is nearest to the real network."""
    labels = {"network": name, "model": model}
    of_model = realizations[realizations["model"] == model]
    if of_model["note"].notna().any():
        return pd.DataFrame([{**labels, "note": f"out of reach of {model}"}])
    if of_model[measure].isna().any():
        return pd.DataFrame([{**labels, "note": f"{measure} needs the network's raw file"}])
    nearest = of_model.sort_values([measure, "realization"]).iloc[0]

    # Fig 5 stores no networks, but a realization's number is enough to draw it again.
    declared = model_named(model, definitions)
    ensemble = Ensemble.like(real_network(real), declared, seed, **options.get(model, {}))
    realization = int(nearest["realization"])
    network = ensemble.draw(realization)
    row = {
        **labels,
        **_statistics(network, seed, leiden_runs, pairs),
        "realization": realization,
        measure: nearest[measure],
    }
    return with_size_note(pd.DataFrame([row]), ensemble, network)


def _statistics(network: Network, seed: int, leiden_runs: int, pairs: str) -> dict[str, Any]:
    """Every declared statistic, and the spread of the modularity, which the audit needs."""
    q_of_runs = pd.Series(leidenalg_modularities(network, seed, leiden_runs))
    others = [name for name in STATISTICS if name != "modularity"]
    return {
        **measure_all(network, others, pairs=pairs),
        "modularity": q_of_runs.mean(),
        # If all runs agree, rounding gives 0 in place of an error in the last bit.
        "modularity_sd": round(q_of_runs.std(), 9),
        "leiden_runs": leiden_runs,
    }


def table1(rows: pd.DataFrame, titles: Titles, leiden_runs: int, pairs: str) -> dict[str, Any]:
    table = _with_every_network(rows, titles, ["network"])
    caption = f"Statistics of the real networks. {_footnote(leiden_runs, pairs)}"
    remarks = []
    for row in _from_portraits(table).itertuples():
        remarks.append(f"{dict(titles)[row.network]}: {row.note}.")
    if remarks:
        remarks.append("The empty cells need the edges, which a portrait does not give.")
    shown = shown_table(table, titles, caption, note=" ".join(remarks))
    return {"csv": table, "md": shown.markdown(), "tex": shown.latex(TABLE1.label)}


def table2(
    rows: pd.DataFrame,
    real: pd.DataFrame,
    titles: Titles,
    realizations: int,
    models: dict[str, str],
    measure: str,
    bold: dict[str, float],
    leiden_runs: int,
    pairs: str,
) -> dict[str, Any]:
    """`real` is Table 1, and `models` has the words for each model, with its parameters.

    The column `bold` lists the statistics that are far from Table 1.
    """
    has_several = len(models) > 1
    table = _with_every_network(rows, titles, ["network", "model"])
    if has_several:
        which = "realizations of each model"
    else:
        [description] = models.values()
        which = f"{description} realizations"
        table = table.drop(columns="model")
    beside = real.set_index("network").reindex(table["network"]).reset_index()
    is_far = _far_from(table, beside, bold["absolute"], bold["relative"])
    table["bold"] = [" ".join(is_far.columns[flags]) for flags in is_far.to_numpy()]

    caption: list[str | Reference] = [
        f"Statistics of the best of {realizations} {which} for each network, by "
        f"{MEASURE_NAMES[measure]}. Bold: further from ",
        TABLE1,
        f" than {bold['absolute']:g} (LCC, ⟨C⟩, r, Q) or {bold['relative']:.0%} (⟨d⟩, diameter). "
        f"{_footnote(leiden_runs, pairs)}",
    ]
    shown = shown_table(table, titles, caption, _note_of_table2(table, real, titles), models)
    return {"csv": table, "md": shown.markdown(), "tex": shown.latex(TABLE2.label)}


def _note_of_table2(table: pd.DataFrame, real: pd.DataFrame, titles: Titles) -> Prose:
    parts: list[str | Reference] = []
    from_portraits = [dict(titles)[name] for name in _from_portraits(real)["network"]]
    if from_portraits:
        parts += [
            f"Realizations were compared with the stored portraits of {listed(from_portraits)}. "
            "A cell cannot be bold where ",
            TABLE1,
            " is empty. ",
        ]
    if "size_note" in table:
        parts.append(" ".join(table["size_note"].dropna()))
    return parts


def _from_portraits(table1: pd.DataFrame) -> pd.DataFrame:
    """Only those rows of Table 1 have both numbers and a note."""
    return table1[table1["n"].notna() & table1["note"].notna()]


def _with_every_network(rows: pd.DataFrame, titles: Titles, labels: list[str]) -> pd.DataFrame:
    """The rows of every network, in the config's order. A row with no numbers has a `note`."""
    leading = [*labels, *STATISTICS]
    others = [column for column in rows.columns if column not in [*leading, "note"]]
    table = rows.reindex(columns=[*leading, *others, "note"]).astype({"network": str})

    networks = pd.DataFrame({"network": [name for name, _ in titles]})
    table = networks.merge(table, how="left")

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


def shown_table(
    table: pd.DataFrame,
    titles: Titles,
    caption: Prose = "",
    note: Prose = "",
    models: Mapping[str, str] | None = None,
) -> Table:
    """Table 1 or 2 for readers, from the rows of its CSV file. `models` has their descriptions."""
    words = {"network": dict(titles), "model": models or {}}
    labels = [label for label in words if label in table]
    keys = [*labels, *STATISTICS]
    rows: list[list[str]] = []
    bold = set()
    for record in table.fillna({"bold": "", "model": ""}).to_dict("records"):
        for key in record.get("bold", "").split():
            bold.add((len(rows), keys.index(key)))
        names = [words[label].get(record[label], record[label]) for label in labels]
        rows.append([*names, *cells_of(record)])
    header = [*(label.capitalize() for label in labels), *symbols()]
    return Table(caption, header, rows, bold, text_columns=len(labels), note=note)


def symbols() -> list[str]:
    return [statistic.symbol for statistic in STATISTICS.values()]


def cells_of(record: Mapping[str, Any]) -> list[str]:
    """A network's statistics as text or, if it has none, its note alone."""
    if pd.isna(record["n"]):
        return [record["note"]]
    is_from_portrait = pd.notna(record.get("note"))
    cells = []
    for key, statistic in STATISTICS.items():
        # The paper's rows lack any statistic that has been declared since.
        is_unknown = key not in record or (is_from_portrait and pd.isna(record[key]))
        cells.append("" if is_unknown else statistic.show(record[key]))
    return cells
