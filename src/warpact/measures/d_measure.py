"""The simplified D-measure: Schieber et al., Nat. Commun. 8: 13928 (2017), the paper's Eq (1)."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from warpact.io.conversion import as_network
from warpact.measures.entropy import Distribution, jensen_shannon
from warpact.network import Network, NetworkLike
from warpact.network.portrait import Portrait


class DistanceProfile(NamedTuple):
    mean: Distribution  # μ
    dispersion: float  # N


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


def summary(network: Network) -> DistanceProfile:
    portrait = network.portrait
    mean = Distribution(np.arange(portrait.diameter + 1), portrait.pairs / portrait.n**2)
    return DistanceProfile(mean, _dispersion(portrait))


def between(a: DistanceProfile, b: DistanceProfile) -> float:
    of_means = sqrt(jensen_shannon(a.mean, b.mean))
    of_dispersions = abs(sqrt(a.dispersion) - sqrt(b.dispersion))
    return (of_means + of_dispersions) / 2


def _dispersion(portrait: Portrait) -> float:
    """The nodes' mean Kullback-Leibler divergence from μ, over log(d_max + 1)."""
    if portrait.diameter == 0:
        return 0.0
    ratio_to_mean = portrait.size * portrait.n / portrait.pairs[portrait.distance]
    divergence = np.sum(portrait.count * portrait.size * np.log(ratio_to_mean)) / portrait.n**2
    dispersion = float(divergence / np.log(portrait.diameter + 1))
    return max(dispersion, 0.0)  # Rounding can leave it just below 0.
