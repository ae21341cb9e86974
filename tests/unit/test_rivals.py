import networkx
import numpy as np
import pytest

from runs import require
from warpact import WarpactError, generate
from warpact.models.catalogue import MODELS
from warpact.network import as_network
from warpact.simulation import Ensemble
from warpact.support.optional import has_graph_tool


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
def test_borrowing_models_keep_the_degrees(model):
    require(model != "SBM" or has_graph_tool(), "needs graph-tool")
    real = as_network(networkx.planted_partition_graph(4, 30, 0.5, 0.02, seed=1))
    ensemble = Ensemble.like(real, MODELS[model], seed=1)
    draw = ensemble.draw(0)
    assert draw == ensemble.draw(0) != ensemble.draw(1)
    assert draw.simple().degrees.tolist() == real.degrees.tolist()
    inside, planted = (np.mean(np.equal(*(g.edges // 30).T)) for g in (draw, real))
    assert inside == (planted if model == "SBM" else pytest.approx(0.25, abs=0.06))


def test_a_borrowing_model_needs_a_network():
    with pytest.raises(WarpactError, match="only fit"):
        generate("REWIRE", 10, 20, seed=1)
