import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import literal
from laws import DRAWS, LEVEL, p_of_same_law, shape
from warpact import UnreachableError, WarpactError, generate
from warpact.models.catalogue import RULES, STARTS, WEIGHTS
from warpact.models.merging.forest import WALKED, Forest, Rule
from warpact.models.merging.process import merge_without_trials
from warpact.models.merging.war_pact import shrink, start_edges


def literal_shapes(rule, n, m, start="matching", weight="degree"):
    rng = random.Random(1)
    return Counter(shape(literal.war_pact(rule, n, m, start, weight, rng)[1]) for _ in range(DRAWS))


def our_shapes(rule, n, m, **options):
    networks = (generate(rule, n, m, seed=seed, **options) for seed in range(DRAWS))
    return Counter(shape(network.edges.tolist()) for network in networks)


@pytest.mark.slow
@pytest.mark.parametrize("weight", WEIGHTS)
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("rule", RULES)
def test_law_is_the_literal_models(rule, start, weight):
    n, m = 4, 7 if start == "tree" else 5
    ours = our_shapes(rule, n, m, start=start, weight=weight)
    assert p_of_same_law(ours, literal_shapes(rule, n, m, start, weight)) > LEVEL


@pytest.mark.slow
@pytest.mark.parametrize("rule", RULES)
def test_drawing_without_trials_has_the_same_law(rule):
    rng, ours = np.random.default_rng(1), Counter()
    while ours.total() < DRAWS:
        forest = Forest(10, start_edges("matching", 5, rng))
        while forest.n > 4 and merge_without_trials(forest, Rule(*RULES[rule]), rng):
            pass
        ours[shape(forest.edges().tolist())] += forest.n == 4
    assert p_of_same_law(ours, literal_shapes(rule, 4, 5)) > LEVEL


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "other"), [("KR", "KK"), ("KR", "KI"), ("KR", "RR")])
def test_the_comparison_tells_rules_apart(rule, other):
    assert p_of_same_law(our_shapes(rule, 4, 5), literal_shapes(other, 4, 5)) < LEVEL


@given(
    rule=st.sampled_from(list(RULES)),
    start=st.sampled_from(STARTS),
    weight=st.sampled_from(WEIGHTS),
    m=st.integers(40, 400),
    share=st.floats(0.3, 1),
    seed=st.integers(0, 2**70),
)
def test_exact_size_no_self_edge_and_repeatable(rule, start, weight, m, share, seed):
    n = int(share * m)
    network = generate(rule, n, m, seed=seed, start=start, weight=weight)
    assert (network.n, network.m) == (n, m)
    assert (network.edges[:, 0] != network.edges[:, 1]).all()
    assert network.degrees.min() > 0 or (start, weight) == ("random", "size")
    assert network == generate(rule, n, m, seed=seed, start=start, weight=weight)


@pytest.mark.parametrize("rule", RULES)
def test_a_stuck_process_ends_in_an_error(rule):
    with pytest.raises(UnreachableError, match="stuck at"):
        generate(rule, 5, 5000, seed=1)


def test_the_table_of_hubs_changes_no_merge(monkeypatch):
    def shrunken():
        forest = Forest(40_000, start_edges("matching", 20_000, None))
        shrink(forest, "KK", 10, np.random.default_rng(1))
        return forest

    usual = shrunken()
    monkeypatch.setattr(Forest, "_tabulate_hubs", lambda self: None)
    assert usual.state.adjacent_hubs.any()
    assert usual.edges().tolist() == shrunken().edges().tolist()


@pytest.mark.parametrize("rule", ["KK", "KR", "RR"])
def test_the_work_of_a_refusal_grows_as_the_size_does(rule, monkeypatch):
    """Counted in trials, and in the steps that finding two nodes adjacent takes."""
    try_steps, work = Forest.try_steps, []

    def counting(forest, steps, rule, trials, rng):
        before = forest.state.counts[WALKED]
        done = try_steps(forest, steps, rule, trials, rng)
        work[-1] += len(trials) + abs(forest.state.counts[WALKED] - before)
        return done

    monkeypatch.setattr(Forest, "try_steps", counting)
    for m in (10_000, 100_000):
        work.append(0)
        with pytest.raises(UnreachableError, match="it got stuck"):
            generate(rule, 5, m, seed=1)
    assert work[1] < 20 * work[0]


def test_a_process_that_sticks_at_times_starts_again():
    assert all(generate("KR", 2, 4, seed=seed).n == 2 for seed in range(200))


@pytest.mark.parametrize(
    ("model", "n", "m", "options", "message"),
    [
        ("KR", 11, 5, {}, "2m = 10"),
        ("KR", 7, 5, {"start": "tree"}, r"m \+ 1 = 6"),
        ("KR", 400, 200, {"start": "random"}, "nodes with edges"),
        ("KR", 1, 5, {}, "n must be"),
        ("KR", 5, 0, {}, "m must be"),
        ("KR", 5.5, 9, {}, "5.5"),
        ("KR", 10**12, 10**12, {}, "limit"),
        ("KX", 5, 9, {}, "unknown model 'KX'"),
        ("KR", 5, 9, {"start": "ring"}, "unknown start 'ring'"),
        ("KR", 5, 9, {"wieght": "size"}, "no parameter 'wieght'"),
    ],
)
def test_impossible_requests_name_their_cause(model, n, m, options, message):
    with pytest.raises(WarpactError, match=message):
        generate(model, n, m, seed=1, **options)
