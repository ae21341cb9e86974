"""From a table to its edges: the two ends of each row, the rows that are kept, and the nodes."""

import re
import shlex
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.conditions import ComparedColumn, Condition
from warpact.io.ends import find_ends
from warpact.io.headings import heading, labels_a_row
from warpact.io.names import (
    SPREADSHEET_ERROR,
    as_name,
    as_word,
    likely_typos,
    percent_decoded,
    tidy,
    whole_number,
    without_apostrophes,
)
from warpact.io.notes import ENCODED
from warpact.io.options import BLANKS, ParsingOptions
from warpact.io.table import IF_LIST, Table, column_number
from warpact.io.values import Column, is_number, shown, strength
from warpact.network import Integers, without_self_edges
from warpact.network.numbering import Numbered, numbered, two_columns
from warpact.support.errors import WarpactError
from warpact.support.text import counted

Names = NDArray[Any] | None  # by id; None if the ids are the names


def edges_of(table: Table, options: ParsingOptions) -> tuple[Numbered, Integers]:
    """The edges as they are listed, self-edges included, and the row that each comes from."""
    table.ends = find_ends(table, options)
    nodes = table.nodes and table.notes.with_kinds(table.nodes)
    ids, names = (nodes.pairs, nodes.names) if nodes else _end_names(table)
    rows = np.arange(len(ids), dtype=np.int32)
    if names is not None and not nodes and ENCODED not in table.notes.text and "" in names:
        rows = rows[(names != "")[ids].any(axis=1)]
        if len(rows) < len(ids):
            table.remarks.append(f"skipped {counted(len(ids) - len(rows), 'nameless row')}")
    if not len(rows) and not table.is_graph:
        raise WarpactError("it holds no edges")
    conditions = list(map(Condition.parse, options.conditions))
    if conditions:
        rows = _chosen(table, conditions, rows, options)
    if len(rows) < len(ids):
        ids = ids[rows]
    if not nodes:
        nodes = _numbered(table, ids, names, rows, options)
        _check_zeros(table, nodes, rows, conditions, options)
    elif conditions:
        kept, pairs = np.unique(ids.ravel(), return_inverse=True)
        names, kinds = (None if x is None else x[kept] for x in (names, nodes.kinds))
        nodes = Numbered(len(kept), pairs.reshape(-1, 2), kept if names is None else names, kinds)
    return nodes, rows


def _end_names(table: Table) -> tuple[Integers, Names]:
    """An id for each end. Spellings of one name get one id."""
    columns = [table.cells[end] for end in table.ends or ()]
    if all(column.dtype.kind == "i" and not column.hasnans for column in columns):
        return np.column_stack([column.to_numpy(np.int64) for column in columns]), None
    cells = np.column_stack([column.to_numpy(object) for column in columns])
    codes, distinct = pd.factorize(cells.ravel())
    spellings = distinct.tolist() + [""] * int(codes.min() < 0)  # −1 is a missing cell
    if ENCODED in table.notes.text:
        names = [percent_decoded(str(cell)) for cell in spellings]
    else:
        names = list(map(tidy, map(str, spellings)) if table.separator else map(as_name, spellings))
        if table.headings[:2] == ["source", "target"]:
            names = without_apostrophes(names)
        elif table.separator == BLANKS and not table.headings and "%" in "".join(names):
            plain = list(map(percent_decoded, names))
            names = plain if list(map(as_word, plain)) == names else names
    if table.separator and names == spellings:
        return codes.reshape(-1, 2), distinct
    firsts: dict[Any, int] = {}
    keys = (str(name) if isinstance(name, int | float) else name for name in names)
    same = [firsts.setdefault(key, i) for i, key in enumerate(keys)]
    return np.array(same)[codes].reshape(-1, 2), np.fromiter(names, object)


