"""Every shape of record gives the same events, and one that is in doubt gets a question."""

import json
import shlex
from itertools import combinations, pairwise
from pathlib import Path

import networkx
import numpy as np
import pandas as pd
import pytest
import records
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import warpact
from warpact.cli.main import main
from warpact.evolution.events import Event
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.io.options import ReadingOptions

SAMPLES = Path(__file__).parents[2] / "data/inputs/records"
EXPECTED = pd.read_csv(SAMPLES / "expected.csv", dtype=str).fillna("")
# What each question must name, and the arguments that then settle it.
QUESTIONS = {
    "two_times.csv": ("'day' or 'sent_at'", "--time sent_at"),
    "panel_years.csv": ("--snapshots", "--snapshots"),
    "spells.csv --time start": ("--time start --end end", "--end end"),
    "removals.csv": ("--removals increment=-1", "--removals increment=-1"),
    "two_kinds.csv --columns user,movie": ("bipartite", None),
    "renumbered/0.txt renumbered/1.txt": ("probably places", None),
    "ring.csv --merges merges_misspelt.csv": ("letter case", None),
}


def run(arguments, capsys):
    """Whether the command failed, what it printed, and its message."""
    try:
        main(["dynamics", *shlex.split(arguments)])
    except SystemExit as stop:
        return True, "", stop.code
    return False, capsys.readouterr().out, ""


@pytest.mark.parametrize("sample", list(EXPECTED.itertuples()), ids=list(EXPECTED["arguments"]))
def test_the_samples_read_as_their_list_says(sample, monkeypatch, capsys):
    monkeypatch.chdir(SAMPLES)
    arguments = sample.arguments
    if arguments in QUESTIONS:
        cause, answer = QUESTIONS[arguments]
        failed, _, message = run(arguments, capsys)
        assert "ask" in sample.answer
        assert failed
        assert cause in message
        if not sample.n:
            return
        arguments += f" {answer}"
    failed, printed, message = run(f"{arguments} --json", capsys)
    assert not failed, message
    found = json.loads(printed)
    last = found["periods"][-1]
    assert [last["n"], last["m"]] == [int(sample.n), int(sample.m)]
    assert found["totals"]["merges"] == int(sample.merges)
    assert str(last["time"]).startswith(sample.last_time)
    assert sample.last_time in " ".join(found["notes"])


# One history in every shape.

PAIRS = list(combinations(["ash", "birch", "cedar", "elm", "fir", "oak"], 2))
CLOCKS = [
    [str(year) for year in range(1998, 2004)],
    ["0.5", "0.6", "0.7", "0.8", "0.9", "1"],
    ["2019-11", "2019-12", "2020-01", "2020-02", "2020-03", "2020-04"],
    ["20200227", "20200228", "20200229", "20200301", "20200302", "20200303"],
]
# The same ring holds every node at every time, so that no snapshot is partial.
RING = list(pairwise(["ash", "birch", "cedar", "elm", "fir", "oak"]))
VISITORS = [(visitor, "ash") for visitor in ("pine", "yew")] + [("pine", "yew")]
HISTORIES = st.lists(st.sets(st.sampled_from(PAIRS + VISITORS)), min_size=3, max_size=6)


def literal_events(states):
    """From the networks alone, by the place of each."""
    nodes = [{node for pair in state for node in pair} for state in states]
    events = set()
    for place, state in enumerate(states):
        before = states[place - 1] if place else set()
        ever = set().union(*states[:place])
        for pair in state - before:
            events.add((place, "RETURN" if pair in ever else "LINK", *sorted(pair)))
        events |= {(place, "UNLINK", *sorted(pair)) for pair in before - state}
        events |= {(place, "ARRIVAL", x) for x in nodes[place] - set().union(*nodes[:place])}
        if place:
            gone = nodes[place - 1] - set().union(*nodes[place:])
            events |= {(place, "DEPARTURE", node) for node in gone}
    return events


def events_by_place(record, clock):
    events = set()
    for row in record.events.itertuples():
        names = [record.names[node] for node in (row.node, row.other) if node >= 0]
        events.add((clock.get_loc(record.times[row.step]), Event(row.event).name, *names))
    return events


def spells_of(states, times):
    for pair in set().union(*states):
        is_there = [False, *(pair in state for state in states), False]
        changes = [
            place for place in range(len(states) + 1) if is_there[place] != is_there[place + 1]
        ]
        for begin, end in zip(changes[::2], changes[1::2], strict=True):
            gone = times[end] if end < len(times) else ""
            yield *pair, times[begin], times[end - 1], gone


