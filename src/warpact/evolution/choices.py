"""From events to choices: what was chosen, and what else could have been."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.sparse import csr_array

from warpact.evolution import replay
from warpact.evolution.events import Event, Record
from warpact.evolution.replay import ABSENT, UNUSED, Queries, Tally, Timeline
from warpact.network import Floats, Integers
from warpact.network.arrays import pair_key, pair_of

# A link between older nodes is not among them, since it does not say which end chose the other.
EVENTS = ["arrival", "departure", "merge"]
KERNELS = {
    "arrival": replay.count_arrivals,
    "departure": replay.count_departures,
    "merge": replay.count_merging_partners,
}
CAPACITY = 6_000_000  # The most entries in one event's table, which then takes about 100 MB.
EFFORT = 250_000_000  # The most nodes and arcs that are visited for one event, in about a second.
PILOT_SIZE = 200  # So many choices show what one costs.
TARGET_LOAD = 0.8  # A sample fills this much, which leaves a margin for the pilot's error.


@dataclass(frozen=True)
class Choices:
    """Two tables, with a row for each choice set and a column for each pattern.

    A choice set holds the alternatives that could have been chosen: nodes, or for a merge pairs of
    nodes. Alternatives with the same covariates share a pattern. If set r has n_rk alternatives of
    pattern k, each with the weight w_k, a choice from that set is of pattern k with the probability

        n_rk w_k / Σ_j n_rj w_j.

    `patterns` has the covariates of each column:

        first, second    the degrees; a single node has only the second
        close            whether the two nodes are neighbours (merge), or share one (arrival)
        attribute        the sum of the logs of the nodes' attributes
    """

    event: str
    patterns: pd.DataFrame
    choice_sets: csr_array  # n_rk
    chosen: csr_array  # how many of each pattern were chosen from each set
    steps: Integers  # of each row, in order
    choosers: Integers | None = None  # of each row, if one node can make several choices at once
    method: str = "exact"  # see `Replay.choices`

    @classmethod
    def listed(
        cls, event: str, alternatives: list[pd.DataFrame], chosen: list[int], steps: list[int]
    ) -> Self:
        """From each choice set, as a table like `patterns`, and the row that was chosen."""
        table = pd.concat(alternatives)
        groups = table.groupby(list(table), dropna=False, sort=False)
        pattern_of_alternative = groups.ngroup().to_numpy()
        sizes = np.array([len(own) for own in alternatives])
        rows = np.arange(len(alternatives))
        counts = csr_array((np.ones(len(table)), (rows.repeat(sizes), pattern_of_alternative)))
        first_alternatives = np.cumsum(sizes) - sizes
        chosen_patterns = pattern_of_alternative[first_alternatives + chosen]
        made = csr_array((np.ones(len(rows)), (rows, chosen_patterns)), counts.shape)
        return cls(event, groups.head(1), counts, made, np.array(steps))

    def __len__(self) -> int:
        return int(self.chosen.sum())

    def __getitem__(self, rows: Any) -> Self:
        return replace(
            self,
            choice_sets=self.choice_sets[rows],
            chosen=self.chosen[rows],
            steps=self.steps[rows],
            choosers=None if self.choosers is None else self.choosers[rows],
        )

    @property
    def close_count(self) -> int:
        """How many of the choices were of a close alternative."""
        return int(self.chosen.sum(axis=0) @ self.patterns["close"].to_numpy())

    def among(self, is_allowed: Any) -> Self:
        """Only these patterns could be chosen, and the choices of others are left out."""
        columns = np.flatnonzero(is_allowed)
        fewer = replace(
            self,
            patterns=self.patterns.iloc[columns],
            choice_sets=self.choice_sets[:, columns],
            chosen=self.chosen[:, columns],
        )
        return fewer[fewer.chosen.sum(axis=1) > 0]

    def bearing_on(self, *columns: str) -> int:
        """How many independent choices had alternatives that differ in any of these covariates.

        All the links that one node makes at one time count as one.
        """
        row_begins = self.choice_sets.indptr[:-1]
        varies = np.zeros(len(row_begins), bool)
        for column in columns:
            values = self.patterns[column].to_numpy(float)[self.choice_sets.indices]
            least = np.minimum.reduceat(values, row_begins)
            greatest = np.maximum.reduceat(values, row_begins)
            varies |= least < greatest
        if self.choosers is None:
            return int(self.chosen.sum(axis=1)[varies].sum())
        return len(pd.unique(pair_key(self.steps, self.choosers)[varies]))

    def blocks(self, count: int) -> Integers:
        """Each row's block of time. Blocks hold about as many choices, and never divide a time."""
        _, time_of_row = np.unique(self.steps, return_inverse=True)
        sizes = np.bincount(time_of_row, self.chosen.sum(axis=1))
        middles = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
        _, block_of_time = np.unique((middles * count).astype(int), return_inverse=True)
        return block_of_time[time_of_row]


