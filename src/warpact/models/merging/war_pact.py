"""The war pact model: Naglić and Šubelj, PLoS ONE 14(10): e0223480 (2019), Algorithm 1."""

from functools import partial

import numpy as np
from numpy.random import Generator

from warpact.models.catalogue import RULES
from warpact.models.classical import distinct_pairs
from warpact.models.limits import check_start
from warpact.models.merging.forest import Forest, Rule
from warpact.models.merging.process import attempts_for, is_hopeless, only_merges, run
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError
from warpact.support.text import counted


def war_pact(rule: str, n: int, m: int, rng: Generator, *, start: str, weight: str) -> Network:
    """Merge pairs of non-adjacent nodes of a start network with `m` edges until `n` are left.

    The rule's two letters say how each node of a pair is drawn: K in proportion to its weight, I
    to the inverse of its weight, R uniformly. If the two are the same or adjacent, both are drawn
    again. The weight is a node's degree, or its size: the number of start nodes merged into it.

    A process that cannot reach `n` nodes starts again, a bounded number of times.
    """
    start_nodes = check_start(n, m, start)
    by_size = weight == "size" and start != "matching"  # in a matching, size is degree
    reached = []
    for _ in range(attempts_for(m)):
        forest = Forest(start_nodes, start_edges(start, m, rng), by_size)
        shrink(forest, rule, n, rng)
        if forest.n == n:
            return Network(n, forest.edges())
        reached.append(forest.n)
        if is_hopeless(forest.n, n):
            break
    cause = (
        f"it got stuck at {min(reached)} nodes or more, all adjacent, so that no two can merge"
        if min(reached) > n
        else f"the random start had at most {max(reached)} nodes with edges"
    )
    attempts = counted(len(reached), "attempt")
    raise UnreachableError(
        f"{rule} did not reach n = {n} nodes with m = {m} edges in {attempts}: {cause}"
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
    run(forest, Rule(*RULES[rule]), only_merges(forest.n - n), rng)
