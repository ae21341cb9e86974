import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from warpact import UnreachableError, generate
from warpact.measures.structure import clustering, lcc


@given(
    st.sampled_from(["ER", "BA", "WS", "COPY", "HK"]),
    st.integers(2, 40),
    st.floats(0, 1),
    st.integers(0, 99),
)
def test_exact_size(model, n, density, seed):
    m = n - 1 + round(density * (n - 1) * (n - 2) / 2)
    network = generate(model, n, m, seed=seed)
    assert (network.n, network.m) == (n, m)
    assert model == "ER" or network.simple().m == m
    assert model in ("ER", "WS") or lcc(network) == 1
    assert network == generate(model, n, m, seed=seed)


def test_er_draws_pairs_evenly_and_with_replacement():
    _, counts = np.unique(
        np.sort(generate("ER", 6, 30_000, seed=1).edges), axis=0, return_counts=True
    )
    assert len(counts) == 15
    assert chisquare(counts).pvalue > 1e-3


def test_gnp_has_a_binomial_number_of_distinct_edges():
    sizes = [generate("GNP", 21, 105, seed=seed).simple().m for seed in range(2000)]
    assert np.mean(sizes) == pytest.approx(105, abs=0.7)
    assert np.var(sizes) == pytest.approx(210 / 4, rel=0.13)


def test_er_can_be_gnp_without_its_isolated_nodes():
    whole = generate("GNP", 200, 150, seed=1)
    assert generate("ER", 200, 150, seed=1, variant="gnp") == whole
    linked = generate("ER", 200, 150, seed=1, variant="gnp", isolated="remove")
    assert linked.n < whole.n
    assert linked.degrees.tolist() == [k for k in whole.degrees if k]


def test_ba_can_give_every_newcomer_half_the_mean_degree_rounded_up():
    network = generate("BA", 41, 54, seed=1, links="rounded_up")
    newcomers = network.edges.max(axis=1)
    assert np.bincount(newcomers).tolist() == [0, 1] + [2] * 39
    assert network.simple().m == network.m


def test_ba_follows_its_degree_law():
    degrees = generate("BA", 50_000, 150_000, seed=1).degrees
    for k in (3, 4, 5, 10):
        assert np.mean(degrees == k) == pytest.approx(24 / (k * (k + 1) * (k + 2)), abs=0.008)


def test_ws_clusters_as_networkx_does():
    peer = networkx.watts_strogatz_graph(4000, 8, 0.2, seed=1)
    ours = generate("WS", 4000, 16_000, seed=1, rewiring=0.2)
    assert clustering(ours) == pytest.approx(networkx.average_clustering(peer), abs=0.02)


def test_a_rounded_lattice_is_regular():
    assert set(generate("WS", 41, 54, seed=1, rewiring=0, lattice="rounded").degrees) == {2}


@pytest.mark.parametrize(("model", "m"), [("GNP", 46), ("WS", 46), ("BA", 46), ("BA", 8)])
def test_sizes_out_of_reach(model, m):
    with pytest.raises(UnreachableError, match=f"m = {m}"):
        generate(model, 10, m, seed=1)
