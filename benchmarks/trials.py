"""Networks of known origin, and what `fit` makes of each. confusion.py runs these trials."""

from collections.abc import Callable
from math import isqrt, pi, sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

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

RANKED = [name for name in DEFAULT_MODELS if not MODELS[name].is_null_model]
# Holme-Kim with next to no triads is Barabási-Albert. No other answer is excused.
NO_TRIADS = 0.05

# The networks that come from none of the models that they are tested against.
GRID = "a grid"
CLIQUES = "two cliques"
TWO_BLOCKS = "two planted blocks"


def short_seed(*keys):
    """A seed of 32 bits, which every peer's generator takes."""
    return derive_seed(*keys) % 2**32


def through_a_file(graph, cut=False, shuffled_by=None):
    """The network as a user's would arrive, and if `cut`, only its largest component."""
    network = as_network(graph).simple()
    edges = network.largest_component().edges if cut else network.edges
    if shuffled_by is not None:
        new_number = shuffled_by.permutation(network.n)
        edges = new_number[shuffled_by.permutation(edges)]
    with TemporaryDirectory() as folder:
        file = Path(folder, "network.txt")
        np.savetxt(file, edges, "%d")
        return warpact.read(file)


def choice(fit):
    probabilities = fit.ranking.set_index("model")["probability"]
    return {"best": fit.best, "probability": probabilities[fit.best]}


# Trials on our own models.


def own_trial(seed, model, n, mean_degree, cut, number, models):
    """Fit `models` to one network of `model`, whose parameters are drawn from their ranges."""
    seed = short_seed(seed, model, n, mean_degree, cut, number)
    # Every other trial takes networkx's generator, if there is one.
    prefer_networkx = (number + cut) % 2 == 1
    graph, truth = draw_from_the_prior(model, n, mean_degree, seed, prefer_networkx)
    row = {"true": model, "networkx": isinstance(graph, networkx.Graph)}
    try:
        fit = warpact.fit(through_a_file(graph, cut), models, seed=number)
    except warpact.UnreachableError:
        return row | {"rejected": True, "parameters": []}

    # A true model that was left out counts as rejected.
    p_value = fit.ranking.set_index("model")["p_value"].get(model, 0)
    row["rejected"] = p_value <= LEVEL
    estimates = fit.parameters[fit.parameters["model"] == model]
    true_values = estimates["parameter"].map(truth | {"given_degree": mean_degree})
    row["parameters"] = estimates.assign(truth=true_values).to_dict("records")
    if models == [model]:
        return row

    right_answers = {model}
    if model == "HK" and truth["triads"] < NO_TRIADS:
        right_answers.add("BA")
    return row | {
        **choice(fit),
        "right": fit.best in right_answers,
        "forest_right": random_forest(fit) in right_answers,
        "forest_prior_right": random_forest(fit, prior_only=True) in right_answers,
    }


