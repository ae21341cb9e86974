"""Copies the findings and the figure of the histories into the docs. `make histories` runs it."""

from blocks import ROOT, copy_figure, fill
from warpact.studies.histories.findings import Histories
from warpact.support.files import read_table


def table(name):
    return read_table(ROOT / f"results/{name}.csv")


def main():
    found = Histories(
        overview=table("histories"),
        rules=table("histories_rules"),
        merges=table("histories_merges"),
        takeovers=table("histories_takeovers"),
        periods=table("histories_periods"),
    )
    findings = found.findings()
    for topic in ("internet", "growth", "maps", "snapshots"):
        fill("docs/networks.md", topic, findings[topic])
    tables = found.tables()
    fill("docs/networks.md", "merging", tables["merging"].markdown())
    fill("docs/networks.md", "placebos", tables["maps"].markdown())
    copy_figure("histories")


if __name__ == "__main__":
    main()
