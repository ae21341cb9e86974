"""Which two columns hold the ends of the edges. Where a table does not show that, we ask."""

import re
from collections.abc import Iterable
from itertools import combinations
from operator import ne
from typing import Any

import numpy as np
import pandas as pd

from warpact.io.headings import (
    are_two_kinds,
    headed_ends,
    heading,
    is_attribute,
    named_ends,
    twins,
)
from warpact.io.names import as_name, whole_number
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.table import IF_LIST, NAME_THE_ENDS, QUOTES, Table, column_number
from warpact.io.values import MISSING, is_number
from warpact.support.errors import WarpactError

SAMPLE = 20_000  # rows from all over the table, since the first of a sorted one are not typical
MOST_COLUMNS = 30  # that are compared with each other
NO_EVIDENCE = "no columns are called source and target, and the rows leave the ends in doubt"
RIVAL = 0.75  # another pair of columns with this share of the first two's overlap raises doubt


def find_ends(table: Table, options: ParsingOptions) -> tuple[int, int]:
    table.not_ends = frozenset(_named_columns(table, options.not_ends))
    headings = ["" if i in table.not_ends else x for i, x in enumerate(table.headings)]
    free = [column for column in table.cells if column not in table.not_ends]
    is_unheaded = table.separator and not table.headings and options.header is None
    if options.columns and not table.nodes:
        first, second = (column_number(name, table.titles) for name in options.columns)
        if first == second:
            raise WarpactError("the two ends of an edge cannot be the same column")
        if (
            table.headings
            and options.bipartite is None
            and are_two_kinds(table.heading(first), table.heading(second))
            and _are_numbers(_plain(table.cells[first][:1000]))
        ):
            _refuse_two_kinds(table, first, second)
    elif table.ends:
        return table.ends
    elif named_ends(headings) and (ends := headed_ends(headings)):
        first, second = ends
    elif table.not_ends and len(free) == 2:
        first, second = free
        if (
            table.headings
            and options.bipartite is None
            and _are_numbers(_plain(table.cells[first][:1000]))
        ):
            _refuse_two_kinds(table, first, second)
    else:
        if is_unheaded and not options.layout:
            _refuse_counts(table)
        is_plain = table.cells.shape[1] == 2 and not table.headings
        first, second = (0, 1) if is_plain else _by_the_rows(table, options)
    # Between spaces an empty cell cannot be seen, and would shift the ends.
    may_shift = table.separator == BLANKS and max(first, second) > 1 and not options.columns
    if may_shift and (gaps := table.cells.iloc[:, -1] == "").any():
        raise table.fault(gaps.idxmax(), f"lacks a cell. If that is its last, {NAME_THE_ENDS}")
    if is_unheaded:
        _refuse_header(table, [first, second])
    return first, second


def _named_columns(table: Table, names: Iterable[str | int]) -> Iterable[int]:
    """Without a header, a column gets the title `weight` only once the ends are known."""
    for name in names:
        if table.headings or name != "weight":
            yield table.column_number(name)


def _plain(cells: Any) -> list[Any]:
    """With 7, 7.0 and "7" all as 7, and any other cell as text."""
    if cells.dtype == np.int64:
        return cells.tolist()
    if cells.dtype == float and not np.isnan(cells).any():
        return [int(x) if x.is_integer() else str(x) for x in cells.tolist()]
    texts = (str(as_name(cell)) for cell in cells.tolist())
    return [text if (whole := whole_number(text)) is None else whole for text in texts]


def _are_numbers(cells: Iterable[Any]) -> bool:
    return all(isinstance(x, int) or x in MISSING or is_number(x) for x in cells)


def _counts_rows(cells: list[Any]) -> bool:
    first = cells[:1000]  # the rest of a sample skips rows
    return isinstance(first[0], int) and first == [*range(first[0], first[0] + len(first))]


