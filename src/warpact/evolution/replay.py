"""Replays a record, and counts the alternatives in the choice set of each event.

Nodes of one degree, and of one attribute if there is any, form a class. Their weights are equal, so
alternatives are counted by class, and no pair of nodes is ever listed. Before a choice, a scan
marks the nodes that are excluded from the choice set, and those that are close. The weight of a
close node is multiplied by the event's factor.

    Event        Excluded                                   Close
    arrival      the newcomer's earlier targets             their neighbours
    departure    those that could vanish without leaving    none
    merge        the first of the two                       its neighbours

Each kernel counts one event. It returns False if it gave up, because the table would have
outgrown its capacity or its effort.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from warpact.network import Floats, Integers
from warpact.support.compiled import in_place_kernel, in_place_part

ABSENT = -1  # the class of a node that is not there
UNUSED = -1  # the row of a query that gave no choice
CLASS_BITS = 30
# A kernel gives up early if it has spent more than this share, plus twice the share of the queries
# that it has done. A network that shrinks steadily costs twice the mean at first.
HEAD_START = 0.05


class Timeline(NamedTuple):
    """A record in arrays. A pair p that is ever linked has the two arcs 2p and 2p + 1."""

    arc_heads: Integers  # the node that each arc leads to; its twin leads to the node it leaves
    first_slots: Integers  # for each node, where its part of the lists of neighbours begins
    edge_steps: Integers  # for each change of an edge, in order: its step,
    edge_pairs: Integers  # its pair,
    edge_changes: Integers  # and 1 or −1
    class_steps: Integers  # for each change of a node's class, in order: its step,
    class_nodes: Integers  # its node,
    new_classes: Integers  # and the class from then on
    degrees: Integers  # of each class


class Queries(NamedTuple):
    """The events to be counted, in the order of their steps."""

    steps: Integers
    choosers: Integers  # the newcomer, or one of a pair
    chosen: Integers  # the newcomer's target, the other of a pair, or the node that left
    is_wanted: Any  # False for those that the sample leaves out


class Tally(NamedTuple):
    """A sparse table with a row for each choice set, and where each query's choice is in it."""

    row_begins: Integers  # row r has the entries from `row_begins[r]` to `row_begins[r + 1]`
    patterns: Integers  # of each entry; see `_pattern`
    counts: Floats  # of each entry: how many alternatives were of that pattern
    rows: Integers  # of each query, or UNUSED
    chosen_patterns: Integers  # of each query


class Neighbours(NamedTuple):
    """Each node has a slot for every neighbour that it ever has, and fills them from the first."""

    nodes: Integers  # in each slot
    arcs: Integers  # in each slot
    slots: Integers  # of each arc, while its pair is linked
    stops: Integers  # for each node, the slot after its last neighbour
    edges: Integers  # of each pair, now
    linked: Integers  # the nodes, of which those that have neighbours come first
    places: Integers  # of each node in `linked`


class Classes(NamedTuple):
    of_node: Integers
    sizes: Integers
    live: Integers  # the classes, of which those that have nodes come first
    places: Integers  # of each class in `live`


class Marks(NamedTuple):
    """Scans are numbered, and a mark is the scan's number. So marks never need clearing."""

    reached_in: Integers  # for each node, the last scan that found it close or excluded
    excluded_in: Integers  # for each node, the last scan that excluded it
    close: Integers  # for each class, its close nodes in this scan
    excluded: Integers  # for each class, its excluded nodes in this scan
    leaves_in: Integers  # for each node, the scan of the step in which it leaves
    staying: Integers  # for each node, its neighbours that stay in this scan
    adjacent: Integers  # for each two places in `live`, the arcs between their nodes


COUNTERS = np.dtype(
    [
        ("next_edge_change", np.int64),
        ("next_class_change", np.int64),
        ("live_classes", np.int64),
        ("linked_nodes", np.int64),
        ("scan", np.int64),
        ("rows", np.int64),
        ("entries", np.int64),
        ("work", np.int64),  # the nodes and the arcs that were visited
        ("effort", np.int64),  # the most work that is allowed
    ]
)


