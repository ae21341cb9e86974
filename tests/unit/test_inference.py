"""The parts of a fit, each against brute force, theory or a peer."""

import networkx
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from warpact.inference.scores import Sample, euclidean, p_value

import warpact
from warpact.inference import counting
from warpact.inference.candidates import candidates
from warpact.inference.fit import estimated_seconds
from warpact.inference.plan import Plan, too_slow
from warpact.inference.ranking import rank, unbeaten
from warpact.inference.summaries import summarise
from warpact.io.conversion import as_network
from warpact.reports.verdict import verdict

ON_A_LINE = euclidean(np.eye(1))


@pytest.mark.parametrize("seed", range(4))
def test_cores_squares_and_distances(seed):
    graph = networkx.powerlaw_cluster_graph(70, 1 + seed, 0.5, seed)
    adjacency = as_network(graph).adjacency
    assert list(counting.core_numbers(*adjacency)) == list(networkx.core_number(graph).values())
    squares = sum(len(cycle) == 4 for cycle in networkx.simple_cycles(graph, length_bound=4))
    order = np.random.default_rng(seed).permutation(70).astype(np.int32)
    assert counting.count_squares(*adjacency, order) == squares
    pairs, eccentricity = counting.search_from(*adjacency, np.arange(70))
    distances = networkx.floyd_warshall_numpy(graph).astype(int)
    assert list(np.trim_zeros(pairs[1:], "b")) == list(np.bincount(distances.ravel())[1:])
    assert eccentricity == pytest.approx(distances.max(axis=1).mean())


def test_summaries_hardly_depend_on_the_numbering():
    network = warpact.generate("KR", 1000, 3000, seed=1).simple()
    renumbered = warpact.Network(1000, np.random.default_rng(1).permutation(1000)[network.edges])
    assert summarise(renumbered) == pytest.approx(summarise(network), abs=0.03)


def sample(value, mean, sd, tuned=0, size=100):
    """Normal draws, at their quantiles."""
    draws = stats.norm.ppf((np.arange(size) + 0.5) / size, mean, sd)[:, None]
    return Sample(ON_A_LINE([[value]], draws)[0], list(draws), ON_A_LINE, tuned)


def test_the_score_is_the_energy_score():
    """On a line it is the CRPS, which has a closed form for a normal law."""
    z = 0.7
    crps = z * (2 * stats.norm.cdf(z) - 1) + 2 * stats.norm.pdf(z) - 1 / np.sqrt(np.pi)
    assert sample(z, 0, 1, size=1000).score == pytest.approx(crps, abs=0.002)


def test_the_score_is_proper_where_the_mean_distance_is_not():
    values = stats.norm.ppf(np.arange(0.01, 1, 0.02))
    true, narrow = ([sample(value, 0, sd) for value in values] for sd in (1, 0.2))
    assert sum(s.score for s in true) < sum(s.score for s in narrow)
    assert sum(s.from_network.mean() for s in true) > sum(s.from_network.mean() for s in narrow)


def test_p_values_are_uniform_under_the_true_model():
    between, groups = euclidean(np.eye(3)), np.random.default_rng(1).exponential(size=(500, 10, 3))
    ps = [p_value(between(g[:1], g[1:])[0], between(g[1:], g[1:])) for g in groups]
    assert stats.chisquare(np.bincount(np.rint(np.array(ps) * 10).astype(int))[1:]).pvalue > 1e-3


def ranking_of(p_value=0.5, **samples):
    kinds = {name: "borrowing" if name == "REWIRE" else "size" for name in samples}
    return rank(samples, kinds, dict.fromkeys(samples, p_value))


def words(ranking, draws=100):
    parameters = pd.DataFrame(columns=["model", "parameter", "estimate", "low", "high"])
    return verdict(ranking, parameters, pd.DataFrame(columns=["model", "miss"]), draws)


def test_the_best_is_the_simplest_that_is_not_clearly_beaten():
    far = sample(0, 9, 1)
    ranking = ranking_of(KR=sample(0, 0.8, 1), SHRINK=sample(0, 0, 1, tuned=3), ER=far)
    assert list(ranking["model"]) == ["SHRINK", "KR", "ER"]
    assert list(unbeaten(ranking)["model"]) == ["KR", "SHRINK"]
    assert "cannot be told apart from SHRINK, but it has fewer" in words(ranking)
    interval = stats.ttest_1samp(far.from_network, 0).confidence_interval()
    assert ranking.loc[2, ["ci_low", "ci_high"]].tolist() == pytest.approx(list(interval))
    ranking = ranking_of(KR=sample(0, 6, 1), SHRINK=sample(0, 0, 1, tuned=3))
    assert "The best model is SHRINK. The choice is clear" in words(ranking)


def test_the_verdict_on_ties_rejection_and_baselines():
    twins = {"SHRINK": sample(0, 5, 1), "MIXED": sample(0, 5.02, 1)}
    assert "told apart from MIXED, so the choice is not sure" in words(ranking_of(**twins))
    ranking = ranking_of(0.01, **twins, REWIRE=sample(0, 0, 1))
    assert list(ranking["rank"]) == [1, 1, 1]
    assert "The best model is SHRINK." in words(ranking)
    assert "So is every other model." in words(ranking)
    assert "The baseline REWIRE" in words(ranking)
    assert "no model can be rejected" in words(ranking, draws=18)


def test_one_long_tail_does_not_make_a_fit_slow():
    graph = networkx.barabasi_albert_graph(10_000, 3, seed=1)
    networkx.add_path(graph, [0, *range(10_000, 12_000)])
    network = as_network(graph)
    plan = Plan.of(network, "structure", None)
    seconds = estimated_seconds(candidates(None, None), network, plan)
    assert sum(seconds) < 600
    assert not any(too_slow(seconds))
    assert too_slow([30, 40, 50, 2000]) == [False, False, False, True]
