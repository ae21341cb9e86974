"""Copies the survey's summary and figure into the docs. `make survey` runs it."""

import pandas as pd

from blocks import ROOT, copy_figure, fill
from warpact.studies.survey.analysis import Survey, domains_table, finding

if __name__ == "__main__":
    names = ["survey", "survey_summaries"]
    survey = Survey(*(pd.read_csv(ROOT / f"results/{name}.csv") for name in names))
    fill("docs/survey.md", "finding", finding(survey))
    fill("docs/survey.md", "domains", domains_table(survey).markdown())
    fill("README.md", "survey", finding(survey, with_fault=False))
    copy_figure("survey")
