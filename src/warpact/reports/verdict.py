"""A fit's result in words. Each function below yields the sentences on one matter."""

import math
from collections.abc import Iterator

import pandas as pd

from warpact.inference.ranking import LEVEL, contestants, root_mean_square
from warpact.inference.result import Fit
from warpact.inference.summaries import SUMMARIES
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.support.text import formatted, listed, signed, significant, with_interval

# A summary is off if the network is so many standard deviations from the draws' mean. By chance,
# that happens to one of 29 normal summaries in about 8% of fits.
OFF = 3
MOST_NAMED = 3  # of the summaries that are off, and of the close rivals
TITLES = {summary.name: summary.title for summary in SUMMARIES}
ONE_SNAPSHOT = (
    "A likeness does not tell how the network came about. For that, give its record to "
    "`warpact dynamics`."
)


def verdict(fit: Fit) -> str:
    return " ".join(paragraphs(fit))


def paragraphs(fit: Fit) -> list[str]:
    """The verdict that stands alone: on the best model, and then on its rivals."""
    rivals = [*_how_sure(fit), *_better_baselines(fit), ONE_SNAPSHOT]
    return [*on_the_best(fit), " ".join(rivals)]


def on_the_best(fit: Fit) -> list[str]:
    """Two paragraphs: whether the best model fits, and what it gets wrong."""
    first = [*_whether_any_fits(fit), *_description(fit)]
    second = [*_how_near(fit), *_misses(fit), *_own_statistics(fit)]
    return [" ".join(first), " ".join(second)]


def p_text(p: float, floor: float) -> str:
    """A Monte Carlo p-value. At its floor, the true one may be far lower, so it is a bound."""
    if p <= floor:
        return f"≤ {math.ceil(1000 * floor) / 1000:.3f}"
    return f"{p:.3f}"


def p_statement(p: float, floor: float) -> str:
    """As `p_text`, but "p = 0.080" or "p ≤ 0.040"."""
    return f"p {p_text(p, floor)}" if p <= floor else f"p = {p_text(p, floor)}"


def estimate_text(estimate: float, low: float, high: float) -> str:
    """A parameter and its interval, with the digits that their size calls for."""
    are_whole = all(value % 1 == 0 for value in (estimate, low, high))
    if are_whole and high > 1:
        return with_interval(estimate, low, high, lambda value: signed(value, decimals=0))
    two_decimals_hide_it = abs(high) < 0.095 and high - low < 0.02
    return with_interval(estimate, low, high, significant if two_decimals_hide_it else signed)


def summary_text(value: float) -> str:
    """A summary or a user's statistic, which may be a count as well as a share."""
    if abs(value) >= 100:
        return formatted(value, ",.0f")
    return significant(value, digits=3 if abs(value) >= 1 else 2)


def _best(fit: Fit) -> pd.Series:
    return contestants(fit.ranking).iloc[0]


def _of_the_best(table: pd.DataFrame, fit: Fit) -> pd.DataFrame:
    return table[table["model"] == fit.best]


def _whether_any_fits(fit: Fit) -> Iterator[str]:
    models = contestants(fit.ranking)
    best = _best(fit)
    p = p_statement(best["p_value"], best["p_floor"])
    passing = list(models.loc[models["p_value"] > LEVEL, "model"])
    if best["p_floor"] > LEVEL:
        yield f"It takes {1 / LEVEL - 1:.0f} realizations to test whether any model fits."
        yield f"The nearest is {fit.best}."
    elif fit.best in passing:
        yield f"{fit.best} fits: the network could be one of its draws ({p})."
    elif passing:
        yield f"The nearest model, {fit.best}, does not fit: it is rejected ({p})."
        yield f"The test does not reject {listed(passing, 'or')}, which the score puts behind it."
    elif len(models) > 1:
        yield f"No model fits: all {len(models)} are rejected."
        yield f"The nearest is {fit.best} ({p})."
    else:
        yield f"No model fits. The nearest is the only one, {fit.best}, and is rejected ({p})."


