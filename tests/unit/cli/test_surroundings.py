"""Commands work whatever their caller's settings are."""

import os
import subprocess
import sys

import pytest

from warpact.cli.main import main

NOTEBOOKS_BACKEND = {"MPLBACKEND": "not_installed"}


def command(*arguments, cwd, **variables):
    return subprocess.run(
        [sys.executable, "-m", "warpact", *arguments],
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        check=False,
    )


@pytest.fixture
def star(tmp_path):
    (tmp_path / "star.csv").write_text("source,target\na,b\na,c\na,d\n")
    return tmp_path


@pytest.mark.slow
def test_a_command_that_is_started_from_a_notebook(star):
    done = command("stats", "star.csv", cwd=star, **NOTEBOOKS_BACKEND)
    assert done.returncode == 0, done.stderr
    assert b"Modularity" in done.stdout


def test_a_python_caller_keeps_its_backend(star, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "svg")
    main(["stats", str(star / "star.csv")])
    assert os.environ["MPLBACKEND"] == "svg"


def test_redirected_output_keeps_its_minus_signs_and_names(tmp_path):
    (tmp_path / "Šubelj.csv").write_text("source,target\na,b\na,c\na,d\n")
    done = command("stats", "Šubelj.csv", cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert "−1.00\n" in done.stdout.decode("utf-8")
    assert done.stderr.decode("utf-8").startswith("Šubelj.csv")


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands patterns")
def test_a_pattern_stands_for_its_files(star):
    done = command("shrink", "s*.csv", "-n", "3", cwd=star)
    assert done.stderr.startswith(b"star.csv: 4 nodes")
