"""The questions that keep a table from being misread without a word.

Each function raises an error that names the option which settles its doubt, or else does nothing.
"""

import re
import shlex
from collections.abc import Collection
from math import comb

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.column_sample import FIRST_ROWS, ColumnSample, are_numbers, comparable
from warpact.io.headings import (
    are_one_kind,
    are_two_kinds,
    are_two_roles,
    heading,
    heads_times,
    labels_a_row,
    twins,
)
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.table import ParsedTable
from warpact.io.values import Column, is_number, strength
from warpact.network import Integers, without_self_edges
from warpact.network.numbering import Numbered
from warpact.support.text import counted

NEARLY_ALL = 0.9  # A table with this share of all pairs seems to list them whether tied or not.
BEYOND_CHANCE = 5  # What is expected so often fails to happen at all in under 1% of tables.
_LONG_ID = re.compile(r"[1-9][0-9]{18,99}")
_ZERO = re.compile(r"\s*(-?0+([.,]0*)?(e.0+)?|false|no)\s*", re.IGNORECASE)


def _first_row(table: ParsedTable) -> list[int | str]:
    return [comparable(cell) for cell in table.cells.iloc[0].tolist()]


def ask_about_a_line_of_counts(table: ParsedTable) -> None:
    """A first line of n and m, or of n, n and m as in Matrix Market, would become an edge."""
    cells = [cell for cell in _first_row(table) if cell != ""]
    counts = [cell for cell in cells if isinstance(cell, int)]
    if counts != cells or not 2 <= len(counts) <= 4:
        return
    n = counts[0]
    m = counts[2] if len(counts) > 2 and counts[1] == n else counts[1]
    rows_below = len(table.cells) - 1
    # In a tiny network, the first edge may happen to look the same.
    is_beyond_chance = m > 4 or len(counts) != table.cells.shape[1]
    lists_edges = rows_below in (m, 2 * m) and is_beyond_chance
    is_metis = False
    if rows_below == n > 3:
        neighbours = (table.cells[1:] != "").sum().sum()
        is_metis = neighbours >= 2 * m >= n - 1
    if not lists_edges and not is_metis:
        return
    sources, targets = (ColumnSample(table.cells[end][1:], is_whole=True) for end in (0, 1))
    if len(sources.values | targets.values) > n:
        return
    advice = "If edges follow, pass --header to skip it. If it is an edge, pass --no-header"
    if is_metis:
        advice = f"If it is METIS, with each node's neighbours below, pass --layout metis. {advice}"
    raise table.question(f"{table.place(0)} may hold the numbers of nodes and edges", advice)


def ask_about_an_unknown_header(table: ParsedTable, ends: tuple[int, int]) -> None:
    """A header in words that we do not know, or in pandas' numbers, would become an edge."""
    if len(table.cells) < 2:
        return
    first_row = _first_row(table)
    if first_row[:2] == [0, 1]:
        is_doubtful = _may_be_pandas_header(table, first_row, ends)
    else:
        is_doubtful = _may_be_a_header_in_words(table, first_row, ends)
    if is_doubtful:
        doubt = f"{table.place(0)} may be a header, or an edge unlike all others"
        raise table.question(doubt, "Say which with --header or --no-header")


def _may_be_pandas_header(
    table: ParsedTable, first_row: list[int | str], ends: tuple[int, int]
) -> bool:
    """pandas heads columns without names 0, 1 and so on."""
    words = [cell for cell in first_row if str(cell).isidentifier()]
    if any(word not in table.cells[1:FIRST_ROWS].to_numpy(object) for word in words):
        return True  # `0,1,count`
    if table.separator == BLANKS and ColumnSample(table.cells[0][1:FIRST_ROWS]).is_numeric:
        return False  # We write such lists ourselves.
    counts_on = first_row[2:3] == [2]  # In `0,1,2`, a node 1 is no sign of an edge.
    return not _recurs(table, ends[:1] if counts_on else ends, ends)


def _may_be_a_header_in_words(
    table: ParsedTable, first_row: list[int | str], ends: tuple[int, int]
) -> bool:
    """`giver,taker` recur nowhere. That is no surprise for n7 and n8, if other names are alike."""
    if are_numbers(first_row[end] for end in ends):
        return False
    columns = [table.cells[end].to_numpy()[:FIRST_ROWS] for end in ends]
    first_shapes = {_shape(column[0]) for column in columns}
    has_the_usual_shape = any(
        _shape(cell) in first_shapes for column in columns for cell in column[1:]
    )
    if has_the_usual_shape and not twins(first_row):
        return False
    return not _recurs(table, ends, ends)


