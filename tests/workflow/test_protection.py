"""A run replaces only what a run made, computes from no edit, and a dry run changes nothing."""

import os
import shutil
import socket
import subprocess
import tarfile
import time

import pytest
import yaml

from runs import ROOT, SMALL, Folder, changed, copy_of_project

EDGES = "1,2\n2,3\n3,1\n"


def write(file, text=EDGES):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def contents(folder):
    """Every file and folder but Snakemake's own, and the config that each test run writes."""
    paths = (path for path in folder.path.rglob("*") if ".snakemake" not in path.parts)
    return {
        path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns)
        for path in paths
        if path.name != "config.yaml"
    }


def files_in(folder):
    return {path: content for path, content in contents(folder).items() if content}


def refusal(folder, *arguments):
    before = files_in(folder)
    output = folder.run(*arguments, fails=True)
    assert files_in(folder).items() >= before.items()
    assert "Traceback" not in output
    return output


def named(refusal):
    return refusal.partition("changed since:")[2].partition("To move them")[0].split()


@pytest.mark.parametrize("path", ["symbolic.csv", "data/../hard.csv"])
def test_a_network_that_is_also_an_output(tmp_path, path):
    file = write(tmp_path / "data/networks/friends.csv")
    (tmp_path / "symbolic.csv").symlink_to(file)
    (tmp_path / "hard.csv").hardlink_to(file)
    folder = Folder(tmp_path, changed(SMALL, {"networks": {"friends": path}}))
    assert "data/networks/friends.csv is an input" in refusal(folder, "data/networks/friends.csv")


def test_an_output_that_has_become_an_input(finished):
    finished.change(networks={"again": "data/networks/toy.csv"})
    assert "toy.csv is an input" in refusal(finished, "--force", "data/networks/toy.csv")


def test_a_config_that_is_also_an_output(tmp_path):
    file = write(tmp_path / "results/table1.md", "seed: 2")
    assert "table1.md is an input" in refusal(Folder(tmp_path, SMALL), "--configfile", file)


def test_another_file_with_the_name_of_a_raw_file(tmp_path):
    write(tmp_path / "data/raw/as19980101.txt")
    output = refusal(Folder(tmp_path, {}), "--forceall", "results/table1.csv")
    assert "data/raw/as19980101.txt has the wrong SHA-256" in output.splitlines()[-1]


def test_a_users_files_in_a_folder_that_never_held_a_run(tmp_path):
    names = ["results/table1.csv", "figures/fig1.png", "results/logs/fig1.log"]
    for name in [*names, "results/notes.csv", "data/networks/unused.csv"]:
        write(tmp_path / name)
    (tmp_path / "figures/fig3.pdf").symlink_to("../results/notes.csv")
    assert set(named(refusal(Folder(tmp_path, SMALL)))) == {*names, "figures/fig3.pdf"}


def test_a_new_rules_output_is_protected_too(tmp_path):
    project = copy_of_project(tmp_path / "project")
    with (project / "workflow/rules/model.smk").open("a") as rules:
        rules.write('use rule fig1 as again with:\n    output: "results/again.csv"\n')
    write(tmp_path / "run/results/again.csv")
    assert named(refusal(Folder(tmp_path / "run", SMALL, project), "again")) == [
        "results/again.csv"
    ]


def test_only_the_files_that_were_changed_are_refused(finished):
    write(finished / "results/table1.csv")
    write(finished / "results/table2.tex")
    os.utime(finished / "results/table2.tex", (1e9, 1e9))  # moved here, with its old date
    edited = ["results/table1.csv", "results/table2.tex"]
    assert named(refusal(finished, "--forceall")) == edited


def test_an_edit_stops_nothing_that_leaves_it_alone(finished):
    edited = write(finished / "results/table2.tex")
    finished.run("--unlock")
    output = finished.run("--forcerun", "fig1", "--", "results/fig1.csv", "results/table2.tex")
    assert "Built in results/: fig1" in output
    assert "Edited, and left as it is: results/table2.tex" in output
    assert edited.read_text() == EDGES


def test_no_job_computes_from_an_edited_result(finished, small_run):
    edges = finished / "data/networks/toy.csv"
    write(edges, "source,target\n0,1\n")
    assert named(refusal(finished, "results/table1.csv")) == ["data/networks/toy.csv"]

    done = finished.reproduce("--set-aside", "results/table1.csv")
    assert done.returncode == 0, done.stderr
    [kept] = finished.path.glob("set-aside/*/data/networks/toy.csv")
    assert kept.read_text() == "source,target\n0,1\n"
    assert finished.tables()["table1.csv"] == small_run.tables()["table1.csv"]


