"""The war pact model: Naglić and Šubelj, PLoS ONE 14(10): e0223480 (2019), Algorithm 1.

This code is built for speed. To read the algorithm, see `war_pact` in tests/literal.py, which is
the same process in a few lines of plain Python. `test_law_is_the_literal_models`, in
tests/unit/models/test_war_pact.py, shows that the two give networks with the same probabilities.
"""

from functools import partial

import numpy as np
from numpy.random import Generator

from warpact.models.catalogue import RULES
from warpact.models.classical import distinct_pairs
from warpact.models.limits import check_start
from warpact.models.merging.forest import Forest, Rule
from warpact.models.merging.process import StuckError, only_merges, run, with_restarts
from warpact.network import Integers, Network
from warpact.support.text import counted


def war_pact(rule: str, n: int, m: int, rng: Generator, *, start: str, weight: str) -> Network:
    """Merge pairs of non-adjacent nodes of a start network with `m` edges until `n` are left.

    The rule's two letters say how each node of a pair is drawn: K in proportion to its weight, I
    to the inverse of its weight, R uniformly. If the two are the same or adjacent, both are drawn
    again. The weight is a node's degree, or its size: the number of start nodes merged into it.

    A process that cannot reach `n` nodes starts again, a bounded number of times. The plain
    version is `war_pact` in tests/literal.py.
    """
    start_nodes = check_start(n, m, start)
    by_size = weight == "size" and start != "matching"  # In a matching, size is degree.

    def attempt() -> Network:
        forest = Forest(start_nodes, start_edges(start, m, rng), by_size)
        shrink(forest, rule, n, rng)
        if forest.n != n:  # A random start may have too few nodes with edges from the outset.
            raise StuckError(forest.n)
        return Network(n, forest.edges())

    def explain(stuck_at: list[int]) -> str:
        if min(stuck_at) > n:
            cause = (
                f"it got stuck at {min(stuck_at)} nodes or more, all adjacent, "
                "so that no two can merge"
            )
        else:
            cause = f"the random start had at most {max(stuck_at)} nodes with edges"
        attempts = counted(len(stuck_at), "attempt")
        return f"{rule} did not reach n = {n} nodes with m = {m} edges in {attempts}: {cause}"

    return with_restarts(attempt, n, m, explain)


kk = partial(war_pact, "KK")
kr = partial(war_pact, "KR")
ki = partial(war_pact, "KI")
rr = partial(war_pact, "RR")


def start_edges(start: str, m: int, rng: Generator) -> Integers:
    """A matching or a random graph on 2m nodes, or a random recursive tree on m + 1."""
    if start == "matching":
        return np.arange(2 * m, dtype=np.int32).reshape(m, 2)
    if start == "random":
        return distinct_pairs(2 * m, m, rng)
    children = np.arange(1, m + 1)
    parents = rng.integers(children)
    return np.column_stack([parents, children])


def shrink(forest: Forest, rule: str, n: int, rng: Generator) -> None:
    """Merge until `n` nodes are left, or all that are left are adjacent."""
    run(forest, Rule(*RULES[rule]), only_merges(forest.n - n), rng)
