"""What the survey found, in numbers, sentences and tables. Each group weighs the same."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS
from warpact.reports.markup import Table
from warpact.reports.verdict import OFF, TITLES
from warpact.support.text import counted, listed

ALL = "all"


@dataclass(frozen=True)
class Survey:
    ranking: pd.DataFrame
    summaries: pd.DataFrame

    @cached_property
    def networks(self) -> pd.DataFrame:
        """A row for each network that some model reached, with its nearest model."""
        rows = self.ranking[self.ranking["best"]].reset_index(drop=True)
        weight = 1 / rows.groupby("group")["group"].transform("size")
        return rows.assign(weight=weight, rejected=rows["p_value"] <= LEVEL)

    @cached_property
    def domains(self) -> dict[str, pd.DataFrame]:
        """The networks of each domain, and last all together."""
        return {str(key): rows for key, rows in self.networks.groupby("domain")} | {
            ALL: self.networks
        }

    def nearest(self, domain: str) -> pd.Series:
        """The share of the groups in which each model is nearest, the largest first."""
        weights = self.domains[domain].groupby("model")["weight"].sum()
        return (weights / weights.sum()).round(9).sort_values(ascending=False, kind="stable")

    def misfit(self, domain: str) -> float:
        """The median, of the nearest models."""
        rows = self.domains[domain]
        return float(
            np.quantile(rows["misfit"], 0.5, weights=rows["weight"], method="inverted_cdf")
        )

    def rejected(self, domain: str) -> float:
        return float(
            np.average(self.domains[domain]["rejected"], weights=self.domains[domain]["weight"])
        )

    def misses(self, domain: str) -> pd.DataFrame:
        """The share of the groups whose nearest model has each summary too low, and too high."""
        rows = self.domains[domain][["network", "model", "weight"]].merge(self.summaries)
        sides = pd.DataFrame({"too low": rows["z"] > OFF, "too high": rows["z"] < -OFF})
        shares = sides.mul(rows["weight"], axis=0).groupby(rows["summary"], sort=False).sum()
        return (shares / self.domains[domain]["weight"].sum()).round(9)

    def usual_miss(self, domain: str) -> tuple[str, float]:
        shares = self.misses(domain).stack()
        summary, side = shares.idxmax()
        return (f"{TITLES[summary]} {side}" if shares.max() else "none"), shares.max()


def finding(survey: Survey, with_fault: bool = True) -> str:
    if survey.networks.empty:
        return "No model reached the size of any network."
    nearest, (miss, share) = survey.nearest(ALL), survey.usual_miss(ALL)
    leaders = [f"{name} ({MODELS[name].title}, {part:.0%})" for name, part in nearest[:3].items()]
    sentences = [
        f"On {counted(len(survey.networks), 'real network')}, with near-copies counted once, the "
        f"nearest model is most often {listed(leaders, 'or')}.",
        f"Even the nearest is rejected on {survey.rejected(ALL):.0%}.",
    ]
    if share and with_fault:
        sentences.append(f"Its most common fault is to make the {miss} ({share:.0%}).")
    return " ".join(sentences)


def domains_table(survey: Survey) -> Table:
    rows = []
    for domain, networks in survey.domains.items() if len(survey.networks) else []:
        nearest = ", ".join(
            f"{name} {part:.0%}" for name, part in survey.nearest(domain)[:2].items()
        )
        miss, share = survey.usual_miss(domain)
        rows.append(
            [
                *[
                    domain,
                    nearest,
                    f"{survey.misfit(domain):.2f}",
                    f"{survey.rejected(domain):.0%}",
                ],
                *[str(len(networks)), str(networks["group"].nunique())],
                f"{miss} ({share:.0%})" if share else miss,
            ]
        )
    header = ["Domain", "Nearest", "Misfit", "Rejected", "Networks", "Groups", "Most common fault"]
    return Table("", header, rows, text_columns=len(header))


def networks_table(survey: Survey) -> Table:
    rows = [
        [
            *[row.network, row.model, f"{row.misfit:.2f}", f"{row.p_value:.2f}"],
            *[f"{row.probability:.2f}", f"{row.n:,}", f"{row.m:,}", row.domain, row.group],
        ]
        for row in survey.networks.itertuples()
    ]
    header = ["Network", "Nearest", "Misfit", "p", "Probability", "n", "m", "Domain", "Group"]
    return Table("", header, rows, text_columns=len(header))
