"""The theory and the generator share no code, so each tests the other."""

import numpy as np
import pytest

import warpact
from runs import published
from warpact import WarpactError, theory
from warpact.measures.structure import clustering


@pytest.mark.parametrize("mean_degree", [3, 10])
@pytest.mark.parametrize("rule", ["RR", "KR", "KI"])
def test_distribution_functions_agree(rule, mean_degree):
    n = 100_000
    degrees = warpact.generate(rule, n, n * mean_degree // 2, seed=1).degrees
    law = theory.degree_distribution(rule, mean_degree)
    simulated = np.searchsorted(np.sort(degrees), law["k"], side="right") / n
    assert np.abs(simulated - law["p_k"].cumsum()).max() < 0.005


@pytest.mark.slow
@pytest.mark.parametrize(
    ("alpha", "beta"), [(0.5, 0.5), (0.8, 0.2), (0.5, 0), (0.5, -0.5), (1, -0.3), (0, -1), (-1, -1)]
)
def test_any_exponents_agree_with_the_generator(alpha, beta):
    n = 100_000
    network = warpact.generate("SHRINK", n, 3 * n, seed=1, alpha=alpha, beta=beta)
    law = theory.degree_distribution((alpha, beta), 6)
    simulated = np.searchsorted(np.sort(network.degrees), law["k"], side="right") / n
    assert np.abs(simulated - law["p_k"].cumsum()).max() < 0.005
    giant = network.largest_component().n / n
    assert theory.lcc((alpha, beta), 6) == pytest.approx(giant, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "nearly"), [("RR", (1e-9, 0)), ("KR", (1, -1e-9)), ("KI", (1, -1 + 1e-9))]
)
def test_the_grid_of_degrees_gives_the_exact_laws(rule, nearly):
    exact, on_grid = (theory.degree_distribution(r, 15)["p_k"].cumsum() for r in (rule, nearly))
    assert (exact - on_grid).abs().max() < 1e-4


def test_a_rules_exponents_stand_for_its_name_in_either_order():
    assert theory.lcc((1, 0), 3) == theory.lcc((0, 1), 3) == theory.lcc("KR", 3)
    assert np.isnan(theory.clustering((1, 1), 10**6, 4))


@pytest.mark.parametrize(
    ("rule", "message"), [((1, 0.5), "gelation"), ((2, -1), "from -1 to 1"), (1, "a pair")]
)
def test_rules_without_a_theory(rule, message):
    with pytest.raises(WarpactError, match=message):
        theory.lcc(rule, 3)


@pytest.mark.parametrize("mean_degree", [1.5, 4, 10])
def test_low_degrees_of_kk(mean_degree):
    network = warpact.generate("KK", 100_000, int(50_000 * mean_degree), seed=1)
    law = theory.degree_distribution("KK", mean_degree)["p_k"][:5]
    assert warpact.degree_distribution(network)["p_k"][:5].tolist() == pytest.approx(law, abs=0.01)


@pytest.mark.parametrize("mean_degree", [1, 2, 7.5, 20])
@pytest.mark.parametrize("rule", ["RR", "KR", "KI"])
def test_a_law_has_unit_mass_and_the_right_mean(rule, mean_degree):
    k, p = theory.degree_distribution(rule, mean_degree).to_numpy().T
    assert (p.sum(), k @ p) == pytest.approx((1, mean_degree), rel=1e-5)


@pytest.mark.parametrize("rule", ["RR", "KR", "KI"])
def test_lcc_is_that_of_the_papers_fig4(rule):
    for point in published("fig4").query("metric == 'lcc' and rule == @rule").itertuples():
        assert theory.lcc(rule, point.mean_degree) == pytest.approx(point.value, abs=0.005)


def test_the_giant_component_of_rr_appears_at_three_halves():
    assert theory.lcc("RR", 1.49) == 0 < theory.lcc("RR", 1.51)


@pytest.mark.parametrize(("rule", "mean_degree"), [("RR", 10), ("KI", 10), ("KR", 3)])
def test_clustering(rule, mean_degree):
    networks = (warpact.generate(rule, 5000, 2500 * mean_degree, seed=seed) for seed in range(40))
    simulated = np.mean(list(map(clustering, networks)))
    assert theory.clustering(rule, 5000, mean_degree) == pytest.approx(simulated, rel=0.12)


def test_no_clustering_is_predicted_where_hubs_spoil_the_formula():
    assert np.isnan([theory.clustering("KR", 2500, 10), theory.clustering("KK", 10**6, 4)]).all()


def test_a_mean_degree_below_the_matchings():
    with pytest.raises(WarpactError, match=r"not 0\.5"):
        theory.lcc("RR", 0.5)
