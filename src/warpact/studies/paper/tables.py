"""Tables 1 and 2, as CSV, Markdown and LaTeX."""

from typing import Any

import pandas as pd

from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.reports.markup import Table

NOT_AVAILABLE = "not available"
BOUNDED = ["lcc", "clustering", "assortativity", "modularity"]
DISTANCES = ["mean_distance", "diameter"]

Titles = list[tuple[str, str]]


def table1(rows: pd.DataFrame, titles: Titles, leiden_runs: int, pairs: str) -> dict[str, Any]:
    caption = f"Statistics of the real networks. {_footnote(leiden_runs, pairs)}"
    return _formats(_complete(rows, titles), titles, caption, set())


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
    table = _complete(rows, titles)
    far = far_from(table, real, **bold)
    table["bold"] = [" ".join(far.columns[row]) for row in far.to_numpy()]
    caption = (
        f"Statistics of the best of {realizations} {model} realizations for each network, by "
        f"{MEASURE_NAMES[measure]}. Bold: further from Table 1 than {bold['absolute']:g} "
        f"(LCC, ⟨C⟩, r, Q) or {bold['relative']:.0%} (⟨d⟩, diameter). "
        f"{_footnote(leiden_runs, pairs)}"
    )
    columns = [None, *STATISTICS]
    cells = {(row, columns.index(key)) for (row, key), is_far in far.stack().items() if is_far}
    return _formats(table, titles, caption, cells)


def far_from(
    table: pd.DataFrame, real: pd.DataFrame, absolute: float, relative: float
) -> pd.DataFrame:
    """Which cells are far from the real network's, for tables with the same rows."""
    bounded = (table[BOUNDED] - real[BOUNDED]).abs() > absolute
    distances = (table[DISTANCES] - real[DISTANCES]).abs() > relative * real[DISTANCES]
    return bounded.join(distances)


def cells_of(row: dict[str, Any]) -> list[str]:
    if pd.isna(row["n"]):
        return [row["note"]]
    return [label.show(row[key]) if key in row else "" for key, label in STATISTICS.items()]


def _complete(rows: pd.DataFrame, titles: Titles) -> pd.DataFrame:
    """A row for every network, even one that is not available."""
    columns = pd.Index(["network", *STATISTICS]).union(rows.columns, sort=False)
    table = rows.reindex(columns=[*columns.drop("note", errors="ignore"), "note"])
    table = table.set_index("network").reindex([name for name, _ in titles])
    unexplained = table["n"].isna() & table["note"].isna()
    table["note"] = table["note"].astype(object).mask(unexplained, NOT_AVAILABLE)
    return table.rename_axis("network").reset_index()


def _footnote(leiden_runs: int, pairs: str) -> str:
    reading = {
        "all": "over all pairs of nodes, as in the paper: an unreachable pair counts as 0",
        "connected": "over the connected pairs of nodes",
    }
    return f"⟨d⟩ is the mean {reading[pairs]}. Q is the mean of {leiden_runs} Leiden runs."


def _formats(
    table: pd.DataFrame, titles: Titles, caption: str, bold: set[tuple[int, int]]
) -> dict[str, Any]:
    cells = [
        [title, *cells_of(row)]
        for (_, title), row in zip(titles, table.to_dict("records"), strict=True)
    ]
    header = ["Network", *(label.symbol for label in STATISTICS.values())]
    shown = Table(caption, header, cells, bold)
    return {"csv": table, "md": shown.markdown(), "tex": shown.latex()}
