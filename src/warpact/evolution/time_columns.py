"""Which columns of a table may be its times. A number's size alone never makes it one."""

import pandas as pd

from warpact.io.headings import heads_times, heads_unix_times
from warpact.io.times import IntervalsError, Times, read_times
from warpact.io.values import Column
from warpact.support.errors import WarpactError

SAMPLE = 100  # So many cells show whether a column holds dates.


def time_candidates(columns: pd.DataFrame, has_header: bool, dates: str | None) -> list[str]:
    """The titles of the columns that are headed as times, or that hold dates."""
    return [title for title in columns if _may_be_times(columns[title], title, has_header, dates)]


def times_or_none(column: Column, dates: str | None) -> Times | None:
    """For a look at a column. If the order of day and month is in doubt, either will do."""
    for order in [dates] if dates else [None, "day-first", "month-first"]:
        try:
            # A long column of words is refused by its first cells.
            read_times(column.head(SAMPLE), order)
            return read_times(column, order)
        except IntervalsError:
            raise  # These are surely times, and must not be passed over.
        except WarpactError:
            continue
    return None


def _may_be_times(column: Column, title: str, has_header: bool, dates: str | None) -> bool:
    if has_header and heads_times(title):
        return True
    sample = times_or_none(column.dropna().head(SAMPLE), dates)
    if sample is None or sample.values.isna().all() or sample.form == "number":
        return False
    if sample.form == "unix":
        # Under a heading such as `usd`, large numbers are amounts.
        return not has_header or heads_unix_times(title)
    return True
