"""The whole workflow, in miniature."""

import subprocess

import networkx
import pandas as pd

import warpact
from runs import ROOT, SMALL, require
from warpact.support.optional import has_graph_tool


def test_every_figure_and_table_is_built(small_run):
    figures = [i for i in range(1, 6) if i != 2 or has_graph_tool()]
    files = [f"figures/fig{i}.{end}" for i in figures for end in ("pdf", "png")]
    files += [f"results/table{i}.{end}" for i in (1, 2) for end in ("csv", "md", "tex")]
    assert all((small_run / file).stat().st_size for file in files)
    assert has_graph_tool() or "Fig 2 needs graph-tool" in small_run.output


def test_the_report_names_the_commit(small_run):
    require((ROOT / ".git").exists(), "needs a checkout")
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True)
    assert head.strip() in (small_run / "results/report.html").read_text()


def test_table2_shows_the_best_realization(small_run):
    draws = small_run.table("fig5").query("model == 'KR'")
    best = small_run.table("table2").set_index("network").loc["toy"]
    assert best["portrait"] == draws["portrait"].min()
    assert (best["n"], best["m"]) == (77, 254)


def test_a_missing_network_is_marked_and_named_last(small_run):
    assert "put lt_graph.txt or au_graph.txt in data/raw/" in "".join(
        small_run.output.splitlines()[-3:]
    )
    for name in ("table1.csv", "table2.md", "table2.tex"):
        assert "not available" in (small_run / "results" / name).read_text()


def test_a_second_run_does_nothing(finished):
    assert not finished.rules_run()


def test_a_network_is_picked_up_once_it_is_there(finished):
    finished.change(networks={"bitcoin": {"recipe": {"counts": {"n": 34, "m": 78}}}})
    finished.run("results/table1.csv", "results/fig5.csv")
    (finished / "data/raw").mkdir()
    karate = networkx.karate_club_graph()
    networkx.write_edgelist(karate, finished / "data/raw/au_graph.txt", delimiter="\t", data=False)
    assert "not available" not in finished.run("results/table1.csv", "results/fig5.csv")
    assert finished.table("table1").set_index("network").loc["bitcoin", "m"] == 78
    assert set(finished.table("fig5")["network"]) == {"bitcoin", "toy"}


def test_a_users_network_flows_into_the_rivals_as_fit_would_rank_it(small_run):
    rivals = small_run.table("rivals")
    assert set(rivals["network"]) == {"toy", "nx_karate"}
    settings = SMALL["rivals"]["models"]
    fit = warpact.fit(warpact.read(small_run / "toy.txt"), settings, realizations=4, seed=1)
    ours = rivals.query("network == 'toy'").reset_index()[fit.ranking.columns]
    pd.testing.assert_frame_equal(ours.fillna(""), fit.ranking, check_dtype=False)
    assert "toy.txt: 77 nodes, 254 edges; dropped weights" in small_run.output


def test_a_model_out_of_reach_does_not_stop_the_run(finished):
    (finished / "pair.csv").write_text("1,2\n" * 300 + "2,3\n")
    finished.change(networks={"dense-one": {"path": "pair.csv", "multigraph": True}})
    finished.change(fig5={"options": {"ER": None}})  # The library's ER can have parallel edges.
    finished.run()
    rows = finished.table("fig5").query("network == 'dense-one'").set_index("model")
    assert "stuck" in rows.loc["KR", "note"]
    assert len(rows.loc[["ER"]]) == 4
    assert "out of reach" in (finished / "results/table2.md").read_text()


def test_a_required_network_that_is_missing_is_an_error(finished):
    finished.change(data={"required": ["bitcoin"]})
    assert "bitcoin under data.required" in finished.run("results/table1.csv", fails=True)
