"""Does `fit` find the model that made a network?

`confusion.py large` runs all kinds of trials at 300 and 1,000 nodes, and `confusion.py small`
those on our own models at 30 and 50. Without an argument it runs both. Each prints its results for
every model, and writes their summary into docs/accuracy.md and README.md.
"""

from argparse import ArgumentParser
from itertools import product
from typing import NamedTuple

import pandas as pd
from joblib import Parallel, delayed
from trials import (
    CLIQUES,
    GRID,
    PEER_GENERATORS,
    RANKED,
    TWO_BLOCKS,
    outside_trial,
    own_trial,
    peer_trial,
    real_trial,
)

from blocks import ROOT, fill
from warpact.datasets.bundled import BUNDLED, edges
from warpact.network import from_edges
from warpact.reports.markup import Table
from warpact.support.text import percent

SEED = 2  # the method was developed on the seeds from 100
SIMPLE = ["KK", "KR", "KI", "RR", "ER", "BA", "WS", "COPY", "HK"]
SIZES = [300, 1000]
SMALL_SIZES = [30, 50]
MEAN_DEGREES = [3, 8]
# A probability from this on counts as sure.
SURE = 0.95

# The numbers of trials, at each size. A model's test and intervals depend on no other model, so
# most trials fit the true one alone, which is cheaper.
OWN_TRIALS = 5
OWN_TRIALS_WITH_ALL_MODELS = 2
PEER_TRIALS = 3
OUTSIDE_TRIALS = {GRID: 2, CLIQUES: 2, TWO_BLOCKS: 20}
SEEDS_ON_REAL = 5


class Trials(NamedTuple):
    """A table for each kind of trial in trials.py, with a row for each trial."""

    own: pd.DataFrame
    peers: pd.DataFrame
    outside: pd.DataFrame
    real: pd.DataFrame

    @property
    def choices(self):
        """The trials on our own models in which all models were fitted."""
        return self.own.dropna(subset="best")


def own_jobs():
    cases = product(range(OWN_TRIALS), RANKED, SIZES, MEAN_DEGREES, [False, True])
    for number, model, n, mean_degree, cut in cases:
        models = RANKED if number < OWN_TRIALS_WITH_ALL_MODELS else [model]
        yield delayed(own_trial)(SEED, model, n, mean_degree, cut, number, models)


def small_jobs():
    numbers = range(OWN_TRIALS_WITH_ALL_MODELS)
    cases = product(numbers, RANKED, SMALL_SIZES, MEAN_DEGREES, [False, True])
    for number, model, n, mean_degree, cut in cases:
        yield delayed(own_trial)(SEED, model, n, mean_degree, cut, number, RANKED)


def peer_jobs():
    for generator, n, number in product(PEER_GENERATORS, SIZES, range(PEER_TRIALS)):
        yield delayed(peer_trial)(SEED, generator, n, number)


def outside_jobs():
    for kind, count in OUTSIDE_TRIALS.items():
        for n, number in product(SIZES, range(count)):
            yield delayed(outside_trial)(SEED, kind, n, number)


def real_jobs():
    for name, network in real_networks().items():
        for number in range(SEEDS_ON_REAL):
            yield delayed(real_trial)(SEED, name, network, number)


def real_networks():
    """The bundled ones, and three that `make` has built."""
    networks = {bundled.title: from_edges(edges(name)) for name, bundled in BUNDLED.items()}
    for name in ("war", "trade", "internet"):
        networks[name] = from_edges(pd.read_csv(ROOT / f"data/networks/{name}.csv"))
    return networks


def run_trials():
    # All jobs are listed first, so that a missing network stops the run at once.
    kinds = [list(jobs) for jobs in (own_jobs(), peer_jobs(), outside_jobs(), real_jobs())]
    on_all_cores = Parallel(n_jobs=-1, verbose=5)
    return Trials(*(pd.DataFrame(on_all_cores(jobs)) for jobs in kinds))


def share(flags, decimals=0):
    if flags.empty:
        return ""
    return percent(flags.astype(bool).mean(), decimals)


def tally(flags):
    if flags.empty:
        return ""
    return f"{flags.astype(bool).sum()} of {len(flags)}"


def named(models):
    return ", ".join(f"{model} {count}" for model, count in models.value_counts().items())


def intervals(own):
    """A row for each interval of a true model, with whether it `covers` the true value."""
    rows = pd.DataFrame([row for parameters in own["parameters"] for row in parameters])
    return rows.assign(covers=rows["truth"].between(rows["low"], rows["high"]))


def sure_fits(real):
    """The sure fits of real networks, with whether another seed `contradicted` them."""
    models_named = real.groupby("network")["best"].transform("nunique")
    fits = real.assign(contradicted=models_named > 1)
    return fits[fits["probability"] >= SURE]


# The two tables of the manual.


def named_right(choices):
    is_simple = choices["true"].isin(SIMPLE)
    is_mixed = choices["true"] == "MIXED"
    is_sure = choices["probability"] >= SURE
    parts = {
        "the nine simple models": choices[is_simple],
        "the other models, except MIXED": choices[~is_simple & ~is_mixed],
        "MIXED": choices[is_mixed],
        f"any model, if fit gave its choice a probability of {SURE} or more": choices[is_sure],
    }
    methods = {
        "fit": "right",
        "Forest, prior draws": "forest_prior_right",
        "Forest, all draws": "forest_right",
    }
    rows = []
    for words, part in parts.items():
        shares = [share(part[column]) for column in methods.values()]
        rows.append([words, str(len(part)), *shares])
    return Table("", ["The true model is named, for networks of", "Trials", *methods], rows)


