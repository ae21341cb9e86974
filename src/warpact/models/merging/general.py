"""The general process: merges by any exponents, triangles, and newcomers. See docs/models.md."""

from functools import partial

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.models.limits import check_start
from warpact.models.merging.forest import Forest, Rule
from warpact.models.merging.process import StuckError, only_merges, run, with_restarts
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
    start_size = m - new_edges
    start_nodes = 2 * start_size

    def attempt() -> Network:
        steps = _steps(start_nodes, n, newcomers, new_edges, spread, rng)
        matching = start_edges("matching", start_size, rng)
        forest = Forest(start_nodes, matching, new_edges=new_edges, triangles=closure > 0)
        if not run(forest, Rule(alpha, beta, closure), steps, rng):
            raise StuckError(forest.n)
        return Network(n, forest.edges())

    def explain(_: list[int]) -> str:
        return (
            f"{model} did not reach n = {n} nodes with m = {m} edges: "
            "with so many edges, it runs out of nodes that are not yet adjacent"
        )

    return with_restarts(attempt, n, m, explain)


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
    # The start needs a node for each final one that is no newcomer, and a newcomer needs a link.
    least_start_edges = (n - newcomers + 1) // 2
    least_edges = newcomers + least_start_edges
    if least_edges > m:
        raise UnreachableError(
            f"{model} with growth {growth:g} needs at least {least_edges} edges "
            f"for n = {n} nodes, not m = {m}"
        )
    new_edges = max(round(growth * m), newcomers)
    return newcomers, min(new_edges, m - least_start_edges)


def _steps(
    start_nodes: int, n: int, newcomers: int, new_edges: int, spread: float, rng: Generator
) -> Integers:
    """Merges and arrivals in random order, as `run` takes them."""
    merges = start_nodes + newcomers - n
    steps = only_merges(merges + newcomers)
    if not newcomers:
        return steps

    times = np.sort(rng.choice(len(steps), newcomers, replace=False, shuffle=False))
    arrivals_before = np.arange(newcomers)
    merges_before = times - arrivals_before
    nodes_met = start_nodes + arrivals_before - merges_before
    if nodes_met.min() < 2 or nodes_met.sum() < new_edges:
        # The newcomers meet too few nodes to link to. Another order may do, so this is no far miss.
        raise StuckError(n)

    # A positive spread is the variance of the newcomers' weights. A negative one is the share of
    # their further links that is dealt out evenly.
    variance = max(spread, 1e-12)
    weights = rng.gamma(1 / variance, variance, newcomers)
    dealt_evenly = int(max(-spread, 0) * (new_edges - newcomers))
    links = _even_links(dealt_evenly, nodes_met, rng)
    steps[times] = _deal(new_edges, links, weights, nodes_met, rng)
    return steps


def _even_links(extra: int, most: Integers, rng: Generator) -> Integers:
    """One link for each newcomer and `extra` more in all, evenly, but none beyond its `most`."""
    newcomers = len(most)
    each, rest = divmod(extra, newcomers)
    links = np.full(newcomers, 1 + each, np.int64)
    if rest:
        links[rng.choice(newcomers, rest, replace=False)] += 1
    return np.minimum(links, most)


def _deal(total: int, links: Integers, weights: Floats, most: Integers, rng: Generator) -> Integers:
    """Add to the `links` by weight, up to `total`. Those beyond a `most` are dealt again."""
    while links.sum() < total:
        with_room = np.flatnonzero(links < most)
        chances = weights[with_room] / weights[with_room].sum()
        links[with_room] += rng.multinomial(total - links.sum(), chances)
        links = np.minimum(links, most)
    return links