class Replay:
    """Gives the choices of a record. `attribute` has a positive number for each node.

    Isolated nodes take no part, since no power of the degree 0 is a weight.
    """

    def __init__(self, record: Record, attribute: Floats | None = None) -> None:
        self._record = record
        arrivals = record.of(Event.ARRIVAL)
        self._born = np.zeros(len(record.names), np.int64)
        self._born[arrivals["node"]] = arrivals["step"]
        self._timeline, self._log_attributes = _timeline(record, attribute)

    def choices(self, event: str, rng: Generator) -> Choices | None:
        """Every choice with its whole choice set, if that fits. This is the method "exact".

        Otherwise as many choices are "sampled" as fit, and a merge is the choice of one node by the
        other. None if the record has no such event.
        """
        queries = self._queries(event, rng)
        if not len(queries.steps):
            return None
        kernel = replay.count_merging_pairs if event == "merge" else KERNELS[event]
        whole = replay.tabulate(kernel, self._timeline, queries, CAPACITY, EFFORT)
        if whole:
            tally, _ = whole
            return self._choices(event, queries, tally, "exact")

        uniforms = rng.random(len(queries.steps))
        pilot_share = min(PILOT_SIZE / len(uniforms), 1)
        _, pilot_share, load = self._sample(event, queries, uniforms, pilot_share)
        # Scale the pilot up until it fills most of what is allowed.
        share = min(pilot_share * TARGET_LOAD / load, 1) if load else 1
        tally, _, _ = self._sample(event, queries, uniforms, share)
        return self._choices(event, queries, tally, "sampled")

    def _sample(
        self, event: str, queries: Queries, uniforms: Floats, share: float
    ) -> tuple[Tally, float, float]:
        """The tally of a share of the queries, halved until it fits; that share; and its load."""
        while True:
            sample = queries._replace(is_wanted=uniforms < share)
            counted = replay.tabulate(KERNELS[event], self._timeline, sample, CAPACITY, EFFORT)
            if counted:
                tally, load = counted
                return tally, share, load
            share /= 2

    def _queries(self, event: str, rng: Generator) -> Queries:
        if event == "arrival":
            events = self._links_of_newcomers(rng)
        elif event == "departure":
            departures = self._record.unexplained(Event.DEPARTURE)
            events = departures.assign(other=departures["node"])
        else:
            merges = self._record.of(Event.MERGE)
            # A merge of more than two does not say which pair came first.
            of_two = merges[~merges.duplicated(["step", "other"], keep=False)]
            events = _swapped(of_two, rng.random(len(of_two)) < 0.5)
        return Queries(
            steps=_for_kernels(events["step"]),
            choosers=_for_kernels(events["node"]),
            chosen=_for_kernels(events["other"]),
            is_wanted=np.ones(len(events), bool),
        )

    def _links_of_newcomers(self, rng: Generator) -> pd.DataFrame:
        """With the newcomer as `node`. Its links have no known order, so they get a random one."""
        links = self._record.unexplained(Event.LINK).drop_duplicates()
        links = links[self._is_new(links, "node") != self._is_new(links, "other")]
        links = _swapped(links, self._is_new(links, "other"))
        links = links.iloc[rng.permutation(len(links))]
        newcomers = pair_key(links["step"].to_numpy(), links["node"].to_numpy())
        return links.iloc[np.argsort(newcomers, kind="stable")]

    def _is_new(self, links: pd.DataFrame, end: str) -> Any:
        return self._born[links[end]] == links["step"].to_numpy()

    def _choices(self, event: str, queries: Queries, tally: Tally, method: str) -> Choices:
        columns, distinct_patterns = pd.factorize(tally.patterns)
        shape = (len(tally.row_begins) - 1, len(distinct_patterns))
        # SciPy multiplies faster with indices of 32 bits.
        structure = (tally.counts, columns.astype(np.int32), tally.row_begins.astype(np.int32))
        choice_sets = csr_array(structure, shape)

        is_used = tally.rows != UNUSED
        rows = tally.rows[is_used]
        chosen_columns = pd.Index(distinct_patterns).get_indexer(tally.chosen_patterns[is_used])
        chosen = csr_array((np.ones(len(rows)), (rows, chosen_columns)), shape)
        steps = np.empty(shape[0], np.int64)
        steps[rows] = queries.steps[is_used]
        choosers = queries.choosers[is_used] if event == "arrival" else None
        patterns = self._described(event, distinct_patterns)
        return Choices(event, patterns, choice_sets, chosen, steps, choosers, method)

    def _described(self, event: str, patterns: Integers) -> pd.DataFrame:
        first, second, is_close = replay.unpacked(patterns)
        degrees = self._timeline.degrees
        table = pd.DataFrame(
            {
                "first": np.nan,
                "second": degrees[second].astype(float),
                "close": is_close,
                "attribute": self._log_attributes[second],
            }
        )
        if event == "merge":
            table["first"] = degrees[first].astype(float)
            table["attribute"] += self._log_attributes[first]
        return table


