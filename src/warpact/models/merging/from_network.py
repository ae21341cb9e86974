"""Runs the merging process from any start network, and says which nodes merged."""

import numpy as np
from numpy.random import Generator

from warpact.models.merging.by_function import Preference, merge_by_function
from warpact.models.merging.forest import Forest, Rule
from warpact.models.merging.process import attempts_for, is_hopeless, only_merges, run
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError


def merges_down_to(
    start: Network, n: int, rule: Rule | Preference, kinds: Integers | None, rng: Generator
) -> Integers:
    """A row for each merge: its two nodes, by their numbers in `start`, and their degrees.

    The merged node takes the number of the one with the higher degree, or else of the second.
    Isolated nodes never merge. A process that gets stuck starts again, a bounded number of times.
    """
    _check_reach(start, n, kinds)
    if n == start.n:
        return np.empty((0, 4), np.int64)
    fewest = start.n
    triangles = isinstance(rule, Rule) and rule.closure > 0
    for _ in range(attempts_for(start.m)):
        forest = Forest(start.n, start.edges, triangles=triangles, kinds=kinds, logged=True)
        if isinstance(rule, Rule):
            run(forest, rule, only_merges(start.n - n), rng)
        else:
            merge_by_function(forest, rule, start.n - n, rng)
        log = forest.log()
        if len(log) == start.n - n:
            return np.column_stack([start.edges.ravel()[log[:, :2]], log[:, 2:]])
        fewest = min(fewest, start.n - len(log))
        # A user's function may bar pairs in any way, so one attempt says little about the next.
        if isinstance(rule, Rule) and is_hopeless(fewest, n):
            break
    raise UnreachableError(
        f"shrinking did not reach n = {n} nodes: it got stuck at {fewest} nodes or more, "
        "of which no two could merge"
    )


def _check_reach(start: Network, n: int, kinds: Integers | None) -> None:
    if n > start.n:
        raise UnreachableError(f"the network has {start.n} nodes, and cannot shrink to n = {n}")
    isolated = int(np.sum(start.degrees == 0))
    if n < isolated + min(2 * start.m, 2):
        reason = "the two ends of an edge never merge"
        if isolated:
            reason += f", nor do its {isolated} isolated nodes"
        raise UnreachableError(f"the network cannot shrink to n = {n}: {reason}")
    if kinds is not None and n < (least := isolated + len(np.unique(kinds[start.degrees > 0]))):
        raise UnreachableError(
            f"the network cannot shrink to n = {n}: only nodes of one kind merge, "
            f"so at least {least} are left"
        )
