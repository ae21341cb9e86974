"""`dynamics` says only what a record supports: simulated records, of which some are placebos."""

import re
import tracemalloc

import networkx
import numpy as np
import pandas as pd
import pytest
import records

import warpact
from warpact.evolution import choices, takeovers


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def rule_of(record, event, term="alpha_alone"):
    return warpact.dynamics(record).rules.set_index(["event", "term"]).loc[(event, term)]


def assert_no_merge_is_claimed(found, departures):
    assert found.totals["merges"] == 0
    assert found.totals["departures"] == departures
    assert found.merges.empty
    assert "merge" not in set(found.rules["event"])
    assert "best predicts" not in found.verdict
    assert "cannot tell a merge from a departure" in found.verdict


@pytest.fixture(scope="module")
def shrinking_map():
    rng = np.random.default_rng(1)
    pick = records.neighbours_by_power(0, -2, rng)
    return records.merging(records.planar_map(600, rng), pick, count=400, per_snapshot=100)


def test_snapshots_of_real_merges_show_only_departures(shrinking_map):
    snapshots, _ = shrinking_map
    assert_no_merge_is_claimed(warpact.dynamics(snapshots), departures=400)


def test_with_the_merges_on_record_their_rule_is_found(shrinking_map):
    snapshots, merges = shrinking_map
    found = warpact.dynamics(snapshots, merges=merges)
    assert (found.totals["merges"], found.totals["departures"]) == (400, 0)
    assert found.totals["links_added"] == 0
    estimates = found.rules.set_index("term")["estimate"]
    assert estimates.tolist() == pytest.approx([0, -2, np.inf], abs=0.4)
    pd.testing.assert_frame_equal(found.rules, warpact.dynamics(snapshots[0], merges=merges).rules)


def test_merged_units_with_new_ids_are_departures_and_arrivals(shrinking_map):
    snapshots, merges = shrinking_map
    successors = set(merges["into"].head(100)) & set(snapshots[100])
    after = networkx.relabel_nodes(
        snapshots[100], {successor: successor + 1000 for successor in successors}
    )
    found = warpact.dynamics([snapshots[0], after])
    assert_no_merge_is_claimed(found, departures=100 + len(successors))
    assert found.totals["arrivals"] == len(successors)


def test_orphans_that_move_next_door_are_no_merges(rng):
    found = warpact.dynamics(records.orphans_move_next_door(1000, 10, rng))
    assert_no_merge_is_claimed(found, departures=200)


def test_unobserved_edges_make_no_factor_for_neighbours(rng):
    start = networkx.gnm_random_graph(400, 6000, seed=1)
    snapshots, merges = records.merging(start, records.any_two(rng), count=200, per_snapshot=20)
    seen = {t: records.with_edges_unobserved(graph, 0.05, rng) for t, graph in snapshots.items()}
    assert_no_merge_is_claimed(warpact.dynamics(seen), departures=200)
    factor = warpact.dynamics(seen, merges=merges).rules.set_index("term").loc["adjacent"]
    assert factor["low"] < 1 < factor["high"]


def test_the_nodes_lost_do_not_depend_on_how_often_one_looks(rng):
    daily = records.orphans_move_next_door(500, 12, rng)
    counts = [warpact.dynamics(series).totals for series in (daily, daily[::6])]
    assert [(own["departures"], own["merges"]) for own in counts] == [(120, 0), (120, 0)]


def literal_takeovers(before, after):
    for node in set(before) - set(after):
        orphans = {
            x for x in before[node] if x in after and before.degree[x] <= before.degree[node]
        }
        claims = {}
        for successor in after:
            lacked = {x for x in orphans - {successor} if not before.has_edge(successor, x)}
            gained = {x for x in lacked if after.has_edge(successor, x)}
            if len(gained) >= 3 and 2 * len(gained) > len(lacked):
                claims[successor] = (len(gained), len(lacked))
        most = max((gained for gained, _ in claims.values()), default=0)
        best = [successor for successor, (gained, _) in claims.items() if gained == most]
        if len(best) == 1:
            yield (node, best[0], *claims[best[0]])


