"""Spells, the one form that every shape of record takes: pairs, each there for a while.

    Shape                     From                      Until
    a log                     its row's time            for ever, or for a window
    a start and an end        the start                 the end, inclusive
    additions and removals    an addition               the next removal
    snapshots                 a snapshot that has it    the next one that lacks it
    a start, for merges       the start                 for ever

Time is counted in steps. Step 0 is the start, and each later step is one time.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from warpact.evolution.times import distinct, later_by
from warpact.network import Integers
from warpact.network.arrays import edge_keys, pair_key, pair_of
from warpact.support.errors import WarpactError

Shape = Literal["log", "window", "spells", "snapshots", "merges"]
NEVER = 2**31 - 1  # the step at which an open spell ends
# A snapshot looks partial if it holds less than this much of what a good one holds. On the
# Internet's daily maps, the shares are either near 1 or well below this.
PARTIAL = 0.75


def node_spells(node: ArrayLike = (), begin: ArrayLike = (), end: ArrayLike = ()) -> pd.DataFrame:
    """Each node is there from the step `begin`, and gone in the step `end`."""
    return pd.DataFrame({"node": node, "begin": begin, "end": end}, dtype=np.int64)


def edge_spells(pairs: Integers, begin: ArrayLike, end: ArrayLike) -> pd.DataFrame:
    """As `node_spells`, for pairs. One whose two nodes are the same is no edge, and is left out."""
    low = np.minimum(pairs[:, 0], pairs[:, 1])
    high = np.maximum(pairs[:, 0], pairs[:, 1])
    spells = pd.DataFrame({"low": low, "high": high, "begin": begin, "end": end}, dtype=np.int64)
    lasts = spells["begin"] < spells["end"]
    return spells[lasts & (low != high)].reset_index(drop=True)


@dataclass(frozen=True, kw_only=True)
class Spells:
    """A record in steps. A node is there from its first spell, or its first edge's, to its last."""

    shape: Shape
    times: pd.Index  # of each step; a start that has no time of its own shows that of step 1
    edges: pd.DataFrame  # see `edge_spells`
    nodes: pd.DataFrame = field(default_factory=node_spells)  # if the record lists them
    multigraph: bool = False  # whether overlapping spells of one pair are parallel edges
    stream: pd.DataFrame | None = None  # the additions and removals: step, low, high, is_removal
    activity: pd.DataFrame | None = None  # step and node, for each time that a node was observed
    snapshot_steps: Integers | None = None
    shows_departures: bool = False  # whether a node's last degree says anything about its leaving


def from_start(pairs: Integers, nodes: Integers, times: pd.Index, multigraph: bool) -> Spells:
    """A network that only the merges of these `times` change."""
    step_times = distinct(times)
    return Spells(
        shape="merges",
        times=step_times.insert(0, step_times[0]),
        edges=edge_spells(pairs, 0, NEVER),
        nodes=node_spells(nodes, 0, NEVER),
        multigraph=multigraph,
    )


def from_log(pairs: Integers, times: pd.Index, window: object, multigraph: bool) -> Spells:
    """A log starts from nothing. With a `window`, each row lapses after that length of time."""
    row_times = distinct(times)
    _require_change(row_times)
    if window is None:
        step_times = row_times
        ends = np.full(len(times), NEVER)
        shows_departures = False
    else:
        lapses = later_by(row_times, window)
        step_times = _with_ends(row_times, lapses, last=row_times[-1])
        ends = _steps(step_times, later_by(times, window), first_step=1)
        # If each row has lapsed by the next time, the times are snapshots.
        shows_departures = bool((lapses[:-1] <= row_times[1:]).all())
    begins = _steps(step_times, times, first_step=1)
    return Spells(
        shape="log" if window is None else "window",
        times=step_times.insert(0, step_times[0]),
        edges=edge_spells(pairs, begins, ends),
        multigraph=multigraph,
        activity=pd.DataFrame({"step": begins.repeat(2), "node": pairs.ravel()}),
        shows_departures=shows_departures,
    )


class Ends(NamedTuple):
    """When the rows of a table end."""

    is_given: NDArray[np.bool_]  # for each row; the other two fields have only these rows
    last: pd.Index  # the last time at which the edge is there, as written: 1998, say
    gone: pd.Index  # the first time at which it is not: 1999


def from_ends(pairs: Integers, starts: pd.Index, ends: Ends, multigraph: bool) -> Spells:
    written = distinct(starts.append(ends.last))
    _require_change(written)
    # The record says nothing of what came after its last time, so the steps stop there.
    last_and_starts = distinct(starts.append(written[-1:]))
    step_times = _with_ends(last_and_starts, ends.gone, last=written[-1])
    end_steps = np.full(len(pairs), NEVER)
    end_steps[ends.is_given] = _steps(step_times, ends.gone)
    edges = edge_spells(pairs, _steps(step_times, starts), end_steps)
    return Spells(shape="spells", times=step_times, edges=edges, multigraph=multigraph)


