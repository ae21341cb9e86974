"""Checks Fig 5, what the paper concludes from it, and how far that rests on the paper's choices."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from warpact.inference.checks import pairwise
from warpact.inference.fit import fit
from warpact.inference.ranking import Distances
from warpact.measures.catalogue import DISTANCES
from warpact.models.catalogue import BY_SIZE, MODELS
from warpact.models.limits import POOL
from warpact.network import Network, from_edges
from warpact.simulation import Ensemble, distances_from, simulate
from warpact.studies.audit.verdicts import (
    DIFFERS,
    NOT_CHECKED,
    Check,
    CheckOutcome,
    RunResults,
    Z,
    attempt,
    holds,
    near,
    require_realizations,
)
from warpact.studies.paper.published import published
from warpact.support.errors import UnreachableError
from warpact.support.text import listed

PAPERS_REALIZATIONS = 100
# How exactly a curve's peak and width can be read from the paper's figure.
MEAN_PRECISION = 0.003
WIDTH_PRECISION = 0.15  # as a share of the width
# Our reading of the paper's "almost any": this share of the realizations.
ALMOST_ANY = 0.9
RIVALS = {"rules": ["KK", "KI", "RR"], "classical": ["ER", "BA", "WS"]}
WITH_PARALLEL_EDGES = ["trade", "internet"]
BA_CAUSE = (
    "It agrees if each new node makes ⌈⟨k⟩/2⌉ links, which gives BA more edges than the network."
)

# Fig 5 can be made with one choice other than the paper's. The column `choice` says which.
AS_IN_THE_PAPER = ""
GNP_FOR_ER = "gnp"  # the random graph is G(n, p)
BA_ROUNDED_UP = "ba_rounded_up"  # see BA_CAUSE
SIMPLE = "simple"  # parallel edges count once, and sizes are matched after that
SCORE = "score"  # the models are ranked by the energy score, and not by their mean distance
FAIR_COLUMNS = ["network", "choice", "model", "realization", "portrait", "note"]


class PublishedCurve(NamedTuple):
    """One density in the paper's Fig 5, as a row of data/published/fig5.csv."""

    network: str
    measure: str
    model: str
    mean: float
    sd: float


def other_choices(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    batch: tuple[int, int],
    options: dict[str, dict[str, Any]],
) -> pd.DataFrame:
    """Fig 5's distances for the two other readings of a classical model."""
    real = from_edges(edges)
    # Each node of BA makes this many links, but the first few have fewer older nodes to link to.
    links = min(ceil(real.m / real.n), real.n - 1)
    ba_edges = links * real.n - links * (links + 1) // 2
    ensembles = {
        GNP_FOR_ER: Ensemble(MODELS["GNP"], real.n, real.m, seed, options.get("GNP", {})),
        BA_ROUNDED_UP: Ensemble(MODELS["BA"], real.n, ba_edges, seed, options.get("BA", {})),
    }
    tables = []
    for choice, ensemble in ensembles.items():
        distances = distances_from(real, [ensemble], range(*batch))
        tables.append(distances.assign(network=name, choice=choice))
    return pd.concat(tables)


def fair_choices(
    edges: pd.DataFrame,
    name: str,
    seed: int,
    models: list[str],
    options: dict[str, dict[str, Any]],
    realizations: int,
) -> pd.DataFrame:
    """Fig 5 by two stricter methods. Each ranks the models by their mean of `portrait`."""
    real = from_edges(edges)
    models = [model for model in models if model in BY_SIZE]
    # The score takes the distance of every pair of realizations, so it needs two but not too many.
    realizations = min(max(realizations, 2), POOL)
    tables = []
    for model in models:
        ensemble = Ensemble.like(real, MODELS[model], seed, **options.get(model, {}))
        tables.append(_energy_terms(real, ensemble, realizations).assign(choice=SCORE))
    if real.simple().m < real.m:
        matched = _at_matched_sizes(real.simple(), seed, models, options, realizations)
        tables.append(matched.assign(choice=SIMPLE))
    return pd.concat(tables).assign(network=name).reindex(columns=FAIR_COLUMNS)


def _energy_terms(real: Network, ensemble: Ensemble, realizations: int) -> pd.DataFrame:
    """A term for each of Fig 5's own realizations. Their mean is the energy score."""
    distance = DISTANCES["portrait"]

    def summarise(network: Network) -> dict[str, Any]:
        return {"summary": distance.summarise(network)}

    try:
        rows = simulate([ensemble], range(realizations), summarise)
    except UnreachableError as error:
        return pd.DataFrame([{"model": ensemble.model.name, "note": str(error)}])
    drawn = list(rows["summary"])
    own = distance.summarise(real)
    from_network = np.array([distance.between(own, other) for other in drawn])
    from_each_other = pairwise("portrait", drawn)
    return rows.assign(portrait=Distances(from_network, from_each_other).terms)


