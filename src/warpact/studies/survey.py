"""Which model comes nearest to real networks? The survey's tables, its figure and its page.

The fits are those of `rivals.fit_network`. Near-replicates share a group, and in every share here
each group weighs the same. The page's words are in survey.html.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS
from warpact.plots import survey as plots
from warpact.plots.style import Figure
from warpact.reports.markup import Table
from warpact.reports.pages import render, versions
from warpact.reports.verdict import OFF, TITLES, p_text
from warpact.studies.rivals import TABLES
from warpact.support.errors import WarpactError
from warpact.support.text import percent

# The name of all domains together.
ALL = "all"
LABELS = ["network", "domain", "group"]
RANKING_COLUMNS = [
    *LABELS,
    "n",
    "m",
    "model",
    "score",
    "rank",
    "p_value",
    "best",
    "probability",
    "misfit",
    "beaten_by",
    "note",
    "p_floor",
]
# Shares are rounded to so many digits, so that equal ones tie in whatever order they were summed.
DIGITS = 9


def gather(about: dict[str, list[str]], **parts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables of all fits. `about` has the LABELS for the key of each network."""
    if parts["ranking"].empty:
        raise WarpactError("none of the survey's networks is available")
    labels = pd.DataFrame.from_dict(about, orient="index", columns=LABELS)
    columns_of = TABLES | {"ranking": RANKING_COLUMNS}
    tables = {}
    for name, columns in columns_of.items():
        # A fit knows its network only by the key that names its files.
        keyed = parts[name].rename(columns={"network": "key"})
        tables[name] = keyed.join(labels, on="key")[columns]
    return tables


@dataclass(frozen=True)
class SurveyResults:
    """What the survey found, from survey.csv and survey_summaries.csv."""

    ranking: pd.DataFrame
    summaries: pd.DataFrame

    @cached_property
    def networks(self) -> pd.DataFrame:
        """A row for each network that some model reached, with its nearest model."""
        rows = self.ranking[self.ranking["best"]].reset_index(drop=True)
        group_size = rows.groupby("group")["group"].transform("size")
        return rows.assign(weight=1 / group_size, rejected=rows["p_value"] <= LEVEL)

    @cached_property
    def domains(self) -> dict[str, pd.DataFrame]:
        """The networks of each domain, and last all together. Empty if there is no network."""
        domains = {str(domain): rows for domain, rows in self.networks.groupby("domain")}
        if domains:
            domains[ALL] = self.networks
        return domains

    def nearest(self, domain: str) -> pd.Series:
        """The share of the groups in which each model is nearest, the largest first."""
        weights = self.domains[domain].groupby("model")["weight"].sum()
        shares = (weights / weights.sum()).round(DIGITS)
        return shares.sort_values(ascending=False, kind="stable")

    def misfit(self, domain: str) -> float:
        """The median misfit of the nearest models."""
        rows = self.domains[domain]
        median = np.quantile(rows["misfit"], 0.5, weights=rows["weight"], method="inverted_cdf")
        return float(median)

    def rejected(self, domain: str) -> float:
        """The share of the groups in which even the nearest model is rejected."""
        rows = self.domains[domain]
        return float(np.average(rows["rejected"], weights=rows["weight"]))

    def faults(self, domain: str) -> pd.DataFrame:
        """The share of the groups whose nearest model has each summary too low, and too high."""
        networks = self.domains[domain]
        rows = networks[["network", "model", "weight"]].merge(self.summaries)
        # z is the network's value less the model's, so a large z means a model that is too low.
        is_fault = pd.DataFrame({"too low": rows["z"] > OFF, "too high": rows["z"] < -OFF})
        weights = is_fault.mul(rows["weight"], axis="index")
        weight_of_summary = weights.groupby(rows["summary"], sort=False).sum()
        return (weight_of_summary / networks["weight"].sum()).round(DIGITS)


def figure(ranking: pd.DataFrame, summaries: pd.DataFrame) -> Figure:
    survey = SurveyResults(ranking, summaries)
    if not survey.domains:
        return Figure(height=0.5)
    shares = pd.DataFrame({domain: survey.nearest(domain) for domain in survey.domains})
    most_often_first = survey.nearest(ALL).index
    return plots.plot(shares.loc[most_often_first].T, survey.domains, survey.faults(ALL))


def page(
    ranking: pd.DataFrame,
    summaries: pd.DataFrame,
    picture: list[Path],
    missing: list[str],
    seed: int,
) -> str:
    survey = SurveyResults(ranking, summaries)
    [figure_file] = picture
    fitted = set(ranking["model"])
    is_reached = ranking["network"].isin(survey.networks["network"])
    return render(
        Path(__file__).with_suffix(".html"),
        survey=survey,
        all=ALL,
        figure=figure_file.read_bytes(),
        domains=domains_table(survey),
        networks=_networks_table(survey),
        models={name: model for name, model in MODELS.items() if name in fitted},
        own_models=sorted(fitted - MODELS.keys()),
        missing=missing,
        unreached=list(ranking.loc[~is_reached, "network"].unique()),
        level=LEVEL,
        off=OFF,
        seed=seed,
        versions=versions(),
    )


def domains_table(survey: SurveyResults) -> Table:
    header = ["Domain", "Nearest", "Misfit", "Rejected", "Networks", "Groups", "Most common miss"]
    rows = []
    for domain, networks in survey.domains.items():
        two_nearest = survey.nearest(domain).head(2)
        row = [
            domain,
            ", ".join(f"{model} {percent(share)}" for model, share in two_nearest.items()),
            f"{survey.misfit(domain):.2f}",
            percent(survey.rejected(domain)),
            str(len(networks)),
            str(networks["group"].nunique()),
            _most_common(survey.faults(domain)),
        ]
        rows.append(row)
    return Table("", header, rows, text_columns=len(header))


def _most_common(faults: pd.DataFrame) -> str:
    """The most common fault and its share, as in "clustering too low (33%)"."""
    shares = faults.stack()
    if shares.max() == 0:
        return "none"
    summary, side = shares.idxmax()
    return f"{TITLES[summary]} {side} ({percent(shares.max())})"


def _networks_table(survey: SurveyResults) -> Table:
    header = ["Network", "Nearest", "Misfit", "p", "Probability", "n", "m", "Domain", "Group"]
    highest_p = survey.ranking.groupby("network")["p_value"].max()
    all_rejected = set(highest_p.index[highest_p <= LEVEL])
    rows = [
        [
            fitted.network,
            fitted.model,
            f"{fitted.misfit:.2f}",
            p_text(fitted.p_value, fitted.p_floor),
            # A probability among models that are all wrong would mislead.
            "" if fitted.network in all_rejected else f"{fitted.probability:.2f}",
            f"{fitted.n:,}",
            f"{fitted.m:,}",
            fitted.domain,
            fitted.group,
        ]
        for fitted in survey.networks.itertuples()
    ]
    return Table("", header, rows, text_columns=len(header))