def compared_column(table: Table, name: str, rows: Integers, dates: str | None) -> ComparedColumn:
    """These rows of the column that a condition names."""
    number = table.column_number(name)
    ends = table.ends or ()
    if number not in ends:
        written = table.written(number).iloc[rows]
        typed = table.typed(number, dates).iloc[rows]
        return ComparedColumn(written, typed, table.heading(number))
    ids, names = (table.nodes.pairs, table.nodes.names) if table.nodes else _end_names(table)
    side = ids[rows, ends.index(number)]
    cells = pd.Series(side if names is None else names[side], name=table.titles[number])
    if cells.dtype.kind == "O" and not table.nodes and ENCODED not in table.notes.text:
        cells = cells.mask(cells == "")
    return ComparedColumn(cells, cells, table.heading(number), holds_names=True)


def _chosen(
    table: Table, conditions: list[Condition], rows: Integers, options: ParsingOptions
) -> Integers:
    """Each condition sees only the rows that those before it have kept."""
    listed = len(rows)
    for condition in conditions:
        column = compared_column(table, condition.column, rows, options.dates)
        met = condition.holds(column, options.dates)
        if gaps := met.isna().sum():
            table.remarks.append(f"left out {counted(gaps, 'row')} with no {column.written.name}")
        if not len(rows := rows[met.to_numpy(bool, na_value=False)]):
            raise WarpactError(f"no row meets {' and '.join(repr(str(c)) for c in conditions)}")
    table.remarks.append(f"kept {len(rows):,} of {counted(listed, 'row')}")
    return rows


def _numbered(
    table: Table, ids: Integers, names: Names, rows: Integers, options: ParsingOptions
) -> Numbered:
    """Whole numbers are numbered in their order, and other names as they first appear."""
    isolated = [] if options.where else table.notes.names("Isolated nodes")
    declared = 0 if options.where else table.notes.nodes
    if names is None and not isolated:
        has_all = declared and declared > ids.max() >= ids.min() >= 0
        edges = Numbered(declared, ids) if has_all else numbered(ids)
    else:
        is_encoded = ENCODED in table.notes.text
        if names is not None and not is_encoded:
            _check_names(table, ids, names, rows)
            if table.headings[2:] and table.headings[:2] != ["source", "target"]:
                ids = _undotted(table, ids, names)
        ends, used = pd.factorize(ids.ravel())
        listed = (used if names is None else names[used]).tolist()
        known = set(map(str, listed)) if isolated else ()
        listed += [name for name in dict.fromkeys(isolated) if name not in known]
        whole = list(takewhile(lambda x: x is not None, map(whole_number, map(str, listed))))
        # A pandas table says whether its names are text.
        is_text = is_encoded or (not table.separator and isinstance(listed[0], str))
        if len(whole) == len(listed) and not is_text:
            edges = numbered(np.array(whole, np.int64))
            edges = edges._replace(pairs=edges.pairs[ends].reshape(-1, 2))
        else:
            table.remarks += likely_typos(list(map(str, listed)))
            edges = Numbered(len(listed), ends.reshape(-1, 2), np.fromiter(listed, object))
    edges = table.notes.with_kinds(edges)
    if edges.kinds is not None or not (options.bipartite or table.is_two_mode):
        return edges
    table.remarks.append("the two columns are separate nodes")
    first, second = (table.heading(end) for end in table.ends or ())
    return two_columns(edges, (first or "left", second or "right"))


def _check_names(table: Table, ids: Integers, names: NDArray[Any], rows: Integers) -> None:
    def problem(name: Any) -> str:
        if not isinstance(name, str) or (name[:1].isalnum() and "\n" not in name):
            return ""
        if SPREADSHEET_ERROR.fullmatch(name):
            return f"has a spreadsheet's error where a name belongs: {shown(name)}"
        if table.separator and "\n" in name and table.separator in name:
            return "opens a quote that it does not close"  # two of them have swallowed rows
        return "" if name else "lacks one end of its edge"

    problems = np.array(list(map(problem, names)), object)
    if problems.any() and len(faulty := np.argwhere(problems.astype(bool)[ids])):
        row, end = faulty[0]
        is_list = table.separator and len(rows) > 3 and table.cells[0].is_unique
        advice = f". {IF_LIST}" if is_list and names[ids[row, end]] == "" else ""
        raise table.fault(table.cells.index[rows[row]], problems[ids[row, end]] + advice)


