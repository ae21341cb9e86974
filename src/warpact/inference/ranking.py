"""Ranks models by their distance from a network, and tests whether any could have made it."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from warpact.measures.catalogue import DISTANCES
from warpact.models.catalogue import MODELS
from warpact.network import Network

LEVEL = 0.05
KINDS = {"size": "Given only n and m", "borrowing": "Given more of the network"}
COLUMNS = ["model", "kind", "rank", "mean", "ci_low", "ci_high", "p_value"]


def p_value(real: Network, pool: Sequence[Network], measure: str) -> float:
    """The share of all these networks that lie as far from the others as `real` does.

    If `real` is one more draw of the model, it is as likely as any to be the furthest.
    """
    signature, between = DISTANCES[measure].summarise, DISTANCES[measure].between
    signatures = list(map(signature, [real, *pool]))
    remoteness = np.zeros(len(signatures))
    for i, j in combinations(range(len(signatures)), 2):
        distance = between(signatures[i], signatures[j])
        remoteness[i] += distance
        remoteness[j] += distance
    return float(np.mean(remoteness >= remoteness[0] - 1e-9))


def rank(realizations: pd.DataFrame, measure: str) -> pd.DataFrame:
    """A row for each model, nearest first. Ranks count within a kind, and a tie shares one."""
    models = realizations.dropna(subset=measure).groupby("model", sort=False, observed=True)
    table = models[measure].agg(["mean", "sem", "count"]).join(models["p_value"].first())
    table = table.sort_values("mean", kind="stable").reset_index()
    margin = stdtrit(table["count"] - 1.0, 1 - LEVEL / 2) * table["sem"]
    table["ci_low"] = (table["mean"] - margin).clip(lower=0)
    table["ci_high"] = (table["mean"] + margin).clip(upper=1)
    table["kind"] = [kind_of(model) for model in table["model"]]
    table["rank"] = 0
    for _, of_kind in table.groupby("kind"):
        leader = None
        for place, (index, row) in enumerate(of_kind.iterrows(), start=1):
            if leader is None or _differ(leader, row):
                leader, shared = row, place
            table.loc[index, "rank"] = shared
    return table[COLUMNS]


def kind_of(model: str) -> str:
    return "borrowing" if model in MODELS and MODELS[model].borrows else "size"


def leaders(ranking: pd.DataFrame, kind: str) -> list[str]:
    return list(ranking.loc[(ranking["kind"] == kind) & (ranking["rank"] == 1), "model"])


def starred(mean: float, p: float) -> str:
    """A model's mean for a grid: with a star if it is not ruled out, a dash if out of reach."""
    return "–" if pd.isna(mean) else f"{mean:.2f}{'*' * (p > LEVEL)}"


def _differ(a: pd.Series, b: pd.Series) -> bool:
    """Welch's test."""
    gap, variance = abs(a["mean"] - b["mean"]), a["sem"] ** 2 + b["sem"] ** 2
    if not variance > 0:  # models that always give the same, or single realizations
        return variance == 0 and gap > 1e-9
    freedom = variance**2 / sum(row["sem"] ** 4 / (row["count"] - 1) for row in (a, b))
    return 2 * stdtr(freedom, -gap / np.sqrt(variance)) < LEVEL
