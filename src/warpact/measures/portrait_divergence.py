"""The portrait divergence: Bagrow and Bollt, Appl. Netw. Sci. 4: 45 (2019)."""

from collections.abc import Callable

import numpy as np

from warpact.errors import check_choice
from warpact.measures.entropy import jensen_shannon
from warpact.measures.portrait import Portrait, portrait
from warpact.network import Floats, Integers, NetworkLike


def portrait_divergence(g: NetworkLike, h: NetworkLike, variant: str = "portrait") -> float:
    """The Jensen-Shannon divergence, in bits, of two distributions over distance d and size k.

    With B[d, k] nodes that have k nodes at distance d, and components of n_c nodes:

    - `portrait`, the paper's Eqs (2) and (3): P(k, d) = B[d, k] / n · Σ_j j B[d, j] / Σ n_c².
    - `portrait_2019`, Bagrow's reference code since July 2019: P(k, d) = k B[d, k] / Σ n_c².
    """
    check_choice("variant", variant, _VARIANTS)
    return between_portraits(portrait(g), portrait(h), variant)


def between_portraits(a: Portrait, b: Portrait, variant: str) -> float:
    return jensen_shannon(*_VARIANTS[variant](a), *_VARIANTS[variant](b))


def _as_in_the_paper(a: Portrait) -> tuple[Integers, Floats]:
    # Nodes with nothing at a distance carry mass too, in the cell k = 0.
    distance = np.concatenate([a.distance, np.arange(a.diameter + 1)])
    size = np.pad(a.size, (0, a.diameter + 1))
    count = np.concatenate([a.count, a.n - np.bincount(a.distance, a.count)])
    return distance << 32 | size, count / a.n * (a.pairs / a.pairs.sum())[distance]


def _as_since_2019(a: Portrait) -> tuple[Integers, Floats]:
    return a.distance << 32 | a.size, a.size * a.count / a.pairs.sum()


_VARIANTS: dict[str, Callable[[Portrait], tuple[Integers, Floats]]] = {
    "portrait": _as_in_the_paper,
    "portrait_2019": _as_since_2019,
}
