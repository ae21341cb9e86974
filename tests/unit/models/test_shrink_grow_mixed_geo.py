"""SHRINK, GROW, MIXED and GEO."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import literal
from laws import DRAWS, LEVEL, p_of_same_law
from warpact import UnreachableError, WarpactError, generate
from warpact.models import geometric
from warpact.models.catalogue import RULES
from warpact.models.merging.forest import ROOM, ROOT, START, Forest, Rule
from warpact.models.merging.process import merge_without_trials, only_merges, run
from warpact.models.merging.war_pact import start_edges

SHARES, EXPONENTS = st.floats(0, 1), st.floats(-1, 1)


def summary(edges):
    """The largest degree, and the numbers of leaves and triangles."""
    degrees, pairs = literal.degrees(edges), {tuple(sorted(edge)) for edge in edges}
    triples = combinations(sorted(degrees), 3)
    triangles = sum(pairs.issuperset(combinations(triple, 2)) for triple in triples)
    return max(degrees.values()), list(degrees.values()).count(1), triangles


def ours(model, n, m, **parameters):
    networks = (generate(model, n, m, seed=seed, **parameters) for seed in range(DRAWS))
    return Counter(summary(network.edges.tolist()) for network in networks)


def literal_law(model, n, m, **parameters):
    rng, draw = random.Random(1), literal.geometric if model == "GEO" else literal.general
    if model == "GROW":
        parameters["growth"] = 1
    return Counter(summary(draw(n, m, rng, **parameters)) for _ in range(DRAWS))


CASES = [
    ("SHRINK", 6, 9, {"alpha": 0.5, "beta": -0.5}),
    ("SHRINK", 6, 9, {"alpha": 0.7, "beta": 0.3, "closure": 0.5}),
    ("SHRINK", 7, 10, {"alpha": 1, "beta": 0, "closure": 1}),
    ("SHRINK", 7, 10, {"alpha": -0.4, "beta": -1, "closure": 1}),
    ("GROW", 8, 12, {"alpha": 1, "spread": 0, "closure": 0}),
    ("GROW", 8, 12, {"alpha": 0.4, "spread": 2, "closure": 0.6}),
    ("GROW", 8, 14, {"alpha": -1, "spread": 0.5, "closure": 1}),
    ("MIXED", 8, 12, {"alpha": 0.6, "beta": -0.3, "closure": 0.7, "growth": 0.5, "spread": 1}),
    ("MIXED", 7, 12, {"alpha": 1, "beta": 1, "closure": 0, "growth": 0.3, "spread": 3}),
    ("GEO", 12, 10, {"inequality": 1.5, "locality": 0.7}),
    ("GEO", 12, 14, {"inequality": 0.5, "locality": 0.3}),
    ("GEO", 12, 12, {"inequality": 0, "locality": 1}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("model", "n", "m", "parameters"), CASES, ids=str)
def test_law_is_the_literal_models(model, n, m, parameters):
    expected = literal_law(model, n, m, **parameters)
    assert p_of_same_law(ours(model, n, m, **parameters), expected) > LEVEL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("case", "change"),
    [
        (0, {"alpha": 1}),
        (0, {"beta": 0}),
        (2, {"closure": 0.5}),
        (5, {"spread": 0}),
        (5, {"closure": 0.3}),
        (7, {"growth": 0.75}),
        (9, {"locality": 0.5}),
        (9, {"inequality": 1.1}),
    ],
    ids=str,
)
def test_the_comparison_tells_parameters_apart(case, change):
    model, n, m, parameters = CASES[case]
    changed = ours(model, n, m, **parameters | change)
    assert p_of_same_law(ours(model, n, m, **parameters), changed) < LEVEL


@pytest.mark.slow
def test_drawing_without_trials_closes_triangles_too():
    rng, law, rule = np.random.default_rng(1), Counter(), Rule(0.5, -0.5, 1.0)
    while law.total() < DRAWS:
        forest = Forest(18, start_edges("matching", 9, rng), triangles=True)
        while forest.n > 6 and merge_without_trials(forest, rule, rng):
            pass
        law[summary(forest.edges().tolist())] += forest.n == 6
    assert p_of_same_law(law, ours("SHRINK", 6, 9, **rule._asdict())) > LEVEL


def test_reusing_the_pool_of_lists_leaves_each_list_right():
    rng = np.random.default_rng(1)
    forest = Forest(4000, start_edges("matching", 2000, rng), triangles=True)
    forest.state = forest.state._replace(pool=np.empty(1200, np.int32))
    assert run(forest, Rule(0.5, 0.0, 1.0), only_merges(3600), rng)
    state = forest.state
    listed = [root for root in state.live[: forest.n] if state.rows[root, ROOM]]
    assert 0 < len(listed) < forest.n / 2
    for root in listed:
        ends = np.flatnonzero(state.rows[:, ROOT] == root)
        assert sorted(state.pool[state.rows[root, START] :][: len(ends)]) == ends.tolist()


@pytest.mark.parametrize("rule", RULES)
def test_shrink_at_a_rules_exponents_is_that_rule(rule):
    alpha, beta = RULES[rule]
    general = generate("SHRINK", 200, 700, seed=1, alpha=alpha, beta=beta, closure=0)
    assert general == generate(rule, 200, 700, seed=1)


def test_mixed_runs_from_shrink_to_grow():
    shared = {"n": 200, "m": 700, "seed": 1, "alpha": 0.5, "closure": 0.5}
    assert generate("MIXED", growth=0, **shared) == generate("SHRINK", **shared)
    assert generate("MIXED", growth=1, **shared) == generate("GROW", **shared)


@given(st.integers(30, 200), st.floats(1, 5), EXPONENTS, EXPONENTS, SHARES, SHARES, st.floats(0, 5))
def test_mixed_has_the_exact_size_and_repeats(n, density, a, b, closure, growth, spread):
    m = int(n * density)
    parameters = {"closure": closure, "growth": growth, "spread": spread}
    parameters |= {"alpha": max(a, b), "beta": min(a, b)}
    network = generate("MIXED", n, m, seed=1, **parameters)
    assert (network.n, network.m) == (n, m)
    assert network.degrees.min() > 0
    assert network == generate("MIXED", n, m, seed=1, **parameters)


@given(st.integers(2, 40), SHARES, EXPONENTS, SHARES, st.floats(0, 5))
def test_grow_is_simple_and_connected_at_any_density(n, density, alpha, closure, spread):
    m = n - 1 + round(density * (n - 1) * (n - 2) / 2)
    network = generate("GROW", n, m, seed=1, alpha=alpha, closure=closure, spread=spread)
    assert (network.largest_component().n, network.simple().m, network.m) == (n, m, m)


@given(st.integers(2, 60), SHARES, st.floats(0, 3), SHARES)
def test_geo_is_simple_at_any_density(n, density, inequality, locality):
    m = max(round(density * n * (n - 1) / 2), 1)
    network = generate("GEO", n, m, seed=1, inequality=inequality, locality=locality)
    assert (network.n, network.simple().m, network.m) == (n, m, m)


@pytest.mark.parametrize("threshold", [-5.0, 12.0])
def test_a_poor_threshold_costs_geo_only_time(monkeypatch, threshold):
    """At locality 1 there is no noise, so the best pairs are the same however they are found."""

    def draw():
        return generate("GEO", 100, 300, seed=1, locality=1).simple()

    expected = draw()
    monkeypatch.setattr(geometric, "_threshold", lambda *_: threshold)
    assert draw() == expected


def test_the_default_beta_follows_a_negative_alpha():
    both = generate("SHRINK", 50, 100, seed=1, alpha=-0.5, beta=-0.5)
    assert generate("SHRINK", 50, 100, seed=1, alpha=-0.5) == both


@pytest.mark.parametrize(
    ("model", "n", "m", "parameters", "error", "message"),
    [
        ("SHRINK", 9, 20, {"alpha": 0, "beta": 0.5}, WarpactError, "may not exceed alpha"),
        ("SHRINK", 9, 20, {"alpha": 2, "beta": 2}, WarpactError, "from -1 to 1"),
        ("SHRINK", 9, 20, {"alpha": "1"}, WarpactError, "from -1 to 1"),
        ("SHRINK", 11, 5, {}, UnreachableError, "2m = 10"),
        ("SHRINK", 5, 5000, {"closure": 0.5}, UnreachableError, "not yet adjacent"),
        ("MIXED", 5, 5000, {}, UnreachableError, "not yet adjacent"),
        ("MIXED", 10, 6, {}, UnreachableError, "at least 8 edges"),
        ("GROW", 10, 8, {}, UnreachableError, "at least 9 edges"),
        ("GROW", 10, 46, {}, UnreachableError, "at most 45 edges"),
        ("GEO", 10, 46, {}, UnreachableError, "at most 45 edges"),
    ],
)
def test_impossible_requests_name_their_cause(model, n, m, parameters, error, message):
    with pytest.raises(error, match=message):
        generate(model, n, m, seed=1, **parameters)
