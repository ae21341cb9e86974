import csv
import random
import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import networkx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.stats import chisquare

import literal
from laws import LEVEL, p_of_same_law, shape
from runs import ROOT
from systems import needs_posix
from warpact import Network, UnreachableError, WarpactError, generate, read, shrink
from warpact.cli.main import main
from warpact.models import catalogue

SMALL = [(0, 1), (0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (4, 5), (6, 7)]
RULES = [*catalogue.RULES, (0.5, -0.5), lambda j, k: 1 / (1 + abs(j - k))]


@given(st.sampled_from(RULES), st.integers(35, 77), st.integers(0, 99))
def test_replaying_the_merges_gives_every_network_on_the_way(rule, n, seed):
    graph = networkx.les_miserables_graph()
    history = shrink(graph, n, rule, seed=seed)
    edges, holder = list(graph.edges), {name: name for name in graph}
    for merge in history.merges.itertuples():
        before, pair = history.at(n=merge.n), (merge.first, merge.second)
        assert list(map(tuple, before.names[before.edges])) == edges
        assert not literal.adjacent(edges, *pair)
        degrees = literal.degrees(edges)
        assert [degrees[node] for node in pair] == [merge.first_degree, merge.second_degree]
        assert merge.merged == max(reversed(pair), key=degrees.get)
        edges = [tuple(merge.merged if end in pair else end for end in edge) for edge in edges]
        holder = {name: merge.merged if node in pair else node for name, node in holder.items()}
    assert history.network.n == len(set(holder.values())) == n
    assert history.members == holder
    weights = [weight for *_, weight in graph.edges(data="weight")]
    assert history.table.to_numpy().tolist() == [
        [*e, w] for e, w in zip(edges, weights, strict=True)
    ]
    assert history.merges.equals(shrink(graph, n, rule, seed=seed).merges)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "preference", "kinds"),
    [
        ("KI", lambda j, k: j / k, None),
        ((-0.5, 0.5), lambda j, k: (j / k) ** 0.5, [0, 1, 1, 1, 0, 1, 0, 0]),
        (None, lambda j, k: j + 3 * (j == k), None),
        # Nearly all its weight is on pairs that cannot merge, so the others get listed.
        (None, lambda j, k: 1e6 if j == k == 4 else j, [0, 1, 1, 1, 0, 1, 0, 0]),
    ],
)
def test_a_pair_is_drawn_with_its_exact_chance(rule, preference, kinds):
    degrees, start = literal.degrees(SMALL), Network(8, SMALL)
    chances = {
        (u, v): preference(degrees[u], degrees[v])
        for u, v in permutations(range(8), 2)
        if not literal.adjacent(SMALL, u, v) and (kinds is None or kinds[u] == kinds[v])
    }
    histories = (shrink(start, 7, rule or preference, seed=s, kinds=kinds) for s in range(1500))
    seen = Counter((h.merges["first"][0], h.merges["second"][0]) for h in histories)
    assert set(seen) <= set(chances)
    expected = 1500 * np.array(list(chances.values())) / sum(chances.values())
    assert chisquare([seen[pair] for pair in chances], expected).pvalue > LEVEL


@pytest.mark.slow
def test_closure_from_a_network_has_the_literal_law():
    rng, start = random.Random(1), Network(8, SMALL)
    ours = (shrink(start, 6, (0.5, 0), seed=seed, closure=0.8) for seed in range(2000))
    once = (literal.merge_once(SMALL, 0.5, 0, 0.8, rng) for _ in range(2000))
    expected = Counter(shape(literal.merge_once(edges, 0.5, 0, 0.8, rng)) for edges in once)
    assert p_of_same_law(Counter(shape(h.network.edges.tolist()) for h in ours), expected) > LEVEL


def test_the_history_is_enough_to_estimate_the_exponents():
    """The sizes are such that few pairs are adjacent, so the likelihood leaves that out."""
    history = shrink(generate("BA", 2500, 4000, seed=1), 1500, (0.6, -0.4), seed=1)
    merges = history.merges
    counts = np.array([np.bincount(history.at(n).degrees, minlength=999)[1:] for n in merges["n"]])

    def estimate(degrees):
        def cost(exponent):
            totals = counts @ np.arange(1.0, 999) ** exponent[0]
            return np.sum(np.log(totals) - exponent[0] * np.log(degrees))

        return minimize(cost, [0]).x[0]

    estimates = [estimate(merges[f"{node}_degree"]) for node in ("first", "second")]
    assert estimates == pytest.approx([0.6, -0.4], abs=0.15)


@pytest.mark.parametrize("rule", RULES)
def test_a_two_mode_network_stays_one(rule):
    graph = networkx.davis_southern_women_graph()
    kinds = dict(graph.nodes(data="bipartite"))
    history = shrink(graph, 2, rule, seed=1, kinds=kinds)
    assert all(kinds[name] == kinds[holder] for name, holder in history.members.items())
    assert sorted(history.network.kinds) == [0, 1]
    assert shrink(history.start, 2, rule, seed=1).members == history.members


