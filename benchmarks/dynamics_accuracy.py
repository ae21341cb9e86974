"""Does `dynamics` give back the rules of simulated records? Writes tables in docs/accuracy.md."""

import sys
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import records

import warpact
from blocks import fill
from warpact.models.catalogue import RULES
from warpact.reports.markup import Table
from warpact.support.seeds import derive_seed
from warpact.support.text import percent, signed

NODES = 5000  # of each record in the table of exponents
REPEATS = 5
STARTS = ["BA", "ER", "KR"]  # the models of the networks that are shrunk
EDGES_PER_NODE = 3
COVERAGE_RECORDS = 200
PERIODS = 10  # in each of which a drifting exponent is drawn anew
DRIFT = 0.2  # its standard deviation


def rules(found, event):
    return found.rules[found.rules["event"] == event].set_index("term")


def seed_from(rng):
    return int(rng.integers(2**31))


def barabasi(power, rng):
    return records.barabasi(NODES, 3, power, seed_from(rng))


def timed_edges(alpha, rng):
    return records.with_a_time_for_each_edge(records.by_power(NODES, alpha, rng))


def holme_kim(_, rng):
    return records.holme_kim(NODES, seed_from(rng))


def paired(alpha, rng):
    return records.paired(NODES, NODES, alpha, rng)


def by_fitness(_, rng):
    return records.by_fitness(NODES, rng)


def with_ageing(_, rng):
    return records.with_ageing(NODES, rng)


def starting_late(share, alpha, rng):
    return records.starting_late(records.by_power(NODES, alpha, rng), share)


def shuffled(alpha, rng):
    return records.with_shuffled_times(records.by_power(NODES, alpha, rng), rng)


# What the table calls a case, the event that is read, the true exponents, and the simulator.
CASES = [
    ("igraph's Barabasi", "arrival", [0.5, 1, 1.3], barabasi),
    ("networkx's Holme–Kim", "arrival", [1], holme_kim),
    ("growth, each edge timed (links)", "link", [0, 0.5, 1], timed_edges),
    ("pairs of older nodes (links)", "link", [0, 0.5, 1], paired),
    ("fitness alone", "arrival", [0], by_fitness),
    ("ageing", "arrival", [1], with_ageing),
    ("first half missing", "arrival", [1], partial(starting_late, 0.5)),
    ("first 80% missing", "arrival", [1], partial(starting_late, 0.8)),
    ("times shuffled", "arrival", [0], shuffled),
]


def exponents():
    rows = []
    for name, event, truths, simulate in CASES:
        means = []
        for truth in truths:
            logs = [simulate(truth, np.random.default_rng(seed)) for seed in range(REPEATS)]
            fitted = [rules(warpact.dynamics(log), event) for log in logs]
            means.append(np.mean([own.loc["alpha_alone", "estimate"] for own in fitted]))
        rows.append([name, ", ".join(map(str, truths)), ", ".join(map(signed, means))])
    caption = f"The mean exponent of degree alone in {REPEATS} logs of {NODES:,} nodes."
    return Table(caption, ["Log", "Truth", "Estimate"], rows)


def start(model, n, seed):
    """Under the seed that made it, `shrink` would draw the same nodes again, which are its hubs."""
    network = warpact.generate(model, n, EDGES_PER_NODE * n, seed=derive_seed(seed, "start"))
    return network.without_isolated()


def largest_errors_of_merging():
    errors = []
    truths = [*RULES.values(), (0.6, -0.4)]
    for truth, model, seed in product(truths, STARTS, range(4)):
        network = start(model, 4000, seed)
        history = warpact.shrink(network, network.n - 2000, truth, seed=seed)
        estimates = rules(warpact.dynamics(history), "merge").loc[["alpha", "beta"], "estimate"]
        errors.append(np.abs(estimates - truth).max())
    return np.array(errors)


def merging():
    errors = largest_errors_of_merging()
    return (
        f"In {len(errors)} records of 2,000 merges by `shrink`, both exponents are within 0.15 of "
        f"the truth in {np.sum(errors <= 0.15)}; the largest error is {errors.max():.2f}."
    )


def covers(found, event, truths):
    table = rules(found, event)
    return [table.loc[term, "low"] <= x <= table.loc[term, "high"] for term, x in truths.items()]


def arrivals_are_covered(drift, rng):
    n = 100 * PERIODS
    alphas = np.repeat(0.7 + drift * rng.normal(size=PERIODS), 100)
    log = records.grown(n, lambda degrees, newcomer: degrees ** alphas[newcomer], rng, links=2)
    return covers(warpact.dynamics(log), "arrival", {"alpha_alone": 0.7})


def merges_are_covered(drift, rng):
    first = start("BA", 1000, seed_from(rng))
    drifting_rules = np.clip([0.5, -0.5] + drift * rng.normal(size=(PERIODS, 2)), -1, 1)
    network = first
    tables = []
    for alpha, beta in drifting_rules:
        history = warpact.shrink(network, network.n - 40, (alpha, beta), seed=seed_from(rng))
        network = history.network
        tables.append(history.merges)
    found = warpact.dynamics(first, merges=pd.concat(tables))
    return covers(found, "merge", {"alpha": 0.5, "beta": -0.5})


def coverage():
    shares = {}
    for drift in (0, DRIFT):
        covered = []
        for seed in range(COVERAGE_RECORDS):
            rng = np.random.default_rng(seed)
            covered.append(arrivals_are_covered(drift, rng) + merges_are_covered(drift, rng))
        by_exponent = np.mean(covered, axis=0)
        shares[drift] = f"{percent(by_exponent.min())} to {percent(by_exponent.max())}"
    return (
        f"The 90% intervals of arrivals and merges cover the truth in {shares[0]} of "
        f"{COVERAGE_RECORDS} records, and in {shares[DRIFT]} if the exponents drift by {DRIFT}."
    )


MEASURES = {
    "dynamics-exponents": lambda: exponents().markdown(),
    "dynamics-merging": merging,
    "dynamics-coverage": coverage,
}

if __name__ == "__main__":
    for block in sys.argv[1:] or MEASURES:
        text = MEASURES[block]()
        print(text, end="\n\n", flush=True)
        fill("docs/accuracy.md", block, text)
