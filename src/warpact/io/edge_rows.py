"""Tables with all of their rows and columns, for those who read more than a network from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.conditions import Condition
from warpact.io.edges import RowChooser
from warpact.io.headings import heads_a_change
from warpact.io.names import tidy
from warpact.io.options import BLANKS, ParsingOptions, ReadingOptions
from warpact.io.parsing import is_path, parse
from warpact.io.reading import named_in_errors, read_rows
from warpact.io.table import ParsedTable
from warpact.io.times import CLOCK, is_date
from warpact.io.values import Column, is_filled
from warpact.network import Integers, Network
from warpact.support.errors import WarpactError


@dataclass(frozen=True)
class PlainTable:
    name: str  # For messages.
    columns: pd.DataFrame  # By title, as written. An empty cell is missing.
    _table: ParsedTable
    _rows: Integers  # For each of our rows, its position in `_table`.

    @property
    def has_header(self) -> bool:
        return bool(self._table.headings)

    def title(self, name: str | int) -> str:
        """The title of the column that a user names by its heading, or by its number from 1."""
        number = self._table.column_number(name)
        title = self._table.titles[number]
        if number in (self._table.ends or ()):
            raise WarpactError(f"the column {title!r} is an end of the edges")
        if title not in self.columns:
            raise WarpactError(f"the column {title!r} is empty")
        return title

    def place(self, row: int) -> str:
        """Where a row stands in its file, such as "line 12"."""
        return self._table.place(self._table.cells.index[self._rows[row]])


@dataclass(frozen=True)
class EdgeRows(PlainTable):
    """A network, the two nodes that each row joins, and the columns other than those ends."""

    network: Network
    pairs: Integers
    dates: str | None  # The option of that name.

    @property
    def lists_spells(self) -> bool:
        """Whether the format itself says that the columns `start` and `end` bound spells."""
        return self._table.lists_spells

    @property
    def unread_times(self) -> str:
        """What has times in the file, other than its edges: "its nodes", say. It may be empty."""
        return self._table.unread_times

    def meets(self, condition: str) -> NDArray[np.bool_]:
        """For each row, whether it meets a condition such as "increment=-1"."""
        parsed = Condition.parse(condition)
        column = RowChooser(self._table, self.dates).column(parsed.column, self._rows)
        return parsed.holds(column, self.dates).to_numpy(bool, na_value=False)


def read_edge_rows(
    source: Any,
    options: ReadingOptions,
    not_ends: Sequence[str | int] = (),
    keeps_loops: bool = False,
) -> EdgeRows:
    """Read a file, a pandas table or a graph, and log what was dropped.

    `not_ends` are the columns that the user has named for another purpose, such as the time.
    They are among the result's columns even if they are empty. With `keeps_loops`, the rows of
    self-loops follow the others: they are no edges, but they show that a node was there.
    """
    parsing = ParsingOptions.extending(
        options, keeps_columns=True, keeps_spelling=True, keeps_times=True, not_ends=not_ends
    )
    found = read_rows(source, parsing)
    table = found.table
    found.notices.log(found.network)

    numbers = {*table.other_columns, *table.not_ends}
    if table.lists_spells:
        numbers |= {table.column_number("start"), table.column_number("end")}
    written = {table.titles[number]: table.written(number) for number in sorted(numbers)}
    if table.separator == BLANKS:
        _give_dates_their_clocks(written)
    rows = found.rows
    pairs = found.network.edges
    if keeps_loops:
        rows = np.concatenate([rows, found.loop_rows])
        pairs = np.concatenate([pairs, np.column_stack([found.loop_nodes, found.loop_nodes])])
    columns = pd.DataFrame(written, table.cells.index).iloc[rows].reset_index(drop=True)
    return EdgeRows(found.notices.name, columns, table, rows, found.network, pairs, options.dates)


def _give_dates_their_clocks(columns: dict[str, Column]) -> None:
    """Under the header `date time`, spaces part 2021-11-20 from 14:05. The date gets both."""
    for (title, days), (_, clocks) in pairwise(list(columns.items())):
        first_day = str(days.iloc[0])
        if is_date(first_day) and ":" not in first_day and re.fullmatch(CLOCK, str(clocks.iloc[0])):
            columns[title] = (days + " " + clocks).fillna(days)


def read_plain_table(source: Any, options: ReadingOptions) -> PlainTable:
    """Read a table whose rows need not be edges. The cells of a file stay text."""
    if not is_path(source) and not isinstance(source, pd.DataFrame):
        raise WarpactError(f"expected a file or a pandas table, not {source!r:.60}")
    parsing = ParsingOptions.extending(
        options, layout="edges", keeps_columns=True, keeps_spelling=True
    )
    with named_in_errors(source) as name:
        table = parse(source, parsing)
    if options.header is None and not table.headings:
        table = _with_header_of_changes(table)
    columns = {}
    for number, title in enumerate(table.titles):
        cells = table.written(number)
        if is_filled(cells):
            columns[title] = _as_text(cells) if is_path(source) else cells
    rows = np.arange(len(table.cells))
    frame = pd.DataFrame(columns, table.cells.index).reset_index(drop=True)
    return PlainTable(name, frame, table, rows)


def _with_header_of_changes(table: ParsedTable) -> ParsedTable:
    """`old,new` could be an edge, but above a table of changes it is the header."""
    first_row = [str(cell).strip() for cell in table.cells.iloc[0]]
    if sum(map(heads_a_change, first_row)) < 2:
        return table
    return replace(table, cells=table.cells[1:], headings=first_row)


def _as_text(cells: Column) -> Column:
    texts = cells.astype(object).map(lambda cell: tidy(str(cell)), na_action="ignore")
    return texts.astype(object).mask(texts == "")
