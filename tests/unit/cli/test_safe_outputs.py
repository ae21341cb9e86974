"""A command replaces only what it is asked to, and writes through pipes and devices."""

import hashlib
import os
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from threading import Barrier

import pandas as pd
import pytest

import warpact
from systems import needs_posix
from warpact.cli.main import main
from warpact.reports.folder import write_folder
from warpact.reports.samples import write_samples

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
@needs_posix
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
@needs_posix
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


def names_written():
    return sorted(path.name for path in Path("out").iterdir())


def test_an_earlier_result_is_replaced_whole_or_not_at_all(monkeypatch):
    write_result(1)
    Path("out/notes.txt").write_text("mine")
    before = contents()
    with pytest.raises(OSError, match="No space"):
        write_result(2, fails=True)
    assert contents() == before

    rename = Path.rename

    def rename_and_fail(source, target):
        rename(source, target)
        if source.parent.name == "new" and source.name == "plot.png":
            raise KeyboardInterrupt  # as SIGTERM does

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", rename_and_fail)
        with pytest.raises(KeyboardInterrupt):
            write_result(2)
    assert contents() == before
    write_result(3)
    assert pd.read_csv("out/ranking.csv")["number"].tolist() == [3]
    assert Path("out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["report.html", "ranking.csv"])
@pytest.mark.parametrize("case", ["own", "edited", pytest.param("link", marks=needs_posix)])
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


def test_a_file_that_is_edited_while_the_figures_are_drawn_is_kept():
    write_result(1)

    def page(pictures):
        Path("out/ranking.csv").write_text("mine")
        return "2"

    tables = {"ranking": pd.DataFrame({"number": [2]})}
    with pytest.raises(warpact.WarpactError, match=r"ranking\.csv"):
        write_folder(Path("out"), "fit", tables, {}, page)
    assert Path("out/ranking.csv").read_text() == "mine"
    assert Path("out/report.html").read_text().startswith("1")


def test_a_fit_of_version_0_2_0_has_no_checksums_and_is_kept():
    Path("out").mkdir()
    Path("out/report.html").write_text("<title>Which model explains g warpact&nbsp;0.2.0, </html>")
    Path("out/ranking.csv").write_text("edited")
    before = contents()
    with pytest.raises(warpact.WarpactError, match=r"ranking\.csv and report\.html"):
        write_result(2)
    assert contents() == before


def test_a_result_of_version_0_3_0_is_replaced_though_it_had_other_files():
    """The mark is written out here, since 0.3.0 is released."""
    Path("out").mkdir()
    Path("out/retired.csv").write_text("1")
    checksum = hashlib.sha256(b"1").hexdigest()
    listing = f'{{"retired.csv": "{checksum}", "report.html": "{checksum}"}}'
    Path("out/report.html").write_bytes(f"1\n<!-- warpact fit, SHA-256: {listing} -->\n".encode())
    write_result(2)
    assert names_written() == ["plot.pdf", "plot.png", "ranking.csv", "report.html"]


def test_a_sample_that_appears_during_the_run_is_kept():
    def draws():
        yield warpact.read("g.txt")
        Path("out/sample_2.csv").write_text("mine")
        yield warpact.read("g.txt")

    with pytest.raises(warpact.WarpactError, match=r"sample_2\.csv is in the way"):
        write_samples(draws(), Path("out"), 2, "csv")
    assert names_written() == ["sample_2.csv"]
    assert Path("out/sample_2.csv").read_text() == "mine"


def test_of_two_runs_into_one_folder_one_keeps_all_its_samples():
    both_are_drawing = Barrier(2)

    def draws(n):
        both_are_drawing.wait()
        yield from repeat(warpact.Network(n, [(0, n - 1)]))

    with ThreadPoolExecutor() as pool:
        runs = {n: pool.submit(write_samples, draws(n), Path("out"), 50, "net") for n in (2, 3)}
    [winner] = [n for n, run in runs.items() if run.exception() is None]
    assert [warpact.read(file).n for file in Path("out").iterdir()] == [winner] * 50


@pytest.mark.slow
@needs_posix
def test_a_stopped_sample_leaves_nothing():
    options = ["--model", "ER", "--count", "10000", "--cores", "1", "-o", "out"]
    run = subprocess.Popen([sys.executable, "-m", "warpact", "sample", "g.txt", *options])
    while not list(Path().glob("out/*/new/sample_*")):
        assert run.poll() is None
        time.sleep(0.05)
    run.terminate()
    assert run.wait() == 128 + signal.SIGTERM
    assert names_written() == []


def test_an_absurd_count_is_refused():
    with pytest.raises(SystemExit, match="--count is 1,000,000,000, and the limit is 10,000"):
        main(["sample", "g.txt", "--count", "1e9", "-o", "out"])
    assert not Path("out").exists()


def test_samples_of_the_users_own_model():
    ring = "def ring(n, m, seed):\n    return [(node, (node + 1) % n) for node in range(n)]\n"
    Path("mine.py").write_text(ring)
    warpact.write([(node, (node + 1) % 20) for node in range(20)], "ring.txt")
    main(["sample", "ring.txt", "--model", "mine.py:ring", "--cores", "1", "-o", "out"])
    assert warpact.read("out/sample_1.csv").degrees.tolist() == [2] * 20


def test_a_null_model_is_not_said_to_be_rejected(capsys):
    warpact.write(warpact.generate("WS", 60, 180, seed=1), "triangles.txt")
    main(["sample", "triangles.txt", "--model", "REWIRE", "--cores", "1", "-o", "out"])
    about, wrote = capsys.readouterr().err.splitlines()[-2:]
    assert about.startswith("REWIRE is the null model")
    assert wrote == "Wrote 1 sample to out"


@pytest.mark.slow
@needs_posix
def test_the_folder_is_written_though_nobody_reads_the_output():
    reader, writer = os.pipe()
    os.close(reader)
    options = ["--models", "ER", "--realizations", "5", "--cores", "1", "-o", "out"]
    command = [sys.executable, "-u", "-m", "warpact", "fit", "g.txt", *options]
    done = subprocess.run(command, stdout=writer)
    os.close(writer)
    assert done.returncode == 128 + signal.SIGPIPE
    assert Path("out/report.html").exists()
