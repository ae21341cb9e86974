"""Copies the survey's summary and figure into the docs. `make survey` runs it."""

import pandas as pd

from blocks import ROOT, copy_figure, fill
from warpact.models.catalogue import MODELS
from warpact.studies.survey import ALL, SurveyResults
from warpact.support.text import listed, percent


def finding(survey):
    leaders = [
        f"{name} ({MODELS[name].title}, {percent(share)})"
        for name, share in survey.nearest(ALL).head(3).items()
    ]
    return (
        f"We fitted {len(survey.networks)} real networks. With each group of near-copies "
        "counted once, the nearest "
        f"model is most often {listed(leaders, 'or')}. "
        f"Even the nearest is rejected on {percent(survey.rejected(ALL))}."
    )


def main():
    ranking = pd.read_csv(ROOT / "results/survey.csv")
    summaries = pd.read_csv(ROOT / "results/survey_summaries.csv")
    survey = SurveyResults(ranking, summaries)
    fill("docs/networks.md", "finding", finding(survey))
    copy_figure("survey")


if __name__ == "__main__":
    main()
