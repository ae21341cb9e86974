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
    """All but the links that returned."""
    return list(found.totals.values())[:-1]


def ring(n=60):
    return networkx.relabel_nodes(networkx.circulant_graph(n, [1, 2]), str)


@pytest.fixture(scope="module")
def messages():
    rng = np.random.default_rng(1)
    ends = (rng.random((500, 2)) ** 2 * (10 + np.arange(500)[:, None] / 3)).astype(int)
    table = pd.DataFrame(ends, columns=["source", "target"]).map("n{}".format)
    return table.assign(time=np.arange(500) // 5).query("source != target")


def test_a_log_counts_each_pair_once():
    found = warpact.dynamics(
        log(("a", "b", 3), ("b", "a", 1), ("b", "c", 2), ("c", "b", 3)), snapshots=False
    )
    assert totals(found) == [3, 0, 0, 2, 0]
    assert found.periods[["n", "m", "active"]].to_numpy().tolist() == [
        [2, 1, 2],
        [3, 2, 2],
        [3, 2, 3],
    ]
    assert found.rules.empty
    assert "too few of them" in found.verdict
    assert "only accumulates" in found.verdict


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
    assert ("one by one" in found.unfitted.get("departure", "")) == (window > 1)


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


def test_an_absence_is_no_departure_and_a_partial_snapshot_is_kept_and_named():
    whole = ring()
    without = [whole.subgraph(set(whole) - gone) for gone in ({"7"}, set(list(whole)[9:]), {"30"})]
    found = warpact.dynamics({2003: without[1], 2001: whole, 2002: without[0], 2004: without[2]})
    assert (found.totals["arrivals"], found.totals["departures"]) == (0, 1)
    assert found.periods["m"].tolist() == [116, 15, 116]
    assert found.periods[["time", "n", "active"]].to_numpy().tolist() == [
        [2002, 60, 59],
        [2003, 59, 9],
        [2004, 59, 59],
    ]
    assert "2003 (9 nodes)" in found.verdict


def test_a_split_unit_leaves_and_its_successors_arrive():
    after = [("a", "b"), ("b", "c1"), ("c1", "c2"), ("c2", "d"), ("d", "a")]
    table = merges((5, "c", "c1"), (5, "c", "c2"))
    found = warpact.dynamics({0: SQUARE, 10: after}, merges=table)
    assert totals(found) == [2, 1, 0, 3, 2]
    assert found.merges["change"].tolist() == ["split", "split"]
    assert not found.unfitted  # None of its events was a choice.


def test_units_with_no_edge_are_nodes():
    table = merges((1, "isle", "x"), (1, "a", "x"), (2, "y", "z"), (2, "b", "x"), (2, "c", "x"))
    found = warpact.dynamics(SQUARE, merges=table)
    assert [found.start["n"], *found.periods["n"]] == [6, 5, 3]
    assert "2 nodes with no edge" in found.notes[-1]


def test_a_successor_that_is_left_with_no_edge_stays():
    before = [*SQUARE, ("north", "south")]
    table = merges((1, "north", "isle"), (1, "south", "isle"))
    found = warpact.dynamics([before, SQUARE, SQUARE], merges=table)
    assert totals(found) == [0, 0, 1, 0, 1]


def test_a_log_with_merges():
    rows = log(("a", "b", 1), ("c", "d", 2), ("x", "e", 4), ("x", "b", 5), ("a", "e", 6))
    found = warpact.dynamics(rows, merges=merges((3, "a", "x"), (3, "c", "x")))
    assert found.periods[["n", "m"]].to_numpy().T.tolist() == [
        [2, 4, 3, 4, 4, 5],
        [1, 2, 2, 3, 3, 4],
    ]
    assert "goes on to use 1 name" in found.notes[-1]


def test_merges_name_snapshots_that_have_no_times_and_skip_what_is_outside_the_record():
    after = [("b", "c"), ("c", "d"), ("d", "b")]
    found = warpact.dynamics({"old": SQUARE, "new": after}, merges=merges(("new", "a", "b")))
    assert found.merges["time"].tolist() == ["new"]
    table = merges((1980, "z", "a"), (1995, "a", "b"), (2020, "c", "d"))
    found = warpact.dynamics({1990: SQUARE, 2000: after}, merges=table)
    assert totals(found) == [0, 0, 1, 0, 1]
    assert "Left out 2 rows" in found.notes[-1]


def test_names_are_matched_over_all_inputs(tmp_path):
    (tmp_path / "1.csv").write_text("source,target\n007,012\n012,100\n100,007\n")
    (tmp_path / "2.csv").write_text("source,target\n7,12\n12,100\n100,7\n")
    assert not any(warpact.dynamics(tmp_path).totals.values())
    found = warpact.dynamics(tmp_path / "1.csv", merges=merges((1, 7, 12)))
    assert found.merges[["node", "into"]].to_numpy().tolist() == [["007", "012"]]
    # One snapshot has both spellings, so they are two nodes.
    both = [("7", "007"), ("7", "x"), ("Bern", "bern")]
    assert warpact.dynamics([both, both[1:]]).totals["departures"] == 1


def test_a_recorded_renaming_settles_a_doubt_about_letter_case():
    after = [("A", "b"), *SQUARE[1:3], ("d", "A")]
    assert not any(warpact.dynamics([SQUARE, after], merges=merges((1, "a", "A"))).totals.values())


@pytest.mark.parametrize(
    "headings", ["year,old,new", "date,from,to", "year,swallowed,by", None], ids=str
)
def test_other_headings_of_merges(tmp_path, headings):
    file = tmp_path / "changes.csv"
    file.write_text(f"{headings or ''}\n2001,a,b\n2002,c,b\n".lstrip())
    assert warpact.dynamics(SQUARE, merges=file).merges["node"].tolist() == ["a", "c"]


def test_a_successor_may_come_first():
    table = pd.DataFrame({"new_name": ["b"], "old_name": ["a"], "date": ["2001-03-01"]})
    assert warpact.dynamics(SQUARE, merges=table).merges["node"].tolist() == ["a"]


def test_hourly_times_show_their_hours():
    rows = log(("a", "b", "2020-03-01 09:00"), ("b", "c", "2020-03-01 17:00"))
    assert "From 2020-03-01 09:00 to 2020-03-01 17:00" in warpact.dynamics(rows).verdict


@pytest.mark.parametrize(
    ("window", "m"), [("1y", 3), ("1mo", 1), ("1.5 years", 4), ("2 months", 2)]
)
def test_windows_of_months_and_years(window, m):
    days = ["2019-02-28", "2019-03-01", "2020-01-29", "2020-02-29"]
    rows = [(*pair, day) for pair, day in zip(SQUARE, days, strict=True)]
    assert warpact.dynamics(rows, window=window).periods["m"].iloc[-1] == m


def test_options_apply_to_a_graph(messages):
    graph = networkx.from_pandas_edgelist(
        messages, edge_attr="time", create_using=networkx.MultiGraph
    )
    expected = warpact.dynamics(messages[messages["time"] < 50]).totals
    assert warpact.dynamics(graph, where="time<50").totals == expected
    assert warpact.dynamics(list(graph.edges(data=True)), where="time<50").totals == expected
    with pytest.raises(warpact.WarpactError, match="windw"):
        warpact.dynamics(graph, windw=3)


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
    pd.testing.assert_frame_equal(
        warpact.dynamics(history.start, merges=history.merges).rules, found.rules
    )
    again = warpact.dynamics(history.start, merges=found.merges[::-1], multigraph=True)
    pd.testing.assert_frame_equal(again.rules, found.rules)


@pytest.mark.parametrize(
    ("record", "settings", "message"),
    [
        (log(("a", "b", 1), ("b", "c", 1)), {}, "same time"),
        (log(("a", "b", 1), ("b", "c", None)), {}, "has no time.*--where"),
        (log(("a", "b", 1), ("b", "c", 2)), {"window": "90d"}, "plain numbers"),
        (log(("a", "b", "2020-01-01"), ("b", "c", "2020-02-01")), {"window": 9}, "such as 1y"),
        (log(("a", "b", "2020-01-01"), ("b", "c", "2020-02-01")), {"window": "3m"}, "such as 1y"),
        (log(("a", "b", 1), ("b", "c", 2)).rename(columns={"time": "weight"}), {}, "--time"),
        (log(("a", "b", 1), ("b", "c", 2)), {"attribute": {"a": 1, "b": 0}}, "the node 'b'"),
        ([SQUARE], {}, "single snapshot"),
        ([SQUARE, [("x", "y")]], {}, "shares no node's name"),
        ([SQUARE, SQUARE], {"window": 3}, "time-stamped edges"),
        (["2020q1.txt", "2020q10.txt", "2021q2.txt", "2021q20.txt", "2021q3.txt"], {}, "q20 comes"),
        (["apr.txt", "feb.txt", "jan.txt"], {}, "apr comes before jan"),
        (["v1.10.txt", "v1.9.txt"], {}, "v1.10 comes before v1.9"),
        (["n3000.txt", "n2000.txt", "n1000.txt"], {}, "n2000.txt is listed after n3000.txt"),
        (["t01.txt", "t1.txt"], {}, "the same time"),
        ([SQUARE, [("A", "b")]], {}, "letter case"),
        (SQUARE, {}, "it has no times"),
        (log(("a", "b", "2020-01-01"), ("b", "c", "9999-12-31")), {}, "an unknown one"),
        (log(("a", "b", 2), ("b", "c", 3)).assign(end=[1, 4]), {"end": "end"}, "before it starts"),
        (log(("a", "b", 1), ("b", "c", 2)), {"window": 1, "snapshots": True}, "choose one"),
        (log(("a", "b", 1), ("b", "c", 2)), {"removals": "time=3"}, "no row meets"),
        (SQUARE, {"merges": merges((1, "y", "z"))}, "are in no edge"),
        (SQUARE, {"merges": merges((1, "a", "b"), (2, "a", "c"))}, "at time 2, 'a' is gone"),
        (SQUARE, {"merges": merges((1, "a", "b"), (1, "a", "c"))}, "Give later snapshots"),
        (SQUARE, {"merges": merges((1, "a", "b"), (1, "b", "a"))}, "into each other"),
        (SQUARE, {"merges": merges((1, "a", "a"))}, "no merge"),
        (SQUARE, {"merges": merges((1, "a", None), (2, "b", "c"))}, "has no name"),
        (SQUARE, {"merges": merges((1, "a", "#N/A"))}, "spreadsheet's error"),
        ([SQUARE, SQUARE], {"merges": merges((1, "a", "b"))}, "still has it"),
        ([SQUARE, SQUARE], {"merges": merges(("2020-01-01", "a", "b"))}, "same kind"),
        ([SQUARE, SQUARE], {"merges": merges((7, "a", "b"))}, "within the record"),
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
    assert page.count("read as Unix times in seconds") == 1
    assert "is an input" in run("--merges", "out/merges.csv").stderr


@pytest.mark.slow
def test_names_stay_text_and_a_record_without_rules_has_a_page(tmp_path):
    found = warpact.dynamics([("=1+1", "<i>"), ("<i>", "c")], merges=merges((1, "=1+1", "<i>")))
    assert "<i>" not in warpact.write_report(found, tmp_path).read_text()
    assert "'=1+1" in (tmp_path / "merges.csv").read_text()
    assert "too few" in found._repr_html_()
