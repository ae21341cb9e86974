"""All rows of the audit as one table, and its summary."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.reports.markup import Table
from warpact.studies.audit import fig3, fig4, fig5, structure, tables
from warpact.studies.audit.run import Row, Run
from warpact.studies.audit.topics import SECTION_OF, SECTIONS, TOPICS
from warpact.studies.audit.verdicts import DIFFERS, NOT_CHECKED, REPRODUCED, VERDICTS

WORDS = {
    **{key: label.symbol for key, label in STATISTICS.items()},
    **MEASURE_NAMES,
    "cut_off": "cut-off",
    "rules": "against the other rules",
    "classical": "against the classical models",
}
SHOWN = ["case", "verdict", "note", "published", "measured", "tolerance"]


def audit(departures: list[str], **results: pd.DataFrame) -> dict[str, Any]:
    for name in ("fig3_spread", "table2_spread", "choices"):
        # Batches arrive in any order, and a sum's last digit follows the order of its terms.
        if not results[name].empty:
            results[name] = results[name].sort_values("realization", kind="stable")
    run = Run(departures, **results)
    rows = [row for checks in (tables, fig3, fig4, fig5, structure) for row in checks.rows(run)]
    rows.sort(key=lambda row: list(TOPICS).index(row.topic))
    table = pd.DataFrame(map(_record, rows))
    return {"csv": table, "md": _markdown(table)}


def summary(table: pd.DataFrame) -> pd.DataFrame:
    """For each topic: its rows of each verdict, and a word for the whole."""
    counts = pd.crosstab(table["topic"], table["verdict"])
    counts = counts.reindex(index=list(TOPICS), columns=list(VERDICTS), fill_value=0)
    agree, differ = counts[REPRODUCED] > 0, counts[DIFFERS] > 0
    overall = np.select(
        [agree & differ, agree, differ], ["in part", REPRODUCED, DIFFERS], NOT_CHECKED
    )
    return counts.assign(words=TOPICS.values(), section=SECTION_OF.values(), overall=overall)


def summary_table(table: pd.DataFrame) -> Table:
    rows = summary(table)[["words", *VERDICTS]].astype(str).to_numpy().tolist()
    return Table("", ["Topic", *map(str.capitalize, VERDICTS)], rows)


def topic_table(table: pd.DataFrame, topic: str) -> Table:
    rows = table.loc[table["topic"] == topic, SHOWN].fillna("")
    cells = [[_short(cell) for cell in row] for row in rows.to_numpy()]
    bold = {(i, 1) for i, verdict in enumerate(rows["verdict"]) if verdict == DIFFERS}
    return Table("", list(map(str.capitalize, SHOWN)), cells, bold, text_columns=3)


def _short(cell: float | str) -> str:
    return cell if isinstance(cell, str) else format(cell, "z.0f" if abs(cell) >= 1000 else "z.4g")


def _record(row: Row) -> dict[str, Any]:
    outcome = row.outcome
    case = ", ".join(WORDS.get(part, part) for part in row.case)
    return {
        "id": ".".join([row.topic, *row.case]),
        "claim": f"{TOPICS[row.topic]} ({case})",
        "published": _short(row.published if np.isnan(outcome.published) else outcome.published),
        "measured": outcome.measured,
        "tolerance": outcome.tolerance,
        "verdict": outcome.verdict,
        "note": outcome.note,
        "topic": row.topic,
        "case": case,
    }


def _markdown(table: pd.DataFrame) -> str:
    parts = ["# The paper against this run\n", summary_table(table).markdown()]
    for section, topics in SECTIONS.items():
        parts.append(f"## {section}\n")
        for topic, words in topics.items():
            parts += [f"### {words}\n", topic_table(table, topic).markdown()]
    return "\n".join(parts)
