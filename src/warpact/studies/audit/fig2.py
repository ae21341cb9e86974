"""Checks the structures that the paper sees in Fig 2.

The paper does not say which of its three networks has which structure, so one rule with a
structure is enough. It gives no numbers either: the measures here are our own reading.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from warpact.measures.communities import modularity
from warpact.models.catalogue import MODELS
from warpact.models.limits import edges_for
from warpact.network import Network
from warpact.simulation import Ensemble, simulate
from warpact.studies.audit.verdicts import (
    DIFFERS,
    REPRODUCED,
    Check,
    CheckOutcome,
    RunResults,
    Z,
    attempt,
    exceeds,
    require_realizations,
    rows_of,
)

FIG2_RULES = ["KK", "KI", "KR"]
# It has none of the structures, and shows what the measures give by chance.
PLACEBO = "ER"
# A hub has at least so many times the mean degree.
HUB_FACTOR = 10
# The core is this share of the nodes, those of the highest degrees.
CORE_SHARE = 0.1
SHARE_WORDS = {
    "hubs": "The share of nodes whose only neighbour is a hub",
    "core": "The share of edges that touch the tenth of the nodes with the highest degrees",
}


def structures(
    seed: int, rules: list[str], n: int, mean_degree: float, realizations: int
) -> pd.DataFrame:
    """The structure of the largest components of many networks like Fig 2's, and the placebo's."""
    m = edges_for(n, mean_degree)
    ensembles = [Ensemble(MODELS[model], n, m, seed) for model in [*rules, PLACEBO]]
    return simulate(ensembles, range(realizations), partial(_structure, seed=seed))


def _structure(network: Network, seed: int) -> dict[str, float]:
    component = network.largest_component()
    simple = component.simple()
    rewirings = Ensemble.like(simple, MODELS["REWIRE"], seed)
    # A draw's seed derives from its ensemble's m and its own number. We give the counts of all
    # edges and of distinct ones, so that networks that differ in either get different seeds.
    rewired = replace(rewirings, m=component.m).draw(simple.m)
    return {
        "hubs": _share_of_spokes(component),
        "core": _share_at_the_core(component),
        "modularity": modularity(component, seed, leiden_runs=1),
        "rewired": modularity(rewired, seed, leiden_runs=1),
    }


def _share_of_spokes(network: Network) -> float:
    simple = network.simple()
    is_hub = network.degrees >= HUB_FACTOR * network.degrees.mean()
    is_leaf = simple.degrees == 1
    u, v = simple.edges.T
    is_spoke = (is_hub[u] & is_leaf[v]) | (is_leaf[u] & is_hub[v])
    return is_spoke.sum() / network.n


def _share_at_the_core(network: Network) -> float:
    highest_first = np.argsort(-network.degrees, kind="stable")
    core = highest_first[: round(CORE_SHARE * network.n)]
    return float(np.isin(network.simple().edges, core).any(axis=1).mean())


def checks(results: RunResults) -> Iterator[Check]:
    yield Check("claim.structures", ("hubs",), "> 0.5", attempt(_majority, results, "hubs"))
    yield Check("claim.structures", ("communities",), "> 0", attempt(_communities, results))
    yield Check("claim.structures", ("core",), "> 0.5", attempt(_majority, results, "core"))


def _realizations(results: RunResults) -> dict[str, pd.DataFrame]:
    results.require("fig2.n", "fig2.mean_degree")
    of_model = {}
    for model in [*FIG2_RULES, PLACEBO]:
        of_model[model] = rows_of(results.structures, model=model)
        require_realizations(len(of_model[model]))
    return of_model


def _majority(results: RunResults, structure: str) -> CheckOutcome:
    """Under some rule, the structure must take in most of the network."""
    shares = {model: rows[structure] for model, rows in _realizations(results).items()}
    clearest = max((shares[rule] for rule in FIG2_RULES), key=pd.Series.mean)
    means = ", ".join(f"{model} {share.mean():.2f}" for model, share in shares.items())
    outcome = exceeds(clearest.mean(), Z * clearest.sem(), bound=0.5)
    return outcome.with_note(f"{SHARE_WORDS[structure]}: {means}.")


def _communities(results: RunResults) -> CheckOutcome:
    """Any sparse graph has some modularity, so Q must be compared with a null model's.

    A Q above that of a copy rewired with its degrees kept confirms the claim. A Q that is not even
    above a random graph's refutes it. In between, it depends on what counts as a community.
    """
    of_model = _realizations(results)
    rule = max(FIG2_RULES, key=lambda rule: of_model[rule]["modularity"].mean())
    q = of_model[rule]["modularity"]
    by_chance = of_model[PLACEBO]["modularity"]
    over_random = exceeds(q.mean() - by_chance.mean(), Z * by_chance.std())

    excesses = [of_model[rule]["modularity"] - of_model[rule]["rewired"] for rule in FIG2_RULES]
    excess = max(excesses, key=pd.Series.mean)
    over_rewired = exceeds(excess.mean(), Z * excess.std())

    note = (
        f"Q is highest for {rule}, at {q.mean():.2f}, where {PLACEBO} has {by_chance.mean():.2f}. "
        "Measured is the most by which a rule's Q exceeds that of copies rewired with their "
        "degrees kept."
    )
    if over_rewired.verdict == REPRODUCED:
        return over_rewired.with_note(note)
    if over_random.verdict == REPRODUCED:
        return over_rewired.with_note(note).undecided("The degrees explain nearly all of Q.")
    return replace(over_rewired, verdict=DIFFERS).with_note(note)
