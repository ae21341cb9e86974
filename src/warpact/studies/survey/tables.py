"""Gathers the fits of the survey's networks into its tables."""

import pandas as pd

from warpact.studies.rivals import TABLES
from warpact.support.errors import WarpactError

ABOUT = ["network", "domain", "group"]
RANKING = [
    *["n", "m", "model", "score", "rank", "p_value", "best"],
    *["probability", "misfit", "beaten_by", "note"],
]


def gather(about: dict[str, list[str]], **parts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """`about` has the name, the domain and the group for the key of each network."""
    if parts["ranking"].empty:
        raise WarpactError("none of the survey's networks is available")
    labels = pd.DataFrame.from_dict(about, "index", columns=ABOUT)
    return {
        key: parts[key].rename(columns={"network": "key"}).join(labels, on="key")[columns]
        for key, columns in (TABLES | {"ranking": [*ABOUT, *RANKING]}).items()
    }
