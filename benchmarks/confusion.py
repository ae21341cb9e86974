"""Does `fit` find the model that made a network? Writes the tables in docs/fit.md."""

from itertools import product

import pandas as pd
from joblib import Parallel, delayed
from trials import OTHERS, RANKED, others_trial, outside_trial, real_trial, trial

from blocks import ROOT, fill
from warpact.datasets.bundled import BUNDLED, edges
from warpact.network import from_edges
from warpact.reports.markup import Table

SEED = 2  # the method was developed on the seeds from 100
SIMPLE = ["KK", "KR", "KI", "RR", "ER", "BA", "WS", "COPY", "HK"]
GENERAL = [model for model in RANKED if model not in SIMPLE]
CELLS = list(product([300, 1000], [3, 8], [False, True]))  # n, ⟨k⟩, cut to the largest component
OUTSIDERS = {"a grid": 2, "two cliques": 2, "two planted blocks": 20}  # trials at each n
# Trials in each cell. A model's test and intervals depend on no other, and are cheaper to try.
CHOSEN, TESTED = 2, 5
SURE = 0.95
SEEDS_ON_REAL = 5


def real_networks():
    """The bundled ones, and three that `make` has built."""
    built = {
        name: pd.read_csv(ROOT / f"data/networks/{name}.csv")
        for name in ("war", "trade", "internet")
    }
    tables = {each.title: edges(name) for name, each in BUNDLED.items()} | built
    return {name: from_edges(table) for name, table in tables.items()}


def measure():
    jobs = {
        "trials": [
            delayed(trial)(SEED, model, *cell, number, RANKED if number < CHOSEN else [model])
            for number, model, cell in product(range(TESTED), RANKED, CELLS)
        ],
        "others": [
            delayed(others_trial)(SEED, *key, n, number)
            for key, n, number in product(OTHERS, [300, 1000], range(3))
        ],
        "outsiders": [
            delayed(outside_trial)(SEED, kind, n, number)
            for (kind, count), n in product(OUTSIDERS.items(), [300, 1000])
            for number in range(count)
        ],
        "real": [
            delayed(real_trial)(SEED, *pair, number)
            for pair, number in product(real_networks().items(), range(SEEDS_ON_REAL))
        ],
    }
    return {name: pd.DataFrame(Parallel(-1, verbose=5)(work)) for name, work in jobs.items()}


def share(values):
    return f"{values.astype(bool).mean():.0%}"


def tally(values):
    return f"{values.astype(bool).sum()} of {len(values)}"


def named(values):
    return ", ".join(f"{model} {count}" for model, count in values.value_counts().items())


def choices(trials):
    rows = []
    for model, own in trials.groupby("true", sort=False):
        rows.append([model, named(own.loc[own["best"] != model, "best"]), tally(own["right"])])
    return Table("", ["True model", "Named instead", "Right"], rows, text_columns=2)


def against_the_forest(trials):
    parts = {
        "the nine simple models": trials["true"].isin(SIMPLE),
        "the general ones but MIXED": trials["true"].isin(set(GENERAL) - {"MIXED"}),
        "MIXED": trials["true"] == "MIXED",
        f"any, where the probability is {SURE} or more": trials["probability"] >= SURE,
    }
    columns = ["right", "forest_prior_right", "forest_right"]
    rows = [
        [words, str(rows.sum()), *(share(trials.loc[rows, key]) for key in columns)]
        for words, rows in parts.items()
    ]
    header = ["Networks of", "Trials", "fit", "Forest on the prior's draws", "Forest on all draws"]
    return Table("", header, rows)


def others(trials):
    rows = [
        [
            generator,
            model,
            named(own.loc[own["best"] != model, "best"]),
            tally(own["best"] == model),
        ]
        for (model, generator), own in trials.groupby(["true", "generator"], sort=False)
    ]
    return Table("", ["Generator", "Our model", "Named instead", "Right"], rows, text_columns=3)


def repeats(trials):
    rows = []
    for network, own in trials.groupby("network", sort=False):
        sure = own[own["probability"] >= SURE]
        contradicted = sum((own["best"] != best).any() for best in sure["best"])
        rows.append([network, named(own["best"]), str(len(sure)), str(contradicted)])
    header = ["Network", "Named", f"Runs with {SURE} or more", "Of those, contradicted"]
    return Table("", header, rows, text_columns=2)


def estimates(trials):
    rows = pd.DataFrame(trials["parameters"].explode().dropna().tolist())
    return rows.assign(
        covered=rows["truth"].between(rows["low"], rows["high"]),
    )


def tests(trials):
    rows, intervals = [], estimates(trials)
    for model in RANKED:
        own = trials[trials["true"] == model]
        sources = [own[own["networkx"] == flag]["rejected"] for flag in (False, True)]
        covered = intervals.loc[intervals["model"] == model, "covered"]
        counts = [tally(part) if len(part) else "" for part in sources]
        rows.append(
            [model, share(own["rejected"]), *counts, share(covered) if len(covered) else ""]
        )
    caption = (
        f"The true model was rejected or left out in {trials['rejected'].mean():.1%} of "
        f"{len(trials)} trials. Of {len(intervals):,} intervals, {intervals['covered'].mean():.1%} "
        "covered the truth."
    )
    header = ["True model", "Rejected", "Our generator", "networkx's", "Intervals that cover"]
    return Table(caption, header, rows)


def outsiders(trials):
    rows = [
        [kind, "ER" if kind == "two planted blocks" else "all", tally(rejected)]
        for kind, rejected in trials.groupby("kind", sort=False)["rejected"]
    ]
    return Table("", ["Network", "Models", "All rejected"], rows, text_columns=2)


def headline(trials):
    return (
        f"On networks of known origin, `fit` names the true one of {len(RANKED)} models in "
        f"{share(trials['right'])} of trials ([measurements](docs/fit.md#how-well-it-works))."
    )


def report(results):
    chosen = results["trials"].dropna(subset="best")
    tables = {
        "forest": against_the_forest(chosen),
        "confusion": choices(chosen),
        "others": others(results["others"]),
        "repeats": repeats(results["real"]),
        "rejections": tests(results["trials"]),
        "outsiders": outsiders(results["outsiders"]),
    }
    for table in tables.values():
        print(table.text(), end="\n\n")
    for name, table in tables.items():
        fill("docs/fit.md", name, table.markdown())
    fill("README.md", "accuracy", headline(chosen))


if __name__ == "__main__":
    report(measure())
