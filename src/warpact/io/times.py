"""Reads a column of times. `--where` and `dynamics` both use this, and guess nothing themselves."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from typing import Literal
from warnings import catch_warnings

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from warpact.io.values import (
    Column,
    UnclearCellError,
    about_first,
    in_their_rows,
    is_number,
    one_a_line,
    parse_numbers,
    present_cells,
    refuse_any,
)
from warpact.support.errors import WarpactError

_MONTH_NAME = (
    r"(?:(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:\w*ber)?)"
)
_YEAR_FIRST = r"\d{4}(?:-\d\d$|[-/.]\d\d?[-/.]\d)"  # 2020-06 or 2020/06/25
_YEAR_LAST = r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b"  # 25.06.2020 or 6/25/20
_NAMED_MONTH = rf"(?=.*\d{{4}})(?:\w+,? )?(?:\d\d?\w*\W+)?{_MONTH_NAME}\W+\d"  # Thu, 25 Jun 2020
_JOINED_MONTH = rf"^(\d\d?)?({_MONTH_NAME})_?(\d{{4}})$"  # jun2020, or Stata's 25jun2020
_DATE = re.compile("|".join([_YEAR_FIRST, _YEAR_LAST, _NAMED_MONTH, _JOINED_MONTH]), re.IGNORECASE)
# JavaScript writes GMT+0200 (Central European Time), which dateutil reads with the opposite sign.
_NAMED_OFFSET = r" ?(?:GMT|UTC) ?([+-]\d[\d:]*)(?: \(.*\))?$"
_GROUPED_YEAR = re.compile(r"(1\.[5-9]|2\.0)\d\d")  # A German spreadsheet may show 1990 as 1.990.
CLOCK = r"\d\d?:\d\d\S*(?: [AaPp][Mm]| UTC| [+-]0\d:?\d\d)?"  # 14:05:00 or 2:05 PM
PAJEK_INTERVALS = r"\[[\d*][\d\s,*-]*\]"  # [1-5,7-*]
_GEPHI_INTERVALS = r"<[\[(].*[\])]>"  # <[2000, 2005]>
_INTERVALS = re.compile(f"{_GEPHI_INTERVALS}|{PAJEK_INTERVALS}")

# By the number of digits: the form for strptime, the form for the user, and NumPy's unit.
_DIGIT_FORMS = {
    6: ("%Y%m", "months written as YYYYMM", "M"),
    8: ("%Y%m%d", "dates written as YYYYMMDD", "D"),
    10: ("%Y%m%d%H", "dates written as YYYYMMDDhh", "h"),
    12: ("%Y%m%d%H%M", "dates written as YYYYMMDDhhmm", "m"),
    14: ("%Y%m%d%H%M%S", "dates written as YYYYMMDDhhmmss", "s"),
}
# Unix times have ten digits too, and until 2030 they would spell a year before these.
_UNIX_DIGITS = 10
_LIKELY_YEARS = (1900, 2099)

_LEAST_UNIX_TIME = 10**8  # This is in 1973. Smaller numbers count steps or years.
# Each unit takes over where the one before would pass the year 5000, and is itself in 1973.
_UNIX_UNITS = [
    (10**17, "ns", "nanoseconds"),
    (10**14, "us", "microseconds"),
    (10**11, "ms", "milliseconds"),
    (_LEAST_UNIX_TIME, "s", "seconds"),
]


class IntervalsError(WarpactError):
    """The cells are times, but in Gephi's or Pajek's syntax for intervals."""


@dataclass(frozen=True)
class Times:
    """A column's times, and how they were read."""

    values: Column  # Plain numbers, or else datetime64[us] in UTC. Missing cells stay missing.
    reading: str  # A phrase that can follow "read as".
    form: Literal["date", "digits", "unix", "number"]
    zone: tzinfo | None = None  # That of the cells, if they have one; UTC if they have several.
    unit: str = ""  # NumPy's code for what the last digit counts, in digits and Unix times.

    @property
    def local(self) -> Column:
        """The dates as the clocks in their own zone show them."""
        if self.zone is None:
            return self.values
        return self.values.dt.tz_localize(UTC).dt.tz_convert(self.zone).dt.tz_localize(None)


