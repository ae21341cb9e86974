"""Threads, and networks too large for exact distances."""

import tracemalloc

import igraph
import numpy as np
import pytest

import warpact
from warpact import WarpactError
from warpact.inference.candidates import candidates
from warpact.inference.fit import estimated_seconds
from warpact.inference.plan import Plan, too_slow
from warpact.io.conversion import as_network
from warpact.measures.sampling import estimate_distances
from warpact.network import shells
from warpact.support.threads import using_cores

GRAPHS = {
    "shallow": warpact.generate("KR", 3000, 4000, seed=1),
    "deep": as_network(igraph.Graph.Lattice([300, 8], circular=False)),
}


@pytest.mark.parametrize("name", GRAPHS)
def test_threads_change_nothing(name, monkeypatch):
    monkeypatch.setattr("warpact.support.threads.available_cores", lambda: 8)
    monkeypatch.setattr(shells, "TABLE_CELLS", 100_000)

    def tables(cores):
        with using_cores(cores):
            return [rows.tolist() for rows, _ in shells.shell_tables(GRAPHS[name].adjacency)]

    assert tables(1) == tables(2) == tables(5)


def star_with_a_tail(leaves, tail):
    return igraph.Graph(
        [(0, v) for v in range(1, leaves + 2)]
        + [(leaves + v, leaves + v + 1) for v in range(1, tail)]
    )


UNEVEN = {
    "a star with a tail": star_with_a_tail(10_000, 90),
    "a path": igraph.Graph.Ring(1500, circular=False),
    "a star, and a path apart": igraph.Graph.Star(5000) + igraph.Graph.Ring(300, circular=False),
    "one small part among single edges": igraph.Graph.Lattice([12, 12], circular=False)
    + igraph.Graph(np.arange(20_000).reshape(-1, 2).tolist()),
}


@pytest.mark.parametrize("name", UNEVEN)
def test_estimates_are_within_one_percent_on_uneven_shapes(name):
    network = as_network(UNEVEN[name])
    exact = np.dot(network.portrait.pairs, np.arange(network.portrait.diameter + 1))
    for seed in range(3):
        estimate = estimate_distances(network, seed)
        assert estimate.total == pytest.approx(exact, rel=0.01)
        assert estimate.longest == network.portrait.diameter


def test_the_standard_error_is_the_spread_of_the_estimates(monkeypatch):
    monkeypatch.setattr("warpact.measures.sampling.MOST_ROUNDS", 1)
    network = warpact.generate("ER", 300, 450, seed=1)
    totals, errors, *_ = np.transpose([estimate_distances(network, seed) for seed in range(60)])
    assert totals.std() == pytest.approx(errors.mean(), rel=0.3)


def test_no_search_handles_more_than_its_own_component(monkeypatch):
    """Otherwise the time is quadratic in the number of components."""
    parts = [igraph.Graph.Star(64 + i) for i in range(20)] + [igraph.Graph(4000)]
    graph = igraph.disjoint_union([*parts, igraph.Graph.Ring(300, circular=False)])
    network = as_network(
        graph.permute_vertices(np.random.default_rng(1).permutation(graph.vcount()))
    )
    sizes, search = [], shells._without_leaves
    monkeypatch.setattr(
        shells, "_without_leaves", lambda part, *rest: sizes.append(part.n) or search(part, *rest)
    )
    cells = sum(rows.size for rows, _ in shells.shell_tables(network.adjacency))
    assert sorted(sizes) == list(range(64, 84))
    assert cells < 2 * 300**2
    expected = [2 * count for _, _, count in graph.path_length_hist().bins()]
    assert network.portrait.pairs.tolist() == [network.n, *expected]


def test_isolated_nodes_cost_nothing():
    warpact.statistics(warpact.Network(2, [(0, 1)]))  # imports are slow while memory is traced
    n = 10**8
    tracemalloc.start()
    network = warpact.Network(n, [(0, 1), (1, n - 1), (n - 1, 0), (5, 7)])
    values = warpact.statistics(network)
    warpact.compare(network, network.largest_component())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n
    assert (values["lcc"], values["clustering"], values["mean_distance"]) == (3 / n, 3 / n, 1)
    assert values["modularity"] == pytest.approx(1 - 0.75**2 - 0.25**2)


@pytest.mark.parametrize("pairs", ["connected", "all"])
def test_estimates_are_labelled_and_close(monkeypatch, pairs):
    monkeypatch.setattr("warpact.measures.statistics.SAMPLING_SECONDS", 0)
    options = {"leiden_runs": 1, "pairs": pairs}
    estimate = warpact.statistics(GRAPHS["shallow"], **options)
    exact = warpact.statistics(GRAPHS["shallow"], **options, force=True)
    assert estimate.keys() - exact.keys() == {"estimated_from_sources", "mean_distance_error"}
    assert estimate["mean_distance"] == pytest.approx(exact["mean_distance"], rel=0.01)
    assert 0 < estimate["mean_distance_error"] < 0.003 * exact["mean_distance"]
    assert estimate["diameter"] <= exact["diameter"]


def test_a_large_fit_makes_no_exact_search(monkeypatch):
    network = GRAPHS["shallow"].simple()
    exact = warpact.statistics(network, leiden_runs=1)
    monkeypatch.setattr("warpact.inference.plan.SEARCH_SECONDS", 0)
    monkeypatch.setattr(
        shells.SearchPlan, "widths", property(lambda _: pytest.fail("an exact search"))
    )
    result = warpact.fit(warpact.Network(network.n, network.edges), ["KR"], realizations=5)
    sampled = result.statistics.set_index("statistic")["network"]
    assert sampled["mean_distance"] == pytest.approx(exact["mean_distance"], rel=0.03)
    assert exact["diameter"] / 2 <= sampled["diameter"] <= exact["diameter"]


def test_over_an_hour_of_work_is_refused_with_its_time():
    n = 2_000_000
    path = warpact.Network(n, np.column_stack([np.arange(n - 1), np.arange(1, n)]))
    with pytest.raises(WarpactError, match=r"about [\d,.]+ hours.*--force"):
        warpact.compare(path, GRAPHS["deep"])
    with pytest.raises(WarpactError, match=r"about [\d,.]+ (minutes|hours).*--force"):
        warpact.fit(path, measure="portrait")


def test_force_goes_on(monkeypatch):
    monkeypatch.setattr("warpact.measures.cost.LONGEST_SECONDS", 0)
    with pytest.raises(WarpactError, match="hours"):
        warpact.compare(*GRAPHS.values())
    assert warpact.compare(*GRAPHS.values(), force=True)["portrait"] > 0.9


def test_the_blockmodel_alone_is_too_slow_for_half_a_million_edges():
    network, everyone = warpact.generate("KR", 100_000, 500_000, seed=1), candidates(None, None)
    seconds = estimated_seconds(everyone, network, Plan.of(network.m))
    slow = [c.name for c, is_slow in zip(everyone, too_slow(seconds), strict=True) if is_slow]
    assert slow == ["SBM"]
