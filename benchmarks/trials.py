"""Networks of known origin, and what `fit` makes of each."""

from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx
import numpy as np
from sklearn.ensemble import RandomForestClassifier

import warpact
from warpact.inference.candidates import candidates
from warpact.inference.ranking import unbeaten
from warpact.inference.scores import LEVEL
from warpact.io.conversion import as_network
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.support.seeds import derive_seed

FAMILIES = [name for name in DEFAULT_MODELS if not MODELS[name].borrows]
# Holme-Kim with next to no triads is Barabási-Albert. No other answer is excused.
NO_TRIADS = 0.05


def from_networkx(model, n, k, seed, rewiring=None, triads=None, **_):
    """None where networkx has no generator for this model and mean degree."""
    if model == "ER":
        return networkx.gnm_random_graph(n, n * k // 2, seed)
    if model == "BA" and k % 2:
        return networkx.dual_barabasi_albert_graph(n, k // 2, k // 2 + 1, 0.5, seed)
    if model == "BA":
        return networkx.barabasi_albert_graph(n, k // 2, seed)
    if model == "WS" and not k % 2:
        return networkx.watts_strogatz_graph(n, k, rewiring, seed)
    if model == "HK" and not k % 2:
        return networkx.powerlaw_cluster_graph(n, k // 2, triads, seed)
    return None


def outsider(kind, n, k, seed):
    rng = np.random.default_rng(seed)
    if kind == "a grid":
        rows = int(rng.integers(isqrt(n) // 2, isqrt(n) + 1))
        return networkx.grid_2d_graph(rows, n // rows)
    if kind == "two cliques":
        return networkx.barbell_graph(isqrt(n * k // 2) + int(rng.integers(5)), 0)
    size = n // (groups := int(rng.integers(4, 11)))  # a tenth of the edges join two communities
    return networkx.planted_partition_graph(
        groups, size, 0.9 * k / size, 0.1 * k / (n - size), seed
    )


def through_a_file(graph, cut):
    network = as_network(graph).simple()
    with TemporaryDirectory() as folder:
        file = Path(folder, "network.txt")
        np.savetxt(file, (network.largest_component() if cut else network).edges, "%d")
        return warpact.read(file)


def trial(seed, model, n, k, cut, number, models):
    """Fit `models` to one network of `model`, whose parameters are drawn from their ranges."""
    seed = derive_seed(seed, model, n, k, cut, number) % 2**32
    [truth] = candidates([model], None)[0].draw_settings(1, np.random.default_rng(seed))
    graph = from_networkx(model, n, k, seed, **truth) if (number + cut) % 2 else None
    row = {"true": model, "n": n, "k": k, "cut": cut, "networkx": graph is not None}
    graph = graph or warpact.generate(model, n, n * k // 2, seed=seed, **truth)
    try:
        fit = warpact.fit(through_a_file(graph, cut), models, seed=number)
    except warpact.UnreachableError:
        return row | {"rejected": True, "left_out": True, "parameters": []}
    p = fit.ranking.set_index("model")["p_value"].get(model, 0)
    estimates = fit.parameters[fit.parameters["model"] == model]
    row |= {
        "rejected": p <= LEVEL,
        "left_out": model in fit.unreachable,
        "parameters": estimates.assign(
            truth=estimates["parameter"].map(truth | {"given_degree": k})
        ).to_dict("records"),
    }
    if models == [model]:
        return row
    right = {model, "BA"} if truth.get("triads", 1) < NO_TRIADS else {model}
    return row | {
        "best": fit.best,
        "right": fit.best in right,
        "unbeaten": model in set(unbeaten(fit.ranking)["model"]),
        "forest_right": random_forest(fit) in right,
        "forest_prior_right": random_forest(fit, prior_only=True) in right,
    }


def outside_trial(seed, kind, n, k, number):
    graph = outsider(kind, n, k, derive_seed(seed, kind, n, k, number) % 2**32)
    fit = warpact.fit(through_a_file(graph, cut=False), FAMILIES, seed=number)
    return {"kind": kind, "all_rejected": (fit.ranking["p_value"] <= LEVEL).all()}


def random_forest(fit, prior_only=False):
    """ABC model choice (Pudlo et al., Bioinformatics 32: 859, 2016) on the fit's own simulations.

    Strictly it is trained on draws from the prior, which for a tuned model are the first round's.
    """
    draws = fit.simulations[fit.simulations["model"].isin(FAMILIES)]
    if prior_only:
        is_tuned = draws["model"].isin(fit.parameters["model"])
        draws = draws[~is_tuned | (draws["stage"] == "tuning 0")]
    forest = RandomForestClassifier(100, class_weight="balanced", random_state=0)
    return forest.fit(np.stack(draws["summary"]), draws["model"]).predict(fit.observed[None])[0]
