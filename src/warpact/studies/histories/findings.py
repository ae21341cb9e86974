"""Says in sentences and tables what the records show, whichever way it falls."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from warpact.inference.ranking import LEVEL
from warpact.models.catalogue import MODELS, RULES
from warpact.reports.dynamics_verdict import signed
from warpact.reports.markup import Table
from warpact.studies.histories.replaying import FITTED, REAL
from warpact.support.text import counted, listed

MERGING_MODELS = [*RULES, "SHRINK", "MIXED"]
GROWING_MODELS = ["BA", "COPY", "HK", "DUP", "GROW", "MIXED"]
TITLES = {
    "internet": "the Internet",
    "alliances": "alliances",
    "swiss_municipalities": "Swiss municipalities",
    "french_communes": "French communes",
}


@dataclass(frozen=True)
class Histories:
    """The study's tables. A finding is empty if its records are not among them."""

    overview: pd.DataFrame
    rules: pd.DataFrame
    merges: pd.DataFrame
    periods: pd.DataFrame
    maps: pd.DataFrame

    @cached_property
    def records(self) -> pd.DataFrame:
        rows = self.overview.sort_values(["domain", "history"]).set_index("history")
        merging = rows["nearest"].isin(MERGING_MODELS)
        return rows.assign(happened=[*map(_happened, rows.itertuples())], nearest_merges=merging)

    def exponents(self, event: str, term: str = "alpha") -> pd.DataFrame:
        rows = self.rules[(self.rules["event"] == event) & (self.rules["term"] == term)]
        return rows.set_index("history")

    @cached_property
    def merging(self) -> pd.DataFrame:
        """A row for each record that has a rule for merges."""
        alpha, beta = (self.exponents("merge", term) for term in ("alpha", "beta"))
        columns = ["estimate", "low", "high"]
        rows = alpha[columns].add_prefix("alpha_").join(beta[columns].add_prefix("beta_"))
        return rows.join(self.records[["pairs", "neighbour_pairs"]].astype("Int64"))

    @cached_property
    def replays(self) -> pd.DataFrame:
        """A row for each map and rule, the nearest first. The real map's own comes before all."""
        groups = self.maps.groupby(["history", "rule", "neighbours"], as_index=False)
        rows = groups.mean().assign(error=groups["misfit"].sem()["misfit"])
        labels = [*map(_rule_in_words, rows["rule"], rows["neighbours"])]
        return rows.assign(label=labels).sort_values(["history", "misfit"])

    def findings(self) -> dict[str, str]:
        return {
            "internet": self._internet(),
            "merging": self._merging(),
            "growth": self._growth(),
            "snapshots": self._snapshots(),
            "maps": self._maps(),
        }

    def _internet(self) -> str:
        if "internet" not in self.records.index:
            return ""
        row = self.records.loc["internet"]
        return (
            f"From {row['first']} to {row['last']} the Internet went from {row.first_n:,} to "
            f"{row.last_n:,} autonomous systems. While {row.arrivals:,.0f} arrived, "
            f"{row.departures:,.0f} left, and {row.merges:,} seem to have merged into others. "
            f"So it {'grew' if row.last_n > row.first_n else 'shrank'}, and merges explain "
            f"{row.merges / (row.merges + row.departures):.0%} of the nodes that it lost."
        )

    def _merging(self) -> str:
        if self.merging.empty:
            return ""
        rows = list(self.merging.itertuples())
        powers = [
            f"({signed(row.alpha_estimate, 1)}, {signed(row.beta_estimate, 1)}) for "
            f"{title(row.Index)}"
            for row in rows
        ]
        close = self.merging[["neighbour_pairs", "pairs"]].sum()
        return (
            "The chance that two nodes merge goes with their degrees to two powers, which are "
            f"(1, 0) in the paper's rule KR. On record they are {listed(powers)}. The model "
            f"forbids neighbours to merge, but they make {close['neighbour_pairs']:,} of those "
            f"{close['pairs']:,} pairs."
        )

    def _growth(self) -> str:
        alphas = self.exponents("arrival")["estimate"]
        if alphas.empty:
            return ""
        above = (self.exponents("arrival")["low"] > 0).sum()
        return (
            f"Newcomers clearly preferred nodes of high degree in {above} of the "
            f"{counted(len(alphas), 'record')} where that can be measured. The chance of being "
            f"chosen goes with the degree to a power from {signed(alphas.min())} to "
            f"{signed(alphas.max())}, with a median of {signed(alphas.median())}; 1 would be in "
            "proportion."
        )

    def _snapshots(self) -> str:
        rows = self.records.dropna(subset="nearest")
        if rows.empty:
            return ""
        parts = [
            f"{own['nearest_merges'].sum()} of the {len(own)} {words}"
            for words, own in [
                ("with merges on record", rows[rows["merges"] > 0]),
                ("with none", rows[rows["merges"] == 0]),
            ]
            if len(own)
        ]
        sentences = [
            f"Given one snapshot of each of {counted(len(rows), 'record')}, `fit` finds a model "
            f"of merging nearest for {' and for '.join(parts)}."
        ]
        grown = rows[rows["kind"].isin(["log", "snapshots"]) & (rows["last_n"] > rows["first_n"])]
        if len(grown):
            sentences.append(
                f"It finds a model of growth nearest for "
                f"{grown['nearest'].isin(GROWING_MODELS).sum()} of the {len(grown)} that grew."
            )
        rejected = (rows["p_value"] <= LEVEL).sum()
        return " ".join([*sentences, f"Even the nearest model is rejected for {rejected}."])

    def _maps(self) -> str:
        sentences = []
        for name, rows in self.replays[self.replays["rule"] != REAL].groupby("history"):
            best, fitted = rows.iloc[0], rows[rows["rule"] == FITTED].iloc[0]
            papers = rows[~rows["neighbours"]].iloc[0]
            others = [] if best["rule"] == FITTED else [f"{fitted.misfit:.3f} by {fitted.label}"]
            if best["neighbours"]:
                others.append(f"{papers.misfit:.3f} by the best of the paper's own, {papers.rule}")
            sentences.append(
                f"The map of {title(name)} ends nearest to the real one by {best.label}, with a "
                f"misfit of {best.misfit:.3f}, against {listed(others)}."
            )
        return " ".join(sentences)

    def tables(self) -> dict[str, Table]:
        return {
            "internet": self._internet_table(),
            "merging": self._merging_table(),
            "growth": self._growth_table(),
            "snapshots": self._snapshots_table(),
            "maps": self._maps_table(),
        }

    def _internet_table(self) -> Table:
        own = self.merges[self.merges["history"] == "internet"]
        rows = [
            [
                *[f"AS {row.node} into AS {row.into}", row.time],
                *[f"{row.inherited:.0f} of {row.inheritable:.0f}", f"{row.probability:.2f}"],
            ]
            for row in own.sort_values("inherited", ascending=False, kind="stable").itertuples()
        ]
        return Table("", ["Merge", "Seen", "Neighbours inherited", "Probability"], rows)

    def _merging_table(self) -> Table:
        rows = [
            [
                title(row.Index),
                _interval(row.alpha_estimate, row.alpha_low, row.alpha_high),
                _interval(row.beta_estimate, row.beta_low, row.beta_high),
                f"{row.neighbour_pairs:,} of {row.pairs:,}",
            ]
            for row in self.merging.itertuples()
        ]
        return Table("", ["Record", "α", "β", "Between neighbours"], rows)

    def _growth_table(self) -> Table:
        cells = [
            self.exponents(event)[["estimate", "low", "high"]].T.to_dict("list")
            for event in ("arrival", "link", "departure")
        ]
        rows = [
            [title(name), *(_interval(*own[name]) if name in own else "" for own in cells)]
            for name in self.records.index
            if any(name in own for own in cells)
        ]
        return Table("", ["Record", "Arrivals", "New links", "Departures"], rows)

    def _snapshots_table(self) -> Table:
        rows, bold = [], set()
        for y, row in enumerate(self.records.itertuples()):
            rows.append([title(row.Index), row.happened])
            if pd.isna(row.nearest):
                rows[-1].append("no state could be fitted")
                continue
            rows[-1] += [
                f"{row.nearest}, {MODELS[row.nearest].title}",
                *[f"{row.misfit:.2f}", f"{row.p_value:.2f}", f"{row.snapshot_m:,.0f}"],
            ]
            bold |= {(y, 2)} if row.nearest_merges else set()
        header = ["Record", "What happened", "Nearest to a snapshot", "Misfit", "p", "Its edges"]
        return Table("", header, rows, bold, text_columns=3)

    def _maps_table(self) -> Table:
        rows = [
            [
                *[title(row.history), row.label],
                "" if row.rule == REAL else f"{row.misfit:.4f} ± {row.error:.4f}",
                *[f"{row.mean_degree:.2f}", f"{row.clustering:.3f}", f"{row.mean_distance:.1f}"],
            ]
            for row in self.replays.itertuples()
        ]
        header = ["Map", "Shrunk by", "Misfit", "Mean degree", "Clustering", "Mean distance"]
        return Table("", header, rows, text_columns=2)


def title(name: Any) -> str:
    return TITLES.get(name, name)


def _happened(row: Any) -> str:
    if row.kind == "log":
        return "grew, as a log must"
    if row.kind == "window":
        return f"{row.departures:,.0f} of its {row.arrivals:,.0f} nodes left"
    if row.kind == "alliances":
        return f"{row.merges:,} merged; they also split"
    counts = {"arrived": row.arrivals, "left": row.departures, "merged": row.merges}
    return ", ".join(f"{n:,.0f} {verb}" for verb, n in counts.items() if n) or "only links changed"


def _rule_in_words(rule: str, neighbours: bool) -> str:
    if rule in (REAL, FITTED):
        return "history itself" if rule == REAL else "the fitted rule"
    return f"{rule} among neighbours" if neighbours else f"{rule} as in the paper"


def _interval(estimate: float, low: float, high: float) -> str:
    return f"{signed(estimate)} ({signed(low)} to {signed(high)})"