def _description(fit: Fit) -> Iterator[str]:
    model = fit.models[fit.best].candidate.model
    if model.help:
        mechanism, _, _ = model.help.partition(";")
        yield f"{model.name} is the model “{model.title}”: {mechanism}."

    parameters = _of_the_best(fit.parameters, fit)
    estimates = [
        f"{row.parameter} {estimate_text(row.estimate, row.low, row.high)}"
        for row in parameters.itertuples()
    ]
    if estimates:
        yield f"It comes nearest with {listed(estimates)}, where brackets hold a 90% interval."

    at_end = list(parameters.loc[parameters["at_end"], "parameter"])
    if len(at_end) == 1:
        yield f"Here {listed(at_end)} is at the end of its range."
    elif at_end:
        yield f"Here {listed(at_end)} are at the ends of their ranges."


def _how_near(fit: Fit) -> Iterator[str]:
    gaps = fit.models[fit.best].gaps
    of_own_draws = float(root_mean_square(gaps - gaps.mean(axis=0)).mean())
    yield (
        "The misfit, the typical gap between the network's summaries and the model's, is "
        f"{significant(_best(fit)['misfit'])}; one of its own draws has about "
        f"{significant(of_own_draws)}."
    )


def _misses(fit: Fit) -> Iterator[str]:
    summaries = _of_the_best(fit.summaries, fit)
    off = summaries[summaries["z"].abs() > OFF]
    if len(off):
        verb = "is" if len(off) == 1 else "are"
        yield f"Of the {len(summaries)} summaries, {len(off)} {verb} off."
        named = off.sort_values("gap", key=abs, ascending=False).head(MOST_NAMED)
    elif _best(fit)["p_value"] <= LEVEL:
        yield "No summary is far off alone, but together they are unlike its draws."
        named = summaries.sort_values("z", key=abs, ascending=False).head(1)
    else:
        return
    for row in named.itertuples():
        side = "low" if row.z > 0 else "high"
        yield (
            f"The {TITLES[row.summary]} is too {side} in the model: {summary_text(row.mean)}, "
            f"where the network has {summary_text(row.network)}."
        )


def _own_statistics(fit: Fit) -> Iterator[str]:
    for name in fit.checks.own_statistics:
        row = _of_the_best(fit.statistics, fit).set_index("statistic").loc[name]
        standing = f"{row['miss']} in the model" if row["miss"] else "within the model's range"
        yield (
            f"Your statistic {name} is {standing}: {summary_text(row['median'])}, where the "
            f"network has {summary_text(row['network'])}."
        )


def _how_sure(fit: Fit) -> Iterator[str]:
    models = contestants(fit.ranking)
    others = models[1:]
    if others.empty:
        return
    unbeaten = others[others["beaten_by"] == ""]
    if fit.measure != STRUCTURE:
        yield f"The ranking is by the {MEASURE_NAMES[fit.measure]}."
        if len(unbeaten):
            yield f"The luck of the draws could put {listed(list(unbeaten['model']), 'or')} first."
        return

    best = _best(fit)
    being = "the nearest" if best["p_value"] <= LEVEL else "the one"
    probability = "over 0.99" if best["probability"] > 0.99 else f"{best['probability']:.2f}"
    sentence = (
        f"Among these {len(models)} models, its probability of being {being} is {probability}"
    )
    named = unbeaten.head(MOST_NAMED)
    rivals = [f"{row.model} has {row.probability:.2f}" for row in named.itertuples()]
    yield f"{sentence}; {listed(rivals)}." if rivals else f"{sentence}."


def _better_baselines(fit: Fit) -> Iterator[str]:
    baselines = fit.ranking[fit.ranking["kind"] == "borrowing"]
    names = list(baselines.loc[baselines["score"] < _best(fit)["score"], "model"])
    if len(names) == 1:
        yield f"The baseline {listed(names)}, which borrows from the network, scores better."
    elif names:
        yield f"The baselines {listed(names)}, which borrow from the network, score better."
