"""Without the raw files, Fig 5 and Table 2 are computed from the stored portraits."""

import json

import pandas as pd
import pytest

from runs import SMALL, Folder, changed, default_config
from warpact.datasets import portraits, recipes

PUBLIC = {
    name: entry
    for name, entry in default_config()["networks"].items()
    if "sha256" in entry["source"]
}


def test_each_public_network_has_a_portrait_and_there_is_no_other():
    used = [portraits.stored_portrait(entry) for entry in PUBLIC.values()]
    assert sorted(used) == sorted(portraits.STORED.glob("*.json"))


@pytest.mark.parametrize("name", PUBLIC)
def test_a_portrait_is_that_of_its_raw_file(raw_files, name):
    entry = PUBLIC[name]
    raw = {"files": [raw_files / entry["source"]["files"][0]], "missing": None}
    made = portraits.to_store(recipes.build(raw, entry["recipe"]), portraits.made_from(entry))
    assert json.loads(portraits.stored_portrait(entry).read_bytes()) == made, "run make portraits"


@pytest.mark.parametrize(
    "change", [{"recipe": {"min_weight": 40000}}, {"source": {"sha256": "0" * 64}}]
)
def test_a_portrait_serves_no_other_recipe_or_file(change):
    assert portraits.stored_portrait(changed(PUBLIC["trade"], change)) is None


def test_the_numbers_are_those_from_the_raw_files(full_run, tmp_path):
    dropped = {"internet": None, "bitcoin_alpha": None}
    folder = Folder(tmp_path, {"networks": dropped, "data": SMALL["data"]})
    last_lines = folder.run("results/fig5.csv", "results/table2.md").rpartition("\n\n")[2]
    last_lines = " ".join(last_lines.split())
    assert "For war and trade, Fig 5 and Table 2 are computed from stored portraits" in last_lines
    assert "The others need cowList.rda and fao_trade_multiplex.edges" in last_lines

    def from_raw_files(name):
        table = full_run.table(name)
        return table[~table["network"].isin(dropped)].reset_index(drop=True)

    pd.testing.assert_frame_equal(folder.table("fig5"), from_raw_files("fig5"), check_exact=True)
    table2 = folder.table("table2").drop(columns="bold")
    pd.testing.assert_frame_equal(
        table2, from_raw_files("table2")[table2.columns], check_exact=True
    )

    table1 = folder.table("table1").set_index("network").drop(index="bitcoin")
    known = ["n", "m", "mean_degree", "mean_distance", "diameter"]
    assert list(table1.dropna(axis="columns", how="all")) == [*known, "note"]
    assert table1[known].equals(
        full_run.table("table1").set_index("network").loc[table1.index, known]
    )
    assert (
        "stored portrait, since cowList.rda is missing"
        in (folder / "results/table1.md").read_text()
    )
