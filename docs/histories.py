"""Copies the findings and the figure of the histories into the docs. `make histories` runs it."""

import pandas as pd

from blocks import ROOT, copy_figure, fill
from warpact.studies.histories.findings import Histories

if __name__ == "__main__":
    names = ["", "_rules", "_merges", "_periods", "_maps"]
    found = Histories(*(pd.read_csv(ROOT / f"results/histories{name}.csv") for name in names))
    findings, tables = found.findings(), found.tables()
    for name, words in findings.items():
        table = tables[name].markdown() if name in ("merging", "maps") else ""
        fill("docs/histories.md", name, f"{words}\n\n{table}")
    for name in ("internet", "merging", "snapshots"):
        fill("README.md", name, findings[name])
    copy_figure("histories")
