"""Which columns of a table may be its times. A number's size alone never makes it one."""

import re

import pandas as pd

from warpact.io.headings import names_a_time
from warpact.io.times import IntervalsError, Times, read_times
from warpact.io.values import Column
from warpact.support.errors import WarpactError

# As the whole heading. Within a longer one, as in `travel_time`, they may head a length.
TIME_HEADINGS = {
    *["t", "ts", "time", "when", "day", "week", "month", "quarter", "period", "wave", "round"],
    *["snapshot", "start", "begin", "since", "onset", "end", "until", "start time", "end time"],
}
# Anywhere in a heading, as in `year_signed`.
TIME_WORDS = {"timestamp", "timestep", "date", "datetime", "year", "yr", "step"}
SAMPLE = 100  # So many cells show whether a column holds dates.


def heading_words(title: str) -> list[str]:
    """The words of `startYear`, `start_year` or `Start year`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)
    return re.findall(r"[^\W\d_]+", spaced.lower())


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
    words = heading_words(title) if has_header else []
    if " ".join(words) in TIME_HEADINGS or TIME_WORDS.intersection(words):
        return True
    sample = times_or_none(column.dropna().head(SAMPLE), dates)
    if sample is None or sample.values.isna().all() or sample.form == "number":
        return False
    if sample.form == "unix":
        # Under a heading such as `usd`, large numbers are amounts.
        return not has_header or names_a_time(title)
    return True
