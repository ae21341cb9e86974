"""The war pact model from a matching, for large n. docs/theory.md has the derivations.

Examples
--------
>>> law = warpact.theory.degree_distribution("RR", mean_degree=4)
>>> round(float((law["k"] * law["p_k"]).sum()), 2)
4.0
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp
from scipy.optimize import brentq
from scipy.signal import convolve
from scipy.sparse import csc_array
from scipy.special import gammaln, lambertw, xlogy

from warpact.models.catalogue import RULES
from warpact.models.rules import RuleLike, exponents
from warpact.network import Floats, Integers
from warpact.support.errors import WarpactError, check_whole

MAX_MEAN_DEGREE = 100  # KI's equations take seconds to integrate that far
MAX_LISTED_DEGREE = 100_000  # for exponents other than the four rules'
MAX_CLUSTERING = 0.05  # beyond this, the formula's neglect of parallel edges shows


def degree_distribution(rule: RuleLike, mean_degree: float) -> pd.DataFrame:
    """The share of the nodes with each degree, as far as it is not negligible.

    For KK this is the low-degree part: its hubs are a vanishing share of the nodes.

    Parameters
    ----------
    rule : str or (float, float)
        "KK", "KR", "KI", "RR", or exponents (alpha, beta) from −1 to 1 whose sum is at most 1.
    mean_degree : float
        From 1 to 100.

    Returns
    -------
    pandas.DataFrame
        The columns `k` and `p_k`.

    Examples
    --------
    >>> warpact.theory.degree_distribution("RR", 2)["p_k"][:3].tolist()
    [0.5, 0.25, 0.125]
    >>> warpact.theory.degree_distribution((0.5, -0.5), 2)["p_k"][:3].round(3).tolist()
    [0.507, 0.245, 0.122]
    """
    p = _law(rule, mean_degree)
    return pd.DataFrame({"k": _degrees(len(p)), "p_k": p})


def lcc(rule: RuleLike, mean_degree: float) -> float:
    """The share of the nodes in the giant component of a configuration model with these degrees.

    Parameters
    ----------
    rule : str or (float, float)
        "KK", "KR", "KI", "RR", or exponents (alpha, beta) from −1 to 1 whose sum is at most 1.
    mean_degree : float
        From 1 to 100.

    Returns
    -------
    float

    Examples
    --------
    >>> round(warpact.theory.lcc("KR", 3), 3)
    0.89
    """
    p = _law(rule, mean_degree)
    k = _degrees(len(p))

    def excess(w: float) -> float:  # w is the chance that an edge leads away from the giant
        return np.sum(k * p * w ** (k - 1)) / mean_degree - w

    nearly_one = 1 - 1e-4
    if excess(nearly_one) >= 0:
        return 0.0
    return float(1 - np.sum(p * brentq(excess, 0, nearly_one) ** k))


def clustering(rule: RuleLike, n: int, mean_degree: float) -> float:
    """The mean clustering coefficient, ⟨C⟩ = (1 − p_1) (⟨k²⟩ − ⟨k⟩)² / (n ⟨k⟩³).

    Parameters
    ----------
    rule : str or (float, float)
        "KK", "KR", "KI", "RR", or exponents (alpha, beta) from −1 to 1 whose sum is at most 1.
    n : int
        The number of nodes.
    mean_degree : float
        From 1 to 100.

    Returns
    -------
    float
        NaN where hubs make the formula fail.

    Examples
    --------
    >>> round(warpact.theory.clustering("RR", 10_000, 10), 4)
    0.0029
    >>> warpact.theory.clustering("KK", 10_000, 10)
    nan
    """
    check_whole("n", n, least=2)
    p = _law(rule, mean_degree)
    k = _degrees(len(p))
    linked = np.sum(k * (k - 1) * p) ** 2 / (n * mean_degree**3)
    has_gel = exponents(rule) == RULES["KK"] and mean_degree >= 2
    has_unlisted_hubs = np.sum(k * p) < 0.999 * mean_degree and exponents(rule) != RULES["KK"]
    if has_gel or has_unlisted_hubs or linked > MAX_CLUSTERING:
        return np.nan
    return float((1 - p[0]) * linked)


def _law(rule: RuleLike, mean_degree: float) -> Floats:
    laws: dict[tuple[float, float], Callable[[float], Floats]] = {
        RULES["KK"]: _multiplicative,
        RULES["KR"]: _borel,
        RULES["KI"]: _integrated,
        RULES["RR"]: _geometric,
    }
    alpha, beta = exponents(rule)
    if not 1 <= mean_degree <= MAX_MEAN_DEGREE:
        raise WarpactError(f"mean_degree must be from 1 to {MAX_MEAN_DEGREE}, not {mean_degree!r}")
    if (alpha, beta) in laws:
        return laws[alpha, beta](mean_degree)
    if alpha + beta > 1 + 1e-12:
        raise WarpactError(
            f"the exponents {alpha:g} and {beta:g} add up to more than 1, so a few hubs take a "
            "finite share of all edges (gelation); of such rules, the theory covers only KK"
        )
    return _integrated_on_grid(alpha, beta, mean_degree)


def _degrees(largest: float) -> Integers:
    return np.arange(1, int(largest) + 1)


def _geometric(mean: float) -> Floats:
    return (1 - 1 / mean) ** (_degrees(40 * mean) - 1) / mean


def _borel(mean: float) -> Floats:
    k, t = _degrees(60 * mean**2), 1 - 1 / mean
    return np.exp(xlogy(k - 1, t * k) - t * k - gammaln(k + 1))


@lru_cache(maxsize=8)
def _integrated(mean: float) -> Floats:
    k = _degrees(40 * mean)

    def change(log_mean: float, p: Floats) -> Floats:
        first, second = k * p / np.exp(log_mean), p / k / np.sum(p / k)
        merged = np.pad(convolve(first, second), (1, 0))[: len(k)]
        return merged - first - second + p

    solution = solve_ivp(change, (0, np.log(mean)), 1.0 * (k == 1), rtol=1e-8, atol=1e-13)
    return np.maximum(solution.y[:, -1], 0)


@lru_cache(maxsize=8)
def _integrated_on_grid(alpha: float, beta: float, mean: float) -> Floats:
    """The rate equation for any exponents, whose tails can be too long to follow each degree."""
    k, first, second, effects = _grid()

    def change(_: float, ends: Floats) -> Floats:  # ends is k · p_k, so that the tail counts
        p = np.maximum(ends, 0) / k
        a, b = (weights / weights.sum() for weights in (k**alpha * p, k**beta * p))
        return k * (effects @ (a[first] * b[second] + a[second] * b[first])) + ends

    solution = solve_ivp(change, (0, np.log(mean)), 1.0 * (k == 1), rtol=1e-5, atol=1e-9)
    p = np.maximum(solution.y[:, -1], 0) / k
    largest = min(k[k * p > 1e-9].max(), MAX_LISTED_DEGREE)
    return np.interp(_degrees(largest), k, p / np.gradient(k))


@cache
def _grid() -> tuple[Floats, Integers, Integers, csc_array]:
    """Degrees ever further apart, their pairs, and how a merge of each pair changes the counts.

    A merged node is shared between the two nearest degrees, so that nodes and edge ends are both
    conserved. This is the fixed pivot method of population balances.
    """
    degrees = [1.0]
    while (last := degrees[-1]) < 1e12:
        degrees.append(last + max(round(last * min(0.015 + last / 1e6, 0.3)), 1))
    k = np.array(degrees)
    first, second = np.triu_indices(len(k))
    merged = k[first] + k[second]
    below = np.minimum(np.searchsorted(k, merged, side="right") - 1, len(k) - 2)
    upper = np.minimum((merged - k[below]) / (k[below + 1] - k[below]), 1)
    beyond = np.maximum(merged / k[-1], 1)  # past the grid, only the edge ends are conserved
    once = np.where(first == second, 0.5, 1)  # the rates count both orders of a pair
    changes = np.concatenate([-once, -once, once * (1 - upper), once * upper * beyond])
    places = np.concatenate([first, second, below, below + 1]), np.tile(np.arange(len(first)), 4)
    return k, first, second, csc_array((changes, places))


def _multiplicative(mean: float) -> Floats:
    def nodes_per_end(x: float) -> float:  # after x·m trials
        outside_gel = x if x <= 1 else -lambertw(-x * np.exp(-x)).real
        return outside_gel / x * (1 - outside_gel / 2)

    x = 2 - 2 / mean if mean <= 2 else brentq(lambda x: nodes_per_end(x) - 1 / mean, 1, 10)
    k = _degrees(10_000)
    return mean / k * np.exp(xlogy(k - 1, x * k) - x * k - gammaln(k + 1))