def _shape(cell: object) -> str:
    """n7 and n81 both have the shape n0."""
    return re.sub(r"\d+", "0", str(cell).strip())


def _recurs(table: ParsedTable, columns: Collection[int], ends: tuple[int, int]) -> bool:
    """Whether a first cell of these columns is an end of a later edge."""
    spellings = []
    for column in columns:
        cell = table.cells.iat[0, column]
        spellings += [cell, comparable(cell), str(comparable(cell))]
    return any(table.cells[end][1:].isin(spellings).any() for end in ends)


def ask_about_two_kinds(table: ParsedTable, ends: tuple[int, int]) -> None:
    """User 1 and film 1 would become one node."""
    first_heading, second_heading = map(table.heading, ends)
    if are_one_kind(first_heading, second_heading):
        return
    if not are_numbers([comparable(table.cells.iat[0, ends[0]])]):
        return
    left, right = (ColumnSample(table.cells[end], is_whole=True) for end in ends)
    if not left.is_numeric or left.values.isdisjoint(right.values):
        return
    is_doubtful = (
        are_two_kinds(first_heading, second_heading)
        or _each_counts_its_own_nodes(left, right)
        or not (are_two_roles(first_heading, second_heading) or _rows_show_one_kind(left, right))
    )
    if is_doubtful:
        raise table.question(
            f"{first_heading!r} and {second_heading!r} seem to be two kinds of node with equal ids",
            "If so, pass --bipartite. If not, pass --no-bipartite",
        )


def _each_counts_its_own_nodes(left: ColumnSample, right: ColumnSample) -> bool:
    """Both run from 0 or 1 without a gap; and they stop far apart, or pair an id with itself."""
    if not any(_has_no_gap(left, first) and _has_no_gap(right, first) for first in (0, 1)):
        return False
    unshared = len(left.distinct ^ right.distinct)
    all_ids = len(left.distinct | right.distinct)
    return unshared > max(1, all_ids / 10) or bool((left.cells == right.cells).any())


def _has_no_gap(ids: ColumnSample, first: int) -> bool:
    return ids.distinct.issuperset(range(first, first + len(ids.distinct)))


def _rows_show_one_kind(left: ColumnSample, right: ColumnSample) -> bool:
    """Whether the pairs have a pattern that the ids of two kinds would hardly have by chance."""
    ids = left.distinct | right.distinct
    long_ids = {id_ for id_ in ids if not isinstance(id_, int)}
    if not all(_LONG_ID.fullmatch(str(id_)) for id_ in long_ids):
        return False
    if long_ids:  # Only Python's own integers can hold them.
        sources, targets = (np.fromiter(map(int, end.cells), object) for end in (left, right))
    else:
        sources, targets = (end.cells.astype(np.int64) for end in (left, right))
    pairs = pd.DataFrame({"source": sources, "target": targets}, dtype=sources.dtype)
    pairs = pairs.drop_duplicates()
    return any(shows_one_kind(pairs) for shows_one_kind in _SIGNS_OF_ONE_KIND)


def _lists_the_lower_id_first(pairs: pd.DataFrame) -> bool:
    """Programs often write an undirected edge so, or else always the other way round."""
    directions = np.sign(pairs["source"] - pairs["target"])
    return len(pairs) >= BEYOND_CHANCE and abs(directions.sum()) == len(pairs)


def _never_pairs_an_id_with_itself(pairs: pd.DataFrame) -> bool:
    """Director 7 would sit on board 7 now and then."""
    if (pairs["source"] == pairs["target"]).any():
        return False
    meetings = pairs["source"].value_counts() * pairs["target"].value_counts()
    expected = meetings.sum() / len(pairs)
    return bool(expected >= BEYOND_CHANCE)


def _shares_scattered_ids(pairs: pd.DataFrame) -> bool:
    """Two kinds with ids such as 10,482 and 73,109 would have few in common."""
    sources = pd.unique(pairs["source"])
    targets = pd.unique(pairs["target"])
    lowest = max(sources.min(), targets.min())
    highest = min(sources.max(), targets.max())
    sources_within = np.count_nonzero((sources >= lowest) & (sources <= highest))
    targets_within = np.count_nonzero((targets >= lowest) & (targets <= highest))
    expected = sources_within * targets_within / (highest - lowest + 1)
    shared = np.count_nonzero(pd.Index(sources).isin(targets))
    return bool(shared >= BEYOND_CHANCE * max(expected, 1))