@pytest.mark.parametrize("batch", [takeovers.BATCH, 200])
def test_takeovers_are_those_of_the_definition_and_can_be_passed_back(rng, batch, monkeypatch):
    monkeypatch.setattr(takeovers, "BATCH", batch)
    start = networkx.gnm_random_graph(120, 700, seed=1)
    snapshots, _ = records.merging(start, records.any_two(rng), count=40, per_snapshot=40)
    before = snapshots[0]
    after = records.with_edges_unobserved(snapshots[40], 0.2, rng)
    after.add_edges_from(rng.choice(list(after), (300, 2)).tolist())
    after.remove_edges_from(list(networkx.selfloop_edges(after)))

    found = warpact.dynamics([before, after])
    listed = list(found.takeovers.drop(columns="time").itertuples(index=False, name=None))
    assert listed == sorted(literal_takeovers(before, after))
    assert 5 < len(listed) < 40
    confirmed = warpact.dynamics([before, after], merges=found.takeovers)
    assert confirmed.totals["merges"] == len(listed)
    assert confirmed.totals["departures"] == 40 - len(listed)
    assert set(confirmed.takeovers["node"]).isdisjoint(found.takeovers["node"])


def test_the_memory_for_dense_snapshots_grows_as_their_edges_do(rng):
    peaks = []
    for n in (50, 150, 300):
        snapshots = records.dense_snapshots(n, rng)
        tracemalloc.start()
        warpact.dynamics(snapshots)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    # The first run loads the compiled code. The last has four times the edges of the second.
    assert peaks[2] < 5 * peaks[1]


def test_a_tie_names_nobody():
    rest = [("x", "y"), ("a", "z"), ("b", "z"), ("c", "z")]
    before = [*rest, *(("hub", leaf) for leaf in "abc")]
    to_x = [*rest, *(("x", leaf) for leaf in "abc")]
    to_both = [*to_x, *(("y", leaf) for leaf in "abc")]
    assert warpact.dynamics([before, to_x]).takeovers["into"].tolist() == ["x"]
    assert warpact.dynamics([before, to_both]).takeovers.empty


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_newcomers_that_bring_unequal_numbers_of_links(alpha, rng):
    log = records.with_unequal_links(3000, alpha, rng)
    each_edge_timed = log.assign(time=np.arange(len(log)))
    for record in (log, each_edge_timed):
        rules = warpact.dynamics(record).rules
        assert set(rules["event"]) == {"arrival"}
        assert rules["estimate"].iloc[0] == pytest.approx(alpha, abs=0.08)


@pytest.mark.parametrize(
    "graph",
    [
        networkx.barabasi_albert_graph(8000, 1, seed=1),
        networkx.gnm_random_graph(8000, 8000, seed=1),
    ],
    ids=["a tree", "two links a node"],
)
def test_departures_at_random_from_lists_of_edges(graph, rng):
    snapshots = records.leaving(graph, 0, rng, share=0.2, count=3)
    assert rule_of(snapshots, "departure", "alpha")["estimate"] == pytest.approx(0, abs=0.1)


def test_a_sample_estimates_the_same_exponent(rng, monkeypatch):
    log = records.by_power(3000, 1, rng)
    exact = rule_of(log, "arrival")
    monkeypatch.setattr(choices, "CAPACITY", 100_000)
    sampled = rule_of(log, "arrival")
    assert sampled["events"] < exact["events"] / 2
    assert sampled["low"] < exact["estimate"] < sampled["high"]


def test_an_exponent_that_changes_sign_is_said_to(rng):
    log = records.grown(1000, lambda degrees, new: degrees ** (1 if new < 500 else -1), rng)
    sentence = r"changed sign over time, from \d\.\d\d around \d+ to −\d\.\d\d around \d+"
    assert re.search(sentence, warpact.dynamics(log).verdict)


def test_an_exponent_that_stays_at_zero_changes_no_sign(rng):
    for _ in range(10):
        assert "changed sign" not in warpact.dynamics(records.by_power(300, 0, rng)).verdict


