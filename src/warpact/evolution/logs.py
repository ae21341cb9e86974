"""The events in a log of time-stamped edges."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.events import Event, Record, common_numbers, event_table, names_of, rows
from warpact.network import Network
from warpact.support.errors import WarpactError


def from_log(network: Network, times: pd.Index, window: Any, multigraph: bool) -> Record:
    """`times` has an entry for each edge. An edge lasts for `window` after its pair's last row."""
    times = _rounded(times)
    [numbers], names = common_numbers([names_of(network)])
    low, high = np.sort(numbers[network.edges]).T
    order = np.lexsort((times.to_numpy(), low << 32 | high))
    low, high, times = low[order], high[order], times[order]
    clock = distinct = times.unique().sort_values()
    if len(distinct) < 2:
        raise WarpactError("all edges have the same time, so the record shows no change")
    if window is not None:
        lapses = _rounded(clock + window)
        clock = clock.union(lapses[lapses <= clock[-1]])
    never = len(clock) + 1
    begins = np.searchsorted(clock, times) + 1
    ends = np.full(len(low), never)
    if window is not None:
        ends = np.searchsorted(clock, _rounded(times + window)) + 1

    renews = (low[1:] == low[:-1]) & (high[1:] == high[:-1]) & (begins[1:] <= ends[:-1])
    renews &= not multigraph
    opens, closes = np.r_[True, ~renews], np.r_[~renews, True] & (ends < never)
    steps, nodes = np.tile(begins, 2), np.r_[low, high]
    first, last = np.full(network.n, never), np.zeros(network.n, int)
    np.minimum.at(first, nodes, steps)
    np.maximum.at(last, nodes, np.tile(ends, 2))
    arriving = np.flatnonzero(first < never)
    leaving = arriving[last[arriving] < never]
    events = [
        rows(Event.ARRIVAL, first[arriving], arriving),
        rows(Event.DEPARTURE, last[leaving], leaving),
        rows(Event.LINK, begins[opens], low[opens], high[opens]),
        rows(Event.UNLINK, ends[closes], low[closes], high[closes]),
    ]
    return Record(
        kind="log" if window is None else "window",
        events=event_table(events),
        times=clock.insert(0, clock[0]),
        names=names,
        seen=(steps, nodes),
        # Edges that lapse one by one leave every node with a single edge before it goes.
        shows_departures=window is None or bool((lapses[:-1] <= distinct[1:]).all()),
    )


def _rounded(times: pd.Index) -> pd.Index:
    """So that 0.7 + 0.1 is 0.8."""
    return pd.Index(np.round(times.to_numpy(), 9)) if times.dtype.kind == "f" else times
