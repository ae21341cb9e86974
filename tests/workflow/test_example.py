"""The follow-up study in examples/: a user's model, network and style, with no raw data."""

import re
import shutil
import subprocess

import pytest
from PIL import Image

import warpact
from runs import require


def test_the_users_models_are_in_every_figure_and_table(example):
    assert set(example.table("fig3_degree")["rule"]) == {"KR", "Enemy", "BA"}
    fig4 = example.table("fig4")
    assert list(fig4["metric"].unique()) == ["lcc", "clustering", "modularity"]
    assert list(fig4["rule"].unique()) == ["KR", "Enemy", "Closed"]
    assert len(example.table("fig5")) == 3 * 4 * 30
    assert list(example.table("table2")["model"]) == ["KR", "Enemy"] * 3
    assert "Common enemy (q = 0.5)" in (example / "results/table2.tex").read_text()


def test_a_variant_has_its_parameters(example):
    """Closure makes triangles, and at 0 SHRINK is KR."""
    points = example.table("fig4").query("metric == 'clustering'")
    clustering = points.pivot(index=["sweep", "n", "mean_degree"], columns="rule", values="value")
    assert (clustering["Closed"] > clustering["KR"]).all()


def test_table2_shows_each_models_nearest_realization(example):
    least = example.table("fig5").groupby(["network", "model"])["portrait"].min()
    for row in example.table("table2").itertuples():
        assert row.portrait == least[row.network, row.model]


def test_the_figures_have_the_width_and_the_formats(example):
    for figure in example.path.glob("figures/*.png"):
        with Image.open(figure) as image:
            assert image.width / image.info["dpi"][0] == pytest.approx(3.4, abs=0.01)
        assert figure.with_suffix(".svg").exists()
    assert "#0072b2" in (example / "figures/fig5.svg").read_text()


def test_the_tables_compile_in_two_columns(example, tmp_path):
    require(shutil.which("pdflatex"), "needs pdflatex")
    tables = "".join((example / f"results/table{number}.tex").read_text() for number in (1, 2))
    (tmp_path / "article.tex").write_text(
        r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}"
        f"Text.\n{tables}\\end{{document}}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "article.tex"]
    for _ in range(2):  # The second pass finds the labels.
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Overfull" not in log.stdout
    assert "undefined" not in log.stdout


def jobs_due(folder):
    """The first output of each job that would run."""
    return set(re.findall(r"(?m)^    output: ([^,\n]+)", folder.run("--dry-run", "paper")))


def test_an_edit_of_the_model_reruns_only_its_jobs(example, tmp_path):
    folder = example.copy(tmp_path / "run")
    with (folder / "enemy.py").open("a") as file:
        file.write("# an edit\n")
    due = jobs_due(folder)
    parts = [file for file in due if file.startswith("results/parts/")]
    assert len(parts) == 1 + 3 + 3  # Fig 4's batch, and Fig 5's and Table 2's for each network
    assert all("Enemy" in file for file in parts)
    assert due.isdisjoint(["results/fig1.csv", "results/table1.csv"])


def test_an_edit_of_the_style_reruns_only_the_plots(example, tmp_path):
    folder = example.copy(tmp_path / "run")
    with (folder / "journal.mplstyle").open("a") as file:
        file.write("font.size: 10\n")
    due = jobs_due(folder)
    assert "figures/fig5.pdf" in due
    assert all(file.startswith("figures/") for file in due)


def test_the_rivals_rank_the_users_model_as_fit_does(example, tmp_path, monkeypatch):
    folder = example.copy(tmp_path / "run")
    folder.change(rivals={"bundled": [], "models": ["KR", "Enemy", "Closed"], "realizations": 5})
    folder.run("results/rivals.csv")
    assert (
        "Closed stands for Closed (SHRINK, closure = 0.3)"
        in (folder / "results/rivals.md").read_text()
    )

    monkeypatch.chdir(folder.path)
    models = {"KR": "KR", "Enemy": "enemy.py:common_enemy", "Closed": "SHRINK"}
    parameters = {"Enemy": {"q": 0.5}, "Closed": {"alpha": 1.0, "beta": 0.0, "closure": 0.3}}
    network = warpact.read("friends.csv")
    fit = warpact.fit(network, models, parameters=parameters, realizations=5, seed=1)
    assert list(folder.table("rivals")["score"]) == pytest.approx(list(fit.ranking["score"]))
