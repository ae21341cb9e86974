"""Cells as numbers and as text."""

import re
from typing import Any

import pandas as pd

from warpact.support.text import FORMULA

MISSING = ("", "NA", "N/A", "NaN", "nan", "NULL", "null", "None")
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\d+\.|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_PLAIN_NUMBER = r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?([eE][-+]?[0-9]+)?"  # not 007, which is a code


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def as_numbers(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """NaN where a cell is no number. Only 1,000 and its like leave a decimal comma in doubt."""
    if column.dtype.kind in "iufb":
        return column
    cells = column.astype(str).str.strip()
    if cells.str.fullmatch(r"-?(\d+,(\d\d?|\d{4,})|0,\d+)").any():
        cells = cells.mask(~cells.str.contains(".", regex=False), cells.str.replace(",", "."))
    return pd.to_numeric(cells, errors="coerce")


def typed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """A column of text as numbers, if it holds nothing else."""
    cells = column.dropna().astype(str)
    cells = cells[cells != ""]
    if column.dtype.kind != "O" or not len(cells) or not cells.str.fullmatch(_PLAIN_NUMBER).all():
        return column
    if cells.str.contains("[.eE]").any():
        return cells.astype(float).reindex(column.index)
    return cells.astype("int64" if len(cells) == len(column) else "Int64").reindex(column.index)


def from_spreadsheet_text(cells: list[str]) -> list[str]:
    """Undo `spreadsheet_text`, unless a bare formula shows that it was never applied."""
    formulas = set(filter(FORMULA.match, cells))
    if not formulas or not all(cell[0] == "'" for cell in formulas):
        return cells
    return [cell[1:] if cell in formulas else cell for cell in cells]
