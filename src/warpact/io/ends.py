"""Which two columns hold the ends of the edges. Where a table does not show that, we ask."""

import re
from itertools import combinations
from operator import eq, ne
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.names import whole_number
from warpact.io.options import BLANKS, Options
from warpact.io.table import Table, column_number
from warpact.io.values import MISSING, is_number, strength
from warpact.network.headings import (
    are_two_kinds,
    headed_ends,
    heading,
    is_attribute,
    named_ends,
    twins,
)
from warpact.support.errors import WarpactError

SAMPLE = 20_000  # rows from all over the table, since the first of a sorted one are not typical
MOST_COLUMNS = 30  # that are compared with each other
RIVAL = 0.75  # another pair of columns with this share of the first two's overlap raises doubt
NAME_THE_ENDS = "name the two ends of an edge, by heading or number, with --columns A,B"
IF_LIST = "If each row is a node and then its neighbours, pass --layout adjacency-list"


def find_ends(table: Table, options: Options) -> tuple[int, int]:
    if table.nodes:
        return 0, 1
    if options.columns:
        first, second = (column_number(name, table.titles) for name in options.columns)
        if first == second:
            raise WarpactError("the two ends of an edge cannot be the same column")
    elif table.ends or (table.cells.shape[1] == 2 and not table.headings):
        first, second = 0, 1
    elif named_ends(table.headings) and (ends := headed_ends(table.headings)):
        first, second = ends
    else:
        first, second = _by_the_rows(table, _Sample(table), options)
    if table.separator and not table.headings and options.header is None:
        _refuse_header(table, [first, second])
    return first, second


