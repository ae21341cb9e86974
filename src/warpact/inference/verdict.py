"""A ranking in words."""

from collections.abc import Iterator, Sequence

import pandas as pd

from warpact.inference.ranking import LEVEL, leaders, rank
from warpact.measures.catalogue import DISTANCES, MEASURE_NAMES
from warpact.support.text import listed

SUBJECTS = {"size": "given only n and m", "borrowing": "given more of the network"}


def verdict(realizations: pd.DataFrame, measure: str, draws: int) -> str:
    return " ".join(_sentences(realizations, measure, draws))


def _sentences(realizations: pd.DataFrame, measure: str, draws: int) -> Iterator[str]:
    rankings = {name: rank(realizations, name) for name in DISTANCES}
    ranking = rankings.pop(measure)
    can_reject = 1 / (draws + 1) <= LEVEL
    for kind, subject in SUBJECTS.items():
        if not (best := leaders(ranking, kind)):
            continue
        yield f"Of the models {subject}, {_lead(best)} by {MEASURE_NAMES[measure]}."
        for other, theirs in rankings.items():
            if leaders(theirs, kind)[0] not in best or best[0] not in leaders(theirs, kind):
                yield f"By {MEASURE_NAMES[other]}, {_lead(leaders(theirs, kind))}."
        if can_reject:
            fitting = ranking.loc[(ranking["kind"] == kind) & (ranking["p_value"] > LEVEL), "model"]
            yield _fit(best, list(fitting))
    if not can_reject:
        yield f"With fewer than {1 / LEVEL - 1:.0f} realizations, no model can be rejected."


def _lead(models: Sequence[str]) -> str:
    return f"{listed(models)} {'tie for' if models[1:] else 'is'} nearest"


def _fit(best: Sequence[str], fitting: Sequence[str]) -> str:
    if not fitting:
        return f"None of them fits: the network is unlike their draws (p ≤ {LEVEL})."
    if set(best) & set(fitting):
        return f"Not ruled out as its source (p > {LEVEL}): {listed(fitting)}."
    return (
        f"The network is unlike the draws of {listed(best)} all the same (p ≤ {LEVEL}). "
        f"Further off, but too variable to rule out: {listed(fitting)}."
    )
