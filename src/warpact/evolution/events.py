"""The table of events that spells become, and what can be counted from it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from warpact.evolution.spells import NEVER, Shape, Spells
from warpact.network import Integers
from warpact.network.arrays import pair_key, pair_of

TOTALS = ["arrivals", "departures", "merges", "links_added", "links_removed", "links_returned"]
MOST_PERIODS = 50  # Enough for a curve, and few enough for a table.
NOBODY = -1


class Event(IntEnum):
    ARRIVAL = 0
    DEPARTURE = 1
    MERGE = 2  # `node` goes into `other`.
    LINK = 3  # A pair gets its first edge, or a parallel one.
    RETURN = 4  # A pair that had lost its edge gets it back.
    MOVE = 5  # A successor takes over an edge, whose old self has an UNLINK.
    UNLINK = 6


@dataclass(frozen=True, kw_only=True)
class Record:
    """What happened to a network. Step 0 builds its start, and each later step is one time."""

    spells: Spells
    events: pd.DataFrame  # step, event, node, other; the rows of a step have no order
    times: pd.Index  # of each step, as the user sees them
    names: NDArray[Any]  # the first name of each node
    later_names: dict[int, list[tuple[int, Any]]] = field(default_factory=dict)  # step and name
    changes: pd.DataFrame  # the recorded changes, by name: time, node, into, change
    splits: pd.DataFrame  # each step and node whose events are those of a recorded split
    partial: dict[Any, int] = field(default_factory=dict)  # the sizes of snapshots that look so
    notes: tuple[str, ...] = ()

    @property
    def shape(self) -> Shape:
        return self.spells.shape

    def of(self, *events: Event) -> pd.DataFrame:
        return self.events[np.isin(self.events["event"], events)]

    def unexplained(self, event: Event) -> pd.DataFrame:
        """Those of the events that no recorded split accounts for."""
        events = self.of(event)
        splits = pair_key(self.splits["step"].to_numpy(), self.splits["node"].to_numpy())
        is_explained = np.zeros(len(events), bool)
        for end in ("node", "other"):
            moments = pair_key(events["step"].to_numpy(), events[end].to_numpy())
            is_explained |= np.isin(moments, splits)
        return events[~is_explained]

    def name_at(self, node: int, step: int) -> Any:
        name = self.names[node]
        for since, later_name in self.later_names.get(node, []):
            if since <= step:
                name = later_name
        return name

    def edge_changes(self) -> pd.DataFrame:
        """The events of edges, each with its `change` in the number of edges: 1 or −1."""
        edges = self.of(Event.LINK, Event.RETURN, Event.MOVE, Event.UNLINK)
        return edges.assign(change=np.where(edges["event"] == Event.UNLINK, -1, 1))

    def last_step_within(self, most_edges: int) -> int | None:
        """The last step after which there are some edges, and at most so many."""
        changes = self.edge_changes()
        m = np.bincount(changes["step"], changes["change"], len(self.times)).cumsum()
        steps = np.flatnonzero((m > 0) & (m <= most_edges))
        return int(steps[-1]) if len(steps) else None

    def edges_at(self, step: int) -> Integers:
        """The distinct edges after a step."""
        changes = self.edge_changes()
        so_far = changes[changes["step"] <= step]
        counts = so_far.groupby(["node", "other"])["change"].sum()
        return counts[counts > 0].index.to_frame().to_numpy(np.int64)

    def periods(self) -> pd.DataFrame:
        """The start, and then a row for each period: its last time, its events, and the size."""
        ends = self._period_ends()
        period_of_step = np.searchsorted(ends, np.arange(len(self.times)))

        def count(event: Event) -> Integers:
            return np.bincount(period_of_step[self.of(event)["step"]], minlength=len(ends))

        table = pd.DataFrame(
            {
                "time": self.times[ends],
                "arrivals": count(Event.ARRIVAL),
                "departures": count(Event.DEPARTURE),
                "merges": count(Event.MERGE),
                "links_added": count(Event.LINK),
                "links_removed": count(Event.UNLINK) - count(Event.MOVE),
                "links_returned": count(Event.RETURN),
            }
        )
        table["n"] = (table["arrivals"] - table["departures"] - table["merges"]).cumsum()
        links_gained = table["links_added"] + table["links_returned"]
        table["m"] = (links_gained - table["links_removed"]).cumsum()
        table["active"] = table["n"]
        activity = self.spells.activity
        if activity is not None:
            visits = pair_key(period_of_step[activity["step"]], activity["node"].to_numpy())
            periods, _ = pair_of(pd.unique(visits))
            table["active"] = np.bincount(periods, minlength=len(ends))
        return table

    def _period_ends(self) -> Integers:
        """Each snapshot or time is a period. If there are many times, periods are equal spans."""
        if self.spells.snapshot_steps is not None:
            return self.spells.snapshot_steps
        if len(self.times) <= MOST_PERIODS + 1:
            return np.arange(len(self.times))
        elapsed = (self.times[1:] - self.times[0]) / (self.times[-1] - self.times[0])
        boundaries = np.arange(1, MOST_PERIODS + 1) / MOST_PERIODS
        return np.unique([0, *np.searchsorted(elapsed, boundaries, side="right")])


def lives_of(spells: Spells, n: int) -> tuple[Integers, Integers]:
    """For each node, the step in which it is first there and the one in which it is gone.

    A node that comes back has not left. One that is never there has NEVER and 0.
    """
    first = np.full(n, NEVER)
    gone = np.zeros(n, np.int64)
    for table, column in [(spells.edges, "low"), (spells.edges, "high"), (spells.nodes, "node")]:
        nodes = table[column].to_numpy()
        np.minimum.at(first, nodes, table["begin"].to_numpy())
        np.maximum.at(gone, nodes, table["end"].to_numpy())
    return first, gone


def events_of(spells: Spells, n: int, merges: pd.DataFrame) -> pd.DataFrame:
    """The events of `n` nodes. `merges` has the step at which a `node` went `into` another.

    Their order does not depend on that of the record's own rows.
    """
    first, gone = lives_of(spells, n)
    arriving = np.flatnonzero(first < NEVER)
    leaving = np.setdiff1d(arriving[gone[arriving] < NEVER], merges["node"])
    merges = merges.sort_values("node")
    parts = [
        _events(Event.ARRIVAL, first[arriving], arriving),
        _events(Event.DEPARTURE, gone[leaving], leaving),
        _events(Event.MERGE, merges["step"], merges["node"], merges["into"]),
        _with_moves(_edge_events(spells), merges, n),
    ]
    events = pd.concat(parts)
    order = np.argsort(events["step"].to_numpy() * len(Event) + events["event"], kind="stable")
    return events.iloc[order].reset_index(drop=True)


def _events(
    event: ArrayLike, step: ArrayLike, node: ArrayLike, other: ArrayLike = NOBODY
) -> pd.DataFrame:
    columns = {"step": step, "event": event, "node": node, "other": other}
    return pd.DataFrame(columns, dtype=np.int64)


def _edge_events(spells: Spells) -> pd.DataFrame:
    """An event for each change in a pair's number of edges, in the order of the pairs."""
    edges = spells.edges
    keys = pair_key(edges["low"].to_numpy(), edges["high"].to_numpy())
    pairs, pair_numbers = np.unique(keys, return_inverse=True)
    begins = pair_key(pair_numbers, edges["begin"].to_numpy())
    ends = pair_key(pair_numbers, edges["end"].to_numpy())
    moments, moment_numbers = np.unique(np.concatenate([begins, ends]), return_inverse=True)
    pair, step = pair_of(moments)
    balance = np.bincount(moment_numbers, np.repeat([1, -1], len(edges))).astype(np.int64)

    # Every spell ends, if only at NEVER. So the running sum is back at 0 when a new pair begins.
    edges_after = np.cumsum(balance)
    edges_before = edges_after - balance
    if not spells.multigraph:
        edges_after = np.minimum(edges_after, 1)
        edges_before = np.minimum(edges_before, 1)
    change = edges_after - edges_before

    is_first_of_pair = np.diff(pair, prepend=-1) > 0
    event = np.full(len(moments), Event.LINK)
    event[(edges_before == 0) & ~is_first_of_pair] = Event.RETURN
    event[change < 0] = Event.UNLINK
    copies = np.where(step == NEVER, 0, np.abs(change))
    low, high = pair_of(pairs[pair.repeat(copies)])
    return _events(event.repeat(copies), step.repeat(copies), low, high)


