"""DUP: a newcomer copies some of the links of an older node."""

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.network import Integers, Network
from warpact.support.compiled import in_place_kernel, in_place_part
from warpact.support.errors import UnreachableError

# These three are part of the model's definition: a change to one changes the seeded draws.
RUNS = 24
SURPLUS = 1.05  # A run with at most this many times the edges is near enough.
FIRST_RETENTION = 0.4
# Nearer to 0, almost every newcomer would be discarded, and a run would take very long.
LEAST_RETENTION = 0.02


def duplication(n: int, m: int, rng: Generator, *, tethering: float) -> Network:
    """Each newcomer copies each link of a random node with one chance, the retention, and links to
    that node itself with chance `tethering`. A newcomer that gets no link is discarded.

    After Ispolatov, Krapivsky and Yuryev, Phys. Rev. E 71: 061911 (2005). The number of edges
    varies widely between runs, so the retention is adjusted from run to run until one has a few
    more than `m`. The surplus is lost at random, but no newcomer loses its first link.
    Without tethering, the network has two modes.
    """
    check_simple("DUP", n, m)
    check_connected("DUP", n, m)
    room = 3 * m  # A run that makes more edges than this is cut short.
    ends, following = np.empty((2, 2 * room), np.int32)
    best = None
    retention = FIRST_RETENTION
    for run in range(RUNS):
        latest = np.full(n, -1, np.int32)
        nodes, edges = _grow(retention, float(tethering), ends, following, latest, rng)
        has_enough = nodes == n and edges >= m
        if has_enough and (best is None or edges < len(best)):
            best = ends[: 2 * edges].reshape(-1, 2).copy()
            if edges <= SURPLUS * m:
                break
        retention = _next_retention(retention, run, nodes, edges, n, m)
    if best is None:
        raise UnreachableError(f"DUP did not reach n = {n} nodes with m = {m} edges in {RUNS} runs")
    return Network(n, _without_surplus(best, m, rng))


def _next_retention(retention: float, run: int, nodes: int, edges: int, n: int, m: int) -> float:
    """A step of Newton's method, after a run that made so many `nodes` and `edges`."""
    # The edges grow about as n to the power of twice the retention, or else in proportion to n.
    edges_at_n = edges * (n / nodes) ** max(2 * retention, 1)
    aim = m * SURPLUS**0.5  # This is the middle of what is near enough.
    excess = np.log(edges_at_n / aim)
    # So log(edges) has a slope of about 2 log(n) above a retention of a half, and far less below.
    slope = 1.5 + 2 * np.log(n) * min(2 * retention, 1) ** 3
    damping = 1 + run / 6  # Runs vary by chance, so later steps are shorter.
    step = np.clip(excess / slope / damping, -0.2, 0.2)
    return float(np.clip(retention - step, LEAST_RETENTION, 1))


def _without_surplus(edges: Integers, m: int, rng: Generator) -> Integers:
    """Drop random edges until `m` are left, but never a newcomer's first."""
    newcomers, _ = edges.T
    further_links = np.flatnonzero(newcomers[1:] == newcomers[:-1]) + 1
    dropped = rng.choice(further_links, len(edges) - m, replace=False)
    return np.delete(edges, dropped, axis=0)


@in_place_part
def _add_end(ends: Integers, following: Integers, latest: Integers, end: int, node: int) -> None:
    ends[end] = node
    following[end] = latest[node]
    latest[node] = end


@in_place_kernel
def _grow(
    retention: float,
    tethering: float,
    ends: Integers,
    following: Integers,
    latest: Integers,
    rng: Generator,
) -> tuple[int, int]:
    """Fill `ends`, and return the numbers of nodes and edges that there was room for.

    Edge e joins the newcomer `ends[2e]` to the older node `ends[2e + 1]`. A node's ends form a
    chain, which starts at `latest[node]`, goes on by `following[end]`, and is closed by −1.
    """
    # The first edge joins node 1 to node 0.
    for node in range(2):
        _add_end(ends, following, latest, 1 - node, node)
    newcomer = 2
    used = 2
    while newcomer < len(latest):
        original = int(rng.random() * newcomer)
        used_before = used
        # Offer each of the original's neighbours, and at the end of its chain the original itself.
        end = latest[original]
        while True:
            is_tether = end < 0
            if rng.random() < (tethering if is_tether else retention):
                if used == len(ends):
                    return newcomer, used // 2
                target = original if is_tether else ends[end ^ 1]
                _add_end(ends, following, latest, used, newcomer)
                _add_end(ends, following, latest, used + 1, target)
                used += 2
            if is_tether:
                break
            end = following[end]
        if used > used_before:
            newcomer += 1
    return newcomer, used // 2
