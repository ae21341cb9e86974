"""Says in plain sentences what happened, and what the record cannot show.

`dynamics_effects` words how the events depended on degree.
"""

import textwrap

import numpy as np

from warpact.evolution.result import Dynamics
from warpact.evolution.times import time_texts
from warpact.reports.dynamics_effects import effects
from warpact.support.text import counted, listed

WIDTH = 100  # of a line in a terminal
MOST_PARTIAL = 10  # So many partial snapshots are named, and more are only counted.
BLIND_SPOTS = {
    "log": "A log of edges only accumulates, so it cannot show nodes or links leaving. To let "
    "old edges lapse, give a window.",
    "window": "A node counts as gone once its last edge has lapsed, so the departures depend on "
    "the length of the window. A log cannot tell a merge from a departure.",
    "spells": "A node counts as gone once its last edge has ended. It may really have merged into "
    "another node, unless a table of merges lists them all.",
    "snapshots": "Snapshots cannot tell a merge from a departure, so a node that vanishes counts "
    "as having left, unless a table of merges lists it. Nor do they show what came and went "
    "between them.",
    "merges": "One network and a table of its merges cannot show arrivals, departures or new "
    "links.",
}
ASSOCIATION = (
    "An exponent shows an association with degree, and not its cause: it can also arise, or be "
    "hidden, if nodes differ in their fitness to attract links, if ageing makes them less "
    "attractive, or if the record starts late."
)


def as_text(found: Dynamics) -> str:
    texts = [" ".join(found.notes), *paragraphs(found)]
    return "\n\n".join(textwrap.fill(text, WIDTH, break_on_hyphens=False) for text in texts if text)


def paragraphs(found: Dynamics) -> list[str]:
    """What happened; how it depended on degree; and the limits."""
    happened = [*_sizes(found), *_nodes(found), *_links(found), *_takeovers(found)]
    rules = effects(found)
    missing = [
        f"No effect of degree is estimated for {event}s: {why}."
        for event, why in found.unfitted.items()
    ]
    if not rules and not missing:
        missing = [
            "No effect of degree is estimated: that needs newcomers that link to older nodes, "
            "departures or merges."
        ]

    limits = [ASSOCIATION] if rules else []
    if (found.choices["blocks"] == 1).any():
        limits.append(
            "Where all events of a kind happened at a single time, their interval cannot allow "
            "for change over time, and may be too narrow."
        )
    limits.append(BLIND_SPOTS[found.kind])
    texts = [" ".join(happened), _partial(found), *rules, " ".join(missing), " ".join(limits)]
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
            f"That took {counted(len(sizes), 'merge')}, of which {np.sum(sizes == 2):,} joined "
            "exactly two nodes. Only those are used to estimate the effect of degree."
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


def _takeovers(found: Dynamics) -> list[str]:
    if found.takeovers.empty:
        return []
    return [
        f"For {len(found.takeovers):,} of the nodes that left, one other node gained most of "
        "their smaller neighbours. The table of takeovers lists them, but that is no proof of a "
        "merge."
    ]


def _partial(found: Dynamics) -> str:
    if not found.partial:
        return ""
    # All the times go in, so that these are shown as exactly as the others.
    times = time_texts([*found.partial, found.start["time"], *found.periods["time"]])
    sizes = list(found.partial.values())[:MOST_PARTIAL]
    which = [f"{time} ({counted(n, 'node')})" for time, n in zip(times, sizes, strict=False)]
    if len(found.partial) > MOST_PARTIAL:
        which.append(f"{len(found.partial) - MOST_PARTIAL:,} more")
    subject = "One snapshot looks" if len(which) == 1 else "Some snapshots look"
    return (
        f"{subject} partial, since many nodes are missing that were there before and come back "
        f"later: {listed(which)}. Every snapshot is counted as it is. If data are missing from "
        "one, leave it out and run again."
    )
