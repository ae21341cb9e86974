"""How long an edge outlasts its inclusive end. That depends on how the end is written.

    The end                  The edge is gone at
    1998                     1999
    0.7                      0.8, or 0.71 if other times have two decimals
    2020-06, 202006          the first of July
    2020-06-01, 20200601     the second of June
    2020-06-01 14:05         14:06, or a second later if other times have seconds
    a Unix time              the next second, millisecond or microsecond, as the column counts

Many programs store a day as its midnight. So if all the ends are at midnight, they are days.
"""

import re

import numpy as np
import pandas as pd

from warpact.evolution.times import DECIMALS, are_whole, as_index, later_by
from warpact.io.times import Times
from warpact.io.values import Column, one_a_line

MONTH = pd.DateOffset(months=1)
DAY = pd.Timedelta(days=1)
MICROSECOND = pd.Timedelta(microseconds=1)  # Dates are stored to this.
# 14:05:30.25, ISO's T1405, or 2 PM. An offset from UTC follows a sign, and does not match.
TIME_OF_DAY = re.compile(
    r"(?:(?<=\d)T| (?=\d\d?(?::\d| ?[AaPp][Mm]\b)))(\d\d?)(?::?(\d\d))?(?::?(\d\d))?(?:[.,](\d+))?"
)
YEAR_AND_MONTH = re.compile(r"\d{4}-\d\d|[^\W\d]+[\W_]*\d{4}")  # 2020-06, Jun 2020 or jun2020


def first_times_after(ends: Column, cells: Column, times: Times) -> pd.Index:
    """The time at which each of the `ends` is over.

    `times` is what was read from the `cells` of both the starts and the ends. `ends` is a part of
    its values, with the same index.
    """
    if times.form == "number":
        return later_by(as_index(ends), _last_decimal_place(times.values.dropna()))
    are_midnights = are_whole(times.local[ends.index], "D")
    if times.form != "date":
        return later_by(as_index(ends), _unit_of_digits(times, are_midnights))
    if isinstance(cells.dtype, pd.PeriodDtype):
        return as_index((cells[ends.index] + 1).dt.start_time.astype(ends.dtype))
    if cells.dtype.kind == "M":
        # A date in memory is not written in any way, so its values must show its unit.
        return later_by(as_index(ends), DAY if are_midnights else _part_of_a_second(times))
    return _after_written_dates(ends, cells, are_midnights)


def _last_decimal_place(numbers: Column) -> float:
    """Zeros at the end do not count, since pandas writes 1998.0 in a column with empty cells."""
    for decimals in range(DECIMALS):
        if (numbers.round(decimals) == numbers.round(DECIMALS)).all():
            return 10**-decimals
    return 10**-DECIMALS


def _unit_of_digits(times: Times, are_midnights: bool) -> pd.DateOffset | pd.Timedelta:
    if times.unit == "M":
        return MONTH
    if are_midnights:
        return DAY
    unit = max(pd.Timedelta(np.timedelta64(1, times.unit)), MICROSECOND)  # type: ignore[call-overload]
    # Unix times may have decimals.
    return unit if are_whole(times.values.dropna(), times.unit) else _part_of_a_second(times)


def _part_of_a_second(times: Times) -> pd.Timedelta:
    """A second, or the last of its decimal places that any of the times needs."""
    seconds = times.values.dropna().dt.microsecond / 10**6
    return pd.Timedelta(microseconds=round(_last_decimal_place(seconds) * 10**6))


def _after_written_dates(ends: Column, cells: Column, are_midnights: bool) -> pd.Index:
    """A month or a day is its own unit, even beside cells that have a time of day."""
    codes, distinct = pd.factorize(cells[ends.index].astype(str).str.strip())
    is_month = np.array([bool(YEAR_AND_MONTH.fullmatch(text)) for text in distinct], bool)[codes]
    gone = ends + DAY
    gone[is_month] = ends[is_month] + MONTH

    clocks = [TIME_OF_DAY.search(text) for text in distinct]
    # Under several offsets from UTC, only the text shows that the times are midnights.
    is_past_midnight = any(re.search("[1-9]", clock[0]) for clock in clocks if clock)
    if is_past_midnight and not are_midnights:
        has_clock = np.array([clock is not None for clock in clocks])[codes]
        gone[has_clock] = ends[has_clock] + _unit_of_clocks(cells)
    return as_index(gone)


def _unit_of_clocks(cells: Column) -> pd.Timedelta:
    """The finest field that any cell has, since some programs leave out the fields that are 0."""
    clocks = set(TIME_OF_DAY.findall(one_a_line(cells.drop_duplicates().astype(str))))
    _, minutes, seconds, decimals = zip(*clocks, strict=True)
    if any(seconds):
        places = max(map(len, decimals))
        return max(pd.Timedelta(microseconds=10**6 // 10**places), MICROSECOND)
    return pd.Timedelta(minutes=1) if any(minutes) else pd.Timedelta(hours=1)
