"""DUP, PLANE, BLOCKS, GROUPS and the wider GROW, against peers and theory."""

import igraph
import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import cKDTree
from scipy.spatial.distance import cdist

from warpact import UnreachableError, WarpactError, generate
from warpact.inference.candidates import candidates
from warpact.support.seeds import seeded_igraph


@pytest.mark.parametrize("model", ["DUP", "PLANE", "BLOCKS", "GROUPS", "GROW"])
@given(n=st.integers(2, 40), m=st.integers(1, 120), seed=st.integers(0, 10**6))
def test_a_draw_is_simple_and_of_the_size_asked_for_or_is_refused(model, n, m, seed):
    setting = candidates([model])[0].draw_setting(np.random.default_rng(seed))
    try:
        network = generate(model, n, m, seed=seed, **setting)
    except UnreachableError:
        return
    assert (network.n, network.m, network.simple().m) == (n, m, m)
    assert network == generate(model, n, m, seed=seed, **setting)
    assert model in ("BLOCKS", "GROUPS") or not network.components.any()


def test_duplication_has_the_degrees_of_networkxs():
    theirs = [networkx.duplication_divergence_graph(1500, 0.35, seed) for seed in range(4)]
    ours = [generate("DUP", 1500, len(g.edges), seed=i, tethering=0) for i, g in enumerate(theirs)]
    assert all(g.to_igraph().is_bipartite() for g in ours)
    degrees = np.concatenate([[k for _, k in g.degree] for g in theirs])
    shares = np.bincount(np.concatenate([g.degrees for g in ours]))[1:5] / len(degrees)
    assert shares == pytest.approx(np.bincount(degrees)[1:5] / len(degrees), abs=0.03)


def test_plane_joins_the_shortest_tree_and_then_the_nearest_pairs():
    points = np.random.default_rng(5).random((80, 2))
    lengths = np.triu(cdist(*[points[cKDTree(points).indices]] * 2))
    tree = set(zip(*minimum_spanning_tree(lengths).nonzero(), strict=True))
    others = sorted(
        set(zip(*lengths.nonzero(), strict=True)) - tree, key=lambda pair: lengths[pair]
    )
    edges = generate("PLANE", 80, 150, seed=5).simple().edges
    assert set(map(tuple, edges)) == tree | set(others[: 150 - 79])
    assert not generate("PLANE", 80, 110, seed=5, sparing=1).to_igraph().list_triangles()


@pytest.mark.parametrize("mixing", [0, 0.3, 1])
def test_the_share_of_edges_between_blocks(mixing):
    network = generate("BLOCKS", 4000, 12_000, seed=1, blocks=5, mixing=mixing, inequality=0.5)
    assert np.mean(np.not_equal(*(network.edges // 800).T)) == pytest.approx(mixing, abs=0.015)
    with pytest.raises(WarpactError, match="whole number"):
        generate("BLOCKS", 40, 80, seed=1, blocks=2.5)


@pytest.mark.parametrize("cohesion", [1, 0.5])
def test_the_transitivity_of_groups_follows_theory(cohesion):
    """A node is in a Poisson number of groups, so transitivity is cohesion / (1 + their mean)."""
    n, k, size = 20_000, 8, 6
    network = generate("GROUPS", n, n * k // 2, seed=1, size=size, cohesion=cohesion, inequality=0)
    expected = cohesion / (1 + k / (cohesion * size))
    assert network.to_igraph().transitivity_undirected() == pytest.approx(expected, rel=0.04)


def test_grow_holds_barabasi_albert():
    degrees = generate("GROW", 30_000, 90_000, seed=1, spread=-1).degrees
    for k in (3, 4, 5):
        assert np.mean(degrees == k) == pytest.approx(24 / (k * (k + 1) * (k + 2)), abs=0.01)


def test_superlinear_growth_has_the_leaves_of_igraphs():
    with seeded_igraph(1):
        theirs = [
            igraph.Graph.Barabasi(2000, 1, power=1.3, zero_appeal=0).degree() for _ in range(30)
        ]
    ours = [generate("GROW", 2000, 1999, seed=seed, alpha=1.3).degrees for seed in range(30)]
    assert np.mean(np.equal(ours, 1)) == pytest.approx(np.mean(np.equal(theirs, 1)), abs=0.02)
