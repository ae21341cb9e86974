"""What the user says about a record. `dynamics` explains each option."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

from warpact.io.conditions import Condition
from warpact.support.errors import WarpactError
from warpact.support.text import listed


@dataclass(frozen=True, kw_only=True)
class RecordOptions:
    """None means that the user has not said, and False that there is no such thing."""

    time: str | int | None = None
    end: str | int | Literal[False] | None = None
    removals: str | Literal[False] | None = None
    snapshots: bool | None = None
    window: str | float | timedelta | None = None
    merges: Any = None

    def __post_init__(self) -> None:
        if self.snapshots is not None and not isinstance(self.snapshots, bool):
            raise WarpactError(f"snapshots must be True or False, not {self.snapshots!r}")
        if len(self.endings) > 1:
            raise WarpactError(f"{listed(self.endings)} each say when an edge ends: choose one")

    @property
    def is_for_a_table(self) -> bool:
        """Whether any of the options says how to read one table, and so does not suit snapshots."""
        ends_edges = bool(set(self.endings) - {"--snapshots"})
        return ends_edges or self.time is not None or self.snapshots is False

    @property
    def is_given(self) -> bool:
        return any(value is not None for value in vars(self).values())

    @property
    def has_end(self) -> bool:
        return self.end is not None and self.end is not False

    @property
    def endings(self) -> list[str]:
        """The options that were given to say when an edge ends."""
        is_given = {
            "--end": self.has_end,
            "--removals": bool(self.removals),
            "--snapshots": bool(self.snapshots),
            "--window": self.window is not None,
        }
        return [option for option, given in is_given.items() if given]

    @property
    def named_columns(self) -> list[str | int]:
        """The columns that were given a role, and so cannot be the ends of an edge."""
        columns = [column for column in (self.time, self.end) if column]
        if self.removals:
            columns.append(Condition.parse(self.removals).column)
        return columns
