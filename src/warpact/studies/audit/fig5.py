"""Checks Fig 5, what the paper concludes from it, and how far that rests on the paper's choices."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from warpact.studies.audit.choices import AS_IN_THE_PAPER, EXACT, SCORE, SIMPLE, WITH_EXACT_SIZES
from warpact.studies.audit.verdicts import (
    DIFFERS,
    REPRODUCED,
    Check,
    CheckOutcome,
    RunResults,
    Z,
    attempt,
    exceeds,
    hedged,
    near,
    require_realizations,
    rows_of,
)
from warpact.studies.paper.published import published
from warpact.support.text import listed

PAPERS_REALIZATIONS = 100
# How exactly a curve's peak and width can be read from the paper's figure.
MEAN_PRECISION = 0.003
WIDTH_PRECISION = 0.15  # as a share of the width
# "Almost every" realization leaves out at most the first of these shares, or generously the second.
FEW_EXCEPTIONS = 0.1
MANY_EXCEPTIONS = 0.5
RIVALS = {"rules": ["KK", "KI", "RR"], "classical": ["ER", "BA", "WS"]}
WITH_PARALLEL_EDGES = ["trade", "internet"]
# The two curves on trade whose labels seem to be swapped.
SWAPPED = {"ER": "BA", "BA": "ER"}
SWAP_CAUSE = "Ours lies nearer to the paper's curve for {}, so the two labels may be swapped."
REPLACEMENT_CAUSE = "It also agrees if ER draws its edges with replacement."
# What we chose after seeing the figure. Each is one of a few readings, and so could still fail.
CHOSEN_AFTERWARDS = {
    "ER": "We chose to remove isolated nodes after seeing the figure.",
    "BA": "We chose to round the links up after seeing the figure.",
}
UNKNOWN_REWIRING = "The paper gives no rewiring probability, and we chose ours from this figure."


class PublishedCurve(NamedTuple):
    """One density in the paper's Fig 5, as a row of data/published/fig5.csv."""

    network: str
    measure: str
    model: str
    mean: float
    sd: float


def checks(results: RunResults) -> Iterator[Check]:
    curves = {}
    for row in published("fig5").to_dict("records"):
        curve = PublishedCurve(**row)
        curves[curve.network, curve.measure, curve.model] = curve

    means = {case: attempt(_mean, results, curve) for case, curve in curves.items()}
    for model, other in SWAPPED.items():
        case = ("trade", "portrait", model)
        others_curve = curves["trade", "portrait", other]
        swapped = attempt(_nearer_to_the_other, results, curves[case], others_curve)
        means[case] = means[case].explained(swapped, SWAP_CAUSE.format(other))
        yield Check("cause.swap", (model,), "> 0", swapped)
    case = ("trade", "portrait", "ER")
    with_replacement = attempt(_mean, results, curves[case], EXACT)
    means[case] = means[case].explained(with_replacement, REPLACEMENT_CAUSE)
    yield Check("cause.replacement", ("ER",), curves[case].mean, with_replacement)

    case = ("war", "portrait", "KR")
    if means[case].verdict == DIFFERS:
        means[case] = means[case].with_note("We know no cause for the difference.")

    for case, curve in curves.items():
        yield Check("fig5.mean", case, curve.mean, _given_our_choices(means[case], curve.model))
        width = _given_our_choices(_telling_width(results, curve), curve.model)
        yield Check("fig5.width", case, curve.sd, width)

    for network in published("table1")["network"]:
        yield from _checks_of_claims(results, network)
        for kind in RIVALS:
            yield from _checks_of_choices(results, network, kind)


def _given_our_choices(outcome: CheckOutcome, model: str) -> CheckOutcome:
    if model == "WS":
        return outcome.undecided(UNKNOWN_REWIRING)
    if outcome.verdict == REPRODUCED and model in CHOSEN_AFTERWARDS:
        return outcome.with_note(CHOSEN_AFTERWARDS[model])
    return outcome


def _checks_of_claims(results: RunResults, network: str) -> Iterator[Check]:
    for measure in ("d_measure", "portrait"):
        outcome = attempt(_lead, results, network, measure, RIVALS["rules"])
        yield Check("claim.best_rule", (network, measure), "> 0", outcome)

    outcome = attempt(_lead, results, network, "portrait", RIVALS["classical"])
    yield Check("claim.best_model", (network,), "> 0", outcome)

    for kind, rivals in RIVALS.items():
        outcome = attempt(_almost_any, results, network, rivals)
        yield Check("claim.almost_any", (network, kind), f"≤ {FEW_EXCEPTIONS}", outcome)


def _checks_of_choices(results: RunResults, network: str, kind: str) -> Iterator[Check]:
    """Does KR lead this kind of rivals when one choice is other than the paper's?"""
    rivals = RIVALS[kind]
    leads = {}
    if network in WITH_PARALLEL_EDGES:
        leads[SIMPLE] = attempt(_lead, results, network, "portrait", rivals, SIMPLE)
    leads[SCORE] = attempt(_lead, results, network, "portrait", rivals, SCORE)
    if kind == "classical":
        leads[EXACT] = attempt(_lead, results, network, "portrait", rivals, EXACT)
    leads["portrait_2019"] = attempt(_lead, results, network, "portrait_2019", rivals)

    usual = attempt(_lead, results, network, "portrait", rivals)
    for choice, outcome in leads.items():
        if not np.isnan([usual.measured, outcome.measured]).any():
            outcome = outcome.with_note(_effect_on_the_verdict(usual, outcome))
        yield Check(f"choice.{choice}", (network, kind), "> 0", outcome)


