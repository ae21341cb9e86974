"""Says in plain sentences what happened, by what rules, and what the record cannot show."""

import textwrap
from typing import Any

import numpy as np

from warpact.evolution.clock import time_texts
from warpact.evolution.result import Dynamics
from warpact.models.catalogue import RULES
from warpact.support.text import counted, listed, significant, with_interval

WIDTH = 100  # of a line in a terminal
MOST_PARTIAL = 5  # So many partial snapshots are named, and more are only counted.
BLIND_SPOTS = {
    "log": "A log of edges only accumulates, so it cannot show nodes or links leaving; a window "
    "lets edges lapse.",
    "window": "A node counts as gone once its last edge has lapsed, so the departures depend on "
    "the window. A log cannot tell a merge from a departure.",
    "spells": "A node counts as gone once its last edge has ended. That may have been a merge, "
    "unless all merges are on record.",
    "snapshots": "Snapshots cannot tell a merge from a departure, so a node that vanishes counts "
    "as having left unless a merge is on record. Nor do they show what came and went between them.",
    "merges": "A start and its merges cannot show arrivals, departures or new links.",
}
CHANCES = {
    "arrival": "The chance that a newcomer linked to a node",
    "link": "Among older nodes, the chance that a new link's smaller end chose a node",
    "departure": "The chance that a node left",
}
ASSOCIATION = (
    "Intervals are 90%. An exponent is an association and no cause: differences in fitness, "
    "ageing, or a record that starts late can each make one or hide one."
)


def as_text(found: Dynamics) -> str:
    texts = [" ".join(found.notes), *paragraphs(found)]
    return "\n\n".join(textwrap.fill(text, WIDTH, break_on_hyphens=False) for text in texts if text)


def paragraphs(found: Dynamics) -> list[str]:
    """What happened; by what rules; and the limits."""
    happened = [*_sizes(found), *_nodes(found), *_links(found), *_snapshots(found)]
    rules = [_rule(found, basis) for basis in found.choices.itertuples()]
    missing = [
        f"No rule is estimated for {event}s: {why}." for event, why in found.unfitted.items()
    ]
    if not rules and not missing:
        missing = ["No rule is estimated: there are too few events that chose among older nodes."]

    limits = [ASSOCIATION] if rules else []
    if (found.choices["blocks"] == 1).any():
        limits.append(
            "Events of a single time cannot show waves, so their intervals may be narrow."
        )
    limits.append(BLIND_SPOTS[found.kind])
    texts = [" ".join(happened), *rules, " ".join(missing), " ".join(limits)]
    return [text for text in texts if text]


def _sizes(found: Dynamics) -> list[str]:
    periods = found.periods
    first_time, *_, last_time = time_texts([found.start["time"], *periods["time"]])
    span = f"From {first_time} to {last_time}"
    first = found.start["n"]
    last = periods["n"].iloc[-1]
    if found.kind == "log":
        totals = found.totals
        active = periods["active"]
        return [
            f"{span} the log gathered {counted(totals['arrivals'], 'node')} and "
            f"{counted(totals['links_added'], 'link')}.",
            f"In the busiest period {active.max():,} nodes were active, and in the last "
            f"{active.iloc[-1]:,}.",
        ]
    if found.kind == "window":
        change = f"reached {counted(periods['n'].max(), 'node')}, and ended with {last:,}"
    elif first == last:
        change = f"began and ended with {counted(last, 'node')}"
    else:
        verb = "grew" if last > first else "shrank"
        change = f"{verb} from {first:,} to {counted(last, 'node')}"
    return [f"{span} the network {change}."]


def _nodes(found: Dynamics) -> list[str]:
    totals = found.totals
    verbs = {"arrivals": "arrived", "departures": "left", "merges": "merged into others"}
    if found.kind == "log":
        del verbs["arrivals"]
    events = [f"{totals[key]:,} {verb}" for key, verb in verbs.items() if totals[key]]
    sentences = [f"Of its nodes, {listed(events)}."] if events else []

    sizes = found.merge_sizes
    if len(sizes) < totals["merges"]:
        sentences.append(
            f"That took {counted(len(sizes), 'merge')}, and only the {np.sum(sizes == 2):,} of two "
            "nodes show a choice of a pair."
        )
    changes = found.merges.drop_duplicates(["time", "node"])["change"].value_counts()
    others = [counted(changes[key], key) for key in ("renaming", "split") if key in changes]
    if others:
        sentences.append(f"The record also has {listed(others)}.")
    return sentences


