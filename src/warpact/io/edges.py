"""From a table to its edges: which rows are kept, and which two nodes each one joins."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from warpact.io.conditions import ComparedColumn, Condition
from warpact.io.doubts import ask_about_zeros
from warpact.io.ends import find_ends
from warpact.io.nodes import EndNames, end_names, number_the_nodes
from warpact.io.options import ParsingOptions
from warpact.io.table import ParsedTable
from warpact.network import Integers
from warpact.network.numbering import Numbered
from warpact.support.errors import WarpactError
from warpact.support.text import counted


def edges_of(table: ParsedTable, options: ParsingOptions) -> tuple[Numbered, Integers]:
    """The edges as they are listed, self-edges included, and the position of each one's row."""
    find_ends(table, options)
    if table.guessed_header_line:
        table.remarks.append(f"took line {table.guessed_header_line} as a header")
    chooser = RowChooser(table, options.dates)
    rows = np.arange(len(table.cells), dtype=np.int32)
    if not table.nodes:
        rows = _rows_with_a_name(table, chooser.ends, rows)
    if not len(rows) and not table.is_graph:
        raise WarpactError("it holds no edges")
    conditions = list(map(Condition.parse, options.conditions))
    if conditions:
        rows = chooser.rows_that_meet(conditions, rows)

    if table.nodes:
        edges = table.notes.with_kinds(table.nodes)
        return (_only_these_rows(edges, rows) if conditions else edges), rows
    edges = number_the_nodes(table, chooser.ends, rows, options)
    tested = {table.column_number(condition.column) for condition in conditions}
    ask_about_zeros(table, edges, rows, tested, options)
    return edges, rows


def _rows_with_a_name(table: ParsedTable, ends: EndNames, rows: Integers) -> Integers:
    """A row that names neither end, such as one of totals, is no edge."""
    if ends.names is None or table.notes.names_are_encoded or "" not in ends.names:
        return rows
    has_a_name = (ends.names != "")[ends.ids].any(axis=1)
    table.note_skipped(int(np.count_nonzero(~has_a_name)), "nameless row")
    return rows[has_a_name]


def _only_these_rows(edges: Numbered, rows: Integers) -> Numbered:
    """The nodes of these rows are numbered anew. If they had no names, their old numbers are."""
    kept, ends = np.unique(edges.pairs[rows].ravel(), return_inverse=True)
    names = kept if edges.names is None else edges.names[kept]
    kinds = None if edges.kinds is None else edges.kinds[kept]
    return Numbered(len(kept), ends.reshape(-1, 2), names, kinds)


@dataclass(frozen=True)
class RowChooser:
    """Tests conditions on a table whose ends are known."""

    table: ParsedTable
    dates: str | None  # The option of that name.

    @cached_property
    def ends(self) -> EndNames:
        nodes = self.table.nodes
        return EndNames(nodes.pairs, nodes.names) if nodes else end_names(self.table)

    def rows_that_meet(self, conditions: list[Condition], rows: Integers) -> Integers:
        """Each condition sees only the rows that those before it have kept."""
        listed = len(rows)
        for condition in conditions:
            column = self.column(condition.column, rows)
            met = condition.holds(column, self.dates)
            missing = int(met.isna().sum())
            if missing:
                left_out = counted(missing, "row")
                self.table.remarks.append(f"left out {left_out} with no {column.typed.name}")
            rows = rows[met.to_numpy(bool, na_value=False)]
            if not len(rows):
                quoted = [repr(str(each)) for each in conditions]
                raise WarpactError(f"no row meets {' and '.join(quoted)}")
        self.table.remarks.append(f"kept {len(rows):,} of {counted(listed, 'row')}")
        return rows

    def column(self, name: str, rows: Integers) -> ComparedColumn:
        """These rows of the column that a condition names."""
        table = self.table
        number = table.column_number(name)
        ends = table.ends or ()
        if number not in ends:
            typed = table.typed(number, self.dates).iloc[rows]
            return ComparedColumn(typed, table.cells[number].iloc[rows], table.heading(number))
        ids = self.ends.ids[rows, ends.index(number)]
        names = ids if self.ends.names is None else self.ends.names[ids]
        cells = pd.Series(names, name=table.titles[number])
        if cells.dtype.kind == "O" and not table.nodes and not table.notes.names_are_encoded:
            cells = cells.mask(cells == "")
        return ComparedColumn(cells, cells, table.heading(number), holds_names=True)
