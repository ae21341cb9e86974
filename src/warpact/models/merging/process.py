"""Runs the merges and arrivals of a forest to their end, and starts again if they get stuck."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from warpact.models.merging.forest import Forest, Rule
from warpact.network import Integers
from warpact.support.errors import UnreachableError

Result = TypeVar("Result")

# Random numbers are drawn for so many trials at a time. Changing it would change seeded draws.
TRIALS_PER_BATCH = 8192


class StuckError(Exception):
    """One attempt could go no further, and had so many nodes by then."""

    def __init__(self, nodes: int) -> None:
        self.nodes = nodes


def with_restarts(
    attempt: Callable[[], Result],
    n: int,
    m: int,
    explain: Callable[[list[int]], str],
    *,
    may_give_up: bool = True,
) -> Result:
    """Call `attempt`, which aims at `n` nodes and `m` edges, until it raises no `StuckError`.

    If it never succeeds, `explain` is given the nodes that each attempt ended with, and words the
    error. With `may_give_up`, that comes as soon as one attempt is stuck very far from `n`.
    """
    # Tiny networks often get stuck by chance. Large ones that fail five times seldom succeed.
    attempts = min(max(25_000 // m, 5), 1000)
    # Where attempts get stuck varies by a few nodes or a few percent, and never by this much.
    hopeless = 2 * n + 20

    stuck_at = []
    for _ in range(attempts):
        try:
            return attempt()
        except StuckError as stuck:
            stuck_at.append(stuck.nodes)
            if may_give_up and stuck.nodes > hopeless:
                break
    raise UnreachableError(explain(stuck_at))


def only_merges(count: int) -> Integers:
    """The steps of a process without newcomers."""
    return np.zeros(max(count, 0), np.int32)


def run(forest: Forest, rule: Rule, steps: Integers, rng: Generator) -> bool:
    """Take the steps: 0 for a merge, or a newcomer's number of links. False if it gets stuck."""
    batch = min(4 * forest.ends, TRIALS_PER_BATCH)
    failed_trials = 0
    while len(steps):
        done = forest.try_steps(steps, rule, rng.random((batch, 3)), rng)
        if not done:
            failed_trials += batch
            if failed_trials <= _cost_of_listing_pairs(forest):
                continue
            if not merge_without_trials(forest, rule, rng):
                return False
            done = 1
        failed_trials = 0
        steps = steps[done:]
    return True


def _cost_of_listing_pairs(forest: Forest) -> int:
    """What `mergeable_pairs` costs, counted in trials."""
    nodes_of_each_kind = np.bincount(forest.kinds())
    return int(np.sum(nodes_of_each_kind**2)) + forest.ends


def merge_without_trials(forest: Forest, rule: Rule, rng: Generator) -> bool:
    """Draw from the list of all pairs that can merge, by the trials' law. False if it is empty."""
    first, second = mergeable_pairs(forest)
    if not len(first):
        return False
    weights = forest.weights().astype(float)
    chances = (weights**rule.alpha)[first] * (weights**rule.beta)[second]
    pair = rng.choice(len(chances), p=chances / chances.sum())
    partner = forest.partner(first[pair], second[pair], rule, rng)
    forest.merge(partner, second[pair])
    return True


def mergeable_pairs(
    forest: Forest, among: NDArray[np.bool_] | None = None
) -> tuple[Integers, Integers]:
    """The ordered pairs of nodes that are distinct, of one kind and not adjacent."""
    kinds = forest.kinds()
    borders = np.cumsum(np.bincount(kinds))[:-1]
    groups = np.split(np.argsort(kinds, kind="stable"), borders)
    if among is not None:
        groups = [nodes[among[nodes]] for nodes in groups]

    # The pair (u, v) is the number u·n + v. These lie close together, which `isin` is quick on.
    n = forest.n
    alike = np.concatenate([np.add.outer(nodes * n, nodes).ravel() for nodes in groups])
    u, v = forest.edges().T.astype(np.int64)
    each = np.arange(n)
    barred = np.concatenate([u * n + v, v * n + u, each * n + each])
    return np.divmod(alike[~np.isin(alike, barred)], n)
