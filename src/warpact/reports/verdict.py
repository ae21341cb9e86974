"""A fit's result in words. Each function below yields the sentences on one matter.

A verdict must be readable without the manual, so it explains every code that it names. A test can
only reject a model, so the verdict never says that one fits.
"""

import math
from collections.abc import Iterator

import pandas as pd

from warpact.inference.candidates import GIVEN_DEGREE
from warpact.inference.ranking import (
    LEVEL,
    NULL_KIND,
    all_rejected,
    contestants,
    is_borderline,
    root_mean_square,
)
from warpact.inference.result import Fit
from warpact.inference.summaries import SUMMARIES
from warpact.measures.catalogue import MEASURE_NAMES, STRUCTURE
from warpact.models.catalogue import MODELS, RULES
from warpact.support.text import formatted, listed, signed, significant, with_interval

# A summary is off if the network is so many standard deviations from the realizations' mean. By
# chance, that happens to one of 29 normal summaries in about 8% of fits.
OFF = 3
MOST_NAMED = 3  # of the summaries that are off, and of the close rivals
TITLES = {summary.name: summary.title for summary in SUMMARIES}
# A user can rename a model, but its title stays.
WAR_PACT_TITLES = {MODELS[rule].title for rule in RULES}
GIVEN_DEGREE_HELP = "the mean degree before parallel edges are collapsed"
ONE_SNAPSHOT = (
    "A resemblance does not show how the network came about. If you have data on how it changed "
    "over time, give them to `warpact dynamics`."
)


def verdict(fit: Fit) -> str:
    return " ".join(paragraphs(fit))


def paragraphs(fit: Fit, with_rivals: bool = True) -> list[str]:
    """Whether the best model is rejected, what it gets wrong, and how the others did.

    The sentences on the rivals only read out the ranking, and can be left out where that is shown.
    """
    rivals = [*_how_sure(fit), *_better_null_models(fit)] if with_rivals else []
    sentences = [
        [*_whether_rejected(fit), *_borderline(fit), *_description(fit)],
        [*_misses(fit), *_own_statistics(fit), *_how_near(fit)],
        [*_best_war_pact(fit), *rivals, ONE_SNAPSHOT],
    ]
    return [" ".join(paragraph) for paragraph in sentences]


def title_of(fit: Fit, model: str) -> str:
    return fit.models[model].candidate.model.title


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


def _named(fit: Fit, model: str) -> str:
    """A model's code with its title, as in "HK (Holme-Kim)"."""
    return f"{model} ({title_of(fit, model)})"


def _some_named(fit: Fit, models: list[str], last: str = "and") -> str:
    """A list of models that stays short, however many there are."""
    words = [_named(fit, model) for model in models[:MOST_NAMED]]
    if len(models) > MOST_NAMED:
        words.append(f"{len(models) - MOST_NAMED} more")
    return listed(words, last)


def _mechanism(fit: Fit, model: str) -> str:
    """What a model does. Its help may go on to say what it needs, and a user's model has none."""
    mechanism, _, _ = fit.models[model].candidate.model.help.partition(";")
    return mechanism


def _test(fit: Fit) -> str:
    """What the models are tested by."""
    if fit.measure == STRUCTURE:
        return f"a test on {len(SUMMARIES)} summary statistics"
    return f"a test on the {MEASURE_NAMES[fit.measure]}"


def _whether_rejected(fit: Fit) -> Iterator[str]:
    models = contestants(fit.ranking)
    best = _best(fit)
    name = _named(fit, fit.best)
    p = p_statement(best["p_value"], best["p_floor"])
    not_rejected = list(models.loc[models["p_value"] > LEVEL, "model"])
    if best["p_floor"] > LEVEL:
        yield f"No model was tested, since that takes at least {1 / LEVEL - 1:.0f} realizations."
        yield f"The nearest to the network is {name}."
    elif len(models) == 1:
        outcome = "not rejected" if not_rejected else "rejected"
        yield f"{name} is {outcome} by {_test(fit)} ({p})."
    elif fit.best in not_rejected:
        yield (
            f"{name} is the nearest of {len(models)} models to the network, and is not rejected "
            f"by {_test(fit)} ({p})."
        )
    elif not_rejected:
        yield (
            f"{name} is the nearest of {len(models)} models to the network, but is rejected by "
            f"{_test(fit)} ({p})."
        )
        others = _some_named(fit, not_rejected, "or")
        yield f"The test does not reject {others}, further down the ranking."
    else:
        every = "Both" if len(models) == 2 else f"All {len(models)}"
        yield f"{every} models are rejected by {_test(fit)}."
        yield f"The nearest to the network is {name}, with {p}."


