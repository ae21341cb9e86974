"""Does `dynamics` give back the rules of simulated records? Writes tables in docs/dynamics.md."""

import sys
from itertools import product

import numpy as np
import pandas as pd
from records import barabasi, churned, grown, merged, snapshots

import warpact
from blocks import fill
from warpact.models.catalogue import RULES
from warpact.reports.markup import Table
from warpact.support.seeds import derive_seed

STARTS = {"BA": 3, "ER": 3, "KR": 3}  # a start's model, and its edges for each node
RECORDS = 200  # of each kind, for the coverage


def rules(found, event):
    return found.rules[found.rules["event"] == event].set_index("term")


def exponents(found):
    return rules(found, "merge").loc[["alpha", "beta"], "estimate"].to_numpy(float)


def start(model, n, seed):
    """Under the seed that made it, `shrink` would draw the same nodes again, which are its hubs."""
    seed = derive_seed(seed, "start")
    return warpact.generate(model, n, STARTS[model] * n, seed=seed).without_isolated()


def attachment():
    rows = []
    for power in (0.5, 0.8, 1.0, 1.3):
        errors = [
            [
                rules(warpact.dynamics(barabasi(20_000, links, power, seed)), "arrival").loc[
                    "alpha", "estimate"
                ]
                - power
                for seed in range(3)
            ]
            for links in (1, 3, 5)
        ]
        rows.append([f"{power}", *(f"{np.abs(own).max():.3f}" for own in errors)])
    caption = "The largest error of α in 3 records of igraph's Barabasi, each of 20,000 nodes."
    return Table(caption, ["Power", "1 link a node", "3 links", "5 links"], rows)


def merging():
    rows = []
    for rule, truth in (RULES | {"(0.6, −0.4)": (0.6, -0.4)}).items():
        errors = []
        for model, seed in product(STARTS, range(4)):
            network = start(model, 4000, seed)
            history = warpact.shrink(network, network.n - 2000, truth, seed=seed)
            errors.append(exponents(warpact.dynamics(history)) - truth)
        worst, of_sum = np.abs(errors).max(axis=1), np.abs(np.mean(errors, axis=1)).max()
        within = f"{np.sum(worst <= 0.15)} of {len(worst)}"
        rows.append([rule, within, f"{worst.max():.2f}", f"{of_sum:.2f}"])
    caption = "2,000 merges of shrink, from BA, ER and KR networks of 4,000 nodes."
    header = ["Rule", "Both within 0.15", "Largest error", "Of their mean"]
    return Table(caption, header, rows)


def coverage():
    def covers(found, event, **truth):
        table = rules(found, event)
        return [table.loc[term, "low"] <= x <= table.loc[term, "high"] for term, x in truth.items()]

    def arrivals(rng, drift):
        alphas = np.repeat(0.7 + drift * rng.normal(size=10), 100)
        return covers(warpact.dynamics(grown(alphas, rng)), "arrival", alpha=0.7)

    def merges(rng, drift):
        network = start("BA", 1000, int(rng.integers(2**31)))
        drawn = ([0.5, -0.5] + drift * rng.normal(size=(10, 2))).clip(-1, 1)
        table = merged(network, list(map(tuple, drawn)), 40, rng)
        found = warpact.dynamics(network, merges=table, multigraph=True)
        return covers(found, "merge", alpha=0.5, beta=-0.5)

    rows = {}
    for (name, trial), drift in product({"arrival": arrivals, "merge": merges}.items(), (0, 0.2)):
        covered = [trial(np.random.default_rng(seed), drift) for seed in range(RECORDS)]
        for term, share in zip("αβ", np.mean(covered, axis=0), strict=False):
            rows.setdefault(f"{name}: {term}", []).append(f"{share:.0%}")
    caption = (
        f"How often the 90% interval covers the truth, in {RECORDS} records. A drifting exponent "
        "is drawn anew for each of ten periods, with a standard deviation of 0.2."
    )
    return Table(caption, ["Rule", "Fixed", "Drifting"], [[key, *row] for key, row in rows.items()])


def finding():
    rows = []
    for model, rule in product(STARTS, RULES):
        counts, errors = np.zeros(4), []
        for seed in range(2):
            network = start(model, 5000, seed)
            history = warpact.shrink(network, network.n - 1000, rule, seed=seed)
            found = warpact.dynamics(snapshots(history, 21))
            true = true_merges(history, found.merges, 50)
            counts += [1000, len(found.merges), true, found.false_merges]
            errors.append(exponents(found) - exponents(warpact.dynamics(history)))
        made, called, true, expected = counts
        shift = np.mean(errors, axis=0)
        rows.append(
            [
                f"{model}, {rule}",
                f"{true / made:.1%}",
                f"{true / called:.1%}",
                f"{called - true:.0f}",
                f"{expected:.0f}",
                *(f"{x:+z.2f}".replace("-", "−") for x in shift),
            ]
        )
    caption = (
        "2,000 merges of shrink in each row, with a snapshot whenever 1% of the start's 5,000 "
        "nodes have merged. A shift is an exponent from the snapshots, less that from the history."
    )
    header = ["Start, rule", "Found", "True", "False", "Expected", "Shift of α", "of β"]
    return Table(caption, header, rows)


def true_merges(history, merges, every):
    """How many of the `merges` name the node that really holds the other in the next snapshot."""
    heirs, true = {}, 0
    for step, part in history.merges.groupby(np.arange(len(history.merges)) // every + 1):
        for row in part.itertuples():
            heirs[row.second if row.first == row.merged else row.first] = row.merged
        for row in merges[merges["time"] == step].itertuples():
            holder = row.node
            while holder in heirs:
                holder = heirs[holder]
            true += holder == row.into
    return true


def false_alarms():
    rows = []
    for n, links in product((300, 3000), (0, 0.01, 0.1)):
        found = [
            warpact.dynamics(churned(n, 11, np.random.default_rng(seed), links=links)).totals
            for seed in range(15_000 // n)
        ]
        merges = pd.DataFrame(found)["merges"].sum()
        gone = len(found) * 10 * round(0.03 * n)
        rows.append([f"{n:,}", f"{links * n:g}", f"{gone:,}", f"{merges / gone:.2%}"])
    caption = "Between snapshots, 3% of the nodes leave at random, and as many arrive at hubs."
    header = ["Nodes", "New links among older nodes", "Departures", "Called merges"]
    return Table(caption, header, rows, text_columns=0)


if __name__ == "__main__":
    for measure in (attachment, merging, coverage, finding, false_alarms):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            table = measure()
            print(table.text(), end="\n\n", flush=True)
            fill("docs/dynamics.md", measure.__name__, table.markdown())