def as_gexf(spells):
    nodes = "".join(f'<node id="{name}"/>' for name in {*spells["source"], *spells["target"]})
    edges = ""
    for (source, target), own in spells.groupby(["source", "target"]):
        listed = "".join(f'<spell start="{x.start}" end="{x.end}"/>' for x in own.itertuples())
        edges += f'<edge source="{source}" target="{target}"><spells>{listed}</spells></edge>'
    return (
        f'<gexf><graph mode="dynamic"><nodes>{nodes}</nodes><edges>{edges}</edges></graph></gexf>'
    )


@pytest.mark.slow
@settings(max_examples=20)
@given(HISTORIES, st.sampled_from(CLOCKS), st.randoms(use_true_random=False))
def test_one_history_in_every_shape(tmp_path_factory, drawn, times, random):
    states = [state | set(RING) for state in drawn]
    # A stream needs a removal, and its clock ends with its last change.
    assume(any(before - after for before, after in pairwise(states)))
    assume(states[-1] != states[-2])
    times = times[: len(states)]
    folder = tmp_path_factory.mktemp("shapes")

    def saved(name, table):
        (folder / name).parent.mkdir(exist_ok=True)
        table.sample(frac=1, random_state=random.randrange(100)).to_csv(folder / name, index=False)
        return folder / name

    rows = [
        (*pair, time) for state, time in zip(states, times, strict=True) for pair in sorted(state)
    ]
    panel = pd.DataFrame(rows, columns=["source", "target", "time"])
    for time, table in panel.groupby("time"):
        saved(f"maps/map_{time}.csv", table.drop(columns="time"))
    spells = pd.DataFrame(
        sorted(spells_of(states, times)), columns=["source", "target", "start", "end", "gone"]
    )
    additions = spells[["source", "target"]].assign(time=spells["start"], change="add")
    removals = spells[["target", "source"]].set_axis(["source", "target"], axis=1)
    removals = removals.assign(time=spells["gone"], change="remove")[spells["gone"] != ""]
    spells = spells.drop(columns="gone")
    (folder / "spells.gexf").write_text(as_gexf(spells))

    shapes = {
        "folder": (folder / "maps", {}),
        "panel": (saved("panel.csv", panel), {"snapshots": True}),
        "groupby": (panel.groupby("time"), {}),
        "graphs": ({t: networkx.Graph(list(x)) for t, x in zip(times, states, strict=True)}, {}),
        "spells": (saved("spells.csv", spells), {"time": "start", "end": "end"}),
        "gexf": (folder / "spells.gexf", {}),
        "stream": (
            saved("stream.csv", pd.concat([additions, removals])),
            {"removals": "change=remove"},
        ),
        "window": (
            panel,
            {"window": ["1", "0.1", "1mo", "1d"][[c[0] for c in CLOCKS].index(times[0])]},
        ),
    }
    clock = read_record(folder / "maps", RecordOptions(), ReadingOptions()).times
    for name, (source, options) in shapes.items():
        record = read_record(source, RecordOptions(**options), ReadingOptions())
        assert events_by_place(record, clock) == literal_events(states), name


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers(0, 10**6), st.booleans())
def test_merges_and_renamings_give_the_same_networks_with_any_record(seed, as_panel):
    """The start alone is contracted by us, and the later snapshots by networkx."""
    rng = np.random.default_rng(seed)
    graph = networkx.relabel_nodes(networkx.gnm_random_graph(14, 40, seed=seed), "u{}".format)
    snapshots = {0: graph.copy()}
    rows = []
    for time in range(1, 5):
        olds = rng.choice(sorted(graph), rng.integers(1, 4), replace=False).tolist()
        successor = rng.choice([f"new{time}", *sorted(set(graph) - set(olds))[:2]]).item()
        graph.add_node(successor)
        for old in olds:
            records.contract(graph, old, successor)
            rows.append((time, old, successor))
        snapshots[time] = graph.copy()
    merges = pd.DataFrame(rows, columns=["year", "old", "new"])
    assume(min(degree for own in snapshots.values() for _, degree in own.degree) > 0)

    alone = warpact.dynamics(snapshots[0], merges=merges)
    if as_panel:
        panel = [(*edge, time) for time, own in snapshots.items() for edge in own.edges]
        seen = warpact.dynamics(panel, snapshots=True, merges=merges)
    else:
        seen = warpact.dynamics(snapshots, merges=merges)
    sizes = [[len(own), own.size()] for own in list(snapshots.values())[1:]]
    assert alone.periods[["n", "m"]].to_numpy().tolist() == sizes
    pd.testing.assert_frame_equal(seen.periods, alone.periods)


