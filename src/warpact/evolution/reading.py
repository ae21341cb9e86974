"""From what a user passes to a `Record`. Every shape becomes spells, and spells become events.

Separate snapshots are read by series.py, and a table's times by timing.py. Then the names of all
inputs are matched, the spells are made, and any recorded merges are applied to them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

from warpact.evolution import spells
from warpact.evolution.change_table import ChangeTable, read_changes
from warpact.evolution.events import Record, events_of
from warpact.evolution.merges import Merged, apply_changes
from warpact.evolution.names import Matched, Sightings, match_names
from warpact.evolution.options import RecordOptions
from warpact.evolution.series import Series, read_series
from warpact.evolution.spells import PARTIAL, Listings, Spells
from warpact.evolution.times import time_text, window_length
from warpact.evolution.timing import Timing, timing_of
from warpact.io.edge_rows import read_edge_rows
from warpact.io.options import ReadingOptions
from warpact.io.parsing import is_path
from warpact.io.reading import named_in_errors
from warpact.network import Integers, Network
from warpact.shrinking.history import History
from warpact.support.errors import WarpactError
from warpact.support.files import files_in
from warpact.support.text import counted

CHANGE_COLUMNS = ["time", "node", "into", "change"]


@dataclass
class Inputs:
    """What is known of a record before its spells are made. The steps below add to it."""

    matched: Matched
    changes: ChangeTable | None
    labels: pd.Index | None = None  # of the snapshots, if they have no times
    notes: list[str] = field(default_factory=list)
    partial: dict[Any, int] = field(default_factory=dict)


def read_record(source: Any, options: RecordOptions, reading: ReadingOptions) -> Record:
    if isinstance(source, History):
        if options.is_given or reading != ReadingOptions():
            raise WarpactError("a History is a whole record, and takes no options")
        return _of_table(source.start, RecordOptions(merges=source.merges), reading)

    source = _as_table_or_series(source)
    is_folder = is_path(source) and Path(source).is_dir()
    if not is_folder and not isinstance(source, list | Mapping):
        return _of_table(source, options, reading)
    if options.is_for_a_table:
        raise WarpactError(
            "several files or graphs are snapshots. --time, --end, --removals, --window and "
            "--no-snapshots are for one table of time-stamped edges"
        )
    snapshots = files_in(Path(source)) if is_folder else source
    series = read_series(snapshots, reading, is_ordered=not is_folder)
    return _of_series(series, options, reading)


def _as_table_or_series(source: Any) -> Any:
    """Python's other containers become a table of edges, or a list or a dict of snapshots."""
    if isinstance(source, DataFrameGroupBy | SeriesGroupBy):
        return {_only(key): table for key, table in source}
    if isinstance(source, np.ndarray):
        source = source.tolist()
    if not isinstance(source, list | tuple | set | Iterator):
        return source
    items = list(source)
    if not items or not all(map(_is_edge, items)):
        return items

    lengths = {len(item) for item in items}
    if lengths == {2}:
        return pd.DataFrame(items, columns=["source", "target"])
    if lengths != {3}:
        raise WarpactError("each edge of a list must be two nodes and a time")
    table = pd.DataFrame(items, columns=["source", "target", "time"])
    # networkx's edges(data=True) gives a dict in place of the time.
    if isinstance(table["time"].iloc[0], Mapping):
        attributes = pd.DataFrame(table.pop("time").tolist())
        return table.join(attributes)
    return table


def _only(key: Any) -> Any:
    """pandas makes a tuple of a group's key if it was given a list of one column."""
    return key[0] if isinstance(key, tuple) and len(key) == 1 else key


def _is_edge(item: Any) -> bool:
    """Two nodes, and perhaps a time or a dict of attributes. A snapshot is a list of such."""
    if not isinstance(item, list | tuple) or len(item) not in (2, 3):
        return False
    has_tuple_names = isinstance(item, tuple) and len(item) == 2 and isinstance(item[-1], tuple)
    return is_scalar(item[-1]) or isinstance(item[-1], Mapping) or has_tuple_names


def _of_series(series: Series, options: RecordOptions, reading: ReadingOptions) -> Record:
    networks = series.networks
    for network in networks:
        _require_one_mode(network)
    snapshots = np.arange(len(networks))
    node_snapshots = snapshots.repeat([network.n for network in networks])
    changes = read_changes(options.merges, reading, series.labels)
    sightings = Sightings(nodes=np.arange(len(node_snapshots)), places=node_snapshots)
    inputs = Inputs(
        match_names(networks, sightings, changes), changes, series.labels, [series.note]
    )

    nodes = inputs.matched.nodes
    pairs = [own[network.edges] for own, network in zip(nodes, networks, strict=True)]
    listings = Listings(
        times=series.times,
        pairs=np.concatenate(pairs),
        pair_snapshots=snapshots.repeat([network.m for network in networks]),
        nodes=np.concatenate(nodes),
        node_snapshots=node_snapshots,
    )
    multigraph = reading.multigraph or any(map(_has_parallel_edges, networks))
    return _finished(inputs, _spells_of_snapshots(inputs, listings, multigraph), options)


