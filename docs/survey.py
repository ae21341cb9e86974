"""Copies the survey's summary and figure into the docs. `make survey` runs it."""

import pandas as pd
from PIL import Image

from blocks import ROOT, fill
from warpact.studies.survey import findings
from warpact.studies.survey.analysis import Survey

if __name__ == "__main__":
    names = ["survey", "survey_parameters", "survey_statistics", "survey_simulated"]
    survey = Survey(*(pd.read_csv(ROOT / f"results/{name}.csv") for name in names))
    blocks = {
        "finding": findings.finding(survey),
        "trust": findings.trust(survey),
        "domains": findings.domains_table(survey).markdown(),
        "misses": findings.misses_table(survey).markdown(),
        "confusion": findings.confusion_table(survey).markdown(),
    }
    for name, text in blocks.items():
        fill("docs/survey.md", name, text)
    fill("README.md", "survey", f"{blocks['finding']} {blocks['trust']}")
    with Image.open(ROOT / "figures/survey.png") as image:
        image.convert("RGB").reduce(2).save(ROOT / "docs/survey.png", optimize=True)
