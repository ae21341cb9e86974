"""Reads a table of merges, renamings and splits: at a time, an old name gives way to a new one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.evolution.time_columns import time_candidates
from warpact.evolution.times import as_index, span_text
from warpact.io.edge_rows import PlainTable, read_plain_table
from warpact.io.headings import heading_words
from warpact.io.names import SPREADSHEET_ERROR, as_name
from warpact.io.options import ReadingOptions
from warpact.io.reading import named_in_errors
from warpact.io.times import read_times
from warpact.io.values import Column, shown
from warpact.support.errors import WarpactError
from warpact.support.text import listed

OLD_WORDS = {"node", "old", "from", "source", "predecessor", "absorbed", "former", "before"}
SUCCESSOR_WORDS = {"into", "new", "to", "target", "successor", "heir", "acquirer", "after"}
SHRINK_COLUMNS = {"n", "first", "second", "merged"}


@dataclass(frozen=True)
class ChangeTable:
    times: pd.Index
    olds: NDArray[Any]
    successors: NDArray[Any]
    note: str  # says which columns were read, and how
    keeps_parallel_edges: bool = False


def read_changes(
    source: Any, options: ReadingOptions, labels: pd.Index | None
) -> ChangeTable | None:
    """If the snapshots have `labels` and no times, a change names its snapshot by the label."""
    if source is None:
        return None
    table = read_plain_table(source, ReadingOptions(encoding=options.encoding, dates=options.dates))
    with named_in_errors(source):
        if table.columns.empty:
            raise WarpactError("it holds no merge")
        if set(table.columns) >= SHRINK_COLUMNS:
            return _of_shrink(table)
        return _of_user(table, options.dates, labels)


def _of_shrink(table: PlainTable) -> ChangeTable:
    """`shrink` counts down the nodes. It takes each row for an edge, and keeps parallel ones."""
    first, second, merged = (_names(table, title) for title in ("first", "second", "merged"))
    n = as_index(read_times(_filled(table, "n", "number of nodes")).values)
    return ChangeTable(
        times=n.max() - n + 1,
        olds=np.where(first == merged, second, first),
        successors=merged,
        note="The merges are those of `shrink`, and their times count them from 1.",
        keeps_parallel_edges=True,
    )


def _of_user(table: PlainTable, dates: str | None, labels: pd.Index | None) -> ChangeTable:
    time, old, successor = _three_titles(table, dates)
    cells = _filled(table, time, "time")
    if labels is None:
        typed = read_times(cells, dates)
        _check_filled(table, typed.values.rename(time), "time")
        times = as_index(typed.values)
        reading = f"read as {typed.reading}, {span_text(times.sort_values())}"
    else:
        times = _places(table, cells, labels)
        reading = "read as the snapshots' names"
    note = (
        f"The merges have the old name in {old!r}, its successor in {successor!r} and the time in "
        f"{time!r}, {reading}."
    )
    return ChangeTable(times, _names(table, old), _names(table, successor), note)


def _three_titles(table: PlainTable, dates: str | None) -> tuple[str, str, str]:
    """The time, the old name and its successor: by their headings, or else by their order."""
    titles = list(table.columns)
    if {"time", "node", "into"} <= set(titles):
        return "time", "node", "into"
    candidates = time_candidates(table.columns, table.has_header, dates)
    if not table.has_header and not candidates:
        candidates = titles[:1]
    others = [title for title in titles if title not in candidates]
    olds = [title for title in others if _is_headed(title, OLD_WORDS, SUCCESSOR_WORDS)]
    successors = [title for title in others if _is_headed(title, SUCCESSOR_WORDS, set())]
    if len(others) == 2 and len(olds) < 2 and len(successors) < 2:
        # Of two columns, the old name comes first, unless a heading says otherwise.
        first, second = others
        is_reversed = olds == [second] or successors == [first]
        olds = [second] if is_reversed else [first]
        successors = [first] if is_reversed else [second]
    if len(candidates) == len(olds) == len(successors) == 1:
        return candidates[0], olds[0], successors[0]
    raise WarpactError(
        "a table of merges needs a time, an old name and its successor, but its columns are "
        f"{listed([repr(title) for title in titles])}. Head those three time, node and into"
    )


def _is_headed(title: str, wanted: set[str], unwanted: set[str]) -> bool:
    words = set(heading_words(title))
    return bool(words & wanted) and not words & unwanted


def _places(table: PlainTable, cells: Column, labels: pd.Index) -> pd.Index:
    places = labels.get_indexer(cells.map(str))
    if (places < 0).any():
        row = int(places.argmin())
        raise WarpactError(
            f"{table.place(row)} has the time {str(cells.iloc[row])!r}. The snapshots have no "
            f"times, so name the first in which the old name is gone, such as {labels[-1]!r}"
        )
    return pd.Index(places)


def _names(table: PlainTable, title: str) -> NDArray[Any]:
    cells = _filled(table, title, "name").tolist()
    for row, cell in enumerate(cells):
        if isinstance(cell, str) and SPREADSHEET_ERROR.fullmatch(cell):
            raise WarpactError(
                f"{table.place(row)} has a spreadsheet's error where a name belongs: {shown(cell)}"
            )
    return np.fromiter(map(as_name, cells), object)


def _filled(table: PlainTable, title: str, what: str) -> Column:
    cells = table.columns[title]
    _check_filled(table, cells, what)
    return cells


def _check_filled(table: PlainTable, cells: Column, what: str) -> None:
    if cells.isna().any():
        row = int(cells.isna().argmax())
        raise WarpactError(
            f"{table.place(row)} has no {what} under {cells.name!r}. Fill it in, or delete the row"
        )
