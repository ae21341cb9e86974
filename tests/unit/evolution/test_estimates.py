"""The estimates of `dynamics`, against brute force, statsmodels and records of known origin."""

from collections import Counter
from itertools import combinations

import networkx
import numpy as np
import pandas as pd
import pytest
from records import barabasi
from scipy.special import logsumexp
from scipy.stats import binom, chi2

import warpact
from warpact.evolution import choices as tabulation
from warpact.evolution.choices import Choices, Replay
from warpact.evolution.likelihood import Likelihood
from warpact.evolution.options import RecordOptions
from warpact.evolution.reading import read_record
from warpact.io.options import ReadingOptions
from warpact.models.catalogue import RULES


def rules(found, event):
    return found.rules[found.rules["event"] == event].set_index("term")


def choices_of(source, event, attribute=None, **settings):
    record = read_record(source, RecordOptions(**settings), ReadingOptions())
    return Replay(record, attribute).choices(event, np.random.default_rng(0))


def shrunk(rule, seed, n=120, merges=60):
    start = warpact.generate("BA", n, 2 * n, seed=seed + 1000)
    return warpact.shrink(start, n - merges, rule, seed=seed)


def random_log(nodes, times):
    """Each newcomer links to one earlier node, and as many links join nodes of earlier times."""
    rng = np.random.default_rng(0)
    rows = [(0, 1, 0), (1, 2, 0)]
    for node in range(3, nodes):
        time = 1 + node * times // nodes
        older = sorted({end for *ends, earlier in rows if earlier < time for end in ends})
        rows.append((node, older[int(rng.random() ** 2 * len(older))], time))
        rows.append((*rng.choice(older, 2, replace=False), time))
    return pd.DataFrame(rows, columns=["source", "target", "time"])


def literal_arrivals(log, window=np.inf):
    """For each newcomer with one link: the log of each older node's degree, and which it chose."""
    for time, rows in log.groupby("time"):
        earlier = log[log["time"] < time]
        older = {*earlier["source"], *earlier["target"]}
        graph = networkx.from_pandas_edgelist(earlier[earlier["time"] >= time - window])
        choice_set = list(graph)
        log_degrees = np.log([degree for _, degree in graph.degree])
        for pair in {frozenset(pair) for pair in zip(rows["source"], rows["target"], strict=True)}:
            targets = pair & older
            if len(targets) == 1 and targets <= set(graph):
                yield log_degrees, choice_set.index(*targets)


def literal_merges(history, sizes, alpha, beta, adjacent=0, attribute=0):
    """The log-likelihood, summed over every pair. The terms may be arrays."""
    total, sizes = 0, dict(enumerate(sizes))
    for merge in history.merges.itertuples():
        graph = history.at(merge.n).to_networkx()
        k = {node: float(degree) for node, degree in graph.degree}
        chances = {
            frozenset((i, j)): (k[i] ** alpha * k[j] ** beta + k[j] ** alpha * k[i] ** beta)
            * np.exp(adjacent * graph.has_edge(i, j))
            * (sizes[i] * sizes[j]) ** attribute
            for i, j in combinations(graph, 2)
        }
        total += np.log(chances[frozenset((merge.first, merge.second))] / sum(chances.values()))
        sizes[merge.merged] = sizes[merge.first] + sizes[merge.second]
    return total


@pytest.mark.parametrize("values", [(0, 0, 0, 0), (1, -1, -40, 0), (0.3, 2.5, 1.5, -0.7)])
def test_the_likelihood_of_merges_is_the_literal_one(values):
    history, sizes = shrunk("KR", 1, 25, 12), np.random.default_rng(1).integers(1, 4, 25) / 2
    terms = dict(zip(["alpha", "beta", "adjacent", "attribute"], values, strict=True))
    ours = Likelihood(choices_of(history, "merge", sizes), list(terms))(**terms)
    assert ours == pytest.approx(literal_merges(history, sizes, *values))


