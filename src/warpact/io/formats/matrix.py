"""Adjacency and incidence matrices, which a text, a sheet or a pandas table may hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from warpact.io.formats import delimited
from warpact.io.headings import headed_ends, heading, is_attribute
from warpact.io.names import as_name, as_names, tidy
from warpact.io.options import ParsingOptions
from warpact.io.table import NAME_THE_ENDS, ParsedTable
from warpact.io.values import is_number, shown, strength
from warpact.network import Floats, Integers
from warpact.network.numbering import Numbered, two_mode
from warpact.support.errors import WarpactError

SAMPLED_ROWS = 200
MOST_COLUMNS_OF_A_LIST = 50  # A table of numbers that is wider is hardly a list of edges.


def read_table(text: str, options: ParsingOptions) -> ParsedTable:
    """A delimited text, which may be a list of edges or a matrix."""
    return ties_if_matrix(delimited.read(text, options), options)


def ties_if_matrix(table: ParsedTable, options: ParsingOptions) -> ParsedTable:
    """The table of a matrix's ties; or the table as it is, if it is a list of edges."""
    if options.layout != "matrix" and _is_surely_a_list(table, options):
        return table
    matrix = _outline(table, options)
    if options.layout == "matrix" or _labels_show_a_matrix(matrix):
        return _ties(matrix, options)
    if _entries_suggest_a_matrix(matrix):
        doubt = f"it looks like an {'adjacency' if matrix.is_square else 'incidence'} matrix"
        raise table.question(doubt, f"If so, pass --layout matrix. If not, {NAME_THE_ENDS}")
    return table


def _is_surely_a_list(table: ParsedTable, options: ParsingOptions) -> bool:
    user_says_so = options.layout or options.columns or options.not_ends
    return bool(
        user_says_so or table.ends or table.cells.shape[1] < 3 or headed_ends(table.headings)
    )


@dataclass(frozen=True)
class _Matrix:
    """Where a table would have its labels and its entries, if it is a matrix."""

    table: ParsedTable
    column_labels: list[str]  # This is empty if there are none.
    label_column: int | None  # The column that holds the labels of the rows.
    first_row: int  # The entries begin in this row and this column.
    first_column: int
    first_cells: NDArray[Any]  # The first rows with entries, and with all of their columns.

    @property
    def height(self) -> int:
        return len(self.table.cells) - self.first_row

    @property
    def width(self) -> int:
        return self.table.cells.shape[1] - self.first_column

    @property
    def is_square(self) -> bool:
        return self.height == self.width

    @cached_property
    def first_strengths(self) -> Floats:
        return _strengths(self.first_cells[:, self.first_column :])

    @property
    def is_binary(self) -> bool:
        return self.width > 2 and set(np.unique(self.first_strengths)) == {0, 1}


def _outline(table: ParsedTable, options: ParsingOptions) -> _Matrix:
    cells = table.cells.iloc[: SAMPLED_ROWS + 1].to_numpy(object)
    top = list(map(tidy, table.headings))
    first_row = 0
    if not top and options.header is None and _labels_the_columns(table, cells[0], options):
        top = _texts(cells[0])
        first_row = 1
    cells = cells[first_row:][:SAMPLED_ROWS]

    # The columns under empty headings at the left hold labels too, and the last of those counts.
    unheaded = next((column for column, title in enumerate(top) if title), len(top))
    is_square = len(table.cells) - first_row == table.cells.shape[1]
    label_column: int | None
    if _labels_the_rows(cells[:, 0], top, may_count=bool(options.layout) and not is_square):
        labels = set(_texts(cells[:, 0]))
        has_a_nameless_node = "" in labels and len(labels & set(top[1:])) > 1
        first_column = 1 if has_a_nameless_node else max(unheaded, 1)
        label_column = 0
    else:
        first_column = unheaded
        label_column = unheaded - 1 if unheaded else None
    return _Matrix(table, top[first_column:], label_column, first_row, first_column, cells)


