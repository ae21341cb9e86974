import networkx
import numpy as np
import pandas as pd
import pytest

from regression import BASELINE
from warpact.plots.landscape import plot
from warpact.simulation import Ensemble
from warpact.studies.landscape import sweep


@pytest.fixture(scope="module")
def points():
    return sweep(1, 80, 5, 1, [0, 0.8], realizations=3, modularity_realizations=1)


def test_a_point_holds_the_means_of_its_realizations(points):
    assert len(points) == 12
    [point] = points.query("alpha == 1 and beta == -1 and closure == 0.8").itertuples()
    ensemble = Ensemble.with_mean_degree("SHRINK", 80, 5, 1, alpha=1.0, beta=-1.0, closure=0.8)
    graphs = [ensemble.draw(number).to_networkx() for number in range(3)]
    clustering = [networkx.average_clustering(networkx.Graph(graph)) for graph in graphs]
    mixing = [networkx.degree_pearson_correlation_coefficient(graph) for graph in graphs]
    assert point.clustering == pytest.approx(np.mean(clustering))
    assert point.assortativity == pytest.approx(np.mean(mixing))


@pytest.mark.slow
@pytest.mark.parametrize(("networks", "marked"), [(["war", "bitcoin"], 1), (["bitcoin"], 0)])
def test_only_available_networks_are_marked(points, networks, marked, tmp_path):
    real = pd.read_csv(BASELINE / "table1.csv").set_index("network").loc[networks].reset_index()
    figure = plot(points, real, [(name, r"$\oops{$") for name in networks])
    figure.save(tmp_path / "landscape.png")
    assert len(figure.legends[0].get_texts()) == 4 + marked
