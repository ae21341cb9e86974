"""`fit` from the outside: its answers, its settings and its report."""

import re
import sys

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy import stats

import warpact
from warpact import Network, UnreachableError, WarpactError
from warpact.inference.ranking import is_borderline
from warpact.plots import fit as plots
from warpact.reports.fit import methods

KARATE = networkx.karate_club_graph()


def texts_in(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def estimate(fit, model, parameter):
    return fit.parameters.set_index(["model", "parameter"]).loc[model, parameter]


@pytest.mark.parametrize("model", ["KR", "ER", "BA"])
def test_the_true_model_of_a_simple_graph_is_best_and_the_far_ones_are_rejected(model):
    network = warpact.generate(model, 400, 1600, seed=5).simple()
    fit = warpact.fit(network, ["KR", "ER", "BA"], realizations=20)
    assert fit.best == model
    assert fit.ranking["p_value"].iloc[-1] == 1 / 21
    assert re.match(rf"{model} \(.*\) is the nearest of 3 .* is not rejected by", fit.verdict)
    assert not re.search(r"\bfits\b|the one", fit.verdict)
    assert fit.ranking["probability"].tolist() == pytest.approx([1, 0, 0], abs=0.01)


@pytest.mark.parametrize("measure", ["portrait", "d_measure", "portrait_2019"])
def test_the_papers_measures_rank_by_a_proper_score(measure):
    fit = warpact.fit(KARATE, ["KR", "ER"], realizations=20, measure=measure)
    ranking = fit.ranking.set_index("model")
    means = fit.realizations.groupby("model")[measure].mean()
    assert ranking["mean"].to_dict() == pytest.approx(means.to_dict())
    assert (ranking["score"] < ranking["mean"]).all()
    assert ranking["score"].is_monotonic_increasing


def test_a_ranking_by_the_papers_measure_has_no_probability():
    """It would be of the evidence, by which the best of such a ranking can be far behind."""
    fit = warpact.fit(KARATE, ["KR", "ER"], realizations=20, measure="portrait")
    assert "probability" not in fit.ranking
    for text in (str(fit), fit._repr_html_(), *methods(fit, "1"), *texts_in(fit.plot())):
        assert "probabilit" not in text.lower()


def test_a_p_value_at_its_floor_is_shown_as_a_bound():
    """The model far behind gets fewer draws, and so has the higher floor."""
    fit = warpact.fit(networkx.grid_2d_graph(12, 12), ["WS", "KR"])
    assert fit.ranking["p_value"].tolist() == fit.ranking["p_floor"].tolist() == [1 / 101, 1 / 25]
    assert "with p ≤ 0.010" in fit.verdict
    for text in (str(fit), fit._repr_html_(), " ".join(texts_in(fit.plot()))):
        assert re.findall(r"(.) (0\.010|0\.040)\b", text)[-2:] == [("≤", "0.010"), ("≤", "0.040")]


def test_a_p_value_above_its_floor_is_no_bound():
    fit = warpact.fit(warpact.generate("ER", 100, 300, seed=1), "ER", realizations=20)
    assert f"(p = {fit.ranking['p_value'].item():.3f})" in fit.verdict
    assert "≤" not in str(fit)


def test_only_models_that_may_be_right_get_a_probability():
    network = warpact.generate("ER", 100, 300, seed=1).simple()
    fit = warpact.fit(network, ["KR", "ER", "REWIRE"], realizations=20)
    assert "the probability that ER is the best" in fit.verdict
    # The terminal has one column, for the models, and its legend. It does not read them out.
    assert str(fit).lower().count("probability") == 2
    assert sum("probability" in text for text in texts_in(fit.plot())) == 2


def test_there_is_no_probability_where_all_models_are_rejected():
    fit = warpact.fit(networkx.grid_2d_graph(8, 8), ["KR", "ER"], realizations=20)
    assert fit.verdict.startswith("Both models are rejected by a test on 29 summary statistics.")
    for text in (str(fit), fit._repr_html_(), *methods(fit, "1"), *texts_in(fit.plot())):
        assert "probabilit" not in text.lower()


def test_the_verdict_explains_its_codes_and_says_how_the_war_pact_did():
    network = warpact.generate("HK", 150, 450, seed=1, triads=0.9)
    fit = warpact.fit(network, {"HK": "HK", "pact": "KR", "RR": "RR"}, realizations=20)
    assert fit.verdict.startswith("HK (Holme-Kim)")
    assert "triads, the chance that a link closes a triangle, is 0." in fit.verdict
    second = fit.ranking["model"][1]
    assert f"The best war pact model is {second}, in which nodes merge" in fit.verdict
    assert "It has rank 2 of 3, and is rejected" in fit.verdict


def test_the_ranking_figure_shows_the_scores():
    fit = warpact.fit(KARATE, ["KR", "ER"], realizations=5)
    [axes] = fit.plot().axes
    dots = axes.collections[-1].get_offsets()
    assert dots[:, 0].tolist() == fit.ranking["score"].tolist()


@pytest.mark.parametrize("realizations", [19, 100, 200])
def test_a_p_value_is_borderline_if_its_interval_holds_the_level(realizations):
    floor = 1 / (realizations + 1)
    assert not is_borderline(floor, floor)
    for as_remote in range(1, realizations + 1):
        low, high = stats.binomtest(as_remote, realizations).proportion_ci()
        assert is_borderline((as_remote + 1) * floor, floor) == (low < 0.05 < high)


def test_the_karate_clubs_verdict_is_called_borderline():
    """Whether DUP is rejected on it changes with the seed."""
    fits = [warpact.fit(KARATE, "DUP", seed=seed) for seed in range(4)]
    assert sum("p-value is borderline" in fit.verdict for fit in fits) >= 2


@pytest.mark.slow
@pytest.mark.parametrize(("n", "m", "cut"), [(300, 300, False), (300, 300, True), (50, 600, False)])
def test_like_with_like_keeps_p_values_uniform(n, m, cut):
    """The network has lost its isolated nodes, or its small components, or its parallel edges."""
    networks = (Network(n, networkx.gnm_random_graph(n, m, seed).edges) for seed in range(60))
    ps = [
        warpact.fit(g.largest_component() if cut else g, "ER", realizations=19, seed=seed)
        .ranking["p_value"]
        .item()
        for seed, g in enumerate(networks)
    ]
    assert stats.binomtest(sum(p <= 0.1 for p in ps), 60, 0.1, "greater").pvalue > 0.01
    assert np.mean(ps) < 0.75


def test_sizes_are_matched_after_parallel_edges_are_collapsed():
    network = warpact.generate("KR", 300, 1500, seed=1).simple().largest_component()
    [size] = warpact.fit(network, "KR", realizations=30).sizes.itertuples()
    assert (size.n, size.m) == pytest.approx((network.n, network.m), rel=0.03)
    assert size.requested_m == pytest.approx(1500, rel=0.1)
    assert size.requested_m > 1.1 * network.m


def test_a_parameter_is_tuned_unless_it_is_fixed():
    network = networkx.watts_strogatz_graph(400, 6, 0.2, seed=1)
    tuned = warpact.fit(network, ["ER", "WS"], realizations=20)
    rewiring = estimate(tuned, "WS", "rewiring")
    assert tuned.best == "WS"
    assert 0.14 < rewiring["low"] < rewiring["estimate"] < rewiring["high"] < 0.28
    fixed = warpact.fit(network, "WS", parameters={"WS": {"rewiring": 0.9}}, realizations=20)
    assert fixed.parameters.empty
    assert fixed.ranking.loc[0, ["kind", "p_value"]].tolist() == ["size", 1 / 21]


def test_a_rejected_model_is_not_best_merely_because_its_draws_vary_widely():
    network = warpact.generate("COPY", 1000, 1500, seed=1, copying=0.3)
    assert warpact.fit(network, ["RR", "COPY"], realizations=40).best == "COPY"


def test_one_model_under_two_names():
    network = warpact.generate("HK", 300, 900, seed=1, triads=0.9)
    parameters = {"few": {"triads": 0.1}, "many": {"triads": 0.9}}
    fit = warpact.fit(network, {"few": "HK", "many": "HK"}, parameters=parameters, realizations=10)
    assert list(fit.ranking["model"]) == ["many", "few"]


@pytest.mark.slow
def test_a_function_of_the_users_is_tuned():
    def ring(n, m, seed, p):
        return networkx.watts_strogatz_graph(n, round(2 * m / n), p, seed)

    fit = warpact.fit(ring(200, 600, 1, 0.1), ring, parameters={"ring": {"p": (0, 0.5)}})
    assert estimate(fit, "ring", "p")["estimate"] == pytest.approx(0.1, abs=0.04)
    assert fit.ranking["kind"].item() == "tuned"


def test_a_function_that_ignores_the_size_is_left_out():
    models = {"stubborn": lambda n, m, seed: networkx.path_graph(200), "ER": "ER"}
    fit = warpact.fit(KARATE, models, realizations=5)
    assert list(fit.ranking["model"]) == ["ER"]
    assert "it has 200 nodes and 199 edges" in fit.unreachable["stubborn"]
    assert "stubborn is left out" in str(fit)


def test_where_a_model_misses():
    fit = warpact.fit(networkx.watts_strogatz_graph(200, 6, 0.02, seed=1), "ER", realizations=20)
    misses = fit.statistics.set_index("statistic")["miss"]
    assert misses["clustering"] == misses["mean_distance"] == "too low"
    assert fit.verdict.startswith("ER (Erdős-Rényi) is rejected by")
    assert "The clustering is too low in the model: 0.0" in fit.verdict
    assert "where the network has 0.5" in fit.verdict
    clustering = fit.summaries.set_index("summary").loc["clustering"]
    assert clustering["network"] == fit.statistics.set_index("statistic")["network"]["clustering"]
    assert clustering["z"] > 10
    assert fit.distances["network"].sum() == pytest.approx(1)
    tail = fit.degrees.set_index("k").loc[10]
    assert tail["network"] == 0 < tail["low"]


def test_a_models_score_does_not_depend_on_the_others():
    alone, together = (
        warpact.fit(KARATE, models).ranking.set_index("model")["score"]
        for models in (["KR", "RR"], ["RR", "KI", "KR"])
    )
    assert alone.to_dict() == together[["KR", "RR"]].to_dict()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_third_model_does_not_reverse_two_others(seed):
    two, three = (
        list(warpact.fit(KARATE, ["ER", "KR", *more], seed=seed).ranking["model"])
        for more in ([], ["GEO"])
    )
    assert [model for model in three if model != "GEO"] == two


def test_the_best_has_rank_one_and_a_model_far_behind_gets_few_draws():
    fit = warpact.fit(networkx.cycle_graph(60), ["ER", "KR", "WS"])
    assert (fit.best, fit.ranking["rank"].tolist()) == ("WS", [1, 2, 3])
    assert fit.realizations["model"].value_counts().to_dict() == {"WS": 100, "ER": 24, "KR": 24}


def test_an_estimate_at_the_end_of_its_range_is_flagged():
    network = warpact.generate("HK", 200, 600, seed=1, triads=0.9)
    fit = warpact.fit(network, "HK", parameters={"HK": {"triads": (0, 0.4)}}, realizations=20)
    assert estimate(fit, "HK", "triads")[["estimate", "at_end"]].tolist() == [0.4, True]
    assert "which is at the end of the range tried" in fit.verdict


def test_two_planted_communities_do_not_pass_as_random():
    graph = networkx.planted_partition_graph(2, 300, 0.7 * 16 / 300, 0.3 * 16 / 300, seed=1)
    fit = warpact.fit(graph, "ER", realizations=30)
    assert "clearest split into communities is too low" in fit.verdict


def test_a_draw_that_fails_does_not_drop_its_model():
    def unlucky(n, m, seed):
        if seed % 3 == 0:
            raise UnreachableError("not this time")
        return networkx.gnm_random_graph(n, m, seed)

    fit = warpact.fit(KARATE, unlucky, realizations=20)
    assert len(fit.realizations) == len(fit.sample(20, seed=1)) == 20


def test_a_model_of_coarse_sizes_is_kept_and_told_so():
    def ring(n, m, seed):
        return networkx.watts_strogatz_graph(n, round(2 * m / n), 0.1, seed)

    fit = warpact.fit(warpact.generate("WS", 200, 480, seed=1), ring, realizations=20)
    assert fit.summaries.set_index("summary").loc["mean_degree", "mean"] == 4


def test_null_models_keep_the_edges_of_a_multigraph():
    network = Network(
        34, np.repeat(np.array(KARATE.edges), 5, axis=0), names=list(map(str, KARATE))
    )
    [draw] = warpact.fit(network, ["ER", "REWIRE"], realizations=5).sample(
        1, seed=1, model="REWIRE"
    )
    assert draw.degrees.tolist() == network.degrees.tolist()
    assert draw.names.tolist() == network.names.tolist()
    assert draw != network


def test_samples_are_like_the_network_and_repeat():
    network = warpact.generate("KR", 600, 600, seed=1).simple().largest_component()
    fit = warpact.fit(network, ["KR", "ER"], realizations=20)
    draws = fit.sample(20, seed=1)
    assert all(draw.simple().largest_component().m == draw.m for draw in draws)
    assert all(draw.degrees.all() for draw in draws)
    sizes = np.mean([(draw.n, draw.m) for draw in draws], axis=0)
    assert sizes == pytest.approx((network.n, network.m), rel=0.05)
    assert fit.sample(2, seed=1) == draws[:2] != fit.sample(2, seed=2)
    with pytest.raises(WarpactError, match="unknown model 'BA'"):
        fit.sample(1, seed=1, model="BA")


def test_a_users_whole_numbers_null_model_and_statistic():
    def caves(n, m, seed, count):
        return warpact.generate("BLOCKS", n, m, seed=seed, blocks=count, inequality=0)

    network = caves(240, 1200, 1, count=4)
    fit = warpact.fit(
        network,
        {"caves": caves, "itself": lambda n, m, seed: network},
        parameters={"caves": {"count": range(2, 10)}},
        baselines=["itself"],
        statistics={"edges": lambda g: g.m, "first": lambda g: g == network},
        realizations=20,
    )
    assert (fit.best, estimate(fit, "caves", "count")["estimate"]) == ("caves", 4)
    assert fit.ranking.set_index("model").loc["itself", "kind"] == "borrowing"
    own = fit.statistics.query("model == 'caves'").set_index("statistic")
    assert own.loc[["edges", "first"], "miss"].tolist() == ["", "too low"]
    assert "Your statistic first is too low" in fit.verdict


def test_isolated_nodes_are_left_out():
    assert warpact.fit(Network(9, [(0, 1), (1, 2)]), "ER", realizations=2).n == 3


def test_a_model_out_of_reach_is_reported_and_the_rest_go_on():
    matching = Network(20, np.arange(20).reshape(10, 2))
    fit = warpact.fit(matching, ["BA", "KR"], realizations=20)
    assert list(fit.ranking["model"]) == ["KR"]
    assert fit.ranking.loc[0, ["mean", "p_value"]].tolist() == pytest.approx([0, 1])
    assert "at least 19 edges" in fit.unreachable["BA"]
    with pytest.raises(UnreachableError, match="at least 19 edges"):
        warpact.fit(matching, ["BA"])


@pytest.mark.slow
@pytest.mark.parametrize("third", ["ER", lambda n, m, seed: igraph.Graph.Erdos_Renyi(n, m=m)])
def test_cores_change_nothing(third, monkeypatch):
    monkeypatch.setattr(sys.modules[warpact.fit.__module__], "SECONDS_WORTH_SHARING", 0)
    models = {"HK": "HK", "shuffled": "REWIRE", "third": third}
    one, two = (warpact.fit(KARATE, models, realizations=60, cores=cores) for cores in (1, 2))
    assert set(one.ranking["model"]) == set(models)
    for table in ("ranking", "parameters", "summaries", "realizations", "statistics", "degrees"):
        pd.testing.assert_frame_equal(getattr(one, table), getattr(two, table), check_exact=True)


def test_null_models_change_nothing_for_the_models():
    alone, together = (
        warpact.fit(KARATE, ["KR", "BA", *more], realizations=20) for more in ([], ["REWIRE"])
    )
    models = together.ranking.query("model != 'REWIRE'").reset_index(drop=True)
    pd.testing.assert_frame_equal(alone.ranking, models)
    assert together.best == alone.best


def test_a_fit_shows_itself_and_long_names_are_whole():
    name = "a model of my own with a rather long name <i>"
    fit = warpact.fit(KARATE, {name: networkx.gnm_random_graph}, realizations=3)
    assert "long name &lt;i&gt;" in fit._repr_html_()
    assert "warpact dynamics" in fit._repr_html_()
    labels = [label.get_text() for axes in fit.plot().axes for label in axes.get_yticklabels()]
    assert name in [" ".join(label.split()) for label in labels]


def test_the_figures_show_the_first_models_and_the_tables_all():
    models = ["KR", "KI", "RR", "ER", "BA", "GNP", "REWIRE"]
    fit = warpact.fit(KARATE, models, realizations=5)
    ranked = [model for model in fit.ranking["model"] if model != "REWIRE"]
    for draw, shown in [
        (plots.ranking, [*ranked[:5], "REWIRE"]),
        (plots.statistics, [*ranked[:5], "REWIRE"]),
        (plots.summaries, ranked[:3]),
        (plots.degrees, ranked[:3]),
        (plots.distances, ranked[:3]),
    ]:
        assert set(texts_in(draw(fit))) & set(models) == set(shown)
    assert set(fit.statistics["model"]) == set(fit.degrees["model"]) == set(models)


@pytest.mark.slow
def test_names_stay_text_in_the_report(tmp_path):
    name = r"=1+$\bad$ <script>"
    fit = warpact.fit(
        KARATE,
        {name: networkx.gnm_random_graph, "KR": "KR"},
        realizations=3,
        statistics={name: lambda g: g.m},
    )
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
        ({"parameters": {"REWIRE": {"triads": 1}}}, "REWIRE has no parameter"),
        ({"parameters": {"HK": {"triads": (0, 2)}}}, "from 0 to 1"),
        ({"models": "ER", "parameters": {"HK": {"triads": 1}}}, "HK"),
        ({"realizations": 1}, "realizations"),
        ({"realizations": 10**9}, "limit"),
        ({"measure": "jaccard"}, "jaccard"),
        ({"cores": 0}, "cores"),
        ({"baselines": ["mine"]}, "model in baselines"),
        ({"parameters": {"BLOCKS": {"blocks": (2, 4.5)}}}, "whole number"),
        ({"parameters": {"BLOCKS": {"blocks": range(2, 9, 2)}}}, "consecutive"),
        ({"models": {"mine": lambda n, m, seed: 1 / 0}}, "your model mine failed.*ZeroDivision"),
        ({"statistics": [len]}, "dict of names"),
        ({"statistics": {"clustering": len}}, "taken"),
        ({"statistics": {"size": len}}, "your statistic size failed"),
        ({"statistics": {"size": str}}, "must give a number"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(WarpactError, match=message):
        warpact.fit(KARATE, **options)
