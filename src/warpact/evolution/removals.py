"""Pairs each removal with the additions that it ends, in a record whose nodes also merge.

An edge may be added under one name and removed under another, so the rows are replayed in order.
At each time the merges come first, then the removals, and then the additions. A removal ends the
edges between all that its two names stand for:

- A name in use stands for its node, and for every node that has merged into it.
- A name that was given up stands for what it stood for then, until a later addition uses it again.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from warpact.evolution.spells import NEVER, edge_spells

# For two nodes as they were before any merge: the rows of the spells between them that are open.
OpenSpells = dict[tuple[int, int], list[int]]


@dataclass(frozen=True, order=True)
class Origin:
    """A node before any merge."""

    since: int  # The step from which it can have been there. It is 0, unless the name is new.
    node: int
    name: int


@dataclass(frozen=True)
class Meaning:
    """What a name stands for: all that had merged with the `origin` before the step `until`."""

    origin: Origin  # the one that was seen first
    until: int = NEVER


def spells_of_stream(
    stream: pd.DataFrame, changes: dict[int, dict[int, list[int]]]
) -> pd.DataFrame:
    """The spells, under the names with which they began.

    `changes` has, for each step, the successors of each old name.
    """
    rows_of_step = defaultdict(list)
    ordered = stream.sort_values("is_removal", ascending=False, kind="stable")
    for step, *row in ordered[["step", "low", "high", "is_removal"]].to_numpy(np.int64).tolist():
        rows_of_step[step].append(row)

    network = MergingNetwork()
    for step in sorted({*rows_of_step, *changes}):
        network.change(step, changes.get(step, {}))
        for low, high, is_removal in rows_of_step[step]:
            if is_removal:
                network.remove(step, low, high)
            else:
                network.add(step, low, high)
    spells = np.array(network.spells, np.int64).reshape(-1, 4)
    return edge_spells(spells[:, :2], spells[:, 2], spells[:, 3])


class MergingNetwork:
    """A union-find structure without path compression, so that it can say who had merged when."""

    def __init__(self) -> None:
        self.spells: list[list[int]] = []  # two names, the step of the beginning, that of the end
        self._meanings: dict[int, Meaning] = {}
        self._parents: list[int] = []
        self._merged_at: list[int] = []  # the step at which each node got its parent
        self._sizes: list[int] = []
        # For each root, and each root that it has ever been linked to. The two share one dict.
        self._links: list[dict[int, OpenSpells]] = []

    def add(self, step: int, one_name: int, other_name: int) -> None:
        one = self._in_use(one_name, step).origin.node
        other = self._in_use(other_name, step).origin.node
        self._between(one, other).setdefault((one, other), []).append(len(self.spells))
        self.spells.append([one_name, other_name, step, NEVER])

    def remove(self, step: int, one_name: int, other_name: int) -> None:
        one = self._meaning(one_name)
        other = self._meaning(other_name)
        between = self._between(one.origin.node, other.origin.node)
        ended = [pair for pair in between if self._joins(pair, one, other)]
        for pair in ended:
            for spell in between[pair]:
                self.spells[spell][-1] = step
            between[pair] = []
        if not ended:
            # No row has added this edge, so it was there from the start.
            since = max(one.origin.since, other.origin.since)
            self.spells.append([one.origin.name, other.origin.name, since, step])
            between[one.origin.node, other.origin.node] = []

    def change(self, step: int, successors_of: dict[int, list[int]]) -> None:
        # A successor that is not in use is only a new name, so it cannot have had an edge before.
        for successors in successors_of.values():
            for name in successors:
                if name not in self._meanings or self._meanings[name].until < NEVER:
                    self._begin(name, since=step)
        before = {old: self._meaning(old) for old in successors_of}

        merging = {old: new[0] for old, new in successors_of.items() if len(new) == 1}
        origins = {name: self._meanings[name].origin for name in [*merging, *merging.values()]}
        for old, successor in merging.items():
            self._unite(step, origins[old].node, origins[successor].node)
        earliest: dict[int, Origin] = {}
        for origin in sorted(origins.values()):
            earliest.setdefault(self._root(origin.node), origin)
        for name, origin in origins.items():
            self._meanings[name] = Meaning(earliest[self._root(origin.node)])

        for old, successors in successors_of.items():
            if old not in successors:
                self._meanings[old] = replace(before[old], until=step)

    def _meaning(self, name: int) -> Meaning:
        if name not in self._meanings:
            self._begin(name, since=0)
        return self._meanings[name]

    def _in_use(self, name: int, step: int) -> Meaning:
        """A name that is added again after it was given up is that of a new node."""
        if self._meaning(name).until < step:
            self._begin(name, since=step)
        return self._meanings[name]

    def _begin(self, name: int, since: int) -> None:
        node = len(self._parents)
        self._parents.append(node)
        self._merged_at.append(NEVER)
        self._sizes.append(1)
        self._links.append({})
        self._meanings[name] = Meaning(Origin(since, node, name))

    def _root(self, node: int, before: int = NEVER) -> int:
        while self._merged_at[node] < before:
            node = self._parents[node]
        return node

    def _joins(self, pair: tuple[int, int], one: Meaning, other: Meaning) -> bool:
        return any(
            self._includes(one, first) and self._includes(other, second)
            for first, second in (pair, pair[::-1])
        )

    def _includes(self, meaning: Meaning, node: int) -> bool:
        return self._root(node, meaning.until) == self._root(meaning.origin.node, meaning.until)

    def _between(self, one: int, other: int) -> OpenSpells:
        one = self._root(one)
        other = self._root(other)
        between = self._links[one].setdefault(other, {})
        self._links[other][one] = between
        return between

    def _unite(self, step: int, one: int, other: int) -> None:
        """The smaller goes under the larger, so that paths stay short and few links move."""
        smaller, larger = sorted([self._root(one), self._root(other)], key=self._sizes.__getitem__)
        if smaller == larger:
            return
        self._parents[smaller] = larger
        self._merged_at[smaller] = step
        self._sizes[larger] += self._sizes[smaller]
        for neighbour, between in self._links[smaller].items():
            if neighbour != smaller:
                del self._links[neighbour][smaller]
            self._between(larger, neighbour).update(between)
        self._links[smaller] = {}
