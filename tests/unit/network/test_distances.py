from collections import Counter

import igraph
import numpy as np
import pytest
from hypothesis import given

from strategies import networks
from warpact import generate
from warpact.io.conversion import as_network
from warpact.models.catalogue import BY_SIZE


def check_against_igraph(network):
    expected = Counter()
    for row in np.array(network.to_igraph().distances()):
        expected.update(enumerate(np.bincount(row[np.isfinite(row)].astype(int))))
    ours = network.portrait
    cells = zip(ours.distance, ours.size, ours.count, strict=True)
    assert [((d, k), count) for d, k, count in cells] == sorted(expected.items())


@given(networks(most_nodes=120))
def test_any_network(network):
    check_against_igraph(network)


@pytest.mark.parametrize(("n", "m"), [(513, 600), (1400, 1500), (1400, 6000)])
@pytest.mark.parametrize("model", BY_SIZE)
def test_models_past_one_batch_of_sources(model, n, m):
    check_against_igraph(generate(model, n, m, seed=1))


SHAPES = {
    "path": igraph.Graph.Ring(700, circular=False),
    "short path": igraph.Graph.Ring(90, circular=False),
    "grid": igraph.Graph.Lattice([30, 30], circular=False),
    "star": igraph.Graph.Star(1200),
    "tree": igraph.Graph.Tree(1100, 3),
    "clique": igraph.Graph.Full(70),
    "no edges": igraph.Graph(5),
    "one node": igraph.Graph(1),
}


@pytest.mark.parametrize("name", SHAPES)
def test_extreme_shapes(name):
    check_against_igraph(as_network(SHAPES[name]))


def test_components_of_every_kind_together():
    parts = [SHAPES[name] for name in ("path", "clique", "no edges", "short path", "star")]
    check_against_igraph(as_network(igraph.disjoint_union(parts)))
