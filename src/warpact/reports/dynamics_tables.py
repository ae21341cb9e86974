"""The tables of a `Dynamics`, for terminals and pages."""

import textwrap

from warpact.evolution.events import time_text
from warpact.evolution.likelihood import FACTORS
from warpact.evolution.result import Dynamics
from warpact.reports.dynamics_verdict import factor, paragraphs, signed
from warpact.reports.markup import Table

MOST_MERGES = 200
UNSEEN = {  # a total of 0 would mislead where the record cannot show the event
    "log": ["departures", "merges", "links_removed"],
    "window": ["merges"],
    "snapshots": [],
    "merges": ["arrivals", "departures", "links_added"],
}
TERMS = {"alpha": "α", "beta": "β", "common_neighbour": "common neighbour"}


def as_text(found: Dynamics) -> str:
    tables = [table.text() for table in (totals_table(found), rules_table(found)) if table.rows]
    texts = [*found.notes, *paragraphs(found)]
    return "\n\n".join([*tables, *(textwrap.fill(text, 100) for text in texts)])


def totals_table(found: Dynamics) -> Table:
    rows = [
        [key.replace("_", " "), f"{count:,}"]
        for key, count in found.totals.items()
        if key not in UNSEEN[found.kind]
    ]
    return Table("", ["Event", "Total"], rows)


def rules_table(found: Dynamics) -> Table:
    rows = []
    for row in found.rules.itertuples():
        shown = factor if row.term in FACTORS else signed
        estimate = shown(row.estimate)
        if row.term in FACTORS:
            estimate = {"0": "never", "∞": "only"}.get(estimate, f"× {estimate}")
        interval = f"{shown(row.low)} to {shown(row.high)}"
        name = f"{row.event}: {TERMS.get(row.term, row.term)}"
        rows.append([name, estimate, interval, f"{row.events:,}"])
    return Table("", ["Rule", "Estimate", "90% interval", "Choices"], rows)


def comparison_table(found: Dynamics) -> Table:
    table = found.comparison
    rows = [
        [f"{row.event}: {row.rule}", signed(row.gain), f"{row.events:,}"]
        for row in table.itertuples()
    ]
    best = {(i, 1) for i in table.groupby("event")["gain"].idxmax()}
    return Table("", ["Rule", "Gain", "Later choices"], rows, best)


def merges_table(found: Dynamics) -> Table:
    rows = []
    for row in found.merges.head(MOST_MERGES).itertuples():
        rows.append([str(row.node), str(row.into), time_text(row.time)])
        if row.inferred:
            rows[-1] += [f"{row.inherited} of {row.inheritable}", f"{row.probability:.2f}"]
    evidence = ["Inherited", "Probability"] if found.kind == "snapshots" else []
    caption = f"The first {len(rows)}; merges.csv has all." if len(rows) < len(found.merges) else ""
    return Table(caption, ["Node", "Into", "Time", *evidence], rows, text_columns=3)


def periods_table(found: Dynamics) -> Table:
    counts = found.periods.drop(columns="time")
    counts = counts[["n", "m", *counts.columns[counts.any()].drop(["n", "m"], errors="ignore")]]
    rows = [
        [time_text(time), *(f"{count:,}" for count in row)]
        for time, row in zip(found.periods["time"], counts.to_numpy(), strict=True)
    ]
    titles = [key.replace("_", " ").capitalize() for key in counts.columns[2:]]
    return Table("", ["Until", "Nodes", "Links", *titles], rows)
