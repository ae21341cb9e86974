"""What `dynamics` found."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from warpact.evolution.events import TOTALS
from warpact.network import Integers


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Dynamics:
    """How a network changed. It prints as its notes and verdict, and shows itself in a notebook.

    Attributes
    ----------
    verdict : str
        The result in words.
    totals : dict
        The numbers of arrivals, departures, merges, links_added, links_removed and links_returned.
    start : dict
        The `time`, `n` and `m` before the first period.
    periods : pandas.DataFrame
        The totals of each period, with its last `time`, `n` and `m` then, and its `active` nodes.
    rules : pandas.DataFrame
        For each `event` and `term`, the `estimate` and its 90% interval from `low` to `high`.
    merges : pandas.DataFrame
        The recorded changes: `time`, `node`, `into`, and whether the `change` is a merge, a
        renaming or a split.
    takeovers : pandas.DataFrame
        The nodes that vanished between snapshots while another took most of their neighbours:
        `time`, `node`, `into`, `inherited` and `inheritable`.
    comparison : pandas.DataFrame
        How well the fitted rule of merging, and the paper's four, predict the later merges.
    degrees, trends, choices : pandas.DataFrame
        Observed and expected choices by degree; the exponents in each block of time; and how many
        choices were fitted.
    notes : tuple of str
        How the times were read, and what else was unusual.
    unfitted : dict
        The events for which no exponent was estimated, and why.
    partial : dict
        The time of each snapshot that looks partial, and its number of nodes. All are kept.

    Examples
    --------
    >>> found = warpact.dynamics([[("a", "b"), ("b", "c")], [("a", "b"), ("a", "d"), ("b", "d")]])
    >>> found
    Dynamics(arrivals=1, departures=1, merges=0, links_added=2, links_removed=1, links_returned=0)
    >>> found.rules.empty
    True
    """

    kind: str  # log, window, spells, snapshots or merges
    start: dict[str, Any]
    periods: pd.DataFrame
    rules: pd.DataFrame
    merges: pd.DataFrame
    merge_sizes: Integers  # the number of nodes that became one, each time
    takeovers: pd.DataFrame
    comparison: pd.DataFrame
    degrees: pd.DataFrame
    trends: pd.DataFrame
    choices: pd.DataFrame
    unfitted: dict[str, str]
    partial: dict[Any, int]
    notes: tuple[str, ...]
    seed: int

    @property
    def totals(self) -> dict[str, int]:
        return {key: int(self.periods[key].sum()) for key in TOTALS}

    @property
    def verdict(self) -> str:
        from warpact.reports.dynamics_verdict import paragraphs

        return " ".join(paragraphs(self))

    def plot(self) -> Any:
        """Plot the network's size and its events over time.

        Returns
        -------
        matplotlib.figure.Figure

        Examples
        --------
        >>> history = warpact.shrink(warpact.generate("BA", 60, 120, seed=1), 50, seed=1)
        >>> warpact.dynamics(history).plot().savefig("periods.png")
        """
        from warpact.plots.dynamics import periods

        return periods(self)

    def __repr__(self) -> str:
        counts = [f"{key}={count}" for key, count in self.totals.items()]
        return f"Dynamics({', '.join(counts)})"

    def __str__(self) -> str:
        from warpact.reports.dynamics_verdict import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from warpact.reports.dynamics import for_notebook

        return for_notebook(self)