WAITING_MODEL = """
import time
from pathlib import Path

def waits(n, m, seed):
    Path("waiting").touch()
    while not Path("go").exists():
        time.sleep(0.02)
    return [(0, 1), (1, 2)] if Path("go").read_text() == "succeed" else 1 / 0
"""


@pytest.mark.parametrize("ending", ["succeed", "fail"])
def test_a_file_that_is_saved_while_its_job_runs_survives(tmp_path, ending):
    write(tmp_path / "model.py", WAITING_MODEL)
    settings = {
        "models": {"Waits": {"function": "model.py:waits"}},
        "fig3": {"rules": ["Waits"], "starts": ["matching"]},
    }
    command = Folder(tmp_path, changed(SMALL, settings)).command("results/fig3_degree.csv")
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    while not (tmp_path / "waiting").exists():
        assert run.poll() is None, run.communicate()[1]
        time.sleep(0.05)
    write(tmp_path / "results/fig3_degree.csv")
    write(tmp_path / "draft", ending).rename(tmp_path / "go")

    output = run.communicate()[1]
    assert (run.returncode == 0) == (ending == "succeed")
    [kept] = tmp_path.glob("set-aside/*/results/fig3_degree.csv")
    assert kept.read_text() == EDGES
    assert f"Your version is now in {kept.parents[1]}" in output


def test_an_edit_survives_a_copy_without_the_dot_folders(small_run, tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(small_run.path, copy, ignore=shutil.ignore_patterns(".*"))
    write(copy / "results/table1.csv")
    for path in copy.rglob("*"):
        path.touch()
    output = refusal(Folder(copy, SMALL))
    assert "warpact reproduce --set-aside" in output
    assert len(output.partition("changed since:")[2].splitlines()) < 20


def released_folder(version, path):
    with tarfile.open(ROOT / f"tests/data/run-{version}.tar.gz") as archive:
        archive.extractall(path, filter="data")
    return Folder(path, yaml.safe_load((path / "config.yaml").read_bytes()))


@pytest.mark.parametrize("version", ["0.3.0", "0.4.0"])
def test_a_released_folder_opens_and_keeps_an_edit(tmp_path, version):
    """Version 0.2.0 wrote its checksums and logs as 0.3.0 did."""
    folder = released_folder(version, tmp_path)
    before = folder.tables()
    write(folder / "results/table1.md")
    assert named(refusal(folder, "results/table1.csv")) == ["results/table1.md"]
    (folder / "results/table1.md").unlink()
    assert "fig1" in folder.rules_run("results/fig1.csv", "results/table1.csv")
    for table in ("fig1.csv", "table1.csv"):
        assert folder.tables()[table] == before[table]


def test_a_folder_of_version_0_1_0_opens_once_its_files_are_set_aside(tmp_path):
    folder = released_folder("0.1.0", tmp_path)
    before = files_in(folder)
    tables, targets = folder.tables(), ["results/table1.csv", "results/fig1.csv"]
    assert folder.reproduce(*targets).returncode == 1
    folder.reproduce("--set-aside", "--dry-run", *targets)
    assert files_in(folder) == before
    done = folder.reproduce("--set-aside", *targets)
    [aside] = tmp_path.glob("set-aside/*")
    assert (done.returncode, str(aside) in done.stderr) == (0, True)
    for path, (content, _) in before.items():
        if path.suffix != ".log":
            moved = aside / path.relative_to(tmp_path)
            assert (moved if moved.exists() else path).read_bytes() == content
    assert (aside / "results/table1.csv").exists()
    assert all(folder.tables()[name] == tables[name] for name in ("table1.csv", "fig1.csv"))


@pytest.mark.parametrize("path", ["data/networks/mine.csv", "results/table1.csv/mine.csv"])
def test_an_input_is_never_set_aside(tmp_path, path):
    mine = write(tmp_path / path)
    folder = Folder(tmp_path, changed(SMALL, {"networks": {"mine": path}}))
    assert "is an input" in folder.reproduce("--set-aside", "results/table1.csv").stderr
    assert mine.read_text() == EDGES


def test_a_dry_run_in_a_new_folder_makes_nothing(tmp_path):
    folder = Folder(tmp_path, SMALL)
    before = contents(folder)
    assert "network" in folder.rules_due()
    assert contents(folder) == before


def test_a_dry_run_changes_nothing_and_contacts_nobody(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/far.txt"
        source = {"files": ["far.txt"], "sha256": "0" * 64, "urls": [url]}
        far = {"source": source, "recipe": {"name": "every_row"}}
        folder = Folder(tmp_path, changed(SMALL, {"networks": {"bitcoin": None, "far": far}}))
        before = contents(folder)
        output = folder.run("-n", "results/table1.csv", env={"WARPACT_OFFLINE": "0"})
        assert "does without the raw files of far" in output
        assert contents(folder) == before
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
