"""A new model, statistic and distance each need one declaration, and no other edit."""

import json
import os
import subprocess
import sys

import pandas as pd
import pytest

from runs import SMALL, Folder, changed, copy_of_project, plant

pytestmark = pytest.mark.slow

FUNCTIONS = """
import numpy as np

from warpact.network import Network


def hub(n, m, rng, pull):
    sources = rng.integers(1, n, m)
    others = (sources + rng.integers(1, n, m)) % n
    return Network(n, np.column_stack([sources, np.where(rng.random(m) < pull, 0, others)]))


def largest_degree(network):
    return int(network.degrees.max())


def gap(a, b):
    return float(abs(a - b))
"""
MODEL = """
    Model(
        name="HUB",
        title="one hub",
        help="some edges go to node 0",
        function="warpact.models.extra:hub",
        parameters=(Parameter(name="pull", default=0.5, bounds=(0, 1), help="their share"),),
    ),"""
STATISTIC = """
    Statistic(
        name="largest_degree",
        function="warpact.models.extra:largest_degree",
        title="Largest degree",
        symbol="kmax",
        format=".0f",
    ),"""
DISTANCE = """
    Distance(
        name="hub_gap",
        summary="warpact.models.extra:largest_degree",
        function="warpact.models.extra:gap",
        title="gap between hubs",
    ),"""
CONFIG = {
    "fig2": {"rules": ["KR"]},
    "fig3": {"rules": ["KR"], "starts": ["matching"]},
    "fig4": {"rules": ["KR"]},
    "fig5": {"models": ["KR", "HUB"], "options": {"HUB": {"pull": 1}}},
    "table2": {"model": "HUB", "measure": "hub_gap"},
    "rivals": {"bundled": [], "models": ["KR", "HUB"], "measure": "hub_gap"},
}
TOY_EDGES, TOY_HUB = 254, 36  # Les Misérables, and Valjean's degree


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    project = copy_of_project(tmp_path_factory.mktemp("project"))
    (project / "src/warpact/models/extra.py").write_text(FUNCTIONS)
    for module, start, declaration in [
        ("models", "_DECLARED = [", MODEL),
        ("measures", "_STATISTICS = [", STATISTIC),
        ("measures", "_DISTANCES = [", DISTANCE),
    ]:
        plant(project, f"{module}/catalogue.py", start, start + declaration)
    return Folder(tmp_path_factory.mktemp("run"), changed(SMALL, CONFIG), project)


def warpact(extended, arguments):
    return subprocess.run(
        [sys.executable, "-m", "warpact", *arguments.split()],
        cwd=extended.path,
        env={**os.environ, "PYTHONPATH": str(extended.project / "src")},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def test_the_commands(extended):
    warpact(extended, "generate HUB --nodes 77 --edges 254 --pull 1 --seed 1 -o hub.csv")
    statistics = json.loads(warpact(extended, "stats hub.csv --json"))
    spokes = statistics["m"]  # it is a star
    assert statistics["largest_degree"] == spokes
    distances = json.loads(warpact(extended, "compare hub.csv toy.txt --json"))
    assert distances["hub_gap"] == spokes - TOY_HUB
    warpact(extended, "fit toy.txt --models HUB,ER --measure hub_gap --realizations 5 -o fit")
    ranking = pd.read_csv(extended / "fit/ranking.csv")
    assert list(ranking["model"]) == ["ER", "HUB"]
    assert ranking["mean"].min() > 1
    assert "gap between hubs" in (extended / "fit/report.html").read_text()


def test_the_workflow(extended):
    extended.run()
    assert set(extended.table("fig5").query("model == 'HUB'")["hub_gap"]) == {TOY_EDGES - TOY_HUB}
    for table, degree in [("table1", TOY_HUB), ("table2", TOY_EDGES)]:
        assert extended.table(table).set_index("network").loc["toy", "largest_degree"] == degree
    assert set(extended.table("rivals")["model"]) == {"KR", "HUB"}
    assert len(extended.table("audit"))
    assert "kmax" in (extended / "results/report.html").read_text()
