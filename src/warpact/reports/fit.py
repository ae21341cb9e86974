"""Saves a fit: its tables, its figures and a page that stands alone."""

from pathlib import Path

from warpact.inference import misses
from warpact.inference.result import Fit
from warpact.measures.catalogue import MEASURE_NAMES
from warpact.models.catalogue import MODELS
from warpact.models.limits import POOL
from warpact.plots import fit as plots
from warpact.reports.fit_tables import ranking_tables, statistics_table
from warpact.reports.pages import render, versions
from warpact.support.files import replacing, write_table
from warpact.support.text import spreadsheet_text

TABLES = ["ranking", "realizations", "statistics", "degrees", "distances"]
FIGURES = [plots.ranking, plots.statistics, plots.degrees, plots.distances]


def write_report(
    fit: Fit, folder: str | Path, name: str = "the network", command: str = ""
) -> Path:
    """Write a fit's tables, figures and page into `folder`, and return the page's path.

    The page calls the network `name`, and shows the `command` that made it.
    """
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for key in TABLES:
        table = getattr(fit, key)
        with replacing(folder / f"{key}.csv") as draft:
            write_table(table.assign(model=table["model"].map(spreadsheet_text)), draft)
    for draw in FIGURES:
        figure = draw(fit)
        for extension in ("pdf", "png"):
            with replacing(folder / f"{draw.__name__}.{extension}") as draft:
                figure.save(draft)
    page = render(
        Path(__file__).with_suffix(".html"),
        fit=fit,
        name=name,
        command=command,
        measure=MEASURE_NAMES[fit.measure],
        titles={m: MODELS[m].title if m in MODELS else "your own" for m in fit.ranking["model"]},
        rankings=ranking_tables(fit),
        statistics=statistics_table(fit),
        figures={d.__name__: (folder / f"{d.__name__}.png").read_bytes() for d in FIGURES},
        pool=min(fit.draws, POOL),
        with_modularity=min(fit.draws, misses.WITH_MODULARITY),
        versions=versions(),
    )
    with replacing(folder / "report.html") as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
    return folder / "report.html"
