"""The table of models by score, and the one that it names as best."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import stats

from warpact.inference.scores import LEVEL, Sample

COLUMNS = [
    *["model", "kind", "rank", "mean", "ci_low", "ci_high", "p_value"],
    *["score", "tuned", "beaten_by"],
]
GROUPS = {False: "Models", True: "Baselines, which borrow from the network"}


def rank(
    samples: Mapping[str, Sample], kinds: Mapping[str, str], p_values: Mapping[str, float]
) -> pd.DataFrame:
    """A row for each model, the best score first. The baselines are ranked apart."""
    order, rows = sorted(samples, key=lambda name: samples[name].score), {}
    for borrows in GROUPS:
        group = [name for name in order if (kinds[name] == "borrowing") == borrows]
        leader = 0
        for place, name in enumerate(group):
            sample = samples[name]
            if not sample.ties_with(samples[group[leader]]):
                leader = place
            mean, draws = sample.from_network.mean(), len(sample.from_network)
            margin = stats.t.isf(LEVEL / 2, draws - 1) * sample.from_network.std(ddof=1)
            margin /= np.sqrt(draws)
            p = p_values[name]
            rivals = (rival for rival in group[:place] if sample.is_beaten_by(samples[rival], p))
            rows[name] = [
                *[name, kinds[name], leader + 1, mean, max(mean - margin, 0), mean + margin],
                *[p, sample.score, sample.tuned, next(rivals, "")],
            ]
    return pd.DataFrame([rows[name] for name in order], columns=COLUMNS)


def groups(ranking: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The models, then the baselines, each under its heading."""
    return {
        GROUPS[bool(key)]: rows for key, rows in ranking.groupby(ranking["kind"] == "borrowing")
    }


def unbeaten(ranking: pd.DataFrame) -> pd.DataFrame:
    """The models that none clearly beats, the simplest first. Baselines count only if alone."""
    models = next(iter(groups(ranking).values()))
    return models[models["beaten_by"].fillna("") == ""].sort_values("tuned", kind="stable")
