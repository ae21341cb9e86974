"""With a wrong model in KR's place, the verdicts on Figs 3 and 4 must fall."""

from dataclasses import fields, replace

import pandas as pd
import pytest

from runs import published
from warpact import generate
from warpact.measures.structure import assortativity, clustering, lcc
from warpact.models.catalogue import MODELS
from warpact.studies.audit import fig3, fig3_spread, fig4
from warpact.studies.audit.verdicts import LEAST_REALIZATIONS, RunResults

IN_KRS_PLACE = {
    "KR": ("KR", {}),
    "ER": ("ER", {}),
    "RR": ("RR", {}),
    "KR with the exponent 0.9": ("SHRINK", {"alpha": 0.9, "beta": 0}),
}
METRICS = {"lcc": lcc, "clustering": clustering, "assortativity": assortativity}


def results_with(**tables):
    empty = {field.name: pd.DataFrame() for field in fields(RunResults)}
    return RunResults(**empty | {"departures": []} | tables)


def fig3_verdicts(model, parameters, monkeypatch):
    def draw(n, m, rng, start, weight):
        return generate(model, n, m, seed=int(rng.integers(2**32)), **parameters)

    if model != "KR":
        monkeypatch.setitem(MODELS, "KR", replace(MODELS["KR"], function=draw))
    spread = fig3_spread.spread(
        seed=1,
        rule="KR",
        batch=(0, LEAST_REALIZATIONS),
        starts=["matching"],
        n=10_000,
        mean_degree=10,
        shortest_distance=2,
        k_min={"matching": 1},
    )
    checks = fig3.checks(results_with(fig3_spread=spread))
    return {
        check.topic: check.outcome.verdict for check in checks if check.case == ("matching", "KR")
    }


def fig4_verdicts(model, parameters):
    """On the sweep over the mean degree."""
    points = published("fig4").query("rule == 'KR' and sweep == 'degree'")
    rows = []
    for n, mean_degree in points[["n", "mean_degree"]].drop_duplicates().to_numpy():
        for seed in range(LEAST_REALIZATIONS):
            network = generate(model, n, n * mean_degree // 2, seed=seed, **parameters)
            rows += [(n, mean_degree, name, metric(network)) for name, metric in METRICS.items()]
    values = pd.DataFrame(rows, columns=["n", "mean_degree", "metric", "value"])
    groups = values.groupby(["n", "mean_degree", "metric"])["value"]
    ours = groups.agg(value="mean", sd="std", realizations="count").reset_index()
    checks = fig4.checks(results_with(fig4=ours.assign(rule="KR", sweep="degree")))
    return {
        check.case[1]: check.outcome.verdict
        for check in checks
        if check.topic == "fig4" and check.case[::2] == ("degree", "KR")
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", IN_KRS_PLACE)
def test_only_kr_reproduces_fig3(name, monkeypatch):
    verdicts = fig3_verdicts(*IN_KRS_PLACE[name], monkeypatch)
    expected = "reproduced" if name == "KR" else "differs"
    # The two causes are the clustering and the distances, with the slips in plotting undone.
    for topic in ["fig3.degree", "fig3.exponent", "cause.clustering"]:
        assert verdicts[topic] == expected, topic
    # The distances are too coarse to show so slight an error in the exponent.
    if name != "KR with the exponent 0.9":
        assert verdicts["cause.distance"] == expected


@pytest.mark.slow
@pytest.mark.parametrize("name", IN_KRS_PLACE)
def test_only_kr_reproduces_fig4(name):
    verdicts = fig4_verdicts(*IN_KRS_PLACE[name])
    expected = "reproduced" if name == "KR" else "differs"
    assert (verdicts["lcc"], verdicts["clustering"]) == (expected, expected)
