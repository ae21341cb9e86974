"""Checks what the paper says of its networks but does not test: power laws, and communities."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import ndtr

from warpact.measures.communities import modularity
from warpact.models.catalogue import MODELS, STARTS
from warpact.network import Network
from warpact.simulation import Ensemble, simulate
from warpact.studies.audit.verdicts import (
    Check,
    CheckOutcome,
    NotCheckedError,
    RunResults,
    Z,
    attempt,
    holds,
    require_realizations,
)

# The laws that a power law is tested against: what the package powerlaw calls them, and we do.
ALTERNATIVES = {"cut_off": "truncated_power_law", "lognormal": "lognormal"}
ALTERNATIVE_WORDS = {"cut_off": "a power law with a cut-off", "lognormal": "a lognormal"}
# Each alternative has two parameters, so a fit needs more distinct degrees than that.
LEAST_DISTINCT_DEGREES = 3
FIG2_RULES = ["KK", "KI", "KR"]


def power_law_ratios(
    seed: int,
    rule: str,
    starts: list[str],
    n: int,
    mean_degree: float,
    weight: str,
    k_min: dict[str, int],
) -> pd.DataFrame:
    """Likelihood ratios of a power law to two other laws, on Fig 3's realizations.

    Clauset, Shalizi and Newman, SIAM Rev. 51: 661 (2009), through the package powerlaw.
    """
    import powerlaw  # imported here, since it is slow to load and no other step needs it

    rows = []
    for start in starts:
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        degrees = ensemble.draw(0).degrees
        tail = degrees[degrees >= k_min[start]]
        if len(np.unique(tail)) < LEAST_DISTINCT_DEGREES:
            continue
        # The package warns about its own first guesses.
        with warnings.catch_warnings(action="ignore"):
            laws = powerlaw.Fit(
                tail, xmin=k_min[start], discrete=True, estimate_discrete=False, verbose=0
            )
            for alternative, law in ALTERNATIVES.items():
                log_ratio, p_value = laws.distribution_compare("power_law", law)
                rows.append((start, rule, alternative, log_ratio, p_value))
    return pd.DataFrame(rows, columns=["start", "rule", "alternative", "log_ratio", "p_value"])


def modularity_against_rewiring(
    seed: int, rules: list[str], n: int, mean_degree: float, realizations: int
) -> pd.DataFrame:
    """The modularity of networks like Fig 2's, and of each once rewired with its degrees kept."""
    ensembles = [Ensemble.with_mean_degree(rule, n, mean_degree, seed) for rule in rules]
    return simulate(ensembles, range(realizations), partial(_own_and_rewired, seed=seed))


def _own_and_rewired(network: Network, seed: int) -> dict[str, float]:
    simple = network.simple()
    rewirings = Ensemble.like(simple, MODELS["REWIRE"], seed)
    # A draw's seed derives from its ensemble's m and its own number. We give the counts of all
    # edges and of distinct ones, so that networks that differ in either get different seeds.
    rewired = replace(rewirings, m=network.m).draw(simple.m)
    return {
        "own": modularity(network, seed, leiden_runs=1),
        "rewired": modularity(rewired, seed, leiden_runs=1),
    }


def checks(results: RunResults) -> Iterator[Check]:
    for start, alternative in product(STARTS, ALTERNATIVES):
        outcome = attempt(_scale_free, results, start, alternative)
        yield Check("claim.scale_free", (start, alternative), "≥ 0", outcome)
    for rule in FIG2_RULES:
        outcome = attempt(_communities, results, rule)
        yield Check("claim.communities", (rule,), "> 0", outcome)


def _scale_free(results: RunResults, start: str, alternative: str) -> CheckOutcome:
    """The claim stands unless the alternative is likelier, at the level of Z standard errors."""
    results.require("fig3.n", "fig3.mean_degree", "fig3.weight", "fig3.power_law.k_min")
    tests = results.power_laws.set_index(["start", "rule", "alternative"])
    if (start, "KR", alternative) not in tests.index:
        raise NotCheckedError("The config leaves this out.")
    test = tests.loc[start, "KR", alternative]

    level = 2 * ndtr(-Z)  # the chance that a normal value is over Z deviations from its mean
    is_beaten = test["log_ratio"] < 0 and test["p_value"] < level
    chance = "p < 1e-10" if test["p_value"] < 1e-10 else f"p = {test['p_value']:.1g}"
    note = (
        f"The log-likelihood of a power law less that of {ALTERNATIVE_WORDS[alternative]}; "
        f"{chance}."
    )
    return holds(not is_beaten, round(test["log_ratio"]), note=note)


def _communities(results: RunResults, rule: str) -> CheckOutcome:
    """Any sparse graph has some modularity, so only what exceeds a rewired one's counts.

    The excess must be over Z standard deviations of single realizations.
    """
    results.require("fig2.n", "fig2.mean_degree")
    draws = results.modularities[results.modularities["model"] == rule]
    require_realizations(len(draws))
    excess = draws["own"] - draws["rewired"]
    tolerance = Z * excess.std()
    note = (
        f"Q is {draws['own'].mean():.3f}, and {draws['rewired'].mean():.3f} once the network is "
        "rewired with its degrees kept."
    )
    return holds(excess.mean() > tolerance, excess.mean(), tolerance, note)
