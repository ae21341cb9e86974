import json

import networkx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import warpact
from runs import ROOT
from strategies import networks
from warpact import Network
from warpact.measures.comparison import compare

DATA = ROOT / "tests/data/measures"
GRAPHS = json.loads((DATA / "graphs.json").read_bytes())


@pytest.mark.parametrize("row", pd.read_csv(DATA / "values.csv").to_dict("records"))
def test_reference_values(row):
    g, h = Network(**GRAPHS[row["a"]]), Network(**GRAPHS[row["b"]])
    assert warpact.d_measure(g, h) == pytest.approx(row["d_measure"], abs=1e-7)
    for variant in ("portrait", "portrait_2019"):
        assert warpact.portrait_divergence(g, h, variant) == pytest.approx(row[variant], abs=1e-10)


@given(networks(), networks())
def test_symmetric_and_bounded(g, h):
    assert compare(g, h) == pytest.approx(compare(h, g), abs=1e-12)
    assert all(0 <= value <= 1 for value in compare(g, h).values())


@given(networks())
def test_numbering_and_parallel_edges_do_not_matter(g):
    renumbered = Network(g.n, np.random.default_rng(1).permutation(g.n)[g.simple().edges])
    assert set(compare(g, renumbered).values()) == {0}


def test_graphs_of_other_libraries():
    g, karate = warpact.generate("KR", 30, 70, seed=1), networkx.karate_club_graph()
    assert compare(g.to_igraph(), karate) == compare(g.to_networkx(), karate) == compare(g, karate)
