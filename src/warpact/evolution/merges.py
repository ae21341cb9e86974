"""Applies recorded merges, renamings and splits to the spells of any record.

A record speaks of names, and its events of nodes. So the changes are first played through, to learn
which node holds each name at each time. Then the spells are given to those nodes, and a spell that
outlasts its node goes on with the successor.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from warpact.evolution.events import NOBODY, lives_of
from warpact.evolution.names import Names
from warpact.evolution.removals import spells_of_stream
from warpact.evolution.spells import NEVER, Spells, edge_spells, node_spells
from warpact.evolution.times import are_dates, distinct, span_text, time_text
from warpact.network import Integers
from warpact.network.arrays import pair_key
from warpact.support.errors import WarpactError
from warpact.support.text import counted


class Change(NamedTuple):
    """A row of the user's table, by the numbers of its names."""

    step: int
    node: int
    into: int
    change: str  # "merge", "renaming" or "split"


class Holder(NamedTuple):
    """From this step on, the name is that node's."""

    name: int
    step: int
    node: int


class Ending(NamedTuple):
    """A node goes `into` another, or into NOBODY if it is split."""

    step: int
    node: int
    into: int


@dataclass(frozen=True)
class Merged:
    spells: Spells  # of nodes, and no longer of names
    names: Names  # the first name of each node
    later_names: dict[int, list[tuple[int, Any]]]  # for a node, each step and its name from then on
    merges: pd.DataFrame  # step, node, into; by node
    splits: pd.DataFrame  # see `Record.splits`
    changes: pd.DataFrame  # step, node, into, change; by name
    notes: list[str]

    @classmethod
    def unchanged(cls, spells: Spells, names: Names) -> "Merged":
        """For a record with no table of merges, in which each name is one node."""
        merges = pd.DataFrame(columns=list(Ending._fields), dtype=np.int64)
        return cls(
            spells=spells,
            names=names,
            later_names={},
            merges=merges,
            splits=merges[["step", "node"]],
            changes=merges.assign(change=""),
            notes=[],
        )


def apply_changes(spells: Spells, names: Names, rows: pd.DataFrame) -> Merged:
    """`rows` has the columns time, node and into, and its names are numbers."""
    notes = []
    is_within = _within(spells, pd.Index(rows["time"]))
    if not is_within.all():
        notes.append(
            f"Left out {counted(int((~is_within).sum()), 'row')} of the merges, from before the "
            "record began or after it ended."
        )
    rows = rows[is_within]
    spells = _with_times(spells, pd.Index(rows["time"]))
    steps = spells.times[1:].get_indexer(rows["time"]) + 1

    changes_by_step = _by_step(steps, rows["node"].to_numpy(), rows["into"].to_numpy())
    if spells.stream is not None:
        # Pairs whose names never change are paired rightly already, and far more quickly.
        changed_names = np.union1d(rows["node"], rows["into"])
        kept = spells.edges[~_involves(spells.edges, changed_names)]
        stream = spells.stream[_involves(spells.stream, changed_names)]
        replayed = spells_of_stream(stream, changes_by_step)
        spells = replace(spells, edges=pd.concat([kept, replayed], ignore_index=True))

    succession = Succession(spells, names)
    succession.play(changes_by_step)
    if not succession.changes:
        raise WarpactError("it holds no merge: each name goes into itself")
    succession.check_names()
    notes += succession.notes()

    changes = pd.DataFrame(sorted(succession.changes), columns=list(Change._fields))
    for column in ("node", "into"):
        changes[column] = names[changes[column].to_numpy(np.int64)]
    endings = pd.DataFrame(succession.endings, columns=list(Ending._fields), dtype=np.int64)
    of_nodes = _given_to_nodes(spells, succession.holders)
    edges = _handed_on(of_nodes.edges, endings, len(succession.first_names))
    of_nodes = replace(of_nodes, edges=edges)
    return Merged(
        spells=replace(of_nodes, nodes=_lives(of_nodes, succession)),
        names=names[succession.first_names],
        later_names=succession.later_names,
        merges=endings[endings["into"] != NOBODY],
        splits=pd.DataFrame(succession.splits, columns=["step", "node"], dtype=np.int64),
        changes=changes.infer_objects(),
        notes=notes,
    )


