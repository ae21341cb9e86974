"""`warpact reproduce` and `make`: what they show, and how they stop."""

import os
import signal
import sys
import time

import psutil
import pytest

from runs import REPRODUCE, ROOT, SMALL, Folder, changed


def test_a_run_shows_a_few_lines_and_logs_the_rest(finished):
    (finished / "results/report.html").unlink()
    done = finished.reproduce()
    lines = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 0
    assert len(lines) < 12
    assert {"2 of 2 jobs done", "Built in results/: report"} < set(lines)
    assert "Left out: bitcoin is not available" in done.stderr
    assert lines[-1] == f"Report: {finished / 'results/report.html'}"
    latest_log = max(finished.path.glob(".snakemake/log/*.log"))
    assert "localrule report_page" in latest_log.read_text()


@pytest.mark.parametrize("option", ["-np", "--verbose"])
def test_snakemakes_output_when_asked_for(tmp_path, option):
    done = Folder(tmp_path, SMALL).reproduce(option, "data/networks/toy.csv")
    assert "rule network:" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["data/networks/toy.csv"], "toy.txt: line 2"),
        (["--config", "sede=1"], "did you mean 'seed'"),
        (["no_such_target"], "No rule to produce no_such_target"),
    ],
)
def test_an_error_ends_with_its_cause(tmp_path, arguments, cause):
    folder = Folder(tmp_path, SMALL)
    (folder / "toy.txt").write_text("1 2\n3\n4 5\n")
    done = folder.reproduce(*arguments)
    assert done.returncode == 1
    assert cause in done.stderr.splitlines()[-1]


def test_snakemakes_answer_to_a_question_is_shown(tmp_path):
    done = Folder(tmp_path, SMALL).reproduce("--lint")
    assert "Congratulations" in done.stderr


def make_command():
    """`make`, with this environment in the place of .venv/."""
    settings = [f"RUN={sys.executable} -m", "READY=", "CORES=1", "ARGS='results/fig3_degree.csv'"]
    return ["make", "--file", ROOT / "Makefile", *settings]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("by_make", "kill", "number"),
    [
        (False, os.killpg, signal.SIGINT),  # Ctrl-C
        (True, os.kill, signal.SIGTERM),
        (False, os.kill, signal.SIGKILL),
    ],
)
def test_a_stopped_run_leaves_no_process_and_no_lock(tmp_path, by_make, kill, number):
    folder = Folder(tmp_path, changed(SMALL, {"fig3": {"n": 500_000}}))  # it would take hours
    folder.write_config()
    command = make_command() if by_make else [*REPRODUCE, "results/fig3_degree.csv"]
    run = psutil.Popen(command, cwd=tmp_path, start_new_session=True)
    try:
        while not any("step.py" in " ".join(p.cmdline()) for p in run.children(recursive=True)):
            assert run.poll() is None
            time.sleep(0.5)
        time.sleep(1)
        processes = [run, *run.children(recursive=True)]
        kill(run.pid, number)
        deadline = time.monotonic() + 10  # generous, for a busy machine
        while any(map(is_alive, processes)):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    except BaseException:
        os.killpg(run.pid, signal.SIGKILL)
        raise
    assert run.wait() != 0
    assert not list(tmp_path.glob(".snakemake/locks/*"))
    if by_make:
        folder.change(fig3={"n": 300})
        assert "fig3" in folder.rules_run("results/fig3_degree.csv")
