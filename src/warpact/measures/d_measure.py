"""The simplified D-measure: Schieber et al., Nat. Commun. 8: 13928 (2017), the paper's Eq (1)."""

import numpy as np

from warpact.measures.entropy import jensen_shannon
from warpact.measures.portrait import Portrait, portrait
from warpact.network import Floats, Integers, NetworkLike


def d_measure(g: NetworkLike, h: NetworkLike) -> float:
    """D = ½ √(J(μ_g, μ_h) / log 2) + ½ |√N_g − √N_h|, from 0 to 1.

    A node's distribution is the share of all n nodes at each distance from it, from 0 on;
    unreachable nodes are left out. μ is the mean of these distributions, J the Jensen-Shannon
    divergence, and N the node dispersion.
    """
    return between_portraits(portrait(g), portrait(h))


def between_portraits(a: Portrait, b: Portrait) -> float:
    overall = np.sqrt(jensen_shannon(*_mean_distribution(a), *_mean_distribution(b)))
    local = abs(np.sqrt(_dispersion(a)) - np.sqrt(_dispersion(b)))
    return float(overall + local) / 2


def _mean_distribution(a: Portrait) -> tuple[Integers, Floats]:
    return np.arange(a.diameter + 1), a.pairs / a.n**2


def _dispersion(a: Portrait) -> float:
    """The nodes' mean Kullback-Leibler divergence from μ, over log(d_max + 1)."""
    if a.diameter == 0:
        return 0.0
    over_mean = a.size * a.n / a.pairs[a.distance]
    divergence = np.sum(a.count * a.size * np.log(over_mean)) / a.n**2
    return max(float(divergence / np.log(a.diameter + 1)), 0.0)