def _with_moves(events: pd.DataFrame, merges: pd.DataFrame, n: int) -> pd.DataFrame:
    """An edge that a successor gains as the merged node loses it is not new, but has moved."""
    if merges.empty:
        return events
    merged_at = np.full(n, NEVER)
    merged_at[merges["node"]] = merges["step"]
    successor = np.arange(n)
    successor[merges["node"]] = merges["into"]

    is_unlink = events["event"] == Event.UNLINK
    lost = events[is_unlink]
    ends = lost[["node", "other"]].to_numpy()
    merges_now = merged_at[ends] == lost[["step"]].to_numpy()
    new_ends = np.sort(np.where(merges_now, successor[ends], ends), axis=1)
    handed_on = lost.assign(node=new_ends[:, 0], other=new_ends[:, 1])[merges_now.any(axis=1)]

    gained = events[~is_unlink & events["step"].isin(merges["step"])]
    moves = _numbered(gained).reset_index().merge(_numbered(handed_on))
    events.loc[moves["index"], "event"] = int(Event.MOVE)
    return events


def _numbered(edges: pd.DataFrame) -> pd.DataFrame:
    """Parallel edges of one step get a number each, so that they can be matched one to one."""
    keys = ["step", "node", "other"]
    return edges[keys].assign(copy=edges.groupby(keys).cumcount())
