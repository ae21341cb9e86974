"""Replays a record, and counts the options that each choice had.

Nodes of one degree, and of one attribute if there is any, form a class. Their weights are equal, so
options are counted by class, and no pair of nodes is ever listed. Before a choice, a survey marks
the nodes that are held, which cannot be chosen, and those that are close, which get the factor.

    Event        Held                                    Close
    arrival      the newcomer's earlier targets          their neighbours
    departure    those that could vanish without leaving none
    merge        the first of the two                    its neighbours

Each kernel counts one event. It returns False if it gave up, because the table would have
outgrown its room or its effort.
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
    """A sparse table with a row for each set of options, and where each query's choice is in it."""

    row_begins: Integers  # row r has the entries from `row_begins[r]` to `row_begins[r + 1]`
    kinds: Integers  # of each entry; see `_kind`
    counts: Floats  # of each entry: how many options were of that kind
    rows: Integers  # of each query, or UNUSED
    chosen_kinds: Integers  # of each query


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
    """Surveys are numbered, and a mark is the survey's number. So marks never need clearing."""

    reached_in: Integers  # for each node, the last survey that found it close or held
    held_in: Integers  # for each node, the last survey that held it
    close: Integers  # for each class, its close nodes in this survey
    held: Integers  # for each class, its held nodes in this survey
    leaves_in: Integers  # for each node, the survey of the step in which it leaves
    staying: Integers  # for each node, its neighbours that stay in this survey
    adjacent: Integers  # for each two places in `live`, the arcs between their nodes


COUNTERS = np.dtype(
    [
        ("next_edge_change", np.int64),
        ("next_class_change", np.int64),
        ("live_classes", np.int64),
        ("linked_nodes", np.int64),
        ("survey", np.int64),
        ("rows", np.int64),
        ("entries", np.int64),
        ("work", np.int64),  # the nodes and the arcs that were visited
        ("effort", np.int64),  # the most work that is allowed
    ]
)


class Stage(NamedTuple):
    """The network at one step, and all else that a kernel changes as it goes."""

    timeline: Timeline
    neighbours: Neighbours
    classes: Classes
    marks: Marks
    tally: Tally
    counters: Any  # a record of COUNTERS


Kernel = Callable[[Stage, Queries], bool]


def tabulate(
    kernel: Kernel, timeline: Timeline, queries: Queries, room: int, effort: int
) -> tuple[Tally, float] | None:
    """The tally, and the larger of the shares of `room` and `effort` that it took.

    None if the kernel gave up.
    """
    stage = _empty_stage(timeline, len(queries.steps), room)
    counters = stage.counters
    counters["effort"] = effort
    if not kernel(stage, queries):
        return None
    entries = counters["entries"]
    tally = stage.tally._replace(
        row_begins=stage.tally.row_begins[: counters["rows"] + 1],
        kinds=stage.tally.kinds[:entries],
        counts=stage.tally.counts[:entries],
    )
    return tally, max(counters["work"] / effort, entries / room)


def unpacked(kinds: Integers) -> tuple[Integers, Integers, Any]:
    """The first class, the second class and the closeness that `_kind` put into each number."""
    both_classes, is_close = np.divmod(kinds, 2)
    first, second = np.divmod(both_classes, 1 << CLASS_BITS)
    return first, second, is_close.astype(bool)


def _empty_stage(timeline: Timeline, query_count: int, room: int) -> Stage:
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
        held_in=np.zeros(n, np.int64),
        close=np.zeros(class_count, np.int64),
        held=np.zeros(class_count, np.int64),
        leaves_in=np.zeros(n, np.int64),
        staying=np.zeros(n, np.int64),
        adjacent=np.empty(room, np.int64),
    )
    tally = Tally(
        row_begins=np.zeros(query_count + 1, np.int64),
        kinds=np.empty(room, np.int64),
        counts=np.empty(room),
        rows=np.full(query_count, UNUSED),
        chosen_kinds=np.empty(query_count, np.int64),
    )
    return Stage(timeline, neighbours, classes, marks, tally, np.zeros(1, COUNTERS)[0])


