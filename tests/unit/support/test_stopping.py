"""Commands stop on a signal, and leave nothing behind."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import warpact
from systems import needs_posix

pytestmark = needs_posix

# `stats` stands for any command that has a worker, and is at some work.
BUSY = """
import os, pathlib, subprocess, sys, time
from warpact.cli import main, stats
from warpact.support.files import replacing

WORKER = (
    "import os, time; from warpact.support.stopping import end_with_parent; "
    "end_with_parent({{}}); time.sleep(100)"
)

def ready():
    print("ready", flush=True)

def run(arguments):
    subprocess.Popen([sys.executable, "-c", WORKER.format(os.getpid())])
    {work}

stats.run = run
main.main()
"""
HOLDS_THE_INTERPRETER = "ready(); sum(range(10**12))"
WRITES_AND_HOLDS = f"with replacing(pathlib.Path('result.csv')) as f: {HOLDS_THE_INTERPRETER}"
WRITES = "with replacing(pathlib.Path('result.csv')) as f: f.touch(); ready(); time.sleep(100)"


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
@pytest.mark.parametrize("work", [WRITES, pytest.param(WRITES_AND_HOLDS, marks=pytest.mark.slow)])
def test_a_busy_command(start, tmp_path, number, work):
    (old := tmp_path / "result.csv").write_text("precious")
    process = start("-c", BUSY.format(work=work), "stats", "-")
    assert process.stdout.readline() == "ready\n"
    assert stop(process, number) == ""
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "precious")


def test_the_work_ends_if_the_command_is_killed(start):
    process = start("-c", BUSY.format(work=WRITES), "stats", "-")
    assert process.stdout.readline() == "ready\n"
    stop(process, signal.SIGKILL)


def workers_of(process):
    family = psutil.Process(process.pid).children(recursive=True)
    return [member for member in family if "LokyProcess" in " ".join(member.cmdline())]


@pytest.fixture
def starting_fit(start, tmp_path):
    """The command, at the moment when its first worker appears."""
    if psutil.cpu_count() < 2:
        pytest.skip("one core starts no workers")
    warpact.write(warpact.generate("KR", 2000, 8000, seed=1), tmp_path / "kr.txt")
    process = start("-m", "warpact", "fit", "kr.txt", "--cores", "2", "--realizations", "2000")
    wait_for_workers(process, 1)
    return process


@pytest.fixture
def busy_fit(starting_fit):
    """The command, once its child and two workers are running."""
    wait_for_workers(starting_fit, 2)
    time.sleep(2)
    return starting_fit


def wait_for_workers(process, count):
    while len(workers_of(process)) < count:
        assert process.poll() is None
        time.sleep(0.005)


@pytest.mark.slow
def test_a_fit_whose_workers_are_starting(starting_fit):
    assert len(stop(starting_fit, signal.SIGTERM).splitlines()) == 2


@pytest.mark.slow
def test_the_workers_of_fit(busy_fit):
    errors = stop(busy_fit, signal.SIGINT)
    assert len(errors.splitlines()) == 2  # what was read, and the estimate of time


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["the fit", "a worker"])
def test_a_killed_process_ends_the_others_without_a_traceback(busy_fit, victim):
    family = psutil.Process(busy_fit.pid).children(recursive=True)
    (workers_of(busy_fit) if victim == "a worker" else family)[0].kill()
    errors = busy_fit.communicate(timeout=20)[1]
    assert "lack of memory" in errors.splitlines()[-1]
    assert "Traceback" not in errors
    assert not running(psutil.wait_procs(running(family), timeout=1)[1])


def ranking_on_two_cores():
    network = warpact.generate("ER", 40, 90, seed=1)
    return warpact.fit(network, ["ER", "BA"], realizations=5, cores=2).ranking


@pytest.mark.slow
def test_a_fit_inside_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(ranking_on_two_cores).equals(ranking_on_two_cores())
