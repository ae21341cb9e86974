"""Saves a fit: its tables, its figures and a page that stands alone."""

from pathlib import Path

from warpact.inference.result import Fit
from warpact.plots import fit as plots
from warpact.reports import fit_tables
from warpact.reports.fit_files import FIGURES, TABLES
from warpact.reports.fit_methods import methods
from warpact.reports.folder import write_folder
from warpact.reports.pages import render, versions
from warpact.reports.verdict import paragraphs

TEMPLATE = Path(__file__).with_suffix(".html")


def write_fit(fit: Fit, folder: Path, name: str, command: str) -> Path:
    def page(pictures: dict[str, bytes]) -> str:
        software = versions()
        return render(
            TEMPLATE,
            fit=fit,
            name=name,
            command=command,
            verdict=paragraphs(fit),
            rankings=fit_tables.ranking_tables(fit),
            legend=fit_tables.legend(fit),
            summaries=fit_tables.summaries_table(fit),
            settings=fit_tables.settings_table(fit),
            statistics=fit_tables.statistics_table(fit),
            figures=pictures,
            methods=methods(fit, software["warpact"]),
            versions=software,
        )

    tables = {key: getattr(fit, key) for key in TABLES}
    figures = {key: getattr(plots, key)(fit) for key in FIGURES}
    return write_folder(folder, "fit", tables, figures, page)


def for_notebook(fit: Fit) -> str:
    return render(
        TEMPLATE.with_name("fit_notebook.html"),
        fit=fit,
        verdict=paragraphs(fit),
        rankings=fit_tables.ranking_tables(fit, fit_tables.SHORT),
        legend=fit_tables.legend(fit),
    )
