"""Who is in the survey, and its arithmetic."""

import hashlib

import pandas as pd
import pytest
from scipy import stats

import warpact
from runs import changed, default_config
from warpact import WarpactError
from warpact.datasets import sources
from warpact.datasets.recipes import one_product
from warpact.datasets.survey import members, simulated_keys
from warpact.studies.survey import findings
from warpact.studies.survey.analysis import Survey, interval
from warpact.studies.survey.simulated import like


def chosen(**survey):
    return members(changed(default_config(), {"survey": survey}))


def test_the_list():
    everyone = chosen(per_group=None)
    assert sum(member.source is not None for member in everyone) == 139
    assert len({member.name for member in everyone}) == len(everyone)
    groups = pd.Series([member.group for member in chosen()]).value_counts()
    assert groups.max() == 3
    assert set(groups.index) == {member.group for member in everyone}
    assert {"war", "trade", "internet", "nx_karate"} <= {m.name for m in chosen(per_group=1)}


def test_a_users_file_is_not_taken_for_the_papers_network():
    config = default_config()
    config["networks"]["war"] = {"path": "mine.csv"}
    assert not [member for member in members(config) if member.domain == "political"]


def test_the_families_take_turns():
    keys = simulated_keys(chosen(domains=["protein", "political"]), per_group=2)
    assert [key.split(".")[1] for key in keys] == ["shrunk", "grown", "both", "static"]
    assert keys[0].endswith(".war")


@pytest.mark.parametrize(
    ("files", "message"), [([], "holds no file"), (["a b.csv", "a_b.csv"], "rename one")]
)
def test_a_folder_that_cannot_be_used(tmp_path, files, message):
    for file in files:
        (tmp_path / file).touch()
    with pytest.raises(WarpactError, match=message):
        chosen(folder=str(tmp_path))
    with pytest.raises(WarpactError, match="no folder"):
        chosen(folder=str(tmp_path / "absent"))


def test_a_file_in_a_subfolder_of_the_mirror(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARPACT_MIRROR", "mirror")
    (tmp_path / "mirror/survey").mkdir(parents=True)
    (tmp_path / "mirror/survey/a.txt").write_bytes(b"1 2")
    source = {"files": ["survey/a.txt"], "sha256": hashlib.sha256(b"1 2").hexdigest()}
    record = sources.fetch("survey.a", source, default_config()["data"])
    assert record["files"] == {"data/raw/survey/a.txt": source["sha256"]}


def test_products_go_by_their_number_of_rows(tmp_path):
    (file := tmp_path / "layers.edges").write_text("1 1 2 99\n2 1 2 1\n2 2 1 1\n2 2 3 1\n")
    assert [one_product(file, rank).m for rank in (1, 2)] == [2, 1]


@pytest.mark.parametrize("family", ["shrunk", "grown", "both", "static"])
def test_a_simulated_network_has_the_real_ones_size(family):
    real = pd.DataFrame(warpact.generate("BA", 400, 1000, seed=1).edges)
    network = warpact.Network(500, like(real, family, "real", 1).to_numpy()).without_isolated()
    assert network.simple().largest_component().m == network.m
    assert (network.n, network.m) == pytest.approx((400, 1000), rel=0.16)


def fitted(network, group, best, p_value=0.01, beaten=True):
    return [
        {"network": network, "domain": "web", "group": group, "n": 9, "m": 9, "model": model}
        | {"family": family, "best": model == best, "score": 1 + (model != best)}
        | {"p_value": p_value, "beaten_by": best if beaten and model != best else None}
        for model, family in [("SHRINK", "shrunk"), ("GROW", "grown")]
    ]


def test_each_group_weighs_the_same():
    rows = [row for name in "abc" for row in fitted(name, "many", "GROW")]
    rows += fitted("d", "alone", "SHRINK", p_value=0.5, beaten=False)
    ranking = pd.DataFrame(rows)
    parameters = pd.DataFrame(columns=["network", "model", "parameter", "estimate"])
    statistics = ranking[["network", "model"]].assign(statistic="clustering", miss="too low")
    statistics.loc[statistics["network"] == "d", "miss"] = None
    survey = Survey(ranking, parameters, statistics, pd.DataFrame())
    shares = survey.domains.loc["all"]
    assert set(shares[["shrunk", "grown", "shrink_leads", "clear", "all_rejected"]]) == {0.5}
    assert list(shares[["networks", "groups", "static"]]) == [4, 2, 0]
    assert list(survey.misses.loc[("grown", "clustering")]) == [0, 0.5]
    assert "Every model is rejected on 50% (9 to 91%)" in findings.finding(survey)


def test_the_interval_is_wilsons():
    expected = stats.binomtest(7, 20).proportion_ci(method="wilson")
    assert interval(pd.Series([1] * 7 + [0] * 13)) == pytest.approx(tuple(expected))
