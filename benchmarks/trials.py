"""Networks of known origin, and what `fit` makes of each."""

from math import isqrt, pi, sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

import igraph
import networkx
import numpy as np
from sklearn.ensemble import RandomForestClassifier

import warpact
from warpact.inference.candidates import candidates
from warpact.inference.ranking import LEVEL
from warpact.io.conversion import as_network
from warpact.models.catalogue import DEFAULT_MODELS, MODELS
from warpact.support.seeds import derive_seed, seeded_igraph

RANKED = [name for name in DEFAULT_MODELS if not MODELS[name].borrows]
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


def planted(n, k, blocks, across, seed):
    size = n // blocks
    within = (1 - across) * k / size
    return networkx.planted_partition_graph(blocks, size, within, across * k / (n - size), seed)


def igraph_blocks(n, rng):
    sizes = rng.multinomial(n, rng.dirichlet([8] * (blocks := rng.integers(3, 9))))
    chances = np.where(np.eye(blocks), 8 * blocks / n, rng.uniform(0.5, 2) / n)
    return igraph.Graph.SBM(chances.tolist(), sizes.tolist())


def igraph_groups(n, rng):
    size = rng.uniform(3, 8)
    graph = igraph.Graph.Random_Bipartite(n, round(8 * n / size**2), p=size / n)
    return graph.bipartite_projection(which=0)


def networkx_groups(n, rng, seed):
    size = rng.uniform(3, 8)
    return networkx.uniform_random_intersection_graph(n, round(8 * n / size**2), size / n, seed)


def radius(n, rng):
    return sqrt(rng.uniform(7, 14) / (pi * n))


# Others' generators of the mechanisms that four of our models stand for.
OTHERS = {
    ("DUP", "networkx's duplication_divergence_graph"): lambda n, rng, seed: (
        networkx.duplication_divergence_graph(n, rng.uniform(0.2, 0.6), seed)
    ),
    ("PLANE", "networkx's random_geometric_graph"): lambda n, rng, seed: (
        networkx.random_geometric_graph(n, radius(n, rng), seed=seed)
    ),
    ("PLANE", "igraph's GRG"): lambda n, rng, _: igraph.Graph.GRG(n, radius(n, rng)),
    ("BLOCKS", "networkx's planted_partition_graph"): lambda n, rng, seed: planted(
        n, 10, int(rng.integers(2, 11)), rng.uniform(0.05, 0.25), seed
    ),
    ("BLOCKS", "igraph's SBM, with unequal blocks"): lambda n, rng, _: igraph_blocks(n, rng),
    ("GROUPS", "networkx's uniform_random_intersection_graph"): networkx_groups,
    ("GROUPS", "igraph's Random_Bipartite, projected"): lambda n, rng, _: igraph_groups(n, rng),
}


def through_a_file(graph, cut=False, shuffled_by=None):
    network = as_network(graph).simple()
    edges = (network.largest_component() if cut else network).edges
    if shuffled_by is not None:  # the rows, and the nodes' numbers
        edges = shuffled_by.permutation(network.n)[shuffled_by.permutation(edges)]
    with TemporaryDirectory() as folder:
        np.savetxt(file := Path(folder, "network.txt"), edges, "%d")
        return warpact.read(file)


def choice(fit):
    return {
        "best": fit.best,
        "probability": fit.ranking.set_index("model")["probability"][fit.best],
    }


def trial(seed, model, n, k, cut, number, models):
    """Fit `models` to one network of `model`, whose parameters are drawn from their ranges."""
    seed = derive_seed(seed, model, n, k, cut, number) % 2**32
    rng, [candidate], graph = np.random.default_rng(seed), candidates([model]), None
    while graph is None:  # the parameters that cannot make this size are no part of the prior
        truth = candidate.draw_setting(rng)
        graph = from_networkx(model, n, k, seed, **truth) if (number + cut) % 2 else None
        row = {"true": model, "n": n, "k": k, "cut": cut, "networkx": graph is not None}
        try:
            graph = graph or warpact.generate(model, n, n * k // 2, seed=seed, **truth)
        except warpact.UnreachableError:
            continue
    try:
        fit = warpact.fit(through_a_file(graph, cut), models, seed=number)
    except warpact.UnreachableError:
        return row | {"rejected": True, "parameters": []}
    estimates = fit.parameters[fit.parameters["model"] == model]
    truths = estimates["parameter"].map(truth | {"given_degree": k})
    row["rejected"] = fit.ranking.set_index("model")["p_value"].get(model, 0) <= LEVEL
    row["parameters"] = estimates.assign(truth=truths).to_dict("records")
    if models == [model]:
        return row
    right = {model, "BA"} if truth.get("triads", 1) < NO_TRIADS else {model}
    return row | {
        **choice(fit),
        "right": fit.best in right,
        "forest_right": random_forest(fit) in right,
        "forest_prior_right": random_forest(fit, prior_only=True) in right,
    }


def others_trial(seed, model, generator, n, number):
    seed = derive_seed(seed, generator, n, number) % 2**32
    with seeded_igraph(seed):
        graph = OTHERS[model, generator](n, np.random.default_rng(seed), seed)
    fit = warpact.fit(through_a_file(graph, cut=number % 2), RANKED, seed=number)
    return {"true": model, "generator": generator, **choice(fit)}


def outside_trial(seed, kind, n, number):
    rng = np.random.default_rng(seed := derive_seed(seed, kind, n, number) % 2**32)
    if kind == "two planted blocks":
        graph, models = planted(n, 16, 2, 0.3, seed), ["ER"]
    elif kind == "a grid":
        rows = int(rng.integers(isqrt(n) // 2, isqrt(n) + 1))
        graph, models = networkx.grid_2d_graph(rows, n // rows), RANKED
    else:
        graph, models = networkx.barbell_graph(isqrt(n) + int(rng.integers(5)), 0), RANKED
    fit = warpact.fit(through_a_file(graph), models, seed=number)
    return {"kind": kind, "rejected": (fit.ranking["p_value"] <= LEVEL).all()}


def real_trial(seed, name, network, number):
    rng = np.random.default_rng(derive_seed(seed, name, number))
    fit = warpact.fit(through_a_file(network, shuffled_by=rng), RANKED, seed=number)
    return {"network": name, **choice(fit)}


def random_forest(fit, prior_only=False):
    """ABC model choice (Pudlo et al., Bioinformatics 32: 859, 2016) on the fit's own draws.

    Strictly it is trained on draws from the prior, which for a tuned model are its first ones.
    """
    rows = []
    for name, entry in fit.models.items():
        tuned = len(entry.candidate.ranges)
        last = sum(fit.plan.rounds(tuned)[:2]) if prior_only and tuned else np.inf
        rows += [(draw.summaries, name) for draw in entry.usable if draw.order.number < last]
    forest = RandomForestClassifier(100, class_weight="balanced", random_state=0)
    return forest.fit(*zip(*rows, strict=True)).predict(fit.observed[None])[0]
