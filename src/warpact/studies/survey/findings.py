"""The survey's summaries as sentences and tables for people."""

import math

from warpact.measures.catalogue import STATISTICS
from warpact.models.catalogue import FAMILIES
from warpact.reports.markup import Table
from warpact.studies.survey.analysis import ALL, JUDGED, Survey, interval
from warpact.support.text import counted, listed

MODEL_OF = {
    "shrunk": "a shrinking one",
    "grown": "a growing one",
    "both": "the mix of both",
    "static": "a static one",
}
LOOKS = {"both": "both grown and shrunk", "static": "neither grown nor shrunk"}


def finding(survey: Survey) -> str:
    shares = survey.domains.loc[ALL]

    def share(key: str, words: str = "") -> str:
        low, high = interval(survey.groups[key])
        return f"{shares[key]:.0%} ({words}{100 * low:.0f} to {high:.0%})"

    first, *others = sorted(FAMILIES, key=lambda family: -shares[family])
    parts = [f"{MODEL_OF[first]} for {share(first, '95% interval: ')}"]
    parts += [f"{MODEL_OF[family]} for {share(family)}" for family in others]
    networks = counted(len(survey.networks), "real network")
    groups = counted(len(survey.groups), "group")
    sentences = [
        f"Most often they look {LOOKS.get(first, first)}.",
        f"Of {networks} in {groups} of equal weight, the best model is {listed(parts)}.",
    ]
    if shares[others[0]] == shares[first]:
        del sentences[0]
    if {"SHRINK", "GROW"} <= set(survey.ranking["model"]):
        sentences.append(
            f"Head to head, SHRINK scores better than GROW on {share('shrink_leads')}."
        )
    sentences.append(f"Every model is rejected on {share('all_rejected')}.")
    return " ".join(sentences)


def trust(survey: Survey) -> str:
    trials, history = survey.trials, "A snapshot shows resemblance, not history."
    if trials.empty:
        return f"No simulated networks were run, so the chance of error is not known. {history}"
    sizes = trials["true_family"].value_counts()
    right = {family: survey.confusion.loc[family, family] for family in FAMILIES if family in sizes}
    each = listed([f"{family} {count} of {sizes[family]}" for family, count in right.items()])
    errors = trials.loc[trials["family"] != trials["true_family"], "family"].value_counts()
    if errors.sum() > 1:
        usual = f"“{errors.idxmax()}” ({errors.max()} of {errors.sum()})"
        history = f"When it was wrong, it most often said {usual}. {history}"
    return (
        f"On {counted(len(trials), 'simulated network')} of the same sizes, the same procedure "
        f"named the true family for {sum(right.values()) / len(trials):.0%} ({each}), and rejected "
        f"every model on {trials['all_rejected'].mean():.0%}. {history}"
    )


def domains_table(survey: Survey) -> Table:
    columns = {family: family.capitalize() for family in FAMILIES}
    columns |= {"clear": "Family is clear", "shrink_leads": "SHRINK leads GROW"}
    columns |= {"all_rejected": "All rejected"}
    rows = [
        [str(domain), f"{row['networks']:.0f}", f"{row['groups']:.0f}"]
        + [f"{row[key]:.0%}" for key in columns]
        for domain, row in survey.domains.iterrows()
    ]
    return Table("", ["Domain", "Networks", "Groups", *columns.values()], rows)


def confusion_table(survey: Survey) -> Table:
    rows = []
    for family, counts in survey.confusion.iterrows():
        own = survey.trials[survey.trials["true_family"] == family]
        totals = [own["shrink_leads"].sum(), own["all_rejected"].sum()]
        rows.append([str(family), *map(str, [len(own), *counts, *totals])])
    header = ["True family", "Networks", *(f"Called {family}" for family in FAMILIES)]
    return Table("", [*header, "SHRINK leads GROW", "All rejected"], rows)


def misses_table(survey: Survey) -> Table:
    def cell(high: float, low: float) -> str:
        return "–" if math.isnan(high) else f"↑ {high:.0%}, ↓ {low:.0%}"

    rows = [
        [family, *(cell(*survey.misses.loc[(family, key)]) for key in JUDGED)]
        for family in FAMILIES
    ]
    return Table("", ["Family", *(STATISTICS[key].title for key in JUDGED)], rows)


def networks_table(survey: Survey) -> Table:
    def number(value: float) -> str:
        return "" if math.isnan(value) else f"{value:z.2f}"

    answers = {True: "yes", False: "no"}
    rows = [
        [
            *[row.network, row.domain, row.group, row.best, row.family],
            *[answers[row.clear], answers[row.all_rejected], f"{row.n:,}", f"{row.m:,}"],
            *map(number, [row.alpha, row.beta, row.closure]),
        ]
        for row in survey.networks.fillna({"best": "none", "family": "none"}).itertuples()
    ]
    header = ["Network", "Domain", "Group", "Best", "Family", "Clear", "All rejected", "n", "m"]
    return Table("", [*header, "alpha", "beta", "closure"], rows, text_columns=7)
