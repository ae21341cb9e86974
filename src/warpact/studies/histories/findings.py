"""What the records show: the study's tables as a reader sees them. findings.html has the words."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from warpact.evolution import estimates
from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS, RULES
from warpact.reports.dynamics_effects import doubling
from warpact.reports.markup import Table
from warpact.reports.pages import render
from warpact.reports.verdict import p_text
from warpact.studies.histories import maps
from warpact.support.text import percent, signed, with_interval

MERGING_MODELS = [*RULES, "SHRINK", "MIXED"]
GROWING_MODELS = ["BA", "COPY", "HK", "DUP", "GROW", "MIXED"]
TOPICS = ["internet", "merging", "maps", "growth", "snapshots"]
TITLES = {
    "internet": "the Internet",
    "swiss_municipalities": "Swiss municipalities",
    "swedish_municipalities": "Swedish municipalities",
    "french_communes": "French communes",
}
# The exponent of degree alone, for each event but merges.
GROWTH_TERMS = {"arrival": "alpha_alone", "departure": "alpha"}


def title(name: Any) -> str:
    return TITLES.get(name, name)


@dataclass(frozen=True)
class Histories:
    """The study's tables, whose columns `measuring.COLUMNS` lists."""

    overview: pd.DataFrame
    rules: pd.DataFrame
    merges: pd.DataFrame
    takeovers: pd.DataFrame
    periods: pd.DataFrame

    @cached_property
    def records(self) -> pd.DataFrame:
        """The overview by name, with what the page adds to it."""
        rows = self.overview.sort_values(["domain", "history"]).set_index("history")
        return rows.assign(
            title=rows.index.map(title),
            happened=[_happened(row) for row in rows.itertuples()],
            has_merges=rows["merges"] > 0,
            has_grown=rows["kind"].isin(["log", "snapshots", "spells"])
            & (rows["last_n"] > rows["first_n"]),
            nearest_merges=rows["nearest"].isin(MERGING_MODELS),
            nearest_grows=rows["nearest"].isin(GROWING_MODELS),
            is_rejected=rows["p_value"] <= LEVEL,
        )

    def exponents(self, event: str, term: str | None = None) -> pd.DataFrame:
        """One term of each record that has it, by name. By default it is that of degree alone."""
        is_term = self.rules["term"] == (term or GROWTH_TERMS[event])
        return self.rules[(self.rules["event"] == event) & is_term].set_index("history")

    @cached_property
    def merging(self) -> pd.DataFrame:
        """A row for each record that has a rule for merges."""
        alpha = self.exponents("merge", "alpha")
        beta = self.exponents("merge", "beta")
        ends = ["estimate", "low", "high"]
        rows = alpha[ends].add_prefix("alpha_").join(beta[ends].add_prefix("beta_"))
        counts = self.records[["pairs", "neighbour_pairs"]].astype("Int64")
        others = [alpha[["offset", "level"]], counts, self.records[["title", "domain"]]]
        return rows.join(others).loc[rows.index]

    @cached_property
    def on_maps(self) -> pd.DataFrame:
        """The rows of `merging` that have placebos, since most of their merges join neighbours."""
        rows = self.merging.join(self.records[["merges", *maps.COLUMNS]])
        return rows.dropna(subset="random_node_beta")

    def findings(self) -> dict[str, Markup]:
        """A few sentences on each topic. They are empty if its records are not among these."""
        template = Path(__file__).with_suffix(".html")
        texts = {
            topic: render(template, topic=topic, found=self, doubling=doubling) for topic in TOPICS
        }
        return {topic: Markup(" ".join(text.split())) for topic, text in texts.items()}

    def tables(self) -> dict[str, Table]:
        return {
            "internet": self._takeovers_table(),
            "merging": self._merging_table(),
            "maps": self._placebos_table(),
            "growth": self._growth_table(),
            "snapshots": self._snapshots_table(),
        }

    def _takeovers_table(self) -> Table:
        own = self.takeovers[self.takeovers["history"] == "internet"]
        rows = [
            [f"AS {row.node}", f"AS {row.into}", row.time, f"{row.inherited} of {row.inheritable}"]
            for row in own.sort_values("inherited", ascending=False, kind="stable").itertuples()
        ]
        return Table(
            "", ["Lost", "Taken over by", "Seen", "Neighbours gained"], rows, text_columns=3
        )

    def _merging_table(self) -> Table:
        rows = []
        for row in self.merging.itertuples():
            name = row.title
            if row.offset or row.level != estimates.LEVEL:
                name += f" (exponents of k + {row.offset:g}; {percent(row.level)} intervals)"
            alpha = with_interval(row.alpha_estimate, row.alpha_low, row.alpha_high)
            beta = with_interval(row.beta_estimate, row.beta_low, row.beta_high)
            rows.append([name, alpha, beta, f"{row.neighbour_pairs:,} of {row.pairs:,}"])
        return Table("", ["Record", "α", "β", "Merges between neighbours"], rows)

    def _placebos_table(self) -> Table:
        rows = [
            [
                row.title,
                f"{signed(row.alpha_estimate)}, {signed(row.beta_estimate)}",
                f"{signed(row.random_edge_alpha)}, {signed(row.random_edge_beta)}",
                f"{signed(row.random_node_alpha)}, {signed(row.random_node_beta)}",
                f"{signed(row.merged_degree)}, {signed(row.unmerged_degree)}",
            ]
            for row in self.on_maps.itertuples()
        ]
        header = [
            "Record",
            "Real α, β",
            "Random edge",
            "Random node",
            "Mean degree: merged, rest",
        ]
        return Table("", header, rows)

    def _growth_table(self) -> Table:
        cells: dict[str, dict[str, str]] = {name: {} for name in self.records.index}
        for event in GROWTH_TERMS:
            for row in self.exponents(event).itertuples():
                cells[row.Index][event] = with_interval(row.estimate, row.low, row.high)
        rows = [
            [title(name), *(own.get(event, "") for event in GROWTH_TERMS)]
            for name, own in cells.items()
            if own
        ]
        return Table("", ["Record", "Newcomers' links", "Departures"], rows)

    def _snapshots_table(self) -> Table:
        header = ["Record", "What happened", "Nearest model", "Misfit", "p", "Snapshot's edges"]
        rows = []
        bold = set()
        for number, row in enumerate(self.records.itertuples()):
            if pd.isna(row.nearest):
                rows.append([row.title, row.happened, row.no_snapshot])
                continue
            model_title = MODELS[row.nearest].title if row.nearest in MODELS else "your own"
            nearest = f"{row.nearest}, {model_title}"
            p_value = p_text(row.p_value, row.p_floor)
            numbers = [f"{row.misfit:.2f}", p_value, f"{row.snapshot_m:,.0f}"]
            rows.append([row.title, row.happened, nearest, *numbers])
            if row.nearest_merges:
                bold.add((number, header.index("Nearest model")))
        return Table("", header, rows, bold, text_columns=3)


def _happened(row: Any) -> str:
    """A few words for a cell of a table."""
    if row.kind == "alliances":
        return f"{row.merges:,} merged; they also split"
    if row.kind == "log" and not row.merges:
        return "grew, as a log must"
    counts = {"arrived": row.arrivals, "left": row.departures, "merged": row.merges}
    events = [f"{count:,.0f} {verb}" for verb, count in counts.items() if count]
    return ", ".join(events) or "only links changed"