def checks(trials):
    peers_right = trials.peers["best"] == trials.peers["true"]
    rejected = trials.own["rejected"]
    worst = rejected.groupby(trials.own["true"]).mean().idxmax()
    covers = intervals(trials.own)["covers"]
    is_two_blocks = trials.outside["kind"] == TWO_BLOCKS
    rows = [
        ["A generator of networkx or igraph is named as our matching model", tally(peers_right)],
        [
            "The true model is rejected at 5%, or left out",
            f"{share(rejected, decimals=1)} of {len(rejected):,}",
        ],
        [f"The same for {worst}, the worst", tally(rejected[trials.own["true"] == worst])],
        ["A 90% interval covers the truth", f"{share(covers, decimals=1)} of {len(covers):,}"],
        [
            "Every model is rejected on a grid, or two cliques",
            tally(trials.outside.loc[~is_two_blocks, "rejected"]),
        ],
        [
            "ER is rejected on two planted blocks",
            tally(trials.outside.loc[is_two_blocks, "rejected"]),
        ],
        [
            f"On a real network, a choice of probability {SURE} or more changes with the seed",
            tally(sure_fits(trials.real)["contradicted"]),
        ],
    ]
    return Table("", ["Check", "Cases"], rows)


# The details, for the terminal.


def choices_by_model(choices):
    rows = []
    for model, part in choices.groupby("true", sort=False):
        others = part.loc[part["best"] != model, "best"]
        rows.append([model, named(others), tally(part["right"])])
    return Table("", ["True model", "Named instead", "Right"], rows, text_columns=2)


def rejections_by_model(own):
    estimates = intervals(own)
    rows = []
    for model, part in own.groupby("true", sort=False):
        on_ours = part.loc[~part["networkx"], "rejected"]
        on_networkx = part.loc[part["networkx"], "rejected"]
        covers = estimates.loc[estimates["model"] == model, "covers"]
        rows.append([model, tally(on_ours), tally(on_networkx), share(covers)])
    header = ["True model", "Rejected on our generator", "On networkx's", "Intervals that cover"]
    return Table("", header, rows)


def choices_by_generator(peers):
    rows = []
    for (model, generator), part in peers.groupby(["true", "generator"], sort=False):
        is_right = part["best"] == model
        rows.append([generator, model, named(part.loc[~is_right, "best"]), tally(is_right)])
    return Table("", ["Generator", "Our model", "Named instead", "Right"], rows, text_columns=3)


def choices_by_network(real):
    sure = sure_fits(real)
    rows = []
    for network, part in real.groupby("network", sort=False):
        contradicted = sure.loc[sure["network"] == network, "contradicted"]
        rows.append([network, named(part["best"]), tally(contradicted)])
    return Table("", ["Network", "Named", "Sure fits contradicted"], rows, text_columns=2)


def headline(choices):
    return (
        f"On networks of known origin with {SIZES[0]:,} or {SIZES[1]:,} nodes, `fit` names the "
        f"true one of {len(RANKED)} models in {share(choices['right'])} of trials "
        "([measurements](docs/accuracy.md#fit))."
    )


def small_headline(choices):
    return (
        f"With {SMALL_SIZES[0]} or {SMALL_SIZES[1]} nodes, it does so in only "
        f"{share(choices['right'])}."
    )


def small_checks(own):
    """Whether the test and the intervals stay honest where the model is often not found."""
    rejected = own["rejected"]
    covers = intervals(own)["covers"]
    return (
        f"At these sizes the true model is rejected, or left out, in {share(rejected, decimals=1)} "
        f"of {len(rejected):,} trials. A 90% interval covers the truth in "
        f"{share(covers, decimals=1)} of {len(covers):,} cases."
    )


def report_small(own):
    choices = own.dropna(subset="best")
    table = named_right(choices)
    for shown in [choices_by_model(choices), table]:
        print(shown.text(), end="\n\n")
    print(small_checks(own))
    fill("docs/accuracy.md", "named-small", f"{table.markdown()}\n{small_checks(own)}")
    fill("README.md", "accuracy-small", small_headline(choices))


def report(trials):
    summaries = {"named": named_right(trials.choices), "checks": checks(trials)}
    details = [
        choices_by_model(trials.choices),
        rejections_by_model(trials.own),
        choices_by_generator(trials.peers),
        choices_by_network(trials.real),
    ]
    for table in [*details, *summaries.values()]:
        print(table.text(), end="\n\n")
    for name, table in summaries.items():
        fill("docs/accuracy.md", name, table.markdown())
    fill("README.md", "accuracy", headline(trials.choices))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="?", choices=["small", "large"])
    sizes = parser.parse_args().sizes
    if sizes != "small":
        report(run_trials())
    if sizes != "large":
        report_small(pd.DataFrame(Parallel(n_jobs=-1, verbose=5)(small_jobs())))
