"""Conditions such as weight>=5, which choose rows. They are compared, and never run as code."""

import operator
import re
import shlex
from dataclasses import dataclass
from typing import Any

import pandas as pd

from warpact.io.headings import heads_unix_times
from warpact.io.names import as_name, tidy
from warpact.io.times import Times, holds_dates, is_date, read_times
from warpact.io.values import (
    MISSING,
    Column,
    UnclearCellError,
    is_number,
    read_numbers,
    refuse_any,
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
_CONDITION = re.compile(
    rf"""\s* (?P<column>[^<>=!]+?) \s* (?P<sign>{"|".join(OPERATORS)}) \s*
    (?: (?P<quote>["']) (?P<quoted>.*) (?P=quote) | (?P<bare>[^<>=\s][^<>=]*?) ) \s*""",
    re.VERBOSE,
)
# A year, a month and a day are spans of time. These are NumPy's units for them.
_SPAN_BY_DIGITS = {4: "Y", 6: "M", 8: "D"}
_SPAN_BY_FIELDS = {2: "M", 3: "D"}
_MOMENT = "us"


@dataclass(frozen=True)
class ComparedColumn:
    """The cells that a condition is about."""

    typed: Column  # As numbers or dates if all cells are such. An empty cell is missing.
    written: Column
    heading: str  # This is "" if the table has no header.
    holds_names: bool = False


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str
    is_quoted: bool

    @classmethod
    def parse(cls, text: str) -> "Condition":
        found = _CONDITION.fullmatch(str(text))
        if not found:
            raise WarpactError(
                f"{text!r} is no condition: write a column, one of {' '.join(OPERATORS)} and a "
                "value, such as 'weight>=5'. Repeat --where for each condition"
            )
        is_quoted = bool(found["quote"])
        value = found["quoted"] if is_quoted else found["bare"]
        return cls(found["column"], found["sign"], value, is_quoted)

    def __str__(self) -> str:
        return self.column + self.sign + self.value

    @property
    def is_equality(self) -> bool:
        return self.sign in ("=", "==", "!=")

    def holds(self, column: ComparedColumn, dates: str | None) -> Column:
        """For each row: True, False, or missing if its cell is."""
        is_text = column.typed.dtype.kind not in "iufM"
        if self.is_equality and self.value in ([""] if is_text else MISSING):
            return self._compare(column.typed.isna(), True)
        if self.is_equality and self._is_about_text(column, is_text):
            return self._holds_for_text(column.typed if is_text else column.written)
        try:
            return self._holds_for_values(column, dates)
        except WarpactError as error:
            message = f"cannot test {str(self)!r}: {error}"
            if isinstance(error, UnclearCellError) and is_text and self.is_equality:
                quoted = shlex.quote(f'{self.column}{self.sign}"{self.value}"')
                message += f". To compare the cells as text, write {quoted}"
            raise WarpactError(message) from None

    def _compare(self, cells: Column, value: Any) -> Column:
        met = OPERATORS[self.sign](cells, value)
        return met.astype("boolean").mask(cells.isna())

    def _is_about_text(self, column: ComparedColumn, is_text: bool) -> bool:
        if is_text:
            is_word = not (is_number(self.value) or is_date(self.value))
            return self.is_quoted or column.holds_names or is_word
        # Among numbers, code="1.10" must not keep 1.1. A quoted date is still a span.
        return self.is_quoted and column.typed.dtype.kind != "M" and not is_date(self.value)

    def _holds_for_text(self, cells: Column) -> Column:
        ignores_case = self.value.lower() in ("true", "false")

        def comparable(cell: object) -> str:
            text = tidy(str(as_name(cell)))
            return text.lower() if ignores_case else text

        texts = cells.astype(object).map(comparable, na_action="ignore")
        if cells.dtype.kind == "O" and self.value:
            texts = texts.mask(texts == "")
        return self._compare(texts, comparable(self.value))

    def _holds_for_values(self, column: ComparedColumn, dates: str | None) -> Column:
        if is_date(self.value) or holds_dates(column.typed):
            return self._holds_for_times(read_times(column.typed, dates), dates)
        numbers = read_numbers(column.typed)
        if self._may_be_a_date():
            times = read_times(numbers)
            if times.form == "digits" or self._is_about_unix_times(times, numbers, column.heading):
                return self._holds_for_times(times, dates)
        return self._compare(numbers, read_numbers(pd.Series([self.value])).iloc[0])

    def _may_be_a_date(self) -> bool:
        """Whether the value is a number that also spells a time, as 2020 and 20200131 do."""
        if not self.value.isdecimal():
            return False
        return len(self.value) == 4 or read_times(pd.Series([self.value])).form == "digits"

    def _is_about_unix_times(self, times: Times, numbers: Column, heading: str) -> bool:
        """`time>=2021` means the year if no cell is that small, but `amount>=2021` does not."""
        is_below_all = int(self.value) < numbers[numbers > 0].min() if numbers.any() else False
        if times.form != "unix" or not self.value.startswith(("19", "20")) or not is_below_all:
            return False
        if not heading:
            month = f"{self.value[:4]}-{self.value[4:6] or '01'}"
            raise WarpactError(f"if the column holds Unix times, write a month: {month}")
        return heads_unix_times(heading)

    def _holds_for_times(self, times: Times, dates: str | None) -> Column:
        """`date=2020-06` is all of June, so the cells are cut to the span that the value names."""
        if times.form == "number":
            refuse_any(times.values.dropna(), "is neither a date nor a Unix time")
            return pd.Series(pd.NA, times.values.index, "boolean")
        span = self._span()
        written = f"{self.value}-01" if span == "Y" else self.value
        value = read_times(pd.Series([written]), dates)
        if value.form == "number":
            raise WarpactError(f"the column holds dates, and {self.value!r} is none")
        # A value without a zone of its own is in the column's.
        cells = times.local if value.zone is None else times.values
        starts = cells.to_numpy().astype(f"datetime64[{span}]").astype("datetime64[us]")
        return self._compare(pd.Series(starts, cells.index), value.values.iloc[0])

    def _span(self) -> str:
        if is_number(self.value):
            return _SPAN_BY_DIGITS.get(len(self.value), _MOMENT)
        fields = re.findall(r"\d+|[^\W\d]{3,}", self.value)
        return _SPAN_BY_FIELDS.get(len(fields), _MOMENT)