class Succession:
    """Which node holds which name. Node i begins with name i, and names are known by number."""

    def __init__(self, spells: Spells, names: Names) -> None:
        self.changes: list[Change] = []
        self.holders: list[Holder] = []
        self.endings: list[Ending] = []
        self.splits: list[tuple[int, int]] = []  # a step, and a node that is split or a successor
        self.first_names = list(range(len(names)))  # of each node
        self.later_names: dict[int, list[tuple[int, Any]]] = {}
        self.unlisted: dict[int, int] = {}  # the nodes that only the changes show, and since when
        self.last_inherited: dict[int, int] = {}  # the last step at which a node was a successor

        self._spells = spells
        self._names = names
        self._node_of = list(range(len(names)))
        self._in_use: set[int] = set()  # the names that the changes have shown to have a node
        self._given_up: dict[int, int] = {}  # the step at which a name last lost its node
        self._split_off: dict[int, int] = {}  # the step at which a name was a successor of a split

        edges = spells.edges
        ends = np.concatenate([edges["low"], edges["high"]])
        self._sizes = (np.bincount(ends, minlength=len(names)) + 1).tolist()  # of each node
        seen = np.concatenate([ends, spells.nodes["node"]])
        steps = np.concatenate([edges["begin"], edges["begin"], spells.nodes["begin"]])
        self._sightings = np.sort(pair_key(seen, steps))

    def play(self, changes_by_step: dict[int, dict[int, list[int]]]) -> None:
        for step, successors_of in changes_by_step.items():
            try:
                self._play_step(step, successors_of)
            except WarpactError as error:
                time = time_text(self._spells.times[step])
                raise WarpactError(f"at time {time}, {error}") from None
        self._check_snapshots()

    def check_names(self) -> None:
        """Refuse changes that seem to be of another network, or to use other codes."""
        named = {row.node for row in self.changes} | {row.into for row in self.changes}
        known = sum(self._was_seen(name, -1, NEVER) for name in named)
        if known < len(self.unlisted):
            raise WarpactError(
                f"most of its names, such as {self._first_unlisted()}, are in no edge. Name the "
                "nodes as the edges do"
            )

    def notes(self) -> list[str]:
        notes = []
        if self.unlisted:
            example = self._first_unlisted()
            notes.append(
                f"The merges name {counted(len(self.unlisted), 'node')} with no edge, such as "
                f"{example}. They count as isolated nodes, so check that none is misspelt."
            )
        reused = [
            name for name, step in self._given_up.items() if self._was_seen(name, step, NEVER)
        ]
        if reused:
            notes.append(
                f"The record goes on to use {counted(len(reused), 'name')} that had been given "
                f"up, such as {self._quoted(reused[0])}. Each then counts as a new node."
            )
        return notes

    def _play_step(self, step: int, successors_of: dict[int, list[int]]) -> None:
        splits = {
            old: successors for old, successors in successors_of.items() if len(successors) > 1
        }
        successor_of = {
            old: successors[0] for old, successors in successors_of.items() if len(successors) == 1
        }
        for successor, olds in self._groups(successor_of).items():
            self._join(step, successor, olds, successor_of)
        for old, successors in splits.items():
            self._split(step, old, successors)

    def _groups(self, successor_of: dict[int, int]) -> dict[int, list[int]]:
        """The old names by last successor: if a goes into b and b into c, both go into c."""
        last_successor = {old: old for old, successor in successor_of.items() if old == successor}
        for old in successor_of:
            chain: dict[int, None] = {}
            name = old
            while name in successor_of and name not in last_successor:
                if name in chain:
                    raise WarpactError(
                        f"{self._quoted(name)} and {self._quoted(successor_of[name])} merge "
                        "into each other"
                    )
                chain[name] = None
                name = successor_of[name]
            last_successor.update(dict.fromkeys(chain, last_successor.get(name, name)))
        groups = defaultdict(list)
        for old in successor_of:
            groups[last_successor[old]].append(old)
        return groups

    def _join(
        self, step: int, successor: int, olds: list[int], successor_of: dict[int, int]
    ) -> None:
        """The old names give way to one. If only one node is involved, that is a renaming."""
        if olds == [successor]:
            return
        # A name that is both made and given up at this time never had a node of its own.
        made_now = {successor_of[old] for old in olds if successor_of[old] != old}
        members = [
            name
            for name in dict.fromkeys([successor, *olds])
            if self._has_node(name, step) or name not in made_now or successor_of.get(name) == name
        ]
        nodes = [self._holder(name, step) for name in members]

        # The largest node lives on, whatever its name. So few edges ever move, even where one
        # growing node takes the name of each partner.
        survivor = max(nodes, key=lambda node: self._sizes[node])
        for node in nodes:
            if node != survivor:
                self.endings.append(Ending(step, node, survivor))
                self._sizes[survivor] += self._sizes[node]
        change = "merge" if len(nodes) > 1 else "renaming"
        for old in olds:
            if old != successor:
                self.changes.append(Change(step, old, successor_of[old], change))
                self._give_up(old, step)
        self._take(successor, step, survivor)

    def _split(self, step: int, old: int, successors: list[int]) -> None:
        """The node leaves, unless it is among its successors. They arrive with their edges."""
        if self._spells.shape == "merges":
            raise WarpactError(
                f"{self._quoted(old)} is split between {self._quoted(successors[0])} and "
                f"{self._quoted(successors[1])}, and one network does not show which of them "
                "gets which edge. Give later snapshots too"
            )
        self.changes += [Change(step, old, successor, "split") for successor in successors]
        self._split_off.update(dict.fromkeys(successors, step))
        # Snapshots show the successors' edges only when the next one is taken.
        shown_at = self._next_snapshot(step)
        self.splits += [(shown_at, self._node_of[successor]) for successor in successors]
        if old not in successors:
            node = self._holder(old, step)
            self.splits.append((step, node))
            self.endings.append(Ending(step, node, NOBODY))
            self._give_up(old, step)

    def _has_node(self, name: int, step: int) -> bool:
        """Whether the name is known to have a node just before the step."""
        return name in self._in_use or self._was_seen(name, self._given_up.get(name, -1), step)

    def _was_seen(self, name: int, after: int, before: int) -> bool:
        """Whether a spell of that name begins between the two steps."""
        # These are the keys of `pair_key`, which is slow on single numbers.
        bounds = [(name << 32) + after + 1, (name << 32) + before]
        first, stop = self._sightings.searchsorted(bounds)
        return bool(first < stop)

    def _holder(self, name: int, step: int) -> int:
        """The node of an old name. One that the record has not shown is a unit with no edge."""
        node = self._node_of[name]
        if self._has_node(name, step):
            return node
        since = self._split_off.get(name, 0)
        if since < self._given_up.get(name, -1):
            raise WarpactError(f"{self._quoted(name)} is gone: it has merged or was renamed before")
        self.unlisted[node] = since
        return node

    def _take(self, name: int, step: int, node: int) -> None:
        self.last_inherited[node] = step
        self._in_use.add(name)
        self._given_up.pop(name, None)
        if self._node_of[name] != node:
            self._node_of[name] = node
            self.holders.append(Holder(name, step, node))
            self.later_names.setdefault(node, []).append((step, self._names[name]))

    def _give_up(self, name: int, step: int) -> None:
        """Rows of this very step are still the old node's. Later ones are a new node's."""
        new_node = len(self.first_names)
        self.first_names.append(name)
        self._sizes.append(1)
        self._node_of[name] = new_node
        self.holders.append(Holder(name, step + 1, new_node))
        self._in_use.discard(name)
        self._given_up[name] = step

    def _next_snapshot(self, step: int) -> int:
        """The first snapshot at or after the step. In another record, that is the step itself."""
        snapshot_steps = self._spells.snapshot_steps
        if snapshot_steps is None:
            return step
        return int(snapshot_steps[np.searchsorted(snapshot_steps, step)])

    def _check_snapshots(self) -> None:
        """A name that was given up must be gone from the next snapshot."""
        if self._spells.snapshot_steps is None:
            return
        given_up = pd.DataFrame(self._given_up.items(), columns=["node", "step"], dtype=np.int64)
        given_up["snapshot"] = given_up["step"].map(self._next_snapshot)
        listed = given_up.merge(self._spells.nodes, on="node")
        is_late = (listed["begin"] <= listed["snapshot"]) & (listed["snapshot"] < listed["end"])
        if is_late.any():
            row = next(listed[is_late].itertuples())
            times = self._spells.times
            raise WarpactError(
                f"{self._quoted(row.node)} gives way to another name at time "
                f"{time_text(times[row.step])}, but the snapshot of "
                f"{time_text(times[row.snapshot])} still has it. The time of a merge is the first "
                "at which the old name is gone"
            )

    def _first_unlisted(self) -> str:
        return self._quoted(self.first_names[next(iter(self.unlisted))])

    def _quoted(self, name: int) -> str:
        return repr(str(self._names[name]))