class State(NamedTuple):
    """The network at one step, and all else that a kernel changes as it goes."""

    timeline: Timeline
    neighbours: Neighbours
    classes: Classes
    marks: Marks
    tally: Tally
    counters: Any  # one value of the type COUNTERS


Kernel = Callable[[State, Queries], bool]


def tabulate(
    kernel: Kernel, timeline: Timeline, queries: Queries, capacity: int, effort: int
) -> tuple[Tally, float] | None:
    """The tally, and the larger of the shares of `capacity` and `effort` that it took.

    None if the kernel gave up.
    """
    state = _empty_state(timeline, len(queries.steps), capacity)
    counters = state.counters
    counters["effort"] = effort
    if not kernel(state, queries):
        return None
    entries = counters["entries"]
    tally = state.tally._replace(
        row_begins=state.tally.row_begins[: counters["rows"] + 1],
        patterns=state.tally.patterns[:entries],
        counts=state.tally.counts[:entries],
    )
    return tally, max(counters["work"] / effort, entries / capacity)


def unpacked(patterns: Integers) -> tuple[Integers, Integers, Any]:
    """The first class, the second class and the closeness that `_pattern` put into each number."""
    both_classes, is_close = np.divmod(patterns, 2)
    first, second = np.divmod(both_classes, 1 << CLASS_BITS)
    return first, second, is_close.astype(bool)


