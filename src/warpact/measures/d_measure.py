"""The simplified D-measure: Schieber et al., Nat. Commun. 8: 13928 (2017), the paper's Eq (1)."""

from math import sqrt

import numpy as np

from warpact.io.conversion import as_network
from warpact.measures.entropy import Distribution, jensen_shannon
from warpact.network import Network, NetworkLike
from warpact.network.portrait import Portrait


def d_measure(g: NetworkLike, h: NetworkLike) -> float:
    """Compute the simplified D-measure, D = ½ √(J(μ_g, μ_h) / log 2) + ½ |√N_g − √N_h|.

    A node's distribution is the share of all n nodes at each distance from it, from 0 on;
    unreachable nodes are left out. μ is the mean of these distributions, J the Jensen-Shannon
    divergence, and N the node dispersion.

    Parameters
    ----------
    g, h : Network or graph-like
        The two networks. They may differ in size.

    Returns
    -------
    float
        From 0 (alike) to 1.

    References
    ----------
    Schieber et al., Nat. Commun. 8: 13928 (2017).

    Examples
    --------
    >>> path = warpact.Network(4, [(0, 1), (1, 2), (2, 3)])
    >>> star = warpact.Network(4, [(0, 1), (0, 2), (0, 3)])
    >>> round(warpact.d_measure(path, star), 2), warpact.d_measure(path, path)
    (0.19, 0.0)
    """
    return between(summary(as_network(g)), summary(as_network(h)))


def summary(network: Network) -> tuple[Distribution, float]:
    """μ and N."""
    a = network.portrait
    return Distribution(np.arange(a.diameter + 1), a.pairs / a.n**2), _dispersion(a)


def between(a: tuple[Distribution, float], b: tuple[Distribution, float]) -> float:
    return (sqrt(jensen_shannon(a[0], b[0])) + abs(sqrt(a[1]) - sqrt(b[1]))) / 2


def _dispersion(a: Portrait) -> float:
    """The nodes' mean Kullback-Leibler divergence from μ, over log(d_max + 1)."""
    if a.diameter == 0:
        return 0.0
    ratio_to_mean = a.size * a.n / a.pairs[a.distance]
    divergence = np.sum(a.count * a.size * np.log(ratio_to_mean)) / a.n**2
    return max(float(divergence / np.log(a.diameter + 1)), 0.0)
