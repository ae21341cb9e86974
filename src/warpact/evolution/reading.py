"""From what a user passes to a `Record`. Every shape becomes spells, and spells become events."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar
from pandas.api.typing import DataFrameGroupBy, SeriesGroupBy

from warpact.evolution import spells
from warpact.evolution.change_table import ChangeTable, read_changes
from warpact.evolution.clock import time_text, window_length
from warpact.evolution.events import Record, events_of
from warpact.evolution.merges import Merged, apply_changes
from warpact.evolution.names import Names, names_of, pooled, same_nodes
from warpact.evolution.options import RecordOptions
from warpact.evolution.series import Series, files_in, read_series
from warpact.evolution.spells import PARTIAL, Listings, Spells
from warpact.evolution.timing import Timing, timing_of
from warpact.io.conditions import Condition
from warpact.io.edge_rows import read_edge_rows
from warpact.io.options import ReadingOptions
from warpact.io.parsing import is_path
from warpact.network import Integers, Network
from warpact.shrinking.history import History
from warpact.support.errors import WarpactError
from warpact.support.text import counted

CHANGE_COLUMNS = ["time", "node", "into", "change"]


@dataclass
class Draft:
    """A record whose spells are made, but whose merges are still to be applied."""

    spells: Spells
    names: Names
    changes: ChangeTable | None = None
    change_rows: Integers | None = None  # for each change, the numbers of its two names
    labels: pd.Index | None = None  # of the snapshots, if they have no times
    partial: dict[Any, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_record(source: Any, options: RecordOptions, reading: ReadingOptions) -> Record:
    if isinstance(source, History):
        if options != RecordOptions() or reading != ReadingOptions():
            raise WarpactError("a History is a whole record, and takes no options")
        return read_record(source.start, RecordOptions(merges=source.merges), reading)
    source = _as_table_or_series(source)
    is_folder = is_path(source) and Path(source).is_dir()
    if is_folder or isinstance(source, list | Mapping):
        if options.time is not None or options.snapshots is False or _has_endings(options):
            raise WarpactError(
                "several files or graphs are snapshots. --time, --end, --removals, --window and "
                "--no-snapshots are for one table of time-stamped edges"
            )
        snapshots = files_in(Path(source)) if is_folder else source
        series = read_series(snapshots, reading, is_ordered=not is_folder)
        return _finished(_of_series(series, options, reading))
    return _finished(_of_table(source, options, reading))


def _has_endings(options: RecordOptions) -> bool:
    return bool(set(options.endings) - {"--snapshots"})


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
    if {len(item) for item in items} == {2}:
        return pd.DataFrame(items, columns=["source", "target"])
    if {len(item) for item in items} != {3}:
        raise WarpactError("each edge of a list must be two nodes and a time")
    table = pd.DataFrame(items, columns=["source", "target", "time"])
    if isinstance(items[0][2], Mapping):  # This is what networkx's edges(data=True) gives.
        return table.join(pd.DataFrame(table.pop("time").tolist()))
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


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except WarpactError as error:
        raise WarpactError(f"{name}: {error}") from error


def _of_series(series: Series, options: RecordOptions, reading: ReadingOptions) -> Draft:
    networks = series.networks
    for network in networks:
        _require_one_mode(network)
    changes = _changes(options, reading, series.labels)
    node_snapshots = np.repeat(np.arange(len(networks)), [network.n for network in networks])
    nodes, change_rows, names = _numbered(networks, changes, node_snapshots)

    listings = Listings(
        times=series.times,
        pairs=np.concatenate(
            [own[network.edges] for own, network in zip(nodes, networks, strict=True)]
        ),
        pair_snapshots=np.repeat(np.arange(len(networks)), [network.m for network in networks]),
        nodes=np.concatenate(nodes),
        node_snapshots=node_snapshots,
    )
    multigraph = reading.multigraph or any(map(_has_parallel_edges, networks))
    draft = _of_listings(listings, names, multigraph, series.labels, changes is not None)
    notes = [series.note, *draft.notes]
    return replace(draft, changes=changes, change_rows=change_rows, notes=notes)


def _of_table(source: Any, options: RecordOptions, reading: ReadingOptions) -> Draft:
    named_columns = options.time_columns
    if options.removals:
        named_columns.append(Condition.parse(options.removals).column)
    rows = read_edge_rows(source, reading, not_ends=named_columns)
    changes = _changes(options, reading, None)
    network = rows.network
    with _naming(rows.name):
        _require_one_mode(network)
        timing = timing_of(rows, options)

    if timing is not None and options.snapshots:
        snapshot_of_row, _ = pd.factorize(timing.times)
        sightings = (network.edges.ravel(), snapshot_of_row.repeat(2))
    else:
        sightings = (np.arange(network.n), np.zeros(network.n, np.int64))
    [nodes], change_rows, names = _numbered([network], changes, sightings[1], sightings[0])
    pairs = nodes[network.edges]

    with _naming(rows.name):
        if timing is None:
            assert changes is not None
            # A file's repeated rows are one edge, as in `read`. A graph's are parallel edges.
            is_table = is_path(source) or isinstance(source, pd.DataFrame)
            is_directed = hasattr(source, "is_directed") and source.is_directed()
            has_parallel = not (is_table or is_directed) and _has_parallel_edges(network)
            multigraph = reading.multigraph or has_parallel
            if not multigraph:
                pairs = nodes[network.simple().edges]
            multigraph = multigraph or changes.keeps_parallel_edges
            draft = Draft(spells.from_start(pairs, nodes, changes.times, multigraph), names)
        elif options.snapshots:
            listings = Listings.of_rows(pairs, timing.times)
            draft = _of_listings(listings, names, reading.multigraph, None, changes is not None)
        else:
            draft = Draft(_timed_spells(pairs, timing, options, reading.multigraph), names)
    notes = draft.notes if timing is None else [timing.note, *draft.notes]
    return replace(draft, changes=changes, change_rows=change_rows, notes=notes)


def _timed_spells(
    pairs: Integers, timing: Timing, options: RecordOptions, multigraph: bool
) -> Spells:
    if timing.ends is not None and timing.has_end is not None:
        return spells.from_ends(pairs, timing.times, timing.ends, timing.has_end, multigraph)
    if timing.is_removal is not None:
        return spells.from_removals(pairs, timing.times, timing.is_removal, multigraph)
    window = None if options.window is None else window_length(options.window, timing.times)
    return spells.from_log(pairs, timing.times, window, multigraph)


def _of_listings(
    listings: Listings, names: Names, multigraph: bool, labels: pd.Index | None, has_merges: bool
) -> Draft:
    shown_times = listings.times if labels is None else labels
    is_partial = listings.partial()
    sizes = listings.sizes()
    partial = dict(zip(shown_times[is_partial], sizes[is_partial].tolist(), strict=True))
    listings = listings.without(is_partial)
    sizes = sizes[~is_partial]

    first, last = listings.lives()
    if not has_merges:  # Otherwise all the nodes may have been renamed.
        for snapshot, time in enumerate(shown_times[~is_partial][1:], start=1):
            if not ((first < snapshot) & (snapshot <= last)).any():
                raise WarpactError(
                    f"the snapshot {time_text(time)} shares no node's name with those before it, "
                    "so nodes cannot be followed from one to the next"
                )

    found = spells.from_snapshots(listings, multigraph)
    notes = []
    if sizes[-1] < PARTIAL * sizes[-2] and not has_merges:
        notes.append(
            "The last snapshot is far smaller than the one before. Nothing later can show whether "
            "it is partial, so it is taken as whole."
        )
    absences = int(found.nodes["node"].duplicated().sum())
    if absences:
        notes.append(
            f"A node went missing and came back {counted(absences, 'time')}. Such a node has not "
            "left; some of the latest departures may be such absences."
        )
    return Draft(found, names, labels=labels, partial=partial, notes=notes)


def _changes(
    options: RecordOptions, reading: ReadingOptions, labels: pd.Index | None
) -> ChangeTable | None:
    if options.merges is None:
        return None
    return read_changes(options.merges, reading, labels)


def _numbered(
    networks: list[Network],
    changes: ChangeTable | None,
    places: Integers,
    seen_nodes: Integers | None = None,
) -> tuple[list[Integers], Integers | None, Names]:
    """Each network's nodes and each change's two names, as numbers; and each number's name.

    `places` has the snapshot of each of `seen_nodes`, which by default are all the networks' nodes.
    """
    lists = [names_of(network) for network in networks]
    if changes is not None:
        lists.append(np.column_stack([changes.olds, changes.heirs]).ravel())
    numbers, names = pooled(lists)
    nodes = numbers[: len(networks)]

    met = np.concatenate(nodes) if seen_nodes is None else nodes[0][seen_nodes]
    if changes is not None:
        # Each change is a place of its own, so that only a renaming can tell bern from Bern.
        change_places = places.max() + 1 + np.arange(len(changes.times)).repeat(2)
        met = np.concatenate([met, numbers[-1]])
        places = np.concatenate([places, change_places])
    node_of = same_nodes(names, met, places)
    change_rows = None if changes is None else node_of[numbers[-1]].reshape(-1, 2)
    return [node_of[own] for own in nodes], change_rows, names


def _finished(draft: Draft) -> Record:
    merged = Merged.unchanged(draft.spells, draft.names)
    notes = draft.notes
    if draft.changes is not None and draft.change_rows is not None:
        olds, heirs = draft.change_rows.T
        rows = pd.DataFrame({"time": draft.changes.times, "node": olds, "into": heirs})
        with _naming(draft.changes.name):
            merged = apply_changes(draft.spells, draft.names, rows)
            if merged.changes.empty:
                raise WarpactError("it holds no merge: each name goes into itself")
        notes = [*notes, draft.changes.note, *merged.notes]

    times = merged.spells.times
    if draft.labels is not None:
        times = draft.labels[times]
    changes = merged.changes.assign(time=times[merged.changes["step"]])
    return Record(
        spells=merged.spells,
        events=events_of(merged.spells, len(merged.names), merged.merges),
        times=times,
        names=merged.names,
        later_names=merged.later_names,
        changes=changes[CHANGE_COLUMNS],
        split_nodes=merged.split_nodes,
        partial=draft.partial,
        notes=tuple(notes),
    )


def _has_parallel_edges(network: Network) -> bool:
    return network.simple().m < network.m


def _require_one_mode(network: Network) -> None:
    if network.kinds is not None and len(pd.unique(network.kinds)) > 1:
        raise WarpactError("dynamics needs nodes of one kind, any two of which may link or merge")
