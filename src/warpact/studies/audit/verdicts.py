"""The rules that turn measurements into verdicts. docs/audit.md gives their reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

REPRODUCED, DIFFERS, NOT_CHECKED = VERDICTS = ("reproduced", "differs", "not checked")

# Standard errors allowed. Chance alone exceeds four about once in 15,000 comparisons.
Z = 4
LEAST_REALIZATIONS = 10  # fewer tell too little about the spread


class NotCheckedError(Exception):
    """This run has nothing that compares with a published value. The message says why."""


@dataclass(frozen=True)
class Outcome:
    verdict: str
    measured: float = np.nan
    tolerance: float = np.nan
    note: str = ""
    published: float = np.nan  # for a curve, at the point that the outcome shows

    def with_note(self, note: str) -> Self:
        return replace(self, note=f"{self.note} {note}".strip())

    def explained(self, cause: "Outcome", words: str) -> Self:
        """Name a cause, but only if allowing for it removes the difference."""
        is_cause = (self.verdict, cause.verdict) == (DIFFERS, REPRODUCED)
        return self.with_note(words) if is_cause else self


def holds(condition: bool, measured: float, tolerance: float = 0, note: str = "") -> Outcome:
    return Outcome(REPRODUCED if condition else DIFFERS, measured, tolerance, note)


def near(published: float, measured: float, tolerance: float) -> Outcome:
    within = abs(measured - published) <= tolerance + 1e-12
    return replace(holds(within, measured, tolerance), published=published)


def near_everywhere(
    published: pd.Series, measured: pd.Series, tolerance: pd.Series, axis: str
) -> Outcome:
    """A curve agrees if each of its points does. The outcome shows the one that agrees least."""
    strain = ((measured - published).abs() / tolerance).fillna(np.inf)
    if strain.empty:
        raise NotCheckedError("This run has none of the paper's points.")
    x = strain.idxmax()
    note = f"{(strain <= 1).sum()} of {len(strain)} points agree; shown is {axis} = {x:g}."
    return near(published[x], measured[x], tolerance[x]).with_note(note)


def sampling_error(sd: pd.Series, ours: pd.Series, theirs: int) -> pd.Series:
    """What chance allows between a mean of `ours` realizations and a mean of `theirs`."""
    return Z * sd * np.sqrt(1 / ours + 1 / theirs)


def require_realizations(realizations: int) -> None:
    if not realizations:
        raise NotCheckedError("The config leaves this out.")
    if realizations < LEAST_REALIZATIONS:
        raise NotCheckedError(f"Fewer than {LEAST_REALIZATIONS} realizations.")


def as_in_the_paper(departures: Sequence[str], *keys: str) -> None:
    for departure in departures:
        if any(f"{departure}.".startswith(f"{key}.") for key in keys):
            raise NotCheckedError(f"The config's {departure} is not the paper's.")
