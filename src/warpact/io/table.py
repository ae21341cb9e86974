"""What every format gives: a table with a row for each edge as it is listed."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.headings import heading
from warpact.io.names import as_name, without_apostrophes
from warpact.io.notes import NOTES_HEADING, Notes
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
from warpact.support.text import counted

# The advice that several messages give.
NAME_THE_ENDS = "name the two ends of an edge, by heading or number, with --columns A,B"
QUOTES = "a name that holds the separator needs quotes"
IF_LIST = "If each row is a node and then its neighbours, pass --layout adjacency-list"

# As a number, 007 would lose its zeros, and a long hash its last digits.
_CODE = r"\n-?(0\d|\d{20}|9\d{18}\n)"

Attributes = Mapping[str, Any]  # For each title: an array, or else a dict or a Series by row.


@dataclass
class ParsedTable:
    # The columns are numbered from 0. Cells are as written, since 007 or NA may be a name.
    cells: pd.DataFrame
    headings: list[str]  # This is empty if there is no header.
    place: Callable[[int], str]  # From a row's index to such words as "line 12".
    separator: str | None = None  # Only delimited text has one.
    notes: Notes = field(default_factory=Notes)
    remarks: list[str] = field(default_factory=list)
    guessed_header_line: int | None = None  # That of a header which does not name the ends.

    # The columns of the ends, as the format says or as `ends.find_ends` finds them.
    ends: tuple[int, int] | None = None
    not_ends: frozenset[int] = frozenset()  # The user has named these for another purpose.
    nodes: Numbered | None = None  # A format that lists its nodes has numbered them already.

    directed: bool = False
    is_two_mode: bool = False  # The format says that the two ends are different kinds of node.
    lists_spells: bool = False  # The format says that `start` and `end` bound the edges' spells.
    unread_times: str = ""  # What else has times, if the edges have none: "its nodes", say.
    is_graph: bool = False  # It was a graph in memory, which may have no edges at all.
    is_multigraph: bool = False  # Its parallel edges are meant, and stay.

    @classmethod
    def of(cls, nodes: Numbered, attributes: Attributes, **details: Any) -> Self:
        """The table of a format that lists its nodes. `attributes` are those of the edges."""
        edge_count = len(nodes.pairs)
        check_table_size(edge_count * len(attributes), sum(map(len, attributes.values())))
        columns = [pd.Series(end, copy=False) for end in nodes.pairs.T]
        columns += [by_row(values, edge_count) for values in attributes.values()]
        cells = pd.DataFrame(dict(enumerate(columns)), pd.RangeIndex(edge_count), copy=False)
        headings = ["source", "target", *attributes]
        return cls(cells, headings, _edge_place, ends=(0, 1), nodes=nodes, **details)

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    @property
    def titles(self) -> list[str]:
        """A distinct name for each column."""
        titles: dict[str, None] = {}  # A dict keeps the order, and is quick to search.
        for column in range(self.cells.shape[1]):
            title = "weight" if self._is_unheaded_weight(column) else self.heading(column)
            if not title or title in titles:
                title = f"column {column + 1}"
            titles[title] = None
        return list(titles) if self.nodes else without_apostrophes(list(titles))

    def _is_unheaded_weight(self, column: int) -> bool:
        """Without a header, numbers just after the ends are weights."""
        if self.headings or not self.ends or column in self.not_ends:
            return False
        return column == max(self.ends) + 1 and is_number(str(self.cells.iat[0, column]).strip())

    def column_number(self, name: str | int) -> int:
        """From 0. A user names a column by its number from 1, its exact title or its heading."""
        titles = self.titles
        if str(name).isdecimal() and 1 <= int(name) <= len(titles):
            return int(name) - 1
        if str(name) in titles:
            return titles.index(str(name))
        headings = list(map(heading, titles))
        if heading(name) and heading(name) in headings:
            return headings.index(heading(name))
        listed = ", ".join(f"{i} ({title[:30]!r})" for i, title in enumerate(titles[:20], start=1))
        raise WarpactError(f"it has no column {name!r}; its columns are {listed}")

    @property
    def other_columns(self) -> list[int]:
        """Those that are not ends, and not empty."""
        others = [column for column in self.cells if column not in (self.ends or ())]
        return [column for column in others if is_filled(self.cells[column])]

    def written(self, number: int) -> Column:
        """A column under its title, with its empty cells missing."""
        column = self.cells[number].rename(self.titles[number])
        if column.dtype.kind != "O" or isinstance(column.dtype, pd.PeriodDtype):
            return column
        column = column.mask(column == "")
        if self.nodes:
            return column
        return pd.Series(without_apostrophes(column.tolist()), column.index, name=column.name)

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

    def note_skipped(self, count: int, noun: str) -> None:
        if count:
            self.remarks.append(f"skipped {counted(count, noun)}")

    def drop_empty_rows(self, renumber: bool) -> None:
        """A spreadsheet saves an empty row as a line of separators."""
        is_empty = self._is_row([""] * self.cells.shape[1])
        if is_empty.any():
            kept = self.cells[~is_empty]
            self.cells = kept.reset_index(drop=True) if renumber else kept

    def drop_repeated_headers(self) -> None:
        """Files that were joined repeat their header."""
        if not self.headings:
            return
        is_header = self._is_row(self.headings)
        if is_header.any():
            self.cells = self.cells[~is_header]
            self.note_skipped(int(is_header.sum()), "repeated header")

    def _is_row(self, texts: list[str]) -> NDArray[np.bool_]:
        """For each row, whether it has just these cells. Its first cell rules nearly all out."""
        first_column = self.cells[0]
        if self.separator and first_column.dtype.kind == "O":
            matches = first_column.to_numpy() == texts[0]
        elif self.separator:
            return np.zeros(len(first_column), bool)
        elif texts[0]:
            matches = first_column.eq(texts[0]).to_numpy(bool, na_value=False, copy=True)
        else:
            matches = first_column.isna().to_numpy(copy=True)
        if matches.any():
            candidates = self.cells[matches].to_numpy(object)
            matches[matches] = [[str(as_name(cell)) for cell in row] == texts for row in candidates]
        return matches

    def has_gephis_directed_type(self) -> bool:
        """Gephi's column Type says Directed or Undirected in every row."""
        if self.cells.shape[1] < 3 or not len(self.cells):
            return False
        first_row = self.cells.iloc[0].tolist()
        return any(str(cell).strip().lower() == "directed" for cell in first_row[2:])

    def take_notes_from_their_column(self) -> None:
        """Our CSV files keep their notes in a column, which is no attribute of the edges."""
        if NOTES_HEADING not in self.headings:
            return
        column = self.cells.pop(self.headings.index(NOTES_HEADING))
        self.notes = Notes.from_cells(column.dropna().astype(str))
        self.headings.remove(NOTES_HEADING)
        self.cells.columns = pd.RangeIndex(self.cells.shape[1])

    def fault(self, row: int, problem: str) -> WarpactError:
        """An error that shows the row with this index."""
        cells = (self.separator or ", ").join(map(str, self.cells.loc[row, :9]))
        return WarpactError(f"{self.place(row)} ({cells.strip()[:60]!r}) {problem}")

    def question(self, doubt: str, advice: str) -> WarpactError:
        """An error that shows the first rows, under the numbers of their columns."""
        from tabulate import tabulate

        corner = self.cells.iloc[:5, :10].astype(object)
        rows = [["column", *(corner.columns + 1)]]
        if self.headings:
            rows.append(["header", *self.headings[:10]])
        rows += [[self.place(row), *cells] for row, *cells in corner.itertuples()]
        texts = [[_escaped(str(cell)[:20]) for cell in row] for row in rows]
        shown = tabulate(texts, tablefmt="plain", disable_numparse=True)
        return WarpactError(f"{doubt}.\n\n{shown}\n\n{advice}")


def _edge_place(row: int) -> str:
    return f"edge {row + 1}"


def _escaped(text: str) -> str:
    """With a line break as \\n, and so for other control characters."""
    return repr(text)[1:-1]


def by_row(values: Any, row_count: int) -> Column:
    """One attribute as a column, which is missing in the rows that lack it."""
    if isinstance(values, dict):
        values = pd.Series(np.fromiter(values.values(), object), np.fromiter(values, int), object)
    return pd.Series(values).reindex(range(row_count))


def by_title(records: Iterable[Mapping[Any, Any]]) -> dict[str, dict[int, Any]]:
    """From the attributes of each row to the rows of each attribute."""
    attributes: dict[str, dict[int, Any]] = {}
    for row, record in enumerate(records):
        for title, value in record.items():
            attributes.setdefault(str(title), {})[row] = value
    return attributes


def check_table_size(cells: int, filled: int) -> None:
    """A small file with very uneven rows must not become a table that fills the memory."""
    is_large = cells > 10**7  # So many cells take 80 MB.
    if is_large and cells > 50 * filled:
        raise WarpactError(f"its rows are so uneven that they would fill {cells:,} cells")