def read_times(column: Column, dates: str | None = None) -> Times:
    """The times in a column of text, numbers or dates; or an error that shows a cell which is none.

    `dates` is the option that says whether 01/02/2020 is "day-first" or "month-first".
    """
    if infer_dtype(column) == "period":
        column = pd.to_datetime(column.map(lambda period: period.start_time, na_action="ignore"))
    if column.dtype.kind == "M":
        return _of_dates(column)
    if column.dtype.kind in "iuf":
        return _of_numbers(column)
    cells = present_cells(column)
    _refuse_intervals(cells)
    if _are_mostly_dates(cells):
        return _of_dates(in_their_rows(parse_dates(cells, dates), column))
    if len(cells) and not re.search(r"\d", cells.iloc[0]):
        refuse_any(cells, "is neither a date nor a number")
    if all(map(_GROUPED_YEAR.fullmatch, cells)):
        refuse_any(cells, "may be a year with a point for its thousands; save the column ungrouped")
    return _of_numbers(in_their_rows(parse_numbers(cells), column))


def is_date(cell: str) -> bool:
    """Whether a cell is written as a date, which need not be a valid one."""
    return bool(_DATE.match(cell))


def holds_dates(column: Column) -> bool:
    """Whether a column has written dates or date objects, and so not numbers."""
    if column.dtype.kind in "iuf":
        return False
    return column.dtype.kind == "M" or _are_mostly_dates(present_cells(column))


def _are_mostly_dates(cells: Column) -> bool:
    """The majority decides, so that an error shows the odd cell and not an ordinary one."""
    first = cells.head(99).tolist()
    return sum(map(is_date, first)) > sum(map(is_number, first))


def _refuse_intervals(cells: Column) -> None:
    if len(cells) and _INTERVALS.fullmatch(cells.iloc[0]):
        problem = (
            "is Gephi's or Pajek's syntax for intervals, and that is not read. "
            "Save the edges as a table with a column for the start and one for the end"
        )
        raise IntervalsError(about_first(cells, problem))


def _of_dates(column: Column) -> Times:
    zone = column.dt.tz
    in_utc = column if zone is None else column.dt.tz_convert(None)
    return Times(in_utc.astype("datetime64[us]"), "dates", "date", zone)


def _of_numbers(column: Column) -> Times:
    numbers = column.reset_index(drop=True).dropna()
    numbers = numbers[np.isfinite(numbers)]
    are_whole = (numbers % 1 == 0).all() and (numbers.abs() < 2**63).all()
    numbers = numbers.astype(np.int64 if are_whole else float)
    times = _as_digits(numbers) or _as_unix_times(numbers)
    if times is None:
        return Times(in_their_rows(numbers, column), "plain numbers", "number")
    values = in_their_rows(times.values.astype("datetime64[us]"), column)
    return replace(times, values=values)


def _as_digits(numbers: Column) -> Times | None:
    """The dates, if every number spells one in the same way, as 20200131 does."""
    if numbers.dtype.kind != "i" or not len(numbers) or numbers.min() < 0:
        return None
    length = len(str(numbers.min()))
    if length not in _DIGIT_FORMS or len(str(numbers.max())) != length:
        return None
    years = numbers // 10 ** (length - 4)
    if length == _UNIX_DIGITS and not years.between(*_LIKELY_YEARS).all():
        return None
    form, reading, unit = _DIGIT_FORMS[length]
    codes, distinct = pd.factorize(numbers)
    try:
        spelt = pd.to_datetime(distinct.astype(str), format=form)
    except ValueError:
        return None
    values = pd.Series(spelt[codes], numbers.index, name=numbers.name)
    return Times(values, reading, "digits", unit=unit)