def draw_from_the_prior(model, n, mean_degree, seed, prefer_networkx):
    """A network, and the parameters that made it."""
    rng = np.random.default_rng(seed)
    [candidate] = candidates([model])
    while True:
        truth = candidate.draw_setting(rng)
        if prefer_networkx:
            graph = from_networkx(model, n, mean_degree, seed, truth)
            if graph is not None:
                return graph, truth
        try:
            return warpact.generate(model, n, n * mean_degree // 2, seed=seed, **truth), truth
        except warpact.UnreachableError:
            continue  # parameters that cannot make this size are no part of the prior


def from_networkx(model, n, mean_degree, seed, truth):
    """None where networkx has no generator for this model and mean degree."""
    links = mean_degree // 2
    is_even = mean_degree % 2 == 0
    if model == "ER":
        return networkx.gnm_random_graph(n, n * mean_degree // 2, seed)
    if model == "BA" and is_even:
        return networkx.barabasi_albert_graph(n, links, seed)
    if model == "BA":
        return networkx.dual_barabasi_albert_graph(n, links, links + 1, 0.5, seed)
    if model == "WS" and is_even:
        return networkx.watts_strogatz_graph(n, mean_degree, truth["rewiring"], seed)
    if model == "HK" and is_even:
        return networkx.powerlaw_cluster_graph(n, links, truth["triads"], seed)
    return None


def random_forest(fit, prior_only=False):
    """ABC model choice (Pudlo et al., Bioinformatics 32: 859, 2016) on the fit's own draws.

    Strictly it is trained on draws from the prior, which for a tuned model are its first two
    rounds.
    """
    summaries = []
    labels = []
    for name, fitted in fit.models.items():
        draws = fitted.usable
        tuned = len(fitted.candidate.ranges)
        if prior_only and tuned:
            from_the_prior = sum(fit.plan.rounds(tuned)[:2])
            draws = [draw for draw in draws if draw.order.number < from_the_prior]
        summaries += [draw.summaries for draw in draws]
        labels += [name] * len(draws)
    forest = RandomForestClassifier(100, class_weight="balanced", random_state=0)
    forest.fit(summaries, labels)
    [best] = forest.predict([fit.observed])
    return best


# Trials on others' generators. Each takes n, a generator for its parameters, and a seed.


def networkx_duplication(n, rng, seed):
    return networkx.duplication_divergence_graph(n, rng.uniform(0.2, 0.6), seed)


def radius(n, rng):
    """The radius that gives n points in a unit square a mean degree of about 7 to 14."""
    return sqrt(rng.uniform(7, 14) / (pi * n))


def networkx_geometric(n, rng, seed):
    return networkx.random_geometric_graph(n, radius(n, rng), seed=seed)


def igraph_geometric(n, rng, seed):
    return igraph.Graph.GRG(n, radius(n, rng))


def planted(n, mean_degree, blocks, share_across, seed):
    """Equal blocks, with that share of the edges between them."""
    size = n // blocks
    chance_within = (1 - share_across) * mean_degree / size
    chance_across = share_across * mean_degree / (n - size)
    return networkx.planted_partition_graph(blocks, size, chance_within, chance_across, seed)


def networkx_blocks(n, rng, seed):
    blocks = int(rng.integers(2, 11))
    share_across = rng.uniform(0.05, 0.25)
    return planted(n, 10, blocks, share_across, seed)


def igraph_blocks(n, rng, seed):
    """Unequal blocks, in which a node has about 8 neighbours."""
    blocks = rng.integers(3, 9)
    sizes = rng.multinomial(n, rng.dirichlet(np.full(blocks, 8)))
    chance_within = 8 * blocks / n
    chance_across = rng.uniform(0.5, 2) / n
    chances = np.where(np.eye(blocks), chance_within, chance_across)
    return igraph.Graph.SBM(chances.tolist(), sizes.tolist())


def random_groups(n, rng):
    """The number of groups, and the chance to be in each, for a mean degree of about 8."""
    size = rng.uniform(3, 8)
    return round(8 * n / size**2), size / n


def networkx_groups(n, rng, seed):
    groups, chance = random_groups(n, rng)
    return networkx.uniform_random_intersection_graph(n, groups, chance, seed)


def igraph_groups(n, rng, seed):
    groups, chance = random_groups(n, rng)
    memberships = igraph.Graph.Random_Bipartite(n, groups, p=chance)
    return memberships.bipartite_projection(which=0)


class PeerGenerator(NamedTuple):
    model: str  # our model of the same mechanism
    title: str
    draw: Callable


PEER_GENERATORS = [
    PeerGenerator("DUP", "networkx's duplication_divergence_graph", networkx_duplication),
    PeerGenerator("PLANE", "networkx's random_geometric_graph", networkx_geometric),
    PeerGenerator("PLANE", "igraph's GRG", igraph_geometric),
    PeerGenerator("BLOCKS", "networkx's planted_partition_graph", networkx_blocks),
    PeerGenerator("BLOCKS", "igraph's SBM, with unequal blocks", igraph_blocks),
    PeerGenerator("GROUPS", "networkx's uniform_random_intersection_graph", networkx_groups),
    PeerGenerator("GROUPS", "igraph's Random_Bipartite, projected", igraph_groups),
]


def peer_trial(seed, generator, n, number):
    seed = short_seed(seed, generator.title, n, number)
    with seeded_igraph(seed):
        graph = generator.draw(n, np.random.default_rng(seed), seed)
    network = through_a_file(graph, cut=number % 2 == 1)
    fit = warpact.fit(network, RANKED, seed=number)
    return {"true": generator.model, "generator": generator.title, **choice(fit)}


# Trials on networks that have no true model.


def outside_trial(seed, kind, n, number):
    """Is every model rejected that cannot have made the network?"""
    seed = short_seed(seed, kind, n, number)
    rng = np.random.default_rng(seed)
    models = RANKED
    if kind == GRID:
        rows = int(rng.integers(isqrt(n) // 2, isqrt(n) + 1))
        graph = networkx.grid_2d_graph(rows, n // rows)
    elif kind == CLIQUES:
        clique_size = isqrt(n) + int(rng.integers(5))
        graph = networkx.barbell_graph(clique_size, 0)
    else:
        graph = planted(n, mean_degree=16, blocks=2, share_across=0.3, seed=seed)
        models = ["ER"]
    fit = warpact.fit(through_a_file(graph), models, seed=number)
    return {"kind": kind, "rejected": (fit.ranking["p_value"] <= LEVEL).all()}


def real_trial(seed, name, network, number):
    """One of several fits of a real network, with its rows and its nodes' numbers shuffled."""
    rng = np.random.default_rng(derive_seed(seed, name, number))
    fit = warpact.fit(through_a_file(network, shuffled_by=rng), RANKED, seed=number)
    return {"network": name, **choice(fit)}
