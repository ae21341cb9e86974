"""The survey, in miniature."""

import os
import re
import signal
import subprocess

import pandas as pd
import pytest

import warpact
from runs import SMALL, Folder, changed, with_own_survey


def test_the_tables(small_survey):
    table = small_survey.table("survey")
    columns = ["network", "domain", "group", "n", "m", "model", "score", "rank", "p_value", "best"]
    assert list(table.columns[: len(columns)]) == columns
    best = table[table["best"]].set_index("network")
    assert best["model"].to_dict() == {
        "own/<b>merged & more.txt": "KR",
        "own/grown/first.csv": "BA",
        "own/grown/second.csv": "BA",
    }
    assert best["group"].nunique() == 2


def test_it_is_fit_on_the_largest_component(small_survey):
    name = "<b>merged & more.txt"
    network = warpact.read(small_survey / "mine" / name, largest_component=True)
    fit = warpact.fit(network, SMALL["survey"]["models"], realizations=19, seed=1)
    rows = small_survey.table("survey").set_index("network").loc[f"own/{name}"]
    assert (rows["n"] == network.n).all()
    assert list(rows["score"]) == pytest.approx(list(fit.ranking["score"]))


def test_a_file_that_cannot_be_had_costs_only_its_row(small_survey):
    assert "ENZYMES" not in (small_survey / "results/survey.csv").read_text()
    assert re.search(r"Left out: survey.ENZYMES\w+ is not available", small_survey.output)
    assert "in data/raw/" in (small_survey / "results/survey.html").read_text()
    assert small_survey.output.strip().endswith("survey.html")


def test_the_page_stands_alone_and_names_stay_text(small_survey):
    page = (small_survey / "results/survey.html").read_text()
    assert "KR (war pact, rule KR, 50%)" in page
    assert "&lt;b&gt;merged &amp; more" in page
    assert "<b>" not in page
    assert all(source.startswith("data:image/png") for source in re.findall(r'src="([^"]*)', page))


def test_it_is_outside_the_default_target(small_run):
    assert not list(small_run.path.rglob("*survey*"))


def test_a_new_file_costs_one_fit(small_survey, tmp_path):
    folder = small_survey.copy(tmp_path / "run")
    assert folder.rules_run("survey", "--dry-run") == set()
    warpact.write(warpact.generate("BA", 50, 150, seed=1), folder / "mine/grown/third.csv")
    assert len(re.findall(r"rule rivals_batch:", folder.run("survey"))) == 1


def test_it_resumes_after_a_kill(small_survey, tmp_path):
    folder = with_own_survey(tmp_path / "run")
    env = {**os.environ, "WARPACT_MIRROR": ""}
    process = subprocess.Popen(
        folder.command("survey"), env=env, start_new_session=True, stderr=subprocess.PIPE, text=True
    )
    for line in process.stderr:
        if line.startswith("Finished jobid") and "rivals_batch" in line:
            break
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert not (folder / "results/survey.csv").exists()
    output = folder.run("survey", "--nolock", "--rerun-incomplete")
    assert len(re.findall(r"rule rivals_batch:", output)) < 3
    assert folder.tables() == small_survey.tables()


def test_conflicts_come_from_the_papers_file(tmp_path, raw_files):
    survey = {
        "per_group": 2,
        "domains": ["political"],
        "models": ["SHRINK", "GROW"],
        "simulated": 0,  # a key of version 0.2.0
    }
    folder = Folder(tmp_path, changed({"survey": SMALL["survey"]}, {"survey": survey}))
    folder.run("survey", env={"WARPACT_MIRROR": str(raw_files)})
    assert list(folder.table("survey")["network"].unique()) == ["war", "war_92-95"]
    assert len(pd.read_csv(folder / "results/survey_parameters.csv")) == 2 * 6
