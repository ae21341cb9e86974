"""Cells as people write them: which are missing, and which are numbers."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from warpact.support.errors import WarpactError

Column: TypeAlias = "pd.Series[Any]"

# These are missing among numbers or times. Among text only an empty cell is: NA may be Namibia.
MISSING = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "NaT", "<NA>")
UNCALCULATED = "#UNCALCULATED!"  # It stands for a formula whose result a workbook does not hold.

_PLAIN = r"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?|inf|Inf|INF)"  # 1250.5
_WITH_POINT = rf"{_PLAIN}|[-+]?[1-9]\d?\d?(,\d{{3}})+(\.\d+)?"  # 1,250.5
_WITH_COMMA = r"[-+]?(\d+|[1-9]\d?\d?(\.\d{3})+)(,\d+)?([eE][-+]?\d+)?"  # 1.250,5
_NUMBER = re.compile(f"{_WITH_POINT}|{_WITH_COMMA}", re.ASCII)
_GROUPED_BY_POINTS = re.compile(r"[-+]?(\d{1,3}|[1-9]\d?\d?(\.\d{3})+)")
_GROUPING_SPACE = r"(?<=\d)[\s'\u2019](?=\d{3}\b)"  # 1 250 or 1'250
_STRENGTH_OF_WORD = {"-": 0, "false": 0, "no": 0, "true": 1, "yes": 1}
_TWO_READINGS = "may have decimals or thousands; save the column with two decimals, or ungrouped"


class UnclearCellError(WarpactError):
    """A cell does not fit its column. Comparing the column as text would still work."""


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether a cell could not stand in a column of numbers."""
    return cell not in MISSING and not is_number(cell)


def may_be_grouped(cell: str) -> bool:
    """Whether a cell could stand in a column where points group thousands: 980 or 1.250."""
    return bool(_GROUPED_BY_POINTS.fullmatch(cell))


def _may_have_thousands(cells: Sequence[str]) -> bool:
    """A point may group thousands in 1.250 beside 980, but not beside 980.000."""
    if not all(map(may_be_grouped, cells)):
        return False
    have_points = ["." in cell for cell in cells]
    return any(have_points) and not all(have_points)


def is_blank(column: Column) -> NDArray[np.bool_]:
    """For each cell, whether it is the empty text."""
    if column.dtype.kind != "O":
        return np.zeros(len(column), bool)
    return (column == "").to_numpy(bool, na_value=False)


def is_filled(column: Column) -> bool:
    """Whether any cell holds something."""
    return any(str(cell).strip() for cell in column if pd.isna(cell) is not True)


def strength(cell: str) -> float:
    """The strength of a tie, as in a matrix: 0 if there is none, and NaN for an unknown word."""
    if is_number(cell):
        ungrouped = re.sub(r"[.,](?=.*[.,])", "", cell)
        return float(ungrouped.replace(",", "."))
    if cell in MISSING:
        return 0
    return _STRENGTH_OF_WORD.get(cell.lower(), np.nan)


def shown(cell: str) -> str:
    """A cell as a message shows it."""
    if cell == UNCALCULATED:
        return "a formula that was never calculated (open the workbook and save it)"
    return repr(cell[:40])


def present_cells(column: Column) -> Column:
    """The cells that are not missing, as text, indexed by their positions in the column."""
    cells = column.astype(object).reset_index(drop=True).dropna()
    texts = cells.tolist() if infer_dtype(cells) == "string" else map(str, cells)
    stripped = pd.Series(list(map(str.strip, texts)), cells.index, object, column.name)
    return stripped[~stripped.isin(MISSING)]


def in_their_rows(values: Column, column: Column) -> Column:
    """Put what was read from `present_cells(column)` back into the column's rows."""
    if values.dtype.kind == "i" and len(values) < len(column):
        values = values.astype("Int64")
    return values.reindex(range(len(column))).set_axis(column.index)


def one_a_line(cells: Column) -> str:
    """The cells as one text, which a pattern searches far faster than it does each cell."""
    return "\n" + "\n".join(cells.tolist()) + "\n"


def about_first(cells: Column, problem: str) -> str:
    """The message that the first of these cells has this problem."""
    holder = f"the column {cells.name!r}" if cells.name else "the condition"
    return f"{holder} holds {shown(str(cells.iloc[0]))}, which {problem}"


def refuse_any(cells: Column, problem: str) -> None:
    if len(cells):
        raise UnclearCellError(about_first(cells, problem))


def read_numbers(column: Column) -> Column:
    """The column's numbers, or an error that shows the cell which is none."""
    if column.dtype.kind in "iuf":
        return column
    return in_their_rows(parse_numbers(present_cells(column)), column)


def parse_numbers(cells: Column) -> Column:
    """The numbers of cells that are all present. They are integers if all are written so."""
    if not _are_plain(cells):
        cells = _without_grouping(cells)
    elif _may_have_thousands(cells.tolist()):
        refuse_any(cells[cells.str.contains(".", regex=False).astype(bool)], _TWO_READINGS)
    try:
        return cells.astype(np.int64)
    except (ValueError, OverflowError):
        return cells.astype(float)


def _are_plain(cells: Column) -> bool:
    text = one_a_line(cells)
    has_line_breaks = text.count("\n") > len(cells) + 1
    return not has_line_breaks and bool(re.fullmatch(rf"\n(?:{_PLAIN}\n)*+", text))


def _without_grouping(cells: Column) -> Column:
    """The whole column says whether a comma or a point begins the decimals."""
    plain = cells.str.replace(_GROUPING_SPACE, "", regex=True).str.replace("−", "-")
    fits_point = plain.str.fullmatch(_WITH_POINT).astype(bool)
    fits_comma = plain.str.fullmatch(_WITH_COMMA).astype(bool)
    refuse_any(cells[~(fits_point | fits_comma)], "is not a number")
    if not fits_point.all():
        refuse_any(cells[~fits_comma], "has a decimal point, among numbers with decimal commas")
        return plain.str.replace(".", "").str.replace(",", ".")
    if fits_comma.all():
        refuse_any(cells[plain.str.contains(",").astype(bool)], _TWO_READINGS)
    return plain.str.replace(",", "")
