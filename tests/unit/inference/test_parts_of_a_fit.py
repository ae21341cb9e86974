"""The parts of a fit, each against brute force, theory or a peer."""

import networkx
import numpy as np
import pytest
from scipy import integrate, stats
from scipy.spatial.distance import cdist
from scipy.special import expit

import warpact
from warpact.inference import counting, evidence
from warpact.inference.candidates import Range, candidates
from warpact.inference.draws import Target, Treated
from warpact.inference.fit import estimated_seconds
from warpact.inference.likelihood import DISCREPANCIES, least_variances
from warpact.inference.plan import Plan, too_slow
from warpact.inference.ranking import Distances, odds, p_value
from warpact.inference.summaries import SUMMARIES
from warpact.io.conversion import as_network
from warpact.models.catalogue import DEFAULT_MODELS
from warpact.pipeline.resources import fit_work, resources_for, size_in


def summaries(graph):
    network = as_network(graph)
    values = Treated(network, Target.of(network)).summaries()
    return dict(zip((summary.name for summary in SUMMARIES), values, strict=True))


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


def test_the_summaries_are_what_their_names_say():
    graph = networkx.Graph(networkx.les_miserables_graph().edges)
    k = np.array([degree for _, degree in graph.degree])
    scale = 1 / np.sqrt(k + k.mean())
    eigenvalues = np.linalg.eigvalsh(scale[:, None] * networkx.modularity_matrix(graph) * scale)
    expected = {
        "nodes": 77,
        "leaves": np.mean(k == 1),
        "largest_degree": k.max() / k.mean(),
        "degree_spread": np.log(k).std(),
        "clustering": networkx.average_clustering(graph),
        "transitivity": networkx.transitivity(graph),
        "degree_mixing": networkx.degree_assortativity_coefficient(graph),
        "mean_distance": networkx.average_shortest_path_length(graph),
        "first_split": eigenvalues[-1],
        "second_split": eigenvalues[-2],
        "two_sidedness": -eigenvalues[0],
    }
    found = summaries(graph)
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=2e-3)


def test_summaries_hardly_depend_on_the_numbering():
    network = warpact.generate("KR", 1000, 3000, seed=1).simple()
    renumbered = warpact.Network(1000, np.random.default_rng(1).permutation(1000)[network.edges])
    assert summaries(renumbered) == pytest.approx(summaries(network), abs=0.02)


def test_the_evidence_of_a_linear_model_is_its_integral():
    """Summaries are normal about a line, so the evidence is a sum of simple integrals."""
    rng, target = np.random.default_rng(1), Target(10**8, 10**8, True, True)
    slopes, deviation, truth = np.array([0, 0, 1, -2, 0.5]), 0.05, 0.3
    points = rng.random((4000, 1))
    residuals = (points - truth) * slopes + rng.normal(0, deviation, (4000, 5))
    variances = deviation**2 + least_variances(target, 5)

    def likelihood(x):
        sds = np.sqrt(variances + DISCREPANCIES[:, None] ** 2)
        return stats.norm.pdf((x - truth) * slopes, 0, sds).prod(axis=1).mean()

    [candidate] = candidates(["HK"])
    found = evidence.weigh(candidate, points, residuals, evidence.Region.whole_cube(1), target, rng)
    total = integrate.quad(likelihood, 0, 1, points=[truth])[0]
    assert found.score == pytest.approx(-np.log(total), abs=0.1)
    assert found.point == pytest.approx([truth], abs=0.005)
    assert 0.9 < integrate.quad(likelihood, *found.interval()[:, 0])[0] / total < 0.96
    assert found.bound < found.score


def test_odds_allow_for_the_monte_carlo_error():
    scores = np.array([10.0, 13.0])
    assert odds(scores, np.zeros(2)) == pytest.approx([1, np.exp(-3)])
    chance = stats.norm(-3, 5).expect(expit)
    assert odds(scores, np.array([3.0, 4.0])) == pytest.approx([1, chance / (1 - chance)], rel=1e-3)


def energy_score(value, sd, size=100):
    """Of normal draws on a line, at their quantiles; and their mean distance."""
    draws = stats.norm.ppf((np.arange(size) + 0.5) / size, 0, sd)[:, None]
    distances = Distances(cdist([[value]], draws)[0], cdist(draws, draws))
    return distances.terms.mean(), distances.from_network.mean()


def test_the_energy_score_on_a_line_is_the_crps():
    z = 0.7
    crps = z * (2 * stats.norm.cdf(z) - 1) + 2 * stats.norm.pdf(z) - 1 / np.sqrt(np.pi)
    assert energy_score(z, 1, size=1000)[0] == pytest.approx(crps, abs=0.002)


def test_the_energy_score_is_proper_where_the_mean_distance_is_not():
    values = stats.norm.ppf(np.arange(0.01, 1, 0.02))
    true, narrow = (np.sum([energy_score(value, sd) for value in values], 0) for sd in (1, 0.2))
    assert list(true < narrow) == [True, False]


@pytest.mark.parametrize(
    "test",
    [
        lambda g: p_value(g[1:] - g[0], np.full(3, 1e-6)),
        lambda g: Distances(cdist(g[:1], g[1:])[0], cdist(g[1:], g[1:])).p_value,
    ],
)
def test_p_values_are_uniform_under_the_true_model(test):
    ps = list(map(test, np.random.default_rng(1).exponential(size=(500, 10, 3))))
    assert stats.chisquare(np.bincount(np.rint(np.array(ps) * 10).astype(int))[1:]).pvalue > 1e-3


def test_whole_numbers_are_equally_likely():
    values = Range(2, 5, whole=True).values((np.arange(400) + 0.5) / 400)
    assert np.unique(values, return_counts=True)[1].tolist() == [100] * 4


def test_one_long_tail_does_not_make_a_fit_slow():
    graph = networkx.barabasi_albert_graph(10_000, 3, seed=1)
    networkx.add_path(graph, [0, *range(10_000, 12_000)])
    network = as_network(graph)
    seconds = estimated_seconds(candidates(), network, Plan.of(network.m))
    assert sum(seconds) < 600
    assert not any(too_slow(seconds))
    assert too_slow([30, 40, 50, 2000]) == [False, False, False, True]


def test_a_job_asks_for_a_few_times_what_fit_expects(tmp_path):
    network = warpact.generate("ER", 100_000, 500_000, seed=1)
    np.savetxt(file := tmp_path / "g.csv", network.edges, "%d,%d", header="a,b", comments="")
    work = fit_work(size_in(str(file)), {"models": DEFAULT_MODELS, "realizations": None})
    request = resources_for(lambda *_: work)
    minutes = sum(estimated_seconds(candidates(), network, Plan.of(network.m))) / 60
    assert 3 * minutes < request["runtime"](None, None, 1) < min(6 * minutes, 180)
    assert 800 < request["mem_mb"](None, None, 1, 1) < 2000
