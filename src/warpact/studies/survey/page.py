"""The survey's figure and page."""

from pathlib import Path

import pandas as pd

from warpact.datasets.sources import why_missing
from warpact.models.catalogue import MODELS
from warpact.plots import survey as plot
from warpact.plots.style import Figure
from warpact.reports.pages import render, versions
from warpact.reports.verdict import OFF
from warpact.studies.survey import analysis
from warpact.studies.survey.analysis import ALL, Survey


def figure(ranking: pd.DataFrame, summaries: pd.DataFrame) -> Figure:
    survey = Survey(ranking, summaries)
    if survey.networks.empty:
        return Figure(height=0.5)
    nearest = pd.DataFrame({domain: survey.nearest(domain) for domain in survey.domains})
    return plot.draw(nearest.loc[survey.nearest(ALL).index].T, survey.domains, survey.misses(ALL))


def page(
    ranking: pd.DataFrame,
    summaries: pd.DataFrame,
    picture: list[Path],
    records: list[Path],
    seed: int,
) -> str:
    survey = Survey(ranking, summaries)
    unreached = ranking.loc[~ranking["network"].isin(survey.networks["network"]), "network"]
    return render(
        Path(__file__).with_suffix(".html"),
        finding=analysis.finding(survey),
        figure=picture[0].read_bytes(),
        domains=analysis.domains_table(survey),
        networks=analysis.networks_table(survey),
        models=[model for model in MODELS.values() if model.name in set(ranking["model"])],
        missing=[
            *(why.splitlines()[0] for why in map(why_missing, records) if why),
            *(f"{name}: no model reaches its size" for name in unreached.unique()),
        ],
        off=OFF,
        seed=seed,
        versions=versions(),
    )
