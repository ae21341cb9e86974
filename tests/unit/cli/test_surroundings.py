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
