"""From events to choices: what was chosen, and what else could have been."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.sparse import csr_array

from warpact.evolution import replay
from warpact.evolution.events import Event, Record
from warpact.evolution.heirs import band
from warpact.network import Floats, Integers

EVENTS = ["arrival", "link", "departure", "merge"]
ROOM, EFFORT = 6_000_000, 250_000_000  # for one event: entries in its table, and edges visited
PILOT = 200  # the choices that show what one costs
ISOLATED = 0.01  # the share of the choices from which isolated nodes take part


@dataclass(frozen=True)
class Choices:
    """Two tables, with a row for each set of options and a column for each kind of option.

    An option is a node, or a pair of nodes. `kinds` describes the columns: the degrees `first` and
    `second`, of which a single node has only the second; whether it is `close`, which is adjacent
    for a merge and with a common neighbour otherwise; and the log of its nodes' `attribute`.
    """

    event: str
    kinds: pd.DataFrame
    options: csr_array  # how many there were
    chosen: csr_array  # how many were chosen
    steps: Integers  # of each row, in order
    offset: float = 0  # a node's weight is its degree plus this
    method: str = "exact"  # see `Replay.choices`

    @classmethod
    def listed(
        cls, event: str, options: list[pd.DataFrame], chosen: list[int], steps: list[int]
    ) -> Self:
        """From each choice's options, as a table like `kinds`, and the row that was chosen."""
        table, sizes = pd.concat(options), list(map(len, options))
        groups = table.groupby(list(table), dropna=False, sort=False)
        kind, rows = groups.ngroup().to_numpy(), np.arange(len(options))
        counts = csr_array((np.ones(len(kind)), (np.repeat(rows, sizes), kind)))
        picks = kind[np.cumsum(sizes) - sizes + chosen]
        made = csr_array((np.ones(len(rows)), (rows, picks)), counts.shape)
        return cls(event, groups.head(1), counts, made, np.array(steps))

    def __len__(self) -> int:
        return int(self.chosen.sum())

    def __getitem__(self, rows: Any) -> Self:
        tables = {"options": self.options[rows], "chosen": self.chosen[rows]}
        return replace(self, steps=self.steps[rows], **tables)

    def among(self, kinds: Any) -> Self:
        """Only these kinds could be chosen, and the choices of others are left out."""
        columns = np.flatnonzero(kinds)
        tables = {"options": self.options[:, columns], "chosen": self.chosen[:, columns]}
        fewer = replace(self, kinds=self.kinds.iloc[columns], **tables)
        return fewer[fewer.chosen.sum(axis=1) > 0]

    def blocks(self, count: int) -> Integers:
        """Each row's block of time. Blocks hold about as many choices, and never divide a time."""
        time = np.unique(self.steps, return_inverse=True)[1]
        sizes = np.bincount(time, self.chosen.sum(axis=1))
        middles = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
        return np.unique((middles * count).astype(int), return_inverse=True)[1][time]


