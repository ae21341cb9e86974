import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from copy import deepcopy

import psutil
import pytest
from platformdirs import user_cache_path

from runs import REPRODUCE, SMALL, Folder, changed, require

OWN_MOUNTS = ["unshare", "--map-root-user", "--mount", "sh", "-c"]


def mounted(options, path):
    """A prefix that runs a command with a file system of its own at `path`."""
    can = subprocess.run(["sh", "-c", "unshare --map-root-user --mount true"], capture_output=True)
    require(can.returncode == 0, "needs Linux's mount namespaces")
    path.mkdir(parents=True)
    mount = f'mount -t tmpfs none "$0" && touch "$0/README" && mount -o remount,{options} "$0"'
    return [*OWN_MOUNTS, f'{mount} && exec "$@"', path]


def test_a_killed_run_is_finished_with_the_same_bytes(small_run, tmp_path):
    """So it is with other batches, threads and cores, and in a folder with an odd name."""
    folder = Folder(tmp_path / "réseaux de l'été", SMALL | {"batch_size": 3, "threads": 2})
    run = subprocess.Popen(
        folder.command(), start_new_session=True, stderr=subprocess.PIPE, text=True
    )
    finished = 0
    for line in run.stderr:
        finished += line.startswith("Finished jobid")
        if finished >= 12 and line.startswith("localrule"):
            time.sleep(0.5)  # into the job that has just begun
            break
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    done = {file: file.stat().st_mtime_ns for file in folder.path.glob("results/**/*.csv")}
    assert done
    assert not (folder / "results/report.html").exists()
    # As if a job had been writing in place.
    (draft := folder / "results/.warpact-draft-x").mkdir()
    (draft / "fig4.csv").write_text("half")

    resume = [sys.executable, "-m", "warpact", "reproduce", "--cores", "1", "--resume"]
    subprocess.run(resume, cwd=folder.path, check=True, capture_output=True)
    assert folder.tables() == small_run.tables()
    assert not draft.exists()
    redone = [
        file for file, date in done.items() if file.exists() and file.stat().st_mtime_ns != date
    ]
    assert len({file.name.split("_")[0] for file in redone}) <= 2  # the jobs that were running


def test_a_killed_job_is_reported_beside_a_failed_one(tmp_path):
    folder = Folder(tmp_path, changed(SMALL, {"fig3": {"n": 500_000}}))  # It would take hours.
    (folder / "toy.txt").write_text("1 2\n3\n4 5\n")
    folder.write_config()
    targets = ["results/fig3_degree.csv", "data/networks/toy.csv"]
    command = [*REPRODUCE, "--cores", "2", "--keep-going", *targets]
    run = psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    log = folder / "results/logs/fig3.log"
    while not (log.exists() and log.read_text()):
        assert run.poll() is None
        time.sleep(0.1)
    for process in run.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if any(file.path == str(log) for file in process.open_files()):
                process.kill()
    last_lines = "\n".join(run.communicate()[1].splitlines()[-2:])
    assert "rule fig3 ended without giving a cause" in last_lines
    assert "toy.txt: line 2" in last_lines
    assert log.read_text() == "warpact started the rule fig3\n"


def test_without_data_the_summary_says_what_is_empty(tmp_path):
    folder = Folder(tmp_path, SMALL)
    (folder / "toy.txt").unlink()
    summary = folder.run("figures/fig5.png", "results/table1.csv").rpartition("\n\n")[2]
    assert "Empty, since none of the networks is available: Fig 5 and Table 1" in summary
    assert "Built" not in summary
    folder.run("raw_data")  # Neither network has an address.


def test_raw_data_fails_for_a_file_that_has_an_address(tmp_path):
    config = deepcopy(SMALL)
    del config["networks"]["war"]
    last_words = Folder(tmp_path, config).run("raw_data", fails=True).rpartition("\nError: ")[2]
    assert "could not be downloaded.\nwar is not available" in last_words


def test_a_notebooks_backend_and_an_unwritable_home_stop_nothing(tmp_path):
    (tmp_path / "home").touch()  # Not even root can make a folder in a file.
    environment = os.environ | {"HOME": str(tmp_path / "home"), "MPLBACKEND": "module://absent"}
    environment.pop("XDG_CACHE_HOME", None)
    environment["NUMBA_CACHE_DIR"] = str(user_cache_path("warpact"))  # This spares compiling.
    done = Folder(tmp_path / "run", SMALL).reproduce("figures/fig1.png", env=environment)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "run/figures/fig1.png").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("size=8k", "cannot write figures/fig1.pdf: No space left on device"),
        ("ro", "cannot write figures: Read-only file system"),
    ],
)
def test_a_disk_that_takes_no_more(tmp_path, options, message):
    under = mounted(options, tmp_path / "figures")
    output = Folder(tmp_path, SMALL).run("figures/fig1.pdf", fails=True, under=under)
    assert message in output.splitlines()[-1]
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("fig2={mean_degree: 0.5}", "fig2: n = 60 nodes are too many"),
        ("models={Mine: {function: 'mine.py:model'}}", "models.Mine: there is no file mine.py"),
    ],
)
def test_an_impossible_config_fails_before_any_job(tmp_path, setting, message):
    output = Folder(tmp_path, SMALL).run("--config", setting, fails=True)
    assert message in output
    assert "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_an_environment_whose_path_has_spaces(tmp_path):
    (environment := tmp_path / "my env é").symlink_to(sys.prefix)
    _, *arguments = Folder(tmp_path / "run", SMALL).command("results/fig1.csv")
    subprocess.run([environment / "bin/python", *arguments], check=True, capture_output=True)
    assert (tmp_path / "run/results/fig1.csv").exists()
