"""The study of real merges, on histories whose truth is known."""

from itertools import permutations
from math import log

import numpy as np
import pandas as pd
import pytest
import rdata
from scipy.stats import binom, chi2
from warpact.studies.alliances.likelihood import LIMIT, Choice, Likelihood

import warpact
from warpact.datasets.alliances import World, read_world
from warpact.models.catalogue import RULES
from warpact.studies.alliances.analysis import analyse
from warpact.studies.alliances.events import Merge, changes
from warpact.studies.alliances.finding import finding, variants_table

PAIRS = ["ccode1", "ccode2", "year"]


def shrunk(rule, seed, n=120, merges=60):
    """The merges of a history, each with the network before it."""
    history = warpact.shrink(
        warpact.generate("BA", n, 2 * n, seed=seed), n - merges, rule, seed=seed
    )
    choices = []
    for merge in history.merges.itertuples():
        network = history.at(merge.n)
        adjacent = np.zeros((merge.n, merge.n), bool)
        adjacent[tuple(network.edges.T)] = True
        pair = tuple(map(network.names.tolist().index, (merge.first, merge.second)))
        choices.append(Choice(pair, network.degrees, adjacent | adjacent.T))
    return choices


def literal(choices, adjacent_may_merge, alpha, beta, gamma=0):
    """The log-likelihood, summed over every ordered pair. The exponents may be arrays."""
    total = 0
    for pair, weights, adjacent, sizes in choices:
        s = np.ones(len(weights)) if sizes is None else sizes
        chances = {
            (i, j): float(weights[i]) ** alpha * float(weights[j]) ** beta * (s[i] * s[j]) ** gamma
            for i, j in permutations(range(len(weights)), 2)
            if adjacent_may_merge or not adjacent[i, j]
        }
        total += np.log((chances[pair] + chances[pair[::-1]]) / sum(chances.values()))
    return total


@pytest.fixture(scope="module")
def tiny():
    """Two dozen merges in networks of at most 12 nodes, with arbitrary sizes."""
    rng = np.random.default_rng(1)
    choices = [choice for seed in range(8) for choice in shrunk("KR", seed, n=12, merges=3)]
    return [choice._replace(sizes=rng.integers(1, 4, len(choice.weights))) for choice in choices]


@pytest.mark.parametrize("adjacent_may_merge", [False, True])
@pytest.mark.parametrize("exponents", [(0, 0, 0), (1, -1, 0), (0.3, 2.5, -0.7)])
def test_the_likelihood_is_the_literal_one(tiny, adjacent_may_merge, exponents):
    ours = Likelihood(tiny, adjacent_may_merge)(*exponents)
    assert ours == pytest.approx(literal(tiny, adjacent_may_merge, *exponents))


@pytest.mark.parametrize("with_sizes", [False, True])
def test_the_estimate_and_its_intervals_are_those_of_a_full_search(tiny, with_sizes):
    choices = tiny if with_sizes else [choice._replace(sizes=None) for choice in tiny]
    step, gammas = 0.05, np.arange(-2, 2, 0.1) if with_sizes else np.zeros(1)
    alpha, beta, gamma = np.ix_(np.arange(-2, 4, step), np.arange(-4, 3, step), gammas)
    surface = literal(choices, False, alpha, beta, gamma).max(axis=2)
    alpha, beta = np.broadcast_arrays(alpha[..., 0], beta[..., 0])
    surface[alpha < beta - 1e-9] = -np.inf
    inside = surface >= surface.max() - chi2.ppf(0.95, 1) / 2

    likelihood = Likelihood(choices, adjacent_may_merge=False)
    assert 0 <= likelihood.best.log_likelihood - surface.max() < 0.05
    for name, values in {"alpha": alpha, "beta": beta}.items():
        assert getattr(likelihood.best, name) == pytest.approx(
            values.flat[surface.argmax()], abs=0.1
        )
        ends = values[inside].min(), values[inside].max()
        assert likelihood.interval(name) == pytest.approx(ends, abs=1.5 * step)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [*RULES, (0.6, -0.4)], ids=str)
def test_the_rule_of_long_histories_is_recovered(rule):
    choices = [choice for seed in range(75) for choice in shrunk(rule, seed, n=80, merges=40)]
    likelihood, truth = Likelihood(choices, adjacent_may_merge=False), RULES.get(rule, rule)
    assert likelihood.p_value(likelihood.at(*truth)) > 0.001
    wrong = [other for other in RULES.values() if other != truth]
    assert all(likelihood.p_value(likelihood.at(*other)) < 0.001 for other in wrong)
    # Where alpha = beta, their difference converges only as the fourth root of the merges.
    assert likelihood.best[:2] == pytest.approx(truth, abs=0.4 if len(set(truth)) == 1 else 0.25)


