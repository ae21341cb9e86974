"""The audit: every check of the paper against this run, as one table, and its summary.

The other modules of this package each check one part of the paper. To add a check, list its topic
in topics.py, and yield a `Check` from the `checks` of the module for its figure.

The summary has no grand total, since the checks differ too much in what they can show.
"""

from typing import Any

import numpy as np
import pandas as pd

from warpact.measures.catalogue import MEASURE_NAMES, STATISTICS
from warpact.reports.markup import Table
from warpact.studies.audit import fig2, fig3, fig3_claims, fig4, fig5, tables
from warpact.studies.audit.topics import FIGURES, TOPICS
from warpact.studies.audit.verdicts import (
    DIFFERS,
    NOT_CHECKED,
    REPRODUCED,
    UNDECIDED,
    VERDICTS,
    Check,
    RunResults,
)

# What readers are shown for the parts of a case that are not words already.
CASE_WORDS = {
    **{key: statistic.symbol for key, statistic in STATISTICS.items()},
    **MEASURE_NAMES,
    "hubs": "hubs and spokes",
    "core": "core and periphery",
    "low_degrees": f"degrees below {fig3_claims.TAIL_BEGINS}",
    "high_degrees": "higher degrees",
    "rules": "against the other rules",
    "classical": "against the classical models",
}
SHOWN_WORDS = ["case", "verdict", "note"]
SHOWN_NUMBERS = ["published", "measured", "tolerance"]
# Besides the verdicts on a case, a whole topic can have these.
IN_PART = "in part"
NONE_DIFFERS = "none differs"


def audit(departures: list[str], **inputs: pd.DataFrame) -> dict[str, Any]:
    """All checks, as CSV and Markdown. The `inputs` are the tables of `RunResults`."""
    for name in ("fig3_spread", "table2_spread", "choices"):
        # Batches arrive in any order, and a sum's last digit follows the order of its terms.
        if not inputs[name].empty:
            inputs[name] = inputs[name].sort_values("realization", kind="stable")
    results = RunResults(departures, **inputs)

    checks: list[Check] = []
    for part in (fig2, fig3, fig3_claims, fig4, fig5, tables):
        checks += part.checks(results)
    topic_order = list(TOPICS)
    checks.sort(key=lambda check: topic_order.index(check.topic))

    table = pd.DataFrame([_row_of(check) for check in checks])
    return {"csv": table, "md": _markdown(table)}


def _row_of(check: Check) -> dict[str, Any]:
    outcome = check.outcome
    topic = TOPICS[check.topic]
    case = ", ".join(CASE_WORDS.get(part, part) for part in check.case)
    published = check.published if np.isnan(outcome.published) else outcome.published
    return {
        "id": ".".join([check.topic, *check.case]),
        "claim": f"{topic.words} ({case})",
        "published": _short(published),
        "measured": outcome.measured,
        "tolerance": outcome.tolerance,
        "verdict": outcome.verdict,
        "note": outcome.note,
        "topic": check.topic,
        "case": case,
        "figure": topic.figure,
        "section": topic.section,
    }


def _short(cell: float | str) -> str:
    """A number to four digits. It goes into the CSV file too, and so keeps a plain minus sign."""
    if isinstance(cell, str):
        return cell
    return format(cell, "z.0f" if abs(cell) >= 1000 else "z.4g")


def counts(table: pd.DataFrame) -> pd.DataFrame:
    """How many cases of each topic have each verdict."""
    by_topic = pd.crosstab(table["topic"], table["verdict"])
    return by_topic.reindex(index=list(TOPICS), columns=VERDICTS, fill_value=0)


def overall(cases: pd.Series) -> str:
    """The verdict on a topic, from its row of `counts`."""
    if cases[REPRODUCED] and cases[DIFFERS]:
        return IN_PART
    if cases[UNDECIDED] > cases[REPRODUCED] + cases[DIFFERS]:
        return UNDECIDED
    if cases[REPRODUCED]:
        return NONE_DIFFERS if cases[UNDECIDED] else REPRODUCED
    if cases[DIFFERS]:
        return DIFFERS
    return NOT_CHECKED


def counts_table(table: pd.DataFrame, keys: list[str], heading: str) -> Table:
    """A row for each of these topics, with its count of each verdict."""
    cases = counts(table)
    rows = []
    for key in keys:
        topic = TOPICS[key]
        words = f"{topic.words} (“{topic.section}”)" if topic.section else topic.words
        rows.append([topic.figure, words, *cases.loc[key].astype(str)])
    header = ["", heading, *(verdict.capitalize() for verdict in VERDICTS)]
    return Table("", header, rows, text_columns=2)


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


def _markdown(table: pd.DataFrame) -> str:
    papers = [key for key, topic in TOPICS.items() if topic.is_the_papers]
    ours = [key for key in TOPICS if key not in papers]
    parts = [
        "# The paper against this run\n",
        counts_table(table, papers, "The paper's numbers and claims").markdown(),
        counts_table(table, ours, "Our guesses at causes, and other methods").markdown(),
    ]
    for figure in FIGURES:
        parts.append(f"## {figure}\n")
        for key, topic in TOPICS.items():
            if topic.figure == figure:
                parts.append(f"### {topic.words}\n")
                parts.append(topic_table(table, key).markdown())
    return "\n".join(parts)
