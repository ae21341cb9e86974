"""The random graphs and the small world that the paper compares with, matched to n and m."""

import numpy as np
from numpy.random import Generator

from warpact.models.rewiring import move_ends
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError


def erdos_renyi(n: int, m: int, rng: Generator, *, variant: str, isolated: str) -> Network:
    """A random graph: a `multigraph` of exactly `m` edges, or `gnp`, the G(n, p) of the paper.

    The paper removes isolated nodes from its networks. With `isolated="remove"` a draw loses them
    too, and so may have fewer than `n` nodes.
    """
    network = gnp(n, m, rng) if variant == "gnp" else _random_multigraph(n, m, rng)
    if isolated == "keep":
        return network
    if not network.m:
        raise UnreachableError(f"ER drew no edge with n = {n} and m = {m}, so no node is left")
    return network.without_isolated()


def _random_multigraph(n: int, m: int, rng: Generator) -> Network:
    """`m` edges between distinct nodes, drawn with replacement, so that some may be parallel."""
    first = rng.integers(n, size=m)
    second = (first + rng.integers(1, n, size=m)) % n
    return Network(n, np.column_stack([first, second]))


def gnp(n: int, m: int, rng: Generator) -> Network:
    """G(n, p): each pair is joined with chance ⟨k⟩ / (n − 1), for `m` edges on average."""
    pairs = check_simple("G(n, p)", n, m)
    edge_count = int(rng.binomial(pairs, m / pairs))
    return Network(n, distinct_pairs(n, edge_count, rng))


def watts_strogatz(n: int, m: int, rng: Generator, *, rewiring: float, lattice: str) -> Network:
    """A ring lattice in which each edge moves one end to a random node, with chance `rewiring`.

    Watts and Strogatz, Nature 393: 440 (1998). The `exact` lattice has `m` edges: a random part of
    its longest links is left out. The `rounded` one has round(m / n) neighbours on each side.
    """
    pairs = check_simple("WS", n, m)
    if lattice == "rounded":
        neighbours_on_each_side = max(round(m / n), 1)
        m = min(neighbours_on_each_side * n, pairs)

    # Each length of link that all n nodes have takes n edges. The longest links get the rest.
    in_full_rounds = m - m % n
    room_for_longest = min(n, pairs - in_full_rounds)
    longest = in_full_rounds + rng.choice(room_for_longest, m % n, replace=False)
    edges = _pairs_on_ring(n, np.concatenate([np.arange(in_full_rounds), longest]))
    rewired = np.flatnonzero(rng.random(m) < rewiring)
    return move_ends(n, edges, rewired, rng)


def check_simple(model: str, n: int, m: int) -> int:
    """The number of pairs of `n` nodes, which must have room for `m` edges."""
    pairs = n * (n - 1) // 2
    if m > pairs:
        raise UnreachableError(
            f"{model} has no parallel edges, so n = {n} nodes hold at most {pairs} edges, "
            f"not m = {m}"
        )
    return pairs


def check_connected(model: str, n: int, m: int) -> None:
    if m < n - 1:
        raise UnreachableError(
            f"{model} is connected, so n = {n} nodes need at least {n - 1} edges, not m = {m}"
        )


def distinct_pairs(n: int, m: int, rng: Generator) -> Integers:
    """`m` of the pairs of `n` nodes, without replacement."""
    return _pairs_on_ring(n, rng.choice(n * (n - 1) // 2, m, replace=False))


def _pairs_on_ring(n: int, numbers: Integers) -> Integers:
    """Pairs are numbered by how far apart they are on a ring, and then by where they begin."""
    nodes_between, first = np.divmod(numbers, n)
    second = (first + nodes_between + 1) % n
    return np.column_stack([first, second])
