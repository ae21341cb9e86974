"""DUP: a newcomer copies some of the links of an older node."""

import numpy as np
from numpy.random import Generator

from warpact.models.classical import check_connected, check_simple
from warpact.network import Integers, Network
from warpact.support.compiled import in_place_kernel
from warpact.support.errors import UnreachableError

RUNS = 24
SURPLUS = 1.05  # a run with at most this many times the edges is near enough
LEAST_RETENTION = 0.02


def duplication(n: int, m: int, rng: Generator, *, tethering: float) -> Network:
    """Each newcomer copies each link of a random node with one chance, the retention, and links to
    that node itself with chance `tethering`. A newcomer that gets no link is discarded.

    After Ispolatov, Krapivsky and Yuryev, Phys. Rev. E 71: 061911 (2005). The number of edges
    varies widely between runs, so the retention is adjusted from run to run until one has a few
    more than `m`. The surplus is lost at random, but no newcomer loses its first link.
    """
    check_simple("DUP", n, m)
    check_connected("DUP", n, m)
    room, best = 3 * m, None
    ends, following = np.empty((2, 2 * room), np.int32)
    retention = 0.4
    for run in range(RUNS):
        latest = np.full(n, -1, np.int32)
        nodes, edges = _grow(retention, float(tethering), ends, following, latest, rng)
        if nodes == n and edges >= m and (best is None or edges < len(best)):
            best = ends[: 2 * edges].reshape(-1, 2).copy()
            if edges <= SURPLUS * m:
                break
        # The edges grow about as n to the power of twice the retention, or else in proportion to n.
        excess = np.log(edges * (n / nodes) ** max(2 * retention, 1) / (m * SURPLUS**0.5))
        step = excess / (1.5 + 2 * np.log(n) * min(2 * retention, 1) ** 3) / (1 + run / 6)
        retention = float(np.clip(retention - np.clip(step, -0.2, 0.2), LEAST_RETENTION, 1))
    if best is None:
        raise UnreachableError(f"DUP did not reach n = {n} nodes with m = {m} edges in {RUNS} runs")
    later = np.flatnonzero(best[1:, 0] == best[:-1, 0]) + 1
    return Network(n, np.delete(best, rng.choice(later, len(best) - m, replace=False), axis=0))


@in_place_kernel
def _grow(
    retention: float,
    tethering: float,
    ends: Integers,
    following: Integers,
    latest: Integers,
    rng: Generator,
) -> tuple[int, int]:
    """The nodes and edges that were made before the room ran out. A node's ends form a chain."""
    ends[0], ends[1], latest[1], latest[0], following[0], following[1] = 1, 0, 0, 1, -1, -1
    v, used = 2, 2
    while v < len(latest):
        original = int(rng.random() * v)
        end, before = latest[original], used
        while True:
            if rng.random() < (retention if end >= 0 else tethering):
                if used == len(ends):
                    return v, used // 2
                u = ends[end ^ 1] if end >= 0 else original
                ends[used], following[used], latest[v] = v, latest[v], used
                ends[used + 1], following[used + 1], latest[u] = u, latest[u], used + 1
                used += 2
            if end < 0:
                break
            end = following[end]
        v += used > before
    return v, used // 2
