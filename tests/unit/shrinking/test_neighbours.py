"""Merges of neighbours, against the process written out literally."""

import random
from collections import Counter

import networkx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import literal
import warpact
from laws import DRAWS, LEVEL, p_of_same_law, shape
from warpact.cli.main import main

START = [(0, 1), (0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (4, 5), (2, 5), (5, 6), (6, 7), (0, 7)]


def merged(edges, pair, into):
    edges = [tuple(into if end in pair else end for end in edge) for edge in edges]
    return [edge for edge in edges if edge[0] != edge[1]]


@given(st.sampled_from(["KK", "KI", (4, -5)]), st.integers(1, 77), st.integers(0, 99))
def test_replaying_the_merges(rule, n, seed):
    graph = networkx.les_miserables_graph()
    history, edges = warpact.shrink(graph, n, rule, neighbours=True, seed=seed), list(graph.edges)
    for merge in history.merges.itertuples():
        pair, degrees = (merge.first, merge.second), literal.degrees(edges)
        assert [degrees[node] for node in pair] == [merge.first_degree, merge.second_degree]
        assert merge.edges_lost == sum(set(edge) == set(pair) for edge in edges) > 0
        edges = merged(edges, pair, merge.merged)
    assert list(zip(history.table["source"], history.table["target"], strict=True)) == edges
    assert (history.network.n, history.network.m, len(history.columns)) == (n, *[len(edges)] * 2)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [(0.5, -2), (2, 1)])
def test_the_law(rule):
    def literally(rng):
        edges = START
        for _ in range(3):
            k, pairs = literal.degrees(edges), sorted({*edges, *(edge[::-1] for edge in edges)})
            [pair] = rng.choices(pairs, [k[u] ** rule[0] * k[v] ** rule[1] for u, v in pairs])
            edges = merged(edges, pair, pair[0])
        return edges

    start, rng = warpact.Network(8, START), random.Random(1)
    histories = (warpact.shrink(start, 5, rule, neighbours=True, seed=s) for s in range(DRAWS))
    ours = Counter(shape(history.network.edges.tolist()) for history in histories)
    assert p_of_same_law(ours, Counter(shape(literally(rng)) for _ in range(DRAWS))) > LEVEL


@pytest.mark.slow
def test_dynamics_recovers_the_rule():
    start = warpact.generate("BA", 6000, 18_000, seed=1)
    history = warpact.shrink(start, 4000, (0.5, -2), neighbours=True, seed=1)
    estimates = warpact.dynamics(history).rules.set_index("term")["estimate"]
    assert estimates.to_dict() == pytest.approx(
        {"alpha": 0.5, "beta": -2, "adjacent": float("inf")}, abs=0.2
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 1}, "at least 2 are left"),
        ({"kinds": [0, 1, 0, 1]}, "of one kind merge, at least 4"),
        ({"rule": (6, 0)}, "from -5 to 5"),
        ({"closure": 0.5}, "no closure"),
    ],
)
def test_what_cannot_be_done(options, message):
    with pytest.raises(warpact.WarpactError, match=message):
        warpact.shrink([(0, 1), (2, 3)], **{"n": 3} | options, neighbours=True, seed=1)


def test_the_command_keeps_the_columns_of_the_edges_that_stay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.csv").write_text("source,target,both\na,b,ab\nb,c,bc\nc,a,ac\n")
    main(["shrink", "g.csv", "-n", "2", "--neighbours", "-o", "out.csv", "--merges", "merges.csv"])
    [merge] = pd.read_csv("merges.csv").itertuples()
    gone = "".join(sorted(merge.first + merge.second))
    assert set(pd.read_csv("out.csv")["both"]) == {"ab", "bc", "ac"} - {gone}
