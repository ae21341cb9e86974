"""The random graphs and the small world that the paper compares with, matched to n and m."""

import numpy as np
from numpy.random import Generator

from warpact.models.rewiring import move_ends
from warpact.network import Integers, Network
from warpact.support.errors import UnreachableError


def erdos_renyi(n: int, m: int, rng: Generator) -> Network:
    """`m` edges between distinct nodes, drawn with replacement, so that some may be parallel."""
    first = rng.integers(n, size=m)
    return Network(n, np.column_stack([first, (first + rng.integers(1, n, size=m)) % n]))


def gnp(n: int, m: int, rng: Generator) -> Network:
    """G(n, p): each pair is joined with chance ⟨k⟩ / (n − 1), for `m` edges on average."""
    pairs = check_simple("GNP", n, m)
    return Network(n, distinct_pairs(n, int(rng.binomial(pairs, m / pairs)), rng))


def watts_strogatz(n: int, m: int, rng: Generator, *, rewiring: float, lattice: str) -> Network:
    """A ring lattice in which each edge moves one end to a random node, with chance `rewiring`.

    Watts and Strogatz, Nature 393: 440 (1998). The `exact` lattice has `m` edges: a random part of
    its longest links is left out. The `rounded` one has round(m / n) neighbours on each side.
    """
    pairs = check_simple("WS", n, m)
    if lattice == "rounded":
        m = min(max(round(m / n), 1) * n, pairs)
    whole = m - m % n
    longest = rng.choice(min(n, pairs - whole), m - whole, replace=False)
    reach, near = np.divmod(np.concatenate([np.arange(whole), whole + longest]), n)
    far = (near + reach + 1) % n
    return move_ends(n, np.column_stack([near, far]), np.flatnonzero(rng.random(m) < rewiring), rng)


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
    # Number the pairs by how far apart they are on a ring, then by where they begin.
    reach, near = np.divmod(rng.choice(n * (n - 1) // 2, m, replace=False), n)
    return np.column_stack([near, (near + reach + 1) % n])
