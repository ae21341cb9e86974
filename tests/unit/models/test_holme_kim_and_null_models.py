import subprocess
import sys
from collections import Counter
from itertools import combinations

import networkx
import numpy as np
import pytest
from scipy.stats import chisquare

from runs import require
from warpact import Network, WarpactError, fit, generate, read, write
from warpact.io.conversion import as_network
from warpact.models.blockmodel import fit_blocks
from warpact.models.catalogue import MODELS
from warpact.models.rewiring import swap_ends
from warpact.simulation import Ensemble
from warpact.support.optional import graph_tool, has_graph_tool


@pytest.mark.parametrize("triads", [0, 0.5, 1])
def test_holme_kim_closes_triads_and_keeps_the_degrees_of_ba(triads):
    n = 30_000
    network = generate("HK", n, 2 * n - 3, seed=1, triads=triads)  # two links a node
    assert len(network.to_igraph().list_triangles()) / n == pytest.approx(triads, abs=0.01)
    for k in (2, 3, 4):
        share = np.mean(network.degrees == k)
        assert share == pytest.approx(12 / (k * (k + 1) * (k + 2)), abs=0.01)


@pytest.mark.parametrize("copying", [0, 0.5, 0.8])
def test_copying_follows_its_rate_equation(copying):
    """A node that none links to gains a link at the rate 1 − copying, per link of a newcomer."""
    degrees = generate("COPY", 50_000, 49_999, seed=1, copying=copying).degrees
    assert np.mean(degrees == 1) == pytest.approx(1 / (2 - copying), abs=0.01)


@pytest.mark.parametrize("model", ["REWIRE", "SBM"])
def test_null_models_keep_the_degrees(model):
    require(model != "SBM" or has_graph_tool(), "needs graph-tool")
    real = as_network(networkx.planted_partition_graph(4, 30, 0.5, 0.02, seed=1))
    ensemble = Ensemble.like(real, MODELS[model], seed=1)
    draw = ensemble.draw(0)
    assert draw == ensemble.draw(0) != ensemble.draw(1)
    assert draw.simple().degrees.tolist() == real.degrees.tolist()
    inside, planted = (np.mean(np.equal(*(g.edges // 30).T)) for g in (draw, real))
    assert inside == (planted if model == "SBM" else pytest.approx(0.25, abs=0.06))


def test_a_null_model_needs_a_network():
    with pytest.raises(WarpactError, match="only fit"):
        generate("REWIRE", 10, 20, seed=1)


@pytest.mark.parametrize("blocks", [[0, 0, 0, 0, 0, 0], [0, 1, 0, 1, 0, 1]])
def test_swaps_make_all_graphs_with_the_same_counts_equally_likely(blocks):
    def counts(edges):
        between = Counter(frozenset([blocks[u], blocks[v]]) for u, v in edges)
        return Counter(node for edge in edges for node in edge), between

    start = [(0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (3, 5), (4, 5)]
    graphs = combinations(combinations(range(6), 2), len(start))
    possible = {edges for edges in graphs if counts(edges) == counts(start)}
    rng, network = np.random.default_rng(1), Network(6, start)
    draws = (swap_ends(network, np.array(blocks), 300, rng) for _ in range(2000))
    seen = Counter(tuple(map(tuple, draw.simple().edges.tolist())) for draw in draws)
    assert len(possible) > 5
    assert set(seen) == possible
    assert chisquare(list(seen.values())).pvalue > 1e-3


@pytest.mark.parametrize("model", ["REWIRE", "SBM"])
def test_null_models_refuse_unknown_parameters(model):
    with pytest.raises(WarpactError, match="no parameter 'sweeps'"):
        Ensemble.like(generate("ER", 10, 20, seed=1), MODELS[model], seed=1, sweeps=3)


def test_a_renamed_setting_of_graph_tool_is_an_error(monkeypatch):
    require(has_graph_tool(), "needs graph-tool")
    graph_tool()
    monkeypatch.delattr("graph_tool.inference.blockmodel._q_cache_max_n")
    with pytest.raises(AttributeError, match="_q_cache_max_n"):
        fit_blocks(generate("BA", 10, 20, seed=1), 1, degree_corrected=True)


def two_mode_network():
    """Random ties between 40 people and 25 clubs, in which a blockmodel finds little."""
    graph = networkx.bipartite.gnmk_random_graph(40, 25, 130, seed=1)
    kinds = [kind for _, kind in graph.nodes(data="bipartite")]
    return Network(65, list(graph.edges), kinds=kinds).without_isolated()


@pytest.mark.parametrize("model", ["REWIRE", "SBM"])
def test_null_models_keep_every_edge_between_the_kinds(model):
    require(model != "SBM" or has_graph_tool(), "needs graph-tool")
    real = two_mode_network()
    for draw in fit(real, model, realizations=5).sample(5, seed=1):
        assert draw.kinds.tolist() == real.kinds.tolist()
        assert draw.degrees.tolist() == real.degrees.tolist()
        assert (draw.kinds[draw.edges].sum(axis=1) == 1).all()
        assert draw.simple() != real.simple()


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["csv", "graphml"])
def test_written_samples_keep_the_kinds(tmp_path, extension):
    real = two_mode_network()
    write(real, tmp_path / "clubs.csv")
    options = ["--model", "REWIRE", "--format", extension, "-o", tmp_path / "nulls"]
    command = [sys.executable, "-m", "warpact", "sample", tmp_path / "clubs.csv", *options]
    subprocess.run(command, check=True)
    draw = read(tmp_path / f"nulls/sample_1.{extension}")
    assert sorted(Counter(draw.kinds).values()) == sorted(Counter(real.kinds).values())
    assert np.not_equal(*draw.kinds[draw.edges].T).all()
