"""Maximum-likelihood exponents of a power law: Clauset et al., SIAM Rev. 51: 661 (2009)."""

from typing import NamedTuple

import numpy as np

from warpact.io.conversion import as_network
from warpact.network import Integers, NetworkLike
from warpact.support.errors import WarpactError, check_whole

# We add up so many terms of the zeta function. The rest vary so slowly that an integral will do.
SUMMED_TERMS = 10_000


class PowerLaw(NamedTuple):
    """p_k ∝ k^−γ for k ≥ `k_min`, which holds for the share `tail` of the nodes with edges."""

    k_min: int
    tail: float
    gamma_approximate: float  # 1 + N / Σ ln(k / (k_min − ½)), the kind that the paper prints
    gamma_exact: float  # maximises the discrete likelihood


def fit_power_law(graph: NetworkLike, k_min: int = 1) -> PowerLaw:
    """Fit a power law to the degrees. This does not test whether a power law describes them.

    Parameters
    ----------
    graph : Network or graph-like
        Parallel edges count in the degrees.
    k_min : int, default 1
        The smallest degree to fit.

    Returns
    -------
    PowerLaw
        A named tuple of `k_min`; `tail`, the share of the nodes with edges whose degree is at
        least `k_min`; `gamma_approximate`, which is 1 + N / Σ ln(k / (k_min − ½)), as in the
        paper; and `gamma_exact`, which maximises the discrete likelihood, to within 0.0001.

    Raises
    ------
    WarpactError
        If there are not two distinct degrees of at least `k_min`.

    References
    ----------
    Clauset, Shalizi and Newman, SIAM Rev. 51: 661 (2009).

    Examples
    --------
    >>> g = warpact.generate("KR", n=10_000, m=50_000, seed=1)
    >>> round(warpact.fit_power_law(g).gamma_exact, 1)
    1.6
    """
    check_whole("k_min", k_min, least=1)
    degrees = as_network(graph).compact.degrees
    tail = degrees[degrees >= k_min]
    if len(np.unique(tail)) < 2:
        raise WarpactError(f"a power law needs two distinct degrees of at least k_min = {k_min}")
    share = float(len(tail) / np.count_nonzero(degrees))
    return PowerLaw(k_min, share, approximate_exponent(tail, k_min), _exact_exponent(tail, k_min))


def approximate_exponent(degrees: Integers, k_min: int) -> float:
    logs = np.log(degrees[degrees >= k_min] / (k_min - 0.5))
    return float(1 + 1 / logs.mean()) if len(logs) else np.nan


def _exact_exponent(tail: Integers, k_min: int) -> float:
    """Degrees are in units of k_min, since ζ(γ, k_min) itself underflows on a steep tail."""
    from scipy.optimize import minimize

    mean_log = np.log(tail / k_min).mean()
    logs = np.log1p(np.arange(SUMMED_TERMS) / k_min)
    cutoff = k_min + SUMMED_TERMS - 0.5

    def negative_log_likelihood(gamma: float) -> float:
        if gamma <= 1:
            return np.inf
        rest = cutoff / (gamma - 1) * (cutoff / k_min) ** -gamma
        zeta = np.exp(-gamma * logs).sum() + rest
        return len(tail) * (gamma * mean_log + np.log(zeta))

    continuous_estimate = 1 + 1 / mean_log
    best = minimize(
        lambda point: negative_log_likelihood(*point),
        [continuous_estimate],
        method="Nelder-Mead",
        bounds=[(1, None)],
        tol=1e-4,
    )
    return float(best.x[0])
