"""What a check is given, what it hands back, and the rules that turn its numbers into a verdict.

A tolerance is the precision of the paper's value, plus Z standard errors of sampling on both
sides. A check that this run cannot make raises `NotCheckedError`, and `attempt` records why.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

REPRODUCED = "reproduced"
DIFFERS = "differs"
NOT_CHECKED = "not checked"
VERDICTS = [REPRODUCED, DIFFERS, NOT_CHECKED]

# So many standard errors are allowed. Chance alone exceeds four about once in 15,000 comparisons,
# and the audit makes fewer than 2,000.
Z = 4
# Fewer realizations than this tell too little about the spread.
LEAST_REALIZATIONS = 10
# A gap that equals its tolerance must pass, even if floating point makes it a little larger.
FLOAT_SLACK = 1e-12


class NotCheckedError(Exception):
    """This run has nothing that compares with a published value. The message says why."""


@dataclass(frozen=True)
class RunResults:
    """The results of a run, and the keys in which its config departs from the paper's."""

    departures: list[str]
    table1: pd.DataFrame
    fig4: pd.DataFrame
    fig5: pd.DataFrame
    table2_spread: pd.DataFrame  # from tables.spread
    fig3_spread: pd.DataFrame  # from fig3.spread
    choices: pd.DataFrame  # from fig5.other_choices and fig5.fair_choices
    power_laws: pd.DataFrame  # from structure.power_law_ratios
    modularities: pd.DataFrame  # from structure.modularity_against_rewiring

    def require(self, *keys: str) -> None:
        """Leave a case unchecked unless the config has the paper's values for these keys."""
        as_in_the_paper(self.departures, *keys)

    def require_network(self, network: str) -> None:
        """Leave a case unchecked unless the network is available, and is the paper's."""
        self.require(f"networks.{network}")
        if pd.isna(self.statistics_of(network)["n"]):
            raise NotCheckedError("The network is not available.")

    def statistics_of(self, network: str) -> pd.Series:
        return self.table1.set_index("network").loc[network]


@dataclass(frozen=True)
class CheckOutcome:
    """A verdict, and the numbers that it rests on."""

    verdict: str
    measured: float = np.nan
    tolerance: float = np.nan
    note: str = ""
    published: float = np.nan  # for a curve, the value at the point that the outcome shows

    def with_note(self, note: str) -> Self:
        return replace(self, note=f"{self.note} {note}".strip())

    def explained(self, cause: "CheckOutcome", words: str) -> Self:
        """Name a cause, but only if allowing for it removes the difference."""
        if self.verdict == DIFFERS and cause.verdict == REPRODUCED:
            return self.with_note(words)
        return self


@dataclass(frozen=True)
class Check:
    """One row of the audit."""

    topic: str  # a key of ledger.TOPICS
    case: tuple[str, ...]  # such as a network and a statistic
    published: float | str  # what the paper says: a number, a bound such as "> 0", or "curve"
    outcome: CheckOutcome


def attempt(judge: Callable[..., CheckOutcome], *arguments: Any) -> CheckOutcome:
    """The outcome of `judge(*arguments)`, or "not checked" with the reason."""
    try:
        return judge(*arguments)
    except NotCheckedError as reason:
        return CheckOutcome(NOT_CHECKED, note=str(reason))


def holds(condition: bool, measured: float, tolerance: float = 0, note: str = "") -> CheckOutcome:
    """The verdict on a claim."""
    return CheckOutcome(REPRODUCED if condition else DIFFERS, measured, tolerance, note)


def near(published: float, measured: float, tolerance: float) -> CheckOutcome:
    """The verdict on a value."""
    is_within = abs(measured - published) <= tolerance + FLOAT_SLACK
    outcome = holds(is_within, measured, tolerance)
    return replace(outcome, published=published)


def near_everywhere(
    published: pd.Series, measured: pd.Series, tolerance: pd.Series, axis: str
) -> CheckOutcome:
    """A curve agrees if each of its points does. The outcome shows the one that agrees least."""
    gaps_in_tolerances = (measured - published).abs() / tolerance
    if gaps_in_tolerances.empty:
        raise NotCheckedError("This run has none of the paper's points.")
    # A point that only one side has does not agree.
    gaps_in_tolerances = gaps_in_tolerances.fillna(np.inf)
    agreeing = (gaps_in_tolerances <= 1).sum()
    worst = gaps_in_tolerances.idxmax()
    note = f"{agreeing} of {len(gaps_in_tolerances)} points agree; shown is {axis} = {worst:g}."
    return near(published[worst], measured[worst], tolerance[worst]).with_note(note)


def sampling_error(sd: pd.Series, ours: pd.Series, theirs: int) -> pd.Series:
    """What chance allows between a mean of `ours` realizations and a mean of `theirs`.

    It takes numbers, or a Series with a value for each point of a curve.
    """
    return Z * sd * np.sqrt(1 / ours + 1 / theirs)


def require_realizations(realizations: int) -> None:
    if not realizations:
        raise NotCheckedError("The config leaves this out.")
    if realizations < LEAST_REALIZATIONS:
        raise NotCheckedError(f"Fewer than {LEAST_REALIZATIONS} realizations.")


def as_in_the_paper(departures: Sequence[str], *keys: str) -> None:
    """Raise if the config departs from the paper at one of these keys, or anywhere under one."""
    for departure in departures:
        for key in keys:
            if departure == key or departure.startswith(f"{key}."):
                raise NotCheckedError(f"The config's {departure} is not the paper's.")
