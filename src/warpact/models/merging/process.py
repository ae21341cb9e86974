"""Runs the merges and arrivals of a forest to their end, or until no two nodes can merge."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from warpact.models.merging.forest import Forest, Rule
from warpact.network import Integers


def only_merges(count: int) -> Integers:
    """The steps of a process without newcomers."""
    return np.zeros(max(count, 0), np.int32)


def attempts_for(m: int) -> int:
    """How often a process that gets stuck starts again.

    Tiny networks often get stuck by chance. A large one that fails a few times nearly always does.
    """
    return min(max(25_000 // m, 5), 1000)


def is_hopeless(stuck_at: int, n: int) -> bool:
    """Where attempts get stuck varies by a few nodes or a few percent, never by this much."""
    return stuck_at > 2 * n + 20


def run(forest: Forest, rule: Rule, steps: Integers, rng: Generator) -> bool:
    """Take the steps: 0 for a merge, or a newcomer's number of links. False if it gets stuck."""
    block = min(4 * forest.ends, 8192)
    failures = 0
    while len(steps):
        done = forest.try_steps(steps, rule, rng.random((block, 3)), rng)
        failures = 0 if done else failures + block
        # By now the failed trials have cost as much as listing all pairs would.
        if failures and failures > np.sum(np.bincount(forest.kinds()) ** 2) + forest.ends:
            if not merge_without_trials(forest, rule, rng):
                return False
            done, failures = 1, 0
        steps = steps[done:]
    return True


def merge_without_trials(forest: Forest, rule: Rule, rng: Generator) -> bool:
    """Draw from the list of all pairs that can merge, by the trials' law. False if it is empty."""
    first, second = mergeable_pairs(forest)
    if not len(first):
        return False
    weights = forest.weights().astype(float)
    chances = (weights**rule.alpha)[first] * (weights**rule.beta)[second]
    pair = rng.choice(len(chances), p=chances / chances.sum())
    forest.merge(forest.partner(first[pair], second[pair], rule, rng), second[pair])
    return True


def mergeable_pairs(
    forest: Forest, among: NDArray[np.bool_] | None = None
) -> tuple[Integers, Integers]:
    """The ordered pairs of nodes that are distinct, of one kind and not adjacent."""
    n, kinds = forest.n, forest.kinds()
    groups = np.split(np.argsort(kinds, kind="stable"), np.cumsum(np.bincount(kinds))[:-1])
    if among is not None:
        groups = [nodes[among[nodes]] for nodes in groups]
    pairs = np.concatenate([np.add.outer(nodes * n, nodes).ravel() for nodes in groups])
    u, v = forest.edges().T.astype(np.int64)
    barred = np.concatenate([u * n + v, v * n + u, np.arange(n) * (n + 1)])
    return np.divmod(pairs[~np.isin(pairs, barred)], n)
