"""All models, the stronger rivals among them, against every network."""

from typing import Any

import pandas as pd

from warpact.datasets.bundled import BUNDLED
from warpact.inference.ranking import COLUMNS, LEVEL, p_value, rank, starred
from warpact.measures.catalogue import MEASURE_NAMES
from warpact.models.catalogue import MODELS
from warpact.network import as_network, from_edges, without_self_edges
from warpact.reports.markup import Table
from warpact.simulation import DISTANCE_COLUMNS, Ensemble, all_or_none, distances_from
from warpact.studies.paper.tables import NOT_AVAILABLE, Titles
from warpact.support.optional import graph_tool


def bundled_edges(name: str) -> pd.DataFrame:
    """As `warpact fit` would take it: a simple graph without isolated nodes."""
    if name.startswith("nx_"):
        import networkx

        network = as_network(getattr(networkx, BUNDLED[name][1])())
    else:
        graph = graph_tool().collection.data[BUNDLED[name][1]]
        network = without_self_edges(graph.num_vertices(), graph.get_edges())
    return pd.DataFrame(network.simple().without_isolated().edges, columns=["source", "target"])


def simulate(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    models: list[str],
    measure: str,
    pool: int,
) -> pd.DataFrame:
    """The first batch has a `pool` of realizations, which may reach past it, to give p-values."""
    real, tables = from_edges(edges), []
    for model in models:
        ensemble = Ensemble.like(real, MODELS[model], seed)
        rows = distances_from(real, [ensemble], range(*batch))
        if pool and rows["note"].isna().all():
            rows["p_value"] = p_value(real, list(map(ensemble.draw, range(pool))), measure)
        tables.append(rows)
    columns = [*DISTANCE_COLUMNS, "p_value"]
    return pd.concat(tables).reindex(columns=columns).assign(network=name, n=real.n, m=real.m)


def table(
    realizations: pd.DataFrame, titles: Titles, models: list[str], measure: str
) -> dict[str, Any]:
    rankings, cells, bold = [], [], set()
    for y, (network, title) in enumerate(titles):
        if network not in set(realizations.get("network", [])):
            cells.append([title, NOT_AVAILABLE])
            continue
        rows = all_or_none(realizations[realizations["network"] == network], ["model"])
        ranking = pd.concat([rank(rows, measure), rows.dropna(subset="note")[["model", "note"]]])
        n, m = rows[["n", "m"]].max()
        rankings.append(ranking.assign(network=network, n=n, m=m, measure=measure))
        ranking = ranking.set_index("model").loc[models]
        cells.append([title, *map(starred, ranking["mean"], ranking["p_value"])])
        bold |= {(y, x) for x, place in enumerate(ranking["rank"], start=1) if place == 1}
    caption = (
        f"The mean {MEASURE_NAMES[measure]} of each model from each network. Bold: the nearest of "
        "the models given only n and m, and of those given more (REWIRE, SBM), with their ties. "
        f"*: not ruled out as the source of the network (p > {LEVEL}). A dash: out of reach."
    )
    shown = Table(caption, ["Network", *models], cells, bold)
    tidy = pd.concat([pd.DataFrame(), *rankings]).reindex(
        columns=["network", "n", "m", "measure", *COLUMNS, "note"]
    )
    return {"csv": tidy, "md": shown.markdown(), "tex": shown.latex()}
