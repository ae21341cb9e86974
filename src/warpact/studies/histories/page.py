"""The figure and the page of the histories."""

from pathlib import Path

import pandas as pd

from warpact.datasets.sources import why_missing
from warpact.plots import histories as plots
from warpact.plots.style import Figure
from warpact.reports.pages import render, versions
from warpact.studies.histories.findings import Histories


def figure(**tables: pd.DataFrame) -> Figure:
    found = Histories(**tables)
    return plots.draw(
        internet=found.periods[found.periods["history"] == "internet"],
        merging=found.merging,
        records=found.records,
        arrivals=found.exponents("arrival"),
        links=found.exponents("link"),
    )


def page(
    picture: list[Path], records: list[Path], seed: int, snapshot_edges: int, **tables: pd.DataFrame
) -> str:
    found = Histories(**tables)
    reasons = [why_missing(record) for record in records]
    return render(
        Path(__file__).with_suffix(".html"),
        findings=found.findings(),
        tables=found.tables(),
        figure=picture[0].read_bytes(),
        records=found.records,
        missing=[reason.splitlines()[0] for reason in reasons if reason],
        snapshot_edges=snapshot_edges,
        seed=seed,
        versions=versions(),
    )