def _links(found: Dynamics) -> list[str]:
    if found.kind == "log":
        return []
    totals = found.totals
    verbs = {"links_added": "began", "links_removed": "ended", "links_returned": "came back"}
    events = [f"{totals[key]:,} {verb}" for key, verb in verbs.items() if totals[key]]
    return [f"Of its links, {listed(events)}."] if events else []


def _snapshots(found: Dynamics) -> list[str]:
    sentences = []
    if len(found.takeovers):
        sentences.append(
            f"The table of takeovers lists {counted(len(found.takeovers), 'lost node')} whose "
            "neighbours mostly went to one other node, which is no proof of a merge."
        )
    if len(found.partial) > MOST_PARTIAL:
        sentences.append(f"{len(found.partial):,} snapshots were passed over as partial.")
    elif found.partial:
        times = time_texts([*found.partial, found.start["time"], *found.periods["time"]])
        sizes = found.partial.values()
        which = [f"{time} ({counted(n, 'node')})" for time, n in zip(times, sizes, strict=False)]
        sentences.append(f"Passed over as partial: {listed(which)}.")
    return sentences


def _rule(found: Dynamics, basis: Any) -> str:
    """One event's paragraph. `basis` is its row of `choices`."""
    terms = {row.term: row for row in found.rules.itertuples() if row.event == basis.event}
    if basis.event == "merge":
        sentences = _merging(found, terms, basis)
    else:
        sentences = _choosing(terms, basis.event)
    if "attribute" in terms:
        power = _exponent(terms["attribute"])
        sentences.append(f"In {basis.event}s, the attribute has the power {power}.")
    return " ".join(sentences)


def _choosing(terms: dict[str, Any], event: str) -> list[str]:
    sentences = []
    leading = terms.get("alpha_alone", terms.get("alpha"))
    if leading is not None:
        sentences.append(
            f"{CHANCES[event]} went with its degree to the power {_exponent(leading)}."
        )
    factor = terms.get("common_neighbour")
    if factor is None or factor.low <= 1 <= factor.high:
        return sentences
    links = "A newcomer's links" if event == "arrival" else "New links"
    if factor.estimate == 0:
        sentences.append(f"{links} never went to a node with a common neighbour.")
    elif factor.estimate == np.inf:
        sentences.append(f"{links} went only to nodes with a common neighbour, where they could.")
    else:
        sentences.append(
            f"{links} were {_factor(factor)} times as likely where there was a common neighbour."
        )
    if "alpha" in terms:
        sentences.append(f"Allowing for that, the power is {_exponent(terms['alpha'])}.")
    return sentences


def _merging(found: Dynamics, terms: dict[str, Any], basis: Any) -> list[str]:
    sentences = []
    if "beta" in terms:
        sentences.append(
            "The chance that a pair merged went with one node's degree to the power "
            f"{_exponent(terms['alpha'])}, and the other's to the power {_exponent(terms['beta'])}."
        )
    if len(found.comparison):
        gains = found.comparison.set_index("rule")["gain"]
        nearest = gains[list(RULES)].idxmax()
        sentences.append(f"Of the paper's four rules, {nearest} best predicts the later merges.")
    if "adjacent" in terms:
        sentences.append(_adjacency(terms["adjacent"], basis))
    return sentences


def _adjacency(factor: Any, basis: Any) -> str:
    if factor.estimate == np.inf:
        return "Only neighbours merged, which the paper's model forbids."
    if factor.estimate == 0:
        return (
            "Neighbours never merged, as in the paper's model; their degrees alone would give "
            f"{basis.close_by_degree:.1f} such merges."
        )
    return (
        f"Neighbours, which never merge in the paper's model, made {basis.close:,} of the "
        f"{basis.events:,} pairs, and were {_factor(factor)} times as likely to merge."
    )


def _exponent(row: Any) -> str:
    return with_interval(row.estimate, row.low, row.high)


def _factor(row: Any) -> str:
    return with_interval(row.estimate, row.low, row.high, significant)
