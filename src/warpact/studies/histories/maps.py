"""What the exponents of merging mean where neighbours merge, as they do on a map.

Merging a random pair of neighbours need not give exponents of 0. If a random node joins a random
neighbour, an edge between the degrees k and l is picked in proportion to 1/k + 1/l, which is the
rule (0, −1). So each record is set beside placebos on its own first network.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator

from warpact.evolution.choices import Replay
from warpact.evolution.events import Event, Record
from warpact.evolution.likelihood import Likelihood
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.io.options import ReadingOptions
from warpact.network import Integers
from warpact.support.seeds import derive_seed

Neighbours = list[set[int]]  # of each node
Pick = Callable[[Neighbours, Integers, Generator], tuple[int, int]]
REPEATS = 10  # of each placebo


def _random_edge(neighbours: Neighbours, degrees: Integers, rng: Generator) -> tuple[int, int]:
    node = int(rng.choice(len(degrees), p=degrees / degrees.sum()))
    return node, int(rng.choice(sorted(neighbours[node])))


def _random_node(neighbours: Neighbours, degrees: Integers, rng: Generator) -> tuple[int, int]:
    node = int(rng.choice(np.flatnonzero(degrees)))
    return node, int(rng.choice(sorted(neighbours[node])))


PLACEBOS: dict[str, Pick] = {"random_edge": _random_edge, "random_node": _random_node}
COLUMNS = [
    *["merged_degree", "unmerged_degree"],
    *[f"{placebo}_{exponent}" for placebo in PLACEBOS for exponent in ("alpha", "beta")],
]


def references(record: Record, merge_count: int, seed: int) -> dict[str, float]:
    """The mean first degree of the nodes that merge and of the rest, and each placebo's exponents.

    A placebo makes `merge_count` merges of two, and its exponents are means over the repeats. There
    is nothing to give if the record starts with too few nodes for that, as a log does.
    """
    edges = record.edges_at(0)
    degrees = np.bincount(edges.ravel(), minlength=len(record.names))
    # Every merge takes the edges of at most two nodes, so this many never run out.
    if np.count_nonzero(degrees) <= 2 * merge_count:
        return {}
    has_merged = np.isin(np.arange(len(degrees)), record.of(Event.MERGE)[["node", "other"]])
    means = pd.Series(degrees)[degrees > 0].groupby(has_merged[degrees > 0]).mean()
    found = {"merged_degree": means.get(True, np.nan), "unmerged_degree": means.get(False, np.nan)}

    for name, pick in PLACEBOS.items():
        rng = np.random.default_rng(derive_seed(seed, "placebo", name))
        fits = [
            _exponents(edges, _merges(edges, merge_count, pick, rng), rng) for _ in range(REPEATS)
        ]
        found[f"{name}_alpha"], found[f"{name}_beta"] = np.mean(fits, axis=0)
    return found


def _merges(edges: Integers, count: int, pick: Pick, rng: Generator) -> pd.DataFrame:
    degrees = np.bincount(edges.ravel())
    neighbours: Neighbours = [set() for _ in degrees]
    for one, other in edges.tolist():
        neighbours[one].add(other)
        neighbours[other].add(one)

    rows = []
    for time in range(1, count + 1):
        node, successor = pick(neighbours, degrees, rng)
        rows.append((time, node, successor))
        moved = neighbours[node]
        neighbours[node] = set()
        for other in moved:
            neighbours[other].remove(node)
            if other != successor:
                neighbours[other].add(successor)
                neighbours[successor].add(other)
        for changed in [node, *moved]:
            degrees[changed] = len(neighbours[changed])
    return pd.DataFrame(rows, columns=["time", "node", "into"])


def _exponents(edges: Integers, merges: pd.DataFrame, rng: Generator) -> tuple[float, float]:
    start = pd.DataFrame(edges, columns=["source", "target"])
    record = read_record(start, RecordOptions(merges=merges), ReadingOptions())
    choices = Replay(record).choices("merge", rng)
    assert choices is not None
    values = Likelihood(choices, ["alpha", "beta", "adjacent"]).best.values
    return values["alpha"], values["beta"]
