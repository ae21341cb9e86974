"""Who is in the survey, and its arithmetic."""

import hashlib

import pandas as pd
import pytest

from runs import changed, default_config
from warpact import WarpactError
from warpact.datasets import sources
from warpact.datasets.recipes import one_product
from warpact.datasets.survey import members
from warpact.studies.survey import SurveyResults, domains_table, page


def chosen(**survey):
    return members(changed(default_config(), {"survey": survey}))


def test_the_list():
    everyone = chosen(per_group=None)
    assert sum(member.source is not None for member in everyone) == 137
    assert len({member.name for member in everyone}) == len(everyone)
    groups = pd.Series([member.group for member in chosen()]).value_counts()
    assert groups.max() == 3
    assert set(groups.index) == {member.group for member in everyone}
    assert {"war", "trade", "internet", "nx_karate"} <= {m.name for m in chosen(per_group=1)}


def test_a_users_file_is_not_taken_for_the_papers_network():
    config = default_config()
    config["networks"]["war"] = {"path": "mine.csv"}
    assert not [member for member in members(config) if member.domain == "political"]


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
    sources.fetch("survey/a.txt", source, default_config()["data"])
    assert (tmp_path / "data/raw/survey/a.txt").read_bytes() == b"1 2"


def test_products_go_by_their_number_of_rows(tmp_path):
    (file := tmp_path / "layers.edges").write_text("1 1 2 99\n2 1 2 1\n2 2 1 1\n2 2 3 1\n")
    assert [one_product(file, rank).m for rank in (1, 2)] == [2, 1]


def test_each_group_weighs_the_same(tmp_path):
    columns = ["network", "group", "model", "misfit", "p_value", "z"]
    rows = [[name, "many", "GROW", 0.2, 0.01, 9] for name in "abc"]
    rows += [["d", "one", "DUP", 0.1, 0.5, 0], ["e", "other", "DUP", 0.05, 0.5, -1]]
    table = pd.DataFrame(rows, columns=columns)
    ranking = table.drop(columns="z").assign(
        domain="web", best=True, probability=1, p_floor=0.01, n=9, m=9
    )
    survey = SurveyResults(ranking, table[["network", "model", "z"]].assign(summary="clustering"))
    assert survey.nearest("all").to_dict() == pytest.approx({"DUP": 2 / 3, "GROW": 1 / 3})
    assert domains_table(survey).rows[0] == [
        *["web", "DUP 67%, GROW 33%", "0.10", "33%", "5", "3"],
        "clustering too low (33%)",
    ]
    picture = tmp_path / "survey.png"
    picture.touch()
    html = page(ranking, survey.summaries, [picture], missing=[], seed=1)
    assert "rejected for 33%" in html
    assert html.count(">≤ 0.010<") == 3
    assert "<li>DUP (duplication and divergence, 67%)</li>" in html


def test_a_survey_in_which_no_model_reaches_any_network(tmp_path):
    ranking = pd.DataFrame(
        [{"network": "a", "domain": "web", "group": "a", "model": "KR", "p_value": float("nan")}]
    )
    picture = tmp_path / "survey.png"
    picture.touch()
    html = page(ranking.assign(best=False), pd.DataFrame(), [picture], missing=[], seed=1)
    assert "No model reached the size of any network." in html
    assert "a: no model reaches its size" in html
