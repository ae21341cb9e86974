"""The figure and the page of the histories."""

from pathlib import Path

import pandas as pd

from warpact.datasets.sources import why_missing
from warpact.plots import histories as panels
from warpact.plots.style import Figure, styled
from warpact.reports.pages import render, versions
from warpact.studies.histories.findings import Histories, title
from warpact.studies.histories.replaying import REAL


@styled()
def figure(**tables: pd.DataFrame) -> Figure:
    """A panel whose records are not available is left out."""
    found = Histories(**tables)
    internet = found.periods[found.periods["history"] == "internet"]
    maps = list(found.replays[found.replays["rule"] != REAL].groupby("history"))
    heights = [2.8 * bool(len(internet) or len(found.merging)), 0.9 + 0.165 * len(found.records)]
    heights = [max(height, 0.01) for height in [*heights, 2.1 * bool(maps)]]
    drawing = Figure(height=sum(heights))
    top, middle, bottom = drawing.subfigures(3, height_ratios=heights, squeeze=False)[:, 0]
    if len(internet):
        axes = top.add_subplot(1, 2, 1, title="Does the Internet shrink by merging?")
        panels.events(axes, internet)
    if len(found.merging):
        axes = top.add_subplot(1, 2, 2, title="By what rule do nodes merge?")
        panels.plane(axes, found.merging.rename(title))
    left, right = middle.subplots(1, 2, sharey=True)
    exponents = {"newcomers": found.exponents("arrival"), "new links": found.exponents("link")}
    panels.growth(left, found.records.index, exponents)
    left.set_yticks(range(len(found.records)), map(title, found.records.index))
    left.set_title("By what rule do networks grow?")
    panels.snapshots(right, found.records)
    right.set_title("Can a snapshot tell?")
    for place, (name, rules) in enumerate(maps, start=1):
        axes = bottom.add_subplot(1, len(maps), place, title=f"Shrinking the {title(name)}")
        panels.replays(axes, rules)
    return drawing


def page(
    picture: list[Path], records: list[Path], seed: int, snapshot_edges: int, **tables: pd.DataFrame
) -> str:
    found = Histories(**tables)
    return render(
        Path(__file__).with_suffix(".html"),
        findings={key: words.replace("`", "") for key, words in found.findings().items()},
        tables=found.tables(),
        figure=picture[0].read_bytes(),
        records=found.records.rename(title),
        missing=[why.splitlines()[0] for why in map(why_missing, records) if why],
        snapshot_edges=snapshot_edges,
        seed=seed,
        versions=versions(),
    )
