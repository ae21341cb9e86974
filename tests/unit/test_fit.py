import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import warpact
from warpact import Network, UnreachableError, WarpactError
from warpact.inference.ranking import p_value, rank
from warpact.inference.verdict import verdict

KARATE = networkx.karate_club_graph()


@pytest.mark.parametrize("model", ["KK", "KR", "BA", "WS"])
def test_the_true_model_comes_first_and_the_far_ones_are_rejected(model):
    network = warpact.generate(model, 400, 1600, seed=5)
    ranking = warpact.fit(network, ["KK", "KR", "BA", "WS"], realizations=20).ranking
    assert ranking["model"][0] == model
    assert ranking["p_value"].iloc[-1] == 1 / 21


def test_p_values_are_uniform_under_the_true_model():
    draws = [warpact.generate("KR", 60, 150, seed=seed) for seed in range(3000)]
    ps = [p_value(draws[i], draws[i + 1 : i + 10], "portrait") for i in range(0, 3000, 10)]
    assert stats.chisquare(np.bincount(np.rint(np.array(ps) * 10).astype(int))[1:]).pvalue > 1e-3


def realizations(**means):
    noise = np.linspace(-0.05, 0.05, 30)
    return pd.concat(
        pd.DataFrame(
            {"model": model, "d_measure": d + noise, "portrait": p + noise, "p_value": 0.03}
        )
        for model, (p, d) in means.items()
    ).assign(portrait_2019=lambda rows: rows["portrait"])


def test_intervals_ties_and_kinds():
    rows = realizations(KR=(0.3, 0.5), RR=(0.31, 0.5), ER=(0.4, 0.2), REWIRE=(0.1, 0.1))
    ranking = rank(rows, "portrait").set_index("model")
    assert ranking["rank"].to_dict() == {"REWIRE": 1, "KR": 1, "RR": 1, "ER": 3}
    interval = stats.ttest_1samp(rows.query("model == 'ER'")["portrait"], 0).confidence_interval()
    assert ranking.loc["ER", ["ci_low", "ci_high"]].tolist() == pytest.approx(list(interval))
    words = verdict(rows, "portrait", 30)
    assert "KR and RR tie" in words
    assert "By D-measure, ER is nearest" in words
    assert "None of them fits" in words
    rows.loc[rows["model"] == "ER", "p_value"] = 0.5
    assert "unlike the draws of KR and RR" in verdict(rows, "portrait", 30)
    assert "Not ruled out as its source (p > 0.05): ER" in verdict(rows, "d_measure", 30)
    assert "no model can be rejected" in verdict(rows, "portrait", 18)


def test_where_a_model_misses():
    fit = warpact.fit(networkx.watts_strogatz_graph(200, 6, 0.02, seed=1), "ER", realizations=20)
    misses = fit.statistics.set_index("statistic")["miss"]
    assert misses["clustering"] == misses["mean_distance"] == "too low"
    assert fit.distances["network"].sum() == pytest.approx(1)
    assert fit.degrees.set_index("k").loc[10, ["network", "low"]].astype(bool).tolist() == [
        False,
        True,
    ]


def test_isolated_nodes_are_left_out():
    assert warpact.fit(Network(9, [(0, 1), (1, 2)]), "ER", realizations=2).n == 3


def test_a_model_out_of_reach_is_reported_and_the_rest_go_on():
    matching = Network(20, np.arange(20).reshape(10, 2))
    fit = warpact.fit(matching, ["BA", "KR"], realizations=20)
    assert list(fit.ranking["model"]) == ["KR"]
    assert fit.ranking.loc[0, ["mean", "p_value"]].tolist() == [0, 1]
    assert "at least 19 edges" in fit.unreachable["BA"]
    with pytest.raises(UnreachableError, match="at least 19 edges"):
        warpact.fit(matching, ["BA"])


def test_cores_and_company_change_nothing():
    own = {"mine": lambda n, m, seed: igraph.Graph.Erdos_Renyi(n, m=m), "KR": "KR", "x": "REWIRE"}
    one, two = (warpact.fit(KARATE, own, realizations=25, cores=cores) for cores in (1, 2))
    for table in ("ranking", "realizations", "statistics", "degrees", "distances"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(two, table), check_exact=True)
    alone = warpact.fit(KARATE, ["KR"], realizations=12).realizations
    assert list(alone["portrait"]) == list(one.realizations.query("model == 'KR'")["portrait"][:12])


def test_names_stay_text_in_the_report(tmp_path):
    name = r"=1+$\bad$ <script>"
    fit = warpact.fit(KARATE, {name: networkx.gnm_random_graph, "KR": "KR"}, realizations=3)
    page = warpact.write_report(fit, tmp_path, "<script>.csv").read_text()
    assert "<script>" not in page
    assert "Which model explains &lt;script&gt;.csv?" in page
    assert f"'{name}" in set(pd.read_csv(tmp_path / "ranking.csv")["model"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": ["XY"]}, "unknown model 'XY'"),
        ({"models": []}, "at least one"),
        ({"models": {"KR": networkx.gnm_random_graph}}, "taken"),
        ({"realizations": 1}, "realizations"),
        ({"realizations": 10**9}, "limit"),
        ({"measure": "jaccard"}, "jaccard"),
        ({"cores": 0}, "cores"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(WarpactError, match=message):
        warpact.fit(KARATE, **options)
