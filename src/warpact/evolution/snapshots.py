"""The events between snapshots."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, triu

from warpact.evolution.events import (
    Event,
    Record,
    common_numbers,
    event_table,
    merge_table,
    names_of,
    rows,
    time_text,
)
from warpact.evolution.heirs import EVIDENCE, Interval, visibility
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError
from warpact.support.seeds import derive_seed
from warpact.support.text import counted

PARTIAL = 0.75  # of the nodes; see `_partial`


def from_snapshots(networks: list[Network], times: pd.Index, seed: int) -> Record:
    """A node is there from its first snapshot to its last, and keeps its links while absent."""
    if len(networks) < 2:
        raise WarpactError("a single snapshot shows no change: give at least two")
    nodes, names = common_numbers(list(map(names_of, networks)))
    partial = _partial(nodes, len(names))
    passed_over = {times[i]: len(nodes[i]) for i in np.flatnonzero(partial)}
    edges = [nodes[i][networks[i].edges] for i in np.flatnonzero(~partial)]
    nodes, times = [nodes[i] for i in np.flatnonzero(~partial)], times[~partial]
    first, last = _lives(nodes, len(names))
    multigraph = any(network.simple().m < network.m for network in networks)
    rng = np.random.default_rng(derive_seed(seed, "heirs"))

    identity = np.arange(len(names))  # a renamed node keeps its first number
    before = _matrix(edges[0], len(names))
    events = [rows(Event.ARRIVAL, 0, nodes[0]), rows(Event.LINK, 0, *edges[0].T)]
    merges, trials, false_merges, absences, names_now = [], [], 0.0, 0, names.copy()
    for step in range(1, len(nodes)):
        was, stays = (first < step) & (last >= step - 1), (first < step) & (last >= step)
        if not stays.any():
            raise WarpactError(
                f"the snapshot {time_text(times[step])} shares no node's name with those before "
                "it, so nodes cannot be followed from one to the next"
            )
        absent = stays.copy()
        absent[identity[nodes[step]]] = False
        absences += int(absent[identity[nodes[step - 1]]].sum())
        u, v = triu(before).nonzero()
        kept = (absent[u] | absent[v]) & stays[u] & stays[v]
        carried = np.repeat(np.c_[u, v][kept], _counts(before, u[kept], v[kept]), axis=0)
        links = np.r_[identity[edges[step]], carried]

        interval = Interval(before, _matrix(links, len(names)), was, stays, multigraph, rng)
        found = interval.heirs.assign(
            time=times[step], name=names_now[interval.heirs["node"]], into_name=None
        )
        false_merges += interval.false_merges()
        trials.append(interval.trials())
        # The first node that a newcomer inherits from was renamed, and any other merged into it.
        is_renamed = ~was[found["into"]] & ~found["into"].duplicated()
        old, new = found.loc[is_renamed, ["node", "into"]].to_numpy().T
        identity[new], last[old], first[new], names_now[old] = (
            old,
            last[new],
            len(nodes),
            names[new],
        )
        found = found[~is_renamed].assign(into=lambda table: identity[table["into"]])
        merges.append(found.assign(into_name=names_now[found["into"]]))

        after = _matrix(identity[links], len(names))
        leaving = np.setdiff1d(np.flatnonzero(was & (last < step)), found["node"])
        events += [
            rows(Event.ARRIVAL, step, np.flatnonzero(first == step)),
            rows(Event.DEPARTURE, step, leaving),
            rows(Event.MERGE, step, found["node"], found["into"]),
            *_link_changes(step, before, after, found),
        ]
        before = after

    notes = []
    if len(nodes[-1]) < PARTIAL * len(nodes[-2]):
        notes.append(
            "The last snapshot is far smaller than the one before. Nothing later can show whether "
            "it is partial, so it is taken as whole."
        )
    if absences:
        notes.append(
            f"A node went missing and came back {counted(absences, 'time')}. Such a node has not "
            "left, and keeps its links; some of the latest departures may be such absences."
        )
    if renamed := np.sum(identity != np.arange(len(names))):
        notes.append(
            f"A new name took over a vanished node's links {counted(renamed, 'time')}. "
            "Such a node counts as renamed."
        )
    found = pd.concat(merges, ignore_index=True).infer_objects()
    table = merge_table(found["time"], found["name"], found["into_name"], inferred=True)
    return Record(
        kind="snapshots",
        events=event_table(events),
        times=times,
        names=names,
        merges=table.join(found[EVIDENCE]),
        seen=(np.repeat(np.arange(len(nodes)), list(map(len, nodes))), np.concatenate(nodes)),
        false_merges=false_merges,
        visibility=visibility(np.concatenate(trials)),
        partial=passed_over,
        notes=tuple(notes),
    )


def _lives(nodes: list[Integers], n: int) -> tuple[Integers, Integers]:
    """Each node's first snapshot and its last."""
    first, last = np.full(n, len(nodes)), np.full(n, -1)
    for step, present in enumerate(nodes):
        first[present], last[present] = np.minimum(first[present], step), step
    return first, last


def _partial(nodes: list[Integers], n: int) -> Any:
    """A partial snapshot is far smaller than some on both sides, and its missing nodes return."""
    first, last = _lives(nodes, n)
    sizes, partial = list(map(len, nodes)), np.zeros(len(nodes), bool)
    for step in range(1, len(nodes) - 1):
        around = min(max(sizes[max(step - 3, 0) : step]), max(sizes[step + 1 : step + 4]))
        due = (first < step) & (step < last)
        is_small = sizes[step] < PARTIAL * around
        partial[step] = is_small and due[nodes[step]].sum() < PARTIAL * due.sum()
    return partial


def _matrix(edges: Integers, n: int) -> csr_array:
    u, v = edges.T
    return csr_array((np.ones(2 * len(u), np.int32), (np.r_[u, v], np.r_[v, u])), shape=(n, n))


def _counts(matrix: csr_array, u: Integers, v: Integers) -> Integers:
    return matrix[u, v] if len(u) else u


def _link_changes(
    step: int, before: csr_array, after: csr_array, merges: pd.DataFrame
) -> list[Integers]:
    heir = np.arange(before.shape[0])
    heir[merges["node"]] = merges["into"]
    old = triu(before, format="coo")
    handed_on = _matrix(heir[np.repeat(np.c_[old.coords], old.data, axis=0)], len(heir))
    gained = (after - before).maximum(0)
    moved = gained.minimum((handed_on - before).maximum(0))
    changes = {
        Event.LINK: gained - moved,
        Event.MOVE: moved,
        Event.UNLINK: (before - after).maximum(0),
    }
    pairs = {event: triu(matrix, format="coo") for event, matrix in changes.items()}
    return [rows(event, step, *np.repeat(x.coords, x.data, axis=1)) for event, x in pairs.items()]
