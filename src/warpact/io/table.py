"""What every format gives: a table with a row for each edge as it is listed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.headings import heading
from warpact.io.names import without_apostrophes
from warpact.io.notes import HEADING, Notes
from warpact.io.times import is_date, parse_dates
from warpact.io.values import (
    Column,
    in_their_rows,
    is_filled,
    is_number,
    one_a_line,
    parse_numbers,
    present_cells,
)
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError

NAME_THE_ENDS = "name the two ends of an edge, by heading or number, with --columns A,B"
QUOTES = "a name that holds the separator needs quotes"
IF_LIST = "If each row is a node and then its neighbours, pass --layout adjacency-list"
# As a number, 007 would lose its zeros, and a long hash its last digits.
_CODE = r"\n-?(0\d|\d{20}|9\d{18}\n)"
Attributes = Mapping[str, Any]  # for each title, an array; or a dict or a Series by row


@dataclass
class Table:
    cells: pd.DataFrame  # as written, since a name such as 007 or NA must not get a type
    headings: list[str]  # empty if there is no header
    place: Callable[[int], str]  # of a row, by its index, for messages
    ends: tuple[int, int] | None = None
    nodes: Numbered | None = None  # if the format lists them
    separator: str | None = None  # if it is delimited text
    notes: Notes = field(default_factory=Notes)
    directed: bool = False
    is_two_mode: bool = False
    is_graph: bool = False
    is_multigraph: bool = False
    lists_spells: bool = False
    not_ends: frozenset[int] = frozenset()
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if HEADING in self.headings:
            lines = self.cells.pop(self.headings.index(HEADING)).dropna().astype(str)
            self.notes = Notes(
                "".join(f"# {x}\n" for cell in lines if cell for x in cell.split("|"))
            )
            self.headings.remove(HEADING)
            self.cells.columns = pd.RangeIndex(self.cells.shape[1])

    @classmethod
    def of(cls, nodes: Numbered, attributes: Attributes, **fields: Any) -> "Table":
        """For a format that lists its nodes."""
        rows = pd.RangeIndex(len(nodes.pairs))
        check_table_size(len(rows) * len(attributes), sum(map(len, attributes.values())))
        ends = [pd.Series(end, copy=False) for end in nodes.pairs.T]
        columns = [*ends, *(by_row(values, len(rows)) for values in attributes.values())]
        cells = pd.DataFrame(dict(enumerate(columns)), rows, copy=False)
        headings = ["source", "target", *attributes]
        return cls(cells, headings, lambda row: f"edge {row + 1}", (0, 1), nodes, **fields)

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    @property
    def titles(self) -> list[str]:
        """A distinct name for each column. Without a header, numbers after the ends are weights."""
        titles: dict[str, None] = {}
        for i in self.cells:
            title = self.heading(i)
            if (
                not self.headings
                and self.ends
                and i == max(self.ends) + 1
                and i not in self.not_ends
            ):
                title = "weight" if is_number(str(self.cells[i].iloc[0]).strip()) else ""
            titles[title if title and title not in titles else f"column {i + 1}"] = None
        return list(titles) if self.nodes else without_apostrophes(list(titles))

    @property
    def other_columns(self) -> list[int]:
        """Those that are not ends, and not empty."""
        others = [column for column in self.cells if column not in (self.ends or ())]
        return [column for column in others if is_filled(self.cells[column])]

    def column_number(self, name: str | int) -> int:
        return column_number(name, self.titles)

    def written(self, number: int) -> Column:
        """A column under its title, with its empty cells missing."""
        column = self.cells[number].rename(self.titles[number])
        if column.dtype.kind != "O" or isinstance(column.dtype, pd.PeriodDtype):
            return column
        column = column.mask(column == "")
        if self.nodes:
            return column
        cells = without_apostrophes(column.tolist())
        return pd.Series(cells, column.index, name=column.name)

    def typed(self, number: int, dates: str | None) -> Column:
        """A column as numbers or dates, if all its cells are such and leave no doubt."""
        column = self.cells[number].rename(self.titles[number])
        if column.dtype.kind in "iufbMm":
            return column
        cells = present_cells(column)
        first = cells.iloc[0] if len(cells) else ""
        with suppress(WarpactError):
            if is_number(first) and not re.search(_CODE, one_a_line(cells)):
                return in_their_rows(parse_numbers(cells), column)
            if is_date(first):
                return in_their_rows(parse_dates(cells, dates), column)
        return self.written(number)

    def first_row_only(self) -> "Table":
        """All that the notices need. It lets go of the other cells and of the file's text."""
        return replace(self, cells=self.cells[:1].copy(), place=str)

    def fault(self, row: int, problem: str) -> WarpactError:
        cells = (self.separator or ", ").join(map(str, self.cells.loc[row, :9]))
        return WarpactError(f"{self.place(row)} ({cells.strip()[:60]!r}) {problem}")

    def question(self, doubt: str, advice: str) -> WarpactError:
        """An error that shows the first rows, under the numbers of their columns."""
        from tabulate import tabulate

        first = self.cells.iloc[:5, :10].astype(object)
        rows = [["header", *self.headings[:10]]] if self.headings else []
        rows += [[self.place(row), *cells] for row, *cells in first.itertuples()]
        texts = [[repr(str(cell)[:20])[1:-1] for cell in row] for row in rows]
        numbers = ["column", *map(str, first.columns + 1)]
        table = tabulate([numbers, *texts], tablefmt="plain", disable_numparse=True)
        return WarpactError(f"{doubt}.\n\n{table}\n\n{advice}")


def column_number(name: str | int, titles: Sequence[str]) -> int:
    """From 0. A column goes by its number from 1, or else by its heading."""
    if str(name).isdecimal() and 1 <= int(name) <= len(titles):
        return int(name) - 1
    for form in (str, heading):
        if form(name) and form(name) in (forms := list(map(form, titles))):
            return forms.index(form(name))
    listed = ", ".join(f"{i} ({title[:30]!r})" for i, title in enumerate(titles[:20], start=1))
    raise WarpactError(f"it has no column {name!r}; its columns are {listed}")


def by_row(values: Any, rows: int) -> Column:
    if isinstance(values, dict):
        values = pd.Series(np.fromiter(values.values(), object), np.fromiter(values, int), object)
    return pd.Series(values).reindex(range(rows))


def by_title(records: Iterable[Mapping[Any, Any]]) -> dict[str, dict[int, Any]]:
    """From the attributes of each row to the rows of each attribute."""
    attributes: dict[str, dict[int, Any]] = {}
    for row, record in enumerate(records):
        for title, value in record.items():
            attributes.setdefault(str(title), {})[row] = value
    return attributes


def check_table_size(cells: int, filled: int) -> None:
    """A small file with very uneven rows must not become a table that fills the memory."""
    if cells > max(10**7, 50 * filled):
        raise WarpactError(f"its rows are so uneven that they would fill {cells:,} cells")
