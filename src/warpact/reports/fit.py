"""Saves a fit: its tables, its figures and a page that stands alone."""

from pathlib import Path

from warpact.inference.result import Fit
from warpact.plots import fit as plots
from warpact.reports.fit_files import FIGURES, TABLES
from warpact.reports.fit_methods import methods
from warpact.reports.fit_tables import ranking_tables, settings_table, statistics_table
from warpact.reports.folder import write_folder
from warpact.reports.pages import render, versions

TEMPLATE = Path(__file__).with_suffix(".html")


def write_fit(fit: Fit, folder: Path, name: str, command: str) -> Path:
    def page(pictures: dict[str, bytes]) -> str:
        software = versions()
        return render(
            TEMPLATE,
            fit=fit,
            name=name,
            command=command,
            rankings=ranking_tables(fit),
            settings=settings_table(fit),
            statistics=statistics_table(fit),
            figures=pictures,
            methods=methods(fit, software["warpact"]),
            versions=software,
        )

    tables = {key: getattr(fit, key) for key in TABLES}
    figures = {key: getattr(plots, key)(fit) for key in FIGURES}
    return write_folder(folder, "fit", tables, figures, page)


def for_notebook(fit: Fit) -> str:
    template = TEMPLATE.with_name("fit_notebook.html")
    return render(template, fit=fit, rankings=ranking_tables(fit))
