"""Shows a `Dynamics`: in a folder, with its tables, figures and page, and in a notebook."""

from pathlib import Path
from typing import Any

import numpy as np

from warpact.evolution.likelihood import FACTORS
from warpact.evolution.result import Dynamics
from warpact.evolution.times import time_texts
from warpact.plots import dynamics as plots
from warpact.reports.dynamics_files import FIGURES, TABLES
from warpact.reports.dynamics_verdict import paragraphs
from warpact.reports.folder import write_folder
from warpact.reports.markup import Table
from warpact.reports.pages import render, versions
from warpact.support.text import signed, significant

TEMPLATE = Path(__file__).with_suffix(".html")
MOST_ROWS = 200  # of a list on the page; its file has all
# A total of 0 would mislead where the record cannot show the event.
ALWAYS_SHOWN = {
    "log": ["arrivals", "links_added"],
    "window": ["arrivals", "departures", "links_added", "links_removed"],
    "spells": ["arrivals", "departures", "links_added", "links_removed"],
    "snapshots": ["arrivals", "departures", "links_added", "links_removed"],
    "merges": ["merges", "links_removed"],
}
TERMS = {
    "alpha_alone": "α, with degree as the only term",
    "alpha": "α",
    "beta": "β",
    "common_neighbour": "shared neighbour",
    "adjacent": "being neighbours",
}


def write_dynamics(found: Dynamics, folder: Path, name: str, command: str) -> Path:
    def page(pictures: dict[str, bytes]) -> str:
        return render(
            TEMPLATE,
            found=found,
            name=name,
            command=command,
            verdict=paragraphs(found),
            totals=totals_table(found),
            periods=periods_table(found),
            rules=rules_table(found),
            comparison=comparison_table(found),
            merges=merges_table(found),
            takeovers=takeovers_table(found),
            figures=pictures,
            versions=versions(),
        )

    tables = {key: getattr(found, key) for key in TABLES}
    figures = {key: getattr(plots, key)(found) for key in FIGURES if len(tables[key])}
    return write_folder(folder, "dynamics", tables, figures, page)


def for_notebook(found: Dynamics) -> str:
    return render(
        TEMPLATE.with_name("dynamics_notebook.html"), notes=found.notes, verdict=paragraphs(found)
    )


def totals_table(found: Dynamics) -> Table:
    rows = [
        [key.replace("_", " "), f"{count:,}"]
        for key, count in found.totals.items()
        if count or key in ALWAYS_SHOWN[found.kind]
    ]
    return Table("", ["Event", "Total"], rows)


def rules_table(found: Dynamics) -> Table:
    rows = []
    for event, rules in found.rules.groupby("event", sort=False):
        terms = rules["term"].tolist()
        for rule in rules.itertuples():
            term = TERMS.get(rule.term, rule.term)
            if rule.term == "alpha" and "alpha_alone" in terms:
                if len(terms) == 2:  # With no other term, the two exponents are one.
                    continue
                term = "α, allowing for the other terms"
            rows.append([f"{event}: {term}", *_estimate_cells(rule), f"{rule.independent:,}"])
    return Table("", ["Term", "Estimate", "90% interval", "Independent choices"], rows)


def _estimate_cells(rule: Any) -> list[str]:
    if rule.term not in FACTORS:
        return [signed(rule.estimate), f"{signed(rule.low)} to {signed(rule.high)}"]
    extremes = {0: "never", np.inf: "only"}
    estimate = extremes.get(rule.estimate, f"× {significant(rule.estimate)}")
    return [estimate, f"{significant(rule.low)} to {significant(rule.high)}"]


def comparison_table(found: Dynamics) -> Table:
    table = found.comparison
    rows = [[row.rule, signed(row.gain), f"{row.events:,}"] for row in table.itertuples()]
    best_gain = {(int(table["gain"].argmax()), 1)} if rows else set()
    return Table("", ["Rule", "Gain", "Later merges"], rows, best_gain)


def merges_table(found: Dynamics) -> Table:
    shown = found.merges.head(MOST_ROWS)
    rows = [
        [str(row.node), str(row.into), time, row.change]
        for row, time in zip(shown.itertuples(), time_texts(shown["time"]), strict=True)
    ]
    caption = _caption("merges", len(found.merges))
    return Table(caption, ["Node", "Into", "Time", "Change"], rows, text_columns=4)


def takeovers_table(found: Dynamics) -> Table:
    shown = found.takeovers.head(MOST_ROWS)
    rows = [
        [str(row.node), str(row.into), time, f"{row.inherited} of {row.inheritable}"]
        for row, time in zip(shown.itertuples(), time_texts(shown["time"]), strict=True)
    ]
    caption = _caption("takeovers", len(found.takeovers))
    return Table(
        caption, ["Lost node", "Taken over by", "Time", "Neighbours gained"], rows, text_columns=3
    )


def _caption(name: str, rows: int) -> str:
    return f"The first {MOST_ROWS}; {name}.csv has all." if rows > MOST_ROWS else ""


def periods_table(found: Dynamics) -> Table:
    periods = found.periods
    others = [key for key in [*found.totals, "active"] if periods[key].any()]
    counts = periods[["n", "m", *others]].to_numpy()
    rows = [
        [time, *(f"{count:,}" for count in row)]
        for time, row in zip(time_texts(periods["time"]), counts, strict=True)
    ]
    titles = [key.replace("_", " ").capitalize() for key in others]
    return Table("", ["Until", "Nodes", "Links", *titles], rows)
