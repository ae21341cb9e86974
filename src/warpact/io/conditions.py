"""Conditions such as weight>=5, which choose rows. They are compared, and never run as code."""

import operator
import re
import shlex
from typing import Any, NamedTuple

import pandas as pd

from warpact.io.names import tidy
from warpact.io.values import (
    LEAST_UNIX_TIME,
    MISSING,
    Column,
    as_numbers,
    as_times,
    is_date,
    is_number,
    numbers_or_times,
)
from warpact.support.errors import WarpactError

OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}


class Condition(NamedTuple):
    column: str
    sign: str
    value: str
    is_quoted: bool

    @classmethod
    def parse(cls, text: str) -> "Condition":
        value = r"""(?:"(.*)"|'(.*)'|([^<>=\s][^<>=]*?))"""
        found = re.fullmatch(rf"\s*([^<>=!]+?)\s*({'|'.join(OPERATORS)})\s*{value}\s*", str(text))
        if not found:
            raise WarpactError(
                f"{text!r} is no condition: write a column, one of {' '.join(OPERATORS)} and a "
                "value, such as 'weight>=5'. Repeat --where for each condition"
            )
        return cls(found[1], found[2], found[3] or found[4] or found[5] or "", not found[5])

    def __str__(self) -> str:
        return self.column + self.sign + self.value

    def holds(self, column: Column, dates: str | None, are_names: bool) -> Column:
        """For each row: yes, no, or missing if its cell is."""
        compare, value = OPERATORS[self.sign], self.value
        is_text, is_equality = column.dtype.kind not in "iufM", self.sign[0] not in "<>"
        is_word = self.is_quoted or are_names or not (is_number(value) or is_date(value))
        if is_equality and value in ([""] if is_text else MISSING):
            return compare(column.isna(), True)
        if is_equality and is_text and is_word:
            form = str.lower if value.lower() in ("true", "false") else str
            texts = column.astype(object).map(lambda x: form(tidy(str(x))), na_action="ignore")
            return compare(texts, form(tidy(value))).astype("boolean").mask(texts.isna())
        try:
            cells = as_times(column, dates) if is_date(value) else numbers_or_times(column, dates)
            if cells.dtype.kind == "M" or self._is_year_of(cells):
                met = compare(self._side_of_span(as_times(cells), dates), 0)
            else:
                met = compare(cells, as_numbers(pd.Series([value])).iloc[0])
        except WarpactError as error:
            quoted = shlex.quote(f'{self.column}{self.sign}"{value}"')
            may_be_text = is_text and is_equality and "--dates" not in str(error)
            advice = f". To compare the cells as text, write {quoted}" if may_be_text else ""
            raise WarpactError(f"cannot test {str(self)!r}: {error}{advice}") from None
        return met.astype("boolean").mask(cells.isna())

    def _is_year_of(self, numbers: Column) -> bool:
        """As a number, a year is below every Unix time."""
        if not re.fullmatch(r"(19|20)\d\d", self.value) or numbers.min() < LEAST_UNIX_TIME:
            return False
        if not re.search("time|date|start|end", str(numbers.name), re.I):
            raise WarpactError(f"if the column holds Unix times, write a month: {self.value}-01")
        return True

    def _side_of_span(self, times: Column, dates: str | None) -> Any:
        """−1 before the year, month, day or moment that the value names, 0 within it, 1 after."""
        value, fields = pd.Series([self.value]), len(re.findall(r"\d+|[^\W\d]{3,}", self.value))
        if re.fullmatch(r"\d{4}", self.value):
            value += "-01"
        elif is_number(self.value):
            value, fields = as_numbers(value), 3 if len(self.value) == 8 else 6
        if pd.isna(start := as_times(value, dates).iloc[0]):
            raise WarpactError(f"{self.value!r} is not a date")
        if times.dt.tz is None:
            times = times.dt.tz_localize("UTC")
        if start.tz is None:  # a Unix time is in UTC, and any other in the column's zone
            start = start.tz_localize(
                "UTC" if value.dtype.kind != "O" and fields > 3 else times.dt.tz
            )
        unit = {1: "years", 2: "months", 3: "days"}.get(fields)
        is_after = times >= start + pd.DateOffset(**{unit: 1}) if unit else times > start
        return is_after.astype(int) - (times < start)
