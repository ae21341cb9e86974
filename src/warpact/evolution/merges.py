"""The events of a start network and its recorded merges."""

from collections import Counter, defaultdict
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.events import (
    Event,
    Record,
    common_numbers,
    event_table,
    merge_table,
    names_of,
    rows,
    time_text,
)
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError


def from_merges(start: Network, merges: pd.DataFrame, multigraph: bool) -> Record:
    """`merges` has the columns time, node and into. Only a `multigraph` keeps parallel edges."""
    [numbers], names = common_numbers([names_of(start)])
    steps, times = pd.factorize(merges["time"], sort=True)
    listed = zip(steps + 1, map(str, merges["node"]), map(str, merges["into"]), strict=True)
    present = {str(name): number for number, name in enumerate(names)}
    joined = []
    for step, group in groupby(sorted(set(listed)), key=lambda row: row[0]):
        try:
            pairs = _join(present, [(node, into) for _, node, into in group])
        except WarpactError as error:
            raise WarpactError(f"at time {time_text(times[step - 1])}, {error}") from None
        joined += [(step, *pair) for pair in pairs]
    if not joined:
        raise WarpactError("the record holds no merge of two nodes")

    step, node, into = np.array(joined).T
    edges = numbers[start.edges]
    events = [
        rows(Event.ARRIVAL, 0, numbers),
        rows(Event.LINK, 0, *edges.T),
        rows(Event.MERGE, step, node, into),
        _moved_links(edges, joined, multigraph),
    ]
    as_given = merges.drop_duplicates().sort_values("time", kind="stable", ignore_index=True)
    as_given = as_given[as_given["node"].map(str) != as_given["into"].map(str)]
    return Record(
        kind="merges",
        events=event_table(events),
        times=times.insert(0, times[0]),
        names=names,
        merges=merge_table(**as_given.reset_index(drop=True)),
    )


def _join(present: dict[str, int], pairs: list[tuple[str, str]]) -> list[tuple[int, int]]:
    """The merges of one time, as a node and its heir. `present` is brought up to date."""
    heirs: dict[str, str] = {}
    for node, into in pairs:
        if node not in present:
            raise WarpactError(f"the unknown node {node!r} merges: {_NOT_THERE}")
        if node != into and heirs.setdefault(node, into) != into:
            raise WarpactError(f"{node!r} merges into both {heirs[node]!r} and {into!r}")
    groups = defaultdict(list)
    for node, into in heirs.items():
        passed = {node}
        while into in heirs:
            if into in passed:
                raise WarpactError(f"{node!r} and {heirs[node]!r} merge into each other")
            passed.add(into)
            into = heirs[into]
        groups[into].append(node)
    joined = []
    for into, nodes in groups.items():
        members = [present.pop(node) for node in nodes]
        if into not in present:  # two nodes or more may take a new name together
            if len(members) == 1:
                raise WarpactError(
                    f"{nodes[0]!r} merges into the unknown node {into!r}: {_NOT_THERE}. "
                    "A node that was only renamed must keep one name"
                )
            present[into] = members.pop()
        joined += [(member, present[into]) for member in members]
    return joined


_NOT_THERE = "it is not in the start, or has merged before"


def _moved_links(edges: Integers, merges: list[Any], multigraph: bool) -> Integers:
    neighbours: dict[int, Counter[int]] = defaultdict(Counter)
    for u, v in edges.tolist():
        neighbours[u][v] += 1
        neighbours[v][u] += 1
    events = []
    for step, node, into in merges:
        for other, count in neighbours.pop(node, Counter()).items():
            del neighbours[other][node]
            events += [(step, Event.UNLINK, node, other)] * count
            if other != into and (multigraph or other not in neighbours[into]):
                neighbours[into][other] += count
                neighbours[other][into] += count
                events += [(step, Event.MOVE, into, other)] * count
    return np.array(events, np.int32).reshape(-1, 4)