def _as_unix_times(numbers: Column) -> Times | None:
    """The dates, if the numbers are too large for steps or years."""
    sizes = np.abs(numbers.to_numpy())
    large = pd.unique(sizes[sizes >= _LEAST_UNIX_TIME])
    if not len(large):
        return None
    # The middle one gives the unit, since the largest may be the year 9999 of an open end.
    typical = np.quantile(large, 0.5, method="lower")
    unit, word = next((unit, word) for least, unit, word in _UNIX_UNITS if typical >= least)
    per_second = pd.Timedelta(1, "s") // pd.Timedelta(1, unit)
    seconds_to_year_10000 = 253_402_300_800
    if large.max() / per_second > seconds_to_year_10000:
        return None
    microseconds = numbers // 1000 if unit == "ns" else (numbers * (10**6 // per_second)).round()
    values = microseconds.astype(np.int64).astype("datetime64[us]")
    return Times(values, f"Unix times in {word}", "unix", UTC, unit)


def parse_dates(cells: Column, dates: str | None) -> Column:
    """The dates of cells that are all present. One offset from UTC stays; several become UTC."""
    codes, distinct = pd.factorize(cells)
    written = pd.Series(distinct, dtype=object, name=cells.name)
    refuse_any(written[~written.map(is_date).astype(bool)], "is not a date")
    texts = _in_forms_that_pandas_reads(written, dates)
    # The strict form is far quicker. pandas refuses several offsets unless `utc` is set.
    for form, utc in [("ISO8601", False), ("ISO8601", True), ("mixed", False), ("mixed", True)]:
        with suppress(ValueError, OverflowError, Warning), catch_warnings(action="error"):
            parsed = pd.to_datetime(texts, format=form, utc=utc)
            return parsed.iloc[codes].set_axis(cells.index)
    with catch_warnings(action="ignore"):
        is_odd = pd.to_datetime(texts, format="mixed", utc=True, errors="coerce").isna()
    odd = written[is_odd] if is_odd.any() else written
    raise UnclearCellError(about_first(odd, "is not a date that we can read"))


def _in_forms_that_pandas_reads(cells: Column, dates: str | None) -> Column:
    text = one_a_line(cells)
    if re.search(_YEAR_LAST, text, re.MULTILINE):
        cells = _with_year_first(cells, dates or _order_of(cells))
    if "GMT" in text or "UTC" in text:
        cells = cells.str.replace(_NAMED_OFFSET, r" \1", regex=True)
    if re.search(_JOINED_MONTH, text, re.MULTILINE | re.IGNORECASE):
        cells = cells.str.replace(_JOINED_MONTH, r"\1 \2 \3", case=False, regex=True).str.strip()
    return cells


def _date_parts(cells: Column) -> pd.DataFrame:
    """The three numbers of each date that ends with its year."""
    return cells.str.extract(_YEAR_LAST).astype(float).set_axis(["first", "second", "year"], axis=1)


def _order_of(cells: Column) -> str:
    """A number above 12 shows which is the day. Without one, the user must say."""
    parts = _date_parts(cells)
    first_is_day = parts["first"].max() > 12
    second_is_day = parts["second"].max() > 12
    in_doubt = parts["year"] < 100  # In 20/06/25, the year may come first too.
    if first_is_day == second_is_day:
        in_doubt |= parts["year"].notna() & (parts["first"] != parts["second"])
    if in_doubt.any():
        advice = "pass --dates day-first or --dates month-first"
        problem = f"may begin with the day or with the month; {advice}"
        raise WarpactError(about_first(cells[in_doubt], problem))
    return "day-first" if first_is_day else "month-first"


def _with_year_first(cells: Column, order: str) -> Column:
    def reordered(date: re.Match[str]) -> str:
        day, month, year = date.groups()
        if order == "month-first":
            month, day, year = date.groups()
        if len(year) == 2:
            century = "19" if year > "68" else "20"  # POSIX draws the line there.
            year = century + year
        return f"{year}-{month:0>2}-{day:0>2}"

    months = _date_parts(cells)["second" if order == "day-first" else "first"]
    refuse_any(cells[months > 12], f"is not {order}")
    return cells.str.replace(_YEAR_LAST, reordered, regex=True)
