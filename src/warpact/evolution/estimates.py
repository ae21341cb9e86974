"""From one event's choices to its rule, and to the checks of that rule."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from warpact.evolution.choices import Choices
from warpact.evolution.likelihood import FACTOR_LIMIT, FACTORS, Likelihood
from warpact.models.catalogue import RULES
from warpact.network import Integers

# A term is quoted only if so many independent choices bear on it. With fewer, a single odd choice
# can decide it, and the profile likelihood is no guide to its error.
FEWEST = 20
LEVEL = 0.9
BLOCKS = 10  # of time, over which intervals are widened and trends are shown


class Estimate(NamedTuple):
    event: str
    term: str
    estimate: float
    low: float
    high: float
    events: int  # the choices that were fitted
    independent: int  # the independent choices that bear on the term


class FitSummary(NamedTuple):
    """What a rule was fitted to."""

    event: str
    events: int
    method: str
    blocks: int
    close: int  # the choices of a close alternative
    close_by_degree: float  # how many the exponents alone would give


class Prediction(NamedTuple):
    event: str
    rule: str
    gain: float  # the log-likelihood of a later choice, less that under uniform choice
    events: int


class DegreeBand(NamedTuple):
    event: str
    low: int
    high: int
    observed: int
    expected: float
    no_preference: float


class Trend(NamedTuple):
    event: str
    term: str
    time: Any
    estimate: float
    low: float
    high: float
    events: int


ROW_TYPES: dict[str, Any] = {
    "rules": Estimate,
    "choices": FitSummary,
    "comparison": Prediction,
    "degrees": DegreeBand,
    "trends": Trend,
}


@dataclass
class Estimates:
    """The rows of the tables of a `Dynamics`, which grow as events are added."""

    rules: list[Estimate] = field(default_factory=list)
    choices: list[FitSummary] = field(default_factory=list)
    comparison: list[Prediction] = field(default_factory=list)
    degrees: list[DegreeBand] = field(default_factory=list)
    trends: list[Trend] = field(default_factory=list)

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            name: pd.DataFrame(getattr(self, name), columns=row_type._fields)
            for name, row_type in ROW_TYPES.items()
        }

    def add(self, choices: Choices, support: dict[str, int], times: pd.Index) -> None:
        """Fit the terms of `support`, which is what `supported_terms` gave."""
        blocks = choices.blocks(BLOCKS)
        joint = Likelihood(choices, list(support))
        joint_rules = _rules(joint, support, blocks)

        # The literature quotes the exponent of degree alone, so it leads for arrivals.
        leading = joint
        names = {"alpha": "alpha", "beta": "beta"}
        if choices.event == "arrival" and "alpha" in support:
            names = {"alpha": "alpha_alone"}
            if len(support) > 1:
                leading = Likelihood(choices, ["alpha"])
            [alone] = joint_rules if leading is joint else _rules(leading, support, blocks)
            self.rules.append(alone._replace(term="alpha_alone"))

        self.rules += joint_rules
        self.choices.append(_fit_summary(joint, blocks))
        if "alpha" in support:
            self.degrees += _degree_bands(leading)
            self.trends += _trends(leading, names, times)
        if "beta" in support:
            self.comparison += _predictions(choices, list(support))


def supported_terms(choices: Choices) -> dict[str, int]:
    """The terms that enough independent choices bear on, and how many do."""
    if not len(choices):
        return {}
    by_degree = choices.bearing_on("first", "second")
    support = {"alpha": by_degree}
    if choices.event == "merge":
        support["beta"] = by_degree
        support["adjacent"] = choices.bearing_on("close")
    else:
        support["common_neighbour"] = choices.bearing_on("close")
    support["attribute"] = choices.bearing_on("attribute")
    return {term: count for term, count in support.items() if count >= FEWEST}


def _rules(likelihood: Likelihood, support: dict[str, int], blocks: Integers) -> list[Estimate]:
    choices = likelihood.choices
    rules = []
    for term, value in likelihood.best.values.items():
        low, high = likelihood.interval(term, LEVEL, blocks)
        shown = _as_factor if term in FACTORS else float
        rules.append(
            Estimate(
                event=choices.event,
                term=term,
                estimate=shown(value),
                low=shown(low),
                high=shown(high),
                events=len(choices),
                independent=support[term],
            )
        )
    return rules


def _as_factor(log_factor: float) -> float:
    """A factor is fitted as its log, and is 0 or infinite at the limits."""
    if abs(log_factor) >= FACTOR_LIMIT - 1:
        return np.inf if log_factor > 0 else 0.0
    return float(np.exp(log_factor))


def _fit_summary(likelihood: Likelihood, blocks: Integers) -> FitSummary:
    choices = likelihood.choices
    without_factors = likelihood.best.values | dict.fromkeys(FACTORS, 0.0)
    return FitSummary(
        event=choices.event,
        events=len(choices),
        method=choices.method,
        blocks=int(blocks.max()) + 1,
        close=choices.close_count,
        close_by_degree=likelihood.expected(without_factors) @ choices.patterns["close"].to_numpy(),
    )


def _predictions(choices: Choices, terms: list[str]) -> list[Prediction]:
    """Each rule of merging is fitted to the earlier half, and scored on the later."""
    is_later = choices.blocks(2) > 0
    earlier_choices = choices[~is_later]
    later_choices = choices[is_later]
    if min(len(earlier_choices), len(later_choices)) < FEWEST / 2:
        return []
    earlier = Likelihood(earlier_choices, terms)
    later = Likelihood(later_choices, terms)

    # What has not happened yet may still happen: a factor of 0 or infinity gives way to its bound.
    bounded = {}
    for term, value in earlier.best.values.items():
        if abs(value) == FACTOR_LIMIT:
            bound = min(earlier.interval(term, LEVEL), key=abs)
            bounded[term] = bound if np.isfinite(bound) else 0.0

    fits = {"fitted": earlier.at(**bounded)}
    for rule, (alpha, beta) in RULES.items():
        fits[rule] = earlier.at(alpha=alpha, beta=beta, **bounded)
    uniform = later()
    count = len(later_choices)
    gains = {rule: (later(**fit.values) - uniform) / count for rule, fit in fits.items()}
    gains["uniform"] = 0.0
    return [Prediction(choices.event, rule, gain, count) for rule, gain in gains.items()]


def _degree_bands(likelihood: Likelihood) -> list[DegreeBand]:
    """The chosen nodes with the degrees 1, 2, 3 to 4, 5 to 8, and so on."""
    choices = likelihood.choices
    chooses_pairs = choices.event == "merge" and choices.method == "exact"
    ends = ["first", "second"] if chooses_pairs else ["second"]
    degrees = np.concatenate([choices.patterns[end] for end in ends])
    bands = np.ceil(np.log2(degrees)).astype(int)

    def by_band(counts: Any) -> Any:
        return np.bincount(bands, np.tile(counts, len(ends)))

    values = likelihood.best.values
    observed = by_band(choices.chosen.sum(axis=0))
    expected = by_band(likelihood.expected(values))
    indifferent = by_band(likelihood.expected(values | {"alpha": 0, "beta": 0}))
    return [
        DegreeBand(
            event=choices.event,
            low=2**band // 2 + 1,
            high=2**band,
            observed=int(observed[band]),
            expected=expected[band],
            no_preference=indifferent[band],
        )
        for band in np.flatnonzero(indifferent).tolist()
    ]


def _trends(likelihood: Likelihood, names: dict[str, str], times: pd.Index) -> list[Trend]:
    """The exponents in each block of time, under their `names`. A block's time is its middle's."""
    choices = likelihood.choices
    block_count = min(BLOCKS, choices.bearing_on("first", "second") // FEWEST)
    blocks = choices.blocks(block_count)
    trends = []
    for block in range(blocks.max() + 1):
        part = choices[blocks == block]
        if part.bearing_on("first", "second") < FEWEST / 2:
            continue
        own = Likelihood(part, likelihood.terms)
        time = times[part.steps[len(part.steps) // 2]]
        for term, name in names.items():
            if term in own.terms:
                low, high = own.interval(term, LEVEL)
                estimate = own.best.values[term]
                trends.append(Trend(choices.event, name, time, estimate, low, high, len(part)))
    return trends