def _effect_on_the_verdict(usual: CheckOutcome, other: CheckOutcome) -> str:
    effect = "keeps" if usual.verdict == other.verdict else "changes"
    return f"This {effect} the verdict: the paper's choice gives a lead of {usual.measured:.3f}."


def _distances(
    results: RunResults, network: str, measure: str, model: str, choice: str = AS_IN_THE_PAPER
) -> pd.Series:
    """How far each of our realizations of a model is from a network."""
    results.require_network(network)
    is_unchanged = choice == EXACT and model not in WITH_EXACT_SIZES
    if choice != EXACT or is_unchanged:
        results.require(f"fig5.options.{model}")
    rows = rows_of(results.fig5, network=network, model=model)
    if choice != AS_IN_THE_PAPER and not is_unchanged:
        results.require_raw_file(network)
        rows = rows_of(results.choices, network=network, model=model, choice=choice)
    distances = rows[measure].dropna()
    require_realizations(len(distances))
    return distances


def _error_of_means(ours: pd.Series, curve: PublishedCurve) -> float:
    """The standard error of the gap between our mean and the paper's, each with its own spread."""
    return np.sqrt(ours.var() / len(ours) + curve.sd**2 / PAPERS_REALIZATIONS)


def _mean(
    results: RunResults, curve: PublishedCurve, choice: str = AS_IN_THE_PAPER
) -> CheckOutcome:
    ours = _distances(results, curve.network, curve.measure, curve.model, choice)
    outcome = near(curve.mean, ours.mean(), MEAN_PRECISION + Z * _error_of_means(ours, curve))
    if outcome.verdict != DIFFERS:
        return outcome
    return outcome.with_note(f"Our realizations range from {ours.min():.3f} to {ours.max():.3f}.")


def _nearer_to_the_other(
    results: RunResults, own: PublishedCurve, other: PublishedCurve
) -> CheckOutcome:
    """By how much our mean of a model is nearer to another model's curve than to its own."""
    ours = _distances(results, own.network, own.measure, own.model)
    gain = abs(ours.mean() - own.mean) - abs(ours.mean() - other.mean)
    error = Z * (_error_of_means(ours, own) + _error_of_means(ours, other))
    note = (
        f"Our {own.model} is at {ours.mean():.3f}. The paper's {own.model} is at {own.mean:.3f}, "
        f"and its {other.model} at {other.mean:.3f}."
    )
    return exceeds(gain, 2 * MEAN_PRECISION + error).with_note(note)


def _telling_width(results: RunResults, curve: PublishedCurve) -> CheckOutcome:
    """Widths are read so roughly that another model's often agrees too."""
    placebo = "KR" if curve.model == "ER" else "ER"
    of_placebo = attempt(_width, results, curve._replace(model=placebo))
    return attempt(_width, results, curve).unless_passed_by(of_placebo, placebo)


def _width(results: RunResults, curve: PublishedCurve) -> CheckOutcome:
    ours = _distances(results, curve.network, curve.measure, curve.model)
    # In a normal sample, the standard deviation has half the variance that the mean has.
    error = _error_of_means(ours, curve) / np.sqrt(2)
    return near(curve.sd, ours.std(), WIDTH_PRECISION * curve.sd + Z * error)


def _lead(
    results: RunResults,
    network: str,
    measure: str,
    rivals: list[str],
    choice: str = AS_IN_THE_PAPER,
) -> CheckOutcome:
    """How much nearer to the network KR is than its nearest rival. A tie is undecided."""
    unmatched = _out_of_reach(results, network, choice) & set(rivals)
    matched = [model for model in rivals if model not in unmatched]
    ours = _distances(results, network, measure, "KR", choice)
    # If no rival reaches the size, asking for their distances leaves the case unchecked.
    distances_of = {
        model: _distances(results, network, measure, model, choice) for model in matched or rivals
    }
    rival = min(distances_of, key=lambda model: distances_of[model].mean())
    theirs = distances_of[rival]

    lead = theirs.mean() - ours.mean()
    error = Z * np.hypot(ours.sem(), theirs.sem())
    note = f"KR ({ours.mean():.3f}) {_standing(lead, error)} {rival} ({theirs.mean():.3f})."
    if unmatched:
        note += f" {listed(sorted(unmatched))} cannot reach the size."
    return exceeds(lead, error).with_note(note)


def _standing(lead: float, error: float) -> str:
    if abs(lead) <= error:
        return "ties with"
    return "leads" if lead > 0 else "is behind"


def _out_of_reach(results: RunResults, network: str, choice: str) -> set[str]:
    """The models that have a note in place of realizations."""
    # With none of the paper's networks, the table has no columns either.
    failures = results.choices.reindex(columns=["network", "choice", "model", "note"]).dropna()
    is_wanted = (failures["network"] == network) & (failures["choice"] == choice)
    return set(failures.loc[is_wanted, "model"])


def _almost_any(results: RunResults, network: str, rivals: list[str]) -> CheckOutcome:
    """Almost all of KR's realizations must be nearer than the best one of every rival."""
    best_of = {model: _distances(results, network, "portrait", model).min() for model in rivals}
    rival = min(best_of, key=lambda model: best_of[model])
    ours = _distances(results, network, "portrait", "KR")
    exceptions = (ours >= best_of[rival]).mean()
    note = f"The share of KR's realizations further than the best of {rival}, {best_of[rival]:.3f}."
    return hedged(exceptions, FEW_EXCEPTIONS, MANY_EXCEPTIONS).with_note(note)
