"""The war pact model from a matching, for large n. docs/models.md gives the results.

A node is a cluster of edge ends, so degrees follow the rate equations of coagulation. Let c_k be
the nodes of degree k and t the merges, both over the 2m ends. Then Σ c_k = 1 − t = 1 / ⟨k⟩. Two
drawn nodes of degrees i and j are adjacent with a chance of about ij / 2m, which we neglect. If the
first has degree k with chance a_k, and the second with chance b_k, then

    dc_k / dt = Σ_{i + j = k} a_i b_j − a_k − b_k,   from c_1 = 1.

In the shares p_k = c_k / (1 − t) and the time s = ln ⟨k⟩, that is

    dp_k / ds = Σ_{i + j = k} a_i b_j − a_k − b_k + p_k.

Examples
--------
>>> law = warpact.theory.degree_distribution("RR", mean_degree=4)
>>> round(float((law["k"] * law["p_k"]).sum()), 2)
4.0
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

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

MAX_MEAN_DEGREE = 100  # KI's equations take seconds to integrate that far.
# With exponents other than the four rules', the tail may run on far beyond what a table can hold.
MAX_LISTED_DEGREE = 100_000
MAX_CLUSTERING = 0.05  # Beyond this, the formula's neglect of parallel edges shows.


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

    It is 1 − Σ p_k w^k, where w is the least root of w = Σ k p_k w^(k − 1) / ⟨k⟩.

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

    def excess(w: float) -> float:
        """It is 0 where w is the chance that an edge leads away from the giant component."""
        return np.sum(k * p * w ** (k - 1)) / mean_degree - w

    nearly_one = 1 - 1e-4  # There is always a root at 1, and we seek another.
    if excess(nearly_one) >= 0:
        return 0.0
    leads_away = brentq(excess, 0, nearly_one)
    return float(1 - np.sum(p * leads_away**k))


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
        NaN where hubs make the formula fail: if two neighbours are linked with a chance above 0.05,
        if the tail runs past degree 100,000, and for KK from ⟨k⟩ = 2 on.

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
    neighbours_linked = np.sum(k * (k - 1) * p) ** 2 / (n * mean_degree**3)
    if exponents(rule) == RULES["KK"]:
        has_unlisted_hubs = mean_degree >= 2  # They form at this mean degree.
    else:
        has_unlisted_hubs = float(np.sum(k * p)) < 0.999 * mean_degree
    if has_unlisted_hubs or neighbours_linked > MAX_CLUSTERING:
        return np.nan
    share_of_leaves = p[0]
    return float((1 - share_of_leaves) * neighbours_linked)


def _law(rule: RuleLike, mean_degree: float) -> Floats:
    """The share of the nodes with each degree, from 1 on."""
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


def _only_leaves(k: Floats | Integers) -> Floats:
    """The shares of the degrees `k` in a matching."""
    return np.where(k == 1, 1.0, 0.0)


def _geometric(mean: float) -> Floats:
    """RR has p_k = (1 − t) t^(k − 1).

    With G(z) = Σ p_k z^k, the rate equation becomes (1 − t) ∂G/∂t = G² − G. From G = z, its
    solution is G = (1 − t) z / (1 − t z).
    """
    k = _degrees(40 * mean)  # By then the shares have fallen by a factor of e⁴⁰.
    return (1 - 1 / mean) ** (k - 1) / mean


def _borel(mean: float) -> Floats:
    """KR has the Borel law, p_k = (t k)^(k − 1) e^(−t k) / k!.

    The rate equation becomes ∂G/∂t = (G − 1) z ∂G/∂z. So G is constant along the curves
    z = z₀ e^(t (1 − G)), which makes G = z e^(t (G − 1)). Lagrange inversion gives the law.
    """
    k = _degrees(60 * mean**2)  # This is 30 times the tail's cut-off.
    return _borel_law(k, 1 - 1 / mean)


def _borel_law(k: Integers, t: float) -> Floats:
    return np.exp(xlogy(k - 1, t * k) - t * k - gammaln(k + 1))


def _multiplicative(mean: float) -> Floats:
    """KK has c_k = (x k)^(k − 1) e^(−x k) / (k · k!), for the nodes that are no hubs.

    Each trial joins two random ends, so after x·m trials the clusters are the components of a
    random graph of mean degree x on the 2m ends. At x = 1, or ⟨k⟩ = 2, a giant one forms: the gel.
    The ban on merging neighbours splits it into hubs, but a small cluster joins it at the same rate
    either way. The share u of the ends outside it solves u = e^(−x (1 − u)), and
    Σ c_k = u (1 − x u / 2) = 1 / ⟨k⟩ fixes x.
    """

    def nodes_per_end(x: float) -> float:
        x_times_u = x if x <= 1 else -lambertw(-x * np.exp(-x)).real
        return x_times_u / x * (1 - x_times_u / 2)

    def excess(x: float) -> float:
        return nodes_per_end(x) - 1 / mean

    # Before the gel, u is 1. At x = 10, the mean degree is far beyond the largest that we take.
    x = 2 - 2 / mean if mean <= 2 else brentq(excess, 1, 10)
    k = _degrees(10_000)
    return mean / k * _borel_law(k, x)


@lru_cache(maxsize=8)
def _integrated(mean: float) -> Floats:
    """We know no closed form for KI, and so integrate its rate equation."""
    k = _degrees(40 * mean)

    def change(log_mean: float, p: Floats) -> Floats:
        first = k * p / np.exp(log_mean)
        second = p / k / np.sum(p / k)
        # The convolution begins at degree 2, and `p` at degree 1.
        merged = np.pad(convolve(first, second), (1, 0))[: len(k)]
        return merged - first - second + p

    solution = solve_ivp(change, (0, np.log(mean)), _only_leaves(k), rtol=1e-8, atol=1e-13)
    return np.maximum(solution.y[:, -1], 0)


@lru_cache(maxsize=8)
def _integrated_on_grid(alpha: float, beta: float, mean: float) -> Floats:
    """The rate equation for any exponents, whose tails can be too long to follow each degree."""
    grid = _grid()
    k = grid.degrees

    # We follow k · p_k rather than p_k, so that the solver's tolerance holds for the tail too.
    def change(_: float, ends: Floats) -> Floats:
        p = np.maximum(ends, 0) / k
        a = _normalised(k**alpha * p)
        b = _normalised(k**beta * p)
        rates = a[grid.first] * b[grid.second] + a[grid.second] * b[grid.first]
        return k * (grid.effects @ rates) + ends

    solution = solve_ivp(change, (0, np.log(mean)), _only_leaves(k), rtol=1e-5, atol=1e-9)
    p = np.maximum(solution.y[:, -1], 0) / k
    largest = min(k[k * p > 1e-9].max(), MAX_LISTED_DEGREE)
    degrees_per_point = np.gradient(k)
    return np.interp(_degrees(largest), k, p / degrees_per_point)


def _normalised(weights: Floats) -> Floats:
    return weights / weights.sum()


class _DegreeGrid(NamedTuple):
    degrees: Floats
    first: Integers  # for each pair of points of the grid, the lower
    second: Integers
    effects: csc_array  # what a merge of each pair adds to the count at each point


@cache
def _grid() -> _DegreeGrid:
    """Every degree up to 100, and then steps that widen from 1.5% to 30%, up to 10¹².

    A merged node is shared between the two nearest points, so that nodes and edge ends are both
    conserved. This is the fixed pivot method of population balances.
    """
    degrees = [1.0]
    while degrees[-1] < 1e12:
        last = degrees[-1]
        relative_step = min(0.015 + last / 1e6, 0.3)
        degrees.append(last + max(round(last * relative_step), 1))
    k = np.array(degrees)

    first, second = np.triu_indices(len(k))
    merged = k[first] + k[second]
    below = np.minimum(np.searchsorted(k, merged, side="right") - 1, len(k) - 2)
    above = below + 1
    share_above = np.minimum((merged - k[below]) / (k[above] - k[below]), 1)
    overshoot = np.maximum(merged / k[-1], 1)  # Past the grid, only the edge ends are conserved.

    # A pair's rate counts both its orders, but two equal degrees have only one.
    merges = np.where(first == second, 0.5, 1)
    points = np.concatenate([first, second, below, above])
    changes = np.concatenate(
        [-merges, -merges, merges * (1 - share_above), merges * share_above * overshoot]
    )
    pairs = np.tile(np.arange(len(first)), 4)
    return _DegreeGrid(k, first, second, csc_array((changes, (points, pairs))))
