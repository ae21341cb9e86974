"""`make test-install` makes two new environments, and then runs this."""

import os
import subprocess

import pandas as pd
import yaml

from runs import ROOT, SMALL, Folder, copy_of_example, require


def reproduce_with(source, arguments, folder, home):
    """Run an installation's workflow with no data, and check that it writes only where it may."""
    environment = ROOT / "build/install" / source

    def installed():
        return {file for file in environment.rglob("*") if "__pycache__" not in file.parts}

    before = installed()
    done = subprocess.run(
        [environment / "bin/warpact", "reproduce", "--cores", "2", *arguments],
        cwd=folder,
        env={"HOME": str(home), "PATH": os.defpath, "WARPACT_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-5000:]
    assert "Fig 2 needs graph-tool" in done.stderr
    assert installed() == before
    written = (file.relative_to(home) for file in home.rglob("*") if file.is_file())
    assert all(file.parts[0] == ".cache" for file in written)


def test_a_wheel_runs_the_example(tmp_path):
    folder = copy_of_example(tmp_path / "example")
    reproduce_with("wheel", ["--directory", "example", "paper"], tmp_path, tmp_path / "home")
    figures = {file.stem for file in folder.path.glob("figures/*.svg")}
    assert figures == {"fig1", "fig3", "fig4", "fig5"}
    assert set(folder.table("fig5")["network"]) == {"war", "trade", "friends"}


def test_an_installation_from_git_runs_in_an_empty_folder(small_run, tmp_path):
    folder = Folder(tmp_path / "empty é", SMALL)
    (tmp_path / "small.yaml").write_text(yaml.safe_dump(SMALL | {"seed": 5}, sort_keys=False))
    overrides = ["--configfile", "../small.yaml", "--config", "seed=1"]
    reproduce_with("git", overrides, folder.path, tmp_path / "home")

    figures = {file.stem for file in folder.path.glob("figures/*.pdf")}
    assert figures == {file.stem for file in small_run.path.glob("figures/*.pdf")} - {"fig2"}
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    assert head in (folder / "results/report.html").read_text()
    # pip picks other versions of the libraries, whose sums may differ in the last digit.
    for table in ("fig3_degree", "fig4", "fig5", "rivals"):
        pd.testing.assert_frame_equal(folder.table(table), small_run.table(table), rtol=1e-8)


def test_with_sdm_conda_the_jobs_have_graph_tool(small_run, tmp_path):
    """The wheel's environment, which launches the run, has none."""
    install = ROOT / "build/install"
    require((install / "conda").is_dir(), "needs micromamba")
    folder = Folder(tmp_path, SMALL)
    folder.write_config()
    options = ["--sdm", "conda", "--conda-prefix", install / "jobs", "--cores", "2"]

    def reproduce(*arguments):
        path = f"{install / 'conda/bin'}{os.pathsep}{os.defpath}"
        done = subprocess.run(
            [install / "wheel/bin/warpact", "reproduce", *options, *arguments],
            cwd=folder.path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr[-5000:]
        return done.stdout + done.stderr

    assert "figures/fig2.png" in reproduce("--dry-run", "paper")
    assert "needs graph-tool" not in reproduce("figures/fig2.png", "results/table1.csv")
    for table in ("fig2_nodes.csv", "table1.csv"):
        assert folder.tables()[table] == small_run.tables()[table]
