"""`fit` on every network: one job a network, then the tables of all."""

from typing import Any

import pandas as pd

from warpact.inference.checks import COMPARED
from warpact.inference.fit import fit
from warpact.inference.ranking import COLUMNS, LEVEL
from warpact.measures.catalogue import STATISTICS, STRUCTURE
from warpact.models.catalogue import MODELS
from warpact.network import from_edges
from warpact.reports.fit_tables import meaning, shown_column, starred
from warpact.reports.markup import Table
from warpact.studies.paper.tables import NOT_AVAILABLE, Titles
from warpact.support.errors import UnreachableError
from warpact.support.text import counted, listed
from warpact.support.threads import thread_count

TABLES = {
    "ranking": ["network", "n", "m", "measure", *COLUMNS, "best", "note"],
    "parameters": ["network", "model", "parameter", "estimate", "low", "high", "at_end"],
    "summaries": ["network", "model", "summary", "observed", "mean", "z", "gap"],
    "statistics": ["network", "model", "statistic", "observed", "low", "median", "high", "miss"],
}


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
            **{
                key: getattr(result, key).rename(columns={"network": "observed"})
                for key in ("summaries", "statistics")
            },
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


def conclusion(ranking: pd.DataFrame) -> str:
    """What the rivals say of the paper's rule."""
    models = ranking[ranking["kind"].isin(["size", "tuned"])]
    if models.empty:
        return "No model reached the size of any network."
    best = models[models["best"]]
    wins = best["model"].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    networks = counted(len(best), "real network")
    words = f"The best model is {listed([f'{model} on {count}' for model, count in wins.items()])}."
    if "KR" in set(models["model"]):
        words = (
            f"Among these rivals, KR is best on {wins.get('KR', 'none')} of the {networks}. {words}"
        )
    return (
        f"{words} Even the best is rejected on {(best['p_value'] <= LEVEL).sum()} of {len(best)}."
    )


def beside_the_network(ranking: pd.DataFrame, statistics: pd.DataFrame, titles: Titles) -> Table:
    """Each network's statistics, over the medians of its best model and of KR."""
    rows, bold = [], set()
    for network, title in titles:
        models = dict(list(statistics[statistics["network"] == network].groupby("model")))
        best = ranking.loc[(ranking["network"] == network) & ranking["best"], "model"]
        for i, model in enumerate(name for name in dict.fromkeys([*best, "KR"]) if name in models):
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
        cells.append([title, *map(starred, rows[shown_column(measure)], rows["p_value"])])
        bold |= {(y, x) for x, is_best in enumerate(rows["best"], start=1) if is_best}
    caption = f"{meaning(measure)} Bold: the best model. *: not rejected (p > {LEVEL}). "
    caption += "A dash: out of reach."
    if baselines := [model for model in models if MODELS[model].borrows]:
        caption += f" The baselines ({', '.join(baselines)}) borrow from the network."
    return Table(caption, ["Network", *models], cells, bold)