@in_place_kernel
def count_arrivals(stage: Stage, queries: Queries) -> bool:
    """A row for each link of a newcomer: the older nodes that it has not linked to yet."""
    next_to_hold = 0
    for query in range(len(queries.steps)):
        newcomer = queries.choosers[query]
        if query == 0 or newcomer != queries.choosers[query - 1]:
            next_to_hold = query
            is_surveyed = False
        if not queries.is_wanted[query]:
            continue
        _advance(stage, queries.steps[query])
        if not _may_add(stage, queries, query, 2 * stage.counters["live_classes"]):
            return False
        if not is_surveyed:
            _begin_survey(stage)
            is_surveyed = True
        # One survey serves all of a newcomer's links, and grows with them.
        for earlier in range(next_to_hold, query):
            _hold(stage, queries.chosen[earlier])
            _reach_neighbours(stage, queries.chosen[earlier])
        next_to_hold = query
        if _degree(stage, queries.chosen[query]) > 0:
            _add_nodes(stage, 0)
            _note_node(stage, query, 0, queries.chosen[query])
    return True


@in_place_kernel
def count_departures(stage: Stage, queries: Queries) -> bool:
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
            _advance(stage, step)
            _begin_survey(stage)
            _hold_the_unanchored(stage, queries, query)
        is_held = stage.marks.held_in[node] == stage.counters["survey"]
        if is_held or _degree(stage, node) == 0 or not queries.is_wanted[query]:
            continue
        if step != counted_step:
            if not _may_add(stage, queries, query, stage.counters["live_classes"]):
                return False
            _add_nodes(stage, 0)
            counted_step = step
        _note_node(stage, query, 0, node)
    return True


@in_place_kernel
def count_merging_pairs(stage: Stage, queries: Queries) -> bool:
    """A row for each step with merges: all the pairs of nodes."""
    counted_step = -1
    for query in range(len(queries.steps)):
        step = queries.steps[query]
        first = queries.choosers[query]
        second = queries.chosen[query]
        _advance(stage, step)
        if _degree(stage, first) == 0 or _degree(stage, second) == 0:
            continue
        if step != counted_step:
            live = stage.counters["live_classes"]
            if not _may_add(stage, queries, query, live * (live + 1)):
                return False
            _add_pairs(stage)
            counted_step = step
        _begin_survey(stage)
        _reach_neighbours(stage, first)
        is_adjacent = stage.marks.reached_in[second] == stage.counters["survey"]
        kind = _kind_of_pair(
            stage.classes.of_node[first], stage.classes.of_node[second], is_adjacent
        )
        _note(stage, query, kind)
    return True


@in_place_kernel
def count_merging_partners(stage: Stage, queries: Queries) -> bool:
    """A row for each merge: all the partners that one of its two nodes could have had."""
    for query in range(len(queries.steps)):
        if not queries.is_wanted[query]:
            continue
        first = queries.choosers[query]
        second = queries.chosen[query]
        _advance(stage, queries.steps[query])
        if _degree(stage, first) == 0 or _degree(stage, second) == 0:
            continue
        if not _may_add(stage, queries, query, 2 * stage.counters["live_classes"]):
            return False
        _begin_survey(stage)
        _hold(stage, first)
        _reach_neighbours(stage, first)
        first_class = stage.classes.of_node[first]
        _add_nodes(stage, first_class)
        _note_node(stage, query, first_class, second)
    return True


# Bringing the network up to date.


@in_place_part
def _advance(stage: Stage, step: int) -> None:
    """Make the network what it was just before the step."""
    timeline = stage.timeline
    counters = stage.counters
    change = counters["next_edge_change"]
    while change < len(timeline.edge_steps) and timeline.edge_steps[change] < step:
        _change_edge(stage, timeline.edge_pairs[change], timeline.edge_changes[change])
        change += 1
    counters["next_edge_change"] = change

    change = counters["next_class_change"]
    while change < len(timeline.class_steps) and timeline.class_steps[change] < step:
        _change_class(stage, timeline.class_nodes[change], timeline.new_classes[change])
        change += 1
    counters["next_class_change"] = change


