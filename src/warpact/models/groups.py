"""BLOCKS and GROUPS, static models of communities that are apart and of groups that overlap."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.special import ndtri

from warpact.models.classical import check_simple
from warpact.network import Floats, Integers, Network
from warpact.network.arrays import pair_key, pair_of
from warpact.support.errors import UnreachableError

# Once so many pairs were drawn for each edge, nearly all new ones are joined already.
MOST_PAIRS_PER_EDGE = 12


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
    blocks = int(blocks)
    if blocks > n:
        raise UnreachableError(f"BLOCKS cannot make {blocks} blocks of n = {n} nodes")
    quantiles = ndtri((np.arange(blocks) + 0.5) / blocks)
    shares = np.exp(imbalance * quantiles)
    # Each block gets one node, so that none is empty, and its share of the others.
    others_before = np.append(0, np.cumsum(shares)) * (n - blocks) / shares.sum()
    first_nodes = np.round(others_before).astype(int) + np.arange(blocks + 1)
    hidden_degrees = rng.lognormal(0, inequality, n) * np.repeat(shares, np.diff(first_nodes))
    line = _line_of(hidden_degrees)
    borders = np.append(0, line)[first_nodes]

    def draw_pairs(count: int) -> tuple[Integers, Integers]:
        first, uniform = rng.random((2, count))
        block = np.searchsorted(borders, first, side="right") - 1
        start = borders[block]
        width = borders[block + 1] - start
        inside = start + uniform * width
        outside = (start + width + uniform * (1 - width)) % 1
        second = np.where(rng.random(count) < mixing, outside, inside)
        return _nodes_at(line, first), _nodes_at(line, second)

    return _first_distinct("BLOCKS", n, m, draw_pairs)


def random_groups(
    n: int, m: int, rng: Generator, *, size: float, cohesion: float, inequality: float
) -> Network:
    """Groups of Poisson size are formed, whose members are drawn by log-normal hidden degrees.
    Each pair in a group is joined with chance `cohesion`, until there are `m` edges.

    With cohesion 1 it is the projection of a random two-mode network, as of authors and papers:
    Newman, Phys. Rev. E 68: 026121 (2003).
    """
    line = _line_of(rng.lognormal(0, inequality, n))

    def draw_pairs(count: int) -> tuple[Integers, Integers]:
        groups = 1 + int(2 * count / (cohesion * size**2))  # Each has size² / 2 pairs on average.
        sizes = rng.poisson(size, groups)
        members = _nodes_at(line, rng.random(sizes.sum()))
        first, second = _pairs_within_groups(sizes)
        is_joined = rng.random(len(first)) < cohesion
        return members[first[is_joined]], members[second[is_joined]]

    return _first_distinct("GROUPS", n, m, draw_pairs)


def _pairs_within_groups(sizes: Integers) -> tuple[Integers, Integers]:
    """With the groups' members in one row, pair each place with those before it in its group."""
    places = np.arange(sizes.sum())
    group_starts = np.repeat(np.cumsum(sizes) - sizes, sizes)
    partners = places - group_starts
    later = np.repeat(places, partners)
    steps_back = np.repeat(np.cumsum(partners), partners) - np.arange(len(later))
    return later, later - steps_back


def _line_of(weights: Floats) -> Floats:
    """Where each node's share of the line from 0 to 1 ends. A uniform place draws by weight."""
    line = np.cumsum(weights)
    return line / line[-1]


def _nodes_at(line: Floats, places: Floats) -> Integers:
    """The node at each place. A search for each would be slow, so most come from a table."""
    cells = 2 * len(line)
    node_at_start_of_cell = np.searchsorted(line, np.arange(cells + 1) / cells)
    nodes = node_at_start_of_cell[(places * cells).astype(int)]
    too_early = np.flatnonzero(line[nodes] < places)
    nodes[too_early] = np.searchsorted(line[:-1], places[too_early])
    return nodes


def _first_of_each(keys: Integers) -> Integers:
    """The keys without repeats, in their order. `np.unique` would need a slower, stable sort."""
    if not len(keys):
        return keys
    order = np.argsort(keys)
    starts_of_runs = np.flatnonzero(np.diff(keys[order], prepend=-1))
    first_places = np.minimum.reduceat(order, starts_of_runs)
    return keys[np.sort(first_places)]


def _first_distinct(
    model: str, n: int, m: int, draw_pairs: Callable[[int], tuple[Integers, Integers]]
) -> Network:
    """The first `m` distinct edges from `draw_pairs`, which gives about as many as it is asked."""
    check_simple(model, n, m)
    keys: Integers = np.empty(0, np.int64)
    drawn = 0
    # The small constant terms here and below are for tiny networks, where chance weighs more.
    wanted = int(1.1 * m) + 20
    while drawn < MOST_PAIRS_PER_EDGE * m + 2000:
        u, v = draw_pairs(wanted)
        new_keys = pair_key(np.minimum(u, v), np.maximum(u, v))[u != v]
        keys = _first_of_each(np.append(keys, new_keys))
        if len(keys) >= m:
            return Network(n, np.column_stack(pair_of(keys[:m])))
        drawn += wanted
        # New edges get ever rarer, so we ask for three times what the rate so far would take.
        missing = m - len(keys)
        wanted = min(3 * missing * drawn // (len(keys) + 1), 4 * m) + 20
    raise UnreachableError(
        f"{model} did not reach n = {n} nodes with m = {m} edges: the pairs that it favours are "
        "nearly all joined before that"
    )
