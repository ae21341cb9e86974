"""Saves a fit: its tables, its figures and a page that stands alone."""

from pathlib import Path

from warpact.inference.result import Fit
from warpact.plots import fit as plots
from warpact.reports.fit_files import FIGURES, FORMATS, PAGE, TABLES
from warpact.reports.fit_methods import methods
from warpact.reports.fit_tables import ranking_tables, settings_table, statistics_table
from warpact.reports.pages import render, versions
from warpact.support.files import replacing, write_table
from warpact.support.text import spreadsheet_text

TEMPLATE = Path(__file__).with_suffix(".html")


def write_report(
    fit: Fit, folder: str | Path, name: str = "the network", command: str = ""
) -> Path:
    """Write a fit's tables, figures and page into a folder, replacing files of the same names.

    Parameters
    ----------
    fit : Fit
    folder : str or Path
    name : str
        What the page calls the network.
    command : str
        The command that repeats the fit, for the page to show.

    Returns
    -------
    Path
        The page, which opens offline.

    Examples
    --------
    >>> result = warpact.fit(warpact.generate("ER", 50, 100, seed=1), "ER", realizations=5)
    >>> warpact.write_report(result, "fit", name="a random graph").name
    'report.html'
    """
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for key in TABLES:
        table = getattr(fit, key)
        names = table.columns.intersection(["model", "parameter", "beaten_by"])
        with replacing(folder / f"{key}.csv") as draft:
            write_table(table.assign(**{c: table[c].map(spreadsheet_text) for c in names}), draft)
    for key in FIGURES:
        figure = getattr(plots, key)(fit)
        for extension in FORMATS:
            with replacing(folder / f"{key}.{extension}") as draft:
                figure.save(draft)
    software = versions()
    page = render(
        TEMPLATE,
        fit=fit,
        name=name,
        command=command,
        rankings=ranking_tables(fit),
        settings=settings_table(fit),
        statistics=statistics_table(fit),
        figures={key: (folder / f"{key}.png").read_bytes() for key in FIGURES},
        methods=methods(fit, software["warpact"]),
        versions=software,
    )
    with replacing(folder / PAGE) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
    return folder / PAGE


def for_notebook(fit: Fit) -> str:
    template = TEMPLATE.with_name("fit_notebook.html")
    return render(template, fit=fit, rankings=ranking_tables(fit))