def _empty_state(timeline: Timeline, query_count: int, capacity: int) -> State:
    n = len(timeline.first_slots)
    arc_count = len(timeline.arc_heads)
    class_count = len(timeline.degrees)
    neighbours = Neighbours(
        nodes=np.empty(arc_count, np.int64),
        arcs=np.empty(arc_count, np.int64),
        slots=np.empty(arc_count, np.int64),
        stops=timeline.first_slots.copy(),
        edges=np.zeros(arc_count // 2, np.int64),
        linked=np.arange(n),
        places=np.arange(n),
    )
    classes = Classes(
        of_node=np.full(n, ABSENT),
        sizes=np.zeros(class_count, np.int64),
        live=np.arange(class_count),
        places=np.arange(class_count),
    )
    marks = Marks(
        reached_in=np.zeros(n, np.int64),
        excluded_in=np.zeros(n, np.int64),
        close=np.zeros(class_count, np.int64),
        excluded=np.zeros(class_count, np.int64),
        leaves_in=np.zeros(n, np.int64),
        staying=np.zeros(n, np.int64),
        adjacent=np.empty(capacity, np.int64),
    )
    tally = Tally(
        row_begins=np.zeros(query_count + 1, np.int64),
        patterns=np.empty(capacity, np.int64),
        counts=np.empty(capacity),
        rows=np.full(query_count, UNUSED),
        chosen_patterns=np.empty(query_count, np.int64),
    )
    return State(timeline, neighbours, classes, marks, tally, np.zeros(1, COUNTERS)[0])


@in_place_kernel
def count_arrivals(state: State, queries: Queries) -> bool:
    """A row for each link of a newcomer: the older nodes that it has not linked to yet."""
    next_to_exclude = 0
    for query in range(len(queries.steps)):
        newcomer = queries.choosers[query]
        if query == 0 or newcomer != queries.choosers[query - 1]:
            next_to_exclude = query
            is_scaned = False
        if not queries.is_wanted[query]:
            continue
        _advance(state, queries.steps[query])
        if not _may_add(state, queries, query, 2 * state.counters["live_classes"]):
            return False
        if not is_scaned:
            _begin_scan(state)
            is_scaned = True
        # One scan serves all of a newcomer's links, and grows with them.
        for earlier in range(next_to_exclude, query):
            _exclude(state, queries.chosen[earlier])
            _reach_neighbours(state, queries.chosen[earlier])
        next_to_exclude = query
        if _degree(state, queries.chosen[query]) > 0:
            _add_nodes(state, 0)
            _note_node(state, query, 0, queries.chosen[query])
    return True


@in_place_kernel
def count_departures(state: State, queries: Queries) -> bool:
    """A row for each step with departures: the nodes that are at risk of leaving.

    In a list of edges, a node whose neighbours all leave vanishes with them. That happens mostly to
    nodes of low degree, and would pass for a tendency of theirs to leave. So a node is at risk only
    if one of its neighbours stays. That neighbour must also keep another neighbour: otherwise it
    is seen to stay only when the node does, and the node would count only when it stays.
    """
    counted_step = -1
    for query in range(len(queries.steps)):
        step = queries.steps[query]
        node = queries.chosen[query]
        if query == 0 or step != queries.steps[query - 1]:
            _advance(state, step)
            _begin_scan(state)
            _exclude_those_not_at_risk(state, queries, query)
        is_excluded = state.marks.excluded_in[node] == state.counters["scan"]
        if is_excluded or _degree(state, node) == 0 or not queries.is_wanted[query]:
            continue
        if step != counted_step:
            if not _may_add(state, queries, query, state.counters["live_classes"]):
                return False
            _add_nodes(state, 0)
            counted_step = step
        _note_node(state, query, 0, node)
    return True


@in_place_kernel
def count_merging_pairs(state: State, queries: Queries) -> bool:
    """A row for each step with merges: all the pairs of nodes."""
    counted_step = -1
    for query in range(len(queries.steps)):
        step = queries.steps[query]
        first = queries.choosers[query]
        second = queries.chosen[query]
        _advance(state, step)
        if _degree(state, first) == 0 or _degree(state, second) == 0:
            continue
        if step != counted_step:
            live = state.counters["live_classes"]
            if not _may_add(state, queries, query, live * (live + 1)):
                return False
            _add_pairs(state)
            counted_step = step
        _begin_scan(state)
        _reach_neighbours(state, first)
        is_adjacent = state.marks.reached_in[second] == state.counters["scan"]
        pattern = _pattern_of_pair(
            state.classes.of_node[first], state.classes.of_node[second], is_adjacent
        )
        _note(state, query, pattern)
    return True


@in_place_kernel
def count_merging_partners(state: State, queries: Queries) -> bool:
    """A row for each merge: all the partners that one of its two nodes could have had."""
    for query in range(len(queries.steps)):
        if not queries.is_wanted[query]:
            continue
        first = queries.choosers[query]
        second = queries.chosen[query]
        _advance(state, queries.steps[query])
        if _degree(state, first) == 0 or _degree(state, second) == 0:
            continue
        if not _may_add(state, queries, query, 2 * state.counters["live_classes"]):
            return False
        _begin_scan(state)
        _exclude(state, first)
        _reach_neighbours(state, first)
        first_class = state.classes.of_node[first]
        _add_nodes(state, first_class)
        _note_node(state, query, first_class, second)
    return True


# Bringing the network up to date.


@in_place_part
def _advance(state: State, step: int) -> None:
    """Make the network what it was just before the step."""
    timeline = state.timeline
    counters = state.counters
    change = counters["next_edge_change"]
    while change < len(timeline.edge_steps) and timeline.edge_steps[change] < step:
        _change_edge(state, timeline.edge_pairs[change], timeline.edge_changes[change])
        change += 1
    counters["next_edge_change"] = change

    change = counters["next_class_change"]
    while change < len(timeline.class_steps) and timeline.class_steps[change] < step:
        _change_class(state, timeline.class_nodes[change], timeline.new_classes[change])
        change += 1
    counters["next_class_change"] = change


@in_place_part
def _change_edge(state: State, pair: int, change: int) -> None:
    neighbours = state.neighbours
    was_linked = neighbours.edges[pair] > 0
    neighbours.edges[pair] += change
    if was_linked == (neighbours.edges[pair] > 0):
        return
    for arc in range(2 * pair, 2 * pair + 2):
        node = state.timeline.arc_heads[arc ^ 1]
        if was_linked:
            # The node's last neighbour fills the gap.
            neighbours.stops[node] -= 1
            last = neighbours.stops[node]
            gap = neighbours.slots[arc]
            _put_arc(neighbours, gap, neighbours.arcs[last], neighbours.nodes[last])
            if neighbours.stops[node] == state.timeline.first_slots[node]:
                state.counters["linked_nodes"] -= 1
                _put_at(neighbours.linked, neighbours.places, node, state.counters["linked_nodes"])
        else:
            if neighbours.stops[node] == state.timeline.first_slots[node]:
                _put_at(neighbours.linked, neighbours.places, node, state.counters["linked_nodes"])
                state.counters["linked_nodes"] += 1
            _put_arc(neighbours, neighbours.stops[node], arc, state.timeline.arc_heads[arc])
            neighbours.stops[node] += 1


@in_place_part
def _put_arc(neighbours: Neighbours, slot: int, arc: int, head: int) -> None:
    neighbours.arcs[slot] = arc
    neighbours.nodes[slot] = head
    neighbours.slots[arc] = slot


@in_place_part
def _change_class(state: State, node: int, new_class: int) -> None:
    classes = state.classes
    counters = state.counters
    old_class = classes.of_node[node]
    classes.of_node[node] = new_class
    if old_class != ABSENT:
        classes.sizes[old_class] -= 1
        if classes.sizes[old_class] == 0:
            counters["live_classes"] -= 1
            _put_at(classes.live, classes.places, old_class, counters["live_classes"])
    if new_class != ABSENT:
        if classes.sizes[new_class] == 0:
            _put_at(classes.live, classes.places, new_class, counters["live_classes"])
            counters["live_classes"] += 1
        classes.sizes[new_class] += 1


@in_place_part
def _put_at(items: Integers, places: Integers, moved: int, place: int) -> None:
    """Swap an item with the one at that place in the list. `places` says where each item is."""
    displaced = items[place]
    old_place = places[moved]
    items[old_place] = displaced
    places[displaced] = old_place
    items[place] = moved
    places[moved] = place


@in_place_part
def _degree(state: State, node: int) -> int:
    node_class = state.classes.of_node[node]
    return 0 if node_class == ABSENT else state.timeline.degrees[node_class]


# Scans.


@in_place_part
def _begin_scan(state: State) -> None:
    state.counters["scan"] += 1
    for place in range(state.counters["live_classes"]):
        live_class = state.classes.live[place]
        state.marks.close[live_class] = 0
        state.marks.excluded[live_class] = 0


@in_place_part
def _exclude(state: State, node: int) -> None:
    marks = state.marks
    scan = state.counters["scan"]
    node_class = state.classes.of_node[node]
    if node_class == ABSENT:
        return
    if marks.reached_in[node] == scan:
        marks.close[node_class] -= 1
    marks.reached_in[node] = scan
    marks.excluded_in[node] = scan
    marks.excluded[node_class] += 1


@in_place_part
def _reach_neighbours(state: State, node: int) -> None:
    """Mark a node's neighbours as close, unless they are excluded."""
    marks = state.marks
    scan = state.counters["scan"]
    first_slot = state.timeline.first_slots[node]
    stop = state.neighbours.stops[node]
    for slot in range(first_slot, stop):
        neighbour = state.neighbours.nodes[slot]
        if marks.reached_in[neighbour] != scan:
            marks.reached_in[neighbour] = scan
            marks.close[state.classes.of_node[neighbour]] += 1
    state.counters["work"] += stop - first_slot


@in_place_part
def _exclude_those_not_at_risk(state: State, queries: Queries, first_query: int) -> None:
    """Exclude the nodes that are not at risk in the step that begins with this query."""
    neighbours = state.neighbours
    first_slots = state.timeline.first_slots
    linked = neighbours.linked[: state.counters["linked_nodes"]]
    for node in linked:
        state.marks.staying[node] = neighbours.stops[node] - first_slots[node]
    for query in range(first_query, len(queries.steps)):
        if queries.steps[query] != queries.steps[first_query]:
            break
        leaver = queries.chosen[query]
        state.marks.leaves_in[leaver] = state.counters["scan"]
        for slot in range(first_slots[leaver], neighbours.stops[leaver]):
            state.marks.staying[neighbours.nodes[slot]] -= 1
    for node in linked:
        if not _is_at_risk(state, node):
            _exclude(state, node)


@in_place_part
def _is_at_risk(state: State, node: int) -> bool:
    """Whether a neighbour of the node stays, and keeps a neighbour other than the node."""
    marks = state.marks
    scan = state.counters["scan"]
    itself = 0 if marks.leaves_in[node] == scan else 1
    for slot in range(state.timeline.first_slots[node], state.neighbours.stops[node]):
        neighbour = state.neighbours.nodes[slot]
        if marks.leaves_in[neighbour] != scan and marks.staying[neighbour] > itself:
            return True
    return False


# Filling the tally.


@in_place_part
def _may_add(state: State, queries: Queries, query: int, entries: int) -> bool:
    """Whether there is room for so many more entries, and the work so far is within bounds."""
    counters = state.counters
    done = (query + 1) / len(queries.steps)
    allowed = min(HEAD_START + 2 * done, 1.0)
    has_capacity = counters["entries"] + entries <= allowed * len(state.tally.patterns)
    return has_capacity and counters["work"] <= allowed * counters["effort"]


@in_place_part
def _add_nodes(state: State, first_class: int) -> None:
    """Add a row with the nodes that have edges, and that the scan does not exclude."""
    for place in range(state.counters["live_classes"]):
        live_class = state.classes.live[place]
        if state.timeline.degrees[live_class] > 0:
            close = state.marks.close[live_class]
            far = state.classes.sizes[live_class] - state.marks.excluded[live_class] - close
            _add_entry(state, _pattern(first_class, live_class, False), far)
            _add_entry(state, _pattern(first_class, live_class, True), close)
    state.counters["work"] += state.counters["live_classes"]
    _end_row(state)


@in_place_part
def _add_pairs(state: State) -> None:
    """Add a row with all the pairs of nodes that have edges."""
    classes = state.classes
    live = state.counters["live_classes"]
    _count_adjacent(state)
    for i in range(live):
        for j in range(i, live):
            first_class = classes.live[i]
            second_class = classes.live[j]
            if min(state.timeline.degrees[first_class], state.timeline.degrees[second_class]) == 0:
                continue
            pairs = classes.sizes[first_class] * classes.sizes[second_class]
            adjacent = state.marks.adjacent[i * live + j]
            if i == j:
                # Within a class, no node pairs with itself, and each pair was counted twice.
                pairs = (pairs - classes.sizes[first_class]) // 2
                adjacent //= 2
            _add_entry(state, _pattern_of_pair(first_class, second_class, False), pairs - adjacent)
            _add_entry(state, _pattern_of_pair(first_class, second_class, True), adjacent)
    _end_row(state)


@in_place_part
def _count_adjacent(state: State) -> None:
    classes = state.classes
    adjacent = state.marks.adjacent
    live = state.counters["live_classes"]
    for cell in range(live * live):
        adjacent[cell] = 0
    for node in range(len(classes.of_node)):
        if classes.of_node[node] == ABSENT:
            continue
        row = classes.places[classes.of_node[node]] * live
        first_slot = state.timeline.first_slots[node]
        stop = state.neighbours.stops[node]
        for slot in range(first_slot, stop):
            adjacent[row + classes.places[classes.of_node[state.neighbours.nodes[slot]]]] += 1
        state.counters["work"] += stop - first_slot
    state.counters["work"] += len(classes.of_node)


@in_place_part
def _add_entry(state: State, pattern: int, count: int) -> None:
    if count:
        entry = state.counters["entries"]
        state.tally.patterns[entry] = pattern
        state.tally.counts[entry] = count
        state.counters["entries"] += 1


@in_place_part
def _end_row(state: State) -> None:
    state.counters["rows"] += 1
    state.tally.row_begins[state.counters["rows"]] = state.counters["entries"]


@in_place_part
def _note_node(state: State, query: int, first_class: int, chosen: int) -> None:
    is_close = state.marks.reached_in[chosen] == state.counters["scan"]
    _note(state, query, _pattern(first_class, state.classes.of_node[chosen], is_close))


@in_place_part
def _note(state: State, query: int, pattern: int) -> None:
    """Note that a query chose an alternative of that pattern from the last row."""
    state.tally.rows[query] = state.counters["rows"] - 1
    state.tally.chosen_patterns[query] = pattern


@in_place_part
def _pattern(first_class: int, second_class: int, is_close: bool) -> int:
    """Two classes and a closeness, in one number. A single node has only a second class."""
    return (first_class << CLASS_BITS | second_class) * 2 + is_close


@in_place_part
def _pattern_of_pair(one_class: int, other_class: int, is_close: bool) -> int:
    return _pattern(min(one_class, other_class), max(one_class, other_class), is_close)