def _by_the_rows(table: Table, options: ParsingOptions) -> tuple[int, int]:
    size = len(table.cells)
    titles = ["" if i in table.not_ends else x for i, x in enumerate(table.headings)]
    rows = np.union1d(np.arange(min(size, 1000)), np.arange(0, size, size // SAMPLE + 1))
    sample = [_plain(column) for _, column in table.cells.iloc[rows, :MOST_COLUMNS].items()]
    # In an adjacency list each row begins with another node, which later cells name too.
    nodes, later = set(sample[0]), set().union(*sample[1:]) - {""}
    has_row_names = len(sample) > 2 and len(nodes) == len(rows) and not options.layout
    may_be_list = has_row_names and len(later & nodes) > 0.8 * len(later | nodes)
    doubt = "" if titles else _unevenness(table, sample, has_row_names)
    ends = headed_ends(titles)
    if not ends and _counts_rows(sample[0]):  # whatever its heading, it is no third node
        ends = headed_ends(["", *titles[1:]])
    unsuited = {
        i for i, title in enumerate(titles) if not heading(title) or is_attribute(title)
    } | table.not_ends
    columns = [i for i, cells in enumerate(sample) if i not in unsuited and set(cells) != {""}]
    if may_be_list and titles and titles[0] and (ends or [*columns, 1])[0] == 1:
        ends, columns = None, []  # under `id, friend1, friend2`, the first may be an end of both
    if ends:
        return ends
    if doubt or len(columns) < 2 or not _are_plainly_first([sample[i] for i in columns], options):
        if_list = f"{IF_LIST}{' --header' * bool(titles)}. If not,"
        advice = f"{if_list if may_be_list or doubt else 'Please'} {NAME_THE_ENDS}"
        raise table.question(doubt or NO_EVIDENCE, advice)
    first, second = columns[:2]
    if titles and options.bipartite is None and _are_numbers(set(sample[first])):
        _refuse_two_kinds(table, first, second)
    return first, second


def _unevenness(table: Table, sample: list[list[Any]], has_row_names: bool) -> str:
    """Rows may differ only by a weight, or by words after ends that are numbers."""
    extras = table.cells.iloc[:, 2:]
    extras = extras.loc[:, (extras == "").any() & (extras != "").any()]
    cells = set(_plain(pd.unique(extras.to_numpy().ravel()))) - {""}
    has_weights = extras.shape[1] == 1 and _are_numbers(cells)
    if not cells or (has_weights and not (has_row_names and all(type(x) is int for x in cells))):
        return ""
    if _are_numbers({*sample[0], *sample[1]}) and not any(_are_numbers([x]) for x in cells):
        return ""
    place = table.place((extras != "").any(axis=1).idxmax())
    return f"{place} has more cells than others; {QUOTES}"


def _are_plainly_first(columns: list[list[Any]], options: ParsingOptions) -> bool:
    """Whether the first two of these columns name the same nodes, and no others do."""
    values = [set(column) - {""} for column in columns]
    is_numeric = list(map(_are_numbers, values))

    def has_fractions(i: int) -> bool:
        return is_numeric[i] and any(re.search("[.,]", x) for x in values[i] if isinstance(x, str))

    def overlap(i: int, j: int) -> float:
        return len(values[i] & values[j]) / len(values[i] | values[j])

    def differ(i: int, j: int) -> bool:
        return 2 * sum(map(ne, columns[i], columns[j])) > len(columns[i])

    if has_fractions(0) or has_fractions(1) or (columns[2:] and not differ(0, 1)):
        return False
    others = [i for i in range(2, len(columns)) if not has_fractions(i)]
    nodes, own = values[0] | values[1], overlap(0, 1)
    like_ids = [i for i in others if len(values[i]) > 5]
    if not own and any(overlap(*pair) > 0.2 for pair in combinations(like_ids, 2)):
        return False  # the first two may be labels
    if not any(is_numeric[:2]):
        others = [i for i in others if not is_numeric[i]]
        if any(2 * len(values[i] & nodes) >= len(values[i]) for i in others):
            return False
    # Row numbers and layers share their small numbers with the ids of nodes by chance.
    is_unlike = 20 * len(values[0]) < len(values[1]) or ne(*map(_counts_rows, columns[:2]))
    if is_unlike and any(is_numeric[:2]) and (like_ids or others[1:]) and not options.bipartite:
        return False
    # Weights are often small whole numbers too, but few of the nodes are among them.
    rivals = [overlap(end, i) for end in (0, 1) for i in others]
    varied = [i for i in others if len(values[i]) >= np.clip(len(nodes) / 2, 3, 20)]
    rivals += [overlap(*pair) for pair in combinations(varied, 2) if differ(*pair)]
    return all(rival < (max(own, 0.5) if options.bipartite else RIVAL * own) for rival in rivals)


def _refuse_two_kinds(table: Table, first: int, second: int) -> None:
    """The headings name two kinds of node; or each column counts its own nodes, without gaps."""
    titles, sources, targets = table.headings, table.cells[first], table.cells[second]
    left, right = set(_plain(sources.unique())), set(_plain(targets.unique()))
    counts = any(all(x == {*range(i, len(x) + i)} for x in (left, right)) for i in (0, 1))
    is_odd = len(left ^ right) > max(1, len(left | right) / 10) or sources.eq(targets).any()
    if left & right and (are_two_kinds(titles[first], titles[second]) or (counts and is_odd)):
        raise table.question(
            f"{titles[first]!r} and {titles[second]!r} seem to be two kinds of node with equal ids",
            "If so, pass --bipartite. If not, pass --no-bipartite",
        )


def _refuse_counts(table: Table) -> None:
    """A first line of n and m, or of n, n and m, would become an edge."""
    counts, below = [x for x in _plain(table.cells.iloc[0]) if x != ""], table.cells[1:]
    if not (2 <= len(counts) <= 4 and all(isinstance(x, int) for x in counts)):
        return
    n, m = counts[0], counts[2 if counts[2:] and counts[0] == counts[1] else 1]
    # In a tiny network, the first edge may happen to look the same.
    lists_edges = len(below) in (m, 2 * m) and (m > 4 or len(counts) != below.shape[1])
    is_metis = len(below) == n > 3 and (below != "").sum().sum() >= 2 * m >= n - 1
    if (lists_edges or is_metis) and n >= len({*_plain(below[0]), *_plain(below[1])} - {""}):
        raise table.question(
            f"{table.place(0)} may hold the numbers of nodes and edges",
            "If it is METIS, with each node's neighbours below, pass --layout metis. " * is_metis
            + "If edges follow, pass --header to skip it. If it is an edge, pass --no-header",
        )


def _refuse_header(table: Table, ends: list[int]) -> None:
    """A header in words that we do not know would become an edge."""
    first, others = _plain(table.cells.iloc[0]), table.cells[1:1000]

    def recurs(columns: list[int]) -> bool:
        names = [x for i in columns for x in (first[i], str(first[i]), table.cells[i].iloc[0])]
        return any(table.cells[end][1:].isin(names).any() for end in ends)

    if first[:2] == [0, 1]:  # as pandas heads columns without names
        has_title = any(str(x).isidentifier() and x not in others.to_numpy(object) for x in first)
        may_be_ours = table.separator == BLANKS and _are_numbers(_plain(others[0]))
        counts_on = first[2:3] == [2]
        is_doubtful = has_title or not (may_be_ours or recurs(ends[:1] if counts_on else ends))
    else:  # names that recur nowhere are no surprise if they are like n7 and n8
        own, shapes = (
            {re.sub(r"\d+", "0", str(x).strip()) for x in rows[ends].to_numpy(object).flat}
            for rows in (table.cells[:1], others)
        )
        is_odd = not _are_numbers(first[end] for end in ends) and (twins(first) or not own & shapes)
        is_doubtful = bool(is_odd) and not recurs(ends)
    if len(others) and is_doubtful:
        doubt = f"{table.place(0)} may be a header, or an edge unlike all others"
        raise table.question(doubt, "Say which with --header or --no-header")