def from_removals(
    pairs: Integers, times: pd.Index, is_removal: NDArray[np.bool_], multigraph: bool
) -> Spells:
    """A pair whose first row is a removal was there from the start."""
    step_times = distinct(times)
    _require_change(step_times)
    rows = pd.DataFrame(
        {"pair": edge_keys(pairs), "step": _steps(step_times, times), "is_removal": is_removal}
    )
    # An addition and a removal at one time have no order, and leave the pair as it was.
    is_clear = rows.groupby(["pair", "step"])["is_removal"].transform("nunique") == 1
    rows = rows[is_clear].sort_values(["pair", "step"])
    low, high = pair_of(rows["pair"].to_numpy())
    stream = rows[["step", "is_removal"]].assign(low=low, high=high)

    removal_step = rows["step"].where(rows["is_removal"])
    next_removal = removal_step.groupby(rows["pair"]).bfill().fillna(NEVER)
    was_there = rows["is_removal"] & ~rows["pair"].duplicated()
    rows = rows.assign(begin=rows["step"].mask(was_there, 0), end=next_removal)
    rows = rows[was_there | ~rows["is_removal"]]
    edges = edge_spells(pairs[rows.index], rows["begin"].to_numpy(), rows["end"].to_numpy())
    return Spells(
        shape="spells", times=step_times, edges=edges, stream=stream, multigraph=multigraph
    )


@dataclass(frozen=True)
class Listings:
    """What snapshots list. Each pair and each node comes with the number of its snapshot."""

    times: pd.Index  # of each snapshot, in order
    pairs: Integers
    pair_snapshots: Integers
    nodes: Integers
    node_snapshots: Integers

    @classmethod
    def of_rows(cls, pairs: Integers, times: pd.Index) -> "Listings":
        """From a table in which each time lists the whole network."""
        step_times = distinct(times)
        _require_change(step_times)
        snapshots = _steps(step_times, times)
        sightings = pd.unique(pair_key(pairs.ravel(), snapshots.repeat(2)))
        nodes, node_snapshots = pair_of(sightings)
        return cls(step_times, pairs, snapshots, nodes, node_snapshots)

    def sizes(self) -> Integers:
        return np.bincount(self.node_snapshots, minlength=len(self.times))

    def lives(self) -> tuple[Integers, Integers]:
        """For each node, its first snapshot and its last."""
        first = np.full(self.nodes.max() + 1, NEVER)
        last = np.full(self.nodes.max() + 1, -1)
        np.minimum.at(first, self.nodes, self.node_snapshots)
        np.maximum.at(last, self.nodes, self.node_snapshots)
        return first, last

    def shares_held(self) -> NDArray[np.float64]:
        """Of the nodes that are seen both before and after each snapshot, the share that it holds.

        It is NaN where there are none, as for the first snapshot and the last.
        """
        count = len(self.times)
        first, last = self.lives()
        recurs = first < last
        joined = np.bincount(first[recurs] + 1, minlength=count)
        ended = np.bincount(last[recurs], minlength=count)
        due = np.cumsum(joined - ended)

        snapshots = self.node_snapshots
        is_between = (first[self.nodes] < snapshots) & (snapshots < last[self.nodes])
        held = np.bincount(snapshots[is_between], minlength=count)
        return np.divide(held, due, out=np.full(count, np.nan), where=due > 0)

    def partial(self) -> NDArray[np.bool_]:
        """Which snapshots lack many nodes that return. The upper quartile stands for a good one."""
        shares = self.shares_held()
        if np.isnan(shares).all():
            return np.zeros(len(shares), bool)
        return shares < PARTIAL * np.nanquantile(shares, 0.75)


def from_snapshots(listings: Listings, multigraph: bool) -> Spells:
    count = len(listings.times)
    if multigraph:
        # Each listed edge is a spell of its own, since a pair's number of edges matters.
        begins = listings.pair_snapshots
        edges = edge_spells(listings.pairs, begins, _open_if_last(begins + 1, count))
    else:
        pair_numbers, keys = pd.factorize(edge_keys(listings.pairs))
        numbers, begins, ends = _runs(pair_numbers, listings.pair_snapshots)
        pairs = np.column_stack(pair_of(keys[numbers]))
        edges = edge_spells(pairs, begins, _open_if_last(ends, count))
    nodes, begins, ends = _runs(listings.nodes, listings.node_snapshots)
    return Spells(
        shape="snapshots",
        times=listings.times,
        edges=edges,
        nodes=node_spells(nodes, begins, _open_if_last(ends, count)),
        multigraph=multigraph,
        activity=pd.DataFrame({"step": listings.node_snapshots, "node": listings.nodes}),
        snapshot_steps=np.arange(count),
        shows_departures=True,
    )


def _runs(items: Integers, snapshots: Integers) -> tuple[Integers, Integers, Integers]:
    """Each run of snapshots in a row that list an item: the item, and the run's begin and end."""
    keys = np.sort(pair_key(items, snapshots))
    # Within a run, each key is one more than the key before it, or a repeat of it.
    is_break = np.diff(keys) > 1
    first_keys = np.concatenate([keys[:1], keys[1:][is_break]])
    last_keys = np.concatenate([keys[:-1][is_break], keys[-1:]])
    items, begins = pair_of(first_keys)
    _, lasts = pair_of(last_keys)
    return items, begins, lasts + 1


def _open_if_last(ends: Integers, count: int) -> Integers:
    return np.where(ends == count, NEVER, ends)


def _with_ends(step_times: pd.Index, ends: pd.Index, last: object) -> pd.Index:
    return distinct(step_times.append(ends[ends <= last]))


def _steps(step_times: pd.Index, times: pd.Index, first_step: int = 0) -> Integers:
    """The step of each time. One that is after the last step never comes."""
    places = step_times.get_indexer(times).astype(np.int64)
    return np.where(places < 0, NEVER, places + first_step)


def _require_change(step_times: pd.Index) -> None:
    if len(step_times) < 2:
        raise WarpactError("all edges have the same time, so the record shows no change")
