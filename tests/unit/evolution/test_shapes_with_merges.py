"""Every shape of record, with and without merges, against the history that it was written from."""

from dataclasses import dataclass
from itertools import combinations, count, pairwise

import numpy as np
import pandas as pd
import pytest

import warpact
from warpact.evolution.events import Event
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.io.options import ReadingOptions

TIMES = range(8)
WINDOW = 3


@dataclass
class Tie:
    members: tuple[int, int]
    names: tuple[str, str]  # those of its two nodes when it began
    start: int
    stop: float  # the first time at which it is gone


class Simulation:
    """A node is a set of members, which never change. Each state is worked out anew from them."""

    def __init__(self, seed, has_merges, ties_last):
        """`ties_last` for a length of time, or else until they are removed at random."""
        self.rng = np.random.default_rng(seed)
        self.unused_names = (f"n{number}" for number in count())
        self.given_up = []
        self.name_of = []  # for each member, the name of its node
        self.ties = []
        self.names = []  # for each time, a copy of `name_of`
        self.merges = []
        self.removals = []
        self.last_change = {}  # for each member, the last time at which its node changed
        for time in TIMES:
            reusable = list(self.given_up)
            if has_merges and time:
                self.change(time)
            if ties_last is None:
                self.remove(time)
            self.add(time, reusable, ties_last or np.inf)
            self.names.append(list(self.name_of))

    def pick(self, items, size):
        items = sorted(items)
        return [items[place] for place in self.rng.permutation(len(items))[:size]]

    def change(self, time):
        """Two groups of one to three nodes each take one of their names, or a new one."""
        nodes = self.pick(set(self.name_of), 6)
        for group in (nodes[:3], nodes[3:]):
            group = group[: self.rng.integers(1, 4)]
            if not group or self.rng.random() < 0.3:
                continue
            keeps_a_name = len(group) > 1 and self.rng.random() < 0.5
            successor = group.pop() if keeps_a_name else next(self.unused_names)
            is_chain = self.rng.random() < 0.3
            for old, following in pairwise([*group, successor]):
                self.merges.append((time, old, following if is_chain else successor))
            self.given_up += group
            self.name_of = [successor if name in group else name for name in self.name_of]
            for member, name in enumerate(self.name_of):
                if name == successor:
                    self.last_change[member] = time

    def remove(self, time):
        for pair in self.pick(map(sorted, self.edges(time, self.name_of)), 3):
            self.removals.append((*pair, time))
            for tie in self.ties:
                if tie.stop > time and sorted(self.name_of[x] for x in tie.members) == pair:
                    tie.stop = time

    def add(self, time, reusable, length):
        """Newcomers each get a tie, and some take a name that was given up."""
        newcomers = []
        for _ in range(2 if time else 8):
            reuses = reusable and self.rng.random() < 0.3
            name = reusable.pop() if reuses else next(self.unused_names)
            if reuses:
                self.given_up.remove(name)
            self.name_of.append(name)
            newcomers.append(name)
        nodes = set(self.name_of)
        pairs = [(name, *self.pick(nodes - {name}, 1)) for name in newcomers]
        pairs += self.pick(combinations(sorted(nodes), 2), 3 if time else 10)
        for pair in pairs:
            if (*sorted(pair), time) not in self.removals:
                members = tuple(map(self.name_of.index, pair))
                self.ties.append(Tie(members, pair, time, time + length))

    def edges(self, time, name_of):
        ties = [tie for tie in self.ties if tie.start <= time < tie.stop]
        pairs = {frozenset(name_of[member] for member in tie.members) for tie in ties}
        return {pair for pair in pairs if len(pair) == 2}

    def states(self):
        return [self.edges(time, self.names[time]) for time in TIMES]

    def sizes(self):
        """A node is there until its last edge. One that has none after its last change stays."""
        last_seen = {}
        for time, state in enumerate(self.states()):
            for member, name in enumerate(self.names[time]):
                if any(name in pair for pair in state):
                    last_seen[member] = time
        for member, time in self.last_change.items():
            if last_seen.get(member, -1) < time:
                last_seen[member] = np.inf
        return [
            len({name for member, name in enumerate(names) if last_seen[member] >= time})
            for time, names in enumerate(self.names)
        ]