def _labels_the_columns(table: ParsedTable, row: NDArray[Any], options: ParsingOptions) -> bool:
    """Whether the first row of a table without a header holds labels."""
    texts = _texts(row)
    if len(texts) < 3 or len(set(texts) - {""}) < len(texts):
        return False
    is_spare = len(table.cells) == len(texts) + 1 and all(map(str.isdigit, texts))
    if is_spare or all(np.isnan(strength(text)) for text in texts[1:]):
        return True
    if options.layout and _count_up(texts):
        doubt = f"{table.place(0)} may number the columns of the matrix, or be its first row"
        raise table.question(doubt, "Say which with --header or --no-header")
    return False


def _labels_the_rows(column: NDArray[Any], top: list[str], may_count: bool) -> bool:
    """Labels are distinct. They repeat those at the top, or are words, or count the rows."""
    if not len(column) or len(pd.unique(column)) < len(column):
        return False
    texts = _texts(column)
    if len(set(texts)) < len(texts):
        return False
    are_words = bool(np.isnan(strength(texts[0])))
    return set(texts) <= set(top) or are_words or (may_count and _count_up(texts))


def _labels_show_a_matrix(matrix: _Matrix) -> bool:
    if not matrix.column_labels or matrix.label_column is None:
        return False
    labels = set(_texts(matrix.first_cells[:, matrix.label_column]))
    if len(labels) < 2 or len(labels) < len(matrix.first_cells):
        return False
    strengths = matrix.first_strengths
    are_words = not any(map(is_number, labels))
    has_empty_corner = matrix.table.headings[:1] == [""]
    are_the_same_nodes = labels <= set(matrix.column_labels)

    if np.isnan(strengths).any():  # Where all else is plain, an error can name the faulty cell.
        return are_the_same_nodes and are_words and has_empty_corner
    if are_the_same_nodes:  # Small numbers may repeat the first row by chance.
        return are_words or (bool(matrix.table.headings) and min(strengths.shape) > 2)
    # The rows and the columns may be different nodes, such as people and events.
    if strengths.all() or any(map(is_attribute, matrix.column_labels)):
        return False
    return (has_empty_corner and are_words) or matrix.is_binary


def _entries_suggest_a_matrix(matrix: _Matrix) -> bool:
    if min(matrix.height, matrix.width) < 3:
        return False
    strengths = matrix.first_strengths
    if np.isnan(strengths).any():
        return False
    if matrix.is_square:
        corner = strengths[:, : len(strengths)]
        if not corner.diagonal().any() or np.array_equal(corner, corner.T):
            return True
    # A list of edges may have many zeros among its attributes, but not at its ends too.
    has_many_zeros = np.mean(strengths[:, :2] == 0) > 0.25 and np.mean(strengths == 0) > 0.4
    return bool(has_many_zeros) or matrix.is_binary or matrix.width > MOST_COLUMNS_OF_A_LIST


def _texts(cells: Iterable[Any]) -> list[str]:
    return [str(as_name(cell)) for cell in cells]


def _count_up(texts: list[str]) -> bool:
    return any(texts == _numbers(len(texts), first) for first in (0, 1))


def _numbers(count: int, first: int = 1) -> list[str]:
    return [str(number) for number in range(first, first + count)]


def _strengths(cells: NDArray[Any]) -> Floats:
    """Each distinct cell is read once. A number needs no reading, unless it is missing."""
    codes, distinct = pd.factorize(cells.ravel(), use_na_sentinel=False)
    strengths = [
        cell if isinstance(cell, int | float) and not isnan(cell) else strength(str(as_name(cell)))
        for cell in distinct.tolist()
    ]
    return np.array(strengths, float)[codes].reshape(cells.shape)


def _ties(matrix: _Matrix, options: ParsingOptions) -> ParsedTable:
    entries = matrix.table.cells.iloc[matrix.first_row :, matrix.first_column :]
    strengths = _strengths(entries.to_numpy())
    _check_entries(matrix, entries, strengths)
    is_tie = strengths != 0
    nodes = _nodes(matrix, np.argwhere(is_tie), options)
    weights = strengths[is_tie]

    is_symmetric = _is_symmetric(nodes.pairs, weights)
    keep = np.ones(len(weights), bool)
    if is_symmetric:  # Each tie is then listed once.
        keep = nodes.pairs[:, 0] <= nodes.pairs[:, 1]
    attributes = {}
    if options.where or (weights != 1).any():
        written = entries.to_numpy(object)[is_tie]
        # Numbers stay as they are written, since 1.250 gets its meaning from all the others.
        are_numbers = len(written) > 0 and is_number(str(written[0]))
        attributes["weight"] = written[keep] if are_numbers else weights[keep]

    is_one_mode = nodes.kinds is None
    reading = "an adjacency matrix" if is_one_mode else "rows and columns as separate nodes"
    return ParsedTable.of(
        nodes._replace(pairs=nodes.pairs[keep]),
        attributes,
        directed=is_one_mode and not is_symmetric,
        remarks=[*matrix.table.remarks, f"read {reading}"],
    )


