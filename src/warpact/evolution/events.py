"""The table of events that every record becomes, and what can be counted from it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from warpact.network import Floats, Integers

TOTALS = ["arrivals", "departures", "merges", "links_added", "links_removed"]
MOST_PERIODS = 50


class Event(IntEnum):
    ARRIVAL = 0
    DEPARTURE = 1
    MERGE = 2  # `node` goes into `other`
    LINK = 3
    UNLINK = 4
    MOVE = 5  # a link that an heir takes over; its old self has an UNLINK


@dataclass(frozen=True, kw_only=True)
class Record:
    """What happened to a network. Step 0 builds its start, and each later step is one time."""

    kind: Literal["log", "window", "snapshots", "merges"]
    events: pd.DataFrame  # step, event, node, other; the rows of a step have no order
    times: pd.Index  # of each step
    names: NDArray[Any]  # of each node
    merges: pd.DataFrame = field(default_factory=lambda: merge_table([], [], []))
    seen: tuple[Integers, Integers] | None = None  # steps, and the nodes that were active in them
    shows_departures: bool = True  # whether a node's last degree says anything about its leaving
    false_merges: float = 0.0  # the expected number, among those that were inferred
    visibility: Floats | None = None  # see `heirs.visibility`
    partial: dict[Any, int] = field(default_factory=dict)  # the nodes of snapshots passed over
    notes: tuple[str, ...] = ()

    def of(self, *events: Event) -> pd.DataFrame:
        return self.events[np.isin(self.events["event"], events)]

    def last_step_within(self, edges: int) -> int | None:
        """The last step after which there are some edges, and at most so many."""
        links = self.of(Event.LINK, Event.MOVE, Event.UNLINK)
        change = np.where(links["event"] == Event.UNLINK, -1, 1)
        m = np.bincount(links["step"], change, len(self.times)).cumsum()
        return max(np.flatnonzero((m > 0) & (m <= edges)).tolist(), default=None)

    def edges_at(self, step: int) -> Integers:
        """The distinct edges after a step."""
        links = self.of(Event.LINK, Event.MOVE, Event.UNLINK).query("step <= @step")
        change = pd.Series(np.where(links["event"] == Event.UNLINK, -1, 1), links.index)
        counts = change.groupby([links["node"], links["other"]]).sum()
        return counts[counts > 0].index.to_frame().to_numpy(np.int64)

    def periods(self) -> pd.DataFrame:
        """The start, and then a row for each period: its last time, its events, and the size."""
        ends = self._period_ends()
        period = np.searchsorted(ends, self.events["step"])
        cells = np.bincount(
            period * len(Event) + self.events["event"], minlength=len(ends) * len(Event)
        )
        arrivals, departures, merges, added, ended, moved = cells.reshape(-1, len(Event)).T
        counts = [arrivals, departures, merges, added, ended - moved]
        table = pd.DataFrame({"time": self.times[ends], **dict(zip(TOTALS, counts, strict=True))})
        table["n"] = np.cumsum(arrivals - departures - merges)
        table["m"] = np.cumsum(added + moved - ended)
        table["active"] = table["n"]
        if self.seen is not None:
            steps, nodes = self.seen
            visits = pd.unique(np.searchsorted(ends, steps) * len(self.names) + nodes)
            table["active"] = np.bincount(visits // len(self.names), minlength=len(ends))
        return table

    def _period_ends(self) -> Integers:
        """Each time is a period. If there are too many, periods are equal spans of time."""
        if self.kind == "snapshots" or len(self.times) <= MOST_PERIODS + 1:
            return np.arange(len(self.times))
        elapsed = (self.times[1:] - self.times[1]) / (self.times[-1] - self.times[1])
        edges = np.arange(1, MOST_PERIODS + 1) / MOST_PERIODS
        return np.unique([0, *np.searchsorted(elapsed, edges, side="right")])


def rows(event: Event, step: ArrayLike, node: ArrayLike, other: ArrayLike = -1) -> Integers:
    """Rows for `event_table`. A single value stands for all of them."""
    columns = np.broadcast_arrays(step, int(event), node, other)
    return np.column_stack([column.astype(np.int32) for column in columns])


def event_table(parts: list[Integers]) -> pd.DataFrame:
    """In an order that does not depend on that of the record's own rows."""
    table = np.concatenate(parts)
    is_link = table[:, 1] >= Event.LINK
    table[is_link, 2:] = np.sort(table[is_link, 2:])
    step, event, node, other = table.T.astype(np.int64)
    order = np.lexsort((node << 32 | other + 1, step * len(Event) + event))
    return pd.DataFrame(table[order], columns=["step", "event", "node", "other"])


def merge_table(time: Any, node: Any, into: Any, inferred: bool = False) -> pd.DataFrame:
    return pd.DataFrame({"time": time, "node": node, "into": into}).assign(inferred=inferred)


def common_numbers(lists: list[NDArray[Any]]) -> tuple[list[Integers], NDArray[Any]]:
    """Number the names of all lists in sorted order, and give each number's name.

    Names are matched as text, since one file's 7 is another's "7".
    """
    are_numbers = all(names.dtype.kind == "i" for names in lists)
    names = np.concatenate(lists, dtype=None if are_numbers else object)
    keys = names if are_numbers else np.array(list(map(str, names)), np.dtypes.StringDType())
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return np.split(numbers, np.cumsum(list(map(len, lists[:-1])), dtype=int)), names[first]


def names_of(network: Any) -> NDArray[Any]:
    return np.arange(network.n) if network.names is None else network.names


def time_text(time: Any) -> str:
    if isinstance(time, pd.Timestamp):
        return f"{time:%Y-%m-%d}"
    return f"{time:.12g}" if isinstance(time, float) else str(time)
