"""The war pact model from a matching, for large n. docs/theory.md has the derivations."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp
from scipy.optimize import brentq
from scipy.signal import convolve
from scipy.special import gammaln, lambertw, xlogy

from warpact.network import Floats, Integers
from warpact.support.errors import WarpactError, check_choice, check_whole

MAX_MEAN_DEGREE = 100  # KI's equations take seconds to integrate that far
MAX_CLUSTERING = 0.05  # beyond this, the formula's neglect of parallel edges shows


def degree_distribution(rule: str, mean_degree: float) -> pd.DataFrame:
    """`p_k`, the share of the nodes with degree `k`, as far as it is not negligible.

    For KK this is the low-degree part: its hubs are a vanishing share of the nodes.
    """
    p = _law(rule, mean_degree)
    return pd.DataFrame({"k": _degrees(len(p)), "p_k": p})


def lcc(rule: str, mean_degree: float) -> float:
    """The share of the nodes in the giant component of a configuration model with these degrees."""
    p = _law(rule, mean_degree)
    k = _degrees(len(p))

    def excess(w: float) -> float:  # w is the chance that an edge leads away from the giant
        return np.sum(k * p * w ** (k - 1)) / mean_degree - w

    nearly_one = 1 - 1e-4
    if excess(nearly_one) >= 0:
        return 0.0
    return float(1 - np.sum(p * brentq(excess, 0, nearly_one) ** k))


def clustering(rule: str, n: int, mean_degree: float) -> float:
    """⟨C⟩ = (1 − p_1) (⟨k²⟩ − ⟨k⟩)² / (n ⟨k⟩³), or NaN where hubs make that formula fail."""
    check_whole("n", n, least=2)
    p = _law(rule, mean_degree)
    k = _degrees(len(p))
    linked = np.sum(k * (k - 1) * p) ** 2 / (n * mean_degree**3)
    has_gel = rule == "KK" and mean_degree >= 2
    return np.nan if has_gel or linked > MAX_CLUSTERING else float((1 - p[0]) * linked)


def _law(rule: str, mean_degree: float) -> Floats:
    laws: dict[str, Callable[[float], Floats]] = {
        "KK": _multiplicative,
        "KR": _borel,
        "KI": _integrated,
        "RR": _geometric,
    }
    check_choice("rule", rule, laws)
    if not 1 <= mean_degree <= MAX_MEAN_DEGREE:
        raise WarpactError(f"mean_degree must be from 1 to {MAX_MEAN_DEGREE}, not {mean_degree!r}")
    return laws[rule](mean_degree)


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


def _multiplicative(mean: float) -> Floats:
    def nodes_per_end(x: float) -> float:  # after x·m trials
        outside_gel = x if x <= 1 else -lambertw(-x * np.exp(-x)).real
        return outside_gel / x * (1 - outside_gel / 2)

    x = 2 - 2 / mean if mean <= 2 else brentq(lambda x: nodes_per_end(x) - 1 / mean, 1, 10)
    k = _degrees(10_000)
    return mean / k * np.exp(xlogy(k - 1, x * k) - x * k - gammaln(k + 1))
