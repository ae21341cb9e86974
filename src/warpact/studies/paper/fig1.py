"""Fig 1: a tiny realization, merge by merge, and merges at each distance."""

from string import ascii_lowercase

import numpy as np
import pandas as pd

from warpact.models.merging.forest import Forest
from warpact.models.merging.war_pact import shrink, start_edges
from warpact.network import Integers
from warpact.support.errors import UnreachableError
from warpact.support.seeds import derive_seed


def simulate(seed: int, rule: str, n: int, m: int, distances: list[int]) -> pd.DataFrame:
    """The edges of each example, at its start (step 0) and after each merge."""
    stages = _realization(seed, rule, n, m)
    for distance in distances:
        stages += _merge_at(distance)
    return pd.concat(stages)


def _realization(seed: int, rule: str, n: int, m: int) -> list[pd.DataFrame]:
    """Shrink m separate edges to n nodes, one merge at a time."""
    rng = np.random.default_rng(derive_seed(seed, "fig1", rule, m))
    start = start_edges("matching", m, rng)
    forest = Forest(2 * m, start)
    stages = [_stage("realization", 0, start, forest)]
    while forest.n > n:
        one_fewer = forest.n - 1
        shrink(forest, rule, one_fewer, rng)
        if forest.n > one_fewer:
            raise UnreachableError(f"fig1: the realization got stuck at {forest.n} nodes, not {n}")
        stages.append(_stage("realization", len(stages), start, forest))
    return stages


def _merge_at(distance: int) -> list[pd.DataFrame]:
    """A path of this length, before and after its two ends merge."""
    example = f"distance {distance}"
    path = np.array([(node, node + 1) for node in range(distance)])
    forest = Forest(distance + 1, path)
    before = _stage(example, 0, path, forest)
    first_end, *_, last_end = forest.edges().ravel().tolist()
    forest.merge(first_end, last_end)
    after = _stage(example, 1, path, forest)
    return [before, after]


def _stage(example: str, step: int, start: Integers, forest: Forest) -> pd.DataFrame:
    """The present edges. A node's name is the letters of the start nodes within it."""
    edges = forest.edges()
    names = []
    for node in range(forest.n):
        # Merging keeps the order of the edges, so `start` tells where each edge end began.
        start_nodes = np.unique(start[edges == node])
        names.append("".join(ascii_lowercase[number] for number in start_nodes))
    source, target = np.array(names)[edges].T
    return pd.DataFrame({"example": example, "step": step, "source": source, "target": target})
