"""Says in plain sentences what happened, by what rules, and what the record cannot show."""

from typing import Any

import numpy as np

from warpact.evolution.events import time_text
from warpact.evolution.result import Dynamics
from warpact.models.catalogue import RULES
from warpact.support.text import counted, listed

BLIND_SPOTS = {
    "log": "A log of edges only accumulates, so it cannot show shrinking, departures or merges; "
    "a window lets edges lapse.",
    "window": "A node counts as gone once its last edge has lapsed, so the departures depend on "
    "the window, and a log cannot show merges.",
    "snapshots": "Snapshots cannot show what came and went between them, and a merge that leaves "
    "too little trace counts as a departure.",
    "merges": "A record of merges cannot show arrivals, departures or new links.",
}
SUBJECTS = {
    "arrival": "Newcomers linked to nodes",
    "link": "New links joined older nodes",
    "departure": "Nodes left",
}


def paragraphs(found: Dynamics) -> list[str]:
    """What happened; by what rules; and the limits."""
    rules = [_rule(found, choices) for choices in found.choices.itertuples()]
    rules += [f"No rule is estimated for {key}s: {why}." for key, why in found.unfitted.items()]
    if len(found.rules):
        rules[0] = rules[0].replace(" (", " (90% interval ", 1)
    if not rules:
        rules = ["No rule is estimated: there are too few events that chose among older nodes."]
    if (found.choices["blocks"] == 1).any():
        rules.append("Events of a single time cannot show waves, so their intervals may be narrow.")
    return [_happened(found), *filter(None, rules), BLIND_SPOTS[found.kind]]


def signed(value: float, digits: int = 2) -> str:
    return f"{value:z.{digits}f}".replace("-", "−").replace("inf", "∞")


def factor(value: float) -> str:
    if np.isinf(value):
        return "∞"
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{float(f'{value:.2g}'):g}"


def _happened(found: Dynamics) -> str:
    totals, first, last = found.totals, found.start["n"], found.periods["n"].iloc[-1]
    span = f"From {time_text(found.start['time'])} to {time_text(found.periods['time'].iloc[-1])}"
    if found.kind == "log":
        active = found.periods["active"]
        return (
            f"{span} the log gathered {counted(last, 'node')} and "
            f"{counted(totals['links_added'], 'link')}. In the busiest period "
            f"{counted(active.max(), 'node')} were active, and in the last {active.iloc[-1]:,}."
        )
    change = f"{'grew' if last > first else 'shrank'} from {first:,} to {counted(last, 'node')}"
    if found.kind == "window":
        change = f"reached {counted(found.periods['n'].max(), 'node')}, and ended with {last:,}"
    elif first == last:
        change = f"began and ended with {counted(last, 'node')}"
    verbs = {"arrivals": "arrived", "departures": "left", "merges": "merged into others"}
    events = [f"{totals[key]:,} {verb}" for key, verb in verbs.items() if totals[key]]
    sentences = [f"{span} the network {change}."]
    if events:
        sentences.append(f"Of its nodes, {listed(events)}.")
    if found.kind == "snapshots":
        sentences.append(
            f"The merges are inferred, and about {found.false_merges:.1f} are expected to be false."
            if totals["merges"]
            else "No merge was found."
        )
        if found.partial:
            which = [f"{time_text(time)} ({n:,} nodes)" for time, n in found.partial.items()]
            sentences.append(f"Passed over as partial: {listed(which)}.")
    elif len(sizes := found.merge_sizes) < totals["merges"]:
        sentences.append(
            f"That took {counted(len(sizes), 'merge')}, and only the {np.sum(sizes == 2):,} "
            "of two nodes show a choice of a pair."
        )
    return " ".join(sentences)


def _rule(found: Dynamics, choices: Any) -> str:
    terms = {row.term: row for row in found.rules.itertuples() if row.event == choices.event}
    weight = "degree" if choices.weight == "k" else "degree plus one"
    sentences = []
    if "beta" in terms:
        sentences.append(
            f"Pairs merged in proportion to one node's {weight} to the power "
            f"{_exponent(terms['alpha'])}, and the other's to the power {_exponent(terms['beta'])}."
        )
        gains = found.comparison.query("event == 'merge'").set_index("rule")["gain"]
        if len(gains):
            nearest = gains[list(RULES)].idxmax()
            sentences.append(
                f"Of the paper's four rules, {nearest} best predicts the later merges."
            )
    elif "alpha" in terms:
        sentences.append(
            f"{SUBJECTS[choices.event]} in proportion to their {weight} to the power "
            f"{_exponent(terms['alpha'])}."
        )
    if row := terms.get("adjacent"):
        sentences.append(_adjacency(row, choices))
    if (row := terms.get("common_neighbour")) and not row.low <= 1 <= row.high:
        if row.estimate in (0, np.inf):
            how = "never" if row.estimate == 0 else "only, where they could,"
            sentences.append(f"Such links were {how} made to nodes with a common neighbour.")
        else:
            sentences.append(
                f"A common neighbour made such a link {factor(row.estimate)} times as likely."
            )
    if row := terms.get("attribute"):
        sentences.append(f"In {choices.event}s, the attribute has the power {_exponent(row)}.")
    return " ".join(sentences)


def _adjacency(row: Any, choices: Any) -> str:
    if row.estimate == np.inf:
        return "Only neighbours merged, which the paper's model forbids."
    if row.estimate == 0:
        return (
            "Neighbours never merged, as in the paper's model; their degrees alone would give "
            f"{choices.close_by_degree:.1f} such merges."
        )
    return (
        f"Neighbours, which never merge in the paper's model, made {choices.close:,} of the "
        f"{choices.events:,} pairs, and were {factor(row.estimate)} times as likely to merge."
    )


def _exponent(row: Any) -> str:
    return f"{signed(row.estimate)} ({signed(row.low)} to {signed(row.high)})"