class Replay:
    """Gives the choices of a record. `attribute` has a positive number for each node."""

    def __init__(self, record: Record, attribute: Floats | None = None) -> None:
        self._record, self._attribute = record, attribute
        self._born = np.zeros(len(record.names), int)
        arrivals = record.of(Event.ARRIVAL)
        self._born[arrivals["node"]] = arrivals["step"]

    def choices(self, event: str, rng: Generator) -> Choices | None:
        """All choices among all options, if there is room for that.

        That is the method "exact". Otherwise high degrees are "rounded". If that is not enough, as
        many choices are "sampled" as fit, and a pair is the choice of one end given the other.
        """
        queries = self._queries(event, rng)
        if not len(queries):
            return None
        everything = np.ones(len(queries), bool)
        for method in ("exact", "rounded"):
            if whole := self._tabulate(event, queries, everything, method):
                return self._weighted(whole[0])
        lots, share = rng.random(len(queries)), PILOT / len(queries)
        while not (pilot := self._tabulate(event, queries, lots <= max(share, lots.min()))):
            share /= 2
        share /= pilot[1] / 0.8
        while not (drawn := self._tabulate(event, queries, lots <= max(share, lots.min()))):
            share /= 2
        return self._weighted(drawn[0])

    def _queries(self, event: str, rng: Generator) -> Integers:
        """A row for each choice: its step, the node that makes it or -1, and the chosen node."""
        kind = {"departure": Event.DEPARTURE, "merge": Event.MERGE}.get(event, Event.LINK)
        events = self._record.of(kind)
        if event == "merge" and self._record.kind == "merges":
            # A merge of more than two does not say which pair came first.
            events = events[~events.duplicated(["step", "other"], keep=False)]
        elif kind == Event.LINK:
            events = events.drop_duplicates()
        step, node, other = events[["step", "node", "other"]].to_numpy(np.int64).T
        if event == "departure":
            return np.c_[step, other, node]
        is_new, other_is_new = self._born[node] == step, self._born[other] == step
        swap = other_is_new if event == "arrival" else rng.random(len(step)) < 0.5
        queries = np.c_[step, np.where(swap, other, node), np.where(swap, node, other)]
        if event != "arrival":
            return queries[~is_new & ~other_is_new]
        # A newcomer's links have no known order, so they get a random one.
        queries = rng.permutation(queries[is_new != other_is_new])
        return queries[np.argsort(queries[:, 0] << 32 | queries[:, 1], kind="stable")]

    def _tabulate(
        self, event: str, queries: Integers, wanted: Any, method: str = "sampled"
    ) -> tuple[Choices, float] | None:
        """The choices, and the share of the room or effort that they took; None if it is over 1."""
        step, end, partner = queries.T
        all_pairs = method != "sampled" and event in ("link", "merge")
        since = np.arange(len(queries))
        if event == "arrival":
            since = np.maximum.accumulate(since * (np.diff(end, prepend=-1) != 0))
            end = np.full_like(end, -1)
        shared = step if all_pairs or event == "departure" else np.arange(len(queries))
        groups = np.full(len(queries), -1)
        _, firsts, groups[wanted] = np.unique(
            shared[wanted], return_index=True, return_inverse=True
        )
        timeline, classes = self._exact if method == "exact" else self._rounded
        table = np.column_stack([groups, step, end, partner, since])
        (begins, keys, counts, picks), cost = replay.tabulate(
            timeline, table, event == "link", all_pairs, ROOM, EFFORT
        )
        if cost > 1:
            return None
        columns, distinct = pd.factorize(keys)
        shape = (len(firsts), len(distinct))
        options = csr_array((counts, columns.astype(np.int32), begins.astype(np.int32)), shape)
        made = picks >= 0  # not so for another edge between two neighbours
        cells = groups[made], pd.Index(distinct).get_indexer(picks[made])
        first, second = (classes[x] for x in np.divmod(distinct >> 1, 1 << replay.CLASS_BITS))
        if event in ("arrival", "departure"):
            first = np.tile([np.nan, 0], (len(second), 1))
        kinds = {"first": first[:, 0], "second": second[:, 0], "close": distinct & 1 > 0}
        choices = Choices(
            event,
            pd.DataFrame(kinds | {"attribute": first[:, 1] + second[:, 1]}),
            options,
            csr_array((np.ones(made.sum()), cells), shape),
            step[wanted][firsts],
            method=method,
        )
        return choices, cost

    def _weighted(self, choices: Choices) -> Choices:
        """Settle whether isolated nodes take part, and allow for the merges that are not found."""
        low, high = (f(choices.kinds["first"], choices.kinds["second"]) for f in (np.fmin, np.fmax))
        if choices.event == "merge" and self._record.visibility is not None:
            seen = self._record.visibility[
                band(low), band(high), choices.kinds["close"].astype(int)
            ]
            choices = replace(choices, options=(choices.options * seen).tocsr())
        isolated = (low == 0).to_numpy()
        if choices.chosen.sum(axis=0) @ isolated > ISOLATED * len(choices):
            return replace(choices, offset=1).among(np.ones(len(low), bool))
        return choices.among(~isolated)

    @cached_property
    def _exact(self) -> tuple[replay.Timeline, Floats]:
        """The record in arrays, and each class's degree and log attribute."""
        record, n = self._record, len(self._record.names)
        links = record.of(Event.LINK, Event.UNLINK, Event.MOVE)
        step, kind, u, v = links.to_numpy(np.int64).T
        change = np.where(kind == Event.UNLINK, -1, 1)
        pair, keys = pd.factorize(u << 32 | v)
        tails = np.c_[keys >> 32, keys & 0xFFFFFFFF].ravel()
        arcs = np.argsort(tails, kind="stable")
        places = np.empty_like(arcs)
        places[arcs] = np.arange(len(arcs))
        starts = np.r_[0, np.cumsum(np.bincount(tails, minlength=n))]

        states = self._states(np.tile(step, 2), np.r_[u, v], np.tile(change, 2))
        # As one complex number, a degree and an attribute are numbered together.
        own, classes = pd.factorize(states["degree"] + 1j * states["attribute"])
        own[states["there"] == 0] = -1
        timeline = replay.Timeline(
            starts,
            tails[arcs ^ 1],
            np.column_stack([step, places.reshape(-1, 2)[pair], change]),
            np.column_stack([states["step"], states["node"], own]),
        )
        logs = np.log(classes.to_numpy().imag)
        return timeline, np.c_[classes.to_numpy().real, logs - logs.mean()]

    @cached_property
    def _rounded(self) -> tuple[replay.Timeline, Floats]:
        """With eight classes to each doubling, which leaves the degrees up to 14 as they are."""
        timeline, classes = self._exact
        grid = np.log(2) / 8
        degrees = np.exp(np.round(np.log(classes[:, 0].clip(0.1)) / grid) * grid).round()
        rounded = np.c_[degrees, np.round(classes[:, 1] / grid) * grid]
        classes, new = np.unique(rounded, axis=0, return_inverse=True)
        states = np.column_stack([timeline.states[:, :2], np.r_[new, -1][timeline.states[:, 2]]])
        return timeline._replace(states=states), classes

    def _states(self, steps: Integers, nodes: Integers, changes: Integers) -> pd.DataFrame:
        """After each step that changes a node: its degree and attribute, and if it is there."""
        lives = self._record.of(Event.ARRIVAL, Event.DEPARTURE, Event.MERGE)
        merges, arrives = self._record.of(Event.MERGE), (lives["event"] == Event.ARRIVAL).to_numpy()
        keys = np.r_[steps, lives["step"], merges["step"]] << 32
        keys |= np.r_[nodes, lives["node"], merges["other"]]
        keys, row = np.unique(keys, return_inverse=True)
        of_links, of_lives, of_heirs = np.split(row, [len(steps), len(steps) + len(lives)])
        table = pd.DataFrame({"step": keys >> 32, "node": keys & 0xFFFFFFFF})
        table["degree"] = np.bincount(of_links, changes, len(keys))
        table["there"] = np.bincount(of_lives, np.where(arrives, 1, -1), len(keys))
        table["attribute"] = np.bincount(of_lives, arrives, len(keys))
        if self._attribute is not None:  # a merged node has the sum
            held = self._attribute.copy()
            table["attribute"] *= held[table["node"]]
            handed_on = []
            for node, heir in zip(merges["node"], merges["other"], strict=True):
                handed_on.append(held[node])
                held[heir] += held[node]
            table["attribute"] += np.bincount(of_heirs, handed_on, len(keys))
        sums = table.groupby("node", sort=False)[["degree", "there", "attribute"]].cumsum()
        return table.assign(**sums)
