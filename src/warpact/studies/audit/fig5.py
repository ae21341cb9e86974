"""Fig 5, what the paper concludes from it, and how far that rests on the paper's choices."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from warpact.studies.audit.run import Row, Run, attempt
from warpact.studies.audit.verdicts import (
    DIFFERS,
    NOT_CHECKED,
    Outcome,
    Z,
    holds,
    near,
    require_realizations,
)
from warpact.studies.paper.published import published
from warpact.support.text import listed

REALIZATIONS = 100
MEAN_PRECISION = 0.003
WIDTH_PRECISION = 0.15  # of the value
ALMOST_ANY = 0.9
RIVALS = {"rules": ["KK", "KI", "RR"], "classical": ["ER", "BA", "WS"]}
CHOICES = ["simple", "score", "gnp", "portrait_2019"]
WITH_PARALLEL_EDGES = ["trade", "internet"]
BA_CAUSE = (
    "It agrees if each new node makes ⌈⟨k⟩/2⌉ links, which gives BA more edges than the network."
)


def rows(run: Run) -> Iterator[Row]:
    for curve in published("fig5").itertuples():
        case = (curve.network, curve.measure, curve.model)
        outcome = attempt(_mean, run, curve)
        if curve.model == "BA":
            cause = attempt(_mean, run, curve, "ba_rounded_up")
            yield Row("cause.ba", (curve.network,), curve.mean, cause)
            outcome = outcome.explained(cause, BA_CAUSE)
        yield Row("fig5.mean", case, curve.mean, outcome)
        yield Row("fig5.width", case, curve.sd, attempt(_width, run, curve))

    for network in published("table1")["network"]:
        for measure in ("d_measure", "portrait"):
            outcome = attempt(_lead, run, network, measure, RIVALS["rules"])
            yield Row("claim.best_rule", (network, measure), "> 0", outcome)
        outcome = attempt(_lead, run, network, "portrait", RIVALS["classical"])
        yield Row("claim.best_model", (network,), "> 0", outcome)
        for kind, rivals in RIVALS.items():
            outcome = attempt(_almost_any, run, network, rivals)
            yield Row("claim.almost_any", (network, kind), f"≥ {ALMOST_ANY}", outcome)
        yield from _choices(run, network)


def _choices(run: Run, network: str) -> Iterator[Row]:
    for (kind, rivals), choice in product(RIVALS.items(), CHOICES):
        if choice == "score" or (choice == "simple" and network in WITH_PARALLEL_EDGES):
            outcome = attempt(_lead, run, network, "portrait", rivals, choice)
        elif choice == "gnp" and "ER" in rivals:
            outcome = attempt(_lead, run, network, "portrait", ["GNP", "BA", "WS"])
        elif choice == "portrait_2019":
            outcome = attempt(_lead, run, network, choice, rivals)
        else:
            continue
        usual = attempt(_lead, run, network, "portrait", rivals)
        if NOT_CHECKED not in (usual.verdict, outcome.verdict):
            effect = "keeps" if usual.verdict == outcome.verdict else "changes"
            lead = f"the paper's choice gives a lead of {usual.measured:.3f}"
            outcome = outcome.with_note(f"This {effect} the verdict: {lead}.")
            if choice == "gnp":
                gnp, er = (_draws(run, network, "portrait", m).mean() for m in ("GNP", "ER"))
                outcome = outcome.with_note(f"GNP is at {gnp:.3f}, and ER at {er:.3f}.")
        yield Row(f"choice.{choice}", (network, kind), "> 0", outcome)


def _draws(run: Run, network: str, measure: str, model: str, choice: str = "") -> pd.Series:
    run.real(network)
    run.require(f"fig5.options.{model}")
    choice = "gnp" if model == "GNP" else choice
    table = run.choices[run.choices["choice"] == choice] if choice else run.fig5
    values = table.loc[(table["network"] == network) & (table["model"] == model), measure].dropna()
    require_realizations(len(values))
    return values


def _mean(run: Run, curve: Any, choice: str = "") -> Outcome:
    ours = _draws(run, curve.network, curve.measure, curve.model, choice)
    error = Z * np.sqrt(ours.var() / len(ours) + curve.sd**2 / REALIZATIONS)
    outcome = near(curve.mean, ours.mean(), MEAN_PRECISION + error)
    if outcome.verdict == DIFFERS:
        outcome = outcome.with_note(
            f"Our realizations range from {ours.min():.3f} to {ours.max():.3f}."
        )
        if curve.model == "WS":
            outcome = outcome.with_note(
                "The paper gives no rewiring probability, so ours is a guess."
            )
    return outcome


def _width(run: Run, curve: Any) -> Outcome:
    ours = _draws(run, curve.network, curve.measure, curve.model)
    error = Z * np.sqrt(ours.var() / len(ours) / 2 + curve.sd**2 / REALIZATIONS / 2)
    return near(curve.sd, ours.std(), WIDTH_PRECISION * curve.sd + error)


def _lead(run: Run, network: str, measure: str, rivals: list[str], choice: str = "") -> Outcome:
    """How much nearer to the network KR is than its nearest rival. A tie is no lead."""
    unmatched = _out_of_reach(run, network, choice) & set(rivals)
    rivals = [model for model in rivals if model not in unmatched] or rivals
    draws = {model: _draws(run, network, measure, model, choice) for model in ["KR", *rivals]}
    rival = min(rivals, key=lambda model: draws[model].mean())
    ours, theirs = draws["KR"], draws[rival]
    lead, error = theirs.mean() - ours.mean(), Z * np.hypot(ours.sem(), theirs.sem())
    standing = "ties with" if abs(lead) <= error else "leads" if lead > 0 else "is behind"
    note = f"KR ({ours.mean():.3f}) {standing} {rival} ({theirs.mean():.3f})."
    if unmatched:
        note += f" {listed(sorted(unmatched))} cannot reach the size."
    return holds(lead > error, lead, error, note)


def _out_of_reach(run: Run, network: str, choice: str) -> set[str]:
    rows = run.choices.reindex(columns=["network", "choice", "model", "note"]).dropna()
    return set(rows.loc[(rows["network"] == network) & (rows["choice"] == choice), "model"])


def _almost_any(run: Run, network: str, rivals: list[str]) -> Outcome:
    best = {model: _draws(run, network, "portrait", model).min() for model in rivals}
    rival = min(best, key=best.__getitem__)
    share = (_draws(run, network, "portrait", "KR") < best[rival]).mean()
    note = f"The share of KR realizations below the best of {rival}, {best[rival]:.3f}."
    return holds(share >= ALMOST_ANY, share, note=note)