def _swapped(events: pd.DataFrame, swaps: Any) -> pd.DataFrame:
    return events.assign(
        node=np.where(swaps, events["other"], events["node"]),
        other=np.where(swaps, events["node"], events["other"]),
    )


def _for_kernels(values: Any) -> Integers:
    """A writable array of the one type that the kernels are compiled for."""
    return np.array(values, np.int64)


def _timeline(record: Record, attribute: Floats | None) -> tuple[Timeline, Floats]:
    """The record in arrays, and the log of each class's attribute, less the mean of those logs."""
    edges = record.edge_changes()
    pairs, keys = pd.factorize(pair_key(edges["node"].to_numpy(), edges["other"].to_numpy()))
    arc_heads = np.column_stack(pair_of(keys)).ravel()
    slot_counts = np.bincount(arc_heads, minlength=len(record.names))

    states = _states(record, edges, attribute)
    by_class = states.groupby(["degree", "attribute"], sort=False)
    node_class = by_class.ngroup().where(states["is_there"], ABSENT)
    classes = by_class.head(1)
    log_attributes = np.log(classes["attribute"].to_numpy())
    timeline = Timeline(
        arc_heads=_for_kernels(arc_heads),
        first_slots=_for_kernels(np.cumsum(slot_counts) - slot_counts),
        edge_steps=_for_kernels(edges["step"]),
        edge_pairs=_for_kernels(pairs),
        edge_changes=_for_kernels(edges["change"]),
        class_steps=_for_kernels(states["step"]),
        class_nodes=_for_kernels(states["node"]),
        new_classes=_for_kernels(node_class),
        degrees=_for_kernels(classes["degree"]),
    )
    centre = log_attributes.mean() if len(log_attributes) else 0
    return timeline, log_attributes - centre


def _states(record: Record, edges: pd.DataFrame, attribute: Floats | None) -> pd.DataFrame:
    """After each `step` that changes a `node`: its `degree`, `attribute` and `is_there`."""
    arrivals = record.of(Event.ARRIVAL)
    merges = record.of(Event.MERGE)
    brought: Floats = np.ones(len(arrivals))
    inherited: Floats = np.zeros(len(merges))
    if attribute is not None:
        brought = attribute[arrivals["node"]]
        inherited = _inherited(merges, attribute)

    def changes(events: pd.DataFrame, column: str, **amounts: Any) -> pd.DataFrame:
        moments = pair_key(events["step"].to_numpy(), events[column].to_numpy())
        nothing = {"degree": 0, "presence": 0, "attribute": 0.0}
        return pd.DataFrame({"moment": moments} | nothing | amounts)

    parts = [
        changes(edges, "node", degree=edges["change"].to_numpy()),
        changes(edges, "other", degree=edges["change"].to_numpy()),
        changes(arrivals, "node", presence=1, attribute=brought),
        changes(record.of(Event.DEPARTURE, Event.MERGE), "node", presence=-1),
        changes(merges, "other", attribute=inherited),
    ]
    table = pd.concat(parts, ignore_index=True)
    moments, moment_of_row = np.unique(table.pop("moment"), return_inverse=True)
    steps, nodes = pair_of(moments)
    net = pd.DataFrame({column: np.bincount(moment_of_row, table[column]) for column in table})
    totals = net.groupby(nodes, sort=False).cumsum()
    return totals.assign(step=steps, node=nodes, is_there=totals["presence"] > 0)


def _inherited(merges: pd.DataFrame, attribute: Floats) -> Floats:
    """What each merge adds to its successor's attribute, since a merged node has the sum."""
    held = attribute.copy()
    amounts = []
    for node, successor in zip(merges["node"], merges["other"], strict=True):
        amounts.append(held[node])
        held[successor] += held[node]
    return np.array(amounts)
