"""A fit's result in words."""

from collections.abc import Iterator

import pandas as pd

from warpact.inference.ranking import LEVEL, groups, root_mean_square
from warpact.inference.result import Fit
from warpact.inference.summaries import SUMMARIES
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.support.text import listed

OFF = 3  # a summary is off if the network is so many standard deviations from the draws' mean
MOST_NAMED = 3
TITLES = {summary.name: summary.title for summary in SUMMARIES}
ONE_SNAPSHOT = (
    "A likeness does not tell how the network came about. For that, give its record to "
    "`warpact dynamics`."
)


def verdict(fit: Fit) -> str:
    return " ".join(paragraphs(fit))


def paragraphs(fit: Fit) -> list[str]:
    models = next(iter(groups(fit.ranking).values()))
    best = models.iloc[0]
    parts = [
        [*_whether_any_fits(fit, models), *_description(fit, best)],
        [*_how_near(fit, best), *_misses(fit, best), *_own_statistics(fit, best)],
        [*_sureness(fit, models), *_baselines(fit.ranking, best), ONE_SNAPSHOT],
    ]
    return [" ".join(sentences) for sentences in parts]


def estimate_text(estimate: float, low: float, high: float) -> str:
    digits = "z.2f" if abs(high) >= 0.095 or high - low >= 0.02 else "z.2g"
    if high > 1 and not (estimate % 1 or low % 1 or high % 1):
        digits = "z.0f"
    return f"{estimate:{digits}} ({low:{digits}} to {high:{digits}})".replace("-", "−")


def number_text(value: float) -> str:
    return format(
        value, "z,.0f" if abs(value) >= 100 else "z.3g" if abs(value) >= 1 else "z.2g"
    ).replace("-", "−")


def probability_text(probability: float) -> str:
    return "over 0.99" if probability > 0.99 else f"{probability:.2f}"


def _whether_any_fits(fit: Fit, models: pd.DataFrame) -> Iterator[str]:
    name, p = models.iloc[0][["model", "p_value"]]
    passing = list(models.loc[models["p_value"] > LEVEL, "model"])
    if 1 / (fit.plan.pool + 1) > LEVEL:
        yield f"It takes {1 / LEVEL - 1:.0f} realizations to test whether any model fits."
        yield f"The nearest is {name}."
    elif name in passing:
        yield f"{name} fits: the network could be one of its draws (p = {p:.2f})."
    elif passing:
        yield f"The nearest model, {name}, does not fit: it is rejected (p = {p:.2g})."
        yield f"The test does not reject {listed(passing, 'or')}, which the score puts behind it."
    elif len(models) > 1:
        yield f"No model fits: all {len(models)} are rejected."
        yield f"The nearest is {name} (p = {p:.2g})."
    else:
        yield f"No model fits. The nearest is the only one, {name}, and is rejected (p = {p:.2g})."


def _description(fit: Fit, best: pd.Series) -> Iterator[str]:
    model = fit.entries[best["model"]].candidate.model
    if model.help:
        yield f"{model.name} is the model “{model.title}”: {model.help.partition(';')[0]}."
    rows = fit.parameters[fit.parameters["model"] == model.name]
    words = [f"{r.parameter} {estimate_text(r.estimate, r.low, r.high)}" for r in rows.itertuples()]
    if words:
        yield f"It comes nearest with {listed(words)}, where brackets hold a 90% interval."
    if ends := list(rows.loc[rows["at_end"], "parameter"]):
        are = "is at the end of its range" if len(ends) == 1 else "are at the ends of their ranges"
        yield f"Here {listed(ends)} {are}."


def _how_near(fit: Fit, best: pd.Series) -> Iterator[str]:
    entry = fit.entries[best["model"]]
    gaps = entry.gaps(entry.realizations)
    usual = root_mean_square(gaps - gaps.mean(axis=0)).mean()
    yield (
        f"The misfit, the typical gap between the network's summaries and the model's, is "
        f"{best['misfit']:.2g}; one of its own draws has about {usual:.2g}."
    )


def _misses(fit: Fit, best: pd.Series) -> Iterator[str]:
    rows = fit.summaries[fit.summaries["model"] == best["model"]]
    off = rows[rows["z"].abs() > OFF].sort_values("gap", key=abs, ascending=False)
    if off.empty and best["p_value"] <= LEVEL:
        yield "No summary is far off alone, but together they are unlike its draws."
        off = rows.sort_values("z", key=abs, ascending=False)[:1]
    elif len(off):
        are = "is" if len(off) == 1 else "are"
        yield f"Of the {len(rows)} summaries, {len(off)} {are} off."
    for row in off[:MOST_NAMED].itertuples():
        yield (
            f"The {TITLES[row.summary]} is too {'low' if row.z > 0 else 'high'} in the model: "
            f"{number_text(row.mean)}, where the network has {number_text(row.network)}."
        )


def _own_statistics(fit: Fit, best: pd.Series) -> Iterator[str]:
    for name in fit.checks.own_statistics:
        row = fit.statistics.set_index(["model", "statistic"]).loc[best["model"], name]
        words = f"{row['miss']} in the model" if row["miss"] else "within the model's range"
        yield (
            f"Your statistic {name} is {words}: {number_text(row['median'])}, where the network "
            f"has {number_text(row['network'])}."
        )


def _sureness(fit: Fit, models: pd.DataFrame) -> Iterator[str]:
    best, others = models.iloc[0], models[1:]
    close = others[others["beaten_by"] == ""]
    if others.empty:
        return
    if fit.measure != STRUCTURE:
        yield f"The ranking is by the {MEASURE_NAMES[fit.measure]}."
        if len(close):
            yield f"The luck of the draws could put {listed(list(close['model']), 'or')} first."
        return
    being = "being the nearest" if best["p_value"] <= LEVEL else "being the one"
    rivals = [f"{row.model} has {row.probability:.2f}" for row in close[:MOST_NAMED].itertuples()]
    yield (
        f"Among these {len(models)} models, its probability of {being} is "
        f"{probability_text(best['probability'])}{'; ' + listed(rivals) if rivals else ''}."
    )


def _baselines(ranking: pd.DataFrame, best: pd.Series) -> Iterator[str]:
    better = ranking[(ranking["kind"] == "borrowing") & (ranking["score"] < best["score"])]
    if len(names := list(better["model"])) == 1:
        yield f"The baseline {names[0]}, which borrows from the network, scores better."
    elif names:
        yield f"The baselines {listed(names)}, which borrow from the network, score better."
