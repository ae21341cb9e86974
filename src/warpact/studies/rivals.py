"""`fit` on every network: one job a network, then the tables of all."""

from collections import Counter
from typing import Any, NamedTuple

import pandas as pd

from warpact.inference.checks import COMPARED
from warpact.inference.fit import fit
from warpact.inference.ranking import COLUMNS, LEVEL
from warpact.measures.catalogue import STATISTICS, STRUCTURE
from warpact.models.catalogue import MODELS
from warpact.network import Network, from_edges
from warpact.own_models import Definitions, arguments_of_fit
from warpact.reports.fit_tables import meaning, shown_column, starred
from warpact.reports.markup import Table
from warpact.studies.paper.tables import NOT_AVAILABLE, Titles
from warpact.support.errors import UnreachableError
from warpact.support.threads import thread_count

# The tables of a fit, with their columns. `network` holds the network's name in each.
TABLES = {
    "ranking": ["network", "n", "m", "measure", *COLUMNS, "best", "note"],
    "parameters": ["network", "model", "parameter", "estimate", "low", "high", "at_end"],
    "summaries": ["network", "model", "summary", "observed", "mean", "z", "gap"],
    "statistics": ["network", "model", "statistic", "observed", "low", "median", "high", "miss"],
}


def fit_network(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    settings: dict[str, Any],
    definitions: Definitions,
    largest_component: bool,
) -> dict[str, pd.DataFrame]:
    """The tables of `fit` on a network's simple graph. A model that is left out has a `note`."""
    network = from_edges(edges).simple()
    if largest_component:
        network = network.largest_component()
    fitted = _fitted_tables(network, seed, settings, definitions)

    measure = settings.get("measure", STRUCTURE)
    tables = {}
    for key, columns in TABLES.items():
        table = fitted.get(key, pd.DataFrame())
        labelled = table.assign(network=name, n=network.n, m=network.m, measure=measure)
        tables[key] = labelled.reindex(columns=columns)
    return tables


def _fitted_tables(
    network: Network, seed: int, settings: dict[str, Any], definitions: Definitions
) -> dict[str, pd.DataFrame]:
    """If no model reaches the network's size, there is only a ranking, which says so."""
    models = settings["models"]
    arguments = settings | arguments_of_fit(models, definitions)
    try:
        result = fit(network, **arguments, seed=seed, cores=thread_count(len(models)), force=True)
    except UnreachableError as error:
        return {"ranking": pd.DataFrame({"model": models, "note": str(error), "best": False})}

    left_out = pd.DataFrame(result.unreachable.items(), columns=["model", "note"])
    ranking = pd.concat([result.ranking, left_out])
    ranking["best"] = ranking["model"] == result.best
    # In a fit, the column `network` holds the network's values. Here it is needed for its name.
    renamed = {"network": "observed"}
    return {
        "ranking": ranking,
        "parameters": result.parameters,
        "summaries": result.summaries.rename(columns=renamed),
        "statistics": result.statistics.rename(columns=renamed),
    }


def gather(
    titles: Titles, models: dict[str, str], measure: str, **parts: pd.DataFrame
) -> dict[str, Any]:
    """Each of TABLES for all networks together, and the ranking also as Markdown and LaTeX.

    `models` has the words for each model, with any parameters that the config fixes.
    """
    # With no network at all, a part has no columns either.
    tables = {key: parts[key].reindex(columns=columns) for key, columns in TABLES.items()}
    ranking = tables.pop("ranking")
    shown = _scores_table(ranking, titles, models, measure)
    return {"csv": ranking, "md": shown.markdown(), "tex": shown.latex("tab:rivals"), **tables}


