"""From the survey's tables to its summaries. Each group of networks weighs the same in all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import stats

from warpact.inference.scores import LEVEL
from warpact.models.catalogue import FAMILIES

ALL = "all"
SHARES = [*FAMILIES, "shrink_leads", "clear", "all_rejected"]
JUDGED = ["clustering", "assortativity", "modularity", "mean_distance", "diameter"]


def outcome(ranking: pd.DataFrame) -> pd.Series:
    """What one network's fit says. A model that is out of reach loses to any other."""
    ranked = ranking.dropna(subset="score")
    best = ranked[ranked["best"]].reindex(columns=["model", "family"]).reset_index().reindex([0])
    scores = ranked.set_index("model")["score"]
    return pd.Series(
        {
            "n": ranking["n"].iloc[0],
            "m": ranking["m"].iloc[0],
            "best": best["model"][0],
            "family": best["family"][0],
            **{family: best["family"][0] == family for family in FAMILIES},
            "shrink_leads": scores.get("SHRINK", np.inf) < scores.get("GROW", np.inf),
            "clear": ranked.loc[ranked["beaten_by"].isna(), "family"].nunique() == 1,
            "all_rejected": (ranked["p_value"] <= LEVEL).all(),
        }
    )


def interval(shares: pd.Series) -> tuple[float, float]:
    """Wilson's 95% interval for the mean of the groups' shares, each group being one trial.

    A group's share varies no more than a single trial does, so the interval errs on the wide side.
    """
    n, p, z = len(shares), shares.mean(), stats.norm.isf(0.025)
    centre, half = p + z**2 / (2 * n), z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    return max(centre - half, 0) / (1 + z**2 / n), (centre + half) / (1 + z**2 / n)


@dataclass(frozen=True)
class Survey:
    ranking: pd.DataFrame
    parameters: pd.DataFrame
    statistics: pd.DataFrame
    simulated: pd.DataFrame

    @cached_property
    def networks(self) -> pd.DataFrame:
        """A row for each network: its outcome, and the exponents of SHRINK."""
        keys = ["network", "domain", "group"]
        rows = self.ranking.groupby(keys, sort=False).apply(outcome).reset_index()
        shrink = self.parameters[self.parameters["model"] == "SHRINK"]
        estimates = shrink.pivot(index="network", columns="parameter", values="estimate")
        return rows.join(estimates.reindex(columns=["alpha", "beta", "closure"]), on="network")

    @cached_property
    def groups(self) -> pd.DataFrame:
        shares = self.networks.astype(dict.fromkeys(SHARES, float))
        return shares.groupby(["domain", "group"])[SHARES].mean()

    @cached_property
    def domains(self) -> pd.DataFrame:
        """The shares in each domain, and last in all together."""
        rows = self.groups.groupby("domain").mean()
        rows.loc[ALL] = self.groups.mean()
        counts = {"groups": self.groups.reset_index(), "networks": self.networks}
        for name, table in counts.items():
            rows[name] = {**table["domain"].value_counts(), ALL: len(table)}
        return rows

    @cached_property
    def misses(self) -> pd.DataFrame:
        """How often each family's nearest model has each statistic too high, and too low."""
        nearest = self.ranking.dropna(subset="score").sort_values("score", kind="stable")
        nearest = nearest.drop_duplicates(["network", "family"])
        rows = nearest[["network", "group", "family", "model"]].merge(self.statistics)
        rows = rows.assign(**{miss: rows["miss"] == miss for miss in ("too high", "too low")})
        groups = rows.groupby(["family", "statistic", "group"])[["too high", "too low"]].mean()
        wanted = pd.MultiIndex.from_product([list(FAMILIES), JUDGED])
        return groups.groupby(["family", "statistic"]).mean().reindex(wanted)

    @cached_property
    def trials(self) -> pd.DataFrame:
        """The outcome of each simulated network."""
        keys = ["size_of", "number", "true_family"]
        if self.simulated.empty:
            return pd.DataFrame(columns=[*keys, "family", *SHARES])
        return self.simulated.groupby(keys, sort=False).apply(outcome).reset_index()

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """How many simulated networks of each family (a row) were given each (a column)."""
        counts = self.trials.groupby("true_family")[list(FAMILIES)].sum()
        return counts.reindex(list(FAMILIES), fill_value=0).astype(int)
