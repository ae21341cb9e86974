"""Gathers the fits of the survey's networks, and of the simulated ones, into its tables."""

import pandas as pd

from warpact.models.catalogue import MODELS
from warpact.studies.rivals import TABLES
from warpact.support.errors import WarpactError

ABOUT = ["network", "domain", "group"]
RANKING = ["n", "m", "model", "score", "rank", "p_value", "best", "family", "beaten_by", "note"]


def gather(
    about: dict[str, list[str]],
    ranking: pd.DataFrame,
    parameters: pd.DataFrame,
    statistics: pd.DataFrame,
    simulated: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """`about` has the name, the domain and the group for the key of each network."""
    if ranking.empty:
        raise WarpactError("none of the survey's networks is available")
    labels = pd.DataFrame.from_dict(about, "index", columns=ABOUT)

    def labelled(table: pd.DataFrame) -> pd.DataFrame:
        table = table.rename(columns={"network": "key"}).join(labels, on="key")
        return table.assign(family=table["model"].map(lambda model: MODELS[model].family))

    # The key of a simulated network is simulated.<family>.<number>.<key of the real one>.
    simulated = simulated.reindex(columns=TABLES["ranking"])
    parts = pd.DataFrame(
        [key.split(".", 3)[1:] for key in simulated["network"]],
        columns=["true_family", "number", "network"],
    )
    simulated = labelled(simulated.assign(**parts)).rename(columns={"network": "size_of"})
    return {
        "ranking": labelled(ranking)[[*ABOUT, *RANKING]],
        "parameters": labelled(parameters)[TABLES["parameters"]],
        "statistics": labelled(statistics)[TABLES["statistics"]],
        "simulated": simulated[["size_of", "number", "true_family", *RANKING]],
    }
