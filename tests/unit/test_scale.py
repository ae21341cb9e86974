"""Threads, and networks too large for exact distances."""

import igraph
import numpy as np
import pytest

import warpact
from warpact import WarpactError
from warpact.network import as_network, shells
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


@pytest.mark.parametrize("name", GRAPHS)
def test_distances_from_some_sources(name):
    sources = np.arange(3, 2000, 7)
    distances = np.array(GRAPHS[name].to_igraph().distances(sources))
    expected = np.bincount(distances[np.isfinite(distances)].astype(int))
    assert shells.pairs_from(GRAPHS[name].adjacency, sources).tolist() == expected.tolist()


@pytest.mark.parametrize("pairs", ["connected", "all"])
def test_estimates_are_labelled_and_close(monkeypatch, pairs):
    monkeypatch.setattr("warpact.measures.statistics.SAMPLING_SECONDS", 0)
    options = {"leiden_runs": 1, "pairs": pairs}
    estimate = warpact.statistics(GRAPHS["shallow"], **options)
    exact = warpact.statistics(GRAPHS["shallow"], **options, force=True)
    assert estimate.keys() - exact.keys() == {"estimated_from_sources"}
    assert estimate["mean_distance"] == pytest.approx(exact["mean_distance"], rel=0.05)
    assert estimate["diameter"] <= exact["diameter"]


def test_hours_of_work_are_refused_with_their_time():
    n = 2_000_000
    path = warpact.Network(n, np.column_stack([np.arange(n - 1), np.arange(1, n)]))
    for work in (lambda: warpact.compare(path, GRAPHS["deep"]), lambda: warpact.fit(path)):
        with pytest.raises(WarpactError, match=r"about [\d,.]+ hours.*--force"):
            work()


def test_force_goes_on(monkeypatch):
    monkeypatch.setattr("warpact.measures.cost.LONGEST_SECONDS", 0)
    with pytest.raises(WarpactError, match="hours"):
        warpact.compare(*GRAPHS.values())
    assert warpact.compare(*GRAPHS.values(), force=True)["portrait"] > 0.9
