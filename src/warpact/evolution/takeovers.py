"""Lists the takeovers between snapshots. They are a fact about edges, and no proof of a merge.

In a takeover a node vanishes for good, and one other node gains at least three, and over half, of
those of its neighbours that it lacked. Only neighbours that remain count, and only those whose
degree is no higher than the lost node's, since anyone may link to a hub. A tie names nobody.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import coo_array

from warpact.evolution.events import Event, Record
from warpact.evolution.spells import NEVER
from warpact.network import Integers
from warpact.network.arrays import edge_keys, pair_key

FEWEST_INHERITED = 3  # One or two neighbours often move to the same node by chance.
COLUMNS = ["time", "node", "into", "inherited", "inheritable"]


def takeovers(record: Record) -> pd.DataFrame:
    if record.shape != "snapshots":
        return pd.DataFrame(columns=COLUMNS)
    changes = record.edge_changes()
    arcs = pd.concat([changes, changes.rename(columns={"node": "other", "other": "node"})])
    degrees = RunningCount(arcs["node"], arcs["step"], arcs["change"])
    edges = RunningCount(_keys(changes), changes["step"], changes["change"])

    orphans = _orphans(record, arcs, degrees)
    gains = arcs[arcs["event"].isin([Event.LINK, Event.RETURN])]
    was_unlinked = edges.before(_keys(gains), gains["step"]) == 0
    gains = gains[was_unlinked]
    candidates = _candidates(orphans, gains.drop_duplicates(), len(record.names))

    # An heir lacked at least the orphans that exceed its degree. That rules out most candidates.
    orphan_count = candidates["node"].map(orphans["node"].value_counts())
    surely_lacked = orphan_count - degrees.before(candidates["into"], candidates["step"]) - 1
    candidates = candidates[2 * candidates["inherited"] > surely_lacked]

    found = _with_inheritable(candidates, orphans, edges)
    found = found[2 * found["inherited"] > found["inheritable"]]
    found = found[found["inherited"] == found.groupby("node")["inherited"].transform("max")]
    found = found.drop_duplicates("node", keep=False).sort_values(["step", "node"])
    rows = [
        (
            record.times[row.step],
            record.name_at(row.node, row.step),
            record.name_at(row.into, row.step),
            row.inherited,
            row.inheritable,
        )
        for row in found.itertuples()
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


class RunningCount:
    """The counts of many things, such as the nodes' degrees, from their changes over time."""

    def __init__(self, things: ArrayLike, steps: ArrayLike, changes: ArrayLike) -> None:
        numbers, distinct = pd.factorize(np.asarray(things))
        self._things = pd.Index(distinct)
        moments = pair_key(numbers, np.asarray(steps))
        order = np.argsort(moments)
        self._moments = moments[order]
        self._sums = np.concatenate([[0], np.cumsum(np.asarray(changes)[order])])

    def before(self, things: ArrayLike, steps: ArrayLike) -> Integers:
        """The count of each thing just before its step. One that never changed has 0."""
        numbers = self._things.get_indexer(np.asarray(things))
        numbers[numbers < 0] = len(self._things)
        first = np.searchsorted(self._moments, pair_key(numbers, np.zeros_like(numbers)))
        stop = np.searchsorted(self._moments, pair_key(numbers, np.asarray(steps)))
        return self._sums[stop] - self._sums[first]


def _keys(events: pd.DataFrame) -> Integers:
    return edge_keys(events[["node", "other"]].to_numpy())


def _orphans(record: Record, arcs: pd.DataFrame, degrees: RunningCount) -> pd.DataFrame:
    """The neighbours that count, as `other`, of each `node` that vanishes at a `step`."""
    lost = record.of(Event.DEPARTURE, Event.MERGE)
    gone_at = np.full(len(record.names), NEVER)
    gone_at[lost["node"]] = lost["step"]

    arcs = arcs[arcs["node"].isin(record.unexplained(Event.DEPARTURE)["node"])]
    vanishes = gone_at[arcs["node"]] == arcs["step"]
    remains = gone_at[arcs["other"]] > arcs["step"]
    orphans = arcs.loc[vanishes & remains, ["step", "node", "other"]].drop_duplicates()
    own_degree = degrees.before(orphans["node"], orphans["step"])
    neighbour_degree = degrees.before(orphans["other"], orphans["step"])
    return orphans[neighbour_degree <= own_degree]


def _candidates(orphans: pd.DataFrame, gains: pd.DataFrame, n: int) -> pd.DataFrame:
    """Each lost `node`, with each node `into` which enough of its orphans went at that `step`."""
    # An orphan at one step is one column of the first matrix, and one row of the second.
    moments = pair_key(orphans["step"].to_numpy(), orphans["other"].to_numpy())
    columns, distinct = pd.factorize(moments)
    rows = pd.Index(distinct).get_indexer(
        pair_key(gains["step"].to_numpy(), gains["other"].to_numpy())
    )
    heirs = gains["node"].to_numpy()[rows >= 0]
    rows = rows[rows >= 0]
    had = coo_array((np.ones_like(columns), (orphans["node"], columns)), (n, len(distinct)))
    went_to = coo_array((np.ones_like(rows), (rows, heirs)), (len(distinct), n))
    inherited = (had.tocsr() @ went_to.tocsr()).tocoo()

    pairs = pd.DataFrame(
        {"node": inherited.row, "into": inherited.col, "inherited": inherited.data}, dtype=np.int64
    )
    pairs = pairs[pairs["inherited"] >= FEWEST_INHERITED]
    return pairs.merge(orphans[["node", "step"]].drop_duplicates(), on="node")


def _with_inheritable(
    candidates: pd.DataFrame, orphans: pd.DataFrame, edges: RunningCount
) -> pd.DataFrame:
    """Adds the number of the lost node's orphans that the candidate lacked."""
    offers = candidates.merge(orphans[["node", "other"]], on="node")
    offers = offers[offers["into"] != offers["other"]]
    keys = edge_keys(offers[["into", "other"]].to_numpy())
    lacked = offers[edges.before(keys, offers["step"]) == 0]
    counts = lacked.groupby(["step", "node", "into", "inherited"]).size()
    return counts.reset_index(name="inheritable")