def _check_entries(matrix: _Matrix, entries: pd.DataFrame, strengths: Floats) -> None:
    table = matrix.table
    if not strengths.size:
        raise WarpactError("it holds no matrix")
    words = np.argwhere(np.isnan(strengths))
    if len(words):
        row, column = words[0]
        cell = shown(str(entries.iloc[row, column]))
        raise table.fault(entries.index[row], f"has {cell} where the matrix needs a number")

    # Blanks may stand for zeros, but not in one row alone, nor where they would hide the shape.
    rows_with_blanks = np.flatnonzero((entries == "").any(axis=1))
    if not len(rows_with_blanks):
        return
    row = rows_with_blanks[0]
    is_cut = len(rows_with_blanks) == 1 and row > 1 and entries.iloc[row, -1] == ""
    if is_cut or not (matrix.column_labels or matrix.is_square):
        raise table.fault(entries.index[row], f"is short: the matrix has {matrix.width} columns")


def _is_symmetric(pairs: Integers, weights: Floats) -> bool:
    sources, targets = pairs.T
    order = np.lexsort([sources, targets])
    mirrored = np.lexsort([targets, sources])
    has_the_same_ties = np.array_equal(pairs[order], pairs[mirrored, ::-1])
    return has_the_same_ties and np.array_equal(weights[order], weights[mirrored])


def _nodes(matrix: _Matrix, pairs: Integers, options: ParsingOptions) -> Numbered:
    """`pairs` are the row and the column of each tie."""
    rows = []
    if matrix.label_column is not None:
        rows = _texts(matrix.table.cells[matrix.label_column].tolist()[matrix.first_row :])
    columns = matrix.column_labels
    if rows and columns:
        return _labelled_nodes(rows, columns, pairs, options.bipartite)
    if matrix.is_square:  # One side lends the other its labels, or both get numbers.
        labels = rows or columns or _numbers(matrix.height)
        return _labelled_nodes(labels, labels, pairs, bool(options.bipartite))
    rows = rows or _numbers(matrix.height)
    columns = columns or _numbers(matrix.width)
    return _labelled_nodes(rows, columns, pairs, bipartite=True)


def _labelled_nodes(
    rows: list[str], columns: list[str], pairs: Integers, bipartite: bool | None
) -> Numbered:
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise WarpactError("two rows or two columns of the matrix have the same label")
    # R puts an X or a V before a label that is a number, and dots in the place of other characters.
    without_prefixes = [re.sub(r"^[XV](?=\d)", "", label) for label in columns]
    if list(map(heading, without_prefixes)) == list(map(heading, rows)):
        columns = rows

    shared = set(rows) & set(columns)
    unshared = set(rows) ^ set(columns)
    if bipartite or not shared:
        return two_mode(as_names(rows), as_names(columns), pairs, ("row", "column"))
    if unshared and bipartite is None:
        hint = " Is it cut off?" if rows == columns[: len(rows)] else ""
        raise WarpactError(
            f"the matrix has {min(shared)!r} on both a row and a column, but {min(unshared)!r} on "
            f"only one.{hint} If a label is the same node on either, pass --no-bipartite. "
            "If rows and columns are separate nodes, pass --bipartite"
        )
    labels = list(dict.fromkeys(rows + columns))
    node_by_label = {label: node for node, label in enumerate(labels)}
    node_of_column = np.array([node_by_label[label] for label in columns])
    pairs = np.column_stack([pairs[:, 0], node_of_column[pairs[:, 1]]])
    return Numbered(len(labels), pairs, as_names(labels))
