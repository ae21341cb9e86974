"""Gives a column its one type: numbers, times or text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeAlias
from warnings import catch_warnings

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from warpact.support.errors import WarpactError

Column: TypeAlias = "pd.Series[Any]"

# Among numbers or times. Among text only an empty cell is missing, since NA may be Namibia.
MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "NaT", "<NA>")
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula whose result a workbook does not hold
LEAST_UNIX_TIME = 10**8  # in 1973; smaller numbers count steps or years

_PLAIN = r"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|inf|Inf|INF)"
_WITH_POINT = rf"{_PLAIN}|[-+]?[1-9]\d?\d?(,\d{{3}})+(\.\d+)?"
_WITH_COMMA = r"[-+]?(\d+|[1-9]\d?\d?(\.\d{3})+)(,\d+)?([eE][-+]?\d+)?"
_NUMBER = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}", re.ASCII)
_GROUPED = re.compile(r"[-+]?(\d{1,3}|[1-9]\d?\d?(\.\d{3})+)")
_TRUTHS = {"-": 0, "false": 0, "no": 0, "true": 1, "yes": 1}
_CODE = r"\n-?(0\d|\d{20}|9\d{18}\n)"  # as a number, 007 would lose its zeros, and a hash its end
_TWO_READINGS = "may have decimals or thousands; save the column with two decimals, or ungrouped"
_YEAR_LAST = r"^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)\b"
_YEAR_FIRST = r"\d{4}(-\d\d$|[-/.]\d\d?[-/.]\d)"
_MONTH = (
    "(jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)(\\w*ber)?"
)
_MONTH_NAME = rf"(?i)(?=.*\d{{4}})(\w+,? )?(\d\d?\w*\W+)?({_MONTH})\W+\d"


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def may_have_thousands(cells: Sequence[str]) -> bool:
    """Whether a point may group thousands: 1.250 beside 980 may, but not beside 980.000."""
    return all(map(_GROUPED.fullmatch, cells)) and len({"." in cell for cell in cells}) == 2


def is_date(cell: str) -> bool:
    return any(re.match(form, cell) for form in (_YEAR_FIRST, _YEAR_LAST, _MONTH_NAME))


def is_filled(column: Column) -> bool:
    return any(str(cell).strip() for cell in column if pd.isna(cell) is not True)


def strength(cell: str) -> float:
    """Of a tie, as in a matrix: 0 if there is none, and NaN if the cell is some other word."""
    if is_number(cell):
        return float(re.sub(r"[.,](?=.*[.,])", "", cell).replace(",", "."))
    return 0 if cell in MISSING else _TRUTHS.get(cell.lower(), np.nan)


def typed(column: Column, dates: str | None = None) -> Column:
    """A column that is not all numbers or all times, or leaves a doubt, stays text."""
    if column.dtype.kind in "iufbMm":
        return column
    cells = _present(column)
    with suppress(WarpactError):
        if len(cells) and is_number(cells.iloc[0]) and not re.search(_CODE, _joined(cells)):
            return _spread(_numbers(cells), column)
        if len(cells) and is_date(cells.iloc[0]):
            return _spread(_times(cells, dates), column)
    return column.mask(column == "")


def as_numbers(column: Column) -> Column:
    """The numbers, or an error that shows the cell which is none."""
    return column if column.dtype.kind in "iuf" else _spread(_numbers(_present(column)), column)


def as_times(column: Column, dates: str | None = None) -> Column:
    """Dates, Unix times in seconds or finer, or numbers such as 20200601; or an error."""
    if column.dtype.kind == "M":
        return column
    if column.dtype.kind not in "iuf":
        return _spread(_times(_present(column), dates), column)
    if (largest := column.abs().max()) >= LEAST_UNIX_TIME:
        unit = ["s", "ms", "us", "ns"][np.searchsorted([1e11, 1e14, 1e17], largest)]
        times = pd.to_datetime(column, unit=unit, errors="coerce")
    else:
        days = column.where(column.between(10**7, LEAST_UNIX_TIME)).round().astype("Int64")
        times = pd.to_datetime(days.astype(str), format="%Y%m%d", errors="coerce")
    _refuse(column[times.isna()].dropna().astype(str), "is neither a date nor a Unix time")
    return times


def numbers_or_times(column: Column, dates: str | None = None) -> Column:
    """Whichever most of the cells are."""
    if column.dtype.kind in "iufM":
        return column
    first = _present(column).head(99)
    are_dates = sum(map(is_date, first)) > sum(map(is_number, first))
    return as_times(column, dates) if are_dates else as_numbers(column)


def shown(cell: str) -> str:
    if cell == UNCALCULATED:
        return "a formula that was never calculated (open the workbook and save it)"
    return repr(cell[:40])


def _present(column: Column) -> Column:
    """The cells that are not missing, as text, under their positions."""
    cells = column.astype(object).reset_index(drop=True).dropna()
    texts = cells.tolist() if infer_dtype(cells) == "string" else map(str, cells)
    cells = pd.Series(list(map(str.strip, texts)), cells.index, object, column.name)
    return cells[~cells.isin(MISSING)]


def _spread(values: Column, column: Column) -> Column:
    """The values in the rows that they came from."""
    if values.dtype.kind == "i" and len(values) < len(column):
        values = values.astype("Int64")
    return values.reindex(range(len(column))).set_axis(column.index)


def _joined(cells: Column) -> str:
    return "\n" + "\n".join(cells.tolist()) + "\n"


def _refuse(cells: Column, problem: str) -> None:
    if len(cells):
        raise _fault(cells, problem)


def _fault(cells: Column, problem: str) -> WarpactError:
    holder = f"the column {cells.name!r}" if cells.name else "the condition"
    return WarpactError(f"{holder} holds {shown(cells.iloc[0])}, which {problem}")


def _numbers(cells: Column) -> Column:
    joined = _joined(cells)
    if joined.count("\n") > len(cells) + 1 or not re.fullmatch(rf"\n(?:{_PLAIN}\n)*+", joined):
        cells = _without_grouping(cells)
    elif may_have_thousands(cells.tolist()):
        _refuse(cells[cells.str.contains(".", regex=False).astype(bool)], _TWO_READINGS)
    with suppress(ValueError, OverflowError):
        return cells.astype(np.int64)
    return cells.astype(float)


def _without_grouping(cells: Column) -> Column:
    """The whole column says whether a comma or a point begins the decimals."""
    plain = cells.str.replace(r"(?<=\d)[\s'\u2019](?=\d{3}\b)", "", regex=True)
    plain = plain.str.replace("−", "-")
    point, comma = (plain.str.fullmatch(form).astype(bool) for form in (_WITH_POINT, _WITH_COMMA))
    _refuse(cells[~(point | comma)], "is not a number")
    if not point.all():
        _refuse(cells[~comma], "has a decimal point, among numbers with decimal commas")
        return plain.str.replace(".", "").str.replace(",", ".")
    if comma.all():
        _refuse(cells[plain.str.contains(",").astype(bool)], _TWO_READINGS)
    return plain.str.replace(",", "")


def _times(cells: Column, dates: str | None) -> Column:
    """Times with one offset from UTC keep it. With several, they are all in UTC."""
    codes, distinct = pd.factorize(cells)
    written = pd.Series(distinct, dtype=object, name=cells.name)
    _refuse(written[~written.map(is_date).astype(bool)], "is not a date")
    texts = _year_first(written, dates)
    for form, utc in [("ISO8601", False), ("ISO8601", True), ("mixed", False), ("mixed", True)]:
        with suppress(ValueError, OverflowError, Warning), catch_warnings(action="error"):
            return pd.to_datetime(texts, format=form, utc=utc).iloc[codes].set_axis(cells.index)
    is_odd = pd.to_datetime(texts, format="mixed", utc=True, errors="coerce").isna()
    raise _fault(written[is_odd] if is_odd.any() else written, "is not a date that we can read")


def _year_first(cells: Column, dates: str | None) -> Column:
    if not re.search(f"(?m){_YEAR_LAST}", _joined(cells)):
        return cells
    first, second, year = (part for _, part in cells.str.extract(_YEAR_LAST).astype(float).items())
    if not dates:
        is_day, is_month = first.max() > 12, second.max() > 12
        in_doubt = (year < 100) | ((first != second) & year.notna() & (is_day == is_month))
        advice = "pass --dates day-first or --dates month-first"
        _refuse(cells[in_doubt], f"may begin with the day or with the month; {advice}")
        dates = "day-first" if is_day else "month-first"

    def reordered(date: re.Match[str]) -> str:
        century = "" if len(date[3]) == 4 else "19" if date[3] > "68" else "20"  # as in POSIX
        month, day = (date[2], date[1]) if dates == "day-first" else (date[1], date[2])
        return f"{century}{date[3]}-{month:0>2}-{day:0>2}"

    _refuse(cells[(second if dates == "day-first" else first) > 12], f"is not {dates}")
    return cells.str.replace(_YEAR_LAST, reordered, regex=True)
