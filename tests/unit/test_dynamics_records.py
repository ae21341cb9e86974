"""What `dynamics` makes of each kind of record, what it refuses, and what it writes."""

import json
import subprocess
import sys

import networkx
import numpy as np
import pandas as pd
import pytest

import warpact

SQUARE = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]


def log(*rows):
    return pd.DataFrame(rows, columns=["source", "target", "time"])


def merges(*rows):
    return pd.DataFrame(rows, columns=["time", "node", "into"])


def totals(found):
    return list(found.totals.values())


def ring(n=60):
    return networkx.relabel_nodes(networkx.circulant_graph(n, [1, 2]), str)


@pytest.fixture(scope="module")
def messages():
    rng = np.random.default_rng(1)
    ends = (rng.random((500, 2)) ** 2 * (10 + np.arange(500)[:, None] / 3)).astype(int)
    table = pd.DataFrame(ends, columns=["source", "target"]).map("n{}".format)
    return table.assign(time=np.arange(500) // 5).query("source != target")


def test_a_log_counts_each_pair_once():
    found = warpact.dynamics(log(("a", "b", 3), ("b", "a", 1), ("b", "c", 2), ("c", "b", 3)))
    assert totals(found) == [3, 0, 0, 2, 0]
    assert found.periods[["n", "m", "active"]].to_numpy().tolist() == [
        [2, 1, 2],
        [3, 2, 2],
        [3, 2, 3],
    ]
    assert found.rules.empty
    assert "too few" in found.verdict
    assert "cannot show shrinking" in found.verdict


@pytest.mark.parametrize("window", [1, 7])
def test_a_window_gives_the_network_of_the_recent_rows(messages, window):
    found = warpact.dynamics(messages, window=window)
    spans = messages.melt("time").groupby("value")["time"].agg(["min", "max"])
    for period in found.periods.itertuples():
        recent = messages[messages["time"].between(period.time - window + 1, period.time)]
        assert period.m == networkx.from_pandas_edgelist(recent).number_of_edges()
        assert period.n == np.sum(
            (spans["min"] <= period.time) & (period.time < spans["max"] + window)
        )
    assert ("departure" in found.unfitted) == (window > 1)


def test_neither_the_order_of_rows_nor_the_form_of_times_matters(messages):
    expected = warpact.dynamics(messages, window=7)
    shuffled = messages.sample(frac=1, random_state=1).rename(
        columns={"source": "target", "target": "source"}
    )
    seconds = shuffled["time"] * 86400 + 10**9
    for times in (seconds, pd.to_datetime(seconds, unit="s").astype(str)):
        found = warpact.dynamics(shuffled.assign(time=times), window="1w")
        pd.testing.assert_frame_equal(found.rules, expected.rules)
        assert found.totals == expected.totals


def test_decimal_times_lapse_as_whole_ones_do(messages):
    found = warpact.dynamics(messages.assign(time=messages["time"] / 10), window=0.1)
    pd.testing.assert_frame_equal(found.rules, warpact.dynamics(messages, window=1).rules)


def test_the_number_of_the_time_column_settles_the_ends(tmp_path):
    table = pd.DataFrame(np.random.default_rng(1).integers(50, size=(200, 3)))
    table.to_csv(file := tmp_path / "log.txt", sep=" ", header=False, index=False)
    pairs = {frozenset(pair) for pair in zip(table[1], table[2], strict=True) if pair[0] != pair[1]}
    assert warpact.dynamics(file, time=1).totals["links_added"] == len(pairs)


def test_an_absence_is_no_departure_and_a_partial_snapshot_is_passed_over():
    whole = ring()
    without = [whole.subgraph(set(whole) - gone) for gone in ({"7"}, set(list(whole)[9:]), {"30"})]
    found = warpact.dynamics({2003: without[1], 2001: whole, 2002: without[0], 2004: without[2]})
    assert totals(found) == [0, 1, 0, 0, 4]
    assert found.periods["time"].tolist() == [2002, 2004]
    assert "2003 (9 nodes)" in found.verdict


def test_a_lasting_collapse_is_not_called_partial():
    part = ring().subgraph(map(str, range(9)))
    assert warpact.dynamics([ring(), part, part]).totals["departures"] == 51


def test_a_merge_and_a_renaming_between_snapshots():
    after = networkx.relabel_nodes(ring(), {"10": "30", "45": "new"})
    found = warpact.dynamics([ring(), after, after])
    assert totals(found) == [0, 0, 1, 0, 0]
    [merge] = found.merges.itertuples()
    assert (merge.time, merge.node, merge.into, merge.inferred) == (1, "10", "30", True)
    assert (merge.inherited, merge.inheritable) == (4, 4)
    assert "renamed" in found.notes[0]


def test_two_nodes_that_take_a_new_name_together_have_merged():
    found = warpact.dynamics([ring(), networkx.relabel_nodes(ring(), {"10": "x", "30": "x"})])
    assert totals(found) == [0, 0, 1, 0, 0]
    assert found.merges["into"].tolist() == ["x"]


@pytest.mark.parametrize(("multigraph", "m"), [(False, [2, 1]), (True, [4, 2])])
def test_recorded_merges(multigraph, m):
    table = merges((2, "b", "x"), (1, "a", "c"), (1, "c", "c"), (2, "c", "x"))
    found = warpact.dynamics(SQUARE, merges=table, multigraph=multigraph)
    assert found.periods[["n", "m"]].to_numpy().T.tolist() == [[3, 2], m]
    assert totals(found) == [0, 0, 2, 0, 4 - m[-1]]


def test_a_table_of_merges_may_spell_names_as_files_do():
    start = [("Zo\u00eb", "b"), ("b", "7"), ("7", "d")]
    found = warpact.dynamics(start, merges=merges((1, "Zoe\u0308", 7), (2, " d ", "b")))
    assert found.merges[["node", "into"]].to_numpy().tolist() == [["Zo\u00eb", "7"], ["d", "b"]]


def test_a_history_is_its_start_and_its_merges():
    history = warpact.shrink(warpact.generate("BA", 80, 160, seed=1), 50, seed=2)
    found = warpact.dynamics(history)
    assert totals(found) == [0, 0, 30, 0, 0]
    again = warpact.dynamics(history.start, merges=found.merges[::-1], multigraph=True)
    pd.testing.assert_frame_equal(again.rules, found.rules)


@pytest.mark.parametrize(
    ("record", "settings", "message"),
    [
        (log(("a", "b", 1), ("b", "c", 1)), {}, "same time"),
        (log(("a", "b", 1), ("b", "c", None)), {}, "1 of the 2 rows have no time"),
        (log(("a", "b", 1), ("b", "c", 2)), {"window": "90d"}, "plain numbers"),
        (log(("a", "b", "2020-01-01"), ("b", "c", "2020-02-01")), {"window": 9}, "such as 2w"),
        (log(("a", "b", "2020-01-01"), ("b", "c", "2020-02-01")), {"window": "3m"}, "such as 2w"),
        (log(("a", "b", 1), ("b", "c", 2)).rename(columns={"time": "weight"}), {}, "--time"),
        (log(("a", "b", 1), ("b", "c", 2)), {"attribute": {"a": 1, "b": 0}}, "the node 'b'"),
        ([SQUARE], {}, "single snapshot"),
        ([SQUARE, [("x", "y")]], {}, "shares no node's name"),
        ([SQUARE, SQUARE], {"window": 3}, "time-stamped edges"),
        (["t1.txt", "t10.txt", "t2.txt"], {}, "t10 comes before t2"),
        (SQUARE, {"merges": merges((1, "z", "a"))}, "unknown node 'z'"),
        (SQUARE, {"merges": merges((1, "a", "z"))}, "unknown node 'z'"),
        (SQUARE, {"merges": merges((1, "a", "b"), (2, "a", "c"))}, "at time 2, the unknown"),
        (SQUARE, {"merges": merges((1, "a", "b"), (1, "a", "c"))}, "into both"),
        (SQUARE, {"merges": merges((1, "a", "b"), (1, "b", "a"))}, "into each other"),
        (SQUARE, {"merges": merges((1, "a", "a"))}, "no merge"),
    ],
)
def test_bad_input(record, settings, message):
    with pytest.raises(warpact.WarpactError, match=message):
        warpact.dynamics(record, **settings)


@pytest.mark.slow
def test_the_command(tmp_path, monkeypatch, messages):
    def run(*words):
        command = [sys.executable, "-m", "warpact", "dynamics", "<b>.csv", "-o", "out", *words]
        return subprocess.run(command, capture_output=True, text=True)

    monkeypatch.chdir(tmp_path)
    messages.assign(time=messages["time"] * 86400 + 10**9).to_csv("<b>.csv", index=False)
    printed = json.loads(run("--json").stdout, parse_constant=pytest.fail)
    assert printed["totals"]["links_added"] == networkx.from_pandas_edgelist(messages).size()
    assert printed["periods"][-1]["time"].startswith("2001-12-17")
    written = pd.read_csv("out/rules.csv")["estimate"].tolist()
    assert written == pytest.approx([row["estimate"] for row in printed["rules"]])
    page = (tmp_path / "out/report.html").read_text()
    assert page.count("data:image/png") == 3
    assert "<b>" not in page
    assert "is an input" in run("--merges", "out/merges.csv").stderr


@pytest.mark.slow
def test_names_stay_text_and_a_record_without_rules_has_a_page(tmp_path):
    found = warpact.dynamics([("=1+1", "<i>"), ("<i>", "c")], merges=merges((1, "=1+1", "<i>")))
    assert "<i>" not in warpact.write_report(found, tmp_path).read_text()
    assert "'=1+1" in (tmp_path / "merges.csv").read_text()
    assert "too few" in found._repr_html_()
