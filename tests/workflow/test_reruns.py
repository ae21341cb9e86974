"""A change reruns what depends on it, and nothing else. Batches and cores change no result."""

import re
import shutil
from pathlib import Path

import pytest

from runs import ROOT, SMALL, Folder, copy_of_project, plant
from warpact.support.optional import has_graph_tool

REPORT = {"report_page"}
AUDIT = {"audit"} | REPORT
FIG4 = {"fig4_batch", "sweep_ends", "fig4", "plot_fig4", "plot_theory", "plot_published"} | AUDIT
OF_NETWORKS = {"fig5", "table1", "table2", "rivals", "plot_fig5", "plot_rivals", "plot_published"}
OF_NETWORKS |= {"plot_landscape"}
PLOTS = set(
    re.findall(r"rule (plot_\w+):", "".join(map(Path.read_text, ROOT.glob("workflow/rules/*"))))
)
PLOTS -= {"plot_alliances", "plot_survey", "plot_histories"}  # The small run has none of these.
if not has_graph_tool():
    PLOTS.remove("plot_fig2")


@pytest.mark.parametrize(
    ("change", "due"),
    [
        ({"fig4": {"realizations": 4}}, FIG4),
        ({"fig1": {"n": 6}}, {"fig1", "plot_fig1"} | REPORT),
        ({"table2": {"bold": {"absolute": 0.2}}}, {"table2"} | AUDIT),
        ({"figures": {"width": 5}}, PLOTS | REPORT),
        ({"threads": 2, "data": {"timeout": 1}}, REPORT),
    ],
)
def test_a_changed_setting(finished, change, due):
    finished.change(**change)
    assert finished.rules_due() == due


def test_a_changed_seed(finished, small_run):
    finished.change(seed=2)
    random = ["fig3_degree", "fig4", "fig5", "table2", "rivals", "theory_degree"]
    rules = finished.rules_run(*(f"results/{name}.csv" for name in random))
    assert not rules & {"network", "bundled_network"}
    ours, before = finished.tables(), small_run.tables()
    assert all(ours[f"{name}.csv"] != before[f"{name}.csv"] for name in random)


def test_a_changed_input_file(finished):
    with (finished / "toy.txt").open("a") as file:
        file.write("Valjean Newcomer\n")
    per_network = {"network", "fig5_batch", "table1_row", "table2_row", "rivals_batch"}
    assert finished.rules_due() == per_network | OF_NETWORKS | AUDIT
    finished.run("results/table1.csv")
    assert finished.table("table1").set_index("network").loc["toy", "n"] == 78


def test_a_changed_module(tmp_path):
    project = copy_of_project(tmp_path / "project")
    folder = Folder(tmp_path / "run", SMALL, project)
    targets = ["figures/fig1.png", "figures/fig4.png"]
    folder.run(*targets)
    plant(project, "plots/style.mplstyle", "font.size: 8", "font.size: 9")
    assert folder.rules_run(*targets) == {"plot_fig1", "plot_fig4"}
    plant(project, "measures/triangles.py", "triangles[v] += 1", "triangles[v] += 2")
    before = folder.table("fig4")
    assert folder.rules_run(*targets) == {"fig1", "plot_fig1", "fig4_batch", "fig4", "plot_fig4"}
    assert folder.table("fig4")["value"].sum() > before["value"].sum()


@pytest.mark.parametrize("file", ["reports/table.html", "studies/paper/report.html"])
def test_a_changed_template_reruns_the_pages_and_no_simulation(finished, tmp_path, file):
    finished.project = copy_of_project(tmp_path / "project")
    with (finished.project / "src/warpact" / file).open("a") as template:
        template.write("<p>")
    due = finished.rules_due()
    assert "report_page" in due
    assert not due & {"network", "fig1", "fig3", "fig5_batch", "rivals_batch"}


def test_a_network_that_is_taken_out(finished):
    finished.change(networks={"toy": None})
    assert finished.rules_due() == OF_NETWORKS | AUDIT
    finished.run(*(f"results/{name}.csv" for name in ("table2", "fig5", "rivals", "audit")))
    assert not any(b"toy" in table.lower() for table in finished.tables().values())


def test_nothing_is_taken_on_trust_once_snakemakes_records_are_lost(finished):
    shutil.rmtree(finished / ".snakemake")
    finished.change(fig1={"n": 6})
    assert "fig1" in finished.rules_run("results/fig1.csv")


def test_more_realizations_keep_the_earlier_ones(finished, small_run):
    finished.change(fig5={"realizations": 6})
    finished.run("results/fig5.csv")
    more = finished.table("fig5")
    assert more["realization"].max() == 5
    assert more.query("realization < 4").reset_index(drop=True).equals(small_run.table("fig5"))