@pytest.mark.slow
def test_intervals_cover_the_truth_in_histories_as_short_as_the_real_one():
    truths, covered = [*RULES.values(), (0.6, -0.4)] * 20, {"alpha": 0, "beta": 0}
    for seed, truth in enumerate(truths):
        likelihood = Likelihood(shrunk(truth, seed), adjacent_may_merge=False)
        for name, value in zip(covered, truth, strict=True):
            low, high = likelihood.interval(name)
            covered[name] += low <= value <= high
    assert min(covered.values()) >= binom.ppf(0.001, len(truths), 0.95)


def test_an_interval_that_the_merges_do_not_bound_is_open():
    choice = Choice((0, 1), np.array([3, 3, 1, 1]), np.zeros((4, 4), bool))
    assert Likelihood([choice] * 5, adjacent_may_merge=True).interval("alpha")[1] == LIMIT


def test_merges_and_splits():
    before = pd.Series({1: 0, 2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 5, 8: 5, 9: 6})
    # State 2 changes sides, 4 to 6 unite, 8 vanishes, and 9 is joined by the new state 10.
    after = pd.Series({1: 0, 2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 3, 9: 4, 10: 4})
    assert changes(before, after) == ([Merge((0, 1), False), Merge((2, 3, 4), True)], 1)


@pytest.fixture
def world():
    """States 1 and 2 are allies in 1901 and 1902, after a dispute; so are 3 and 4 from 1902."""
    states = pd.DataFrame(
        {"ccode": [1, 2, 3, 4, 5], "styear": 1900, "endyear": [1903] * 4 + [1900]}
    )
    pacts = [(5, 9, 1900), (1, 2, 1901), (1, 2, 1902), (3, 4, 1902), (3, 4, 1903)]
    disputes = [(1, 2, 1900), (1, 5, 1900), (2, 3, 1903)]
    return World(states, pd.DataFrame(pacts, columns=PAIRS), pd.DataFrame(disputes, columns=PAIRS))


@pytest.mark.parametrize(("window", "pairs"), [(1, [[1, 2]]), (3, [[1, 2]]), (4, [[0, 1], [1, 2]])])
def test_the_window_of_disputes(world, window, pairs):
    alliances = world.alliances(1903)
    assert alliances.to_dict() == {1: 0, 2: 1, 3: 2, 4: 2}
    assert np.argwhere(np.triu(world.enemies(alliances, 1903, window))).tolist() == pairs


def test_a_world_worked_by_hand(world):
    tables = analyse(world, window=4, offset=1, other_windows=[4], other_offsets=[2])
    assert tables["years"][["merges", "splits"]].to_numpy().tolist() == [[1, 0], [1, 0], [0, 1]]
    fits = tables["fits"].set_index(["variant", "rule"])
    # In 1900 the weights are 3, 2, 1, 1 and 2, and two of ten pairs are enemies. In 1901, all 1.
    columns = ["log_likelihood", "enemy_merges", "enemy_expected", "enemy_p_value"]
    for key, expected in {
        ("main", "RR"): [log(1 / 10 / 3), 1, 0.2, 0.2],
        ("main", "KK"): [log(6 / 31 / 3), 1, 0.39, 0.39],
        ("offset", "KK"): [log(12 / 77 / 3), 1, 0.31, 0.31],
        ("states", "KK"): [log(1 / 10 / 5), 1, 0.2, 0.2],
        ("no_enemies", "RR"): [log(1 / 3), 0, 0, 1],
    }.items():
        assert fits.loc[key, columns].tolist() == pytest.approx(expected, abs=1e-3)
    words = finding(tables["fits"])
    assert "In 2 merges of two alliances from 1900 to 1903" in words
    assert "KK is nearest" in words
    assert "none is rejected" in words
    assert "1 split against 2 merges" in words
    assert len(variants_table(tables["fits"]).rows) == 6


@pytest.mark.parametrize("content", [b"not R", pd.DataFrame({"year": [1.0]})], ids=type)
def test_a_file_of_another_kind_is_named(tmp_path, content):
    path = tmp_path / "other.rda"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        rdata.write_rda(path, {"other": content})
    with pytest.raises(warpact.WarpactError, match=r"other\.rda must hold one R table"):
        read_world(*[{"missing": None, "files": {str(path): ""}}] * 3)
