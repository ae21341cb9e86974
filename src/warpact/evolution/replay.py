"""Replays a record, and counts what each choice could have been.

Nodes of one degree are alike, so they are counted by class, and no pair is ever listed. All four
events have one form: some nodes are held, and cannot be chosen, and their neighbours are close.

    departure   nothing is held
    arrival     the nodes that the newcomer has already linked to
    link        one end, and its neighbours
    merge       one end
"""

from typing import NamedTuple

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import in_place_kernel, in_place_part

FAR, CLOSE, HELD = range(3)
CLASS_BITS = 30


class Timeline(NamedTuple):
    """A record in arrays. Each pair that is ever linked has an arc from each of its nodes."""

    starts: Integers  # of each node's arcs, which are in the order of their first links
    neighbours: Integers  # that each arc leads to
    links: Integers  # step, a pair's two arcs, and the change in its number of edges
    states: Integers  # step, node, and its class from then on, which is -1 once it is gone


class State(NamedTuple):
    """The network at one step."""

    classes: Integers  # of each node
    edges: Integers  # of each arc
    stops: Integers  # of each node's arcs so far
    sizes: Integers  # of each class
    live: Integers  # the classes that have nodes come first
    places: Integers  # of each class in `live`
    marks: Integers  # of each node: the last survey that reached it, plus CLOSE or HELD
    marked: Integers  # how many nodes the surveys marked, by class and mark


class Options(NamedTuple):
    """Set s has the entries from `begins[s]` to `begins[s + 1]`. For a kind, see `_kind`."""

    begins: Integers
    kinds: Integers
    counts: Floats
    chosen: Integers  # each query's kind, or -1 if its node was held


def tabulate(
    timeline: Timeline, queries: Integers, links: bool, all_pairs: bool, room: int, effort: int
) -> tuple[Options, float]:
    """The options of each set, and the share of the `room` or the `effort` that they took.

    A query is a row of set, step, one end or -1, the chosen node, and the first of the rows before
    it whose chosen nodes are held. A row with the set -1 is not tabulated. If the share is over 1,
    the work was given up.
    """
    n, classes = len(timeline.starts) - 1, timeline.states[:, 2].max() + 1
    state = State(
        np.full(n, -1),
        np.zeros(len(timeline.neighbours), np.int64),
        timeline.starts[:-1].copy(),
        np.zeros(classes, np.int64),
        np.arange(classes),
        np.arange(classes),
        np.zeros(n, np.int64),
        np.empty((room, 3), np.int64),
    )
    begins = np.zeros(queries[:, 0].max() + 2, np.int64)
    options = Options(begins, np.empty(room, np.int64), np.empty(room), np.full(len(queries), -1))
    timeline = Timeline(*(np.ascontiguousarray(part, np.int64) for part in timeline))
    queries = np.ascontiguousarray(queries, np.int64)
    work, used = _replay(timeline, state, queries, links, all_pairs, effort, options), begins[-1]
    filled = options._replace(kinds=options.kinds[:used], counts=options.counts[:used])
    return filled, max(work / effort, used / room)


