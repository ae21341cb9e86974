"""A command replaces only what it is asked to, and writes through pipes and devices."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import warpact
from warpact.cli.main import main
from warpact.reports.folder import write_folder

COMMANDS = {
    "generate": ["generate", "ER", "-n", "5", "-m", "6", "-o"],
    "stats": ["stats", "g.txt", "--leiden-runs", "1", "-o"],
    "shrink": ["shrink", "g.txt", "-n", "18", "-o"],
    "merges": ["shrink", "g.txt", "-n", "18", "--merges"],
}


@pytest.fixture(autouse=True)
def network(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warpact.write(warpact.generate("BA", 20, 30, seed=1), "g.txt")


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_pipe_stays_a_pipe(command):
    os.mkfifo("pipe.csv")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(Path("pipe.csv").read_bytes)
        main([*command, "pipe.csv"])
    main([*command, "file.csv"])
    assert stat.S_ISFIFO(Path("pipe.csv").stat().st_mode)
    assert received.result() == Path("file.csv").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_log_that_is_appended_to_is_kept(command):
    (log := Path("log")).write_text("earlier\n")
    with log.open("a") as file:
        run = [sys.executable, "-m", "warpact", *command, "/dev/stdout"]
        subprocess.run(run, stdout=file, check=True)
    assert log.read_text().startswith("earlier\n")
    assert len(log.read_text().splitlines()) > 2


class Picture:
    def __init__(self, fails=False):
        self.fails = fails

    def save(self, path):
        if self.fails:
            raise OSError(28, "No space left on device")
        path.write_text("picture")


def write_result(number, **picture):
    tables = {"ranking": pd.DataFrame({"number": [number]})}
    write_folder(Path("out"), "fit", tables, {"plot": Picture(**picture)}, lambda _: f"{number}")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_an_earlier_result_is_replaced_whole_or_not_at_all(monkeypatch):
    write_result(1)
    Path("out/notes.txt").write_text("mine")
    before = contents()
    with pytest.raises(OSError, match="No space"):
        write_result(2, fails=True)
    assert contents() == before

    def replace(source, target):
        if Path(target) == Path("out/plot.png") and not source.name.startswith("earlier"):
            raise OSError(5, "Input/output error")
        return source.rename(target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace)
        with pytest.raises(OSError, match="Input/output"):
            write_result(2)
    assert contents() == before
    write_result(3)
    assert pd.read_csv("out/ranking.csv")["number"].tolist() == [3]
    assert Path("out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "ranking.csv"])
@pytest.mark.parametrize("case", ["own", "edited", "link"])
def test_a_users_file_in_the_folder_is_kept(name, case):
    Path("out").mkdir()
    if case != "own":
        write_result(1)
    if case == "link":
        Path("out", name).rename("elsewhere")
        Path("out", name).symlink_to("../elsewhere")
    else:
        with Path("out", name).open("a") as file:
            file.write("mine")
    before = contents()
    with pytest.raises(warpact.WarpactError, match=name):
        write_result(2)
    with pytest.raises(SystemExit, match=name):
        main(["fit", "g.txt", "-o", "out"])
    assert contents() == before