def _by_step(
    steps: Integers, olds: Integers, successors: Integers
) -> dict[int, dict[int, list[int]]]:
    """For each step in order, the successors of each old name."""
    changes: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    rows = zip(steps.tolist(), olds.tolist(), successors.tolist(), strict=True)
    for step, old, successor in sorted(set(rows)):
        changes[step][old].append(successor)
    return changes


def _involves(pairs: pd.DataFrame, names: Integers) -> Any:
    return pairs["low"].isin(names) | pairs["high"].isin(names)


def _within(spells: Spells, times: pd.Index) -> Any:
    """Which changes fall within the record. A log's edges last, so it has no end."""
    if spells.shape == "merges":
        return np.ones(len(times), bool)
    if are_dates(times) != are_dates(spells.times):
        raise WarpactError(
            f"its times, such as {time_text(times[0])}, are not of the same kind as the record's, "
            f"which run {span_text(spells.times)}. Write both as dates, or both as numbers"
        )
    is_within = times > spells.times[0]
    if spells.shape != "log":
        is_within &= times <= spells.times[-1]
    if not is_within.any():
        raise WarpactError(
            f"none of its times is within the record, which runs {span_text(spells.times)}"
        )
    return is_within


def _with_times(spells: Spells, times: pd.Index) -> Spells:
    """The same spells, with a step for each of these times too."""
    later_times = distinct(spells.times[1:].append(times))
    new_step = np.concatenate([[0], later_times.get_indexer(spells.times[1:]) + 1])

    def renumbered(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
        table = table.copy()
        for column in columns:
            is_finite = table[column] < NEVER
            table.loc[is_finite, column] = new_step[table.loc[is_finite, column]]
        return table

    return replace(
        spells,
        times=later_times.insert(0, spells.times[0]),
        edges=renumbered(spells.edges, "begin", "end"),
        nodes=renumbered(spells.nodes, "begin", "end"),
        stream=None if spells.stream is None else renumbered(spells.stream, "step"),
        activity=None if spells.activity is None else renumbered(spells.activity, "step"),
        snapshot_steps=None if spells.snapshot_steps is None else new_step[spells.snapshot_steps],
    )


def _given_to_nodes(spells: Spells, holders: list[Holder]) -> Spells:
    """Each spell goes to the node that held its name when it began."""
    table = pd.DataFrame(holders, columns=list(Holder._fields), dtype=np.int64)
    table = table.sort_values("step", kind="stable")

    def nodes_of(part: pd.DataFrame, column: str) -> Integers:
        uses = pd.DataFrame({"name": part[column], "step": part["begin"]}).sort_values("step")
        found = pd.merge_asof(uses, table, on="step", by="name").set_axis(uses.index)
        return found["node"].fillna(found["name"]).sort_index().to_numpy(np.int64)

    edges = spells.edges
    pairs = np.column_stack([nodes_of(edges, "low"), nodes_of(edges, "high")])
    return replace(
        spells,
        edges=edge_spells(pairs, edges["begin"], edges["end"]),
        nodes=spells.nodes.assign(node=nodes_of(spells.nodes, "node")),
    )


def _handed_on(edges: pd.DataFrame, endings: pd.DataFrame, n: int) -> pd.DataFrame:
    """Cut each spell where one of its nodes ends, and let the rest go on with the successor."""
    ends_at = np.full(n, NEVER)
    ends_at[endings["node"]] = endings["step"]
    successor = np.full(n, NOBODY)
    successor[endings["node"]] = endings["into"]

    # A successor is at least as large as the node that it takes in, so there are few rounds.
    pieces = [edges.head(0)]
    while len(edges):
        pairs = edges[["low", "high"]].to_numpy()
        end = edges["end"].to_numpy()
        cut = np.minimum(ends_at[pairs].min(axis=1), end)
        pieces.append(edge_spells(pairs, edges["begin"].to_numpy(), cut))
        pairs = np.where(ends_at[pairs] == cut[:, np.newaxis], successor[pairs], pairs)
        goes_on = (pairs != NOBODY).all(axis=1)
        edges = edge_spells(pairs[goes_on], cut[goes_on], end[goes_on])
    return pd.concat(pieces, ignore_index=True)


def _lives(spells: Spells, succession: Succession) -> pd.DataFrame:
    """A node lasts until its merge, and its successor at least as long as it would have."""
    first, gone = lives_of(spells, len(succession.first_names))
    for node, since in succession.unlisted.items():
        first[node] = min(first[node], since)

    has_ended = np.zeros(len(first), bool)
    for step, node, successor in succession.endings:
        if successor != NOBODY:
            gone[successor] = max(gone[successor], gone[node])
        gone[node] = step
        has_ended[node] = True

    # A successor that the edges never show again is an island, and nothing says that it has left.
    for node, step in succession.last_inherited.items():
        if gone[node] <= step and not has_ended[node]:
            gone[node] = NEVER
    nodes = np.flatnonzero(first < NEVER)
    return node_spells(nodes, first[nodes], gone[nodes])
