"""From one event's choices to its rule, and to the checks of that rule."""

from typing import Any

import numpy as np
import pandas as pd

from warpact.evolution.choices import Choices
from warpact.evolution.heirs import band
from warpact.evolution.likelihood import FACTOR_LIMIT, FACTORS, Likelihood
from warpact.models.catalogue import RULES

FEWEST = 20  # choices, for an estimate
LEVEL = 0.9
BLOCKS = 10
TABLES = {
    "rules": ["event", "term", "estimate", "low", "high", "events"],
    "choices": ["event", "events", "weight", "method", "blocks", "close", "close_by_degree"],
    "comparison": ["event", "rule", "gain", "events"],
    "degrees": ["event", "low", "high", "observed", "expected", "no_preference"],
    "trends": ["event", "term", "time", "estimate", "low", "high", "events"],
}
Rows = list[tuple[Any, ...]]


def terms_of(choices: Choices) -> list[str]:
    """The terms in which the options of some choice differ."""
    kinds, options = choices.kinds, choices.options

    def varies(values: Any) -> bool:
        cells, begins = np.asarray(values, float)[options.indices], options.indptr[:-1]
        return bool((np.minimum.reduceat(cells, begins) < np.maximum.reduceat(cells, begins)).any())

    terms = []
    if varies(kinds["second"]) or varies(kinds["first"]):
        terms += ["alpha", "beta"] if choices.event == "merge" else ["alpha"]
    if varies(kinds["close"]):
        terms.append("adjacent" if choices.event == "merge" else "common_neighbour")
    return terms + ["attribute"] * varies(kinds["attribute"])


def estimate(choices: Choices, terms: list[str], times: pd.Index) -> dict[str, Rows]:
    """The event's rows of each of the `TABLES`, without their first column."""
    likelihood, blocks = Likelihood(choices, terms), choices.blocks(BLOCKS)
    values, close = likelihood.best.values, choices.kinds["close"].to_numpy()
    rules = [
        (term, *_shown(term, value, *likelihood.interval(term, LEVEL, blocks)), len(choices))
        for term, value in values.items()
    ]
    summary = (
        len(choices),
        "k + 1" if choices.offset else "k",
        choices.method,
        blocks.max() + 1,
        int(choices.chosen.sum(axis=0) @ close),
        likelihood.expected(values | dict.fromkeys(FACTORS, 0)) @ close,
    )
    return {
        "rules": rules,
        "choices": [summary],
        "comparison": _comparison(choices, terms),
        "degrees": _degrees(likelihood),
        "trends": _trends(likelihood, times),
    }


def _shown(term: str, *values: float) -> list[float]:
    """A factor is fitted as its log, and is 0 or infinite at the limits."""
    if term not in FACTORS:
        return list(values)
    return [np.exp(x if abs(x) < FACTOR_LIMIT - 1 else x * np.inf) for x in values]


def _comparison(choices: Choices, terms: list[str]) -> Rows:
    """Each rule is fitted to the earlier half, and scored on the later against uniform choice."""
    is_later = choices.blocks(2) > 0
    halves = choices[~is_later], choices[is_later]
    if min(map(len, halves)) < FEWEST / 2 or "alpha" not in terms:
        return []
    earlier, later = (Likelihood(half, terms) for half in halves)
    rivals = {"proportional": {"alpha": 1.0}, "no preference": {"alpha": 0.0}}
    if choices.event == "merge":
        rivals = {rule: {"alpha": alpha, "beta": beta} for rule, (alpha, beta) in RULES.items()}
    # What has not happened yet may still happen: a factor of 0 or infinity gives way to its bound.
    bounds = {
        term: min(earlier.interval(term, LEVEL), key=abs)
        for term, value in earlier.best.values.items()
        if abs(value) == FACTOR_LIMIT
    }
    bounds = {term: bound if np.isfinite(bound) else 0 for term, bound in bounds.items()}
    fits = {
        rule: earlier.at(**fixed, **bounds)
        for rule, fixed in ({"fitted": dict[str, float]()} | rivals).items()
    }
    uniform, count = later(), len(later.choices)
    rows = [(rule, (later(**fit.values) - uniform) / count, count) for rule, fit in fits.items()]
    return [*rows, ("uniform", 0.0, count)]


def _degrees(likelihood: Likelihood) -> Rows:
    """The chosen nodes in each band of degrees: observed, by the fit, and with exponents of 0."""
    choices = likelihood.choices
    is_pair = choices.method != "sampled" and choices.event in ("link", "merge")
    ends = ["first", "second"] if is_pair else ["second"]
    values = likelihood.best.values
    indifferent = values | {"alpha": 0, "beta": 0}
    bands = band(choices.kinds[ends].to_numpy().T.ravel())
    counts = choices.chosen.sum(axis=0), *map(likelihood.expected, [values, indifferent])
    sums = [np.bincount(bands, np.tile(count, len(ends))) for count in counts]
    tops = [0, *2 ** np.arange(bands.max())]
    return [
        (tops[i - 1] + 1 if i else 0, tops[i], int(sums[0][i]), sums[1][i], sums[2][i])
        for i in np.flatnonzero(sums[2])
    ]


def _trends(likelihood: Likelihood, times: pd.Index) -> Rows:
    """The exponents in each block of time, which is named by the time of its middle."""
    choices, rows = likelihood.choices, []
    blocks = choices.blocks(min(BLOCKS, len(choices) // FEWEST))
    for block in range(blocks.max() + 1):
        part = choices[blocks == block]
        own, time = Likelihood(part, likelihood.terms), times[part.steps[len(part.steps) // 2]]
        rows += [
            (term, time, own.best.values[term], *own.interval(term, LEVEL), len(part))
            for term in ("alpha", "beta")
            if term in own.terms and len(part) >= FEWEST / 2
        ]
    return rows