_SIGNS_OF_ONE_KIND = [
    _lists_the_lower_id_first,
    _never_pairs_an_id_with_itself,
    _shares_scattered_ids,
]


def ask_about_zeros(
    table: ParsedTable, edges: Numbered, rows: Integers, tested: set[int], options: ParsingOptions
) -> None:
    """A 0 may mean that there is no tie. `tested` are the columns of the user's conditions."""
    zeros_by_column = {column: _is_zero(table.cells[column]) for column in _strength_columns(table)}
    zeros_by_column = {column: zeros for column, zeros in zeros_by_column.items() if zeros.any()}
    if not tested.isdisjoint(zeros_by_column):
        return  # The user has dealt with them.
    for column, zeros in zeros_by_column.items():
        title = table.titles[column]
        cells = table.cells[column].iloc[rows]
        count = int(zeros[rows].sum())
        if not 0 < count < len(rows):
            continue
        may_be_asked = count > 1 and not options.layout
        if may_be_asked and (_is_yes_or_no(table, cells, count) or _has_all_pairs(edges)):
            zero = str(cells[zeros[rows]].iloc[0]).strip()
            test = f"{title.removeprefix('column ')}!={0 if is_number(zero) else zero}"
            raise table.question(
                f"in {count:,} rows {title!r} is {zero}, which may mean that there is no tie",
                f"If so, pass --where {shlex.quote(test)}. "
                "If every row is an edge, pass --layout edges",
            )
        if heading(title) == "weight":
            table.remarks.append(f"kept {counted(count, 'row')} of weight 0")


def _strength_columns(table: ParsedTable) -> list[int]:
    """The columns that may say how strong a tie is. Row names, times and layers do not."""
    taken = {*(table.ends or ()), *table.not_ends}
    others = [column for column in table.cells if column not in taken]
    if not table.headings:
        return others
    titles = table.titles
    headed = [column for column in others if table.heading(column)]
    return [
        column
        for column in headed
        if not labels_a_row(titles[column]) and not heads_times(titles[column])
    ]


def _is_zero(column: Column) -> NDArray[np.bool_]:
    if column.dtype.kind in "iufb":
        return (column == 0).to_numpy(bool, na_value=False)
    first_strengths = [strength(str(cell).strip()) for cell in column[:100].tolist()]
    if np.isnan(first_strengths).mean() > 0.5:  # The column holds words.
        return np.zeros(len(column), bool)
    cells = column.astype(str)
    spellings = [cell for cell in cells.dropna().unique() if _ZERO.fullmatch(cell)]
    return cells.isin(spellings).to_numpy()


def _is_yes_or_no(table: ParsedTable, cells: Column, zeros: int) -> bool:
    """The only other column holds 0 or 1, and at least a quarter of the rows have 0."""
    if table.cells.shape[1] != 3 or 4 * zeros < len(cells):
        return False
    return {strength(str(cell).strip()) for cell in pd.unique(cells)} == {0, 1}


def _has_all_pairs(edges: Numbered) -> bool:
    """Whether nearly all pairs are listed: between the two sides, or else within each component."""
    is_source, is_target = (np.bincount(end, minlength=edges.n) > 0 for end in edges.pairs.T)
    has_two_sides = not (is_source & is_target).any()
    if not has_two_sides and _is_plainly_sparse(edges):
        return False
    network = without_self_edges(edges.n, edges.pairs).simple().compact
    if network.m < 5:  # So few pairs say nothing.
        return False
    if has_two_sides:
        sources = int(is_source.sum())
        targets = int(is_target.sum())
        return min(sources, targets) > 1 and network.m >= NEARLY_ALL * sources * targets
    sizes = np.bincount(network.components)
    pairs_within = np.sum(sizes * (sizes - 1) / 2)
    return bool(sizes.max() > 3 and network.m >= NEARLY_ALL * pairs_within)


def _is_plainly_sparse(edges: Numbered) -> bool:
    """Whether the nodes within three steps of one node make far more pairs than there are rows.

    This spares most networks the search for their components, which takes as long as parsing.
    """
    sources, targets = edges.pairs.T
    is_reached = np.zeros(edges.n, bool)
    is_reached[sources[0]] = True
    for _ in range(3):
        is_near = is_reached[sources] | is_reached[targets]
        is_reached[edges.pairs[is_near]] = True
    return NEARLY_ALL * comb(int(is_reached.sum()), 2) > len(edges.pairs)
