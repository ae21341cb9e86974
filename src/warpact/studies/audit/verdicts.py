"""What a check is given, what it hands back, and the rules that turn its numbers into a verdict.

A tolerance is the precision of the paper's value, plus Z standard errors of sampling on both
sides. A check is undecided, and so neither for nor against the paper, if it could not have failed,
if it has too few realizations to tell, or if the answer depends on how a hedge such as "close to"
is read. It is not checked if the run has nothing to compare.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

REPRODUCED = "reproduced"
DIFFERS = "differs"
UNDECIDED = "undecided"
NOT_CHECKED = "not checked"
VERDICTS = [REPRODUCED, DIFFERS, UNDECIDED, NOT_CHECKED]

# So many standard errors are allowed. Chance alone exceeds four about once in 15,000 comparisons,
# and the audit makes fewer than 2,000.
Z = 4
# Fewer realizations than this tell too little about the spread.
LEAST_REALIZATIONS = 10
# A gap that equals its tolerance must pass, even if floating point makes it a little larger.
FLOAT_SLACK = 1e-12
# The paper judges likeness by eye, on logarithmic axes. We take values within the first of these
# factors as alike, and values beyond the second as unlike.
ALIKE = 2
UNLIKE = 10
LEFT_OUT = "The config leaves this out."


class NotCheckedError(Exception):
    """This run has nothing that compares with a published value. The message says why."""


class TooFewRealizationsError(Exception):
    """This run has something to compare, but too little of it to tell."""


@dataclass(frozen=True)
class RunResults:
    """The results of a run, and the keys in which its config departs from the paper's."""

    departures: list[str]
    table1: pd.DataFrame
    table2: pd.DataFrame
    fig4: pd.DataFrame
    fig5: pd.DataFrame
    structures: pd.DataFrame  # from fig2.structures
    fig3_spread: pd.DataFrame  # from fig3_spread.spread
    sweep_ends: pd.DataFrame  # from fig4.sweep_ends
    choices: pd.DataFrame  # from choices.exact_sizes and choices.stricter_methods
    table2_spread: pd.DataFrame  # from tables.spread

    def require(self, *keys: str) -> None:
        """Leave a case unchecked unless the config has the paper's values for these keys."""
        as_in_the_paper(self.departures, *keys)

    def require_network(self, network: str) -> None:
        """Leave a case unchecked unless the network is available, and is the paper's."""
        self.require(f"networks.{network}")
        if pd.isna(self.statistics_of(network)["n"]):
            raise NotCheckedError("The network is not available.")

    def require_raw_file(self, network: str) -> None:
        """As `require_network`, but a stored portrait of the network is not enough."""
        self.require_network(network)
        # A portrait does not give the clustering, which every network of edges has.
        if pd.isna(self.statistics_of(network)["clustering"]):
            raise NotCheckedError("This needs the raw file, and the run has only a portrait.")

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

    def undecided(self, why: str) -> Self:
        if self.verdict == NOT_CHECKED:
            return self
        return replace(self, verdict=UNDECIDED).with_note(why)

    def unless_passed_by(self, placebo: "CheckOutcome", name: str) -> Self:
        """An agreement shows nothing if a wrong model, the placebo, agrees as well."""
        if self.verdict == placebo.verdict == REPRODUCED:
            return self.undecided(f"{name} would agree too.")
        return self

    def explained(self, cause: "CheckOutcome", words: str) -> Self:
        """Name a cause, but only if allowing for it removes the difference."""
        if self.verdict == DIFFERS and cause.verdict == REPRODUCED:
            return self.with_note(words)
        return self


@dataclass(frozen=True)
class Check:
    """One row of the audit."""

    topic: str  # a key of topics.TOPICS
    case: tuple[str, ...]  # such as a network and a statistic
    published: float | str  # what the paper says: a number, a bound such as "> 0", or "curve"
    outcome: CheckOutcome


def attempt(judge: Callable[..., CheckOutcome], *arguments: Any) -> CheckOutcome:
    """The outcome of `judge(*arguments)` or, if there is none, the reason."""
    try:
        return judge(*arguments)
    except NotCheckedError as reason:
        return CheckOutcome(NOT_CHECKED, note=str(reason))
    except TooFewRealizationsError as reason:
        return CheckOutcome(UNDECIDED, note=str(reason))


def rows_of(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows that have these values. A table to which no job added has no columns either."""
    labels = table.reindex(columns=list(values))
    rows = table[(labels == list(values.values())).all(axis="columns")]
    if rows.empty:
        raise NotCheckedError(LEFT_OUT)
    return rows


def exceeds(measured: float, error: float, bound: float = 0) -> CheckOutcome:
    """The verdict on a claim that a value is above a bound. Within the error, it is undecided."""
    if abs(measured - bound) <= error:
        return CheckOutcome(UNDECIDED, measured, error)
    return CheckOutcome(REPRODUCED if measured > bound else DIFFERS, measured, error)


def hedged(gap: float, strict: float, generous: float) -> CheckOutcome:
    """The verdict on words such as "close to", which allow a gap but do not say how large a one.

    They hold if they do when read strictly, and fail only if they do when read generously.
    """
    if gap <= strict + FLOAT_SLACK:
        return CheckOutcome(REPRODUCED, gap, strict)
    if gap <= generous:
        return CheckOutcome(UNDECIDED, gap, strict, "It holds only on a generous reading.")
    return CheckOutcome(DIFFERS, gap, strict)


def near(published: float, measured: float, tolerance: float) -> CheckOutcome:
    """The verdict on a value."""
    is_within = abs(measured - published) <= tolerance + FLOAT_SLACK
    verdict = REPRODUCED if is_within else DIFFERS
    return CheckOutcome(verdict, measured, tolerance, published=published)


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
        raise NotCheckedError(LEFT_OUT)
    if realizations < LEAST_REALIZATIONS:
        raise TooFewRealizationsError(f"Fewer than {LEAST_REALIZATIONS} realizations.")


def as_in_the_paper(departures: Sequence[str], *keys: str) -> None:
    """Raise if the config departs from the paper at one of these keys, or anywhere under one."""
    for departure in departures:
        for key in keys:
            if departure == key or departure.startswith(f"{key}."):
                raise NotCheckedError(f"The config's {departure} is not the paper's.")
