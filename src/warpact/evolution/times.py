"""What `dynamics` does with times once they are typed: their text, and windows."""

import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.values import Column
from warpact.support.errors import WarpactError

DECIMALS = 9  # Decimal times are rounded to so many places, so that 0.7 + 0.1 is 0.8.
# If all dates are whole in one of NumPy's units, they are shown to it. Otherwise they show seconds.
SHOWN_UNITS = ["Y", "M", "D", "m"]
MONTHS_IN = {"mo": 1, "month": 1, "months": 1, "y": 12, "yr": 12, "year": 12, "years": 12}


def are_dates(times: pd.Index) -> bool:
    return times.dtype.kind == "M"


def as_index(values: Column) -> pd.Index:
    """The values of `read_times`, of which none may be missing, in a plain NumPy type."""
    if values.dtype.kind == "M":
        return pd.DatetimeIndex(values.to_numpy())
    if values.dtype.kind == "f":
        return pd.Index(values.to_numpy(float).round(DECIMALS))
    return pd.Index(values.to_numpy(np.int64))


def distinct(times: pd.Index) -> pd.Index:
    """Each time once, in order."""
    return times.unique().sort_values()


def are_whole(dates: "pd.Index | Column", unit: str) -> bool:
    """Whether no date has a part that is finer than NumPy's unit of this code."""
    moments = dates.to_numpy()
    return bool((moments.astype(f"datetime64[{unit}]") == moments).all())


def later_by(times: pd.Index, length: Any) -> pd.Index:
    try:
        later = times + length
    except (OverflowError, ValueError):
        raise WarpactError("the window is too long to be added to the times") from None
    if later.dtype.kind == "f":
        return pd.Index(later.to_numpy().round(DECIMALS))
    return later


def time_texts(times: Iterable[Any]) -> list[str]:
    """The times of one record as text. Dates are as exact as they need to be, and no more."""
    index = pd.Index(list(times))
    return _texts(index, among=index)


def _texts(times: pd.Index, among: pd.Index) -> list[str]:
    """Some times as text, as exactly as all those that they are `among` need."""
    if are_dates(among):
        unit: Any = next((unit for unit in SHOWN_UNITS if are_whole(among, unit)), "s")
        texts = np.datetime_as_string(times.to_numpy(), unit)
        return [text.replace("T", " ") for text in texts.tolist()]
    return [f"{time:.15g}" if isinstance(time, float) else str(time) for time in times]


def time_text(time: Any) -> str:
    """One time as text. A date shows at least its day."""
    if isinstance(time, pd.Timestamp) and time == time.normalize():
        return time.date().isoformat()
    return time_texts([time])[0]


def span_text(times: pd.Index) -> str:
    """The first and the last of some sorted times: "from 1990 to 2010"."""
    first, last = _texts(times[[0, -1]], among=times)
    return f"from {first} to {last}"


def window_length(window: Any, times: pd.Index) -> Any:
    """What the user gave as a window, as a length that can be added to the times."""
    number = pd.to_numeric(window, errors="coerce") if isinstance(window, str) else window
    is_number = isinstance(number, Real) and not pd.isna(number)
    if not are_dates(times):
        if is_number and number > 0:
            # An integer this long would overflow when it is added.
            return float(number) if number > 2**53 else number
        raise WarpactError(
            f"the times are plain numbers, so the window must be one above 0, not {window!r}"
        )
    length = None if is_number else _duration(str(window))
    if length is None:
        raise WarpactError(
            "the times are dates, so the window must be a length such as 1y, 3mo, 2w, 90d, 12h "
            f"or 30min, not {window!r}"
        )
    return length


def _duration(text: str) -> pd.DateOffset | pd.Timedelta | None:
    """A length above zero, or None if the text does not clearly give one."""
    text = text.strip().lower()
    simple = re.fullmatch(r"(\d+(?:\.\d+)?) *([a-z]+)", text)
    if simple:
        amount, unit = simple.groups()
        if unit == "m":  # It may mean months or minutes.
            return None
        if unit in MONTHS_IN:
            months = float(amount) * MONTHS_IN[unit]
            return pd.DateOffset(months=int(months)) if months and months.is_integer() else None
        if unit in ("w", "week", "weeks"):
            text = f"{amount}W"
        if unit == "d":
            text = f"{amount}D"
    try:
        length = pd.Timedelta(text)
    except (ValueError, OverflowError):
        return None
    # In nanoseconds, the sum would not reach dates before 1677.
    return length.as_unit("us") if length > pd.Timedelta(0) else None