def _of_table(source: Any, options: RecordOptions, reading: ReadingOptions) -> Record:
    rows = read_edge_rows(
        source, reading, options.named_columns, keeps_loops=bool(options.snapshots)
    )
    network = rows.network
    with named_in_errors(source):
        _require_one_mode(network)
        timing = timing_of(rows, options)

    changes = read_changes(options.merges, reading, labels=None)
    if timing is not None and options.snapshots:
        snapshot_of_row, _ = pd.factorize(timing.times)
        sightings = Sightings(nodes=rows.pairs.ravel(), places=snapshot_of_row.repeat(2))
    else:
        sightings = Sightings(nodes=np.arange(network.n), places=np.zeros(network.n, np.int64))
    inputs = Inputs(match_names([network], sightings, changes), changes)

    with named_in_errors(source):
        if timing is None:
            multigraph = reading.multigraph or _is_multigraph(source, network)
            found = _spells_of_start(inputs, network, multigraph)
        else:
            inputs.notes.append(timing.note)
            [nodes] = inputs.matched.nodes
            found = _spells_of_rows(inputs, nodes[rows.pairs], timing, options, reading.multigraph)
    return _finished(inputs, found, options)


def _spells_of_start(inputs: Inputs, network: Network, multigraph: bool) -> Spells:
    assert inputs.changes is not None
    [nodes] = inputs.matched.nodes
    multigraph = multigraph or inputs.changes.keeps_parallel_edges
    return spells.from_start(nodes[network.edges], nodes, inputs.changes.times, multigraph)


def _spells_of_rows(
    inputs: Inputs, pairs: Integers, timing: Timing, options: RecordOptions, multigraph: bool
) -> Spells:
    if options.snapshots:
        return _spells_of_snapshots(inputs, Listings.of_rows(pairs, timing.times), multigraph)
    if timing.ends is not None:
        return spells.from_ends(pairs, timing.times, timing.ends, multigraph)
    if timing.is_removal is not None:
        return spells.from_removals(pairs, timing.times, timing.is_removal, multigraph)
    window = None if options.window is None else window_length(options.window, timing.times)
    return spells.from_log(pairs, timing.times, window, multigraph)


def _spells_of_snapshots(inputs: Inputs, listings: Listings, multigraph: bool) -> Spells:
    """Notes in the inputs what is unusual, and keeps every snapshot.

    One with other nodes looks just like one with missing data, so only the user can leave it out.
    """
    shown_times = listings.times if inputs.labels is None else inputs.labels
    is_partial = listings.partial()
    partial_sizes = listings.sizes()[is_partial].tolist()
    inputs.partial = dict(zip(shown_times[is_partial], partial_sizes, strict=True))

    # Recorded changes can explain both a snapshot full of new names and a small one.
    if inputs.changes is None:
        _require_shared_names(listings, shown_times)
        *_, size_before_last, last_size = listings.sizes()
        if last_size < PARTIAL * size_before_last:
            inputs.notes.append(
                "The last snapshot is far smaller than the one before. If data are missing from "
                "it, leave it out."
            )

    found = spells.from_snapshots(listings, multigraph)
    absences = int(found.nodes["node"].duplicated().sum())
    if absences:
        inputs.notes.append(
            f"In {counted(absences, 'case')} a node was missing from a snapshot and came back "
            "later, which does not count as leaving. Some of the latest departures may be such "
            "absences too."
        )
    return found


def _finished(inputs: Inputs, found: Spells, options: RecordOptions) -> Record:
    """Applies the recorded changes, and turns the spells into events."""
    names = inputs.matched.names
    merged = Merged.unchanged(found, names)
    if inputs.changes is not None:
        rows = inputs.matched.changes.assign(time=inputs.changes.times)
        with named_in_errors(options.merges):
            merged = apply_changes(found, names, rows)
        inputs.notes += [inputs.changes.note, *merged.notes]

    times = merged.spells.times
    if inputs.labels is not None:
        times = inputs.labels[times]
    changes = merged.changes.assign(time=times[merged.changes["step"]])
    return Record(
        spells=merged.spells,
        events=events_of(merged.spells, len(merged.names), merged.merges),
        times=times,
        names=merged.names,
        later_names=merged.later_names,
        changes=changes[CHANGE_COLUMNS],
        splits=merged.splits,
        partial=inputs.partial,
        notes=tuple(inputs.notes),
    )


def _is_multigraph(source: Any, network: Network) -> bool:
    """As in `read`, repeated rows and opposite arcs are one edge. A graph's parallel ones stay."""
    is_table = is_path(source) or isinstance(source, pd.DataFrame)
    is_directed = hasattr(source, "is_directed") and source.is_directed()
    return not is_table and not is_directed and _has_parallel_edges(network)


def _has_parallel_edges(network: Network) -> bool:
    return network.simple().m < network.m


def _require_one_mode(network: Network) -> None:
    if network.kinds is not None and len(pd.unique(network.kinds)) > 1:
        raise WarpactError("dynamics needs nodes of one kind, any two of which may link or merge")


def _require_shared_names(listings: Listings, times: pd.Index) -> None:
    first, last = listings.lives()
    is_listed = last >= 0
    # For each snapshot, this is the last one that any node seen so far is in.
    reach = np.full(len(times), -1)
    np.maximum.at(reach, first[is_listed], last[is_listed])
    is_dead_end = np.maximum.accumulate(reach)[:-1] < np.arange(1, len(times))
    if is_dead_end.any():
        time = time_text(times[is_dead_end.argmax() + 1])
        raise WarpactError(
            f"the snapshot {time} shares no node's name with those before it, so nodes cannot be "
            "followed from one to the next"
        )
