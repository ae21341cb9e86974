"""The figure and the page of the histories."""

from pathlib import Path

import pandas as pd

from warpact.plots import histories as plots
from warpact.plots.style import Figure
from warpact.reports.pages import render, versions
from warpact.studies.histories import maps
from warpact.studies.histories.findings import Histories


def figure(**tables: pd.DataFrame) -> Figure:
    found = Histories(**tables)
    return plots.plot(
        internet=found.periods[found.periods["history"] == "internet"],
        merging=found.merging,
        records=found.records,
        arrivals=found.exponents("arrival"),
    )


def page(
    picture: list[Path], missing: list[str], seed: int, snapshot_edges: int, **tables: pd.DataFrame
) -> str:
    found = Histories(**tables)
    return render(
        Path(__file__).with_suffix(".html"),
        findings=found.findings(),
        tables=found.tables(),
        figure=picture[0].read_bytes(),
        records=found.records,
        missing=missing,
        snapshot_edges=snapshot_edges,
        placebo_repeats=maps.REPEATS,
        seed=seed,
        versions=versions(),
    )