def table(rows, *columns):
    return pd.DataFrame(rows, columns=["source", "target", *columns])


def as_log(history):
    return table([(*tie.names, tie.start) for tie in history.ties], "time"), {"snapshots": False}


def as_window(history):
    log, _ = as_log(history)
    return log, {"window": WINDOW}


def as_spells(history):
    rows = [(*tie.names, tie.start, tie.stop - 1) for tie in history.ties]
    return table(rows, "start", "end").replace(np.inf, np.nan), {"time": "start", "end": "end"}


def as_snapshots(history):
    return [table(map(sorted, state)) for state in history.states()], {}


def as_panel(history):
    rows = [(*sorted(pair), time) for time, state in enumerate(history.states()) for pair in state]
    return table(rows, "time"), {"snapshots": True}


def stream(additions, removals):
    parts = [table(additions, "time").assign(op="add"), table(removals, "time").assign(op="cut")]
    return pd.concat(parts).sample(frac=1, random_state=1), {"removals": "op=cut"}


def as_stream(history):
    """A removal has the names of its own time."""
    return stream([(*tie.names, tie.start) for tie in history.ties], history.removals)


def as_stream_of_differences(history):
    """At a merge, it removes the old names' edges, and adds those of the successor."""
    additions = []
    removals = []
    for time, (before, after) in enumerate(pairwise([set(), *history.states()])):
        additions += [(*sorted(pair), time) for pair in after - before]
        removals += [(*sorted(pair), time) for pair in before - after]
    return stream(sorted(additions), sorted(removals))


# Each shape, and how long its ties last.
SHAPES = {
    as_log: np.inf,
    as_window: WINDOW,
    as_spells: None,
    as_snapshots: None,
    as_panel: None,
    as_stream: None,
    as_stream_of_differences: None,
}


def check(shape, has_merges, seed):
    history = Simulation(seed, has_merges, SHAPES[shape])
    source, options = shape(history)
    if has_merges:
        options["merges"] = pd.DataFrame(history.merges, columns=["time", "node", "into"])
    record = read_record(source, RecordOptions(**options), ReadingOptions())

    states = []
    for step in range(len(record.times))[-len(TIMES) :]:
        pairs = record.edges_at(step).tolist()
        states.append({frozenset(record.name_at(node, step) for node in pair) for pair in pairs})
    assert states == history.states(), seed
    assert record.periods()["n"].tolist()[-len(TIMES) :] == history.sizes(), seed
    members = len(history.name_of)
    assert len(record.of(Event.ARRIVAL)) == members, seed
    assert len(record.of(Event.MERGE)) == members - len(set(history.name_of)), seed


@pytest.mark.parametrize("has_merges", [False, True], ids=["alone", "with merges"])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_state_is_that_of_the_history(shape, has_merges):
    for seed in range(8 if has_merges else 2):
        check(shape, has_merges, seed)


def sizes(rows, merges):
    record = pd.DataFrame(map(str.split, rows), columns=["source", "target", "time", "op"])
    changes = pd.DataFrame(map(str.split, merges), columns=["time", "node", "into"])
    found = warpact.dynamics(record, removals="op=cut", merges=changes)
    return [[found.start["n"], found.start["m"]], *found.periods[["n", "m"]].to_numpy().tolist()]


def test_a_removal_under_an_old_name_ends_only_that_nodes_edge():
    rows = ["a x 0 add", "b x 0 add", "a y 0 add", "x y 0 add", "a x 2 cut", "a y 3 cut"]
    assert sizes(rows, ["1 a b"]) == [[4, 4], [3, 3], [3, 3], [3, 2]]


def test_an_edge_that_only_its_removal_shows_is_given_to_a_node_of_the_start():
    rows = ["a x 0 add", "x y 0 add", "b x 1 add", "new y 3 cut"]
    assert sizes(rows, ["2 a new", "2 b new"]) == [[3, 3], [4, 4], [3, 3], [3, 2]]
