"""The study of real records, in miniature."""

import json
import re
import shutil

import networkx
import numpy as np
import pandas as pd
import pytest

import warpact
from runs import ROOT, SMALL, Folder, changed
from warpact.datasets.records import french_communes

MODELS = ["KR", "BA", "ER"]
OWN = {
    "grown": {"path": "grown.csv", "domain": "<b>made up"},
    "merged": {"path": "start.csv", "merges": "merges.csv"},
    "absent": "absent.csv",
    "yearly": "years",
    "ties": {"path": "ties.csv", "time": "start", "end": "end"},
}


def write_record_of_merges(folder, history):
    names = np.array([f"{number:04}" for number in range(history.start.n)])
    edges = pd.DataFrame(names[history.start.edges], columns=["source", "target"])
    edges.to_csv(folder / "start.csv", index=False)
    merges = history.merges
    lost = merges["first"] + merges["second"] - merges["merged"]
    table = {"time": merges.index + 1, "node": names[lost], "into": names[merges["merged"]]}
    pd.DataFrame(table).to_csv(folder / "merges.csv", index=False)


@pytest.fixture(scope="module")
def small_histories(tmp_path_factory):
    path = tmp_path_factory.mktemp("histories")
    edges = np.array(networkx.barabasi_albert_graph(400, 3, seed=1).edges)
    pd.DataFrame(edges, columns=["source", "target"]).assign(time=edges.max(axis=1)).to_csv(
        path / "grown.csv", index=False
    )
    samples = ROOT / "tests/data/inputs/records"
    shutil.copytree(samples / "folders", path / "years")
    shutil.copy(samples / "spells.csv", path / "ties.csv")
    start = warpact.generate("ER", 300, 600, seed=1)
    write_record_of_merges(path, warpact.shrink(start, 200, "KR", seed=1))
    settings = {"records": ["chess"], "own": OWN, "models": MODELS, "snapshot_edges": 900}
    settings["realizations"] = 20  # The configs of version 0.3.0 have this key.
    folder = Folder(path, changed(SMALL, {"histories": settings}))
    folder.output = folder.run("histories")
    return folder


def test_the_tables_are_those_of_dynamics(small_histories):
    found = warpact.dynamics(
        small_histories / "start.csv", merges=small_histories / "merges.csv", seed=1
    )
    row = small_histories.table("histories").set_index("history").loc["merged"]
    assert row[list(found.totals)].to_dict() == found.totals
    assert (row["merges"], row["pairs"], row["neighbour_pairs"]) == (100, 100, 0)
    rules = (
        small_histories.table("histories_rules")
        .query("history == 'merged'")
        .drop(columns=["history", "offset", "level"])
    )
    pd.testing.assert_frame_equal(rules.reset_index(drop=True), found.rules)
    assert re.search(
        r"\nmerged,1,0\d{3},0\d{3},", (small_histories / "results/histories_merges.csv").read_text()
    )


def test_the_snapshot_is_the_last_state_within_the_limit(small_histories):
    row = small_histories.table("histories").set_index("history").loc["grown"]
    state = warpact.read(
        small_histories / "grown.csv", where="time<=302"
    )  # 3 edges for each node from 3 on
    assert (row["snapshot"], row["snapshot_n"], row["snapshot_m"]) == (302, state.n, 900)
    assert row["nearest"] == "BA"


def test_a_folder_and_a_table_of_spells(small_histories):
    rows = small_histories.table("histories").set_index("history").loc[["yearly", "ties"]]
    assert rows[["kind", "last_n"]].to_numpy().tolist() == [["snapshots", 12], ["spells", 7]]


def test_a_missing_record_costs_only_its_row(small_histories):
    assert list(small_histories.table("histories")["history"]) == [
        "grown",
        "merged",
        "yearly",
        "ties",
    ]
    assert "Left out: histories.chess is not available" in small_histories.output
    assert "there is no file absent.csv" in (small_histories / "results/histories.html").read_text()


def test_the_page_stands_alone_and_says_only_what_it_has(small_histories):
    page = (small_histories / "results/histories.html").read_text()
    assert "0 of 100" in page
    assert "of the 2 that grew" in page
    assert "Internet shrink" not in page
    assert "&lt;b&gt;made up" in page
    assert all(source.startswith("data:image/png") for source in re.findall(r'src="([^"]*)', page))


def test_a_changed_file_costs_one_job(small_histories, tmp_path):
    folder = small_histories.copy(tmp_path / "run")
    lines = (folder / "grown.csv").read_text().splitlines(keepends=True)
    (folder / "grown.csv").write_text("".join(lines[:-1]))
    assert len(re.findall(r"rule history:", folder.run("histories"))) == 1


def test_outlines_and_changes_of_code_become_a_record(tmp_path):
    import rdata

    def square(code, x, y):
        ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
        return {"properties": {"code": code}, "geometry": {"coordinates": [ring]}}

    # Two districts of Paris, a neighbour to their right, and one that touches that at a corner.
    areas = [("75101", 0, 0), ("75102", 1, 0), ("01001", 2, 0), ("01002", 3, 1)]
    features = {"features": [square(*area) for area in areas]}
    (tmp_path / "map.geojson").write_text(json.dumps(features))
    old, kind = ["01001", "01002", "75056"], ["f", "f", "d"]
    table = pd.DataFrame({"cod2015": old, "cod2016": "01009", "typemodif": kind})
    rdata.write_rda(tmp_path / "changes.RData", {"PASSAGE_2015_2016": table})
    record = french_communes([tmp_path / "changes.RData", tmp_path / "map.geojson"])
    assert record["record"].names[record["record"].edges].tolist() == [["01001", "75056"]]
    assert record["merges"].to_numpy().tolist() == [
        [2016, "01001", "01009"],
        [2016, "01002", "01009"],
    ]
