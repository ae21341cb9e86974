"""Runs the merging process from any start network, and says which nodes merged."""

import numpy as np
from numpy.random import Generator

from warpact.models.merging.by_function import Preference, merge_by_function
from warpact.models.merging.forest import Forest, MergeLog, Rule
from warpact.models.merging.process import StuckError, only_merges, run, with_restarts
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError


def merges_down_to(
    start: Network, n: int, rule: Rule | Preference, kinds: Integers | None, rng: Generator
) -> MergeLog:
    """The merges that leave `n` nodes, with the nodes given by their numbers in `start`.

    The merged node takes the number of the one with the higher degree, or else of the second.
    Isolated nodes never merge. A process that gets stuck starts again, a bounded number of times.
    """
    _check_reach(start, n, kinds)
    merges = start.n - n
    if not merges:
        nothing = np.empty(0, np.int64)
        return MergeLog(nothing, nothing, nothing, nothing)

    def attempt() -> MergeLog:
        triangles = isinstance(rule, Rule) and rule.closure > 0
        forest = Forest(start.n, start.edges, triangles=triangles, kinds=kinds, logged=True)
        if isinstance(rule, Rule):
            run(forest, rule, only_merges(merges), rng)
        else:
            merge_by_function(forest, rule, merges, rng)
        log = forest.log()
        if len(log.first) < merges:
            raise StuckError(start.n - len(log.first))
        node_of_end = start.edges.ravel()
        return log._replace(first=node_of_end[log.first], second=node_of_end[log.second])

    def explain(stuck_at: list[int]) -> str:
        return (
            f"shrinking did not reach n = {n} nodes: it got stuck at {min(stuck_at)} nodes or "
            "more, of which no two could merge"
        )

    # A user's function may bar pairs in any way, so one attempt says little about the next.
    return with_restarts(attempt, n, start.m, explain, may_give_up=isinstance(rule, Rule))


def _check_reach(start: Network, n: int, kinds: Integers | None) -> None:
    if n > start.n:
        raise UnreachableError(f"the network has {start.n} nodes, and cannot shrink to n = {n}")
    isolated = int(np.sum(start.degrees == 0))
    if n < isolated + min(2 * start.m, 2):
        reason = "the two ends of an edge never merge"
        if isolated:
            reason += f", nor do its {isolated} isolated nodes"
        raise UnreachableError(f"the network cannot shrink to n = {n}: {reason}")
    if kinds is None:
        return
    least = isolated + len(np.unique(kinds[start.degrees > 0]))
    if n < least:
        raise UnreachableError(
            f"the network cannot shrink to n = {n}: only nodes of one kind merge, "
            f"so at least {least} are left"
        )
