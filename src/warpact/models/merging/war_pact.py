"""The war pact model: Naglić and Šubelj, PLoS ONE 14(10): e0223480 (2019), Algorithm 1."""

from functools import partial

import numpy as np
from numpy.random import Generator

from warpact.models.catalogue import RULES
from warpact.models.classical import distinct_pairs
from warpact.models.limits import check_start
from warpact.models.merging.forest import Forest
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError


def war_pact(rule: str, n: int, m: int, rng: Generator, *, start: str, weight: str) -> Network:
    """Merge pairs of non-adjacent nodes of a start network with `m` edges until `n` are left.

    The rule's two letters say how each node of a pair is drawn: K in proportion to its weight, I
    to the inverse of its weight, R uniformly. If the two are the same or adjacent, both are drawn
    again. The weight is a node's degree, or its size: the number of start nodes merged into it.

    A process that cannot reach `n` nodes starts again, a bounded number of times.
    """
    start_nodes = check_start(n, m, start)
    by_size = weight == "size" and start != "matching"  # in a matching, size is degree
    # Tiny networks often stick by chance. Many attempts at a large one would only find a freak.
    attempts = min(max(25_000 // m, 5), 1000)
    reached = []
    for _ in range(attempts):
        forest = Forest(start_nodes, start_edges(start, m, rng), by_size)
        shrink(forest, rule, n, rng)
        if forest.n == n:
            return Network(n, forest.edges())
        reached.append(forest.n)
    cause = (
        f"it got stuck at {min(reached)} nodes or more, all adjacent, so that no two can merge"
        if min(reached) > n
        else f"the random start had at most {max(reached)} nodes with edges"
    )
    raise UnreachableError(
        f"{rule} did not reach n = {n} nodes with m = {m} edges in {attempts} attempts: {cause}"
    )


kk, kr, ki, rr = (partial(war_pact, rule) for rule in ("KK", "KR", "KI", "RR"))


def start_edges(start: str, m: int, rng: Generator) -> Integers:
    if start == "matching":
        return np.arange(2 * m, dtype=np.int32).reshape(m, 2)
    if start == "random":
        return distinct_pairs(2 * m, m, rng)
    newer = np.arange(1, m + 1)
    return np.column_stack([rng.integers(newer), newer])


def shrink(forest: Forest, rule: str, n: int, rng: Generator) -> None:
    """Merge until `n` nodes are left, or all that are left are adjacent."""
    block = min(4 * forest.ends, 8192)
    failures = 0
    while forest.n > n:
        before = forest.n
        forest.try_merges(n, RULES[rule], rng.random((block, 3)))
        failures = failures + block if forest.n == before else 0
        # By now the failed trials have cost as much as listing all pairs would.
        if failures > forest.n**2 + forest.ends:
            if not merge_without_trials(forest, rule, rng):
                return
            failures = 0


def merge_without_trials(forest: Forest, rule: str, rng: Generator) -> bool:
    """Draw from the list of all pairs that can merge, by the trials' law. False if it is empty."""
    weights = forest.weights().astype(float)
    chances = np.outer(*(weights**power for power in RULES[rule]))
    u, v = forest.edges().T
    chances[u, v] = chances[v, u] = 0
    np.fill_diagonal(chances, 0)
    if not chances.any():
        return False
    pair = rng.choice(chances.size, p=chances.ravel() / chances.sum())
    forest.merge(*divmod(pair, forest.n))
    return True
