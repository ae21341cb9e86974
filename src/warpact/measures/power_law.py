"""Maximum-likelihood exponents of a power law: Clauset et al., SIAM Rev. 51: 661 (2009)."""

import warnings
from typing import NamedTuple

import numpy as np

from warpact.network import Integers, NetworkLike, as_network
from warpact.support.errors import WarpactError, check_whole


class PowerLaw(NamedTuple):
    """p_k ∝ k^−γ for k ≥ `k_min`, which holds for the share `tail` of the nodes with edges."""

    k_min: int
    tail: float
    gamma_approximate: float  # 1 + N / Σ ln(k / (k_min − ½)), the kind that the paper prints
    gamma_exact: float  # maximises the discrete likelihood


def fit_power_law(graph: NetworkLike, k_min: int = 1) -> PowerLaw:
    """Fit the degrees from `k_min` on. This does not test whether a power law describes them."""
    import powerlaw

    check_whole("k_min", k_min, least=1)
    degrees = as_network(graph).degrees
    tail = degrees[degrees >= k_min]
    if len(np.unique(tail)) < 2:
        raise WarpactError(f"a power law needs two distinct degrees of at least k_min = {k_min}")
    with warnings.catch_warnings(action="ignore"):  # about its own first guess
        exact = powerlaw.Fit(
            tail,
            xmin=k_min,
            discrete=True,
            estimate_discrete=False,
            parameter_ranges={"alpha": [1, None]},  # the default stops at 3
            verbose=0,
        ).power_law.alpha
    share = len(tail) / np.count_nonzero(degrees)
    return PowerLaw(k_min, float(share), approximate_exponent(degrees, k_min), float(exact))


def approximate_exponent(degrees: Integers, k_min: int) -> float:
    logs = np.log(degrees[degrees >= k_min] / (k_min - 0.5))
    return float(1 + 1 / logs.mean()) if len(logs) else np.nan
