"""The simulations behind the audit's stricter tests: matched sizes, proper scores, null models."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from warpact.inference.checks import pairwise
from warpact.inference.fit import fit
from warpact.inference.ranking import Distances
from warpact.measures.catalogue import DISTANCES
from warpact.measures.communities import modularity
from warpact.models.catalogue import BY_SIZE, MODELS
from warpact.models.limits import POOL
from warpact.network import Network, from_edges
from warpact.simulation import Ensemble, simulate
from warpact.support.errors import UnreachableError

ALTERNATIVES = {"cut_off": "truncated_power_law", "lognormal": "lognormal"}
COLUMNS = ["network", "choice", "model", "realization", "portrait", "note"]


def fair_choices(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    models: list[str],
    options: dict[str, dict[str, Any]],
    realizations: int,
) -> pd.DataFrame:
    """Fig 5 by other methods. A model's mean of `portrait` is the figure that a choice ranks by."""
    real, models = from_edges(edges), [model for model in models if model in BY_SIZE]
    realizations = min(max(realizations, 2), POOL)
    tables = [_energy_terms(real, m, seed, options.get(m, {}), realizations) for m in models]
    if real.simple().m < real.m:
        # Only the exact lattice can match a size.
        fixed = {model: {**options.get(model, {})} for model in models}
        fixed.get("WS", {}).pop("lattice", None)
        settings: dict[str, Any] = {"realizations": realizations, "seed": seed, "force": True}
        result = fit(real.simple(), models, parameters=fixed, measure="portrait", **settings)
        left_out = pd.DataFrame(result.unreachable.items(), columns=["model", "note"])
        tables.append(pd.concat([result.realizations, left_out]).assign(choice="simple"))
    return pd.concat(tables).assign(network=name).reindex(columns=COLUMNS)


def _energy_terms(
    real: Network, model: str, seed: int, options: dict[str, Any], realizations: int
) -> pd.DataFrame:
    """Terms for Fig 5's own realizations, whose mean and its error are the energy score's."""
    distance, ensemble = DISTANCES["portrait"], Ensemble.like(real, MODELS[model], seed, **options)
    try:
        rows = simulate(
            [ensemble], range(realizations), lambda g: {"pooled": distance.summarise(g)}
        )
    except UnreachableError as error:
        return pd.DataFrame([{"choice": "score", "model": model, "note": str(error)}])
    pool, own = list(rows["pooled"]), distance.summarise(real)
    from_network = np.array([distance.between(own, other) for other in pool])
    terms = Distances(from_network, pairwise("portrait", pool)).terms
    return rows.assign(choice="score", portrait=terms)


def power_law_ratios(
    seed: int, rule: str, starts: list[str], n: int, mean_degree: float, weight: str, k_min: Any
) -> pd.DataFrame:
    """Likelihood ratios of a power law to two other laws, on Fig 3's realizations.

    Clauset, Shalizi and Newman, SIAM Rev. 51: 661 (2009), through the package powerlaw.
    """
    import powerlaw

    rows = []
    for start in starts:
        ensemble = Ensemble.with_mean_degree(rule, n, mean_degree, seed, start=start, weight=weight)
        degrees = ensemble.draw(0).degrees
        tail = degrees[degrees >= k_min[start]]
        if len(np.unique(tail)) < 3:
            continue
        with warnings.catch_warnings(action="ignore"):  # about its own first guesses
            laws = powerlaw.Fit(
                tail, xmin=k_min[start], discrete=True, estimate_discrete=False, verbose=0
            )
            for name, alternative in ALTERNATIVES.items():
                rows.append(
                    (start, rule, name, *laws.distribution_compare("power_law", alternative))
                )
    return pd.DataFrame(rows, columns=["start", "rule", "alternative", "log_ratio", "p_value"])


def modularity_against_rewiring(
    seed: int, rules: list[str], n: int, mean_degree: float, realizations: int
) -> pd.DataFrame:
    """The modularity of networks like Fig 2's, and of each once rewired with its degrees kept."""

    def measure(draw: Network) -> dict[str, float]:
        simple = Ensemble.like(draw.simple(), MODELS["REWIRE"], seed)
        rewired = replace(simple, m=draw.m).draw(simple.m)  # both sizes go into the seed
        return {"own": modularity(draw, seed, 1), "rewired": modularity(rewired, seed, 1)}

    ensembles = [Ensemble.with_mean_degree(rule, n, mean_degree, seed) for rule in rules]
    return simulate(ensembles, range(realizations), measure)
