"""Does `fit` find the model that made a network? Writes the tables in docs/fit.md."""

from itertools import product

import pandas as pd
from joblib import Parallel, delayed
from trials import FAMILIES, outside_trial, trial

from blocks import fill
from warpact.reports.markup import Table

SEED = 1
GENERAL = ["SHRINK", "GROW", "MIXED", "GEO"]
CELLS = list(product([300, 1000], [3, 8], [False, True]))  # n, ⟨k⟩, cut to the largest component
OUTSIDERS = ["a grid", "two cliques", "planted communities"]
# Trials in each cell. A model's test and intervals depend on no other, and are cheaper to try.
RANKED, RANKED_GENERAL, TESTED = 3, 2, 8
FOR_ERRORS = 30  # more trials of each general model, at n = 1,000 and m = 3,000


def measure():
    def models(model, number):
        return FAMILIES if number < (RANKED_GENERAL if model in GENERAL else RANKED) else [model]

    jobs = {
        "trials": [
            delayed(trial)(SEED, model, *cell, number, models(model, number))
            for number, model, cell in product(range(TESTED), FAMILIES, CELLS)
        ],
        "errors": [
            delayed(trial)(SEED, model, 1000, 6, False, number, [model])
            for model, number in product(GENERAL, range(FOR_ERRORS))
        ],
        "outsiders": [
            delayed(outside_trial)(SEED, kind, n, k, int(number))
            for kind, (n, k, number) in product(OUTSIDERS, CELLS)
        ],
    }
    return {name: pd.DataFrame(Parallel(-1, verbose=5)(work)) for name, work in jobs.items()}


def share(values):
    return f"{values.astype(bool).mean():.0%}"


def choices(trials):
    ranked = trials.dropna(subset="best")
    counts = pd.crosstab(ranked["true"], ranked["best"])
    counts = counts.reindex(FAMILIES, columns=FAMILIES, fill_value=0)
    rows = []
    for model in FAMILIES:
        own, cells = ranked[ranked["true"] == model], [str(n or "") for n in counts.loc[model]]
        rows.append([model, *cells, share(own["right"]), share(own["unbeaten"])])
    sentences = []
    for words, is_general in [("the nine simple models", False), ("the four general ones", True)]:
        part = ranked[ranked["true"].isin(GENERAL) == is_general]
        sentences.append(
            f"For {words}, best was right in {share(part['right'])} of {len(part)} trials. An ABC "
            f"random forest was right in {share(part['forest_prior_right'])} when trained on the "
            f"fit's draws from the prior, and in {share(part['forest_right'])} on all its draws."
        )
    header = ["True model", *FAMILIES, "Right", "Not beaten"]
    return Table(" ".join(sentences), header, rows, {(i, i + 1) for i in range(len(rows))})


def estimates(trials):
    rows = pd.DataFrame(trials["parameters"].explode().dropna().tolist())
    return rows.assign(
        covered=rows["truth"].between(rows["low"], rows["high"]),
        squared_error=(rows["estimate"] - rows["truth"]) ** 2,
        width=rows["high"] - rows["low"],
    )


def tests(trials):
    rows, intervals = [], estimates(trials)
    for model in FAMILIES:
        own = trials[trials["true"] == model]
        sources = [own[own["networkx"] == flag]["rejected"] for flag in (False, True)]
        covered = intervals.loc[intervals["model"] == model, "covered"]
        counts = [f"{part.sum()} of {len(part)}" if len(part) else "" for part in sources]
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


def errors(trials):
    groups = estimates(trials).groupby(["model", "parameter"], sort=False)
    means = groups[["squared_error", "width", "covered"]].mean()
    rows = [
        [*key, f"{row['squared_error'] ** 0.5:.2f}", f"{row['width']:.2f}", f"{row['covered']:.0%}"]
        for key, row in means.iterrows()
    ]
    caption = f"At n = 1,000 and m = 3,000, over {FOR_ERRORS} networks of each model."
    header = ["Model", "Parameter", "Root mean square error", "Interval's width", "Covers"]
    return Table(caption, header, rows, text_columns=2)


def outsiders(trials):
    kinds = trials.groupby("kind", sort=False)["all_rejected"]
    rows = [[kind, f"{rejected.sum()} of {len(rejected)}"] for kind, rejected in kinds]
    caption = f"Every model was rejected on {share(trials['all_rejected'])} of these networks."
    return Table(caption, ["Network", "All rejected"], rows)


def headline(trials):
    ranked = trials.dropna(subset="best")
    is_general = ranked["true"].isin(GENERAL)
    return (
        f"On networks of known origin, `fit` names the true model for "
        f"{share(ranked.loc[~is_general, 'right'])} of those from the paper's rules and the "
        f"classical models, and {share(ranked.loc[is_general, 'right'])} of those from the general "
        "ones, which overlap ([measurements](docs/fit.md#how-well-it-works))."
    )


def report(results):
    tables = {
        "confusion": choices(results["trials"]),
        "rejections": tests(results["trials"]),
        "errors": errors(results["errors"]),
        "outsiders": outsiders(results["outsiders"]),
    }
    for table in tables.values():
        print(table.text(), end="\n\n")
    for name, table in tables.items():
        fill("docs/fit.md", name, table.markdown())
    fill("README.md", "accuracy", headline(results["trials"]))


if __name__ == "__main__":
    report(measure())