@pytest.mark.slow
def test_the_estimate_and_its_intervals_are_those_of_a_full_search():
    history, step = shrunk("KR", 2, 36, 22), 0.06
    alpha, beta = np.meshgrid(np.arange(-1, 4, step), np.arange(-3, 2, step))
    surface = literal_merges(history, np.ones(36), alpha, beta, -40)
    surface[alpha < beta - 1e-9] = -np.inf
    inside = surface >= surface.max() - chi2.ppf(0.95, 1) / 2
    likelihood = Likelihood(choices_of(history, "merge"), ["alpha", "beta", "adjacent"])
    assert 0 <= likelihood.best.log_likelihood - surface.max() < 0.02
    for term, values in {"alpha": alpha, "beta": beta}.items():
        assert likelihood.best.values[term] == pytest.approx(values.flat[surface.argmax()], abs=0.1)
        ends = values[inside].min(), values[inside].max()
        assert likelihood.interval(term, 0.95) == pytest.approx(ends, abs=1.5 * step)


@pytest.mark.parametrize("window", [None, 2])
def test_the_likelihood_of_arrivals_is_the_literal_one_when_times_are_shared(window):
    log = random_log(150, times=12)
    sets = literal_arrivals(log, window or np.inf)
    literal = sum(0.7 * logs[chosen] - logsumexp(0.7 * logs) for logs, chosen in sets)
    likelihood = Likelihood(choices_of(log, "arrival", window=window), ["alpha"])
    assert likelihood(alpha=0.7) == pytest.approx(literal)


@pytest.mark.slow
def test_arrivals_are_fitted_as_by_statsmodels():
    from statsmodels.discrete.conditional_models import ConditionalLogit

    log = random_log(100, times=100)
    sets = list(literal_arrivals(log))
    peer = ConditionalLogit(
        np.concatenate([np.arange(len(logs)) == chosen for logs, chosen in sets]).astype(int),
        np.concatenate([logs for logs, _ in sets])[:, np.newaxis],
        groups=np.repeat(np.arange(len(sets)), [len(logs) for logs, _ in sets]),
    ).fit(method="newton", disp=False)
    alpha = rules(warpact.dynamics(log), "arrival").loc["alpha", "estimate"]
    assert [alpha] == pytest.approx(peer.params, abs=1e-4)


def test_a_newcomers_later_links_exclude_its_earlier_ones_and_are_close_to_their_neighbours():
    # On the path a–b–c–d, a newcomer links to b and c, which are alike.
    log = map(list, ["ab0", "bc0", "cd0", "xb1", "xc1"])
    table = pd.DataFrame(log, columns=["source", "target", "time"])
    likelihood = Likelihood(choices_of(table, "arrival"), ["alpha", "common_neighbour"])
    expected = np.log(2 / 6) + np.log(2 * 3 / (1 * 3 + 2 * 3 + 1))
    assert likelihood(alpha=1, common_neighbour=np.log(3)) == pytest.approx(expected)


def test_departures_are_among_the_nodes_that_a_neighbour_keeps_in_view():
    before, gone = networkx.gnm_random_graph(200, 220, seed=1), range(0, 200, 4)
    after = before.subgraph(set(before) - set(gone))
    found = warpact.dynamics([before, after])
    at_risk = {
        node
        for node in before
        if any(other in after and set(after[other]) - {node} for other in before[node])
    }
    logs = np.log([k for _, k in before.degree(at_risk)])
    chosen = np.log([k for _, k in before.degree(at_risk & set(gone))])
    alpha = np.arange(-2, 2, 1e-3)[:, None]
    literal = (alpha * chosen).sum(axis=1) - len(chosen) * logsumexp(alpha * logs, axis=1)
    best = alpha[literal.argmax(), 0]
    assert rules(found, "departure").loc["alpha", "estimate"] == pytest.approx(best, abs=1e-3)
    assert "single time" in found.verdict


