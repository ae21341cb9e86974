"""Conditions such as weight>=5, which choose rows. They are compared, and never run as code."""

import operator
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.cells import MISSING, as_numbers, is_number
from warpact.network.headings import heading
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
_DATE = r"\d{4}-\d\d"  # how an ISO date begins; such dates sort as text


class Condition(NamedTuple):
    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        value = r"""(?:"(.*)"|'(.*)'|([^<>=\s][^<>=]*?))"""
        found = re.fullmatch(rf"\s*([^<>=!]+?)\s*({'|'.join(OPERATORS)})\s*{value}\s*", str(text))
        if not found:
            raise WarpactError(
                f"{text!r} is no condition: write a column, one of {' '.join(OPERATORS)} and a "
                "value, such as 'weight>=5'. Repeat --where for each condition"
            )
        return cls(found[1], found[2], found[3] or found[4] or found[5] or "")

    def holds(self, column: "pd.Series[Any]") -> NDArray[np.bool_]:
        """A missing value meets no condition, but it may be asked for by its text."""
        compare, is_ordering = OPERATORS[self.sign], self.sign[0] in "<>"
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        values = pd.Series(distinct)
        text = values.astype(object).fillna("").astype(str).str.strip()
        present = ~text.isin(MISSING)
        numbers = as_numbers(values)
        words = text[present & numbers.isna()]
        if is_number(self.value) and "," not in self.value and not len(words):
            met = compare(numbers, pd.to_numeric(self.value)).fillna(False) & present
        elif not is_ordering and (len(words) or self.value in MISSING or values.dtype == bool):
            met = compare(text, self.value) & ((text != "") | (self.value == ""))
        elif re.match(_DATE, self.value) and text[present].str.match(_DATE).all():
            met = compare(text.str[: len(self.value)], self.value) & present
        else:
            odd = words.iloc[0] if is_number(self.value) and len(words) else self.value
            raise WarpactError(f"cannot test {''.join(self)!r}, since {odd!r} is not a number")
        return met.to_numpy(bool)[codes]


def column_number(name: str | int, titles: Sequence[str]) -> int:
    """From 0. A column goes by its number from 1, or else by its heading."""
    if str(name).isdecimal() and 1 <= int(name) <= len(titles):
        return int(name) - 1
    for form in (str, heading):
        if form(name) and form(name) in (forms := list(map(form, titles))):
            return forms.index(form(name))
    listed = ", ".join(f"{i} ({title[:30]!r})" for i, title in enumerate(titles[:20], start=1))
    raise WarpactError(f"it has no column {name!r}; its columns are {listed or 'only the ends'}")


def chosen_rows(table: pd.DataFrame, conditions: Sequence[Condition]) -> NDArray[np.bool_]:
    keep = np.ones(len(table), bool)
    for condition in conditions:
        keep &= condition.holds(table.iloc[:, column_number(condition.column, list(table.columns))])
    if not keep.any():
        raise WarpactError(f"no row meets {' and '.join(repr(''.join(c)) for c in conditions)}")
    return keep
