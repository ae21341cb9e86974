"""Commands stop on a signal, and leave nothing behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import warpact

# `stats` stands for any command that is stuck in compiled code, with a worker and a draft.
STUCK = """
import pathlib, subprocess, sys
from warpact.cli import main, stats
from warpact.support.files import replacing

def run(arguments):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    with replacing(pathlib.Path("result.csv")) as draft:
        draft.write_text("half")
        print("ready", flush=True)
        {work}

stats.run = run
main.main()
"""
HOLDS_THE_INTERPRETER = "sum(range(10**12))"


def running(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments):
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def stop(process, number):
    """Ctrl-C goes to the whole group, and `kill` to one process. Returns standard error."""
    family = psutil.Process(process.pid).children(recursive=True)
    (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
    errors = process.communicate(timeout=20)[1]
    assert process.returncode == (-number if number == signal.SIGKILL else 128 + number)
    assert not running(psutil.wait_procs(running(family), timeout=1)[1])
    return errors


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_inside_compiled_code(start, tmp_path, number):
    (old := tmp_path / "result.csv").write_text("precious")
    process = start("-c", STUCK.format(work=HOLDS_THE_INTERPRETER), "stats", "-")
    assert process.stdout.readline() == "ready\n"
    assert stop(process, number) == ""
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "precious")


def test_the_work_ends_if_the_command_is_killed(start):
    process = start("-c", STUCK.format(work="import time; time.sleep(100)"), "stats", "-")
    assert process.stdout.readline() == "ready\n"
    stop(process, signal.SIGKILL)


@pytest.fixture
def busy_fit(start, tmp_path):
    """The command, once its child and two workers are running."""
    if psutil.cpu_count() < 2:
        pytest.skip("one core starts no workers")
    warpact.write(warpact.generate("KR", 2000, 8000, seed=1), tmp_path / "kr.txt")
    process = start("-m", "warpact", "fit", "kr.txt", "--cores", "2", "--realizations", "2000")
    while len(psutil.Process(process.pid).children(recursive=True)) < 3:
        assert process.poll() is None
        time.sleep(0.1)
    time.sleep(1)
    return process


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_workers_of_fit(busy_fit, number):
    assert len(stop(busy_fit, number).splitlines()) == 2  # what was read, and the estimate of time


@pytest.mark.slow
def test_forked_workers_end_if_the_fit_is_killed(busy_fit):
    command = psutil.Process(busy_fit.pid)
    family = command.children(recursive=True)
    assert all(member.cmdline() == command.cmdline() for member in family)  # no new Python
    command.children()[0].kill()
    assert "lack of memory" in busy_fit.communicate(timeout=20)[1]
    assert not running(psutil.wait_procs(running(family), timeout=1)[1])