def _borderline(fit: Fit) -> Iterator[str]:
    """Which p-values could, with another seed, change what the verdict begins with."""
    models = contestants(fit.ranking)
    close = [row.model for row in models.itertuples() if is_borderline(row.p_value, row.p_floor)]
    if _best(fit)["p_floor"] > LEVEL:
        return
    if fit.best in close:
        whose = "That p-value is"
    elif close and all_rejected(fit.ranking):
        whose = f"The p-value of {_some_named(fit, close)} is"
    else:
        return
    yield f"{whose} borderline: another seed could put it on the other side of {LEVEL}."


def _description(fit: Fit) -> Iterator[str]:
    if mechanism := _mechanism(fit, fit.best):
        yield f"The model {fit.best} works as follows: {mechanism}."

    declared = fit.models[fit.best].candidate.model.parameters
    help_of = {parameter.name: parameter.help for parameter in declared}
    help_of.setdefault(GIVEN_DEGREE, GIVEN_DEGREE_HELP)
    parameters = _of_the_best(fit.parameters, fit)
    for row in parameters.itertuples():
        meaning = f", {help_of[row.parameter]}," if help_of[row.parameter] else ""
        estimate = estimate_text(row.estimate, row.low, row.high)
        at_end = ", which is at the end of the range tried" if row.at_end else ""
        yield f"Its parameter {row.parameter}{meaning} is {estimate}{at_end}."
    if len(parameters):
        yield "Brackets give 90% intervals."


def _how_near(fit: Fit) -> Iterator[str]:
    residuals = fit.models[fit.best].residuals
    of_own_realizations = float(root_mean_square(residuals - residuals.mean(axis=0)).mean())
    yield (
        "The misfit, which is the typical difference between the network's summary statistics "
        f"and the model's, is {significant(_best(fit)['misfit'])}. A network made by the model "
        f"itself has about {significant(of_own_realizations)}."
    )


def _misses(fit: Fit) -> Iterator[str]:
    summaries = _of_the_best(fit.summaries, fit)
    off = summaries[summaries["z"].abs() > OFF]
    if len(off):
        yield (
            f"{fit.best} misses {len(off)} of the {len(summaries)} summary statistics by over "
            f"{OFF} standard deviations."
        )
        named = off.sort_values("gap", key=abs, ascending=False).head(MOST_NAMED)
    elif _best(fit)["p_value"] <= LEVEL:
        yield f"{fit.best} misses no single summary statistic by over {OFF} standard deviations."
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


def _best_war_pact(fit: Fit) -> Iterator[str]:
    models = contestants(fit.ranking)
    war_pacts = [row for row in models.itertuples() if title_of(fit, row.model) in WAR_PACT_TITLES]
    if not war_pacts or war_pacts[0].model == fit.best:
        return
    row = war_pacts[0]
    yield f"The best war pact model is {row.model}, in which {_mechanism(fit, row.model)}."
    standing = f"It has rank {row.rank} of {len(models)}"
    if row.p_floor > LEVEL:
        yield f"{standing}."
        return
    outcome = "rejected" if row.p_value <= LEVEL else "not rejected"
    remark = ", which is borderline" if is_borderline(row.p_value, row.p_floor) else ""
    yield f"{standing}, and is {outcome} ({p_statement(row.p_value, row.p_floor)}{remark})."


def _how_sure(fit: Fit) -> Iterator[str]:
    models = contestants(fit.ranking)
    others = models[1:]
    if others.empty:
        return
    unbeaten = others[others["beaten_by"] == ""]
    if not shows_probabilities(fit):
        if len(unbeaten):
            rivals = _some_named(fit, list(unbeaten["model"]), "or")
            yield f"{fit.best} is not clearly ahead of {rivals}."
        return

    best = _best(fit)
    probability = "over 0.99" if best["probability"] > 0.99 else f"{best['probability']:.2f}"
    sentence = (
        f"Among these {len(models)} models, the probability that {fit.best} is the best is "
        f"{probability}"
    )
    named = unbeaten.head(MOST_NAMED).itertuples()
    chances = [f"{_named(fit, row.model)} has {row.probability:.2f}" for row in named]
    yield f"{sentence}; {listed(chances)}." if chances else f"{sentence}."


def shows_probabilities(fit: Fit) -> bool:
    """They presume that one of the models is right, and so would mislead if all are rejected."""
    return "probability" in fit.ranking and not all_rejected(fit.ranking)


def _better_null_models(fit: Fit) -> Iterator[str]:
    nulls = fit.ranking[fit.ranking["kind"] == NULL_KIND]
    names = list(nulls.loc[nulls["score"] < _best(fit)["score"], "model"])
    if not names:
        return
    words = _some_named(fit, names)
    if len(names) == 1:
        yield f"The null model {words}, which keeps part of the network, does better."
    else:
        yield f"The null models {words}, which keep part of the network, do better."
