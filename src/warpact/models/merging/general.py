"""The general process: merges by any exponents, triangles, and newcomers. See docs/model.md."""

from functools import partial

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.models.limits import check_start
from warpact.models.merging.forest import Forest, Rule
from warpact.models.merging.process import attempts_for, is_hopeless, only_merges, run
from warpact.models.merging.war_pact import start_edges
from warpact.network import Floats, Integers, Network
from warpact.support.errors import UnreachableError


def general_process(
    model: str,
    n: int,
    m: int,
    rng: Generator,
    *,
    alpha: float,
    beta: float,
    closure: float,
    growth: float,
    spread: float,
) -> Network:
    """From a matching, nodes merge and newcomers arrive in random order, until there are `n`."""
    newcomers, new_edges = _newcomers(model, n, m, growth)
    start_nodes = 2 * (m - new_edges)
    for _ in range(attempts_for(m)):
        steps = _steps(start_nodes, n, newcomers, new_edges, spread, rng)
        if steps is None:
            continue
        matching = start_edges("matching", m - new_edges, rng)
        forest = Forest(start_nodes, matching, new_edges=new_edges, triangles=closure > 0)
        if run(forest, Rule(alpha, beta, closure), steps, rng):
            return Network(n, forest.edges())
        if is_hopeless(forest.n, n):
            break
    raise UnreachableError(
        f"{model} did not reach n = {n} nodes with m = {m} edges: "
        "with so many edges, it runs out of nodes that are not yet adjacent"
    )


shrinking = partial(general_process, "SHRINK", growth=0, spread=0)
growing = partial(general_process, "GROW", growth=1, beta=0)
mixed = partial(general_process, "MIXED")


def _newcomers(model: str, n: int, m: int, growth: float) -> tuple[int, int]:
    """How many nodes arrive, and how many edges they bring."""
    check_start(n, m, "matching")
    if growth == 1:
        check_simple(model, n, m)
        check_connected(model, n, m)
    newcomers = min(round(growth * n), n - 2)
    if not newcomers:
        return 0, 0
    least_matching = (n - newcomers + 1) // 2
    if newcomers + least_matching > m:
        raise UnreachableError(
            f"{model} with growth {growth:g} needs at least {newcomers + least_matching} edges "
            f"for n = {n} nodes, not m = {m}"
        )
    return newcomers, min(max(round(growth * m), newcomers), m - least_matching)


def _steps(
    start_nodes: int, n: int, newcomers: int, new_edges: int, spread: float, rng: Generator
) -> Integers | None:
    """Merges and arrivals in random order; None if the newcomers meet too few nodes to link to."""
    steps = only_merges(start_nodes + 2 * newcomers - n)
    if not newcomers:
        return steps
    times = np.sort(rng.choice(len(steps), newcomers, replace=False, shuffle=False))
    arrivals_before = np.arange(newcomers)
    present = start_nodes + arrivals_before - (times - arrivals_before)
    if present.min() < 2 or present.sum() < new_edges:
        return None
    variance = max(spread, 1e-12)
    steps[times] = _deal(new_edges, rng.gamma(1 / variance, variance, newcomers), present, rng)
    return steps


def _deal(total: int, weights: Floats, most: Integers, rng: Generator) -> Integers:
    """One link each, and the rest by weight. Links beyond a newcomer's `most` are dealt again."""
    links = np.ones(len(weights), np.int64)
    while left := total - links.sum():
        (has_room,) = np.nonzero(links < most)
        links[has_room] += rng.multinomial(left, weights[has_room] / weights[has_room].sum())
        links = np.minimum(links, most)
    return links
