"""Saves a `Dynamics`: its tables, its figures and a page that stands alone."""

from pathlib import Path

from warpact.evolution.result import Dynamics
from warpact.plots import dynamics as plots
from warpact.reports import dynamics_tables as tables
from warpact.reports.dynamics_files import FIGURES, TABLES
from warpact.reports.dynamics_verdict import paragraphs
from warpact.reports.folder import write_folder
from warpact.reports.pages import render, versions

TEMPLATE = Path(__file__).with_suffix(".html")


def write_dynamics(found: Dynamics, folder: Path, name: str, command: str) -> Path:
    def page(pictures: dict[str, bytes]) -> str:
        return render(
            TEMPLATE,
            found=found,
            name=name,
            command=command,
            verdict=paragraphs(found),
            totals=tables.totals_table(found),
            periods=tables.periods_table(found),
            rules=tables.rules_table(found),
            comparison=tables.comparison_table(found),
            merges=tables.merges_table(found),
            figures=pictures,
            versions=versions(),
        )

    content = {key: getattr(found, key) for key in TABLES}
    figures = {key: getattr(plots, key)(found) for key in FIGURES if len(content[key])}
    return write_folder(folder, "dynamics", content, figures, page)


def for_notebook(found: Dynamics) -> str:
    return render(
        TEMPLATE.with_name("dynamics_notebook.html"),
        texts=[*paragraphs(found), *found.notes],
        tables=[tables.totals_table(found), tables.rules_table(found)],
    )
