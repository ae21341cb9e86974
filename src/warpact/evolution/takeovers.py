"""Lists the takeovers between snapshots. They are a fact about edges, and no proof of a merge.

In a takeover a node vanishes for good, and one other node gains at least three, and over half, of
those of its neighbours that it lacked. Only neighbours that remain count, and only those whose
degree is no higher than the lost node's, since anyone may link to a hub. A tie names nobody.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from warpact.evolution.events import Event, Record
from warpact.evolution.spells import NEVER
from warpact.network import Integers
from warpact.network.arrays import pair_key, pair_of

FEWEST_INHERITED = 3  # One or two neighbours often move to the same node by chance.
COLUMNS = ["time", "node", "into", "inherited", "inheritable"]
BATCH = 1_000_000  # About so many pairs of a lost node and a candidate are in memory at once.


def takeovers(record: Record) -> pd.DataFrame:
    """The counts are products of sparse matrices.

    An orphan is a neighbour that counts, at the step in which it loses the node. `orphans_of` has a
    row for each node and a column for each orphan. `had` and `gained` have a row for each orphan,
    with the nodes that it was linked to before that step, and those that it links to in it.
    """
    if record.shape != "snapshots":
        return pd.DataFrame(columns=COLUMNS)
    n = len(record.names)
    changes = record.edge_changes()
    arcs = pd.concat([changes, changes.rename(columns={"node": "other", "other": "node"})])
    losses = _losses(record, arcs)
    keys = pair_key(losses["other"].to_numpy(), losses["step"].to_numpy())
    orphans, columns = np.unique(keys, return_inverse=True)
    orphans_of = _matrix(losses["node"], columns, (n, len(orphans)))
    had = _earlier_neighbours(record, orphans)
    gained = (_new_neighbours(arcs, orphans, n) > had).astype(np.int64)

    most_candidates = np.minimum(orphans_of @ np.diff((gained + had).indptr), n)
    lost_nodes = np.flatnonzero(orphans_of @ np.diff(gained.indptr) >= FEWEST_INHERITED)
    batch_numbers = np.cumsum(most_candidates[lost_nodes]) // BATCH
    batches = np.split(lost_nodes, np.flatnonzero(np.diff(batch_numbers)) + 1)
    found = pd.concat([_winners(batch, orphans_of[batch], had, gained) for batch in batches])
    found = found.merge(losses[["node", "step"]].drop_duplicates(), on="node")
    rows = [
        (
            record.times[row.step],
            record.name_at(row.node, row.step),
            record.name_at(row.into, row.step),
            row.inherited,
            row.inheritable,
        )
        for row in found.sort_values(["step", "node"]).itertuples()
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


def _losses(record: Record, arcs: pd.DataFrame) -> pd.DataFrame:
    """The neighbours that count, as `other`, of each `node` that vanishes at a `step`."""
    degrees = RunningCount(arcs["node"], arcs["step"], arcs["change"])
    lost = record.of(Event.DEPARTURE, Event.MERGE)
    gone_at = np.full(len(record.names), NEVER)
    gone_at[lost["node"]] = lost["step"]

    arcs = arcs[arcs["node"].isin(record.unexplained(Event.DEPARTURE)["node"])]
    vanishes = gone_at[arcs["node"]] == arcs["step"]
    remains = gone_at[arcs["other"]] > arcs["step"]
    losses = arcs.loc[vanishes & remains, ["step", "node", "other"]].drop_duplicates()
    own_degree = degrees.before(losses["node"], losses["step"])
    neighbour_degree = degrees.before(losses["other"], losses["step"])
    return losses[neighbour_degree <= own_degree]


def _matrix(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> csr_array:
    """It has 1 in these places, however often each is listed."""
    entries = np.ones(np.shape(rows), bool)
    return csr_array((entries, (rows, columns)), shape).astype(np.int64)


def _earlier_neighbours(record: Record, orphans: Integers) -> csr_array:
    """An orphan is among its own neighbours here, since it cannot gain itself."""
    edges = record.spells.edges
    nodes = np.concatenate([edges["low"], edges["high"]])
    neighbours = np.concatenate([edges["high"], edges["low"]])
    # The orphans are sorted by node and then by step, so those within one spell are a range.
    firsts = np.searchsorted(orphans, pair_key(nodes, np.tile(edges["begin"], 2)), side="right")
    stops = np.searchsorted(orphans, pair_key(nodes, np.tile(edges["end"], 2)), side="right")
    counts = stops - firsts
    rows = np.arange(counts.sum()) + (stops - np.cumsum(counts)).repeat(counts)

    themselves, _ = pair_of(orphans)
    return _matrix(
        np.concatenate([rows, np.arange(len(orphans))]),
        np.concatenate([neighbours.repeat(counts), themselves]),
        (len(orphans), len(record.names)),
    )


def _new_neighbours(arcs: pd.DataFrame, orphans: Integers, n: int) -> csr_array:
    gains = arcs[arcs["event"].isin([Event.LINK, Event.RETURN])]
    keys = pair_key(gains["node"].to_numpy(), gains["step"].to_numpy())
    rows = pd.Index(orphans).get_indexer(keys)
    return _matrix(rows[rows >= 0], gains["other"].to_numpy()[rows >= 0], (len(orphans), n))


def _winners(
    lost_nodes: Integers, orphans_of: csr_array, had: csr_array, gained: csr_array
) -> pd.DataFrame:
    """The takeovers of some lost nodes, to which the rows of `orphans_of` belong."""
    inherited = (orphans_of @ gained).tocoo()
    claims = pd.DataFrame(
        {"row": inherited.row, "into": inherited.col, "inherited": inherited.data}, dtype=np.int64
    )
    claims = claims[claims["inherited"] >= FEWEST_INHERITED]
    shared = (orphans_of @ had).tocoo()
    already = pd.DataFrame({"row": shared.row, "into": shared.col, "had": shared.data})
    claims = claims.merge(already, how="left").fillna(0).astype(np.int64)
    claims["node"] = lost_nodes[claims["row"]]
    claims["inheritable"] = orphans_of.sum(axis=1)[claims["row"]] - claims["had"]

    claims = claims[2 * claims["inherited"] > claims["inheritable"]]
    is_best = claims["inherited"] == claims.groupby("node")["inherited"].transform("max")
    return claims[is_best].drop_duplicates("node", keep=False)