def test_isolated_nodes_stay():
    history = shrink(Network(6, [(1, 2), (3, 4)]), 4, "RR", seed=1)
    assert history.network.degrees.tolist() == [0, 2, 2, 0]
    assert (history.members[0], history.members[5]) == (0, 5)


def test_a_table_keeps_every_row_and_column(caplog):
    rows = ["ab+", "ba-", "bc+", "cc+", "cd-", "de+"]
    table = pd.DataFrame(map(list, rows), columns=["source", "target", "sign"], index=range(3, 9))
    history = shrink(table, 4, seed=1)
    expected = table.drop(index=6).replace(history.members).reset_index(drop=True)
    assert history.table.to_dict() == expected.to_dict()
    assert "dropped 1 self-loop" in caplog.text


@pytest.mark.parametrize(
    ("n", "options", "error", "message"),
    [
        (9, {}, UnreachableError, "has 8 nodes"),
        (1, {}, UnreachableError, "two ends of an edge"),
        (2, {}, UnreachableError, "stuck at 3"),
        (5, {"rule": lambda j, k: 0}, UnreachableError, "stuck at 8"),
        (5, {"kinds": range(8)}, UnreachableError, "at least 8 are left"),
        (5.5, {}, WarpactError, "whole number"),
        (5, {"rule": "KX"}, WarpactError, "unknown rule"),
        (5, {"rule": (2, 2)}, WarpactError, "from -1 to 1"),
        (5, {"rule": lambda j, k: j - k}, WarpactError, "gave -1 for the degrees 1 and 2"),
        (5, {"rule": lambda j, k: None}, WarpactError, "gave None"),
        (5, {"rule": max, "closure": 0.5}, WarpactError, "not a function"),
        (5, {"kinds": [0, 1]}, WarpactError, "each of the 8 nodes"),
        (5, {"kinds": {0: "a"}}, WarpactError, "no entry for the node 1"),
        (5, {"kinds": [None] * 8}, WarpactError, "missing value"),
    ],
)
def test_impossible_requests_name_their_cause(n, options, error, message):
    with pytest.raises(error, match=message):
        shrink(Network(8, SMALL), n, seed=1, **options)


@pytest.mark.parametrize("n", [5, 9])
def test_no_network_lies_outside_the_history(n):
    with pytest.raises(WarpactError, match=str(n)):
        shrink(Network(8, SMALL), 6, seed=1).at(n)


TIES = (
    "source,target,weight,layer\n=A1,=B1,2,work\n=B1,=A1,-1,home\n=B1,=C1,3,work\n=C1,=D1,4,home\n"
)


@pytest.fixture
def ties(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ties.csv").write_text(TIES)
    return Path("ties.csv")


def command(line):
    """0, or the error."""
    try:
        return main(["shrink", *line.split()]) or 0
    except SystemExit as stop:
        return stop.code


def test_the_command_keeps_every_row_and_writes_names_as_text(ties):
    assert command("ties.csv -n 3 --rule=-0.5,-1 --seed 2 -o out.csv --merges merges.csv") == 0
    history = shrink(pd.read_csv(ties), 3, (-0.5, -1), seed=2)
    written = read("out.csv", multigraph=True)
    assert written.names[written.edges].tolist() == history.table.iloc[:, :2].to_numpy().tolist()
    assert pd.read_csv("out.csv")[["weight", "layer"]].equals(pd.read_csv(ties).iloc[:, 2:])
    [merge] = csv.DictReader(Path("merges.csv").read_text().splitlines())
    assert merge["first"] == f"'{history.merges['first'][0]}"


def test_the_command_keeps_two_modes_apart(ties, capsys):
    Path("seen.txt").write_text("1 1\n1 2\n2 2\n3 1\n3 3\n")
    assert command("seen.txt --bipartite -n 2") == 0
    rows = [line for line in capsys.readouterr().out.splitlines() if not line.startswith("#")]
    assert (len(rows), len(set(rows))) == (5, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o ./ties.csv", "is an input"),
        ("-o out.csv --merges link.csv", "is an input"),
        ("-o out.csv --merges ./out.csv", "choose two files"),
        ("-o out.net", "cannot hold the column 'layer'"),
        ("-o out.csv --merges absent/merges.csv", "cannot write absent/merges.csv"),
        ("-o out.csv --merges merges.txt", "a .csv file"),
        ("-o out.csv --rule 1,0,1", "a pair"),
    ],
)
@needs_posix
def test_a_refused_command_writes_nothing(ties, options, message):
    Path("link.csv").symlink_to(ties)
    assert message in command(f"ties.csv -n 3 {options}")
    assert sorted(file.name for file in Path().iterdir()) == ["link.csv", "ties.csv"]
    assert ties.read_text() == TIES


@pytest.mark.slow
def test_the_docs_page_runs_and_quotes_its_own_output(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/models.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})
    assert f"```text\n{capsys.readouterr().out}```" in page
    [line] = re.findall(r"```sh\nwarpact shrink (.*)", page)
    assert command(line) == 0
