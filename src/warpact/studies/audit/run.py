"""What the checks are given, and what they hand back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from warpact.studies.audit.verdicts import NOT_CHECKED, NotCheckedError, Outcome, as_in_the_paper


@dataclass(frozen=True)
class Run:
    """The results of a run, and the keys in which its config departs from the paper's."""

    departures: list[str]
    table1: pd.DataFrame
    table2_spread: pd.DataFrame
    fig3_spread: pd.DataFrame
    fig4: pd.DataFrame
    fig5: pd.DataFrame
    choices: pd.DataFrame
    power_laws: pd.DataFrame
    modularities: pd.DataFrame

    def require(self, *keys: str) -> None:
        """Leave the row unchecked unless the config has the paper's values for these keys."""
        as_in_the_paper(self.departures, *keys)

    def real(self, network: str) -> pd.Series:
        """The statistics of one of the paper's networks."""
        self.require(f"networks.{network}")
        row = self.table1.set_index("network").loc[network]
        if pd.isna(row["n"]):
            raise NotCheckedError("The network is not available.")
        return row


@dataclass(frozen=True)
class Row:
    topic: str
    case: tuple[str, ...]
    published: float | str
    outcome: Outcome


def attempt(check: Callable[..., Outcome], *arguments: Any) -> Outcome:
    try:
        return check(*arguments)
    except NotCheckedError as reason:
        return Outcome(NOT_CHECKED, note=str(reason))