def test_the_table_that_shrink_writes_gives_its_history(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warpact.write(warpact.generate("KR", 150, 700, seed=1), "start.csv")
    main(shlex.split("shrink start.csv --nodes 90 --seed 1 -o end.csv --merges merges.csv"))
    history = warpact.shrink(warpact.read("start.csv", multigraph=True), 90, seed=1)
    found = warpact.dynamics("start.csv", merges="merges.csv")
    assert found.periods["m"].iloc[-1] == 700
    pd.testing.assert_frame_equal(found.rules, warpact.dynamics(history).rules)


# Questions.


@pytest.fixture(scope="module")
def contacts():
    """Contacts last for some slots of 20 seconds, and carry a label of two values."""
    rng = np.random.default_rng(1)
    rows = []
    for _ in range(600):
        u, v = rng.choice(60, 2, replace=False)
        begin = rng.integers(1500)
        label = rng.choice(["in", "out"])
        rows += [(f"p{u}", f"p{v}", 20 * (begin + x), label) for x in range(rng.integers(1, 9))]
    return pd.DataFrame(rows, columns=["source", "target", "time", "place"])


def test_an_ordinary_log_needs_no_option(contacts):
    assert warpact.dynamics(contacts).kind == "log"
    signs = np.random.default_rng(1).choice([-1, 1], len(contacts), p=[0.05, 0.95])
    assert warpact.dynamics(contacts.assign(sign=signs, usd=10**9 + signs)).kind == "log"


def test_messages_that_are_dated_by_the_week_are_no_panel():
    rng = np.random.default_rng(1)
    senders, recipients = (rng.random((2, 3000)) ** 2 * 20).astype(int)
    table = pd.DataFrame({"from": senders, "to": recipients, "week": np.arange(3000) // 300})
    assert warpact.dynamics(table).kind == "log"
    with pytest.raises(warpact.WarpactError, match="--snapshots"):
        warpact.dynamics(table.drop_duplicates())


def test_several_doubts_are_one_question():
    table = pd.read_csv(SAMPLES / "spells.csv")
    with pytest.raises(warpact.WarpactError, match=r"(?s)several.*'start' or 'end'.*--end end"):
        warpact.dynamics(table)


@pytest.mark.parametrize("options", [{}, {"window": 5}, {"snapshots": False}])
def test_an_end_or_a_removal_is_never_passed_over(options):
    spells = pd.read_csv(SAMPLES / "spells.csv")
    for table in (spells, spells.rename(columns={"end": "x"}), spells.fillna("ongoing")):
        with pytest.raises(warpact.WarpactError, match="--no-end"):
            warpact.dynamics(table, time="start", **options)
    with pytest.raises(warpact.WarpactError, match="--no-removals"):
        warpact.dynamics(SAMPLES / "removals.csv", **options)


def test_the_user_may_say_that_there_is_none():
    assert (
        warpact.dynamics(SAMPLES / "spells.csv", time="start", end=False).periods["m"].max() == 21
    )
    assert warpact.dynamics(SAMPLES / "removals.csv", removals=False).totals["links_removed"] == 0


def test_a_pair_that_is_first_removed_was_there_from_the_start():
    rows = [("a", "b", 1, "add"), ("b", "c", 2, "delete"), ("a", "c", 3, "add")]
    table = pd.DataFrame(rows, columns=["source", "target", "time", "action"])
    found = warpact.dynamics(table, removals="action=delete")
    assert [found.start["m"], *found.periods["m"]] == [2, 1, 2]


def test_intervals_are_not_read(tmp_path):
    file = tmp_path / "gephi.csv"
    file.write_text('Source,Target,timeset\na,b,"<[2000, 2005]>"\nb,c,"<[2001, 2002]>"\n')
    with pytest.raises(warpact.WarpactError, match="is not read"):
        warpact.dynamics(file)


@pytest.mark.parametrize(
    ("names", "span"),
    [
        (["t1", "t2", "t10"], "from 1 to 10"),
        (["w_01", "w_02", "w_10"], "from 1 to 10"),
        (["g_2019-12-05", "g_2020-01-05", "g_2020-02-05"], "from 2019-12-05 to 2020-02-05"),
        (["2020_01_05", "2020_02_05", "2020_03_05"], "from 2020-01-05 to 2020-03-05"),
        (["30.12.2019", "05.01.2020", "02.02.2020"], "from 2019-12-30 to 2020-02-02"),
        (["2019_December", "2020_April", "2020_August"], "from 2019-12 to 2020-08"),
        (["2020-01-05T09", "2020-01-05T10", "2020-01-06T07"], "09:00 to 2020-01-06 07:00"),
        (["1990/v2_1990", "1995/v2_1995", "2000/v2_2000"], "from 1990 to 2000"),
    ],
)
def test_a_folder_is_put_in_the_order_of_its_paths(tmp_path, names, span):
    for size, name in enumerate(names, start=3):
        file = tmp_path / f"{name}.csv"
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"hub,leaf{leaf}\n" for leaf in range(size)))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    found = warpact.dynamics(tmp_path)
    assert found.periods["m"].tolist() == [4, 5]
    assert span in found.notes[0]