class _Sample:
    """Some rows of the first columns, with 7, 7.0 and "7" all as 7, and an empty cell as ""."""

    def __init__(self, table: Table) -> None:
        size = len(table.cells)
        rows = np.union1d(np.arange(min(size, 1000)), np.arange(0, size, size // SAMPLE + 1))
        self.columns = [
            column.tolist() if column.dtype == np.int64 else list(map(_plain, column.tolist()))
            for _, column in table.cells.iloc[rows, :MOST_COLUMNS].items()
        ]
        self.values = [set(column) - {""} for column in self.columns]
        others = [{x for x in values if isinstance(x, str)} - {*MISSING} for values in self.values]
        self.is_numeric = [all(map(is_number, texts)) for texts in others]
        self.has_fractions = [
            is_numeric and any("." in text or "," in text for text in texts)
            for is_numeric, texts in zip(self.is_numeric, others, strict=True)
        ]

    def overlap(self, first: int, second: int) -> float:
        a, b = self.values[first], self.values[second]
        return len(a & b) / max(len(a | b), 1)

    def within(self, column: int, names: set[Any]) -> float:
        """The share of a column's values that are among these names."""
        return len(self.values[column] & names) / max(len(self.values[column]), 1)

    def differ(self, first: int, second: int) -> bool:
        return bool(np.mean(list(map(ne, self.columns[first], self.columns[second]))) > 0.5)

    def counts_rows(self, column: int) -> bool:
        cells = self.columns[column][:1000]
        return isinstance(cells[0], int) and cells == list(range(cells[0], cells[0] + len(cells)))

    def may_list_neighbours(self) -> bool:
        """Each row begins with another node, and the later cells name those same nodes."""
        nodes, later = self.values[0], set().union(*self.values[1:])
        has_row_names = len(self.columns) > 2 and len(nodes) == len(self.columns[0])
        return has_row_names and len(later & nodes) > 0.8 * len(later | nodes)


def _plain(cell: Any) -> int | str:
    text = "" if pd.isna(cell) is True else str(cell).strip()
    return text if (whole := whole_number(text)) is None else whole


def _by_the_rows(table: Table, sample: _Sample, options: Options) -> tuple[int, int]:
    titles = [table.heading(i) for i in table.cells]
    ends = headed_ends(titles) or (
        headed_ends(["", *titles[1:]]) if sample.counts_rows(0) else None
    )
    if not ends and not options.layout:
        _refuse_matrix(table, has_labels=not sample.is_numeric[0])
    # Under the header `id, friend1, friend2`, the first column may be the other end of both.
    may_be_list = sample.may_list_neighbours() and not options.layout
    is_list = may_be_list and bool(heading(titles[0]))
    if ends and not (is_list and ends[0] == 1):
        return ends
    columns = [
        i
        for i, values in enumerate(sample.values)
        if values and (not table.headings or (heading(titles[i]) and not is_attribute(titles[i])))
    ]
    is_list = is_list and 0 not in columns
    if is_list or len(columns) < 2 or not _are_plainly_the_ends(sample, columns, options.bipartite):
        header = " --header" if table.headings else ""
        raise table.question(
            "it has no columns called source and target, and the rows leave the ends in doubt",
            f"{IF_LIST}{header}. If not, {NAME_THE_ENDS}"
            if may_be_list
            else f"Please {NAME_THE_ENDS}",
        )
    first, second = columns[:2]
    if table.headings and not options.bipartite and sample.is_numeric[first]:
        _refuse_two_kinds(table, sample, first, second)
    return first, second


def _are_plainly_the_ends(sample: _Sample, columns: list[int], bipartite: bool) -> bool:
    """Whether the first two of these columns name the same nodes, and no others do."""
    first, second, *others = columns
    if sample.has_fractions[first] or sample.has_fractions[second]:
        return False
    if others and not sample.differ(first, second):
        return False
    others = [i for i in others if not sample.has_fractions[i]]
    nodes, own = sample.values[first] | sample.values[second], sample.overlap(first, second)
    like_ids = [i for i in others if len(sample.values[i]) > 5]
    if not own and any(sample.overlap(*pair) > 0.2 for pair in combinations(like_ids, 2)):
        return False  # the first two may be labels

    if not sample.is_numeric[first] and not sample.is_numeric[second]:
        others = [i for i in others if not sample.is_numeric[i]]
        if any(sample.within(i, nodes) >= 0.5 for i in others):
            return False
    elif not bipartite and (like_ids or others[1:]):
        # Row numbers and layers share their small numbers with the ids of nodes by chance.
        is_layer = 20 * len(sample.values[first]) < len(sample.values[second])
        if is_layer or sample.counts_rows(first) != sample.counts_rows(second):
            return False

    # Weights are often small whole numbers too, but few of the nodes are among them.
    rivals = [sample.overlap(end, i) for end in (first, second) for i in others]
    varied = [i for i in others if len(sample.values[i]) >= np.clip(len(nodes) / 2, 3, 20)]
    rivals += [sample.overlap(*pair) for pair in combinations(varied, 2) if sample.differ(*pair)]
    return all(rival < (max(own, 0.5) if bipartite else RIVAL * own) for rival in rivals)


def _refuse_two_kinds(table: Table, sample: _Sample, first: int, second: int) -> None:
    """The headings name two kinds of node; or each column counts its own nodes, without gaps."""
    titles = table.heading(first), table.heading(second)
    left, right = (table.cells[end].drop_duplicates().map(_plain) for end in (first, second))
    sides = set(left), set(right)
    counts = all(side in ({*range(len(side))}, {*range(1, len(side) + 1)}) for side in sides)
    has_loops = any(map(eq, sample.columns[first], sample.columns[second]))
    is_lopsided = len(sides[0] ^ sides[1]) > max(1, len(sides[0] | sides[1]) / 10)
    shared = len(sides[0] & sides[1]) / max(min(map(len, sides)), 1)
    if are_two_kinds(*titles, shared) or (counts and (has_loops or is_lopsided)):
        raise table.question(
            f"{titles[0]!r} and {titles[1]!r} seem to be two kinds of node that share ids",
            "If so, pass --bipartite. If they are the same nodes, pass "
            f"--columns {first + 1},{second + 1}",
        )


def _refuse_matrix(table: Table, has_labels: bool) -> None:
    rows, width = len(table.cells), table.cells.shape[1] - has_labels
    start = int(rows == width + 1)  # the first row may number the columns
    block = table.cells.iloc[start : start + 200, int(has_labels) :][: 10**5 // max(width, 1) + 3]
    if min(block.shape) < 3:
        return
    values = np.array([[strength(str(_plain(x))) for x in row] for row in block.to_numpy()])
    if np.isnan(values).any():
        return
    is_square, corner = rows - start == width, values[:, : len(values)]
    is_adjacency = is_square and (not corner.diagonal().any() or np.array_equal(corner, corner.T))
    has_many_zeros = np.mean(values[:, :2] == 0) > 0.25 and np.mean(values == 0) > 0.4
    if is_adjacency or has_many_zeros or np.isin(values[1:], [0, 1]).all() or width > 50:
        raise table.question(
            f"it looks like an {'adjacency' if is_square else 'incidence'} matrix",
            f"If so, pass --layout matrix. If not, {NAME_THE_ENDS}",
        )


def _refuse_header(table: Table, ends: list[int]) -> None:
    """A header in words that we do not know would become an edge."""
    first, *others = table.cells.iloc[:1000].astype(str).map(str.strip).to_numpy().tolist()

    def recurs(columns: list[int]) -> bool:
        names = [form for i in columns for form in (first[i], _plain(first[i]))]
        return any(table.cells[end].iloc[1:].isin(names).any() for end in ends)

    if first[:2] == ["0", "1"]:  # as pandas heads columns without names
        below = {cell for row in others for cell in row}
        has_title = any(cell.isidentifier() and cell not in below for cell in first)
        may_be_ours = table.separator == BLANKS and all(is_number(row[0]) for row in others)
        counts_on = first[2:3] == ["2"]
        is_doubtful = has_title or not (may_be_ours or recurs(ends[:1] if counts_on else ends))
    else:  # names that recur nowhere are no surprise if they are like n7 and n8
        own, *shapes = ({re.sub(r"\d+", "0", row[end]) for end in ends} for row in [first, *others])
        are_numbers = all(is_number(first[end]) for end in ends)
        is_odd = not are_numbers and (twins(first) or not own & set().union(*shapes))
        is_doubtful = bool(is_odd) and not recurs(ends)
    if others and is_doubtful:
        raise table.question(
            f"{table.place(0)} may be a header, or an edge unlike all others",
            "Say which with --header or --no-header",
        )
