"""`fit` on every network: one job a network, then the tables of all."""

from typing import Any

import pandas as pd

from warpact.inference.fit import fit
from warpact.inference.misses import COMPARED
from warpact.inference.ranking import COLUMNS
from warpact.inference.scores import LEVEL
from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS, STRUCTURE
from warpact.models.catalogue import MODELS
from warpact.network import from_edges
from warpact.reports.fit_tables import starred
from warpact.reports.markup import Table
from warpact.studies.paper.tables import NOT_AVAILABLE, Titles
from warpact.support.errors import UnreachableError
from warpact.support.threads import thread_count

TABLES = {
    "ranking": ["network", "n", "m", "measure", *COLUMNS, "best", "note"],
    "parameters": ["network", "model", "parameter", "estimate", "low", "high"],
    "statistics": ["network", "model", "statistic", "observed", "low", "median", "high", "miss"],
}
BESIDE_THE_NETWORK = ["KR", "SHRINK", "GROW", "MIXED", "GEO"]


def fit_network(
    edges: pd.DataFrame, name: str, seed: int, settings: dict[str, Any], largest_component: bool
) -> dict[str, pd.DataFrame]:
    """The tables of `fit` on a network's simple graph. A model that is left out has a `note`."""
    network = from_edges(edges).simple()
    network = network.largest_component() if largest_component else network
    models, measure = settings["models"], settings.get("measure", STRUCTURE)
    try:
        result = fit(network, **settings, seed=seed, cores=thread_count(len(models)), force=True)
    except UnreachableError as error:
        tables = {"ranking": pd.DataFrame({"model": models, "note": str(error), "best": False})}
    else:
        left_out = pd.DataFrame(result.unreachable.items(), columns=["model", "note"])
        ranking = pd.concat([result.ranking, left_out])
        tables = {
            "ranking": ranking.assign(best=ranking["model"] == result.best),
            "parameters": result.parameters,
            "statistics": result.statistics.rename(columns={"network": "observed"}),
        }
    about = {"network": name, "n": network.n, "m": network.m, "measure": measure}
    return {
        key: tables.get(key, pd.DataFrame()).assign(**about).reindex(columns=columns)
        for key, columns in TABLES.items()
    }


def gather(
    titles: Titles, models: list[str], measure: str, **parts: pd.DataFrame
) -> dict[str, Any]:
    tables = {key: parts[key].reindex(columns=columns) for key, columns in TABLES.items()}
    shown = _scores(tables["ranking"], titles, models, measure)
    return {"csv": tables.pop("ranking"), "md": shown.markdown(), "tex": shown.latex(), **tables}


def beside_the_network(statistics: pd.DataFrame, titles: Titles) -> Table:
    """Each network's statistics, over the medians of KR and of the tuned families."""
    rows, bold = [], set()
    for network, title in titles:
        models = dict(list(statistics[statistics["network"] == network].groupby("model")))
        for i, model in enumerate(name for name in BESIDE_THE_NETWORK if name in models):
            ranges = models[model].set_index("statistic").loc[COMPARED]
            if i == 0:
                rows.append([title, "the network", *_shown(ranges["observed"])])
            bold |= {(len(rows), x) for x, miss in enumerate(ranges["miss"].notna(), 2) if miss}
            rows.append(["", model, *_shown(ranges["median"])])
    header = ["Network", "", *(STATISTICS[key].symbol for key in COMPARED)]
    return Table("", header, rows, bold, text_columns=2)


def _shown(values: pd.Series) -> list[str]:
    return [STATISTICS[str(key)].show(value) for key, value in values.items()]


def _scores(ranking: pd.DataFrame, titles: Titles, models: list[str], measure: str) -> Table:
    cells, bold = [], set()
    for y, (network, title) in enumerate(titles):
        rows = ranking[ranking["network"] == network].set_index("model")
        if rows.empty:
            cells.append([title, NOT_AVAILABLE])
            continue
        rows = rows.loc[models]
        cells.append([title, *map(starred, rows["score"], rows["p_value"])])
        bold |= {(y, x) for x, is_best in enumerate(rows["best"], start=1) if is_best}
    caption = (
        f"The energy score of each model on each network, by {MEASURE_NAMES[measure]}; lower is "
        "better. Bold: the best model, which is the simplest that is not clearly beaten. "
        f"*: not rejected (p > {LEVEL}). A dash: out of reach."
    )
    if baselines := [model for model in models if MODELS[model].borrows]:
        caption += f" The baselines ({', '.join(baselines)}) borrow from the network."
    return Table(caption, ["Network", *models], cells, bold)
