import math
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import networkx
import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import minimize_scalar
from scipy.special import zeta

import warpact
from strategies import networks
from warpact import Network, WarpactError
from warpact.measures.catalogue import STATISTICS
from warpact.measures.communities import leidenalg_modularities, modularity
from warpact.measures.statistics import measure_all


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # networkx, where r is undefined
@given(networks(least_edges=1))
def test_against_networkx(network):
    multi = network.to_networkx()
    simple = networkx.Graph(multi)
    lengths = [d for _, row in networkx.shortest_path_length(simple) for d in row.values() if d]
    expected = {
        "n": len(multi),
        "m": multi.size(),
        "lcc": max(map(len, networkx.connected_components(simple))) / len(simple),
        "mean_degree": np.mean([degree for _, degree in multi.degree]),
        "clustering": networkx.average_clustering(simple),
        "mean_distance": np.mean(lengths),
        "diameter": max(lengths),
        "assortativity": networkx.degree_assortativity_coefficient(multi),
    }
    ours = warpact.statistics(network, leiden_runs=1)
    assert {key: ours[key] for key in expected} == pytest.approx(expected, abs=1e-9, nan_ok=True)
    over_all = warpact.statistics(network, leiden_runs=1, pairs="all")["mean_distance"]
    assert over_all == pytest.approx(sum(lengths) / network.n / (network.n - 1))


def test_modularity_of_a_ring_of_cliques():
    ring = networkx.ring_of_cliques(6, 5)
    assert warpact.statistics(ring)["modularity"] == pytest.approx(10 / 11 - 1 / 6)


def test_modularity_follows_the_seed():
    network = warpact.generate("KR", 300, 900, seed=1)
    a, b, c = (warpact.statistics(network, seed=s, leiden_runs=2)["modularity"] for s in (1, 1, 2))
    assert a == b != c


def test_without_edges():
    values = warpact.statistics(Network(3, []))
    assert all(math.isnan(values[key]) for key in ("mean_distance", "assortativity", "modularity"))


def test_distributions_of_a_triangle_with_a_tail():
    network = Network(5, [(0, 1), (1, 2), (0, 2), (2, 3)])
    assert warpact.degree_distribution(network)["p_k"].tolist() == [0.25, 0.5, 0.25]
    assert warpact.clustering_by_degree(network)["c_k"].tolist() == pytest.approx([1, 1 / 3])
    assert warpact.distance_distribution(network)["p_d"].tolist() == pytest.approx([4 / 6, 2 / 6])
    assert warpact.distance_distribution(network, 2).to_numpy().tolist() == [[2, 1]]


@pytest.mark.parametrize(
    ("model", "k_min"), [("KR", 1), ("KR", 2), ("ER", 12), ("ER", 15), ("ER", 19)]
)
def test_the_exact_exponent_maximises_the_likelihood(model, k_min):
    network = warpact.generate(model, 3000, 15_000, seed=1)
    logs = np.log(network.degrees[network.degrees >= k_min])
    best = minimize_scalar(lambda g: g * logs.mean() + np.log(zeta(g, k_min)), bounds=(1.01, 60))
    assert warpact.fit_power_law(network, k_min).gamma_exact == pytest.approx(best.x, abs=1e-3)


def test_the_exact_exponent_where_the_zeta_function_underflows():
    degrees = [500] * 9 + [501, 502]
    hubs = np.repeat(np.arange(len(degrees)), degrees)
    network = Network(11 + len(hubs), np.column_stack([hubs, 11 + np.arange(len(hubs))]))
    gamma = warpact.fit_power_law(network, 500).gamma_exact
    logs = np.log(np.arange(500, 1000) / 500)
    # At the maximum, the law's mean of ln k is the sample's.
    expected = np.log(np.array(degrees) / 500).mean()
    assert np.average(logs, weights=np.exp(-gamma * logs)) == pytest.approx(expected, rel=1e-5)


def test_a_power_law_needs_two_degrees():
    with pytest.raises(WarpactError, match="two distinct degrees"):
        warpact.fit_power_law(networkx.cycle_graph(9))


def test_a_setting_that_no_statistic_takes_is_an_error():
    network = Network(3, [(0, 1), (1, 2)])
    with pytest.raises(TypeError, match="estimated"):
        STATISTICS["diameter"].of(network, estimated=None)
    with pytest.raises(TypeError, match="estimated"):
        measure_all(network, estimated=None)


def test_the_two_libraries_find_about_the_same_modularity():
    network = warpact.generate("KR", 300, 900, seed=1)
    by_leidenalg = leidenalg_modularities(network, seed=1, runs=10).mean()
    assert modularity(network, seed=1, leiden_runs=10) == pytest.approx(by_leidenalg, abs=0.01)


def test_modularity_is_the_same_in_threads_and_leaves_the_users_generator_alone():
    network = warpact.generate("KR", 100, 300, seed=1)
    measure = partial(modularity, network, leiden_runs=20)
    expected = [measure(seed) for seed in range(8)]
    state = random.getstate()
    usual_interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)  # Threads would otherwise seldom interrupt each other.
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(measure, range(8))) == expected
    finally:
        sys.setswitchinterval(usual_interval)
    assert random.getstate() == state
