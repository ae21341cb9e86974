"""Does `dynamics` give back the rules of simulated records? Writes tables in docs/accuracy.md."""

import sys
from functools import partial
from itertools import product

import networkx
import numpy as np
import pandas as pd
import records

import warpact
from blocks import fill
from warpact.models.catalogue import RULES
from warpact.reports.markup import Table
from warpact.support.text import formatted, percent, signed

NODES = 5000  # of each record in the table of exponents
REPEATS = 5
TERMS = {"arrival": "alpha_alone", "departure": "alpha"}  # the exponent of degree alone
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


def unequal_links(alpha, rng):
    return records.with_unequal_links(NODES, alpha, rng)


def timed_edges(alpha, rng):
    log = unequal_links(alpha, rng)
    return log.assign(time=np.arange(len(log)))


def holme_kim(_, rng):
    return records.holme_kim(NODES, seed_from(rng))


def leaving_a_tree(alpha, rng):
    return records.leaving(networkx.barabasi_albert_graph(NODES, 1, seed_from(rng)), alpha, rng)


def leaving_a_sparse_graph(alpha, rng):
    return records.leaving(networkx.gnm_random_graph(NODES, NODES, seed_from(rng)), alpha, rng)


def leaving_a_denser_graph(alpha, rng):
    return records.leaving(networkx.barabasi_albert_graph(NODES, 3, seed_from(rng)), alpha, rng)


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
    ("preferential attachment, by igraph", "arrival", [0.5, 1, 1.3], barabasi),
    ("the Holme–Kim model, by networkx", "arrival", [1], holme_kim),
    ("newcomers bring 1 to 10 links", "arrival", [0, 0.5, 1], unequal_links),
    ("the same, with a time for each link", "arrival", [0, 0.5, 1], timed_edges),
    ("nodes leave a tree", "departure", [-1, 0, 0.5], leaving_a_tree),
    (
        "nodes leave a random graph of mean degree 2",
        "departure",
        [-1, 0, 0.5],
        leaving_a_sparse_graph,
    ),
    ("nodes leave a Barabási–Albert graph", "departure", [-1, 0, 0.5], leaving_a_denser_graph),
    ("targets are chosen by a fixed fitness", "arrival", [0], by_fitness),
    ("older nodes become less attractive", "arrival", [1], with_ageing),
    ("the first half of the log is missing", "arrival", [1], partial(starting_late, 0.5)),
    ("the first 80% of the log is missing", "arrival", [1], partial(starting_late, 0.8)),
    ("the times are shuffled", "arrival", [0], shuffled),
]


def exponents():
    rows = []
    for name, event, truths, simulate in CASES:
        means = []
        for truth in truths:
            logs = [simulate(truth, np.random.default_rng(seed)) for seed in range(REPEATS)]
            fitted = [rules(warpact.dynamics(log), event) for log in logs]
            means.append(np.mean([own.loc[TERMS[event], "estimate"] for own in fitted]))
        rows.append(
            [name, ", ".join(formatted(x, "g") for x in truths), ", ".join(map(signed, means))]
        )
    caption = f"Each estimate is the mean over {REPEATS} simulated records of {NODES:,} nodes."
    return Table(caption, ["Simulation", "True exponent", "Estimate"], rows)


def start(model, n, seed):
    network = warpact.generate(model, n, EDGES_PER_NODE * n, seed=seed)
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
        f"We made {len(errors)} records of 2,000 merges each with `shrink`. In "
        f"{np.sum(errors <= 0.15)} of them, both exponents are within 0.15 of the truth. The "
        f"largest error is {errors.max():.2f}."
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
        f"{COVERAGE_RECORDS} records, depending on the exponent. If the true exponents vary over "
        f"time, with a standard deviation of {DRIFT}, they cover the mean in {shares[DRIFT]}."
    )


def changes_of_sign():
    def is_reported(exponent_of, seed):
        def weights(degrees, newcomer):
            return degrees ** exponent_of(newcomer)

        log = records.grown(500, weights, np.random.default_rng(seed), links=2)
        return "changed sign" in warpact.dynamics(log).verdict

    seeds = range(COVERAGE_RECORDS)
    false = sum(is_reported(lambda _: 0, seed) for seed in seeds)
    true = sum(is_reported(lambda newcomer: 1 if newcomer < 250 else -1, seed) for seed in seeds)
    return (
        f"In logs of 500 nodes whose exponent turns from 1 to −1 halfway, the verdict reports a "
        f"change of sign in {true} of {len(seeds)}. Where the exponent stays at 0, it reports one "
        f"in {false} of {len(seeds)}."
    )


MEASURES = {
    "dynamics-exponents": lambda: exponents().markdown(),
    "dynamics-merging": merging,
    "dynamics-coverage": coverage,
    "dynamics-signs": changes_of_sign,
}

if __name__ == "__main__":
    for block in sys.argv[1:] or MEASURES:
        text = MEASURES[block]()
        print(text, end="\n\n", flush=True)
        fill("docs/accuracy.md", block, text)