@in_place_part
def _change_edge(stage: Stage, pair: int, change: int) -> None:
    neighbours = stage.neighbours
    was_linked = neighbours.edges[pair] > 0
    neighbours.edges[pair] += change
    if was_linked == (neighbours.edges[pair] > 0):
        return
    for arc in range(2 * pair, 2 * pair + 2):
        node = stage.timeline.arc_heads[arc ^ 1]
        if was_linked:
            # The node's last neighbour fills the gap.
            neighbours.stops[node] -= 1
            last = neighbours.stops[node]
            gap = neighbours.slots[arc]
            _put_arc(neighbours, gap, neighbours.arcs[last], neighbours.nodes[last])
            if neighbours.stops[node] == stage.timeline.first_slots[node]:
                stage.counters["linked_nodes"] -= 1
                _put_at(neighbours.linked, neighbours.places, node, stage.counters["linked_nodes"])
        else:
            if neighbours.stops[node] == stage.timeline.first_slots[node]:
                _put_at(neighbours.linked, neighbours.places, node, stage.counters["linked_nodes"])
                stage.counters["linked_nodes"] += 1
            _put_arc(neighbours, neighbours.stops[node], arc, stage.timeline.arc_heads[arc])
            neighbours.stops[node] += 1


@in_place_part
def _put_arc(neighbours: Neighbours, slot: int, arc: int, head: int) -> None:
    neighbours.arcs[slot] = arc
    neighbours.nodes[slot] = head
    neighbours.slots[arc] = slot


@in_place_part
def _change_class(stage: Stage, node: int, new_class: int) -> None:
    classes = stage.classes
    counters = stage.counters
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
def _degree(stage: Stage, node: int) -> int:
    node_class = stage.classes.of_node[node]
    return 0 if node_class == ABSENT else stage.timeline.degrees[node_class]


# Surveys.


@in_place_part
def _begin_survey(stage: Stage) -> None:
    stage.counters["survey"] += 1
    for place in range(stage.counters["live_classes"]):
        live_class = stage.classes.live[place]
        stage.marks.close[live_class] = 0
        stage.marks.held[live_class] = 0


@in_place_part
def _hold(stage: Stage, node: int) -> None:
    marks = stage.marks
    survey = stage.counters["survey"]
    node_class = stage.classes.of_node[node]
    if node_class == ABSENT:
        return
    if marks.reached_in[node] == survey:
        marks.close[node_class] -= 1
    marks.reached_in[node] = survey
    marks.held_in[node] = survey
    marks.held[node_class] += 1


@in_place_part
def _reach_neighbours(stage: Stage, node: int) -> None:
    """Mark a node's neighbours as close, unless they are held."""
    marks = stage.marks
    survey = stage.counters["survey"]
    first_slot = stage.timeline.first_slots[node]
    stop = stage.neighbours.stops[node]
    for slot in range(first_slot, stop):
        neighbour = stage.neighbours.nodes[slot]
        if marks.reached_in[neighbour] != survey:
            marks.reached_in[neighbour] = survey
            marks.close[stage.classes.of_node[neighbour]] += 1
    stage.counters["work"] += stop - first_slot


@in_place_part
def _hold_the_unanchored(stage: Stage, queries: Queries, first_query: int) -> None:
    """Hold the nodes that are not at risk in the step that begins with this query."""
    neighbours = stage.neighbours
    first_slots = stage.timeline.first_slots
    linked = neighbours.linked[: stage.counters["linked_nodes"]]
    for node in linked:
        stage.marks.staying[node] = neighbours.stops[node] - first_slots[node]
    for query in range(first_query, len(queries.steps)):
        if queries.steps[query] != queries.steps[first_query]:
            break
        leaver = queries.chosen[query]
        stage.marks.leaves_in[leaver] = stage.counters["survey"]
        for slot in range(first_slots[leaver], neighbours.stops[leaver]):
            stage.marks.staying[neighbours.nodes[slot]] -= 1
    for node in linked:
        if not _is_anchored(stage, node):
            _hold(stage, node)


@in_place_part
def _is_anchored(stage: Stage, node: int) -> bool:
    """Whether a neighbour of the node stays, and keeps a neighbour other than the node."""
    marks = stage.marks
    survey = stage.counters["survey"]
    itself = 0 if marks.leaves_in[node] == survey else 1
    for slot in range(stage.timeline.first_slots[node], stage.neighbours.stops[node]):
        neighbour = stage.neighbours.nodes[slot]
        if marks.leaves_in[neighbour] != survey and marks.staying[neighbour] > itself:
            return True
    return False


