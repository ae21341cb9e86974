"""A seed gives the draw that it always gave, and the user's own generators are left alone."""

import csv
import hashlib
import random
from pathlib import Path

import igraph
import numpy as np
import pytest
import yaml

from runs import require
from warpact import generate, shrink
from warpact.measures.communities import modularity
from warpact.measures.sampling import estimate_distances
from warpact.models.catalogue import MODELS
from warpact.simulation import Ensemble
from warpact.support.optional import has_graph_tool
from warpact.support.seeds import seeded_igraph

# Drawn by the first release. Never renew them: users' published seeds rely on them.
RELEASED = (Path(__file__).parents[2] / "data" / "released_draws.csv").read_text().splitlines()


@pytest.mark.parametrize("row", list(csv.DictReader(RELEASED)), ids=lambda row: row["model"])
def test_released_draws_are_unchanged(row):
    numbers = {key: int(row[key]) for key in ("n", "m", "seed")}
    edges = generate(row["model"], **numbers, **yaml.safe_load(row["parameters"])).edges
    assert hashlib.sha256(str(edges.tolist()).encode()).hexdigest()[:16] == row["digest"]


@pytest.fixture
def users_generator():
    generator = random.Random(7)
    igraph.set_random_number_generator(generator)
    yield generator
    igraph.set_random_number_generator(random)


def igraph_draw():
    return igraph.Graph.Erdos_Renyi(30, m=40).get_edgelist()


def global_states():
    return random.getstate(), repr(np.random.get_state())  # noqa: NPY002


@pytest.mark.parametrize("model", MODELS)
def test_the_users_generators_survive_a_draw(model, users_generator):
    require(model != "SBM" or has_graph_tool(), "needs graph-tool")
    expected, states = igraph_draw(), global_states()
    users_generator.seed(7)
    Ensemble.like(generate("ER", 30, 60, seed=1), MODELS[model], seed=1).draw(0)
    with seeded_igraph(1):
        random.random()
    assert global_states() == states
    assert igraph_draw() == expected


def test_seeding_igraph_gives_the_stream_of_a_generator_of_its_own(users_generator):
    expected = igraph_draw()
    igraph.set_random_number_generator(random)
    with seeded_igraph(7):
        assert igraph_draw() == expected


def test_no_two_commands_with_one_seed_share_their_random_numbers(monkeypatch):
    first_numbers = []
    default_rng = np.random.default_rng

    def recording(seed):
        first_numbers.append(default_rng(seed).random())
        return default_rng(seed)

    monkeypatch.setattr(np.random, "default_rng", recording)
    start = generate("ER", 60, 150, seed=1)
    history = shrink(start, 50, seed=1)
    shrink(history.network, 40, seed=1)
    estimate_distances(start, seed=1)
    assert len(set(first_numbers)) == len(first_numbers) == 4


def test_shrinking_twice_with_one_seed_is_like_shrinking_with_two():
    """With shared random numbers, the second merged nodes of half as much degree again."""
    once = shrink(generate("ER", 3000, 9000, seed=1), 2500, seed=1).network
    degrees = [
        shrink(once, 2000, seed=seed).merges[["first_degree", "second_degree"]].sum(axis=1).mean()
        for seed in range(1, 6)
    ]
    assert degrees[0] == pytest.approx(np.mean(degrees[1:]), rel=0.2)


def test_the_modularity_does_not_depend_on_the_users_generator(users_generator):
    network = generate("ER", 100, 300, seed=1)
    state = users_generator.getstate()
    assert modularity(network, 1, leiden_runs=2) == modularity(network, 1, leiden_runs=2)
    assert users_generator.getstate() == state
