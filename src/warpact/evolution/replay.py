"""Replays a record, and counts what each choice could have been.

Nodes of one degree are alike, so they are counted by class, and no pair is ever listed. All four
events have one form: some nodes are held, and cannot be chosen, and their neighbours are close.

    departure   nothing is held
    arrival     the nodes that the newcomer has already linked to
    link        one end's neighbours
    merge       one end
"""

from typing import NamedTuple

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import inlined, kernel

DEPARTURE, ARRIVAL, LINK, MERGE = range(4)
FAR, CLOSE, HELD = range(3)
CLASS_BITS = 30


class Timeline(NamedTuple):
    """A record in arrays. Node v is ever linked to `neighbours[starts[v]:starts[v + 1]]`."""

    starts: Integers
    neighbours: Integers
    pairs: Integers  # the number of each of those pairs
    links: Integers  # step, pair, and the change in its number of edges
    states: Integers  # step, node, and its class from then on, which is -1 once it is gone


class Network(NamedTuple):
    """The network at one step."""

    classes: Integers  # of each node
    edges: Integers  # of each pair
    sizes: Integers  # of each class
    live: Integers  # the classes that have nodes come first
    places: Integers  # of each class in `live`
    marks: Integers  # of each node: 3 times the last survey that reached it, plus CLOSE or HELD


@kernel
def tabulate(
    timeline: Timeline, event: int, queries: Integers, all_pairs: bool, room: int, effort: int
) -> tuple[Integers, Integers, Floats, Integers, int]:
    """Count the options of each set of choices, by `_kind`.

    A query is a row of set, step, one end or -1, the chosen node, and for an arrival the range of
    further rows in which the held nodes are the chosen ones. Those rows have the set -1.

    Returns where each set's entries begin, their kinds and counts, each query's chosen kind or -1,
    and the work done. The work is -1 if it would pass `effort`, or the entries `room`.
    """
    n, classes = len(timeline.starts) - 1, timeline.states[:, 2].max() + 1
    network = Network(
        np.full(n, -1),
        np.zeros(len(timeline.pairs) // 2, np.int64),
        np.zeros(classes, np.int64),
        np.arange(classes),
        np.arange(classes),
        np.zeros(n, np.int64),
    )
    begins, chosen = np.zeros(queries[:, 0].max() + 2, np.int64), np.full(len(queries), -1)
    kinds, counts = np.empty(room, np.int64), np.empty(room)
    link = state = live = used = work = survey = 0
    for q in range(len(queries)):
        group, step, end, partner, since = queries[q]
        if group < 0:
            continue
        while link < len(timeline.links) and timeline.links[link, 0] < step:
            network.edges[timeline.links[link, 1]] += timeline.links[link, 2]
            link += 1
        while state < len(timeline.states) and timeline.states[state, 0] < step:
            live = _reclass(network, timeline.states[state, 1], timeline.states[state, 2], live)
            state += 1

        survey += 3
        table = np.zeros((1, live, 3), np.int64)
        work += _survey(timeline, network, event, end, queries[since:q, 3], survey, table[0])
        own = network.classes[end] if end >= 0 else 0
        if (mark := max(network.marks[partner] - survey, FAR)) != HELD:
            chosen[q] = _kind(own, network.classes[partner], mark, all_pairs)
        if begins[group + 1]:  # an earlier choice had the same options
            continue
        rows = live if all_pairs else 1
        if used + rows * (live + 1) * (1 if all_pairs else 2) > room or work > effort:
            return begins, kinds, counts, chosen, -1
        if all_pairs:
            table = np.zeros((live, live, 3), np.int64)
            for node in range(n):
                if network.classes[node] >= 0 and work <= effort:
                    survey += 3
                    row = table[network.places[network.classes[node]]]
                    work += _survey(timeline, network, event, node, chosen[:0], survey, row)
            work += n
        for i in range(rows):
            own = network.live[i] if all_pairs else own
            ends = network.sizes[own] if all_pairs else 1
            for j in range(i, live):
                other, close = network.live[j], table[i, j, CLOSE]
                far = ends * network.sizes[other] - close - table[i, j, HELD]
                for mark in (FAR, CLOSE):
                    if count := close if mark == CLOSE else far:
                        kinds[used] = _kind(own, other, mark, all_pairs)
                        counts[used] = count / 2 if all_pairs and i == j else count
                        used += 1
        begins[group + 1] = used
    return begins, kinds[:used], counts[:used], chosen, work if work <= effort else -1


@inlined
def _kind(own: int, other: int, mark: int, unordered: bool) -> int:
    if unordered and own > other:
        own, other = other, own
    return (own << CLASS_BITS | other) << 1 | mark


@inlined
def _reclass(network: Network, node: int, new: int, live: int) -> int:
    """Move a node to another class. Returns how many classes then have nodes."""
    for own, change in ((network.classes[node], -1), (new, 1)):
        if own >= 0:
            network.sizes[own] += change
            if network.sizes[own] == max(change, 0):  # it has just emptied, or begun
                live += change
                border, place = live - max(change, 0), network.places[own]
                network.live[place], network.live[border] = network.live[border], own
                network.places[network.live[place]], network.places[own] = place, border
    network.classes[node] = new
    return live


@inlined
def _survey(
    timeline: Timeline,
    network: Network,
    event: int,
    end: int,
    held: Integers,
    survey: int,
    row: Integers,
) -> int:
    """Mark the held and the close nodes, and add them to `row` by class. Returns the work done."""
    starts, neighbours, pairs = timeline.starts, timeline.neighbours, timeline.pairs
    work = 1
    if end >= 0:
        _mark(network, end, survey, HELD, row)
        arcs = range(starts[end], starts[end + 1])
        work += len(arcs)
        for arc in arcs:
            if network.edges[pairs[arc]]:
                _mark(network, neighbours[arc], survey, HELD if event == LINK else CLOSE, row)
    for node in held:
        _mark(network, node, survey, HELD, row)
    for i in range(starts[end + 1] - starts[end] if event == LINK else len(held)):
        node = neighbours[starts[end] + i] if event == LINK else held[i]
        if network.marks[node] == survey + HELD:
            work += starts[node + 1] - starts[node]
            for arc in range(starts[node], starts[node + 1]):
                if network.edges[pairs[arc]]:
                    _mark(network, neighbours[arc], survey, CLOSE, row)
    return work


@inlined
def _mark(network: Network, node: int, survey: int, mark: int, row: Integers) -> None:
    if network.marks[node] < survey:
        network.marks[node] = survey + mark
        row[network.places[network.classes[node]], mark] += 1