# Filling the tally.


@in_place_part
def _may_add(stage: Stage, queries: Queries, query: int, entries: int) -> bool:
    """Whether there is room for so many more entries, and the work so far is within bounds."""
    counters = stage.counters
    done = (query + 1) / len(queries.steps)
    allowed = min(HEAD_START + 2 * done, 1.0)
    has_room = counters["entries"] + entries <= allowed * len(stage.tally.kinds)
    return has_room and counters["work"] <= allowed * counters["effort"]


@in_place_part
def _add_nodes(stage: Stage, first_class: int) -> None:
    """Add a row with the nodes that have edges, and that the survey does not hold."""
    for place in range(stage.counters["live_classes"]):
        live_class = stage.classes.live[place]
        if stage.timeline.degrees[live_class] > 0:
            close = stage.marks.close[live_class]
            far = stage.classes.sizes[live_class] - stage.marks.held[live_class] - close
            _add_entry(stage, _kind(first_class, live_class, False), far)
            _add_entry(stage, _kind(first_class, live_class, True), close)
    stage.counters["work"] += stage.counters["live_classes"]
    _end_row(stage)


@in_place_part
def _add_pairs(stage: Stage) -> None:
    """Add a row with all the pairs of nodes that have edges."""
    classes = stage.classes
    live = stage.counters["live_classes"]
    _count_adjacent(stage)
    for i in range(live):
        for j in range(i, live):
            first_class = classes.live[i]
            second_class = classes.live[j]
            if min(stage.timeline.degrees[first_class], stage.timeline.degrees[second_class]) == 0:
                continue
            pairs = classes.sizes[first_class] * classes.sizes[second_class]
            adjacent = stage.marks.adjacent[i * live + j]
            if i == j:
                # Within a class, no node pairs with itself, and each pair was counted twice.
                pairs = (pairs - classes.sizes[first_class]) // 2
                adjacent //= 2
            _add_entry(stage, _kind_of_pair(first_class, second_class, False), pairs - adjacent)
            _add_entry(stage, _kind_of_pair(first_class, second_class, True), adjacent)
    _end_row(stage)


@in_place_part
def _count_adjacent(stage: Stage) -> None:
    classes = stage.classes
    adjacent = stage.marks.adjacent
    live = stage.counters["live_classes"]
    for cell in range(live * live):
        adjacent[cell] = 0
    for node in range(len(classes.of_node)):
        if classes.of_node[node] == ABSENT:
            continue
        row = classes.places[classes.of_node[node]] * live
        first_slot = stage.timeline.first_slots[node]
        stop = stage.neighbours.stops[node]
        for slot in range(first_slot, stop):
            adjacent[row + classes.places[classes.of_node[stage.neighbours.nodes[slot]]]] += 1
        stage.counters["work"] += stop - first_slot
    stage.counters["work"] += len(classes.of_node)


@in_place_part
def _add_entry(stage: Stage, kind: int, count: int) -> None:
    if count:
        entry = stage.counters["entries"]
        stage.tally.kinds[entry] = kind
        stage.tally.counts[entry] = count
        stage.counters["entries"] += 1


@in_place_part
def _end_row(stage: Stage) -> None:
    stage.counters["rows"] += 1
    stage.tally.row_begins[stage.counters["rows"]] = stage.counters["entries"]


@in_place_part
def _note_node(stage: Stage, query: int, first_class: int, chosen: int) -> None:
    is_close = stage.marks.reached_in[chosen] == stage.counters["survey"]
    _note(stage, query, _kind(first_class, stage.classes.of_node[chosen], is_close))


@in_place_part
def _note(stage: Stage, query: int, kind: int) -> None:
    """Note that a query chose an option of that kind from the last row."""
    stage.tally.rows[query] = stage.counters["rows"] - 1
    stage.tally.chosen_kinds[query] = kind


@in_place_part
def _kind(first_class: int, second_class: int, is_close: bool) -> int:
    """Two classes and a closeness, in one number. A single node has only a second class."""
    return (first_class << CLASS_BITS | second_class) * 2 + is_close


@in_place_part
def _kind_of_pair(one_class: int, other_class: int, is_close: bool) -> int:
    return _kind(min(one_class, other_class), max(one_class, other_class), is_close)
