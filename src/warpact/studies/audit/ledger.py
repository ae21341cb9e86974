"""The audit: every check of the paper against this run, as one table, and its summary.

Each module of this package checks one part of the paper, and holds the simulations that only its
checks need. To add a check, list its topic here and yield a `Check` from that module's `checks`.
"""

from typing import Any

import numpy as np
import pandas as pd

from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.reports.markup import Table
from warpact.studies.audit import fig3, fig4, fig5, structure, tables
from warpact.studies.audit.verdicts import (
    DIFFERS,
    NOT_CHECKED,
    REPRODUCED,
    VERDICTS,
    Check,
    RunResults,
)

CONCLUSIONS = "The paper's conclusions"
NUMBERS = "The paper's numbers"
CAUSES = "Likely causes of differences"
CHOICES = "Other choices than the paper's"
# What the checks are about, in the order that readers meet them.
SECTIONS = {
    CONCLUSIONS: {
        "claim.best_rule": "KR is the best of the four rules on each network",
        "claim.best_model": "KR is nearer than ER, BA and WS to each network",
        "claim.almost_any": "Almost any KR realization beats all those of other models",
        "claim.scale_free": "KR's degrees follow a power law",
        "claim.communities": "The networks of Fig 2 have community structure",
        "claim.start": "The start network has no apparent effect",
        "claim.distance": "Most pairs of nodes are 4 or 5 apart",
        "claim.clique": "KK's nodes of degree 1,000 or more form a clique",
        "claim.lcc": "At ⟨k⟩ = 10, over 90% of the nodes are connected, whatever n",
        "claim.peak": "KK's clustering peaks near ⟨k⟩ = 5",
        "claim.sparser": "Clustering falls as n grows",
        "claim.mixing": "Degree mixing is about 0, and about −0.05 for KK",
    },
    NUMBERS: {
        "table1": "Table 1: statistics of the real networks",
        "table2": "Table 2: statistics of KR networks",
        "fig3.degree": "Fig 3: degree distributions",
        "fig3.exponent": "Fig 3: power-law exponents",
        "fig3.clustering": "Fig 3: clustering by degree",
        "fig3.distance": "Fig 3: distance distributions",
        "fig4": "Fig 4: connectedness, clustering and mixing",
        "fig5.mean": "Fig 5: mean distance of each model",
        "fig5.width": "Fig 5: spread of each model",
    },
    CAUSES: {
        "cause.clustering": "Fig 3's clustering, divided by n p_k²",
        "cause.distance": "Fig 3's distances, with labels lowered by one",
        "cause.modularity": "Table 2's modularity, scored on the multigraph",
        "cause.ba": "Fig 5's BA, with links per node rounded up",
    },
    CHOICES: {
        "choice.simple": "KR leads when parallel edges count once, in the network and the draws",
        "choice.score": "KR leads by a proper score, in place of the mean distance",
        "choice.gnp": "KR leads when ER is G(n, p)",
        "choice.portrait_2019": "KR leads by the portrait divergence of July 2019",
    },
}
TOPICS = {topic: words for topics in SECTIONS.values() for topic, words in topics.items()}

# What readers are shown for the parts of a case that are not words already.
CASE_WORDS = {
    **{key: statistic.symbol for key, statistic in STATISTICS.items()},
    **MEASURE_NAMES,
    "cut_off": "cut-off",
    "rules": "against the other rules",
    "classical": "against the classical models",
}
SHOWN_WORDS = ["case", "verdict", "note"]
SHOWN_NUMBERS = ["published", "measured", "tolerance"]


def audit(departures: list[str], **inputs: pd.DataFrame) -> dict[str, Any]:
    """All checks, as CSV and Markdown. The `inputs` are the tables of `RunResults`."""
    for name in ("fig3_spread", "table2_spread", "choices"):
        # Batches arrive in any order, and a sum's last digit follows the order of its terms.
        if not inputs[name].empty:
            inputs[name] = inputs[name].sort_values("realization", kind="stable")
    results = RunResults(departures, **inputs)

    checks: list[Check] = []
    for part in (tables, fig3, fig4, fig5, structure):
        checks += part.checks(results)
    topic_order = list(TOPICS)
    checks.sort(key=lambda check: topic_order.index(check.topic))

    table = pd.DataFrame([_row_of(check) for check in checks])
    return {"csv": table, "md": _markdown(table)}


def _row_of(check: Check) -> dict[str, Any]:
    outcome = check.outcome
    case = ", ".join(CASE_WORDS.get(part, part) for part in check.case)
    published = check.published if np.isnan(outcome.published) else outcome.published
    return {
        "id": ".".join([check.topic, *check.case]),
        "claim": f"{TOPICS[check.topic]} ({case})",
        "published": _short(published),
        "measured": outcome.measured,
        "tolerance": outcome.tolerance,
        "verdict": outcome.verdict,
        "note": outcome.note,
        "topic": check.topic,
        "case": case,
    }


def _short(cell: float | str) -> str:
    """A number to four digits. It goes into the CSV file too, and so keeps a plain minus sign."""
    if isinstance(cell, str):
        return cell
    return format(cell, "z.0f" if abs(cell) >= 1000 else "z.4g")


def summary(table: pd.DataFrame) -> pd.DataFrame:
    """For each topic: its words, its count of each verdict, and a verdict on the whole."""
    topics = pd.crosstab(table["topic"], table["verdict"])
    topics = topics.reindex(index=list(TOPICS), columns=VERDICTS, fill_value=0)
    topics["words"] = list(TOPICS.values())
    topics["checked"] = topics[REPRODUCED] + topics[DIFFERS]
    topics["overall"] = list(map(_overall, topics[REPRODUCED], topics[DIFFERS]))
    return topics


def _overall(reproduced: int, differing: int) -> str:
    if reproduced and differing:
        return "in part"
    if reproduced:
        return REPRODUCED
    if differing:
        return DIFFERS
    return NOT_CHECKED


def totals(table: pd.DataFrame, section: str) -> pd.Series:
    """How many cases of a section were `checked`, and how many of those are `reproduced`."""
    topics = summary(table).loc[list(SECTIONS[section])]
    return topics[["checked", REPRODUCED]].sum()


def topic_table(table: pd.DataFrame, topic: str) -> Table:
    """The checks of one topic. A verdict of "differs" is bold."""
    columns = [*SHOWN_WORDS, *SHOWN_NUMBERS]
    rows: list[list[str]] = []
    bold = set()
    for check in table[table["topic"] == topic].fillna("").to_dict("records"):
        if check["verdict"] == DIFFERS:
            bold.add((len(rows), columns.index("verdict")))
        rows.append([_short(check[column]) for column in columns])
    header = [column.capitalize() for column in columns]
    return Table("", header, rows, bold, text_columns=len(SHOWN_WORDS))


def _summary_table(table: pd.DataFrame) -> Table:
    header = ["Topic", *(verdict.capitalize() for verdict in VERDICTS)]
    cells = summary(table)[["words", *VERDICTS]].astype(str)
    return Table("", header, cells.to_numpy().tolist())


def _markdown(table: pd.DataFrame) -> str:
    parts = ["# The paper against this run\n", _summary_table(table).markdown()]
    for section, topics in SECTIONS.items():
        parts.append(f"## {section}\n")
        for topic, words in topics.items():
            parts.append(f"### {words}\n")
            parts.append(topic_table(table, topic).markdown())
    return "\n".join(parts)
