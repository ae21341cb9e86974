"""Words the estimates of `dynamics`: first what they mean, and then the exponents."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from warpact.evolution.estimates import LEVEL
from warpact.evolution.result import Dynamics
from warpact.evolution.times import time_texts
from warpact.models.catalogue import RULES
from warpact.support.text import percent, signed, significant, with_interval

# The sentences for an interval that lies above 0, that lies below it, and that includes it.
TENDENCIES = {
    "arrival": {
        1: "Newcomers linked more often to well-connected nodes",
        -1: "Newcomers linked more often to poorly connected nodes",
        0: "Overall, degree had no clear effect on which nodes newcomers linked to",
    },
    "departure": {
        1: "Well-connected nodes left more often",
        -1: "Poorly connected nodes left more often",
        0: "Overall, degree had no clear effect on which nodes left",
    },
    "merge": {
        1: "tended to be well connected",
        -1: "tended to be poorly connected",
        0: "had no clear tendency to a high or a low degree",
    },
}
OUTCOMES = {"arrival": "to be chosen", "departure": "to leave", "merge": "to merge"}
PICKS = {1: "in proportion to degree", 0: "at random", -1: "in inverse proportion to degree"}
EXPONENT_NAMES = {"alpha": "The first exponent", "beta": "The second exponent"}  # of a merge


def effects(found: Dynamics) -> list[str]:
    """A paragraph for each event that was fitted."""
    return [_paragraph(found, summary) for summary in found.choices.itertuples()]


def doubling(exponent: float) -> str:
    """What doubling a degree multiplies a probability by: "1.9", or "0.35"."""
    factor = 2.0**exponent
    return signed(factor, 1) if round(factor, 2) >= 1 else significant(factor)


def _paragraph(found: Dynamics, summary: Any) -> str:
    """`summary` is the event's row of `choices`."""
    event = summary.event
    terms = {row.term: row for row in found.rules.itertuples() if row.event == event}
    sentences = []
    if "beta" in terms:
        sentences += _degrees_of_a_pair(terms["alpha"], terms["beta"])
    elif "alpha" in terms:
        sentences.append(_degree_of_a_node(terms.get("alpha_alone", terms["alpha"])))
    sentences += _changes_of_sign(found, event)
    if event == "merge" and len(found.comparison):
        sentences.append(_nearest_rule(found.comparison))
    if "adjacent" in terms:
        sentences.append(_adjacency(terms["adjacent"], summary))
    if "common_neighbour" in terms:
        sentences += _common_neighbours(terms)
    if "attribute" in terms:
        row = terms["attribute"]
        sentences.append(
            f"At the same degree, a node with twice the attribute was {doubling(row.estimate)} "
            f"times as likely {OUTCOMES[event]} ({_exponent(row)})."
        )
    return " ".join(sentences)


def _tendency(row: Any) -> str:
    sign = int(row.low > 0) - int(row.high < 0)
    return TENDENCIES[row.event][sign]


def _degree_of_a_node(row: Any) -> str:
    return (
        f"{_tendency(row)}: a node with twice the degree was {doubling(row.estimate)} times as "
        f"likely {OUTCOMES[row.event]} ({_exponent(row)})."
    )


def _degrees_of_a_pair(alpha: Any, beta: Any) -> list[str]:
    if _tendency(alpha) == _tendency(beta):
        tendencies = f"both {_tendency(alpha)}"
    else:
        tendencies = f"one {_tendency(alpha)}, and the other {_tendency(beta)}"
    return [
        f"When two nodes merged, {tendencies}.",
        f"A node with twice the degree was {doubling(alpha.estimate)} times as likely to be the "
        f"one ({_exponent(alpha)}), and {doubling(beta.estimate)} times as likely to be the other "
        f"({_exponent(beta)}).",
    ]


def _changes_of_sign(found: Dynamics, event: str) -> list[str]:
    """A sentence for each exponent that is surely above 0 at one time, and below 0 at another."""
    sentences = []
    for term, blocks in found.trends[found.trends["event"] == event].groupby("term"):
        # Of ten blocks, some would exclude 0 by chance. So their intervals are widened, until the
        # level holds for all of them together (Bonferroni's correction).
        tail = (1 - LEVEL) / 2
        widening = ndtri(tail / len(blocks)) / ndtri(tail)
        estimates = blocks["estimate"]
        above = estimates[estimates > widening * (estimates - blocks["low"])]
        below = estimates[-estimates > widening * (blocks["high"] - estimates)]
        if above.empty or below.empty:
            continue
        times = pd.Series(time_texts(blocks["time"]), blocks.index)
        earlier, later = (
            f"{signed(estimates[row])} around {times[row]}"
            for row in sorted([above.idxmax(), below.idxmin()])
        )
        name = EXPONENT_NAMES[str(term)] if event == "merge" else "The exponent"
        sentences.append(
            f"{name} changed sign over time, from {earlier} to {later}, so the overall figure is "
            "only an average of opposite effects."
        )
    return sentences


def _nearest_rule(comparison: pd.DataFrame) -> str:
    gains = comparison.set_index("rule")["gain"]
    nearest = str(gains[list(RULES)].idxmax())
    first, second = (PICKS[int(exponent)] for exponent in RULES[nearest])
    picks = f"both nodes {first}" if first == second else f"one node {first} and the other {second}"
    return (
        f"Of the four rules of the war pact model, {nearest} best predicts the later merges. It "
        f"picks {picks}."
    )


def _adjacency(factor: Any, summary: Any) -> str:
    if factor.estimate == np.inf:
        return "Only neighbours merged, which the war pact model forbids."
    if factor.estimate == 0:
        return (
            "Neighbours never merged, as in the war pact model. By their degrees alone, "
            f"{summary.close_by_degree:.1f} such merges would be expected."
        )
    return (
        f"In {summary.close:,} of the {summary.events:,} merges the two nodes were neighbours, "
        f"which the war pact model forbids. Neighbours were {_times_as_likely(factor)} to merge as "
        f"other pairs of the same degrees ({_interval(factor, significant)})."
    )


def _common_neighbours(terms: dict[str, Any]) -> list[str]:
    factor = terms["common_neighbour"]
    if factor.low <= 1 <= factor.high:
        return []
    node = "a node with which it already shared a neighbour"
    if factor.estimate == 0:
        sentences = [f"A newcomer never linked to {node}."]
    elif factor.estimate == np.inf:
        sentences = [f"Whenever it could, a newcomer linked to {node}."]
    else:
        sentences = [
            f"A newcomer was {_times_as_likely(factor)} to link to {node} "
            f"({_interval(factor, significant)})."
        ]
    if "alpha" in terms:
        alpha = terms["alpha"]
        exponent = with_interval(alpha.estimate, alpha.low, alpha.high)
        sentences.append(f"Allowing for that, the exponent of degree is {exponent}.")
    return sentences


def _times_as_likely(factor: Any) -> str:
    return f"{significant(factor.estimate)} times as likely"


def _exponent(row: Any) -> str:
    return f"exponent {signed(row.estimate)}, {_interval(row)}"


def _interval(row: Any, show: Any = signed) -> str:
    return f"{percent(LEVEL)} interval {show(row.low)} to {show(row.high)}"
