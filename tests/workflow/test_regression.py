"""The run at full scale, against tests/baseline/. `make baseline` renews that."""

from importlib.metadata import version

import pytest

from regression import BASELINE, check_image, check_table, figures_of
from runs import ROOT, Folder, copy_of_project, default_config, plant, require
from warpact.datasets.bundled import BUNDLED
from warpact.models.catalogue import DEFAULT_MODELS
from warpact.pipeline.step import read
from warpact.plots import rivals
from warpact.support.optional import has_graph_tool


@pytest.fixture
def pinned():
    """Other builds of these draw other pixels, and find other communities and blocks."""
    pins = (ROOT / "envs/linux-64.yaml").read_text()
    same = all(f"={version(name)}=" in pins for name in ("matplotlib", "leidenalg"))
    require(same and has_graph_tool(), "the baseline is for the conda environment in envs/")


def test_the_baseline_covers_the_run(pinned, full_run):
    tables = {file.name for file in full_run.path.glob("results/*.csv")}
    assert tables | set(figures_of(full_run.path)) == {file.name for file in BASELINE.iterdir()}


@pytest.mark.parametrize("name", sorted(file.name for file in BASELINE.glob("*.csv")))
def test_numbers(pinned, full_run, name):
    check_table(full_run / "results" / name)


@pytest.mark.parametrize("name", sorted({f.name for f in BASELINE.glob("*.png")} - {"rivals.png"}))
def test_images(pinned, full_run, name):
    check_image(figures_of(full_run.path)[name], name)


def test_the_image_of_the_rivals(pinned, tmp_path):
    """From the baseline's table, since the run leaves some networks out."""
    config = default_config()
    titles = [(name, network["title"]) for name, network in config["networks"].items()]
    titles += [(name, BUNDLED[name].title) for name in config["rivals"]["bundled"]]
    figure = rivals.plot(read(BASELINE / "rivals.csv"), titles, DEFAULT_MODELS, "structure")
    figure.save(tmp_path / "rivals.png")
    check_image(tmp_path / "rivals.png", "rivals.png")


def test_planted_changes_fail(pinned, tmp_path):
    project = copy_of_project(tmp_path / "project")
    folder = Folder(tmp_path / "run", {}, project)
    folder.run("figures/fig3.png")
    check_table(folder / "results/fig3_degree.csv")
    check_image(folder / "figures/fig3.png", "fig3.png", tmp_path)

    plant(project, "plots/fig3.py", "ms=3,", "ms=3.3,")
    assert folder.rules_run("figures/fig3.png") == {"plot_fig3"}
    with pytest.raises(AssertionError, match="did not match"):
        check_image(folder / "figures/fig3.png", "fig3.png", tmp_path)
    assert (tmp_path / "fig3-failed-diff.png").exists()

    # In a compiled kernel, so that a stale cache would hide it.
    plant(project, "models/merging/forest.py", "uniform * weight < 1", "uniform * weight < 1.1")
    folder.run("results/fig3_degree.csv")
    with pytest.raises(AssertionError, match=r"fig3_degree\.csv"):
        check_table(folder / "results/fig3_degree.csv")
