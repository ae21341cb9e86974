"""BLOCKS and GROUPS, static models of communities that are apart and of groups that overlap."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.special import ndtri

from warpact.models.classical import check_simple
from warpact.network import Floats, Integers, Network
from warpact.support.errors import UnreachableError

MOST_PAIRS_PER_EDGE = 12  # past this, nearly all new pairs are joined already


def planted_blocks(
    n: int,
    m: int,
    rng: Generator,
    *,
    blocks: int,
    mixing: float,
    inequality: float,
    imbalance: float,
) -> Network:
    """An edge's ends are drawn by log-normal hidden degrees: the second from the other blocks with
    chance `mixing`, and else from the first one's block. A pair that is drawn again counts once.

    It is a planted partition with degree correction: Karrer and Newman, Phys. Rev. E 83: 016107
    (2011). The blocks' sizes are quantiles of a log-normal law. A larger block's nodes have larger
    hidden degrees, as they would if all blocks were equally dense.
    """
    if (blocks := int(blocks)) > n:
        raise UnreachableError(f"BLOCKS cannot make {blocks} blocks of n = {n} nodes")
    shares = np.exp(imbalance * ndtri((np.arange(blocks) + 0.5) / blocks))
    firsts = np.append(0, np.cumsum(shares)) * (n - blocks) / shares.sum()
    firsts = np.round(firsts).astype(int) + np.arange(blocks + 1)  # no block is empty
    line = _line_of(rng.lognormal(0, inequality, n) * np.repeat(shares, np.diff(firsts)))
    bounds = np.append(0, line)[firsts]

    def pairs(count: int) -> tuple[Integers, Integers]:
        first, uniform = rng.random((2, count))
        block = np.searchsorted(bounds, first, side="right") - 1
        start, width = bounds[block], bounds[block + 1] - bounds[block]
        outside = (start + width + uniform * (1 - width)) % 1
        second = np.where(rng.random(count) < mixing, outside, start + uniform * width)
        return _nodes_at(line, first), _nodes_at(line, second)

    return _first_distinct("BLOCKS", n, m, pairs)


def random_groups(
    n: int, m: int, rng: Generator, *, size: float, cohesion: float, inequality: float
) -> Network:
    """Groups of Poisson size are formed, whose members are drawn by log-normal hidden degrees.
    Each pair in a group is joined with chance `cohesion`, until there are `m` edges.

    With cohesion 1 it is the projection of a random two-mode network, as of authors and papers:
    Newman, Phys. Rev. E 68: 026121 (2003).
    """
    line = _line_of(rng.lognormal(0, inequality, n))

    def pairs(count: int) -> tuple[Integers, Integers]:
        sizes = rng.poisson(size, 1 + int(2 * count / (cohesion * size**2)))
        members = _nodes_at(line, rng.random(sizes.sum()))
        # Each member is paired with those before it in its group.
        earlier = np.arange(len(members)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        first = np.repeat(np.arange(len(members)), earlier)
        second = first - np.repeat(np.cumsum(earlier), earlier) + np.arange(len(first))
        joined = rng.random(len(first)) < cohesion
        return members[first[joined]], members[second[joined]]

    return _first_distinct("GROUPS", n, m, pairs)


def _line_of(weights: Floats) -> Floats:
    """Where each node's share of the line from 0 to 1 ends."""
    line = np.cumsum(weights)
    return line / line[-1]


def _nodes_at(line: Floats, places: Floats) -> Integers:
    """A search, but from a table of starts that leaves few steps to take."""
    cells = 2 * len(line)
    nodes = np.searchsorted(line, np.arange(cells + 1) / cells)[(places * cells).astype(int)]
    behind = np.flatnonzero(line[nodes] < places)
    nodes[behind] = np.searchsorted(line[:-1], places[behind])
    return nodes


def _first_distinct(
    model: str, n: int, m: int, pairs: Callable[[int], tuple[Integers, Integers]]
) -> Network:
    """The first `m` distinct edges among the `pairs`, which gives about as many as it is asked."""
    check_simple(model, n, m)
    words, drawn, wanted = np.empty(0, np.int64), 0, int(1.1 * m) + 20
    while drawn < MOST_PAIRS_PER_EDGE * m + 2000:
        u, v = pairs(wanted)
        words = np.append(words, (np.minimum(u, v) * n + np.maximum(u, v))[u != v])
        order = np.argsort(words)
        new = np.flatnonzero(np.diff(words[order], prepend=-1))
        words = words[np.sort(np.minimum.reduceat(order, new))] if len(words) else words
        if len(words) >= m:
            return Network(n, np.column_stack(np.divmod(words[:m], n)))
        drawn += wanted
        wanted = min(3 * (m - len(words)) * drawn // (len(words) + 1) + 20, 4 * m + 20)
    raise UnreachableError(
        f"{model} did not reach n = {n} nodes with m = {m} edges: the pairs that it favours are "
        "nearly all joined before that"
    )