def test_an_interval_that_the_choices_do_not_bound_is_open():
    alternatives = pd.DataFrame(
        {"first": [3, 1, 1], "second": [3, 3, 1], "close": False, "attribute": 0}
    )
    choices = Choices.listed("merge", [alternatives] * 5, [0] * 5, list(range(5)))
    assert Likelihood(choices, ["alpha", "beta"]).interval("alpha", 0.9)[1] == np.inf


def test_never_and_only():
    found = warpact.dynamics(shrunk("KR", 1))
    never = rules(found, "merge").loc["adjacent"]
    assert (never["estimate"], never["low"]) == (0, 0)
    # With no event, the log-likelihood falls by about the factor times each merge's odds of one.
    [basis] = found.choices.itertuples()
    odds = basis.close_by_degree / (basis.events - basis.close_by_degree)
    assert never["high"] * odds * basis.events == pytest.approx(chi2.ppf(0.9, 1) / 2, rel=0.1)
    assert "Neighbours never merged" in found.verdict

    graph = networkx.gnm_random_graph(100, 300, seed=1)
    merges = pd.DataFrame(sorted(networkx.maximal_matching(graph)), columns=["node", "into"])
    found = warpact.dynamics(graph, merges=merges.reset_index(names="time"))
    assert rules(found, "merge").loc["adjacent", "estimate"] == np.inf
    assert "Only neighbours merged" in found.verdict


def test_an_attribute_that_decides_who_leaves_is_found():
    rng, graph = np.random.default_rng(1), networkx.gnm_random_graph(3000, 15000, seed=1)
    size = rng.choice([1, 2, 4], len(graph))
    staying = np.flatnonzero(rng.random(len(graph)) > 0.3 / size).tolist()
    found = warpact.dynamics([graph, graph.subgraph(staying)], attribute=dict(enumerate(size)))
    assert rules(found, "departure")["estimate"].tolist() == pytest.approx([0, -1], abs=0.25)


@pytest.mark.slow
@pytest.mark.parametrize(("links", "power"), [(1, 0.5), (3, 1.3)])
def test_the_power_of_igraphs_barabasi(links, power):
    found = warpact.dynamics(barabasi(20_000, links, power, seed=1))
    assert rules(found, "arrival").loc["alpha", "estimate"] == pytest.approx(power, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("room", [6_000_000, 30_000], ids=["all pairs", "sampled"])
@pytest.mark.parametrize("rule", ["KR", "KI"])
def test_the_rule_of_a_long_history_is_recovered(monkeypatch, rule, room):
    monkeypatch.setattr(tabulation, "CAPACITY", room)
    found = warpact.dynamics(shrunk(rule, 1, n=1500, merges=1000))
    assert (found.choices["method"][0] == "sampled") == (room < 10**6)
    exponents = rules(found, "merge").loc[["alpha", "beta"]]
    widths = exponents["high"] - exponents["low"]  # about three standard errors
    assert (abs(exponents["estimate"] - RULES[rule]) < widths).all()
    assert (widths < 1).all()  # The rules lie 1 apart.
    assert f"{rule} best predicts" in found.verdict
    assert found.degrees["expected"].sum() == pytest.approx(found.degrees["observed"].sum())


@pytest.mark.slow
def test_intervals_cover_the_mean_of_a_drifting_rule_only_when_they_allow_for_it():
    rng, covered, trials = np.random.default_rng(1), Counter(), 60
    alternatives = pd.DataFrame(
        {"first": np.nan, "second": [1, 2, 4, 8], "close": False, "attribute": 0}
    )
    for _ in range(trials):
        weights = alternatives["second"].to_numpy() ** rng.normal(0, 0.3, (10, 1))
        picks = np.concatenate([rng.choice(4, 100, p=own / own.sum()) for own in weights])
        choices = Choices.listed("departure", [alternatives] * 1000, picks, list(range(1000)))
        for name, blocks in {"plain": None, "widened": choices.blocks(10)}.items():
            low, high = Likelihood(choices, ["alpha"]).interval("alpha", 0.9, blocks)
            covered[name] += low <= 0 <= high
    assert covered["plain"] < binom.ppf(0.001, trials, 0.9) <= covered["widened"]