def test_links_that_return_are_counted_apart_and_not_fitted(rng):
    graph = networkx.barabasi_albert_graph(500, 3, seed=1)
    flickering = [records.with_edges_unobserved(graph, 0.1, rng) for _ in range(5)]
    found = warpact.dynamics([graph, *flickering, graph])
    assert found.totals["links_added"] == 0
    assert found.totals["links_returned"] == found.totals["links_removed"] > 500
    assert found.rules.empty


def test_holme_and_kims_exponent_is_that_of_degree_alone():
    found = warpact.dynamics(records.holme_kim(3000, seed=1))
    estimates = found.rules.set_index("term")["estimate"]
    assert estimates.index.tolist() == ["alpha_alone", "alpha", "common_neighbour"]
    assert estimates["alpha_alone"] == pytest.approx(1, abs=0.06)
    assert estimates["alpha"] < 0.8
    assert (
        "Newcomers linked more often to well-connected nodes: a node with twice the degree was "
        f"{2 ** estimates['alpha_alone']:.1f} times as likely to be chosen "
        f"(exponent {estimates['alpha_alone']:.2f}, 90% interval "
    ) in found.verdict


MISLEADING = {
    "fitness": (0, lambda rng: records.by_fitness(2000, rng)),
    "ageing": (1, lambda rng: records.with_ageing(2000, rng)),
    "half missing": (1, lambda rng: records.starting_late(records.by_power(4000, 1, rng), 0.5)),
    "most missing": (1, lambda rng: records.starting_late(records.by_power(4000, 1, rng), 0.8)),
    "shuffled": (0, lambda rng: records.with_shuffled_times(records.by_power(3000, 0, rng), rng)),
}


@pytest.mark.parametrize("case", MISLEADING)
def test_an_exponent_that_misleads_is_called_an_association(case, rng):
    truth, simulate = MISLEADING[case]
    found = warpact.dynamics(simulate(rng))
    arrival = found.rules.set_index(["event", "term"]).loc[("arrival", "alpha_alone")]
    assert not arrival["low"] <= truth <= arrival["high"]
    [caution] = [sentence for sentence in found.verdict.split(". ") if "association" in sentence]
    assert all(word in caution for word in ("fitness", "ageing", "starts late"))
    assert not any(word in found.verdict for word in ("prefer", "favour", "clearly"))


def test_many_links_of_few_newcomers_give_no_exponent(rng):
    rows = [(u, v, 0) for u, v in networkx.barabasi_albert_graph(200, 2, seed=1).edges]
    for time in range(1, 9):
        rows += [(200 + time, old, time) for old in rng.choice(200, 40, replace=False)]
    found = warpact.dynamics(rows)
    assert found.rules.empty
    assert "(8, and 20 are needed)" in found.unfitted["arrival"]


def test_a_factor_needs_choices_that_could_go_either_way():
    tree = records.barabasi(500, 1, 1, seed=1)
    u, v = tree.iloc[-1][["source", "target"]]
    one_triangle = pd.DataFrame([(500, u, 500), (500, v, 500)], columns=tree.columns)
    found = warpact.dynamics(pd.concat([tree, one_triangle]))
    assert found.rules["term"].tolist() == ["alpha_alone", "alpha"]


def test_isolated_nodes_change_no_exponent():
    before = networkx.gnm_random_graph(300, 900, seed=1)
    after = before.subgraph([node for node in before if node % 4])
    expected = rule_of([before, after], "departure", "alpha")
    before.add_nodes_from(range(1000, 1100))
    assert rule_of([before, after], "departure", "alpha").equals(expected)


def test_a_run_of_partial_snapshots_is_found_but_not_a_lasting_collapse():
    whole = networkx.relabel_nodes(networkx.cycle_graph(100), str)
    part = whole.subgraph(map(str, range(40)))
    found = warpact.dynamics([whole] * 4 + [part] * 8 + [whole] * 4)
    assert found.partial == dict.fromkeys(range(4, 12), 40)
    assert found.periods["active"].min() == 40
    assert "4 (40 nodes), 5 (40 nodes)" in found.verdict
    assert warpact.dynamics([whole, whole, part, part]).totals["departures"] == 60
