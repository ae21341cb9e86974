"""The survey's figure and page."""

from pathlib import Path

import pandas as pd

from warpact.datasets.sources import why_missing
from warpact.models.catalogue import FAMILIES, MODELS
from warpact.plots import survey as plot
from warpact.plots.style import Figure
from warpact.reports.pages import render, versions
from warpact.studies.survey import findings
from warpact.studies.survey.analysis import Survey


def figure(**tables: pd.DataFrame) -> Figure:
    survey = Survey(**tables)
    return plot.draw(survey.domains, survey.networks, survey.misses, survey.confusion)


def page(
    picture: list[Path], records: list[Path], seed: int, realizations: int, **tables: pd.DataFrame
) -> str:
    survey = Survey(**tables)
    models = [model for model in MODELS.values() if model.name in set(survey.ranking["model"])]
    return render(
        Path(__file__).with_suffix(".html"),
        finding=findings.finding(survey),
        trust=findings.trust(survey),
        figure=picture[0].read_bytes(),
        families={
            family: names
            for family in FAMILIES
            if (names := [model.name for model in models if model.family == family])
        },
        domains=findings.domains_table(survey),
        confusion=findings.confusion_table(survey),
        misses=findings.misses_table(survey),
        networks=findings.networks_table(survey),
        missing=[why.splitlines()[0] for why in map(why_missing, records) if why],
        seed=seed,
        realizations=realizations,
        versions=versions(),
    )