@in_place_kernel
def _replay(
    timeline: Timeline,
    state: State,
    queries: Integers,
    links: bool,
    all_pairs: bool,
    effort: int,
    options: Options,
) -> int:
    link = change = live = used = work = survey = 0
    for q in range(len(queries)):
        group, step, end, partner = queries[q, 0], queries[q, 1], queries[q, 2], queries[q, 3]
        if group < 0:
            continue
        while link < len(timeline.links) and timeline.links[link, 0] < step:
            for side in range(2):
                arc = timeline.links[link, 1 + side]
                node = timeline.neighbours[timeline.links[link, 2 - side]]
                state.edges[arc] += timeline.links[link, 3]
                state.stops[node] = max(state.stops[node], arc + 1)
            link += 1
        while change < len(timeline.states) and timeline.states[change, 0] < step:
            live = _reclass(state, timeline.states[change, 1], timeline.states[change, 2], live)
            change += 1
        is_first = options.begins[group + 1] == 0  # or else an earlier choice had these options
        rows = live if all_pairs and is_first else 1
        allowed = min(0.05 + 2 * (group + 2) / len(options.begins), 1)  # so that it gives up early
        if used + (rows + 1) * live > allowed * len(options.kinds) or work > allowed * effort:
            return effort + 1

        survey += 3
        _clear(state, live * is_first)
        work += _survey(timeline, state, links, end, queries[queries[q, 4] : q, 3], survey, 0)
        own = state.classes[end] if end >= 0 else 0
        mark = max(state.marks[partner] - survey, FAR)
        if mark != HELD:
            options.chosen[q] = _kind(own, state.classes[partner], mark, all_pairs)
        if not is_first:
            continue
        if all_pairs:
            _clear(state, rows * live)
            for node in range(len(state.classes)):
                if state.classes[node] >= 0 and work <= effort:
                    survey += 3
                    row = state.places[state.classes[node]] * live
                    work += _survey(timeline, state, links, node, queries[:0, 3], survey, row)
                work += 1
        for i in range(rows):
            own = state.live[i] if all_pairs else own
            ends = state.sizes[own] if all_pairs else 1
            for j in range(i, live):
                other, close = state.live[j], state.marked[i * live + j, CLOSE]
                far = ends * state.sizes[other] - close - state.marked[i * live + j, HELD]
                for mark in range(HELD):
                    count = close if mark == CLOSE else far
                    if count:
                        options.kinds[used] = _kind(own, other, mark, all_pairs)
                        options.counts[used] = count / 2 if all_pairs and i == j else count
                        used += 1
        options.begins[group + 1] = used
    return work


@in_place_part
def _kind(own: int, other: int, mark: int, unordered: bool) -> int:
    """Two classes and a mark, in one number."""
    if unordered and own > other:
        own, other = other, own
    return (own << CLASS_BITS | other) << 1 | mark


@in_place_part
def _clear(state: State, cells: int) -> None:
    for cell in range(cells):
        state.marked[cell, CLOSE] = state.marked[cell, HELD] = 0


@in_place_part
def _reclass(state: State, node: int, new: int, live: int) -> int:
    """Move a node to another class. Returns how many classes then have nodes."""
    old, state.classes[node] = state.classes[node], new
    if old >= 0:
        state.sizes[old] -= 1
        if not state.sizes[old]:
            live -= 1
            _put(state, old, live)
    if new >= 0:
        if not state.sizes[new]:
            _put(state, new, live)
            live += 1
        state.sizes[new] += 1
    return live


@in_place_part
def _put(state: State, own: int, place: int) -> None:
    other, former = state.live[place], state.places[own]
    state.live[former], state.places[other] = other, former
    state.live[place], state.places[own] = own, place


@in_place_part
def _survey(
    timeline: Timeline, state: State, links: bool, end: int, held: Integers, survey: int, row: int
) -> int:
    """Mark the held nodes and the close ones, and count them from `row` on. Returns the work."""
    work = 0
    if end >= 0:
        _mark(state, end, survey, HELD, row)
        work += _mark_around(timeline, state, end, survey, HELD if links else CLOSE, row)
        for arc in range(timeline.starts[end], state.stops[end] if links else 0):
            if state.edges[arc]:
                work += _mark_around(timeline, state, timeline.neighbours[arc], survey, CLOSE, row)
    for i in range(len(held)):
        _mark(state, held[i], survey, HELD, row)
    for i in range(len(held)):
        work += _mark_around(timeline, state, held[i], survey, CLOSE, row)
    return work


@in_place_part
def _mark_around(
    timeline: Timeline, state: State, node: int, survey: int, mark: int, row: int
) -> int:
    for arc in range(timeline.starts[node], state.stops[node]):
        if state.edges[arc]:
            _mark(state, timeline.neighbours[arc], survey, mark, row)
    return state.stops[node] - timeline.starts[node]


@in_place_part
def _mark(state: State, node: int, survey: int, mark: int, row: int) -> None:
    if state.marks[node] < survey:
        state.marks[node] = survey + mark
        state.marked[row + state.places[state.classes[node]], mark] += 1