def _at_matched_sizes(
    simple: Network,
    seed: int,
    models: list[str],
    options: dict[str, dict[str, Any]],
    realizations: int,
) -> pd.DataFrame:
    """The distances of `fit`'s realizations, whose simple graphs have the network's size."""
    parameters = {model: dict(options.get(model, {})) for model in models}
    if "WS" in parameters:
        # Only the exact lattice, which is the default, can match a size.
        parameters["WS"].pop("lattice", None)
    result = fit(
        simple,
        models,
        parameters=parameters,
        measure="portrait",
        realizations=realizations,
        seed=seed,
        force=True,
    )
    left_out = pd.DataFrame(result.unreachable.items(), columns=["model", "note"])
    return pd.concat([result.realizations, left_out])


def checks(results: RunResults) -> Iterator[Check]:
    for row in published("fig5").to_dict("records"):
        yield from _checks_of_curve(results, PublishedCurve(**row))
    for network in published("table1")["network"]:
        yield from _checks_of_claims(results, network)
        for kind in RIVALS:
            yield from _checks_of_choices(results, network, kind)


def _checks_of_curve(results: RunResults, curve: PublishedCurve) -> Iterator[Check]:
    case = (curve.network, curve.measure, curve.model)
    outcome = attempt(_mean, results, curve)
    if curve.model == "BA":
        rounded_up = attempt(_mean, results, curve, BA_ROUNDED_UP)
        yield Check("cause.ba", (curve.network,), curve.mean, rounded_up)
        outcome = outcome.explained(rounded_up, BA_CAUSE)
    yield Check("fig5.mean", case, curve.mean, outcome)
    yield Check("fig5.width", case, curve.sd, attempt(_width, results, curve))


def _checks_of_claims(results: RunResults, network: str) -> Iterator[Check]:
    for measure in ("d_measure", "portrait"):
        outcome = attempt(_lead, results, network, measure, RIVALS["rules"])
        yield Check("claim.best_rule", (network, measure), "> 0", outcome)

    outcome = attempt(_lead, results, network, "portrait", RIVALS["classical"])
    yield Check("claim.best_model", (network,), "> 0", outcome)

    for kind, rivals in RIVALS.items():
        outcome = attempt(_almost_any, results, network, rivals)
        yield Check("claim.almost_any", (network, kind), f"≥ {ALMOST_ANY}", outcome)


def _checks_of_choices(results: RunResults, network: str, kind: str) -> Iterator[Check]:
    """Does KR lead this kind of rivals when one choice is other than the paper's?"""
    rivals = RIVALS[kind]
    leads = {}
    if network in WITH_PARALLEL_EDGES:
        leads[SIMPLE] = attempt(_lead, results, network, "portrait", rivals, SIMPLE)
    leads[SCORE] = attempt(_lead, results, network, "portrait", rivals, SCORE)
    if "ER" in rivals:
        leads[GNP_FOR_ER] = attempt(_lead, results, network, "portrait", ["GNP", "BA", "WS"])
    leads["portrait_2019"] = attempt(_lead, results, network, "portrait_2019", rivals)

    usual = attempt(_lead, results, network, "portrait", rivals)
    for choice, outcome in leads.items():
        if NOT_CHECKED not in (usual.verdict, outcome.verdict):
            outcome = outcome.with_note(_effect_on_the_verdict(usual, outcome))
            if choice == GNP_FOR_ER:
                outcome = outcome.with_note(_gnp_beside_er(results, network))
        yield Check(f"choice.{choice}", (network, kind), "> 0", outcome)


def _effect_on_the_verdict(usual: CheckOutcome, other: CheckOutcome) -> str:
    effect = "keeps" if usual.verdict == other.verdict else "changes"
    return f"This {effect} the verdict: the paper's choice gives a lead of {usual.measured:.3f}."


def _gnp_beside_er(results: RunResults, network: str) -> str:
    gnp = _distances(results, network, "portrait", "GNP").mean()
    er = _distances(results, network, "portrait", "ER").mean()
    return f"GNP is at {gnp:.3f}, and ER at {er:.3f}."


def _distances(
    results: RunResults, network: str, measure: str, model: str, choice: str = AS_IN_THE_PAPER
) -> pd.Series:
    """How far each of our realizations of a model is from a network."""
    results.require_network(network)
    results.require(f"fig5.options.{model}")
    if model == "GNP":
        # It is no model of Fig 5, but stands beside those under a choice of its own.
        choice = GNP_FOR_ER
    if choice == AS_IN_THE_PAPER:
        table = results.fig5
    else:
        table = results.choices[results.choices["choice"] == choice]
    is_wanted = (table["network"] == network) & (table["model"] == model)
    distances = table.loc[is_wanted, measure].dropna()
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
    note = f"Our realizations range from {ours.min():.3f} to {ours.max():.3f}."
    if curve.model == "WS":
        note += " The paper gives no rewiring probability, so ours is a guess."
    return outcome.with_note(note)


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
    """How much nearer to the network KR is than its nearest rival. A tie is no lead."""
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
    return holds(lead > error, lead, error, note)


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
    share = (ours < best_of[rival]).mean()
    note = f"The share of KR realizations below the best of {rival}, {best_of[rival]:.3f}."
    return holds(share >= ALMOST_ANY, share, note=note)