def _undotted(table: Table, ids: Integers, names: NDArray[Any]) -> Integers:
    """R writes South.Bay for South Bay above a matrix, and so in one column once that is melted."""
    if not (dotted := {x: i for i, x in enumerate(names) if isinstance(x, str) and "." in x}):
        return ids
    left, right = (np.bincount(side, minlength=len(names)) > 0 for side in ids.T)
    same = np.arange(len(names))
    for i in np.flatnonzero(left != right):
        twin = dotted.get(re.sub(r"\W", ".", str(names[i])), i)
        if (left[twin], right[twin]) == (right[i], left[i]):
            same[twin] = i
    for twin in np.flatnonzero(same != np.arange(len(names)))[:1]:
        table.remarks.append(f"took {names[twin]!r} for {names[same[twin]]!r}, and others so")
    return same[ids]


def _check_zeros(
    table: Table,
    edges: Numbered,
    rows: Integers,
    conditions: list[Condition],
    options: ParsingOptions,
) -> None:
    """A 0 may mean no tie. Ask if nearly all pairs are listed, or the only value is 0 or 1."""
    titles = table.titles
    found = {
        i: zeros
        for i, title in enumerate(titles)
        if i not in (table.ends or ()) and i not in table.not_ends and not labels_a_row(title)
        if (table.heading(i) or not table.headings) and (zeros := _zeros(table.cells[i])).any()
    }
    tested = {column_number(condition.column, titles) for condition in conditions}
    for i, is_zero in ({} if tested & found.keys() else found).items():
        count, cells = int(is_zero[rows].sum()), table.cells[i].iloc[rows]
        is_yes_or_no = len(titles) == 3 and 4 * count >= len(rows)
        is_yes_or_no = is_yes_or_no and {strength(str(x).strip()) for x in cells.unique()} == {0, 1}
        if 1 < count < len(rows) and not options.layout and (is_yes_or_no or _has_all_pairs(edges)):
            zero = str(cells[is_zero[rows]].iloc[0]).strip()
            test = f"{titles[i].removeprefix('column ')}!={0 if is_number(zero) else zero}"
            raise table.question(
                f"in {count:,} rows {titles[i]!r} is {zero}, which may mean that there is no tie",
                f"If so, pass --where {shlex.quote(test)}. "
                "If every row is an edge, pass --layout edges",
            )
        if 0 < count < len(rows) and heading(titles[i]) == "weight":
            table.remarks.append(f"kept {counted(count, 'row')} of weight 0")


def _zeros(column: Column) -> NDArray[np.bool_]:
    if column.dtype.kind in "iufb":
        return (column == 0).to_numpy(bool, na_value=False)
    cells = column.astype(str)
    if np.isnan([strength(str(cell).strip()) for cell in cells[:100]]).mean() > 0.5:
        return np.zeros(len(column), bool)
    spelling = re.compile(r"\s*(-?0+([.,]0*)?(e.0+)?|false|no)\s*", re.I)
    return cells.isin(list(filter(spelling.fullmatch, cells.dropna().unique()))).to_numpy()


def _has_all_pairs(edges: Numbered) -> bool:
    """Nearly all: between the two sides, or else within each component."""
    network = without_self_edges(edges.n, edges.pairs).simple().compact
    if network.m < 5:
        return False
    left, right = (np.bincount(side, minlength=edges.n) > 0 for side in edges.pairs.T)
    if not (left & right).any():
        sides = int(left.sum()), int(right.sum())
        return min(sides) > 1 and network.m >= 0.9 * sides[0] * sides[1]
    sizes = np.bincount(network.components)
    return bool(sizes.max() > 3 and network.m >= 0.9 * np.sum(sizes * (sizes - 1) / 2))
