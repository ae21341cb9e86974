import html
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import warpact
from runs import ROOT
from systems import needs_posix
from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import MODELS

INPUTS = ROOT / "tests/data/inputs"


@pytest.fixture
def run(tmp_path):
    def run(*arguments, status=0, **options):
        command = [sys.executable, "-m", "warpact", *arguments]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", cwd=tmp_path, **options
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


def test_help_names_every_model_and_imports_nothing_heavy(run):
    assert set(MODELS) <= set(run("fit", "--help").stdout.split())
    command = [sys.executable, "-X", "importtime", "-m", "warpact", "--help"]
    assert "numpy" not in subprocess.run(command, capture_output=True, text=True).stderr


def test_generate_into_stats_through_a_pipe(run):
    edges = run("generate", "kr", "--nodes", "1e2", "--edges", "300", "--seed", "4").stdout
    printed = json.loads(run("stats", "-", "--multigraph", "--json", input=edges).stdout)
    assert list(printed) == list(STATISTICS)
    assert printed == warpact.statistics(warpact.generate("KR", 100, 300, seed=4))


def test_an_undefined_statistic(run):
    triangle = "1 2\n2 3\n3 1\n"
    assert json.loads(run("stats", "-", "--json", input=triangle).stdout)["assortativity"] is None
    assert "undefined" in run("stats", "-", input=triangle).stdout


def test_compare(run):
    files = INPUTS / "gephi.csv", INPUTS / "weighted_3col.edges"
    done = run("compare", *files, "--json")
    assert json.loads(done.stdout) == warpact.compare(*map(warpact.read, files))
    assert len(done.stderr.splitlines()) == 2


@pytest.mark.slow
def test_fit_and_the_command_on_its_page(run, tmp_path):
    (tmp_path / "it's $(mine).csv").write_bytes((INPUTS / "gephi.csv").read_bytes())
    arguments = ["--models", "kr, er", "--realizations", "5", "--cores", "1", "--json", "-o", "a/b"]
    ranking = json.loads(run("fit", tmp_path / "it's $(mine).csv", *arguments).stdout)["ranking"]
    assert ranking[0]["score"] <= ranking[1]["score"]
    page = (tmp_path / "a/b/report.html").read_text("utf-8")
    assert str(tmp_path) not in page
    command = html.unescape(re.search("<pre>(.*)</pre>", page)[1])
    again = run("fit", "--json", "--cores", "1", *shlex.split(command)[2:])
    assert json.loads(again.stdout)["ranking"] == ranking


def test_sample_writes_the_draws_of_fit_and_replaces_nothing(run, tmp_path):
    warpact.write(network := warpact.generate("BA", 40, 90, seed=1), tmp_path / "g.csv")
    arguments = ["sample", "g.csv", "--model", "rewire", "--count", "10", "--seed", "2", "-o", "d"]
    run(*arguments)
    files = sorted((tmp_path / "d").iterdir())
    last = warpact.fit(warpact.read(tmp_path / "g.csv"), "REWIRE", seed=2).sample(10, seed=2)[-1]
    assert (len(files), files[0].name, last.m) == (10, "sample_01.csv", network.m)
    warpact.write(last, tmp_path / "last.csv")
    assert files[-1].read_bytes() == (tmp_path / "last.csv").read_bytes()
    assert "is in the way" in run(*arguments, status=1).stderr


def test_a_flag_fixes_a_parameter_or_gives_its_range(run):
    arguments = ["--models", "HK,WS", "--triads", "0.9", "--rewiring", "0.5:0.6"]
    result = json.loads(run("fit", INPUTS / "gephi.csv", *arguments, "--json").stdout)
    assert [row["parameter"] for row in result["parameters"]] == ["rewiring"]
    assert 0.5 <= result["parameters"][0]["estimate"] <= 0.6


@pytest.mark.parametrize("name", ["distances.csv", "link.csv"])
@needs_posix
def test_fit_does_not_replace_its_input(run, tmp_path, name):
    (tmp_path / "distances.csv").write_text("1,2\n2,3\n")
    (tmp_path / "link.csv").symlink_to("distances.csv")
    assert "distances.csv" in run("fit", name, "-o", ".", status=1).stderr
    assert (tmp_path / "distances.csv").read_text() == "1,2\n2,3\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["stats", "none.csv"], "cannot read none.csv: "),
        (["stats", "."], "it is a folder"),
        (["generate", "KR", "-n", "11", "-m", "5"], "too many"),
        (["generate", "KR", "-n", "5", "-m", "5", "-o", "a.xlsx"], "extension"),
        (
            ["generate", "KR", "-n", "5", "-m", "5", "-o", "no/a.csv"],
            f"cannot write {Path('no/a.csv')}",
        ),
        (["fit", INPUTS / "gephi.csv", "-o", INPUTS / "gephi.csv"], "cannot write"),
    ],
)
def test_an_error_is_one_line(run, arguments, message):
    done = run(*arguments, status=1)
    assert message in done.stderr.splitlines()[-1]
    assert not done.stdout