def _scores_table(
    ranking: pd.DataFrame, titles: Titles, models: dict[str, str], measure: str
) -> Table:
    """A row for each network, and a column for each model."""
    rows: list[list[str]] = []
    bold = set()
    for network, title in titles:
        fits = ranking[ranking["network"] == network].set_index("model")
        if fits.empty:
            rows.append([title, NOT_AVAILABLE])
            continue
        row = [title]
        for model in models:
            fitted = fits.loc[model]
            if fitted["best"]:
                bold.add((len(rows), len(row)))
            row.append(starred(fitted[shown_column(measure)], fitted["p_value"]))
        rows.append(row)

    caption = (
        f"{meaning(measure)} Bold: the best model. *: not rejected (p > {LEVEL}). "
        "A dash: out of reach."
    )
    null_models = [model for model in models if model in MODELS and MODELS[model].is_null_model]
    if null_models:
        caption += f" The null models ({', '.join(null_models)}) keep part of the network."
    for model, words in models.items():
        if words != model:
            caption += f" {model} stands for {words}."
    return Table(caption, ["Network", *models], rows, bold)


class RivalsTally(NamedTuple):
    """What the rivals say of the paper's rule."""

    networks: int  # those that have a best model
    rejected: int  # those on which even the best is rejected
    has_kr: bool  # whether KR was fitted to any
    kr_wins: int


def tally(ranking: pd.DataFrame) -> RivalsTally:
    contenders = _contenders(ranking)
    winners = _winners(ranking)
    return RivalsTally(
        networks=len(winners),
        rejected=int((winners["p_value"] <= LEVEL).sum()),
        has_kr="KR" in set(contenders["model"]),
        kr_wins=int((winners["model"] == "KR").sum()),
    )


def wins_table(ranking: pd.DataFrame) -> Table:
    """On how many networks each model is best, the most frequent first."""
    wins = Counter(sorted(_winners(ranking)["model"]))
    rows = []
    for model, count in wins.most_common():
        title = MODELS[model].title if model in MODELS else "your own"
        rows.append([model, title, str(count)])
    return Table("", ["Best model", "", "Networks"], rows, text_columns=2)


def _contenders(ranking: pd.DataFrame) -> pd.DataFrame:
    """The rows of the models that reached a network's size, without the baselines."""
    return ranking[ranking["kind"].isin(["size", "tuned"])]


def _winners(ranking: pd.DataFrame) -> pd.DataFrame:
    contenders = _contenders(ranking)
    return contenders.loc[contenders["best"].astype(bool)]


def beside_the_network(ranking: pd.DataFrame, statistics: pd.DataFrame, titles: Titles) -> Table:
    """Each network's statistics, over the medians of its best model and of KR.

    A median is bold if the network's value lies outside the model's range.
    """
    labels = ["Network", ""]
    rows = []
    bold = set()
    for network, title in titles:
        ranges_of = _ranges_of_best_and_kr(ranking, statistics, network)
        if not ranges_of:
            continue
        # Every model's rows repeat the network's own values.
        any_ranges = next(iter(ranges_of.values()))
        rows.append([title, "the network", *_shown(any_ranges["observed"])])
        for model, ranges in ranges_of.items():
            for column, is_missed in enumerate(ranges["miss"].notna(), start=len(labels)):
                if is_missed:
                    bold.add((len(rows), column))
            rows.append(["", model, *_shown(ranges["median"])])
    symbols = [STATISTICS[key].symbol for key in COMPARED]
    return Table("", [*labels, *symbols], rows, bold, text_columns=len(labels))


def _ranges_of_best_and_kr(
    ranking: pd.DataFrame, statistics: pd.DataFrame, network: str
) -> dict[str, pd.DataFrame]:
    """For each of the two that was fitted to the network, a row for each compared statistic."""
    best = ranking.loc[(ranking["network"] == network) & ranking["best"], "model"]
    of_network = statistics[statistics["network"] == network]
    ranges_of = {}
    for model in [*best, "KR"]:
        of_model = of_network[of_network["model"] == model]
        if not of_model.empty:
            ranges_of[model] = of_model.set_index("statistic").loc[COMPARED]
    return ranges_of


def _shown(values: pd.Series) -> list[str]:
    return [STATISTICS[str(key)].show(value) for key, value in values.items()]
