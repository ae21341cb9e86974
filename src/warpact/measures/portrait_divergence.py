"""The portrait divergence: Bagrow and Bollt, Appl. Netw. Sci. 4: 45 (2019).

This code is built for speed. To read the formula, see `portrait_divergence` in tests/literal.py,
which is the paper's Eqs (2) and (3) in plain Python. tests/unit/measures/test_literal_portrait.py
shows that the two agree.
"""

import numpy as np

from warpact.io.conversion import as_network
from warpact.measures.entropy import Distribution, jensen_shannon
from warpact.network import Network, NetworkLike
from warpact.network.arrays import pair_key, pair_of
from warpact.support.errors import check_choice


def portrait_divergence(g: NetworkLike, h: NetworkLike, variant: str = "portrait") -> float:
    """Compute the portrait divergence of two networks.

    It is the Jensen-Shannon divergence, in bits, of two distributions over distance d and size k.
    With B[d, k] nodes that have k nodes at distance d, and components of n_c nodes:

    - `portrait`, the paper's Eqs (2) and (3): P(k, d) = B[d, k] / n · Σ_j j B[d, j] / Σ n_c².
    - `portrait_2019`, Bagrow's reference code since July 2019: P(k, d) = k B[d, k] / Σ n_c².

    Parameters
    ----------
    g, h : Network or graph-like
        The two networks. They may differ in size.
    variant : {"portrait", "portrait_2019"}, default "portrait"
        Which distribution to use.

    Returns
    -------
    float
        From 0 (alike) to 1.

    References
    ----------
    Bagrow and Bollt, Appl. Netw. Sci. 4: 45 (2019).

    Examples
    --------
    >>> path = warpact.Network(4, [(0, 1), (1, 2), (2, 3)])
    >>> star = warpact.Network(4, [(0, 1), (0, 2), (0, 3)])
    >>> round(warpact.portrait_divergence(path, star), 2)
    0.52
    """
    check_choice("variant", variant, VARIANTS)
    distribution_of = VARIANTS[variant]
    return jensen_shannon(distribution_of(as_network(g)), distribution_of(as_network(h)))


def as_in_the_paper(network: Network) -> Distribution:
    portrait = network.portrait
    # The nodes with nothing at a distance carry mass too. We add them as the cells of size 0.
    with_nothing = portrait.n - np.bincount(portrait.distance, portrait.count)
    new_distances = np.flatnonzero(with_nothing)
    places = np.searchsorted(portrait.distance, new_distances)
    cells = pair_key(portrait.distance, portrait.size)
    cells = np.insert(cells, places, pair_key(new_distances, 0))
    counts = np.insert(portrait.count, places, with_nothing[new_distances])

    distances, _ = pair_of(cells)
    share_of_pairs = portrait.pairs / portrait.pairs.sum()
    return Distribution(cells, counts / portrait.n * share_of_pairs[distances])


def as_since_2019(network: Network) -> Distribution:
    portrait = network.portrait
    cells = pair_key(portrait.distance, portrait.size)
    return Distribution(cells, portrait.size * portrait.count / portrait.pairs.sum())


VARIANTS = {"portrait": as_in_the_paper, "portrait_2019": as_since_2019}
