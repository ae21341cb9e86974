"""Copies the findings and the figure of the histories into the docs. `make histories` runs it."""

import pandas as pd

from blocks import ROOT, copy_figure, fill
from warpact.studies.histories.findings import Histories


def table(name):
    return pd.read_csv(ROOT / f"results/{name}.csv")


def main():
    found = Histories(
        overview=table("histories"),
        rules=table("histories_rules"),
        merges=table("histories_merges"),
        takeovers=table("histories_takeovers"),
        periods=table("histories_periods"),
    )
    findings = found.findings()
    for topic in ("internet", "merging", "snapshots"):
        fill("README.md", topic, findings[topic])
    for topic in ("internet", "growth", "snapshots"):
        fill("docs/networks.md", topic, findings[topic])
    fill("docs/networks.md", "merging", found.tables()["merging"].markdown())
    copy_figure("histories")


if __name__ == "__main__":
    main()
