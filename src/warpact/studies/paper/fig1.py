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
    """The edges after each merge. A node's name is the letters of the start nodes within it."""
    rng = np.random.default_rng(derive_seed(seed, "fig1", rule, m))
    start = start_edges("matching", m, rng)
    forest = Forest(2 * m, start)
    stages = [_stage("realization", 0, start, forest)]
    for step, left in enumerate(range(2 * m - 1, n - 1, -1), start=1):
        shrink(forest, rule, left, rng)
        if forest.n > left:
            raise UnreachableError(f"fig1: the realization got stuck at {forest.n} nodes, not {n}")
        stages.append(_stage("realization", step, start, forest))

    for d in distances:
        path = np.column_stack([np.arange(d), np.arange(d) + 1])
        forest = Forest(d + 1, path)
        stages.append(_stage(f"distance {d}", 0, path, forest))
        forest.merge(forest.edges()[0, 0], forest.edges()[-1, 1])
        stages.append(_stage(f"distance {d}", 1, path, forest))
    return pd.concat(stages)


def _stage(example: str, step: int, start: Integers, forest: Forest) -> pd.DataFrame:
    edges = forest.edges()
    members = [np.unique(start[edges == node]) for node in range(forest.n)]
    names = np.array(["".join(ascii_lowercase[i] for i in group) for group in members])
    source, target = names[edges].T
    return pd.DataFrame({"example": example, "step": step, "source": source, "target": target})
